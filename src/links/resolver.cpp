#include "rewright/links/resolver.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::links {
namespace {

constexpr Ending as_written[] = {{}};
constexpr Ending url_endings[] = {{},           {"", ".md"},      {"", ".mdx"},     {"", ".html"},
                                  {"", ".rst"}, {".html", ".md"}, {".html", ".rst"}};
constexpr Ending page_endings[] = {{"", ".rst"},  {"", ".md"},    {"", ".txt"},
                                   {"", ".rest"}, {"", ".ipynb"}, {}};
constexpr Ending image_endings[] = {
    {}, {".*", ".svg"}, {".*", ".png"}, {".*", ".jpg"}, {".*", ".gif"}, {".*", ".pdf"}};

std::span<const Ending> endings_for(Link::Kind kind) {
  if (kind == Link::Kind::url) return url_endings;
  if (kind == Link::Kind::sphinx_page) return page_endings;
  if (kind == Link::Kind::sphinx_file) return image_endings;
  return as_written;
}

std::string with_ending(std::string_view path, std::string_view old_end, std::string_view new_end) {
  return std::string(path.substr(0, path.size() - old_end.size())).append(new_end);
}

const Site* site_with_directory_urls(const LinkTree& tree, std::string_view page) {
  const auto site = std::ranges::find_if(tree.sites(), [&](const Site& each) {
    return each.has_directory_urls && is_within(page, each.root);
  });
  return page.ends_with(".md") && site != tree.sites().end() ? &*site : nullptr;
}

}  // namespace

Resolver::Resolver(const LinkTree& tree, std::string_view file)
    : tree_(tree),
      file_(file),
      own_{std::string(parent_path(file))},
      sphinx_site_(tree.site_of(file, &sphinx())),
      built_site_(site_with_directory_urls(tree, file)) {}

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
  for (const std::string_view file : tree_.files_named(file_name(way))) {
    if (!file.ends_with(way)) continue;
    const std::string_view above = file.substr(0, file.size() - way.size());
    if (!above.empty() && !above.ends_with('/')) continue;
    const std::string directory = normalize_path(above);
    const bool is_public = file_name(directory) == "include";
    if (!is_quoted && !is_public && !has_folder) continue;
    const bool is_sure = is_public || (has_folder && (is_quoted || directory.empty())) ||
                         (is_quoted && is_within(own_.directory, directory));
    bases.push_back({directory, Base::Kind::include_directory,
                     is_sure ? "" : "that depends on the compiler's search path"});
  }
  if (bases.size() > 1) {
    for (Base& base : bases) base.doubt = "other files have that name too";
  }
  if (bases.empty() && is_quoted) bases.push_back(own_);
  return bases;
}

std::vector<Base> Resolver::bases(Link::Kind kind, std::string_view way) const {
  const bool is_absolute = way.starts_with('/');
  switch (kind) {
    case Link::Kind::url:
      return is_absolute ? site_roots() : std::vector{own_};
    case Link::Kind::mention:
      return {own_, {"", Base::Kind::root}};
    case Link::Kind::sphinx_page:
    case Link::Kind::sphinx_glob:
    case Link::Kind::sphinx_file:
      return for_sphinx(is_absolute);
    case Link::Kind::mkdocs_page: {
      const auto site = std::ranges::find(tree_.sites(), file_, &Site::config);
      if (site == tree_.sites().end()) return {};
      return {{site->root, Base::Kind::docs_dir}};
    }
    case Link::Kind::mkdocs_folder:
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
  }
  return std::nullopt;
}

std::optional<std::string> Resolver::target_in_built_site(Link::Kind kind,
                                                          std::string_view way) const {
  if (built_site_ == nullptr || kind != Link::Kind::url || way.starts_with('/'))
    return std::nullopt;
  if (way.ends_with("/index.html")) way = way.substr(0, way.rfind('/') + 1);
  const std::string address = resolve_path(served_at(file_), way);
  if (!is_within(address, built_site_->root)) return std::nullopt;
  for (const std::string& file : {join_path(address, "index.md"), join_path(address, "README.md"),
                                  address + ".md", address}) {
    if (served_at(file) == address && tree_.exists(file) && !tree_.is_directory(file)) return file;
  }
  return std::nullopt;
}

std::optional<std::string> Resolver::file_of(const Link& link, std::string_view text) const {
  if (link.path.empty()) return file_;
  const std::string way = decode_link(link.path.of(text), link.quoting);
  std::optional<std::string> built = target_in_built_site(link.kind, way);
  const std::optional<LinkTarget> found = target(bases(link.kind, way), link.kind, way);
  // MkDocs adjusts the Markdown links that lead to a source, and leaves all others as they are.
  if (!found ||
      (built && (link.quoting == Link::Quoting::url || tree_.is_directory(found->path)))) {
    return built;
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

std::string served_at(std::string_view path) {
  const std::string_view name = file_name(path);
  if (name == "index.md" || name == "README.md") return std::string(parent_path(path));
  if (path.ends_with(".md")) path.remove_suffix(3);
  return std::string(path);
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
