#include "lang/imports/renames.h"

#include <set>

#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::lang {

void require_independent(const std::vector<SymbolRename>& renames) {
  std::set<std::string_view> names;
  for (const SymbolRename& rename : renames) names.insert(rename.from);
  for (const SymbolRename& rename : renames) {
    if (!rename.to || rename.to == rename.from || names.insert(*rename.to).second) continue;
    fail("{} stands in two pairs\n  help: give each of them a rule of its own",
         in_quotes(*rename.to));
  }
}

}  // namespace rewright::lang
