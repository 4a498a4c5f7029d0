#include "rules/spelling/word_shapes.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"
#include "rules/spelling/word_set.h"

namespace rewright::rules::spelling {
namespace {

// No test looks further than this from its word, which keeps a huge line linear.
constexpr size_t horizon = 80;

bool is_hex_digit(char c) {
  return is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f');
}

std::string_view near_before(std::string_view text, size_t offset) {
  const size_t size = std::min(offset, horizon);
  return text.substr(offset - size, size);
}

std::string_view near_after(std::string_view text, size_t offset) {
  return text.substr(offset, horizon);
}

size_t apostrophe_size(Character character) {
  return character.code == U'\'' || character.code == U'\u2019' ? character.size : 0;
}

bool is_hyphenated_at_line_end(std::string_view text, Span letters) {
  if (near_after(text, letters.end).starts_with("-\n")) return true;
  const std::string_view before = near_before(text, letters.begin);
  const size_t margin =
      skip_back_while(before, before.size(), [](char c) { return is_one_of(c, " \t*#/"); });
  return before.substr(0, margin).ends_with("-\n") && is_alpha(byte_at(before, margin - 3));
}

bool is_in_number(std::string_view text, Span letters) {
  const std::string_view before = near_before(text, letters.begin);
  const std::string_view after = near_after(text, letters.end);
  const Span run{letters.begin - (before.size() - skip_back_while(before, before.size(), is_alnum)),
                 letters.end + skip_while(after, 0, is_alnum)};
  if (run == letters) return false;
  const std::string_view digits = run.of(text);
  return (is_digit(digits.front()) && byte_at(text, run.begin - 1) != '_') ||
         (std::all_of(digits.begin(), digits.end(), is_hex_digit) &&
          std::any_of(digits.begin(), digits.end(), is_digit));
}

bool is_foreign_letter(Character character) {
  return character.size > 1 && is_word_character(character.code);
}

bool has_code_before(std::string_view before) {
  const char last = byte_at(before, before.size() - 1);
  const char second = byte_at(before, before.size() - 2);
  if (before.ends_with("::") || before.ends_with("->") || before.ends_with("${") ||
      before.ends_with("$(") || before.ends_with("%(") || before.ends_with("</")) {
    return true;
  }
  switch (last) {
    case '$':
    case '@':
    case '&':
    case '=':
      return true;
    case '.':
      return second != '.';
    case '#':
      return is_name_byte(second) || second == '(';
    case '(':
    case '[':
      return is_alnum(second) || second == '_';
    case '-':
      // An option, unless the dashes follow a word or open a comment.
      return !is_name_byte(second) && !is_one_of(second, ")'\"`") &&
             !is_name_byte(byte_at(before, before.size() - (second == '-' ? 3 : 2))) &&
             !before.ends_with("<!--");
    default:
      return false;
  }
}

bool has_code_after(std::string_view after) {
  if (after.starts_with("(s)") || after.starts_with("(es)")) return false;
  const bool is_footnote =
      after.starts_with("[^") && byte_at(after, skip_while(after, 2, is_name_byte)) == ']';
  if (is_footnote) return false;
  if (after.starts_with("::")) return is_name_byte(byte_at(after, 2));
  if (after.starts_with('.')) return is_alnum(byte_at(after, 1)) || byte_at(after, 1) == '_';
  return after.starts_with('(') || after.starts_with('[') || after.starts_with('=') ||
         after.starts_with("->");
}

bool is_placeholder(std::string_view before, std::string_view after) {
  return (before.ends_with('{') && is_one_of(byte_at(after, 0), "}:!")) ||
         (before.ends_with('<') && (after.starts_with('>') || after.starts_with(" />"))) ||
         (before.ends_with("](") && is_one_of(byte_at(after, 0), ")#"));
}

bool has_inner_capital(std::string_view word) {
  return std::any_of(word.begin() + 1, word.end(), is_upper) &&
         std::any_of(word.begin(), word.end(), is_lower) &&
         std::all_of(word.begin(), word.end(), is_alpha);
}

bool is_name_between(std::string_view before, std::string_view word, std::string_view after) {
  return is_word_before(before, before.size()) || is_word_at(after, 0) || has_inner_capital(word) ||
         has_code_before(before) || has_code_after(after) || is_placeholder(before, after);
}

bool is_underscore(char c) { return c == '_'; }

/// Whether a run of underscores in `text` opens emphasis or, with `closing`, closes it.
bool has_emphasis_mark(std::string_view text, bool closing) {
  for (size_t begin = 0, end = 0; (begin = text.find('_', end)) != text.npos;) {
    end = skip_while(text, begin, is_underscore);
    const char inside = byte_at(text, closing ? begin - 1 : end);
    const char outside = byte_at(text, closing ? end : begin - 1);
    if (inside != '\0' && !is_space(inside) && !is_alnum(outside)) return true;
  }
  return false;
}

/// The whole name that the letters are a part of.
Span name_around(std::string_view text, Span letters) {
  const std::string_view before = near_before(text, letters.begin);
  return {letters.begin - before.size() + skip_back_while(before, before.size(), is_name_byte),
          letters.end + skip_while(near_after(text, letters.end), 0, is_name_byte)};
}

/// Whether a single quote opens earlier in the paragraph, and none has closed it since.
bool follows_opening_quote(std::string_view text, size_t offset) {
  constexpr size_t longest_quotation = 1000;
  std::string_view before = Span{offset - std::min(offset, longest_quotation), offset}.of(text);
  if (const size_t gap = before.rfind("\n\n"); gap != std::string_view::npos)
    before.remove_prefix(gap);
  bool is_open = false;
  for (size_t at = 0; at < before.size(); ++at) {
    if (before.substr(at).starts_with("\u2018")) is_open = true;
    const bool is_straight = before[at] == '\'';
    if (!is_straight && !before.substr(at).starts_with(curly_apostrophe)) continue;
    const size_t end = at + (is_straight ? 1 : curly_apostrophe.size());
    const bool leads_word = end == before.size() || is_word_at(before, end);
    if (!is_word_before(before, at)) {
      is_open = is_straight && (leads_word || !is_open);
    } else if (!leads_word) {
      is_open = false;
    }
  }
  return is_open;
}

}  // namespace

bool is_cut_short(std::string_view text, Span letters) {
  if (is_foreign_letter(character_at(text, letters.end))) return true;
  if (follows_escape(text, letters)) return false;
  return (is_lower(byte_at(text, letters.begin - 1)) && byte_at(text, letters.begin - 2) == '\\') ||
         is_foreign_letter(character_before(text, letters.begin)) || is_in_number(text, letters);
}

bool is_cut_by_apostrophe(std::string_view text, Span letters) {
  const size_t before = apostrophe_size(character_before(text, letters.begin));
  const size_t quote = letters.begin - before;
  // A lone letter in front of a quote is a string's prefix, as in r'...'.
  const bool opens_string =
      is_one_of(byte_at(text, quote - 1), "bfru") && !is_alpha(byte_at(text, quote - 2));
  if (before > 0 && is_word_before(text, quote) && !opens_string) return true;
  const size_t next = letters.end + apostrophe_size(character_at(text, letters.end));
  if (next == letters.end || !is_word_at(text, next)) return false;
  const bool is_possessive = ascii_lower(text[next]) == 's' && !is_word_at(text, next + 1);
  return !is_possessive;
}

bool is_noise(std::string_view text, Span letters) {
  const char before = byte_at(text, letters.begin - 1);
  return before == '%' || (before == '&' && byte_at(text, letters.end) == ';') ||
         is_cut_short(text, letters) || is_cut_by_apostrophe(text, letters) ||
         is_hyphenated_at_line_end(text, letters);
}

bool is_whole_name(std::string_view text, Span letters) {
  return !is_word_before(text, letters.begin) && !is_word_at(text, letters.end);
}

bool is_marked_as_name(std::string_view text, Span letters) {
  std::string_view before = follows_escape(text, letters) ? "" : near_before(text, letters.begin);
  std::string_view after = near_after(text, letters.end);
  if (before.ends_with('_') && after.starts_with('_')) {  // _emphasis_
    before.remove_suffix(1);
    after.remove_prefix(1);
  }
  return is_name_between(before, letters.of(text), after);
}

bool is_emphasised_word(std::string_view text, Span letters) {
  std::string_view before = near_before(text, letters.begin);
  std::string_view after = near_after(text, letters.end);
  const bool opens = before.ends_with('_');
  const bool closes = after.starts_with('_');
  before = before.substr(0, skip_back_while(before, before.size(), is_underscore));
  after.remove_prefix(skip_while(after, 0, is_underscore));
  return (opens || has_emphasis_mark(before, false)) &&
         (closes || has_emphasis_mark(after, true)) &&
         !is_name_between(before, letters.of(text), after);
}

bool may_open_sentence(std::string_view text, Span letters) {
  const std::string_view after = near_after(text, letters.end);
  return !is_name_between("", letters.of(text), after) && !after.starts_with(" =");
}

bool is_in_variable(std::string_view text, Span letters) {
  const Span name = name_around(text, letters);
  const std::string_view before = near_before(text, name.begin);
  const std::string_view after = near_after(text, name.end);
  for (const std::string_view sign : {"$", "${", "$(", "${#", "${!"}) {
    if (before.ends_with(sign)) return true;
  }
  const size_t value = after.starts_with("+=") ? 2 : 1;
  const bool is_set = byte_at(after, value - 1) == '=' &&
                      (is_alnum(byte_at(after, value)) || is_one_of(byte_at(after, value), "/.~$"));
  return is_set && (before.empty() || is_one_of(before.back(), " \t\n;("));
}

bool is_in_lone_name(std::string_view text, Span letters) {
  constexpr size_t longest_name = 48;
  const Span name = name_around(text, letters);
  const std::string_view after = near_after(text, name.end);
  const char next = byte_at(after, 0);
  const bool is_padded = next == '=' && !is_alnum(byte_at(after, 1));
  const bool has_extension = next == '.' && is_alnum(byte_at(after, 1));
  return name.size() <= longest_name && !is_one_of(byte_at(text, name.begin - 1), "+/") &&
         !is_one_of(next, "+/") && !is_padded && !has_extension;
}

bool follows_closed_link(std::string_view text, Span letters) {
  const size_t gap = is_one_of(byte_at(text, letters.begin - 1), ",;:") ? 1 : 0;
  const std::string_view after = near_after(text, letters.end);
  // With another bracket to come, the first was a part of the address.
  return byte_at(text, letters.begin - gap - 1) == ')' &&
         !is_one_of(')', after.substr(0, after.find_first_of(" \t\n")));
}

bool may_take_closing_quote(std::string_view text, Span word) {
  return apostrophe_size(character_before(text, word.end)) != 0 &&
         follows_opening_quote(text, word.begin);
}

size_t stray_apostrophe_size(std::string_view text, Span word) {
  const size_t size = apostrophe_size(character_at(text, word.end));
  if (size == 0) return 0;
  const bool is_alone =
      !is_word_at(text, word.end + size) && byte_at(text, word.end + size) != '\'';
  return is_alone && !follows_opening_quote(text, word.begin) ? size : 0;
}

bool is_paired_with(std::string_view text, Span word, std::string_view correction) {
  const std::string_view after = near_after(text, word.end);
  const size_t next = skip_while(after, 0, [](char c) { return is_one_of(c, " \"'`|->=:"); });
  return after.substr(0, next).find_first_of("|>=:") != std::string_view::npos &&
         equals_ignoring_ascii_case(after.substr(next, correction.size()), correction) &&
         !is_word_at(after, next + correction.size()) &&
         is_one_of(byte_at(after, next + correction.size()), "\n\"'`,|).");
}

bool is_followed_as_a_company_is(std::string_view text, Span word) {
  const std::string_view after = near_after(text, word.end);
  if (after.starts_with(".com") && !is_word_at(after, 4)) return true;
  const size_t begin = skip_while(after, 0, [](char c) { return c == ',' || c == ' '; });
  const std::string_view next = Span{begin, skip_while(after, begin, is_alnum)}.of(after);
  if (!is_upper(text[word.begin]) || !is_upper(byte_at(next, 0))) return false;
  static const WordSet legal_forms("legal_forms");
  if (legal_forms.has(next)) return true;
  // At the start of a sentence, any word has a capital and may come before a product.
  return is_in_mid_sentence(text, word) && begin == 1 &&
         (has_inner_capital(next) || std::any_of(next.begin(), next.end(), is_digit));
}

bool is_in_mid_sentence(std::string_view text, Span word) {
  const std::string_view before = near_before(text, word.begin);
  const size_t size = before.size();
  if (before.ends_with(". "))
    return is_upper(byte_at(before, size - 3)) && byte_at(before, size - 4) == ' ';
  return before.ends_with(' ') && is_lower(before[skip_back_while(before, size - 1, is_alpha)]);
}

bool follows_capitalized_word(std::string_view text, Span word) {
  const std::string_view before = near_before(text, word.begin);
  if (!before.ends_with(' ')) return false;
  const size_t begin = skip_back_while(before, before.size() - 1, is_alpha);
  return is_upper(before[begin]) && is_lower(before[begin + 1]);
}

bool is_in_link_fragment(std::string_view text, Span letters) {
  const std::string_view before = near_before(text, letters.begin);
  const size_t begin =
      skip_back_while(before, before.size(), [](char c) { return is_name_byte(c) || c == '-'; });
  return before.substr(0, begin).ends_with("](#") || before.substr(0, begin).ends_with("]: #");
}

bool follows_parameter_tag(std::string_view text, Span word) {
  std::string_view before = near_before(text, word.begin);
  before = before.substr(0, skip_back_while(before, before.size(), is_blank));
  // A direction or a type: @param[in] size, @param {number} size.
  if (before.ends_with(']') || before.ends_with('}')) {
    before = trim_right(before.substr(0, before.find_last_of("[{")));
  }
  static const WordSet tags("parameter_tags");
  const size_t tag = skip_back_while(before, before.size(), is_alpha);
  return is_one_of(byte_at(before, tag - 1), "@\\:") && tags.has(before.substr(tag));
}

}  // namespace rewright::rules::spelling
