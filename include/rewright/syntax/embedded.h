#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/markup.h"
#include "rewright/text/edit.h"

namespace rewright::syntax {

/// Which characters a JSON file escapes beyond those that it must.
struct JsonStyle {
  bool escapes_unicode = false;
  bool escapes_slashes = false;
  bool escapes_html = false;  ///< `<`, `>` and `&`.

  /// `text` as the inside of a string.
  std::string escape(std::string_view text) const;
};

/// A text inside a host file, decoded, with a map back: a sample, a script, a notebook's cell.
/// It views the host's text.
class Embedded {
 public:
  /// A stretch of the host as it stands.
  Embedded(std::string_view host, Span span, const Language* language);
  /// Parts of the host's lines, joined by LF.
  Embedded(std::string_view host, const std::vector<Span>& lines, const Language* language);
  Embedded(std::string_view host, const Sample& sample);
  /// The insides of JSON strings, joined. `entry_gap` parts two entries of the list that they are
  /// in, from quote to quote; it is empty for a lone string.
  Embedded(std::string_view host, const std::vector<Span>& strings, JsonStyle style,
           std::string entry_gap);

  std::string_view text() const { return text_; }
  Span to_host(Span span) const;
  /// A place inside an escape, or between two lines, moves to where that ends.
  size_t to_inner(size_t host_offset) const;
  /// Where all of text() stands in the host.
  Span host_span() const { return to_host({0, text_.size()}); }

  /// What to write in the host to put `text` in the place of `span`. Nothing when it needs a new
  /// line, and the host has no way to start one there.
  std::optional<std::string> encode(Span span, std::string_view text) const;
  /// The same for edits to JSON strings, which are in order. They stay as many, and leave no empty
  /// entry at the end of a list.
  std::vector<Edit> encode_in_json(const std::vector<Edit>& edits) const;

  const Language* language = nullptr;
  /// For messages, such as "cell 3". Empty where the host's own lines say enough.
  std::string name;

 private:
  enum class Encoding : uint8_t { verbatim, lines, json };
  /// A stretch of text() that stands in the host as it is, or else is one escape or line break.
  struct Piece {
    Span inner;
    Span host;
    bool is_verbatim = true;
  };

  void append(std::string_view text, Span host, bool is_verbatim);
  void append_json_string(Span string);
  std::string line_prefix(Span span) const;
  bool starts_entry(size_t offset) const;

  std::string_view host_;
  std::string text_;
  std::vector<Piece> pieces_;
  Encoding encoding_ = Encoding::verbatim;
  JsonStyle style_;
  std::string entry_gap_;
  std::string_view newline_ = "\\n";
};

/// A message about the embedded text of that name, which may be empty.
inline std::string in_part(std::string_view name, std::string_view message) {
  return std::string(name).append(name.empty() ? "" : ": ").append(message);
}

}  // namespace rewright::syntax
