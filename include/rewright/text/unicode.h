#pragma once

#include <string>
#include <string_view>

namespace rewright {

/// One character of UTF-8. An invalid byte reads as U+FFFD of size 1.
struct Character {
  char32_t code = 0;
  size_t size = 0;  ///< 0 beyond either end of the text.
};

constexpr bool is_continuation_byte(char c) {
  return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

Character character_at(std::string_view text, size_t offset);
Character character_before(std::string_view text, size_t offset);
void append_utf8(std::string& text, char32_t code);
bool is_valid_utf8(std::string_view text);
size_t count_characters(std::string_view text);

bool is_letter(char32_t code);
bool is_uppercase(char32_t code);
bool is_lowercase(char32_t code);
/// One that combines with the letter before it.
bool is_mark(char32_t code);
/// Also a fraction, a raised digit or a Roman numeral.
bool is_number(char32_t code);
/// Letters, combining marks, digits and `_`.
bool is_word_character(char32_t code);
bool is_word_at(std::string_view text, size_t offset);
bool is_word_before(std::string_view text, size_t offset);

std::string to_lowercase(std::string_view text);
std::string to_uppercase(std::string_view text);
/// Unicode's compatibility decomposition, which parts accents from their letters.
std::string decompose(std::string_view text);
/// Upper-cases the first character and leaves the rest.
std::string capitalize(std::string_view text);

/// Terminal columns from the start of a line to the end of `text`.
size_t display_width(std::string_view text, size_t tab_width = 8);

}  // namespace rewright
