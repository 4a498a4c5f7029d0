#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace rewright::cli {

// Results. Both throw Error when the output cannot be written.
void print_result(std::string_view text);
void flush_results();
bool results_go_to_terminal();

/// Prints on standard error, with control characters made visible.
void print_notice(std::string_view text);
void print_error(std::string_view message);

/// All of a file, or of standard input for `-`. Throws Error.
std::string read_whole_input(const std::string& path);

}  // namespace rewright::cli
