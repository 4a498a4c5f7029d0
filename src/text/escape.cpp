#include "rewright/text/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright {
namespace {

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code <= 0x9F); }

bool reorders_text(char32_t code) {
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string printable_but(std::string_view text, std::string_view kept) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string shown;
  shown.reserve(text.size());
  for (size_t offset = 0; offset < text.size();) {
    const char byte = text[offset];
    const auto [code, size] = character_at(text, offset);
    const bool is_invalid = size == 1 && !is_ascii(byte);
    if (!is_invalid && ((!is_control(code) && !reorders_text(code)) || is_one_of(byte, kept))) {
      shown += text.substr(offset, size);
    } else if (byte == '\n' || byte == '\r') {
      shown += byte == '\n' ? "\\n" : "\\r";
    } else if (size == 1) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    } else {
      shown += fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
    }
    offset += size;
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) { return printable_but(text, "\t"); }

std::string printable_lines(std::string_view text) { return printable_but(text, "\t\n"); }

std::string abbreviate(std::string_view text, size_t limit) {
  size_t end = 0;
  for (; limit > 0 && end < text.size(); --limit) end += character_at(text, end).size;
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string in_quotes(std::string_view text) { return '"' + printable(abbreviate(text, 80)) + '"'; }

std::string json_string(std::string_view text) {
  constexpr std::string_view short_escapes = "\"\\\n\r\t";
  std::string json = "\"";
  for (size_t offset = 0; offset < text.size();) {
    const auto [code, size] = character_at(text, offset);
    if (const size_t index = short_escapes.find(text[offset]); index != std::string_view::npos) {
      json += {'\\', "\"\\nrt"[index]};
    } else if (is_control(code) || reorders_text(code)) {
      json += fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
    } else {
      append_utf8(json, code);
    }
    offset += size;
  }
  return json + '"';
}

std::string counted(size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

}  // namespace rewright
