#include <fmt/core.h>

#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rules/move/link_fate.h"

namespace rewright::rules::move {
namespace {

/// Where MkDocs serves a file. Each page is a directory.
std::string served_at(std::string_view path) {
  const std::string_view name = file_name(path);
  if (name == "index.md" || name == "README.md") return std::string(parent_path(path));
  if (path.ends_with(".md")) path.remove_suffix(3);
  return std::string(path);
}

std::optional<std::string> source_of(const std::string& address, const Relocation& relocation) {
  for (const std::string& file : {join_path(address, "index.md"), join_path(address, "README.md"),
                                  address + ".md", address}) {
    if (served_at(file) == address && relocation.exists(file) && !relocation.is_directory(file)) {
      return file;
    }
  }
  return std::nullopt;
}

}  // namespace

Fate fate_in_built_site(const links::Link& link, const syntax::Document& document,
                        const Relocation& relocation) {
  const std::optional<std::string_view> site = relocation.mkdocs_site_of(document.path());
  if (!site || link.kind != links::Link::Kind::url) return {};
  const std::string_view written = link.path.of(document.text());
  std::string way = links::decode_link(written, link.quoting);
  const std::string_view index_file = way.ends_with("/index.html") ? "index.html" : "";
  way.resize(way.size() - index_file.size());

  const std::string new_page = relocation.after(document.path());
  const Base base{served_at(document.path()), served_at(new_page), std::nullopt, {}, {}};
  const std::string address = resolve(base.before, way);
  if (way.starts_with('/') || !is_within(address, *site)) return {};
  const std::optional<std::string> target = source_of(address, relocation);
  if (!target) return {};
  if (relocation.is_ban()) {
    return {relocation.concerns(*target) ? Fate::Kind::banned : Fate::Kind::intact};
  }

  const std::string new_target = relocation.after(*target);
  const std::string new_address = served_at(new_target);
  if (resolve(base.after, way) == new_address) return {Fate::Kind::intact};
  const std::string new_site = relocation.after(*site);
  if (!is_within(new_page, new_site) || !is_within(new_target, new_site)) {
    return {Fate::Kind::broken,
            fmt::format("{} leads to {} in the built site, which one of the two leaves; update it "
                        "by hand",
                        in_quotes(written), *target)};
  }
  std::string new_way = relative_path(new_address, base.after);
  if (new_way.empty()) new_way = ".";
  if (way.ends_with('/')) new_way += '/';
  new_way += index_file;
  return {Fate::Kind::rewritten, links::encode_link(new_way, written, link).value_or(new_way)};
}

}  // namespace rewright::rules::move
