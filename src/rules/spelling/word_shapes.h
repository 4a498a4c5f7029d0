#pragma once

#include <string_view>

#include "rewright/rules/prose.h"

// Tests on a word and the few bytes beside it.
namespace rewright::rules::spelling {

/// In a number or a hash, or cut out of a longer word by an escape or a letter outside ASCII.
bool is_cut_short(std::string_view text, Span letters);
bool is_cut_by_apostrophe(std::string_view text, Span letters);
/// Either, or cut by a hyphen at a line end, or in `%x` or `&x;`.
bool is_noise(std::string_view text, Span letters);
bool is_whole_name(std::string_view text, Span letters);
/// Joined to more of a name, or next to the punctuation of code.
bool is_marked_as_name(std::string_view text, Span letters);
/// A plain word at an end of Markdown's `_emphasis_` or `__strong emphasis__`.
bool is_emphasised_word(std::string_view text, Span letters);
/// Nothing after the letters makes them a name.
bool may_open_sentence(std::string_view text, Span letters);
/// In the name of `$name`, `${name}`, `$(name)` or `name=value`.
bool is_in_variable(std::string_view text, Span letters);
/// In a name of ordinary length that nothing joins to more base64 or to a path.
bool is_in_lone_name(std::string_view text, Span letters);
/// Directly after the bracket that ends a Markdown link, or after a comma there.
bool follows_closed_link(std::string_view text, Span letters);
/// Ends in an apostrophe, as "doesnt'" does, after a single quote that opens something.
bool may_take_closing_quote(std::string_view text, Span word);
/// The size of the apostrophe after "doesnt" in "doesnt'", unless it may close a quotation; else 0.
size_t stray_apostrophe_size(std::string_view text, Span word);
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

}  // namespace rewright::rules::spelling
