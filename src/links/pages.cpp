#include "rewright/links/pages.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

using Space = PageAnchor::Space;

/// A file that includes another holds one of these.
constexpr std::string_view include_marks[] = {"include", "8<-", "import "};

bool has_anchors(syntax::Format format) {
  return format != syntax::Format::code && format != syntax::Format::css;
}

/// With `autosectionlabel_prefix_document`, a title's label is `page:Title`.
const PageAnchor* find_title(const Anchors& anchors, std::string_view name, std::string_view page,
                             const Site& site) {
  const std::string prefix = relative_path(sphinx_page_name(page), site.root) + ':';
  return anchors.find(Space::title, name.substr(name.starts_with(prefix) ? prefix.size() : 0));
}

/// Whether the text of a link's file becomes part of the page, and is not shown as code.
bool brings_markup(const syntax::Document& page, const Link& link) {
  if (link.kind == Link::Kind::book_include || link.kind == Link::Kind::snippet ||
      is_hugo_include(link, page.text())) {
    return page.sample_at(link.path.begin) == nullptr;
  }
  if (link.kind == Link::Kind::page_import || link.kind == Link::Kind::site_import) {
    // A page that MDX imports is a component.
    return link.quoting == Link::Quoting::literal && page.format() == syntax::Format::markdown &&
           extension(link.path.of(page.text())).starts_with(".md");
  }
  if (link.kind != Link::Kind::sphinx_file) return false;
  const syntax::Directive* directive =
      find_overlapping(page.markup().directives, link.path, &syntax::Directive::argument);
  return directive != nullptr && directive->name.of(page.text()) == "include";
}

void add_new(const std::vector<std::string>& paths, std::vector<std::string>& all) {
  for (const std::string& path : paths) {
    if (std::ranges::count(all, path) == 0) all.push_back(path);
  }
}

}  // namespace

Pages::Page& Pages::entry(const std::string& path, const Site* site) const {
  Shard& shard = shards_[std::hash<std::string>()(path) % shards_.size()];
  const std::lock_guard lock(shard.mutex);
  for (auto [known, end] = shard.pages.equal_range(path); known != end; ++known) {
    if (known->second.first == site) return known->second.second;
  }
  auto& [own_site, page] =
      shard.pages.emplace(std::piecewise_construct, std::tie(path), std::tuple())->second;
  own_site = site;
  return page;
}

void Pages::fill(Page& page, const syntax::Document& document, const Site* site,
                 const std::vector<Link>* links) const {
  if (const syntax::Language* language = page_language(document); language != document.language()) {
    return fill(page, syntax::Document(document.path(), document.text(), language), site, nullptr);
  }
  if (!has_anchors(document.format())) return;
  page.anchors.emplace(document, site, styles_);
  if (site != nullptr) page.added = site->generator->added_anchors(tree.view(), *site, document);

  const auto is_held = [&](std::string_view mark) {
    return document.text().find(mark) != mark.npos;
  };
  if (links == nullptr && std::ranges::none_of(include_marks, is_held)) return;
  const std::vector<Link> own = links == nullptr ? links_in(document) : std::vector<Link>();
  for (const Link& link : links == nullptr ? own : *links) {
    if (!brings_markup(document, link)) continue;
    std::optional<std::string> file =
        Resolver(tree, document.path()).file_of(link, document.text());
    if (file) page.includes.push_back(std::move(*file));
    if (!file) page.added = AddedAnchors::any;
  }
}

const Pages::Page& Pages::take(const syntax::Document& document,
                               const std::vector<Link>* links) const {
  const Site* site = tree.site_of(document.path());
  Page& page = entry(std::string(document.path()), site);
  std::call_once(page.is_read, [&] { fill(page, document, site, links); });
  return page;
}

void Pages::add(const syntax::Document& document, const std::vector<Link>& links) const {
  take(document, &links);
}

const Pages::Page& Pages::page_at(const std::string& path, const Site* site) const {
  Page& page = entry(path, styles_ == Anchors::Styles::all ? tree.site_of(path) : site);
  std::call_once(page.is_read, [&] {
    if (std::string real = tree.real_file(path); real != path) {
      if (!leaves_root(real)) page.includes.push_back(std::move(real));
      return;
    }
    tree.view().read(
        path, [&](const syntax::Document& document) { fill(page, document, site, nullptr); });
  });
  return page;
}

const Anchors* Pages::anchors_of(const std::string& path, const Site* site) const {
  const Page& page = page_at(path, site);
  return page.anchors ? &*page.anchors : nullptr;
}

std::vector<std::string> Pages::parts_of(const std::string& page, Link::Kind kind) const {
  std::vector<std::string> parts{page};
  // In Markdown any words in brackets may be a reference, so a search for each would cost too much.
  const Anchors* own = anchors_of(page, tree.site_of(page));
  if ((kind == Link::Kind::reference || kind == Link::Kind::substitution) && own != nullptr &&
      own->format() != syntax::Format::markdown && own->format() != syntax::Format::notebook) {
    for (size_t next = 0; next < parts.size(); ++next) add_new(includers_of(parts[next]), parts);
  }
  for (size_t next = 0; next < parts.size(); ++next) add_new(page_at(parts[next]).includes, parts);
  return parts;
}

std::optional<Place> Pages::find(const std::string& page, Link::Kind kind, std::string_view name,
                                 const Site* site) const {
  const auto find_in = [&](const std::string& part) -> std::optional<Place> {
    const Anchors* anchors = anchors_of(part, site);
    const PageAnchor* anchor = anchors != nullptr ? anchors->find(kind, name, site) : nullptr;
    return anchor != nullptr ? std::optional(Place{part, anchor}) : std::nullopt;
  };
  if (std::optional<Place> place = find_in(page)) return place;
  for (const std::string& part : parts_of(page, kind)) {
    if (std::optional<Place> place = find_in(part)) return place;
  }
  return std::nullopt;
}

std::optional<Place> Pages::place_of(const Resolver& from, const Link& link,
                                     std::string_view text) const {
  const std::string name = anchor_in(link, text);
  if (link.kind == Link::Kind::sphinx_label) return find_label(name, from.sphinx_site());
  std::optional<std::string> page = from.file_of(link, text);
  if (!page) return std::nullopt;
  std::optional<Place> place =
      name.empty() ? std::nullopt : find(*page, anchor_kind(link), name, tree.site_of(*page));
  return place || link.path.empty() ? place : Place{std::move(*page)};
}

bool Pages::is_page(const std::string& path) const {
  return std::ranges::any_of(parts_of(path, Link::Kind::url), [&](const std::string& part) {
    return page_at(part).anchors.has_value();
  });
}

bool Pages::may_get_anchor(const std::string& page, std::string_view name) const {
  AddedAnchors added = AddedAnchors::none;
  for (const std::string& part : parts_of(page, Link::Kind::url))
    added = std::max(added, page_at(part).added);
  if (added != AddedAnchors::of_other_pages) return added == AddedAnchors::any;
  std::call_once(are_fragments_read_, [&] {
    const auto add_fragments = [&](const syntax::Document& document) {
      const Page& other = take(document, nullptr);
      if (!other.anchors) return;
      const std::lock_guard lock(mutex_);
      for (const PageAnchor& anchor : other.anchors->all()) {
        if (anchor.space <= Space::id) fragments_.insert(to_lowercase(anchor.key));
      }
    };
    tree.view().search(match::Needles::every_file(), is_linking_file, add_fragments);
  });
  // The second heading of one text gets a number.
  const size_t number = skip_back_while(name, name.size(), is_digit);
  return fragments_.contains(to_lowercase(name)) ||
         (byte_at(name, number - 1) == '-' &&
          fragments_.contains(to_lowercase(name.substr(0, number - 1))));
}

const std::vector<std::string>& Pages::includers_of(const std::string& path) const {
  std::call_once(are_includers_read_, [&] {
    match::Needles needles;
    for (const std::string_view mark : include_marks) needles.add(mark);
    tree.view().search(needles, is_linking_file, [&](const syntax::Document& document) {
      // In reStructuredText the word is far more common than the directive.
      if (document.format() != syntax::Format::markdown &&
          document.text().find("include::") == std::string_view::npos) {
        return;
      }
      const Page& page = take(document, nullptr);
      const std::lock_guard lock(mutex_);
      for (const std::string& part : page.includes) includers_[part].emplace_back(document.path());
    });
    for (auto& [part, pages] : includers_) std::ranges::sort(pages);
  });
  static const std::vector<std::string> none;
  const auto found = includers_.find(path);
  return found == includers_.end() ? none : found->second;
}

const std::vector<std::string_view>& Pages::labels() const {
  std::call_once(are_labels_read_, [&] {
    const auto may_have_labels = [](std::string_view path) {
      return !sphinx_page_name(path).empty() || path.ends_with(".inc");
    };
    const auto add_labels = [&](const syntax::Document& document) {
      const Page& page = take(document, nullptr);
      if (!page.anchors) return;
      const std::lock_guard lock(mutex_);
      for (const PageAnchor& anchor : page.anchors->all()) {
        if (anchor.space >= Space::label) labelled_[anchor.key].emplace_back(document.path());
      }
    };
    tree.view().search(match::Needles::every_file(), may_have_labels, add_labels);
    for (auto& [key, paths] : labelled_) {
      std::ranges::sort(paths);
      labels_.emplace_back(key);
    }
  });
  return labels_;
}

std::optional<Place> Pages::find_label(std::string_view name, const Site* site) const {
  if (labels().empty()) return std::nullopt;
  for (const std::string_view key : {name, name.substr(name.find(':') + 1)}) {
    const auto paths = labelled_.find(anchor_key(Space::label, key));
    if (paths == labelled_.end()) continue;
    if (std::optional<Place> place = find_label(name, site, paths->second)) return place;
  }
  return std::nullopt;
}

std::optional<Place> Pages::find_label(std::string_view name, const Site* site,
                                       const std::vector<std::string>& among) const {
  std::optional<Place> title;
  for (const std::string& page : among) {
    const Anchors* anchors = anchors_of(page, tree.site_of(page));
    if (anchors == nullptr) continue;
    // Another site's labels are its own, but a page outside every site may be included in any.
    const Site* home = tree.site_of(page, &sphinx());
    if (site != nullptr && home != nullptr && home != site) continue;
    if (const PageAnchor* label = anchors->find(Space::label, name)) return Place{page, label};
    const auto* found =
        home != nullptr && home->labels_titles ? find_title(*anchors, name, page, *home) : nullptr;
    if (found != nullptr && !title) title = Place{page, found};
  }
  return title;
}

}  // namespace rewright::links
