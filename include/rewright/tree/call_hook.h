#pragma once

#include <functional>
#include <string_view>

namespace rewright::tree {

/// Sees each system call of a FileSystem before it is made, on the thread that makes it. A result
/// other than 0 is an errno that the call then fails with. This is how tests inject faults.
using CallHook = std::function<int(std::string_view call, std::string_view path)>;

}  // namespace rewright::tree
