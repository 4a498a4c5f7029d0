#include "mend/layout/outline.h"

#include <algorithm>
#include <utility>

#include "mend/layout/columns.h"
#include "mend/layout/machine_text.h"
#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

using Role = OutlineLine::Role;

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Reads the quote marks, bullets and marker at the start of a line.
void read_markers(std::string_view text, const PassageLine& source, Dialect dialect,
                  OutlineLine& line) {
  const std::string_view upto_end = text.substr(0, line.text.end);
  const auto lead_at = [&](size_t offset) {
    const std::string_view start = Span{source.text.begin, offset}.of(text);
    if (start.find_first_not_of(" \t>") == std::string_view::npos) {
      return source.margin + std::string(start);
    }
    return blanked(source.margin, start, ">");
  };
  constexpr size_t deepest_nesting = 32;
  size_t at = line.text.begin;
  Marker marker;
  for (size_t depth = 0; depth < deepest_nesting && at < upto_end.size(); ++depth) {
    const std::string_view rest = upto_end.substr(at);
    if (rest[0] == '>' && dialect != Dialect::rst && !rest.starts_with(">>>") &&
        !rest.starts_with(">=")) {
      ++line.quote_depth;
      at = skip_while(upto_end, at + 1, is_blank);
      if (line.marker == Marker::Kind::none) line.text.begin = at;
      continue;
    }
    marker = marker_of(rest, dialect);
    if (marker.kind != Marker::Kind::bullet) break;
    line.marker = marker.kind;
    at += std::exchange(marker, {}).size;
  }
  line.lead = lead_at(line.text.begin);
  line.item_lead = lead_at(at);
  line.indent = column_after(0, line.lead);

  const std::string_view content = upto_end.substr(at);
  if (line.marker == Marker::Kind::none) line.marker = marker.kind;
  line.words_begin = at + marker.size;
  if (line.text.empty()) return;
  const bool is_nested_markup = line.marker != marker.kind && marker.kind != Marker::Kind::none &&
                                marker.kind != Marker::Kind::label;
  const bool is_fixed = content.empty() || is_nested_markup || is_line_markup(content, dialect);
  line.role = is_fixed ? Role::fixed : Role::flowing;
}

bool is_for_machines(std::string_view text, const OutlineLine& line, Dialect dialect) {
  const std::string_view content = line.text.of(text);
  const std::string_view words = Span{line.words_begin, line.text.end}.of(text);
  if (is_pragma(content) || has_columns(words)) return true;
  if (line.whole.begin == 0 && text.starts_with("#!")) return true;
  if (dialect == Dialect::comment && starts_with_tool_key(content)) return true;
  if (dialect != Dialect::markdown && is_option_entry(words)) return true;
  if (dialect == Dialect::markdown || dialect == Dialect::rst) return false;
  // Either end of a spliced line: a macro, or a string that goes on.
  if (content.ends_with('\\') || byte_at(text, line.whole.begin - 2) == '\\') return true;
  const bool is_boxed =
      content.ends_with(" *") || content.ends_with(" #") || content.ends_with(" |");
  const bool is_padded = has_columns(Span{line.text.end, line.whole.end}.of(text)) &&
                         !trim(Span{line.text.end, line.whole.end}.of(text)).empty();
  return is_boxed || is_padded || (line.marker == Marker::Kind::none && looks_like_code(content));
}

OutlineLine read_line(std::string_view text, const PassageLine& source, Dialect dialect) {
  OutlineLine line;
  line.whole = source.whole;
  line.text.end = source.text.begin + trim_right(source.text.of(text)).size();
  line.text.begin = skip_while(text.substr(0, line.text.end), source.text.begin, is_blank);
  read_markers(text, source, dialect, line);
  if (line.role == Role::blank) return line;
  if (source.frozen || source.is_markup || is_for_machines(text, line, dialect))
    line.role = Role::fixed;

  const std::string_view content = line.text.of(text);
  line.ends_in_hard_break = content.ends_with("<br>") || content.ends_with("<br/>") ||
                            content.ends_with("<br />") || content.ends_with('\\') ||
                            content.ends_with("\\n") ||
                            (dialect != Dialect::rst && line.whole.of(text).ends_with("  "));
  return line;
}

/// Fixes the lines that are markup or data only because of the lines around them.
class BlockReader {
 public:
  BlockReader(std::string_view text, const Passage& passage, std::vector<OutlineLine>& lines)
      : text_(text), passage_(passage), dialect_(passage.dialect), lines_(lines) {}

  void run() {
    for (size_t index = 0; index < lines_.size();) {
      const size_t end = lines_[index].role == Role::blank ? index : end_of_block(index);
      for (size_t inside = index; inside < end; ++inside) fix(inside);
      if (is_underline(index)) fix_title_above(index);
      if (shares_columns_with_next(index)) {
        fix(index);
        fix(index + 1);
      }
      index = std::max(end, index + 1);
    }
  }

 private:
  std::string_view content(size_t index) const { return lines_[index].text.of(text_); }

  void fix(size_t index) {
    if (lines_[index].role == Role::flowing) lines_[index].role = Role::fixed;
  }

  template <typename Test>
  size_t first_from(size_t index, Test test) const {
    while (index < lines_.size() && !test(index)) ++index;
    return index;
  }

  size_t next_blank(size_t index) const {
    return first_from(index, [&](size_t at) { return lines_[at].role == Role::blank; });
  }

  size_t past_line_with(size_t index, std::string_view closer) const {
    const size_t last = first_from(index, [&](size_t at) { return holds(content(at), closer); });
    return std::min(last + 1, lines_.size());
  }

  /// Where the verbatim block that starts at `index` ends; `index` if none starts there.
  size_t end_of_block(size_t index) const {
    const std::string_view line = content(index);
    const bool is_sample = passage_.lines[index].frozen;
    if (is_sample && dialect_ == Dialect::markdown) return index;
    if (dialect_ != Dialect::rst) {
      if (const size_t end = end_of_enclosed(index); end > index) return end;
    }
    if (dialect_ == Dialect::markdown) return is_false_quote(index) ? next_blank(index) : index;
    if (is_rule(line) && holds(line, "|") && holds(line, "-")) return next_blank(index);
    if (dialect_ == Dialect::rst) return index;
    // Go compares what follows with a test's output, and Python's installers read the other.
    if (line == "/// script" || (line == "Output:" && lines_[index].lead.ends_with("// "))) {
      return lines_.size();
    }
    if (line != "@example") return index;
    return first_from(index + 1, [&](size_t at) { return content(at).starts_with('@'); });
  }

  size_t end_of_enclosed(size_t index) const {
    constexpr std::pair<std::string_view, std::string_view> enclosures[] = {
        {"<pre", "</pre>"},
        {"<script", "</script>"},
        {"<style", "</style>"},
        {"<textarea", "</textarea>"},
        {"<code>", "</code>"},
        {"<![CDATA[", "]]>"},
        {"<?", "?>"},
        {"@code", "endcode"},
        {"\\code", "endcode"},
        {"@verbatim", "endverbatim"},
        {"\\verbatim", "endverbatim"},
        {"\\begin{", "\\end{"},
        {"{% highlight", "endhighlight"},
        {"$$", "$$"}};
    const std::string_view line = content(index);
    if (line.ends_with("<pre>")) return past_line_with(index, "</pre>");
    for (const auto& [opener, closer] : enclosures) {
      if (line.starts_with(opener) && !holds(line.substr(opener.size()), closer)) {
        return past_line_with(index + 1, closer);
      }
    }
    return index;
  }

  /// So far in, a `>` that follows text is itself text.
  bool is_false_quote(size_t index) const {
    return index > 0 && lines_[index - 1].role != Role::blank &&
           lines_[index].quote_depth > lines_[index - 1].quote_depth &&
           lines_[index].indent >= lines_[index - 1].indent + 5;
  }

  bool is_underline(size_t index) const {
    const std::string_view line = content(index);
    if (!is_rule(line) || passage_.lines[index].frozen || line == "::") return false;
    return dialect_ == Dialect::markdown ? is_one_of(line[0], "=-|:") : line.size() > 1;
  }

  /// Only Markdown has titles of several lines.
  void fix_title_above(size_t index) {
    while (index > 0 && lines_[--index].role == Role::flowing) {
      fix(index);
      if (dialect_ != Dialect::markdown || lines_[index].marker == Marker::Kind::bullet) break;
    }
  }

  /// Two spaces are a column gap when the next line has a gap that ends at the same place.
  bool shares_columns_with_next(size_t index) const {
    if (index + 1 == lines_.size() || dialect_ == Dialect::markdown) return false;
    const OutlineLine& line = lines_[index];
    const OutlineLine& next = lines_[index + 1];
    const std::string_view words = Span{line.words_begin, line.text.end}.of(text_);
    const size_t gap = words.find("  ");
    if (gap == std::string_view::npos || is_one_of(words[gap - 1], ".?!")) return false;
    const size_t column = skip_while(text_, line.words_begin + gap, is_blank) - line.whole.begin;
    const size_t below = next.whole.begin + column;
    return below > next.words_begin + 2 && below < next.text.end &&
           text_.substr(below - 2, 2) == "  " && text_[below] != ' ';
  }

  std::string_view text_;
  const Passage& passage_;
  Dialect dialect_;
  std::vector<OutlineLine>& lines_;
};

}  // namespace

std::vector<OutlineLine> outline_of(std::string_view text, const Passage& passage) {
  std::vector<OutlineLine> lines;
  lines.reserve(passage.lines.size());
  for (const PassageLine& line : passage.lines) {
    lines.push_back(read_line(text, line, passage.dialect));
  }
  BlockReader(text, passage, lines).run();
  return lines;
}

}  // namespace rewright::mend
