#include "plan/link_pass.h"

#include <algorithm>
#include <set>

#include "plan/pass.h"
#include "plan/prefilter.h"
#include "plan/rule_view.h"
#include "rewright/mend/mend.h"
#include "rewright/text/span_list.h"

namespace rewright::plan {
namespace {

using finder::Code;

struct BlamedLink {
  mend::StaleLink link;
  Cause cause;
};

/// By item. Nothing is changed meanwhile, since blame is read from other files' drafts.
std::vector<std::vector<BlamedLink>> find_stale_links(
    PlannedTree& tree, const spec::Program& program, const Options& options,
    std::vector<mend::ChangedPage> changed_pages) {
  const PlannedTree untouched = tree.as_on_disk();
  const RuleView old_tree(untouched, program, program.rules.size() - 1, options);
  const RuleView new_tree(tree, program, program.rules.size() - 1, options);
  const mend::LinkCheck check(old_tree, new_tree, std::move(changed_pages));
  const Prefilter prefilter({options.prefilter ? check.needles() : match::Needles::every_file()});

  std::vector<std::vector<BlamedLink>> stale(tree.items().size());
  for_each_file(tree, options, [&](Item& item, tree::Reader& reader) {
    const bool is_due = item.draft && item.draft->needs_link_check;
    if (!is_due && (!item.is_listed || !check.may_link(item.path()))) return;
    const std::optional<std::string_view> bytes = read_if_text(item, reader, options);
    if (!bytes || (!is_due && reads_as_its_bytes(item.path(), *bytes) &&
                   prefilter.candidates(*bytes).empty()))
      return;
    Workpiece piece(item, *bytes);
    for (mend::StaleLink& link : check.stale_links(piece.revision())) {
      const Item& culprit = tree.items()[tree.find_on_disk(link.cause_path).value()];
      if (!culprit.draft || culprit.draft->sources.empty()) continue;
      Cause cause = cause_of(culprit, link.cause);
      stale[tree.index_of(item)].push_back({std::move(link), std::move(cause)});
    }
  });
  return stale;
}

/// A tree rule that leaves a definition or a module behind says so once, and not at each import.
std::set<size_t> rules_that_leave_imports_broken(const PlannedTree& tree,
                                                 const spec::Program& program) {
  std::set<size_t> rules;
  for (const Item& item : tree.items()) {
    if (!item.draft) continue;
    for (const Finding& finding : item.draft->findings) {
      if (finding.code == Code::broken_import && program.rules[finding.rule].tree_rule() != nullptr)
        rules.insert(finding.rule);
    }
  }
  return rules;
}

class LinkSettler {
 public:
  LinkSettler(PlannedTree& tree, const spec::Program& program, const Options& options,
              Problems& problems)
      : tree_(tree),
        program_(program),
        options_(options),
        problems_(problems),
        explaining_rules_(rules_that_leave_imports_broken(tree, program)) {}

  void settle(Workpiece& piece, const std::vector<BlamedLink>& links) const {
    RuleRunner runner(tree_, program_, options_, piece);
    Problems::InFile problems(problems_, piece);
    std::vector<finder::Match> mends;
    size_t mending_rule = 0;
    for (const auto& [link, cause] : links) {
      mend::Problem problem = link.problem;
      if (problems.is_exempt(cause.rule, problem.span)) continue;
      if (!link.mend || !program_.mends) {
        const bool is_explained =
            problem.code == Code::broken_import && explaining_rules_.contains(cause.rule);
        if (program_.checks && !is_explained) problems.settle(problem, cause);
      } else if (!runner.may_edit(cause.rule)) {
        problem.message += ", but the file is excluded";
        problems.report(problem, cause.rule);
      } else {
        piece.draft().followed_pages.insert(link.cause_path);
        mending_rule = std::max(mending_rule, cause.rule);
        mends.push_back({link.mend->span, finder::Match::Kind::replaced, link.mend->text,
                         syntax::in_part(problem.part, problem.message), problem.code, true});
      }
    }
    if (mends.empty()) return;

    // The new anchors may in turn upset a table.
    const std::string unmended(piece.text());
    const EditSet edits = runner.make_mends(mending_rule, std::move(mends));
    const syntax::Document& after = piece.revision().after;
    const syntax::Document before(after.path(), unmended, after.language());
    piece.edit(mend::mend_structure({before, edits, after}, mend::Margin::is_kept).edits);
  }

 private:
  PlannedTree& tree_;
  const spec::Program& program_;
  const Options& options_;
  Problems& problems_;
  std::set<size_t> explaining_rules_;
};

}  // namespace

void run_link_pass(PlannedTree& tree, const spec::Program& program, const Options& options,
                   std::vector<mend::ChangedPage> changed_pages, Problems& problems) {
  tree.list_whole_root(options.threads);
  const std::vector<std::vector<BlamedLink>> stale =
      find_stale_links(tree, program, options, std::move(changed_pages));
  const LinkSettler settler(tree, program, options, problems);
  for_each_file(tree, options, [&](Item& item, tree::Reader& reader) {
    const std::vector<BlamedLink>& links = stale[tree.index_of(item)];
    const std::optional<std::string_view> bytes =
        links.empty() ? std::nullopt : read_if_text(item, reader, options);
    if (!bytes) return;
    Workpiece piece(item, *bytes);
    settler.settle(piece, links);
    piece.finish();
  });
}

}  // namespace rewright::plan
