// Here-documents. Each language has its own idea of the line that ends one.

#include <optional>
#include <utility>

#include "rewright/text/lines.h"
#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

constexpr std::string_view any_indent = " \t";
constexpr Construct literal_body{.traits = trait::multiline};

/// Notes the here-document whose terminator is a name, or is quoted, at `offset`.
bool announce_heredoc(Lexer& lexer, size_t offset, Heredoc heredoc) {
  const std::string_view text = lexer.text;
  const char quote = byte_at(text, offset);
  const bool is_quoted = is_one_of(quote, "'\"`");
  const size_t begin = is_quoted || quote == '\\' ? offset + 1 : offset;
  const size_t end = skip_while(
      text, begin, [&](char c) { return is_quoted ? c != quote && c != '\n' : is_name_byte(c); });
  if (end == begin || is_digit(quote) || (is_quoted && byte_at(text, end) != quote)) return false;
  if (quote == '\'' || quote == '\\') heredoc.body = literal_body;
  heredoc.terminator = Span{begin, end}.of(text);
  lexer.heredocs.push_back(std::move(heredoc));
  lexer.position = is_quoted ? end + 1 : end;
  return true;
}

/// Where the terminator ends, if the line at `line` is the one that has it.
std::optional<size_t> terminator_end(const Lexer& lexer, const Heredoc& heredoc, size_t line) {
  const std::string_view text = lexer.text;
  const size_t word = skip_while(text, line, [&](char c) { return is_one_of(c, heredoc.indent); });
  if (!lexer.sees(heredoc.terminator, word)) return std::nullopt;
  const size_t end = word + heredoc.terminator.size();
  size_t next = end;
  if (heredoc.tail == Heredoc::Tail::blanks) next = skip_while(text, end, is_blank);
  const bool fits = next == text.size() || text[next] == '\n' ||
                    (heredoc.tail == Heredoc::Tail::parenthesis && text[next] == ')') ||
                    (heredoc.tail == Heredoc::Tail::code && !is_name_byte(text[next]));
  return fits ? std::optional(end) : std::nullopt;
}

/// From the start of the line that ends a here-document which begins at the position, to the end of
/// its terminator.
std::optional<Span> find_terminator(Lexer& lexer, const Heredoc& heredoc) {
  if (!lexer.may_look_ahead()) return std::nullopt;
  const std::string_view text = lexer.text;
  const size_t begin = lexer.position;
  for (size_t line = begin; line < text.size(); line = line_end(text, line) + 1) {
    if (const std::optional<size_t> end = terminator_end(lexer, heredoc, line)) {
      return Span{line, *end};
    }
  }
  lexer.position = text.size();
  lexer.back_up(begin);
  return std::nullopt;
}

}  // namespace

bool shell_heredoc(Lexer& lexer, const Construct& construct) {
  const std::string_view text = lexer.text;
  if (lexer.previous() == '<') return false;
  const bool strips_tabs = lexer.peek(2) == '-';
  // `EOF)` also ends one inside `$(...)`.
  Heredoc heredoc{"", construct, strips_tabs ? "\t" : "", Heredoc::Tail::parenthesis};
  const size_t begin = skip_while(text, lexer.position + (strips_tabs ? 3 : 2), is_blank);
  // The terminator is a word without its quotes, and any quote in it makes the body literal.
  size_t at = begin;
  for (char quote = 0; at < text.size() && text[at] != '\n'; ++at) {
    const char c = text[at];
    if (quote == 0 && is_one_of(c, " \t;&|<>()`")) break;
    if (quote == 0 ? is_one_of(c, "'\"\\") : c == quote) {
      heredoc.body = literal_body;
      quote = quote == 0 && c != '\\' ? c : '\0';
    } else {
      heredoc.terminator += c;
    }
  }
  if (heredoc.terminator.empty() || is_digit(text[begin]) || text[begin] == '=') return false;
  lexer.heredocs.push_back(std::move(heredoc));
  lexer.position = at;
  return true;
}

bool script_heredoc(Lexer& lexer, const Construct& construct) {
  const bool may_indent = is_one_of(lexer.peek(2), "~-");
  size_t name = lexer.position + (may_indent ? 3 : 2);
  // `text << "x"` appends, unless what is quoted looks like a terminator.
  const size_t spaced = skip_while(lexer.text, name, is_blank);
  if (is_one_of(byte_at(lexer.text, spaced), "'\"") && is_upper(byte_at(lexer.text, spaced + 1))) {
    name = spaced;
  }
  return announce_heredoc(lexer, name, {"", construct, may_indent ? any_indent : ""});
}

bool php_heredoc(Lexer& lexer, const Construct& construct) {
  const size_t name = skip_while(lexer.text, lexer.position + construct.open.size(), is_blank);
  return announce_heredoc(lexer, name, {"", construct, any_indent, Heredoc::Tail::code});
}

bool terraform_heredoc(Lexer& lexer, const Construct& construct) {
  const size_t name = lexer.position + (lexer.peek(2) == '-' ? 3 : 2);
  return announce_heredoc(lexer, name, {"", construct, any_indent, Heredoc::Tail::blanks});
}

bool heredoc_bodies(Lexer& lexer, const Construct& /*construct*/) {
  if (lexer.heredocs.empty()) return false;
  for (const Heredoc& heredoc : std::exchange(lexer.heredocs, {})) {
    if (lexer.peek() != '\n') break;
    const size_t begin = ++lexer.position;
    const std::optional<Span> terminator = find_terminator(lexer, heredoc);
    if (!terminator) break;
    lexer.read_body({begin, terminator->begin}, heredoc.body);
    lexer.position = terminator->end;
  }
  return true;
}

}  // namespace rewright::syntax::hooks
