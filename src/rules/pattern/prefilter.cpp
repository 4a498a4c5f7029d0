#include "rules/pattern/prefilter.h"

#include "rewright/syntax/brackets.h"
#include "rewright/text/ascii.h"

namespace rewright::rules::pattern {
namespace {

/// What may start a string, a comment or a directive, and so hide a bracket. Two marks may too, as
/// Lua's `--` does.
bool may_hide(std::string_view text, size_t at) {
  const char c = text[at];
  return is_one_of(c, "\"'`/#\\%;@$?=") || (c == '-' && byte_at(text, at + 1) == '-') ||
         (c == '<' && is_one_of(byte_at(text, at + 1), "<!"));
}

}  // namespace

Prefilter::Prefilter(const Pattern& pattern) : needle_(pattern.needle()) {
  std::string code = join(pattern.literals, " ");
  const size_t at = code.find(needle_);
  const size_t end = at + needle_.size();
  is_word_ = is_name_byte(needle_.front()) &&
             code.substr(0, at).find_first_of("\"'`") == code.npos &&
             !is_name_byte(byte_at(code, at - 1)) && !is_name_byte(byte_at(code, end));
  const size_t opener = skip_while(code, end, is_space);
  // A hole may stand between the name and the bracket.
  is_called_ = is_word_ && byte_at(code, end) == '(';
  size_t depth = 0;
  for (size_t i = opener; is_called_ && i < code.size() && !may_hide(code, i); ++i) {
    if (syntax::is_opener(code[i])) {
      ++depth;
    } else if (syntax::bracket_shape(code[i])) {
      if (--depth == 0) break;
    } else if (depth == 1 && !is_space(code[i])) {
      arguments_ += code[i];
    }
  }
}

bool Prefilter::may_have_arguments(std::string_view rest) const {
  rest = rest.substr(0, 2000);
  size_t at = skip_while(rest, 0, is_blank);
  if (byte_at(rest, at) != '(')
    return at < rest.size() && (!is_name_byte(rest[at]) && !is_one_of(rest[at], ",.)"));
  size_t depth = 0;
  for (size_t wanted = 0; wanted < arguments_.size() && at < rest.size(); ++at) {
    if (may_hide(rest, at)) return true;
    if (syntax::is_opener(rest[at])) {
      ++depth;
    } else if (syntax::bracket_shape(rest[at])) {
      if (--depth == 0) return false;
    } else if (depth == 1 && rest[at] == arguments_[wanted]) {
      ++wanted;
    }
  }
  return true;
}

bool Prefilter::may_match(std::string_view text) const {
  for (size_t from = 0; from < text.size();) {
    const size_t at = find_text(text, needle_, from);
    if (at == text.npos) return false;
    from = at + 1;
    if (!is_word_) return true;
    const size_t end = at + needle_.size();
    if (is_name_byte(byte_at(text, at - 1)) || is_name_byte(byte_at(text, end))) continue;
    if (!is_called_ || may_have_arguments(text.substr(end))) return true;
  }
  return false;
}

}  // namespace rewright::rules::pattern
