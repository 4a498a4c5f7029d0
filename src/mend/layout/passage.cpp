#include "mend/layout/passage.h"

#include <algorithm>
#include <optional>

#include "mend/layout/columns.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::mend {
namespace {

using syntax::Region;

bool starts_its_line(std::string_view text, size_t offset) {
  const size_t begin = skip_back_while(text, offset, is_blank);
  return begin == 0 || text[begin - 1] == '\n';
}

bool ends_its_line(std::string_view text, size_t offset) {
  const size_t end = skip_while(text, offset, is_blank);
  return end == text.size() || text[end] == '\n';
}

/// The lines that `span` reaches, with the part of each that lies in `body`.
std::vector<PassageLine> lines_of(std::string_view text, Span span, Span body) {
  std::vector<PassageLine> lines;
  for (size_t begin = line_begin(text, span.begin); begin < span.end;) {
    const size_t end = line_end(text, begin);
    lines.push_back(
        {{begin, end}, {std::clamp(body.begin, begin, end), std::clamp(body.end, begin, end)}});
    begin = end + 1;
  }
  return lines;
}

/// Where a comment's text starts: `///`, `//!`, `#:` and `/**` are all marker.
size_t end_of_marker(std::string_view text, const Region& comment) {
  const std::string_view body = text.substr(0, comment.body.end);
  const char last = byte_at(text, comment.body.begin - 1);
  size_t end = comment.body.begin;
  if (!is_alnum(last) && !is_space(last)) {
    end = skip_while(body, end, [&](char c) { return c == last; });
  }
  if (is_one_of(byte_at(body, end), "!:'") && is_blank(byte_at(body, end + 1))) ++end;
  return end;
}

std::optional<PassageLine> whole_line_comment(std::string_view text, const Region& region) {
  if (region.kind != Region::Kind::line_comment || !starts_its_line(text, region.span.begin) ||
      !ends_its_line(text, region.span.end)) {
    return std::nullopt;
  }
  const Span whole = line_around(text, region.span.begin);
  if (region.span.end > whole.end) return std::nullopt;
  const size_t marker_end = end_of_marker(text, region);
  return PassageLine{
      whole, {marker_end, whole.end}, std::string(Span{whole.begin, marker_end}.of(text))};
}

/// A docstring or block comment. Lines that it shares with code are frozen.
Passage enclosed_passage(std::string_view text, const Region& region, Span body) {
  Passage passage;
  passage.lines = lines_of(text, region.span, body);
  passage.lines.front().frozen |= !starts_its_line(text, region.span.begin);
  passage.lines.back().frozen |= !ends_its_line(text, region.span.end);
  return passage;
}

Passage docstring_passage(std::string_view text, const Region& region) {
  Passage passage = enclosed_passage(text, region, region.body);
  passage.dialect = Dialect::docstring;
  for (PassageLine& line : passage.lines) {
    line.frozen = true;
    const bool is_summary = !trim(line.text.of(text)).empty();
    if (is_summary) break;
  }
  return passage;
}

Passage block_comment_passage(std::string_view text, const Region& region) {
  const Span body{end_of_marker(text, region), region.body.end};
  Passage passage = enclosed_passage(text, region, body);
  passage.starts_after_opener = true;
  std::vector<PassageLine>& lines = passage.lines;

  const auto after_indent = [&](const PassageLine& line) {
    return skip_while(text, line.whole.begin, is_blank);
  };
  const bool may_have_stars = byte_at(text, region.span.begin + 1) == '*';
  const auto is_starred = [&](const PassageLine& line) {
    return may_have_stars && byte_at(text, after_indent(line)) == '*';
  };
  // Among lines without a star, one that has it is a list item.
  const auto starred = static_cast<size_t>(std::count_if(lines.begin(), lines.end(), is_starred));
  const bool has_stars = may_have_stars && (lines.size() == 1 || is_starred(lines[1])) &&
                         2 * starred + 1 >= lines.size();

  for (PassageLine& line : lines) {
    if (!has_stars || &line == &lines.front() || !is_starred(line)) continue;
    const size_t stars_end = skip_while(text, after_indent(line), [](char c) { return c == '*'; });
    line.margin = Span{line.whole.begin, stars_end}.of(text);
    line.text.begin = std::min(stars_end, line.text.end);
  }
  PassageLine& first = lines.front();
  if (first.frozen) return passage;
  if (!has_stars) {
    first.margin = blanked("", Span{first.whole.begin, first.text.begin}.of(text));
  } else if (lines.size() > 1) {
    first.margin = lines[1].margin;
  } else {
    first.margin = std::string(indentation_of(first.whole.of(text))) + " *";
  }
  return passage;
}

/// Perl's POD and Ruby's =begin have rules of their own, and cgo compiles the comment above it.
bool is_foreign(std::string_view text, Span comment) {
  return text[comment.begin] == '=' || text.substr(comment.end).starts_with("\nimport \"C\"");
}

std::vector<Passage> passages_in_code(const syntax::Document& document,
                                      const std::vector<Span>& wanted) {
  const std::string_view text = document.text();
  const std::vector<Region>& regions = document.regions();
  std::vector<Passage> passages;
  for (size_t index = 0; index < regions.size(); ++index) {
    const Region& region = regions[index];
    if (std::optional<PassageLine> line = whole_line_comment(text, region)) {
      Passage run{Dialect::comment, {std::move(*line)}};
      while (index + 1 < regions.size() && (line = whole_line_comment(text, regions[index + 1])) &&
             line->whole.begin == run.lines.back().whole.end + 1 &&
             line->margin == run.lines.back().margin) {
        run.lines.push_back(std::move(*line));
        ++index;
      }
      const Span span{region.span.begin, regions[index].span.end};
      if (any_overlaps(wanted, span) && !is_foreign(text, span)) passages.push_back(std::move(run));
      continue;
    }
    if (!any_overlaps(wanted, region.span) || is_foreign(text, region.span)) continue;
    const bool has_own_line =
        region.span.of(text).find('\n') != std::string_view::npos ||
        (starts_its_line(text, region.span.begin) && ends_its_line(text, region.span.end));
    if (!has_own_line) continue;
    if (region.kind == Region::Kind::docstring) {
      passages.push_back(docstring_passage(text, region));
    } else if (region.kind == Region::Kind::block_comment) {
      passages.push_back(block_comment_passage(text, region));
    }
  }
  return passages;
}

std::optional<Dialect> prose_dialect(const syntax::Document& document) {
  if (document.format() == syntax::Format::markdown) return Dialect::markdown;
  if (document.format() == syntax::Format::rst) return Dialect::rst;
  if (document.format() == syntax::Format::text) return Dialect::text;
  return std::nullopt;
}

/// The header of an init script, which is read line by line.
Span init_info(std::string_view text) {
  const size_t begin = text.find("### BEGIN INIT INFO");
  const size_t end = text.find("### END INIT INFO", begin);
  return end == std::string_view::npos ? Span{} : Span{begin, end + 1};
}

void freeze(Passage& passage, const std::vector<Span>& spans) {
  for (PassageLine& line : passage.lines) line.frozen |= any_overlaps(spans, line.whole);
}

}  // namespace

std::vector<Passage> passages_holding(const syntax::Document& document,
                                      const std::vector<Span>& lines) {
  const std::string_view text = document.text();
  std::vector<Passage> passages;
  if (const std::optional<Dialect> dialect = prose_dialect(document)) {
    const Span all{0, text.size()};
    passages.push_back({*dialect, lines_of(text, all, all)});
    std::vector<Span> comments;
    for (const Region& region : document.regions()) comments.push_back(region.span);
    freeze(passages.back(), comments);
  } else {
    passages = passages_in_code(document, lines);
    const std::vector<Span> header{init_info(text)};
    for (Passage& passage : passages) freeze(passage, header);
  }
  if (passages.empty()) return passages;

  std::vector<Span> blocks;
  for (const syntax::Sample& sample : document.samples()) {
    if (sample.kind != syntax::Sample::Kind::inline_span) blocks.push_back(sample.span);
  }
  for (Passage& passage : passages) {
    freeze(passage, blocks);
    const syntax::Markup& markup = prose_dialect(document)
                                       ? document.markup()
                                       : document.markup_at(passage.lines.front().text.begin - 1);
    for (PassageLine& line : passage.lines) {
      line.is_markup = any_overlaps(markup.fixed_blocks, line.whole);
    }
  }
  return passages;
}

}  // namespace rewright::mend
