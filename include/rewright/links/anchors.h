#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/site.h"

namespace rewright::links {

/// One name by which a link can reach a place in a page.
struct PageAnchor {
  /// Which links can use it. The first ones are the fragments of each SlugStyle, in its order.
  enum class Space : uint8_t {
    github,
    python_markdown,
    docutils,
    jupyter,
    id,         ///< A fragment in every style.
    reference,  ///< A name for this page's own references.
    substitution,
    label,  ///< For `:ref:`.
    title,  ///< For `:ref:` too, in a site that labels its titles.
  };

  Space space = Space::id;
  std::string key;       ///< What links are compared by.
  std::string spelling;  ///< What a link would say.
  Span span;             ///< Of the heading's text, or of the name.
  bool is_of_heading = false;
};

/// The form in which two spellings of one anchor are equal.
std::string anchor_key(PageAnchor::Space space, std::string_view name);

/// All the anchors of one page, in every style, since a page may be read in several places.
class Anchors {
 public:
  explicit Anchors(const syntax::Document& page);

  /// By space, and then by position.
  const std::vector<PageAnchor>& all() const { return all_; }
  const PageAnchor* find(PageAnchor::Space space, std::string_view name) const;
  /// What a link with that anchor reaches, or null. The page's site, if any, says which style of
  /// fragment comes first.
  const PageAnchor* find(Link::Kind kind, std::string_view name, const Site* site) const;
  std::span<const PageAnchor> touching(PageAnchor::Space space, Span span) const;

 private:
  void add(PageAnchor::Space space, std::string_view spelling, Span span, bool is_of_heading);
  void add_headings(const std::vector<syntax::Heading>& headings, std::string_view text);
  void add_named_place(std::string_view name, Span span, syntax::Anchor::Kind kind);

  syntax::Format format_;
  std::vector<PageAnchor> all_;
  std::map<std::pair<PageAnchor::Space, std::string>, size_t> by_key_;
};

/// Paths with a fragment, such as `docs/a.md#usage`, that stand in plain text or in code.
std::vector<Link> fragment_mentions(const syntax::Document& document);

}  // namespace rewright::links
