#include "rules/move/section_move.h"

#include <algorithm>
#include <mutex>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"
#include "rules/move/anchor_changes.h"
#include "rules/move/section_losses.h"
#include "rules/move/section_text.h"

namespace rewright::rules::move {
namespace {

using FixedMatches = std::map<std::string, std::vector<Match>, std::less<>>;

bool can_hold_sections(std::string_view path) {
  const syntax::Format format = syntax::format_of(syntax::language_of(path, ""));
  return format == syntax::Format::markdown || format == syntax::Format::rst;
}

std::optional<std::string> text_of_page(const TreeView& tree, std::string_view path) {
  std::optional<std::string> text;
  tree.read(path, [&](const syntax::Document& page) { text = page.text(); });
  return text;
}

std::string section_name(const Move& move) {
  return links::decode_link(move.from.substr(move.from.rfind('#') + 1), links::Link::Quoting::url);
}

Match as_match(Edit edit, std::string note) {
  return {edit.span, Match::Kind::replaced, std::move(edit.text), std::move(note)};
}

/// A stretch of a text, with those of the edits that lie in it. The edits are in order.
std::string edited_stretch(std::string_view text, Span stretch, const std::vector<Edit>& edits) {
  EditSet inside;
  for (const Edit& edit : all_touching(edits, stretch, &Edit::span)) {
    if (stretch.contains(edit.span) && edit.span.begin < stretch.end) {
      inside.add({edit.span.begin - stretch.begin, edit.span.end - stretch.begin}, edit.text);
    }
  }
  return inside.apply(stretch.of(text));
}

/// A label is an anchor too, and the first of a name on a page wins.
bool is_taken(const links::PageAnchor& anchor, const links::Anchors& there,
              const links::Site* site) {
  if (anchor.space == links::PageAnchor::Space::label)
    return there.find(links::Link::Kind::url, anchor.spelling, site) != nullptr;
  return anchor.space == links::PageAnchor::Space::id &&
         there.find(anchor.space, anchor.key) != nullptr;
}

/// Makes the edits that were planned for the two pages and the navigation, and has links follow.
class SectionFinder final : public Finder {
 public:
  SectionFinder(std::shared_ptr<const AnchorChanges> changes, FixedMatches fixed,
                std::string source, std::vector<Span> removed)
      : changes_(std::move(changes)),
        fixed_(std::move(fixed)),
        source_(std::move(source)),
        removed_(std::move(removed)) {}

  match::Needles needles() const override { return changes_->needles(); }
  bool always_reads(std::string_view path) const override { return fixed_.contains(path); }
  bool reports_in_excluded_files() const override { return true; }

  void find(const syntax::Document& document, Matches& matches) const override {
    record_all(changes_->follow(LinkingFile(changes_->tree(), document),
                                document.path() == source_ ? removed_ : std::vector<Span>()),
               matches);
    const auto fixed = fixed_.find(document.path());
    if (fixed == fixed_.end()) return;
    for (const Match& match : fixed->second) {
      if (match.kind == Match::Kind::replaced) {
        matches.replace(match.span, match.replacement, match.note);
      } else if (!matches.is_exempt(match.span)) {
        matches.report(match.span, match.code, match.note);
      }
    }
  }

 private:
  std::shared_ptr<const AnchorChanges> changes_;
  FixedMatches fixed_;
  std::string source_;
  std::vector<Span> removed_;
};

class SectionMove {
 public:
  SectionMove(const Move& move, const TreeView& tree, SectionSeries& series)
      : move_(move),
        series_(series),
        tree_(tree),
        source_(move.from.substr(0, move.from.rfind('#'))),
        name_(section_name(move)),
        is_new_(tree.kind(move.to) == TreeView::Kind::missing),
        text_(text_of_page(tree, source_).value_or("")),
        other_text_(text_of_page(tree, move.to).value_or("")),
        page_(source_, text_),
        other_(move.to, other_text_) {}

  TreeWork plan() && {
    const std::optional<size_t> heading = find_heading();
    if (!heading) return {};
    check_pages();
    const std::optional<links::Section> section = links::section_of(page_, *heading);
    if (!section)
      refuse("it starts or ends inside a list, a quote, a tag or the like; move it by hand");
    const SectionParts parts(page_, *section);
    edits_ = links::change_levels(page_, *section, is_new_ ? nullptr : &other_);

    const std::string draft = joined_text(edited_stretch(text_, section->span, edits_));
    changes_ = std::make_shared<AnchorChanges>(
        tree_, is_new_ ? std::optional(finder::NewFile{move_.to, draft}) : std::nullopt);
    add_anchor_changes(*section, parts, draft);
    const std::string text = carried_text(*section, parts);
    std::ranges::move(losses_of(page_, *section, other_, *changes_),
                      std::back_inserter(fixed_[source_]));

    TreeWork work;
    for (const Span span : parts.removed)
      fixed_[source_].push_back(as_match({span, ""}, "move this to " + move_.to));
    if (is_new_) {
      work.created.push_back({move_.to, page_opening(*heading) + text + '\n', source_});
    } else {
      const std::string all = joined_text(text);
      fixed_[move_.to].push_back(
          as_match({{other_text_.size(), other_text_.size()}, all.substr(other_text_.size())},
                   "add the section " + move_.from));
      work.transfers.push_back({move_.to, text, source_});
    }
    add_to_navigation(page_.markup().headings[*heading]);
    work.finders.push_back(
        std::make_shared<SectionFinder>(changes_, std::move(fixed_), source_, parts.removed));
    return work;
  }

 private:
  [[noreturn]] void refuse(std::string_view reason) const {
    fail("cannot move {} to {}: {}", move_.from, move_.to, reason);
  }

  /// Nothing when the section has already moved.
  std::optional<size_t> find_heading() const {
    const links::LinkTree sites(tree_);
    const auto heading_in = [&](const syntax::Document& page) {
      return links::heading_named(page, name_, sites.site_of(page.path()));
    };
    if (const std::optional<size_t> heading = heading_in(page_)) return heading;
    const std::string last = MoveMap(tree_.later_moves()).destination_of(move_.to);
    const std::string last_text = text_of_page(tree_, last).value_or("");
    if (heading_in(other_) || heading_in(syntax::Document(last, last_text)) || tree_.is_example() ||
        tree_.is_replay())
      return std::nullopt;
    if (tree_.kind(source_) != TreeView::Kind::file) {
      refuse(fmt::format("there is no {}; check the path, which starts at the root", source_));
    }
    const links::Anchors anchors(page_, sites.site_of(source_), links::Anchors::Styles::own);
    std::vector<std::string_view> names;
    for (const links::PageAnchor& anchor : anchors.all()) {
      if (anchor.is_of_heading && anchor.space <= links::PageAnchor::Space::id)
        names.emplace_back(anchor.spelling);
    }
    refuse(fmt::format("{} has no such heading; {}", source_, suggest_choice(name_, names)));
  }

  void check_pages() const {
    if (move_.to == source_) refuse("it is already there; name another page");
    if (!can_hold_sections(move_.to) || other_.format() != page_.format()) {
      refuse(fmt::format("a section needs a page of its own format; name a {} file",
                         extension(source_)));
    }
    if (!is_new_ && !tree_.read(move_.to, [](const syntax::Document& /*page*/) {})) {
      refuse("that is not a text file; name a page, by its real path");
    }
    if (!tree_.covers_root())
      refuse("links to it can be anywhere, so a move needs the whole root; run it without PATHs");
    for (const std::string& page : {source_, is_new_ ? source_ : move_.to}) {
      if (!tree_.may_edit(page))
        refuse(fmt::format("{} is ignored or excluded; widen the run", page));
    }
  }

  std::string page_opening(size_t heading) const {
    const links::Site* site = changes_->tree().site_of(move_.to);
    if (site == nullptr) return {};
    return site->generator->open_page(page_, page_.markup().headings[heading].plain);
  }

  /// The destination with a section at its end. It has a final line end if it had one.
  std::string joined_text(std::string_view section) const {
    std::string all = other_text_;
    while (!all.empty() && !all.ends_with("\n\n")) all += '\n';
    all += trim_right(section);
    return other_text_.empty() || other_text_.ends_with('\n') ? all + '\n' : all;
  }

  /// The rule's other moves from this page, by the anchor that each names.
  std::map<const links::PageAnchor*, Move*> other_sources(const links::Anchors& anchors) const {
    const links::Site* site = changes_->tree().site_of(source_);
    std::map<const links::PageAnchor*, Move*> sources;
    for (Move& other : series_.rest) {
      if (other.from.starts_with(source_ + '#') && is_section(other, tree_))
        sources[anchors.find(links::Link::Kind::url, section_name(other), site)] = &other;
    }
    return sources;
  }

  void add_anchor_changes(const links::Section& section, const SectionParts& parts,
                          const std::string& draft) {
    const links::LinkTree& sites = changes_->tree();
    EditSet removal;
    for (const Span span : parts.removed) removal.add(span, "");
    const std::string rest = removal.apply(text_);
    const links::Anchors before(page_, sites.site_of(source_));
    const links::Anchors left(syntax::Document(source_, rest), sites.site_of(source_));
    const links::Anchors there(other_, sites.site_of(move_.to));
    const links::Anchors joined(syntax::Document(move_.to, draft), sites.site_of(move_.to));
    const Span moved = section.indexes;
    if (joined.headings().size() != there.headings().size() + moved.size() ||
        left.headings().size() != before.headings().size() - moved.size()) {
      refuse(
          "its headings would not be read as such there; close any code block at the end of that "
          "page");
    }
    const links::Site* new_site = sites.site_of(move_.to);
    const bool loses_top_anchor = is_new_ && new_site != nullptr && !new_site->labels_top_headings;
    const std::map<const links::PageAnchor*, Move*> sources = other_sources(before);
    for (const links::PageAnchor& old : before.all()) {
      const bool goes = section.span.contains(old.span);
      if (goes && is_taken(old, there, new_site)) {
        refuse(fmt::format("both pages have the anchor {}; rename one of them first",
                           in_quotes(old.spelling)));
      }
      const links::PageAnchor* now = &old;
      if (old.is_of_heading) {
        now = goes ? anchor_of_heading(joined, there.headings().size() + old.heading - moved.begin,
                                       old.space)
                   : anchor_of_heading(left,
                                       old.heading - (old.heading < moved.begin ? 0 : moved.size()),
                                       old.space);
      }
      if (const auto other = sources.find(&old); other != sources.end() && now != nullptr)
        other->second->from = (goes ? move_.to : source_) + '#' + now->spelling;
      changes_->add(
          source_, &old,
          {.page = goes ? move_.to : source_,
           .anchor = now != nullptr ? *now : old,
           .is_whole_page = loses_top_anchor && old.is_of_heading && old.heading == moved.begin});
    }
  }

  /// The section as it is written into its new page, with the definitions that it lacks there.
  std::string carried_text(const links::Section& section, const SectionParts& parts) {
    std::vector<Span> carried = outside_of(section.span, parts.left);
    for (const links::Definition& definition : parts.definitions) {
      if (!section.span.contains(definition.span)) carried.push_back(definition.span);
    }
    std::ranges::sort(carried, {}, &Span::begin);
    const LinkingFile file(changes_->tree(), page_, move_.to);
    for (Match& match : changes_->follow(file, outside_of({0, text_.size()}, carried))) {
      if (match.kind == Match::Kind::replaced) {
        edits_.push_back({match.span, std::move(match.replacement)});
      } else {
        fixed_[source_].push_back(std::move(match));
      }
    }
    settle_edits(section.span);

    std::vector<Span> dropped = parts.left;
    std::string appended;
    bool must_keep_order = false;
    for (const links::Definition& definition : parts.definitions) {
      const bool is_inside = section.span.contains(definition.span);
      const bool is_needed = definition.is_anonymous() || !is_defined_there(definition);
      const bool goes_last = !is_inside || (must_keep_order && definition.is_anonymous());
      must_keep_order |= goes_last && definition.is_anonymous();
      if (is_inside && (goes_last || !is_needed)) dropped.push_back(definition.span);
      if (is_needed && goes_last) {
        // A footnote would take the next line for its own.
        const bool stands_apart =
            definition.key.starts_with("[^") || appended.starts_with("\n\n[^");
        appended += appended.empty() || stands_apart ? "\n\n" : "\n";
        appended += trim_right(edited_stretch(text_, definition.span, edits_));
      }
    }
    std::string text;
    for (const Span span : outside_of(
             section.span,
             with_blank_lines(std::string_view(text_).substr(0, section.span.end), dropped))) {
      text += edited_stretch(text_, span, edits_);
    }
    return std::string(trim_right(text)) + appended;
  }

  /// Of two that overlap, as a link in a heading that is written anew, the first is kept.
  void settle_edits(Span section) {
    std::ranges::stable_sort(edits_, {}, [](const Edit& edit) { return edit.span.begin; });
    std::vector<Edit> apart;
    for (Edit& edit : edits_) {
      if (apart.empty() || apart.back().span.end <= edit.span.begin) {
        apart.push_back(std::move(edit));
      } else {
        fixed_[source_].push_back({edit.span, Match::Kind::unfixable, "",
                                   "this link must change with its section; update it by hand",
                                   Code::broken_link});
      }
    }
    EditSet all;
    for (Edit& edit : apart) all.add(edit.span, std::move(edit.text));
    std::ranges::move(tree_.mend_layout(page_, section, all), std::back_inserter(fixed_[source_]));
    edits_.assign(all.begin(), all.end());
  }

  bool is_defined_there(const links::Definition& definition) {
    if (!other_definitions_) other_definitions_ = links::definitions_in(other_);
    const auto other =
        std::ranges::find(*other_definitions_, definition.key, &links::Definition::key);
    if (other == other_definitions_->end()) return false;
    const std::string value = edited_stretch(text_, definition.value, edits_);
    if (other->value.of(other_text_) == value) return true;
    refuse(fmt::format(
        "it uses {}, which that page defines as something else; rename one of the two first",
        in_quotes(definition.key.substr(1))));
  }

  /// Lists a new page after the old one, or after the last page made from that, in the first file
  /// that lists it. So too a page that is there, but would not be built.
  void add_to_navigation(const syntax::Heading& heading) {
    const Relocation& sites = changes_->tree();
    const links::Site* site = sites.site_of(source_);
    if (site == nullptr || sites.site_of(move_.to) != site ||
        (!is_new_ && !site->builds_only_listed))
      return;
    std::string& previous = series_.last_listed.try_emplace(source_, source_).first->second;
    std::mutex mutex;
    std::map<std::string, Edit> entries;
    bool has_pattern = false;
    bool is_listed = false;
    const auto is_wanted = [&](std::string_view path) {
      return links::is_linking_file(path) && sites.site_around(path) == site;
    };
    tree_.search(match::Needles::every_file(), is_wanted, [&](const syntax::Document& list) {
      const std::string_view text = list.text();
      if (!links::is_site_settings(list.path()) && !list.path().ends_with("SUMMARY.md") &&
          text.find("toctree") == text.npos)
        return;
      const LinkingFile file(sites, list);
      for (const links::Link& link : links::links_in(list)) {
        const bool is_pattern =
            link.kind == links::Link::Kind::sphinx_glob && glob_finds(link, file, move_.to);
        const auto listed = link.path.empty() || !link.anchor.empty()
                                ? std::nullopt
                                : file.resolver.file_of(link, text);
        const bool is_entry = listed == previous;
        const Repair name = is_entry ? repair_link(link, file, move_.to) : Repair();
        std::optional<Edit> entry =
            name.kind == Repair::Kind::rewritten
                ? site->generator->add_to_navigation(list, {link, name.text, heading.plain})
                : std::nullopt;
        const std::lock_guard lock(mutex);
        has_pattern |= is_pattern;
        is_listed |= listed == move_.to;
        if (entry) entries.emplace(list.path(), std::move(*entry));
      }
    });
    if (is_listed) return;
    if (!entries.empty()) {
      previous = move_.to;
      fixed_[entries.begin()->first].push_back(
          as_match(entries.begin()->second, "list the new page " + move_.to));
    } else if (site->lists_pages && !has_pattern) {
      fixed_[source_].push_back(
          {heading.text, Match::Kind::unfixable, "",
           fmt::format("no navigation lists {}, so {} cannot be listed after it; add it by hand",
                       source_, move_.to),
           Code::broken_link});
    }
  }

  const Move& move_;
  SectionSeries& series_;
  const TreeView& tree_;
  std::string source_;
  std::string name_;
  bool is_new_;
  std::string text_;
  std::string other_text_;
  syntax::Document page_;
  syntax::Document other_;  ///< The destination.
  std::optional<std::vector<links::Definition>> other_definitions_;
  std::vector<Edit> edits_;  ///< To the text that is carried, in order.
  std::shared_ptr<AnchorChanges> changes_;
  FixedMatches fixed_;
};

}  // namespace

bool is_section(const Move& move, const TreeView& tree) {
  const size_t hash = move.from.rfind('#');
  return hash != std::string::npos && can_hold_sections(move.from.substr(0, hash)) &&
         tree.kind(move.from) == TreeView::Kind::missing;
}

TreeWork move_section(const Move& move, const TreeView& tree, SectionSeries& series) {
  return SectionMove(move, tree, series).plan();
}

}  // namespace rewright::rules::move
