#include "plan/repository_state.h"

#include <algorithm>
#include <map>
#include <set>

#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/tree/checkout.h"

namespace rewright::plan {
namespace {

/// The rule that asks to move a path, or else the last that may have moved anything.
size_t rule_that_moves(const spec::Program& program, const std::string& path) {
  size_t last = 0;
  for (size_t index = 0; index < program.rules.size(); ++index) {
    const finder::TreeRule* rule = program.rules[index].tree_rule();
    if (rule == nullptr) continue;
    last = index;
    for (const finder::Move& move : rule->declared_moves()) {
      if (is_within(path, move.from)) return index;
    }
  }
  return last;
}

std::string describe_ignore_change(const tree::IgnoreChange& change) {
  const std::string others = change.others == 0 ? ""
                                                : fmt::format(", like {} of its folder",
                                                              counted(change.others, "more file"));
  return change.becomes_ignored
             ? fmt::format("git tracks this file{}, but will ignore it as {}", others,
                           change.new_path)
             : fmt::format("git ignores this file{}, but will not as {}", others, change.new_path);
}

void add_state_finding(const spec::Program& program, const std::string& path, std::string message,
                       Plan& plan) {
  Finding finding{.rule = rule_that_moves(program, path),
                  .message = std::move(message),
                  .old_text = path,
                  .is_on_disk = false,
                  .code = finder::Code::git_state};
  ++plan.rules[finding.rule].unfixed;
  auto file = std::ranges::lower_bound(plan.findings, path, {}, &FileFindings::path);
  if (file == plan.findings.end() || file->path != path) file = plan.findings.insert(file, {path});
  file->findings.insert(file->findings.begin(), std::move(finding));
}

std::map<std::string, std::string> moved_files(const Plan& plan) {
  std::map<std::string, std::string> moves;
  for (const Change& change : plan.changes) {
    if (change.moves() && change.kind != tree::Kind::directory)
      moves[change.path] = change.new_path;
  }
  return moves;
}

void report_ignore_changes(const tree::Tree& tree, const spec::Program& program, Plan& plan) {
  const std::map<std::string, std::string> moves = moved_files(plan);
  std::map<std::string, std::string> ignore_files;
  for (const Change& change : plan.changes) {
    if (!change.edits.empty() && file_name(change.new_path) == ".gitignore") {
      ignore_files[change.path] = change.edits.apply(read_original(change, *tree.reader()));
    }
  }
  for (const auto& change : tree.checkout()->ignore_changes(tree, moves, ignore_files)) {
    add_state_finding(program, change.path, describe_ignore_change(change), plan);
  }
}

/// A file that leaves its filter or its encoding is committed as other bytes, such as a bare LFS
/// pointer. Git knows only the .gitattributes on the disk, so below one that changes it is not
/// asked.
void report_storage_changes(const tree::Checkout& checkout, const spec::Program& program,
                            Plan& plan) {
  std::set<std::string_view> unsettled;
  for (const Change& change : plan.changes) {
    if (file_name(change.new_path) == git::Attributes::file_name) {
      unsettled.insert(parent_path(change.new_path));
    }
  }
  for (const Change& change : plan.changes) {
    const auto holds_it = [&](std::string_view folder) {
      return is_within(change.new_path, folder);
    };
    if (!change.moves() || change.kind != tree::Kind::file ||
        std::ranges::any_of(unsettled, holds_it)) {
      continue;
    }
    const git::FileAttributes before = checkout.attributes(change.path);
    const git::FileAttributes after = checkout.attributes(change.new_path);
    const auto compare = [&](std::string_view name, std::string_view now, std::string_view then) {
      if (now == then) return;
      add_state_finding(
          program, change.path,
          fmt::format("git stores this file by its {}, which is {}, but {} as {}", name,
                      now.empty() ? "none" : now, then.empty() ? "none" : then, change.new_path),
          plan);
    };
    compare("filter", before.filter, after.filter);
    compare("working-tree-encoding", before.encoding, after.encoding);
  }
}

/// A .gitattributes that moves, or is renamed, without the files that it speaks of.
void report_parted_attributes(const tree::Tree& tree, const spec::Program& program,
                              const Change& moved, Plan& plan) {
  const std::string before(tree.reader()->read(moved.path, SIZE_MAX).bytes);
  const GlobList old_patterns = git::storage_patterns(before);
  const GlobList new_patterns = git::storage_patterns(moved.edits.apply(before));
  if (old_patterns.empty() && new_patterns.empty()) return;
  const auto covers = [](const GlobList& patterns, std::string_view own, std::string_view file) {
    const std::string_view folder = parent_path(own);
    return file_name(own) == git::Attributes::file_name && is_within(file, folder) &&
           patterns.verdict(file.substr(folder.empty() ? 0 : folder.size() + 1), false).has_value();
  };
  std::map<std::string, std::string> files = moved_files(plan);
  for (const std::string& path : {moved.path, moved.new_path}) {
    tree::add_files_that_stay(tree, std::string(parent_path(path)), files);
  }
  for (const auto& [from, to] : files) {
    const bool was_covered = covers(old_patterns, moved.path, from);
    if (from == moved.path || was_covered == covers(new_patterns, moved.new_path, to)) continue;
    return add_state_finding(program, moved.path,
                             fmt::format("as {}, this file {} says how git stores {}",
                                         moved.new_path, was_covered ? "no longer" : "also", to),
                             plan);
  }
}

}  // namespace

void require_whole_checkout(const tree::Tree& tree, const spec::Program& program) {
  const auto rule = std::ranges::find_if(
      program.rules, [](const rules::Rule& each) { return each.tree_rule() != nullptr; });
  if (rule == program.rules.end() || tree.checkout() == nullptr) return;
  if (const std::optional<std::string> absent = tree.checkout()->absent_file_in("")) {
    fail(
        "rule {} needs every file of the root, but this sparse checkout lacks {}\n"
        "  help: run `git sparse-checkout disable`, or choose a --root that is checked out whole",
        rule->id, *absent);
  }
}

void require_movable(const tree::Tree& tree, const std::vector<finder::Move>& moves) {
  if (tree.checkout() == nullptr) return;
  for (const finder::Move& move : moves) tree.checkout()->require_movable(move.from, move.to);
}

bool is_ignored_unlike(const tree::Tree& tree, const std::string& path, const std::string& model) {
  return tree.checkout() != nullptr &&
         std::ranges::any_of(tree.checkout()->ignore_changes(tree, {{model, path}}, {}),
                             &tree::IgnoreChange::becomes_ignored);
}

bool may_wrap(const tree::Tree& tree, const std::string& path, Draft& draft) {
  if (tree.checkout() == nullptr || !tree.checkout()->is_unmerged(path)) return true;
  Draft::Count& count = draft.counts.back();
  ++count.unfixed;
  draft.findings.push_back({.rule = count.rule,
                            .message = "the file is unmerged, so its lines are not wrapped",
                            .is_on_disk = false,
                            .code = finder::Code::unsafe_edit});
  return false;
}

void report_moves_in_git(const tree::Tree& tree, const spec::Program& program, Plan& plan) {
  if (tree.checkout() == nullptr || std::ranges::none_of(plan.changes, &Change::moves)) return;
  report_ignore_changes(tree, program, plan);
  report_storage_changes(*tree.checkout(), program, plan);
  for (const Change& change : plan.changes) {
    if (change.moves() && change.kind == tree::Kind::file &&
        (file_name(change.path) == git::Attributes::file_name ||
         file_name(change.new_path) == git::Attributes::file_name)) {
      report_parted_attributes(tree, program, change, plan);
    }
  }
}

std::vector<Notice> notices_of(const tree::Listing& listing, const spec::Program& program) {
  std::vector<Notice> notices;
  for (const rules::Rule& rule : program.rules) {
    if (!rule.advice.empty()) notices.push_back({fmt::format("rule {} {}", rule.id, rule.advice)});
  }
  for (const std::string& message : listing.notices) notices.push_back({message});
  std::vector<std::string> excluded = listing.excluded_paths;
  for (const tree::Entry& entry : listing.entries) {
    const auto reaches = [&](const rules::Rule& rule) { return rule.reach->admits(entry.path); };
    if (entry.named && entry.role == tree::Entry::Role::selected &&
        std::ranges::none_of(program.rules, reaches)) {
      excluded.push_back(entry.path);
    }
  }
  if (excluded.empty()) return notices;
  std::ranges::sort(excluded);
  std::string message = "globs or .rewrightignore keep out " + counted(excluded.size(), "PATH");
  notices.push_back({std::move(message), std::move(excluded)});
  return notices;
}

std::vector<Change> changes_on_disk(std::vector<Change> changes, const tree::Tree& tree) {
  if (tree.checkout() == nullptr) return changes;
  for (Change& change : changes) {
    if (change.edits.empty()) continue;
    tree::FileEdits converted =
        tree.checkout()->to_disk(change.path, {change.before, std::move(change.edits)});
    change.before = converted.before;
    change.edits = std::move(converted.edits);
  }
  return changes;
}

}  // namespace rewright::plan
