#include <map>
#include <mutex>

#include "rewright/links/broken_links.h"
#include "rewright/rules/registry.h"

namespace rewright::rules {
namespace {

class BrokenLinkFinder final : public Finder {
 public:
  /// Reads each page once, for both its links and its anchors.
  explicit BrokenLinkFinder(const TreeView& view)
      : tree_(view), pages_(tree_, links::Anchors::Styles::own) {
    const auto is_wanted = [&](std::string_view path) {
      return always_reads(path) && view.may_edit(path);
    };
    std::mutex mutex;
    view.search(match::Needles::every_file(), is_wanted, [&](const syntax::Document& document) {
      // A finder gets a notebook cell by cell.
      if (document.format() == syntax::Format::notebook) return;
      std::vector<links::Link> found = tree_.links_in(document);
      pages_.add(document, found);
      const std::lock_guard lock(mutex);
      links_.emplace(document.path(), std::move(found));
    });
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const links::Address& address : tree_.addresses()) {
      if (address.option.empty()) needles.add(address.start);
    }
    if (!tree_.sites().empty()) {
      for (const std::string_view mark : {"@site/", "@docusaurus/Link"}) needles.add(mark);
    }
    return needles;
  }

  bool always_reads(std::string_view path) const override { return links::is_linking_file(path); }

  void find(const syntax::Document& document, Matches& matches) const override {
    if (const std::optional<size_t> error = links::settings_error(tree_, document)) {
      matches.report(
          {*error, *error}, Code::unparsed,
          "the configuration does not parse here, so the site's links are not all checked");
    }
    const auto known = links_.find(document.path());
    const std::vector<links::Link> own =
        known == links_.end() ? tree_.links_in(document) : std::vector<links::Link>();
    for (links::BrokenLink& link :
         links::broken_links(pages_, document, known == links_.end() ? own : known->second)) {
      if (matches.admits(link.span))
        matches.report(link.span, Code::broken_link, std::move(link.message));
    }
  }

 private:
  links::LinkTree tree_;
  links::Pages pages_;
  std::map<std::string, std::vector<links::Link>, std::less<>> links_;
};

class LinksRule final : public TreeRule {
 public:
  TreeWork prepare(const TreeView& tree) const override {
    return {.finders = {std::make_shared<BrokenLinkFinder>(tree)}};
  }
};

}  // namespace

Behaviour make_links_rule(const RuleSpec& spec) {
  if (spec.text_of(spec.subject) != "broken") {
    spec.subject.fail(R"("links" can only be "broken")", R"(write "links": "broken")");
  }
  return std::make_shared<LinksRule>();
}

}  // namespace rewright::rules
