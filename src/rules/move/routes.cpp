#include "rules/move/routes.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::rules::move {
namespace {

/// For a way that climbs higher than it needs to: the same climb to the new target, if it fits.
std::optional<std::string> with_detour(std::string_view old_way, const Origin& origin,
                                       std::string_view target, const Relocation& relocation) {
  const std::string way = normalize_path(old_way);
  if (!way.starts_with("../") ||
      way == relative_path(resolve_path(origin.before, way), origin.before)) {
    return std::nullopt;
  }
  size_t climb = 0;
  while (way.compare(climb, 3, "../") == 0) climb += 3;
  const std::string top = relocation.after(resolve_path(origin.before, way.substr(0, climb)));
  if (!is_within(origin.after, top) || !is_within(target, top)) return std::nullopt;
  return join_path(relative_path(top, origin.after), relative_path(target, top));
}

}  // namespace

std::string reroute(std::string_view old_way, const Origin& origin, std::string_view target,
                    const Relocation& relocation) {
  std::string way = with_detour(old_way, origin, target, relocation)
                        .value_or(relative_path(target, origin.after));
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

LinkingFile::LinkingFile(const Relocation& moves, const syntax::Document& file,
                         std::string destination)
    : relocation(moves),
      document(file),
      new_path(std::move(destination)),
      resolver(moves, file.path()),
      own_directory{std::string(parent_path(file.path())), std::string(parent_path(new_path))} {}

Origin LinkingFile::bounded(std::string_view directory, std::string_view name) const {
  const std::string after = relocation.after(directory);
  return {std::string(directory), after, after, name};
}

Origin LinkingFile::sphinx_root(std::string_view directory) const {
  Origin root = bounded(directory, "the Sphinx source directory");
  // Pages that move one by one, conf.py among them, take the root along.
  const std::string config = relocation.after(join_path(directory, "conf.py"));
  if (is_within(own_directory.after, parent_path(config)))
    root.bound = root.after = parent_path(config);
  return root;
}

Origin LinkingFile::origin_of(const links::Base& from, links::Link::Kind kind) const {
  using Kind = links::Base::Kind;
  using LinkKind = links::Link::Kind;
  Origin origin = own_directory;
  if (from.kind == Kind::root) origin = bounded("", "the root");
  if (from.kind == Kind::site_root) origin = bounded(from.directory, "the site's root");
  if (from.kind == Kind::sphinx_root) origin = sphinx_root(from.directory);
  if (from.kind == Kind::docs_dir)
    origin = bounded(from.directory, "the folder of the site's pages");
  if (from.kind == Kind::site_folder) origin = bounded(from.directory, "the site's folder");
  if (from.kind == Kind::include_directory)
    origin = bounded(from.directory, "its include directory");

  const bool is_page = kind == LinkKind::sphinx_page || kind == LinkKind::sphinx_glob;
  if (from.kind == Kind::own && is_page && resolver.sphinx_site() != nullptr) {
    const Origin root = sphinx_root(resolver.sphinx_site()->root);
    if (is_within(origin.after, root.after)) {
      origin.bound = root.bound;
      origin.bound_name = root.bound_name;
    }
  }
  // Sphinx takes images and includes from anywhere.
  if (kind == LinkKind::sphinx_file || kind == LinkKind::home_path) origin.bound.reset();
  return origin;
}

}  // namespace rewright::rules::move
