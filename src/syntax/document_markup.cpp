// The views of a Document that concern its docs and what it embeds.

#include <utility>

#include "rewright/syntax/document.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"
#include "syntax/document_analysis.h"
#include "syntax/markup/readers.h"
#include "syntax/notebook_reader.h"

namespace rewright::syntax {
namespace {

bool is_prose_format(Format format) {
  return format == Format::markdown || format == Format::rst || format == Format::text;
}

/// Sphinx's roles mean the same wherever they stand, since any text may end up in a page.
void read_roles(const Document& document, Markup& markup) {
  const std::string_view text = document.text();
  Markup found;
  for (size_t at = 0; (at = text.find('`', at)) != text.npos;) {
    const size_t above = text.rfind("\n\n", at);
    const Span paragraph{above == text.npos ? 0 : above + 2,
                         std::min(text.find("\n\n", at), text.size())};
    const std::string_view words = paragraph.of(text);
    if (words.find(":`") != words.npos || words.find("`:") != words.npos) {
      read_inlines(text, lines_of(text, paragraph), DocStyle::mixed, found);
    }
    at = paragraph.end;
  }
  markup.roles = std::move(found.roles);
  for (const Link& link : found.links) {
    const bool is_role = link.kind == Link::Kind::sphinx_page ||
                         link.kind == Link::Kind::sphinx_file ||
                         link.kind == Link::Kind::sphinx_label;
    const Sample* sample = is_role ? document.sample_at(link.path.begin) : nullptr;
    if (is_role && (sample == nullptr || sample->kind == Sample::Kind::inline_span)) {
      markup.links.push_back(link);
    }
  }
}

/// Their hyperlinks and files start at some page that this file does not know, so they are left
/// out.
void read_docstrings(const Document& document, Markup& markup) {
  Markup found;
  for (const Region& region : document.regions()) {
    if (region.kind != Region::Kind::docstring) continue;
    read_rst_blocks(document.text(), lines_of(document.text(), {&region, 1}), DocStyle::mixed,
                    found);
  }
  markup.headings = std::move(found.headings);
  markup.tables = std::move(found.tables);
  markup.directives = std::move(found.directives);
}

}  // namespace

const Markup& Document::markup() const {
  Analysis& found = analysis();
  Markup& markup = found.lexed.markup;
  if (std::exchange(found.has_markup, true)) return markup;
  samples();
  const Span whole{0, text_.size()};
  if (format() == Format::html || format() == Format::xml) read_html_links(text_, whole, markup);
  if (format() == Format::css) read_css_links(text_, whole, markup);
  if (format() == Format::code || format() == Format::xml) {
    read_docstrings(*this, markup);
    read_roles(*this, markup);
  }
  finish(markup);
  return markup;
}

const Markup& Document::markup_at(size_t offset) const {
  const Region* region = region_at(offset);
  if (region == nullptr && is_prose_format(format())) return markup();
  Analysis& found = analysis();
  if (found.passage.contains(offset)) return found.passage_markup;

  std::vector<DocLine> lines;
  if (region != nullptr) {
    const std::span<const Region> run = run_around(text_, regions(), *region);
    found.passage = {run.front().span.begin, run.back().span.end};
    lines = lines_of(text_, run);
  } else if (const Span* prose = find_holding(found.lexed.prose, offset)) {
    found.passage = *prose;
    lines = lines_of(text_, *prose);
  } else {
    found.passage = line_around(text_, offset);
    lines = lines_of(text_, found.passage);
  }
  found.passage_markup = {};
  read_rst_blocks(text_, lines, DocStyle::mixed, found.passage_markup);
  finish(found.passage_markup);
  return found.passage_markup;
}

const Notebook& Document::notebook() const {
  Analysis& found = analysis();
  if (!found.notebook) {
    found.notebook = format() == Format::notebook ? read_notebook(text_, regions()) : Notebook();
  }
  return *found.notebook;
}

const std::vector<Embedded>& Document::embedded() const {
  if (format() == Format::notebook) return notebook().cells;
  return analysis().lexed.embedded;
}

std::string_view Document::damage() const {
  if (format() == Format::notebook) return notebook().damage;
  return format() == Format::markdown ? markup().damage : std::string_view();
}

}  // namespace rewright::syntax
