#include "plan/arrivals.h"

#include <algorithm>

#include "plan/problems.h"
#include "plan/rule_view.h"
#include "rewright/links/broken_links.h"

namespace rewright::plan {
namespace {

class LinkAudit {
 public:
  LinkAudit(const PlannedTree& tree, const spec::Program& program, const Options& options)
      : view_(tree, program, program.rules.size() - 1, options), links_(view_), pages_(links_) {}

  /// Each with its text.
  std::vector<std::pair<links::BrokenLink, std::string>> broken_in(const std::string& path) const {
    std::vector<std::pair<links::BrokenLink, std::string>> found;
    view_.read(path, [&](const syntax::Document& page) {
      for (const links::BrokenLink& link : links::broken_links(pages_, page, links_.links_in(page)))
        found.emplace_back(link, link.span.of(page.text()));
    });
    return found;
  }

 private:
  RuleView view_;
  links::LinkTree links_;
  links::Pages pages_;
};

bool has_arrivals(const Item& item) { return item.draft && !item.draft->donors.empty(); }

/// The links of a page's donors that were dead on disk, or that have a finding.
std::set<std::string> known_faults(const Item& page, const PlannedTree& tree,
                                   const LinkAudit& before) {
  std::set<std::string> known;
  for (const std::string& donor : page.draft->donors) {
    for (auto& [link, text] : before.broken_in(donor)) known.insert(std::move(text));
    for (const Finding& finding : tree.items()[tree.find_on_disk(donor).value()].draft->findings) {
      if (!finding.new_text) known.insert(finding.old_text);
    }
  }
  return known;
}

}  // namespace

void note_arrival(PlannedTree& tree, const std::string& path, const std::string& source) {
  if (syntax::format_of(syntax::language_of(path, "")) == syntax::Format::code) return;
  Item& donor = tree.items()[tree.find(source).value()];
  std::set<std::string> donors = donor.ensure_draft().donors;
  if (!donor.is_new) donors.insert(donor.entry.path);
  tree.items()[tree.find(path).value()].ensure_draft().donors.merge(donors);
}

size_t start_of_arrivals(const Item& page, const EditSet& edits, size_t size) {
  const auto first =
      std::ranges::partition_point(edits, [&](const Edit& edit) { return edit.span.end < size; });
  if (!has_arrivals(page) || first == edits.end()) return SIZE_MAX;
  return OffsetMap(edits).written()[static_cast<size_t>(first - edits.begin())].begin;
}

void check_arrived_links(PlannedTree& tree, const spec::Program& program, const Options& options) {
  if (std::ranges::none_of(tree.items(), has_arrivals)) return;
  const PlannedTree untouched(tree, PlannedTree::AsOnDisk());
  const LinkAudit before(untouched, program, options);
  const LinkAudit after(tree, program, options);
  const std::unique_ptr<tree::Reader> reader = tree.disk().reader();
  WithheldEdits none;
  Problems all(program, none);
  for (Item& item : tree.items()) {
    if (!has_arrivals(item)) continue;
    const auto broken = after.broken_in(item.path());
    const auto bytes = broken.empty() ? std::nullopt : read_if_text(item, *reader, options);
    if (!bytes) continue;
    const std::set<std::string> known = known_faults(item, tree, before);
    Workpiece piece(item, *bytes);
    Problems::InFile problems(all, piece);
    const size_t size = piece.file().text().size();
    const size_t start = item.is_new ? 0 : start_of_arrivals(item, item.draft->text_edits, size);
    const OffsetMap offsets(item.draft->text_edits);
    for (const auto& [link, text] : broken) {
      if (link.span.begin < start || known.contains(text)) continue;
      problems.report({offsets.to_original(link.span), finder::Code::broken_link,
                       "in the section that moves here, " + link.message},
                      item.draft->counts.back().rule);
    }
  }
}

}  // namespace rewright::plan
