#pragma once

#include <string_view>
#include <vector>

#include "rewright/text/ascii.h"

namespace rewright::land {

constexpr std::string_view revert_phrase = "This reverts commit ";

/// The ids, whole or short, of the commits that a message says it reverts.
inline std::vector<std::string_view> reverted_names(std::string_view message) {
  std::vector<std::string_view> names;
  for (size_t at = 0; (at = message.find(revert_phrase, at)) != message.npos;) {
    at += revert_phrase.size();
    const size_t end = skip_while(message, at, is_alnum);
    if (end > at) names.push_back(message.substr(at, end - at));
  }
  return names;
}

}  // namespace rewright::land
