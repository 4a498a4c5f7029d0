#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/plan/plan.h"

// --format: a program that asked for a report gets exactly one, however the run ends.
namespace rewright::cli {

/// Prints nothing for the text format, or when a report has been started already.
void print_report(std::string_view format, const plan::Plan& plan, const std::string& path_prefix);

/// Prints an error that ends the program, and a report of it.
void report_failure(std::string_view format, const std::string& message);

/// Looks at the bare words of a command line, since it may be one that cannot be parsed.
std::string format_asked_in(const std::vector<std::string>& words);

}  // namespace rewright::cli
