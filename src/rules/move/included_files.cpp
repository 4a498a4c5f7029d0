#include "rules/move/included_files.h"

#include <fmt/format.h>

#include "rewright/text/escape.h"

namespace rewright::rules::move {
namespace {

bool may_be_included(const Relocation& relocation, std::string_view path) {
  return !relocation.is_ban() && path.ends_with(".md") &&
         (relocation.site_around(path, &links::mdbook()) != nullptr ||
          relocation.site_around(path, &links::mkdocs()) != nullptr);
}

}  // namespace

IncludedFiles::IncludedFiles(const Relocation& relocation)
    : pages_(relocation, links::Anchors::Styles::own) {
  const auto add_parts_of = [&](const std::string& page) {
    if (!may_be_included(relocation, page)) return;
    for (std::string& part : pages_.parts_of(page, links::Link::Kind::url)) {
      if (part != page) with_moving_host_.insert(std::move(part));
    }
  };
  for (const Move& move : relocation.map().moves()) {
    add_parts_of(move.from);
    for (const std::string& file : relocation.view().files_under(move.from)) add_parts_of(file);
  }
}

Repair IncludedFiles::repair_link(const links::Link& link, const LinkingFile& file) const {
  const syntax::Document& document = file.document;
  const std::string path(document.path());
  Repair repair = move::repair_link(link, file);
  // To find the hosts takes a search of the tree.
  if (link.kind != links::Link::Kind::url ||
      (repair.kind != Repair::Kind::unresolved && !has_moving_host(path)) ||
      !may_be_included(file.relocation, path))
    return repair;
  for (const std::string& host : pages_.includers_of(path)) {
    const syntax::Document shown(host, document.text(), document.language());
    Repair there = move::repair_link(link, LinkingFile(file.relocation, shown));
    if (repair.kind == Repair::Kind::unresolved) {
      repair = std::move(there);
    } else if (there.kind != Repair::Kind::unresolved &&
               (there.kind != repair.kind || there.text != repair.text)) {
      return Repair::broken(fmt::format(
          "{} also shows in {}, and one link can no longer serve both; update it by hand",
          in_quotes(link.path.of(document.text())), host));
    }
  }
  return repair;
}

}  // namespace rewright::rules::move
