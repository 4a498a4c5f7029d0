#pragma once

// What the generators' adapters share.

#include <string>
#include <string_view>

#include "links/config/entries.h"
#include "rewright/links/link_tree.h"
#include "rewright/text/path.h"

namespace rewright::links {

/// `a/b/` for `/a/b`, and nothing for `/`.
std::string folder_url(std::string_view path);
/// `/a/` for `https://host/a`.
std::string base_path_of(std::string_view address);
/// The URL of a page that is built as `name.html`.
std::string html_url(std::string_view name);

/// The folder that a setting names from `home`, or else `fallback`, which `key` would replace.
Mount mount_at(std::string_view home, const Setting& setting, std::string_view key,
               std::string_view fallback);

/// The inside of the quotes that open at `offset`, within its line.
std::optional<Span> quoted_at(std::string_view text, size_t offset);

/// The keys of a map from old to new, as redirects. `url_of` gives a key's URL.
std::vector<Redirect> redirects_by_key(std::string_view text, const Setting& map,
                                       const std::function<std::string(std::string_view)>& url_of);
/// Adds the values of a map from old URLs to new ones, which start at the old.
void add_redirect_targets(std::string_view text, const Setting& map, std::vector<Link>& found);
/// Splits a line at white space, unless that is in quotes. A `#` that starts a word ends the line.
std::vector<Span> words_in_line(std::string_view text, Span line);
/// Every line, without its LF.
std::vector<Span> line_spans(std::string_view text);

}  // namespace rewright::links
