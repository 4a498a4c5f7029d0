#include "rules/move/rst_layout.h"

#include <algorithm>
#include <optional>
#include <span>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"
#include "rules/spelling/markup.h"

namespace rewright::rules::move {
namespace {

/// No row or title is longer, which bounds the work for each line.
constexpr size_t longest_row = 1000;

bool is_grid_border(std::string_view line) {
  return (line.starts_with("+-") || line.starts_with("+=")) && line.ends_with('+');
}

bool is_simple_border(std::string_view line) {
  return is_one_of(' ', line) && line.find_first_not_of("= ") == std::string_view::npos;
}

/// Where a table cell ends on one line.
struct CellEnd {
  size_t offset = 0;  ///< Of the border or the next cell's text, or else the end of the line.
  size_t column = 0;  ///< The cell's text may reach this far.
};

class RstLayout {
 public:
  explicit RstLayout(std::string_view text) : text_(text) {}

  void keep(std::span<Mend> mends) {
    for (size_t at = 0; !mends.empty() && at < text_.size(); at = line_.end + 1) {
      above_ = line_;
      line_ = {at, line_end(text_, at)};
      follow_tables();
      size_t count = 0;
      while (count < mends.size() && mends[count].span.begin < line_.end) ++count;
      if (count > 0 && line_.size() <= longest_row) keep_line(mends.first(count));
      mends = mends.subspan(count);
    }
  }

 private:
  Span below() const {
    const size_t begin = std::min(line_.end + 1, text_.size());
    return {begin, line_end(text_, begin)};
  }

  size_t column_of(size_t offset) const {
    return display_width(Span{line_.begin, offset}.of(text_));
  }

  size_t offset_of(size_t column, Span line) const {
    size_t at = line.begin;
    while (at < line.end && display_width(Span{line.begin, at}.of(text_)) < column) {
      at += std::max<size_t>(character_at(text_, at).size, 1);
    }
    return at;
  }

  void follow_tables() {
    const std::string_view content = trim(line_.of(text_));
    in_grid_ = is_grid_border(content) || (in_grid_ && is_one_of(byte_at(content, 0), "|+"));
    if (!is_simple_border(content) || line_.size() > longest_row) return;
    const std::string_view next = trim(below().of(text_));
    const bool is_last = next.empty() || next == R"(""")" || next == "'''";
    gaps_.clear();
    if (is_last) return;
    const size_t end = line_.begin + trim_right(line_.of(text_)).size();
    const std::string_view border = text_.substr(0, end);
    for (size_t at = border.find("= ", line_.begin); at < end; at = border.find("= ", at + 1)) {
      gaps_.push_back({column_of(at + 1), column_of(border.find('=', at + 1))});
    }
  }

  std::optional<CellEnd> grid_cell_end(size_t from) const {
    for (size_t at = from; at < line_.end; ++at) {
      if (!is_one_of(text_[at], "|+")) continue;
      const size_t column = column_of(at);
      if (is_one_of(byte_at(text_, offset_of(column, above_)), "|+")) return CellEnd{at, column};
    }
    return std::nullopt;
  }

  /// The last column has no end, and text in a gap joins two columns.
  std::optional<CellEnd> simple_cell_end(size_t from) const {
    for (const Span gap : gaps_) {
      if (gap.begin < column_of(from)) continue;
      const size_t at = offset_of(gap.begin, line_);
      const size_t next = skip_while(text_, at, is_blank);
      if (next == line_.end || column_of(next) >= gap.end) return CellEnd{next, gap.begin};
    }
    return std::nullopt;
  }

  std::string mended(Span span, std::span<const Mend> mends) const {
    std::string result;
    for (const Mend& mend : mends) {
      result.append(Span{span.begin, mend.span.begin}.of(text_)).append(mend.text);
      span.begin = mend.span.end;
    }
    return result.append(span.of(text_));
  }

  void keep_line(std::span<Mend> mends) const {
    const auto has_lines = [&](const Mend& mend) {
      return mend.span.end > line_.end || is_one_of('\n', mend.text);
    };
    if (std::ranges::any_of(mends, has_lines)) return;
    if (!in_grid_ && gaps_.empty()) return keep_title(mends);
    while (!mends.empty()) {
      const size_t from = mends.front().span.end;
      const std::optional<CellEnd> end = in_grid_ ? grid_cell_end(from) : simple_cell_end(from);
      if (!end) return;
      size_t count = 1;
      while (count < mends.size() && mends[count].span.end <= end->offset) ++count;
      keep_cell(mends.first(count), *end);
      mends = mends.subspan(count);
    }
  }

  void keep_cell(std::span<Mend> mends, CellEnd end) const {
    Mend& last = mends.back();
    const size_t padding = std::max(skip_back_while(text_, end.offset, is_blank), last.span.end);
    const size_t width = display_width(mended({line_.begin, padding}, mends));
    if (width > end.column) {
      for (Mend& mend : mends) mend.fits = false;
      return;
    }
    const size_t column = column_of(end.offset);
    if (end.offset == line_.end ||
        display_width(mended({line_.begin, end.offset}, mends)) == column) {
      return;
    }
    last.text.append(Span{last.span.end, padding}.of(text_)).append(column - width, ' ');
    last.span.end = end.offset;
  }

  void keep_title(std::span<Mend> mends) const {
    Mend& first = mends.front();
    Mend& last = mends.back();
    const Span changed{first.span.begin, last.span.end};
    const std::string_view underline = trim_right(below().of(text_));
    // The shared check also speaks up for a line between bars, which is no title.
    if (underline.empty() || trim_left(line_.of(text_)).starts_with('|') ||
        !spelling::upsets_rst_layout(text_, changed, mended(changed, mends))) {
      return;
    }
    const size_t width = display_width(trim_right(mended(line_, mends)));
    const std::string more(width - std::min(width, underline.size()), underline[0]);
    const size_t end = below().begin + underline.size();
    last.text.append(Span{last.span.end, end}.of(text_)).append(more);
    last.span.end = end;
    if (line_.begin == 0 || trim_right(above_.of(text_)) != underline) return;
    // A line of the same kind may also be the underline of a title just above.
    const std::string_view higher = above_.begin == 0
                                        ? std::string_view()
                                        : trim(line_around(text_, above_.begin - 1).of(text_));
    if (!higher.empty() && !higher.starts_with("..")) return;
    const size_t begin = above_.begin + underline.size();
    first.text.insert(0, more + std::string(Span{begin, first.span.begin}.of(text_)));
    first.span.begin = begin;
  }

  std::string_view text_;
  Span line_;
  Span above_;
  bool in_grid_ = false;
  /// In a simple table, the columns that lie between its cells.
  std::vector<Span> gaps_;
};

}  // namespace

void keep_rst_layout(const syntax::Document& document, std::vector<Mend>& mends) {
  if (mends.empty()) return;
  if (document.is_in("rst") || document.is_in("text") || document.is_in("python")) {
    RstLayout(document.text()).keep(mends);
  }
}

}  // namespace rewright::rules::move
