#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "lang/python/index/module.h"
#include "lang/python/index/name_tree.h"

namespace rewright::lang::python::index {

/// How a node's parent wants it read.
enum class Mode : uint8_t { load, store, parameter, pattern, annotation, exports, skip };

struct Context {
  Id scope = 0;
  Mode mode = Mode::load;
  Id argument_of = no_id;
  Id reference = no_id;         ///< What the node became.
  Id annotation_scope = no_id;  ///< For an annotation that sees type parameters.
  size_t bound_from = 0;
  bool is_first_clause = false;
};

/// What the parts of the binder share while they fill one module in.
struct Walk {
  Walk(const NameTree& names, Module& filled)
      : tree(names), module(filled), contexts(names.nodes.size()) {}

  const Node& node(Id id) const { return tree.nodes[id]; }
  std::string_view text_of(Id id) const { return module.at(node(id).span); }

  void tell(Id child, Mode mode) {
    if (child != no_id) contexts[child].mode = mode;
  }

  void tell_children(Id id, Mode mode) {
    for (Id child = id + 1; child < node(id).end; child = node(child).end) {
      contexts[child].scope = contexts[id].scope;
      contexts[child].mode = mode;
      contexts[child].bound_from = contexts[id].bound_from;
    }
  }

  Reference& add_reference(Id id, Reference::Head head, Reference::Role role,
                           std::vector<Span> parts) {
    contexts[id].reference = static_cast<Id>(module.references.size());
    const Context& context = contexts[id];
    return module.references.emplace_back(Reference{.parts = std::move(parts),
                                                    .head = head,
                                                    .role = role,
                                                    .scope = context.scope,
                                                    .argument_of = context.argument_of,
                                                    .bound_from = context.bound_from});
  }

  Span body_of(Id string) const {
    return {node(string + 1).span.end, node(node(string).end - 1).span.begin};
  }

  const NameTree& tree;
  Module& module;
  std::vector<Context> contexts;
  std::vector<size_t> depths = {0};  ///< Of each scope.
  std::vector<Span> echoes;          ///< The expressions that f-strings print.
};

// Each of these opens a scope, or says which one a node's children are read in.
void visit_definition(Walk& walk, Id id);
void visit_type_alias(Walk& walk, Id id);
void visit_comprehension(Walk& walk, Id id);
void visit_for_clause(Walk& walk, Id id);

/// Adds a string as a literal, as exports, or as the names of a type.
void visit_string(Walk& walk, Id id);

}  // namespace rewright::lang::python::index
