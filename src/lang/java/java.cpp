#include "lang/java/java.h"

#include <algorithm>

#include "lang/imports/bindings.h"
#include "lang/java/symbols.h"
#include "lang/java/type_changes.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::java {
namespace {

constexpr BindingRules rules{
    .declarations =
        "class_declaration.name interface_declaration.name enum_declaration.name "
        "record_declaration.name annotation_type_declaration.name method_declaration.name "
        "variable_declarator.name formal_parameter.name catch_formal_parameter.name "
        "enum_constant.name resource.name type_parameter inferred_parameters "
        "lambda_expression.parameters",
    .scopes =
        "block class_body interface_body enum_body annotation_type_body class_declaration "
        "interface_declaration record_declaration method_declaration constructor_declaration "
        "constructor_body lambda_expression"};

/// Whether Javadoc looks up a name that follows `before`, as in `{@link Cart#add(Item)}`.
bool is_in_javadoc_link(const syntax::Region& /*region*/, std::string_view before) {
  if (before.starts_with("///"))
    return before.rfind('[') + 1 > before.rfind(']') + 1 || is_one_of('@', before);
  const size_t at = before.rfind('@');
  if (!before.starts_with("/**") || at == before.npos) return false;
  const std::string_view tag = before.substr(at + 1);
  if (tag.starts_with("link") || tag.starts_with("value")) return !is_one_of('}', tag);
  return (tag.starts_with("see") || tag.starts_with("throws") || tag.starts_with("exception")) &&
         count_line_feeds(tag) <= 1;
}

class JavaImports final : public FileImports {
 public:
  JavaImports(const syntax::Document& document, const ImportContext& context)
      : FileImports(document, context) {
    for (size_t at = 0; !token(at).empty() && token(at) != "{"; at = end_of_group(at) + 1) {
      if (token(at) != "package" && token(at) != "import") continue;
      const size_t keyword = at;
      const bool is_static = token(at + 1) == "static";
      std::string path;
      for (at += is_static ? 2 : 1; !token(at).empty() && token(at) != ";"; ++at) path += token(at);
      if (token(at).empty()) break;
      if (token(keyword) == "package") {
        package_ = path;
        code_ = at + 1;
      } else if (is_one_of('.', path)) {
        add_import(span_of(keyword, at), path, is_static);
      }
    }
  }

  std::vector<Span> uses(const Imported& item) const override {
    std::vector<Span> found = mentions(item.local);
    std::ranges::copy(mentions_in_text(item.local, is_in_javadoc_link), std::back_inserter(found));
    return found;
  }

  NameState state_of(const Imported& wanted, size_t place) const override {
    // Every class inherits these, and a method of its own hides an imported one.
    if (wanted.form == Imported::Form::static_member &&
        is_among(wanted.local,
                 "clone equals finalize getClass hashCode notify notifyAll toString wait")) {
      return {NameState::Kind::taken};
    }
    const NameState state = FileImports::state_of(wanted, place);
    const bool needs_none = wanted.form == Imported::Form::plain && wanted.module == package_;
    return needs_none && !state.rival ? NameState{NameState::Kind::imported} : state;
  }

 private:
  void add_import(Span span, const std::string& path, bool is_static) {
    const size_t dot = path.rfind('.');
    const std::string name = path.substr(dot + 1);
    add_line(span, whole());
    add_item({.module = path.substr(0, dot),
              .name = name,
              .local = name == "*" ? "" : name,
              .form = is_static ? Imported::Form::static_member : Imported::Form::plain,
              .span = span});
  }

  std::string spell(const Imported& wanted) const override {
    return (wanted.form == Imported::Form::plain ? "import " : "import static ") + wanted.module +
           "." + wanted.name + ";";
  }

  ImportOrder order_of(const Imported& item) const override {
    const std::string path = item.module + "." + item.name;
    return {item.form == Imported::Form::plain ? 1 : 0, {path, ascii_lowercase(path)}};
  }

  bool provides(const Imported& item, const Imported& wanted) const override {
    // Beside another `*`, the name may be ambiguous.
    const auto is_star = [&](const Imported& each) {
      return each.name == "*" && each.form == wanted.form;
    };
    return item.is_same_as(wanted) || (is_star(item) && item.module == wanted.module &&
                                       std::ranges::count_if(items_, is_star) == 1);
  }

  char namespace_at(size_t offset) const override {
    const size_t at = token_at(offset);
    return token(at + 1) == "(" && !is_upper(byte_at(text_, offset)) ? '(' : 0;
  }

  size_t start_of_code(size_t /*place*/) const override { return offset_of(code_); }
  const BindingRules* binding_rules() const override { return &rules; }

  std::string package_;
  size_t code_ = 0;  ///< The token after the `package` statement.
};

class Java final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& document) const override { return document.is_in("java"); }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                            const ImportContext& context) const override {
    return std::make_unique<JavaImports>(document, context);
  }

  /// Without its `;`, `import a.b` is Python's, unless it ends in what looks like a class.
  std::vector<Imported> parse_imports(std::string_view statements) const override {
    if (trim(statements).ends_with(';')) return parse_as("java", statements);
    std::vector<Imported> items = parse_as("java", std::string(statements) + ";");
    std::erase_if(items, [](const Imported& item) {
      return item.form == Imported::Form::plain && is_lower(item.name[0]);
    });
    return items;
  }

  std::vector<std::string_view> symbol_languages() const override { return {"java"}; }

  std::optional<BadName> check_name(std::string_view name, NameKind /*kind*/) const override {
    return check_full_name(name);
  }

  TreeWork rename_symbols(const TreeView& tree,
                          const std::vector<SymbolRename>& renames) const override {
    return plan_java_renames(tree, renames);
  }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    return follow_class_moves(tree, work);
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const Java java;
  return java;
}

}  // namespace rewright::lang::java
