#pragma once

#include "rules/move/relocation.h"

// What a move does beyond the text of files.
namespace rewright::rules::move {

/// Retargets the relative symlinks that would break, and reports those that it may not.
void mend_symlinks(const Relocation& relocation, TreeWork& work);
/// Reports code that parses, and will not in the language of its new name.
void check_languages(const Relocation& relocation, TreeWork& work);
/// Reports the files that a site's generator looks for by name, and will not find.
void check_sites(const Relocation& relocation, TreeWork& work);

}  // namespace rewright::rules::move
