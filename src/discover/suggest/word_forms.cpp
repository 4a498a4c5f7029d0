#include "discover/suggest/word_forms.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::discover::vocabulary {
namespace {

constexpr size_t shortest_stem = 3;

/// A British spelling, the American one, and what may follow either, with `$` for the word's end.
struct Regionalism {
  std::string_view british;
  std::string_view american;
  std::string_view followers;
};

constexpr std::array<Regionalism, 12> regionalisms{{
    {"is", "iz", "e ing ation able"},
    {"lys", "lyz", "e ing able"},
    {"our", "or", "$ s$ ed ing al able ite hood"},
    {"tre", "ter", "$ s$"},
    {"bre", "ber", "$ s$"},
    {"tred", "tered", "$"},
    {"ell", "el", "ed$ ing$ er$ ers$"},
    {"nall", "nal", "ed$ ing$"},
    {"fence", "fense", "$ s$"},
    {"cence", "cense", "$ s$ d$"},
    {"logue", "log", "$ s$"},
    {"dgement", "dgment", "$ s$"},
}};

bool respells(std::string_view british, std::string_view american, const Regionalism& rule) {
  const size_t at = british.rfind(rule.british);
  if (at == std::string_view::npos || at < 2) return false;
  const std::string rest = std::string(british.substr(at + rule.british.size())) + '$';
  const std::vector<std::string_view> followers = split(rule.followers, ' ');
  return std::string(british).replace(at, rule.british.size(), rule.american) == american &&
         std::any_of(followers.begin(), followers.end(),
                     [&](std::string_view follower) { return rest.starts_with(follower); });
}

bool takes_es(std::string_view stem) {
  return is_one_of(stem.back(), "sxzo") || stem.ends_with("ch") || stem.ends_with("sh");
}

bool is_stem_before(std::string_view front, std::string_view ending, const WordTest& is_stem) {
  const std::string shorter(front.substr(0, front.size() - 1));
  if (front.back() == 'i' && ending.front() != 'i' && ending != "s" && is_stem(shorter + 'y')) {
    return true;
  }
  if (ending == "s") return !takes_es(front) && is_stem(front);
  if (ending == "es") return takes_es(front) && is_stem(front);
  if (!is_one_of(ending.front(), "aeio")) return is_stem(front);
  return is_stem(front) || is_stem(std::string(front) + 'e') ||
         (front.back() == shorter.back() && is_stem(shorter));
}

}  // namespace

bool are_regional_spellings(std::string_view a, std::string_view b) {
  return std::any_of(regionalisms.begin(), regionalisms.end(), [&](const Regionalism& rule) {
    return respells(a, b, rule) || respells(b, a, rule);
  });
}

bool is_inflected(std::string_view word, const WordTest& is_stem) {
  return std::ranges::any_of(word_list("english.endings").entries(), [&](std::string_view ending) {
    return word.size() >= ending.size() + shortest_stem && word.ends_with(ending) &&
           is_stem_before(word.substr(0, word.size() - ending.size()), ending, is_stem);
  });
}

bool has_slip_before_ending(std::string_view typed, std::string_view meant) {
  for (const std::string_view ending : {"ed", "ing", "er", "ers", "ly"}) {
    if (!typed.ends_with(ending) || !meant.ends_with(ending)) continue;
    const std::string front(typed.substr(0, typed.size() - ending.size()));
    const std::string right(meant.substr(0, meant.size() - ending.size()));
    if (front.empty() || right.empty()) continue;
    if (right == front + front.back() || front == right + right.back() || front == right + 'e' ||
        right == front + 'e' || right == front + "al" ||
        (front.back() == 'y' && right == front.substr(0, front.size() - 1) + 'i')) {
      return true;
    }
  }
  return false;
}

bool has_prefix(std::string_view word, const WordTest& is_stem) {
  return std::ranges::any_of(word_list("english.prefixes").entries(), [&](std::string_view prefix) {
    if (word.size() < prefix.size() + shortest_stem || !word.starts_with(prefix)) return false;
    const std::string_view rest = word.substr(prefix.size());
    return is_stem(rest) || is_inflected(rest, is_stem);
  });
}

bool has_tag(std::string_view word, const WordTest& is_stem) {
  return (word.size() > 4 && is_stem(word.substr(1))) ||
         (word.size() > 6 && is_stem(word.substr(2)));
}

bool is_compound(std::string_view word, const WordTest& is_stem) {
  if ((word.ends_with("on") || word.ends_with("up")) && is_stem(word.substr(0, word.size() - 2)))
    return true;
  for (size_t cut = shortest_stem; cut + shortest_stem <= word.size(); ++cut) {
    if (is_stem(word.substr(0, cut)) && is_stem(word.substr(cut))) return true;
  }
  return false;
}

}  // namespace rewright::discover::vocabulary
