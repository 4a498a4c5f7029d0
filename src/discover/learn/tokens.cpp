#include "discover/learn/tokens.h"

#include <algorithm>
#include <optional>

#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

size_t end_of_margin(std::string_view text, size_t at) {
  at = skip_while(text, at, is_blank);
  const size_t marker_end = skip_while(text, at, [](char c) { return is_one_of(c, "#/*>;"); });
  return is_blank(byte_at(text, marker_end)) ? skip_while(text, marker_end, is_blank) : at;
}

/// Myers' greedy search. Row d holds, for each diagonal -d, -d+2 ... d, the furthest old index
/// that d changes reach.
class ShortestScript {
 public:
  ShortestScript(const Tokens& from, const Tokens& to, Difference part)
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

  const Tokens& from_;
  const Tokens& to_;
  Difference part_;
  std::vector<std::vector<size_t>> rows_;
};

}  // namespace

bool is_name(std::string_view token) { return !token.empty() && is_name_byte(token[0]); }

Tokens tokens_of(std::string_view lines) {
  Tokens tokens;
  for (size_t at = skip_while(lines, 0, is_blank); at < lines.size();) {
    size_t end = at + 1;
    if (lines[at] == '\n' && end < lines.size() && lines[end] != '\n') {
      tokens.emplace_back(" ");
      at = end_of_margin(lines, end);
      continue;
    }
    if (is_name_byte(lines[at])) end = skip_while(lines, at, is_name_byte);
    if (is_blank(lines[at])) end = skip_while(lines, at, is_blank);
    tokens.push_back(lines.substr(at, end - at));
    at = end;
  }
  return tokens;
}

std::vector<Difference> differences(const Tokens& from, const Tokens& to) {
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

size_t distance(std::string_view from, std::string_view to) {
  if (from == to) return 0;
  size_t total = 0;
  for (const Difference& one : differences(tokens_of(from), tokens_of(to))) {
    total += one.from.size() + one.to.size();
  }
  return total;
}

}  // namespace rewright::discover::learning
