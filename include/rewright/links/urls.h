#pragma once

// Links that lead to a file by the URL that a site gives it.

#include <optional>
#include <string>
#include <string_view>

#include "rewright/links/link_tree.h"

namespace rewright::links {

/// A link that ends in `written` may mean a file, or a URL, that ends in `real`.
struct Ending {
  std::string_view written;
  std::string_view real;
};

/// A link's way, as a URL of a site.
struct SiteUrl {
  const Site* site = nullptr;
  std::string url;
  /// What the way has in the place of `start`: `/`, a base path or an address. Nothing when the
  /// way is relative.
  std::optional<std::string> lead;
  std::string start;  ///< The URL of the folder that the way starts from.
};

struct UrlTarget {
  std::string file;
  Ending ending;
};

/// The URL of the folder that a page's relative links start from.
std::string_view url_folder(std::string_view url);
/// Nothing for a way that climbs out of the site.
std::optional<SiteUrl> follow_url(const Site& site, std::string_view start, std::string_view way);
/// Servers take a URL with or without its last `/`, its `.html` or its `index.html`.
std::optional<UrlTarget> find_url(const LinkTree& tree, const Site& site, std::string_view url);
/// What is the same in the URLs that a server takes for one.
std::string_view url_stem(std::string_view url);

/// The way to `url` in the manner of `old_way`, which was read as `old`. Nothing when it lies
/// outside what the way's address stands for.
std::optional<std::string> way_to_url(std::string_view url, const SiteUrl& old,
                                      std::string_view old_way, Ending ending);

}  // namespace rewright::links
