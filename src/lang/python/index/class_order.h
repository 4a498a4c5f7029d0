#pragma once

#include <vector>

#include "lang/python/index/meaning.h"

namespace rewright::lang::python::index {

/// The merge of C3: next comes the first head that is in no order's tail. Python refuses a class
/// whose orders disagree, but here bases may be alternatives, so the first head is then taken.
Meanings merge_orders(std::vector<Meanings> orders);

}  // namespace rewright::lang::python::index
