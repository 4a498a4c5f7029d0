#include "land/replay.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/tree/parallel.h"

namespace rewright::land {
namespace {

spec::FileSource files_of(git::Objects& objects, const git::Id& tree, const std::string& prefix) {
  return [&objects, tree, prefix](const std::string& name) -> std::shared_ptr<const Source> {
    const git::Node node = objects.find(tree, normalize_path(prefix + name));
    if (!node.is_file()) return nullptr;
    const git::Objects::Blob bytes = objects.blob(node.id);
    const DecodedText text(*bytes);
    return std::make_shared<const Source>(Source{name, text.for_display(text.text())});
  };
}

void note_differences(const Host& host, const Record& record, const Compiled& run,
                      const std::string& title) {
  for (const auto& [name, hash] : hashes_of_installed(run.program)) {
    const auto recorded = record.installed.find(name);
    if (recorded != record.installed.end() && recorded->second == hash) continue;
    host.say(fmt::format("note: {} differs here from the one that made {}, with rewright {}", name,
                         title, record.version));
  }
  if (!record.formatted.empty() && run.options.formatters.empty()) {
    host.say(fmt::format("note: {} had a formatter for {}; give yours with --formatter", title,
                         join(record.formatted, " and ")));
  }
}

}  // namespace

bool needs_whole_tree(const spec::Program& program) {
  return std::ranges::any_of(program.rules,
                             [](const rules::Rule& rule) { return rule.tree_rule() != nullptr; });
}

StoredPlan plan_on_stored(Session& session, const Compiled& run,
                          const tree::StoredSelection& selection, const git::Id& tree,
                          std::optional<tree::PathSet> only) {
  tree::StoredTreeOptions options;
  if (only && !needs_whole_tree(run.program)) {
    options.only = std::move(only);
  } else {
    options.clean_files = &session.clean_files();
  }
  StoredPlan planned{tree, tree::stored_tree(session.objects, tree, selection, std::move(options))};
  plan::Options lenient = run.options;
  lenient.is_replay = true;
  planned.plan = plan::make_plan(run.program, *planned.tree, lenient);
  if (!planned.plan.errors.empty()) fail("{}", join(planned.plan.errors, "\n"));
  planned.plan.unmet_expectations.clear();
  return planned;
}

Replay::Replay(Session& session, const Record& record, const git::Commit& commit)
    : session_(session),
      record_(record),
      title_(commit.title()),
      prefix_(record.selection.root.empty() ? "" : record.selection.root + '/') {
  if (commit.parents.empty()) {
    fail(
        "{} has no parent to run its rules on\n  help: if the clone is shallow, fetch more history",
        title_);
  }
  git::Objects& objects = session.objects;
  const git::Id parent_tree = objects.commit(commit.parents[0]).tree;
  try {
    run_ = session.host.compile(record, files_of(objects, parent_tree, prefix_));
  } catch (const Error& error) {
    fail("the record of {} cannot be run: {}", title_, error.what());
  }
  run_.options.list_fixable = false;
  note_differences(session.host, record, run_, title_);
}

StoredPlan Replay::plan_on(const git::Id& tree, std::optional<tree::PathSet> only) const {
  try {
    return plan_on_stored(session_, run_, record_.selection, tree, std::move(only));
  } catch (const Error& error) {
    fail("cannot replay {}: {}", title_, error.what());
  }
}

git::Id Replay::blob_for(const git::Id& original, std::string_view content) {
  const tree::Fingerprint print = tree::fingerprint(content);
  const std::lock_guard lock(mutex_);
  git::Id& id = written_[{original, print.hash_high, print.hash_low}];
  if (id.empty()) id = session_.objects.write_blob(content);
  return id;
}

git::Nodes Replay::changed_nodes(const StoredPlan& planned, const git::Id& likely) {
  git::Objects& objects = session_.objects;
  const std::vector<plan::Change>& changes = planned.plan.changes;
  const unsigned threads = run_.options.threads;
  // The plan may have read copies on the disk. What is written comes from the blobs themselves.
  const auto originals = tree::stored_tree(objects, planned.tree_id, {record_.selection.root});
  const auto results = likely.empty() ? nullptr
                                      : tree::stored_tree(objects, likely, {record_.selection.root},
                                                          {{}, &session_.clean_files()});
  tree::WorkerReaders original_readers(*originals, threads);
  tree::WorkerReaders result_readers(results ? *results : *originals, threads);

  std::vector<git::Node> arrivals(changes.size());
  tree::parallel_for(changes.size(), threads, [&](size_t index, unsigned worker) {
    const plan::Change& change = changes[index];
    git::Node& node = arrivals[index];
    node = change.is_new ? git::Node{git::Mode::file}
                         : objects.find(planned.tree_id, prefix_ + change.path);
    if (change.old_target != change.new_target) node.id = blob_for(node.id, change.new_target);
    if (change.edits.empty() && !change.is_new) return;
    const std::string content = change.edits.apply(
        change.is_new ? "" : plan::read_original(change, original_readers.of(worker)));
    if (results) {
      const auto there = result_readers.of(worker).read(change.new_path, content.size());
      if (there.status == tree::Reader::Status::read && there.bytes == content) {
        node.id = objects.find(likely, prefix_ + change.new_path).id;
        return;
      }
    }
    node.id = blob_for(node.id, content);
  });

  git::Nodes nodes;
  for (const plan::Change& change : changes) {
    if (change.moves()) nodes[prefix_ + change.path] = {};
  }
  for (size_t index = 0; index < changes.size(); ++index) {
    nodes[prefix_ + changes[index].new_path] = std::move(arrivals[index]);
  }
  return nodes;
}

git::Id Replay::result_of(const StoredPlan& planned) {
  return session_.objects.write_tree(planned.tree_id, changed_nodes(planned));
}

}  // namespace rewright::land
