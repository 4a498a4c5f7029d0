#pragma once

#include "lang/rust/new_places.h"
#include "rewright/lang/move_follower.h"

namespace rewright::lang::rust {

/// Mends the `mod` declarations and the paths in the file of `top`.
void repair_paths(const syntax::Document& file, const Module& top, const Crates& crates,
                  const NewPlaces& places, Repairs& repairs);

}  // namespace rewright::lang::rust
