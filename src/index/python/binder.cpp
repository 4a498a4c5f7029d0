#include "index/python/binder.h"

#include <algorithm>
#include <utility>

#include "index/python/abridge.h"
#include "rewright/text/ascii.h"

namespace rewright::index::python {
namespace {

using Head = Reference::Head;
using Role = Reference::Role;

constexpr size_t deepest_scopes = 200;

/// How a node's parent wants it read.
enum class Mode : uint8_t { load, store, parameter, pattern, annotation, exports, skip };

struct Context {
  Id scope = 0;
  Mode mode = Mode::load;
  Id argument_of = no_id;
  Id reference = no_id;  ///< What the node became.
  size_t bound_from = 0;
  bool is_first_clause = false;
};

/// Walks the nodes once, in order: each tells its children their context before they are reached.
/// Until link() runs, the fields of references, calls and scopes that name references hold nodes.
class Binder {
 public:
  Binder(const SyntaxTree& tree, Module& module)
      : tree_(tree), module_(module), contexts_(tree.nodes.size()) {}

  void run() {
    for (Id id = 0; id < tree_.nodes.size() && !module_.error;) {
      if (contexts_[id].mode == Mode::skip) {
        id = node(id).end;
      } else {
        id = visit(id);
      }
    }
    if (module_.error) return;
    link();
    bind_variables(module_, declarations_);
  }

 private:
  const Node& node(Id id) const { return tree_.nodes[id]; }
  std::string_view text_of(Id id) const { return module_.at(node(id).span); }

  void tell(Id child, Mode mode) {
    if (child != no_id) contexts_[child].mode = mode;
  }

  void tell_children(Id id, Mode mode) {
    for (Id child = id + 1; child < node(id).end; child = node(child).end) {
      contexts_[child].scope = contexts_[id].scope;
      contexts_[child].mode = mode;
      contexts_[child].bound_from = contexts_[id].bound_from;
    }
  }

  Reference& add_reference(Id id, Head head, Role role, std::vector<Span> parts) {
    contexts_[id].reference = static_cast<Id>(module_.references.size());
    const Context& context = contexts_[id];
    return module_.references.emplace_back(Reference{.parts = std::move(parts),
                                                     .head = head,
                                                     .role = role,
                                                     .scope = context.scope,
                                                     .argument_of = context.argument_of,
                                                     .bound_from = context.bound_from});
  }

  /// Returns the next node to visit.
  Id visit(Id id) {
    const Mode mode = contexts_[id].mode;
    const bool reaches_all =
        mode == Mode::annotation || mode == Mode::pattern || mode == Mode::exports;
    tell_children(id, reaches_all ? mode : Mode::load);
    switch (node(id).kind) {
      case Kind::attribute:
        return visit_attribute(id);
      case Kind::import_statement:
      case Kind::from_import:
        add_import(module_, tree_, id, contexts_[id].scope, block_size(node(id).parent));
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
        visit_string(id);
        break;
      case Kind::collection:
      case Kind::parentheses:
      case Kind::splat:
      case Kind::keyword_splat:
        tell_children(id, contexts_[id].mode);
        break;
      case Kind::arguments:
        tell_children(id, contexts_[id].mode);
        for (const Id child : tree_.children(id)) {
          contexts_[child].argument_of = contexts_[id].argument_of;
        }
        break;
      case Kind::comprehension:
        visit_comprehension(id);
        break;
      case Kind::keyword_argument:
        tell(id + 1, Mode::skip);
        contexts_[node(id + 1).end].argument_of = contexts_[id].argument_of;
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
        }
        break;
      case Kind::type:
        if (contexts_[id].mode != Mode::load || node(id).field == Field::type ||
            node(node(id).parent).kind == Kind::function) {
          tell_children(id, Mode::annotation);
        }
        break;
      default:
        return false;
    }
    return true;
  }

  void visit_statement(Id id) {
    switch (node(id).kind) {
      case Kind::function:
      case Kind::class_definition:
        return visit_definition(id);
      case Kind::assignment:
      case Kind::augmented_assignment:
        return visit_assignment(id);
      case Kind::for_statement:
      case Kind::walrus:
        contexts_[id + 1].bound_from = node(id + 1).span.end;
        return tell(id + 1, Mode::store);
      case Kind::for_clause:
        return visit_for_clause(id);
      case Kind::except_clause:
        return tell(tree_.child(id, Field::alias), Mode::store);
      case Kind::as_target:
      case Kind::delete_statement:
        contexts_[id].bound_from = node(id).span.end;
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
    for (const Id name : tree_.children(id)) {
      add_reference(name, Head::name, Role::declaration, {node(name).span});
      declarations_.push_back({contexts_[name].reference, node(id).kind == Kind::global_statement});
      tell(name, Mode::skip);
    }
  }

  void visit_identifier(Id id) {
    // A parameter's name was added with its function.
    if (contexts_[id].reference != no_id) return;
    const Mode mode = contexts_[id].mode;
    const Id parent = node(id).parent;
    Role role = mode == Mode::parameter ? Role::parameter : Role::use;
    if (mode == Mode::store || mode == Mode::pattern) role = Role::store;
    if (role == Role::store && is_deleted(id)) role = Role::declaration;
    if (is_alias_name(id)) role = Role::store;
    Reference& reference = add_reference(id, Head::name, role, {node(id).span});
    if (mode == Mode::store && node(parent).kind == Kind::assignment) {
      Id value = tree_.child(parent, Field::right);
      if (value != no_id && node(value).kind == Kind::assignment) {
        value = tree_.child(value, Field::right);
      }
      reference.value = value;
      reference.annotation = tree_.child(parent, Field::type);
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
    reference.is_member_set = contexts_[id].mode == Mode::store;
    if (kind == Kind::identifier) return node(id).end;
    if (kind == Kind::call) reference.source = static_cast<Id>(module_.calls.size());
    contexts_[head].scope = contexts_[id].scope;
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
    for (const Id part : tree_.children(id)) parts.push_back(node(part).span);
    const bool captures = parts.size() == 1 && node(node(id).parent).kind != Kind::class_pattern &&
                          contexts_[id].mode == Mode::pattern;
    add_reference(id, Head::name, captures ? Role::store : Role::use, std::move(parts));
  }

  void visit_call(Id id) {
    const auto call_id = static_cast<Id>(module_.calls.size());
    tell_children(id, Mode::load);
    Call call{node(id).span, contexts_[id].scope, id + 1};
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
    contexts_[list].argument_of = call_id;
    if (text_of(id + 1).starts_with("__all__.")) {
      contexts_[list].mode = Mode::exports;
      module_.exports_are_complete = false;
    }
    module_.calls.push_back(std::move(call));
    add_reference(id, Head::call, Role::use, {}).source = call_id;
  }

  void visit_string(Id id) {
    bool is_plain = true;
    for (const Id child : tree_.children(id)) {
      if (node(child).kind != Kind::interpolation) continue;
      is_plain = false;
      const Id second = node(child + 1).end;
      if (second < node(child).end && node(second).kind == Kind::echo) {
        echoes_.push_back(node(child + 1).span);
      }
    }
    if (!is_plain) return;
    const Context& context = contexts_[id];
    const Span body = body_of(id);
    if (context.mode == Mode::annotation) return add_quoted_type(id, body);
    if (context.mode == Mode::exports) return add_export(body, context);
    if (!is_split_into_exports(id)) {
      return module_.strings.push_back({body, context.scope, context.argument_of});
    }
    for (size_t at = body.begin; at < body.end; ++at) {
      const Span word{at, skip_while(module_.text, at, is_name_byte)};
      if (!word.empty()) add_export(word, context);
      at = word.end;
    }
  }

  void add_export(Span name, const Context& context) {
    module_.strings.push_back({name, context.scope, context.argument_of, true});
    module_.exports.insert(module_.at(name));
  }

  /// As in `__all__ = "a b".split()`, where the string may be in parts and in parentheses.
  bool is_split_into_exports(Id string) const {
    Id at = node(string).parent;
    for (int level = 0; level < 4 && at != no_id; ++level, at = node(at).parent) {
      if (node(at).kind != Kind::call) continue;
      return contexts_[at].mode == Mode::exports && text_of(at + 1).ends_with(".split");
    }
    return false;
  }

  Span body_of(Id string) const {
    return {node(string + 1).span.end, node(node(string).end - 1).span.begin};
  }

  /// The names in a type that is written as a string.
  void add_quoted_type(Id id, Span body) {
    const std::string_view text = std::string_view(module_.text).substr(0, body.end);
    for (size_t at = body.begin; at < body.end; ++at) {
      if (is_one_of(text[at], "'\"")) at = std::min(text.find(text[at], at + 1), body.end);
      std::vector<Span> parts;
      while (is_name_byte(byte_at(text, at))) {
        parts.push_back({at, skip_while(text, at, is_name_byte)});
        at = parts.back().end + (byte_at(text, parts.back().end) == '.' ? 1 : 0);
      }
      if (parts.empty()) continue;
      const bool is_whole = parts.front().begin == body.begin && at == body.end;
      add_reference(id, Head::name, Role::use, std::move(parts));
      if (!is_whole) contexts_[id].reference = no_id;
    }
  }

  void visit_assignment(Id id) {
    tell(id + 1, Mode::store);
    contexts_[id + 1].bound_from = node(id).span.end;
    const Id value = tree_.child(id, Field::right);
    if (value == no_id || text_of(id + 1) != "__all__") return;
    const std::vector<Id> items = tree_.children(value);
    const bool is_plain_list =
        node(value).kind == Kind::collection &&
        std::ranges::all_of(items, [&](Id item) { return node(item).kind == Kind::string; });
    module_.exports_are_complete =
        is_plain_list && (module_.exports.empty() ? node(id).kind == Kind::assignment
                                                  : module_.exports_are_complete);
    tell(value, Mode::exports);
  }

  Id add_scope(Id id, Scope::Kind kind) {
    const Id parent = contexts_[id].scope;
    depths_.push_back(depths_[parent] + 1);
    if (depths_.back() > deepest_scopes) module_.error = {node(id).span.begin, node(id).span.begin};
    module_.scopes.push_back({kind, parent, {}, node(id).span});
    return static_cast<Id>(module_.scopes.size() - 1);
  }

  void visit_comprehension(Id id) {
    const Id scope = add_scope(id, Scope::Kind::comprehension);
    bool is_first = true;
    for (const Id child : tree_.children(id)) {
      contexts_[child].scope = scope;
      if (node(child).kind == Kind::for_clause && std::exchange(is_first, false)) {
        contexts_[child].is_first_clause = true;
      }
    }
  }

  /// The first iterable is read outside the comprehension.
  void visit_for_clause(Id id) {
    tell(id + 1, Mode::parameter);
    if (!contexts_[id].is_first_clause) return;
    for (Id child = node(id + 1).end; child < node(id).end; child = node(child).end) {
      contexts_[child].scope = module_.scopes[contexts_[id].scope].parent;
    }
  }

  void visit_definition(Id id) {
    const bool is_class = node(id).kind == Kind::class_definition;
    const Id scope_id = add_scope(id, is_class ? Scope::Kind::class_body : Scope::Kind::function);
    Scope& scope = module_.scopes.back();
    const Id parent = node(id).parent;
    if (node(parent).kind == Kind::decorated_definition) scope.span = node(parent).span;
    for (const Id child : tree_.children(id)) {
      const Field field = node(child).field;
      contexts_[child].mode = Mode::load;
      if (field == Field::name) {
        scope.name = text_of(child);
        contexts_[child].bound_from = node(id).span.end;
        add_reference(child, Head::name, Role::definition, {node(child).span}).source = scope_id;
        tell(child, Mode::skip);
      } else if (field == Field::body) {
        contexts_[child].scope = scope_id;
        scope.docstring = docstring_of(child);
      } else if (field == Field::superclasses) {
        add_bases(child, scope);
      } else if (field == Field::parameters) {
        add_parameters(child, scope_id);
      }
    }
    if (!is_class && module_.scopes[scope.parent].kind == Scope::Kind::class_body) {
      scope.receiver = receiver_of(id, scope.name);
    }
  }

  Span docstring_of(Id body) const {
    const bool has_one = node(body).kind == Kind::block && body + 2 < node(body).end &&
                         node(body + 1).kind == Kind::expression_statement &&
                         node(body + 2).kind == Kind::string;
    return has_one ? body_of(body + 2) : Span{};
  }

  void add_bases(Id list, Scope& scope) const {
    for (const Id base : tree_.children(list)) {
      if (node(base).kind == Kind::keyword_argument) {
        scope.keywords.push_back(node(base + 1).span);
      } else if (node(base).kind != Kind::keyword_splat) {
        scope.bases.push_back(node(base).kind == Kind::subscript ? base + 1 : base);
      }
    }
  }

  Scope::Receiver receiver_of(Id function, std::string_view name) const {
    const Id parent = node(function).parent;
    for (Id at = parent + 1; node(parent).kind == Kind::decorated_definition && at < function;
         at = node(at).end) {
      if (text_of(at + 1).ends_with("staticmethod")) return Scope::Receiver::nothing;
      if (text_of(at + 1).ends_with("classmethod")) return Scope::Receiver::type;
    }
    return name == "__new__" ? Scope::Receiver::type : Scope::Receiver::instance;
  }

  /// Only the names belong to the function: defaults and annotations are read outside it.
  void add_parameters(Id list, Id scope) {
    std::vector<Id>& parameters = module_.scopes[scope].parameters;
    for (const Id item : tree_.children(list)) {
      const Kind kind = node(item).kind;
      if (kind == Kind::positional_separator) {
        for (const Id before : parameters) module_.references[before].takes_keyword = false;
      }
      const bool is_wrapped = kind == Kind::default_parameter || kind == Kind::typed_parameter;
      const Id target = is_wrapped ? item + 1 : item;
      for (Id name = target; name < node(target).end; ++name) {
        if (node(name).kind != Kind::identifier) continue;
        contexts_[name].scope = scope;
        Reference& parameter = add_reference(name, Head::name, Role::parameter, {node(name).span});
        parameter.takes_keyword = name == target;
        if (is_wrapped && name == target) parameter.annotation = tree_.child(item, Field::type);
        parameters.push_back(contexts_[name].reference);
      }
    }
  }

  size_t block_size(Id block) {
    size_t& size = block_sizes_[block];
    if (size == 0) size = tree_.children(block).size();
    return size;
  }

  Id reference_at(Id id) {
    if (id == no_id) return no_id;
    while ((node(id).kind == Kind::parentheses || node(id).kind == Kind::type) &&
           tree_.has_one_child(id)) {
      ++id;
    }
    const Head head = head_of(node(id).kind);
    if (contexts_[id].reference == no_id && (head == Head::literal || head == Head::nothing)) {
      add_reference(id, head, Role::use, {});
    }
    return contexts_[id].reference;
  }

  void link() {
    // Literals join the list on the way, and need no linking.
    for (size_t id = module_.references.size(); id-- > 0;) {
      const Id value = reference_at(module_.references[id].value);
      const Id annotation = reference_at(module_.references[id].annotation);
      Reference& reference = module_.references[id];
      reference.value = value;
      reference.annotation = annotation;
      if (reference.parts.empty()) continue;
      const auto echo = std::ranges::upper_bound(echoes_, reference.parts[0].begin, {}, &Span::end);
      reference.is_echoed = echo != echoes_.end() && echo->contains(reference.parts[0]);
    }
    for (Id id = 0; id < module_.calls.size(); ++id) {
      Call& call = module_.calls[id];
      call.callee = reference_at(call.callee);
      if (call.callee != no_id) module_.references[call.callee].callee_of = id;
      for (Id& argument : call.positional) argument = contexts_[argument].reference;
    }
    for (Scope& scope : module_.scopes) {
      for (Id& base : scope.bases) base = reference_at(base);
    }
  }

  const SyntaxTree& tree_;
  Module& module_;
  std::vector<Context> contexts_;
  std::vector<size_t> depths_ = {0};
  std::vector<Declaration> declarations_;
  std::vector<Span> echoes_;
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

std::shared_ptr<Module> read_module(std::string_view text, const WordSet* focus) {
  const Abridged abridged(text, focus);
  if (abridged.error()) return broken_module(text, *abridged.error());
  SyntaxTree tree = parse_syntax(abridged.text());
  if (tree.error) return broken_module(text, abridged.to_source(*tree.error));
  for (Node& node : tree.nodes) node.span = abridged.to_source(node.span);

  std::shared_ptr<Module> module = empty_module(text);
  module->skipped = abridged.skipped();
  Binder(tree, *module).run();
  return module->error ? broken_module(text, *module->error) : module;
}

}  // namespace rewright::index::python
