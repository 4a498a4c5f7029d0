#pragma once

#include <optional>

#include "lang/javascript/export_uses.h"
#include "rewright/finder/matches.h"

namespace rewright::lang::javascript {

struct ExportRename {
  ExportName from;
  std::optional<ExportName> to;  ///< Nothing for a ban.
  std::string new_home;          ///< The file or the specifier of `to`, if that is another module.
  bool is_home_a_package = false;
  bool renames_definition = false;
  bool keeps_imports = false;
};

/// The edits and findings in one script. `outside` is the rest of the page that it lies in.
/// Throws Error when the definition cannot take the new name.
std::vector<finder::Match> rename_in_script(const ExportRename& rename,
                                            const syntax::Document& script,
                                            std::string_view outside, const Exports& exports);

}  // namespace rewright::lang::javascript
