#include "discover/learn/excerpt.h"

#include <algorithm>
#include <utility>

#include "discover/learn/opener.h"
#include "discover/learn/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

using Lines = std::vector<std::string>;

std::string joined_lines(const Lines& lines, size_t begin, size_t count) {
  std::string text;
  for (size_t at = begin; at < begin + count; ++at) text += lines[at];
  return text;
}

/// Pairs the removed lines of one block with the added ones, at the least distance.
class LinePairing {
 public:
  LinePairing(const Lines& removed, const Lines& added) : removed_(removed), added_(added) {}

  void append_to(std::vector<Stretch>& stretches) const {
    constexpr size_t longest_paragraph = 12;
    if (std::max(removed_.size(), added_.size()) <= longest_paragraph && is_reflowed()) {
      stretches.push_back({join(removed_, ""), join(added_, "")});
      return;
    }
    size_t from = 0;
    size_t to = 0;
    while (from < removed_.size() || to < added_.size()) {
      const auto [old_count, new_count] = next_step(from, to);
      stretches.push_back(
          {joined_lines(removed_, from, old_count), joined_lines(added_, to, new_count)});
      from += old_count;
      to += new_count;
    }
  }

 private:
  /// Whether the lines are nearer each other as one run of words than line by line.
  bool is_reflowed() const {
    if (removed_.empty() || added_.empty() || removed_.size() + added_.size() == 2) return false;
    size_t apart = 0;
    for (size_t from = 0, to = 0; from < removed_.size() || to < added_.size();) {
      const auto [old_count, new_count] = next_step(from, to);
      apart +=
          distance(joined_lines(removed_, from, old_count), joined_lines(added_, to, new_count));
      from += old_count;
      to += new_count;
    }
    const size_t together = distance(join(removed_, ""), join(added_, ""));
    // Unrelated lines share a few spaces by chance.
    return together + 2 <= apart && 2 * together < tokens_of(join(removed_, "")).size() + 4;
  }

  /// How many lines of each side the next stretch takes. The longer side's spare lines go where
  /// the following pair is nearer than this one.
  std::pair<size_t, size_t> next_step(size_t from, size_t to) const {
    const size_t old_left = removed_.size() - from;
    const size_t new_left = added_.size() - to;
    if (old_left == 0 || new_left == 0) return {old_left > 0 ? 1 : 0, new_left > 0 ? 1 : 0};
    if (old_left == new_left) return {1, 1};
    if (old_left < new_left && added_[to].ends_with(" \\\n") && !removed_[from].ends_with("\\\n"))
      return {1, 2};
    constexpr size_t furthest_look = 4;
    const bool drops = old_left > new_left;
    const size_t spare = std::min(drops ? old_left - new_left : new_left - old_left, furthest_look);
    const size_t here = distance(removed_[from], added_[to]);
    for (size_t skip = 1; skip <= spare; ++skip) {
      if (distance(removed_[from + (drops ? skip : 0)], added_[to + (drops ? 0 : skip)]) < here) {
        return {drops ? 1 : 0, drops ? 0 : 1};
      }
    }
    return {1, 1};
  }

  const Lines& removed_;
  const Lines& added_;
};

}  // namespace

std::string Excerpt::text() const {
  std::string whole;
  for (const Stretch& stretch : stretches) whole += stretch.text;
  return whole;
}

std::string Excerpt::goal() const {
  std::string whole;
  for (const Stretch& stretch : stretches) whole += stretch.goal;
  return whole;
}

Excerpt excerpt_of(const FilePatch& file, const Hunk& hunk) {
  Excerpt excerpt{file.path, hunk.first_line, {}, file.commit};
  Lines removed;
  Lines added;
  const auto end_block = [&] {
    LinePairing(removed, added).append_to(excerpt.stretches);
    removed.clear();
    added.clear();
  };
  for (const PatchLine& line : hunk.lines) {
    std::string text =
        (is_valid_utf8(line.text) ? std::string(line.text) : as_legacy_text(line.text)) + '\n';
    if (line.sign == ' ') {
      end_block();
      excerpt.stretches.push_back({text, text});
    } else {
      (line.sign == '-' ? removed : added).push_back(std::move(text));
    }
  }
  end_block();

  const std::string opener = hunk.first_line > 1 ? missing_opener(file.path, excerpt.text()) : "";
  if (!opener.empty()) {
    excerpt.stretches.insert(excerpt.stretches.begin(), {opener, opener});
    --excerpt.first_line;
  }
  return excerpt;
}

void anchor_added_lines(Excerpt& excerpt) {
  const auto top =
      std::ranges::find_if(excerpt.stretches, [](const Stretch& one) { return !one.text.empty(); });
  if (excerpt.first_line == 1 && top != excerpt.stretches.end() && top->text == top->goal) {
    for (auto line = top; line != excerpt.stretches.begin();)
      top->goal.insert(0, std::exchange((--line)->goal, ""));
  }
  Stretch* anchor = nullptr;
  for (Stretch& stretch : excerpt.stretches) {
    if (!stretch.text.empty()) {
      anchor = stretch.text == stretch.goal ? &stretch : nullptr;
    } else if (anchor != nullptr) {
      anchor->goal += stretch.goal;
      stretch.goal.clear();
    }
  }
}

std::vector<Revision> revisions_of(const Excerpt& excerpt, const EditSet& edits) {
  const std::string text = excerpt.text();
  const std::vector<Stretch>& stretches = excerpt.stretches;
  std::vector<Revision> revisions;
  size_t next = 0;
  size_t begin = 0;
  for (size_t index = 0; index < edits.size();) {
    while (next + 1 < stretches.size() &&
           begin + stretches[next].text.size() <= edits[index].span.begin) {
      begin += stretches[next++].text.size();
    }
    if (next == stretches.size()) break;
    Revision revision{{next, next}, narrowed(text, edits[index]).span.begin};
    size_t end = begin;
    EditSet local;
    do {
      const Edit& edit = edits[index++];
      while (next < stretches.size() && (end < edit.span.end || next == revision.stretches.begin)) {
        revision.before.goal += stretches[next].goal;
        end += stretches[next++].text.size();
      }
      local.add({edit.span.begin - begin, edit.span.end - begin}, edit.text);
    } while (index < edits.size() && edits[index].span.begin < end);
    revision.stretches.end = next;
    revision.before.text = Span{begin, end}.of(text);
    revision.after = local.apply(revision.before.text);
    if (revision.after != revision.before.text) revisions.push_back(std::move(revision));
    begin = end;
  }
  return revisions;
}

void revise(Excerpt& excerpt, const std::vector<Revision>& revisions) {
  for (const Revision& revision : revisions) {
    const Span range = revision.stretches;
    for (size_t index = range.begin; index < range.end; ++index) excerpt.stretches[index] = {};
    excerpt.stretches[range.begin] = {revision.after, revision.before.goal};
  }
}

}  // namespace rewright::discover::learning
