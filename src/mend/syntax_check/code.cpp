#include "mend/syntax_check/code.h"

#include <algorithm>

#include "mend/syntax_check/harmless.h"
#include "mend/syntax_check/units.h"
#include "rewright/syntax/logical_lines.h"
#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

using syntax::Fragment;

/// Parsing a byte takes as long as lexing this many.
constexpr size_t parse_cost = 40;

bool is_within_literal(const syntax::Document& document, Span span) {
  const syntax::Region* region = document.region_at(span.begin - (span.empty() ? 1 : 0));
  return region != nullptr && region->body.contains(span);
}

std::vector<CodeEdit> edits_in_code(const syntax::Document& before, const EditSet& edits,
                                    const EditIndexes& made, const syntax::Document& after) {
  std::vector<CodeEdit> in_code;
  size_t growth = 0;  // It wraps when the text has shrunk.
  for (const size_t index : made) {
    const Edit& edit = edits[index];
    const Span written{edit.span.begin + growth, edit.span.begin + growth + edit.text.size()};
    growth += edit.text.size() - edit.span.size();
    if (is_within_literal(before, edit.span) && is_within_literal(after, written)) continue;
    if (keeps_token_kinds(before, edits, index)) continue;
    Balance shift = balance_of(after, written);
    std::ranges::transform(shift, balance_of(before, edit.span), shift.begin(), std::minus());
    in_code.push_back({index, shift});
  }
  return in_code;
}

/// One fragment, tried with some of a unit's edits.
class FragmentTrial {
 public:
  FragmentTrial(const syntax::Document& before, const EditSet& edits,
                const syntax::Fragments& fragments, const Fragment& fragment, const Unit& unit)
      : before_(before),
        edits_(edits),
        language_(fragments.language()),
        fragment_(fragment),
        bodies_(fragments.bodies_in(fragment)) {
    // A body is needed when an edit changes it, or takes away a bracket of it.
    std::erase_if(bodies_, [&](Span body) {
      auto next = std::ranges::partition_point(
          unit.edits, [&](const CodeEdit& one) { return edits[one.index].span.end < body.begin; });
      for (; next != unit.edits.end() && edits[next->index].span.begin <= body.end; ++next) {
        const Span span = edits[next->index].span;
        if (span.overlaps(body) || body.contains(span) || next->shift != Balance{}) return true;
      }
      return false;
    });
    old_ = code_with({});
    frames_ = syntax::frames_for(old_, fragment.place, language_);
  }

  size_t size() const { return old_.size(); }

  /// The quick way to clear edits, with one parse.
  bool is_plainly_fine(const EditIndexes& made) const {
    const std::string code = code_with(made);
    if (has_lines()) return count_bad_lines(code) == 0;
    return !trim(code).empty() && syntax::parse_in(*frames_.front(), code, language_);
  }

  /// Whether the fragment parsed as it was, so that an error in it is new.
  bool can_judge() {
    if (has_lines()) {
      old_bad_lines_ = count_bad_lines(old_);
      return true;
    }
    std::erase_if(frames_, [&](const syntax::Frame* frame) {
      return !syntax::parse_in(*frame, old_, language_);
    });
    return !frames_.empty();
  }

  /// Only after can_judge().
  bool parses(const EditIndexes& made) const {
    const std::string code = code_with(made);
    if (has_lines()) return count_bad_lines(code) <= old_bad_lines_;
    const syntax::Language* widest = syntax::widest_language(before_);
    const auto fits = [&](const syntax::Frame* frame) {
      return syntax::parse_in(*frame, code, language_) ||
             (widest != nullptr && widest != &language_ && syntax::parse_in(*frame, code, *widest));
    };
    if (std::ranges::any_of(frames_, fits)) return true;
    return syntax::count_hard_spots(code, language_) > syntax::count_hard_spots(old_, language_) &&
           keeps_balance(made);
  }

  /// What can be told without a parse.
  bool keeps_balance(const EditIndexes& made) const {
    const auto is_balanced = [&](const std::string& code) {
      Balance balance = balance_of(syntax::Document("", code, &language_), {0, code.size()});
      balance.back() = 0;
      return balance == Balance{};
    };
    return !is_balanced(old_) || is_balanced(code_with(made));
  }

 private:
  bool has_lines() const {
    return fragment_.place == Fragment::Place::file &&
           before_.has(syntax::feature::indented_blocks);
  }

  size_t count_bad_lines(const std::string& code) const {
    const auto lines = syntax::logical_lines(syntax::Document("", code, &language_));
    return static_cast<size_t>(std::ranges::count_if(lines, [&](const syntax::LogicalLine& line) {
      return !syntax::parse_fragment(line.code.of(code), Fragment::Place::file, language_);
    }));
  }

  std::string code_with(const EditIndexes& made) const {
    std::string code;
    size_t at = fragment_.span.begin;
    auto body = bodies_.begin();
    const auto copy_up_to = [&](size_t end) {
      for (; body != bodies_.end() && body->end <= end; at = body++->end) {
        code += Span{at, body->begin}.of(before_.text());
      }
      code += Span{at, end}.of(before_.text());
    };
    for (const size_t index : made) {
      copy_up_to(edits_[index].span.begin);
      code += edits_[index].text;
      at = edits_[index].span.end;
    }
    copy_up_to(fragment_.span.end);
    return code;
  }

  const syntax::Document& before_;
  const EditSet& edits_;
  const syntax::Language& language_;
  Fragment fragment_;
  std::vector<Span> bodies_;
  std::string old_;
  std::vector<const syntax::Frame*> frames_;
  size_t old_bad_lines_ = 0;
};

class CodeCheck {
 public:
  CodeCheck(const syntax::Document& before, const EditSet& edits, const syntax::Document& after,
            Blame& blame)
      : before_(before),
        edits_(edits),
        after_(after),
        blame_(blame),
        fragments_(before),
        problem_("the file no longer parses as " +
                 std::string(syntax::title_of(fragments_.language()))) {}

  void run(const std::vector<CodeEdit>& in_code) {
    for (const Unit& unit : units_of(fragments_, before_.text(), edits_, in_code)) check(unit);
  }

 private:
  using Test = std::function<bool(const EditIndexes&)>;

  FragmentTrial trial_of(const Fragment& fragment, const Unit& unit) const {
    return {before_, edits_, fragments_, fragment, unit};
  }

  void check(const Unit& unit) {
    EditIndexes made;
    for (const CodeEdit& edit : unit.edits) made.push_back(edit.index);
    // An item alone does not show that it has lost its comma.
    const bool is_item = unit.fragment.place == Fragment::Place::list;
    FragmentTrial own =
        trial_of(is_item ? fragments_.with_neighbours(unit.fragment) : unit.fragment, unit);
    if (own.is_plainly_fine(made)) return;

    // What is no statement alone may be one with the next, or leave the last without its end.
    FragmentTrial wide = trial_of(fragments_.with_neighbours(unit.fragment), unit);
    const bool has_own = own.can_judge();
    if (!before_.has(syntax::feature::indented_blocks) && wide.can_judge()) {
      return judge(made, wide.size(), [&](const EditIndexes& some) { return wide.parses(some); });
    }
    if (has_own) {
      return judge(made, own.size(), [&](const EditIndexes& some) { return own.parses(some); });
    }
    const Span hull{edits_[made.front()].span.begin, edits_[made.back()].span.end};
    const std::optional<Fragment> list = fragments_.list_around(hull);
    if (FragmentTrial inner = trial_of(list.value_or(unit.fragment), unit);
        list && inner.can_judge() && keeps_its_brackets(unit)) {
      return judge(made, inner.size(), [&](const EditIndexes& some) { return inner.parses(some); });
    }
    judge(made, own.size(), [&](const EditIndexes& some) { return own.keeps_balance(some); });
  }

  /// An edit such as `a, b` to `a)(b` is not to be judged inside the old brackets.
  bool keeps_its_brackets(const Unit& unit) const {
    return std::ranges::all_of(unit.edits, [&](const CodeEdit& one) {
      const std::string& text = edits_[one.index].text;
      return text.find_first_of(")]") >= text.find_first_of("([");
    });
  }

  void judge(const EditIndexes& made, size_t size, const Test& passes) {
    if (passes(made) || parses_whole()) return;
    const auto run = [&](const EditIndexes& some) { return passes(some) ? Failure() : problem_; };
    blame_.find(made, problem_, {run, parse_cost * size});
  }

  /// The whole file has the last word, as edits in different statements may work together.
  bool parses_whole() {
    constexpr size_t largest_file = 1'000'000;
    if (!parses_whole_) {
      parses_whole_ =
          after_.text().size() <= largest_file && !before_.has(syntax::feature::indented_blocks) &&
          !before_.has(syntax::feature::directives) && after_.tree() != nullptr &&
          !after_.tree()->has_error() &&
          syntax::follows_language(*after_.tree(), after_.text(), fragments_.language());
    }
    return *parses_whole_;
  }

  const syntax::Document& before_;
  const EditSet& edits_;
  const syntax::Document& after_;
  Blame& blame_;
  syntax::Fragments fragments_;
  std::string problem_;
  std::optional<bool> parses_whole_;
};

void check_blocks(const syntax::Document& before, const EditSet& edits, Blame& blame) {
  const size_t old_errors = syntax::count_block_errors(before);
  const auto run = [&](const EditIndexes& made) -> Failure {
    const std::string text = only(edits, made).apply(before.text());
    if (syntax::count_block_errors({"", text, before.language()}) <= old_errors) return {};
    return "this leaves a block empty, or a line where no block has room for it";
  };
  const EditIndexes made = blame.cleared();
  if (const Failure problem = run(made))
    blame.find(made, *problem, {run, 3 * before.text().size()});
}

}  // namespace

void check_code(const syntax::Document& before, const EditSet& edits, const EditIndexes& made,
                const syntax::Document& after, Blame& blame) {
  const std::vector<CodeEdit> in_code = edits_in_code(before, edits, made, after);
  if (in_code.empty()) return;
  CodeCheck(before, edits, after, blame).run(in_code);
  if (!before.has(syntax::feature::indented_blocks)) return;
  if (!blame.is_empty() || syntax::count_block_errors(after) > 0)
    check_blocks(before, edits, blame);
}

}  // namespace rewright::mend
