#include "rules/spelling/stretches.h"

#include <algorithm>
#include <string>

#include "rewright/text/ascii.h"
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

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

bool is_plain_english(std::string_view word) { return english_words().has(word); }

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
