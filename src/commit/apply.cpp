#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "commit/directories.h"
#include "commit/transaction.h"
#include "rewright/commit/commit.h"
#include "rewright/text/path.h"

namespace rewright::commit {
namespace {

/// A larger file that only moves is not read.
constexpr uint64_t largest_fingerprinted = 64 << 20;

bool changes_content(const plan::Change& change) {
  return change.kind == tree::Kind::symlink
             ? !change.new_target.empty() && change.new_target != change.old_target
             : !change.edits.empty();
}

std::string new_content(const plan::Change& change, std::string_view content) {
  return change.kind == tree::Kind::symlink ? change.new_target : change.edits.apply(content);
}

EditSet reverse_edits(const plan::Change& change, std::string_view content) {
  EditSet reverse;
  if (change.kind == tree::Kind::symlink) {
    reverse.add({0, change.new_target.size()}, change.old_target);
    return reverse;
  }
  const OffsetMap offsets(change.edits);
  for (size_t index = 0; index < change.edits.size(); ++index) {
    reverse.add(offsets.written()[index], std::string(change.edits[index].span.of(content)));
  }
  return reverse;
}

/// All zero for a file that cannot be read, which is no reason not to move it.
tree::Fingerprint fingerprint_of_moved(const tree::FileSystem& disk, const plan::Change& change,
                                       const tree::Status& status, std::string& content) {
  if (status.size > largest_fingerprinted) return {};
  try {
    disk.read(change.path, change.kind, content);
  } catch (const tree::SystemError& error) {
    if (error.code() != EACCES) throw;
    return {};
  }
  return tree::fingerprint(content);
}

Entry entry_for(const tree::FileSystem& disk, const plan::Change& change,
                const tree::Status& status, std::string& content) {
  if (status.kind == tree::Kind::other) {
    fail("cannot move {}, which is a FIFO, a socket or a device", change.path);
  }
  if (status.kind != change.kind) fail_as_changed(change.path);
  Entry entry{change.path, change.new_path, change.kind};
  if (!changes_content(change)) {
    entry.before = entry.after = fingerprint_of_moved(disk, change, status, content);
    return entry;
  }
  const bool is_file = change.kind == tree::Kind::file;
  entry.before = is_file ? change.before : tree::fingerprint(change.old_target);
  if (is_file && status.size != entry.before.size) fail_as_changed(change.path);
  disk.read(change.path, change.kind, content);
  if (tree::fingerprint(content) != entry.before) fail_as_changed(change.path);
  entry.after = tree::fingerprint(new_content(change, content));
  entry.reverse = reverse_edits(change, content);
  return entry;
}

/// In such a directory, as in /tmp, one may link another's file but never remove that link.
void require_replaceable(const tree::FileSystem& disk, const std::string& path,
                         const tree::Status& status, uid_t user) {
  if (user == 0 || status.owner == user) return;
  const tree::Status directory = disk.status(std::string(parent_path(path)));
  if ((directory.mode & S_ISVTX) != 0 && directory.owner != user) {
    fail("cannot replace {}: it is another user's, in a sticky directory", path);
  }
}

/// Reads every file, and writes nothing. `sources` gets the change that each entry comes from.
std::vector<Entry> entries_for(const Site& site, const std::vector<plan::Change>& changes,
                               std::vector<const plan::Change*>& sources) {
  const uid_t user = geteuid();
  std::vector<Entry> entries(changes.size());
  std::vector<std::string> read_only(changes.size());
  site.for_each(changes.size(), [&](size_t index, std::string& buffer) {
    const plan::Change& change = changes[index];
    if (change.kind == tree::Kind::directory) return;
    if (change.is_new) {
      const tree::Fingerprint content = tree::fingerprint(new_content(change, ""));
      entries[index] = {"", change.path, tree::Kind::file, content, content};
      return;
    }
    const tree::Status status = site.disk.status(change.path);
    entries[index] =
        working_on(change.path, [&] { return entry_for(site.disk, change, status, buffer); });
    require_replaceable(site.disk, change.path, status, user);
    // By the mode, not by access(): for root too it says that the file is not meant to be edited.
    if (entries[index].before != entries[index].after && (status.mode & S_IWUSR) == 0) {
      read_only[index] = change.path + " is read-only";
    }
  });
  if (!site.options.force) {
    refuse_any(read_only, "nothing was changed; use --force to edit such files, or --exclude them");
  }

  const auto is_idle = [](const Entry& entry) {
    return entry.path == entry.new_path && entry.before == entry.after;
  };
  for (size_t index = 0; index < changes.size(); ++index) {
    if (!is_idle(entries[index])) sources.push_back(&changes[index]);
  }
  std::erase_if(entries, is_idle);
  return entries;
}

uint64_t random_id() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>()(device);
}

}  // namespace

Writer::Writer(const tree::Root& root, Options options)
    : site_(std::make_unique<Site>(root, std::move(options))) {
  const std::optional<Run> last = site_->journal.last();
  if (last && last->phase != Phase::done) {
    fail(
        "the last {} in {} was interrupted\n  help: run `rewright undo` there to restore the "
        "files, then "
        "try again",
        last->direction == Direction::apply ? "apply" : "undo", root.path);
  }
}

Writer::~Writer() = default;

Outcome Writer::apply(const std::vector<plan::Change>& changes) {
  std::vector<const plan::Change*> sources;
  Record record{site_->journal.root(), random_id(), entries_for(*site_, changes, sources)};
  record_directories(site_->disk, changes, record);
  if (record.entries.empty() && record.removed.empty() && record.made.empty()) return {};
  site_->require_allowed(record);

  Run run = site_->journal.next();
  return transact(
      *site_, run, Steps(record, Direction::apply),
      [&](const Step& step, std::string_view content) {
        return new_content(*sources[step.index], content);
      },
      [&] { site_->journal.store(run, record); });
}

}  // namespace rewright::commit
