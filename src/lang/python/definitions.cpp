#include "lang/python/definitions.h"

#include <algorithm>

#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::lang::python {
namespace {

using index::Module;
using index::Reference;
using index::Scope;

class Definitions {
 public:
  Definitions(const Migration& migration, const Snippet& code, NewNames& new_names)
      : migration_(migration), code_(code), module_(code.module()), new_names_(new_names) {}

  void run() {
    for (Id id = 0; id < module_.variables.size(); ++id) {
      if (const Hit hit = judge(module_.variables[id]); hit.rename != nullptr) found_[id] = hit;
    }
    for (const auto& [variable, hit] : found_) plan(variable, hit);
    for (const index::StringLiteral& string : module_.strings) {
      if (string.is_export) plan_export(string.body);
    }
    for (const Id statement : module_.star_imports) check_star(module_.imports[statement]);
  }

 private:
  Hit judge(const index::Variable& variable) const {
    const Renames& renames = *migration_.renames;
    if (!renames.leaves().contains(variable.name) || variable.bindings.empty()) return {};
    const std::string owner = module_.identity_of(variable.scope);
    const Rename* rename = renames.of(dotted::join(owner, variable.name));
    if (rename != nullptr) return rename->is_module ? Hit() : Hit{rename};
    if (module_.scopes[variable.scope].kind != Scope::Kind::class_body) return {};
    const index::Meaning type{index::Meaning::Kind::type, owner, &module_, variable.scope};
    const index::Members members = migration_.program->members(module_, {type}, variable.name);
    Hit hit = renames.judge(*migration_.program, module_, members, variable.name, {});
    if (hit.doubt.empty()) return hit;
    const auto is_below = [&](const index::Meaning& heir) {
      return migration_.program->derives(heir, owner);
    };
    if (std::ranges::any_of(hit.rename->owners, is_below)) {
      hit.doubt = "it is in a base class, whose other heirs keep the name";
    } else if (hit.rename->mixins.contains(owner)) {
      hit.doubt = "it is in a mixin, whose other users keep the name";
    } else {
      hit.doubt = "a base of its class is unknown";
    }
    return hit;
  }

  /// True for `from somewhere import new as old`, where `new` is what the rule asks for.
  bool is_alias_of_new(const Reference& binding, const Rename& rename) const {
    if (binding.role != Reference::Role::import) return false;
    const index::Meanings meant = migration_.program->meanings(module_, binding, 1);
    return !rename.keeps_parent &&
           std::ranges::any_of(migration_.program->named(*rename.to), [&](const auto& wanted) {
             return !meant.empty() && wanted.identity == meant.front().identity;
           });
  }

  void plan(Id id, const Hit& hit) {
    const index::Variable& variable = module_.variables[id];
    const Reference& binding = module_.references[variable.bindings.front()];
    const Span span = binding.parts.front();
    const Rename& rename = *hit.rename;
    if (!code_.admits(span) || settle_without_fix(code_, span, hit)) {
      if (!rename.to) ban_uses(variable);
      return;
    }
    if (is_alias_of_new(binding, rename)) return;
    if (!rename.keeps_parent) {
      return code_.report(span, fmt::format("the definition of {} stays here; move it to {}",
                                            rename.from, *rename.to));
    }
    const std::string name(rename.new_leaf());
    if (name == variable.name) return;
    const auto leaves = [&](Id other) { return found_.contains(other); };
    const Id taken = module_.variable_in(variable.scope, name);
    if (taken != no_id && !leaves(taken)) {
      return code_.report(span, fmt::format("{} is already defined here, so {} stays as it is",
                                            in_quotes(name), in_quotes(variable.name)));
    }
    if (const std::optional<Span> clash = module_.find_clash(id, name, leaves)) {
      if (module_.is_sample)
        return code_.report(*clash, "this name is in the way of " + *rename.to);
      fail("{}: {} cannot become {}, since that name means something else here; rename this first",
           code_.place(*clash), rename.from, in_quotes(name));
    }
    require_free_member(code_, rename);
    require_whole_root(migration_.tree, code_, span);
    new_names_[{&module_, id}] = name;
  }

  void ban_uses(const index::Variable& variable) const {
    for (const Id use : variable.uses) code_.ban(module_.references[use].parts.front());
  }

  /// `__all__` follows a definition, and a submodule that the package does not bind.
  void plan_export(Span span) const {
    const std::string_view name = module_.at(span);
    if (!migration_.renames->leaves().contains(name)) return;
    if (const Id variable = module_.variable_in(0, name); variable != no_id) {
      const auto renamed = new_names_.find({&module_, variable});
      if (renamed != new_names_.end()) code_.replace(span, renamed->second);
      return;
    }
    const index::Meaning self{index::Meaning::Kind::module, module_.identity};
    const index::Members members = migration_.program->members(module_, {self}, name);
    const Hit hit = migration_.renames->judge(*migration_.program, module_, members, name, {});
    if (hit.rename == nullptr || settle_without_fix(code_, span, hit)) return;
    if (hit.rename->keeps_parent && !members.front().is_through_star) {
      return code_.replace(span, std::string(hit.rename->new_leaf()));
    }
    code_.report(span, fmt::format("{} is exported from here, but becomes {}", in_quotes(name),
                                   *hit.rename->to));
  }

  /// A star cannot give the new name through `as`, nor keep the old one.
  void check_star(const index::ImportStatement& statement) const {
    const index::Program& program = *migration_.program;
    const index::Meaning origin = program.imported(module_, statement, statement.path, SIZE_MAX);
    for (const Rename& rename : migration_.renames->all()) {
      const std::string_view name = dotted::last(rename.from);
      if (rename.is_module || !rename.to || module_.variable_in(0, name) != no_id) continue;
      const index::Member member = program.members(module_, {origin}, name).front();
      if (migration_.renames->of(member.identity) == &rename &&
          module_.references_by_name.contains(name)) {
        code_.report(statement.star, fmt::format("{} comes through this `import *`; import it by "
                                                 "name, and run again",
                                                 rename.from));
      }
    }
  }

  const Migration& migration_;
  const Snippet& code_;
  const Module& module_;
  NewNames& new_names_;
  std::map<Id, Hit> found_;
};

}  // namespace

void plan_definitions(const Migration& migration, const Snippet& code, NewNames& new_names) {
  Definitions(migration, code, new_names).run();
}

}  // namespace rewright::lang::python
