#pragma once

#include <string>
#include <string_view>

namespace rewright::report {

/// Select Graphic Rendition codes.
namespace ink {
constexpr std::string_view none;
constexpr std::string_view heading = "1";
constexpr std::string_view faint = "2";
constexpr std::string_view removed = "31";
constexpr std::string_view added = "32";
constexpr std::string_view place = "36";
constexpr std::string_view problem = "1;31";
constexpr std::string_view question = "1;34";
}  // namespace ink

/// How a stream shows text.
struct Style {
  bool for_person = false;  ///< Escape control characters, and show findings in their lines.
  bool has_color = false;   ///< Only with `for_person`.

  std::string paint(std::string_view code, std::string_view text) const {
    if (!has_color || code.empty() || text.empty()) return std::string(text);
    return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[m");
  }
};

}  // namespace rewright::report
