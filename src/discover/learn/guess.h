#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace rewright::discover::learning {

using Conditions = std::vector<std::pair<std::string, std::string>>;

/// A rule that might explain some edits.
struct Guess {
  /// Of two that explain as much, the earlier kind is the better.
  enum class Kind : uint8_t {
    move,
    url,
    spelling,
    word,
    identifier,
    text,
    pattern,
    regex,
    added_line,    ///< A regex for the line that new ones follow.
    dropped_line,  ///< A regex whose lines are deleted.
  };

  Kind kind = Kind::text;
  std::string from;
  std::string to;
  /// In lower case, a text that every match holds.
  std::string needle;
  /// Tokens around the change that it asks for. With many examples, more is safer.
  size_t context = 0;
  /// Tokens that it asks for and that make it safer however few the examples: `np.` in `np.float`.
  size_t qualifier = 0;
  /// One example is enough to believe in it.
  bool stands_alone = false;
  /// Holes of a pattern, each with a regex for what it may take.
  Conditions where;
  /// What each wildcard that `to` leaves out stood for in the edit that the guess came from.
  std::vector<std::string> dropped;
  /// It moves a name that may be only the end of an operand, as `x` is of `p->x`.
  bool may_cut_operand = false;

  std::string key() const {
    return static_cast<char>(kind) + from + '\0' + to + '\0' +
           (where.empty() ? "" : where[0].second);
  }
};

struct RuleExample {
  std::string file;
  std::string before;
  std::string after;
};

/// A rule of the transform that is being written.
struct LearnedRule {
  Guess::Kind kind = Guess::Kind::text;
  std::vector<std::pair<std::string, std::string>> pairs;
  std::string in;  ///< A scope's name, or empty for the default.
  Conditions where;
  std::string not_in;
  std::vector<std::string> files;
  size_t edits = 0;
  std::vector<RuleExample> examples;
};

struct LearnedTransform {
  std::vector<LearnedRule> rules;
  size_t wrap = 0;
  bool align = false;

  /// The JSON, for people to read.
  std::string text() const;
};

}  // namespace rewright::discover::learning
