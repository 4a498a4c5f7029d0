#include "mend/links/link_review.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rewright/links/links.h"
#include "rewright/links/resolver.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::mend {
namespace {

using links::Link;
using links::PageAnchor;
using links::Place;

/// Whether the compiler may well find an include that the tree does not have, in a library.
bool may_be_installed(const Link& link, std::string_view way, std::string_view old_way) {
  const auto top = [](std::string_view path) { return path.substr(0, path.find('/') + 1); };
  if (top(way).empty() && (link.kind == Link::Kind::quoted_include || top(old_way).empty())) {
    return extension(way).empty() || word_list("system_headers").contains(way);
  }
  return top(way) != top(old_way) && !way.starts_with('.');
}

/// Whether a link went from one generator's slug to another's, and not to that of its own site.
bool changes_style(const PageAnchor& from, const PageAnchor& to, const links::Site* site) {
  return from.space < PageAnchor::Space::id && to.space < PageAnchor::Space::id &&
         (site == nullptr || to.space != static_cast<PageAnchor::Space>(site->slugs));
}

/// What a text opens and does not close, for each kind of bracket and quote.
std::array<ptrdiff_t, 5> imbalance_of(std::string_view text) {
  const auto count = [&](char c) { return std::ranges::count(text, c); };
  return {count('(') - count(')'), count('[') - count(']'), count('<') - count('>'), count('"') % 2,
          count('`') % 2};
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
    const std::vector<Span> reach = reach_of_edits(before_, text_.edits);
    for (const Link& link : links_and_mentions(trees_.before.tree, text_.before)) {
      const bool is_edited = is_in_reach(reach, link);
      if (link.kind == Link::Kind::external && is_edited) review_external(link);
      if (link.kind == Link::Kind::external || link.kind == Link::Kind::sphinx_glob) continue;
      if (!is_edited && (link.anchor.empty() || trees_.changed_pages.empty())) continue;
      const std::optional<Place> place = place_before(link, is_edited);
      if (place && (is_edited || place->anchor != nullptr)) review(link, *place);
    }
  }

 private:
  /// Where no edit lies in a link, it matters only if it leads to a page that has changed.
  std::optional<Place> place_before(const Link& link, bool is_edited) const {
    const std::string name = links::anchor_in(link, before_);
    const std::string_view title = std::string_view(name).substr(name.find(':') + 1);
    if (!is_edited && !trees_.may_have_lost(name) && !trees_.may_have_lost(title))
      return std::nullopt;
    std::optional<Place> place = trees_.before.place_of(old_resolver_, link, before_);
    return is_edited || (place && trees_.changed_page(place->page) != nullptr) ? place
                                                                               : std::nullopt;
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
    if (!links_after_) links_after_ = links_and_mentions(trees_.after.tree, text_.after);
    const Span span = between_neighbours(link.span()).value_or(offsets_.to_edited(link.span()));
    return find_overlapping(*links_after_, span, &Link::span);
  }

  /// Where it leads is not checked, but a lone bracket or quote in it must not end it.
  void review_external(const Link& link) {
    const std::optional<Span> span = between_neighbours(link.span());
    if (!span || imbalance_of(span->of(after_)) == imbalance_of(link.span().of(before_))) return;
    const Link* now = link_after(link);
    // In a definition, Python-Markdown takes a lone parenthesis, and CommonMark does not.
    const std::string_view url = span->of(after_);
    const bool is_open = link.quoting == Link::Quoting::markdown && !is_one_of('\\', url) &&
                         imbalance_of(url)[0] != 0;
    if (now != nullptr && now->span().end >= span->end && !is_open) return;
    add(link, link.span(), fmt::format("{} is no longer read as a link", in_quotes(url)));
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
    if (place.anchor == nullptr || now->anchor.empty() || !trees_.after.is_page(*page)) return;

    const ChangedPage* changed = trees_.changed_page(place.page);
    const bool is_same_page =
        changed != nullptr &&
        (changed->new_path == *page ||
         std::ranges::count(trees_.after.parts_of(*page, now->kind), changed->new_path) > 0);
    const PageAnchor* counterpart = is_same_page ? changed->counterpart(*place.anchor) : nullptr;
    const std::string name = links::anchor_in(*now, after_);
    const links::Site* site = trees_.after.tree.site_of(*page);
    const std::optional<Place> reached =
        trees_.after.find(*page, links::anchor_kind(*now), name, site);
    const PageAnchor* found = reached ? reached->anchor : nullptr;
    const bool is_respelled = name != links::anchor_in(link, before_);
    if (is_respelled) {
      if (found != nullptr &&
          (trees_.after.anchors_of(reached->page, site)->find(place.anchor->space, name) !=
               nullptr ||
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
    if (trees_.after.find_label(links::anchor_in(now, after_), new_resolver_.sphinx_site())) return;
    const ChangedPage* changed = trees_.changed_page(place.page);
    if (place.anchor == nullptr) return;
    report_lost_anchor(link, now.anchor, place,
                       changed != nullptr ? changed->counterpart(*place.anchor) : nullptr);
  }

  /// Whether a link that has vanished kept its target, and lost only a bracket or a quote.
  bool is_spoilt(const Link& link) const {
    const Span span = link.span();
    const std::optional<size_t> begin = offsets_.kept(span.begin);
    if (!begin || link.kind == Link::Kind::mention ||
        !after_.substr(*begin).starts_with(span.of(before_)))
      return false;
    if (between_neighbours(span).value_or(Span{*begin, *begin + span.size()}).size() != span.size())
      return false;
    const size_t gap = skip_back_while(after_, *begin - 1, is_blank);
    if (byte_at(after_, *begin - 1) == '(' && gap < *begin - 1 && byte_at(after_, gap - 1) == ']')
      return true;
    const Span line = line_around(before_, span.begin);
    const Span lines{line_begin(after_, offsets_.to_edited(line).begin),
                     line_end(after_, offsets_.to_edited(line).end)};
    const bool is_remark = text_.after.sample_at(*begin) != nullptr ||
                           (text_.after.scopes().at(*begin) & syntax::scope::comment) != 0;
    return !is_remark && imbalance_of(line.of(before_)) != imbalance_of(lines.of(after_));
  }

  /// An edit that goes beyond a link removes it on purpose, and so does one that writes a template.
  void review_vanished(const Link& link, const Place& place) {
    const std::optional<Span> span = between_neighbours(link.span());
    if (is_spoilt(link)) {
      add(link, link.span(),
          fmt::format("{} is no longer read as a link", in_quotes(link.span().of(before_))));
      return;
    }
    if (!span || span->empty() || span->of(after_) == link.span().of(before_) ||
        is_one_of('{', span->of(after_)) || link.kind == Link::Kind::mention) {
      return;
    }
    // A new anchor would not bring back a link whose path was edited too.
    const bool keeps_path = link.path.empty() || link.anchor.contains(link.path) ||
                            offsets_.to_edited(link.path).of(after_) == link.path.of(before_);
    const std::optional<Span> anchor =
        place.anchor != nullptr && keeps_path ? between_neighbours(link.anchor) : std::nullopt;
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
    // A URL may well be changed to one that is not built from this tree.
    if (link.kind == Link::Kind::published) return;
    // Outside its generator's site, a shortcode is template code like any other.
    if (now.kind == Link::Kind::hugo_ref && new_resolver_.site_for(now.kind) == nullptr) return;
    if (link.kind == Link::Kind::mention || is_one_of('{', way) ||
        leaves_root(links::follow(parent_path(text_.after.path()), way)) ||
        (now.is_include() && may_be_installed(now, way, old_way))) {
      return;
    }
    add(link, link.path,
        fmt::format("{} leads nowhere, while {} led to {}", in_quotes(way),
                    way == old_way ? "it" : in_quotes(old_way), place.page));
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
          is_edited ? fmt::format("{} leads nowhere, while {} led to a place in {}", written,
                                  in_quotes(link.anchor.of(before_)), place.page)
                    : fmt::format("{} no longer leads to a place in {}", written, place.page),
          is_own_doing ? nullptr : &place);
      return;
    }
    const std::string spelling =
        spell_anchor(link, link.anchor.of(before_), *place.anchor, *counterpart, after_, anchor);
    StaleLink& stale =
        add(link, link.anchor,
            fmt::format("{} must become {} to follow its {} in {}", written, in_quotes(spelling),
                        counterpart->is_of_heading ? "heading" : "target", place.page),
            &place);
    const std::string_view option = old_resolver_.missing_option(link, before_);
    if (!option.empty()) {
      stale.problem.message += fmt::format("; to have that done, add {}", option);
    } else if (counterpart->is_of_heading || links::has_role(link, before_, "term"))
      stale.mend = text_.in_file({{anchor, spelling}}).front();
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

std::vector<Span> reach_of_edits(std::string_view text, const EditSet& edits) {
  std::vector<Span> reach;
  for (const Edit& edit : narrowed(text, edits)) {
    Span span = edit.span;
    if (!reach.empty() && reach.back().contains(span)) continue;
    if (imbalance_of(span.of(text)) != imbalance_of(edit.text))
      span = {line_begin(text, span.begin), line_end(text, span.end)};
    for (; !reach.empty() && reach.back().end >= span.begin; reach.pop_back())
      span.begin = std::min(span.begin, reach.back().begin);
    reach.push_back(span);
  }
  return reach;
}

bool is_in_reach(const std::vector<Span>& reach, const Link& link) {
  return any_touches(reach, {std::max<size_t>(link.span().begin, 1) - 1, link.span().end});
}

void review_links(const TreeChange& trees, const Part& text, std::vector<StaleLink>& stale) {
  // In code, an edited import is the usual reason to be here.
  if (!trees.changed_pages.empty() || text.before.format() != syntax::Format::code ||
      links::may_hold_link(text.before, edited_lines(text.before.text(), text.edits)))
    LinkReview(trees, text, stale).run();
}

}  // namespace rewright::mend
