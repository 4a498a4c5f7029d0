#include "discover/learn/tokens.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

size_t end_of_margin(std::string_view text, size_t at) {
  at = skip_while(text, at, is_blank);
  const size_t marker_end = skip_while(text, at, [](char c) { return is_one_of(c, "#/*>;"); });
  return is_blank(byte_at(text, marker_end)) ? skip_while(text, marker_end, is_blank) : at;
}

/// A version is one name, and so is a word such as "don't".
size_t end_of_name(std::string_view text, size_t at) {
  for (;; ++at) {
    at = skip_while(text, at, is_name_byte);
    const char next = byte_at(text, at + 1);
    const bool is_version = byte_at(text, at) == '.' && is_digit(text[at - 1]) && is_digit(next);
    const bool is_contraction =
        byte_at(text, at) == '\'' && is_one_of(next, "st") && is_space(byte_at(text, at + 2));
    if (!is_version && !is_contraction) return at;
  }
}

}  // namespace

bool is_name(std::string_view token) { return !token.empty() && is_name_byte(token[0]); }
bool is_gap(std::string_view token) { return token.empty() || is_space(token[0]); }

int depth_change(std::string_view token) {
  if (token.empty()) return 0;
  return is_one_of(token[0], "([{") ? 1 : is_one_of(token[0], ")]}") ? -1 : 0;
}

bool has_bare_comma(const Cut& cut, Span range) {
  int depth = 0;
  for (size_t at = range.begin; at < range.end; ++at) {
    depth += depth_change(cut.tokens[at]);
    if (depth == 0 && cut.tokens[at] == ",") return true;
  }
  return false;
}

void Cut::add(std::string_view text, Span lines) {
  text = text.substr(0, lines.end);
  for (size_t at = skip_while(text, lines.begin, is_blank); at < text.size();) {
    // A backslash that only continues the line is a part of the break.
    if (const size_t mark = skip_while(text, at, is_blank);
        mark > at && text.substr(mark, 2) == "\\\n" && mark + 2 < text.size())
      at = mark + 1;
    const char first = text[at];
    size_t end = at + 1;
    offsets.push_back(at);
    if (first == '\n' && end < text.size() && text[end] != '\n') {
      tokens.emplace_back(" ");
      at = end_of_margin(text, end);
      continue;
    }
    if (is_name_byte(first)) end = end_of_name(text, at);
    if (is_blank(first)) end = skip_while(text, at, is_blank);
    if (is_one_of(first, "`*=-~#+&|:/"))
      end = skip_while(text, at, [&](char c) { return c == first; });
    if (text.substr(at, 2) == "->") end = at + 2;
    tokens.push_back(text.substr(at, end - at));
    at = end;
  }
}

std::string Cut::spelled(Span range) const {
  std::string text;
  for (size_t index = range.begin; index < range.end; ++index) text += tokens[index];
  return text;
}

Span Cut::bytes(Span range) const {
  return {offsets[range.begin], offsets[range.end - 1] + tokens[range.end - 1].size()};
}

Tokens tokens_of(std::string_view lines) {
  Cut cut;
  cut.add(lines, {0, lines.size()});
  std::ranges::replace_if(
      cut.tokens, [](std::string_view token) { return is_blank(token[0]); }, " ");
  return std::move(cut.tokens);
}

size_t distance(std::string_view from, std::string_view to) {
  if (from == to) return 0;
  size_t total = 0;
  for (const Difference& one : differences(tokens_of(from), tokens_of(to))) {
    total += one.from.size() + one.to.size();
  }
  return total;
}

}  // namespace rewright::discover::learning
