#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rewright {

/// Patterns in .gitignore syntax, in order: the last that matches decides, and `!` negates.
/// Paths are relative to where the patterns stand, with `/` separators. Copies are cheap.
class GlobList {
 public:
  /// Adds one pattern from a transform or the command line, where `#` is an ordinary character
  /// and `{a,b}` is a choice. Throws Error for one that can never match, such as `[a`.
  void add(std::string_view pattern);
  /// Adds the lines of an ignore file, reading comments and mistakes as git does.
  void add_lines(std::string_view lines);

  bool empty() const;

  /// The verdict on this very path: true if matched, false if negated, nothing if no pattern fits.
  std::optional<bool> verdict(std::string_view path, bool is_directory) const;
  /// Whether a file is matched, by itself or through a directory above it.
  bool matches(std::string_view file) const;
  /// For a list of files to take: like matches(), but one that is empty or only negates takes
  /// every other file.
  bool selects(std::string_view file) const;

  /// True only when matches() holds for every file below a directory.
  bool matches_all_below(std::string_view directory) const;
  /// False only when selects() holds for no file below a directory.
  bool may_select_below(std::string_view directory) const;

 private:
  struct Patterns;
  Patterns& unshared();

  std::shared_ptr<Patterns> patterns_;
};

/// A pattern piece that matches `text` and nothing else.
std::string escape_glob(std::string_view text);

}  // namespace rewright
