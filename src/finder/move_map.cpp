#include "rewright/finder/move_map.h"

#include <algorithm>

#include "rewright/text/path.h"

namespace rewright::finder {

MoveMap::MoveMap(std::vector<Move> moves) : moves_(std::move(moves)) {
  std::ranges::sort(moves_, {}, &Move::from);
}

const Move* MoveMap::find(std::string_view path) const {
  const auto move = find_enclosing(moves_, path, &Move::from);
  return move == moves_.end() || move->from.empty() ? nullptr : &*move;
}

std::string MoveMap::destination_of(std::string_view path) const {
  const Move* move = find(path);
  return move == nullptr ? std::string(path)
                         : move->to + std::string(path.substr(move->from.size()));
}

}  // namespace rewright::finder
