#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/plan/plan.h"

// --format: a program that asked for a report gets exactly one, however the run ends.
namespace rewright::cli {

/// Prints nothing for the text format, or when a report has been started already.
void print_report(std::string_view format, const plan::Plan& plan, const std::string& path_prefix);

/// Prints an error that ended the program, also in the format that its command line asks for.
void report_failure(const std::vector<std::string>& words, const std::string& message);

}  // namespace rewright::cli
