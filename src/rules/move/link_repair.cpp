#include "rules/move/link_repair.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::rules::move {
namespace {

using links::Link;

Repair broken(std::string reason) { return {Repair::Kind::broken, std::move(reason)}; }

std::optional<links::LinkTarget> find_target(Link::Kind kind, std::string_view way,
                                             const LinkingFile& file) {
  std::vector<links::Base> bases = file.resolver.bases(kind, way);
  // Of several files that an include may mean, one that moves is the one to speak of.
  std::stable_partition(bases.begin(), bases.end(), [&](const links::Base& base) {
    return base.kind == links::Base::Kind::include_directory &&
           file.relocation.concerns(resolve_path(base.directory, way));
  });
  if (auto target = file.resolver.target(bases, kind, way)) return target;
  if (bases.empty() || way.starts_with('/')) return std::nullopt;
  // What lies outside the root, or beside an example, cannot be seen and is taken on trust.
  std::string place = links::follow(bases.front().directory, way);
  if (!leaves_root(place) && !file.relocation.view().is_example()) return std::nullopt;
  return links::LinkTarget{bases.front(), std::move(place), {}};
}

Repair repair_in_tree(const Link& link, const std::string& way, const LinkingFile& file) {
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
    return broken(fmt::format("{} leads to {}, which the move empties; point it elsewhere",
                              in_quotes(written), target->path));
  }

  const Origin origin = file.origin_of(target->base, link.kind);
  const std::string new_path = relocation.after(target->path);
  const std::string new_name = links::short_name(new_path, *target, link.kind);
  if (links::follow(origin.after, way) == new_name) return {Repair::Kind::intact};
  if (!doubt.empty()) {
    return broken(fmt::format("{} may mean {}, which moves to {}, but {}; check it",
                              in_quotes(written), target->path, new_path, doubt));
  }
  if (origin.bound && !is_within(new_path, *origin.bound)) {
    return broken(fmt::format("{} cannot follow {} to {}, which is outside {}; update it by hand",
                              in_quotes(written), target->path, new_path, origin.bound_name));
  }
  std::optional<std::string> new_text =
      links::encode_link(reroute(way, origin, new_name, relocation), written, link);
  if (!new_text) {
    return broken(
        fmt::format("{} must now lead to {}, which cannot be written here; choose a plainer name",
                    in_quotes(written), in_quotes(new_path)));
  }
  return {Repair::Kind::rewritten, std::move(*new_text)};
}

/// For a link that starts at the built page: `b/` for `b.md`.
Repair repair_in_built_site(const Link& link, std::string way, const LinkingFile& file) {
  const Relocation& relocation = file.relocation;
  const std::optional<std::string> target = file.resolver.target_in_built_site(link.kind, way);
  if (!target) return {};
  if (relocation.is_ban()) {
    return {relocation.concerns(*target) ? Repair::Kind::banned : Repair::Kind::intact};
  }
  const std::string_view index_file = way.ends_with("/index.html") ? "index.html" : "";
  way.resize(way.size() - index_file.size());
  const std::string_view written = link.path.of(file.document.text());
  const std::string new_page = relocation.after(file.document.path());
  const std::string new_target = relocation.after(*target);
  const std::string new_address = links::served_at(new_target);
  if (resolve_path(links::served_at(new_page), way) == new_address) return {Repair::Kind::intact};

  const std::string new_site = relocation.after(file.resolver.built_site()->root);
  if (!is_within(new_page, new_site) || !is_within(new_target, new_site)) {
    return broken(fmt::format(
        "{} leads to {} in the built site, which one of the two leaves; update it by hand",
        in_quotes(written), *target));
  }
  std::string new_way = relative_path(new_address, links::served_at(new_page));
  if (new_way.empty()) new_way = ".";
  if (way.ends_with('/')) new_way += '/';
  new_way += index_file;
  return {Repair::Kind::rewritten, links::encode_link(new_way, written, link).value_or(new_way)};
}

}  // namespace

Repair repair_link(const Link& link, const LinkingFile& file) {
  if (link.kind == Link::Kind::sphinx_glob) return repair_glob(link, file);
  const std::string way = links::decode_link(link.path.of(file.document.text()), link.quoting);
  // MkDocs adjusts the Markdown links that lead to a source, and leaves all others as they are.
  Repair in_site = repair_in_built_site(link, way, file);
  const bool is_html = link.quoting == Link::Quoting::url;
  if (is_html && in_site.kind != Repair::Kind::unresolved) return in_site;
  Repair in_tree = repair_in_tree(link, way, file);
  if (in_tree.kind == Repair::Kind::unresolved) return in_site;
  return in_tree;
}

}  // namespace rewright::rules::move
