#include "rewright/links/links.h"

#include <algorithm>

#include "links/scanners.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::links {
namespace {

bool has_scheme(std::string_view url) {
  const size_t end = skip_while(url, 0, [](char c) { return is_alnum(c) || is_one_of(c, "+-."); });
  return is_alpha(byte_at(url, 0)) && byte_at(url, end) == ':';
}

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::find(extensions, ascii_lowercase(extension(path))) != extensions.end();
}

bool is_preprocessed(const syntax::Document& document) {
  return document.is_in("c") || document.is_in("cpp") ||
         has_extension(document.path(),
                       {".m",    ".mm",  ".s",    ".cu",   ".cuh", ".cl",  ".dts", ".dtsi",
                        ".dtso", ".lds", ".glsl", ".hlsl", ".idl", ".inc", ".inl", ".def",
                        ".ino",  ".rc",  ".l",    ".y",    ".in",  ".ipp", ".tcc", ".metal"});
}

bool is_html_template(std::string_view path) {
  return has_extension(path, {".j2", ".jinja", ".jinja2", ".njk", ".twig", ".liquid", ".php",
                              ".phtml", ".erb", ".ejs", ".hbs", ".mustache", ".jsp", ".tmpl"});
}

/// Nothing says which markup it is in.
bool is_bare_readme(std::string_view path) {
  return equals_ignoring_ascii_case(file_name(path), "readme");
}

/// Sphinx projects also keep pages and fragments under these names.
bool may_be_rst(const syntax::Document& document) {
  return document.is_in("rst") || has_extension(document.path(), {".txt", ".inc"}) ||
         document.path().ends_with(".rst.in") || is_bare_readme(document.path());
}

/// The body of `.. raw::` counts as a sample, but it goes into the page as it is.
bool is_raw_body(std::string_view text, size_t offset) {
  for (size_t begin = line_begin(text, offset); begin > 0;) {
    const Span above = line_around(text, begin - 1);
    const std::string_view line = trim(above.of(text));
    if (!line.empty() && !line.starts_with(':')) return line.starts_with(".. raw::");
    begin = above.begin;
  }
  return false;
}

void drop_block_samples(const syntax::Document& document, Links& found) {
  if (found.empty()) return;
  std::vector<Span> blocks;
  for (const syntax::Sample& sample : document.samples()) {
    if (sample.kind == syntax::Sample::Kind::inline_span || sample.lines.empty()) continue;
    const size_t begin = sample.lines.front().begin;
    if (!is_raw_body(document.text(), begin)) blocks.push_back({begin, sample.span.end});
  }
  std::erase_if(found, [&](const Link& link) {
    const auto block = std::ranges::upper_bound(blocks, link.path.begin, {}, &Span::end);
    return block != blocks.end() && block->begin <= link.path.begin;
  });
}

void scan(const syntax::Document& document, Links& found) {
  const std::string_view text = document.text();
  const std::string_view path = document.path();
  if (document.format() == syntax::Format::markdown) {
    scan_markdown(text, found);
  } else if (document.is_in("html") ||
             has_extension(path, {".html", ".htm", ".xhtml", ".svg", ".vue", ".svelte"})) {
    scan_html(text, found);
  } else if (has_extension(path, {".css", ".scss", ".sass", ".less"})) {
    scan_css(text, found);
  } else if (has_extension(path, {".ipynb"})) {
    scan_notebook(document, found);
    scan_rst_roles(text, {0, text.size()}, found);
  } else if (is_mkdocs_config(path)) {
    scan_mkdocs(text, found);
  } else {
    (may_be_rst(document) ? scan_rst : scan_rst_roles)(text, {0, text.size()}, found);
    drop_block_samples(document, found);
    if (is_preprocessed(document)) scan_includes(document, found);
    if (is_html_template(path)) scan_html(text, found);
    if (is_bare_readme(path)) scan_markdown(text, found);
  }
}

}  // namespace

void scan_part(void (*scanner)(std::string_view, Links&), std::string_view text, Span part,
               Links& found) {
  const size_t first = found.size();
  scanner(part.of(text), found);
  for (size_t index = first; index < found.size(); ++index) {
    found[index].path.begin += part.begin;
    found[index].path.end += part.begin;
  }
}

void add_url(std::string_view text, Span url, Link::Quoting quoting, Links& found) {
  const std::string_view written = url.of(text);
  if (has_scheme(written) || written.starts_with("//")) return;
  size_t size = written.find_first_of("?#");
  // The `#` of `&#32;` starts no fragment.
  while (size != std::string_view::npos && byte_at(written, size - 1) == '&') {
    size = written.find_first_of("?#", size + 1);
  }
  size = std::min(size, written.size());
  if (size > 0) found.push_back({{url.begin, url.begin + size}, Link::Kind::url, quoting});
}

Span trimmed(std::string_view text, Span span) {
  const std::string_view rest = trim_left(span.of(text));
  const size_t begin = span.end - rest.size();
  return {begin, begin + trim_right(rest).size()};
}

std::vector<Link> links_in(const syntax::Document& document) {
  std::vector<Link> found;
  scan(document, found);
  std::ranges::stable_sort(found, {}, [](const Link& link) { return link.path.begin; });
  std::vector<Link> apart;
  for (const Link& link : found) {
    if (link.path.empty()) continue;
    if (apart.empty() || apart.back().path.end <= link.path.begin) apart.push_back(link);
  }
  return apart;
}

}  // namespace rewright::links
