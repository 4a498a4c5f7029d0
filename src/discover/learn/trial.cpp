#include "discover/learn/trial.h"

#include "discover/learn/tokens.h"
#include "rewright/plan/planner.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::discover::learning {

spec::Program program_of(const LearnedTransform& transform) {
  spec::Program program = spec::compile({spec::parse_transform("learned", transform.text())});
  // Files are tried apart from their tree, or in pieces, where nothing can be checked.
  program.checks = false;
  program.mends = transform.mends;
  return program;
}

std::string path_for_trial(const Excerpt& excerpt) {
  const std::string path = normalize_path(excerpt.path);
  return leaves_root(path) ? std::string(file_name(path)) : path;
}

std::optional<std::vector<EditSet>> run_on(LearnedTransform transform,
                                           const std::vector<Excerpt>& excerpts,
                                           const std::vector<size_t>& chosen) {
  // Each excerpt lies in a numbered folder of its own.
  for (LearnedRule& rule : transform.rules) {
    for (std::string& glob : rule.files) glob.insert(0, glob.starts_with('/') ? "/*" : "");
  }
  std::map<std::string, std::string> files;
  for (size_t index = 0; index < chosen.size(); ++index) {
    const Excerpt& excerpt = excerpts[chosen[index]];
    files[join_path(std::to_string(index), path_for_trial(excerpt))] = excerpt.text();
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

bool is_accepted(LearnedRule rule) {
  rule.doubt.clear();
  try {
    program_of({{rule}});
    return true;
  } catch (const Error&) {
    return false;
  }
}

Trial try_rule(LearnedRule rule, const std::vector<Excerpt>& excerpts,
               const std::vector<size_t>& chosen) {
  // The engine is slow to prove that a pattern for code alone can be code. Programs have no prose,
  // so this spares the proof and changes no match.
  if (rule.kind == LearnedRule::Kind::pattern && rule.in.empty()) rule.in = {"code", "prose"};
  Trial trial;
  const std::optional<std::vector<EditSet>> edits = run_on({{rule}}, excerpts, chosen);
  for (size_t index = 0; edits && index < chosen.size(); ++index) {
    if ((*edits)[index].empty()) continue;
    for (Revision& revision : revisions_of(excerpts[chosen[index]], (*edits)[index])) {
      const Stretch& before = revision.before;
      const size_t wanted = distance(before.text, before.goal);
      const size_t made = distance(before.text, revision.after);
      const size_t left = distance(revision.after, before.goal);
      Outcome::Verdict verdict = Outcome::Verdict::unknown;
      if (left + made == wanted && made > 0) {
        verdict = Outcome::Verdict::right;
        ++trial.right;
        trial.points += made;
      } else if (left >= wanted && !before.goal.empty() &&
                 wanted <= tokens_of(before.text).size()) {
        verdict = Outcome::Verdict::wrong;
        ++trial.wrong;
        trial.otherwise += left == wanted ? 1 : 0;
      }
      trial.outcomes.push_back({chosen[index], std::move(revision), verdict});
    }
  }
  return trial;
}

}  // namespace rewright::discover::learning
