#pragma once

#include <map>
#include <memory>
#include <vector>

#include "plan/edit_guard.h"
#include "plan/workpiece.h"
#include "rewright/lang/import_upkeep.h"
#include "rewright/rules/rule.h"

namespace rewright::plan {

using ResultsByPath = std::map<std::string, rules::RuleResult, std::less<>>;

/// One finder of one rule.
struct Step {
  size_t rule_index = 0;
  const rules::Rule* rule = nullptr;
  std::shared_ptr<const finder::Finder> finder;
  /// What it has found before the pass, in the text as that begins. Then all steps of the pass
  /// have, and none has found what an earlier one edits.
  const ResultsByPath* found = nullptr;
};

/// Runs rules on one file, and enters what they find in its draft.
class RuleRunner {
 public:
  RuleRunner(PlannedTree& tree, const spec::Program& program, const Options& options,
             Workpiece& piece);

  /// Whether the run and the rule's globs let the rule edit the file.
  bool may_edit(size_t rule_index) const;

  /// Returns the edits that it made. Where it may not edit, fixes become findings.
  /// For `quiet_until`, see finder::Matches.
  EditSet run(const Step& step, lang::Neighbours* neighbours, size_t quiet_until);
  /// Makes edits that follow from a rule's, and that do not count as its matches.
  EditSet make_mends(size_t rule_index, std::vector<finder::Match> mends);

 private:
  rules::RuleResult recall(const ResultsByPath& found);
  EditSet carry_out(const Step& step, rules::RuleResult result, lang::Neighbours* neighbours);
  /// False when the file is none of the rule's business.
  bool admit(size_t rule_index, bool must_follow, std::vector<finder::Match>& matches);
  void withhold_what_failed(size_t rule_index, std::vector<finder::Match>& matches);
  void check_syntax(const rules::Rule& rule, const syntax::Document& document,
                    std::vector<finder::Match>& matches);
  lang::ImportChanges plan_imports(const rules::Rule& rule, const syntax::Document& document,
                                   lang::Neighbours* neighbours,
                                   std::vector<finder::Match>& matches);
  EditSet enter_and_mend(size_t rule_index, std::vector<finder::Match> matches);
  EditSet enter(size_t rule_index, std::vector<finder::Match> matches);
  void note_findings(size_t rule_index, const std::vector<finder::Match>& matches);
  void note_source(size_t rule_index, const EditSet& edits);
  std::vector<size_t> findings_under(size_t rule_index, const EditSet& edits);
  void drop_settled(const std::vector<size_t>& findings);

  const spec::Program& program_;
  const Options& options_;
  Workpiece& piece_;
  FileNotes& notes_;
  EditGuard guard_;
  const std::vector<WithheldEdit>& withheld_;
  std::vector<OffsetMap> edits_since_found_;
};

bool moves_paths(const rules::Rule& rule);

}  // namespace rewright::plan
