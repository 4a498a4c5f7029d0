#include "rewright/finder/move_map.h"

#include <algorithm>

#include "rewright/text/path.h"

namespace rewright::finder {

MoveMap::MoveMap(std::vector<Move> moves) : moves_(std::move(moves)) {
  std::ranges::sort(moves_, {}, &Move::from);
}

const Move* MoveMap::find(std::string_view path) const {
  const auto source = [](const Move& move) { return std::string_view(move.from); };
  // Most paths of a large tree lie in another top folder.
  const auto after = std::ranges::upper_bound(moves_, path, {}, source);
  if (after == moves_.begin() || !(after - 1)->from.starts_with(path.substr(0, path.find('/'))))
    return nullptr;
  for (; !path.empty() && path != "/"; path = parent_path(path)) {
    const auto move = std::ranges::lower_bound(moves_, path, {}, source);
    if (move != moves_.end() && move->from == path) return &*move;
  }
  return nullptr;
}

std::string MoveMap::destination_of(std::string_view path) const {
  const Move* move = find(path);
  return move == nullptr ? std::string(path)
                         : move->to + std::string(path.substr(move->from.size()));
}

}  // namespace rewright::finder
