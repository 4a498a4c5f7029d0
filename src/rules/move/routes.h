#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rewright/links/resolver.h"
#include "rules/move/relocation.h"

namespace rewright::rules::move {

/// The directory that a link starts from, before and after the moves.
struct Origin {
  std::string before;
  std::string after;
  /// Where there is one, the directory that the target must still lie in afterwards.
  std::optional<std::string> bound;
  std::string_view bound_name;
};

/// A file whose links are being repaired.
class LinkingFile {
 public:
  LinkingFile(const Relocation& moves, const syntax::Document& file)
      : LinkingFile(moves, file, moves.after(file.path())) {}
  /// For text that goes into the file at `destination`.
  LinkingFile(const Relocation& moves, const syntax::Document& file, std::string destination);

  Origin origin_of(const links::Base& from, links::Link::Kind kind) const;

  const Relocation& relocation;
  const syntax::Document& document;
  const std::string new_path;
  const links::Resolver resolver;
  const Origin own_directory;

 private:
  Origin bounded(std::string_view directory, std::string_view name) const;
  Origin sphinx_root(std::string_view directory) const;
};

/// Writes the way from an origin to `target` afterwards, in the style of the old way there: with
/// its leading `/` or `./`, its trailing `/`, and any detour through a directory above.
std::string reroute(std::string_view old_way, const Origin& origin, std::string_view target,
                    const Relocation& relocation);

}  // namespace rewright::rules::move
