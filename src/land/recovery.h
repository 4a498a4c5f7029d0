#pragma once

#include <functional>
#include <string>
#include <vector>

#include "land/operation.h"

// What must hold before a command changes the work tree, and the way back when it fails.
namespace rewright::land {

using Say = std::function<void(const std::string& line)>;

/// Throws Error while an operation waits to be taken back. `handled` is a name that the caller
/// takes back itself; such a one is returned.
std::optional<Operation> settle_interrupted(const git::WorkTree& work_tree,
                                            std::string_view handled = {});
/// Throws Error when tracked files have changes, or when git is in the middle of something.
void require_clean(const git::WorkTree& work_tree, std::string_view command);
/// The paths at which the changes put a file, or a submodule's folder, where the tree has no file.
std::vector<std::string> arrivals_among(git::Objects& objects, const git::Id& tree,
                                        const git::Nodes& changes);
/// Throws Error when files at these paths would displace an untracked one. Git would refuse that
/// too, but not for an ignored one.
void require_free(const git::WorkTree& work_tree, const std::vector<std::string>& paths);
/// Throws Error when the branch has moved since it was at `head`.
void require_unmoved(const git::WorkTree& work_tree, const git::Head& head);

/// Saves the tracked files as they are in a commit of their own, before they are overwritten.
void keep_changes(const git::WorkTree& work_tree, const Say& say);

/// Makes the index and the disk have what the tree has at these paths, and touches no other.
void restore(const git::WorkTree& work_tree, const git::Id& tree,
             const std::vector<std::string>& paths);

/// Brings the files back to the branch, after a rebase or a merge that stopped at any point. The
/// branch itself never moves. Finishes the operation.
void take_back(Operation& operation, const Say& say);

/// Runs a step of a rebase or a merge, and finishes the operation. After an Error, all is taken
/// back.
void run_or_take_back(Operation& operation, const Say& say, const std::function<void()>& step);

/// Throws the error that is being handled again, of the same type, with one more line.
[[noreturn]] void rethrow_with(std::string_view line);

}  // namespace rewright::land
