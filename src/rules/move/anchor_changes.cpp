#include "rules/move/anchor_changes.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/links/labels.h"
#include "rewright/links/sections.h"
#include "rewright/text/escape.h"
#include "rewright/text/span_list.h"

namespace rewright::rules::move {

using links::Link;
using links::PageAnchor;

/// Goes over the links of one file.
class AnchorChanges::Follower {
 public:
  Follower(const AnchorChanges& changes, const LinkingFile& file)
      : changes_(changes),
        file_(file),
        text_(file.document.text()),
        is_carried_(file.new_path != file.document.path()),
        links_(links::links_and_mentions(changes.tree_, file.document)) {}

  std::vector<Match> run(const std::vector<Span>& skipped) && {
    for (const Link& link : links_) {
      if (link.kind == Link::Kind::external || any_overlaps(skipped, link.span())) continue;
      if (is_markdown_reference(link)) {
        follow_reference(link);
      } else if (is_carried_ || may_have_changed(link)) {
        follow(link);
      }
    }
    std::ranges::stable_sort(found_, {}, [](const Match& match) { return match.span.begin; });
    return std::move(found_);
  }

 private:
  bool is_markdown_reference(const Link& link) const {
    return link.kind == Link::Kind::reference &&
           file_.document.format() == syntax::Format::markdown;
  }

  bool shows_old_text(const Link& link) const {
    return std::ranges::any_of(changes_.old_texts_, [&](const std::string& words) {
      return links::label_saying(text_, link, words).has_value();
    });
  }

  bool may_have_changed(const Link& link) const {
    const std::string name = links::anchor_in(link, text_);
    const auto is_lost = [&](std::string_view each) {
      return changes_.lost_names_.contains(links::anchor_key(PageAnchor::Space::label, each));
    };
    return (!name.empty() && (is_lost(name) || is_lost(name.substr(name.find(':') + 1)))) ||
           shows_old_text(link);
  }

  /// `[Old text][name]` leads where its definition does.
  void follow_reference(const Link& link) {
    if (!shows_old_text(link)) return;
    if (!definitions_) definitions_ = links::definitions_in(file_.document);
    const auto definition = std::ranges::find(*definitions_, links::definition_key(link, text_),
                                              &links::Definition::key);
    const Link* target = definition == definitions_->end()
                             ? nullptr
                             : find_overlapping(links_, definition->value, &Link::span);
    const auto place =
        target != nullptr ? changes_.pages_.place_of(file_.resolver, *target, text_) : std::nullopt;
    if (const Change* change = place ? changes_.change_of(*place) : nullptr)
      rename_label(link, *change);
  }

  void follow(const Link& link) {
    const std::optional<links::Place> place = changes_.pages_.place_of(file_.resolver, link, text_);
    const bool is_dead = !place || (place->anchor == nullptr && !link.anchor.empty());
    const Change* change = is_dead ? nullptr : changes_.change_of(*place);
    if (change != nullptr) rename_label(link, *change);
    const std::string new_page =
        change != nullptr && change->page != place->page ? change->page : "";

    if (link.kind == Link::Kind::reference || link.kind == Link::Kind::substitution) {
      if (!is_dead && (is_carried_ ? new_page != file_.new_path : !new_page.empty())) {
        return report_parted(link, *place, new_page);
      }
    } else if (link.kind != Link::Kind::sphinx_label && (is_carried_ || !new_page.empty())) {
      if (!link.path.empty() || !is_dead) lead_to(link, new_page);
    }
    if (change != nullptr && place->anchor != nullptr) rename_anchor(link, *place, *change);
  }

  /// A definition goes along with the text that uses it, but a title or a label cannot.
  void report_parted(const Link& link, const links::Place& place, const std::string& new_page) {
    if (!definitions_) definitions_ = links::definitions_in(file_.document);
    if (std::ranges::count(*definitions_, links::definition_key(link, text_),
                           &links::Definition::key) > 0)
      return;
    if (link.kind == Link::Kind::substitution) {
      return add(link.anchor, Repair::broken(fmt::format(
                                  "{} is defined in {}; include that in {} too",
                                  in_quotes(link.anchor.of(text_)), place.page, file_.new_path)));
    }
    add(link.anchor,
        Repair::broken(fmt::format(
            "{} can only lead within its page, and its target will be in {}; use :ref: and a label",
            in_quotes(link.anchor.of(text_)), new_page.empty() ? place.page : new_page)));
  }

  /// `page` is empty for the one that the link leads to.
  void lead_to(const Link& link, const std::string& page) {
    const bool stays_in_page = page == file_.new_path && !link.anchor.empty();
    if (stays_in_page && link.path.empty()) return;
    if (stays_in_page && link.kind == Link::Kind::url && link.anchor.begin == link.path.end + 1) {
      return add(link.path, {Repair::Kind::rewritten});
    }
    add(link.path, repair_link(link, file_, page));
  }

  void rename_anchor(const Link& link, const links::Place& place, const Change& change) {
    const std::string_view written = link.anchor.of(text_);
    if (change.is_whole_page && file_.resolver.missing_option(link, text_).empty()) {
      // Within that page, a bare `#` is the way to its top.
      const size_t hash = change.page == file_.new_path ? 0 : 1;
      return add({link.anchor.begin - hash, link.anchor.end}, {Repair::Kind::rewritten});
    }
    const bool names_page =
        place.anchor->space == PageAnchor::Space::title && link.kind == Link::Kind::sphinx_label &&
        links::anchor_key(PageAnchor::Space::title, written) != place.anchor->key;
    const std::optional<Link> page = names_page ? page_in_label(link, file_) : std::nullopt;
    if (page && change.page != place.page)
      return add(page->path, repair_link(*page, file_, change.page));
    if (change.anchor.key == place.anchor->key) return;
    std::string name =
        links::spell_anchor(link, written, *place.anchor, change.anchor, text_, link.anchor);
    const std::string_view option = file_.resolver.missing_option(link, text_);
    add(link.anchor,
        option.empty() ? Repair{Repair::Kind::rewritten, std::move(name)}
                       : Repair::broken(fmt::format("{} must become {}; to have that done, add {}",
                                                    in_quotes(written), in_quotes(name), option)));
  }

  void rename_label(const Link& link, const Change& change) {
    if (change.old_text.empty()) return;
    const std::optional<Span> label = links::label_saying(text_, link, change.old_text);
    if (!label) return;
    std::optional<std::string> text = links::spell_label(text_, link, *label, change.new_text);
    if (text)
      found_.push_back({*label, Match::Kind::replaced, std::move(*text), "", Code::unsafe_edit});
  }

  void add(Span span, Repair repair) {
    if (repair.kind == Repair::Kind::rewritten) {
      found_.push_back({span, Match::Kind::replaced, std::move(repair.text), "", repair.code});
    } else if (repair.kind == Repair::Kind::broken) {
      found_.push_back({span, Match::Kind::unfixable, "", std::move(repair.text), repair.code});
    }
  }

  const AnchorChanges& changes_;
  const LinkingFile& file_;
  std::string_view text_;
  bool is_carried_;  ///< The text goes to another page.
  std::vector<Link> links_;
  std::optional<std::vector<links::Definition>> definitions_;
  std::vector<Match> found_;
};

AnchorChanges::AnchorChanges(const TreeView& tree, std::optional<finder::NewFile> created)
    : tree_(tree, {}, Relocation::Mode::move, std::move(created)), pages_(tree_) {}

void AnchorChanges::add(const std::string& page, const PageAnchor* old, Change change) {
  const bool is_lost = old != nullptr && (old->key != change.anchor.key || change.page != page);
  if (!is_lost && change.old_text.empty()) return;
  if (is_lost) lost_names_.insert(links::anchor_key(PageAnchor::Space::label, old->key));
  if (!change.old_text.empty()) old_texts_.insert(change.old_text);
  paths_.insert(page);
  changes_.emplace(old != nullptr ? Key(page, old->space, old->key) : Key(page, {}, ""),
                   std::move(change));
}

const AnchorChanges::Change* AnchorChanges::change_of(const links::Place& place) const {
  const PageAnchor* anchor = place.anchor;
  const auto change = changes_.find(anchor != nullptr ? Key(place.page, anchor->space, anchor->key)
                                                      : Key(place.page, {}, ""));
  return change == changes_.end() ? nullptr : &change->second;
}

match::Needles AnchorChanges::needles() const {
  std::set<std::string> spellings;
  for (const std::set<std::string>* names : {&lost_names_, &old_texts_}) {
    for (const std::string& name : *names) {
      for (std::string& spelling : links::spellings_of(name)) spellings.insert(std::move(spelling));
    }
  }
  match::Needles needles;
  for (const std::string& spelling : spellings) needles.add(spelling, true);
  return needles;
}

std::vector<Match> AnchorChanges::follow(const LinkingFile& file,
                                         const std::vector<Span>& skipped) const {
  return Follower(*this, file).run(skipped);
}

const PageAnchor* anchor_of_heading(const links::Anchors& after, size_t heading,
                                    PageAnchor::Space space) {
  for (const Span span : {after.headings().at(heading).text, after.headings()[heading].id}) {
    for (const PageAnchor& anchor : after.touching(space, span)) {
      if (anchor.is_of_heading && anchor.heading == heading) return &anchor;
    }
  }
  return nullptr;
}

void record_all(std::vector<Match> found, Matches& matches) {
  for (Match& match : found) {
    if (matches.is_exempt(match.span)) continue;
    if (match.kind == Match::Kind::replaced) {
      matches.repair(match.span, std::move(match.replacement), match.code);
    } else {
      matches.report(match.span, match.code, std::move(match.note));
    }
  }
}

}  // namespace rewright::rules::move
