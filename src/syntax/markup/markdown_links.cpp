#include "syntax/markup/markdown_links.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

/// Longer than any path or title, and a bound on the work for each `](`.
constexpr size_t longest_destination = 4096;

/// Passes blanks and at most one line end, with the quote marks after it.
size_t skip_link_space(std::string_view text, size_t at) {
  at = skip_while(text, at, is_blank);
  if (byte_at(text, at) != '\n') return at;
  return skip_while(text, at + 1, [](char c) { return is_blank(c) || c == '>'; });
}

/// The first of `stops` that has no backslash before it, or the size of the text.
size_t find_unescaped(std::string_view text, size_t at, std::string_view stops) {
  while (at < text.size() && !is_one_of(text[at], stops)) at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

size_t bare_destination_end(std::string_view text, size_t at) {
  constexpr int deepest = 32;
  for (int depth = 0; at < text.size() && !is_space(text[at]); ++at) {
    if (text[at] == '\\' && !is_space(byte_at(text, at + 1))) {
      ++at;
    } else if ((text[at] == '(' && ++depth > deepest) || (text[at] == ')' && --depth < 0)) {
      break;
    }
  }
  return std::min(at, text.size());
}

/// The end of the title that follows a destination, or else the destination's own end.
size_t title_end(std::string_view text, size_t destination_end) {
  const size_t open = skip_link_space(text, destination_end);
  const char quote = byte_at(text, open);
  if (open == destination_end || !is_one_of(quote, "\"'(")) return destination_end;
  const size_t close = find_unescaped(text, open + 1, quote == '(' ? "()" : text.substr(open, 1));
  return byte_at(text, close) == (quote == '(' ? ')' : quote) ? close + 1 : destination_end;
}

}  // namespace

std::optional<Destination> destination_at(std::string_view text, size_t offset) {
  const size_t begin = skip_link_space(text, offset);
  text = text.substr(0, begin + longest_destination);
  if (byte_at(text, begin) != '<') {
    const size_t end = bare_destination_end(text, begin);
    return Destination{{begin, end}, Link::Quoting::markdown, title_end(text, end)};
  }
  const size_t end = find_unescaped(text, begin + 1, "<>\n");
  if (byte_at(text, end) != '>') return std::nullopt;
  return Destination{{begin + 1, end}, Link::Quoting::markdown_angles, title_end(text, end + 1)};
}

void add_destination_words(std::string_view text, const Destination& destination, Markup& markup) {
  const bool is_fragment = destination.url.of(text).starts_with('#');
  (is_fragment ? markup.names : markup.addresses).push_back(destination.url);
}

void add_destination_link(std::string_view text, const Destination& destination, Markup& markup) {
  markup.links.push_back(
      url_link(text, without_myst_scheme(text, destination.url), destination.quoting));
}

std::optional<Definition> definition_at(std::string_view text, size_t offset) {
  constexpr size_t longest_label = 1000;
  if (byte_at(text, offset) != '[' || byte_at(text, offset + 1) == '^') return std::nullopt;
  const size_t close = find_unescaped(text.substr(0, offset + longest_label), offset + 1, "[]");
  if (close == offset + 1 || !text.substr(close).starts_with("]:")) return std::nullopt;
  const std::optional<Destination> destination = destination_at(text, close + 2);
  if (!destination || destination->url.empty()) return std::nullopt;
  // Only a title can follow the destination. Anything else makes the line a sentence.
  const size_t rest = skip_while(text, destination->end, is_blank);
  if (rest < text.size() && text[rest] != '\n') return std::nullopt;
  return Definition{{offset + 1, close}, *destination};
}

Span without_myst_scheme(std::string_view text, Span url) {
  for (const std::string_view scheme : {"project:", "path:"}) {
    if (url.of(text).starts_with(scheme)) return {url.begin + scheme.size(), url.end};
  }
  return url;
}

}  // namespace rewright::syntax
