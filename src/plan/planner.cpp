#include "rewright/plan/planner.h"

#include <algorithm>

#include "plan/arrivals.h"
#include "plan/assemble.h"
#include "plan/batch.h"
#include "plan/dense_files.h"
#include "plan/final_check.h"
#include "plan/formatter.h"
#include "plan/pass.h"
#include "plan/redirect_pass.h"
#include "plan/repository_state.h"
#include "plan/rule_view.h"
#include "plan/tree_work.h"
#include "rewright/syntax/memory_limit.h"

namespace rewright::plan {
namespace {

/// Null unless a rule would gain by one.
std::unique_ptr<WordIndex> word_index_for(const spec::Program& program, const Options& options) {
  std::vector<std::string> all;
  size_t rules = 0;
  for (const rules::Rule& rule : program.rules) {
    if (rule.tree_rule() == nullptr) continue;
    const std::vector<std::string> words = rule.tree_rule()->sought_words();
    all.insert(all.end(), words.begin(), words.end());
    rules += words.empty() ? 0 : 1;
  }
  return rules > 0 && options.prefilter ? std::make_unique<WordIndex>(all, rules > 1) : nullptr;
}

/// Rules that judge each file on its own share a pass. A tree rule ends it, as it must see the
/// result.
void run_rules(PlannedTree& tree, const spec::Program& program, const Options& options) {
  const std::unique_ptr<WordIndex> words = word_index_for(program, options);
  std::vector<Step> steps;
  for (size_t index = 0; index < program.rules.size(); ++index) {
    const rules::Rule& rule = program.rules[index];
    if (rule.tree_rule() == nullptr) {
      steps.push_back(
          {index, &rule, std::get<std::shared_ptr<const finder::Finder>>(rule.behaviour)});
      continue;
    }
    run_pass(tree, program, std::exchange(steps, {}), options);

    if (const size_t count = run_batch(tree, program, index, options, words.get()); count > 0) {
      index += count - 1;
      continue;
    }
    for (auto stage = std::get<std::shared_ptr<const finder::TreeRule>>(rule.behaviour); stage;) {
      if (words) words->update(tree, options);
      RuleView view(tree, program, index, options, RuleView::Use::rule, words.get());
      finder::TreeWork work;
      try {
        work = stage->prepare(view);
      } catch (const Error& error) {
        fail("rule {}: {}", rule.id, error.what());
      }
      view.finish_preparing();
      for (const auto& finder : work.finders) steps.push_back({index, &rule, finder});
      run_pass(tree, program, std::exchange(steps, {}), options, words.get());
      plan_path_changes(tree, work, index, options);
      stage = work.then;
    }
  }
  run_pass(tree, program, steps, options);
}

/// One that a rule moves may be gone, on a second run.
void require_published_folders(const tree::Tree& tree, const spec::Program& program) {
  for (const finder::Publishing::Address& address : program.publishing.addresses) {
    const auto moves_it = [&](const rules::Rule& rule) {
      return rule.tree_rule() != nullptr &&
             finder::MoveMap(rule.tree_rule()->declared_moves()).find(address.folder) != nullptr;
    };
    if (address.folder.empty() || tree.kind(address.folder) == tree::Kind::directory ||
        std::ranges::any_of(program.rules, moves_it))
      continue;
    fail("there is no directory {} to publish at {}\n  help: give its path from the root",
         address.folder, address.url);
  }
}

/// Adds the edits that fail a check to `failed`.
Plan plan_once(const spec::Program& program, const tree::Tree& tree, const Options& options,
               const WithheldEdits& withheld, WithheldEdits& failed) {
  const bool needs_whole_root = std::ranges::any_of(
      program.rules, [](const rules::Rule& rule) { return rule.tree_rule() != nullptr; });
  tree::Listing listing =
      tree.list(needs_whole_root ? tree::Tree::Extent::whole_root : tree::Tree::Extent::selected,
                options.threads);

  Plan plan;
  plan.skipped = std::move(listing.skipped);
  plan.errors = std::move(listing.errors);
  plan.notices = notices_of(listing, program);
  listing.is_whole |= needs_whole_root;
  PlannedTree planned(tree, listing, withheld);
  try {
    require_whole_checkout(tree, program);
    if (!options.is_replay) require_published_folders(tree, program);
    run_rules(planned, program, options);
    mend_and_check(planned, program, options, failed);
    if (program.checks) check_arrived_links(planned, program, options);
    if (program.publishing.adds_redirects) run_redirect_pass(planned, program, options);
    if (program.sorts || program.align || program.wrap > 0)
      run_layout_pass(planned, program, options);
    if (failed.empty()) run_formatters(planned, options);
  } catch (const Error& error) {
    // How far other threads had come is a matter of chance, so none of their work is reported.
    plan.errors.emplace_back(error.what());
    planned.items().clear();
  }
  assemble(planned, program, plan);
  planned.notes().add_to(plan);
  report_moves_in_git(tree, program, plan);
  planned.discard();
  return plan;
}

/// Starts again without each file that turns out to be too dense, so that none is half edited.
Plan plan_within_memory(const spec::Program& program, const tree::Tree& tree, Options& options,
                        const WithheldEdits& withheld, WithheldEdits& failed) {
  std::optional<syntax::MemoryLimit> limit;
  if (options.limits_memory) limit.emplace();
  for (;; failed.clear()) {
    try {
      Plan plan = plan_once(program, tree, options, withheld, failed);
      list_dense_files(options.dense_files, program, plan);
      return plan;
    } catch (const TooDense& excess) {
      const size_t known = options.dense_files.size();
      options.dense_files.insert(excess.paths.begin(), excess.paths.end());
      if (options.dense_files.size() > known) continue;
      return {.errors = {
                  fmt::format("{}\n  help: --max-filesize 256M lifts the limit", excess.what())}};
    }
  }
}

std::string endless_withholding(const WithheldEdits& failed, const spec::Program& program) {
  const auto& [path, edits] = *failed.begin();
  return fmt::format(
      "{}: rule {}: each edit that is withheld makes another one fail\n"
      "  help: exclude the file and change it by hand, or pass --no-check",
      path, program.rules[std::min_element(edits.begin(), edits.end())->rule].id);
}

}  // namespace

// Whether a link still leads somewhere shows only in the final tree. So a run in which an edit must
// be withheld for that is planned again without it, which is how later rules never see the edit.
Plan make_plan(const spec::Program& program, const tree::Tree& tree, const Options& options) {
  constexpr int most_rounds = 12;
  Options narrowed = options;
  WithheldEdits withheld;
  for (int round = 1;; ++round) {
    WithheldEdits failed;
    Plan plan = plan_within_memory(program, tree, narrowed, withheld, failed);
    if (!failed.empty() && round == most_rounds)
      plan.errors.push_back(endless_withholding(failed, program));
    if (failed.empty() || !plan.errors.empty()) return plan;
    for (auto& [path, edits] : failed) {
      std::vector<WithheldEdit>& all = withheld[path];
      all.insert(all.end(), edits.begin(), edits.end());
      // Threads add them in any order, and the first reason for an edit is the one that is given.
      std::ranges::sort(all, [](const WithheldEdit& a, const WithheldEdit& b) {
        return a < b || (!(b < a) && a.reason < b.reason);
      });
    }
  }
}

Rehearsal rehearse(const spec::Program& program, const std::string& path, const std::string& bytes,
                   const Options& options) {
  Plan plan = make_plan(program, *tree::memory_tree({{path, bytes}}), options);
  std::string after = plan.changes.empty() ? bytes : plan.changes[0].edits.apply(bytes);
  return {std::move(plan), std::move(after)};
}

}  // namespace rewright::plan
