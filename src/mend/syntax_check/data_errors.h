#pragma once

#include <optional>
#include <string_view>

// The offset of the first error that each format's library finds.
namespace rewright::mend {

/// `is_relaxed` allows comments, and a comma after the last item.
std::optional<size_t> first_json_error(std::string_view text, bool is_relaxed);
std::optional<size_t> first_json_lines_error(std::string_view text);
std::optional<size_t> first_yaml_error(std::string_view text);
std::optional<size_t> first_toml_error(std::string_view text);
std::optional<size_t> first_xml_error(std::string_view text);

}  // namespace rewright::mend
