#pragma once

#include <memory>

#include "rewright/rules/value.h"

namespace rewright::spec {

/// Reads JSON with comments and trailing commas. Throws a located Error, also for a duplicate key.
rules::Value parse_json(const std::shared_ptr<const Source>& source);

}  // namespace rewright::spec
