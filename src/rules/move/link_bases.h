#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/links.h"
#include "rules/move/relocation.h"

namespace rewright::rules::move {

/// A directory that a link may start from.
struct Base {
  std::string before;
  std::string after;
  /// Where there is one, the directory that the target must still lie in afterwards.
  std::optional<std::string> bound;
  std::string_view bound_name;
  /// Not empty when it is only a guess that the link starts here: why.
  std::string_view doubt;
};

/// The directories that the links of one file start from.
class LinkBases {
 public:
  LinkBases(const Relocation& relocation, const syntax::Document& document);

  /// The likeliest first.
  std::vector<Base> of(links::Link::Kind kind, std::string_view path) const;

  const Base& own_directory() const { return own_; }
  /// Only for an MkDocs configuration.
  const Base& mkdocs_pages() const { return mkdocs_pages_; }

 private:
  Base bounded(std::string_view directory, std::string_view name) const;
  Base sphinx_root(std::string_view directory) const;
  std::vector<Base> site_roots() const;
  std::vector<Base> for_sphinx(bool is_page, bool is_absolute) const;
  std::vector<Base> for_include(std::string_view path, bool is_quoted) const;

  const Relocation& relocation_;
  Base own_;
  Base mkdocs_pages_;
  std::optional<Base> sphinx_root_;
};

/// Writes the way from a base to `target` afterwards, in the style of the old way there: with its
/// leading `/` or `./`, its trailing `/`, and any detour through a directory above.
std::string reroute(std::string_view old_way, const Base& base, std::string_view target,
                    const Relocation& relocation);

/// Where a link's path leads from a directory. A leading `/` stands for that directory.
std::string follow(std::string_view directory, std::string_view way);

}  // namespace rewright::rules::move
