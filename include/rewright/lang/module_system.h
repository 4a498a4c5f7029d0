#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/move_map.h"
#include "rewright/finder/tree_rule.h"
#include "rewright/lang/file_imports.h"
#include "rewright/lang/imports.h"
#include "rewright/lang/move_follower.h"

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
  std::optional<std::string> to;    ///< Nothing for a ban.
  std::string import;               ///< The module to import for `to`. Empty to work it out.
  std::optional<Imported> binding;  ///< Or the item of a statement, by whose name `to` is written.
  bool keeps_imports = false;       ///< Also those that lose their last use.
  bool moves_definition = false;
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

  /// Whether the document is written in this language.
  virtual bool reads(const syntax::Document& document) const = 0;
  /// False when no import touches `places`, which are in order, apart, and at least one. It is
  /// asked about every edited file, so it must not lex or parse.
  virtual bool may_import_at(std::string_view text, const std::vector<Span>& places) const;
  /// It reads nothing until it is asked. `tree` outlives it. Null where none is known.
  virtual std::unique_ptr<ImportResolver> import_resolver(const TreeView& tree) const;

  /// Both outlive the result, which is null for code whose imports cannot be told.
  virtual std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                                    const ImportContext& context) const = 0;
  /// What a rule's `import` asks for. Empty unless it is all imports in this language.
  virtual std::vector<Imported> parse_imports(std::string_view statements) const = 0;

  /// What a `symbol` rule's `language` calls it. None when it renames nothing.
  virtual std::vector<std::string_view> symbol_languages() const { return {}; }
  virtual std::optional<BadName> check_name(std::string_view name, NameKind kind) const;
  /// Whether importing `module` makes `symbol` reachable.
  virtual bool provides(std::string_view module, std::string_view symbol) const;

  // These throw Error to refuse the run. `tree` outlives the work.
  virtual TreeWork rename_symbols(const TreeView& tree,
                                  const std::vector<SymbolRename>& renames) const;
  virtual TreeWork rename_parameters(const TreeView& tree, const ParameterRename& rename) const;
  /// Keeps imports working across `work.moves`: by what it returns, which may be null, and by the
  /// finders and findings that it adds.
  virtual std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const;

 protected:
  /// parse_imports() by the grammar of the language with that name.
  std::vector<Imported> parse_as(std::string_view language, std::string_view statements) const;
};

const std::vector<const ModuleSystem*>& module_systems();
/// Null when no module system reads the document.
const ModuleSystem* module_system_of(const syntax::Document& document);
/// The one that `parameter` rules use, and `symbol` rules that name no language.
const ModuleSystem& default_module_system();

}  // namespace rewright::lang
