// Literals that open with an operator's character, and so depend on the token before them.

#include <algorithm>

#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

constexpr std::string_view javascript_keywords =
    "return typeof instanceof in of new delete void throw case do else yield await default";
constexpr std::string_view script_keywords =
    "if elsif unless while until when and or not return then split grep map join push";

bool is_in_string(const Lexer& lexer, size_t offset) {
  const auto last = std::find_if(lexer.out.regions.rbegin(), lexer.out.regions.rend(),
                                 [&](const Region& region) { return region.span.begin <= offset; });
  return last != lexer.out.regions.rend() && offset < last->span.end;
}

/// Whether a value, and not an operator, comes next.
bool expects_operand(const Lexer& lexer, std::string_view keywords) {
  const size_t end = lexer.previous_token_end();
  if (end == 0) return true;
  const char last = lexer.text[end - 1];
  const char second_last = byte_at(lexer.text, end - 2);
  if (is_in_string(lexer, end - 1)) return last == '{';
  if (is_name_byte(last)) {
    const size_t begin = skip_back_while(lexer.text, end, is_name_byte);
    return is_among(Span{begin, end}.of(lexer.text), keywords) &&
           !is_one_of(byte_at(lexer.text, begin - 1), ".$@");
  }
  if (last == '}') return Span{end, lexer.position}.of(lexer.text).find('\n') != lexer.text.npos;
  if (last == '+' || last == '-') return second_last != last;
  if (last == '!') return !is_name_byte(second_last) && !is_one_of(second_last, ")]\"'`");
  return !is_one_of(last, ")]$.");
}

/// In Ruby and Perl, `puts /x/` passes a literal, while `a / b` and `$a /b` divide.
bool expects_script_operand(const Lexer& lexer) {
  if (expects_operand(lexer, script_keywords)) return true;
  const size_t end = skip_back_while(lexer.text, lexer.position, is_blank);
  if (byte_at(lexer.text, end - 1) == '\n') return true;
  if (end == lexer.position || is_space(lexer.peek(1)) || lexer.peek(1) == '=') return false;
  const std::string_view name = lexer.name_before(end);
  return !name.empty() && !is_digit(name.front()) &&
         !is_one_of(byte_at(lexer.text, end - name.size() - 1), "$@");
}

/// Whether the `)` before the position closes the condition of an `if` or a loop.
bool follows_condition(const Lexer& lexer) {
  constexpr size_t longest_condition = 200;
  const size_t end = lexer.previous_token_end();
  if (byte_at(lexer.text, end - 1) != ')') return false;
  size_t nesting = 0;
  for (size_t i = end; i > 0 && end - i < longest_condition; --i) {
    if (lexer.text[i - 1] == ')') ++nesting;
    if (lexer.text[i - 1] != '(' || --nesting > 0) continue;
    const std::string_view before =
        trim_right(lexer.text.substr(i - std::min<size_t>(i, 9), std::min<size_t>(i, 9) - 1));
    return is_among(before.substr(skip_back_while(before, before.size(), is_name_byte)),
                    "if while for");
  }
  return false;
}

void take_flags(Lexer& lexer) {
  lexer.position = skip_while(lexer.text, lexer.position, is_lower);
  lexer.out.regions.back().span.end = lexer.position;
}

/// Reads a string between a delimiter of the writer's choice and its partner.
bool read_delimited(Lexer& lexer, Span opener, Construct string) {
  constexpr std::string_view openers = "([{<";
  constexpr std::string_view closers = ")]}>";
  string.open = string.close = lexer.text.substr(opener.end - 1, 1);
  if (const size_t pair = openers.find(string.open); pair != openers.npos) {
    string.close = closers.substr(pair, 1);
    string.traits |= trait::nests;
  }
  return lexer.read_string(opener, string);
}

bool read_jsx_expression(Lexer& lexer) {
  ++lexer.position;
  if (!lexer.read_field({.traits = trait::multiline})) return false;
  ++lexer.position;
  return true;
}

/// Reads TypeScript's `<A, B<"c">>` after a tag's name.
bool read_type_arguments(Lexer& lexer) {
  for (size_t nesting = 0; lexer.position < lexer.text.size();) {
    const char c = lexer.peek();
    if (is_one_of(c, "\"'`")) {
      lexer.read_string({lexer.position, lexer.position + 1},
                        {.close = lexer.text.substr(lexer.position, 1), .traits = trait::escapes});
      continue;
    }
    lexer.position += lexer.sees("=>", lexer.position) ? 2 : 1;
    if (c == '<') ++nesting;
    if (c == '>' && --nesting == 0) return true;
  }
  return false;
}

/// Reads from a tag's `<` to just after its `>`.
bool read_jsx_tag(Lexer& lexer) {
  lexer.position = skip_while(lexer.text, lexer.position + 1,
                              [](char c) { return is_name_byte(c) || is_one_of(c, ".$"); });
  if (lexer.peek() == '<' && !read_type_arguments(lexer)) return false;
  while (lexer.peek() != '>') {
    const char c = lexer.peek();
    if (c == '{') {
      if (!read_jsx_expression(lexer)) return false;
    } else if (c == '"' || c == '\'') {
      lexer.read_string({lexer.position, lexer.position + 1},
                        {.close = c == '"' ? "\"" : "'", .traits = trait::multiline});
    } else if (c == '/' && lexer.peek(1) == '/') {
      lexer.read_comment({.open = "//", .kind = Region::Kind::line_comment});
    } else if (c == '/' && lexer.peek(1) == '*') {
      lexer.read_comment({.open = "/*", .close = "*/", .kind = Region::Kind::block_comment});
    } else if (is_name_byte(c) || is_space(c) || is_one_of(c, "=.-:/$")) {
      ++lexer.position;
    } else {
      return false;
    }
  }
  ++lexer.position;
  return true;
}

/// Reads text and expressions up to the next tag.
bool read_jsx_children(Lexer& lexer) {
  while (true) {
    const size_t end =
        skip_while(lexer.text, lexer.position, [](char c) { return !is_one_of(c, "<>{}"); });
    const Span words{lexer.position, end};
    if (!trim(words.of(lexer.text)).empty()) lexer.add(Region::Kind::string, words, words);
    lexer.position = end;
    if (lexer.peek() != '{') return lexer.peek() == '<';
    if (!read_jsx_expression(lexer)) return false;
  }
}

}  // namespace

bool javascript_regex(Lexer& lexer, const Construct& /*construct*/) {
  if (!lexer.may_look_ahead() || lexer.previous() == '<') return false;
  if (!expects_operand(lexer, javascript_keywords) && !follows_condition(lexer)) return false;
  const size_t begin = lexer.position++;
  for (bool in_class = false; lexer.position < lexer.text.size(); ++lexer.position) {
    const char c = lexer.peek();
    if (c == '\n') break;
    if (c == '\\' && lexer.position + 1 < lexer.text.size()) ++lexer.position;
    if (c == '[' || c == ']') in_class = c == '[';
    if (c == '/' && !in_class) {
      lexer.add(Region::Kind::string, {begin, lexer.position + 1}, {begin + 1, lexer.position});
      take_flags(lexer);
      return true;
    }
  }
  lexer.back_up(begin);
  return false;
}

bool jsx_element(Lexer& lexer, const Construct& /*construct*/) {
  if (!is_alpha(lexer.peek(1)) && lexer.peek(1) != '>') return false;
  if (lexer.previous() == '<' || !expects_operand(lexer, javascript_keywords)) return false;
  const size_t begin = lexer.position;
  for (size_t open = 0; lexer.may_look_ahead();) {
    const bool closes = lexer.peek(1) == '/';
    if (!read_jsx_tag(lexer)) break;
    if (closes) {
      --open;
    } else if (lexer.text[lexer.position - 2] != '/') {
      ++open;
    }
    if (open == 0) return true;
    if (!read_jsx_children(lexer)) break;
  }
  lexer.back_up(begin);
  return false;
}

bool script_regex(Lexer& lexer, const Construct& construct) {
  if (!expects_script_operand(lexer)) {
    lexer.position += lexer.peek(1) == '/' ? 2 : 1;  // Perl's `//` is one operator.
    return true;
  }
  Construct regex = construct;
  const char before = byte_at(lexer.text, lexer.previous_token_end() - 1);
  if (is_one_of(before, "~(=")) regex.traits |= trait::multiline;
  if (!lexer.read_string({lexer.position, lexer.position + 1}, regex)) return false;
  take_flags(lexer);
  return true;
}

bool punctuation_variable(Lexer& lexer, const Construct& construct) {
  return is_one_of(lexer.peek(1), "#'\"`/$") && escaped_byte(lexer, construct);
}

bool perl_quote(Lexer& lexer, const Construct& /*construct*/) {
  const std::string_view text = lexer.text;
  const size_t begin = lexer.position;
  const size_t end = skip_while(text, begin, is_name_byte);
  const std::string_view word = Span{begin, end}.of(text);
  if (!is_among(word, "q qq qw qr qx m s tr y") || is_one_of(lexer.previous(), "$@%&*-:#") ||
      lexer.sees("->", begin - 2) || lexer.sees("sub ", begin - 4)) {
    return false;
  }
  const size_t at = skip_while(text, end, is_blank);
  const char delimiter = byte_at(text, at);
  if (at == text.size() || is_name_byte(delimiter) || is_one_of(delimiter, ";)}]>\n") ||
      lexer.sees("=>", at) || (at > end && is_one_of(delimiter, "#=,"))) {
    return false;
  }
  Construct string{.traits = trait::escapes | trait::multiline};
  if (is_among(word, "qq qx") && delimiter != '$') string.traits |= trait::variables;
  read_delimited(lexer, {begin, at + 1}, string);
  if (is_among(word, "s tr y")) {
    const size_t next = skip_while(text, lexer.position, is_space);
    if (!is_one_of(delimiter, "([{<")) {
      string.close = text.substr(at, 1);
      lexer.read_string({lexer.position, lexer.position}, string);
    } else if (next < text.size()) {
      read_delimited(lexer, {next, next + 1}, string);
    }
  }
  if (!is_among(word, "q qq qw qx")) take_flags(lexer);
  return true;
}

bool ruby_percent_literal(Lexer& lexer, const Construct& construct) {
  const char type = is_one_of(lexer.peek(1), "qQwWiIrsx") ? lexer.peek(1) : '\0';
  const size_t size = type == '\0' ? 2 : 3;
  if (!is_one_of(lexer.peek(size - 1), "([{<|!/'\"^~@:,") || !expects_script_operand(lexer)) {
    return false;
  }
  Construct string = construct;
  if (is_one_of(type, "qwis")) string.fields = {};
  return read_delimited(lexer, {lexer.position, lexer.position + size}, string);
}

bool ruby_character(Lexer& lexer, const Construct& /*construct*/) {
  if (!is_one_of(lexer.peek(1), "#'\"`/") || !expects_operand(lexer, script_keywords)) return false;
  const size_t begin = lexer.position;
  lexer.add(Region::Kind::string, {begin, begin + 2}, {begin + 1, begin + 2});
  return true;
}

}  // namespace rewright::syntax::hooks
