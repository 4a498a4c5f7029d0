#include "rewright/links/resolver.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

constexpr Ending as_written[] = {{}};
constexpr Ending url_endings[] = {{},           {"", ".md"},      {"", ".mdx"},     {"", ".html"},
                                  {"", ".rst"}, {".html", ".md"}, {".html", ".rst"}};
constexpr Ending page_endings[] = {{"", ".rst"},  {"", ".md"},    {"", ".txt"},
                                   {"", ".rest"}, {"", ".ipynb"}, {}};
constexpr Ending image_endings[] = {
    {}, {".*", ".svg"}, {".*", ".png"}, {".*", ".jpg"}, {".*", ".gif"}, {".*", ".pdf"}};

constexpr Ending module_endings[] = {{}, {"", ".js"}, {"", ".jsx"}, {"", ".ts"}, {"", ".tsx"}};

std::span<const Ending> endings_for(Link::Kind kind) {
  if (kind == Link::Kind::site_import) return module_endings;
  if (kind == Link::Kind::url) return url_endings;
  if (kind == Link::Kind::sphinx_page || kind == Link::Kind::labelled_page) return page_endings;
  if (kind == Link::Kind::sphinx_file) return image_endings;
  return as_written;
}

std::string with_ending(std::string_view path, std::string_view old_end, std::string_view new_end) {
  return std::string(path.substr(0, path.size() - old_end.size())).append(new_end);
}

}  // namespace

Resolver::Resolver(const LinkTree& tree, std::string_view file)
    : tree_(tree),
      file_(file),
      own_{std::string(parent_path(file))},
      sphinx_site_(tree.site_of(file, &sphinx())),
      site_(tree.site_of(file)) {}

/// A forge takes `/` for the repository. A site generator takes it for some directory above.
std::vector<Base> Resolver::site_roots() const {
  std::vector<Base> roots{{"", Base::Kind::root}};
  for (std::string_view above = own_.directory; !above.empty(); above = parent_path(above)) {
    roots.insert(roots.begin() + 1, {std::string(above), Base::Kind::site_root});
  }
  return roots;
}

std::vector<Base> Resolver::for_sphinx(bool is_absolute) const {
  if (!is_absolute) return {own_};
  if (sphinx_site_ != nullptr) return {{sphinx_site_->root, Base::Kind::sphinx_root}};
  std::vector<Base> bases;
  for (const Site& site : tree_.sites()) {
    if (site.generator == &sphinx()) bases.push_back({site.root, Base::Kind::sphinx_root});
  }
  std::ranges::move(site_roots(), std::back_inserter(bases));
  return bases;
}

/// The compiler's search path is unknown, so it is read off the files whose path ends as given.
std::vector<Base> Resolver::for_include(std::string_view way, bool is_quoted) const {
  if (is_quoted && tree_.exists(resolve_path(own_.directory, way))) return {own_};
  const bool has_folder = is_one_of('/', way);
  std::vector<Base> bases;
  const std::vector<std::string_view>& files =
      tree_.files_ending_in(join_path(is_quoted || has_folder ? "" : "include", way));
  // Two are enough to leave it in doubt.
  for (const std::string_view file : std::span(files).first(std::min<size_t>(files.size(), 2))) {
    const std::string directory = normalize_path(file.substr(0, file.size() - way.size()));
    const bool is_public = file_name(directory) == "include";
    const bool is_sure =
        is_public || has_folder || (is_quoted && is_within(own_.directory, directory));
    bases.push_back({directory, Base::Kind::include_directory,
                     is_sure ? "" : "that depends on the compiler's search path"});
  }
  if (bases.size() > 1) {
    for (Base& base : bases) base.doubt = "other files have that name too";
  }
  if (bases.empty() && is_quoted) bases.push_back(own_);
  return bases;
}

const Site* Resolver::site_for(Link::Kind kind) const {
  switch (kind) {
    case Link::Kind::book_include:
      return tree_.site_around(file_, &mdbook());
    case Link::Kind::snippet:
      return tree_.site_around(file_, &mkdocs());
    case Link::Kind::site_import:
    case Link::Kind::doc_id:
      return tree_.site_around(file_, &docusaurus());
    case Link::Kind::hugo_ref:
      return tree_.site_around(file_, &hugo());
    case Link::Kind::url:
      if (site_ != nullptr) return site_;
      break;
    default:
      break;
  }
  const auto own = std::ranges::find_if(tree_.sites(), [&](const Site& site) {
    return site.config == file_ || site.redirect_file == file_ ||
           site.host_redirect_file == file_ || std::ranges::count(site.named_lists, file_) > 0;
  });
  if (own != tree_.sites().end()) return &*own;
  const Site* site = tree_.site_around(file_);
  // A host's settings often stand above the site that it builds.
  if (is_among(file_name(file_), "netlify.toml vercel.json firebase.json"))
    return site == nullptr && tree_.sites().size() == 1 ? tree_.sites().data() : site;
  const auto holds_it = [&](const std::string& folder) { return is_within(file_, folder); };
  const bool belongs =
      site != nullptr &&
      (site->generator->is_list(file_) || std::ranges::any_of(site->theme_folders, holds_it) ||
       (site == site_ && !is_site_settings(file_) && kind == Link::Kind::route));
  return belongs ? site : nullptr;
}

std::vector<Base> Resolver::for_site(Link::Kind kind) const {
  const Site* site = site_for(kind);
  if (site == nullptr) return {};
  if (kind == Link::Kind::book_include) return {own_};
  if (kind == Link::Kind::home_path) return {{site->home, Base::Kind::site_folder}};
  if (kind == Link::Kind::config_page || kind == Link::Kind::config_pattern) {
    const Mount* mount = site->mount_listed_by(file_);
    return {{mount != nullptr ? mount->folder : site->root, Base::Kind::docs_dir}};
  }
  std::vector<Base> bases;
  for (const std::string& folder : site->search_path)
    bases.push_back({folder, Base::Kind::site_folder});
  if (kind == Link::Kind::snippet) bases.push_back(own_);
  return bases;
}

std::vector<Base> Resolver::bases(Link::Kind kind, std::string_view way) const {
  const bool is_absolute = way.starts_with('/');
  switch (kind) {
    case Link::Kind::url:
      if (is_absolute) return site_roots();
      if (site_ == nullptr || !site_->paths_start_at_root || way.starts_with('.') ||
          !extension(way).starts_with(".md"))
        return {own_};
      return {own_,
              {site_->mount_of(file_)->folder, Base::Kind::docs_dir},
              {site_->home, Base::Kind::site_folder}};
    case Link::Kind::mention:
      return {own_, {"", Base::Kind::root}};
    case Link::Kind::sphinx_page:
    case Link::Kind::sphinx_glob:
    case Link::Kind::sphinx_file:
      return for_sphinx(is_absolute);
    case Link::Kind::labelled_page:
      return for_sphinx(true);
    case Link::Kind::config_page:
    case Link::Kind::config_pattern:
    case Link::Kind::home_path:
    case Link::Kind::book_include:
    case Link::Kind::snippet:
    case Link::Kind::site_import:
      return for_site(kind);
    case Link::Kind::config_path:
    case Link::Kind::page_import:
      return is_absolute ? std::vector<Base>() : std::vector{own_};
    case Link::Kind::quoted_include:
    case Link::Kind::angle_include:
      return is_absolute ? std::vector<Base>()
                         : for_include(way, kind == Link::Kind::quoted_include);
    default:
      return {};
  }
}

std::optional<LinkTarget> Resolver::target(const std::vector<Base>& bases, Link::Kind kind,
                                           std::string_view way) const {
  // `page/` is relative to the built site, whose directories are not the sources'.
  const bool is_built = kind == Link::Kind::url && way.ends_with('/') && !way.starts_with('/');
  for (const Base& base : bases) {
    const std::string place = follow(base.directory, way);
    for (const Ending& ending : is_built ? as_written : endings_for(kind)) {
      if (!place.ends_with(ending.written)) continue;
      std::string path = with_ending(place, ending.written, ending.real);
      // `:any:` may name a package.
      if (kind == Link::Kind::sphinx_page && tree_.is_directory(path)) continue;
      if (tree_.exists(path)) return LinkTarget{base, std::move(path), ending};
    }
    if (kind == Link::Kind::url && file_name(place) == "index.md" && links_readme_as_index()) {
      std::string readme = join_path(parent_path(place), "README.md");
      if (tree_.exists(readme)) return LinkTarget{base, std::move(readme), {}};
    }
  }
  return std::nullopt;
}

const Publication* Resolver::publication() const {
  return site_ == nullptr ? nullptr : &tree_.publication(*site_, file_);
}

bool Resolver::links_readme_as_index() const {
  return site_ != nullptr && site_->renames_readme && publication()->is_page;
}

const Address* Resolver::address_of(std::string_view way) const {
  const auto address = std::ranges::find_if(
      tree_.addresses(), [&](const Address& each) { return way.starts_with(each.start); });
  return address == tree_.addresses().end() ? nullptr : &*address;
}

std::string_view Resolver::missing_option(const Link& link, std::string_view text) const {
  const Address* address =
      link.kind == Link::Kind::published ? address_of(link.path.of(text)) : nullptr;
  return address == nullptr ? std::string_view() : address->option;
}

std::optional<SiteUrl> Resolver::url_of(const Link& link, std::string_view text) const {
  const std::string way = way_of(link, text);
  if (link.kind == Link::Kind::published) {
    const Address* address = address_of(way);
    if (address == nullptr) return std::nullopt;
    return SiteUrl{&tree_.sites()[address->site],
                   address->route + way.substr(address->start.size()), address->start,
                   address->route};
  }
  const Site* site = link.kind == Link::Kind::url || link.kind == Link::Kind::route
                         ? site_for(link.kind)
                         : nullptr;
  if (site == nullptr) return std::nullopt;
  if (link.kind == Link::Kind::route || way.starts_with('/')) {
    const std::string_view old_url = link.start.of(text);
    return follow_url(*site, url_folder(old_url.substr(old_url.starts_with('/') ? 1 : 0)), way);
  }
  const Publication* own = publication();
  if (own == nullptr || !own->url) return std::nullopt;
  return follow_url(*site, url_folder(*own->url), way);
}

bool Resolver::takes_as_path(const Link& link, std::string_view way) const {
  if (link.kind != Link::Kind::url)
    return link.kind != Link::Kind::route && link.kind != Link::Kind::published;
  return site_ == nullptr || site_->generator->takes_as_path(link, way) || !publication()->is_page;
}

bool Resolver::may_take_as_name(const Link& link) const {
  return link.kind == Link::Kind::url && link.quoting != Link::Quoting::url && site_ != nullptr &&
         site_->has_hooks && site_->generator == &hugo();
}

std::optional<std::string> Resolver::named_page(Link::Kind kind, std::string_view name) const {
  if (kind == Link::Kind::wiki) {
    const std::vector<std::string> pages = wiki_pages(tree_, file_, name);
    return pages.size() == 1 ? std::optional(pages[0]) : std::nullopt;
  }
  const Site* site = site_for(kind);
  return site == nullptr ? std::nullopt : site->generator->find_page(tree_, *site, file_, name);
}

std::vector<std::string> Resolver::names_for(Link::Kind kind, std::string_view page,
                                             std::string_view old_name) const {
  if (kind == Link::Kind::wiki) return wiki_names(file_, page, old_name);
  const Site* site = site_for(kind);
  if (site == nullptr) return {};
  return site->generator->names_for(tree_, *site, file_, page, old_name);
}

std::optional<std::string> Resolver::file_of(const Link& link, std::string_view text,
                                             Reading reading) const {
  if (link.path.empty()) return file_;
  const std::string way = way_of(link, text);
  if (names_page(link.kind)) return named_page(link.kind, way);
  const auto by_url = [&]() -> std::optional<std::string> {
    const std::optional<SiteUrl> url = url_of(link, text);
    std::optional<UrlTarget> target = url ? find_url(tree_, *url->site, url->url) : std::nullopt;
    return target ? std::optional(std::move(target->file)) : std::nullopt;
  };
  const bool is_exact = reading == Reading::exact && link.kind == Link::Kind::url &&
                        site_ != nullptr && site_->has_exact_urls && publication()->is_page;
  const bool is_path = takes_as_path(link, way);
  if (!is_path) {
    std::optional<std::string> file = by_url();
    if (file || is_exact) return file;
  }
  const std::optional<LinkTarget> found = target(bases(link.kind, way), link.kind, way);
  if (!found && may_take_as_name(link)) return named_page(Link::Kind::hugo_ref, way);
  if (!found || (is_exact && !found->ending.real.empty())) return is_path ? by_url() : std::nullopt;
  if (!tree_.is_directory(tree_.real_file(found->path))) return tree_.real_path(found->path);
  if (is_path && site_ != nullptr && tree_.is_directory(found->path)) {
    if (std::optional<std::string> index = by_url()) return index;
  }
  // A forge and most generators show a folder by one of these.
  for (const std::string_view index : {"README.md", "index.md"}) {
    const std::string page = join_path(found->path, index);
    if (!link.anchor.empty() && tree_.exists(page)) return page;
  }
  return tree_.real_path(found->path);
}

std::string follow(std::string_view directory, std::string_view way) {
  return resolve_path(directory, way.substr(skip_while(way, 0, [](char c) { return c == '/'; })));
}

bool names_page(Link::Kind kind) {
  return kind == Link::Kind::hugo_ref || kind == Link::Kind::doc_id || kind == Link::Kind::wiki;
}

std::string way_of(const Link& link, std::string_view text) {
  const std::string way = decode_link(link.path.of(text), link.quoting);
  const bool is_url_in_string =
      link.kind == Link::Kind::route && link.quoting != Link::Quoting::url;
  return is_url_in_string ? decode_link(way, Link::Quoting::url) : way;
}

std::string short_name(std::string_view path, const LinkTarget& old, Link::Kind kind) {
  if (old.ending.real.empty()) return std::string(path);
  for (const Ending& ending : endings_for(kind)) {
    if (ending.written == old.ending.written && ending.real == extension(path)) {
      return with_ending(path, ending.real, ending.written);
    }
  }
  return std::string(path);
}

bool has_short_names(std::string_view path) {
  const auto fits = [&](const Ending& ending) {
    return !ending.real.empty() && ending.real == extension(path);
  };
  return std::ranges::any_of(url_endings, fits) || std::ranges::any_of(page_endings, fits) ||
         std::ranges::any_of(image_endings, fits);
}

std::string_view sphinx_page_name(std::string_view path) {
  const std::string_view end = extension(path);
  const bool is_page =
      !end.empty() && std::ranges::find(page_endings, end, &Ending::real) != std::end(page_endings);
  return is_page ? path.substr(0, path.size() - end.size()) : std::string_view();
}

}  // namespace rewright::links
