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

/// A term is kept among the labels, under a name that none of them has.
constexpr std::string_view term_prefix = "`";

std::vector<SlugStyle> slug_styles(Format format) {
  if (format == Format::rst) return {SlugStyle::docutils, SlugStyle::github};
  if (format == Format::notebook) {
    return {SlugStyle::jupyter, SlugStyle::github, SlugStyle::python_markdown, SlugStyle::docutils};
  }
  if (format != Format::markdown) return {};
  return {SlugStyle::github, SlugStyle::python_markdown, SlugStyle::docutils};
}

std::vector<SlugStyle> styles_to_make(Format format, const Site* site, Anchors::Styles styles) {
  std::vector<SlugStyle> all = slug_styles(format);
  if (format != Format::markdown) {
    if (format == Format::rst && styles == Anchors::Styles::own && site != nullptr) all.resize(1);
    return all;
  }
  if (styles == Anchors::Styles::all) {
    all.insert(all.end(), {SlugStyle::hugo, SlugStyle::mdbook, SlugStyle::myst});
    return all;
  }
  if (site == nullptr) return {SlugStyle::github};
  // MyST has slugs of its own for Markdown links, and docutils' in the built page.
  if (site->slugs == SlugStyle::myst) return {SlugStyle::myst, SlugStyle::docutils};
  return {site->slugs};
}

/// A Markdown heading as a generator has it when it makes the anchor. Outside code, entities are
/// characters by then, and Hugo and mdBook have made a dash of `--`.
std::string as_rendered(const syntax::Heading& heading, SlugStyle style, const Site* site) {
  const std::string_view plain = heading.plain;
  std::string text;
  size_t at = 0;
  const auto add_prose = [&](size_t end) {
    std::string words = decode_entities(Span{at, end}.of(plain));
    for (size_t dash = 0; (style == SlugStyle::hugo || style == SlugStyle::mdbook) &&
                          (dash = words.find("--", dash)) != words.npos;) {
      words.replace(dash, byte_at(words, dash + 2) == '-' ? 3 : 2, "–");
    }
    for (size_t colon = 0; site != nullptr && site->has_text_directives &&
                           (colon = words.find(':', colon)) != words.npos;
         ++colon) {
      const size_t size = skip_while(words, colon + 1, is_alnum) - colon - 1;
      if (byte_at(words, colon - 1) != ':') words.erase(colon + 1, size);
    }
    text += words;
  };
  for (const Span code : heading.code) {
    add_prose(code.begin);
    text += code.of(plain);
    at = code.end;
  }
  add_prose(plain.size());
  return text;
}

bool is_simple_rst_name(std::string_view name) {
  return std::ranges::all_of(name, [](char c) { return is_alnum(c) || !is_ascii(c); });
}

}  // namespace

// Names ignore case, and how words are parted. Of fragments, only GitHub's ignore case.
std::string anchor_key(Space space, std::string_view name) {
  if (space == Space::github) return to_lowercase(name);
  if (space < Space::reference) return std::string(name);
  std::string key;
  for (const char c : trim(name)) {
    if (c == '\\') continue;
    if (!is_space(c) || !key.ends_with(' ')) key += is_space(c) ? ' ' : c;
  }
  return to_lowercase(key);
}

Anchors::Anchors(const syntax::Document& page, const Site* site, Styles styles)
    : format_(page.format()), headings_(page.markup().headings) {
  const std::string_view text = page.text();
  // A name that is given outright wins over one that a heading implies.
  for (const syntax::Anchor& anchor : page.markup().anchors) {
    add_named_place(anchor.name.of(text), anchor.name, anchor.kind);
  }
  for (const syntax::Directive& directive : page.markup().directives) {
    if (directive.name.of(text) != "glossary") continue;
    for (const Span term : directive.entries)
      add(Space::label, std::string(term_prefix).append(term.of(text)), term, std::nullopt);
  }
  for (const syntax::Embedded& cell : page.embedded()) {
    if (format_ != Format::notebook || syntax::format_of(cell.language) != Format::markdown)
      continue;
    const syntax::Document inner(page.path(), cell.text(), cell.language);
    for (const syntax::Heading& heading : inner.markup().headings) {
      headings_.push_back({cell.to_host(heading.text), heading.plain, cell.to_host(heading.id)});
    }
    for (const syntax::Anchor& anchor : inner.markup().anchors) {
      add_named_place(anchor.name.of(inner.text()), cell.to_host(anchor.name), anchor.kind);
    }
  }
  add_headings(text);
  for (const SlugStyle style : styles_to_make(format_, site, styles))
    add_slugs(page, style, site != nullptr && style == site->slugs ? site : nullptr);

  std::ranges::stable_sort(all_, {}, [](const PageAnchor& anchor) {
    return std::pair(anchor.space, anchor.span.begin);
  });
  for (size_t index = 0; index < all_.size(); ++index) {
    by_key_[{all_[index].space, all_[index].key}] = index;
  }
}

void Anchors::add(Space space, std::string_view spelling, Span span,
                  std::optional<size_t> heading) {
  std::string key = anchor_key(space, spelling);
  if (key.empty() || !by_key_.try_emplace({space, key}).second) return;
  all_.push_back({space, std::move(key), std::string(spelling), span, heading.has_value(),
                  heading.value_or(0)});
}

void Anchors::add_named_place(std::string_view name, Span span, syntax::Anchor::Kind kind) {
  using Kind = syntax::Anchor::Kind;
  if (kind == Kind::substitution) return add(Space::substitution, name, span, std::nullopt);
  if (kind == Kind::label) add(Space::label, name, span, std::nullopt);
  if (kind == Kind::definition || (kind == Kind::label && format_ == Format::rst)) {
    add(Space::reference, name, span, std::nullopt);
  }
  if (kind == Kind::label && format_ == Format::rst) {
    add(Space::id, slugs_of({name}, SlugStyle::docutils)[0], span, std::nullopt);
  } else if (kind != Kind::definition) {
    add(Space::id, name, span, std::nullopt);
  }
}

void Anchors::add_headings(std::string_view text) {
  std::map<std::string, size_t> counts;
  for (const syntax::Heading& heading : headings_) {
    if (heading.is_rst_title()) ++counts[anchor_key(Space::reference, heading.plain)];
  }
  for (size_t index = 0; index < headings_.size(); ++index) {
    const syntax::Heading& heading = headings_[index];
    add(Space::id, heading.id.of(text), heading.id, index);
    add(Space::title, heading.plain, heading.text, index);
    // docutils refuses a reference to a title that comes twice.
    if (heading.is_rst_title() && counts[anchor_key(Space::reference, heading.plain)] == 1) {
      add(Space::reference, heading.plain, heading.text, index);
    }
  }
}

void Anchors::add_slugs(const syntax::Document& page, SlugStyle style, const Site* site) {
  std::span<const syntax::Heading> terms;
  if (site != nullptr && site->labels_terms) terms = page.markup().terms;
  std::vector<std::pair<const syntax::Heading*, std::optional<size_t>>> named;
  for (size_t index = 0; index < headings_.size(); ++index) {
    if (headings_[index].id.empty()) named.emplace_back(&headings_[index], index);
  }
  for (const syntax::Heading& term : terms) named.emplace_back(&term, std::nullopt);
  if (!terms.empty())
    std::ranges::sort(named, {}, [](const auto& each) { return each.first->text.begin; });
  std::vector<std::string> decoded;
  decoded.reserve(named.size());
  std::vector<std::string_view> texts(named.size());
  std::ranges::transform(named, texts.begin(), [&](const auto& each) {
    const std::string_view plain = each.first->plain;
    if (each.first->is_rst_title() ||
        (plain.find_first_of("&:") == plain.npos && plain.find("--") == plain.npos))
      return plain;
    return std::string_view(decoded.emplace_back(as_rendered(*each.first, style, site)));
  });
  const std::vector<std::string> slugs = slugs_of(texts, style);
  for (size_t index = 0; index < slugs.size(); ++index) {
    add(static_cast<Space>(style), slugs[index], named[index].first->text, named[index].second);
  }
}

const PageAnchor* Anchors::find(Space space, std::string_view name) const {
  const auto found = by_key_.find({space, anchor_key(space, name)});
  return found == by_key_.end() ? nullptr : &all_[found->second];
}

const PageAnchor* Anchors::find(Link::Kind kind, std::string_view name, const Site* site) const {
  if (kind == Link::Kind::reference) return find(Space::reference, name);
  if (kind == Link::Kind::substitution) return find(Space::substitution, name);
  if (const PageAnchor* title = kind == Link::Kind::wiki ? find(Space::title, name) : nullptr)
    return title;
  if (const PageAnchor* named = find(Space::id, name)) return named;
  std::vector<SlugStyle> styles = slug_styles(format_);
  if (site != nullptr && format_ == Format::markdown) {
    styles.insert(styles.begin(), site->slugs);
    // MyST's own slugs are only for its Markdown links.
    if (site->slugs == SlugStyle::myst && kind == Link::Kind::route)
      styles.insert(styles.begin(), SlugStyle::docutils);
  }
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

bool has_role(const Link& link, std::string_view text, std::string_view role) {
  if (link.kind != Link::Kind::sphinx_label && link.kind != Link::Kind::sphinx_page) return false;
  // The target ends the role, which a toctree's entry does not.
  const size_t close = skip_while(text, link.span().end, [](char c) { return c == '>'; });
  if (byte_at(text, close) != '`') return false;
  const size_t open = text.rfind('`', link.path.begin);
  return open != text.npos && open > 0 && text.substr(0, open - 1).ends_with(role);
}

std::string anchor_in(const Link& link, std::string_view text) {
  const std::string_view written = link.anchor.of(text);
  if (has_role(link, text, "term")) return std::string(term_prefix).append(written);
  if (link.kind == Link::Kind::reference) return std::string(written);
  return decode_link(written, link.kind == Link::Kind::route ? Link::Quoting::url : link.quoting);
}

std::string spell_anchor(const Link& link, std::string_view written, const PageAnchor& old,
                         const PageAnchor& anchor, std::string_view text, Span span) {
  if (anchor.space == Space::label && anchor.spelling.starts_with(term_prefix))
    return anchor.spelling.substr(term_prefix.size());
  if (anchor.space == Space::title) {
    if (link.kind == Link::Kind::wiki) return anchor.spelling;
    const bool has_page = anchor_key(anchor.space, written) != old.key;
    return std::string(has_page ? written.substr(0, written.find(':') + 1) : "") + anchor.spelling;
  }
  if (anchor.space >= Space::reference) {
    const bool is_bare = link.quoting == Link::Quoting::verbatim &&
                         byte_at(text, span.end) == '_' && byte_at(text, span.begin - 1) != '<';
    return is_bare && !is_simple_rst_name(anchor.spelling) ? '`' + anchor.spelling + '`'
                                                           : anchor.spelling;
  }
  // In YAML a fragment is only the end of a scalar, which cannot get quotes of its own.
  if (link.quoting == Link::Quoting::yaml_plain) return anchor.spelling;
  return encode_link(anchor.spelling, written, link).value_or(anchor.spelling);
}

std::vector<Link> links_and_mentions(const LinkTree& tree, const syntax::Document& document) {
  std::vector<Link> found = tree.links_in(document);
  for (const Link& mention : fragment_mentions(document)) found.push_back(mention);
  syntax::sort_links(found);
  return found;
}

std::vector<Link> fragment_mentions(const syntax::Document& document) {
  const std::string_view text = document.text();
  std::vector<Link> found;
  for (size_t at = text.find(".md"); at != text.npos; at = text.find(".md", at + 1)) {
    const size_t hash = at + (byte_at(text, at + 3) == 'x' ? 4 : 3);
    if (byte_at(text, hash) != '#') continue;
    const Span path = path_around(text, at);
    const Span fragment{hash + 1, skip_while(text, hash + 1, [](char c) {
                          return is_name_byte(c) || is_one_of(c, "-%");
                        })};
    const syntax::Sample* sample = document.sample_at(at);
    const bool is_shown = sample != nullptr && sample->kind != syntax::Sample::Kind::inline_span;
    if (path.end != hash || fragment.empty() || is_shown || is_in_url(text, at)) continue;
    found.push_back({path, Link::Kind::mention, Link::Quoting::url, fragment});
  }
  return found;
}

}  // namespace rewright::links
