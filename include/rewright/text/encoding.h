#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/edit.h"

namespace rewright {

enum class Encoding : uint8_t { utf8, utf16le, utf16be, utf32le, utf32be, legacy };

/// Also true for UTF-32 with a BOM, which like UTF-16 must be decoded before it can be searched.
bool has_utf16_bom(std::string_view bytes);
/// Git's test, a NUL in the first 8,000 bytes, but UTF-16 with a BOM is text.
bool looks_binary(std::string_view bytes);

/// A file's bytes as rules see them: valid UTF-8 without a BOM, every line end a plain LF.
///
/// In a file that is not Unicode, each non-ASCII byte becomes a stand-in letter. It counts as one
/// character of a word, equals nothing that a rule spells, and is written back as the same byte.
class DecodedText {
 public:
  /// `bytes` must outlive this: plain UTF-8 is not copied.
  explicit DecodedText(std::string_view bytes);

  std::string_view text() const { return copied_ ? copy_ : bytes_.substr(bom_size_); }
  Encoding encoding() const { return encoding_; }

  /// Why the file must not be edited although it could be read, or empty.
  std::string_view damage() const { return damage_; }
  /// False when `text` has characters that this file's encoding cannot be trusted to hold.
  bool can_hold(std::string_view text) const;
  /// Offsets in text() or an edited form of it, rising, of ASCII bytes that look like the second
  /// half of a Shift-JIS, GBK or Big5 character. No edit may start or end at one.
  std::vector<size_t> trail_bytes(std::string_view decoded) const;

  /// Turns edits to text() into edits to the bytes, in the file's encoding and line ends.
  EditSet encode(const EditSet& edits) const;
  /// A piece of text() for a report: stand-ins become the file's bytes again.
  std::string for_display(std::string_view text) const;

 private:
  class Cursor;
  void transcode();
  void append_encoded(std::string& bytes, std::string_view text) const;

  std::string_view bytes_;
  std::string copy_;
  std::string_view damage_;
  size_t bom_size_ = 0;
  Encoding encoding_ = Encoding::utf8;
  bool copied_ = false;
};

/// How `text` reads when its bytes stand in a file that is not Unicode.
std::string as_legacy_text(std::string_view text);

}  // namespace rewright
