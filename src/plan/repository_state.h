#pragma once

#include <vector>

#include "plan/draft.h"
#include "rewright/finder/tree_rule.h"
#include "rewright/plan/planner.h"

// What the state of the git repository means for a run. Outside git, nothing.
namespace rewright::plan {

/// Throws Error when a rule needs the whole root, and a sparse checkout hides some of it.
void require_whole_checkout(const tree::Tree& tree, const spec::Program& program);

/// Throws Error when a move takes a submodule or an unmerged file along.
void require_movable(const tree::Tree& tree, const std::vector<finder::Move>& moves);

/// False, with a finding, for an edited file that is unmerged: wrapping could join its conflict
/// markers to the text.
bool may_wrap(const tree::Tree& tree, const std::string& path, Draft& draft);

/// Adds a finding wherever a finished plan's moves take a tracked file under an ignore rule, or an
/// ignored one out from under it, or change how git stores one.
void report_moves_in_git(const tree::Tree& tree, const spec::Program& program, Plan& plan);

/// What the rules and the walk have to say, and which PATHs the run's or the rules' globs keep out.
std::vector<Notice> notices_of(const tree::Listing& listing, const spec::Program& program);

/// Whether git would ignore a new file at `path`, although it tracks `model`.
bool is_ignored_unlike(const tree::Tree& tree, const std::string& path, const std::string& model);

}  // namespace rewright::plan
