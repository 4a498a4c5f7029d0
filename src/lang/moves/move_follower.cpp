#include "rewright/lang/move_follower.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/lang/module_system.h"
#include "rewright/text/escape.h"

namespace rewright::lang {
namespace {

using finder::Match;

/// In order and apart.
std::vector<Span> understood_spans(const Repairs& repairs) {
  std::vector<Span> all = repairs.intact;
  for (const Match& match : repairs.matches) all.push_back(match.span);
  std::ranges::sort(all, {}, &Span::begin);
  std::vector<Span> merged;
  for (const Span span : all) {
    if (merged.empty() || merged.back().end < span.begin) merged.push_back(span);
    merged.back().end = std::max(merged.back().end, span.end);
  }
  return merged;
}

class MoveFinder final : public Finder {
 public:
  MoveFinder(std::shared_ptr<const Finder> others,
             std::vector<std::unique_ptr<const MoveFollower>> followers, MoveMap moves)
      : others_(std::move(others)), followers_(std::move(followers)), moves_(std::move(moves)) {}

  match::Needles needles() const override {
    match::Needles needles = others_ ? others_->needles() : match::Needles();
    for (const auto& follower : followers_) needles.add(follower->needles());
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    const auto is_read_by = [&](const auto& follower) { return follower->always_reads(path); };
    return (others_ && others_->always_reads(path)) || moves_.find(path) != nullptr ||
           std::ranges::any_of(followers_, is_read_by);
  }

  bool reports_in_excluded_files() const override { return true; }

  void find(const syntax::Document& document, Matches& matches) const override {
    if (others_) others_->find(document, matches);
    Repairs repairs;
    for (const auto& follower : followers_) follower->follow(document, repairs);
    matches.drop_overlapping(understood_spans(repairs));
    for (Match& match : repairs.matches) {
      if (matches.is_exempt(match.span)) continue;
      if (match.kind != Match::Kind::replaced) {
        matches.report(match.span, match.code, std::move(match.note));
      } else if (matches.is_in_scope(match.span)) {
        matches.repair(match.span, std::move(match.replacement), match.code);
      } else {
        matches.report(
            match.span, match.code,
            fmt::format("{} must become {}, but lies outside the rule's scope",
                        in_quotes(match.span.of(document.text())), in_quotes(match.replacement)));
      }
    }
  }

 private:
  std::shared_ptr<const Finder> others_;  ///< May be null.
  std::vector<std::unique_ptr<const MoveFollower>> followers_;
  MoveMap moves_;
};

}  // namespace

void Repairs::mend(Span span, std::string text, Code code) {
  matches.push_back({span, Match::Kind::replaced, std::move(text), "", code});
}

void Repairs::report(Span span, std::string reason, Code code) {
  matches.push_back({span, Match::Kind::unfixable, "", std::move(reason), code});
}

std::shared_ptr<const Finder> finder_for(std::unique_ptr<const MoveFollower> follower) {
  std::vector<std::unique_ptr<const MoveFollower>> alone;
  alone.push_back(std::move(follower));
  return std::make_shared<MoveFinder>(nullptr, std::move(alone), MoveMap(std::vector<Move>()));
}

void add_move_finders(std::shared_ptr<const Finder> other_references, const TreeView& tree,
                      TreeWork& work) {
  std::vector<std::unique_ptr<const MoveFollower>> followers;
  for (const ModuleSystem* language : module_systems()) {
    if (auto follower = language->follow_moves(tree, work))
      followers.push_back(std::move(follower));
  }
  work.finders.push_back(std::make_shared<MoveFinder>(std::move(other_references),
                                                      std::move(followers), MoveMap(work.moves)));
}

}  // namespace rewright::lang
