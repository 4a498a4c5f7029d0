#include <algorithm>

#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python::index {
namespace {

std::vector<Span> parts_of(const NameTree& tree, Id dotted_name) {
  std::vector<Span> parts;
  for (const Id part : tree.children(dotted_name)) parts.push_back(tree.nodes[part].span);
  return parts;
}

void read_origin(const Module& module, const NameTree& tree, Id node, ImportStatement& statement) {
  statement.origin = tree.nodes[node].span;
  if (tree.nodes[node].kind == Kind::relative_import) {
    statement.dots = std::ranges::count(module.at(tree.nodes[node + 1].span), '.');
    if (tree.has_one_child(node)) return;
    node = tree.nodes[node + 1].end;
  }
  statement.path = parts_of(tree, node);
}

bool is_scope_body(const NameTree& tree, Id block) {
  const Id owner = tree.nodes[block].parent;
  return owner == no_id || tree.nodes[owner].kind == Kind::function ||
         tree.nodes[owner].kind == Kind::class_definition;
}

/// Whether the part of `clause` before its block names an exception that a failed import raises.
bool expects_import_error(const Module& module, const NameTree& tree, Id clause) {
  const Id block = tree.children(clause).back();
  const bool is_handler = tree.nodes[clause].kind == Kind::except_clause;
  for (Id id = clause + 1; id < block; ++id) {
    const std::string_view name = module.at(tree.nodes[id].span);
    if (is_among(name, "ImportError ModuleNotFoundError")) return true;
    if (is_handler && is_among(name, "Exception BaseException")) return true;
  }
  return is_handler && block == clause + 1;
}

bool is_optional(const Module& module, const NameTree& tree, Id node) {
  for (Id owner = tree.nodes[node].parent;
       owner != no_id && tree.nodes[owner].kind != Kind::function;
       node = owner, owner = tree.nodes[node].parent) {
    const Kind kind = tree.nodes[owner].kind;
    if (kind == Kind::with_statement && expects_import_error(module, tree, owner)) return true;
    if (kind != Kind::try_statement || tree.nodes[node].kind != Kind::block) continue;
    for (const Id clause : tree.children(owner)) {
      if (tree.nodes[clause].kind != Kind::except_clause) continue;
      if (expects_import_error(module, tree, clause)) return true;
    }
  }
  return false;
}

Span type_guard_of(const Module& module, const NameTree& tree, Id block) {
  const Id owner = tree.nodes[block].parent;
  if (owner == no_id) return {};
  const std::string_view text = module.at(tree.nodes[owner].span);
  if (!text.starts_with("if ")) return {};
  for (const Id child : tree.children(owner)) {
    if (child < block && tree.nodes[child].kind == Kind::block) return {};
  }
  const std::string_view condition = trim(text.substr(2, text.find(':') - 2));
  const bool is_guard = dotted::is_valid(condition) && dotted::last(condition) == "TYPE_CHECKING";
  return is_guard ? tree.nodes[owner].span : Span();
}

}  // namespace

void add_import(Module& module, const NameTree& tree, Id node, Id scope, size_t block_size) {
  const auto id = static_cast<Id>(module.imports.size());
  const Node& whole = tree.nodes[node];
  ImportStatement statement{whole.span,
                            scope,
                            whole.parent,
                            block_size,
                            !is_scope_body(tree, whole.parent),
                            is_optional(module, tree, node),
                            whole.kind == Kind::from_import};
  statement.type_guard = type_guard_of(module, tree, whole.parent);
  // To the grammar, `__future__` is a keyword and no module's name.
  constexpr std::string_view future = "__future__";
  const size_t origin = skip_while(module.text, whole.span.begin + 4,
                                   [](char c) { return is_space(c) || c == '\\'; });
  if (statement.is_from && origin < tree.nodes[node + 1].span.begin &&
      module.text.compare(origin, future.size(), future) == 0) {
    statement.origin = {origin, origin + future.size()};
    statement.path = {statement.origin};
  }
  for (const Id child : tree.children(node)) {
    const Node& part = tree.nodes[child];
    if (statement.is_from && statement.origin.empty()) {
      read_origin(module, tree, child, statement);
    } else if (part.kind == Kind::star) {
      statement.star = part.span;
      module.star_imports.push_back(id);
    } else {
      const bool has_alias = part.kind == Kind::aliased_import;
      ImportItem item{id, part.span, parts_of(tree, has_alias ? child + 1 : child)};
      if (has_alias) item.alias = tree.nodes[part.end - 1].span;
      item.binding = static_cast<Id>(module.references.size());
      module.references.push_back({.parts = {has_alias ? item.alias : item.path.front()},
                                   .role = Reference::Role::import,
                                   .scope = scope,
                                   .source = static_cast<Id>(module.import_items.size()),
                                   .bound_from = whole.span.end});
      statement.items.push_back(static_cast<Id>(module.import_items.size()));
      module.import_items.push_back(std::move(item));
    }
  }
  module.imports.push_back(std::move(statement));
}

}  // namespace rewright::lang::python::index
