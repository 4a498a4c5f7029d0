#include "land/migrations.h"

#include <algorithm>
#include <set>

#include "land/reverts.h"
#include "rewright/git/history.h"
#include "rewright/land/verify.h"
#include "rewright/text/error.h"

namespace rewright::land {
namespace {

size_t number_of(const Record& record) { return record.part ? record.part->number : 1; }

/// Follows a range's commits in order, and keeps the records that still stand.
class Ledger {
 public:
  Ledger(Session& session, const Crossing& crossing) : session_(session), crossing_(crossing) {}

  void read(const git::Commit& commit) {
    for (const git::Id& target : reverted_by(commit)) revert(target, commit);
    for (Record& record : stated_records(commit)) standing.push_back({commit, std::move(record)});
    seen_.insert(commit.id);
  }

  std::vector<Record> stated_records(const git::Commit& commit) const {
    if (crossing_.stated && crossing_.stated->commit == commit.id) {
      return {crossing_.stated->record};
    }
    if (std::ranges::count(crossing_.passed_over, commit.id) > 0) return {};
    try {
      return records_of(commit);
    } catch (const Error& error) {
      fail(
          "{0}\n  help: add `-t FILE --at {1}`, or `--pass-over {1}` to take it for a plain commit",
          error.what(), git::short_id(commit.id));
    }
  }

  std::vector<Landed> standing;
  std::map<git::Id, std::vector<Landed>> reverted;  ///< By the commit that did it.

 private:
  std::vector<git::Id> reverted_by(const git::Commit& commit) const {
    const std::string& message = commit.message;
    std::vector<git::Id> targets;
    if (commit.parents.size() != 1) return targets;
    for (const std::string_view name : reverted_names(message)) {
      // A squash that quotes both commits has no record of the reverted one.
      if (message.find(fmt::format("\ncommit {}", name)) != message.npos) continue;
      const auto target = git::find_commit(session_.work_tree(), std::string(name));
      if (target) targets.push_back(*target);
    }
    return targets;
  }

  void revert(const git::Id& target_id, const git::Commit& by) {
    const git::Commit target = session_.objects.commit(target_id);
    std::vector<git::Id> undone = {target_id};
    if (target.parents.size() > 1) {
      undone = git::commits_in(session_.work_tree(), {target_id, '^' + target.parents[0]});
    }
    const auto first_undone = std::stable_partition(
        standing.begin(), standing.end(),
        [&](const Landed& each) { return std::ranges::count(undone, each.commit.id) == 0; });
    std::move(first_undone, standing.end(), std::back_inserter(reverted[by.id]));
    standing.erase(first_undone, standing.end());

    // To revert a revert is to land the migration again, also one from before the range.
    for (const git::Id& id : undone) {
      for (Landed& again : std::exchange(reverted[id], {})) {
        standing.push_back({by, std::move(again.record)});
      }
    }
    for (const git::Id& first : reverted_by(target)) {
      if (seen_.contains(first)) continue;
      seen_.insert(first);
      for (Record& record : stated_records(session_.objects.commit(first))) {
        standing.push_back({by, std::move(record)});
      }
    }
  }

  Session& session_;
  const Crossing& crossing_;
  std::set<git::Id> seen_;
};

std::vector<Migration> grouped(std::vector<Landed> all) {
  std::vector<Migration> migrations;
  for (Landed& landed : all) {
    const auto known = std::ranges::find_if(
        migrations, [&](const Migration& each) { return each.record().id == landed.record.id; });
    if (known == migrations.end()) {
      migrations.push_back({{std::move(landed)}});
    } else if (std::ranges::none_of(known->parts, [&](const Landed& part) {
                 return number_of(part.record) == number_of(landed.record);
               })) {
      known->parts.push_back(std::move(landed));
    }
  }
  return migrations;
}

/// For a revert whose message does not say so: each file is again as it was before.
bool is_undone(git::Objects& objects, const Migration& migration, const git::Id& tree) {
  return std::ranges::all_of(migration.parts, [&](const Landed& part) {
    if (part.commit.parents.empty()) return false;
    const git::Nodes before =
        objects.differences(part.commit.tree, objects.commit(part.commit.parents[0]).tree);
    return !before.empty() && std::ranges::all_of(before, [&](const auto& file) {
      return objects.find(tree, file.first) == file.second;
    });
  });
}

void find_earlier_parts(Session& session, const Ledger& ledger, const std::vector<git::Id>& floor,
                        Migration& migration) {
  const Record& record = migration.record();
  if (!record.part || migration.parts.size() >= record.part->count) return;
  git::Words search = {"--fixed-strings", "--grep=" + record.id};
  search.insert(search.end(), floor.begin(), floor.end());
  for (const git::Id& id : git::commits_in(session.work_tree(), search)) {
    for (Record& other : ledger.stated_records(session.objects.commit(id))) {
      const auto is_same = [&](const Landed& part) {
        return number_of(part.record) == number_of(other);
      };
      if (other.id == record.id && std::ranges::none_of(migration.parts, is_same)) {
        migration.earlier_parts.push_back(std::move(other));
      }
    }
  }
}

}  // namespace

std::vector<Migration> migrations_in(Session& session, const Crossing& crossing, const git::Id& tip,
                                     const std::vector<git::Id>& floor) {
  git::Words range = {tip};
  for (const git::Id& id : floor) range.push_back('^' + id);
  git::Words search = range;
  search.insert(search.begin(), {"--fixed-strings", fmt::format("--grep={}", trailer_key),
                                 fmt::format("--grep={}", revert_phrase)});
  std::vector<git::Id> ids = git::commits_in(session.work_tree(), search);
  if (crossing.stated) {
    std::set<git::Id> wanted(ids.begin(), ids.end());
    wanted.insert(crossing.stated->commit);
    ids = git::commits_in(session.work_tree(), range);
    std::erase_if(ids, [&](const git::Id& id) { return !wanted.contains(id); });
  }

  Ledger ledger(session, crossing);
  for (const git::Id& id : ids) ledger.read(session.objects.commit(id));
  std::vector<Migration> migrations = grouped(std::move(ledger.standing));
  std::vector<Landed> passed_over;
  for (const auto& [id, undone] : ledger.reverted) {
    passed_over.insert(passed_over.end(), undone.begin(), undone.end());
  }
  // Only the last, since an earlier one may have been undone by a later one that is still to run.
  if (!migrations.empty() &&
      is_undone(session.objects, migrations.back(), session.objects.commit(tip).tree)) {
    passed_over.push_back(migrations.back().parts.front());
    migrations.pop_back();
  }
  for (const Landed& each : passed_over) {
    session.host.say(fmt::format("passing over {}, which was reverted", each.commit.title()));
  }
  for (Migration& migration : migrations) find_earlier_parts(session, ledger, floor, migration);
  return migrations;
}

std::vector<const Migration*> copies_of(const std::vector<Migration>& theirs,
                                        const std::vector<Migration>& ours) {
  std::vector<const Migration*> copies(theirs.size());
  const auto pair_by = [&](const auto& key_of) {
    for (size_t index = 0; index < theirs.size(); ++index) {
      for (const Migration& own : ours) {
        if (copies[index] == nullptr && std::ranges::count(copies, &own) == 0 &&
            key_of(own.record()) == key_of(theirs[index].record())) {
          copies[index] = &own;
        }
      }
    }
  };
  pair_by([](const Record& record) { return record.id; });
  pair_by(recipe_of);
  return copies;
}

void check_stated(const Session& session, const Crossing& crossing, const git::Id& head,
                  const git::Id& upstream) {
  if (!crossing.stated) return;
  const git::Id& commit = crossing.stated->commit;
  if (git::is_ancestor(session.work_tree(), commit, upstream)) return;
  if (git::is_ancestor(session.work_tree(), commit, head)) return;
  fail("--at: {} is neither in this branch nor in {}\n  help: name the commit that the rules made",
       git::short_id(commit), crossing.upstream);
}

}  // namespace rewright::land
