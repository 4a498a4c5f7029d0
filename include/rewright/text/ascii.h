#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright {

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_alpha(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
/// True for the bytes of a name in most languages: letters, digits, `_` and all of non-ASCII.
constexpr bool is_name_byte(char c) { return is_alnum(c) || c == '_' || !is_ascii(c); }
constexpr bool is_one_of(char c, std::string_view set) {
  // For a short literal, the loop becomes a few comparisons, and find() a call.
  constexpr size_t longest_unrolled = 12;
  if (set.size() > longest_unrolled) return set.find(c) != std::string_view::npos;
  for (const char member : set) {
    if (member == c) return true;
  }
  return false;
}

/// For a test that is made of every byte of a text.
class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members) {
    for (const char member : members) has_[static_cast<unsigned char>(member)] = true;
  }
  constexpr explicit ByteSet(bool (*is_member)(char)) {
    for (size_t byte = 0; byte < has_.size(); ++byte)
      has_[byte] = is_member(static_cast<char>(byte));
  }
  constexpr bool has(char c) const { return has_[static_cast<unsigned char>(c)]; }

 private:
  std::array<bool, 256> has_{};
};
constexpr char ascii_lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr char ascii_upper(char c) { return is_lower(c) ? static_cast<char>(c - 32) : c; }

/// The byte at `offset`, or NUL outside the text. `offset - 1` at the start is safe too.
constexpr char byte_at(std::string_view text, size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

/// The first offset from `offset` on whose byte fails `test`.
template <typename Test>
constexpr size_t skip_while(std::string_view text, size_t offset, Test test) {
  while (offset < text.size() && test(text[offset])) ++offset;
  return offset;
}

/// The start of the run of bytes before `offset` that pass `test`.
template <typename Test>
constexpr size_t skip_back_while(std::string_view text, size_t offset, Test test) {
  while (offset > 0 && test(text[offset - 1])) --offset;
  return offset;
}

/// As `text.find`, and several times as quick in a long text.
size_t find_text(std::string_view text, std::string_view wanted, size_t from = 0);
/// Where `word` stands whole.
std::vector<Span> find_word(std::string_view text, std::string_view word);

bool is_ascii(std::string_view text);
std::string ascii_lowercase(std::string_view text);
bool equals_ignoring_ascii_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
std::string_view trim_left(std::string_view text);
std::string_view trim_right(std::string_view text);
/// `span` without the white space at its ends.
Span trimmed(std::string_view text, Span span);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

template <typename Strings>
std::string join(const Strings& pieces, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& piece : pieces) {
    if (!first) joined += separator;
    joined += piece;
    first = false;
  }
  return joined;
}

}  // namespace rewright
