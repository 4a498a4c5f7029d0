#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/git/work_tree.h"
#include "rewright/text/glob.h"

namespace rewright::git {

/// The attributes of one file that bear on a run.
struct FileAttributes {
  bool is_binary = false;
  /// linguist-generated or linguist-vendored. False only where the first is turned off.
  std::optional<bool> is_generated;
  bool has_ident = false;
  std::string encoding;  ///< working-tree-encoding; empty for UTF-8.
  std::string filter;
};

/// The patterns of the lines of a .gitattributes that say by which filter or encoding git stores
/// a file.
GlobList storage_patterns(std::string_view lines);

/// Asks `git check-attr` about files. A question takes longer than searching a file, so git is
/// asked only about a path that some line with a relevant attribute may fit. The caller hands in
/// those lines as it finds them. Paths are relative to the top. Threads may share it.
class Attributes {
 public:
  static constexpr std::string_view file_name = ".gitattributes";
  enum class Topic : uint8_t { encoding, ident, any };

  /// `work_tree` must outlive this.
  explicit Attributes(const WorkTree& work_tree) : work_tree_(work_tree) {}

  /// Reads these files and the top's .gitattributes, which hold for the whole work tree and alone
  /// may define macros. This comes before any other call.
  void add_top_files(const std::vector<std::string>& files);
  /// Reads the .gitattributes of a folder, if it has one.
  void add_folder(std::string_view folder);
  /// For a folder whose .gitattributes only git can read, from the index.
  void add_unknown(std::string_view folder);

  /// False only when no file has such an attribute.
  bool mentions(Topic topic) const { return mentioned_.at(static_cast<size_t>(topic)); }
  /// False only when the file has no such attribute. Git is not asked.
  bool may_have(Topic topic, std::string_view path) const;
  FileAttributes of(const std::string& path);

 private:
  static constexpr size_t topic_count = 3;

  /// Whether a line's pattern is followed by a word that sets an attribute of the topic.
  bool sets(const std::vector<std::string_view>& words, size_t topic) const;
  void add_lines(std::string_view folder, std::string_view lines);

  const WorkTree& work_tree_;
  /// For each topic, its attributes and the macros that lead to them.
  std::array<std::set<std::string, std::less<>>, topic_count> names_;
  mutable std::shared_mutex patterns_mutex_;
  std::map<std::string, std::array<GlobList, topic_count>, std::less<>> patterns_;  ///< By folder.
  std::set<std::string> read_folders_;
  std::array<std::atomic<bool>, topic_count> mentioned_{};
  std::mutex git_mutex_;
  std::optional<os::Process> git_;
};

}  // namespace rewright::git
