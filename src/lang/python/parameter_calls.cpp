#include <fmt/format.h>

#include <algorithm>

#include "lang/python/migration.h"
#include "lang/python/parameter_change.h"
#include "lang/python/private_names.h"
#include "rewright/text/escape.h"

namespace rewright::lang::python {
namespace {

using index::Call;
using index::Meaning;
using index::Meanings;
using Fit = Targets::Fit;

/// The parameter of that name, for a function that the tree defines.
const index::Reference* parameter_of(const Meanings& callees, std::string_view name) {
  if (callees.size() != 1 || callees.front().kind != Meaning::Kind::function) return nullptr;
  const index::Module& module = *callees.front().module;
  for (const Id id : module.scopes[callees.front().scope].parameters) {
    if (module.at(module.references[id].parts.front()) == name) return &module.references[id];
  }
  return nullptr;
}

class CallRenamer {
 public:
  CallRenamer(const ParameterChange& change, const Snippet& snippet)
      : change_(change), snippet_(snippet), module_(snippet.module()) {}

  void run() {
    find_escaping_targets();
    for (Id id = 0; id < module_.calls.size(); ++id) {
      const Call& call = module_.calls[id];
      if (!call.keyword_splats.empty() || !old_keywords(call.keywords).empty()) visit(id);
      report_captured(call);
    }
    for (Id scope = 0; scope < module_.scopes.size(); ++scope) visit_class(scope);
    for (const index::StringLiteral& string : module_.strings) {
      if (!change_.old_names.contains(module_.at(string.body))) continue;
      // As in `Thread(target=f, kwargs={"name": 1})`.
      const auto after = carriers_.upper_bound(string.body.begin);
      if (after != carriers_.begin() && std::prev(after)->second > string.body.begin) {
        snippet_.report(string.body, Code::uncertain,
                        "this string may name the parameter of a function passed along");
      }
    }
  }

 private:
  std::vector<Span> old_keywords(std::vector<Span> keywords) const {
    std::erase_if(keywords,
                  [&](Span span) { return !change_.old_names.contains(module_.at(span)); });
    return keywords;
  }

  Meanings meanings_of(Id reference) const {
    if (reference == no_id) return Meanings(1);
    return change_.codebase.meanings(module_, module_.references[reference], SIZE_MAX);
  }

  Fit fit_of(Id reference, const Meanings& meanings) const {
    if (reference == no_id) return Fit::no;
    return change_.targets.fit(module_, module_.references[reference], meanings);
  }

  /// A target that is passed on or stored may be called under any name.
  void find_escaping_targets() {
    const Targets& targets = change_.targets;
    has_escaping_target_ =
        !targets.holder_names().empty() &&
        std::ranges::any_of(identities_asked_for(change_.codebase, module_, targets.holder_names()),
                            [&](const std::string& asked) { return targets.is_holder(asked); });
    for (const index::Reference& use : module_.references) {
      if (!targets.escapes(module_, use)) continue;
      has_escaping_target_ = true;
      if (use.argument_of == no_id) continue;
      passes_target_.insert(use.argument_of);
      carriers_[module_.calls[use.argument_of].span.begin] =
          module_.calls[use.argument_of].span.end;
    }
    for (const index::StringLiteral& string : module_.strings) {
      if (change_.targets.names().contains(module_.at(string.body))) check_look_up(string);
    }
  }

  void check_look_up(const index::StringLiteral& string) {
    const std::string_view callee = snippet_.callee_name(string.argument_of);
    if (callee != "getattr" && callee != "methodcaller") return;
    const Call& call = module_.calls[string.argument_of];
    if (call.positional.empty()) return;
    const index::Codebase& codebase = change_.codebase;
    const Meanings found = codebase.values(
        module_,
        codebase.members(module_, meanings_of(call.positional[0]), module_.at(string.body)));
    const auto may_fit = [&](const Meaning& meaning) {
      return meaning.kind == Meaning::Kind::unknown ||
             change_.targets.fit(module_, meaning) != Fit::no;
    };
    if (std::ranges::none_of(found, may_fit)) return;
    has_escaping_target_ = true;
    passes_target_.insert(string.argument_of);
    snippet_.report(string.body, Code::uncertain,
                    "the function is looked up at run time, so check how it is called");
  }

  void visit(Id id) const {
    const Call& call = module_.calls[id];
    Id callee = call.callee;
    Meanings callees = meanings_of(callee);
    size_t given = call.positional.size();
    if (!callees.empty() && callees.front().identity.starts_with("functools.partial") &&
        given > 0) {
      callee = call.positional.front();
      callees = meanings_of(callee);
      --given;
    }
    const bool may_pass_on =
        callee != no_id && change_.targets.is_next_in_an_heir(module_, module_.references[callee]);
    const Fit fit = may_pass_on ? Fit::maybe : fit_of(callee, callees);
    const bool is_unknown = std::ranges::count(callees, Meaning::Kind::unknown, &Meaning::kind) > 0;
    for (const Span keyword : old_keywords(call.keywords)) {
      const auto* parameter = parameter_of(callees, module_.at(keyword));
      if (fit == Fit::yes) {
        rename_keyword(call, keyword, callees);
      } else if (fit == Fit::maybe) {
        report_keyword(keyword,
                       may_pass_on ? "in a subclass, `super()` leads to it" : doubt_about(callees));
      } else if (!parameter && passes_target_.contains(id)) {
        report_keyword(keyword, "the function is passed along, and this may go with it");
      } else if (is_unknown && has_escaping_target_ && !is_named_method(callee)) {
        report_keyword(keyword,
                       "what is called is unknown, and this file has the function as a value");
      }
    }
    if (fit != Fit::no) report_splats(call, callees, given);
  }

  /// A class statement passes its keywords to its bases' `__init_subclass__`.
  void visit_class(Id scope) const {
    for (const Span keyword : old_keywords(module_.scopes[scope].keywords)) {
      const Meaning bases{Meaning::Kind::parent, module_.identity_of(scope), &module_, scope};
      const Fit fit = change_.targets.fit_special(module_, bases, "__init_subclass__");
      if (fit == Fit::yes) change_.apply(snippet_, keyword);
      if (fit == Fit::maybe) report_keyword(keyword, "a base class may pass it on");
    }
  }

  /// The tree's functions that get a call's keywords, which for a class are both constructors.
  Meanings functions_behind(const Meanings& callees) const {
    Meanings all = callees;
    for (const Meaning& callee : callees) {
      if (callee.kind != Meaning::Kind::type) continue;
      for (const std::string_view method : {"__new__", "__init__"}) {
        const Meanings found =
            change_.codebase.values(module_, change_.codebase.members(module_, {callee}, method));
        all.insert(all.end(), found.begin(), found.end());
      }
    }
    std::erase_if(all, [](const Meaning& one) { return one.kind != Meaning::Kind::function; });
    return all;
  }

  /// A keyword that went into `**rest` would go to the parameter that takes its name.
  void report_captured(const Call& call) const {
    for (const auto& pair : change_.pairs) {
      const std::string& name = pair.first;
      if (!pair.second || change_.old_names.contains(*pair.second)) continue;
      const std::string& to = *pair.second;
      const auto keyword =
          std::ranges::find(call.keywords, to, [&](Span span) { return module_.at(span); });
      if (keyword == call.keywords.end() || has_keyword(call, name)) continue;
      const auto captures = [&](const Meaning& function) {
        const index::Reference* parameter = parameter_of({function}, name);
        return parameter != nullptr && parameter->takes_keyword &&
               takes_any_keyword(*function.module, function.module->scopes[function.scope]) &&
               change_.targets.fit(module_, function) == Fit::yes;
      };
      if (std::ranges::none_of(functions_behind(meanings_of(call.callee)), captures)) continue;
      snippet_.report(*keyword, Code::unsafe_edit,
                      fmt::format("{} went into `**` keywords, and will name the parameter "
                                  "that was {}",
                                  in_quotes(to), in_quotes(name)));
    }
  }

  /// A method of another name on an unknown object, other than one that this file sets.
  bool is_named_method(Id callee) const {
    if (callee == no_id || module_.references[callee].parts.size() < 2) return false;
    const index::Reference& reference = module_.references[callee];
    const std::string_view root = module_.at(reference.parts.front());
    return reference.parts.size() > 2 || (root != "self" && root != "cls");
  }

  static std::string_view doubt_about(const Meanings& callees) {
    if (std::ranges::any_of(callees, &Meaning::is_through_star)) {
      return "the name comes through `import *`";
    }
    if (callees.size() > 1) return "the name is bound to several things";
    return callees.front().module == nullptr ? "the object is unknown"
                                             : "the object may be of a subclass";
  }

  void report_keyword(Span keyword, std::string_view doubt) const {
    snippet_.report(
        keyword, Code::uncertain,
        fmt::format("{} may be the renamed parameter: {}", in_quotes(module_.at(keyword)), doubt));
  }

  bool has_keyword(const Call& call, std::string_view name) const {
    return std::ranges::any_of(call.keywords, [&](Span span) { return module_.at(span) == name; });
  }

  void rename_keyword(const Call& call, Span keyword, const Meanings& callees) const {
    const std::optional<std::string>& to = change_.pairs.find(module_.at(keyword))->second;
    const auto* parameter = parameter_of(callees, module_.at(keyword));
    if (!parameter && to) parameter = parameter_of(callees, *to);
    // Beside a positional-only parameter, the keyword is another thing.
    if (parameter && !parameter->takes_keyword) return;
    if (to && !change_.old_names.contains(*to) && has_keyword(call, *to)) {
      return snippet_.report(keyword, Code::unsafe_edit,
                             fmt::format("this call already passes {}", in_quotes(*to)));
    }
    for (const Meaning& function : functions_behind(callees)) {
      // Python leaves a call's keywords as they are, but not a method's parameters.
      if (to && is_private(*to) && !enclosing_class(*function.module, function.scope).empty()) {
        return snippet_.report(
            keyword, Code::unsafe_edit,
            fmt::format("{} is private to the method's class, so it cannot be passed by that name",
                        in_quotes(*to)));
      }
      const bool is_constructor =
          std::ranges::count(callees, Meaning::Kind::type, &Meaning::kind) > 0;
      if (!is_constructor || !to || !parameter_of({function}, module_.at(keyword))) continue;
      if (change_.targets.fit(module_, function) == Fit::yes) continue;
      return report_keyword(keyword, fmt::format("it also goes to {}, which keeps the name",
                                                 dotted::last(function.identity)));
    }
    change_.apply(snippet_, keyword);
  }

  /// As in `Base.method(self, ...)`.
  bool passes_receiver(const Call& call) const {
    const Id first = call.positional.front();
    const std::string name = first != no_id ? module_.spell(module_.references[first].parts) : "";
    return name == "self" || name == "cls";
  }

  void report_splats(const Call& call, const Meanings& callees, size_t given) const {
    if (call.keyword_splats.empty()) return;
    if (given > 0 && passes_receiver(call)) --given;
    for (const auto& [name, to] : change_.pairs) {
      const auto* parameter = parameter_of(callees, name);
      const bool is_out_of_reach = (parameter && !parameter->takes_keyword) ||
                                   change_.targets.is_among_first(name, given) ||
                                   (to && change_.targets.is_among_first(*to, given));
      const bool is_done =
          !parameter && to && (parameter_of(callees, *to) || has_keyword(call, *to));
      if (is_out_of_reach || is_done || has_keyword(call, name)) continue;
      const Span splat = call.keyword_splats.front();
      return snippet_.report({splat.begin, splat.begin + 2}, Code::uncertain,
                             fmt::format("these keywords may include {}", in_quotes(name)));
    }
  }

  const ParameterChange& change_;
  const Snippet& snippet_;
  const index::Module& module_;
  bool has_escaping_target_ = false;
  std::set<Id> passes_target_;
  std::map<size_t, size_t> carriers_;  ///< Where those calls begin and end.
};

}  // namespace

void rename_in_calls(const ParameterChange& change, const Snippet& snippet) {
  CallRenamer(change, snippet).run();
}

}  // namespace rewright::lang::python
