#include "discover/learn/reading.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

constexpr size_t most_holes = 20;

/// The tokens of `range`, with a mark for each hole. Code that was broken inside brackets or
/// before a dot comes out on one line.
std::string with_marks(const Cut& cut, std::string_view text, Span range,
                       const std::vector<size_t>& holes, std::string& letters) {
  std::string written;
  int depth = 0;
  bool follows_break = false;
  for (size_t at = range.begin; at < range.end; ++at) {
    const size_t hole = holes[at - range.begin];
    const std::string_view token = cut.tokens[at];
    if (hole != 0 && at > range.begin && holes[at - range.begin - 1] == hole) continue;
    if (hole == 0 && text[cut.offsets[at]] == '\n') {
      follows_break = true;
      continue;
    }
    if (std::exchange(follows_break, false) && !written.empty()) {
      if (depth_change(token) < 0) {
        if (written.ends_with(',')) written.pop_back();
      } else if (token != "." && !is_one_of(written.back(), "([")) {
        written += depth == 0 && cut.tokens[at - 1] == "\n" ? '\n' : ' ';
      }
    }
    if (hole == 0) {
      written += token;
      depth += depth_change(token);
      continue;
    }
    if (!is_one_of(static_cast<char>(hole), letters)) letters += static_cast<char>(hole);
    written += {hole_mark, static_cast<char>('a' + letters.find(static_cast<char>(hole)))};
  }
  return written;
}

}  // namespace

Page::Page(const Excerpt& excerpt, size_t its_index)
    : index(its_index),
      commit(excerpt.commit),
      path(excerpt.path),
      text(excerpt.text()),
      goal(excerpt.goal()),
      document(path, text) {
  Difference bytes;
  for (const Stretch& stretch : excerpt.stretches) {
    bytes = {{bytes.from.end, bytes.from.end + stretch.text.size()},
             {bytes.to.end, bytes.to.end + stretch.goal.size()}};
    const size_t old_first = from.tokens.size();
    const size_t new_first = to.tokens.size();
    from.add(text, bytes.from);
    // Lines that are added beside one are not a wrapped part of it.
    const bool has_header = old_first == 0 && stretch.goal.ends_with('\n' + stretch.text);
    const size_t same = has_header ? stretch.goal.size() - stretch.text.size()
                        : stretch.goal.starts_with(stretch.text) ? stretch.text.size()
                                                                 : 0;
    to.add(goal, {bytes.to.begin, bytes.to.begin + same});
    to.add(goal, {bytes.to.begin + same, bytes.to.end});
    stretches.push_back({{old_first, from.tokens.size()}, {new_first, to.tokens.size()}});
    if (stretch.text == stretch.goal) continue;
    const auto tail = [](const Tokens& tokens, size_t first) {
      return Tokens(tokens.begin() + static_cast<ptrdiff_t>(first), tokens.end());
    };
    for (const Difference& one :
         differences(tail(from.tokens, old_first), tail(to.tokens, new_first))) {
      changes.push_back({{old_first + one.from.begin, old_first + one.from.end},
                         {new_first + one.to.begin, new_first + one.to.end}});
    }
  }
}

std::optional<Difference> Page::window(Span range) const {
  auto change = std::ranges::partition_point(changes, [&](const Difference& one) {
    // Whole new lines before the range are no part of it.
    const bool is_prefix = one.from.empty() && to.tokens[one.to.end - 1] != "\n";
    return one.from.end + (is_prefix ? 1 : 0) <= range.begin;
  });
  const auto carried = [&](size_t token) {
    return change == changes.begin() ? token : token - change[-1].from.end + change[-1].to.end;
  };
  Difference whole{range, {carried(range.begin), 0}};
  for (; change != changes.end() && change->from.begin < range.end + (change->from.empty() ? 1 : 0);
       ++change) {
    if (!range.contains(change->from)) return std::nullopt;
  }
  whole.to.end = carried(range.end);
  return whole;
}

size_t Page::stretch_at(size_t token) const {
  const auto stretch = std::ranges::partition_point(
      stretches, [&](const Difference& one) { return one.from.end <= token; });
  return std::min<size_t>(stretch - stretches.begin(), stretches.size() - 1);
}

syntax::Scopes Page::scopes_at(size_t token) const {
  // A line's end counts with what it ends.
  if (token > 0 && (token >= from.tokens.size() || from.tokens[token] == "\n")) --token;
  return document.scopes().at(from.offsets[token]);
}

const std::pair<Imports, Imports>& Page::imports() const {
  if (!imports_) imports_.emplace(imports_of(path, text), imports_of(path, goal));
  return *imports_;
}

HoleClaims::HoleClaims(const Page& page, const Difference& window)
    : page_(page), window_(window), old_(window.from.size()), new_(window.to.size()) {}

std::optional<Span> HoleClaims::find(Span range) const {
  const Tokens& wanted = page_.from.tokens;
  const Tokens& tokens = page_.to.tokens;
  std::optional<Span> found;
  for (size_t first = window_.to.begin; first < window_.to.end; ++first) {
    size_t at = first;
    size_t next = range.begin;
    while (next < range.end && at < window_.to.end && new_[at - window_.to.begin] == 0) {
      if (tokens[at] == wanted[next]) {
        ++at, ++next;
      } else if (at > first && is_gap(tokens[at])) {
        ++at;
      } else if (is_gap(wanted[next])) {
        ++next;
      } else {
        break;
      }
    }
    if (next < range.end) continue;
    // Of several, the one after the same token is most likely the same.
    if (first > 0 && range.begin > 0 && tokens[first - 1] == wanted[range.begin - 1])
      return Span{first, at};
    if (!found) found = Span{first, at};
  }
  return found;
}

bool HoleClaims::keep(Span range, Hole hole) {
  const std::optional<Span> found = find(range);
  if (!found || holes_.size() >= most_holes) return false;
  drop(range, std::move(hole));
  std::fill_n(&new_[found->begin - window_.to.begin], found->size(), holes_.size());
  return true;
}

void HoleClaims::drop(Span range, Hole hole) {
  if (holes_.size() >= most_holes) return;
  hole.text = page_.from.spelled(range);
  std::ranges::replace(hole.text, '\n', ' ');
  holes_.push_back(std::move(hole));
  std::fill_n(&old_[range.begin - window_.from.begin], range.size(), holes_.size());
}

bool HoleClaims::keeps_a_name_of(Span range) const {
  for (size_t at = range.begin; at < range.end; ++at) {
    if (is_name(page_.from.tokens[at]) && find({at, at + 1})) return true;
  }
  return false;
}

Reading HoleClaims::reading(Reading::Form form) const {
  // What the new text repeats is the same hole again.
  HoleClaims all = *this;
  for (size_t at = 0, end = 0; at < old_.size(); at = end) {
    while (end < old_.size() && old_[end] == old_[at]) ++end;
    if (old_[at] == 0) continue;
    while (const auto again = all.find({window_.from.begin + at, window_.from.begin + end})) {
      if (again->begin > 0 && page_.to.tokens[again->begin - 1] == ".") break;
      std::fill_n(&all.new_[again->begin - window_.to.begin], again->size(), old_[at]);
    }
  }
  Reading reading{.form = form, .page = &page_, .window = window_};
  std::string letters;
  reading.from = with_marks(page_.from, page_.text, window_.from, old_, letters);
  reading.to = with_marks(page_.to, page_.goal, window_.to, all.new_, letters);
  for (const char number : letters) {
    reading.holes.push_back(holes_[static_cast<unsigned char>(number) - 1]);
    reading.key += reading.holes.back().is_list ? '*' : '1';
  }
  return reading;
}

}  // namespace rewright::discover::learning
