#include "lang/python/python.h"

#include "lang/python/import_resolver.h"
#include "lang/python/import_statements.h"
#include "lang/python/index/dotted.h"
#include "lang/python/index/module_table.h"
#include "lang/python/module_moves.h"
#include "lang/python/parameters.h"
#include "lang/python/snippet.h"
#include "lang/python/symbols.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"

namespace rewright::lang::python {
namespace {

/// Beyond ASCII, a name may hold letters, digits and marks, but no dash or sign.
bool is_one_word(std::string_view name) {
  size_t at = 0;
  while (is_word_at(name, at)) at += character_at(name, at).size;
  return at == name.size();
}

class Python final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& document) const override { return is_python(document); }

  bool may_import_at(std::string_view text, const std::vector<Span>& places) const override {
    return may_hold_import(text, places);
  }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                            const ImportContext& context) const override {
    return read_import_statements(document, context);
  }

  std::vector<Imported> parse_imports(std::string_view statements) const override {
    return trim(statements).ends_with(';') ? std::vector<Imported>()
                                           : parse_as("python", statements);
  }

  std::unique_ptr<ImportResolver> import_resolver(const TreeView& tree) const override {
    return make_import_resolver(tree);
  }

  std::vector<std::string_view> symbol_languages() const override { return {"python"}; }

  std::optional<BadName> check_name(std::string_view name, NameKind kind) const override {
    const bool is_any_method = kind == NameKind::callable && name.starts_with("*.");
    if (is_any_method) name.remove_prefix(2);
    if (is_any_method || kind == NameKind::parameter) {
      if (!index::dotted::is_identifier(name)) {
        return BadName{in_quotes(name) + " is not a Python name", "use only letters, digits and _"};
      }
    } else if (!index::dotted::is_valid(name)) {
      return BadName{
          in_quotes(name) + " is not a dotted Python name",
          R"(write it as it would be imported, such as package.module.function, or give its "language")"};
    }
    for (const std::string_view part : split(name, '.')) {
      if (!is_one_word(part)) {
        return BadName{in_quotes(part) + " is not a Python name", "use only letters, digits and _"};
      }
      if (index::ModuleTable::is_keyword(part) || part == "__debug__") {
        return BadName{in_quotes(part) + " is a keyword in Python", "choose another name"};
      }
    }
    return std::nullopt;
  }

  bool provides(std::string_view module, std::string_view symbol) const override {
    return index::dotted::is_under(symbol, module);
  }

  TreeWork rename_symbols(const TreeView& tree,
                          const std::vector<SymbolRename>& renames) const override {
    return plan_symbol_renames(tree, renames);
  }

  TreeWork rename_parameters(const TreeView& tree, const ParameterRename& rename) const override {
    return plan_parameter_rename(tree, rename);
  }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    follow_module_moves(tree, work);
    return nullptr;
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const Python python;
  return python;
}

}  // namespace rewright::lang::python
