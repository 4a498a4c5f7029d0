#include "rewright/links/sections.h"

#include <algorithm>

#include "rewright/links/anchors.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

using syntax::Heading;

size_t start_of_heading(const Heading& heading) {
  if (!heading.is_rst_title()) return heading.block.begin;
  return heading.overline.empty() ? heading.text.begin : heading.overline.begin;
}

/// How a title is marked. docutils gives each a level, in the order that they first come.
struct Adornment {
  char mark = '=';
  bool has_overline = false;

  bool operator==(const Adornment&) const = default;
};

Adornment adornment_of(std::string_view text, const Heading& title) {
  return {text[title.underline.begin], !title.overline.empty()};
}

std::vector<Adornment> adornments_in(const syntax::Document& page) {
  std::vector<Adornment> all;
  for (const Heading& heading : page.markup().headings) {
    if (!heading.is_rst_title()) continue;
    const Adornment each = adornment_of(page.text(), heading);
    if (std::ranges::count(all, each) == 0) all.push_back(each);
  }
  return all;
}

/// From 1.
std::vector<size_t> levels_in(const syntax::Document& page) {
  const std::vector<Adornment> adornments = adornments_in(page);
  std::vector<size_t> levels;
  for (const Heading& heading : page.markup().headings) {
    levels.push_back(heading.is_rst_title()
                         ? std::ranges::find(adornments, adornment_of(page.text(), heading)) -
                               adornments.begin() + 1
                         : heading.level);
  }
  return levels;
}

bool is_at_margin(std::string_view text, const Heading& heading) {
  const size_t start = start_of_heading(heading);
  return start == line_begin(text, start);
}

Edit at_markdown_level(std::string_view text, const Heading& heading, size_t level) {
  constexpr size_t deepest = 6;
  const std::string hashes(std::min(level, deepest), '#');
  const Span block = heading.block;
  if (!is_one_of('\n', block.of(text))) return {{block.begin, block.begin + heading.level}, hashes};
  const Span underline = trimmed(text, line_around(text, block.end));
  if (level <= 2) return {underline, std::string(underline.size(), level == 1 ? '=' : '-')};
  return {block,
          hashes + ' ' + join(split(trim(Span{block.begin, underline.begin}.of(text)), '\n'), " ")};
}

void add_adornment_edits(std::string_view text, const Heading& title, Adornment wanted,
                         std::vector<Edit>& edits) {
  if (adornment_of(text, title) == wanted) return;
  const std::string line(title.underline.size(), wanted.mark);
  edits.push_back(
      {{start_of_heading(title), title.text.begin}, wanted.has_overline ? line + '\n' : ""});
  edits.push_back({title.underline, line});
}

/// A line that only names the place below it.
bool is_label_line(const syntax::Document& page, Span line) {
  const std::string_view words = trim(line.of(page.text()));
  const syntax::Anchor* anchor =
      find_overlapping(page.markup().anchors, line, &syntax::Anchor::name);
  if (anchor == nullptr) return false;
  if (anchor->kind == syntax::Anchor::Kind::label)
    return words.ends_with(':') || words.ends_with(")=");
  return anchor->kind == syntax::Anchor::Kind::id && words.starts_with('<') &&
         (words.ends_with("/>") || words.find("></") != words.npos);
}

/// The line at `offset`, and those that are indented below it.
size_t end_of_hanging_block(std::string_view text, size_t offset, bool passes_blank_lines) {
  size_t end = line_end(text, offset);
  const size_t indent =
      skip_while(text, line_begin(text, offset), is_blank) - line_begin(text, offset);
  for (size_t next = end + 1; next < text.size(); next = line_end(text, next) + 1) {
    const size_t first = skip_while(text, next, is_blank);
    const bool is_empty = first == line_end(text, next);
    if (is_empty ? !passes_blank_lines : first - next <= indent) break;
    if (!is_empty) end = line_end(text, next);
  }
  return std::min(end + 1, text.size());
}

}  // namespace

size_t start_with_labels(const syntax::Document& page, const Heading& heading) {
  const std::string_view text = page.text();
  size_t start = line_begin(text, start_of_heading(heading));
  for (size_t above = 0; (above = skip_back_while(text, start, is_space)) > 0;) {
    const Span line = line_around(text, above - 1);
    if (!is_label_line(page, line)) break;
    start = line.begin;
  }
  return start;
}

std::optional<size_t> heading_named(const syntax::Document& page, std::string_view name,
                                    const Site* site) {
  const Anchors anchors(page, site);
  const PageAnchor* anchor = anchors.find(Link::Kind::url, name, site);
  if (anchor == nullptr) anchor = anchors.find(PageAnchor::Space::label, name);
  if (anchor == nullptr) return std::nullopt;
  if (anchor->is_of_heading) return anchor->heading;
  const std::vector<Heading>& headings = page.markup().headings;
  const auto next = first_ending_after(headings, anchor->span.begin, &Heading::text);
  if (next == headings.end() || start_with_labels(page, *next) > anchor->span.begin)
    return std::nullopt;
  return next - headings.begin();
}

std::optional<Section> section_of(const syntax::Document& page, size_t heading) {
  const std::string_view text = page.text();
  const std::vector<Heading>& headings = page.markup().headings;
  if (!is_at_margin(text, headings.at(heading))) return std::nullopt;
  const std::vector<size_t> levels = levels_in(page);
  size_t end = heading + 1;
  while (end < headings.size() &&
         (levels[end] > levels[heading] || !is_at_margin(text, headings[end])))
    ++end;
  return Section{{start_with_labels(page, headings[heading]),
                  end < headings.size() ? start_with_labels(page, headings[end]) : text.size()},
                 {heading, end}};
}

std::vector<Edit> change_levels(const syntax::Document& page, const Section& section,
                                const syntax::Document* destination) {
  const std::string_view text = page.text();
  const std::vector<size_t> levels = levels_in(page);
  std::vector<Adornment> adornments =
      destination != nullptr ? adornments_in(*destination) : std::vector<Adornment>();
  const size_t top =
      destination == nullptr || (page.format() == syntax::Format::rst && adornments.empty()) ? 1
                                                                                             : 2;
  std::vector<Adornment> spare = adornments_in(page);
  for (const char mark : std::string_view("=-~^\"'+*#")) spare.push_back({mark});
  for (const Adornment each : spare) {
    if (std::ranges::count(adornments, each) == 0) adornments.push_back(each);
  }
  std::vector<Edit> edits;
  for (size_t index = section.indexes.begin; index < section.indexes.end; ++index) {
    const Heading& heading = page.markup().headings[index];
    const size_t level =
        top + levels[index] - std::min(levels[index], levels[section.indexes.begin]);
    if (heading.is_rst_title()) {
      add_adornment_edits(text, heading, adornments[std::min(level, adornments.size()) - 1], edits);
    } else if (level != levels[index] && is_at_margin(text, heading)) {
      edits.push_back(at_markdown_level(text, heading, level));
    }
  }
  return edits;
}

Edit rename_heading(std::string_view text, const Heading& heading, std::string_view name) {
  if (!heading.is_rst_title()) return {heading.text, std::string(name)};
  const std::string line(
      std::max(heading.underline.size(), 2 * heading.inset + display_width(name)),
      text[heading.underline.begin]);
  std::string title;
  if (!heading.overline.empty())
    title.append(line).append(Span{heading.overline.end, heading.text.begin}.of(text));
  title.append(name).append(Span{heading.text.end, heading.underline.begin}.of(text)).append(line);
  return {{start_of_heading(heading), heading.underline.end}, std::move(title)};
}

std::vector<Definition> definitions_in(const syntax::Document& page) {
  using AnchorKind = syntax::Anchor::Kind;
  const std::string_view text = page.text();
  const bool is_rst = page.format() == syntax::Format::rst;
  std::vector<Definition> found;
  for (const syntax::Anchor& anchor : page.markup().anchors) {
    if (anchor.kind != AnchorKind::definition && anchor.kind != AnchorKind::substitution) continue;
    const size_t begin = line_begin(text, anchor.name.begin);
    const std::string_view lead = trim(Span{begin, anchor.name.begin}.of(text));
    if (is_rst ? !lead.starts_with(".. ") || lead.size() > 5 : lead != "[") continue;
    // The destination may stand on the next line.
    size_t last = anchor.name.end;
    if (!is_rst && trim(Span{last, line_end(text, last)}.of(text)) == "]:")
      last = std::min(line_end(text, last) + 1, text.size());
    const size_t end = end_of_hanging_block(text, last, is_rst || text[anchor.name.begin] == '^');
    if (!found.empty() && found.back().span.end > begin) continue;
    found.push_back({(anchor.kind == AnchorKind::substitution ? "|" : "[") +
                         anchor_key(PageAnchor::Space::reference, anchor.name.of(text)),
                     {begin, end},
                     trimmed(text, {anchor.name.end, end})});
  }
  return found;
}

std::string definition_key(const Link& link, std::string_view text) {
  if (link.kind != Link::Kind::reference && link.kind != Link::Kind::substitution) return {};
  return (link.kind == Link::Kind::substitution ? "|" : "[") +
         anchor_key(PageAnchor::Space::reference, link.anchor.of(text));
}

}  // namespace rewright::links
