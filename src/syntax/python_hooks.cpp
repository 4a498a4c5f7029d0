#include <string>

#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

/// Follows Python's statements through the code between regions.
class Statements {
 public:
  void read(std::string_view code) {
    for (size_t i = 0; i < code.size(); ++i) {
      const char c = code[i];
      if (c == '\\') {
        ++i;
      } else if (brackets_ == 0 && (c == '\n' || c == ';')) {
        at_start_ = true;
      } else if (!is_space(c)) {
        read_token_byte(code.substr(i));
      }
    }
  }

  void read_string() { at_start_ = at_body_start_ = false; }
  bool at_start() const { return at_start_; }
  /// Whether the next statement is the first of a module, class or function.
  bool at_body_start() const { return at_body_start_; }
  size_t open_brackets() const { return brackets_; }

 private:
  void read_token_byte(std::string_view rest) {
    const char c = rest.front();
    if (c == '(' && at_body_start_) {  // A docstring may stand in parentheses.
      ++brackets_;
      return;
    }
    if (at_start_) {
      in_header_ = is_among(rest.substr(0, skip_while(rest, 0, is_name_byte)), "def class async");
    }
    if (c == '(' || c == '[' || c == '{') ++brackets_;
    if ((c == ')' || c == ']' || c == '}') && brackets_ > 0) --brackets_;
    at_start_ = at_body_start_ = c == ':' && brackets_ == 0 && in_header_;
  }

  size_t brackets_ = 0;
  bool at_start_ = true;
  bool at_body_start_ = true;
  bool in_header_ = false;
};

size_t skip_joined_blanks(std::string_view text, size_t offset) {
  offset = skip_while(text, offset, is_blank);
  while (text.substr(offset).starts_with("\\\n")) offset = skip_while(text, offset + 2, is_blank);
  return offset;
}

bool is_plain_text_literal(std::string_view text, const Region& region) {
  const std::string_view opener = Span{region.span.begin, region.body.begin}.of(text);
  return region.kind == Region::Kind::string && !opener.empty() &&
         opener.find_first_of("bBfFtT") == opener.npos;
}

/// How many literals from `first` on make up a whole statement; 0 when anything else is in it.
size_t literals_in_statement(std::string_view text, const std::vector<Region>& regions,
                             size_t first, size_t parentheses) {
  for (size_t i = first; is_plain_text_literal(text, regions[i]); ++i) {
    size_t next = regions[i].span.end;
    for (; parentheses > 0; --parentheses) {
      next = skip_while(text, next, is_space);
      if (byte_at(text, next) != ')') break;
      ++next;
    }
    next = skip_joined_blanks(text, next);
    const bool ends_line = next == text.size() || is_one_of(text[next], "\n;#");
    if (ends_line && parentheses == 0) return i + 1 - first;
    if (i + 1 == regions.size() || regions[i + 1].span.begin != next) break;
  }
  return 0;
}

}  // namespace

bool python_string(Lexer& lexer, const Construct& construct) {
  const size_t quote = lexer.position;
  const std::string_view name = lexer.name_before(quote);
  std::string prefix = name.size() <= 2 ? ascii_lowercase(name) : "";
  if (!is_among(prefix, "r u b f t ur br rb fr rf tr rt")) prefix.clear();
  Construct string = construct;
  if (prefix.find_first_of("ft") != prefix.npos) {
    string.fields = {"{"};
    string.traits |= trait::formatted | trait::long_fields;
  }
  return lexer.read_string({quote - prefix.size(), quote + construct.open.size()}, string);
}

void read_python(Lexer& lexer) {
  const size_t begin = lexer.position;
  const size_t first = lexer.out.regions.size();
  lexer.read_code();
  mark_docstrings(lexer, begin, first);
}

void mark_docstrings(Lexer& lexer, size_t begin, size_t first) {
  std::vector<Region>& regions = lexer.out.regions;
  size_t code = begin;
  // The code after the last string need not be read.
  size_t end = regions.size();
  while (end > first && regions[end - 1].kind == Region::Kind::line_comment) --end;
  Statements statements;
  for (size_t index = first; index < end; ++index) {
    const Region& region = regions[index];
    statements.read(Span{code, region.span.begin}.of(lexer.text));
    code = region.span.end;
    if (region.kind == Region::Kind::line_comment) continue;
    const bool is_long = region.span.end - region.body.end == 3;
    if (statements.at_start() && (is_long || statements.at_body_start())) {
      const size_t count =
          literals_in_statement(lexer.text, regions, index, statements.open_brackets());
      for (size_t i = 0; i < count; ++i) regions[index + i].kind = Region::Kind::docstring;
    }
    statements.read_string();
  }
}

}  // namespace rewright::syntax::hooks
