#include "rewright/links/moved_view.h"

#include <algorithm>

#include "rewright/text/path.h"

namespace rewright::links {

MovedView::MovedView(const TreeView& below, std::vector<finder::Move> moves,
                     std::optional<finder::NewFile> created)
    : below_(below), map_(std::move(moves)), created_(std::move(created)) {
  for (const finder::Move& move : map_.moves()) by_destination_.emplace(move.to, &move);
}

std::optional<std::string> MovedView::origin_of(std::string_view path) const {
  for (std::string_view above = path; !above.empty(); above = parent_path(above)) {
    const auto [first, last] = by_destination_.equal_range(above);
    for (auto arrival = first; arrival != last; ++arrival) {
      std::string origin = arrival->second->from + std::string(path.substr(above.size()));
      if (map_.find(origin) == arrival->second && below_.kind(origin) != Kind::missing)
        return origin;
    }
  }
  if (map_.find(path) != nullptr || below_.kind(path) == Kind::missing) return std::nullopt;
  return std::string(path);
}

const std::vector<std::string>& MovedView::files() const {
  std::call_once(is_listed_, [&] {
    std::vector<std::string> arrived;
    if (created_) arrived.push_back(created_->path);
    for (const std::string& file : below_.files()) {
      (map_.find(file) == nullptr ? files_ : arrived).push_back(map_.destination_of(file));
    }
    std::ranges::sort(arrived);
    const auto middle = files_.insert(files_.end(), arrived.begin(), arrived.end());
    std::inplace_merge(files_.begin(), middle, files_.end());
  });
  return files_;
}

std::vector<finder::Symlink> MovedView::symlinks() const {
  std::vector<finder::Symlink> all = below_.symlinks();
  for (finder::Symlink& symlink : all) symlink.path = map_.destination_of(symlink.path);
  return all;
}

MovedView::Kind MovedView::kind(std::string_view path) const {
  if (created_ && is_within(created_->path, path)) {
    return created_->path == path ? Kind::file : Kind::directory;
  }
  const std::string inside = std::string(path) + '/';
  const auto below = by_destination_.lower_bound(inside);
  if (below != by_destination_.end() && below->first.starts_with(inside)) return Kind::directory;
  const std::optional<std::string> origin = origin_of(path);
  return origin ? below_.kind(*origin) : Kind::missing;
}

bool MovedView::read(std::string_view path, const Visitor& visit) const {
  if (created_ && created_->path == path) {
    visit(syntax::Document(path, created_->text));
    return true;
  }
  const std::optional<std::string> origin = origin_of(path);
  return origin && below_.read(*origin, [&](const syntax::Document& document) {
    visit(syntax::Document(path, document.text()));
  });
}

void MovedView::search(const match::Needles& needles,
                       const std::function<bool(std::string_view)>& wanted,
                       const Visitor& visit) const {
  if (created_ && wanted(created_->path)) read(created_->path, visit);
  below_.search(
      needles, [&](std::string_view path) { return wanted(map_.destination_of(path)); },
      [&](const syntax::Document& document) {
        const std::string path = map_.destination_of(document.path());
        visit(syntax::Document(path, document.text()));
      });
}

}  // namespace rewright::links
