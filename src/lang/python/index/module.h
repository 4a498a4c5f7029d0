#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "rewright/text/span.h"

// What one Python text binds and uses. The binder fills it in, and all else only reads it.
namespace rewright::lang::python::index {

/// An index into one of a Module's lists.
using Id = uint32_t;
constexpr Id no_id = UINT32_MAX;

struct Scope {
  enum class Kind : uint8_t { module, function, class_body, comprehension, type_parameters };
  /// What a method's first parameter stands for.
  enum class Receiver : uint8_t { nothing, instance, type };

  Kind kind = Kind::module;
  Id parent = no_id;
  std::string_view name;  ///< Empty unless a definition names it.
  Span span;              ///< With its decorators.
  Span docstring;         ///< Between the quotes.
  Receiver receiver = Receiver::nothing;
  /// The scope of the `[T]` in `def f[T]` or `class C[T]`. It has the same parent as this one, and
  /// is searched before that.
  Id type_parameters = no_id;
  std::vector<Id> parameters;  ///< References.
  std::vector<Id> bases;       ///< References; no_id for a base that is no name.
  std::unordered_map<std::string_view, Id> variables;
  std::vector<Span> keywords;  ///< Those that a class passes beside its bases.
};

/// A dotted chain such as `a.b.c`, or any one place where a name is bound.
struct Reference {
  /// What the chain starts from. With `name` that is its first part, else all parts are members.
  enum class Head : uint8_t { name, call, literal, nothing, expression };
  enum class Role : uint8_t { use, store, declaration, definition, parameter, import };

  std::vector<Span> parts;
  Head head = Head::name;
  Role role = Role::use;
  bool is_echoed = false;      ///< Its text is printed, as in `f"{name=}"`.
  bool takes_keyword = false;  ///< A parameter that callers may pass by name.
  bool is_member_set = false;  ///< The chain is assigned to.
  Id scope = 0;
  Id variable = no_id;     ///< Of the first part; no_id when this text does not bind it.
  Id source = no_id;       ///< The Call of Head::call, the Scope defined, or the ImportItem.
  Id value = no_id;        ///< The Reference assigned.
  Id annotation = no_id;   ///< The Reference that names its type.
  Id callee_of = no_id;    ///< A Call.
  Id argument_of = no_id;  ///< A Call.
  size_t bound_from = 0;   ///< Where a binding takes effect.

  bool binds() const { return role != Role::use && role != Role::declaration; }
};

struct Variable {
  std::string_view name;
  Id scope = 0;
  std::vector<Id> bindings;  ///< References.
  std::vector<Id> uses;
};

struct Call {
  Span span;
  Id scope = 0;
  Id callee = no_id;           ///< A Reference; no_id for any other expression.
  std::vector<Id> positional;  ///< References, or no_id; up to the first `*`.
  std::vector<Span> keywords;
  std::vector<Span> keyword_splats;
};

struct ImportItem {
  Id statement = 0;
  Span span;  ///< With its alias.
  std::vector<Span> path;
  Span alias;  ///< Empty without one.
  Id binding = no_id;
};

struct ImportStatement {
  Span span;
  Id scope = 0;
  Id block = 0;  ///< The same number for statements that stand side by side.
  size_t block_size = 0;
  bool is_conditional = false;
  bool is_optional = false;  ///< A `try` or `with` around it expects an ImportError.
  bool is_from = false;
  size_t dots = 0;  ///< Of a relative import.
  Span origin;      ///< What follows `from`, with its dots.
  std::vector<Span> path;
  Span star;
  std::vector<Id> items;
  Span type_guard;  ///< The `if TYPE_CHECKING` statement in whose first block it stands.
};

/// A string that holds no code.
struct StringLiteral {
  Span body;
  Id scope = 0;
  Id argument_of = no_id;
  bool is_export = false;  ///< It is listed in `__all__`.
};

/// One file or sample. Its lists view its own text, so it cannot be copied or moved.
struct Module {
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  std::string text;
  std::string path;
  std::string identity;  ///< See Meaning::identity. A sample's names nothing else.
  bool is_package = false;
  bool is_notebook = false;  ///< The text is its code cells, whose lines are not the file's.
  bool is_sample = false;
  /// For a sample: which earlier sample, or the file around it, binds each of its free names.
  std::map<std::string_view, const Module*, std::less<>> inherited;

  std::optional<Span> error;  ///< With one, the lists are empty but for the outermost scope.
  std::vector<Span> skipped;  ///< Functions of which only the name was read.
  std::vector<Scope> scopes;
  std::vector<Variable> variables;
  std::vector<Reference> references;
  std::vector<Call> calls;
  std::vector<ImportStatement> imports;
  std::vector<ImportItem> import_items;
  std::vector<Id> star_imports;
  std::vector<StringLiteral> strings;  ///< In order.
  std::unordered_set<std::string_view> exports;
  bool exports_are_complete = false;

  std::string_view at(Span span) const { return span.of(text); }
  /// The parts, joined by dots.
  std::string spell(const std::vector<Span>& parts, size_t count = SIZE_MAX) const;
  /// The identity of a function, a class or the module itself.
  std::string identity_of(Id scope) const;
  /// The variable that `scope` itself binds, or no_id.
  Id variable_in(Id scope, std::string_view name) const;
  /// Whether an import is the first to bind it.
  bool is_imported(Id variable) const;
  /// The variable that `name` would mean at `offset` in `scope`, or no_id.
  Id look_up(std::string_view name, Id scope, size_t offset) const;
  /// For the header of a generic definition, the scope that it stands in. Else `scope` itself.
  Id scope_of_statement(Id scope) const;
  /// Whether it lies in no function.
  bool runs_on_import(Id scope) const;
  bool is_inside(Id scope, Id outer) const;
  const StringLiteral* string_around(Span span) const;

  /// Where calling `variable` by `new_name` would change what a name means. Variables for which
  /// `leaves` holds are losing their names at the same moment.
  std::optional<Span> find_clash(Id variable, std::string_view new_name,
                                 const std::function<bool(Id)>& leaves) const;

  /// The references that start with each name, in order.
  std::unordered_map<std::string_view, std::vector<Id>> references_by_name;
  /// Those that stand within `span`.
  std::vector<Id> references_to(std::string_view name, Span span) const;
};

}  // namespace rewright::lang::python::index
