#include "mend/structure.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::mend {
namespace {

/// Where an underline or an overline stands afterwards; empty when it is one no more.
Span adornment_after(Span adornment, const StructureMends& mends) {
  const std::string_view text = mends.after;
  const size_t start = mends.offsets.to_edited({adornment.begin, adornment.begin + 1}).begin;
  const char mark = byte_at(text, start);
  if (mark <= ' ' || is_name_byte(mark)) return {};
  const auto is_mark = [&](char c) { return c == mark; };
  return {skip_back_while(text, start, is_mark), skip_while(text, start, is_mark)};
}

size_t width_of_line_above(std::string_view text, size_t offset) {
  const size_t begin = line_begin(text, offset);
  return begin == 0 ? 0 : display_width(trim_right(line_around(text, begin - 1).of(text)));
}

}  // namespace

void mend_title(const syntax::Heading& title, StructureMends& mends) {
  if (!title.is_rst_title() || !mends.touches(title.text)) return;
  const Span underline = adornment_after(title.underline, mends);
  const size_t old_width = title.inset + display_width(title.text.of(mends.before));
  // One that was too short already is not this run's.
  if (underline.empty() || title.underline.size() < old_width) return;
  const size_t old_end = width_of_line_above(mends.before, title.underline.begin);
  const size_t new_end = width_of_line_above(mends.after, underline.begin);
  if (new_end <= old_end) return;

  const size_t width = old_width + new_end - old_end;
  const Span overline = title.overline.empty() ? Span{} : adornment_after(title.overline, mends);
  for (const Span line : {overline, underline}) {
    if (!line.empty() && line.size() < width)
      mends.resize_run(line, width, mends.after[line.begin]);
  }
}

}  // namespace rewright::mend
