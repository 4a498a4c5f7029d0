#include "lang/python/index/binder.h"

#include <algorithm>
#include <utility>

#include "lang/python/index/abridge.h"
#include "lang/python/index/typing_names.h"
#include "lang/python/index/walk.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python::index {
namespace {

using Head = Reference::Head;
using Role = Reference::Role;

/// Walks the nodes once, in order: each tells its children their context before they are reached.
/// Until link() runs, the fields of references, calls and scopes that name references hold nodes.
class Binder : private Walk {
 public:
  Binder(const NameTree& names, Module& filled) : Walk(names, filled) {}

  void run() {
    for (Id id = 0; id < tree.nodes.size() && !module.error;) {
      if (contexts[id].mode == Mode::skip) {
        id = node(id).end;
      } else {
        id = visit(id);
      }
    }
    if (module.error) return;
    link();
    bind_variables(module, declarations_);
  }

 private:
  /// Returns the next node to visit.
  Id visit(Id id) {
    const Mode mode = contexts[id].mode;
    const bool reaches_all =
        mode == Mode::annotation || mode == Mode::pattern || mode == Mode::exports;
    tell_children(id, reaches_all ? mode : Mode::load);
    switch (node(id).kind) {
      case Kind::attribute:
        return visit_attribute(id);
      case Kind::import_statement:
      case Kind::from_import:
        add_import(module, tree, id, contexts[id].scope, block_size(node(id).parent));
        typing_.note(module, module.imports.back());
        return node(id).end;
      case Kind::dotted_name:
        visit_dotted_name(id);
        return node(id).end;
      default:
        if (!visit_expression(id)) visit_statement(id);
        return id + 1;
    }
  }

  bool visit_expression(Id id) {
    switch (node(id).kind) {
      case Kind::identifier:
        visit_identifier(id);
        break;
      case Kind::call:
        visit_call(id);
        break;
      case Kind::string:
        visit_string(*this, id);
        break;
      case Kind::collection:
      case Kind::parentheses:
      case Kind::splat:
      case Kind::keyword_splat:
        tell_children(id, contexts[id].mode);
        break;
      case Kind::arguments:
        tell_children(id, contexts[id].mode);
        for (const Id child : tree.children(id)) {
          contexts[child].argument_of = contexts[id].argument_of;
        }
        mark_type_arguments(id);
        break;
      case Kind::comprehension:
        visit_comprehension(*this, id);
        break;
      case Kind::keyword_argument:
        tell(id + 1, Mode::skip);
        contexts[node(id + 1).end].argument_of = contexts[id].argument_of;
        break;
      case Kind::keyword_pattern:
        add_reference(id + 1, Head::expression, Role::use, {node(id + 1).span});
        tell(id + 1, Mode::skip);
        break;
      case Kind::subscript:
      case Kind::generic_type:
        // Strings in these are values, not types.
        if (text_of(id + 1).ends_with("Literal") || text_of(id + 1).ends_with("Annotated")) {
          tell_children(id, Mode::load);
        } else if (typing_.is_generic(text_of(id + 1))) {
          tell_children(id, Mode::annotation);
        }
        break;
      case Kind::type:
        visit_type(id);
        break;
      default:
        return false;
    }
    return true;
  }

  /// In `cast("A", x)` and `TypeVar("T", "A", bound="B")`, the strings but "T" are types.
  void mark_type_arguments(Id list) {
    if (node(node(list).parent).kind != Kind::call || list + 1 == node(list).end) return;
    const Id callee = node(list).parent + 1;
    if (is_among(typing_.name_of(text_of(callee)), "cast")) tell(list + 1, Mode::annotation);
    if (!is_among(typing_.name_of(text_of(callee)), "TypeVar NewType")) return;
    for (Id id = node(list + 1).end; id < node(list).end; id = node(id).end) {
      tell(id, Mode::annotation);
    }
  }

  void visit_type(Id id) {
    Context& context = contexts[id];
    if (context.annotation_scope != no_id) context.scope = context.annotation_scope;
    if (context.mode != Mode::load || context.annotation_scope != no_id ||
        node(id).field == Field::type || node(node(id).parent).kind == Kind::function) {
      tell_children(id, Mode::annotation);
    }
  }

  /// `except A, b:` names the exception in Python 2, and catches both since 3.14. A handler that
  /// never mentions `b` is read the second way.
  void visit_handler(Id id) {
    const Id alias = tree.child(id, Field::alias);
    if (alias == no_id) return;
    const std::string_view before = trim_right(module.at({0, node(alias).span.begin}));
    const std::string_view body = module.at({node(alias).span.end, node(id).span.end});
    if (!before.ends_with(',') || NameSet(text_of(alias)).is_in(body)) tell(alias, Mode::store);
  }

  void visit_statement(Id id) {
    switch (node(id).kind) {
      case Kind::function:
      case Kind::class_definition:
        return visit_definition(*this, id);
      case Kind::assignment:
      case Kind::augmented_assignment:
        return visit_assignment(id);
      case Kind::for_statement:
      case Kind::walrus:
        contexts[id + 1].bound_from = node(id + 1).span.end;
        return tell(id + 1, Mode::store);
      case Kind::for_clause:
        return visit_for_clause(*this, id);
      case Kind::except_clause:
        return visit_handler(id);
      case Kind::type_alias:
        return visit_type_alias(*this, id);
      case Kind::as_target:
      case Kind::delete_statement:
        contexts[id].bound_from = node(id).span.end;
        return tell_children(id, Mode::store);
      case Kind::case_pattern:
        return tell_children(id, Mode::pattern);
      case Kind::global_statement:
      case Kind::nonlocal_statement:
        return visit_declaration(id);
      default:
        return;
    }
  }

  void visit_declaration(Id id) {
    for (const Id name : tree.children(id)) {
      add_reference(name, Head::name, Role::declaration, {node(name).span});
      declarations_.push_back({contexts[name].reference, node(id).kind == Kind::global_statement});
      tell(name, Mode::skip);
    }
  }

  void visit_identifier(Id id) {
    // A parameter's name was added with its function.
    if (contexts[id].reference != no_id) return;
    const Mode mode = contexts[id].mode;
    const Id parent = node(id).parent;
    Role role = mode == Mode::parameter ? Role::parameter : Role::use;
    if (mode == Mode::store || mode == Mode::pattern) role = Role::store;
    if (role == Role::store && is_deleted(id)) role = Role::declaration;
    if (is_alias_name(id)) role = Role::store;
    Reference& reference = add_reference(id, Head::name, role, {node(id).span});
    if (mode == Mode::store && node(parent).kind == Kind::assignment) {
      Id value = tree.child(parent, Field::right);
      if (value != no_id && node(value).kind == Kind::assignment) {
        value = tree.child(value, Field::right);
      }
      reference.value = value;
      reference.annotation = tree.child(parent, Field::type);
    }
  }

  /// `del` gives a name no value.
  bool is_deleted(Id id) const {
    Id owner = node(id).parent;
    while (node(owner).kind == Kind::collection) owner = node(owner).parent;
    return node(owner).kind == Kind::delete_statement;
  }

  bool is_alias_name(Id id) const {
    const Id first = node(node(id).parent).kind == Kind::generic_type ? id - 1 : id;
    return first >= 2 && node(first - 1).kind == Kind::type &&
           node(first - 2).kind == Kind::type_alias;
  }

  Id visit_attribute(Id id) {
    // The grammar reads some `*a.b` as `(*a).b`, and wraps the `a` of some types.
    std::vector<Span> parts;
    Id head = id;
    for (;; ++head) {
      const Kind kind = node(head).kind;
      if (kind != Kind::attribute && kind != Kind::splat && kind != Kind::type) break;
      if (kind == Kind::attribute) parts.push_back(node(node(head).end - 1).span);
      if (kind == Kind::attribute) tell(node(head).end - 1, Mode::skip);
    }
    const Kind kind = node(head).kind;
    if (kind == Kind::identifier) parts.push_back(node(head).span);
    std::ranges::reverse(parts);
    Reference& reference = add_reference(id, head_of(kind), Role::use, std::move(parts));
    reference.is_member_set = contexts[id].mode == Mode::store;
    if (kind == Kind::identifier) return node(id).end;
    if (kind == Kind::call) reference.source = static_cast<Id>(module.calls.size());
    contexts[head].scope = contexts[id].scope;
    tell(head, Mode::load);
    return head;
  }

  static Head head_of(Kind kind) {
    switch (kind) {
      case Kind::identifier:
        return Head::name;
      case Kind::call:
        return Head::call;
      case Kind::none:
        return Head::nothing;
      case Kind::collection:
      case Kind::comprehension:
      case Kind::literal:
      case Kind::string:
        return Head::literal;
      default:
        return Head::expression;
    }
  }

  /// Outside imports, only patterns hold these. A lone name captures.
  void visit_dotted_name(Id id) {
    std::vector<Span> parts;
    for (const Id part : tree.children(id)) parts.push_back(node(part).span);
    const bool captures = parts.size() == 1 && node(node(id).parent).kind != Kind::class_pattern &&
                          contexts[id].mode == Mode::pattern;
    add_reference(id, Head::name, captures ? Role::store : Role::use, std::move(parts));
  }

  void visit_call(Id id) {
    const auto call_id = static_cast<Id>(module.calls.size());
    tell_children(id, Mode::load);
    Call call{node(id).span, contexts[id].scope, id + 1};
    const Id list = node(id + 1).end;
    bool counts_positions = true;
    for (Id child = list + 1; node(list).kind == Kind::arguments && child < node(list).end;
         child = node(child).end) {
      const Kind kind = node(child).kind;
      if (kind == Kind::keyword_argument) call.keywords.push_back(node(child + 1).span);
      if (kind == Kind::keyword_splat) call.keyword_splats.push_back(node(child).span);
      counts_positions &= kind != Kind::keyword_argument && !text_of(child).starts_with('*');
      if (counts_positions) call.positional.push_back(child);
    }
    contexts[list].argument_of = call_id;
    if (text_of(id + 1).starts_with("__all__.")) {
      contexts[list].mode = Mode::exports;
      module.exports_are_complete = false;
    }
    module.calls.push_back(std::move(call));
    add_reference(id, Head::call, Role::use, {}).source = call_id;
  }

  void visit_assignment(Id id) {
    tell(id + 1, Mode::store);
    contexts[id + 1].bound_from = node(id).span.end;
    const Id value = tree.child(id, Field::right);
    const Id annotation = tree.child(id, Field::type);
    if (annotation != no_id && is_among(typing_.name_of(text_of(annotation)), "TypeAlias"))
      tell(value, Mode::annotation);
    if (value == no_id || text_of(id + 1) != "__all__") return;
    const std::vector<Id> items = tree.children(value);
    const bool is_plain_list =
        node(value).kind == Kind::collection &&
        std::ranges::all_of(items, [&](Id item) { return node(item).kind == Kind::string; });
    module.exports_are_complete =
        is_plain_list &&
        (module.exports.empty() ? node(id).kind == Kind::assignment : module.exports_are_complete);
    tell(value, Mode::exports);
  }

  size_t block_size(Id block) {
    size_t& size = block_sizes_[block];
    if (size == 0) size = tree.children(block).size();
    return size;
  }

  Id reference_at(Id id) {
    if (id == no_id) return no_id;
    while ((node(id).kind == Kind::parentheses || node(id).kind == Kind::type) &&
           tree.has_one_child(id)) {
      ++id;
    }
    const Head head = head_of(node(id).kind);
    if (contexts[id].reference == no_id && (head == Head::literal || head == Head::nothing)) {
      add_reference(id, head, Role::use, {});
    }
    return contexts[id].reference;
  }

  void link() {
    // Literals join the list on the way, and need no linking.
    for (size_t id = module.references.size(); id-- > 0;) {
      const Id value = reference_at(module.references[id].value);
      const Id annotation = reference_at(module.references[id].annotation);
      Reference& reference = module.references[id];
      reference.value = value;
      reference.annotation = annotation;
      if (reference.parts.empty()) continue;
      const auto echo = std::ranges::upper_bound(echoes, reference.parts[0].begin, {}, &Span::end);
      reference.is_echoed = echo != echoes.end() && echo->contains(reference.parts[0]);
    }
    for (Id id = 0; id < module.calls.size(); ++id) {
      Call& call = module.calls[id];
      call.callee = reference_at(call.callee);
      if (call.callee != no_id) module.references[call.callee].callee_of = id;
      for (Id& argument : call.positional) argument = contexts[argument].reference;
    }
    for (Scope& scope : module.scopes) {
      for (Id& base : scope.bases) base = reference_at(base);
    }
  }

  TypingNames typing_;
  std::vector<Declaration> declarations_;
  std::unordered_map<Id, size_t> block_sizes_;
};

std::shared_ptr<Module> empty_module(std::string_view text) {
  auto module = std::make_shared<Module>();
  module->text = text;
  module->scopes.push_back({.span = {0, text.size()}});
  return module;
}

std::shared_ptr<Module> broken_module(std::string_view text, Span error) {
  std::shared_ptr<Module> module = empty_module(text);
  module->error = {std::min(error.begin, text.size()), std::min(error.end, text.size())};
  return module;
}

}  // namespace

bool may_import_star(std::string_view text) {
  return std::ranges::any_of(find_word(text, "import"), [&](Span word) {
    const auto is_gap = [](char c) { return is_space(c) || c == '\\'; };
    return byte_at(text, skip_while(text, word.end, is_gap)) == '*';
  });
}

std::shared_ptr<Module> read_module(std::string_view text, const NameSet* focus,
                                    StatementTrees* trees) {
  const Abridged abridged(text, focus);
  if (abridged.error()) return broken_module(text, *abridged.error());
  NameTree tree = trees != nullptr ? trees->parse(abridged) : parse_name_tree(abridged.text());
  if (tree.error) return broken_module(text, abridged.to_source(*tree.error));
  for (Node& node : tree.nodes) node.span = abridged.to_source(node.span);

  std::shared_ptr<Module> module = empty_module(text);
  module->skipped = abridged.skipped();
  Binder(tree, *module).run();
  return module->error ? broken_module(text, *module->error) : module;
}

}  // namespace rewright::lang::python::index
