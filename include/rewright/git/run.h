#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/git/work_tree.h"

// Git commands whose failure ends the work. It throws Error then, with what git said.
namespace rewright::git {

using Words = std::vector<std::string>;

[[noreturn]] void fail_as_git_did(std::string_view command, const os::Completed& result);

std::string output_of(const WorkTree& work_tree, const Words& arguments,
                      std::string_view input = {});
std::vector<std::string> lines_of(const WorkTree& work_tree, const Words& arguments);
/// The first line of a command that answers "none" with exit code 1; empty then.
std::string answer_of(const WorkTree& work_tree, const Words& arguments);

/// The items of output that git wrote with -z.
std::vector<std::string_view> records_of(std::string_view output);
/// The input for -z --stdin.
std::string as_records(const std::vector<std::string>& items);

}  // namespace rewright::git
