// reStructuredText's blocks. Nesting shows in the indents, so one flat pass over the lines will do.

#include <algorithm>

#include "rewright/syntax/embedded.h"
#include "rewright/text/ascii.h"
#include "syntax/markup/directives.h"
#include "syntax/markup/loose_samples.h"
#include "syntax/markup/markdown_links.h"
#include "syntax/markup/readers.h"
#include "syntax/markup/rst_lines.h"
#include "syntax/markup/tables.h"

namespace rewright::syntax {
namespace {

void read_cells(std::string_view text, Table& table, DocStyle style, size_t depth, Markup& markup);

/// Each `take_` function reads the block that starts at the current line, if there is one, and
/// moves past it. Each `note_` function leaves the line to be read as text too.
class RstReader {
 public:
  RstReader(std::string_view text, DocLines lines, DocStyle style, size_t depth, Markup& markup)
      : text_(text),
        lines_(lines),
        style_(style),
        depth_(depth),
        markup_(markup),
        tagged_(text, lines),
        tables_(text, lines) {}

  void read() {
    while (at_ < lines_.size()) {
      if (lines_[at_].is_blank()) {
        end_paragraph(at_);
        paragraph_ = ++at_;
      } else if (!take_literal_block() && !take_block()) {
        if (bullet_size(words(at_)) > 0) end_paragraph(at_);
        last_text_ = at_++;
      }
    }
    end_paragraph(at_);
  }

 private:
  using Body = DirectiveKind::Body;

  std::string_view words(size_t line) const { return lines_[line].words(text_); }
  /// Titles and targets in a comment are not part of the page. A table's are read by cell.
  bool is_live() const { return at_ >= comment_end_ && at_ >= table_end_; }

  bool take_block() {
    if (words(at_).starts_with("<<<<<<< ")) is_in_conflict_ = true;
    if (words(at_).starts_with(">>>>>>> ")) is_in_conflict_ = false;
    if (take(tagged_.fence_at(at_, at_ > paragraph_)) || take_doctest()) return true;

    DocLine rest = lines_[at_];
    read_option_words(text_, rest.word_span(text_), markup_);
    constexpr size_t most_markers = 16;
    for (size_t markers = 0; markers < most_markers; ++markers) {
      size_t size = block_marker_size(rest.words(text_));
      if (const auto directive = directive_on(text_, rest.word_span(text_))) {
        if (take_directive(*directive, rest.indent)) return true;
        const bool has_content =
            directive_kind(directive->name.of(text_)).argument == DirectiveKind::Argument::content;
        size = has_content ? directive->argument.begin - rest.first : 0;
      }
      if (size == 0) break;
      note_footnote(rest);
      rest = {{rest.first + size, rest.span.end}, rest.first + size, rest.indent + size};
    }
    note_explicit_markup(rest);
    note_table(rest);
    if (take_title()) return true;
    return style_ != DocStyle::rst && (take(tagged_.at(at_, lines_[at_])) || take_loose_sample());
  }

  void end_paragraph(size_t end) {
    const size_t links = markup_.links.size();
    const size_t anchors = markup_.anchors.size();
    read_inlines(text_, lines_.subspan(paragraph_, end - paragraph_), style_, markup_);
    if (paragraph_ < table_end_) markup_.links.resize(links);
    if (paragraph_ < std::max(table_end_, comment_end_)) markup_.anchors.resize(anchors);
    paragraph_ = end;
  }

  bool take(std::optional<TaggedSample> found) {
    if (!found) return false;
    end_paragraph(std::max(at_, paragraph_));
    markup_.samples.push_back(std::move(found->sample));
    paragraph_ = at_ = found->end;
    last_text_.reset();
    return true;
  }

  bool take_lines(size_t first, size_t end, const Language* language) {
    if (end <= first) return false;
    const Span span{lines_[first].first, lines_[end - 1].span.end};
    return take(
        TaggedSample{block_sample(text_, span, lines_.subspan(first, end - first), language), end});
  }

  bool take_doctest() {
    if (!opens_doctest(words(at_))) return false;
    size_t end = at_ + 1;
    while (end < lines_.size() && continues_doctest(text_, lines_[at_], lines_[end])) ++end;
    return take_lines(at_, end, nullptr);
  }

  bool take_literal_block() {
    if (!last_text_) return false;
    const std::string_view intro = words(*last_text_);
    const size_t intro_indent = lines_[*last_text_].indent + bullet_size(intro);
    if (lines_[at_].indent <= intro_indent || !intro.ends_with("::")) return false;
    if (intro.starts_with(".. ") && intro.find("::") == intro.size() - 2) return false;
    // The first line's indent counts too: a field such as ":param x: as in::" goes on further in.
    const bool is_field = intro.starts_with(':') && intro != "::";
    const size_t indent = is_field ? lines_[at_].indent : intro_indent + 1;
    return take_lines(at_, end_of_indented(lines_, at_, indent), default_language_);
  }

  bool take_loose_sample() {
    if (!last_text_) return false;
    return take_lines(at_, end_of_example(text_, lines_, *last_text_, at_), nullptr) ||
           take_lines(
               at_,
               end_of_indented_code(text_, lines_, *last_text_, at_, style_ == DocStyle::indented),
               nullptr);
  }

  /// The lines that are indented below the current one, up to a blank one.
  DocLines hanging_lines(size_t indent) const {
    size_t end = at_ + 1;
    while (end < lines_.size() && !lines_[end].is_blank() && lines_[end].indent > indent &&
           !words(end).starts_with(".. ")) {
      ++end;
    }
    return lines_.subspan(at_ + 1, end - at_ - 1);
  }

  void fix_lines_until(size_t end) {
    markup_.fixed_blocks.push_back(
        {lines_[at_].first, lines_[std::max(end, at_ + 1) - 1].span.end});
  }

  bool take_directive(const DirectiveLine& line, size_t indent) {
    const std::string_view name = line.name.of(text_);
    const DirectiveKind kind = directive_kind(name);
    const bool has_entries = kind.body == Body::pages || kind.body == Body::names;
    const size_t header_end = at_ + 1 + hanging_lines(indent).size();
    const bool is_inside_data = at_ < data_end_;
    if (kind.body != Body::prose && !is_inside_data)
      data_end_ = end_of_indented(lines_, at_ + 1, indent + 1);
    size_t end = has_entries && !is_inside_data ? data_end_ : header_end;
    if (name == "glossary" && !is_inside_data) end = end_of_indented(lines_, at_ + 1, indent + 1);
    if (at_ >= table_end_)
      read_directive(text_, line.name, line.argument, lines_.subspan(at_ + 1, end - at_ - 1),
                     markup_);
    // An admonition's first line is the start of its text.
    const bool starts_text = kind.argument == DirectiveKind::Argument::content ||
                             name.starts_with("version") || name == "deprecated";
    if (!starts_text) fix_lines_until(kind.body == Body::prose ? header_end : data_end_);
    if (!line.substitution.empty()) {
      markup_.names.push_back(line.substitution);
      if (is_live()) markup_.anchors.push_back({line.substitution, Anchor::Kind::substitution});
    }
    if (name == "highlight") default_language_ = language_named(line.argument.of(text_));
    return kind.has_sample() && line.substitution.empty() && take_code(line, kind, indent);
  }

  bool take_code(const DirectiveLine& line, DirectiveKind kind, size_t directive_indent) {
    size_t first = at_ + 1;
    while (first < lines_.size() && words(first).starts_with(':')) ++first;
    first = skip_blank_lines(lines_, first);
    if (first == lines_.size()) return false;
    size_t indent = directive_indent + 1;
    // Docstrings often forget to indent the body.
    if (style_ != DocStyle::rst && line.name.of(text_) == "code-block" &&
        looks_like_code(words(first))) {
      indent = std::min(indent, std::max(lines_[first].indent, directive_indent));
    }
    const size_t end = end_of_indented(lines_, first, indent);
    if (end == first) return false;

    const std::string_view argument = line.argument.of(text_);
    const Language* language = kind.body == Body::python ? language_named("python") : nullptr;
    if (kind.argument == DirectiveKind::Argument::language) {
      language = argument.empty() ? default_language_ : language_named(argument);
    }
    if (kind.body == Body::parsed_literal) {
      read_inline_links(text_, lines_.subspan(first, end - first), style_, markup_);
    } else if (kind.body == Body::raw && argument.starts_with("html")) {
      read_html_links(text_, {lines_[first].first, lines_[end - 1].span.end}, markup_);
    }
    for (size_t option = at_ + 1; option < first; ++option) {
      read_option_words(text_, lines_[option].word_span(text_), markup_);
    }
    return take_lines(first, end, language);
  }

  void note_footnote(const DocLine& line) {
    const std::string_view marker = line.words(text_);
    if (!marker.starts_with(".. [") || !is_live()) return;
    Span name{line.first + 4, line.first + marker.find(']')};
    if (name.of(text_) == "#" || name.of(text_) == "*")
      return markup_.anonymous_targets.push_back(name);
    if (name.of(text_).starts_with('#')) ++name.begin;
    markup_.anchors.push_back({name, Anchor::Kind::definition});
  }

  void note_explicit_markup(const DocLine& line) {
    const std::string_view start = line.words(text_);
    if (start.starts_with('[')) {
      // Comments and plain text borrow Markdown's definitions too.
      const auto definition = definition_at(text_.substr(0, line.span.end), line.first);
      if (definition) add_destination_words(text_, definition->destination, markup_);
    }
    if (!start.starts_with("..") && !start.starts_with("__ ")) return;
    // The body of these two may start on the next line.
    if (start.find(']') == start.size() - 1) note_footnote(line);
    if (start.starts_with(".. |") && start.find('|', 4) == start.size() - 1 && is_live())
      markup_.anchors.push_back(
          {{line.first + 4, line.first + start.size() - 1}, Anchor::Kind::substitution});
    const DocLines below = hanging_lines(line.indent);
    const size_t anchors = markup_.anchors.size();
    if (at_ >= table_end_ && read_target(text_, line.word_span(text_), below, markup_)) {
      fix_lines_until(at_ + 1 + below.size());
      if (!is_live()) markup_.anchors.resize(anchors);
    } else if (at_ >= comment_end_ && line.first == lines_[at_].first && opens_rst_comment(start)) {
      const bool is_empty = start == ".." && at_ + 1 < lines_.size() && lines_[at_ + 1].is_blank();
      comment_end_ = is_empty ? at_ + 1 : end_of_indented(lines_, at_ + 1, line.indent + 1);
      markup_.comments.push_back({line.first, lines_[comment_end_ - 1].span.end});
      fix_lines_until(comment_end_);
    }
  }

  void note_table(const DocLine& line) {
    std::optional<Table> table = is_live() ? tables_.at(at_, line) : std::nullopt;
    if (!table) return;
    end_paragraph(at_);
    for (table_end_ = at_;
         table_end_ < lines_.size() && lines_[table_end_].first < table->span.end;) {
      ++table_end_;
    }
    read_cells(text_, *table, style_, depth_ + 1, markup_);
    markup_.fixed_blocks.push_back(table->span);
    markup_.tables.push_back(std::move(*table));
  }

  bool take_title() {
    const bool starts_block = at_ == paragraph_ || words(at_ - 1).starts_with(".. ") ||
                              lines_[at_ - 1].indent > lines_[at_].indent;
    if (!starts_block || !is_live() || words(at_).starts_with(".. ")) return false;
    std::optional<Heading> title = title_at(text_, lines_, at_);
    // The middle line of a merge conflict only looks like an underline.
    if (!title || (is_in_conflict_ && title->underline.of(text_) == "=======")) return false;
    const size_t line = title->overline.empty() ? at_ : at_ + 1;
    end_paragraph(at_);
    title->plain = read_heading_inlines(text_, lines_.subspan(line, 1), style_, markup_);
    markup_.headings.push_back(std::move(*title));
    fix_lines_until(line + 2);
    last_text_ = line + 1;
    paragraph_ = at_ = line + 2;
    return true;
  }

  std::string_view text_;
  DocLines lines_;
  DocStyle style_;
  size_t depth_;  ///< How many tables lie around.
  Markup& markup_;
  TaggedSamples tagged_;
  RstTables tables_;
  size_t at_ = 0;
  size_t paragraph_ = 0;             ///< The first line whose inline markup is not yet read.
  std::optional<size_t> last_text_;  ///< The last line of text since a block sample.
  // The lines after the last comment, table, and directive whose body is not prose.
  size_t comment_end_ = 0;
  size_t table_end_ = 0;
  size_t data_end_ = 0;
  bool is_in_conflict_ = false;
  const Language* default_language_ = nullptr;
};

void note_inner_columns(const Table& nested, const Embedded& cell, Table& outer) {
  if (nested.kind != Table::Kind::simple || !nested.is_well_formed) return;
  const size_t last_column = nested.lines.front().edges.back().column;
  for (const Table::Line& line : nested.lines) {
    const bool reaches_last = !line.edges.empty() && line.edges.back().column == last_column;
    const size_t end = reaches_last ? line.edges.back().offset : line.span.end;
    if (end > line.span.begin) outer.inner_columns.push_back(cell.to_host({line.span.begin, end}));
  }
}

/// A cell's lines lie between those of its neighbours, so each is read as a text of its own.
void read_cells(std::string_view text, Table& table, DocStyle style, size_t depth, Markup& markup) {
  constexpr size_t deepest_table = 4;
  const std::string_view words = table.span.of(text);
  const bool may_hold_table = table.kind == Table::Kind::grid && words.find("= ") != words.npos;
  if (depth > deepest_table || (!may_hold_table && words.find_first_of("`_:") == words.npos))
    return;
  for (const std::vector<Span>& lines : cells_of(text, table)) {
    const Embedded cell(text, lines, nullptr);
    Markup inner;
    RstReader(cell.text(), lines_of(cell.text(), {0, cell.text().size()}), style, depth, inner)
        .read();
    const auto is_in_one_line = [&](Span span) { return !is_one_of('\n', span.of(cell.text())); };
    for (const Link& link : inner.links) {
      if (!is_in_one_line(link.span())) continue;
      markup.links.push_back(
          {cell.to_host(link.path), link.kind, link.quoting, cell.to_host(link.anchor)});
    }
    for (const Anchor& anchor : inner.anchors) {
      if (is_in_one_line(anchor.name))
        markup.anchors.push_back({cell.to_host(anchor.name), anchor.kind});
    }
    for (const Span address : inner.addresses) {
      if (is_in_one_line(address)) markup.addresses.push_back(cell.to_host(address));
    }
    for (const Table& nested : inner.tables) note_inner_columns(nested, cell, table);
  }
  std::ranges::sort(table.inner_columns, {}, &Span::begin);
}

}  // namespace

void read_rst_blocks(std::string_view text, DocLines lines, DocStyle style, Markup& markup) {
  RstReader(text, lines, style, 0, markup).read();
}

}  // namespace rewright::syntax
