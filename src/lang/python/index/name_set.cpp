#include "lang/python/index/name_set.h"

#include <algorithm>
#include <cassert>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::lang::python::index {
namespace {

void find_word(std::string_view text, std::string_view word, std::vector<Span>& found) {
  assert(!word.empty());
  for (size_t begin = 0, at = 0; (begin = find_text(text, word, at)) != text.npos;) {
    at = begin + word.size();
    if (!is_word_before(text, begin) && !is_word_at(text, at)) found.push_back({begin, at});
  }
}

size_t end_of_word(std::string_view text, size_t at) {
  while (is_word_at(text, at)) at += is_ascii(text[at]) ? 1 : character_at(text, at).size;
  return at;
}

}  // namespace

std::vector<Span> NameSet::find_all(std::string_view text) const {
  constexpr size_t most_single_searches = 16;
  std::vector<Span> found;
  if (text.empty()) return found;
  if (words_.size() <= most_single_searches) {
    for (const std::string& word : words_) find_word(text, word, found);
    std::ranges::sort(found, {}, &Span::begin);
    return found;
  }
  for (size_t at = 0; at < text.size();) {
    const Span word{at, end_of_word(text, at)};
    if (!word.empty() && contains(word.of(text))) found.push_back(word);
    at = word.empty() ? at + character_at(text, at).size : word.end;
  }
  return found;
}

}  // namespace rewright::lang::python::index
