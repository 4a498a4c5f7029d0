#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/urls.h"

namespace rewright::links {

/// A directory that a link may start from.
struct Base {
  enum class Kind : uint8_t {
    own,
    root,
    site_root,
    sphinx_root,
    docs_dir,
    site_folder,
    include_directory
  };

  std::string directory;
  Kind kind = Kind::own;
  /// Not empty when it is only a guess that the link starts here: why.
  std::string_view doubt;
};

struct LinkTarget {
  Base base;
  std::string path;
  Ending ending;
};

/// Says where the links of one file lead. A *way* is a link's path, decoded.
class Resolver {
 public:
  Resolver(const LinkTree& tree, std::string_view file);

  /// The likeliest first.
  std::vector<Base> bases(Link::Kind kind, std::string_view way) const;
  /// The first file that the way leads to from one of `bases`.
  std::optional<LinkTarget> target(const std::vector<Base>& bases, Link::Kind kind,
                                   std::string_view way) const;
  /// The URL that a link stands for, if it is one of a site.
  std::optional<SiteUrl> url_of(const Link& link, std::string_view text) const;
  /// Whether a link that may be either is first taken as a path, and only then as a URL.
  bool takes_as_path(const Link& link, std::string_view way) const;
  /// Whether a hook of the site may take a link that leads nowhere for the name of a page.
  bool may_take_as_name(const Link& link) const;
  /// For the kinds that name a page by neither: the page, and names that may mean one from here.
  std::optional<std::string> named_page(Link::Kind kind, std::string_view name) const;
  std::vector<std::string> names_for(Link::Kind kind, std::string_view page,
                                     std::string_view old_name) const;

  /// `exact` takes no other reading of a link when its site's own leads nowhere.
  enum class Reading : bool { lenient, exact };
  /// The file that a link leads to by any of these; the file itself for a link that names none.
  std::optional<std::string> file_of(const Link& link, std::string_view text,
                                     Reading reading = Reading::lenient) const;
  /// For a URL under an address that the run was not told of, the option that would tell it.
  std::string_view missing_option(const Link& link, std::string_view text) const;

  /// The site that a link of this kind belongs to in this file, or null.
  const Site* site_for(Link::Kind kind) const;
  /// The one that publishes the file, or null.
  const Site* site() const { return site_; }
  /// The Sphinx site that holds the file, or null.
  const Site* sphinx_site() const { return sphinx_site_; }
  /// Null for a file that no site publishes.
  const Publication* publication() const;
  /// See Site::renames_readme.
  bool links_readme_as_index() const;

 private:
  const Address* address_of(std::string_view way) const;
  std::vector<Base> for_site(Link::Kind kind) const;
  std::vector<Base> site_roots() const;
  std::vector<Base> for_sphinx(bool is_absolute) const;
  std::vector<Base> for_include(std::string_view way, bool is_quoted) const;

  const LinkTree& tree_;
  std::string file_;
  Base own_;
  const Site* sphinx_site_;
  const Site* site_;
};

/// Where a way leads from a directory. A leading `/` stands for that directory.
std::string follow(std::string_view directory, std::string_view way);
/// The files that a wiki link may mean.
std::vector<std::string> wiki_pages(const LinkTree& tree, std::string_view from,
                                    std::string_view name);
/// Names that may mean `page` in a wiki link, those most like `old_name` first.
std::vector<std::string> wiki_names(std::string_view from, std::string_view page,
                                    std::string_view old_name);
/// True for the kinds that Resolver::named_page() takes.
bool names_page(Link::Kind kind);
/// A link's path, decoded.
std::string way_of(const Link& link, std::string_view text);

/// `path` as a link would name it: shortened as `old` was, where that works.
std::string short_name(std::string_view path, const LinkTarget& old, Link::Kind kind);
/// True for a file that links may name without its extension, or with another.
bool has_short_names(std::string_view path);
/// A page's path without its extension, as Sphinx names it. Empty for any other file.
std::string_view sphinx_page_name(std::string_view path);

}  // namespace rewright::links
