#include "rules/spelling/word_shapes.h"

#include <algorithm>
#include <string>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"
#include "rules/spelling/word_set.h"

namespace rewright::rules::spelling {
namespace {

const WordSet& extensions() {
  static const WordSet words(
      "c cc cfg cmake com conf cpp cs css csv cu dev dts dtsi edu gif go gov gz h hpp htm html ini "
      "io ipynb java jpg js json jsx kt lua md net org pdf php pl png proto py rb rs rst sh so sql "
      "svg swift tar toml ts tsx txt xml yaml yml zip");
  return words;
}

const WordSet& folders() {
  static const WordSet words(
      "app arch assets bin build dev dist doc docs drivers etc examples home images img include "
      "lib net opt pkg proc scripts src sys test tests tmp tools usr var vendor");
  return words;
}

const WordSet& paired_words() {
  static const WordSet words(
      "add after and before close decode decrement decrypt disable disabled enable enabled encode "
      "encrypt failure false get increment input inputs load lock maximum minimum off on open or "
      "output outputs read reading receive remove request response resume send set start stop "
      "store success suspend transmit true unlock write writing");
  return words;
}

const WordSet& english_words() {
  static const WordSet words(
      "and are be by can for from have if is it not of on that the this to when which will with");
  return words;
}

// The commonest words of Italian, Spanish, Portuguese, French, German and Dutch that mean nothing
// in English or in code.
const WordSet& foreign_words() {
  static const WordSet words(
      "aber anche auch auf avec che como con dans das dei del della delle dem den der des deve di "
      "du een eine einen el elle essere est esta este et gli het il ist la las le les los mit nel "
      "nella nicht niet nous oder para pas pero por pour que questa questo qui sich sind sono sont "
      "sur uma un una und une van von voor vous werden wird zijn zu");
  return words;
}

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

bool is_cut_by_apostrophe(std::string_view text, Span letters) {
  const size_t before = apostrophe_size(character_before(text, letters.begin));
  // The letter in front of a quote may be a string's prefix, as in r'...'.
  if (before > 0 && is_word_before(text, letters.begin - before) &&
      !is_one_of(byte_at(text, letters.begin - before - 1), "bfr")) {
    return true;
  }
  const size_t next = letters.end + apostrophe_size(character_at(text, letters.end));
  if (next == letters.end || !is_word_at(text, next)) return false;
  const bool is_possessive = ascii_lower(text[next]) == 's' && !is_word_at(text, next + 1);
  return !is_possessive;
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
  return is_digit(digits.front()) || (std::all_of(digits.begin(), digits.end(), is_hex_digit) &&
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
  if (after.starts_with("::")) return is_name_byte(byte_at(after, 2));
  if (after.starts_with('.')) return is_alnum(byte_at(after, 1)) || byte_at(after, 1) == '_';
  return after.starts_with('(') || after.starts_with('[') || after.starts_with('=') ||
         after.starts_with("->");
}

bool is_placeholder(std::string_view before, std::string_view after) {
  return (before.ends_with('{') && is_one_of(byte_at(after, 0), "}:!")) ||
         (before.ends_with('<') && after.starts_with('>')) ||
         (before.ends_with("](") && is_one_of(byte_at(after, 0), ")#"));
}

bool has_inner_capital(std::string_view word) {
  return std::any_of(word.begin() + 1, word.end(), is_upper) &&
         std::any_of(word.begin(), word.end(), is_lower) &&
         std::all_of(word.begin(), word.end(), is_alpha);
}

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

bool is_plain_english(std::string_view word) { return english_words().has(word); }

bool is_noise(std::string_view text, Span letters) {
  if (follows_escape(text, letters)) {
    return is_foreign_letter(character_at(text, letters.end)) ||
           is_cut_by_apostrophe(text, letters);
  }
  const char before = byte_at(text, letters.begin - 1);
  if (before == '%' || (before == '&' && byte_at(text, letters.end) == ';')) return true;
  if (is_alpha(before) && byte_at(text, letters.begin - 2) == '\\') return true;
  return is_foreign_letter(character_before(text, letters.begin)) ||
         is_foreign_letter(character_at(text, letters.end)) || is_in_number(text, letters) ||
         is_cut_by_apostrophe(text, letters) || is_hyphenated_at_line_end(text, letters);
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
  return is_word_before(before, before.size()) || is_word_at(after, 0) ||
         has_inner_capital(letters.of(text)) || has_code_before(before) || has_code_after(after) ||
         is_placeholder(before, after);
}

bool may_take_closing_quote(std::string_view text, Span word) {
  if (apostrophe_size(character_before(text, word.end)) == 0) return false;
  const std::string_view before = near_before(text, word.begin);
  const size_t quote = before.rfind('\'');
  return holds(before, "\xE2\x80\x98") ||
         (quote != std::string_view::npos && !is_word_before(before, quote));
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
  static const WordSet legal_forms("co corp corporation gmbh inc llc ltd");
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
  return before.substr(0, begin).ends_with("](#");
}

bool follows_parameter_tag(std::string_view text, Span word) {
  std::string_view before = near_before(text, word.begin);
  before = before.substr(0, skip_back_while(before, before.size(), is_blank));
  // A direction or a type: @param[in] size, @param {number} size.
  if (before.ends_with(']') || before.ends_with('}')) {
    before = trim_right(before.substr(0, before.find_last_of("[{")));
  }
  static const WordSet tags("a arg ivar keyword link p param ref tparam type var");
  const size_t tag = skip_back_while(before, before.size(), is_alpha);
  return is_one_of(byte_at(before, tag - 1), "@\\:") && tags.has(before.substr(tag));
}

bool is_cluster_byte(char c) { return is_alnum(c) || is_one_of(c, "_-./@+=~%"); }

// Random text switches between capitals, small letters and digits far more often than names do.
bool is_encoded_data(std::string_view cluster) {
  constexpr size_t shortest = 16;
  if (cluster.size() < shortest) return false;
  size_t switches = 0;
  for (size_t i = 1; i < cluster.size(); ++i) {
    const char a = cluster[i - 1];
    const char b = cluster[i];
    if (is_alnum(a) && is_alnum(b) &&
        (is_digit(a) != is_digit(b) || (is_lower(a) && is_upper(b)))) {
      ++switches;
    }
  }
  return switches * 4 >= cluster.size() ||
         (cluster.size() >= 2 * shortest && switches * 8 >= cluster.size() &&
          cluster.find_first_of("+/=") != std::string_view::npos && !holds(cluster, "."));
}

bool is_option_or_setting(std::string_view cluster) {
  const size_t equals = cluster.find('=');
  return (cluster.starts_with("--") && is_alpha(byte_at(cluster, 2))) ||
         (equals != std::string_view::npos && is_alpha(byte_at(cluster, equals - 1)));
}

bool is_address(std::string_view cluster) {
  const size_t at_sign = cluster.find('@', 1);
  if (at_sign != std::string_view::npos && at_sign + 1 < cluster.size()) return true;
  const size_t dot = cluster.rfind('.');
  if (dot != std::string_view::npos && extensions().has(cluster.substr(dot + 1))) return true;
  const size_t slash = cluster.find('/');
  if (slash == std::string_view::npos || is_choice_of_words(cluster)) return false;
  const std::string_view first = cluster.substr(0, slash);
  const std::string_view rest = cluster.substr(slash + 1);
  return first.empty() || rest.empty() || holds(rest, "/") || folders().has(first) ||
         folders().has(rest) || cluster.find_first_of("._~") != std::string_view::npos;
}

bool is_choice_of_words(std::string_view cluster) {
  const size_t slash = cluster.find('/');
  if (slash == std::string_view::npos) return false;
  const std::string_view first = cluster.substr(0, slash);
  const std::string_view second = cluster.substr(slash + 1);
  const auto is_word = [](std::string_view side) {
    return !side.empty() && std::all_of(side.begin(), side.end(), is_alpha) && !folders().has(side);
  };
  return is_word(first) && is_word(second) &&
         (paired_words().has(first) || paired_words().has(second));
}

bool names_people(std::string_view line) {
  const std::string lower = ascii_lowercase(line);
  for (const std::string_view cue : {"author:", "authors:", "@author", "copyright", "(c)",
                                     "thanks to", "-by:", "written by", "contributed by"}) {
    if (holds(lower, cue)) return true;
  }
  const size_t at_sign = line.find('@', 1);
  return at_sign != std::string_view::npos && is_alnum(line[at_sign - 1]) &&
         holds(line.substr(at_sign), ".");
}

bool reads_as_code(std::string_view line) {
  line = trim_right(line);
  if (line.ends_with("*/")) line = trim_right(line.substr(0, line.size() - 2));
  if (line.ends_with(") {")) return true;
  if (!line.ends_with(';')) return false;
  const bool has_call = std::adjacent_find(line.begin(), line.end(), [](char a, char b) {
                          return is_name_byte(a) && b == '(';
                        }) != line.end();
  return holds(line, " = ") || (has_call && line.ends_with(");"));
}

bool reads_as_foreign(std::string_view passage) {
  size_t english = 0;
  size_t foreign = 0;
  std::string_view last_foreign;
  for (size_t begin = 0, end = 0; begin < passage.size(); begin = end + 1) {
    end = skip_while(passage, begin, [](char c) { return !is_space(c); });
    const std::string_view word = passage.substr(begin, end - begin);
    if (word.size() < 2 || word.size() > 6 || !is_lower(word.back())) continue;
    if (is_plain_english(word)) {
      ++english;
    } else if (word != last_foreign && foreign_words().has(word)) {
      ++foreign;
      last_foreign = word;
    }
  }
  return foreign >= 2 && foreign > english;
}

}  // namespace rewright::rules::spelling
