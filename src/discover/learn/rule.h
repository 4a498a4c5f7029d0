#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace rewright::discover::learning {

struct RuleExample {
  std::string file;
  std::string before;
  std::string after;
};

/// A rule of the transform that is being written.
struct LearnedRule {
  enum class Kind : uint8_t { move, url, spelling, word, identifier, regex, pattern };

  Kind kind = Kind::word;
  std::vector<std::pair<std::string, std::string>> pairs;
  bool deletes = false;  ///< A pattern's statement or a regex's line.
  bool only_finds = false;
  std::string as;
  std::string inside;              ///< As JSON.
  std::string not_inside;          ///< As JSON.
  std::vector<std::string> where;  ///< Members of a JSON object.
  std::vector<std::string> in;
  std::vector<std::string> not_in;
  std::vector<std::string> files;
  std::vector<std::string> exclude;
  std::vector<std::string> imports;
  bool prunes_imports = false;
  std::vector<RuleExample> examples;

  /// In lower case, a text that every match holds.
  std::string needle;
  /// Of the diff's commits, the first that makes its edit.
  size_t commit = 0;
  size_t edits = 0;
  size_t kin = 0;  ///< Those, and the same edits that other rules make in other surroundings.
  std::set<std::string> sources;  ///< The files of those edits.
  /// Why it is commented out; empty for a rule that is believed.
  std::string doubt;
  /// A wider form of a rule that is believed.
  bool is_looser = false;
  /// It names one thing, as a name of several parts or a URL does, wherever it stands.
  bool is_distinctive = false;
  /// What it writes for such a name.
  std::string new_name;
  /// The one name that it changes, if it does so only in some surroundings.
  std::string old_name;
  /// The name that it replaces, if its examples import that. Other files mean something else by it.
  std::string imported_name;
  bool edits_code = false;  ///< In some example.
  /// It finds a bare word or number, which may mean something else in each file.
  bool is_bare = false;
  /// It spells out a path that starts at the file, and so holds for one folder.
  bool is_relative = false;
  /// Lines of the comment above it.
  std::vector<std::string> notes;

  /// What it finds and what it writes, on one line.
  std::string title() const;
};

struct LearnedTransform {
  std::vector<LearnedRule> rules;
  size_t wrap = 0;
  bool align = false;
  bool sort = false;
  std::vector<std::string> exclude;
  /// Whether a trial mends titles and tables. One rule is tried without, to see just what it does.
  bool mends = false;

  /// The JSON, for people to read.
  std::string text() const;
};

}  // namespace rewright::discover::learning
