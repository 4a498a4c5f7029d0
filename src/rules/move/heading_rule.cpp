#include <algorithm>
#include <mutex>

#include "rewright/links/sections.h"
#include "rewright/rules/registry.h"
#include "rewright/syntax/embedded.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rules/move/anchor_changes.h"

namespace rewright::rules {
namespace move {
namespace {

/// Finds headings by their text, and renames them.
class HeadingFinder final : public Finder {
 public:
  explicit HeadingFinder(const RuleSpec& spec) {
    for (const Pair& pair : spec.pairs()) {
      if (pair.to && (trim(*pair.to).empty() || is_one_of('\n', *pair.to))) {
        pair.to_value->fail("a heading needs one line of text",
                            "give it some, without a line break");
      }
      if (pair.from.starts_with("# ") || pair.from.starts_with("## ") ||
          pair.from.starts_with("### ")) {
        pair.from_value->fail("this holds a heading's marker", "give only its text, without the #");
      }
      names_.emplace(trim(pair.from),
                     pair.to ? std::optional(std::string(trim(*pair.to))) : std::nullopt);
    }
    for (const std::string& page : spec.texts("page")) pages_.insert(normalize_path(page));
    if (const Value* id = spec.object.find("id")) id_ = spec.text_of(*id);
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const auto& [old_text, new_text] : names_) needles.add(old_text);
    return needles;
  }

  void find(const syntax::Document& page, Matches& matches) const override {
    if (!reaches(page.path()) || page.format() == syntax::Format::code) return;
    for (const syntax::Heading& heading : page.markup().headings) {
      const auto name = names_.find(heading.text.of(page.text()));
      if (name != names_.end() && !matches.is_exempt(heading.text))
        matches.add(heading.text, name->second);
    }
  }

  bool reaches(std::string_view path) const { return pages_.empty() || pages_.contains(path); }
  const std::set<std::string, std::less<>>& pages() const { return pages_; }

  /// The new text of each of the headings that it renames, by index.
  std::map<size_t, std::string> renamed_in(std::string_view text,
                                           const std::vector<syntax::Heading>& headings) const {
    const finder::Suppressions suppressions(text, id_);
    std::map<size_t, std::string> renamed;
    for (size_t index = 0; index < headings.size(); ++index) {
      const auto name = names_.find(headings[index].text.of(text));
      if (name != names_.end() && name->second && !suppressions.exempts(headings[index].text))
        renamed.emplace(index, *name->second);
    }
    return renamed;
  }

 private:
  std::map<std::string, std::optional<std::string>, std::less<>> names_;
  std::set<std::string, std::less<>> pages_;
  std::string id_;
};

/// Makes links follow before the next rule sees them, and renames the labels that were a heading.
class HeadingLinkFinder final : public Finder {
 public:
  HeadingLinkFinder(const TreeView& tree, const HeadingFinder& headings) : changes_(tree) {
    const auto is_wanted = [&](std::string_view path) {
      return headings.reaches(path) && tree.may_edit(path);
    };
    tree.search(headings.needles(), is_wanted, [&](const syntax::Document& page) {
      if (page.format() != syntax::Format::code) add_page(page, headings);
    });
  }

  match::Needles needles() const override { return changes_.needles(); }
  bool always_reads(std::string_view path) const override { return changes_.has_page(path); }
  bool counts_matches() const override { return false; }

  void find(const syntax::Document& document, Matches& matches) const override {
    record_all(changes_.follow(LinkingFile(changes_.tree(), document), {}), matches);
  }

 private:
  void add_page(const syntax::Document& page, const HeadingFinder& headings) {
    const std::string_view text = page.text();
    const bool is_notebook = page.format() == syntax::Format::notebook;
    if (!is_notebook && headings.renamed_in(text, page.markup().headings).empty()) return;
    const std::string path(page.path());
    const links::Site* site = changes_.tree().site_of(path);
    const links::Anchors before(page, site);
    const std::map<size_t, std::string> renamed = headings.renamed_in(text, before.headings());
    EditSet edits;
    for (const auto& [index, name] : renamed) {
      Edit edit = links::rename_heading(text, before.headings()[index],
                                        is_notebook ? syntax::JsonStyle().escape(name) : name);
      edits.add(edit.span, std::move(edit.text));
    }
    const std::string new_text = edits.apply(text);
    const links::Anchors after(syntax::Document(path, new_text, page.language()), site);
    if (after.headings().size() != before.headings().size()) {
      fail(
          "{}: with its new text, a heading would not be read as one\n  help: escape the mark that "
          "the text starts with, as in `1\\. Usage`",
          path);
    }

    const std::lock_guard lock(mutex_);
    const auto add = [&](const links::PageAnchor* old, const links::PageAnchor& now,
                         size_t heading) {
      const auto name = renamed.find(heading);
      const bool is_renamed = name != renamed.end();
      changes_.add(
          path, old,
          {path, now, is_renamed ? std::string(before.headings()[heading].text.of(text)) : "",
           is_renamed ? name->second : ""});
    };
    add(nullptr, {}, 0);
    for (const links::PageAnchor& old : before.all()) {
      if (old.is_of_heading) {
        if (const auto* now = anchor_of_heading(after, old.heading, old.space))
          add(&old, *now, old.heading);
      } else if (!is_notebook) {
        for (const auto& [index, name] : renamed) {
          const syntax::Heading& heading = before.headings()[index];
          if (Span{links::start_with_labels(page, heading), heading.text.begin}.contains(old.span))
            add(&old, old, index);
        }
      }
    }
  }

  std::mutex mutex_;
  AnchorChanges changes_;
};

class HeadingRule final : public TreeRule {
 public:
  explicit HeadingRule(const RuleSpec& spec) : headings_(std::make_shared<HeadingFinder>(spec)) {}

  TreeWork prepare(const TreeView& tree) const override {
    const MoveMap later(tree.later_moves());
    for (const std::string& page : headings_->pages()) {
      // On a second run, a later rule has moved it.
      if (tree.kind(page) == TreeView::Kind::file || tree.is_example() || tree.is_replay() ||
          later.find(page) != nullptr)
        continue;
      fail("there is no page {}\n  help: give its path from the root", page);
    }
    return {.finders = {std::make_shared<HeadingLinkFinder>(tree, *headings_), headings_}};
  }

 private:
  std::shared_ptr<const HeadingFinder> headings_;
};

}  // namespace
}  // namespace move

Behaviour make_heading_rule(const RuleSpec& spec) {
  return std::make_shared<move::HeadingRule>(spec);
}

}  // namespace rewright::rules
