#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewright {

enum class CaseStyle : uint8_t { snake, kebab, camel, pascal };

/// The parts of a name: `HTTPServer` is HTTP and Server, `utf8Decode` is utf8 and Decode.
/// Whatever is not a letter or a digit only separates.
std::vector<std::string_view> name_parts(std::string_view name);

/// Writes a name in another style. Leading and trailing underscores stay.
std::string restyle(std::string_view name, CaseStyle style);

}  // namespace rewright
