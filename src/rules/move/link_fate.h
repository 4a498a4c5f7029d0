#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rules/move/link_bases.h"

namespace rewright::rules::move {

/// What the moves do to one link.
struct Fate {
  enum class Kind : uint8_t {
    unresolved,  ///< It led nowhere before.
    intact,
    rewritten,  ///< `text` takes its place.
    broken,     ///< `text` says why nothing can.
    banned,
  };

  Kind kind = Kind::unresolved;
  std::string text;
};

Fate fate_of(const links::Link& link, std::string_view text, const LinkBases& bases,
             const Relocation& relocation);

/// For a toctree pattern. A page that the pattern no longer finds gets an entry of its own.
Fate fate_of_glob(const links::Link& link, const syntax::Document& document, const LinkBases& bases,
                  const Relocation& relocation);

/// For a link that MkDocs passes on as it is, so that it starts at the built page: `b/` for `b.md`.
Fate fate_in_built_site(const links::Link& link, const syntax::Document& document,
                        const Relocation& relocation);

/// A page's path without its extension, as Sphinx names it. Empty for any other file.
std::string_view sphinx_page_name(std::string_view path);

/// True for a file that links may name without its extension, or with another.
bool has_short_names(std::string_view path);

}  // namespace rewright::rules::move
