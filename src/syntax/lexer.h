#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/ascii.h"
#include "syntax/grammar.h"

namespace rewright::syntax {

/// What a lexer finds. Each list is in order, and whatever lies in none of them is code.
struct Lexed {
  std::vector<Region> regions;
  std::vector<Span> prose;  ///< Never overlaps a region.
  Markup markup;  ///< Its samples are those that the language marks itself, within the prose.
  std::vector<Embedded> embedded;
};

Lexed lex(std::string_view text, const Language& language);

/// A here-document whose body starts on the next line.
struct Heredoc {
  /// What may follow the terminator on its line.
  enum class Tail : uint8_t { nothing, parenthesis, blanks, code };

  std::string terminator;
  Construct body;
  std::string_view indent;  ///< The bytes that may come before it.
  Tail tail = Tail::nothing;
};

/// Runs a grammar over a text. Hooks work on its public state.
class Lexer {
 public:
  Lexer(std::string_view source, const Language& language, Lexed& found);

  /// Reads the rest of the text as its language says.
  void read_all();
  /// Reads code up to the end of the text, or until a hook calls stop().
  void read_code();
  /// Reads the code of a field whose opening bracket lies just behind, and stops at its closer.
  /// Returns false when the line, or for a multiline `host` the text, ends first.
  bool read_field(const Construct& host);
  /// Reads a string, with its fields, whose opener is `opener`.
  bool read_string(Span opener, const Construct& construct);
  /// Reads the comment whose opener is at the position.
  bool read_comment(const Construct& construct);
  /// Reads `span` as a text of its own, and moves to its end.
  void embed(Span span, const Language& language);
  /// Reads all of `span` as the body of a string, and moves to its end.
  void read_body(Span span, const Construct& construct);
  void stop() { stopped_ = true; }

  /// Adds a region, and moves to its end.
  void add(Region::Kind kind, Span span, Span body, Region::Piece piece = Region::Piece::whole);
  void add_prose(Span span);

  const Language& language() const { return language_; }
  char peek(size_t ahead = 0) const { return byte_at(text, position + ahead); }
  char previous() const { return byte_at(text, position - 1); }
  bool sees(std::string_view expected, size_t offset) const {
    return offset <= text.size() && text.substr(offset).starts_with(expected);
  }
  /// The name that ends at `end`; empty when there is none.
  std::string_view name_before(size_t end) const;
  /// The end of the last token before the position, passing over white space and comments.
  size_t previous_token_end() const;

  /// Looking ahead in vain costs from one allowance, which keeps the time linear.
  bool may_look_ahead() const { return wasted_ <= allowance_; }
  /// Gives up a guess: forgets what was found from `offset` on, and goes back there.
  void back_up(size_t offset);

  std::string_view text;
  size_t position = 0;
  Lexed& out;
  std::vector<Heredoc> heredocs;
  char field_bracket = 0;  ///< The `{` or `(` of the innermost field that is being read.

 private:
  bool read_construct();
  bool read_pieces(Span opener, const Construct& construct);
  bool opens_here(const Construct& construct) const;
  size_t line_comment_end(const Construct& construct) const;
  size_t block_comment_close(const Construct& construct) const;
  size_t field_opener_size(const Construct& construct) const;
  bool interpolate(const Construct& construct, Region& piece);
  void skip_string_byte(const Construct& construct, size_t& nesting);

  const Language& language_;
  size_t depth_ = 0;
  size_t wasted_ = 0;
  size_t allowance_;
  bool stopped_ = false;
};

}  // namespace rewright::syntax
