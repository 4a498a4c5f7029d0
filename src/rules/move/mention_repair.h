#pragma once

#include "rewright/links/mentions.h"
#include "rules/move/link_repair.h"

namespace rewright::rules::move {

/// The mention that starts with a move's source, which stands at `source`.
std::optional<links::Mention> mention_at(Span source, const syntax::Document& document,
                                         const Relocation& relocation);

/// What the moves do to a path that may start at the root. `span` narrows to what changes.
/// A mention that is `in_dead_link` counts only if the file that it names is there.
Repair repair_mention(const links::Mention& mention, Span& span, bool in_dead_link,
                      const syntax::Document& document, const Relocation& relocation);

/// For a move's source that stands in a URL of this very repository on a forge, or after its name.
Repair check_path_from_outside(Span source, const syntax::Document& document,
                               const Relocation& relocation);

}  // namespace rewright::rules::move
