#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/python/migration.h"
#include "rewright/text/edit.h"

namespace rewright::lang::python {

/// What a definition's move means for the docs in its file. Doctests run with their module's names,
/// and roles are looked up among them.
struct MovedDocs {
  std::vector<Edit> edits;            ///< To the docs that go along.
  std::set<std::string> tested_with;  ///< The module's other names that their doctests use.
  bool keeps_old_name = false;        ///< One of those doctests has it where it is not edited.
  bool is_tested_elsewhere = false;   ///< A doctest that stays uses the name.
};

/// `lines` are the definition's in `file`, and `renamer` finds the uses of the migration's one
/// name.
MovedDocs read_moved_docs(const Migration& migration, const Finder& renamer,
                          const syntax::Document& file, const index::Module& module,
                          const std::vector<Span>& lines);

}  // namespace rewright::lang::python
