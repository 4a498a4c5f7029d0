#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/link_tree.h"

namespace rewright::links {

/// One name by which a link can reach a place in a page.
struct PageAnchor {
  /// Which links can use it. The first ones are the fragments of each SlugStyle, in its order.
  enum class Space : uint8_t {
    github,
    python_markdown,
    docutils,
    jupyter,
    hugo,
    mdbook,
    myst,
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
  size_t heading = 0;  ///< Then its index among Anchors::headings().
};

/// The form in which two spellings of one anchor are equal.
std::string anchor_key(PageAnchor::Space space, std::string_view name);

/// All the anchors of one page, in every style, since a page may be read in several places.
class Anchors {
 public:
  enum class Styles : bool { all, own };

  /// `site` is the page's, or null. Its `own` styles are that site's, or else GitHub's.
  explicit Anchors(const syntax::Document& page, const Site* site = nullptr,
                   Styles styles = Styles::all);

  syntax::Format format() const { return format_; }
  /// Those of a notebook's cells too.
  const std::vector<syntax::Heading>& headings() const { return headings_; }

  /// By space, and then by position.
  const std::vector<PageAnchor>& all() const { return all_; }
  const PageAnchor* find(PageAnchor::Space space, std::string_view name) const;
  /// What a link with that anchor reaches, or null. The page's site, if any, says which style of
  /// fragment comes first.
  const PageAnchor* find(Link::Kind kind, std::string_view name, const Site* site) const;
  std::span<const PageAnchor> touching(PageAnchor::Space space, Span span) const;

 private:
  void add(PageAnchor::Space space, std::string_view spelling, Span span,
           std::optional<size_t> heading);
  void add_headings(std::string_view text);
  /// `site` is null unless that is its style.
  void add_slugs(const syntax::Document& page, SlugStyle style, const Site* site);
  void add_named_place(std::string_view name, Span span, syntax::Anchor::Kind kind);

  syntax::Format format_;
  std::vector<syntax::Heading> headings_;
  std::vector<PageAnchor> all_;
  std::map<std::pair<PageAnchor::Space, std::string>, size_t> by_key_;
};

/// The kind by which a link's anchor is looked up. One in HTML leads into the built page, as a
/// route does.
inline Link::Kind anchor_kind(const Link& link) {
  const bool is_raw = link.kind == Link::Kind::url && link.quoting == Link::Quoting::url;
  return is_raw || link.kind == Link::Kind::published ? Link::Kind::route : link.kind;
}
/// Whether a link is the target of that role of Sphinx, such as `term`.
bool has_role(const Link& link, std::string_view text, std::string_view role);
/// The name of an anchor as a link has it, without escapes.
std::string anchor_in(const Link& link, std::string_view text);
/// What to write for `anchor` in a link that had `old` as `written`. It goes at `span` of `text`.
std::string spell_anchor(const Link& link, std::string_view written, const PageAnchor& old,
                         const PageAnchor& anchor, std::string_view text, Span span);

/// A file's links, with the published URLs and the fragment_mentions() in it.
std::vector<Link> links_and_mentions(const LinkTree& tree, const syntax::Document& document);
/// Paths with a fragment, such as `docs/a.md#usage`, that stand in plain text or in code.
std::vector<Link> fragment_mentions(const syntax::Document& document);

}  // namespace rewright::links
