#pragma once

#include <set>
#include <string>
#include <vector>

#include "rules/move/link_repair.h"

// What moves mean for sites, beyond the links that can be followed.
namespace rewright::rules::move {

/// Where to look for the links that lead to a moved page without its file's name.
struct SiteTraces {
  explicit SiteTraces(const Relocation& relocation);

  /// Such a link holds one of these, in any case: the end of an old URL or id, or a new name that
  /// makes another ambiguous.
  std::set<std::string> names;
  /// Or its page lies in one of these, from where `../` leads to the page.
  std::set<std::string, std::less<>> folders;
};

/// Whether the moves take anything into a site, out of it or around in it.
bool concerns_site(const Relocation& relocation, const links::Site& site);

/// Tells a site's configuration of a folder that leaves its default place. Gives the span too.
std::vector<std::pair<Span, Repair>> repair_mounts(const links::Site& site,
                                                   const LinkingFile& config);

/// For words that no adapter knows as a link, in a site's settings, templates or pages: a finding
/// if they read as the path, URL or id that a page is about to lose.
Repair check_site_words(Span words, const LinkingFile& file);

/// A redirect from a URL that a page moves to would hide that page.
Repair check_redirect_source(std::string_view url, const links::Site& site,
                             const Relocation& relocation);

}  // namespace rewright::rules::move
