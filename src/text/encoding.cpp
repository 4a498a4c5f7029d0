#include "rewright/text/encoding.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright {
namespace {

// Bytes 0x80 to 0xFF land in Linear A: caseless letters of an undeciphered script.
constexpr char32_t stand_in_base = 0x10600;
constexpr size_t stand_in_size = 4;

char32_t stand_in_for(char byte) { return stand_in_base + static_cast<unsigned char>(byte); }

bool is_stand_in(char32_t code) {
  return code >= stand_in_base + 0x80 && code <= stand_in_base + 0xFF;
}

bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDFFF; }

bool is_utf16(Encoding encoding) {
  return encoding == Encoding::utf16le || encoding == Encoding::utf16be;
}

bool is_utf32(Encoding encoding) {
  return encoding == Encoding::utf32le || encoding == Encoding::utf32be;
}

bool has_utf32_bom(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv);
}

size_t utf8_size(char32_t code) {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

void append_utf16(std::string& bytes, char32_t code, Encoding encoding) {
  const auto append_unit = [&](char32_t unit) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit & 0xFF);
    bytes += encoding == Encoding::utf16le ? low : high;
    bytes += encoding == Encoding::utf16le ? high : low;
  };
  if (code < 0x10000) return append_unit(code);
  append_unit(0xD800 + ((code - 0x10000) >> 10));
  append_unit(0xDC00 + (code & 0x3FF));
}

/// Without a CR or a NUL, as most files are. One pass says what three would.
bool is_plain_ascii(std::string_view bytes) {
  constexpr size_t block = 2048;
  for (size_t begin = 0; begin < bytes.size(); begin += block) {
    unsigned char odd = 0;
    for (const char c : bytes.substr(begin, block))
      odd |= static_cast<unsigned char>(static_cast<signed char>(c) <= 0) |
             static_cast<unsigned char>(c == '\r');
    if (odd != 0) return false;
  }
  return true;
}

}  // namespace

/// Steps through a file's bytes and its decoded text together.
class DecodedText::Cursor {
 public:
  explicit Cursor(const DecodedText& file)
      : bytes_(file.bytes_), encoding_(file.encoding_), byte_offset_(file.bom_size_) {}

  size_t byte_offset() const { return byte_offset_; }
  size_t text_offset() const { return text_offset_; }
  bool at_end() const { return byte_offset_ >= bytes_.size(); }
  bool met_invalid_utf16() const { return met_invalid_utf16_; }
  /// The line end that was passed last, or empty.
  std::string_view line_end() const { return line_end_; }

  /// Passes one character, and returns it as the text has it.
  char32_t step() {
    char32_t code = take();
    if (code == '\n') line_end_ = "\n";
    if (code == '\r') {
      const bool has_lf = !at_end() && read().code == '\n';
      if (has_lf) take();
      line_end_ = has_lf ? "\r\n" : "\r";
      code = '\n';
    }
    text_offset_ += utf8_size(code);
    return code;
  }

  void advance_to(size_t offset) {
    while (text_offset_ < offset) step();
  }

  /// The end of the line that holds `offset`, or of the one before if it has none.
  std::string_view line_end_from(size_t offset) {
    advance_to(offset);
    while (!at_end() && (line_end_offset_ <= offset)) {
      if (step() == '\n') line_end_offset_ = text_offset_;
    }
    return line_end_.empty() ? "\n" : line_end_;
  }

 private:
  char32_t take() {
    const Character character = read();
    byte_offset_ += character.size;
    if (!is_surrogate(character.code)) return character.code;
    met_invalid_utf16_ = true;
    return 0xFFFD;
  }

  /// The next character, with its size in the file. What is not UTF-16 reads as a surrogate.
  Character read() const {
    if (is_utf32(encoding_)) return read_utf32();
    if (!is_utf16(encoding_)) {
      const char byte = bytes_[byte_offset_];
      if (is_ascii(byte)) return {static_cast<char32_t>(byte), 1};
      if (encoding_ == Encoding::legacy) return {stand_in_for(byte), 1};
      return character_at(bytes_, byte_offset_);
    }
    const size_t left = bytes_.size() - byte_offset_;
    if (left < 2) return {0xD800, left};
    const char32_t first = unit_at(byte_offset_);
    if (first < 0xD800 || first > 0xDBFF || left < 4) return {first, 2};
    const char32_t second = unit_at(byte_offset_ + 2);
    if (second < 0xDC00 || second > 0xDFFF) return {first, 2};
    return {0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00), 4};
  }

  Character read_utf32() const {
    const std::string_view unit = bytes_.substr(byte_offset_, 4);
    char32_t code = 0;
    for (size_t index = 0; index < unit.size(); ++index) {
      const size_t shift = 8 * (encoding_ == Encoding::utf32le ? index : 3 - index);
      code |= char32_t{static_cast<unsigned char>(unit[index])} << shift;
    }
    return {code <= 0x10FFFF ? code : 0xFFFD, unit.size()};
  }

  char32_t unit_at(size_t offset) const {
    const char32_t first = static_cast<unsigned char>(bytes_[offset]);
    const char32_t second = static_cast<unsigned char>(bytes_[offset + 1]);
    return encoding_ == Encoding::utf16le ? second << 8 | first : first << 8 | second;
  }

  std::string_view bytes_;
  Encoding encoding_;
  size_t byte_offset_;
  size_t text_offset_ = 0;
  std::string_view line_end_;
  size_t line_end_offset_ = 0;
  bool met_invalid_utf16_ = false;
};

bool has_utf16_bom(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || has_utf32_bom(bytes);
}

bool looks_binary(std::string_view bytes) {
  // A PDF may start with pages of text, and holds the offsets of its parts.
  return bytes.starts_with("%PDF-") ||
         (!has_utf16_bom(bytes) && is_one_of('\0', bytes.substr(0, 8000)));
}

DecodedText::DecodedText(std::string_view bytes) : bytes_(bytes) {
  if (is_plain_ascii(bytes)) return;
  if (has_utf32_bom(bytes)) {
    encoding_ = bytes[0] == '\xFF' ? Encoding::utf32le : Encoding::utf32be;
    bom_size_ = 4;
  } else if (has_utf16_bom(bytes)) {
    encoding_ = bytes[0] == '\xFF' ? Encoding::utf16le : Encoding::utf16be;
    bom_size_ = 2;
  } else {
    encoding_ = is_valid_utf8(bytes) ? Encoding::utf8 : Encoding::legacy;
    bom_size_ = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  }
  if (encoding_ != Encoding::utf8 || is_one_of('\r', bytes)) transcode();
  if (is_one_of('\0', text())) damage_ = "it holds a NUL, so it may be binary";
  if (is_utf32(encoding_)) damage_ = "it is UTF-32; convert it, or give it a working-tree-encoding";
}

void DecodedText::transcode() {
  copied_ = true;
  copy_.reserve(bytes_.size());
  Cursor cursor(*this);
  while (!cursor.at_end()) {
    const char32_t code = cursor.step();
    if (code < 0x80) {
      copy_ += static_cast<char>(code);
    } else {
      append_utf8(copy_, code);
    }
  }
  if (cursor.met_invalid_utf16()) damage_ = "it starts like UTF-16, but is not valid UTF-16";
}

bool DecodedText::can_hold(std::string_view text) const {
  if (encoding_ != Encoding::legacy) return true;
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (character.code >= 0x80 && !is_stand_in(character.code)) return false;
    offset += character.size;
  }
  return true;
}

std::vector<size_t> DecodedText::trail_bytes(std::string_view decoded) const {
  if (encoding_ != Encoding::legacy) return {};
  std::vector<size_t> trails;
  // An accent before a letter is also how Latin-1 looks, so it proves nothing.
  bool is_double_byte = false;
  for (size_t offset = 0; offset < decoded.size();) {
    if (is_ascii(decoded[offset])) {
      ++offset;
      continue;
    }
    const char32_t lead = character_at(decoded, offset).code - stand_in_base;
    offset += stand_in_size;
    const Character trail = character_at(decoded, offset);
    const bool may_be_half_width_kana = lead >= 0xA1 && lead <= 0xDF;
    if (trail.code < 0x40 && may_be_half_width_kana) continue;
    if (trail.code < 0x40) return {};
    const bool starts_kana = lead >= 0x81 && lead <= 0x83;  // No Western text puts these first.
    is_double_byte |= trail.size > 1 || !is_alpha(decoded[offset]) || starts_kana;
    if (trail.size == 1) trails.push_back(offset);
    offset += trail.size;
  }
  return is_double_byte ? trails : std::vector<size_t>();
}

void DecodedText::append_encoded(std::string& bytes, std::string_view text) const {
  if (!is_utf16(encoding_)) {
    bytes += for_display(text);
    return;
  }
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    append_utf16(bytes, character.code, encoding_);
    offset += character.size;
  }
}

EditSet DecodedText::encode(const EditSet& edits) const {
  EditSet encoded;
  encoded.reserve(edits.size());
  Cursor cursor(*this);
  Cursor ahead(*this);
  for (const Edit& whole : edits) {
    // A CR in the new text may be half of a CRLF that the rule spells out.
    Edit edit = is_one_of('\r', whole.text) ? whole : narrowed(text(), whole);
    if (edit.span.of(text()) == edit.text) continue;
    if (!copied_) {
      encoded.add({edit.span.begin + bom_size_, edit.span.end + bom_size_}, std::move(edit.text));
      continue;
    }
    cursor.advance_to(edit.span.begin);
    const size_t begin = cursor.byte_offset();
    // New line ends copy the replaced ones in turn, so mixed ones survive, and then the next one.
    const auto next_line_end = [&] {
      while (cursor.text_offset() < edit.span.end) {
        if (cursor.step() == '\n') return cursor.line_end();
      }
      return ahead.line_end_from(edit.span.end);
    };
    std::string bytes;
    const std::vector<std::string_view> lines = split(edit.text, '\n');
    for (const std::string_view& line : lines) {
      append_encoded(bytes, line);
      if (&line == &lines.back()) break;
      const std::string_view line_end = next_line_end();
      append_encoded(bytes, line.ends_with('\r') ? "\n" : line_end);
    }
    cursor.advance_to(edit.span.end);
    const Span span{begin, cursor.byte_offset()};
    if (span.of(bytes_) != bytes) encoded.add(span, std::move(bytes));
  }
  return encoded;
}

std::string DecodedText::for_display(std::string_view text) const {
  if (encoding_ != Encoding::legacy) return std::string(text);
  std::string bytes;
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (is_stand_in(character.code)) {
      bytes += static_cast<char>(character.code - stand_in_base);
    } else {
      bytes += text.substr(offset, character.size);
    }
    offset += character.size;
  }
  return bytes;
}

std::string as_legacy_text(std::string_view text) {
  std::string legacy;
  for (const char byte : text) {
    append_utf8(legacy, is_ascii(byte) ? static_cast<char32_t>(byte) : stand_in_for(byte));
  }
  return legacy;
}

}  // namespace rewright
