#include "syntax/bridges.h"

#include <algorithm>

#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"
#include "syntax/lexer.h"

namespace rewright::syntax {
namespace {

/// `except A, B:` becomes `except A| B:`. `except A, e:` stays, as Python 2's way to name it.
void bridge_exception_list(Bridge& bridge, size_t except) {
  const Tokens& tokens = bridge.tokens;
  std::vector<size_t> commas;
  size_t colon = except + 1;
  for (; colon < tokens.all.size() && tokens[colon] != ":"; colon = bridge.step(colon)) {
    if (tokens.all[colon].starts_line || tokens[colon] == "as") return;
    if (tokens[colon] == ",") commas.push_back(colon);
  }
  if (commas.size() == 1) {
    const std::string_view second = tokens[commas.front() + 1];
    const bool is_variable = colon == commas.front() + 2 && std::ranges::none_of(second, is_upper);
    if (is_variable || second == "(") return;
  }
  for (const size_t comma : commas) bridge.fill(comma, comma, comma + 1 == colon ? ' ' : '|');
}

/// `[T = int]` becomes `[T : int]`.
void bridge_type_defaults(Bridge& bridge, size_t opener) {
  const Tokens& tokens = bridge.tokens;
  for (size_t i = opener + 1; i < bridge.step(opener); i = bridge.step(i)) {
    if (tokens[i] != "=") continue;
    bridge.fill(i, i, ':');
    if (tokens[i + 1] == "*") bridge.fill(i + 1, i + 1, ' ');
  }
}

/// The grammar takes a line that is indented too little for the end of a block, even in brackets.
void join_bracketed_lines(Bridge& bridge, size_t opener) {
  const Tokens& tokens = bridge.tokens;
  for (size_t i = opener + 1; i < bridge.step(opener); ++i) {
    for (size_t at = tokens.all[i - 1].end; at < tokens.all[i].begin; ++at) bridge.text[at] = ' ';
  }
}

void bridge_python(Bridge& bridge) {
  const Tokens& tokens = bridge.tokens;
  size_t joined = 0;
  for (size_t i = 0; i < tokens.all.size(); ++i) {
    const Token& token = tokens.all[i];
    const std::string_view text = tokens[i];
    if (token.kind == Token::Kind::opener && i >= joined) {
      join_bracketed_lines(bridge, i);
      joined = bridge.step(i);
    }
    if (token.kind == Token::Kind::string || (token.is_quoted && !text.starts_with('}'))) {
      const size_t t = text.substr(0, text.find_first_of("'\"")).find_first_of("tT");
      if (t < 2 && is_alpha(text.front())) bridge.text[token.begin + t] = 'f';
    } else if (text == "except") {
      bridge_exception_list(bridge, i);
    } else if (is_among(text, "def class type") && bridge.is_word(i + 1) && tokens[i + 2] == "[") {
      bridge_type_defaults(bridge, i + 2);
    }
  }
}

/// The grammar lets no line break end a member before a call signature with type parameters.
void bridge_interface(Bridge& bridge, size_t keyword) {
  const Tokens& tokens = bridge.tokens;
  size_t body = keyword;
  while (body < tokens.all.size() && !is_among(tokens[body], "{ ;")) body = bridge.step(body);
  if (tokens[body] != "{") return;
  for (size_t i = body + 1; i < bridge.step(body); i = bridge.step(i)) {
    const bool ends_member = bridge.is_word(i - 1) || is_among(tokens[i - 1], "> ) ] }");
    if (tokens[i] == "<" && tokens.all[i].starts_line && ends_member &&
        is_space(bridge.text[tokens.all[i - 1].end]))
      bridge.text[tokens.all[i - 1].end] = ';';
  }
}

void bridge_scripts(Bridge& bridge) {
  const Tokens& tokens = bridge.tokens;
  for (size_t i = 1; i < tokens.all.size(); ++i) {
    const std::string_view text = tokens[i];
    if (tokens[i - 1] == "interface" && bridge.is_word(i)) bridge_interface(bridge, i);
    const bool exports_all_types =
        text == "type" && tokens[i - 1] == "export" && tokens[i + 1] == "*";
    const bool is_variance = is_among(text, "in out") && is_among(tokens[i - 1], "< , in const") &&
                             bridge.is_word(i + 1) && !is_among(tokens[i + 1], "in as of extends");
    if (exports_all_types || is_variance) bridge.fill(i, i, ' ');
    const bool has_attributes = is_among(text, "with assert") && tokens[i + 1] == "{" &&
                                tokens.all[i - 1].kind == Token::Kind::string;
    if (has_attributes) bridge.fill(i, bridge.step(i + 1) - 1, ' ');
    const bool declares = bridge.is_word(i + 1) && tokens[i + 2] == "=";
    if (text == "using" && declares) {
      if (tokens[i - 1] == "await") bridge.fill(i - 1, i - 1, ' ');
      bridge.text.replace(tokens.all[i].begin, text.size(), "const");
    }
  }
}

void bridge_rust(Bridge& bridge) {
  const Tokens& tokens = bridge.tokens;
  for (size_t i = 0; i < tokens.all.size(); ++i) {
    if (tokens[i] == "try" && tokens[i + 1] == "!") bridge.fill(i, i, 'x');
    const bool is_safety = (tokens[i] == "unsafe" && tokens[i + 1] == "extern") ||
                           (tokens[i] == "safe" && is_among(tokens[i + 1], "fn static"));
    if (is_safety) bridge.fill(i, i, ' ');
  }
}

}  // namespace

void Bridge::fill(size_t first, size_t last, char byte) {
  const Span span{tokens.all[first].begin, tokens.all[last].end};
  text.replace(span.begin, span.size(), span.size(), byte);
}

std::string bridged(std::string_view text, const Language& language) {
  const Document document("", text, &language);
  Bridge bridge{language, document.operands(), std::string(text)};
  switch (language.syntax.parser) {
    case Parser::c:
    case Parser::cpp:
      bridge_macros(bridge);
      break;
    case Parser::javascript:
    case Parser::tsx:
    case Parser::typescript:
      bridge_scripts(bridge);
      break;
    case Parser::python:
      bridge_python(bridge);
      break;
    case Parser::rust:
      bridge_rust(bridge);
      break;
    default:
      break;
  }
  return std::move(bridge.text);
}

bool is_misread(std::string_view text, const Language& language) {
  if (language.syntax.parser != Parser::python) return false;
  constexpr std::string_view except = "except ";
  for (size_t at = text.find(except); at != text.npos; at = text.find(except, at + 1)) {
    const size_t end =
        skip_while(text, at + except.size(), [](char c) { return is_name_byte(c) || c == '.'; });
    if (byte_at(text, skip_while(text, end, is_blank)) == ',') return true;
  }
  return false;
}

}  // namespace rewright::syntax
