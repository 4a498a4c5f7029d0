#include "report/changed_words.h"

#include "rewright/text/ascii.h"

namespace rewright::report {

ChangedWords changed_words(std::string_view original, const EditSet& edits) {
  // An underscore parts words, so that one part of a long name stands out.
  const auto is_in_word = [](char c) { return is_alnum(c) || !is_ascii(c); };
  const auto starts_word = [&](std::string_view text) { return is_in_word(byte_at(text, 0)); };
  const auto ends_word = [&](std::string_view text) {
    return is_in_word(byte_at(text, text.size() - 1));
  };

  ChangedWords words;
  size_t taken = 0;
  size_t growth = 0;  // Wraps around when the text shrinks, which the sums below undo.
  for (size_t index = 0; index < edits.size(); ++index) {
    const Edit edit = narrowed(original, edits[index]);
    const std::string_view old_text = edit.span.of(original);
    Span span = edit.span;
    if (starts_word(old_text) || starts_word(edit.text)) {
      span.begin = taken + skip_back_while(original.substr(taken), span.begin - taken, is_in_word);
    }
    if (ends_word(old_text) || ends_word(edit.text)) {
      const size_t next = index + 1 < edits.size() ? edits[index + 1].span.begin : original.size();
      span.end = skip_while(original.substr(0, next), span.end, is_in_word);
    }
    const size_t new_begin = span.begin + growth;
    growth += edit.text.size() - old_text.size();
    words.before.push_back(span);
    words.after.push_back({new_begin, span.end + growth});
    taken = span.end;
  }
  return words;
}

}  // namespace rewright::report
