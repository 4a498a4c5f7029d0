#include "land/series.h"

#include <algorithm>
#include <set>

#include "land/known_findings.h"
#include "land/recovery.h"
#include "rewright/git/history.h"
#include "rewright/links/links.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::land {
namespace {

/// The parts of one migration that a commit has already.
using Had = std::vector<const Record*>;

size_t count_numbers(const Had& parts) {
  std::set<size_t> numbers;
  for (const Record* record : parts) numbers.insert(record->part ? record->part->number : 1);
  return numbers.size();
}

bool is_whole_run(const Had& parts) {
  return std::ranges::any_of(parts, [&](const Record* record) {
    return !record->part || count_numbers(parts) >= record->part->count;
  });
}

bool lists(const Had& parts, const std::string& path) {
  return std::ranges::any_of(parts, [&](const Record* record) {
    return record->part && record->part->files.contains(path);
  });
}

/// The base for a pick that gave `merged` on `onto`. That is not `onto` where it has some of the
/// change already: the pick would lose that part, and the other side may have taken it back since.
git::Merged without_pick(git::Objects& objects, const Pick& pick, const git::Id& onto,
                         const git::Id& merged) {
  const bool is_apart = std::ranges::all_of(
      objects.differences(pick.side, pick.base),
      [&](const auto& file) { return objects.find(onto, file.first) == file.second; });
  return is_apart ? git::Merged{onto} : git::merge_trees(objects, pick.side, merged, pick.base);
}

}  // namespace

/// The passage of a series across one migration.
class Series::Passage {
 public:
  Passage(Series& series, const Migration& migration, const Migration* copy)
      : series_(series), session_(series.session_), migration_(migration) {
    for (const Record& record : migration.earlier_parts) landed_.push_back(&record);
    for (const Landed& part : migration.parts) landed_.push_back(&part.record);
    for (const Migration* each : {&migration, copy}) {
      if (each == nullptr) continue;
      for (const Landed& part : each->parts) {
        const std::vector<git::Id> later = git::commits_in(
            session_.work_tree(), {"--ancestry-path", series.tip_, '^' + part.commit.id});
        holders_.push_back({&part.record, {later.begin(), later.end()}});
        holders_.back().second.insert(part.commit.id);
      }
    }
  }

  void run() {
    std::vector<Pick*> lacking;
    for (Pick& pick : series_.picks) {
      if (lacks(had_by(pick.parent))) lacking.push_back(&pick);
    }
    if (lacking.empty()) return;
    const Landed& first = migration_.parts.front();
    session_.host.say("crossing " + first.commit.title());
    if (!is_whole_run(landed_)) {
      session_.host.say(fmt::format(
          "note: {} of its {} parts have landed, so other files keep the old form until the last",
          count_numbers(landed_), first.record.part->count));
    }
    replay_.emplace(session_, first.record, first.commit);
    catch_up(first.commit.parents[0]);
    files_ = files_changed_by(lacking);
    if (!series_.needs_whole_trees && !needs_whole_tree(replay_->run().program)) {
      only_ = with_linked_pages(lacking);
    }

    // What the branch has added to the findings shows between its first tree and its last.
    std::optional<StoredPlan> before;
    std::optional<StoredPlan> after;
    const git::Id last = lacking.back()->side;
    for (Pick* pick : lacking) {
      const git::Nodes missed = files_missed(*pick);
      pick->base = with_missed(
          migrated(pick->base, pick->parent, pick == lacking.front() ? &before : nullptr), missed);
      pick->side = migrated(pick->side, pick->commit, pick->side == last ? &after : nullptr);
    }
    if (before && after) report(*before, *after);
  }

 private:
  Had had_by(const git::Id& commit) const {
    Had had(landed_.begin(),
            landed_.begin() + static_cast<ptrdiff_t>(migration_.earlier_parts.size()));
    for (const auto& [record, holders] : holders_) {
      if (holders.contains(commit)) had.push_back(record);
    }
    return had;
  }

  bool lacks(Had had) const {
    if (is_whole_run(had)) return false;
    const size_t count = count_numbers(had);
    had.insert(had.end(), landed_.begin(), landed_.end());
    return count_numbers(had) > count || is_whole_run(had);
  }

  /// The rules were written for the migration's parent, where a file may have another name than on
  /// the branch. So the picks are first merged with that, as far as they can be without a person.
  void catch_up(const git::Id& parent) {
    const auto precedes = [&](const git::Id& commit) {
      return git::is_ancestor(session_.work_tree(), commit, parent);
    };
    // On an older commit, a change to what came later would be lost without a conflict.
    is_caught_up_ = std::ranges::all_of(series_.floor_, precedes);
    if (series_.needs_whole_trees || !is_caught_up_) return;
    const auto has_some = [&](const Pick& pick) {
      return had_by(pick.commit).size() > migration_.earlier_parts.size();
    };
    const std::vector<Pick>& all = series_.picks;
    series_.restack(session_.objects.commit(parent).tree,
                    static_cast<size_t>(std::ranges::find_if(all, has_some) - all.begin()), false);
  }

  /// From the root.
  tree::PathSet files_between(const git::Id& from, const git::Id& to) const {
    tree::PathSet files;
    for (const auto& [path, node] : session_.objects.differences(from, to)) {
      if (path.starts_with(replay_->prefix())) files.insert(path.substr(replay_->prefix().size()));
    }
    return files;
  }

  tree::PathSet files_changed_by(const std::vector<Pick*>& lacking) const {
    tree::PathSet files;
    for (const Pick* pick : lacking) files.merge(files_between(pick->base, pick->side));
    return files;
  }

  bool is_mentioned(std::string_view page, const std::vector<Pick*>& lacking) const {
    std::string_view stem = file_name(page);
    stem = without_extension(stem);
    return std::ranges::any_of(files_, [&](const std::string& file) {
      const git::Node node = session_.objects.find(lacking.back()->side, replay_->prefix() + file);
      if (!node.is_file()) return false;
      const auto text = session_.objects.blob(node.id, replay_->run().options.max_file_size);
      return text && text->find(stem) != text->npos;
    });
  }

  /// A file that both trees of a pick share plays no part in its merge, so it need not be migrated.
  /// But a link in the branch's files must follow a heading that changes in another page.
  tree::PathSet with_linked_pages(const std::vector<Pick*>& lacking) const {
    tree::PathSet files = files_;
    const bool has_pages = std::ranges::any_of(files_, links::is_linking_file);
    for (const Landed& part : migration_.parts) {
      const git::Id before = session_.objects.commit(part.commit.parents.at(0)).tree;
      for (const std::string& file : files_between(before, part.commit.tree)) {
        if (links::is_linking_file(file) && (has_pages || is_mentioned(file, lacking))) {
          files.insert(file);
        }
      }
    }
    return files;
  }

  StoredPlan plan_on(const git::Id& tree) const {
    try {
      return replay_->plan_on(tree, only_);
    } catch (const Error&) {
      rethrow_with(fmt::format("help: to cross it as plain git would, add `--pass-over {}`",
                               git::short_id(migration_.parts.front().commit.id)));
    }
  }

  /// Until the last part of a split run has landed, only the files of the landed ones are migrated.
  git::Id migrated(const git::Id& tree, const git::Id& commit, std::optional<StoredPlan>* kept) {
    const Had had = had_by(commit);
    if (!lacks(had)) return tree;
    git::Id& result = results_[{tree, had}];
    if (!result.empty()) return result;
    StoredPlan planned = plan_on(tree);
    const bool is_whole = is_whole_run(landed_);
    std::erase_if(planned.plan.changes, [&](const plan::Change& change) {
      return lists(had, change.path) || (!is_whole && !lists(landed_, change.path));
    });
    result = replay_->result_of(planned);
    if (kept != nullptr) *kept = std::move(planned);
    return result;
  }

  /// The files of a pick's base that it is the first to change, and that the other side has kept
  /// as they are because the migration was merged in from a branch that never saw them.
  git::Nodes files_missed(const Pick& pick) {
    if (is_caught_up_) return {};
    git::Objects& objects = session_.objects;
    const git::Id seen = objects.commit(migration_.parts.front().commit.parents[0]).tree;
    const git::Id other = objects.commit(series_.other_tip_).tree;
    git::Nodes missed;
    for (const auto& [path, node] : objects.differences(pick.side, pick.base)) {
      if (changed_before_.insert(path).second && node.is_file() &&
          objects.find(other, path) == node && objects.find(seen, path) != node) {
        missed[path] = node;
      }
    }
    return missed;
  }

  /// The pick then migrates those files itself, where it would else conflict with their old form.
  git::Id with_missed(const git::Id& base, git::Nodes missed) const {
    std::erase_if(missed, [&](const auto& file) {
      const git::Node node = session_.objects.find(base, file.first);
      return !node.is_file() || node == file.second;
    });
    for (const auto& [path, node] : missed) {
      session_.host.say(fmt::format("note: the migration missed {}, so it is migrated here", path));
    }
    return session_.objects.write_tree(base, missed);
  }

  void report(const StoredPlan& before, StoredPlan& after) const {
    drop_known_findings(after.plan, *after.tree, before);
    std::erase_if(after.plan.skipped,
                  [&](const tree::Skipped& file) { return !files_.contains(file.path); });
    session_.host.report(after.plan, *after.tree, migration_.record().selection.root);
  }

  Series& series_;
  Session& session_;
  const Migration& migration_;
  Had landed_;  ///< All the parts that the other side has.
  /// Each part, and each of the copy's, with the branch's commits that have it.
  std::vector<std::pair<const Record*, std::set<git::Id>>> holders_;
  std::optional<Replay> replay_;
  tree::PathSet files_;  ///< That the picks change.
  std::optional<tree::PathSet> only_;
  bool is_caught_up_ = false;  ///< The migration's parent has all that the picks rest on.
  std::set<std::string> changed_before_;  ///< By the picks that files_missed() has seen.
  std::map<std::pair<git::Id, Had>, git::Id> results_;
};

void Series::cross(const Migration& migration, const Migration* copy) {
  Passage(*this, migration, copy).run();
  for (const Landed& part : migration.parts) floor_.push_back(part.commit.id);
}

void Series::restack(git::Id tree, size_t count, bool is_final) {
  for (size_t index = 0; index < count; ++index) {
    Pick& pick = picks[index];
    git::Id base = pick.base;
    git::Id ours = tree;
    // A migration is run again on its new parent, and only what it did besides is merged.
    if (pick.migration != nullptr && base != tree) {
      Replay replay(session_, pick.migration->record, pick.migration->commit);
      base = replay.result_of(replay.plan_on(base));
      ours = replay.result_of(replay.plan_on(ours));
    }
    const git::Merged merged = git::merge_trees(session_.objects, base, ours, pick.side);
    pick.was_run_again = merged.is_clean;
    if (!merged.is_clean) return;
    const git::Merged before = is_final || pick.migration != nullptr
                                   ? git::Merged{tree}
                                   : without_pick(session_.objects, pick, tree, merged.tree);
    if (!before.is_clean) return;
    pick.base = before.tree;
    pick.side = tree = merged.tree;
  }
}

}  // namespace rewright::land
