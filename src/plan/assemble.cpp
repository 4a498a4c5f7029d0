#include "plan/assemble.h"

#include <algorithm>

#include "rewright/text/escape.h"

namespace rewright::plan {
namespace {

void add_new_file(const tree::Tree& disk, const Item& item, Plan& plan) {
  Change change{.path = item.path(),
                .new_path = item.path(),
                .before = tree::fingerprint(""),
                .is_new = true};
  change.edits.add(
      {}, item.draft->byte_edits.apply(disk.reader()->read(item.entry.path, SIZE_MAX).bytes));
  plan.changes.push_back(std::move(change));
}

void add_change(const tree::Tree& disk, Item& item, Plan& plan) {
  if (item.is_new) return add_new_file(disk, item, plan);
  Draft& draft = *item.draft;
  Change change{item.entry.path, item.path(), item.entry.kind, std::move(draft.byte_edits)};
  if (!change.edits.empty()) change.before = *draft.before;
  change.followed_pages = std::move(draft.followed_pages);
  if (change.kind == tree::Kind::symlink) {
    change.old_target = disk.link_target(change.path);
    change.new_target = item.retarget ? *item.retarget : change.old_target;
  }
  if (!change.edits.empty() || change.moves() || change.old_target != change.new_target) {
    plan.changes.push_back(std::move(change));
  }
}

void drop_settled_findings(Draft& draft) {
  std::vector<bool> is_settled(draft.findings.size());
  for (const Draft::Unfixed& unfixed : draft.unfixed) {
    is_settled[unfixed.finding] = unfixed.is_settled;
    if (unfixed.is_settled) --draft.count_for(draft.findings[unfixed.finding].rule).unfixed;
  }
  const Finding* const first = draft.findings.data();
  std::erase_if(draft.findings,
                [&](const Finding& finding) { return is_settled[&finding - first]; });
}

void add_draft(const tree::Tree& disk, Item& item, Plan& plan) {
  Draft& draft = *item.draft;
  if (!draft.error.empty()) plan.errors.push_back(std::move(draft.error));
  if (!draft.skip_reason.empty()) plan.skipped.push_back({item.entry.path, draft.skip_reason});
  if (!draft.unfixed.empty()) drop_settled_findings(draft);
  for (const Draft::Count& count : draft.counts) {
    RuleTally& tally = plan.rules[count.rule];
    tally.matches += count.matches;
    tally.edits += count.edits;
    tally.unfixed += count.unfixed;
    ++tally.files;
  }
  if (!draft.findings.empty()) {
    if (!std::ranges::is_sorted(draft.findings, {}, &Finding::begin)) {
      std::ranges::stable_sort(draft.findings, {}, &Finding::begin);
    }
    plan.findings.push_back({item.entry.path, std::move(draft.findings)});
  }
  add_change(disk, item, plan);
  item.draft.reset();
}

std::string expected_text(const spec::Expectation& expectation) {
  const auto matches = [](size_t count) { return counted(count, "match", "matches"); };
  if (expectation.min == expectation.max) return matches(expectation.min);
  if (expectation.max == SIZE_MAX) return "at least " + matches(expectation.min);
  if (expectation.min == 0) return "at most " + matches(expectation.max);
  return fmt::format("{} to {}", expectation.min, matches(expectation.max));
}

void judge_expectations(const spec::Program& program, Plan& plan) {
  for (const spec::Expectation& expectation : program.expectations) {
    size_t found = 0;
    for (const RuleTally& tally : plan.rules) {
      if (finder::names_rule(expectation.id, tally.id)) found += tally.matches;
    }
    if (found >= expectation.min && found <= expectation.max) continue;
    plan.unmet_expectations.push_back(fmt::format("rule {} expects {}, but has {}", expectation.id,
                                                  expected_text(expectation), found));
  }
}

}  // namespace

void assemble(PlannedTree& tree, const spec::Program& program, Plan& plan) {
  for (const rules::Rule& rule : program.rules) plan.rules.push_back({rule.id, rule.message});
  plan.changes.reserve(
      std::ranges::count_if(tree.items(), [](const Item& item) { return item.draft != nullptr; }));
  for (Item& item : tree.items()) {
    if (item.was_scanned) ++plan.files_scanned;
    if (item.draft) add_draft(tree.disk(), item, plan);
  }
  const auto sort_by = [](auto& list, auto path) {
    if (!std::ranges::is_sorted(list, {}, path)) std::ranges::sort(list, {}, path);
  };
  sort_by(plan.changes, &Change::path);
  sort_by(plan.findings, &FileFindings::path);
  sort_by(plan.skipped, &tree::Skipped::path);
  if (plan.errors.empty()) judge_expectations(program, plan);
}

}  // namespace rewright::plan
