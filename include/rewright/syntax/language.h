#pragma once

#include <cstdint>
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
}  // namespace feature

/// An unknown language, which is null, is code and has no feature.
Format format_of(const Language* language);
bool has_feature(const Language* language, Features any_of);

/// The name that a transform's `languages` uses: "python", "cpp", "markdown", "rst", "text"...
std::string_view name_of(const Language& language);
std::vector<std::string_view> language_names();

/// By name or by a usual alias, as on a code fence. Null when unknown.
const Language* language_named(std::string_view name);
/// By file name, extension or shebang. Null when unknown.
const Language* language_of(std::string_view path, std::string_view text);

}  // namespace rewright::syntax
