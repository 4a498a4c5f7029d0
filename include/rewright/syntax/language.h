#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::syntax {

/// A row of the language table. Rows live for ever, so pointers compare.
struct Language;

/// Which reader gives a file its structure.
enum class Format : uint8_t { code, markdown, rst, text, html, xml, css, notebook };

/// What other parts need to know of a language, as bits. They ask for these, and not for its name.
using Features = uint32_t;
namespace feature {
/// Paths and text need quotes, so a bare `a/b` is a division.
constexpr Features quoted_text = 1 << 0;
/// `a-b` is a subtraction, and not one name.
constexpr Features minus_subtracts = 1 << 1;
/// Paths stand without quotes, as in a shell script.
constexpr Features bare_paths = 1 << 2;
/// `#include` names a file.
constexpr Features includes = 1 << 3;
/// Indentation makes blocks, and a string can be a docstring.
constexpr Features indented_blocks = 1 << 4;
/// Round brackets are plain text, as in YAML.
constexpr Features plain_parentheses = 1 << 5;
/// A tab at the start of a line begins a recipe, as in a makefile.
constexpr Features recipe_tabs = 1 << 6;
/// Markdown with JSX and `import`, and without indented code.
constexpr Features mdx = 1 << 7;
/// A notebook's code, with IPython's `%magic` and `!shell` lines.
constexpr Features magics = 1 << 8;
/// A line that starts with `#` is a directive.
constexpr Features directives = 1 << 9;
/// `<` and `>` never enclose type arguments.
constexpr Features plain_angles = 1 << 10;
/// A line break after an operand ends the statement, even before a bracket.
constexpr Features line_statements = 1 << 11;
/// `|a, b|` names a closure's parameters.
constexpr Features closure_bars = 1 << 12;
/// `?` is an operator of its own, so `?.` is two.
constexpr Features try_operator = 1 << 13;
/// A type may start with brackets, as Go's `[]int` does.
constexpr Features bracket_types = 1 << 14;
/// A statement's `;` may be left out at the end of a line.
constexpr Features optional_semicolons = 1 << 15;
/// `<<WORD` starts a string that runs to a line with that word.
constexpr Features heredocs = 1 << 16;
/// `$` is a letter in names.
constexpr Features dollar_names = 1 << 17;
}  // namespace feature

/// An unknown language, which is null, is code and has no feature.
Format format_of(const Language* language);
bool has_feature(const Language* language, Features any_of);

/// Whether the word can never be a name. Words that are special only in places do not count.
bool is_keyword(const Language* language, std::string_view word);

/// The data formats whose files a library can check.
enum class DataFormat : uint8_t { none, json, yaml, toml, xml };
DataFormat data_format_of(const Language* language);

/// IPython's code as Python of the same size. A magic becomes `0` and blanks, but the statement
/// that `%time` or one of its kind runs stays where it is.
std::string without_magics(std::string_view text);

/// The name that a transform's `languages` uses: "python", "cpp", "markdown", "rst", "text"...
std::string_view name_of(const Language& language);
/// The name for messages, such as "C++", of a language that has a grammar or a data format.
std::string_view title_of(const Language& language);
std::vector<std::string_view> language_names();

/// By name or by a usual alias, as on a code fence. Null when unknown.
const Language* language_named(std::string_view name);
/// Going by its name alone.
bool is_notebook(std::string_view path);
/// By file name, extension or shebang. Null when unknown.
const Language* language_of(std::string_view path, std::string_view text);

}  // namespace rewright::syntax
