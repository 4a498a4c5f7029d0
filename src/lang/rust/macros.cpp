#include "lang/rust/macros.h"

#include "lang/rust/signatures.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// The standard library's, whose arguments are expressions.
bool takes_values(std::string_view macro) {
  return macro.find("assert") != macro.npos || macro.find("print") != macro.npos ||
         is_among(macro, "dbg format format_args matches panic unreachable vec write writeln");
}

}  // namespace

std::vector<Span> macro_bodies_in(const syntax::Tokens& tokens) {
  std::vector<Span> bodies;
  for (size_t at = 0; at + 3 < tokens.all.size(); ++at) {
    if (tokens[at] != "macro_rules") continue;
    const size_t begin = tokens.all[at].begin;
    at = tokens.end_of_group(at + 3);
    bodies.push_back({begin, tokens.all[at].end});
  }
  return bodies;
}

std::vector<MacroArgument> lone_arguments_in(const syntax::Tokens& tokens) {
  const auto is_name = [&](size_t at) { return tokens.all[at].kind == syntax::Token::Kind::word; };
  std::vector<MacroArgument> found;
  for (size_t open = 2; open < tokens.all.size(); ++open) {
    if (tokens[open - 1] != "!" || !is_name(open - 2) || !tokens.touches_previous(open - 1) ||
        takes_values(tokens[open - 2]))
      continue;
    for (size_t at = open + 1; at < tokens.end_of_group(open); at = tokens.end_of_group(at) + 1) {
      if (!is_name(at) || !is_among(tokens[at - 1], "( [ { , ; =>")) continue;
      const size_t begin = tokens.all[at].begin;
      while (tokens[at + 1] == "::" && at + 2 < tokens.all.size() && is_name(at + 2)) at += 2;
      if (is_among(tokens[at + 1], ") ] } , ; =>"))
        found.push_back({tokens[open - 2], {begin, tokens.all[at].end}});
    }
  }
  return found;
}

}  // namespace rewright::lang::rust
