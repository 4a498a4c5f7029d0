#pragma once

#include <string_view>

// Lines of docs that are written for a program, or laid out in columns, and so must stay whole.
// Each function takes the line's text without its comment marker and the blanks at its ends.
namespace rewright::mend {

/// It speaks to a linter, compiler, editor or test runner.
bool is_pragma(std::string_view text);
/// As in `migrate:up` or `swagger:route`.
bool starts_with_tool_key(std::string_view text);
/// An option, then two spaces and what it does.
bool is_option_entry(std::string_view text);
/// Commented-out code, or a command line.
bool looks_like_code(std::string_view text);
/// It has several plain words in a row.
bool reads_as_prose(std::string_view text);
/// It has a gap too wide to be one between words.
bool has_columns(std::string_view text);

}  // namespace rewright::mend
