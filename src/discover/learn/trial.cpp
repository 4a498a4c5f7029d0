#include "discover/learn/trial.h"

#include <algorithm>
#include <set>

#include "discover/learn/tokens.h"
#include "rewright/plan/planner.h"
#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

namespace scope = syntax::scope;

/// With this many examples, a scope or a type of file that none of them has is left out.
constexpr size_t telling_edits = 20;
constexpr size_t telling_files = 8;

ptrdiff_t points_for(const Outcome& outcome) {
  constexpr ptrdiff_t cost_of_a_wrong_edit = 6;
  if (outcome.gain <= 0) return outcome.gain - cost_of_a_wrong_edit;
  return outcome.is_exact ? outcome.gain : 0;
}

template <typename Test>
ptrdiff_t points_among(const std::vector<Outcome>& outcomes, Test is_counted) {
  ptrdiff_t points = 0;
  for (const Outcome& outcome : outcomes) points += is_counted(outcome) ? points_for(outcome) : 0;
  return points;
}

struct ScopeChoice {
  std::string_view in;
  std::string_view not_in;
  syntax::ScopeFilter filter;
  /// It is chosen without an edit that speaks against a wider one.
  bool is_likely = false;
};

void fit_scope(LearnedRule& rule, std::vector<Outcome>& outcomes) {
  const bool has_many = score_of(outcomes).distinct >= telling_edits;
  const bool is_pattern = rule.kind == Guess::Kind::pattern;
  const ScopeChoice choices[] = {
      {"all", "", {}},
      {"docs", "", {scope::docs}, rule.kind != Guess::Kind::url || has_many},
      {"code", "", {scope::code}, is_pattern || has_many},
      {"all", "string", {scope::all, scope::string}},
      {"all", "docs", {scope::all, scope::docs}},
      {"docs", "sample", {scope::docs, scope::sample}},
      {"code", "sample", {scope::code, scope::sample}},
      {"comment", "", {scope::comment}},
      {"docstring", "", {scope::docstring}},
      {"prose", "", {scope::prose}},
      {"string", "", {scope::string}, has_many}};
  const ScopeChoice* best = nullptr;
  ptrdiff_t most = 0;
  for (const ScopeChoice& choice : choices) {
    const ptrdiff_t points = points_among(
        outcomes, [&](const Outcome& one) { return choice.filter.admits(one.scopes); });
    if (best == nullptr || points > most ||
        (points == most && choice.is_likely && !best->is_likely)) {
      best = &choice;
      most = points;
    }
  }
  rule.in = best->in == (is_pattern ? "code" : "all") ? "" : best->in;
  rule.not_in = best->not_in;
  std::erase_if(outcomes, [&](const Outcome& one) { return !best->filter.admits(one.scopes); });
}

/// Empty for a name that is no plain glob.
std::string glob_for(std::string_view path) {
  const std::string_view type = extension(path).empty() ? file_name(path) : extension(path);
  const bool is_plain = std::all_of(type.begin(), type.end(),
                                    [](char c) { return is_alnum(c) || is_one_of(c, "._-+"); });
  return !is_plain ? "" : (extension(path).empty() ? "" : "*") + std::string(type);
}

void fit_files(LearnedRule& rule, std::vector<Outcome>& outcomes,
               const std::vector<Excerpt>& excerpts) {
  std::set<std::string> globs;
  std::set<std::string_view> paths;
  for (const Outcome& outcome : outcomes) {
    if (outcome.gain <= 0) continue;
    globs.insert(glob_for(excerpts[outcome.excerpt].path));
    paths.insert(excerpts[outcome.excerpt].path);
  }
  if (globs.contains("")) return;

  const auto is_outside = [&](const Outcome& one) {
    return !globs.contains(glob_for(excerpts[one.excerpt].path));
  };
  const bool is_refuted_outside = std::any_of(outcomes.begin(), outcomes.end(), is_outside);
  if (!is_refuted_outside && (paths.size() < telling_files || globs.size() > 1)) return;
  std::erase_if(outcomes, is_outside);
  rule.files.assign(globs.begin(), globs.end());
}

}  // namespace

spec::Program program_of(const LearnedTransform& transform) {
  spec::Program program = spec::compile({spec::parse_transform("learned", transform.text())});
  // A diff shows only pieces of its files, in which nothing can be checked or mended.
  program.mends = program.checks = false;
  return program;
}

std::optional<std::vector<EditSet>> run_on(const LearnedTransform& transform,
                                           const std::vector<Excerpt>& excerpts,
                                           const std::vector<size_t>& chosen) {
  std::map<std::string, std::string> files;
  for (size_t index = 0; index < chosen.size(); ++index) {
    const Excerpt& excerpt = excerpts[chosen[index]];
    files[join_path(std::to_string(index), file_name(excerpt.path))] = excerpt.text();
  }
  plan::Plan plan;
  try {
    plan = plan::make_plan(program_of(transform), *tree::memory_tree(std::move(files)),
                           {.prefilter = transform.rules.size() > 1, .list_fixable = false});
  } catch (const Error&) {
    return std::nullopt;
  }
  if (!plan.errors.empty()) return std::nullopt;
  std::vector<EditSet> edits(chosen.size());
  for (plan::Change& change : plan.changes)
    edits[std::stoul(change.path)] = std::move(change.edits);
  return edits;
}

std::vector<Outcome> try_rule(const LearnedRule& rule, const std::vector<Excerpt>& excerpts,
                              const std::vector<size_t>& chosen) {
  std::vector<Outcome> outcomes;
  const std::optional<std::vector<EditSet>> edits = run_on({{rule}}, excerpts, chosen);
  for (size_t index = 0; edits && index < chosen.size(); ++index) {
    if ((*edits)[index].empty()) continue;
    const Excerpt& excerpt = excerpts[chosen[index]];
    const std::string text = excerpt.text();
    const bool can_be_lexed = is_valid_utf8(text);
    const syntax::Document document(excerpt.path, text);
    for (Revision& revision : revisions_of(excerpt, (*edits)[index])) {
      const Stretch& before = revision.before;
      const auto gain = static_cast<ptrdiff_t>(distance(before.text, before.goal)) -
                        static_cast<ptrdiff_t>(distance(revision.after, before.goal));
      const bool is_exact = gain == static_cast<ptrdiff_t>(distance(before.text, revision.after));
      const size_t offset = skip_while(text, revision.offset, is_blank);
      const syntax::Scopes scopes = can_be_lexed ? document.scopes().at(offset) : scope::all;
      outcomes.push_back({chosen[index], std::move(revision), scopes, gain, is_exact});
    }
  }
  return outcomes;
}

Score score_of(const std::vector<Outcome>& outcomes) {
  Score score;
  std::set<std::string_view> texts;
  for (const Outcome& outcome : outcomes) {
    score.points += points_for(outcome);
    if (outcome.gain <= 0) ++score.wrong;
    if (outcome.gain <= 0 || !outcome.is_exact) continue;
    ++score.right;
    texts.insert(trim(outcome.revision.before.text));
  }
  score.distinct = texts.size();
  return score;
}

void fit_limits(LearnedRule& rule, std::vector<Outcome>& outcomes,
                const std::vector<Excerpt>& excerpts) {
  if (rule.kind == Guess::Kind::spelling) return;
  fit_scope(rule, outcomes);
  fit_files(rule, outcomes, excerpts);
}

}  // namespace rewright::discover::learning
