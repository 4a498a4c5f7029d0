#include "rules/spelling/non_prose.h"

#include <algorithm>
#include <set>
#include <vector>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rules/spelling/word_set.h"

namespace rewright::rules::spelling {
namespace {

/// How far these tests look from a word, which keeps them linear on one huge line.
constexpr size_t look_distance = 240;

bool is_word_byte(char c) { return is_alpha(c) || !is_ascii(c); }

bool titles_people(std::string_view word) {
  static const WordSet titles("credit_titles");
  return titles.has(word);
}

/// What may stand in a list of names, or join two.
bool fits_among_names(std::string_view word) {
  static const WordSet joiners("name_joiners");
  return !is_lower(word.front()) || joiners.has(word);
}

/// The words of a text, last first, back to the start of its sentence.
std::vector<std::string_view> words_back_from_end(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t end = text.size(); end > 0;) {
    const size_t word_end = skip_back_while(text, end, [](char c) { return !is_word_byte(c); });
    const size_t begin = skip_back_while(text, word_end, is_word_byte);
    const std::string_view gap = Span{word_end, end}.of(text);
    const bool is_initial = word_end - begin == 1;
    if (begin == word_end || std::ranges::count(gap, '\n') > 1) break;
    if (gap.find_first_of(is_initial ? "!?;" : ".!?;") != std::string_view::npos) break;
    words.push_back(Span{begin, word_end}.of(text));
    end = begin;
  }
  return words;
}

std::string_view text_before(std::string_view text, size_t offset) {
  return Span{offset - std::min(offset, look_distance), offset}.of(text);
}

/// A word list may give each word a comment, or hunspell's flags: `deine | your`, `cart/S`.
bool is_lone_word(std::string_view line) {
  line = trim(line.substr(0, line.find_first_of("|#/")));
  constexpr size_t longest_word = 40;  // Chinese prose has no spaces either.
  return !line.empty() && line.size() <= longest_word && is_word_byte(line.front()) &&
         std::ranges::all_of(
             line, [](char c) { return is_word_byte(c) || is_digit(c) || is_one_of(c, "'-_"); });
}

}  // namespace

bool is_list_of_people(std::string_view path) {
  const std::string_view name = file_name(path);
  return titles_people(name.substr(0, name.find('.')));
}

bool is_in_section_of_people(const syntax::Document& document, Span word) {
  const std::string_view before = text_before(document.text(), word.begin);
  const auto words = words_back_from_end(before.substr(before.rfind('\n') + 1));
  const bool is_followed_by_prose =
      byte_at(document.text(), word.end) == ' ' && is_lower(byte_at(document.text(), word.end + 1));
  if (!std::ranges::all_of(words, fits_among_names) || (words.empty() && is_followed_by_prose)) {
    return false;
  }
  const std::vector<syntax::Heading>& headings = document.markup().headings;
  const auto next = std::ranges::partition_point(
      headings, [&](const syntax::Heading& heading) { return heading.text.end <= word.begin; });
  return next != headings.begin() &&
         std::ranges::any_of(words_back_from_end(std::prev(next)->plain), titles_people);
}

bool is_credited(std::string_view text, Span word) {
  static const WordSet deeds("deeds");
  static const WordSet thanks("thanks");
  const auto words = words_back_from_end(text_before(text, word.begin));
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string_view earlier = index + 1 < words.size() ? words[index + 1] : "";
    if (thanks.has(words[index])) return true;
    if (equals_ignoring_ascii_case(words[index], "by")) return deeds.has(earlier);
    if (!fits_among_names(words[index])) {
      return (words[index] == "to" || words[index] == "of") && thanks.has(earlier);
    }
  }
  return false;
}

bool is_in_list_of_credits(std::string_view text, Span word) {
  constexpr size_t longest_list = 2000;
  constexpr size_t longest_name = 4;
  const size_t floor = word.begin - std::min(word.begin, longest_list);
  const size_t colon = Span{floor, word.begin}.of(text).rfind(':');
  if (colon == text.npos) return false;
  static const WordSet thanks("thanks");
  const auto announces = [](std::string_view lead) {
    return thanks.has(lead) || titles_people(lead);
  };
  if (std::ranges::none_of(words_back_from_end(text_before(text, floor + colon)), announces))
    return false;
  const std::string_view rest = text.substr(word.end, look_distance);
  const size_t end = word.end + std::min(rest.find_first_of(",.\n"), rest.size());
  const std::string_view list = trim(Span{floor + colon + 1, end}.of(text));
  const std::vector<std::string_view> names = split(list, ',');
  return list.find("\n\n") == list.npos && (names.size() > 1 || is_upper(text[word.begin])) &&
         std::ranges::all_of(names, [](std::string_view name) {
           name = trim(name);
           return static_cast<size_t>(std::ranges::count(name, ' ')) <= longest_name;
         });
}

bool is_in_word_list(std::string_view text, Span word) {
  constexpr size_t fewest_neighbours = 3;
  const std::string_view before = text_before(text, word.begin);
  const std::string_view around = text.substr(word.begin - before.size(), 2 * look_distance);
  if (!is_lone_word(line_around(around, before.size()).of(around))) return false;
  size_t lines = 0;
  std::set<std::string_view> lone_words;
  for (const std::string_view line : split_lines(around)) {
    // A list may have a comment at its top.
    if (trim(line).empty() || is_one_of(trim(line).front(), "|#")) continue;
    ++lines;
    if (is_lone_word(line)) lone_words.insert(line);
  }
  return lone_words.size() > fewest_neighbours && 4 * lone_words.size() >= 3 * lines;
}

bool is_test_data(std::string_view path) {
  static const WordSet data_folders("test_data_folders");
  static const WordSet test_folders("test_folders");
  static const WordSet folders_in_tests("data_folders_in_tests");
  static const WordSet own_docs("docs_among_data");
  const std::string_view name = file_name(path);
  if (own_docs.has(name.substr(0, name.find('.')))) return false;
  bool is_in_tests = false;
  for (const std::string_view folder : split(parent_path(path), '/')) {
    if (data_folders.has(folder) || (is_in_tests && folders_in_tests.has(folder))) return true;
    is_in_tests = is_in_tests || test_folders.has(folder);
  }
  return false;
}

}  // namespace rewright::rules::spelling
