// Constructs that are made of whole lines, or that depend on their place in one.

#include <algorithm>

#include "rewright/text/lines.h"
#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

size_t indent_at(std::string_view text, size_t line) {
  size_t columns = 0;
  for (; is_blank(byte_at(text, line)); ++line) columns += text[line] == '\t' ? 8 - columns % 8 : 1;
  return columns;
}

/// The lines after the one that ends at `header_end`, as far as they are indented at least as much
/// as the first, which needs `least` columns. Without `follows_first`, `least` is enough for all.
Span indented_lines(std::string_view text, size_t header_end, size_t least,
                    bool follows_first = true) {
  const size_t begin = std::min(header_end + 1, text.size());
  size_t end = begin;
  for (size_t line = begin; line < text.size(); line = line_end(text, line) + 1) {
    if (byte_at(text, skip_while(text, line, is_blank)) == '\n') continue;
    const size_t indent = indent_at(text, line);
    // Only YAML lets a block have no indent, and there a document's marker ends it.
    if (indent < least || (indent == 0 && is_among(text.substr(line, 3), "--- ..."))) break;
    if (end == begin && follows_first) least = indent;
    end = line_end(text, line);
  }
  return {begin, end};
}

bool starts_yaml_value(const Lexer& lexer) {
  const std::string_view text = lexer.text;
  const size_t end = skip_back_while(text, lexer.position, is_blank);
  if (end == 0 || is_one_of(text[end - 1], "\n[{,")) return true;
  if (end == lexer.position) return text[end - 1] == ':' && byte_at(text, end - 2) == '"';
  if (text[end - 1] == ':') return true;
  const size_t word = skip_back_while(text, end, [](char c) { return !is_space(c); });
  return is_among(Span{word, end}.of(text), "- ? ---") || is_one_of(text[word], "!&");
}

/// The column of a line's last `-` or `?` if `value` follows that, or else of its key.
size_t yaml_entry_column(std::string_view text, size_t line, size_t value) {
  size_t key = skip_while(text, line, is_blank);
  size_t mark = key;
  while (is_one_of(byte_at(text, key), "-?:") && is_space(byte_at(text, key + 1))) {
    mark = key;
    key = skip_while(text, key + 1, is_blank);
  }
  return (key < value ? key : mark) - line;
}

/// The least indent that the body may have of a block scalar whose `|` or `>` is at `indicator`:
/// one more than the entry that it is the value of, and none for a whole document.
size_t least_yaml_indent(std::string_view text, size_t indicator) {
  size_t value = indicator;
  size_t line = line_begin(text, value);
  // A tag, an anchor, a line break or a comment's line may stand between the entry and its value.
  while (true) {
    const size_t end = skip_back_while(text, value, is_space);
    if (end == 0) return 0;
    if (end <= line) line = line_begin(text, end);
    const size_t word = skip_back_while(text, end, [](char c) { return !is_space(c); });
    if (word == line && Span{word, end}.of(text) == "---") return 0;
    if (text[skip_while(text, line, is_blank)] == '#') {
      value = line;
    } else if (is_one_of(text[word], "!&")) {
      value = word;
    } else {
      return yaml_entry_column(text, line, end) + 1;
    }
  }
}

}  // namespace

bool documentation_lines(Lexer& lexer, const Construct& construct) {
  if (!is_alpha(lexer.peek(1))) return false;
  const std::string_view text = lexer.text;
  const size_t close = std::min(text.find(construct.close, lexer.position), text.size());
  const size_t body = std::min(skip_while(text, lexer.position + 1, is_name_byte), close);
  const size_t end = close == text.size() ? close : line_end(text, close + 1);
  lexer.add(Region::Kind::block_comment, {lexer.position, end}, {body, close});
  return true;
}

bool data_section(Lexer& lexer, const Construct& construct) {
  // What follows is data, but for the POD that Perl modules keep there.
  const std::string_view text = lexer.text;
  lexer.position += construct.open.size();
  while (lexer.position < text.size()) {
    size_t end = text.find("\n=", lexer.position);
    while (end != text.npos && !is_alpha(byte_at(text, end + 2))) end = text.find("\n=", end + 1);
    end = end == text.npos ? text.size() : end + 1;
    lexer.add(Region::Kind::string, {lexer.position, end}, {lexer.position, end});
    documentation_lines(lexer, {.close = "\n=cut"});
  }
  return true;
}

bool spaced_comment(Lexer& lexer, const Construct& construct) {
  const size_t after = lexer.position + construct.open.size();
  const bool stands_alone = (lexer.position == 0 || !is_name_byte(lexer.previous())) &&
                            (after == lexer.text.size() || is_space(lexer.text[after]));
  return stands_alone && lexer.read_comment(construct);
}

bool dockerfile_comment(Lexer& lexer, const Construct& construct) {
  // After an instruction's start, `#` opens a comment only for the shell that runs a command.
  constexpr size_t longest_instruction = 2000;
  const size_t size = std::min(lexer.position, longest_instruction);
  const std::string_view before = lexer.text.substr(lexer.position - size, size);
  size_t line = line_begin(before, size);
  if (skip_while(before, line, is_blank) == size) return lexer.read_comment(construct);
  while (line > 0 && !is_alpha(before[line])) line = line_begin(before, line - 1);
  const Span instruction{line, skip_while(before, line, is_alpha)};
  return is_among(ascii_lowercase(instruction.of(before)), "run cmd entrypoint") &&
         lexer.read_comment(construct);
}

bool make_recipe(Lexer& lexer, const Construct& /*construct*/) {
  const std::string_view text = lexer.text;
  if (byte_at(text, lexer.position - 2) == '\\') return false;
  size_t end = line_end(text, lexer.position);
  while (end < text.size() && text[end - 1] == '\\') end = line_end(text, end + 1);
  const size_t command =
      skip_while(text, lexer.position, [](char c) { return is_one_of(c, "\t @-+"); });
  if (byte_at(text, command) == '#') {
    lexer.position = command;
    return lexer.read_comment({.open = "#", .kind = Region::Kind::line_comment});
  }
  static const Language& shell = *language_named("shell");
  lexer.embed({command, end}, shell);
  return true;
}

bool kconfig_help(Lexer& lexer, const Construct& construct) {
  const size_t end = skip_while(lexer.text, lexer.position + construct.open.size(), is_blank);
  if (byte_at(lexer.text, end) != '\n') return false;
  const Span help = indented_lines(lexer.text, end, 1);
  lexer.add(Region::Kind::docstring, help, help);
  return true;
}

bool yaml_string(Lexer& lexer, const Construct& construct) {
  const size_t begin = lexer.position;
  if (!starts_yaml_value(lexer) || !lexer.read_string({begin, begin + 1}, construct)) return false;
  // When more follows, the quote was only a character of a plain scalar.
  const size_t next = skip_while(lexer.text, lexer.position, is_blank);
  if (next == lexer.text.size() || is_one_of(lexer.text[next], "\n#:,]}")) return true;
  lexer.back_up(begin);
  return false;
}

bool yaml_block_scalar(Lexer& lexer, const Construct& /*construct*/) {
  const std::string_view text = lexer.text;
  const size_t header = skip_while(text, lexer.position + 1,
                                   [](char c) { return is_digit(c) || c == '+' || c == '-'; });
  const size_t rest = skip_while(text, header, is_blank);
  const bool has_comment = rest > header && byte_at(text, rest) == '#';
  if ((!has_comment && byte_at(text, rest) != '\n') || !starts_yaml_value(lexer)) return false;

  const size_t least = least_yaml_indent(text, lexer.position);
  const size_t digit = Span{lexer.position, header}.of(text).find_first_of("123456789");
  const size_t stated = digit == text.npos ? 0 : static_cast<size_t>(lexer.peek(digit) - '0');
  lexer.position = rest;
  if (has_comment) lexer.read_comment({.open = "#", .kind = Region::Kind::line_comment});
  const Span body = stated == 0 ? indented_lines(text, lexer.position, least)
                                : indented_lines(text, lexer.position,
                                                 std::max<size_t>(least, 1) - 1 + stated, false);
  lexer.add(Region::Kind::string, body, body);
  return true;
}

}  // namespace rewright::syntax::hooks
