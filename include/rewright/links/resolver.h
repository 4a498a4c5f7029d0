#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/link_tree.h"

namespace rewright::links {

/// A directory that a link may start from.
struct Base {
  enum class Kind : uint8_t { own, root, site_root, sphinx_root, docs_dir, include_directory };

  std::string directory;
  Kind kind = Kind::own;
  /// Not empty when it is only a guess that the link starts here: why.
  std::string_view doubt;
};

/// A link that ends in `written` may mean a file that ends in `real`.
struct Ending {
  std::string_view written;
  std::string_view real;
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
  /// For a link that MkDocs passes on as it is, and that so starts at the built page.
  std::optional<std::string> target_in_built_site(Link::Kind kind, std::string_view way) const;
  /// The file that a link leads to by either; the file itself for a link that names none.
  std::optional<std::string> file_of(const Link& link, std::string_view text) const;

  /// The Sphinx site that holds the file, or null.
  const Site* sphinx_site() const { return sphinx_site_; }
  /// The site that the file is a page of, if its pages are served as directories; else null.
  const Site* built_site() const { return built_site_; }

 private:
  std::vector<Base> site_roots() const;
  std::vector<Base> for_sphinx(bool is_absolute) const;
  std::vector<Base> for_include(std::string_view way, bool is_quoted) const;

  const LinkTree& tree_;
  std::string file_;
  Base own_;
  const Site* sphinx_site_;
  const Site* built_site_;
};

/// Where a way leads from a directory. A leading `/` stands for that directory.
std::string follow(std::string_view directory, std::string_view way);
/// The address at which a site with directory URLs serves a file.
std::string served_at(std::string_view path);

/// `path` as a link would name it: shortened as `old` was, where that works.
std::string short_name(std::string_view path, const LinkTarget& old, Link::Kind kind);
/// True for a file that links may name without its extension, or with another.
bool has_short_names(std::string_view path);
/// A page's path without its extension, as Sphinx names it. Empty for any other file.
std::string_view sphinx_page_name(std::string_view path);

}  // namespace rewright::links
