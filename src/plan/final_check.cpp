#include "plan/final_check.h"

#include <algorithm>

#include "plan/link_pass.h"
#include "plan/pass.h"
#include "rewright/mend/mend.h"

namespace rewright::plan {
namespace {

void mend_and_check_file(const spec::Program& program, Workpiece& piece, Problems& all_problems) {
  const Draft& draft = piece.draft();
  Problems::InFile problems(all_problems, piece);
  const auto settle_all = [&](const std::vector<mend::Problem>& found, auto cause) {
    for (const mend::Problem& problem : found)
      problems.settle(problem, cause(piece.item(), problem.span));
  };
  if (draft.needs_syntax_check)
    settle_all(mend::syntax_errors(piece.revision()), cause_of_syntax_error);
  if (!draft.needs_mending || !program.mends) return;

  // A link that a move has lengthened may fill its cell, which spares the table's other rows.
  const bool is_only_moved = std::ranges::all_of(draft.sources, [&](const Draft::Source& source) {
    return moves_paths(program.rules[source.rule]);
  });
  const mend::Mends mends = mend::mend_structure(
      piece.revision(), is_only_moved ? mend::Margin::may_go : mend::Margin::is_kept);
  if (program.checks) settle_all(mends.problems, cause_of);
  piece.edit(mends.edits);
}

}  // namespace

void mend_and_check(PlannedTree& tree, const spec::Program& program, const Options& options,
                    WithheldEdits& withheld) {
  const auto is_due = [](const Item& item) { return item.draft && !item.draft->sources.empty(); };
  if (std::ranges::none_of(tree.items(), is_due)) return;

  Problems problems(program, withheld);
  std::mutex mutex;
  std::vector<mend::ChangedPage> changed_pages;
  bool has_edited_links = false;
  for_each_file(tree, options, is_due, [&](Item& item, tree::Reader& reader) {
    Workpiece piece(item, read_unchanged(item.entry.path, *item.draft->before, reader));
    mend_and_check_file(program, piece, problems);
    piece.finish();
    if (!item.draft->needs_mending) return;

    std::optional<mend::ChangedPage> page = mend::changed_page(piece.revision());
    item.draft->needs_link_check = page || (program.checks && item.draft->may_break_links &&
                                            mend::edits_links(piece.revision()));
    const std::lock_guard lock(mutex);
    has_edited_links |= item.draft->needs_link_check;
    if (page) changed_pages.push_back(std::move(*page));
  });
  if (has_edited_links) run_link_pass(tree, program, options, std::move(changed_pages), problems);
}

}  // namespace rewright::plan
