#include "rewright/mend/link_check.h"

#include <algorithm>
#include <cassert>

#include "mend/links/link_review.h"
#include "rewright/lang/import_check.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {
namespace {

using links::PageAnchor;

/// The anchors of a page that links can no longer reach by the same name.
std::vector<const PageAnchor*> lost_anchors(const ChangedPage& page) {
  std::vector<const PageAnchor*> lost;
  for (const PageAnchor& anchor : page.before.all()) {
    const PageAnchor* now = page.counterpart(anchor);
    if (now == nullptr || now->key != anchor.key) lost.push_back(&anchor);
  }
  return lost;
}

/// Far quicker than working out the anchors, and mostly true.
bool names_are_the_same(const Revision& file) {
  const syntax::Markup& before = file.before.markup();
  const syntax::Markup& after = file.after.markup();
  const auto is_same = [&](Span a, Span b) {
    return a.of(file.before.text()) == b.of(file.after.text());
  };
  const auto is_same_heading = [&](const syntax::Heading& a, const syntax::Heading& b) {
    return is_same(a.text, b.text) && is_same(a.id, b.id);
  };
  const auto has_same_terms = [&](const syntax::Directive& a, const syntax::Directive& b) {
    return a.name.of(file.before.text()) != "glossary" ||
           std::ranges::equal(a.entries, b.entries, is_same);
  };
  return std::ranges::equal(before.headings, after.headings, is_same_heading) &&
         std::ranges::equal(before.directives, after.directives, has_same_terms) &&
         std::ranges::equal(before.anchors, after.anchors, is_same, &syntax::Anchor::name,
                            &syntax::Anchor::name);
}

}  // namespace

const PageAnchor* ChangedPage::counterpart(const PageAnchor& anchor) const {
  const Span span = offsets.to_edited(anchor.span);
  const PageAnchor* same = after.find(anchor.space, anchor.key);
  if (same != nullptr && same->span.overlaps(span)) return same;
  // Where an edit has rewritten several at once, nothing says which became which.
  const std::span<const PageAnchor> there = after.touching(anchor.space, span);
  const bool is_alone = before.touching(anchor.space, offsets.to_original(span)).size() == 1;
  return there.size() == 1 && is_alone && (!span.empty() || there[0].span.contains(span.begin))
             ? there.data()
             : nullptr;
}

std::optional<ChangedPage> changed_page(const Revision& file) {
  if (const syntax::Language* language = links::page_language(file.before);
      language != file.before.language()) {
    const syntax::Document before(file.before.path(), file.before.text(), language);
    return changed_page({before, file.edits, {file.after.path(), file.after.text(), language}});
  }
  const syntax::Format format = file.before.format();
  if (format == syntax::Format::code ||
      (format != syntax::Format::notebook && names_are_the_same(file))) {
    return std::nullopt;
  }
  ChangedPage page{std::string(file.before.path()), std::string(file.after.path()),
                   links::Anchors(file.before), links::Anchors(file.after),
                   OffsetMap(narrowed(file.before.text(), file.edits))};
  if (lost_anchors(page).empty()) return std::nullopt;
  return page;
}

bool edits_links(const Revision& file) {
  bool found = false;
  for_each_text(file, [&](const Part& part) {
    if (found || part.edits.empty()) return;
    const std::vector<Span> reach = reach_of_edits(part.before.text(), part.edits);
    const bool writes_marks = std::ranges::any_of(part.edits, [](const Edit& edit) {
      return edit.text.find_first_of("()[]<>\"`") != std::string::npos;
    });
    found = lang::may_touch_import(part.before, part.edits) ||
            std::ranges::any_of(links::links_in(part.before), [&](const links::Link& link) {
              return (writes_marks || link.kind != links::Link::Kind::external) &&
                     is_in_reach(reach, link);
            });
  });
  return found;
}

TreeChange::TreeChange(const finder::TreeView& old_tree, const finder::TreeView& new_tree,
                       const std::vector<ChangedPage>& changed, bool keeps_sites)
    : old_links(old_tree),
      new_links(keeps_sites
                    ? links::LinkTree(new_tree, old_links,
                                      [](std::string_view path) { return std::string(path); })
                    : links::LinkTree(new_tree)),
      before(old_links),
      after(new_links),
      changed_pages(changed) {
  assert(std::ranges::is_sorted(changed_pages, {}, &ChangedPage::old_path));
  for (const ChangedPage& page : changed_pages) {
    const links::Site* site = before.tree.site_of(page.old_path, &links::sphinx());
    for (const PageAnchor* anchor : lost_anchors(page)) {
      lost_names.insert(links::anchor_key(PageAnchor::Space::label, anchor->key));
      if (anchor->space == PageAnchor::Space::label ||
          (anchor->space == PageAnchor::Space::title && site != nullptr && site->labels_titles)) {
        changed_labels.insert(anchor->key);
      }
    }
  }
}

const ChangedPage* TreeChange::changed_page(std::string_view path) const {
  const auto page =
      std::ranges::lower_bound(changed_pages, path, std::less<>(), &ChangedPage::old_path);
  return page != changed_pages.end() && page->old_path == path ? &*page : nullptr;
}

bool TreeChange::may_have_lost(std::string_view name) const {
  return lost_names.contains(links::anchor_key(PageAnchor::Space::label, name));
}

struct LinkCheck::State {
  State(const finder::TreeView& old_tree, const finder::TreeView& new_tree,
        const std::vector<ChangedPage>& changed, bool keeps_sites)
      : trees(old_tree, new_tree, changed, keeps_sites), imports(old_tree, new_tree) {}

  TreeChange trees;
  lang::ImportCheck imports;
  /// Any text may name a Markdown page with a fragment. Only pages link to the others, or to a bare
  /// `README`, which is too common a word to be taken for a path.
  bool concerns_every_file =
      std::ranges::any_of(trees.changed_pages,
                          [](const ChangedPage& page) {
                            return page.before.format() == syntax::Format::markdown &&
                                   !extension(page.old_path).empty();
                          }) ||
      !trees.before.tree.addresses().empty();
};

LinkCheck::LinkCheck(const finder::TreeView& old_tree, const finder::TreeView& new_tree,
                     const std::vector<ChangedPage>& changed_pages, bool keeps_sites)
    : state_(std::make_unique<State>(old_tree, new_tree, changed_pages, keeps_sites)) {}

LinkCheck::~LinkCheck() = default;

match::Needles LinkCheck::needles() const {
  std::set<std::string> spellings;
  for (const ChangedPage& page : state_->trees.changed_pages) {
    for (const PageAnchor* anchor : lost_anchors(page)) {
      const bool is_fragment = anchor->space <= PageAnchor::Space::id;
      const bool is_markdown = page.before.format() == syntax::Format::markdown;
      if (anchor->space == PageAnchor::Space::title && is_markdown) {
        // As a wiki link has it.
        spellings.insert('#' + anchor->key.substr(0, anchor->key.find(' ')));
      }
      // A page that includes this one, or that this one includes, may refer to its names.
      const bool is_shared = anchor->space != PageAnchor::Space::title && !is_markdown;
      if (!is_fragment && !is_shared && !state_->trees.changed_labels.contains(anchor->key))
        continue;
      for (std::string& spelling : links::spellings_of(anchor->key)) {
        const bool follows_hash = is_fragment && anchor->key.starts_with(spelling);
        spellings.insert(follows_hash ? '#' + spelling : std::move(spelling));
      }
    }
  }
  match::Needles needles;
  for (const std::string& spelling : spellings) needles.add(spelling, true);
  return needles;
}

bool LinkCheck::may_link(std::string_view path, const syntax::Language* chosen) const {
  if (state_->trees.changed_pages.empty()) return false;
  if (state_->concerns_every_file || chosen != nullptr) return true;
  const syntax::Language* language = syntax::language_of(path, "#!");
  return links::is_linking_file_in(language, path) ||
         (!state_->trees.changed_labels.empty() &&
          syntax::has_feature(language, syntax::feature::indented_blocks));
}

std::vector<StaleLink> LinkCheck::stale_links(const Revision& file) const {
  std::vector<StaleLink> stale;
  for_each_text(file, [&](const Part& part) {
    review_links(state_->trees, part, stale);
    if (part.edits.empty() || !lang::may_touch_import(part.before, part.edits)) return;
    const OffsetMap offsets(part.edits);
    for (lang::BrokenImport& import :
         state_->imports.broken_imports(part.before, part.edits, part.after)) {
      const Span span = offsets.to_original(import.span);
      stale.push_back({part.problem(span, finder::Code::broken_import, std::move(import.message)),
                       std::nullopt, std::string(file.before.path()), part.in_file(span)});
    }
  });
  std::ranges::stable_sort(stale, {},
                           [](const StaleLink& link) { return link.problem.span.begin; });
  return stale;
}

}  // namespace rewright::mend
