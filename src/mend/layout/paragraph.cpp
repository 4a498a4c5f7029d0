#include "mend/layout/paragraph.h"

#include <algorithm>
#include <optional>

#include "mend/layout/columns.h"
#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

class ParagraphReader {
  using Kind = Marker::Kind;
  using Role = OutlineLine::Role;

  /// How far to look for a section's header or for an entry to copy, which keeps the work linear.
  static constexpr size_t neighbourhood = 200;
  static constexpr size_t usual_hang = 4;

 public:
  ParagraphReader(std::string_view text, const Passage& passage,
                  const std::vector<OutlineLine>& lines)
      : text_(text), passage_(passage), dialect_(passage.dialect), lines_(lines) {}

  size_t end_of_paragraph(size_t first) const {
    size_t end = first + 1;
    while (end < lines_.size() && continues(first, end)) ++end;
    return end;
  }

  /// A line with its definition indented below it, which reST would no longer take as a term.
  bool is_term(size_t index) const {
    if (dialect_ != Dialect::rst && dialect_ != Dialect::docstring) return false;
    const OutlineLine& line = lines_[index];
    if (dialect_ == Dialect::docstring && is_numpy_entry(line)) return true;
    if (index + 1 == lines_.size() || lines_[index + 1].role == Role::blank) return false;
    const bool is_plain = line.marker == Kind::none || line.marker == Kind::bullet ||
                          (line.marker == Kind::label && dialect_ == Dialect::rst);
    if (!is_plain || lines_[index + 1].indent <= column_after(0, line.item_lead)) return false;
    return dialect_ == Dialect::rst || !reads_on(index + 1);
  }

  /// For a paragraph of one line, which does not show it.
  std::string hanging_lead(size_t index) const {
    const OutlineLine& line = lines_[index];
    if (line.marker == Kind::none || is_inside_rst_paragraph(index)) return line.lead;
    if (line.marker == Kind::bullet) return line.item_lead;
    if (dialect_ == Dialect::markdown || dialect_ == Dialect::rst) {
      if (line.marker == Kind::label) return line.lead;
    }
    const OutlineLine* header = line.marker == Kind::label ? header_of(index) : nullptr;
    const bool is_entry = line.marker != Kind::label || header;
    if (is_entry) {
      if (const OutlineLine* body = body_below(index)) return body->lead;
    }
    if (dialect_ == Dialect::markdown) return hung(line, usual_hang);
    if (std::optional<std::string> lead = lead_like_siblings(index)) return *lead;
    if (line.marker == Kind::directive) return hung(line, 3);
    if (line.marker == Kind::tag && marker_text(line).ends_with(':')) return under_words(line);
    if (line.marker != Kind::label) return hung(line, usual_hang);
    // What a function returns is one paragraph, even when it starts with a type.
    if (!header || is_among(header->text.of(text_), "Returns: Return: Yields:")) {
      return line.lead;
    }
    return hung(line, std::min(line.indent - header->indent, usual_hang));
  }

 private:
  std::string_view marker_text(const OutlineLine& line) const {
    return trim_right(Span{line.text.begin, line.words_begin}.of(text_));
  }

  bool is_numpy_entry(const OutlineLine& line) const {
    const std::string_view content = line.text.of(text_);
    const size_t colon = content.find(" : ");
    return colon != std::string_view::npos &&
           (content.find(' ') == colon || content[content.find(' ') - 1] == ',');
  }

  /// Whether a line seems to go on with the sentence above it.
  bool reads_on(size_t index) const {
    const char last = text_[lines_[index - 1].text.end - 1];
    const char first = text_[lines_[index].text.begin];
    return !is_one_of(last, ".:;!?") && (!is_upper(first) || last == ',');
  }

  bool continues(size_t first, size_t index) const {
    const OutlineLine& above = lines_[index - 1];
    const OutlineLine& line = lines_[index];
    if (line.role != Role::flowing || above.ends_in_hard_break) return false;
    if (line.quote_depth != above.quote_depth) return false;
    if (line.quote_depth > 0 && trim_right(line.lead) != trim_right(above.item_lead)) return false;
    if (line.marker != Kind::none && !is_false_label(first, index)) return false;
    if (dialect_ == Dialect::markdown) return true;
    if (index > first + 1) return line.indent == above.indent;
    if (is_term(first)) return false;

    if (above.marker == Kind::none) {
      if (line.indent == above.indent) return true;
      if (dialect_ == Dialect::rst) return false;
      if (line.indent > above.indent) return reads_on(index);
      const bool follows_opener = first == 0 && passage_.starts_after_opener;
      const bool has_indented_start =
          dialect_ == Dialect::text && (first == 0 || lines_[first - 1].role == Role::blank);
      return follows_opener || (has_indented_start && reads_on(index));
    }
    if (line.indent != above.indent) {
      return line.indent > above.indent && text_[above.text.end - 1] != ':';
    }
    const bool is_aside = above.marker == Kind::label && !header_of(first);
    return dialect_ == Dialect::rst || is_aside || reads_on(index);
  }

  /// A word with a colon that merely happens to start a line in mid-sentence.
  bool is_false_label(size_t first, size_t index) const {
    // In a comment, some tool may be looking for it there.
    if (dialect_ == Dialect::comment) return false;
    const OutlineLine& line = lines_[index];
    if (line.marker != Kind::label || !is_lower(text_[line.text.begin])) return false;
    if (lines_[first].marker != Kind::none)
      return line.indent > lines_[first].indent && reads_on(index);
    return reads_on(index) && line.indent == lines_[index - 1].indent && !header_of(index);
  }

  /// In reST a list needs a blank line before it. Without one, a bullet is a word like any other.
  bool is_inside_rst_paragraph(size_t index) const {
    if (dialect_ != Dialect::rst || index == 0) return false;
    const OutlineLine& above = lines_[index - 1];
    return above.role == Role::flowing && above.marker == Kind::none &&
           above.indent == lines_[index].indent;
  }

  /// The `Args:` line that an entry stands under.
  const OutlineLine* header_of(size_t index) const {
    for (size_t at = index; at-- > index - std::min(index, neighbourhood);) {
      const OutlineLine& line = lines_[at];
      if (line.role == Role::blank || line.indent >= lines_[index].indent) continue;
      return line.text.of(text_).ends_with(':') ? &line : nullptr;
    }
    return nullptr;
  }

  /// More of the same entry, which fixes how far all its lines are indented.
  const OutlineLine* body_below(size_t index) const {
    size_t at = index + 1;
    while (at < lines_.size() && lines_[at].role == Role::blank) ++at;
    if (at == lines_.size() || lines_[at].indent <= lines_[index].indent) return nullptr;
    const bool is_sample = passage_.lines[at].frozen && lines_[index].marker != Kind::directive;
    return is_sample || lines_[at].quote_depth != lines_[index].quote_depth ? nullptr : &lines_[at];
  }

  /// Hangs the way that the nearest entry of the same kind does.
  std::optional<std::string> lead_like_siblings(size_t index) const {
    const OutlineLine& line = lines_[index];
    for (size_t distance = 1; distance < neighbourhood; ++distance) {
      for (const size_t at : {index - distance, index + distance}) {
        if (at >= lines_.size() - 1) continue;
        const OutlineLine& sibling = lines_[at];
        const OutlineLine& below = lines_[at + 1];
        if (sibling.role != Role::flowing || sibling.marker != line.marker ||
            sibling.lead != line.lead || sibling.words_begin == sibling.text.end ||
            below.marker != Kind::none || !continues(at, at + 1)) {
          continue;
        }
        if (below.indent == sibling.indent && line.marker != Kind::tag) continue;
        const bool is_under_words = below.indent == column_after(0, under_words(sibling));
        return is_under_words ? under_words(line) : below.lead;
      }
    }
    return std::nullopt;
  }

  static std::string hung(const OutlineLine& line, size_t columns) {
    return line.lead + std::string(columns, ' ');
  }

  std::string under_words(const OutlineLine& line) const {
    return blanked(line.lead, Span{line.text.begin, line.words_begin}.of(text_));
  }

  std::string_view text_;
  const Passage& passage_;
  Dialect dialect_;
  const std::vector<OutlineLine>& lines_;
};

}  // namespace

std::vector<Paragraph> paragraphs_holding(std::string_view text, const Passage& passage,
                                          const std::vector<OutlineLine>& outline,
                                          const std::vector<Span>& wanted) {
  const ParagraphReader reader(text, passage, outline);
  std::vector<Paragraph> paragraphs;
  for (size_t first = 0, end = 0; first < outline.size(); first = end) {
    end = first + 1;
    if (outline[first].role != OutlineLine::Role::flowing) continue;
    end = reader.end_of_paragraph(first);
    if (!any_overlaps(wanted, {outline[first].whole.begin, outline[end - 1].whole.end})) continue;
    const std::span lines(outline.data() + first, end - first);
    if (lines.size() > 1) {
      paragraphs.push_back({lines, lines.back().lead});
    } else if (!reader.is_term(first)) {
      paragraphs.push_back({lines, reader.hanging_lead(first)});
    }
  }
  return paragraphs;
}

}  // namespace rewright::mend
