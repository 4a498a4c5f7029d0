#pragma once

#include <string_view>
#include <vector>

#include "rewright/links/links.h"

// One scanner per syntax. Each appends, in any order.
namespace rewright::links {

using Links = std::vector<Link>;

void scan_markdown(std::string_view text, Links& found);
void scan_html(std::string_view text, Links& found);
void scan_css(std::string_view text, Links& found);
void scan_rst(std::string_view text, Span within, Links& found);
/// `:doc:` and `:download:` alone, which also stand in docstrings and comments.
void scan_rst_roles(std::string_view text, Span within, Links& found);
/// The Markdown cells of a Jupyter notebook.
void scan_notebook(const syntax::Document& document, Links& found);
void scan_mkdocs(std::string_view text, Links& found);
void scan_includes(const syntax::Document& document, Links& found);

/// Runs a scanner on a part of the text that is in another syntax than the rest.
void scan_part(void (*scanner)(std::string_view, Links&), std::string_view text, Span part,
               Links& found);

/// Adds the path of a URL, unless it has a scheme or a host, or is only a fragment.
void add_url(std::string_view text, Span url, Link::Quoting quoting, Links& found);

/// Without the white space at its ends.
Span trimmed(std::string_view text, Span span);

}  // namespace rewright::links
