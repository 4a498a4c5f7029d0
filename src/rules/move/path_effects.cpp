#include "rules/move/path_effects.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rules/move/link_repair.h"

namespace rewright::rules::move {
namespace {

/// The root's own place is unknown here, so its name stands in for it.
void check_absolute_symlink(const Symlink& symlink, const Relocation& relocation, TreeWork& work) {
  const std::string root = fmt::format("/{}/", relocation.view().root_name());
  for (size_t at = symlink.target.find(root); at != std::string::npos;
       at = symlink.target.find(root, at + 1)) {
    const std::string target = normalize_path(symlink.target.substr(at + root.size()));
    if (relocation.after(target) == target || !relocation.exists(target)) continue;
    work.findings.push_back(
        {symlink.path, fmt::format("this absolute symlink may lead to {}, which moves to {}; "
                                   "update it by hand",
                                   target, relocation.after(target))});
    return;
  }
}

void mend_relative_symlink(const Symlink& symlink, const Relocation& relocation, TreeWork& work) {
  const std::string new_path = relocation.after(symlink.path);
  const Origin origin{std::string(parent_path(symlink.path)), std::string(parent_path(new_path))};
  const std::string target = resolve_path(origin.before, symlink.target);
  const auto report = [&](std::string message) {
    work.findings.push_back({symlink.path, std::move(message)});
  };
  if (relocation.is_ban()) {
    if (relocation.concerns(target) && relocation.view().may_edit(symlink.path)) {
      report(fmt::format("a symlink to {} is not allowed", target));
    }
    return;
  }
  if (relocation.is_emptied(target)) {
    report(fmt::format("this symlink leads to {}, which the move empties; point it elsewhere",
                       target));
    return;
  }
  const std::string new_target = relocation.after(target);
  if (resolve_path(origin.after, symlink.target) == new_target) return;
  if (!leaves_root(target) && !relocation.exists(target)) return;
  std::string way = reroute(symlink.target, origin, new_target, relocation);
  if (relocation.view().may_edit(symlink.path)) {
    work.retargeted.push_back({symlink.path, std::move(way)});
  } else {
    report(fmt::format("this symlink must now lead to {}, but it is excluded; update it by hand",
                       way));
  }
}

}  // namespace

void mend_symlinks(const Relocation& relocation, TreeWork& work) {
  for (const Symlink& symlink : relocation.symlinks()) {
    const bool is_absolute = symlink.target.starts_with('/');
    (is_absolute ? check_absolute_symlink : mend_relative_symlink)(symlink, relocation, work);
  }
}

void check_languages(const Relocation& relocation, TreeWork& work) {
  for (const Move& move : relocation.map().moves()) {
    if (extension(move.from) == extension(move.to) || relocation.is_directory(move.from)) continue;
    relocation.view().read(move.from, [&](const syntax::Document& file) {
      const syntax::Document moved(move.to, file.text());
      const syntax::Language* language = syntax::parsed_language(moved);
      if (language == nullptr || language == syntax::parsed_language(file)) return;
      const std::optional<size_t> error = moved.tree()->first_error();
      if (!error || file.tree() == nullptr || file.tree()->has_error()) return;
      work.findings.push_back(
          {move.from,
           fmt::format(
               "line {} does not parse as {}, which {} is; change it, or choose another extension",
               PositionCursor(file.text()).at(*error).line, syntax::name_of(*language), move.to),
           Code::syntax_error});
    });
  }
}

namespace {

/// Whether a page stays among its site's sources, but in a place that the site leaves out.
bool gets_hidden(const Relocation& relocation, const std::string& file) {
  const links::Site* site = relocation.site_of(file);
  if (site == nullptr || !relocation.publication(*site, file).is_page) return false;
  const links::Site& later = relocation.site_after(*site);
  const std::string path = relocation.after(file);
  return later.mount_of(path) != nullptr &&
         !relocation.tree_after().publication(later, path).is_page;
}

/// The first of a site's templates and data files that has a folder of pages in quotes, or nothing.
std::string template_naming(std::string_view folder, const links::Site& site,
                            const TreeView& tree) {
  const auto is_named_in = [&](std::string_view text) {
    for (size_t at = text.find(folder); at != text.npos; at = text.find(folder, at + 1)) {
      const size_t end = at + folder.size();
      const char quote = byte_at(text, at - (byte_at(text, at - 1) == '/' ? 2 : 1));
      if (is_one_of(quote, "\"'`") &&
          byte_at(text, end + (byte_at(text, end) == '/' ? 1 : 0)) == quote)
        return true;
    }
    return false;
  };
  for (const std::string& theme : site.theme_folders) {
    for (const std::string& file : tree.files_under(theme)) {
      bool names_it = false;
      tree.read(file, [&](const syntax::Document& code) { names_it = is_named_in(code.text()); });
      if (names_it) return file;
    }
  }
  return {};
}

/// A page that the site does not build is there for its templates, which may go by its name.
void check_unbuilt_pages(const Relocation& relocation, TreeWork& work) {
  std::map<std::string_view, std::string> templates;
  for (const Move& move : relocation.map().moves()) {
    // A bundle goes by its folder's name.
    const bool is_bundle = relocation.is_directory(move.from);
    const std::string page = is_bundle ? join_path(move.from, "index.md") : move.from;
    const links::Site* site = relocation.site_of(page);
    const links::Mount* mount = site != nullptr ? site->mount_of(page) : nullptr;
    std::string_view folder = parent_path(move.from);
    if (file_name(move.from) == "index.md") folder = parent_path(folder);
    if (mount == nullptr || folder.size() <= mount->folder.size() || !relocation.exists(page) ||
        syntax::format_of(syntax::language_of(page, "")) != syntax::Format::markdown ||
        relocation.publication(*site, page).url)
      continue;
    const auto [entry, is_new] = templates.try_emplace(folder);
    if (is_new)
      entry->second =
          template_naming(relative_path(folder, mount->folder), *site, relocation.view());
    if (entry->second.empty()) continue;
    work.findings.push_back(
        {page, fmt::format("the site does not build this page, but {} names its folder and may "
                           "go by its name; check it",
                           entry->second)});
  }
}

}  // namespace

void check_sites(const Relocation& relocation, TreeWork& work) {
  const auto after = [&](std::string_view path) { return relocation.after(path); };
  for (const links::Site& site : relocation.sites()) {
    std::ranges::move(site.generator->check_moves(relocation, site, after),
                      std::back_inserter(work.findings));
  }
  check_unbuilt_pages(relocation, work);
  // With redirects, each such page is reported for the one that it lacks.
  if (relocation.view().publishing().adds_redirects) return;
  for (const Move& move : relocation.map().moves()) {
    const auto is_hidden = [&](const std::string& file) { return gets_hidden(relocation, file); };
    const auto below = relocation.view().files_under(move.from);
    const auto page = std::ranges::find_if(below, is_hidden);
    if (page == below.end() && !is_hidden(move.from)) continue;
    const std::string& first = page == below.end() ? move.from : *page;
    work.findings.push_back(
        {first, fmt::format("the site does not build this page as {}; choose another place",
                            after(first))});
  }
}

}  // namespace rewright::rules::move
