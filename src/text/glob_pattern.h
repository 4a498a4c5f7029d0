#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

namespace rewright {

/// One line of an ignore file, compiled. Like git, it works on bytes.
class GlobPattern {
 public:
  explicit GlobPattern(std::string_view line);

  /// Why it can never match, or empty.
  std::string_view flaw() const { return flaw_; }
  bool negates() const { return negates_; }

  /// `name` is the last part of `path`.
  bool matches(std::string_view path, std::string_view name, bool is_directory) const;
  /// False only when it matches neither the directory nor anything above or below it.
  bool may_touch(std::string_view directory) const;

  /// The only path that it matches; empty when there are several.
  std::string only_path() const;
  /// The name of every path that it matches; empty when there are several.
  std::string_view only_name() const;
  /// What every path that it matches ends with.
  std::string_view ending() const { return segments_.back().ending; }

 private:
  struct Token {
    std::bitset<256> bytes;
    bool is_wild = false;  ///< `*`
  };

  /// What stands between two slashes.
  struct Segment {
    std::vector<Token> tokens;
    std::string ending;             ///< The plain bytes after the last wildcard.
    std::string longest_plain_run;  ///< Few names hold it, so most are turned down at once.
    bool is_wild = false;           ///< `**`

    bool is_plain() const { return !is_wild && ending.size() == tokens.size(); }
    bool matches(std::string_view name) const;
  };

  void parse(std::string_view text);
  void add_stars(std::string_view text, size_t begin, size_t end);

  std::vector<Segment> segments_;
  std::string_view flaw_;
  bool negates_ = false;
  bool directories_only_ = false;
  bool anchored_ = false;
};

}  // namespace rewright
