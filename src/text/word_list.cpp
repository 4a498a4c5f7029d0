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
  static const auto lists = [] {
    constexpr std::pair<std::string_view, std::string_view> files[] = {
#include "word_lists.inc"
    };
    std::map<std::string, WordList, std::less<>> parsed;
    for (const auto& [file, source] : files) {
      // A line such as `[folders]` starts the list `FILE.folders`.
      std::string part(file);
      size_t begin = 0;
      for (size_t at = 0; (at = source.find("\n[", begin)) != source.npos;) {
        parsed.try_emplace(part, Span{begin, at}.of(source));
        begin = source.find("]\n", at);
        part = std::string(file) + '.' + std::string(Span{at + 2, begin}.of(source));
      }
      parsed.try_emplace(part, source.substr(begin));
    }
    return parsed;
  }();
  const auto list = lists.find(name);
  if (list == lists.end()) throw std::logic_error("there is no word list " + std::string(name));
  return list->second;
}

}  // namespace rewright
