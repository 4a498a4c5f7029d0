#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "syntax/markup/code_spans.h"
#include "syntax/markup/readers.h"
#include "syntax/markup/tables.h"

namespace rewright::syntax {
namespace {

Table::Line split_row(std::string_view text, Span row, bool code_hides_pipes) {
  Table::Line line{row};
  Columns columns(text, row.begin);
  text = text.substr(0, row.end);
  for (size_t at = row.begin; at < row.end; ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '|') {
      line.edges.push_back({at, columns.at(at)});
    } else if (text[at] == '`' && code_hides_pipes) {
      const std::optional<CodeSpan> code = backtick_span_at(text, at);
      at = (code ? code->span.end : skip_while(text, at, [](char c) { return c == '`'; })) - 1;
    }
  }
  return line;
}

}  // namespace

size_t Table::Line::cell_count() const {
  if (edges.empty()) return 1;
  return edges.size() - 1 + (edges.front().offset > span.begin ? 1 : 0) +
         (edges.back().offset + 1 < span.end ? 1 : 0);
}

bool is_delimiter_row(std::string_view words) {
  return words.find_first_not_of("|-: \t") == words.npos && is_one_of('|', words) &&
         is_one_of('-', words);
}

void read_pipe_table(std::string_view text, DocLines lines, Markup& markup) {
  Table table{{lines.front().first, lines.back().word_span(text).end}, Table::Kind::pipe};
  const size_t cell_count = split_row(text, lines[1].word_span(text), false).cell_count();
  for (const DocLine& source : lines) {
    Table::Line line = split_row(text, source.word_span(text), false);
    // GFM splits a cell even inside backticks, and Python-Markdown does not.
    if (line.cell_count() > cell_count) line = split_row(text, line.span, true);
    size_t begin = line.span.begin;
    for (size_t edge = 0; edge <= line.edges.size(); ++edge) {
      const size_t end = edge < line.edges.size() ? line.edges[edge].offset : line.span.end;
      const DocLine cell = doc_line(text, {begin, end});
      read_inlines(text, {&cell, 1}, DocStyle::markdown, markup);
      begin = end + 1;
    }
    table.lines.push_back(std::move(line));
  }
  markup.fixed_blocks.push_back(table.span);
  markup.tables.push_back(std::move(table));
}

}  // namespace rewright::syntax
