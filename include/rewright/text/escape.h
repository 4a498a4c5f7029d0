#pragma once

#include <string>
#include <string_view>

namespace rewright {

/// Text for one line of a terminal. Control characters other than tab, direction overrides and
/// bytes that are not UTF-8 become visible escapes.
std::string printable(std::string_view text);
/// The same, but line feeds stay.
std::string printable_lines(std::string_view text);

/// At most `limit` characters of `text`, with "..." where more was cut.
std::string abbreviate(std::string_view text, size_t limit);
/// A short, printable piece of users' text in double quotes, for a message.
std::string in_quotes(std::string_view text);

/// A JSON string with its quotes. A byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

/// "1 file", "2 files"; `plural` is for nouns that do not just take an s.
std::string counted(size_t count, std::string_view noun, std::string_view plural = {});

}  // namespace rewright
