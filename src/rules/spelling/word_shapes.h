#pragma once

#include <string_view>

#include "rewright/rules/prose.h"

// Tests on a word and the few bytes beside it, and on one stretch of text. None keeps state.
namespace rewright::rules::spelling {

/// One of the few words that nearly every English sentence has.
bool is_plain_english(std::string_view word);

/// A word that is cut by an escape, an apostrophe, a hyphen at a line end or a letter outside
/// ASCII, or that stands in a number or a hash.
bool is_noise(std::string_view text, Span letters);
bool is_whole_name(std::string_view text, Span letters);
/// Joined to more of a name, or next to the punctuation of code.
bool is_marked_as_name(std::string_view text, Span letters);
/// Ends in an apostrophe, as "doesnt'" does, after a single quote that opens something.
bool may_take_closing_quote(std::string_view text, Span word);
/// As in a list of misspellings: `teh->the`, `teh||the`, `"teh": "the"`.
bool is_paired_with(std::string_view text, Span word, std::string_view correction);
/// By "Inc." or the like, by ".com", or by a product's name such as "CX2388" or "DesignWare".
bool is_followed_as_a_company_is(std::string_view text, Span word);
/// Directly follows a word in lower case, or an initial such as "R.".
bool is_in_mid_sentence(std::string_view text, Span word);
/// Directly follows a word such as "Anne".
bool follows_capitalized_word(std::string_view text, Span word);
/// In the `#fragment` of a Markdown link.
bool is_in_link_fragment(std::string_view text, Span letters);
/// Stands where `@param` or `:param` expects a name.
bool follows_parameter_tag(std::string_view text, Span word);

// A cluster is a run of the characters that paths, e-mail addresses and base64 are made of.
bool is_cluster_byte(char c);
bool is_encoded_data(std::string_view cluster);
/// Such as `--no-color` or `disable=line-too-long`.
bool is_option_or_setting(std::string_view cluster);
bool is_address(std::string_view cluster);
/// Such as "and/or" or "input/output".
bool is_choice_of_words(std::string_view cluster);

bool names_people(std::string_view line);
bool reads_as_code(std::string_view line);
bool reads_as_foreign(std::string_view passage);

}  // namespace rewright::rules::spelling
