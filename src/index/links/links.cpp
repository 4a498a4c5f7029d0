#include "rewright/index/links.h"

#include <algorithm>

#include "index/links/scanners.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::index {
namespace links {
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

/// Sphinx projects also keep pages and fragments under these names.
bool may_be_rst(const syntax::Document& document) {
  return document.is_in("rst") || has_extension(document.path(), {".txt", ".inc"}) ||
         document.path().ends_with(".rst.in");
}

void drop_block_samples(const syntax::Document& document, Links& found) {
  if (found.empty()) return;
  const std::vector<syntax::Sample>& samples = document.samples();
  std::erase_if(found, [&](const Link& link) {
    const auto sample = std::ranges::upper_bound(
        samples, link.path.begin, {}, [](const syntax::Sample& each) { return each.span.end; });
    return sample != samples.end() && sample->kind != syntax::Sample::Kind::inline_span &&
           !sample->lines.empty() && sample->lines.front().begin <= link.path.begin;
  });
}

void scan(const syntax::Document& document, Links& found) {
  const std::string_view text = document.text();
  const std::string_view path = document.path();
  if (document.is_in("markdown")) {
    scan_markdown(text, found);
  } else if (document.is_in("html") ||
             has_extension(path, {".html", ".htm", ".xhtml", ".svg", ".vue", ".svelte"})) {
    scan_html(text, found);
  } else if (has_extension(path, {".css"})) {
    scan_css(text, found);
  } else if (is_mkdocs_config(path)) {
    scan_mkdocs(text, found);
  } else {
    (may_be_rst(document) ? scan_rst : scan_rst_roles)(text, {0, text.size()}, found);
    drop_block_samples(document, found);
    if (is_preprocessed(document)) scan_includes(document, found);
  }
}

}  // namespace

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

}  // namespace links

std::vector<Link> links_in(const syntax::Document& document) {
  std::vector<Link> found;
  links::scan(document, found);
  std::ranges::stable_sort(found, {}, [](const Link& link) { return link.path.begin; });
  std::vector<Link> apart;
  for (const Link& link : found) {
    if (link.path.empty()) continue;
    if (apart.empty() || apart.back().path.end <= link.path.begin) apart.push_back(link);
  }
  return apart;
}

}  // namespace rewright::index
