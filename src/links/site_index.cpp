// What a LinkTree knows of its sites: where they are, where they are published, and their URLs.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rewright/links/link_tree.h"
#include "rewright/links/urls.h"
#include "rewright/syntax/c_files.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::links {
namespace {

std::string without_scheme(std::string_view url) {
  const size_t host = url.find("//");
  std::string start(host == url.npos ? url : url.substr(host + 2));
  return start.ends_with('/') ? start : start + '/';
}

/// Where a URL ends in running text. A sentence's punctuation is no part of it.
size_t end_of_url(std::string_view text, size_t at) {
  const size_t end = skip_while(
      text, at, [](char c) { return !is_space(c) && !is_one_of(c, "\"'`<>()[]{}|\\*"); });
  return std::max(at, skip_back_while(text, end, [](char c) { return is_one_of(c, ".,;:!?_"); }));
}

void add_published_links(std::string_view text, const Address& address, std::vector<Link>& found) {
  const std::string_view start = address.start;
  for (size_t at = text.find(start); at != text.npos; at = text.find(start, at + start.size())) {
    const size_t rest = at + start.size();
    if (!text.substr(0, at).ends_with("//")) continue;
    const size_t end = end_of_url(text, rest);
    // The address alone names the site and not its first page, and a variable may end in anything.
    if (end == rest || is_one_of(byte_at(text, end), "{*")) continue;
    const std::string_view tail = Span{rest, end}.of(text);
    Link link{{at, std::min(end, rest + std::min(tail.find_first_of("?#"), tail.size()))},
              Link::Kind::published,
              Link::Quoting::url};
    if (const size_t hash = tail.find('#'); hash != tail.npos) link.anchor = {rest + hash + 1, end};
    found.push_back(link);
  }
}

}  // namespace

const Mount* Site::mount_of(std::string_view path) const {
  const Mount* innermost = nullptr;
  for (const Mount& mount : mounts) {
    if (!is_within(path, mount.folder)) continue;
    if (innermost == nullptr || mount.folder.size() > innermost->folder.size()) innermost = &mount;
  }
  return innermost;
}

const Mount* Site::mount_listed_by(std::string_view list) const {
  const auto mount = std::ranges::find(mounts, list, &Mount::list);
  return mount == mounts.end() ? nullptr : &*mount;
}

void LinkTree::find_sites() {
  std::vector<std::string_view> host_files;
  const std::span<const Generator* const> all = generators();
  for (const std::string& file : view_.files()) {
    if (syntax::is_named_as_c(file)) continue;
    const std::string_view name = file_name(file);
    if (name == "_redirects") host_files.emplace_back(file);
    for (const Generator* generator : all) {
      if (!generator->is_config_name(name)) continue;
      if (std::optional<Site> site = generator->read_site(file, view_)) {
        site->generator = generator;
        site->config = file;
        site->root = site->mounts.at(0).folder;
        sites_.push_back(std::move(*site));
      }
    }
  }
  // Of two for the same pages, as mkdocs.yml and mkdocs.ci.yml, the plainer one comes first.
  std::ranges::stable_sort(sites_, {}, [](const Site& site) { return site.config.size(); });
  for (const std::string_view file : host_files) {
    if (const Site* site = site_around(file)) sites_[index_of(*site)].host_redirect_file = file;
  }
}

void LinkTree::find_addresses() {
  for (const auto& [folder, url] : view_.publishing().addresses) {
    const auto at_home = std::ranges::find(sites_, folder, &Site::home);
    const Site* site = at_home != sites_.end() ? &*at_home : site_of(folder);
    if (site == nullptr) {
      sites_.push_back(plain_folder().read_site(folder, view_).value());
      site = &sites_.back();
    }
    std::string route;
    if (const Mount* mount = folder == site->home ? nullptr : site->mount_of(folder)) {
      route = mount->route + relative_path(folder, mount->folder);
      if (!route.empty() && !route.ends_with('/')) route += '/';
    }
    std::string start = without_scheme(url);
    // The site's own address was given for a folder that lies further in.
    if (!site->address.empty() && start == without_scheme(site->address)) route.clear();
    addresses_.push_back({std::move(start), index_of(*site), std::move(route)});
  }
  for (const Site& site : sites_) {
    if (site.address.find("://") == std::string::npos) continue;
    const std::string& folder = site.mounts[0].route.empty() ? site.root : site.home;
    addresses_.push_back(
        {without_scheme(site.address), index_of(site), "",
         fmt::format("--site {}={}", folder.empty() ? "." : folder, site.address)});
  }
  std::ranges::stable_sort(addresses_, [](const Address& a, const Address& b) {
    return a.start.size() > b.start.size();
  });
}

const Site* LinkTree::site_of(std::string_view path, const Generator* generator) const {
  const Site* innermost = nullptr;
  size_t depth = 0;
  for (const Site& site : sites_) {
    if (generator != nullptr && site.generator != generator) continue;
    const Mount* mount = site.mount_of(path);
    if (mount == nullptr || (innermost != nullptr && mount->folder.size() <= depth)) continue;
    innermost = &site;
    depth = mount->folder.size();
  }
  return innermost;
}

const Site* LinkTree::site_around(std::string_view path, const Generator* generator) const {
  if (const Site* own = site_of(path, generator)) return own;
  const Site* innermost = nullptr;
  for (const Site& site : sites_) {
    if ((generator != nullptr && site.generator != generator) || !is_within(path, site.home))
      continue;
    if (innermost == nullptr || site.home.size() > innermost->home.size()) innermost = &site;
  }
  return innermost;
}

const Publication& LinkTree::publication(const Site& site, std::string_view path) const {
  Index& index = indexes_[index_of(site)];
  {
    const std::lock_guard lock(index.mutex);
    const auto known = index.publications.find(path);
    if (known != index.publications.end()) return known->second;
  }
  // Without the lock, since a file's URL may follow from another's.
  const Mount* mount = site.mount_of(path);
  Publication found;
  if (mount != nullptr && mount->kind == Mount::Kind::files) {
    found.url = mount->route + relative_path(path, mount->folder);
  } else if (mount != nullptr && (site.unpublished.empty() ||
                                  !site.unpublished.matches(relative_path(path, mount->folder)))) {
    found = site.generator->publish(*this, site, *mount, path);
  }
  const std::lock_guard lock(index.mutex);
  return index.publications.emplace(path, std::move(found)).first->second;
}

const std::map<std::string, std::string, std::less<>>& LinkTree::urls_of(const Site& site) const {
  Index& index = indexes_[index_of(site)];
  std::call_once(index.has_urls, [&] {
    const auto add = [&](std::string_view path) {
      if (const auto& url = publication(site, path).url) index.urls.emplace(*url, path);
    };
    for (const Mount& mount : site.mounts) {
      for (const std::string& file : view_.files_under(mount.folder)) add(file);
    }
    for (const finder::Symlink& symlink : symlinks_) add(symlink.path);
    // A generator may list a top folder that has no index.
    for (const Mount& mount : site.mounts) {
      if (mount.kind != Mount::Kind::docs) continue;
      std::string_view last;
      for (const std::string_view file : view_.files_under(mount.folder)) {
        const std::string_view top = file.substr(0, file.find('/', mount.folder.size() + 1));
        if (top != file && std::exchange(last, top) != top) add(top);
      }
    }
  });
  return index.urls;
}

const std::string* LinkTree::file_at(const Site& site, std::string_view url) const {
  const auto& urls = urls_of(site);
  const auto found = urls.find(url);
  return found == urls.end() ? nullptr : &found->second;
}

bool LinkTree::is_redirected(const Site& site, std::string_view url) const {
  Index& index = indexes_[index_of(site)];
  std::call_once(index.has_redirects, [&] {
    const auto add = [&](const RedirectStore& store, const std::string& file) {
      view_.read(file, [&](const syntax::Document& document) {
        for (const Redirect& redirect : store.redirects_in(site, document)) {
          const size_t wildcard = redirect.url.find_first_of("*:");
          if (wildcard == std::string::npos) index.redirected.emplace(url_stem(redirect.url));
          // A rule for every URL only names the page that says "not found".
          if (wildcard != std::string::npos && wildcard > 0) {
            index.redirected_folders.push_back(redirect.url.substr(0, wildcard));
          }
        }
      });
    };
    add(*site.generator, site.redirect_file);
    add(host_redirects(), site.host_redirect_file);
    if (!site.generator->keeps_redirects_in_pages()) return;
    for (const auto& [own_url, file] : urls_of(site)) {
      for (const std::string& alias : publication(site, file).aliases)
        index.redirected.emplace(url_stem(alias));
    }
  });
  return index.redirected.contains(url_stem(url)) ||
         std::ranges::any_of(index.redirected_folders,
                             [&](const std::string& start) { return url.starts_with(start); });
}

const std::multimap<std::string, std::string, std::less<>>& LinkTree::ids_of(
    const Site& site) const {
  Index& index = indexes_[index_of(site)];
  std::call_once(index.has_ids, [&] {
    for (const Mount& mount : site.mounts) {
      if (mount.kind != Mount::Kind::docs) continue;
      for (const std::string& file : view_.files_under(mount.folder)) {
        if (site.mount_of(file) != &mount) continue;
        std::string id = site.generator->id_of(*this, site, mount, file);
        if (!id.empty()) index.ids.emplace(std::move(id), file);
      }
    }
  });
  return index.ids;
}

std::vector<Link> LinkTree::links_in(const syntax::Document& document) const {
  std::vector<Link> found = links::links_in(document);
  for (const Site& site : sites_) {
    // One that is known by its name has been read already.
    if (std::ranges::count(site.named_lists, document.path()) == 0 ||
        site.generator->is_list(document.path()))
      continue;
    site.generator->add_list_links(document, found);
    syntax::sort_links(found);
  }
  std::vector<Link> published;
  for (const Address& address : addresses_) {
    add_published_links(document.text(), address, published);
  }
  if (published.empty()) return found;
  std::erase_if(found, [](const Link& link) { return link.kind == Link::Kind::external; });
  found.insert(found.end(), published.begin(), published.end());
  syntax::sort_links(found);
  return found;
}

}  // namespace rewright::links
