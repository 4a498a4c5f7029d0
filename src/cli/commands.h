#pragma once

#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace rewright::cli {

enum ExitCode : int { exit_done = 0, exit_findings = 1, exit_error = 2 };

struct Command {
  std::string_view name;
  std::string_view operands;
  std::string_view purpose;
  Groups groups;
  ExitCode (*run)(const Arguments& arguments);
  std::vector<std::string_view> examples;
};

const std::vector<Command>& command_table();

ExitCode run_diff(const Arguments& arguments);
ExitCode run_apply(const Arguments& arguments);
ExitCode run_undo(const Arguments& arguments);
ExitCode run_check(const Arguments& arguments);
ExitCode run_verify(const Arguments& arguments);
ExitCode run_rebase(const Arguments& arguments);
ExitCode run_merge(const Arguments& arguments);
ExitCode run_suggest(const Arguments& arguments);
ExitCode run_learn(const Arguments& arguments);
ExitCode run_test(const Arguments& arguments);
ExitCode run_list(const Arguments& arguments);
ExitCode run_show(const Arguments& arguments);
ExitCode run_generate(const Arguments& arguments);

}  // namespace rewright::cli
