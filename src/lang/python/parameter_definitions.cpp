#include <algorithm>

#include "lang/python/docstring.h"
#include "lang/python/index/dotted.h"
#include "lang/python/parameter_change.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::lang::python {
namespace {

using index::Module;
using index::Reference;
using index::Scope;

class FunctionRenamer {
 public:
  FunctionRenamer(const ParameterChange& change, const Snippet& snippet, Id function)
      : change_(change),
        snippet_(snippet),
        module_(snippet.module()),
        function_(function),
        scope_(module_.scopes[function]),
        takes_any_keyword_(takes_any_keyword(module_, scope_)) {
    for (const Id id : scope_.parameters) {
      const Reference& parameter = module_.references[id];
      const std::string_view name = module_.at(parameter.parts.front());
      if (change_.old_names.contains(name)) renamed_[parameter.variable] = parameter.parts.front();
    }
  }

  void rename(std::set<size_t>& done) {
    if (renamed_.empty() && !takes_any_keyword_) return;
    for (const auto& [variable, span] : renamed_) {
      if (snippet_.admits(span) && !rename_variable(variable, span)) return;
    }
    if (!renamed_.empty()) report_exposure();
    rename_strings(done);
    if (snippet_.sample() != nullptr) return;
    rename_in_docstring(scope_.docstring, done);
    if (scope_.name == "__init__" || scope_.name == "__new__") {
      rename_in_docstring(module_.scopes[scope_.parent].docstring, done);
    }
  }

  void report_base() const {
    for (const auto& [variable, span] : renamed_) {
      snippet_.report(
          span, Code::uncertain,
          "a subclass renames this parameter, or a related class may; add this method to "
          "\"of\" to keep them alike");
    }
  }

 private:
  bool rename_variable(Id variable, Span span) const {
    const std::optional<std::string>& to = change_.pairs.find(module_.at(span))->second;
    if (!to) snippet_.ban(span);
    if (!to || *to == module_.at(span)) return true;
    const auto leaves = [&](Id other) { return renamed_.contains(other); };
    if (const std::optional<Span> clash = module_.find_clash(variable, *to, leaves)) {
      const std::string problem =
          fmt::format("the parameter {} of {} cannot become {}, which means something else here",
                      in_quotes(module_.at(span)), scope_.name, in_quotes(*to));
      if (snippet_.sample() == nullptr && change_.tree.may_edit(module_.path)) {
        fail("{}: {}; rename that first, or choose another name", snippet_.place(*clash), problem);
      }
      snippet_.report(*clash, Code::unsafe_edit, problem);
      return false;
    }
    require_whole_root(change_.tree, snippet_, span);
    snippet_.rename(variable, *to);
    for (const Id id : module_.variables[variable].bindings) {
      const Reference& binding = module_.references[id];
      if (binding.role == Reference::Role::import) rename_import(binding, *to);
    }
    return true;
  }

  /// For an import that rebinds the parameter.
  void rename_import(const Reference& binding, const std::string& to) const {
    const index::ImportItem& item = module_.import_items[binding.source];
    const Span span = binding.parts.front();
    if (!item.alias.empty()) return snippet_.replace(span, to);
    if (item.path.size() == 1) {
      return snippet_.replace(span, fmt::format("{} as {}", module_.at(span), to));
    }
    const std::string problem =
        fmt::format("this import rebinds the parameter {}, and cannot bind {} instead",
                    in_quotes(module_.at(span)), in_quotes(to));
    if (snippet_.sample() != nullptr || !change_.tree.may_edit(module_.path)) {
      return snippet_.report(span, Code::unsafe_edit, problem);
    }
    fail("{}: {}; give it a name with `as` first", snippet_.place(span), problem);
  }

  void report_exposure() const {
    for (const std::string_view name : {"locals", "vars", "eval", "exec"}) {
      for (const Id id : module_.references_to(name, scope_.span)) {
        const Reference& use = module_.references[id];
        if (use.variable != no_id || use.callee_of == no_id || use.parts.size() > 1) continue;
        // Given a namespace or an object, they look there instead.
        const size_t own_arguments = name.starts_with('e') ? 1 : 0;
        if (module_.calls[use.callee_of].positional.size() > own_arguments) continue;
        if (!module_.is_inside(use.scope, function_)) continue;
        snippet_.report(use.parts.front(), Code::unsafe_edit,
                        fmt::format("{}() sees the parameter {} by its name, which changes", name,
                                    in_quotes(module_.at(renamed_.begin()->second))));
      }
    }
  }

  bool is_meant(std::string_view name) const {
    const auto has_name = [&](const auto& entry) { return module_.at(entry.second) == name; };
    return std::ranges::any_of(renamed_, has_name) ||
           (takes_any_keyword_ && change_.old_names.contains(name) &&
            module_.variable_in(function_, change_.pairs.find(name)->second.value_or("")) == no_id);
  }

  void rename_strings(std::set<size_t>& done) const {
    const auto begin_of = [](const index::StringLiteral& string) { return string.body.begin; };
    for (auto string = std::ranges::lower_bound(module_.strings, scope_.span.begin, {}, begin_of);
         string != module_.strings.end() && string->body.end <= scope_.span.end; ++string) {
      const Span body = string->body;
      if (body == scope_.docstring || !is_meant(module_.at(body))) continue;
      if (!done.insert(body.begin).second) continue;
      if (change_.renames_strings) {
        change_.apply(snippet_, body);
      } else {
        snippet_.report(body, Code::uncertain,
                        "this string may name the parameter; \"strings\": true would rename it");
      }
    }
  }

  void rename_in_docstring(Span body, std::set<size_t>& done) const {
    for (const Span word : parameter_mentions(snippet_.document(), body, change_.old_names)) {
      if (is_meant(module_.at(word)) && done.insert(word.begin).second)
        change_.apply(snippet_, word);
    }
  }

  const ParameterChange& change_;
  const Snippet& snippet_;
  const Module& module_;
  Id function_;
  const Scope& scope_;
  std::map<Id, Span> renamed_;
  bool takes_any_keyword_;
};

/// As in `method = helper` in a subclass, where `helper` is no target.
bool is_assigned_override(const ParameterChange& change, const Module& module,
                          const Reference& binding) {
  if (module.scopes[binding.scope].kind != Scope::Kind::class_body) return false;
  const index::Meaning type{index::Meaning::Kind::type, module.identity_of(binding.scope), &module,
                            binding.scope};
  if (change.targets.fit_member(type, module.at(binding.parts.front())) == Targets::Fit::no) {
    return false;
  }
  return std::ranges::any_of(change.codebase.meanings(module, binding, 1), [&](const auto& value) {
    return value.kind == index::Meaning::Kind::unknown ||
           change.targets.fit(module, value) != Targets::Fit::yes;
  });
}

/// A target that is no `def` has its parameters somewhere that the rule cannot see.
void report_indirect(const ParameterChange& change, const Snippet& snippet,
                     const Reference& binding) {
  const Module& module = snippet.module();
  const std::string_view name = module.at(binding.parts.front());
  const std::string owner = module.identity_of(binding.scope);
  const bool is_field = module.scopes[binding.scope].kind == Scope::Kind::class_body &&
                        change.old_names.contains(name) && change.targets.has(owner) &&
                        module.variable_in(binding.scope, "__init__") == no_id;
  if (is_field) {
    snippet.report(binding.parts.front(), Code::unsafe_edit,
                   "this field is also an attribute; rename it with a \"symbol\" rule");
  } else if (change.targets.has(index::dotted::join(owner, name))) {
    snippet.report(binding.parts.front(), Code::uncertain,
                   "this is assigned, not defined; add the function behind it to \"of\"");
  } else if (is_assigned_override(change, module, binding)) {
    snippet.report(binding.parts.front(), Code::uncertain,
                   "this override is assigned, not defined, so its parameters keep their names");
  }
}

/// Where a decorator's wrapper takes, passes or looks up one of `names` as a keyword.
std::optional<Span> keyword_in_wrapper(const index::Meaning& decorator,
                                       const index::NameSet& names) {
  const Module& module = *decorator.module;
  const Span whole = module.scopes[decorator.scope].span;
  std::set<Id> called;
  for (const index::Call& call : module.calls) {
    if (!whole.contains(call.span) || call.callee == no_id) continue;
    const Reference& callee = module.references[call.callee];
    if (callee.variable == no_id || callee.parts.size() > 1) continue;
    if (module.variables[callee.variable].scope == 0) continue;
    called.insert(callee.variable);
    for (const Span keyword : call.keywords) {
      if (names.contains(module.at(keyword))) return keyword;
    }
  }
  for (const Span word : names.find_all(module.at(whole))) {
    const Span span{whole.begin + word.begin, whole.begin + word.end};
    const index::StringLiteral* string = module.string_around(span);
    if (string != nullptr && string->body == span && string->scope != decorator.scope) return span;
    for (const Id id : module.references_to(module.at(span), span)) {
      const Reference& found = module.references[id];
      const bool is_inner = found.takes_keyword && found.scope != decorator.scope;
      if (is_inner && !called.contains(found.variable)) return span;
    }
  }
  return std::nullopt;
}

/// The references of a definition's decorators come just before its own.
void report_decorators(const ParameterChange& change, const Snippet& snippet, Id definition) {
  const Module& module = snippet.module();
  const Scope& function = module.scopes[module.references[definition].source];
  index::NameSet names;
  for (const Id parameter : function.parameters) {
    const std::string_view name = module.at(module.references[parameter].parts.front());
    if (change.old_names.contains(name)) names.add(name);
  }
  for (Id id = definition; id-- > 0 && !names.empty();) {
    const Reference& use = module.references[id];
    if (use.parts.empty()) continue;
    if (use.parts.front().begin < function.span.begin) break;
    if (byte_at(module.text, use.parts.front().begin - 1) != '@') continue;
    for (const index::Meaning& decorator : change.codebase.meanings(module, use, SIZE_MAX)) {
      if (decorator.kind != index::Meaning::Kind::function) continue;
      const std::optional<Span> keyword = keyword_in_wrapper(decorator, names);
      if (!keyword) continue;
      snippet.report(use.parts.back(), Code::uncertain,
                     fmt::format("this decorator's wrapper names {}, which stays as it is",
                                 in_quotes(decorator.module->at(*keyword))));
    }
  }
}

}  // namespace

bool takes_any_keyword(const Module& module, const Scope& function) {
  if (function.parameters.empty()) return false;
  const Span last = module.references[function.parameters.back()].parts.front();
  return trim_right(module.at({function.span.begin, last.begin})).ends_with("**");
}

void rename_in_definitions(const ParameterChange& change, const Snippet& snippet) {
  const Module& module = snippet.module();
  std::set<size_t> done;
  for (Id id = 0; id < module.references.size(); ++id) {
    const Reference& binding = module.references[id];
    if (!binding.binds()) continue;
    const std::string_view name = module.at(binding.parts.front());
    if (binding.role == Reference::Role::store &&
        (change.old_names.contains(name) || change.targets.names().contains(name))) {
      report_indirect(change, snippet, binding);
    }
    if (binding.role != Reference::Role::definition ||
        module.scopes[binding.source].kind != Scope::Kind::function) {
      continue;
    }
    const Targets::Fit fit =
        change.targets.fit(module, {index::Meaning::Kind::function,
                                    module.identity_of(binding.source), &module, binding.source});
    if (fit == Targets::Fit::yes) {
      FunctionRenamer(change, snippet, binding.source).rename(done);
      report_decorators(change, snippet, id);
    }
    if (fit == Targets::Fit::maybe) FunctionRenamer(change, snippet, binding.source).report_base();
  }
}

}  // namespace rewright::lang::python
