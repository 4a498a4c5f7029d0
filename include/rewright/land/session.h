#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rewright/land/record.h"
#include "rewright/plan/planner.h"

namespace rewright::land {

struct Compiled {
  spec::Program program;
  plan::Options options;
};

/// What verify, rebase and merge need from the program around them.
struct Host {
  /// `files` is for spec::Choices::sealed_in. Throws Error.
  std::function<Compiled(const Record& record, const spec::FileSource& files)> compile;
  /// Shows the findings and skipped files of a plan. Its paths start at `root` of the work tree.
  std::function<void(const plan::Plan& plan, const tree::Tree& tree, const std::string& root)>
      report;
  /// Shows a line that may quote users' text.
  std::function<void(const std::string& line)> say;
};

/// One command's access to a repository's objects.
class Session {
 public:
  Session(const git::WorkTree& work_tree, Host program)
      : objects(work_tree), host(std::move(program)) {}

  const git::WorkTree& work_tree() const { return objects.work_tree(); }
  /// The first call looks at every file of the work tree, so it is for runs that read them all.
  const git::CleanFiles& clean_files() {
    if (!clean_files_) clean_files_.emplace(objects.repository());
    return *clean_files_;
  }

  git::Objects objects;
  const Host host;

 private:
  std::optional<git::CleanFiles> clean_files_;
};

}  // namespace rewright::land
