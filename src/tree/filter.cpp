#include "tree/filter.h"

#include <algorithm>
#include <array>
#include <vector>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "tree/disk_reader.h"
#include "tree/system.h"

namespace rewright::tree {
namespace {

size_t size_as_prefix(std::string_view folder) { return folder.empty() ? 0 : folder.size() + 1; }

}  // namespace

bool is_temporary_name(std::string_view name) {
  constexpr std::string_view prefix = ".rewright-";
  constexpr size_t id_end = prefix.size() + 16;
  if (!name.starts_with(prefix)) return false;
  const auto is_hex = [](char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); };
  if (skip_while(name, prefix.size(), is_hex) != id_end || byte_at(name, id_end) != '-')
    return false;
  const std::string_view ending = name.substr(skip_while(name, id_end + 1, is_digit));
  return ending == ".old" || ending == ".new";
}

bool is_version_control_name(std::string_view name) {
  static constexpr std::array<std::string_view, 7> names = {".git", ".hg",    ".svn",  ".bzr",
                                                            ".jj",  ".pijul", "_darcs"};
  return is_one_of(byte_at(name, 0), "._") &&
         std::find(names.begin(), names.end(), name) != names.end();
}

void IgnoreStack::push(GlobList patterns, std::string_view folder) {
  if (patterns.empty()) return;
  innermost_ =
      std::make_shared<Layer>(Layer{std::move(patterns), size_as_prefix(folder), innermost_});
}

bool IgnoreStack::ignores(std::string_view path, bool is_directory) const {
  for (const Layer* layer = innermost_.get(); layer != nullptr; layer = layer->outer.get()) {
    const auto verdict = layer->patterns.verdict(path.substr(layer->prefix_size), is_directory);
    if (verdict) return *verdict;
  }
  return false;
}

bool FolderRules::git_ignores_file(std::string_view path) const {
  return is_git_ignored || git_ignores.ignores(path, false);
}

bool FolderRules::is_tracked(std::string_view path, bool is_directory) const {
  if (!repository) return false;
  path.remove_prefix(repository_prefix_size);
  return is_directory ? repository->tracks_any_below(path) : repository->tracks(path);
}

Filter::Filter(const Root& root, const Selection& selection, Git git,
               std::shared_ptr<const git::Repository> repository)
    : selection_(selection),
      top_(root.work_tree.empty() ? root.path : root.work_tree),
      prefix_(root.diff_prefix()),
      git_(selection.use_ignore_files ? git : Git::ignored),
      repository_(std::move(repository)) {
  for (const std::string& path : selection.in_use) {
    const auto place = real_path(path);
    if (place && is_within(*place, top_)) in_use_.insert(relative_path(*place, top_));
  }
}

std::string Filter::absolute(std::string_view path) const {
  return path.empty() ? top_ : join_path(top_, path);
}

std::string Filter::from_root(std::string path) const {
  path.erase(0, prefix_.size());
  return path;
}

std::string Filter::from_top(std::string_view path_from_root) const {
  std::string path = prefix_ + std::string(path_from_root);
  if (path.ends_with('/')) path.pop_back();
  return path;
}

bool Filter::is_foreign(const std::string& folder, const std::vector<FolderItem>& items) const {
  return std::ranges::any_of(items, [&](const FolderItem& item) {
    const std::string_view name = item.name;
    if (name == ".git") return git::work_tree_at(absolute(folder)).has_value();
    if (name == "HEAD")
      return repository_ && repository_->work_tree().git_directory == absolute(folder);
    // A test's fixture may hold such a folder, and be tracked here all the same.
    return item.kind == Kind::directory && (name == ".hg" || name == ".jj") &&
           !(repository_ && repository_->tracks_any_below(folder));
  });
}

FolderRules Filter::descend(const FolderRules& parent, std::string_view folder) const {
  FolderRules rules = parent;
  rules.is_git_ignored = parent.is_git_ignored || parent.git_ignores.ignores(folder, true);
  rules.is_excluded = parent.is_excluded || parent.own_ignores.ignores(folder, true);
  if (!rules.is_excluded && folder.size() > prefix_.size()) {
    folder.remove_prefix(prefix_.size());
    rules.is_excluded =
        selection_.excludes.matches_all_below(folder) || !selection_.globs.may_select_below(folder);
  }
  return rules;
}

void Filter::read_if_settings_file(FolderRules& rules, std::string_view folder,
                                   std::string_view name) const {
  if (repository_ && name == git::Attributes::file_name)
    repository_->attributes().add_folder(folder);
  const bool is_gits = name == git_ignore_name && git_ == Git::heeded && !rules.is_git_ignored;
  const bool is_own = name == own_ignore_name && selection_.use_ignore_files && !rules.is_excluded;
  if (!is_gits && !is_own) return;
  GlobList patterns;
  // Git reads no .gitignore through a symlink.
  patterns.add_lines(read_settings(absolute(join_path(folder, name)), is_own).value_or(""));
  (is_own ? rules.own_ignores : rules.git_ignores).push(std::move(patterns), folder);
}

bool Filter::selects(const FolderRules& parent, std::string_view file) const {
  const std::string_view in_root = file.substr(prefix_.size());
  return !parent.is_excluded && selection_.globs.selects(in_root) &&
         !selection_.excludes.matches(in_root) && !parent.own_ignores.ignores(file, false) &&
         !in_use_.contains(file);
}

const FolderRules& Filter::rules_of(std::string_view folder) {
  std::vector<std::string_view> unknown;
  for (std::string_view above = folder; !known_.contains(above); above = parent_path(above)) {
    unknown.push_back(above);
    if (above.empty()) break;
  }
  for (; !unknown.empty(); unknown.pop_back()) {
    const std::string_view next = unknown.back();
    FolderRules rules;
    if (!next.empty()) rules = descend(known_.find(parent_path(next))->second, next);
    read_own_rules(rules, next);
    known_.emplace(next, std::move(rules));
  }
  return known_.find(folder)->second;
}

void Filter::read_own_rules(FolderRules& rules, std::string_view folder) const {
  const auto work_tree = git_ == Git::heeded ? git::work_tree_at(absolute(folder)) : std::nullopt;
  if (work_tree) {
    rules.repository =
        folder.empty() && repository_ ? repository_ : std::make_shared<git::Repository>(*work_tree);
    rules.repository_prefix_size = size_as_prefix(folder);
    rules.is_git_ignored = false;
    rules.git_ignores = {};
    rules.git_ignores.push(rules.repository->excludes(), folder);
  }
  read_if_settings_file(rules, folder, git_ignore_name);
  read_if_settings_file(rules, folder, own_ignore_name);
  read_if_settings_file(rules, folder, git::Attributes::file_name);
}

bool Selection::admits(const Root& root, const std::string& path_from_root) const {
  if (leaves_root(path_from_root)) {
    return globs.selects(file_name(path_from_root)) && !excludes.matches(file_name(path_from_root));
  }
  Filter filter(root, *this, Filter::Git::ignored, nullptr);
  const std::string path = filter.from_top(path_from_root);
  return filter.selects(filter.rules_of(parent_path(path)), path);
}

}  // namespace rewright::tree
