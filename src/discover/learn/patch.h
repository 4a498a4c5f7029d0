#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::discover::learning {

struct PatchLine {
  char sign = ' ';        ///< ' ', '-' or '+'.
  std::string_view text;  ///< Without its line end.
};

struct Hunk {
  size_t first_line = 1;  ///< In the old file.
  std::vector<PatchLine> lines;
};

struct FilePatch {
  enum class Kind : uint8_t { edited, added, deleted, binary, merged, not_a_file };

  std::string path;        ///< The new one, where it has two.
  std::string moved_from;  ///< Empty unless git calls it a rename.
  Kind kind = Kind::edited;
  std::vector<Hunk> hunks;
  std::string old_blob;  ///< Git's short names for its two contents, if the diff has them.
  std::string new_blob;
  size_t commit = 0;  ///< Counted from the oldest.
};

/// The lines of a diff or a file, without a byte order mark and line ends.
std::vector<std::string_view> bare_lines(std::string_view text);

/// Reads the output of `git diff`, `git show`, `git log -p`, `git format-patch` or `diff -u`.
/// The oldest commit comes first. The result views `diff`. Throws Error.
std::vector<FilePatch> read_patch(std::string_view name, std::string_view diff);

}  // namespace rewright::discover::learning
