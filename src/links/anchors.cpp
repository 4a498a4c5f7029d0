#include "rewright/links/anchors.h"

#include <algorithm>
#include <span>

#include "rewright/links/mentions.h"
#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

using Space = PageAnchor::Space;
using syntax::Format;

std::vector<SlugStyle> slug_styles(Format format) {
  if (format == Format::rst) return {SlugStyle::docutils, SlugStyle::github};
  if (format == Format::notebook) {
    return {SlugStyle::jupyter, SlugStyle::github, SlugStyle::python_markdown, SlugStyle::docutils};
  }
  if (format != Format::markdown) return {};
  return {SlugStyle::github, SlugStyle::python_markdown, SlugStyle::docutils};
}

}  // namespace

// Names ignore case, and how words are parted. Of fragments, only GitHub's ignore case.
std::string anchor_key(Space space, std::string_view name) {
  if (space == Space::github) return to_lowercase(name);
  if (space < Space::reference) return std::string(name);
  std::string key;
  for (const char c : trim(name)) {
    if (!is_space(c) || !key.ends_with(' ')) key += is_space(c) ? ' ' : c;
  }
  return to_lowercase(key);
}

Anchors::Anchors(const syntax::Document& page) : format_(page.format()) {
  const std::string_view text = page.text();
  std::vector<syntax::Heading> headings = page.markup().headings;
  // A name that is given outright wins over one that a heading implies.
  for (const syntax::Anchor& anchor : page.markup().anchors) {
    add_named_place(anchor.name.of(text), anchor.name, anchor.kind);
  }
  for (const syntax::Embedded& cell : page.embedded()) {
    if (format_ != Format::notebook || syntax::format_of(cell.language) != Format::markdown)
      continue;
    const syntax::Document inner(page.path(), cell.text(), cell.language);
    for (const syntax::Heading& heading : inner.markup().headings) {
      headings.push_back({cell.to_host(heading.text), heading.plain, cell.to_host(heading.id)});
    }
    for (const syntax::Anchor& anchor : inner.markup().anchors) {
      add_named_place(anchor.name.of(inner.text()), cell.to_host(anchor.name), anchor.kind);
    }
  }
  add_headings(headings, text);

  std::ranges::stable_sort(all_, {}, [](const PageAnchor& anchor) {
    return std::pair(anchor.space, anchor.span.begin);
  });
  for (size_t index = 0; index < all_.size(); ++index) {
    by_key_[{all_[index].space, all_[index].key}] = index;
  }
}

void Anchors::add(Space space, std::string_view spelling, Span span, bool is_of_heading) {
  std::string key = anchor_key(space, spelling);
  if (key.empty() || !by_key_.try_emplace({space, key}).second) return;
  all_.push_back({space, std::move(key), std::string(spelling), span, is_of_heading});
}

void Anchors::add_named_place(std::string_view name, Span span, syntax::Anchor::Kind kind) {
  using Kind = syntax::Anchor::Kind;
  if (kind == Kind::substitution) return add(Space::substitution, name, span, false);
  if (kind == Kind::label) add(Space::label, name, span, false);
  if (kind == Kind::definition || (kind == Kind::label && format_ == Format::rst)) {
    add(Space::reference, name, span, false);
  }
  if (kind == Kind::label && format_ == Format::rst) {
    add(Space::id, slugs_of({name}, SlugStyle::docutils)[0], span, false);
  } else if (kind != Kind::definition) {
    add(Space::id, name, span, false);
  }
}

void Anchors::add_headings(const std::vector<syntax::Heading>& headings, std::string_view text) {
  std::vector<std::string_view> texts;
  std::vector<Span> spans;
  std::map<std::string, size_t> counts;
  for (const syntax::Heading& heading : headings) {
    ++counts[anchor_key(Space::reference, heading.plain)];
    if (!heading.id.empty()) {
      add(Space::id, heading.id.of(text), heading.id, true);
    } else {
      texts.push_back(heading.plain);
      spans.push_back(heading.text);
    }
  }
  for (const SlugStyle style : slug_styles(format_)) {
    const std::vector<std::string> slugs = slugs_of(texts, style);
    for (size_t index = 0; index < slugs.size(); ++index) {
      add(static_cast<Space>(style), slugs[index], spans[index], true);
    }
  }
  for (const syntax::Heading& heading : headings) {
    add(Space::title, heading.plain, heading.text, true);
    // docutils refuses a reference to a title that comes twice.
    if (heading.is_rst_title() && counts[anchor_key(Space::reference, heading.plain)] == 1) {
      add(Space::reference, heading.plain, heading.text, true);
    }
  }
}

const PageAnchor* Anchors::find(Space space, std::string_view name) const {
  const auto found = by_key_.find({space, anchor_key(space, name)});
  return found == by_key_.end() ? nullptr : &all_[found->second];
}

const PageAnchor* Anchors::find(Link::Kind kind, std::string_view name, const Site* site) const {
  if (kind == Link::Kind::reference) return find(Space::reference, name);
  if (kind == Link::Kind::substitution) return find(Space::substitution, name);
  if (const PageAnchor* named = find(Space::id, name)) return named;
  std::vector<SlugStyle> styles = slug_styles(format_);
  if (site != nullptr && format_ == Format::markdown) styles.insert(styles.begin(), site->slugs);
  for (const SlugStyle style : styles) {
    if (const PageAnchor* slug = find(static_cast<Space>(style), name)) return slug;
  }
  return nullptr;
}

std::span<const PageAnchor> Anchors::touching(Space space, Span span) const {
  const auto first = std::ranges::lower_bound(all_, space, {}, &PageAnchor::space);
  const auto last = std::ranges::upper_bound(all_, space, {}, &PageAnchor::space);
  return all_touching(std::span(first, last), span, &PageAnchor::span);
}

std::vector<Link> fragment_mentions(const syntax::Document& document) {
  const std::string_view text = document.text();
  std::vector<Link> found;
  for (size_t at = text.find(".md#"); at != text.npos; at = text.find(".md#", at + 1)) {
    const Span path = path_around(text, at);
    const Span fragment{at + 4, skip_while(text, at + 4, [](char c) {
                          return is_name_byte(c) || is_one_of(c, "-%");
                        })};
    const syntax::Sample* sample = document.sample_at(at);
    const bool is_shown = sample != nullptr && sample->kind != syntax::Sample::Kind::inline_span;
    if (path.end != at + 3 || fragment.empty() || is_shown || is_in_url(text, at)) continue;
    found.push_back({path, Link::Kind::mention, Link::Quoting::url, fragment});
  }
  return found;
}

}  // namespace rewright::links
