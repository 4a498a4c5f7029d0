#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

// Edits to lists of names and of lines, which keep the list's layout.
namespace rewright::lang {

EditSet one_edit(Span span, std::string text);

/// The blanks that start the line of `offset`.
std::string indent_at(std::string_view text, size_t offset);
bool is_first_on_line(std::string_view text, size_t offset);
/// Where the next line starts, when only a comment follows `offset` on its own.
std::optional<size_t> end_of_own_line(const syntax::Document& document, size_t offset);
/// Where the comments start that stand right above `offset` and speak of it, or else its line.
size_t start_with_comments(const syntax::Document& document, size_t offset);

using SortKey = std::string (*)(std::string_view name);

/// Adds `name` to `elements`, which are at least one. It takes its sorted place when they are
/// sorted by `key`, by their bytes or regardless of case, and else goes last.
EditSet insert_name(const syntax::Document& document, const std::vector<Span>& elements,
                    const std::string& name, SortKey key);
/// Takes one of several elements out, with one comma.
EditSet remove_name(const syntax::Document& document, const std::vector<Span>& elements, Span name);
/// Takes a statement out, with its line and a blank line that would be one too many.
EditSet remove_statement(const syntax::Document& document, Span statement);

}  // namespace rewright::lang
