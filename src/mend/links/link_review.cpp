#include "mend/links/link_review.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/links/resolver.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::mend {
namespace {

using links::Link;
using links::PageAnchor;

std::vector<Link> links_and_mentions(const syntax::Document& document) {
  std::vector<Link> found = links::links_in(document);
  for (const Link& mention : links::fragment_mentions(document)) found.push_back(mention);
  syntax::sort_links(found);
  return found;
}

/// Whether the compiler may well find an include that the tree does not have, in a library.
bool may_be_installed(const Link& link, std::string_view way, std::string_view old_way) {
  const auto top = [](std::string_view path) { return path.substr(0, path.find('/') + 1); };
  if (top(way).empty() && (link.kind == Link::Kind::quoted_include || top(old_way).empty())) {
    return extension(way).empty() || word_list("system_headers").contains(way);
  }
  return top(way) != top(old_way) && !way.starts_with('.');
}

bool is_simple_rst_name(std::string_view name) {
  return std::ranges::all_of(name, [](char c) { return is_alnum(c) || !is_ascii(c); });
}

/// Whether a link went from one generator's slug to another's, and not to that of its own site.
bool changes_style(const PageAnchor& from, const PageAnchor& to, const links::Site* site) {
  return from.space < PageAnchor::Space::id && to.space < PageAnchor::Space::id &&
         (site == nullptr || to.space != static_cast<PageAnchor::Space>(site->slugs));
}

/// Compares the links of one text, before and after.
class LinkReview {
 public:
  LinkReview(const TreeChange& trees, const Part& text, std::vector<StaleLink>& stale)
      : trees_(trees),
        text_(text),
        before_(text.before.text()),
        after_(text.after.text()),
        offsets_(narrowed(before_, text.edits)),
        old_resolver_(trees.before.tree, text.before.path()),
        new_resolver_(trees.after.tree, text.after.path()),
        stale_(stale) {}

  void run() {
    for (const Link& link : links_and_mentions(text_.before)) {
      if (link.kind == Link::Kind::external || link.kind == Link::Kind::sphinx_glob) continue;
      const bool is_edited = any_touches(offsets_.replaced(), link.span());
      if (!is_edited && (link.anchor.empty() || trees_.changed_pages.empty())) continue;
      const std::optional<Place> place = place_before(link, is_edited);
      if (place && (is_edited || place->anchor != nullptr)) review(link, *place);
    }
  }

 private:
  static std::string name_in(const Link& link, std::string_view text) {
    const std::string_view written = link.anchor.of(text);
    return link.kind == Link::Kind::reference ? std::string(written)
                                              : links::decode_link(written, link.quoting);
  }

  /// Where no edit lies in a link, it matters only if it leads to a page that has changed.
  std::optional<Place> place_before(const Link& link, bool is_edited) const {
    const std::string name = name_in(link, before_);
    if (link.kind == Link::Kind::sphinx_label) {
      const auto has_changed = [&](std::string_view key) {
        return trees_.changed_labels.contains(links::anchor_key(PageAnchor::Space::label, key));
      };
      if (!is_edited && !has_changed(name) && !has_changed(name.substr(name.find(':') + 1)))
        return std::nullopt;
      return trees_.before.find_label(name, old_resolver_.sphinx_site());
    }
    std::optional<std::string> page = old_resolver_.file_of(link, before_);
    if (!page || (!is_edited && trees_.changed_page(*page) == nullptr)) return std::nullopt;
    const links::Anchors* anchors = name.empty() ? nullptr : trees_.before.anchors_of(*page);
    const PageAnchor* anchor =
        anchors == nullptr ? nullptr
                           : anchors->find(link.kind, name, trees_.before.tree.site_of(*page));
    if (link.path.empty() && anchor == nullptr) return std::nullopt;
    return Place{std::move(*page), anchor};
  }

  /// Where a span stands afterwards, with whatever was written at its ends. Nothing when an edit
  /// has taken what stood beside it.
  std::optional<Span> between_neighbours(Span span) const {
    const auto left = span.begin == 0 ? std::optional(SIZE_MAX) : offsets_.kept(span.begin - 1);
    const auto right = span.end == before_.size() ? after_.size() : offsets_.kept(span.end);
    if (!left || !right) return std::nullopt;
    return Span{*left + 1, *right};
  }

  const Link* link_after(const Link& link) {
    if (!links_after_) links_after_ = links_and_mentions(text_.after);
    const Span span = between_neighbours(link.span()).value_or(offsets_.to_edited(link.span()));
    return find_overlapping(*links_after_, span, &Link::span);
  }

  void review(const Link& link, const Place& place) {
    const Link* now = link_after(link);
    // What is left of a spoilt link may still read as a path in the text.
    if (now == nullptr || (now->kind == Link::Kind::mention && link.kind != now->kind)) {
      return review_vanished(link, place);
    }
    if (now->kind == Link::Kind::external || now->kind == Link::Kind::sphinx_glob) return;
    if (now->kind == Link::Kind::sphinx_label) return review_label(link, *now, place);

    const std::optional<std::string> page = new_resolver_.file_of(*now, after_);
    if (!page) return report_lost_file(link, *now, place);
    const links::Anchors* anchors = now->anchor.empty() ? nullptr : trees_.after.anchors_of(*page);
    if (place.anchor == nullptr || anchors == nullptr) return;

    const ChangedPage* changed = trees_.changed_page(place.page);
    const bool is_same_page = changed != nullptr && changed->new_path == *page;
    const PageAnchor* counterpart = is_same_page ? changed->counterpart(*place.anchor) : nullptr;
    const std::string name = name_in(*now, after_);
    const links::Site* site = trees_.after.tree.site_of(*page);
    const PageAnchor* found = anchors->find(now->kind, name, site);
    const bool is_respelled = name != name_in(link, before_);
    if (is_respelled) {
      if (found != nullptr && (anchors->find(place.anchor->space, name) != nullptr ||
                               !changes_style(*place.anchor, *found, site))) {
        return;
      }
    } else if (counterpart == nullptr ? found != nullptr
                                      : counterpart->key == place.anchor->key ||
                                            (found != nullptr && !found->is_of_heading)) {
      // Another heading that takes over the name is no excuse, but a name given outright is.
      return;
    }
    // An edit may have written more than now reads as the anchor, such as two words.
    const Span written = between_neighbours(link.anchor).value_or(now->anchor);
    report_lost_anchor(link, is_respelled ? written : now->anchor, place, counterpart);
  }

  void review_label(const Link& link, const Link& now, const Place& place) {
    if (trees_.after.find_label(name_in(now, after_), new_resolver_.sphinx_site())) return;
    const ChangedPage* changed = trees_.changed_page(place.page);
    if (place.anchor == nullptr) return;
    report_lost_anchor(link, now.anchor, place,
                       changed != nullptr ? changed->counterpart(*place.anchor) : nullptr);
  }

  /// An edit that goes beyond a link removes it on purpose, and so does one that writes a template.
  void review_vanished(const Link& link, const Place& place) {
    const std::optional<Span> span = between_neighbours(link.span());
    if (!span || span->empty() || span->of(after_) == link.span().of(before_) ||
        is_one_of('{', span->of(after_)) || link.kind == Link::Kind::mention) {
      return;
    }
    const std::optional<Span> anchor =
        place.anchor != nullptr ? between_neighbours(link.anchor) : std::nullopt;
    const ChangedPage* changed = trees_.changed_page(place.page);
    const PageAnchor* counterpart =
        anchor && changed != nullptr ? changed->counterpart(*place.anchor) : nullptr;
    if (counterpart != nullptr && counterpart->key != place.anchor->key) {
      return report_lost_anchor(link, *anchor, place, counterpart);
    }
    add(link, link.span(),
        fmt::format("{} is no longer read as a link", in_quotes(span->of(after_))));
  }

  void report_lost_file(const Link& link, const Link& now, const Place& place) {
    const std::string_view way = now.path.of(after_);
    const std::string_view old_way = link.path.of(before_);
    // Where the path is as it was, a move has broken it, and has said so.
    if (way == old_way || link.kind == Link::Kind::mention || is_one_of('{', way) ||
        leaves_root(links::follow(parent_path(text_.after.path()), way)) ||
        (now.is_include() && may_be_installed(now, way, old_way))) {
      return;
    }
    add(link, link.path,
        fmt::format("{} leads nowhere, while {} led to {}", in_quotes(way), in_quotes(old_way),
                    place.page));
  }

  void report_lost_anchor(const Link& link, Span anchor, const Place& place,
                          const PageAnchor* counterpart) {
    const bool has_moved_on = counterpart == nullptr ? trees_.changed_page(place.page) != nullptr
                                                     : counterpart->key != place.anchor->key;
    const bool is_edited = anchor.of(after_) != link.anchor.of(before_);
    const std::string written = in_quotes(anchor.of(after_));
    if (counterpart == nullptr || !has_moved_on) {
      const bool is_own_doing = is_edited || !has_moved_on;
      add(link, link.anchor,
          fmt::format("{} no longer leads to a place in {}", written, place.page),
          is_own_doing ? nullptr : &place);
      return;
    }
    const std::string spelling = spell(link, anchor, *place.anchor, *counterpart);
    StaleLink& stale =
        add(link, link.anchor,
            fmt::format("{} must become {} to follow its {} in {}", written, in_quotes(spelling),
                        counterpart->is_of_heading ? "heading" : "target", place.page),
            &place);
    if (counterpart->is_of_heading) stale.mend = text_.in_file({{anchor, spelling}}).front();
  }

  /// The new name of an anchor, in the manner of the link that has the old one at `span`.
  std::string spell(const Link& link, Span span, const PageAnchor& old,
                    const PageAnchor& anchor) const {
    const std::string_view written = link.anchor.of(before_);
    if (anchor.space == PageAnchor::Space::title) {
      const bool has_page = links::anchor_key(anchor.space, written) != old.key;
      return std::string(has_page ? written.substr(0, written.find(':') + 1) : "") +
             anchor.spelling;
    }
    if (anchor.space >= PageAnchor::Space::reference) {
      const bool is_bare = link.quoting == Link::Quoting::verbatim &&
                           byte_at(after_, span.end) == '_' &&
                           byte_at(after_, span.begin - 1) != '<';
      return is_bare && !is_simple_rst_name(anchor.spelling) ? '`' + anchor.spelling + '`'
                                                             : anchor.spelling;
    }
    return links::encode_link(anchor.spelling, written, link).value_or(anchor.spelling);
  }

  /// `cause` is the place whose edits broke the link, or null when its own did.
  StaleLink& add(const Link& link, Span span, std::string message, const Place* cause = nullptr) {
    const finder::Code code =
        link.is_include() ? finder::Code::broken_import : finder::Code::broken_link;
    return stale_.emplace_back(
        StaleLink{text_.problem(span, code, std::move(message)), std::nullopt,
                  cause != nullptr ? cause->page : std::string(text_.before.path()),
                  cause != nullptr ? cause->anchor->span : text_.in_file(link.span())});
  }

  const TreeChange& trees_;
  const Part& text_;
  std::string_view before_;
  std::string_view after_;
  OffsetMap offsets_;
  links::Resolver old_resolver_;
  links::Resolver new_resolver_;
  std::optional<std::vector<Link>> links_after_;
  std::vector<StaleLink>& stale_;
};

}  // namespace

void review_links(const TreeChange& trees, const Part& text, std::vector<StaleLink>& stale) {
  LinkReview(trees, text, stale).run();
}

}  // namespace rewright::mend
