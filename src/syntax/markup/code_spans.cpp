#include "syntax/markup/code_spans.h"

#include <algorithm>
#include <array>

#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

/// Without limits, a stray opener could swallow a paragraph.
constexpr size_t longest_code_span = 1000;
constexpr std::ptrdiff_t most_line_breaks = 3;

size_t backticks_end(std::string_view text, size_t offset) {
  return skip_while(text, offset, [](char c) { return c == '`'; });
}

}  // namespace

std::optional<CodeSpan> backtick_span_at(std::string_view text, size_t offset) {
  const Span opener{offset, backticks_end(text, offset)};
  const std::string_view reach = text.substr(0, opener.end + longest_code_span);
  size_t close = reach.find('`', opener.end);
  while (close != reach.npos && backticks_end(text, close) - close != opener.size()) {
    close = reach.find('`', backticks_end(text, close));
  }
  if (close == reach.npos) return std::nullopt;
  return CodeSpan{{offset, close + opener.size()}, {opener.end, close}};
}

bool is_stray(std::string_view text, const CodeSpan& found) {
  const std::string_view code = found.code.of(text);
  if (std::count(code.begin(), code.end(), '\n') > most_line_breaks) return true;
  const bool has_space = std::any_of(code.begin(), code.end(), is_space);
  if (is_alnum(byte_at(text, found.span.begin - 1)) && has_space) return true;
  if (is_space(code.back()) && !is_space(code.front()) && is_one_of('\'', code)) return true;

  const char after = byte_at(text, found.span.end);
  const bool closer_could_open =
      (is_space(code.back()) || is_one_of(code.back(), "([/")) && after != '\0' && !is_space(after);
  if (!closer_could_open || !has_space) return false;
  const bool is_padded = is_space(code.front()) && is_one_of(after, ".,;:)");
  return is_alnum(after) || after == '_' || (!is_padded && is_one_of('\'', code));
}

std::optional<CodeSpan> javadoc_span_at(std::string_view text, size_t offset) {
  if (byte_at(text, offset + 1) != '@') return std::nullopt;
  const size_t name_end = skip_while(text, offset + 2, is_alpha);
  const std::string_view name = Span{offset + 2, name_end}.of(text);
  if (name != "code" && name != "link") return std::nullopt;
  const std::string_view reach = text.substr(0, offset + longest_code_span);
  size_t nesting = 0;
  for (size_t i = name_end; i < reach.size(); ++i) {
    if (reach[i] == '{') ++nesting;
    if (reach[i] == '}' && nesting-- == 0) {
      return CodeSpan{{offset, i + 1}, {skip_while(text, name_end, is_blank), i}};
    }
  }
  return std::nullopt;
}

std::optional<CodeSpan> element_span_at(std::string_view text, size_t offset) {
  constexpr std::array<std::array<std::string_view, 2>, 6> delimiters{{
      {"<code>", "</code>"},
      {"<tt>", "</tt>"},
      {"<c>", "</c>"},
      {"<pre>", "</pre>"},
      {"@code ", "@endcode"},
      {"\\code ", "\\endcode"},
  }};
  for (const auto& [open, close] : delimiters) {
    if (!text.substr(offset).starts_with(open)) continue;
    const size_t end = text.substr(0, offset + longest_code_span).find(close, offset + open.size());
    if (end == text.npos) break;
    return CodeSpan{{offset, end + close.size()}, {offset + open.size(), end}};
  }
  return std::nullopt;
}

}  // namespace rewright::syntax
