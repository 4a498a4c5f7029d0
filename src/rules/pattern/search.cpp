#include "rules/pattern/search.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "rules/pattern/judge.h"
#include "rules/pattern/precedence.h"

namespace rewright::rules::pattern {
namespace {

/// Lays a pattern against the tokens from one of them on. Holes take as little as they can, and
/// take more when what follows does not match. With `excerpts` the tree judges operands and
/// operators; without, the tokens must.
class Matcher {
 public:
  Matcher(const Pattern& pattern, const CaptureConditions& conditions, const syntax::Document& code,
          syntax::Excerpts* excerpts, Allowance& allowance)
      : pattern_(pattern),
        conditions_(conditions),
        tokens_(code.operands()),
        all_(tokens_.all),
        excerpts_(excerpts),
        allowance_(allowance),
        has_blocks_(code.has(syntax::feature::indented_blocks)),
        taken_(pattern.holes.size()),
        dead_ends_(pattern.holes.size()) {
    found_.pattern = &pattern;
    found_.holes.resize(pattern.holes.size());
  }

  /// `at` is the first token after the hole that the pattern starts with, if it does.
  bool matches_at(size_t at) {
    first_ = at;
    if (!pattern_.literals.front().empty()) return match_literal(0, 0, at);
    if (at == 0) return false;
    if (excerpts_ != nullptr) {
      const bool may_end =
          all_[at - 1].ends_operand || is_among(tokens_[at - 1], "++ -- ! ? > ...");
      first_ = at - 1;
      return may_end && !all_[at].starts_statement && match_after_hole(0, {first_, at});
    }
    if (!all_[at - 1].ends_operand) return false;
    if (all_[at].starts_line && all_[at].kind != Token::Kind::mark) return false;
    first_ = all_[at - 1].operand;
    return !is_trailing_block(first_) && match_after_hole(0, {first_, at});
  }

  /// After a match; nothing when the code did not parse, so that the tree could not judge it.
  const Found* found() const { return is_unparsed_ ? nullptr : &judged_; }

 private:
  /// The braces of `match x {...}` or `xs.map {...}`, which end an operand whose start is unknown.
  bool is_trailing_block(size_t at) const {
    return at > 0 && tokens_[at] == "{" && !all_[at].starts_line &&
           (all_[at - 1].ends_operand || tokens_[at - 1] == "else");
  }

  /// Whether a statement ends before the token `at`, though the pattern goes on at `offset` in the
  /// same line. The clauses of one compound statement may be written on one line.
  bool joins_statements(std::string_view literal, size_t offset, size_t at) const {
    if (at == first_ || at == all_.size() || !all_[at].starts_statement) return false;
    const Span gap{skip_back_while(literal, offset, is_space), offset};
    if (tokens_[at - 1] == ":" || is_among(tokens_[at], "else elif except finally")) return false;
    const size_t line = gap.of(literal).rfind('\n');
    if (line == literal.npos) return !is_among(tokens_[at], "def class");
    return has_blocks_ && !is_in_same_block(at, gap.size() - line - 1);
  }

  /// Whether a line is as deep, beside the first, as the pattern has it with its `indent`.
  bool is_in_same_block(size_t at, size_t indent) const {
    const size_t first = indent_of(tokens_.text, all_[first_].begin).size();
    const size_t own = indent_of(tokens_.text, all_[at].begin).size();
    const auto opens_block = [](std::string_view literal) { return is_one_of(':', literal); };
    const bool is_deeper =
        indent > pattern_.indent && std::ranges::any_of(pattern_.literals, opens_block);
    if (!is_deeper && !all_[first_].starts_line && tokens_[first_ - 1] == ":") return false;
    return is_deeper ? own > first : own == first;
  }

  bool match_literal(size_t piece, size_t offset, size_t at) {
    const std::string_view literal = pattern_.literals[piece];
    while ((offset = skip_while(literal, offset, is_space)) < literal.size()) {
      if (at == all_.size() || joins_statements(literal, offset, at)) return false;
      allowance_.spend(1);
      const std::string_view rest = literal.substr(offset);
      if (rest.front() != ',' && is_trailing_comma(at)) ++at;
      const std::string_view token = tokens_[at];
      if (!rest.starts_with(token)) {
        return all_[at].kind == Token::Kind::string && token.starts_with(rest) &&
               match_in_string(piece, at, all_[at].begin + rest.size());
      }
      offset += token.size();
      if (all_[at].kind == Token::Kind::word && is_name_byte(byte_at(literal, offset)))
        return false;
      ++at;
    }
    if (piece == pattern_.holes.size()) return accept(at);
    if (joins_statements(literal, offset, at)) return false;
    const bool is_last = piece + 1 == pattern_.holes.size() && pattern_.literals.back().empty();
    if (is_last) return match_last_operand(piece, at);
    return pattern_.holes[piece].is_list ? match_list(piece, at) : match_balanced(piece, at);
  }

  /// One that means nothing, unlike that of `(a,)`.
  bool is_trailing_comma(size_t at) const {
    if (at == first_ || tokens_[at] != "," || at + 1 == all_.size()) return false;
    const Token& closer = all_[at + 1];
    if (closer.kind != Token::Kind::closer || closer.partner == Token::none) return false;
    return closer.starts_line || (tokens_[at + 1] == ")" && all_[closer.partner].extends_operand);
  }

  /// Matches holes within the string token `at`, from the document offset `begin` on.
  bool match_in_string(size_t hole, size_t at, size_t begin) {
    const std::string_view text = tokens_.text.substr(0, all_[at].end);
    for (; hole < pattern_.holes.size() && pattern_.holes[hole].in_string; ++hole) {
      const std::string_view next = pattern_.literals[hole + 1];
      const size_t quote = next.find(text.back());
      const std::string_view ending =
          next.substr(0, skip_while(next, quote, [&](char c) { return c == text.back(); }));
      const bool is_final = quote != next.npos;
      if (is_final && !text.substr(begin).ends_with(ending)) return false;
      const size_t end = is_final ? text.size() - ending.size() : text.find(next, begin);
      if (end == text.npos) return false;
      found_.holes[hole] = {begin, end};
      taken_[hole] = {at, at + 1};
      if (is_final) return match_literal(hole + 1, ending.size(), at + 1);
      begin = end + next.size();
    }
    return false;
  }

  bool match_after_hole(size_t hole, Range range, size_t skipped = 0) {
    taken_[hole] = range;
    const size_t end = all_[range.end - 1].end;
    found_.holes[hole] = {range.empty() ? end : all_[range.begin].begin, end};
    return match_literal(hole + 1, 0, range.end + skipped);
  }

  bool match_last_operand(size_t hole, size_t first) {
    if (first == all_.size()) return false;
    if (excerpts_ != nullptr) {
      const bool may_start =
          all_[first].kind != Token::Kind::closer && !is_among(tokens_[first], ", ;");
      return may_start && match_after_hole(hole, {first, first + 1});
    }
    if (all_[first].starts_line && all_[first - 1].ends_operand) return false;
    if (all_[first].starts_line && all_[first - 1].kind == Token::Kind::word) return false;
    size_t at = first;
    for (; is_among(tokens_[at], "- + ! ~ * & @"); ++at) allowance_.spend(1);
    do {
      allowance_.spend(1);
      at = after_item(at);
    } while (at < all_.size() && all_[at].extends_operand);
    return at != Token::none && all_[at - 1].ends_operand && match_after_hole(hole, {first, at});
  }

  /// The token after the one at `at` or after its brackets; `none` where balanced text must end.
  size_t after_item(size_t at) const {
    if (at >= all_.size()) return Token::none;
    const Token& token = all_[at];
    if (token.kind == Token::Kind::opener && token.partner != Token::none) return token.partner + 1;
    // Tokens pair the angles of `a<b>>c` too, so the tree is left to tell.
    const bool is_plain = token.kind == Token::Kind::word || token.kind == Token::Kind::string ||
                          token.kind == Token::Kind::mark ||
                          (excerpts_ != nullptr && tokens_[at] == ">");
    return is_plain ? at + 1 : Token::none;
  }

  /// A hole that takes a `lambda` takes its parameters too, with their commas.
  size_t after_bindings_or_item(size_t at) const {
    return all_[at].bindings_end == Token::none ? after_item(at) : all_[at].bindings_end;
  }

  /// Outside the pattern's own brackets, a hole must not run on into the next statement.
  bool ends_hole(const Hole& hole, size_t at) const {
    if (tokens_[at] == ",") return !hole.is_list;
    if (hole.in_brackets || at == all_.size()) return false;
    const bool is_continued = (all_[at - 1].kind == Token::Kind::mark && tokens_[at - 1] != ":") ||
                              is_among(tokens_[at], ". ?. -> && || ? : + |");
    return tokens_[at] == ";" || all_[at].starts_statement ||
           (all_[at].starts_line && !is_continued && (excerpts_ == nullptr || parts_operands(at)));
  }

  /// Whether nothing but a line break could keep the token apart from the one before it.
  bool parts_operands(size_t at) const {
    return !has_blocks_ && all_[at - 1].ends_operand && all_[at].kind == Token::Kind::word &&
           !is_among(tokens_[at - 1], "new void delete sizeof instanceof as satisfies") &&
           !is_among(tokens_[at], "in instanceof as satisfies");
  }

  bool match_list(size_t index, size_t at) {
    const Hole& hole = pattern_.holes[index];
    if (match_after_hole(index, {at, at})) return true;
    if (hole.owns_comma_before && tokens_[at] != ",") return false;
    return match_balanced(index, hole.owns_comma_before ? at + 1 : at);
  }

  bool match_balanced(size_t index, size_t first) {
    const Hole& hole = pattern_.holes[index];
    std::vector<bool>& dead_end = dead_ends_[index];
    dead_end.resize(all_.size() + 1);
    const size_t refusals = refusals_;
    const size_t floor = lowest_precedence_after(index, first - 1);
    size_t loosest = no_operator;
    size_t at = first;
    while (!dead_end[at] && !ends_hole(hole, at) && after_item(at) != Token::none) {
      allowance_.spend(1);
      loosest = std::min(loosest, precedence(tokens_, at));
      if (loosest < floor) return false;
      at = after_bindings_or_item(at);
      if (can_end_before(index, at, loosest) &&
          match_after_hole(index, {first, at}, hole.owns_comma_after ? 1 : 0)) {
        return true;
      }
    }
    // Unless the holes' texts were to blame, starting further on in this stretch fails too.
    for (size_t i = first; i != at && refusals == refusals_; i = after_bindings_or_item(i)) {
      dead_end[i] = true;
    }
    return false;
  }

  /// A hole beside an operator of the pattern is its operand: `${a} * ${b}` is not in `x + y * z`.
  size_t lowest_precedence_after(size_t index, size_t before) const {
    const size_t level = excerpts_ != nullptr ? no_operator : precedence(tokens_, before);
    // In `char *${name};` it is no operator.
    const bool declares =
        is_among(tokens_[before], "* ** & &&") && trim(pattern_.literals[index]) != tokens_[before];
    if (level == no_operator || declares || pattern_.holes[index].is_list) return 0;
    return level >= first_arithmetic && tokens_[before] != "**" ? level + 1 : level;
  }

  bool can_end_before(size_t index, size_t at, size_t loosest) {
    const Hole& hole = pattern_.holes[index];
    if (hole.is_list) return !hole.owns_comma_after || tokens_[at] == ",";
    const std::string_view next = trim_left(pattern_.literals[index + 1]);
    if (next.empty()) return at == all_.size() || !all_[at].extends_operand;
    if (excerpts_ != nullptr || !next.starts_with(tokens_[at])) return true;
    const size_t level = precedence(tokens_, at);
    if (level == no_operator || loosest >= level) return true;
    ++refusals_;
    return false;
  }

  bool hold_the_same(size_t a, size_t b) {
    if (pattern_.holes[a].in_string || pattern_.holes[b].in_string) {
      return judged_.holes[a].of(tokens_.text) == judged_.holes[b].of(tokens_.text);
    }
    const Range one = tokens_in(tokens_, judged_.holes[a]);
    const Range other = tokens_in(tokens_, judged_.holes[b]);
    if (one.size() != other.size()) return false;
    for (size_t i = 0; i < one.size(); ++i) {
      allowance_.spend(1);
      if (tokens_[one.begin + i] != tokens_[other.begin + i]) return false;
    }
    return true;
  }

  bool captures_agree() {
    for (size_t later = 1; later < taken_.size(); ++later) {
      size_t first = 0;
      while (pattern_.holes[first].capture != pattern_.holes[later].capture) ++first;
      if (first < later && !hold_the_same(first, later)) return false;
    }
    if (conditions_.empty()) return true;
    allowance_.spend_on_bytes(judged_.span.size());
    std::vector<std::string_view> texts;
    for (const Span span : capture_spans(judged_)) texts.push_back(span.of(tokens_.text));
    return conditions_.hold(texts);
  }

  /// The first literal token, or the first that is no string: `", ".join(${x})` is code.
  Span anchor(size_t end) const {
    size_t first_literal = end;
    size_t hole = 0;
    for (size_t at = first_; at < end; ++at) {
      for (; hole < taken_.size() && taken_[hole].begin <= at; ++hole) {
        if (!pattern_.holes[hole].in_string) at = std::max(at, taken_[hole].end);
      }
      if (at == end) break;
      if (!all_[at].is_quoted) return all_[at].span();
      first_literal = std::min(first_literal, at);
    }
    return all_[std::min(first_literal, end - 1)].span();
  }

  bool passes() {
    if (excerpts_ == nullptr) return captures_agree();
    // The holes at the ends are known only once the tree has spoken.
    const bool is_open = pattern_.starts_with_hole() || pattern_.ends_with_hole();
    if (!is_open && !captures_agree()) return false;
    const Verdict verdict = judge(judged_, tokens_, *excerpts_);
    is_unparsed_ = verdict == Verdict::unparsed;
    return is_unparsed_ || (verdict == Verdict::match && (!is_open || captures_agree()));
  }

  bool accept(size_t end) {
    found_.span = {all_[first_].begin, all_[end - 1].end};
    judged_ = found_;
    if (!passes()) {
      ++refusals_;
      return false;
    }
    judged_.anchor = anchor(end);
    return true;
  }

  const Pattern& pattern_;
  const CaptureConditions& conditions_;
  const Tokens& tokens_;
  const std::vector<Token>& all_;
  syntax::Excerpts* excerpts_;
  Allowance& allowance_;
  bool has_blocks_;
  size_t first_ = 0;
  Found found_;
  Found judged_;
  bool is_unparsed_ = false;
  std::vector<Range> taken_;
  std::vector<std::vector<bool>> dead_ends_;  ///< For each hole, tokens that it cannot go on from.
  size_t refusals_ = 0;
};

}  // namespace

std::vector<Found> search(const std::vector<Pattern>& patterns, const CaptureConditions& conditions,
                          const Subject& subject) {
  std::vector<Found> all;
  for (const Pattern& pattern : patterns) {
    Matcher matcher(pattern, conditions, subject.code, subject.excerpts, subject.allowance);
    Matcher by_tokens(pattern, conditions, subject.code, nullptr, subject.allowance);
    const size_t count = subject.code.operands().all.size();
    for (size_t at = 0; at < count; ++at) {
      if (!matcher.matches_at(at)) continue;
      if (matcher.found() != nullptr) {
        all.push_back(*matcher.found());
      } else if (by_tokens.matches_at(at)) {
        all.push_back(*by_tokens.found());
      }
    }
  }
  std::ranges::stable_sort(all, [](const Found& a, const Found& b) {
    return a.span.begin != b.span.begin ? a.span.begin < b.span.begin : a.span.end > b.span.end;
  });
  return all;
}

}  // namespace rewright::rules::pattern
