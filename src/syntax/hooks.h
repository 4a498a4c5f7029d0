#pragma once

#include <string_view>

#include "rewright/text/word_list.h"
#include "syntax/lexer.h"

// The parts of languages that a table cannot describe. See Hook, and Language::read.
namespace rewright::syntax::hooks {

// literal_hooks.cpp
bool escaped_byte(Lexer& lexer, const Construct& construct);
bool c_string(Lexer& lexer, const Construct& construct);
bool c_character(Lexer& lexer, const Construct& construct);
bool c_header_name(Lexer& lexer, const Construct& construct);
bool one_character(Lexer& lexer, const Construct& construct);
bool rust_string(Lexer& lexer, const Construct& construct);
bool swift_raw_string(Lexer& lexer, const Construct& construct);
bool scala_string(Lexer& lexer, const Construct& construct);
bool csharp_string(Lexer& lexer, const Construct& construct);
bool long_bracket(Lexer& lexer, const Construct& construct);
bool sql_comment(Lexer& lexer, const Construct& construct);
bool sql_string(Lexer& lexer, const Construct& construct);
bool sql_dollar_string(Lexer& lexer, const Construct& construct);
bool css_url(Lexer& lexer, const Construct& construct);
bool greedy_long_string(Lexer& lexer, const Construct& construct);

// python_hooks.cpp
bool python_string(Lexer& lexer, const Construct& construct);
void read_python(Lexer& lexer);
/// Tells which strings are docstrings, in the code from `begin` and the regions from `first`.
void mark_docstrings(Lexer& lexer, size_t begin, size_t first);

// magics.cpp
bool cell_line_end(Lexer& lexer, const Construct& construct);
void read_python_cell(Lexer& lexer);

// expression_hooks.cpp
bool javascript_regex(Lexer& lexer, const Construct& construct);
bool jsx_element(Lexer& lexer, const Construct& construct);
bool script_regex(Lexer& lexer, const Construct& construct);
bool punctuation_variable(Lexer& lexer, const Construct& construct);
bool perl_quote(Lexer& lexer, const Construct& construct);
bool ruby_percent_literal(Lexer& lexer, const Construct& construct);
bool ruby_character(Lexer& lexer, const Construct& construct);

// heredocs.cpp
bool shell_heredoc(Lexer& lexer, const Construct& construct);
bool script_heredoc(Lexer& lexer, const Construct& construct);
bool php_heredoc(Lexer& lexer, const Construct& construct);
bool terraform_heredoc(Lexer& lexer, const Construct& construct);
bool heredoc_bodies(Lexer& lexer, const Construct& construct);

// line_hooks.cpp
bool documentation_lines(Lexer& lexer, const Construct& construct);
bool data_section(Lexer& lexer, const Construct& construct);
bool spaced_comment(Lexer& lexer, const Construct& construct);
bool dockerfile_comment(Lexer& lexer, const Construct& construct);
bool make_recipe(Lexer& lexer, const Construct& construct);
bool kconfig_help(Lexer& lexer, const Construct& construct);
bool yaml_string(Lexer& lexer, const Construct& construct);
bool yaml_block_scalar(Lexer& lexer, const Construct& construct);

// shell_hooks.cpp
bool shell_arithmetic(Lexer& lexer, const Construct& construct);
bool shell_expansion(Lexer& lexer, const Construct& construct);
bool shell_comment(Lexer& lexer, const Construct& construct);
bool shell_single_quoted(Lexer& lexer, const Construct& construct);

// html.cpp
void read_html(Lexer& lexer);
void read_xml(Lexer& lexer);

// php.cpp
bool php_comment(Lexer& lexer, const Construct& construct);
bool php_end(Lexer& lexer, const Construct& construct);
void read_php(Lexer& lexer);

// prose.cpp
void read_markdown(Lexer& lexer);
void read_rst(Lexer& lexer);
void read_plain_text(Lexer& lexer);

}  // namespace rewright::syntax::hooks
