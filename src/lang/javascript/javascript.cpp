#include "lang/javascript/javascript.h"

#include "lang/javascript/import_statements.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/moves.h"
#include "lang/javascript/specifiers.h"
#include "lang/javascript/symbols.h"
#include "lang/places.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::lang::javascript {
namespace {

class SpecifierResolver final : public ImportResolver {
 public:
  explicit SpecifierResolver(const TreeView& tree) : tree_(tree) {}

  std::vector<Import> imports_at(const syntax::Document& document,
                                 const std::vector<Span>& places) const override {
    std::vector<Import> imports;
    for (const auto& [span, kind, is_in_comment] : specifiers_in(document)) {
      if (kind != Specifier::Kind::module || is_in_comment || !touches(places, span)) continue;
      const std::string_view specifier = span.of(document.text());
      imports.push_back({span, std::string(specifier), target_of(document.path(), specifier)});
    }
    return imports;
  }

 private:
  Import::Target target_of(std::string_view importer, std::string_view specifier) const {
    if (!is_relative(specifier) ||
        leaves_root(normalize_path(join_path(parent_path(importer), specifier)))) {
      return Import::Target::unknown;
    }
    return leads_to_file(tree_, importer, specifier) ? Import::Target::found
                                                     : Import::Target::missing;
  }

  PresentTree tree_;
};

class JavaScript final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& document) const override { return is_script(document); }

  /// Looks for a quote and a dot, which is how every relative specifier starts.
  bool may_import_at(std::string_view text, const std::vector<Span>& places) const override {
    for (size_t dot = text.find('.'); dot <= places.back().end; dot = text.find('.', dot + 1)) {
      const char quote = byte_at(text, dot - 1);
      if (!is_one_of(quote, "\"'`")) continue;
      const Span body{dot, skip_while(text, dot, [&](char c) { return c != quote && c != '\n'; })};
      if (is_relative(body.of(text)) && touches(places, body)) return true;
    }
    return false;
  }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                            const ImportContext& context) const override {
    return read_import_statements(document, context);
  }

  std::vector<Imported> parse_imports(std::string_view statements) const override {
    return parse_as("typescript", statements);
  }

  std::unique_ptr<ImportResolver> import_resolver(const TreeView& tree) const override {
    return std::make_unique<SpecifierResolver>(tree);
  }

  std::vector<std::string_view> symbol_languages() const override {
    return {"javascript", "typescript"};
  }

  std::optional<BadName> check_name(std::string_view name, NameKind /*kind*/) const override {
    return check_export_name(name);
  }

  TreeWork rename_symbols(const TreeView& tree,
                          const std::vector<SymbolRename>& renames) const override {
    return plan_export_renames(tree, renames);
  }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    return follow_script_moves(tree, work);
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const JavaScript javascript;
  return javascript;
}

}  // namespace rewright::lang::javascript
