#include "rules/pattern/pattern.h"

#include <algorithm>

#include "rewright/match/regex.h"
#include "rewright/syntax/brackets.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright::rules::pattern {
namespace {

using match::SyntaxError;

/// The matcher recurses once for each.
constexpr size_t most_holes = 100;

class PatternReader {
 public:
  PatternReader(std::string_view written, const match::Params& params, Pattern& pattern)
      : written_(written), params_(params), pattern_(pattern) {}

  void read() {
    while (at_ < written_.size()) {
      const std::string_view rest = written_.substr(at_);
      if (rest.starts_with("$${")) {
        pattern_.literals.back() += "${";
        at_ += 3;
      } else if (rest.starts_with("${")) {
        read_placeholder();
      } else {
        read_literal_byte();
      }
    }
  }

 private:
  void read_literal_byte() {
    const char c = written_[at_];
    const size_t size = quote_ != '\0' && c == '\\' ? 2 : 1;
    if (quote_ != '\0') {
      if (c == quote_) quote_ = '\0';
    } else if (is_one_of(c, "\"'`") && written_.find(c, at_ + 1) != written_.npos) {
      quote_ = c;
    } else if (is_one_of(c, "([{")) {
      ++brackets_;
    } else if (is_one_of(c, ")]}") && brackets_ > 0) {
      --brackets_;
    }
    pattern_.literals.back() += written_.substr(at_, size);
    at_ += size;
  }

  void read_placeholder() {
    const size_t close = written_.find('}', at_);
    if (close == written_.npos) {
      throw SyntaxError("this \"${\" is never closed", "add the \"}\", or write $${ for a plain ${",
                        at_);
    }
    const std::string_view name = Span{at_ + 2, close}.of(written_);
    if (const std::string* value = params_.use(name)) {
      pattern_.literals.back() += *value;
    } else {
      add_hole(name, byte_at(written_, close + 1));
    }
    at_ = close + 1;
  }

  void add_hole(std::string_view name, char next) {
    Hole hole{.is_list = name.ends_with("..."),
              .in_brackets = brackets_ > 0,
              .in_string = quote_ != '\0'};
    if (hole.is_list) name.remove_suffix(3);
    if (name.empty() || is_digit(name.front()) || skip_while(name, 0, is_name_byte) < name.size()) {
      throw SyntaxError(in_quotes(name) + " is not a name for a hole",
                        "write ${name} or ${name...}; filters belong in \"to\"", at_);
    }
    const std::string& before = pattern_.literals.back();
    if (!hole.in_string &&
        (is_name_byte(byte_at(before, before.size() - 1)) || is_name_byte(next))) {
      throw SyntaxError("a hole takes whole tokens, not part of a name",
                        "let it take the whole name and narrow it with \"where\", or use a regex",
                        at_);
    }
    if (pattern_.holes.size() == most_holes) {
      throw SyntaxError(fmt::format("a pattern may have {} holes", most_holes), "split the rule",
                        at_);
    }
    std::vector<std::string>& captures = pattern_.captures;
    hole.capture = static_cast<size_t>(std::ranges::find(captures, name) - captures.begin());
    if (hole.capture == captures.size()) captures.emplace_back(name);
    pattern_.holes.push_back(hole);
    pattern_.literals.emplace_back();
  }

  std::string_view written_;
  const match::Params& params_;
  Pattern& pattern_;
  size_t at_ = 0;
  size_t brackets_ = 0;
  char quote_ = '\0';
};

void give_commas_to_lists(Pattern& pattern) {
  for (size_t i = 0; i < pattern.holes.size(); ++i) {
    Hole& hole = pattern.holes[i];
    if (!hole.is_list || hole.in_string) continue;
    std::string& before = pattern.literals[i];
    std::string& after = pattern.literals[i + 1];
    hole.owns_comma_before = trim(before).ends_with(',');
    hole.owns_comma_after = !hole.owns_comma_before && trim(after).starts_with(',');
    if (hole.owns_comma_before) before.erase(before.rfind(','));
    if (hole.owns_comma_after) after.erase(0, after.find(',') + 1);
  }
}

}  // namespace

std::string stray_brackets(std::string_view code) {
  std::string strays;
  for (size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (is_one_of(c, "\"'`")) {
      size_t end = at + 1;
      while (end < code.size() && code[end] != c) end += code[end] == '\\' ? 2 : 1;
      if (end < code.size()) at = end;
    } else if (syntax::bracket_shape(c)) {
      const bool closes = !syntax::is_opener(c) && !strays.empty() &&
                          syntax::is_opener(strays.back()) &&
                          syntax::bracket_shape(strays.back()) == syntax::bracket_shape(c);
      if (closes) {
        strays.pop_back();
      } else {
        strays += c;
      }
    }
  }
  return strays;
}

Pattern::Pattern(std::string_view written, const match::Params& params,
                 std::vector<std::string> first_captures)
    : literals(1), captures(std::move(first_captures)) {
  PatternReader(written, params, *this).read();
  strays = stray_brackets(join(literals, "_"));
  const size_t start = skip_while(literals.front(), 0, is_space);
  indent = start - skip_back_while(literals.front(), start, is_blank);
  literals.front() = std::string(trim_left(literals.front()));
  literals.back() = std::string(trim_right(literals.back()));
  if (!holes.empty() && ((holes.front().is_list && literals.front().empty()) ||
                         (holes.back().is_list && literals.back().empty()))) {
    throw SyntaxError("nothing says where this list of arguments ends",
                      "put code on both sides of it, as in f(${args...})", written.find("...}"));
  }
  give_commas_to_lists(*this);
  if (needle().empty()) {
    throw SyntaxError("this pattern has no code to look for", "add some, as in f(${x})", 0);
  }
}

bool Pattern::has_trailing_comma() const {
  return std::ranges::any_of(literals, [](std::string_view literal) {
    for (size_t at = literal.find(','); at != literal.npos; at = literal.find(',', at + 1)) {
      if (is_one_of(byte_at(literal, skip_while(literal, at + 1, is_space)), ")]}")) return true;
    }
    return false;
  });
}

std::string_view Pattern::needle() const {
  std::string_view longest;
  for (const std::string_view literal : literals) {
    for (size_t begin = 0, end = 0; begin < literal.size(); begin = end) {
      end = std::max(skip_while(literal, begin, is_name_byte), begin + 1);
      const bool is_better = end - begin > longest.size() && !is_space(literal[begin]);
      if (is_better) longest = Span{begin, end}.of(literal);
    }
  }
  return longest;
}

}  // namespace rewright::rules::pattern
