// The shell's expansions, in which comments and quotes follow other rules.

#include "syntax/hooks.h"

namespace rewright::syntax::hooks {
namespace {

bool is_in_parameter_expansion(const Lexer& lexer) { return lexer.field_bracket == '{'; }

}  // namespace

bool shell_arithmetic(Lexer& lexer, const Construct& /*construct*/) {
  // Its `<<` is a shift and its `#` names a base.
  size_t nesting = 0;
  const std::string_view ahead = lexer.text.substr(lexer.position, 200);
  for (size_t i = 0; i < ahead.size() && !is_one_of(ahead[i], "\n'\""); ++i) {
    if (ahead[i] == '(') ++nesting;
    if (ahead[i] == ')' && --nesting == 0) {
      lexer.position += i + 1;
      return true;
    }
  }
  return false;
}

bool shell_expansion(Lexer& lexer, const Construct& construct) {
  // Commands need reading as a field only to bring the usual rules back.
  const bool is_command = construct.open == "$(";
  if (is_command && (!is_in_parameter_expansion(lexer) || lexer.peek(2) == '(')) return false;
  if (!lexer.may_look_ahead()) return false;
  const size_t begin = lexer.position;
  lexer.position += construct.open.size();
  if (!lexer.read_field(construct)) {
    lexer.back_up(begin);
    return false;
  }
  ++lexer.position;
  return true;
}

bool shell_comment(Lexer& lexer, const Construct& construct) {
  return !is_in_parameter_expansion(lexer) && lexer.read_comment(construct);
}

bool shell_single_quoted(Lexer& lexer, const Construct& construct) {
  Construct string = construct;
  if (is_in_parameter_expansion(lexer)) {
    // In "${x:-it's}" dash sees a letter and bash a quote, which it rejects without a partner.
    if (is_name_byte(lexer.previous())) return false;
    string.traits = trait::must_close;
  }
  return lexer.read_string({lexer.position, lexer.position + 1}, string);
}

}  // namespace rewright::syntax::hooks
