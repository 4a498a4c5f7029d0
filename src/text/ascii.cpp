#include "rewright/text/ascii.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace rewright {

// Looks for the first and the last byte together, in many places at once.
size_t find_text(std::string_view text, std::string_view wanted, size_t from) {
  using Bytes = char __attribute__((vector_size(16)));
  constexpr size_t step = 4 * sizeof(Bytes);
  const auto bytes_at = [&](size_t offset) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + offset, sizeof bytes);
    return bytes;
  };
  const size_t last = wanted.size() - 1;
  for (; !wanted.empty() && from < text.size() && text.size() - from >= last + step; from += step) {
    const auto fits = [&](size_t at) {
      return (bytes_at(at) == wanted.front()) & (bytes_at(at + last) == wanted.back());
    };
    const auto any = std::bit_cast<std::array<uint64_t, 2>>(fits(from) | fits(from + 16) |
                                                            fits(from + 32) | fits(from + 48));
    if ((any[0] | any[1]) == 0) continue;
    const size_t found = text.substr(from, step + last).find(wanted);
    if (found != text.npos) return from + found;
  }
  return text.find(wanted, from);
}

std::vector<Span> find_word(std::string_view text, std::string_view word) {
  std::vector<Span> found;
  if (word.empty()) return found;
  for (size_t at = find_text(text, word); at != text.npos; at = find_text(text, word, at + 1)) {
    const size_t end = at + word.size();
    if (!is_name_byte(byte_at(text, at - 1)) && !is_name_byte(byte_at(text, end))) {
      found.push_back({at, end});
    }
  }
  return found;
}

bool is_ascii(std::string_view text) {
  uint64_t seen = 0;
  size_t offset = 0;
  for (; offset + sizeof(uint64_t[4]) <= text.size(); offset += sizeof(uint64_t[4])) {
    uint64_t words[4];
    std::memcpy(words, text.data() + offset, sizeof words);
    seen |= words[0] | words[1] | words[2] | words[3];
  }
  for (; offset < text.size(); ++offset) seen |= static_cast<unsigned char>(text[offset]);
  return (seen & 0x8080808080808080) == 0;
}

std::string ascii_lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = ascii_lower(c);
  return lower;
}

bool equals_ignoring_ascii_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return ascii_lower(x) == ascii_lower(y); });
}

std::string_view trim(std::string_view text) { return trim_left(trim_right(text)); }

std::string_view trim_left(std::string_view text) {
  return text.substr(skip_while(text, 0, is_space));
}

std::string_view trim_right(std::string_view text) {
  return text.substr(0, skip_back_while(text, text.size(), is_space));
}

Span trimmed(std::string_view text, Span span) {
  const std::string_view rest = trim_left(span.of(text));
  const size_t begin = span.end - rest.size();
  return {begin, begin + trim_right(rest).size()};
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

}  // namespace rewright
