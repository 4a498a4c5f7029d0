#include "rewright/git/history.h"

#include <charconv>

#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::git {

std::optional<Id> find_commit(const WorkTree& work_tree, const std::string& revision) {
  const auto resolve = [&](const std::string& name) {
    return answer_of(work_tree, {"rev-parse", "-q", "--verify", "--end-of-options", name});
  };
  // In two steps, since a revision such as :/text would take the suffix for its own.
  Id id = resolve(revision);
  if (!id.empty()) id = resolve(id + "^{commit}");
  return id.empty() || id[0] == '^' ? std::nullopt : std::optional(id);
}

Id require_commit(const WorkTree& work_tree, const std::string& revision) {
  if (std::optional<Id> id = find_commit(work_tree, revision)) return std::move(*id);
  fail("git knows no commit {}\n  help: check the name, or fetch it first", in_quotes(revision));
}

bool is_ancestor(const WorkTree& work_tree, const Id& ancestor, const Id& commit) {
  const os::Completed result =
      os::run(work_tree.command({"merge-base", "--is-ancestor", ancestor, commit}));
  if (result.status > 1) fail_as_git_did("merge-base", result);
  return result.succeeded();
}

std::vector<Id> merge_bases(const WorkTree& work_tree, const Id& one, const Id& other) {
  if (answer_of(work_tree, {"merge-base", one, other}).empty()) {
    fail("{} and {} have no commit in common\n  help: if the clone is shallow, fetch more history",
         short_id(one), short_id(other));
  }
  return lines_of(work_tree, {"merge-base", "--all", one, other});
}

std::vector<Id> commits_in(const WorkTree& work_tree, const Words& range) {
  Words arguments = {"rev-list", "--topo-order", "--reverse"};
  arguments.insert(arguments.end(), range.begin(), range.end());
  arguments.emplace_back("--");
  return lines_of(work_tree, arguments);
}

Merged merge_commits(const WorkTree& work_tree, const Id& ours, const Id& theirs) {
  const os::Completed result = os::run(work_tree.command(
      {"merge-tree", "--write-tree", "-z", "--allow-unrelated-histories", ours, theirs}));
  if (result.status > 1 || result.output.empty()) fail_as_git_did("merge-tree", result);
  const std::vector<std::string_view> records = records_of(result.output);
  Merged merged{Id(records.at(0)), result.succeeded(), {}, {}, ours, theirs};
  size_t at = 1;
  for (; at < records.size() && !records[at].empty(); ++at) merged.stages.emplace_back(records[at]);
  // Each message is a count, that many paths, a type and the text.
  for (++at; at < records.size(); ++at) {
    size_t paths = 0;
    std::from_chars(records[at].data(), records[at].data() + records[at].size(), paths);
    at += paths + 2;
    if (at < records.size() && records[at].starts_with("CONFLICT")) merged.messages += records[at];
  }
  return merged;
}

Merged merge_trees(Objects& objects, const Id& base, const Id& ours, const Id& theirs) {
  if (base == ours || ours == theirs) return {theirs};
  if (base == theirs) return {ours};
  // Before 2.40, merge-tree cannot be told the base.
  const Id parent = objects.write_commit(base, {});
  return merge_commits(objects.work_tree(), objects.write_commit(ours, {parent}),
                       objects.write_commit(theirs, {parent}));
}

}  // namespace rewright::git
