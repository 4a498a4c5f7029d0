#pragma once

#include <cstdint>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

namespace rewright::lang {

enum class ListKind : uint8_t {
  names,  ///< Those of one import.
  lines,  ///< Imports in a row, and a build file's entries.
};

/// Further edits to `after`, which move each edited entry of a list that was sorted to its place.
EditSet keep_sorted(const syntax::Document& before, const EditSet& edits,
                    const syntax::Document& after, ListKind kind);

}  // namespace rewright::lang
