#pragma once

#include <string_view>

#include "rewright/rules/value.h"

// Checks of the names that a transform gives. Each throws a located Error.
namespace rewright::rules::python {

void check_identifier(std::string_view name, const Value& value);
void check_dotted_name(std::string_view name, const Value& value);

}  // namespace rewright::rules::python
