#include "rules/spelling/stretches.h"

#include <algorithm>
#include <string>

#include "rewright/text/ascii.h"
#include "rules/spelling/word_set.h"

namespace rewright::rules::spelling {
namespace {

const WordSet& extensions() {
  static const WordSet words("extensions");
  return words;
}

const WordSet& folders() {
  static const WordSet words("folders");
  return words;
}

const WordSet& paired_words() {
  static const WordSet words("paired_words");
  return words;
}

const WordSet& english_words() {
  static const WordSet words("english");
  return words;
}

const WordSet& foreign_words() {
  static const WordSet words("foreign");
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
  for (const std::string_view cue : word_list("spelling.credit_cues").entries()) {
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
