#include "rewright/links/sections.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "links/enclosures.h"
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

/// Where the `index` directive starts that ends with this line, or nothing.
std::optional<size_t> index_entry_at(const syntax::Document& page, Span line) {
  if (page.format() != syntax::Format::rst) return std::nullopt;
  const std::string_view text = page.text();
  while (line.begin > 0 && (line.empty() || is_blank(text[line.begin])))
    line = line_around(text, line.begin - 1);
  return line.of(text).starts_with(".. index::") ? std::optional(line.begin) : std::nullopt;
}

/// Markdown's paragraph goes on in a line that is not indented, unless that starts a block.
bool is_lazy_line(std::string_view words) {
  const bool is_definition = words.starts_with('[') && words.find("]:") != words.npos;
  return !is_definition && !is_one_of(byte_at(words, 0), "#>") &&
         std::ranges::none_of(std::array{"```", "~~~", "- ", "* ", "---", "<!--"},
                              [&](const char* start) { return words.starts_with(start); });
}

/// The line at `offset`, and those that belong to it below.
size_t end_of_hanging_block(std::string_view text, size_t offset, bool passes_blank_lines,
                            bool takes_lazy_lines = false) {
  size_t end = line_end(text, offset);
  const size_t indent =
      skip_while(text, line_begin(text, offset), is_blank) - line_begin(text, offset);
  for (size_t next = end + 1; next < text.size(); next = line_end(text, next) + 1) {
    const Span words{skip_while(text, next, is_blank), line_end(text, next)};
    const bool is_lazy = takes_lazy_lines && next == end + 1 && is_lazy_line(words.of(text));
    if (words.empty() ? !passes_blank_lines : words.begin - next <= indent && !is_lazy) break;
    if (!words.empty()) end = words.end;
  }
  return std::min(end + 1, text.size());
}

/// The stretches whose headings only look like some, in order and apart.
std::vector<Span> raw_stretches(const std::vector<Enclosure>& enclosures) {
  std::vector<Span> all;
  for (const Enclosure& each : enclosures) {
    if (!each.is_raw) continue;
    while (!all.empty() && all.back().end > each.span.begin) all.pop_back();
    all.push_back(each.span);
  }
  return all;
}

/// Gives a key to each of a page's anonymous references, or to each of their targets.
std::vector<DefinitionUse> numbered_marks(const syntax::Document& page,
                                          const std::vector<Span>& marks) {
  std::map<char, size_t> counts;
  std::vector<DefinitionUse> all;
  for (const Span mark : marks) {
    if (any_overlaps(page.markup().comments, mark)) continue;
    const char kind = page.text()[mark.begin];
    all.push_back({std::string{'?', kind} + std::to_string(++counts[kind]), mark});
  }
  return all;
}

}  // namespace

size_t start_with_labels(const syntax::Document& page, const Heading& heading) {
  const std::string_view text = page.text();
  size_t start = line_begin(text, start_of_heading(heading));
  for (size_t above = start; (above = skip_back_while(text, above, is_space)) > 0;) {
    const Span line = line_around(text, above - 1);
    const std::string_view words = trim(line.of(text));
    if (const std::optional<size_t> entry = index_entry_at(page, line)) {
      above = start = *entry;
    } else if (is_label_line(page, line)) {
      above = start = line.begin;
    } else if (words.starts_with("<!--") && words.ends_with("-->")) {
      // It belongs to the heading only if a label stands above it.
      above = line.begin;
    } else {
      break;
    }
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
  const std::vector<Enclosure> enclosures = enclosures_in(page);
  const std::vector<Span> raw = raw_stretches(enclosures);
  const auto is_on_top = [&](const Heading& each) {
    return is_at_margin(text, each) && !any_overlaps(raw, each.text);
  };
  if (!is_on_top(headings.at(heading))) return std::nullopt;
  Span span{start_with_labels(page, headings[heading]), text.size()};
  for (const Enclosure& each : enclosures) {
    if (each.span.contains(headings[heading].text))
      span.end = std::min(span.end, line_begin(text, each.span.end));
  }
  if (span.end <= headings[heading].text.begin) return std::nullopt;
  const std::vector<size_t> levels = levels_in(page);
  size_t end = heading + 1;
  for (; end < headings.size() && headings[end].text.begin < span.end; ++end) {
    if (levels[end] > levels[heading] || !is_on_top(headings[end])) continue;
    span.end = start_with_labels(page, headings[end]);
    break;
  }
  const auto is_cut = [&](const Enclosure& each) {
    return span.contains(each.span.begin) != span.contains(each.span.end);
  };
  if (std::ranges::any_of(enclosures, is_cut)) return std::nullopt;
  return Section{span, {heading, end}};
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
  const std::vector<Span> raw = raw_stretches(enclosures_in(page));
  std::vector<Edit> edits;
  for (size_t index = section.indexes.begin; index < section.indexes.end; ++index) {
    const Heading& heading = page.markup().headings[index];
    const size_t level =
        top + levels[index] - std::min(levels[index], levels[section.indexes.begin]);
    if (heading.is_rst_title()) {
      add_adornment_edits(text, heading, adornments[std::min(level, adornments.size()) - 1], edits);
    } else if (level != levels[index] && is_at_margin(text, heading) &&
               !any_overlaps(raw, heading.text)) {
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
    const bool is_footnote = !is_rst && text[anchor.name.begin] == '^';
    if (!is_rst && !is_footnote && trim(Span{last, line_end(text, last)}.of(text)) == "]:")
      last = std::min(line_end(text, last) + 1, text.size());
    const size_t end = end_of_hanging_block(text, last, is_rst || is_footnote, is_footnote);
    if (!found.empty() && found.back().span.end > begin) continue;
    found.push_back({(anchor.kind == AnchorKind::substitution ? "|" : "[") +
                         anchor_key(PageAnchor::Space::reference, anchor.name.of(text)),
                     {begin, end},
                     trimmed(text, {anchor.name.end, end})});
  }
  for (DefinitionUse& target : numbered_marks(page, page.markup().anonymous_targets)) {
    const Span span{line_begin(text, target.span.begin),
                    end_of_hanging_block(text, target.span.begin, true)};
    found.push_back({std::move(target.key), span, trimmed(text, {target.span.end, span.end})});
  }
  // One in a footnote goes where that goes.
  std::ranges::sort(found, {}, [](const Definition& each) { return each.span.begin; });
  size_t end = 0;
  std::erase_if(found, [&](const Definition& each) {
    return each.span.begin < std::exchange(end, std::max(end, each.span.end));
  });
  return found;
}

std::vector<DefinitionUse> definition_uses_in(const syntax::Document& page) {
  std::vector<DefinitionUse> uses = numbered_marks(page, page.markup().anonymous_references);
  for (const Link& link : links_in(page)) {
    std::string key = definition_key(link, page.text());
    if (!key.empty()) uses.push_back({std::move(key), link.anchor});
  }
  return uses;
}

std::string definition_key(const Link& link, std::string_view text) {
  if (link.kind != Link::Kind::reference && link.kind != Link::Kind::substitution) return {};
  return (link.kind == Link::Kind::substitution ? "|" : "[") +
         anchor_key(PageAnchor::Space::reference, link.anchor.of(text));
}

}  // namespace rewright::links
