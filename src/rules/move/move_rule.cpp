#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rewright/lang/move_follower.h"
#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rules/move/move_rule.h"
#include "rules/move/path_effects.h"
#include "rules/move/pending_moves.h"
#include "rules/move/reference_finder.h"
#include "rules/move/section_move.h"

namespace rewright::rules {
namespace move {
namespace {

class MoveRule final : public TreeRule {
 public:
  explicit MoveRule(std::vector<Move> moves, std::map<std::string, std::string> last_listed = {})
      : declared_(std::move(moves)), last_listed_(std::move(last_listed)) {}

  /// Sections move first, one by one, and then all paths at once.
  TreeWork prepare(const TreeView& tree) const override {
    const auto section =
        std::ranges::find_if(declared_, [&](const Move& move) { return is_section(move, tree); });
    if (section == declared_.end()) return move_paths(declared_, tree);
    SectionSeries series{declared_, last_listed_};
    series.rest.erase(series.rest.begin() + (section - declared_.begin()));
    TreeWork work = move_section(*section, tree, series);
    if (!series.rest.empty())
      work.then = std::make_shared<MoveRule>(std::move(series.rest), std::move(series.last_listed));
    return work;
  }

  std::vector<Move> declared_moves() const override { return declared_; }
  std::vector<std::string> sought_words() const override { return words_for(declared_); }

 private:
  std::vector<Move> declared_;
  std::map<std::string, std::string> last_listed_;
};

/// `move` without `to`: the path should not be there, nor should anything refer to it.
class PathBan final : public TreeRule {
 public:
  PathBan(std::string path, bool deletes_lines)
      : path_(std::move(path)), deletes_lines_(deletes_lines) {}

  TreeWork prepare(const TreeView& tree) const override {
    TreeWork work;
    const auto relocation = std::make_shared<Relocation>(tree, std::vector<Move>{{path_, path_}},
                                                         Relocation::Mode::ban);
    mend_symlinks(*relocation, work);
    work.finders.push_back(make_reference_finder(relocation));
    if (deletes_lines_) return work;
    for (const std::string& file : tree.files()) {
      if (is_within(file, path_) && tree.may_edit(file)) {
        work.findings.push_back({file, in_quotes(path_) + " is not allowed", Code::banned});
      }
    }
    return work;
  }

 private:
  std::string path_;
  bool deletes_lines_;
};

bool is_version_control(std::string_view name) {
  return equals_ignoring_ascii_case(name, ".git") || name == ".hg" || name == ".svn";
}

std::string checked_source(const Pair& pair) {
  std::string path = checked_path(pair.from, *pair.from_value);
  if (path.empty()) pair.from_value->fail("the root itself cannot move", "name something in it");
  return path;
}

}  // namespace

std::string checked_path(std::string_view written, const Value& value) {
  constexpr size_t longest_name = 255;
  std::string path = normalize_path(written);
  if (written.empty()) value.fail("the path is empty", "give a path from the root");
  if (leaves_root(path)) {
    value.fail(
        in_quotes(written) + (path.starts_with('/') ? " is absolute" : " is outside the root"),
        "give a path from the root, or choose another root with --root");
  }
  for (const std::string_view name : split(path, '/')) {
    if (is_version_control(name)) {
      value.fail(fmt::format("{} is inside {}", in_quotes(written), name),
                 "a move never touches version control's own files; choose another path");
    }
    if (name.size() > longest_name || is_one_of('\0', name)) {
      value.fail(in_quotes(name) + " cannot name a file", "use at most 255 bytes, and no NUL");
    }
  }
  return path;
}

TreeWork move_paths(std::vector<Move> declared, const TreeView& tree) {
  SortedMoves moves = sort_moves(std::move(declared), tree);
  TreeWork work{.moves = std::move(moves.pending)};
  if (!work.moves.empty()) {
    const auto relocation = std::make_shared<Relocation>(tree, work.moves, Relocation::Mode::move);
    mend_symlinks(*relocation, work);
    check_languages(*relocation, work);
    check_sites(*relocation, work);
    lang::add_move_finders(make_reference_finder(relocation), tree, work);
  }
  // These come first, so that a link which they bring back to life follows the other moves.
  if (!moves.made.empty())
    work.finders.insert(work.finders.begin(), make_late_link_finder(tree, moves.made));
  return work;
}

}  // namespace move

Behaviour make_move_rule(const RuleSpec& spec) {
  std::vector<Move> moves;
  std::set<std::string> sources;
  const bool merges = spec.flag("merge");
  for (const Pair& pair : spec.pairs()) {
    std::string from = move::checked_source(pair);
    if (!pair.to) {
      return std::make_shared<move::PathBan>(from, spec.object.find("delete") != nullptr);
    }
    if (!sources.insert(from).second) {
      pair.from_value->fail(in_quotes(from) + " comes twice", "keep one of the pairs");
    }
    std::string to = move::checked_path(*pair.to, *pair.to_value);
    if (to.empty()) {
      to = file_name(from);
    } else if (pair.to->ends_with('/')) {
      to += '/';
    }
    moves.push_back({std::move(from), std::move(to), merges});
  }
  return std::make_shared<move::MoveRule>(std::move(moves));
}

}  // namespace rewright::rules
