#include "rules/move/link_repair.h"

#include <fmt/format.h>

#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rules/move/url_repair.h"

namespace rewright::rules::move {
namespace {

using links::Link;

std::optional<links::LinkTarget> find_target(Link::Kind kind, std::string_view way,
                                             const LinkingFile& file) {
  if (way.empty())
    return links::LinkTarget{{file.own_directory.before}, std::string(file.document.path())};
  const std::vector<links::Base> bases = file.resolver.bases(kind, way);
  if (auto target = file.resolver.target(bases, kind, way)) return target;
  if (bases.empty() || way.starts_with('/')) return std::nullopt;
  // What lies outside the root, or beside an example, cannot be seen and is taken on trust.
  std::string place = links::follow(bases.front().directory, way);
  if (!leaves_root(place) && !file.relocation.view().is_example()) return std::nullopt;
  return links::LinkTarget{bases.front(), std::move(place), {}};
}

Repair repair_in_tree(const Link& link, const std::string& way, const LinkingFile& file,
                      std::string_view new_target) {
  const Relocation& relocation = file.relocation;
  const std::string_view written = link.path.of(file.document.text());
  const std::optional<links::LinkTarget> target = find_target(link.kind, way, file);
  if (!target) return {};
  const std::string_view doubt = target->base.doubt;
  if (relocation.is_ban()) {
    const bool is_banned = relocation.concerns(target->path) && doubt.empty();
    return {is_banned ? Repair::Kind::banned : Repair::Kind::intact};
  }
  if (relocation.is_emptied(target->path)) {
    return Repair::broken(fmt::format("{} leads to {}, which the move empties; point it elsewhere",
                                      in_quotes(written), target->path));
  }

  const Origin origin = file.origin_of(target->base, link.kind);
  const std::string new_path =
      new_target.empty() ? relocation.after(target->path) : std::string(new_target);
  std::string new_name = links::short_name(new_path, *target, link.kind);
  if (link.kind == Link::Kind::url && file.resolver.links_readme_as_index() &&
      file_name(new_path) == "README.md" && !file_name(way).starts_with("README") &&
      relocation.site_of(new_path) == file.resolver.site())
    new_name = join_path(parent_path(new_name), "index" + std::string(extension(new_name)));
  if (links::follow(origin.after, way) == new_name) return {Repair::Kind::intact};
  if (!doubt.empty()) {
    return Repair::broken(fmt::format("{} may mean {}, which moves to {}, but {}; check it",
                                      in_quotes(written), target->path, new_path, doubt));
  }
  if (origin.bound && !is_within(new_path, *origin.bound)) {
    return Repair::broken(
        fmt::format("{} cannot follow {} to {}, which is outside {}; update it by hand",
                    in_quotes(written), target->path, new_path, origin.bound_name));
  }
  std::string new_way = reroute(way, origin, new_name, relocation);
  // What a page imports or requires is a package unless it starts with dots.
  if (link.kind == Link::Kind::page_import && !new_way.starts_with("./") && !leaves_root(new_way))
    new_way.insert(0, "./");
  std::optional<std::string> new_text = links::encode_link(new_way, written, link);
  if (!new_text) return Repair::unwritable(written, new_path);
  return {Repair::Kind::rewritten, std::move(*new_text)};
}

}  // namespace

Repair Repair::unwritable(std::string_view written, std::string_view way) {
  return broken(
      fmt::format("{} must now lead to {}, which cannot be written here; choose a plainer name",
                  in_quotes(written), in_quotes(way)));
}

std::optional<Link> page_in_label(const Link& link, const LinkingFile& file) {
  const links::Site* site = file.resolver.sphinx_site();
  const size_t colon = link.anchor.of(file.document.text()).find(':');
  if (link.kind != Link::Kind::sphinx_label || site == nullptr || !site->labels_titles ||
      colon == std::string_view::npos)
    return std::nullopt;
  return Link{{link.anchor.begin, link.anchor.begin + colon}, Link::Kind::labelled_page};
}

Repair repair_link(const Link& link, const LinkingFile& file, std::string_view new_target) {
  if (link.kind == Link::Kind::sphinx_glob) return repair_glob(link, file);
  const std::string way = links::way_of(link, file.document.text());
  if (links::names_page(link.kind)) return repair_name(link, way, file, new_target);
  // The site's own reading comes first. A forge, or a hook of its theme, may take the other.
  const bool is_path = file.resolver.takes_as_path(link, way);
  Repair first = (is_path ? repair_in_tree : repair_url)(link, way, file, new_target);
  if (first.kind != Repair::Kind::unresolved) return first;
  Repair second = (is_path ? repair_url : repair_in_tree)(link, way, file, new_target);
  if (second.kind != Repair::Kind::unresolved) return second;
  if (Repair out = repair_way_out(link, way, file);
      out.kind != Repair::Kind::unresolved || !file.resolver.may_take_as_name(link))
    return out;
  return repair_name({link.path, Link::Kind::hugo_ref, link.quoting}, way, file, new_target);
}

}  // namespace rewright::rules::move
