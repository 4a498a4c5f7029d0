#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace rewright::cli {

/// Before any output: a file or a pipe gets results in large writes.
void buffer_results();

// Results. Both throw Error when the output cannot be written.
void print_result(std::string_view text);
void flush_results();

/// Prints on standard error, with control characters made visible.
void print_notice(std::string_view text);
void print_error(std::string_view message);
/// For text that is safe already, and may hold colours.
void print_styled_notice(std::string_view text);

/// `text` as one word of a POSIX shell, quoted only where it must be.
std::string shell_word(std::string_view text);

/// All of a file, or of standard input for `-`. Throws Error.
std::string read_whole_input(const std::string& path);

}  // namespace rewright::cli
