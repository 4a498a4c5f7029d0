#include "rewright/text/path.h"
#include "rewright/tree/checkout.h"
#include "tree/disk_reader.h"
#include "tree/filter.h"

// Here a path is relative to the top of the work tree.
namespace rewright::tree {
namespace {

/// Git's ignore rules, with some .gitignore files other than they are on the disk.
class IgnoreRules {
 public:
  /// `overrides` has their text by folder.
  IgnoreRules(const git::Repository& repository, std::map<std::string, std::string> overrides)
      : repository_(repository), overrides_(std::move(overrides)) {}

  /// The file itself or the highest folder above it that is ignored; empty when it is not ignored.
  std::string ignored_part(const std::string& file) {
    const Folder& parent = folder(std::string(parent_path(file)));
    if (!parent.ignored_part.empty()) return parent.ignored_part;
    return parent.patterns.ignores(file, false) ? file : "";
  }

 private:
  struct Folder {
    IgnoreStack patterns;
    std::string ignored_part;
  };

  std::string text_in(const std::string& path) const {
    if (const auto text = overrides_.find(path); text != overrides_.end()) return text->second;
    const std::string file = join_path(path, git_ignore_name);
    return read_settings(join_path(repository_.work_tree().top, file), false).value_or("");
  }

  // The system's limit on a path's length bounds the depth.
  const Folder& folder(const std::string& path) {
    if (const auto known = folders_.find(path); known != folders_.end()) return known->second;
    Folder found;
    if (path.empty()) {
      found.patterns.push(repository_.excludes(), "");
    } else {
      found = folder(std::string(parent_path(path)));
      if (found.ignored_part.empty() && found.patterns.ignores(path, true)) {
        found.ignored_part = path;
      }
    }
    if (found.ignored_part.empty()) {
      GlobList own;
      own.add_lines(text_in(path));
      found.patterns.push(std::move(own), path);
    }
    return folders_.emplace(path, std::move(found)).first->second;
  }

  const git::Repository& repository_;
  std::map<std::string, std::string> overrides_;
  std::map<std::string, Folder> folders_;
};

bool is_ignore_file(std::string_view path) { return file_name(path) == git_ignore_name; }

/// The text of the .gitignore files that differ after the run, by folder.
std::map<std::string, std::string> planned_ignore_files(
    const git::Repository& repository, const std::string& prefix,
    const std::map<std::string, std::string>& moves,
    const std::map<std::string, std::string>& edited) {
  std::map<std::string, std::string> texts;
  const auto text_for = [&](const std::string& file) -> std::string& {
    return texts[std::string(parent_path(prefix + file))];
  };
  for (const auto& [file, text] : edited) {
    if (is_ignore_file(file)) text_for(file) = text;
  }
  for (const auto& [from, to] : moves) {
    if (is_ignore_file(from)) text_for(from).clear();
  }
  for (const auto& [from, to] : moves) {
    if (!is_ignore_file(to)) continue;
    const std::string on_disk = join_path(repository.work_tree().top, prefix + from);
    text_for(to) =
        edited.contains(from) ? edited.at(from) : read_settings(on_disk, false).value_or("");
  }
  return texts;
}

}  // namespace

void add_files_that_stay(const Tree& tree, const std::string& folder,
                         std::map<std::string, std::string>& moves) {
  if (tree.kind(folder) != Kind::directory) return;
  for (const Entry& entry : tree.everything_under(folder)) {
    const bool is_gits = ('/' + entry.path + '/').find("/.git/") != std::string::npos;
    if (entry.kind != Kind::directory && !is_gits) moves.emplace(entry.path, entry.path);
  }
}

std::vector<IgnoreChange> Checkout::ignore_changes(
    const Tree& tree, const std::map<std::string, std::string>& moves,
    const std::map<std::string, std::string>& edited_ignore_files) const {
  IgnoreRules before(*repository_, {});
  IgnoreRules after(*repository_,
                    planned_ignore_files(*repository_, prefix_, moves, edited_ignore_files));

  // A .gitignore that leaves or arrives also concerns the files that stay.
  std::map<std::string, std::string> files = moves;
  for (const auto& [from, to] : moves) {
    for (const std::string& path : {from, to}) {
      if (is_ignore_file(path)) add_files_that_stay(tree, std::string(parent_path(path)), files);
    }
  }

  std::vector<IgnoreChange> changes;
  std::map<std::pair<bool, std::string>, size_t> change_of_part;
  for (const auto& [from, to] : files) {
    const std::string old_part = before.ignored_part(from_top(from));
    const std::string new_part = after.ignored_part(from_top(to));
    if (old_part.empty() && new_part.empty()) continue;
    const bool becomes_ignored = !new_part.empty();
    if (repository_->tracks(from_top(from)) != becomes_ignored) continue;
    // What the index has at its new path stays tracked, whatever the patterns say.
    if (becomes_ignored && repository_->tracks(from_top(to))) continue;
    const auto [known, is_new] = change_of_part.try_emplace(
        {becomes_ignored, becomes_ignored ? new_part : old_part}, changes.size());
    if (is_new) {
      changes.push_back({from, to, becomes_ignored});
    } else {
      ++changes[known->second].others;
    }
  }
  return changes;
}

}  // namespace rewright::tree
