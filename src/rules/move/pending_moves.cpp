#include "rules/move/pending_moves.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "rewright/rules/finders.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rules/move/relocation.h"

namespace rewright::rules::move {
namespace {

using PathKind = TreeView::Kind;

constexpr std::string_view by_two_rules =
    "move it to a third name in one rule, and from there in the next";

[[noreturn]] void refuse(const Move& move, std::string_view reason) {
  fail("cannot move {} to {}: {}", move.from, move.to, reason);
}

bool is_listed(const TreeView& tree, const std::string& path) {
  return std::ranges::binary_search(tree.files(), path) || !tree.files_under(path).empty();
}

/// True when the file system ignores case, so that both names of the move answer for one entry.
bool names_one_entry(const Move& move, const TreeView& tree) {
  if (move.from == move.to || !equals_ignoring_ascii_case(move.from, move.to)) return false;
  std::string third = move.from;
  for (char& c : third) c = is_lower(c) ? ascii_upper(c) : ascii_lower(c);
  return third != move.to && tree.kind(third) != PathKind::missing &&
         is_listed(tree, move.from) != is_listed(tree, move.to);
}

bool has_source(const Move& move, const TreeView& tree) {
  if (names_one_entry(move, tree)) return is_listed(tree, move.from);
  return tree.kind(move.from) != PathKind::missing;
}

void settle_trailing_slash(Move& move, const TreeView& tree) {
  if (!move.to.ends_with('/')) return;
  const std::string directory = normalize_path(move.to);
  const std::string inside = join_path(directory, file_name(move.from));
  const PathKind kind = tree.kind(move.from);
  // What is gone was a file if it has arrived as one, or is named like one.
  const bool has_file_name =
      is_alpha(byte_at(extension(move.from), 1)) && extension(directory).empty();
  const bool is_file = kind == PathKind::missing
                           ? has_file_name || tree.kind(inside) != PathKind::missing
                           : kind != PathKind::directory;
  move.to = is_file ? inside : directory;
}

/// Tells the moves that an earlier run made from those that are left.
class History {
 public:
  History(const std::vector<Move>& moves, const TreeView& tree)
      : tree_(tree), later_(tree.later_moves()) {
    std::map<std::string_view, const Move*> by_source;
    std::vector<const Move*> made;
    for (const Move& move : moves) {
      if (has_source(move, tree) && !was_refilled_later(move) &&
          !holds_only_leftovers(move, moves)) {
        by_source.emplace(move.from, &move);
      } else if (has_arrived(move)) {
        made.push_back(&move);
      }
    }
    // In a chain, a source is there again because the move before it filled it.
    while (!made.empty()) {
      const Move& move = *made.back();
      made.pop_back();
      made_.insert(&move);
      const auto next = by_source.find(move.to);
      if (next == by_source.end() || !has_arrived(*next->second)) continue;
      made.push_back(next->second);
      by_source.erase(next);
    }
  }

  bool was_made(const Move& move) const { return made_.contains(&move); }

 private:
  /// Whether something stands at the destination, or where later rules take it from there.
  bool has_arrived(const Move& move) const {
    std::string path = move.to;
    for (const Move& later : later_) {
      if (tree_.kind(path) != PathKind::missing) break;
      if (is_within(path, later.from)) {
        path = normalize_path(later.to + path.substr(later.from.size()));
      } else if (is_within(later.from, path) && tree_.kind(later.to) != PathKind::missing) {
        return true;
      }
    }
    return tree_.kind(path) != PathKind::missing;
  }

  bool was_refilled_later(const Move& move) const {
    return tree_.kind(move.to) != PathKind::missing &&
           std::ranges::any_of(later_, [&](const Move& later) {
             return later.to == move.from && tree_.kind(later.from) == PathKind::missing;
           });
  }

  /// True for a directory that is still there only for what narrower pairs keep in it.
  bool holds_only_leftovers(const Move& move, const std::vector<Move>& moves) const {
    const std::span<const std::string> files = tree_.files_under(move.from);
    if (files.empty() || tree_.kind(move.to) == PathKind::missing) return false;
    return std::ranges::all_of(files, [&](const std::string& file) {
      return std::ranges::any_of(moves, [&](const Move& inner) {
        return &inner != &move && is_within(inner.from, move.from) && is_within(file, inner.to) &&
               inner.to.size() > move.from.size();
      });
    });
  }

  const TreeView& tree_;
  std::vector<Move> later_;
  std::set<const Move*> made_;
};

[[noreturn]] void refuse_missing_source(const Move& move, const TreeView& tree) {
  for (const std::string& file : tree.files()) {
    if (file.ends_with('/' + move.from) || equals_ignoring_ascii_case(file, move.from)) {
      refuse(move, fmt::format("there is no {}; did you mean {}?", move.from, file));
    }
  }
  refuse(move, fmt::format("there is no {}; check the path, which starts at the root", move.from));
}

void check_source(const Move& move, const TreeView& tree) {
  if (!has_source(move, tree) && !tree.is_example()) refuse_missing_source(move, tree);
  for (std::string_view above = parent_path(move.from); !above.empty();
       above = parent_path(above)) {
    if (tree.kind(above) == PathKind::symlink) {
      refuse(move, fmt::format("{} is a symlink; give the real path", above));
    }
    if (tree.kind(join_path(above, ".git")) != PathKind::missing) {
      refuse(move, fmt::format("{} is a repository of its own; run rewright there", above));
    }
  }
}

/// Checks destinations against the tree as it will be.
class Arrivals {
 public:
  Arrivals(const std::vector<Move>& moves, const TreeView& tree) : map_(moves), tree_(tree) {
    for (const Move& move : map_.moves()) {
      const auto [other, is_new] = by_destination_.emplace(move.to, &move);
      if (is_new) continue;
      refuse(move,
             fmt::format("{} moves there too; give each a place of its own", other->second->from));
    }
  }

  void check() const {
    for (const Move& move : map_.moves()) {
      check_place(move);
      check_directories_above(move);
    }
  }

 private:
  /// What will stand at `path`, by its present path, leaving `except` aside.
  std::optional<std::string> occupant(std::string_view path, const Move& except) const {
    for (std::string_view above = path; !above.empty(); above = parent_path(above)) {
      const auto arrival = by_destination_.find(above);
      if (arrival == by_destination_.end() || arrival->second == &except) continue;
      std::string origin = arrival->second->from + std::string(path.substr(above.size()));
      if (map_.find(origin) == arrival->second && tree_.kind(origin) != PathKind::missing) {
        return origin;
      }
    }
    if (map_.find(path) != nullptr || tree_.kind(path) == PathKind::missing) return std::nullopt;
    return std::string(path);
  }

  void check_place(const Move& move) const {
    const std::optional<std::string> taken = occupant(move.to, move);
    if (!taken || names_one_entry(move, tree_)) return;
    if (*taken != move.to) {
      refuse(move, fmt::format("{} moves there too; give each a place of its own", *taken));
    }
    if (is_within(move.from, move.to)) {
      refuse(move,
             fmt::format("{} already exists and holds the source; {}", move.to, by_two_rules));
    }
    if (tree_.kind(move.to) == PathKind::directory) {
      refuse(move, fmt::format("{} already exists; to move into it, give the whole new path, "
                               "such as {}{}",
                               move.to, join_path(move.to, file_name(move.from)),
                               tree_.kind(move.from) == PathKind::directory
                                   ? ", or add --merge to move only what it holds"
                                   : ""));
    }
    refuse(move,
           fmt::format("{} already exists; remove it first, or choose another name", move.to));
  }

  void check_directories_above(const Move& move) const {
    for (std::string_view above = parent_path(move.to); !above.empty();
         above = parent_path(above)) {
      const std::optional<std::string> taken = occupant(above, move);
      if (!taken) continue;
      const PathKind kind = tree_.kind(*taken);
      if (kind == PathKind::symlink) {
        refuse(move, fmt::format("{} is a symlink; give the real path", above));
      }
      if (kind != PathKind::directory) {
        refuse(move, fmt::format("{} is a file, not a directory; choose another place", above));
      }
      if (tree_.kind(join_path(*taken, ".git")) != PathKind::missing) {
        refuse(move, fmt::format("{} is a repository of its own; choose another place", above));
      }
    }
  }

  MoveMap map_;
  const TreeView& tree_;
  std::map<std::string_view, const Move*> by_destination_;
};

/// A pair that moves nothing counts only where it holds a path back from a wider move.
void drop_idle_pairs(std::vector<Move>& moves) {
  const MoveMap all(moves);
  std::erase_if(moves, [&](const Move& move) {
    if (move.from != move.to) return false;
    const std::string_view above = parent_path(move.from);
    return all.destination_of(above) == above;
  });
}

/// The same moves, with one for each file in the place of each folder.
std::vector<Move> file_by_file(const std::vector<Move>& moves, const TreeView& tree) {
  const MoveMap map(moves);
  std::vector<Move> all;
  const auto add = [&](const std::string& path) {
    if (map.find(path) != nullptr) all.push_back({path, map.destination_of(path)});
  };
  std::ranges::for_each(tree.files(), add);
  for (const Symlink& symlink : tree.symlinks()) add(symlink.path);
  return all;
}

}  // namespace

SortedMoves sort_moves(std::vector<Move> declared, const TreeView& tree) {
  for (Move& move : declared) settle_trailing_slash(move, tree);
  const History history(declared, tree);
  std::vector<Move> pending;
  std::vector<Move> made;
  std::set<std::string_view> arrived;
  for (const Move& move : declared) {
    if (history.was_made(move)) {
      const bool is_plain =
          tree.kind(move.from) == PathKind::missing && tree.kind(move.to) != PathKind::missing;
      if (is_plain && arrived.insert(move.to).second) made.push_back(move);
      continue;
    }
    if (tree.is_replay() && !has_source(move, tree)) continue;
    check_source(move, tree);
    if (move.to != move.from && is_within(move.to, move.from)) {
      refuse(move, fmt::format("the destination lies inside the source; {}", by_two_rules));
    }
    pending.push_back(move);
  }
  drop_idle_pairs(pending);
  Arrivals(std::ranges::any_of(pending, &Move::merges) ? file_by_file(pending, tree) : pending,
           tree)
      .check();
  if (!pending.empty() && !tree.covers_root()) {
    refuse(pending.front(),
           "links to it can be anywhere, so a move needs the whole root; run it in the root "
           "without PATHs, or choose a smaller root with --root");
  }
  return {std::move(pending), std::move(made)};
}

}  // namespace rewright::rules::move
