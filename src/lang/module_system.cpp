#include "rewright/lang/module_system.h"

#include <algorithm>

#include "lang/build_files/build_files.h"
#include "lang/c/c.h"
#include "lang/go/go.h"
#include "lang/java/java.h"
#include "lang/javascript/javascript.h"
#include "lang/python/python.h"
#include "lang/rust/rust.h"
#include "rewright/syntax/tokens.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"

namespace rewright::lang {

bool ModuleSystem::may_import_at(std::string_view /*text*/,
                                 const std::vector<Span>& /*places*/) const {
  return false;
}

std::unique_ptr<ImportResolver> ModuleSystem::import_resolver(const TreeView& /*tree*/) const {
  return nullptr;
}

std::vector<Imported> ModuleSystem::parse_as(std::string_view language,
                                             std::string_view statements) const {
  const std::string text = std::string(trim(statements)) + "\n";
  const syntax::Document document("", text, syntax::language_named(language));
  const ImportContext alone;
  const std::unique_ptr<FileImports> imports = read_imports(document, alone);
  if (!imports || imports->items().empty()) return {};
  const auto is_of_import = [&](const syntax::Token& token) {
    return token.span().of(text) == ";" ||
           std::ranges::any_of(imports->lines(), [&](const ImportLine& line) {
             return line.is_anchor && line.declaration.contains(token.span());
           });
  };
  const bool is_whole = std::ranges::all_of(document.tokens().all, is_of_import) &&
                        !syntax::parse(text, *document.language()).has_error();
  return is_whole ? imports->items() : std::vector<Imported>();
}

std::optional<BadName> ModuleSystem::check_name(std::string_view /*name*/,
                                                NameKind /*kind*/) const {
  return BadName{"names cannot be renamed in this language", R"(use a "pattern" rule)"};
}

bool ModuleSystem::provides(std::string_view /*module*/, std::string_view /*symbol*/) const {
  return false;
}

TreeWork ModuleSystem::rename_symbols(const TreeView& /*tree*/,
                                      const std::vector<SymbolRename>& /*renames*/) const {
  return {};
}

TreeWork ModuleSystem::rename_parameters(const TreeView& /*tree*/,
                                         const ParameterRename& /*rename*/) const {
  return {};
}

std::unique_ptr<MoveFollower> ModuleSystem::follow_moves(const TreeView& /*tree*/,
                                                         TreeWork& /*work*/) const {
  return nullptr;
}

const std::vector<const ModuleSystem*>& module_systems() {
  static const std::vector<const ModuleSystem*> all = {
      &python::module_system(),     &javascript::module_system(), &go::module_system(),
      &java::module_system(),       &rust::module_system(),       &c::module_system(),
      &build_files::module_system()};
  return all;
}

const ModuleSystem* module_system_of(const syntax::Document& document) {
  for (const ModuleSystem* language : module_systems()) {
    if (language->reads(document)) return language;
  }
  return nullptr;
}

const ModuleSystem& default_module_system() { return python::module_system(); }

}  // namespace rewright::lang
