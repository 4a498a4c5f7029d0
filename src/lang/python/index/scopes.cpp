#include <utility>

#include "lang/python/index/walk.h"

namespace rewright::lang::python::index {
namespace {

constexpr size_t deepest_scopes = 200;

Id add_scope(Walk& walk, Id id, Scope::Kind kind) {
  const Id parent = walk.contexts[id].scope;
  walk.depths.push_back(walk.depths[parent] + 1);
  if (walk.depths.back() > deepest_scopes)
    walk.module.error = {walk.node(id).span.begin, walk.node(id).span.begin};
  walk.module.scopes.push_back({kind, parent, {}, walk.node(id).span});
  return static_cast<Id>(walk.module.scopes.size() - 1);
}

Span docstring_of(const Walk& walk, Id body) {
  const bool has_one = walk.node(body).kind == Kind::block && body + 2 < walk.node(body).end &&
                       walk.node(body + 1).kind == Kind::expression_statement &&
                       walk.node(body + 2).kind == Kind::string;
  return has_one ? walk.body_of(body + 2) : Span{};
}

void add_bases(const Walk& walk, Id list, Scope& scope) {
  for (const Id base : walk.tree.children(list)) {
    if (walk.node(base).kind == Kind::keyword_argument) {
      scope.keywords.push_back(walk.node(base + 1).span);
    } else if (walk.node(base).kind != Kind::keyword_splat) {
      scope.bases.push_back(walk.node(base).kind == Kind::subscript ? base + 1 : base);
    }
  }
}

Scope::Receiver receiver_of(const Walk& walk, Id function, std::string_view name) {
  const Id parent = walk.node(function).parent;
  for (Id at = parent + 1; walk.node(parent).kind == Kind::decorated_definition && at < function;
       at = walk.node(at).end) {
    if (walk.text_of(at + 1).ends_with("staticmethod")) return Scope::Receiver::nothing;
    if (walk.text_of(at + 1).ends_with("classmethod")) return Scope::Receiver::type;
  }
  return name == "__new__" ? Scope::Receiver::type : Scope::Receiver::instance;
}

/// Only the names belong to the function: defaults and annotations are read outside it.
void add_parameters(Walk& walk, Id list, Id scope) {
  std::vector<Id>& parameters = walk.module.scopes[scope].parameters;
  for (const Id item : walk.tree.children(list)) {
    const Kind kind = walk.node(item).kind;
    if (kind == Kind::positional_separator) {
      for (const Id before : parameters) walk.module.references[before].takes_keyword = false;
    }
    const bool is_wrapped = kind == Kind::default_parameter || kind == Kind::typed_parameter;
    const Id target = is_wrapped ? item + 1 : item;
    for (Id name = target; name < walk.node(target).end; ++name) {
      if (walk.node(name).kind != Kind::identifier) continue;
      walk.contexts[name].scope = scope;
      Reference& parameter = walk.add_reference(name, Reference::Head::name,
                                                Reference::Role::parameter, {walk.node(name).span});
      parameter.takes_keyword = name == target;
      if (is_wrapped && name == target) parameter.annotation = walk.tree.child(item, Field::type);
      parameters.push_back(walk.contexts[name].reference);
    }
  }
}

/// Opens the scope of a list such as `[T: Bound, *Ts]`, in which `owner`'s header is read.
Id add_type_parameters(Walk& walk, Id owner, Id list) {
  const Id scope = add_scope(walk, owner, Scope::Kind::type_parameters);
  for (const Id item : walk.tree.children(list)) {
    Id name = item;
    while (name < walk.node(item).end && walk.node(name).kind != Kind::identifier) ++name;
    if (name == walk.node(item).end) continue;
    walk.contexts[name].scope = scope;
    walk.add_reference(name, Reference::Head::name, Reference::Role::parameter,
                       {walk.node(name).span});
    walk.contexts[item].annotation_scope = scope;
  }
  return scope;
}

/// A generic definition's bases and annotations see its type parameters. Default values do not.
void read_header_in(Walk& walk, Id definition, Id scope) {
  for (const Id child : walk.tree.children(definition)) {
    const Node& node = walk.node(child);
    if (node.field == Field::superclasses) walk.contexts[child].scope = scope;
    if (node.kind == Kind::type) walk.contexts[child].annotation_scope = scope;
    if (node.field != Field::parameters) continue;
    for (const Id parameter : walk.tree.children(child)) {
      const Id annotation = walk.tree.child(parameter, Field::type);
      if (annotation != no_id) walk.contexts[annotation].annotation_scope = scope;
    }
  }
}

}  // namespace

void visit_type_alias(Walk& walk, Id id) {
  const Id left = id + 1;
  const bool is_generic = walk.node(left + 1).kind == Kind::generic_type;
  walk.contexts[walk.node(left).end].annotation_scope =
      is_generic ? add_type_parameters(walk, id, walk.node(left + 2).end) : walk.contexts[id].scope;
}

void visit_comprehension(Walk& walk, Id id) {
  const Id scope = add_scope(walk, id, Scope::Kind::comprehension);
  bool is_first = true;
  for (const Id child : walk.tree.children(id)) {
    walk.contexts[child].scope = scope;
    if (walk.node(child).kind == Kind::for_clause && std::exchange(is_first, false)) {
      walk.contexts[child].is_first_clause = true;
    }
  }
}

/// The first iterable is read outside the comprehension.
void visit_for_clause(Walk& walk, Id id) {
  walk.tell(id + 1, Mode::parameter);
  if (!walk.contexts[id].is_first_clause) return;
  for (Id child = walk.node(id + 1).end; child < walk.node(id).end; child = walk.node(child).end) {
    walk.contexts[child].scope = walk.module.scopes[walk.contexts[id].scope].parent;
  }
}

void visit_definition(Walk& walk, Id id) {
  const bool is_class = walk.node(id).kind == Kind::class_definition;
  const Id type_parameters = walk.tree.child(id, Field::type_parameters);
  const Id header =
      type_parameters != no_id ? add_type_parameters(walk, id, type_parameters) : no_id;
  if (header != no_id) read_header_in(walk, id, header);
  const Id scope_id =
      add_scope(walk, id, is_class ? Scope::Kind::class_body : Scope::Kind::function);
  Scope& scope = walk.module.scopes.back();
  scope.type_parameters = header;
  const Id parent = walk.node(id).parent;
  if (walk.node(parent).kind == Kind::decorated_definition) scope.span = walk.node(parent).span;
  for (const Id child : walk.tree.children(id)) {
    const Field field = walk.node(child).field;
    walk.contexts[child].mode = Mode::load;
    if (field == Field::name) {
      scope.name = walk.text_of(child);
      walk.contexts[child].bound_from = walk.node(id).span.end;
      walk.add_reference(child, Reference::Head::name, Reference::Role::definition,
                         {walk.node(child).span})
          .source = scope_id;
      walk.tell(child, Mode::skip);
    } else if (field == Field::body) {
      walk.contexts[child].scope = scope_id;
      scope.docstring = docstring_of(walk, child);
    } else if (field == Field::superclasses) {
      add_bases(walk, child, scope);
    } else if (field == Field::parameters) {
      add_parameters(walk, child, scope_id);
    }
  }
  if (!is_class && walk.module.scopes[scope.parent].kind == Scope::Kind::class_body) {
    scope.receiver = receiver_of(walk, id, scope.name);
  }
}

}  // namespace rewright::lang::python::index
