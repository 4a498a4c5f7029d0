#pragma once

// The places where a file names another, and how they are spelled. Nothing here knows which files
// exist.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::links {

using syntax::Link;

/// In order, never overlapping. Those in samples are left out, and a notebook's are its cells'.
std::vector<Link> links_in(const syntax::Document& document);
/// False only where an edit to these lines cannot change a link. It reads no more than the lines.
bool may_hold_link(const syntax::Document& document, const std::vector<Span>& lines);
/// Whether a file of this name is one whose syntax has links: a page, a style sheet, a site's
/// configuration.
bool is_linking_file(std::string_view path);
/// The same, for a caller who knows its language.
bool is_linking_file_in(const syntax::Language* language, std::string_view path);
/// The language in which a file is read as a page. It is not its own for a Sphinx fragment.
const syntax::Language* page_language(const syntax::Document& document);
/// Whether its links start wherever a program puts the text: a template, or a Sass file.
bool is_template(const syntax::Document& document);

/// The path that a link's text stands for.
std::string decode_link(std::string_view written, Link::Quoting quoting);
/// With characters in the place of `&amp;`, `&#38;` and their like.
std::string decode_entities(std::string_view text);
/// Writes `path` in the manner of the link that it replaces. Nothing when the syntax around the
/// link has no way to write it.
std::optional<std::string> encode_link(std::string_view path, std::string_view old_written,
                                       const Link& link);
/// Pieces of text of which any link that holds this file name holds one.
std::vector<std::string> spellings_of(std::string_view name);

}  // namespace rewright::links
