#pragma once

#include <memory>

#include "rewright/rules/finders.h"
#include "rules/move/relocation.h"

namespace rewright::rules::move {

/// Finds the references that the moves would break, to moved files and in them, and mends them.
std::shared_ptr<const Finder> make_reference_finder(std::shared_ptr<const Relocation> relocation);

}  // namespace rewright::rules::move
