#include "rewright/lang/module_system.h"

#include "lang/javascript/javascript.h"
#include "lang/python/python.h"

namespace rewright::lang {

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

void ModuleSystem::follow_moves(const TreeView& /*tree*/, TreeWork& /*work*/) const {}

const std::vector<const ModuleSystem*>& module_systems() {
  static const std::vector<const ModuleSystem*> all = {&python::module_system(),
                                                       &javascript::module_system()};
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
