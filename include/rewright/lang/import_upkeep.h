#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/code.h"
#include "rewright/lang/file_imports.h"
#include "rewright/lang/neighbours.h"

namespace rewright::lang {

class ModuleSystem;

/// What a rule's `import` and `prune_imports` ask for.
struct ImportRule {
  std::map<const ModuleSystem*, std::vector<Imported>> wanted;
  bool prunes = false;
  /// An import that binds a name is added only where an edit writes that name.
  bool adds_only_used = false;

  /// Takes statements in each language that can read them. False when none can.
  bool add(std::string_view statements);
};

/// Why one of a rule's edits cannot be made.
struct ImportObstacle {
  finder::Code code = finder::Code::unsafe_edit;
  std::string reason;
};

using ImportObstacles = std::map<size_t, ImportObstacle>;

struct ImportChanges {
  /// By the index of the edit. With any, the rest is not filled in: ask again without those edits.
  ImportObstacles obstacles;
  std::string edited;  ///< The text after the rule's edits.
  EditSet edits;       ///< To `edited`.
  /// The rule has imports and edits this file's code, but has none in its language.
  bool lacks_language = false;
};

/// The edits to a file's imports that follow from a rule's `edits`. `neighbours` may be null.
ImportChanges follow_imports(const ImportRule& rule, std::string_view rule_id,
                             const syntax::Document& before, const EditSet& edits,
                             Neighbours* neighbours);

}  // namespace rewright::lang
