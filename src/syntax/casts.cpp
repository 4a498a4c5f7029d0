#include "syntax/casts.h"

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/grammar.h"

namespace rewright::syntax {
namespace {

/// Such as `size_t`, `u32` or `__le16`.
bool looks_like_type(std::string_view name) {
  const std::string_view stem = name.substr(0, skip_back_while(name, name.size(), is_digit));
  return name.ends_with("_t") ||
         (is_among(name.substr(stem.size()), "8 16 32 64 128") &&
          is_among(stem, "u s i int uint __u __s __le __be")) ||
         is_among(name, "bool uint ulong ushort uchar");
}

/// Whether the token stands alone in parentheses that are not those of a call or an `if`.
bool may_be_cast(const Tokens& tokens, size_t name) {
  if (tokens[name - 1] != "(" || tokens[name + 1] != ")") return false;
  if (is_among(tokens[name - 2], "if while switch")) return false;
  return !tokens.all[name - 1].extends_operand || is_among(tokens[name - 2], ") !");
}

bool is_cast(const Tokens& tokens, size_t name, NameUses& uses) {
  const size_t mark = name + 2;
  const std::string_view next = tokens[mark + 1];
  if (is_among(tokens[mark], "* &") && is_digit(byte_at(next, 0))) return false;
  if (tokens[mark] == "&&") return false;
  if (looks_like_type(tokens[name])) return true;
  if (tokens[mark] == "&" && tokens.touches_previous(mark + 1) && next != "(" &&
      !tokens.touches_previous(mark)) {
    return true;
  }
  const NameUses::Use use = uses.of(tokens[name]);
  const bool is_tight = tokens.touches_previous(mark) || tokens.touches_previous(mark + 1);
  if (use.as_type) return is_tight || !use.as_value;
  return !use.as_value && is_tight && tokens.touches_previous(name);
}

/// `(f(a))` and `(t[i])`, which the grammar may take for the types of a function and an array.
bool holds_suffixed_name(const Bridge& bridge, size_t opener) {
  const Tokens& tokens = bridge.tokens;
  return bridge.is_word(opener + 1) && !is_keyword(&bridge.language, tokens[opener + 1]) &&
         !is_digit(tokens[opener + 1].front()) &&
         (!tokens.all[opener].extends_operand || is_among(tokens[opener - 1], ") !")) &&
         tokens[opener + 1].find("typeof") == std::string_view::npos &&
         is_among(tokens[opener + 2], "( [") &&
         !(tokens[opener + 3] == "*" && tokens[opener + 4] == ")") &&
         is_among(tokens[tokens.all[opener].partner - 1], ") ]");
}

}  // namespace

NameUses::Use NameUses::of(std::string_view name) {
  if (!uses_) read();
  const auto found = uses_->find(name);
  return found == uses_->end() ? Use{} : found->second;
}

void NameUses::read() {
  const Tokens& tokens = document_.operands();
  const auto starts_operand = [&](size_t at) {
    return at < tokens.all.size() && !tokens.all[at].starts_line &&
           (tokens.all[at].kind == Token::Kind::word || is_among(tokens[at], "~ !"));
  };
  uses_.emplace();
  bool is_in_typedef = false;
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    is_in_typedef = tokens[at] == "typedef" || (is_in_typedef && !is_among(tokens[at], "; { ("));
    if (tokens.all[at].kind != Token::Kind::word) continue;
    if (is_among(tokens[at - 1], "struct union enum . ->")) continue;
    Use& use = (*uses_)[tokens[at]];
    if (may_be_cast(tokens, at)) {
      use.as_type |= starts_operand(at + 2) && tokens[at - 2] != ")";
    } else if (is_in_typedef || (starts_operand(at + 1) && tokens[at - 1] != "define")) {
      use.as_type = true;
    } else if (tokens[at + 1] == "*") {
      use.as_type |= tokens[at + 2] == ")";
    } else if (tokens[at - 2] != "sizeof") {
      use.as_value = true;
    }
  }
}

void settle_casts(Bridge& bridge, NameUses& uses) {
  const Tokens& tokens = bridge.tokens;
  const bool has_typedefs = has_feature(&bridge.language, feature::directives);
  for (size_t mark = 3; mark < tokens.all.size(); ++mark) {
    if (tokens[mark - 1] != ")" || !is_among(tokens[mark], "+ - * & && (")) continue;
    const size_t opener = tokens.all[mark - 1].partner;
    if (opener == Token::none) continue;
    const bool is_size = tokens[opener - 1] == "sizeof";
    if (is_size && tokens[mark] == "*") bridge.fill(mark, mark, '/');
    const bool is_call = tokens[mark] == "(";
    if (!is_call && holds_suffixed_name(bridge, opener)) bridge.fill(opener + 1, opener + 1, '1');
    const size_t name = mark - 2;
    if (opener != name - 1 || !bridge.is_word(name) || is_keyword(&bridge.language, tokens[name]) ||
        is_digit(tokens[name].front()) || !(is_size || may_be_cast(tokens, name))) {
      continue;
    }
    if (!has_typedefs || is_size || !is_cast(tokens, name, uses)) {
      if (!is_call) bridge.fill(name, name, '1');
    } else if (!is_call) {
      bridge.fill(mark, mark, '~');
    } else if (tokens[name].size() > 1) {
      bridge.text[tokens.all[name].end - 1] = '*';
    }
  }
}

}  // namespace rewright::syntax
