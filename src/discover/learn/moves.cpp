#include "discover/learn/moves.h"

#include <algorithm>
#include <map>
#include <set>

#include "discover/learn/trial.h"
#include "rewright/plan/planner.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::discover::learning {
namespace {

using PathMap = std::map<std::string, std::string>;
using PathSet = std::set<std::string>;

bool is_path_byte(char c) { return is_name_byte(c) || is_one_of(c, "/.-+@~%"); }

/// What the paths in the diff's new text may mean: from the root, or from the file they are in.
PathSet paths_named_in(const std::vector<Excerpt>& excerpts) {
  PathSet named;
  for (const Excerpt& excerpt : excerpts) {
    const std::string text = excerpt.goal();
    for (size_t slash = text.find('/'); slash != text.npos;) {
      const size_t end = skip_while(text, slash, is_path_byte);
      const size_t begin = skip_while(text, skip_back_while(text, slash, is_path_byte),
                                      [](char c) { return c == '/'; });
      const size_t last = skip_back_while(text, end, [](char c) { return is_one_of(c, "./"); });
      if (begin < last) {
        const std::string_view path = Span{begin, last}.of(text);
        named.insert(normalize_path(path));
        named.insert(normalize_path(join_path(parent_path(excerpt.path), path)));
      }
      slash = text.find('/', end);
    }
  }
  return named;
}

/// Whether the new text names something under `directory` that the diff does not move.
bool keeps_a_file(const std::string& directory, const PathMap& destinations, const PathSet& named) {
  for (auto path = named.lower_bound(directory + '/');
       path != named.end() && is_within(*path, directory); ++path) {
    const auto below = destinations.lower_bound(*path + '/');
    const bool holds_moved = below != destinations.end() && is_within(below->first, *path);
    if (!holds_moved && !destinations.contains(*path)) return true;
  }
  return false;
}

/// Whether the diff shows several files under `from`, and all go to the same place under `to`.
bool moves_whole(const std::string& from, const std::string& to, const PathMap& destinations) {
  if (from.empty() || to.empty() || is_within(to, from) || is_within(from, to)) return false;
  size_t count = 0;
  for (auto file = destinations.lower_bound(from + '/');
       file != destinations.end() && is_within(file->first, from); ++file, ++count) {
    if (file->second != to + file->first.substr(from.size())) return false;
  }
  // A directory cannot move to where one is already.
  const auto occupant = destinations.lower_bound(to + '/');
  return count >= 2 && (occupant == destinations.end() || !is_within(occupant->first, to));
}

PathMap fewest_moves(const PathMap& destinations, const PathSet& named) {
  PathMap moves;
  std::map<std::pair<std::string, std::string>, bool> verdicts;
  for (const auto& file : destinations) {
    if (file.first == file.second) continue;
    std::pair<std::string, std::string> best = file;
    for (auto move = best;
         !move.first.empty() && file_name(move.first) == file_name(move.second);) {
      move = {std::string(parent_path(move.first)), std::string(parent_path(move.second))};
      const auto [verdict, is_new] = verdicts.try_emplace(move);
      if (is_new && moves_whole(move.first, move.second, destinations)) {
        verdict->second = !keeps_a_file(move.first, destinations, named);
      }
      if (verdict->second) best = move;
    }
    moves.insert(std::move(best));
  }
  return moves;
}

}  // namespace

LearnedMoves learn_moves(const std::vector<FilePatch>& files, const std::vector<Excerpt>& excerpts,
                         const tree::Tree* whole_tree) {
  PathMap destinations;
  PathMap origins;
  for (const FilePatch& file : files) {
    const std::string& old_path = file.moved_from.empty() ? file.path : file.moved_from;
    if (file.kind == FilePatch::Kind::added || leaves_root(normalize_path(old_path))) continue;
    if (file.moved_from.empty() && origins.contains(file.path)) continue;
    origins[file.path] = old_path;
    destinations[old_path] = file.path;
  }
  LearnedMoves learned{{}, {}, {}, std::vector<EditSet>(excerpts.size())};
  if (std::ranges::all_of(destinations, [](const auto& file) { return file.first == file.second; }))
    return learned;
  PathSet named = paths_named_in(excerpts);
  const PathMap widest = fewest_moves(destinations, named);
  const tree::Listing listing =
      whole_tree == nullptr ? tree::Listing{} : whole_tree->list(tree::Tree::Extent::selected, 1);
  for (const tree::Entry& entry : listing.entries) named.insert(entry.path);
  const PathMap moves = fewest_moves(destinations, named);
  if (moves != widest) {
    const auto is_left = [&](const tree::Entry& entry) {
      return !destinations.contains(entry.path) &&
             std::ranges::any_of(
                 widest, [&](const auto& move) { return is_within(entry.path, move.first); });
    };
    learned.wider = {
        .kind = LearnedRule::Kind::move,
        .pairs = {widest.begin(), widest.end()},
        .edits = moves.size(),
        .doubt = "in place of the move above, it would move " +
                 counted(std::ranges::count_if(listing.entries, is_left), "more file")};
  }
  LearnedRule rule{LearnedRule::Kind::move, {moves.begin(), moves.end()}};

  // Links resolve by path, so here each file is its hunks in a row.
  PathMap tree;
  std::map<std::string, std::map<size_t, size_t>> excerpt_starts;
  for (const auto& file : destinations) tree[file.first];
  for (size_t index = 0; index < excerpts.size(); ++index) {
    const auto origin = origins.find(excerpts[index].path);
    if (origin == origins.end()) continue;
    excerpt_starts[origin->second][tree[origin->second].size()] = index;
    tree[origin->second] += excerpts[index].text() + '\n';
  }
  plan::Plan plan;
  try {
    plan = plan::make_plan(program_of({{rule}}), *tree::memory_tree(std::move(tree)), {});
  } catch (const Error&) {
    return learned;
  }
  if (!plan.errors.empty()) return learned;

  for (const plan::Change& change : plan.changes) {
    if (change.moves() && destinations[change.path] == change.new_path) {
      learned.reproduced.push_back(change.path);
    }
    for (const Edit& edit : change.edits) {
      const auto [start, index] =
          *std::prev(excerpt_starts[change.path].upper_bound(edit.span.begin));
      learned.edits[index].add({edit.span.begin - start, edit.span.end - start}, edit.text);
    }
  }
  rule.edits = learned.reproduced.size();
  learned.rule = std::move(rule);
  return learned;
}

}  // namespace rewright::discover::learning
