#include "rewright/text/word_list.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright {

WordList::WordList(std::string_view source) {
  bool has_reason = false;
  for (const std::string_view line : split_lines(source)) {
    has_reason = line.starts_with("# ") || (has_reason && !line.empty());
    if (!has_reason || line.starts_with("# ")) continue;
    for (size_t at = 0; (at = skip_while(line, at, is_blank)) < line.size(); ++at) {
      const bool is_quoted = line[at] == '"';
      const size_t begin = is_quoted ? at + 1 : at;
      at = std::min(line.find(is_quoted ? '"' : ' ', begin), line.size());
      entries_.push_back(Span{begin, at}.of(line));
    }
  }
  std::ranges::sort(entries_);
}

bool WordList::contains(std::string_view word) const {
  return std::ranges::binary_search(entries_, word);
}

const WordList& word_list(std::string_view name) {
  static const std::map<std::string_view, WordList> lists = [] {
    constexpr std::pair<std::string_view, std::string_view> files[] = {
#include "word_lists.inc"
    };
    return std::map<std::string_view, WordList>(std::begin(files), std::end(files));
  }();
  const auto list = lists.find(name);
  if (list == lists.end()) throw std::logic_error("there is no word list " + std::string(name));
  return list->second;
}

}  // namespace rewright
