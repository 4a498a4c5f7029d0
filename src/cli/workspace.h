#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "rewright/tree/disk_tree.h"

namespace rewright::cli {

/// A path from the root as the user would type it here.
std::string from_current_directory(const tree::Root& root, const std::string& path);

/// The root and the files that the options choose. Mistakes throw Error.
class Workspace {
 public:
  explicit Workspace(const Arguments& arguments);

  const tree::Root& root() const { return root_; }
  /// The content, when the one file is standard input.
  const std::optional<std::string>& standard_input() const { return standard_input_; }

  /// As typed, or what stands for none.
  const std::vector<std::string>& paths() const { return selection_.paths; }

  /// `in_use` are files that the run reads, and so must not change.
  std::unique_ptr<tree::Tree> open(const std::vector<std::string>& in_use) const;

 private:
  tree::Root root_;
  tree::Selection selection_;
  bool is_empty_ = false;
  std::optional<std::string> standard_input_;
  std::string stdin_name_;
};

}  // namespace rewright::cli
