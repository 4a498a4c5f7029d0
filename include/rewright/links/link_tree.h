#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/links/site.h"

namespace rewright::links {

/// Where a part of a site is published.
struct Address {
  std::string start;  ///< The host and path, with a `/` at the end.
  size_t site = 0;    ///< An index into LinkTree::sites().
  std::string route;  ///< The site's URL that `start` stands for.
  /// Empty if the run was told of it. Else only the site's configuration says so, and this is the
  /// option that would.
  std::string option;
};

/// A tree as links see it: through symlinks, and with its sites. Paths are normalised.
/// Threads may share it.
class LinkTree {
 public:
  /// Paths that are `presumed` count as being there.
  explicit LinkTree(const finder::TreeView& view,
                    std::function<bool(std::string_view path)> presumed = {});
  /// A tree with the sites of `model`, in the same order, at the paths that `moved` gives.
  LinkTree(const finder::TreeView& view, const LinkTree& model, const Generator::PathMap& moved);

  const finder::TreeView& view() const { return view_; }
  bool exists(std::string_view path) const;
  bool is_directory(std::string_view path) const;
  std::vector<std::string_view> files_named(std::string_view name) const;
  /// Those whose paths end in all of these names, as `src/net/a.h` does in `net/a.h`. Any that are
  /// of interest come first.
  const std::vector<std::string_view>& files_ending_in(std::string_view way) const;

  /// Sorted.
  const std::vector<finder::Symlink>& symlinks() const { return symlinks_; }
  /// The first symlink that a path goes through, or null.
  const finder::Symlink* symlink_above(std::string_view path) const;
  /// Through the symlinks above it.
  std::string real_path(std::string_view path) const;
  /// The same, and on through the one that it may itself be.
  std::string real_file(std::string_view path) const;

  const std::vector<Site>& sites() const { return sites_; }
  size_t index_of(const Site& site) const { return static_cast<size_t>(&site - sites_.data()); }
  /// The innermost site that publishes a path's folder, or null. `generator` may be null, for any.
  const Site* site_of(std::string_view path, const Generator* generator = nullptr) const;
  /// That, or else the innermost site whose home holds the path.
  const Site* site_around(std::string_view path, const Generator* generator = nullptr) const;
  /// The longest first.
  const std::vector<Address>& addresses() const { return addresses_; }

  const Publication& publication(const Site& site, std::string_view path) const;
  /// The file that has exactly this URL, or null. Of a folder that is listed at one, its path.
  const std::string* file_at(const Site& site, std::string_view url) const;
  /// Every URL of a site, with its file.
  const std::map<std::string, std::string, std::less<>>& urls_of(const Site& site) const;
  /// Whether a redirect of the site leads on from this URL.
  bool is_redirected(const Site& site, std::string_view url) const;
  /// As urls_of(), for the names that Generator::id_of() gives. Several mounts may have one.
  const std::multimap<std::string, std::string, std::less<>>& ids_of(const Site& site) const;

  /// links_in(), with the URLs under addresses() wherever they stand.
  std::vector<Link> links_in(const syntax::Document& document) const;

 protected:
  std::function<bool(std::string_view path)> is_of_interest_;  ///< May be empty.

 private:
  /// The files with one ending, and the same by the folder that comes before it.
  struct Namesakes {
    std::vector<std::string_view> files;
    std::map<std::string_view, Namesakes> by_folder;
  };

  /// What is worked out about a site on first need.
  struct Index {
    std::mutex mutex;
    std::map<std::string, Publication, std::less<>> publications;
    std::once_flag has_urls;
    std::map<std::string, std::string, std::less<>> urls;
    std::once_flag has_redirects;
    std::set<std::string, std::less<>> redirected;  ///< As url_stem() has them.
    std::vector<std::string> redirected_folders;    ///< By a rule with a wildcard.
    std::once_flag has_ids;
    std::multimap<std::string, std::string, std::less<>> ids;
  };

  finder::TreeView::Kind kind(std::string_view path) const;
  void find_sites();
  void find_addresses();

  const finder::TreeView& view_;
  std::function<bool(std::string_view)> presumed_;
  std::vector<finder::Symlink> symlinks_;
  mutable std::mutex namesakes_mutex_;
  mutable std::map<std::string, Namesakes, std::less<>> namesakes_;
  std::vector<Site> sites_;
  std::vector<Address> addresses_;
  mutable std::vector<Index> indexes_;  ///< One for each site.
  mutable std::once_flag indexed_;
  /// Chains of the files whose names have one hash, each as its index plus one. A map would take
  /// ten times as long to fill, and most runs look up a few names.
  mutable std::vector<size_t> first_by_hash_;
  mutable std::vector<size_t> next_by_hash_;
};

}  // namespace rewright::links
