#include "discover/learn/tokens.h"

#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

size_t end_of_margin(std::string_view text, size_t at) {
  at = skip_while(text, at, is_blank);
  const size_t marker_end = skip_while(text, at, [](char c) { return is_one_of(c, "#/*>;"); });
  return is_blank(byte_at(text, marker_end)) ? skip_while(text, marker_end, is_blank) : at;
}

}  // namespace

bool is_name(std::string_view token) { return !token.empty() && is_name_byte(token[0]); }

Tokens tokens_of(std::string_view lines) {
  Tokens tokens;
  for (size_t at = skip_while(lines, 0, is_blank); at < lines.size();) {
    size_t end = at + 1;
    if (lines[at] == '\n' && end < lines.size() && lines[end] != '\n') {
      tokens.emplace_back(" ");
      at = end_of_margin(lines, end);
      continue;
    }
    if (is_name_byte(lines[at])) end = skip_while(lines, at, is_name_byte);
    if (is_blank(lines[at])) end = skip_while(lines, at, is_blank);
    tokens.push_back(lines.substr(at, end - at));
    at = end;
  }
  return tokens;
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
