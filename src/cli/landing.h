#pragma once

#include "cli/workspace.h"
#include "rewright/land/committer.h"
#include "rewright/land/session.h"

// Between the options and the part `land`. Mistakes throw Error.
namespace rewright::cli {

/// `paths` are as typed.
land::Record record_of(const Arguments& arguments, const spec::Program& program,
                       const tree::Root& root, const std::vector<std::string>& paths);
/// For verify, rebase and merge: the record of the rules that their options give, if any.
std::optional<land::Record> stated_record(const Arguments& arguments, const tree::Root& root);

/// `arguments` must outlive it.
land::Host host_for(const Arguments& arguments, const tree::Root& root);

/// Refuses options that need --commit, or that cannot go with it.
void check_commit_options(const Arguments& arguments, const Workspace& workspace);
land::CommitOptions chosen_commit_options(const Arguments& arguments, const spec::Program& program);
/// The tree that --commit plans on.
std::unique_ptr<tree::Tree> tracked_files_of(std::unique_ptr<tree::Tree> disk,
                                             const Workspace& workspace);

/// For --since.
void keep_new_findings(const Arguments& arguments, const Workspace& workspace,
                       const land::Compiled& run, const tree::Tree& tree, plan::Plan& plan);

}  // namespace rewright::cli
