#pragma once

#include <map>
#include <string>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/rule.h"

namespace rewright::discover::learning {

/// A statement for each thing that a text imports, with the name that it binds.
using Statements = std::map<std::string, std::string>;

struct Imports {
  Statements statements;
  std::map<std::string, std::string> modules;  ///< Where each name is taken from.
};

Imports imports_of(const std::string& path, std::string_view text);

/// As a name of its own, and not as a member.
bool has_name(const std::string& text, std::string_view name);

/// Where an import, or a name in one, changed and then went to its sorted place, makes the goal
/// have it where it stood. Returns whether there is any.
bool undo_sorting_of_imports(Excerpt& excerpt);

/// Gives rules the imports of the names that they bring in, and lets them prune, where that agrees
/// with the diff. A rule that then adds nothing goes.
void learn_imports(std::vector<LearnedRule>& rules, const std::vector<Excerpt>& excerpts);

}  // namespace rewright::discover::learning
