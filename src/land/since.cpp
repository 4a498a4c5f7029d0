#include "rewright/land/since.h"

#include <algorithm>

#include "land/known_findings.h"
#include "rewright/git/history.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::land {

void drop_findings_before(Session& session, const std::string& revision, const Compiled& run,
                          const tree::StoredSelection& selection, const tree::Tree& tree,
                          plan::Plan& plan) {
  const git::WorkTree& work_tree = session.work_tree();
  const git::Id base = git::merge_bases(work_tree, git::head_of(work_tree).commit,
                                        git::require_commit(work_tree, revision))[0];
  if (plan.findings.empty()) return;

  std::map<std::string, std::string> old_paths;
  tree::StoredSelection old_selection = selection;
  for (const auto& [path, old_path] : git::renames_since(work_tree, base)) {
    if (!is_within(path, selection.root) || !is_within(old_path, selection.root)) continue;
    old_selection.paths.push_back(old_paths[relative_path(path, selection.root)] =
                                      relative_path(old_path, selection.root));
  }
  tree::PathSet files;
  for (const plan::FileFindings& file : plan.findings) {
    files.insert(old_paths.contains(file.path) ? old_paths[file.path] : file.path);
  }
  // A link breaks by an edit to another file.
  for (const plan::Change& change : plan.changes) files.insert(change.path);

  Compiled old_run = run;
  old_run.options.formatters.clear();
  old_run.options.list_fixable = true;
  try {
    const git::Id old_tree = session.objects.commit(base).tree;
    drop_known_findings(
        plan, tree, plan_on_stored(session, old_run, old_selection, old_tree, files), old_paths);
  } catch (const Error& error) {
    fail("--since: at the merge base, {}: {}", git::short_id(base), error.what());
  }
  std::erase_if(plan.changes, [&](const plan::Change& change) {
    return !std::ranges::binary_search(plan.findings, change.path, {}, &plan::FileFindings::path);
  });
}

}  // namespace rewright::land
