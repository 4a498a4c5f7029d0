#include "rewright/text/difference.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "rewright/text/lines.h"

namespace rewright {
namespace {

using Pieces = std::vector<std::string_view>;

/// Myers' greedy search. Row d holds, for each diagonal -d, -d+2 ... d, the furthest old index
/// that d changes reach.
class ShortestScript {
 public:
  ShortestScript(const Pieces& from, const Pieces& to, Difference part)
      : from_(from), to_(to), part_(part) {}

  std::optional<std::vector<Difference>> find() {
    constexpr size_t most_changes = 300;
    for (size_t changes = 0; changes <= most_changes; ++changes) {
      std::vector<size_t> row(changes + 1);
      for (size_t slot = 0; slot <= changes; ++slot) {
        size_t x = changes == 0 ? 0 : start_of(changes, slot);
        size_t y = x + changes - 2 * slot;
        for (; x < part_.from.size() && y < part_.to.size(); ++x, ++y) {
          if (from_[part_.from.begin + x] != to_[part_.to.begin + y]) break;
        }
        row[slot] = x;
        if (x == part_.from.size() && y == part_.to.size()) return trace(changes, slot);
      }
      rows_.push_back(std::move(row));
    }
    return std::nullopt;
  }

 private:
  bool inserts(size_t changes, size_t slot) const {
    const std::vector<size_t>& above = rows_[changes - 1];
    return slot == 0 || (slot < changes && above[slot - 1] < above[slot]);
  }

  size_t start_of(size_t changes, size_t slot) const {
    const std::vector<size_t>& above = rows_[changes - 1];
    return inserts(changes, slot) ? above[slot] : above[slot - 1] + 1;
  }

  std::vector<Difference> trace(size_t changes, size_t slot) const {
    std::vector<Difference> found;
    for (; changes > 0; --changes) {
      const size_t inserted = inserts(changes, slot) ? 1 : 0;
      const size_t x = part_.from.begin + start_of(changes, slot);
      const size_t y = part_.to.begin + start_of(changes, slot) + changes - 2 * slot;
      if (found.empty() || found.back().from.begin != x || found.back().to.begin != y) {
        found.push_back({{x, x}, {y, y}});
      }
      found.back().from.begin -= 1 - inserted;
      found.back().to.begin -= inserted;
      slot -= 1 - inserted;
    }
    std::reverse(found.begin(), found.end());
    return found;
  }

  const Pieces& from_;
  const Pieces& to_;
  Difference part_;
  std::vector<std::vector<size_t>> rows_;
};

Pieces lines_with_ends(std::string_view text) {
  Pieces lines;
  for (size_t at = 0; at < text.size(); at += lines.back().size()) {
    lines.push_back(text.substr(at, line_end(text, at) + 1 - at));
  }
  return lines;
}

/// The longest chain, rising in both lists, of the lines that each has exactly once.
std::vector<std::pair<size_t, size_t>> unique_pairs(const Pieces& from, const Pieces& to) {
  struct Seen {
    size_t in_from = 0;
    size_t in_to = 0;
    size_t index = 0;
  };
  std::unordered_map<std::string_view, Seen> seen;
  for (const std::string_view line : from) ++seen[line].in_from;
  for (size_t index = 0; index < to.size(); ++index) {
    Seen& line = seen[to[index]];
    ++line.in_to;
    line.index = index;
  }
  std::vector<size_t> chain_ends;
  std::vector<size_t> previous(from.size(), SIZE_MAX);
  const auto partner = [&](size_t index) { return seen[from[index]].index; };
  for (size_t index = 0; index < from.size(); ++index) {
    const Seen& line = seen[from[index]];
    if (line.in_from != 1 || line.in_to != 1) continue;
    const size_t length =
        std::ranges::lower_bound(chain_ends, line.index, {}, partner) - chain_ends.begin();
    if (length > 0) previous[index] = chain_ends[length - 1];
    chain_ends.resize(std::max(chain_ends.size(), length + 1));
    chain_ends[length] = index;
  }
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t at = chain_ends.empty() ? SIZE_MAX : chain_ends.back(); at != SIZE_MAX;
       at = previous[at]) {
    pairs.emplace_back(at, partner(at));
  }
  std::ranges::reverse(pairs);
  return pairs;
}

}  // namespace

std::vector<Difference> differences(const Pieces& from, const Pieces& to) {
  Difference part{{0, from.size()}, {0, to.size()}};
  const auto has_both = [&] { return !part.from.empty() && !part.to.empty(); };
  while (has_both() && from[part.from.begin] == to[part.to.begin]) {
    ++part.from.begin;
    ++part.to.begin;
  }
  while (has_both() && from[part.from.end - 1] == to[part.to.end - 1]) {
    --part.from.end;
    --part.to.end;
  }
  if (part.from.empty() && part.to.empty()) return {};
  if (!has_both()) return {part};
  return ShortestScript(from, to, part).find().value_or(std::vector{part});
}

EditSet line_edits(std::string_view from, std::string_view to) {
  const Pieces old_lines = lines_with_ends(from);
  const Pieces new_lines = lines_with_ends(to);
  const auto bytes_of = [](std::string_view text, const Pieces& lines, size_t first, Span range) {
    const auto offset = [&](size_t index) -> size_t {
      return index < lines.size() ? lines[index].data() - text.data() : text.size();
    };
    return Span{offset(first + range.begin), offset(first + range.end)};
  };
  const auto slice = [](const Pieces& lines, size_t begin, size_t end) {
    return Pieces(lines.data() + begin, lines.data() + end);
  };
  // The search gives up on many changes, so it only runs between lines that are sure to pair.
  std::vector<std::pair<size_t, size_t>> pairs = unique_pairs(old_lines, new_lines);
  pairs.emplace_back(old_lines.size(), new_lines.size());
  EditSet edits;
  size_t old_begin = 0;
  size_t new_begin = 0;
  for (const auto& [old_end, new_end] : pairs) {
    for (const Difference& change :
         differences(slice(old_lines, old_begin, old_end), slice(new_lines, new_begin, new_end))) {
      edits.add(bytes_of(from, old_lines, old_begin, change.from),
                std::string(bytes_of(to, new_lines, new_begin, change.to).of(to)));
    }
    old_begin = old_end + 1;
    new_begin = new_end + 1;
  }
  return edits;
}

}  // namespace rewright
