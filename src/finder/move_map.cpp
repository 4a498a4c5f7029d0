#include "rewright/finder/move_map.h"

#include <algorithm>

#include "rewright/text/path.h"

namespace rewright::finder {

MoveMap::MoveMap(std::vector<Move> moves) : moves_(std::move(moves)) {
  std::ranges::sort(moves_, {}, &Move::from);
}

const Move* MoveMap::find(std::string_view path) const {
  const auto source = [](const Move& move) { return std::string_view(move.from); };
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
