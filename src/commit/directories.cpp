#include "commit/directories.h"

#include <algorithm>
#include <map>
#include <set>

#include "rewright/text/path.h"

namespace rewright::commit {
namespace {

/// The views are into the changes' paths.
struct Traffic {
  std::map<std::string_view, size_t> leaving;  ///< How many of a directory's names go away.
  std::set<std::string_view> needed;
  std::map<std::string_view, std::string_view> origin;  ///< Where a needed one is filled from.
};

Traffic traffic_of(const std::vector<plan::Change>& changes) {
  Traffic traffic;
  for (const plan::Change& change : changes) {
    if (!change.moves() && !change.is_new) continue;
    const bool is_directory = change.kind == tree::Kind::directory;
    std::string_view from = is_directory ? change.path : parent_path(change.path);
    std::string_view to = is_directory ? change.new_path : parent_path(change.new_path);
    for (auto path = to; !path.empty() && traffic.needed.insert(path).second;) {
      path = parent_path(path);
    }
    if (change.is_new) continue;
    traffic.leaving[from] += is_directory ? 0 : 1;
    while (!from.empty() && !to.empty() && traffic.origin.emplace(to, from).second &&
           file_name(from) == file_name(to)) {
      from = parent_path(from);
      to = parent_path(to);
    }
  }
  return traffic;
}

/// The directories that everything leaves, each with its attributes.
std::map<std::string_view, tree::Attributes> emptied_by(
    const tree::FileSystem& disk, std::map<std::string_view, size_t> leaving) {
  std::map<std::string_view, tree::Attributes> emptied;
  // Backwards, so that a directory comes after all that is in it.
  for (auto entry = leaving.end(); entry != leaving.begin();) {
    --entry;
    const std::string path(entry->first);
    if (path.empty() || disk.list(path).size() != entry->second) continue;
    emptied[entry->first] = disk.directory_attributes(path);
    ++leaving[parent_path(entry->first)];
  }
  return emptied;
}

}  // namespace

void record_directories(const tree::FileSystem& disk, const std::vector<plan::Change>& changes,
                        Record& record) {
  const Traffic traffic = traffic_of(changes);
  const auto emptied = emptied_by(disk, traffic.leaving);

  // By identity, since `docs` is there already when `Docs` is and names have no case.
  std::set<std::pair<uint64_t, uint64_t>> going;
  for (const auto& [path, attributes] : emptied) {
    if (traffic.needed.contains(path)) continue;
    record.removed.push_back({std::string(path), attributes});
    const tree::Status status = disk.status(record.removed.back().path);
    going.emplace(status.device, status.inode);
  }

  for (const std::string_view path : traffic.needed) {
    Directory directory{std::string(path), std::nullopt};
    const auto origin = traffic.origin.find(path);
    const auto model =
        origin == traffic.origin.end() ? emptied.end() : emptied.find(origin->second);
    if (model != emptied.end()) directory.attributes = model->second;

    const tree::Status status = disk.status(directory.path);
    if (status.kind == tree::Kind::directory && !going.contains({status.device, status.inode})) {
      // It stays as it is, unless it is swapped for a directory that is not like it.
      const auto own = emptied.find(path);
      if (own == emptied.end() || model == emptied.end() || is_within(model->first, path) ||
          own->second == model->second) {
        continue;
      }
      record.removed.push_back({directory.path, own->second});
    }
    record.made.push_back(std::move(directory));
  }
  std::sort(record.removed.begin(), record.removed.end(),
            [](const Directory& a, const Directory& b) { return a.path < b.path; });
}

}  // namespace rewright::commit
