#include "rules/pattern/deletion.h"

#include <algorithm>
#include <span>

#include "rewright/syntax/grouping.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "rules/pattern/bodies.h"
#include "rules/pattern/directives.h"
#include "rules/pattern/judge.h"
#include "rules/pattern/layout.h"

namespace rewright::rules::pattern {
namespace {

using syntax::Document;
namespace feature = syntax::feature;

/// A match with the `;` that closes it.
struct Doomed {
  const Found* found = nullptr;
  Range range;
  std::string_view obstacle;
};

class Deleter {
 public:
  Deleter(const Document& code, const std::vector<Found>& found)
      : code_(code), tokens_(code.operands()), text_(code.text()) {
    for (const Found& one : found) {
      Range range = tokens_in(tokens_, one.span);
      if (tokens_[range.end] == ";" && tokens_[range.end - 1] != ";") ++range.end;
      all_.push_back({&one, range, one.doubt});
    }
  }

  std::vector<Match> lines() {
    drop_inner([](const Doomed&) { return true; });
    for (Doomed& one : all_) {
      const bool ends_statement = tokens_[one.range.end - 1] == ";" && one.found->excerpt &&
                                  !ends_line(tokens_in(tokens_, one.found->span).end - 1);
      if (one.obstacle.empty() && (ends_statement || is_last_operand(one)) && !is_statement(one)) {
        one.obstacle = "the line is not deleted, as it ends a statement that starts above it";
      }
      if (one.obstacle.empty()) one.obstacle = body_obstacle(one.range);
    }
    std::vector<Match> matches;
    for_each_run(true, [&](std::span<Doomed> run) {
      const bool is_alone =
          starts_line(run.front().range.begin) && ends_line(run.back().range.end - 1);
      for (Doomed& one : run) {
        if (!is_alone) one.obstacle = "the line is not deleted, as it also holds other code";
        matches.push_back(one.obstacle.empty() ? Match{one.found->span} : finding(one));
      }
    });
    return matches;
  }

  std::vector<Match> statements() {
    for (Doomed& one : all_) {
      if (one.obstacle.empty() && !is_statement(one)) {
        one.obstacle = "this is not deleted, as it is only part of a statement";
      }
      if (one.obstacle.empty()) one.obstacle = body_obstacle(one.range);
    }
    drop_inner([](const Doomed& outer) { return outer.obstacle.empty(); });
    std::vector<Match> matches;
    for_each_run(false, [&](std::span<Doomed> run) {
      if (!run.front().obstacle.empty()) return matches.push_back(finding(run.front()));
      const bool needs_filler = empties_block({run.front().range.begin, run.back().range.end});
      if (needs_filler) {
        matches.push_back({span_of(run.front().range), Match::Kind::replaced, "pass"});
      }
      remove(run.subspan(needs_filler ? 1 : 0), matches);
    });
    return matches;
  }

 private:
  Span span_of(Range range) const {
    return {tokens_.all[range.begin].begin, tokens_.all[range.end - 1].end};
  }
  bool starts_line(size_t at) const { return at == 0 || tokens_.all[at].starts_line; }
  bool ends_line(size_t at) const { return at + 1 == tokens_.all.size() || starts_line(at + 1); }

  static Match finding(const Doomed& one) {
    return {one.found->span, Match::Kind::unfixable, "", std::string(one.obstacle),
            one.found->doubt.empty() ? Code::unsafe_edit : Code::unparsed};
  }

  /// What lies in a match that goes, goes with it.
  template <typename Goes>
  void drop_inner(Goes goes) {
    size_t gone_until = 0;
    std::erase_if(all_, [&](const Doomed& one) {
      if (one.range.begin < gone_until) return true;
      if (goes(one)) gone_until = one.range.end;
      return false;
    });
  }

  /// A run is matches with no token between them. One with an obstacle stands alone.
  template <typename Visit>
  void for_each_run(bool within_lines, Visit visit) {
    for (size_t first = 0, end = 0; first < all_.size(); first = end) {
      end = first + 1;
      while (end < all_.size() && all_[end - 1].range.end == all_[end].range.begin &&
             all_[end - 1].obstacle.empty() && all_[end].obstacle.empty() &&
             !(within_lines && starts_line(all_[end].range.begin)) &&
             !leaves_block(all_[first].range.begin, all_[end].range.begin)) {
        ++end;
      }
      visit(std::span(all_).subspan(first, end - first));
    }
  }

  bool is_statement(const Doomed& one) const {
    const Found& found = *one.found;
    if (found.excerpt) {
      return is_statements(found.excerpt->code.nodes(), found.excerpt->to_local(found.span));
    }
    const size_t first = one.range.begin;
    const size_t last = one.range.end - 1;
    const bool starts =
        first == 0 || is_among(tokens_[first - 1], "; { }") ||
        (starts_line(first) && (tokens_.all[first - 1].kind == Token::Kind::word ||
                                tokens_.all[first - 1].ends_operand || tokens_[first - 1] == ":"));
    const bool goes_on =
        last + 1 < tokens_.all.size() &&
        (tokens_.all[last + 1].kind == Token::Kind::mark || is_among(tokens_[last + 1], ") ]"));
    return starts && (tokens_[last] == ";" || (ends_line(last) && !goes_on));
  }

  /// As `f(a)` is after `x =`: without it, the next line would take its place.
  bool is_last_operand(const Doomed& one) const {
    const Found& found = *one.found;
    const size_t before = code_before(tokens_, one.range.begin);
    if (!found.excerpt || before >= tokens_.all.size() || !starts_line(one.range.begin) ||
        is_among(tokens_[before], "( [ { , ; }")) {
      return false;
    }
    const Span local = found.excerpt->to_local(found.span);
    return (found.excerpt->code.nodes().kinds_at(local) & kind::expression) != 0;
  }

  /// The first token from `at` on that is in no match.
  size_t next_kept(size_t at) const {
    for (;;) {
      const auto next =
          std::ranges::lower_bound(all_, at, {}, [](const Doomed& one) { return one.range.begin; });
      if (next == all_.end() || next->range.begin != at) return at;
      at = next->range.end;
    }
  }

  /// As `int a`, `T *a` and `int (*a)()` do in C.
  bool starts_declaration(size_t at) const {
    if (at + 1 >= tokens_.all.size() || tokens_.all[at].kind != Token::Kind::word ||
        is_among(tokens_[at], "return goto case do else sizeof asm __asm__")) {
      return false;
    }
    return tokens_.all[at + 1].kind == Token::Kind::word || is_among(tokens_[at + 1], "* **") ||
           is_among(tokens_[at], "void char short int long float double unsigned typeof");
  }

  /// In C a label needs a statement after it. Elsewhere it would name the next one.
  bool strands_label(Range range) const {
    const size_t name = range.begin - 2;
    if (range.begin < 2 || tokens_[name + 1] != ":") return false;
    if (code_.has(feature::directives)) {
      if (is_among(tokens_[name], "public protected private")) return false;
      const size_t next = next_kept(range.end);
      const bool is_c = syntax::parsed_language(code_) == syntax::language_named("c");
      return tokens_[next] == "}" || (is_c && starts_declaration(next));
    }
    return tokens_.all[name].kind == Token::Kind::word && tokens_[name] != "default" &&
           tokens_[name - 1] != "case" && tokens_[name - 1] != "," &&
           (starts_line(name) || is_among(tokens_[name - 1], "; { } ) else"));
  }

  /// Whether a string there would be a docstring, or a directive such as "use strict".
  bool is_in_prologue(size_t at) const {
    if (code_.has(feature::indented_blocks)) {
      return at == 0 || (tokens_[at - 1] == ":" &&
                         is_among(tokens_[block_keyword(tokens_, at - 1)], "def class"));
    }
    if (!code_.has(feature::optional_semicolons) || code_.has(feature::line_statements) ||
        !syntax::has_grammar(code_.language())) {
      return false;
    }
    while (at > 0 && (tokens_[at - 1] == ";" || tokens_.all[at - 1].kind == Token::Kind::string)) {
      --at;
    }
    return at == 0 || tokens_[at - 1] == "{";
  }

  bool promotes_string(Range range) const {
    if (!is_in_prologue(range.begin)) return false;
    const size_t first = next_kept(range.end);
    size_t end = first;
    while (end < tokens_.all.size() && tokens_.all[end].kind == Token::Kind::string &&
           (end == first || !starts_line(end))) {
      ++end;
    }
    return end > first && !leaves_block(range.begin, first) &&
           (ends_line(end - 1) || is_among(tokens_[end], "; }"));
  }

  /// Without its body, an `if` would take the next statement.
  std::string_view body_obstacle(Range range) const {
    if (follows_attribute(code_, range.begin)) {
      return "this is not deleted, as the attribute above it would pass to the next statement";
    }
    if (promotes_string(range)) {
      return "this is not deleted, as the string after it would become a docstring or a directive";
    }
    if (range.begin == 0 || !syntax::has_braceless_bodies(code_.language())) return {};
    const size_t before = range.begin - 1;
    if (starts_bare_body(code_, range.begin)) {
      return "this is not deleted, as it is the only body of an if, an else or a loop";
    }
    if (strands_label(range)) return "this is not deleted, as its label would lose its statement";
    const bool would_join = code_.has(feature::optional_semicolons) &&
                            !code_.has(feature::line_statements) && tokens_[range.end - 1] == ";" &&
                            tokens_.all[before].ends_operand && tokens_[before] != "}" &&
                            is_one_of(byte_at(tokens_[range.end], 0), "([`+-/");
    return would_join ? "this is not deleted, as the statements around it would become one" : "";
  }

  /// Whether Python's block with the token `first` has ended before the token `next`.
  bool leaves_block(size_t first, size_t next) const {
    if (!code_.has(feature::indented_blocks)) return false;
    if (next == tokens_.all.size()) return true;
    if (!starts_line(next)) return false;
    if (!starts_line(first) && tokens_[first - 1] == ":") return true;
    return indent_of(text_, tokens_.all[next].begin).size() <
           indent_of(text_, tokens_.all[first].begin).size();
  }

  bool empties_block(Range range) const {
    return range.begin > 0 && tokens_[range.begin - 1] == ":" &&
           leaves_block(range.begin, range.end);
  }

  /// Each goes with the blanks after it. Those that end a line take the blanks before them too,
  /// and the line itself when nothing is left of it.
  void remove(std::span<Doomed> run, std::vector<Match>& matches) const {
    size_t first = matches.size();
    for (const Doomed& one : run) {
      Span span = span_of(one.range);
      span.end = skip_while(text_, span.end, is_blank);
      if (matches.size() > first && matches.back().span.end != span.begin) first = matches.size();
      matches.push_back({span, Match::Kind::replaced});
      if (span.end < text_.size() && text_[span.end] != '\n') continue;
      size_t& begin = matches[first].span.begin;
      begin = skip_back_while(text_, begin, is_blank);
      if (begin == 0 || text_[begin - 1] == '\n') {
        matches.back().span.end = std::min(span.end + 1, text_.size());
      }
      first = matches.size();
    }
  }

  const Document& code_;
  const Tokens& tokens_;
  std::string_view text_;
  std::vector<Doomed> all_;
};

}  // namespace

std::vector<Match> matches_alone_on_lines(const Document& code, const std::vector<Found>& found) {
  return Deleter(code, found).lines();
}

std::vector<Match> delete_statements(const Document& code, const std::vector<Found>& found) {
  return Deleter(code, found).statements();
}

}  // namespace rewright::rules::pattern
