#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/move_map.h"
#include "rewright/finder/tree_rule.h"

namespace rewright::lang {

using finder::Code;
using finder::Finder;
using finder::Matches;
using finder::Move;
using finder::MoveMap;
using finder::PathFinding;
using finder::TreeView;
using finder::TreeWork;

/// One pair of a `symbol` rule.
struct SymbolRename {
  std::string from;
  std::optional<std::string> to;  ///< Nothing for a ban.
  std::string import;             ///< The module to import for `to`. Empty to work it out.
};

/// A `parameter` rule.
struct ParameterRename {
  /// Old names to new ones. Nothing as the new name is a ban.
  std::map<std::string, std::optional<std::string>, std::less<>> pairs;
  std::vector<std::string> callables;
  bool renames_strings = false;
};

/// What a name in a transform stands for.
enum class NameKind : uint8_t { symbol, parameter, callable };

/// Why a name cannot be used.
struct BadName {
  std::string message;
  std::string advice;
};

/// How one language's files name and import each other. A language overrides what it supports.
/// Each lives for ever, and threads share it.
class ModuleSystem {
 public:
  virtual ~ModuleSystem() = default;

  virtual std::optional<BadName> check_name(std::string_view name, NameKind kind) const;
  /// Whether importing `module` makes `symbol` reachable.
  virtual bool provides(std::string_view module, std::string_view symbol) const;

  // These throw Error to refuse the run. `tree` outlives the work.
  virtual TreeWork rename_symbols(const TreeView& tree,
                                  const std::vector<SymbolRename>& renames) const;
  virtual TreeWork rename_parameters(const TreeView& tree, const ParameterRename& rename) const;
  /// Adds what keeps imports working across `work.moves`.
  virtual void follow_moves(const TreeView& tree, TreeWork& work) const;
};

const std::vector<const ModuleSystem*>& module_systems();
/// The one that `symbol` and `parameter` rules use.
const ModuleSystem& default_module_system();

}  // namespace rewright::lang
