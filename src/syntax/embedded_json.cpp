// Embedded texts whose host is JSON.

#include <fmt/format.h>

#include <charconv>

#include "rewright/syntax/embedded.h"
#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"
#include "rewright/text/unicode.h"

namespace rewright::syntax {
namespace {

constexpr std::string_view escaped_characters = "\"\\/\b\f\n\r\t";
constexpr std::string_view escape_letters = "\"\\/bfnrt";
constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr char32_t first_of_two_units = 0x10000;

char32_t code_unit_at(std::string_view json, size_t escape) {
  uint32_t unit = 0;
  const std::string_view digits = json.substr(escape + 2, 4);
  std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16);
  return unit;
}

/// Appends what the valid escape at `at` stands for, and returns its size.
size_t decode_json_escape(std::string_view json, size_t at, std::string& text) {
  if (json[at + 1] != 'u') {
    text += escaped_characters[escape_letters.find(json[at + 1])];
    return 2;
  }
  const char32_t unit = code_unit_at(json, at);
  if (unit < first_high_surrogate || unit >= first_low_surrogate) {
    append_utf8(text, unit);
    return 6;
  }
  append_utf8(text, first_of_two_units + ((unit - first_high_surrogate) << 10) +
                        (code_unit_at(json, at + 6) - first_low_surrogate));
  return 12;
}

}  // namespace

std::string JsonStyle::escape(std::string_view text) const {
  std::string escaped;
  const auto add_unit = [&](uint32_t unit) { escaped += fmt::format("\\u{:04x}", unit); };
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    const size_t letter = escaped_characters.find(text[at]);
    if (letter != text.npos && (code != '/' || escapes_slashes)) {
      escaped += {'\\', escape_letters[letter]};
    } else if (code >= first_of_two_units && escapes_unicode) {
      add_unit(first_high_surrogate + ((code - first_of_two_units) >> 10));
      add_unit(first_low_surrogate + (code & 0x3FF));
    } else if (code < ' ' || (size > 1 && escapes_unicode) ||
               (escapes_html && is_one_of(text[at], "<>&"))) {
      add_unit(code);
    } else {
      escaped += text.substr(at, size);
    }
    at += size;
  }
  return escaped;
}

Embedded::Embedded(std::string_view host, const std::vector<Span>& strings, JsonStyle style,
                   std::string entry_gap)
    : host_(host), encoding_(Encoding::json), style_(style), entry_gap_(std::move(entry_gap)) {
  for (const Span string : strings) {
    // The gap goes with the line end before it, so that a deleted line takes its entry along.
    if (text_.ends_with('\n') && pieces_.back().inner.size() == 1)
      pieces_.back().host.end = string.begin;
    append_json_string(string);
  }
  if (pieces_.empty()) append("", strings.front(), true);
}

void Embedded::append_json_string(Span string) {
  const std::string_view json = host_.substr(0, string.end);
  for (size_t at = string.begin; at < string.end;) {
    const size_t escape = std::min(json.find('\\', at), string.end);
    if (escape > at) {
      append(Span{at, escape}.of(json), {at, escape}, true);
      at = escape;
      continue;
    }
    if (json.substr(at).starts_with("\\r\\n")) newline_ = "\\r\\n";
    std::string character;
    size_t size = decode_json_escape(json, at, character);
    if (json.substr(at).starts_with("\\r\\n")) {
      character = "\n";
      size = 4;
    }
    append(character, {at, at + size}, false);
    at += size;
  }
}

bool Embedded::starts_entry(size_t offset) const {
  return offset > 0 && text_[offset - 1] == '\n' &&
         host_[to_host({offset - 1, offset}).end - 1] == '"';
}

std::vector<Edit> Embedded::encode_in_json(const std::vector<Edit>& edits) const {
  std::vector<Edit> encoded;
  encoded.reserve(edits.size());
  for (const Edit& edit : edits) {
    encoded.push_back({to_host(edit.span), encode(edit.span, edit.text).value_or("")});
    const bool follows_last_line = edit.span.begin == text_.size() && text_.ends_with('\n');
    if (follows_last_line && !edit.text.empty() && !starts_entry(text_.size())) {
      encoded.back().text.insert(0, entry_gap_);
    }
  }
  if (entry_gap_.empty() || edits.empty() || edits.back().span.end != text_.size()) return encoded;

  // The last edit that leaves anything before the end must not end in a gap.
  size_t last = edits.size() - 1;
  while (last > 0 && edits[last].text.empty() &&
         edits[last - 1].span.end == edits[last].span.begin) {
    --last;
  }
  const size_t begin = edits[last].span.begin;
  if (edits[last].text.ends_with('\n')) {
    encoded[last].text.resize(encoded[last].text.size() - entry_gap_.size());
  } else if (edits[last].text.empty() && starts_entry(begin)) {
    encoded[last].span.begin = host_.find('"', to_host({begin - 1, begin}).begin);
  }
  return encoded;
}

}  // namespace rewright::syntax
