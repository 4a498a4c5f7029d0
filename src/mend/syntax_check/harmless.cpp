#include "mend/syntax_check/harmless.h"

#include <algorithm>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

namespace feature = syntax::feature;

/// A text with a place in it, which is read word by word.
struct WordReader {
  std::string_view text;
  size_t at = 0;

  bool is_done() const { return at == text.size(); }
  char peek() const { return byte_at(text, at); }
  template <typename Test>
  std::string_view take(Test test) {
    const size_t begin = at;
    at = skip_while(text, at, test);
    return Span{begin, at}.of(text);
  }
};

bool is_plain_name(const syntax::Document& document, std::string_view word) {
  if (word.empty() || is_digit(word.front()) || !is_ascii(word)) return false;
  const syntax::Language* widest = syntax::widest_language(document);
  return !syntax::is_special_word(widest != nullptr ? *widest : *document.language(), word);
}

bool is_plain_number(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, is_digit) && (word[0] != '0' || word == "0");
}

/// Whether the word is, or may be, where a here-document or a raw string ends.
bool may_be_terminator(const syntax::Document& document, Span word) {
  const std::string_view text = document.text();
  const std::string_view lead = text.substr(0, word.begin);
  if (lead.ends_with("R\"") || (lead.ends_with(')') && byte_at(text, word.end) == '"')) return true;
  if (!document.has(feature::heredocs)) return false;
  const size_t sign =
      skip_back_while(text, word.begin, [](char c) { return is_one_of(c, " \t-~'\""); });
  if (lead.substr(0, sign).ends_with("<<")) return true;
  const bool ends_line = word.end == text.size() || is_one_of(text[word.end], "\n;,)");
  return ends_line && (sign == 0 || text[sign - 1] == '\n');
}

/// Whether `fresh` may take the place of the word at `old`.
bool is_like_word(const syntax::Document& document, Span old, std::string_view fresh) {
  const std::string_view text = document.text();
  const std::string_view word = old.of(text);
  if (word == fresh) return true;
  // An escape, a directive's name, or a string's prefix.
  if (is_one_of(byte_at(text, old.begin - 1), "\\#")) return false;
  constexpr size_t longest_prefix = 3;
  if (is_one_of(byte_at(text, old.end), "'\"#") &&
      std::min(word.size(), fresh.size()) <= longest_prefix) {
    return false;
  }
  if (is_plain_number(word) && is_plain_number(fresh)) return true;
  return is_plain_name(document, word) && is_plain_name(document, fresh) &&
         !may_be_terminator(document, old);
}

/// Passes over the `.b.c` of `a.b.c`, if all of those are plain names.
bool take_members(const syntax::Document& document, WordReader& reader) {
  WordReader ahead = reader;
  while (ahead.peek() == '.') {
    ++ahead.at;
    if (!is_plain_name(document, ahead.take(is_name_byte))) return false;
  }
  if (ahead.at == reader.at || is_one_of(ahead.peek(), "'\"")) return false;
  reader = ahead;
  return true;
}

bool has_same_shape(const syntax::Document& document, Span old_span, std::string_view fresh_text) {
  const std::string_view text = document.text();
  WordReader old{text.substr(0, old_span.end), old_span.begin};
  WordReader fresh{fresh_text};
  while (!old.is_done() && !fresh.is_done()) {
    const size_t begin = old.at;
    const bool is_indent = begin == 0 || is_space(text[begin - 1]);
    if (is_name_byte(old.peek())) {
      old.take(is_name_byte);
      if (!is_like_word(document, {begin, old.at}, fresh.take(is_name_byte))) return false;
      // Where `a.b` may stand, so may `a.b.c`, but for Go's types.
      if (document.has(feature::bracket_types) || is_digit(text[begin])) continue;
      WordReader old_ahead = old;
      if (take_members(document, old_ahead) && take_members(document, fresh)) old = old_ahead;
    } else if (is_blank(old.peek()) && is_blank(fresh.peek()) && !is_indent) {
      old.take(is_blank);
      fresh.take(is_blank);
    } else if (old.text[old.at++] != fresh.text[fresh.at++]) {
      return false;
    }
  }
  return old.is_done() && fresh.is_done();
}

}  // namespace

bool repeats_last(const syntax::Document& before, const EditSet& edits, size_t index) {
  if (index == 0 || index + 1 == edits.size() || before.has(syntax::feature::heredocs))
    return false;
  const std::string_view text = before.text();
  const Span last = edits[index - 1].span;
  const Span span = edits[index].span;
  const auto with_marks = [&](Span inner) {
    return text.substr(inner.begin - 2, inner.size() + 3);
  };
  return last.begin >= 2 && last.end < span.begin && span.end < edits[index + 1].span.begin &&
         !is_name_byte(text[span.begin - 1]) && !is_name_byte(text[span.end]) &&
         edits[index].text == edits[index - 1].text && with_marks(span) == with_marks(last);
}

bool keeps_token_kinds(const syntax::Document& before, const EditSet& edits, size_t index) {
  const std::string_view text = before.text();
  const Edit& edit = edits[index];
  const auto is_gap = [](std::string_view part) { return std::ranges::all_of(part, is_blank); };
  if (byte_at(text, edit.span.end) == '\n' && is_gap(edit.text) && is_gap(edit.span.of(text))) {
    return byte_at(text, edit.span.begin - 1) != '\\' && !before.has(feature::heredocs);
  }

  // The words that it is part of, as far as the edits beside it.
  const size_t floor = index == 0 ? 0 : edits[index - 1].span.end;
  const size_t ceiling = index + 1 == edits.size() ? text.size() : edits[index + 1].span.begin;
  const Span words{
      floor + skip_back_while(text.substr(floor), edit.span.begin - floor, is_name_byte),
      skip_while(text.substr(0, ceiling), edit.span.end, is_name_byte)};
  if ((index > 0 && words.begin == floor) || (index + 1 < edits.size() && words.end == ceiling)) {
    return false;
  }
  if (words == edit.span) return has_same_shape(before, words, edit.text);
  std::string fresh(Span{words.begin, edit.span.begin}.of(text));
  fresh.append(edit.text).append(Span{edit.span.end, words.end}.of(text));
  return has_same_shape(before, words, fresh);
}

}  // namespace rewright::mend
