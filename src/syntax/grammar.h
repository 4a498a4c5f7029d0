#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

// What a row of the language table is made of.
namespace rewright::syntax {

class Lexer;
struct Construct;

/// Reads a construct whose opener stands at the lexer's position, and moves past it.
/// Returns false, having moved nothing, when the opener means something else here.
using Hook = bool (*)(Lexer& lexer, const Construct& construct);

using Traits = uint16_t;

namespace trait {
// Where the opener counts.
constexpr Traits column_one = 1 << 0;
constexpr Traits line_start = 1 << 1;      ///< Only blanks come before it.
constexpr Traits word_start = 1 << 2;      ///< As the shell sees words.
constexpr Traits not_after_name = 1 << 3;  ///< So not the apostrophe of `don't`.
// How the body reads.
constexpr Traits escapes = 1 << 4;  ///< A backslash takes the next byte, even a line feed.
constexpr Traits multiline = 1 << 5;
constexpr Traits doubled = 1 << 6;       ///< The closer twice stands for itself.
constexpr Traits nests = 1 << 7;         ///< Each opener inside needs a closer of its own.
constexpr Traits must_close = 1 << 8;    ///< Without a closer, the opener is plain code.
constexpr Traits variables = 1 << 9;     ///< `$name` inside is code.
constexpr Traits formatted = 1 << 10;    ///< A field may end in `:format`, which is text again.
constexpr Traits stays_code = 1 << 11;   ///< It hides the openers inside it, but is no region.
constexpr Traits gaps = 1 << 12;         ///< `\z` takes the white space after it, line feeds too.
constexpr Traits long_fields = 1 << 13;  ///< A field may span lines, though the string may not.
constexpr Traits dollar_escapes = 1 << 14;  ///< `$$` is a dollar sign.
}  // namespace trait

/// A kind of comment or string, or something else that must be read as a whole.
struct Construct {
  std::string_view open;
  std::string_view close;  ///< Empty for a line comment, and for a string that fills the text.
  Region::Kind kind = Region::Kind::string;
  Traits traits = 0;
  /// What opens a field of code inside a string; each ends in `{` or `(`.
  std::array<std::string_view, 2> fields{};
  Hook hook = nullptr;

  bool has(Traits wanted) const { return (traits & wanted) != 0; }
};

/// Constructs, tried in order, and the bytes that can open one.
class Grammar {
 public:
  Grammar() = default;
  Grammar(std::initializer_list<Construct> constructs);

  bool can_open(char c) const { return first_[static_cast<unsigned char>(c)] != 0; }
  /// The first construct that opens with `c`, which can_open().
  const Construct* first(char c) const {
    return &constructs_[first_[static_cast<unsigned char>(c)] - 1];
  }
  const Construct* end() const { return constructs_.data() + constructs_.size(); }
  /// The bytes that can_open(), with repeats, if they are so few.
  const std::optional<std::array<char, 4>>& few_openers() const { return few_openers_; }

 private:
  std::vector<Construct> constructs_;
  std::array<uint8_t, 256> first_{};
  std::optional<std::array<char, 4>> few_openers_;
};

/// The conventions by which docs mark their samples.
enum class DocStyle : uint8_t {
  mixed,     ///< Comments and plain text, which borrow from every other.
  indented,  ///< The same, but an indented block is always code, as in Go's comments.
  markdown,
  rst,
};

/// tree-sitter's grammars.
enum class Parser : uint8_t { none, c, cpp, go, java, javascript, python, rust, tsx, typescript };

/// What it takes to read more of a language than its comments and strings. Lists have spaces
/// between their words.
struct Syntax {
  std::string_view keywords;
  Parser parser = Parser::none;
  /// Endings of the names of files that are lexed as this language, but follow another grammar.
  std::string_view unparsed;
  /// The operators that reach a member.
  std::string_view selectors = ". ?. -> ::";
  DataFormat data = DataFormat::none;
};

struct Language {
  std::string_view name;
  Features features = 0;
  /// Separated by spaces: extensions as `.c`, whole file names, name prefixes as `Makefile.*`, and
  /// interpreters as `!sh`. An extension also serves as an alias.
  std::string_view files;
  std::string_view aliases;
  Grammar grammar;
  Syntax syntax;
  /// Reads a whole text, for a language that needs more than Lexer::read_code().
  void (*read)(Lexer& lexer) = nullptr;
  DocStyle style = DocStyle::mixed;
  Format format = Format::code;
};

const std::vector<Language>& language_table();

}  // namespace rewright::syntax
