#pragma once

#include <string>
#include <string_view>

namespace rewright::discover::learning {

/// A line that opens the docstring, comment or fence that `lines`, from the middle of a file, seem
/// to start in. Empty when they seem to start outside all of these.
std::string missing_opener(std::string_view path, std::string_view lines);

}  // namespace rewright::discover::learning
