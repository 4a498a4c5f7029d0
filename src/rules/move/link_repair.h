#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rules/move/routes.h"

namespace rewright::rules::move {

/// What the moves do to one link.
struct Repair {
  enum class Kind : uint8_t {
    unresolved,  ///< It led nowhere before.
    intact,
    rewritten,  ///< `text` takes its place.
    broken,     ///< `text` says why nothing can.
    banned,
  };

  Kind kind = Kind::unresolved;
  std::string text;
  Code code = Code::broken_link;  ///< Of one that is broken.

  static Repair broken(std::string reason) { return {Kind::broken, std::move(reason)}; }
  static Repair unwritable(std::string_view written, std::string_view way);
};

/// With a `new_target`, the link must lead there, and not to where its own target goes.
Repair repair_link(const links::Link& link, const LinkingFile& file,
                   std::string_view new_target = {});

/// The `page` of ``:ref:`page:Title` ``, as a link of its own, or nothing.
std::optional<links::Link> page_in_label(const links::Link& link, const LinkingFile& file);

/// For a toctree pattern. A page that the pattern no longer finds gets an entry of its own.
Repair repair_glob(const links::Link& link, const LinkingFile& toctree);
bool glob_finds(const links::Link& link, const LinkingFile& toctree, std::string_view file);

}  // namespace rewright::rules::move
