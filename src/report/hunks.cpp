#include "rewright/report/hunks.h"

#include <algorithm>

#include "rewright/text/lines.h"

namespace rewright::report {
namespace {

size_t after_line(std::string_view text, size_t offset) {
  return std::min(line_end(text, offset) + 1, text.size());
}

void drop_unchanged_lines(std::string_view original, Block& block) {
  std::string_view before = block.old_lines.of(original);
  std::string_view after = block.new_lines;
  while (!before.empty()) {
    const std::string_view line = before.substr(0, after_line(before, 0));
    if (line != after.substr(0, after_line(after, 0))) break;
    before.remove_prefix(line.size());
    after.remove_prefix(line.size());
    block.old_lines.begin += line.size();
  }
  while (!before.empty() && !after.empty()) {
    const std::string_view line = before.substr(line_begin(before, before.size() - 1));
    if (line != after.substr(line_begin(after, after.size() - 1))) break;
    before.remove_suffix(line.size());
    after.remove_suffix(line.size());
    block.old_lines.end -= line.size();
  }
  if (after.size() != block.new_lines.size()) block.new_lines = std::string(after);
}

/// Takes the edit at `next` and all that follow on the same or neighbouring lines.
Block take_block(std::string_view original, const EditSet& edits, size_t& next) {
  size_t copied = line_begin(original, edits[next].span.begin);
  Block block{{copied, copied}, ""};
  size_t& end = block.old_lines.end;
  do {
    const Edit& edit = edits[next++];
    block.new_lines.append(Span{copied, edit.span.begin}.of(original)).append(edit.text);
    copied = edit.span.end;
    const bool ends_both_lines = (copied == 0 || original[copied - 1] == '\n') &&
                                 (block.new_lines.empty() || block.new_lines.back() == '\n');
    if (copied >= end) end = ends_both_lines ? copied : after_line(original, copied);
  } while (next < edits.size() &&
           (edits[next].span.begin <= end || edits[next].span.begin <= line_end(original, end)));
  block.new_lines += Span{copied, end}.of(original);
  drop_unchanged_lines(original, block);
  return block;
}

Span with_context(std::string_view text, Span lines, size_t context) {
  for (size_t left = context; left > 0 && lines.begin > 0; --left) {
    lines.begin = line_begin(text, lines.begin - 1);
  }
  for (size_t left = context; left > 0 && lines.end < text.size(); --left) {
    lines.end = after_line(text, lines.end);
  }
  return lines;
}

void number_hunks(std::string_view original, std::vector<Hunk>& hunks) {
  size_t offset = 0;
  size_t old_lines_before = 0;
  size_t new_lines_before = 0;
  for (Hunk& hunk : hunks) {
    const size_t gap = count_line_feeds(Span{offset, hunk.old_lines.begin}.of(original));
    hunk.new_count = hunk.old_count = count_lines(hunk.old_lines.of(original));
    for (const Block& block : hunk.blocks) {
      hunk.new_count += count_lines(block.new_lines) - count_lines(block.old_lines.of(original));
    }
    // An empty range is named by the line before it.
    hunk.old_start = old_lines_before + gap + (hunk.old_count > 0 ? 1 : 0);
    hunk.new_start = new_lines_before + gap + (hunk.new_count > 0 ? 1 : 0);
    old_lines_before += gap + hunk.old_count;
    new_lines_before += gap + hunk.new_count;
    offset = hunk.old_lines.end;
  }
}

}  // namespace

size_t count_lines(std::string_view text) {
  return count_line_feeds(text) + (text.empty() || text.back() == '\n' ? 0 : 1);
}

std::vector<Hunk> make_hunks(std::string_view original, const EditSet& edits, size_t context) {
  std::vector<Hunk> hunks;
  for (size_t next = 0; next < edits.size();) {
    const size_t first = next;
    Block block = take_block(original, edits, next);
    if (block.old_lines.empty() && block.new_lines.empty()) continue;

    const size_t covered = hunks.empty() ? 0 : hunks.back().blocks.back().old_lines.end;
    const size_t gap = count_line_feeds(Span{covered, block.old_lines.begin}.of(original));
    const bool joins = !hunks.empty() && (gap + 1) / 2 <= context;
    if (!joins) hunks.push_back({block.old_lines, {}, {first, first}});
    hunks.back().old_lines.end = block.old_lines.end;
    hunks.back().edits.end = next;
    hunks.back().blocks.push_back(std::move(block));
  }
  for (Hunk& hunk : hunks) hunk.old_lines = with_context(original, hunk.old_lines, context);
  number_hunks(original, hunks);
  return hunks;
}

}  // namespace rewright::report
