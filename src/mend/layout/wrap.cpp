#include <algorithm>

#include "mend/layout/columns.h"
#include "mend/layout/layout.h"
#include "mend/layout/paragraph.h"
#include "mend/layout/words.h"
#include "rewright/syntax/memory_limit.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::mend {
namespace {

bool is_too_wide(std::string_view line, size_t width) {
  if (line.size() <= width && line.find('\t') == std::string_view::npos) return false;
  return column_after(0, trim_right(line)) > width;
}

std::vector<Span> lines_too_wide(std::string_view text, size_t width) {
  std::vector<Span> lines;
  for (size_t begin = 0; begin < text.size();) {
    const Span line{begin, line_end(text, begin)};
    if (is_too_wide(line.of(text), width)) lines.push_back(line);
    begin = line.end + 1;
  }
  return lines;
}

/// The lines that fitted before the edits and no longer do.
std::vector<Span> overflowing_lines(std::string_view before, const EditSet& edits,
                                    std::string_view after, size_t width) {
  std::vector<Span> lines = lines_too_wide(after, width);
  if (lines.empty()) return lines;
  const std::vector<Span> old_lines = lines_too_wide(before, width);
  const OffsetMap offsets(edits);
  std::erase_if(lines,
                [&](Span line) { return any_overlaps(old_lines, offsets.to_original(line)); });
  return lines;
}

bool ends_sentence(std::string_view word) { return is_one_of(word.back(), ".?!"); }

/// Hands words down through one paragraph. Its only edits are to the gaps between words.
class Filler {
 public:
  Filler(std::string_view text, const Paragraph& paragraph, Dialect dialect, size_t width,
         EditSet& edits)
      : text_(text),
        paragraph_(paragraph),
        words_(words_of(text, paragraph, dialect)),
        width_(width),
        edits_(edits) {
    for (size_t word = 1; word < words_.all.size(); ++word) {
      if (ends_sentence(spelling(word - 1)) && gap_before(word).of(text) == "  ") {
        sentence_gap_ = "  ";
      }
    }
  }

  void run(const std::vector<Span>& overflowing) {
    const std::span<const OutlineLine> lines = paragraph_.lines;
    for (size_t line = 0; line < lines.size(); ++line) {
      size_t first = words_.line_starts[line];
      if (first == end_of(line) || !any_overlaps(overflowing, lines[line].whole)) continue;
      const Span lead{lines[line].whole.begin, words_.all[first].span.begin};
      size_t cut = cut_after(first, end_of(line), column_after(0, lead.of(text_)));
      while (cut < end_of(line)) {
        const bool has_next = line + 1 < lines.size();
        const std::string& next_lead = has_next ? lines[line + 1].lead : paragraph_.hanging_lead;
        edits_.add(gap_before(cut), "\n" + next_lead);
        first = cut;
        const size_t column = column_after(0, next_lead);
        // A line that was too wide all along is not this run's to reshape.
        const bool may_join = has_next && (any_overlaps(overflowing, lines[line + 1].whole) ||
                                           !is_too_wide(lines[line + 1].whole.of(text_), width_));
        if (may_join && last_fitting_cut(first, end_of(line + 1), column) > end_of(line)) {
          edits_.add(gap_before(end_of(line)), std::string(joined_gap(end_of(line))));
          ++line;
        }
        cut = cut_after(first, end_of(line), column);
      }
    }
  }

 private:
  size_t end_of(size_t line) const { return words_.line_starts[line + 1]; }
  std::string_view spelling(size_t word) const { return words_.all[word].span.of(text_); }

  Span gap_before(size_t word) const {
    return {words_.all[word - 1].span.end, words_.all[word].span.begin};
  }

  /// What parts a word from the one before when both are on one line.
  std::string_view joined_gap(size_t word) const {
    const std::string_view gap = gap_before(word).of(text_);
    if (gap.find('\n') == std::string_view::npos) return gap;
    return ends_sentence(spelling(word - 1)) && is_upper(spelling(word)[0]) ? sentence_gap_ : " ";
  }

  /// The last word up to `end` that may start the next line with those before it still fitting,
  /// when `first` stands at `column`. It is `first` if there is none.
  size_t last_fitting_cut(size_t first, size_t end, size_t column) const {
    size_t cut = first;
    for (size_t word = first; word < end; ++word) {
      column += words_.all[word].width + (word > first ? joined_gap(word).size() : 0);
      if (column > width_) break;
      if (word + 1 == end || words_.all[word + 1].may_start_line) cut = word + 1;
    }
    return cut;
  }

  /// The same, but something too long for any line keeps one to itself.
  size_t cut_after(size_t first, size_t end, size_t column) const {
    size_t cut = last_fitting_cut(first, end, column);
    if (cut > first) return cut;
    for (++cut; cut < end && !words_.all[cut].may_start_line;) ++cut;
    return cut;
  }

  std::string_view text_;
  const Paragraph& paragraph_;
  Words words_;
  size_t width_;
  EditSet& edits_;
  std::string_view sentence_gap_ = " ";
};

/// Python reads an encoding only from the first two lines, so none may be added above it.
bool is_above_encoding_line(std::string_view text, Span line) {
  if (line.begin != 0 || line.end == text.size() || !text.starts_with('#')) return false;
  const std::string_view second = line_around(text, line.end + 1).of(text);
  return second.find("coding:") != std::string_view::npos ||
         second.find("coding=") != std::string_view::npos;
}

}  // namespace

EditSet wrap_text(std::string_view before, const EditSet& edits, const syntax::Document& after,
                  size_t width) {
  const std::string_view text = after.text();
  std::vector<Span> overflowing = overflowing_lines(before, edits, text, width);
  std::erase_if(overflowing, [&](Span line) { return is_above_encoding_line(text, line); });
  if (overflowing.empty()) return {};

  // A page is one passage.
  if (after.format() != syntax::Format::code) {
    const auto lines = static_cast<size_t>(std::ranges::count(text, '\n'));
    syntax::require_room(lines * (sizeof(PassageLine) + sizeof(OutlineLine)), text.size());
  }
  EditSet moves;
  for (const Passage& passage : passages_holding(after, overflowing)) {
    const std::vector<OutlineLine> outline = outline_of(text, passage);
    for (const Paragraph& paragraph : paragraphs_holding(text, passage, outline, overflowing)) {
      Filler(text, paragraph, passage.dialect, width, moves).run(overflowing);
    }
  }
  return moves;
}

}  // namespace rewright::mend
