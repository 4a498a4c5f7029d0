#include "match/regex_syntax.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::match {
namespace {

/// What is known about the text that a piece of a regex matches.
struct Requirement {
  std::vector<std::string> any_of;  ///< Empty when nothing is known.
  bool is_exact = false;            ///< The piece matches its one literal and nothing else.

  /// The shortest alternative decides how well a set filters.
  size_t strength() const {
    size_t shortest = any_of.empty() ? 0 : std::string::npos;
    for (const std::string& literal : any_of) shortest = std::min(shortest, literal.size());
    return shortest;
  }
};

Requirement exactly(std::string_view literal) { return {{std::string(literal)}, true}; }

/// Recursion is bounded by PCRE2's own limit on nesting, which the pattern has passed.
class RequirementReader {
 public:
  explicit RequirementReader(std::string_view pattern) : pattern_(pattern) {}

  Needles read(bool ignore_case) {
    const Requirement whole = alternatives();
    if (gave_up_ || whole.strength() == 0) return Needles::every_file();
    Needles needles;
    for (const std::string& literal : whole.any_of) needles.add(literal, ignore_case || folds_);
    return needles;
  }

 private:
  char peek() const { return byte_at(pattern_, at_); }

  bool take(std::string_view expected) {
    if (!pattern_.substr(at_).starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }

  void skip_past(char closer) {
    at_ = std::min(pattern_.find(closer, at_), pattern_.size() - 1) + 1;
  }

  Requirement give_up() {
    gave_up_ = true;
    at_ = pattern_.size();
    return {};
  }

  Requirement alternatives() {
    Requirement all = sequence();
    bool each_is_known = all.strength() > 0;
    while (take("|")) {
      const Requirement next = sequence();
      each_is_known &= next.strength() > 0;
      all.is_exact = false;
      all.any_of.insert(all.any_of.end(), next.any_of.begin(), next.any_of.end());
    }
    return each_is_known ? all : Requirement{};
  }

  Requirement sequence() {
    Requirement best;
    std::string run;
    bool is_one_run = true;
    const auto consider = [&](const Requirement& candidate) {
      if (candidate.strength() > best.strength()) best = candidate;
    };
    while (at_ < pattern_.size() && peek() != '|' && peek() != ')') {
      const Requirement piece = atom();
      const std::optional<bool> needs_one = quantifier();
      const bool is_required = needs_one.value_or(true);
      if (piece.is_exact && is_required) run += piece.any_of[0];
      if (piece.is_exact && !needs_one) continue;
      consider(exactly(run));
      if (is_required) consider(piece);
      run.clear();
      is_one_run = false;
    }
    consider(exactly(run));
    best.is_exact = is_one_run && !run.empty();
    return best;
  }

  /// Nothing without a quantifier; else whether it asks for at least one.
  std::optional<bool> quantifier() {
    bool needs_one = peek() == '+';
    if (peek() == '{') {
      const size_t close =
          skip_while(pattern_, at_ + 1, [](char c) { return is_one_of(c, "0123456789, \t"); });
      if (byte_at(pattern_, close) != '}') return std::nullopt;
      needs_one = is_one_of(pattern_[at_ + 1], "123456789");
      at_ = close;
    } else if (!is_one_of(peek(), "*+?")) {
      return std::nullopt;
    }
    ++at_;
    if (is_one_of(peek(), "?+")) ++at_;
    return needs_one;
  }

  Requirement atom() {
    if (take("(")) return group();
    if (take("\\")) return escape();
    if (peek() == '[') {
      at_ = character_class_end(pattern_, at_);
      return {};
    }
    if (is_one_of(peek(), "*+?")) return give_up();
    if (take(".") || take("^") || take("$")) return {};
    return literal_character();
  }

  Requirement literal_character() {
    const size_t size = character_at(pattern_, at_).size;
    at_ += size;
    return exactly(pattern_.substr(at_ - size, size));
  }

  Requirement escape() {
    const char kind = peek();
    if (!is_alnum(kind)) return literal_character();
    ++at_;
    if (kind == 't') return exactly("\t");
    if (is_digit(kind)) {
      at_ = skip_while(pattern_, at_, is_digit);
    } else if (is_one_of(kind, "pPxgko") && peek() == '{') {
      skip_past('}');
    } else if (kind == 'k' && peek() == '<') {
      skip_past('>');
    } else if (!is_one_of(kind, "dDwWsShHvVRXbBAzZGKnrfae")) {
      return give_up();
    }
    return {};
  }

  Requirement group() {
    if (take("?!") || take("?<!")) {
      group_body();
      return {};
    }
    if (take("?=") || take("?<=")) return {group_body().any_of, false};
    if (take("?<") || take("?P<")) {
      skip_past('>');
    } else if (take("?")) {
      return group_with_options();
    }
    return group_body();
  }

  Requirement group_with_options() {
    if (take(">") || take("|")) return group_body();
    for (; is_one_of(peek(), "imnsJU-^"); ++at_) folds_ |= peek() == 'i';
    if (take(")")) return {};
    return take(":") ? group_body() : give_up();
  }

  Requirement group_body() {
    Requirement body = alternatives();
    return take(")") ? body : give_up();
  }

  std::string_view pattern_;
  size_t at_ = 0;
  bool folds_ = false;
  bool gave_up_ = false;
};

}  // namespace

Needles required_literals(std::string_view pattern, bool ignore_case) {
  // These change how the characters after them read, even inside a class.
  for (const std::string_view escape : {"\\Q", "\\E", "\\c"}) {
    if (pattern.find(escape) != std::string_view::npos) return Needles::every_file();
  }
  return RequirementReader(pattern).read(ignore_case);
}

size_t character_class_end(std::string_view pattern, size_t open) {
  size_t at = open + 1;
  if (byte_at(pattern, at) == '^') ++at;
  if (byte_at(pattern, at) == ']') ++at;
  while (at < pattern.size() && pattern[at] != ']') {
    if (pattern.substr(at).starts_with("[:")) {
      const size_t name_end =
          skip_while(pattern, at + 2, [](char c) { return is_alpha(c) || is_one_of(c, "^<>"); });
      if (pattern.substr(name_end).starts_with(":]")) at = name_end + 1;
    }
    at += pattern[at] == '\\' ? 2 : 1;
  }
  return std::min(at + 1, pattern.size());
}

}  // namespace rewright::match
