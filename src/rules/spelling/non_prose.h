#pragma once

#include <string_view>

#include "rewright/syntax/document.h"

// Text that is made of words but is not English prose: names of people, lists of words, test data.
namespace rewright::rules::spelling {

/// Such as AUTHORS or CREDITS.md.
bool is_list_of_people(std::string_view path);
/// Under a heading such as "Contributors", on a line without a sentence.
bool is_in_section_of_people(const syntax::Document& document, Span word);
/// Among the names that follow a credit, even over a line break: "Patch by A. Smith and
/// Lee-Avance".
bool is_credited(std::string_view text, Span word);
/// In any case, among the names after a lead such as "Thanks to our contributors:".
bool is_in_list_of_credits(std::string_view text, Span word);

/// Alone on its line, among lines that each hold another word.
bool is_in_word_list(std::string_view text, Span word);
/// In a folder such as testdata or tests/fixtures, where a misspelling may be what a test expects.
bool is_test_data(std::string_view path);

}  // namespace rewright::rules::spelling
