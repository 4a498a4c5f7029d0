#include "lang/javascript/export_uses.h"

#include <algorithm>
#include <optional>

#include "lang/javascript/specifiers.h"
#include "lang/javascript/variables.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using syntax::no_node;
using syntax::NodeId;

constexpr std::string_view wrappers =
    "parenthesized_expression await_expression non_null_expression as_expression "
    "satisfies_expression";
constexpr std::string_view member_kinds =
    "member_expression nested_identifier nested_type_identifier subscript_expression";
/// A value is followed through so many variables and members.
constexpr int most_steps = 8;

class UseFinder {
 public:
  UseFinder(const ExportName& wanted, const syntax::Document& script, const Exports& exports)
      : wanted_(wanted),
        script_(script),
        tree_(*script.tree()),
        exports_(exports),
        is_definer_(wanted.modules.contains(script.path())) {}

  std::vector<ExportUse> run() {
    std::vector<ExportUse> uses;
    std::optional<bool> has_escaped;
    for (const Span span : find_word(script_.text(), wanted_.name)) {
      NodeId node = tree_.covering(span);
      if (tree_[node].span() != span) continue;
      if (kind(node) == "string_fragment") node = parent(node);
      if (std::optional<ExportUse> use = classify(node)) {
        use->node = node;
        use->span = span;
        uses.push_back(*use);
      } else if (may_be_key(node)) {
        if (!has_escaped) has_escaped = has_module_escaped();
        if (*has_escaped || is_member_of_this_module(node))
          uses.push_back({Kind::doubtful, node, span});
      }
    }
    return uses;
  }

 private:
  using Kind = ExportUse::Kind;

  std::string_view kind(NodeId node) const { return node == no_node ? "" : tree_.kind_name(node); }
  NodeId parent(NodeId node) const { return node == no_node ? no_node : tree_[node].parent; }
  NodeId child(NodeId node, std::string_view field) const {
    return node == no_node ? no_node : tree_.child(node, field);
  }
  std::string_view text(NodeId node) const {
    return node == no_node ? "" : tree_[node].span().of(script_.text());
  }

  NodeId first_named(NodeId node) const {
    if (node == no_node) return no_node;
    for (const NodeId each : tree_.children(node)) {
      if (tree_[each].is_named && kind(each) != "comment") return each;
    }
    return no_node;
  }

  NodeId unwrapped(NodeId node) const {
    while (is_among(kind(node), wrappers)) node = first_named(node);
    return node;
  }

  NodeId statement_of(NodeId node) const {
    while (node != no_node && !is_among(kind(node), "import_statement export_statement"))
      node = parent(node);
    return node;
  }

  /// The string of `require("x")` and its like.
  NodeId loaded_by(NodeId value) const {
    const NodeId call = unwrapped(value);
    if (kind(call) != "call_expression") return no_node;
    const std::string_view callee = text(child(call, "function"));
    const bool loads = is_among(
        callee, "require import jest.requireActual jest.requireMock vi.importActual vi.importMock");
    const NodeId argument = first_named(child(call, "arguments"));
    return loads && is_among(kind(argument), "string template_string") ? argument : no_node;
  }

  Modules named_by(NodeId string) const {
    const std::string_view quoted = text(string);
    if (quoted.size() < 2) return {};
    return exports_.modules_for(script_.path(), quoted.substr(1, quoted.size() - 2));
  }

  bool supplies(const Modules& modules) const {
    return exports_.supplies(modules, wanted_.modules, wanted_.name);
  }

  const std::vector<Variable>& variables(std::string_view name) {
    const auto [entry, is_new] = variables_.try_emplace(name);
    if (is_new) entry->second = variables_named(script_, name);
    return entry->second;
  }

  /// The module that an expression is, if it is one.
  Modules module_of(NodeId value, int steps = 0) {
    const NodeId node = unwrapped(value);
    if (node == no_node || steps > most_steps) return {};
    if (is_among(text(node), "exports module.exports")) return {std::string(script_.path())};
    if (kind(node) == "assignment_expression") {
      const NodeId right = child(node, "right");
      return module_of(is_exported_value(right) ? child(node, "left") : right, steps + 1);
    }
    if (loaded_by(node) != no_node) return named_by(loaded_by(node));
    if (is_among(kind(node), member_kinds))
      return exports_.namespace_at(module_of(node + 1, steps + 1),
                                   text(tree_.children(node).back()));
    if (kind(node) != "identifier") return {};
    const std::vector<Variable>& all = variables(text(node));
    const auto use = std::ranges::find(all, node, &Variable::node);
    const auto declaration = std::ranges::find_if(all, [&](const Variable& each) {
      return use != all.end() && each.declares && each.scope == use->scope;
    });
    if (declaration == all.end()) return {};
    const auto is_exported = [&](const Variable& each) {
      return each.scope == use->scope && is_exported_value(each.node);
    };
    if (is_definer_ && std::ranges::any_of(all, is_exported)) return {std::string(script_.path())};
    return module_bound_to(declaration->node, steps + 1);
  }

  /// The same for a name or a pattern where it is declared.
  Modules module_bound_to(NodeId name, int steps) {
    const NodeId declarer = parent(name);
    const std::string_view around = kind(declarer);
    if (around == "variable_declarator") return module_of(child(declarer, "value"), steps);
    if (around == "import_require_clause") return named_by(child(declarer, "source"));
    if (around == "object_pattern")
      return exports_.namespace_at(module_bound_to(declarer, steps), text(name));
    if (is_among(around, "namespace_import import_clause import_specifier")) {
      Modules modules = named_by(child(statement_of(name), "source"));
      if (around == "import_specifier")
        return exports_.namespace_at(modules, text(child(declarer, "name")));
      if (around == "namespace_import" || exports_.is_whole_by_default(modules)) return modules;
      return {};
    }
    // `import("./cart").then((cart) => ...)`
    NodeId function = declarer;
    while (is_among(kind(function), "required_parameter formal_parameters"))
      function = parent(function);
    const NodeId callee = child(parent(parent(function)), "function");
    const bool is_callback =
        kind(function) == "arrow_function" && text(child(callee, "property")) == "then";
    return is_callback ? named_by(loaded_by(child(callee, "object"))) : Modules();
  }

  bool is_exported_value(NodeId value) const {
    const NodeId assignment = parent(value);
    return kind(assignment) == "assignment_expression" && child(assignment, "right") == value &&
           is_among(text(child(assignment, "left")), "exports module.exports");
  }

  bool is_exported_object(NodeId node) const {
    return kind(node) == "object" && is_exported_value(node);
  }

  bool is_exported_declaration(NodeId name) {
    const std::vector<Variable>& all = variables(wanted_.name);
    const auto variable = std::ranges::find(all, name, &Variable::node);
    if (variable == all.end() || !variable->declares || variable->scope != file_scope(script_))
      return false;
    const NodeId statement = statement_of(name);
    return kind(statement) == "export_statement" && kind(statement + 2) != "default" &&
           !text(statement).starts_with("export default");
  }

  bool defines(NodeId node) {
    const NodeId around = parent(node);
    if (is_among(kind(around), "export_specifier namespace_export"))
      return parent(statement_of(node)) == 0 &&
             (child(around, "alias") == no_node || tree_.field_name(node) == "alias");
    if (is_exported_object(around)) return true;
    if (is_among(tree_.field_name(node), "key name") && is_exported_object(parent(around)))
      return true;
    return is_exported_declaration(node);
  }

  std::optional<ExportUse> classify(NodeId node) {
    if (kind(node) == "string" && text(node).size() != wanted_.name.size() + 2) return std::nullopt;
    if (is_definer_ && defines(node)) return ExportUse{Kind::definition};
    const NodeId around = parent(node);
    const std::string_view field = tree_.field_name(node);
    if (is_among(kind(around), "import_specifier export_specifier") && field == "name") {
      const NodeId source = child(statement_of(node), "source");
      if (!supplies(named_by(source))) return std::nullopt;
      return ExportUse{.kind = kind(around) == "import_specifier" ? Kind::binding : Kind::reexport,
                       .source = source};
    }
    if (is_among(kind(around), member_kinds) && node != around + 1 &&
        (kind(around) != "subscript_expression" || kind(node) == "string")) {
      if (!supplies(module_of(around + 1))) return std::nullopt;
      const bool is_own = is_among(text(around + 1), "exports module.exports");
      if (is_own && !is_definer_) return std::nullopt;
      return ExportUse{is_own ? Kind::definition : Kind::member};
    }
    const bool is_key = kind(node) == "shorthand_property_identifier_pattern" ||
                        (kind(around) == "pair_pattern" && field == "key");
    const NodeId pattern = kind(around) == "object_pattern" ? around : parent(around);
    if (!is_key || !supplies(module_bound_to(pattern, 0))) return std::nullopt;
    return ExportUse{.kind = Kind::binding, .source = loaded_by(child(parent(pattern), "value"))};
  }

  bool may_be_key(NodeId node) const {
    if (kind(node) == "string") return text(node).size() == wanted_.name.size() + 2;
    return kind(node).find("property_identifier") != std::string_view::npos ||
           kind(parent(node)) == "ERROR" ||
           is_among(kind(parent(node)), "interface_declaration nested_type_identifier");
  }

  /// In `module.exports = { a() { this.total(); } }`.
  bool is_member_of_this_module(NodeId node) const {
    if (!is_definer_ || text(parent(node) + 1) != "this") return false;
    while (node != no_node && !is_among(kind(node), "class_body object")) node = parent(node);
    return is_exported_object(node);
  }

  /// Whether the module gets somewhere as a value, from where its members cannot be followed.
  bool has_module_escaped() {
    return std::ranges::any_of(specifiers_in(script_), [&](const Specifier& specifier) {
      if (specifier.kind != Specifier::Kind::module || specifier.is_in_comment) return false;
      const NodeId string = tree_.covering({specifier.span.begin - 1, specifier.span.end + 1});
      if (!supplies(named_by(string))) return false;
      const NodeId around = parent(string);
      if (kind(around) == "export_statement") return false;
      if (kind(around) == "import_require_clause") return escapes_through(first_named(around), 0);
      if (kind(around) == "import_statement") return escapes_through_import(around);
      if (kind(around) != "arguments") return true;
      // A mock's factory makes the module's members.
      return loaded_by(parent(around)) == no_node ? tree_.children(around).size() > 3
                                                  : escapes(parent(around), 0);
    });
  }

  bool escapes_through_import(NodeId statement) {
    for (NodeId node = statement; node < tree_[statement].after; ++node) {
      if (kind(node) == "identifier" &&
          is_among(kind(parent(node)), "namespace_import import_clause") &&
          !module_bound_to(node, 0).empty() && escapes_through(node, 0)) {
        return true;
      }
    }
    return false;
  }

  bool escapes_through(NodeId name, int steps) {
    if (kind(name) == "object_pattern") return text(name).find("...") != std::string_view::npos;
    const std::vector<Variable>& all = variables(text(name));
    const auto declared = std::ranges::find(all, name, &Variable::node);
    return declared == all.end() || steps > most_steps ||
           std::ranges::any_of(all, [&](const Variable& use) {
             return !use.declares && use.scope == declared->scope && escapes(use.node, steps + 1);
           });
  }

  bool escapes(NodeId value, int steps) {
    while (is_among(kind(parent(value)), wrappers)) value = parent(value);
    const NodeId around = parent(value);
    if (kind(around) == "variable_declarator") return escapes_through(child(around, "name"), steps);
    if (!is_among(kind(around), member_kinds))
      return !is_among(kind(around), "expression_statement export_specifier");
    if (text(child(around, "property")) == "then") {
      const NodeId callback = first_named(child(parent(around), "arguments"));
      NodeId name = kind(callback) == "arrow_function" ? first_named(callback) : no_node;
      while (is_among(kind(name), "formal_parameters required_parameter")) name = first_named(name);
      return name == no_node || escapes_through(name, steps);
    }
    return value != around + 1 ||
           (kind(around) == "subscript_expression" && kind(child(around, "index")) != "string");
  }

  const ExportName& wanted_;
  const syntax::Document& script_;
  const syntax::Tree& tree_;
  const Exports& exports_;
  bool is_definer_;
  std::map<std::string_view, std::vector<Variable>> variables_;
};

}  // namespace

std::vector<ExportUse> uses_of(const ExportName& wanted, const syntax::Document& script,
                               const Exports& exports) {
  return UseFinder(wanted, script, exports).run();
}

}  // namespace rewright::lang::javascript
