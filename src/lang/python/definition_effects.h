#pragma once

#include "lang/python/parcel.h"

namespace rewright::lang::python {

/// Reports what a definition's move may change without breaking an import.
void report_effects(const Parcel& parcel, const Home& from, const Home& to, const TreeView& tree,
                    TreeWork& work);

}  // namespace rewright::lang::python
