#include "rewright/discover/learn.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "discover/learn/imports.h"
#include "discover/learn/moves.h"
#include "discover/learn/old_files.h"
#include "discover/learn/reach.h"
#include "discover/learn/search.h"
#include "discover/learn/tally.h"
#include "discover/learn/tokens.h"
#include "discover/learn/trial.h"
#include "rewright/plan/planner.h"
#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::discover {
namespace learning {
namespace {

constexpr size_t most_examples = 2;
constexpr size_t most_guesses = 5;

/// The diff's old text, as it was and after the moves.
struct Evidence {
  std::vector<Excerpt> original;
  std::vector<Excerpt> moved;

  std::vector<size_t> all() const {
    std::vector<size_t> indexes(original.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    return indexes;
  }

  /// What the real engine makes of the chosen excerpts.
  Lesson check(const LearnedTransform& transform, const std::vector<size_t>& chosen) const {
    Lesson lesson;
    for (auto first = chosen.begin(); first != chosen.end();) {
      // A commit is not judged by the rules of later ones.
      const size_t commit = moved[*first].commit;
      const std::vector<size_t> some(first, std::find_if(first, chosen.end(), [&](size_t index) {
                                       return moved[index].commit != commit;
                                     }));
      first += std::ssize(some);
      LearnedTransform so_far = transform;
      so_far.mends = true;
      std::erase_if(so_far.rules, [&](const LearnedRule& rule) { return rule.commit > commit; });
      const std::optional<std::vector<EditSet>> edits = run_on(so_far, moved, some);
      for (size_t index = 0; index < some.size(); ++index) {
        Excerpt result = moved[some[index]];
        if (edits) revise(result, revisions_of(result, (*edits)[index]));
        add_to_tally(original[some[index]], std::move(result), lesson);
      }
    }
    return lesson;
  }
};

size_t widest_line(std::string_view text) {
  size_t widest = 0;
  for (const std::string_view line : split_lines(text))
    widest = std::max(widest, display_width(line));
  return widest;
}

bool moves_words(const Stretch& stretch) {
  return !stretch.text.empty() && stretch.text != stretch.goal &&
         split_lines(stretch.goal).size() > 1;
}

bool shifts_line(const Stretch& stretch) {
  return stretch.text != stretch.goal &&
         skip_while(stretch.text, 0, is_blank) != skip_while(stretch.goal, 0, is_blank);
}

/// Turns on `align`, and `wrap` at the best width, where that reproduces more of the diff.
void fit_layout(LearnedTransform& transform, const Evidence& evidence) {
  constexpr size_t most_excerpts = 300;
  std::vector<size_t> chosen;
  size_t widest = 0;
  bool has_only_reflow = false;
  for (size_t index = 0; index < evidence.original.size() && chosen.size() < most_excerpts;
       ++index) {
    const std::string text = evidence.original[index].text();
    const syntax::Document document(evidence.original[index].path, text);
    size_t end = 0;
    for (const Stretch& stretch : evidence.original[index].stretches) {
      end += stretch.text.size();
      if (!moves_words(stretch) && !shifts_line(stretch)) continue;
      if (chosen.empty() || chosen.back() != index) chosen.push_back(index);
      const size_t last = skip_back_while(text, end, is_space) - 1;
      if (!moves_words(stretch) || trim(stretch.text).empty() ||
          (document.scopes().at(last) & syntax::scope::docs) == 0)
        continue;
      widest = std::max(widest, widest_line(stretch.goal));
      has_only_reflow |= distance(stretch.text, stretch.goal) == 0;
    }
  }
  if (chosen.empty() || transform.rules.empty()) return;

  const auto merit = [&](const LearnedTransform& tried) {
    const Lesson lesson = evidence.check(tried, chosen);
    return static_cast<ptrdiff_t>(lesson.reproduced) - static_cast<ptrdiff_t>(lesson.overreach);
  };
  ptrdiff_t best = merit(transform);
  const auto keep_if_better = [&](size_t wrap, bool align, bool or_as_good) {
    const ptrdiff_t points = merit({transform.rules, wrap, align});
    if (points < best || (points == best && !or_as_good)) return;
    best = points;
    transform.wrap = wrap;
    transform.align = align;
  };
  keep_if_better(0, true, false);
  if (widest == 0) return;
  // The usual widths come first, and so win a tie.
  for (const size_t width : {size_t{80}, size_t{79}, size_t{72}, size_t{88}, size_t{100},
                             size_t{120}, (widest + 9) / 10 * 10, widest, widest + 1, widest + 2}) {
    const bool is_near = width >= widest && width < widest + 10;
    keep_if_better(width, transform.align, has_only_reflow && transform.wrap == 0 && is_near);
  }
}

/// Turns on `sort` where more files then come out as the diff has them.
void fit_sort(LearnedTransform& transform, const Evidence& evidence) {
  const auto count_exact = [&](bool sorts) {
    LearnedTransform tried = transform;
    tried.sort = sorts;
    tried.mends = true;
    const auto edits = run_on(std::move(tried), evidence.moved, evidence.all());
    size_t count = 0;
    for (size_t index = 0; edits && index < edits->size(); ++index) {
      const std::string result = (*edits)[index].apply(evidence.moved[index].text());
      count += result == evidence.original[index].goal() ? 1 : 0;
    }
    return count;
  };
  transform.sort = !transform.rules.empty() && count_exact(true) > count_exact(false);
}

/// Keeps the examples that hold by themselves. A line from a docstring or comment gets its frame.
void settle_examples(LearnedRule& rule, const LearnedTransform& transform) {
  constexpr std::pair<std::string_view, std::string_view> frames[] = {
      {"", ""},           {"\"\"\"\n", "\"\"\"\n"},     {"/*\n", "*/\n"},
      {"```\n", "```\n"}, {"s = \"\"\"\n", "\"\"\"\n"}, {"<!--\n", "-->\n"}};
  const std::vector<RuleExample> places = std::exchange(rule.examples, {});
  const spec::Program program =
      program_of({{rule}, transform.wrap, transform.align, transform.sort});
  for (RuleExample place : places) {
    if (std::ranges::count(transform.exclude, "/" + escape_glob(place.file)) > 0)
      place.file.insert(0, "example/");
    const auto is_same = [&](const RuleExample& kept) {
      return kept.before.find(trim(place.before)) != std::string::npos;
    };
    if (rule.examples.size() == most_examples) break;
    if (!is_valid_utf8(place.before) || !is_valid_utf8(place.file) ||
        std::any_of(rule.examples.begin(), rule.examples.end(), is_same)) {
      continue;
    }
    for (const auto& frame : frames) {
      const auto framed = [&](const std::string& text) {
        return std::string(frame.first) + text + std::string(frame.second);
      };
      plan::Rehearsal result =
          plan::rehearse(program, place.file, framed(place.before), {.is_example = true});
      if (!result.plan.errors.empty() || result.after == framed(place.before)) continue;
      const bool goes_on =
          plan::rehearse(program, place.file, result.after, {.is_example = true}).after !=
          result.after;
      if (goes_on && rule.examples.empty())
        rule.notes.emplace_back("It matches what it writes, so apply it to each file only once.");
      rule.examples.push_back({place.file, framed(place.before), std::move(result.after)});
      break;
    }
  }
}

std::vector<LearnedRule> take_guesses(std::vector<LearnedRule>& rules) {
  std::vector<LearnedRule> guesses;
  for (LearnedRule& rule : std::exchange(rules, {}))
    (rule.doubt.empty() ? rules : guesses).push_back(std::move(rule));
  return guesses;
}

void add_whole_files(const std::vector<FilePatch>& files, const LearnedMoves& moves,
                     Lesson& lesson) {
  constexpr std::string_view descriptions[] = {
      "", "a new file", "a deleted file", "a binary file", "a merge", "a link or submodule"};
  for (const FilePatch& file : files) {
    if (file.kind != FilePatch::Kind::edited) {
      ++lesson.edits;
      lesson.unexplained.push_back(
          {file.path, 0, std::string(descriptions[static_cast<size_t>(file.kind)])});
    }
    if (file.moved_from.empty()) continue;
    ++lesson.edits;
    if (std::binary_search(moves.reproduced.begin(), moves.reproduced.end(), file.moved_from)) {
      ++lesson.reproduced;
    } else {
      lesson.unexplained.push_back({file.moved_from, 0, "a move to " + file.path});
    }
  }
}

}  // namespace
}  // namespace learning

Lesson learn(std::string_view name, std::string_view diff, const tree::Tree* tree,
             const plan::Options& options) {
  using namespace learning;
  const std::vector<FilePatch> files = read_patch(name, diff);
  Evidence evidence{excerpts_of(files, tree)};
  const LearnedMoves moves = learn_moves(files, evidence.original, tree);
  evidence.moved = evidence.original;
  bool has_moved_imports = false;
  for (size_t index = 0; index < moves.edits.size(); ++index) {
    revise(evidence.moved[index], revisions_of(evidence.moved[index], moves.edits[index]));
    has_moved_imports |= undo_sorting_of_imports(evidence.moved[index]);
    anchor_added_lines(evidence.moved[index]);
  }

  LearnedTransform transform{search_rules(evidence.moved)};
  std::vector<LearnedRule> guesses = take_guesses(transform.rules);
  std::ranges::stable_sort(guesses, std::greater(), &LearnedRule::edits);
  guesses.resize(std::min(guesses.size(), most_guesses));
  std::ranges::copy_if(guesses, std::back_inserter(transform.rules), is_accepted);
  const size_t elsewhere =
      tree == nullptr ? 0 : note_reach(transform, files, evidence.original, *tree, options);
  guesses = take_guesses(transform.rules);

  learn_imports(transform.rules, evidence.moved);
  fit_layout(transform, evidence);
  Lesson lesson = evidence.check(transform, evidence.all());
  const bool is_incidental =
      lesson.reproduced * (tree != nullptr && elsewhere == 0 ? 3 : 10) < lesson.edits;
  if (lesson.reproduced == 0 || is_incidental) {
    for (const LearnedRule& rule : transform.rules)
      guesses.emplace_back(rule).doubt = lesson.reproduced == 0
                                             ? "it makes none of the edits exactly"
                                             : "most of the diff follows no rule";
    transform = {};
    lesson = evidence.check(transform, evidence.all());
  }
  if (has_moved_imports) fit_sort(transform, evidence);
  add_whole_files(files, moves, lesson);
  for (LearnedRule& rule : transform.rules) settle_examples(rule, transform);
  if (moves.rule && transform.rules.empty() && lesson.reproduced * 2 < lesson.edits) {
    guesses.emplace_back(*moves.rule).doubt = "most of the diff follows no rule";
  } else if (moves.rule) {
    transform.rules.insert(transform.rules.begin(), *moves.rule);
    if (moves.wider) guesses.push_back(*moves.wider);
  }
  lesson.rules = transform.rules.size();
  lesson.elsewhere = elsewhere;
  for (LearnedRule& guess : guesses) {
    guess.examples.clear();
    if (lesson.rules > 0 || !guess.is_looser) transform.rules.push_back(std::move(guess));
  }
  lesson.guesses = transform.rules.size() - lesson.rules;
  lesson.transform = transform.text();
  return lesson;
}

}  // namespace rewright::discover
