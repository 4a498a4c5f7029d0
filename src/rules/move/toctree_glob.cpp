#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"
#include "rules/move/link_repair.h"

namespace rewright::rules::move {
namespace {

/// The part of a pattern from the first name with a wildcard on.
class PagePattern {
 public:
  explicit PagePattern(std::string_view pattern) { globs_.add_lines('/' + std::string(pattern)); }

  bool finds(std::string_view file, std::string_view directory) const {
    const std::string_view page = links::sphinx_page_name(file);
    return !page.empty() && page != directory && is_within(page, directory) &&
           globs_.verdict(relative_path(page, directory), false).value_or(false);
  }

 private:
  GlobList globs_;
};

/// The folders before the first name with a wildcard.
std::string_view way_of_glob(std::string_view written) {
  return written.substr(0, written.rfind('/', written.find_first_of("*?[")) + 1);
}

/// A page that a pattern finds only because its folder is merged into `new_directory`, or null.
const std::string* stranger_in(const std::string& new_directory, const std::string& directory,
                               const PagePattern& pattern, const Relocation& relocation) {
  if (new_directory == directory) return nullptr;
  for (const std::string& file : relocation.view().files_under(new_directory)) {
    if (!relocation.concerns(file) && pattern.finds(file, new_directory)) return &file;
  }
  return nullptr;
}

}  // namespace

bool glob_finds(const links::Link& link, const LinkingFile& toctree, std::string_view file) {
  const std::string_view written = link.path.of(toctree.document.text());
  const std::string_view way = way_of_glob(written);
  const std::string start = toctree.resolver.bases(link.kind, written).front().directory;
  return PagePattern(written.substr(way.size())).finds(file, links::follow(start, way));
}

Repair repair_glob(const links::Link& link, const LinkingFile& toctree) {
  const syntax::Document& document = toctree.document;
  const Relocation& relocation = toctree.relocation;
  const std::string_view text = document.text();
  const std::string_view written = link.path.of(text);
  const std::string_view way = way_of_glob(written);
  const std::string_view wildcards = written.substr(way.size());
  const Origin origin =
      toctree.origin_of(toctree.resolver.bases(link.kind, written).front(), link.kind);
  const std::string directory = links::follow(origin.before, way);
  if (!relocation.exists(directory)) return {};
  if (relocation.is_ban()) {
    return {relocation.concerns(directory) ? Repair::Kind::banned : Repair::Kind::intact};
  }

  const PagePattern pattern(wildcards);
  const std::string new_directory = relocation.after(directory);
  if (const std::string* other = stranger_in(new_directory, directory, pattern, relocation)) {
    return Repair::broken(
        fmt::format("{} would also find {}; list its pages by name", in_quotes(written), *other));
  }
  std::vector<std::string> entries;
  bool finds_any = false;
  for (const std::string& file : relocation.view().files_under(directory)) {
    if (file == document.path() || !pattern.finds(file, directory)) continue;
    const std::string new_file = relocation.after(file);
    const std::string_view page = links::sphinx_page_name(new_file);
    if (page.empty() || (origin.bound && !is_within(page, *origin.bound))) {
      return {Repair::Kind::broken,
              fmt::format("{} finds {}, which as {} is no page of this site; check the toctree",
                          in_quotes(written), file, new_file)};
    }
    if (pattern.finds(new_file, new_directory)) {
      finds_any = true;
    } else {
      entries.push_back(reroute(way.starts_with('/') ? "/page" : "page", origin, page, relocation));
    }
  }
  // Sphinx warns of a pattern that finds nothing.
  if (finds_any || entries.empty()) {
    std::string new_way(way);
    if (links::follow(origin.after, way) != new_directory) {
      new_way = reroute(way, origin, new_directory, relocation);
      if (!new_way.ends_with('/')) new_way += '/';
      if (new_way == "./") new_way.clear();
    }
    entries.insert(entries.begin(), new_way.append(wildcards));
  }
  const Span indent{skip_back_while(text, link.path.begin, is_blank), link.path.begin};
  std::string new_text = join(entries, '\n' + std::string(indent.of(text)));
  if (new_text == written) return {Repair::Kind::intact};
  return {Repair::Kind::rewritten, std::move(new_text)};
}

}  // namespace rewright::rules::move
