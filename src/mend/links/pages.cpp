#include "mend/links/pages.h"

#include <algorithm>

#include "rewright/links/resolver.h"
#include "rewright/text/path.h"

namespace rewright::mend {
namespace {

using Space = links::PageAnchor::Space;

bool has_anchors(syntax::Format format) {
  return format != syntax::Format::code && format != syntax::Format::css;
}

/// With `autosectionlabel_prefix_document`, a title's label is `page:Title`.
const links::PageAnchor* find_title(const links::Anchors& anchors, std::string_view name,
                                    std::string_view page, const links::Site& site) {
  const std::string prefix = relative_path(links::sphinx_page_name(page), site.root) + ':';
  return anchors.find(Space::title, name.substr(name.starts_with(prefix) ? prefix.size() : 0));
}

}  // namespace

Pages::Page& Pages::entry(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  return pages_[path];
}

const links::Anchors* Pages::anchors_of(const std::string& path) const {
  Page& page = entry(path);
  std::call_once(page.is_read, [&] {
    tree.view().read(path, [&](const syntax::Document& document) {
      if (has_anchors(document.format())) page.anchors.emplace(document);
    });
  });
  return page.anchors ? &*page.anchors : nullptr;
}

std::optional<Place> Pages::find_label(std::string_view name, const links::Site* site) const {
  std::call_once(are_labels_read_, [&] {
    const auto is_page = [](std::string_view path) {
      return !links::sphinx_page_name(path).empty();
    };
    tree.view().search(match::Needles::every_file(), is_page,
                       [&](const syntax::Document& document) {
                         const links::Anchors anchors(document);
                         const std::lock_guard lock(mutex_);
                         for (const links::PageAnchor& anchor : anchors.all()) {
                           if (anchor.space >= Space::label)
                             labelled_[anchor.key].emplace_back(document.path());
                         }
                       });
    for (auto& [key, paths] : labelled_) std::ranges::sort(paths);
  });
  for (const std::string_view key : {name, name.substr(name.find(':') + 1)}) {
    const auto paths = labelled_.find(links::anchor_key(Space::label, key));
    if (paths == labelled_.end()) continue;
    if (std::optional<Place> place = find_label(name, site, paths->second)) return place;
  }
  return std::nullopt;
}

std::optional<Place> Pages::find_label(std::string_view name, const links::Site* site,
                                       const std::vector<std::string>& among) const {
  std::optional<Place> title;
  for (const std::string& page : among) {
    const links::Anchors* anchors = anchors_of(page);
    if (anchors == nullptr) continue;
    // Another site's labels are its own, but a page outside every site may be included in any.
    const links::Site* home = tree.site_of(page, &links::sphinx());
    if (site != nullptr && home != nullptr && home != site) continue;
    if (const links::PageAnchor* label = anchors->find(Space::label, name))
      return Place{page, label};
    const auto* found =
        home != nullptr && home->labels_titles ? find_title(*anchors, name, page, *home) : nullptr;
    if (found != nullptr && !title) title = Place{page, found};
  }
  return title;
}

}  // namespace rewright::mend
