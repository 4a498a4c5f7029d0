#include "rewright/links/urls.h"

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

constexpr std::string_view index_file = "index.html";

/// Those with `.md` are for a folder whose generator is not known, where a URL is a path.
constexpr Ending served_endings[] = {{},
                                     {"", "/"},
                                     {"/", ""},
                                     {index_file, ""},
                                     {"", ".html"},
                                     {"/", ".html"},
                                     {"", ".md"},
                                     {"/", ".md"},
                                     {".html", ".md"},
                                     {"/", "/index.md"},
                                     {"/", "/README.md"}};

bool is_folder_url(std::string_view url) { return url.empty() || url.ends_with('/'); }

std::string with_written_ending(std::string url, std::string_view old_way, Ending ending) {
  if (old_way.ends_with(".html") && is_folder_url(url)) return url.append(index_file);
  const bool takes_slash = !is_folder_url(url) && !url.ends_with(".html");
  if (ending.real.empty()) return ending.written == "/" && takes_slash ? url + '/' : url;
  if (!url.ends_with(ending.real)) return url;
  return url.replace(url.size() - ending.real.size(), ending.real.size(), ending.written);
}

}  // namespace

std::string_view url_stem(std::string_view url) {
  if (file_name(url) == index_file) url.remove_suffix(index_file.size());
  if (url.ends_with('/')) url.remove_suffix(1);
  return url;
}

std::string_view url_folder(std::string_view url) { return url.substr(0, url.rfind('/') + 1); }

std::optional<SiteUrl> follow_url(const Site& site, std::string_view start, std::string_view way) {
  SiteUrl found{.site = &site, .start = std::string(start)};
  if (way.starts_with('/')) {
    found.lead = way.starts_with(site.base_path) ? site.base_path : "/";
    found.start.clear();
    way.remove_prefix(found.lead->size());
  }
  found.url = normalize_path(found.start + std::string(way));
  if (leaves_root(found.url)) return std::nullopt;
  const std::string_view last = way.substr(way.rfind('/') + 1);
  if (!found.url.empty() && (last.empty() || last == "." || last == "..")) found.url += '/';
  return found;
}

std::optional<UrlTarget> find_url(const LinkTree& tree, const Site& site, std::string_view url) {
  for (const Ending& ending : served_endings) {
    if (!url.ends_with(ending.written)) continue;
    std::string real(url.substr(0, url.size() - ending.written.size()));
    if (ending.written == index_file && !is_folder_url(real)) continue;
    if (const std::string* file = tree.file_at(site, real.append(ending.real))) {
      return UrlTarget{*file, ending};
    }
  }
  const std::string lower = site.ignores_case ? to_lowercase(url) : std::string(url);
  if (lower == url) return std::nullopt;
  std::optional<UrlTarget> found = find_url(tree, site, lower);
  return found && tree.publication(site, found->file).is_page ? found : std::nullopt;
}

std::optional<std::string> way_to_url(std::string_view url, const SiteUrl& old,
                                      std::string_view old_way, Ending ending) {
  const std::string written = with_written_ending(std::string(url), old_way, ending);
  if (old.lead) {
    if (!url.starts_with(old.start)) return std::nullopt;
    return *old.lead + written.substr(std::min(old.start.size(), written.size()));
  }
  const std::string start = normalize_path(old.start);
  std::string way = relative_path(normalize_path(written), start);
  if (!is_folder_url(url) && (way.empty() || file_name(way) == "..")) {
    // From `a/b/`, the page `a/b` is `../b`.
    way = join_path(relative_path(parent_path(url), start), file_name(url));
  }
  if (way.empty()) way = ".";
  if (old_way.starts_with("./") && !way.starts_with('.')) way.insert(0, "./");
  const bool had_slash = old_way.ends_with('/') || !file_name(old_way).starts_with('.');
  return is_folder_url(written) && had_slash ? way + '/' : way;
}

}  // namespace rewright::links
