#include "rules/move/link_bases.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::rules::move {
namespace {

/// For a way that climbs higher than it needs to: the same climb to the new target, if it fits.
std::optional<std::string> with_detour(std::string_view old_way, const Base& base,
                                       std::string_view target, const Relocation& relocation) {
  const std::string way = normalize_path(old_way);
  if (!way.starts_with("../") || way == relative_path(resolve(base.before, way), base.before)) {
    return std::nullopt;
  }
  size_t climb = 0;
  while (way.compare(climb, 3, "../") == 0) climb += 3;
  const std::string top = relocation.after(resolve(base.before, way.substr(0, climb)));
  if (!is_within(base.after, top) || !is_within(target, top)) return std::nullopt;
  return join_path(relative_path(top, base.after), relative_path(target, top));
}

}  // namespace

std::string follow(std::string_view directory, std::string_view way) {
  return resolve(directory, way.substr(skip_while(way, 0, [](char c) { return c == '/'; })));
}

std::string reroute(std::string_view old_way, const Base& base, std::string_view target,
                    const Relocation& relocation) {
  std::string way =
      with_detour(old_way, base, target, relocation).value_or(relative_path(target, base.after));
  if (old_way.starts_with('/')) {
    way.insert(0, "/");
  } else if (way.empty()) {
    way = ".";
  } else if (old_way.starts_with("./") && !leaves_root(way)) {
    way.insert(0, "./");
  }
  if (old_way.ends_with('/') && !way.ends_with('/')) way += '/';
  return way;
}

LinkBases::LinkBases(const Relocation& relocation, const syntax::Document& document)
    : relocation_(relocation) {
  const std::string_view file = document.path();
  const std::string new_file = relocation.after(file);
  own_ = {std::string(parent_path(file)), std::string(parent_path(new_file))};
  if (links::is_mkdocs_config(file)) {
    const std::string docs_dir = links::mkdocs_docs_dir(document.text()).value_or("docs");
    mkdocs_pages_ = bounded(resolve(own_.before, docs_dir), "MkDocs' docs_dir");
  }
  for (const std::string_view root : relocation.sphinx_roots()) {
    if (is_within(file, root) && (!sphinx_root_ || root.size() > sphinx_root_->before.size())) {
      sphinx_root_ = sphinx_root(root);
    }
  }
}

Base LinkBases::bounded(std::string_view directory, std::string_view name) const {
  const std::string after = relocation_.after(directory);
  return {std::string(directory), after, after, name};
}

Base LinkBases::sphinx_root(std::string_view directory) const {
  Base root = bounded(directory, "the Sphinx source directory");
  // Pages that move one by one, conf.py among them, take the root along.
  const std::string config = relocation_.after(join_path(directory, "conf.py"));
  if (is_within(own_.after, parent_path(config))) root.bound = root.after = parent_path(config);
  return root;
}

/// A forge takes `/` for the repository. A site generator takes it for some directory above.
std::vector<Base> LinkBases::site_roots() const {
  std::vector<Base> roots{bounded("", "the root")};
  for (std::string_view above = own_.before; !above.empty(); above = parent_path(above)) {
    roots.insert(roots.begin() + 1, bounded(above, "the site's root"));
  }
  return roots;
}

std::vector<Base> LinkBases::for_sphinx(bool is_page, bool is_absolute) const {
  std::vector<Base> bases;
  if (!is_absolute) {
    bases.push_back(own_);
    if (sphinx_root_ && is_within(own_.after, sphinx_root_->after)) {
      bases.back().bound = sphinx_root_->bound;
      bases.back().bound_name = sphinx_root_->bound_name;
    }
  } else if (sphinx_root_) {
    bases.push_back(*sphinx_root_);
  } else {
    for (const std::string_view root : relocation_.sphinx_roots()) {
      bases.push_back(sphinx_root(root));
    }
    std::ranges::move(site_roots(), std::back_inserter(bases));
  }
  if (!is_page) {
    for (Base& base : bases) base.bound.reset();
  }
  return bases;
}

/// The compiler's search path is unknown, so it is read off the files whose path ends as given.
std::vector<Base> LinkBases::for_include(std::string_view path, bool is_quoted) const {
  if (is_quoted && relocation_.exists(resolve(own_.before, path))) return {own_};
  const bool has_folder = is_one_of('/', path);
  std::vector<Base> bases;
  for (const std::string_view file : relocation_.files_named(file_name(path))) {
    if (!file.ends_with(path)) continue;
    const std::string_view above = file.substr(0, file.size() - path.size());
    if (!above.empty() && !above.ends_with('/')) continue;
    const std::string directory = normalize_path(above);
    const bool is_public = file_name(directory) == "include";
    if (!is_quoted && !is_public && !has_folder) continue;
    bases.push_back(bounded(directory, "its include directory"));
    const bool is_sure = is_public || (has_folder && (is_quoted || directory.empty())) ||
                         (is_quoted && is_within(own_.before, directory));
    if (!is_sure) bases.back().doubt = "that depends on the compiler's search path";
  }
  if (bases.size() > 1) {
    const auto moves = [&](const Base& base) {
      return relocation_.concerns(resolve(base.before, path));
    };
    std::stable_partition(bases.begin(), bases.end(), moves);
    bases.front().doubt = "other files have that name too";
  }
  if (bases.empty() && is_quoted) bases.push_back(own_);
  return bases;
}

std::vector<Base> LinkBases::of(links::Link::Kind kind, std::string_view path) const {
  using LinkKind = links::Link::Kind;
  const bool is_absolute = path.starts_with('/');
  switch (kind) {
    case LinkKind::url:
      return is_absolute ? site_roots() : std::vector{own_};
    case LinkKind::sphinx_page:
    case LinkKind::sphinx_glob:
    case LinkKind::sphinx_file:
      return for_sphinx(kind != LinkKind::sphinx_file, is_absolute);
    case LinkKind::mkdocs_page:
      return {mkdocs_pages_};
    case LinkKind::mkdocs_folder:
      return is_absolute ? std::vector<Base>() : std::vector{own_};
    case LinkKind::quoted_include:
    case LinkKind::angle_include:
      return is_absolute ? std::vector<Base>()
                         : for_include(path, kind == LinkKind::quoted_include);
  }
  return {};
}

}  // namespace rewright::rules::move
