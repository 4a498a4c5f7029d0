#pragma once

// Edits to the lists and maps of a configuration that keep its comments and layout.

#include <string>
#include <utility>
#include <vector>

#include "rewright/links/config.h"
#include "rewright/text/edit.h"

namespace rewright::links {

/// In double quotes, which YAML, TOML, Python and JavaScript all read alike.
std::string double_quoted(std::string_view value);
/// As a YAML scalar, in quotes only if it needs them.
std::string yaml_scalar(std::string_view value);

/// The text of an entry with other values in the place of some of its keys and scalars.
std::string copy_entry(std::string_view text, const Setting& model,
                       std::vector<std::pair<const Setting::Text*, std::string>> values);
/// An entry of a map in the style of its last one, or else with `separator` between the two.
std::string map_entry(std::string_view text, const Setting& map, const std::string& key,
                      const std::string& value, std::string_view separator);

/// Adds entries after an item of `holder`, laid out as that is.
Edit insert_entries(std::string_view text, const Setting& holder, const Setting& item,
                    const std::vector<std::string>& entries);
/// Adds them at the end. `lead` starts each in a YAML block that has none yet: "- " for a list.
Edit append_entries(std::string_view text, const Setting& holder,
                    const std::vector<std::string>& entries, std::string_view lead = "");
/// The same in a script, where empty brackets open up to hold one entry a line.
Edit append_entry_lines(std::string_view text, const Setting& holder,
                        const std::vector<std::string>& entries, std::string_view indent);
/// Adds lines at the end of the text.
Edit append_lines(std::string_view text, std::string lines);

/// What must go to remove an item: its lines if it has them to itself, and else its comma.
Span removal_of(std::string_view text, const Setting& item);

/// The list in `setting` that holds `span`, innermost first, and its item that does; or nulls.
std::pair<const Setting*, const Setting*> list_item_at(const Setting& setting, Span span);

}  // namespace rewright::links
