#include "rewright/text/unicode.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright {
namespace {

constexpr Character invalid_byte{0xFFFD, 1};

utf8proc_category_t category(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

std::string map_characters(std::string_view text, utf8proc_int32_t (*map)(utf8proc_int32_t)) {
  std::string mapped;
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    const auto code = static_cast<char32_t>(map(static_cast<utf8proc_int32_t>(character.code)));
    if (code == character.code) {
      mapped += text.substr(offset, character.size);
    } else {
      append_utf8(mapped, code);
    }
    offset += character.size;
  }
  return mapped;
}

}  // namespace

Character character_at(std::string_view text, size_t offset) {
  if (offset >= text.size()) return {};
  if (is_ascii(text[offset])) return {static_cast<char32_t>(text[offset]), 1};
  utf8proc_int32_t code = 0;
  const auto size =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset),
                       static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
  if (size <= 0) return invalid_byte;
  return {static_cast<char32_t>(code), static_cast<size_t>(size)};
}

Character character_before(std::string_view text, size_t offset) {
  if (offset == 0 || offset > text.size()) return {};
  size_t begin = offset - 1;
  while (begin > 0 && offset - begin < 4 && is_continuation_byte(text[begin])) --begin;
  const Character character = character_at(text, begin);
  return begin + character.size == offset ? character : invalid_byte;
}

void append_utf8(std::string& text, char32_t code) {
  utf8proc_uint8_t bytes[4];
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes);
  text.append(reinterpret_cast<const char*>(bytes), static_cast<size_t>(size));
}

bool is_valid_utf8(std::string_view text) {
  constexpr size_t block = 512;
  for (size_t offset = 0; offset < text.size();) {
    const size_t end = std::min(offset + block, text.size());
    if (is_ascii(text.substr(offset, block))) offset = end;
    while (offset < end) {
      const size_t size = character_at(text, offset).size;
      if (size == 1 && !is_ascii(text[offset])) return false;
      offset += size;
    }
  }
  return true;
}

size_t count_characters(std::string_view text) {
  size_t count = 0;
  for (const char c : text) count += is_continuation_byte(c) ? 0 : 1;
  return count;
}

bool is_letter(char32_t code) {
  return category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_LO;
}

bool is_uppercase(char32_t code) { return category(code) == UTF8PROC_CATEGORY_LU; }

bool is_lowercase(char32_t code) { return category(code) == UTF8PROC_CATEGORY_LL; }

bool is_mark(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool is_number(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO;
}

bool is_word_character(char32_t code) {
  if (code < 0x80) return is_name_byte(static_cast<char>(code));
  return category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_NL;
}

bool is_word_at(std::string_view text, size_t offset) {
  return is_word_character(character_at(text, offset).code);
}

bool is_word_before(std::string_view text, size_t offset) {
  return is_word_character(character_before(text, offset).code);
}

std::string to_lowercase(std::string_view text) { return map_characters(text, utf8proc_tolower); }

std::string to_uppercase(std::string_view text) { return map_characters(text, utf8proc_toupper); }

std::string decompose(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(mapped), static_cast<size_t>(size)};
}

std::string capitalize(std::string_view text) {
  const size_t first = character_at(text, 0).size;
  return to_uppercase(text.substr(0, first)).append(text.substr(first));
}

size_t display_width(std::string_view text, size_t tab_width) {
  size_t width = 0;
  for (size_t offset = 0; offset < text.size();) {
    const size_t plain_end = skip_while(text, offset, [](char c) { return c >= ' ' && c <= '~'; });
    width += plain_end - offset;
    offset = plain_end;
    if (offset == text.size()) break;
    const Character character = character_at(text, offset);
    width += character.code == '\t'
                 ? tab_width - width % tab_width
                 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code));
    offset += character.size;
  }
  return width;
}

}  // namespace rewright
