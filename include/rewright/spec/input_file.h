#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rewright/text/source.h"

namespace rewright::spec {

/// Reads and decodes a transform or a dictionary; `what` is its name in messages. Pipes work too.
/// Throws Error.
std::shared_ptr<const Source> read_input_file(const std::string& path, std::string_view what);

/// Where Python packages may be installed: around each `codespell` on PATH, then the usual places.
std::vector<std::string> python_prefixes();
/// The path of codespell's dictionary under the first prefix that has one, or empty.
std::string find_codespell_dictionary(const std::vector<std::string>& prefixes);

}  // namespace rewright::spec
