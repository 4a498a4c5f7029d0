#include <algorithm>
#include <array>

#include "rewright/syntax/memory_limit.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax {
namespace {

bool has_scheme(std::string_view url) {
  const size_t end = skip_while(url, 0, [](char c) { return is_alnum(c) || is_one_of(c, "+-."); });
  return is_alpha(byte_at(url, 0)) && byte_at(url, end) == ':';
}

/// The `#` of `&#32;` starts no fragment.
size_t find_url_mark(std::string_view url, std::string_view marks) {
  size_t at = url.find_first_of(marks);
  while (at != url.npos && byte_at(url, at - 1) == '&') at = url.find_first_of(marks, at + 1);
  return std::min(at, url.size());
}

template <typename List, typename Begin>
void sort_by(List& list, Begin begin) {
  if (!std::ranges::is_sorted(list, {}, begin)) std::ranges::stable_sort(list, {}, begin);
}

void merge_spans(std::vector<Span>& spans) {
  sort_by(spans, &Span::begin);
  size_t kept = 0;
  for (const Span span : spans) {
    if (kept > 0 && span.begin <= spans[kept - 1].end) {
      spans[kept - 1].end = std::max(spans[kept - 1].end, span.end);
    } else {
      spans[kept++] = span;
    }
  }
  spans.resize(kept);
}

}  // namespace

std::optional<FrontMatter> front_matter_of(std::string_view text) {
  const std::string_view fence = trim_right(text.substr(0, line_end(text, 0)));
  if (fence != "---" && fence != "+++") return std::nullopt;
  const size_t begin = line_end(text, 0) + 1;
  // A page may also open with a rule, and then no key follows.
  const size_t key_end =
      skip_while(text, begin, [](char c) { return is_name_byte(c) || is_one_of(c, "-. \"'"); });
  if (!is_one_of(byte_at(text, key_end), ":=#[")) return std::nullopt;
  for (size_t line = begin; line < text.size(); line = line_end(text, line) + 1) {
    const Span span{line, line_end(text, line)};
    const std::string_view words = trim_right(span.of(text));
    if (words == fence || words == "...")
      return FrontMatter{{begin, line}, span.end, fence == "+++"};
  }
  return std::nullopt;
}

Link url_link(std::string_view text, Span url, Link::Quoting quoting) {
  const std::string_view written = url.of(text);
  if (has_scheme(written) || written.starts_with("//")) return {url, Link::Kind::external, quoting};
  Link link{{url.begin, url.begin + find_url_mark(written, "?#")}, Link::Kind::url, quoting};
  const size_t hash = find_url_mark(written, "#");
  if (hash < written.size()) link.anchor = {url.begin + hash + 1, url.end};
  return link;
}

void sort_links(std::vector<Link>& links) {
  sort_by(links, [](const Link& link) { return link.path.begin; });
  size_t reached = 0;
  std::erase_if(links, [&](const Link& link) {
    if (link.span().empty() || link.path.begin < reached) return true;
    reached = link.span().end;
    return false;
  });
}

void require_room_for_markup(std::string_view text) {
  // What the readers keep for each, as measured.
  constexpr std::array<std::pair<char, size_t>, 4> costs{
      {{'\n', 24}, {'[', 120}, {'`', 48}, {'|', 28}}};
  if (text.size() * costs[1].second <= room_for(text.size())) return;
  size_t bytes = 0;
  for (const auto& [mark, cost] : costs) bytes += cost * std::ranges::count(text, mark);
  require_room(bytes, text.size());
}

void finish(Markup& markup) {
  sort_links(markup.links);
  std::ranges::sort(markup.anonymous_references, {}, &Span::begin);
  sort_by(markup.anchors, [](const Anchor& anchor) { return anchor.name.begin; });
  sort_by(markup.directives, [](const Directive& directive) { return directive.name.begin; });
  merge_spans(markup.fixed_blocks);
  merge_spans(markup.names);
  merge_spans(markup.addresses);
}

}  // namespace rewright::syntax
