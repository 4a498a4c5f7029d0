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
  Definitions(const Migration& migration, const Snippet& snippet, NewNames& new_names)
      : migration_(migration),
        snippet_(snippet),
        module_(snippet.module()),
        new_names_(new_names) {}

  void run() {
    for (Id id = 0; id < module_.variables.size(); ++id) {
      if (const Resolution resolution = judge(module_.variables[id]); resolution.rename != nullptr)
        found_[id] = resolution;
    }
    for (const auto& [variable, resolution] : found_) plan(variable, resolution);
    for (const index::StringLiteral& string : module_.strings) {
      if (string.is_export) plan_export(string.body);
    }
    for (const Id statement : module_.star_imports) check_star(module_.imports[statement]);
  }

 private:
  Resolution judge(const index::Variable& variable) const {
    const Renames& renames = *migration_.renames;
    if (!renames.leaves().contains(variable.name) || variable.bindings.empty()) return {};
    const std::string owner = module_.identity_of(variable.scope);
    const Rename* rename = renames.of(dotted::join(owner, variable.name));
    if (rename != nullptr) return rename->is_module ? Resolution() : Resolution{rename};
    if (module_.scopes[variable.scope].kind != Scope::Kind::class_body) return {};
    const index::Meaning type{index::Meaning::Kind::type, owner, &module_, variable.scope};
    const index::Members members = migration_.codebase->members(module_, {type}, variable.name);
    Resolution resolution =
        renames.judge(*migration_.codebase, module_, members, variable.name, {});
    if (resolution.doubt.empty()) return resolution;
    const auto is_below = [&](const index::Meaning& heir) {
      return migration_.codebase->derives(heir, owner);
    };
    if (std::ranges::any_of(resolution.rename->owners, is_below)) {
      resolution.doubt = "it is in a base class, whose other heirs keep the name";
    } else if (resolution.rename->mixins.contains(owner)) {
      resolution.doubt = "it is in a mixin, whose other users keep the name";
    } else {
      resolution.doubt = "a base of its class is unknown";
    }
    return resolution;
  }

  /// True for `from somewhere import new as old`, where `new` is what the rule asks for.
  bool is_alias_of_new(const Reference& binding, const Rename& rename) const {
    if (binding.role != Reference::Role::import) return false;
    const index::Meanings meant = migration_.codebase->meanings(module_, binding, 1);
    return !rename.keeps_parent &&
           std::ranges::any_of(migration_.codebase->named(*rename.to), [&](const auto& wanted) {
             return !meant.empty() && wanted.identity == meant.front().identity;
           });
  }

  void plan(Id id, const Resolution& resolution) {
    const index::Variable& variable = module_.variables[id];
    const Reference& binding = module_.references[variable.bindings.front()];
    const Span span = binding.parts.front();
    const Rename& rename = *resolution.rename;
    if (!snippet_.admits(span) || settle_without_fix(snippet_, span, resolution)) {
      if (!rename.to) ban_uses(variable);
      return;
    }
    if (is_alias_of_new(binding, rename) || (rename.moves_definition && !rename.keeps_parent))
      return;
    if (!rename.keeps_parent) {
      return snippet_.report(
          span, Code::broken_import,
          fmt::format("the definition of {} stays here; move it to {}", rename.from, *rename.to));
    }
    const std::string name(rename.new_leaf());
    if (name == variable.name) return;
    const auto leaves = [&](Id other) { return found_.contains(other); };
    const Id taken = module_.variable_in(variable.scope, name);
    if (taken != no_id && !leaves(taken)) {
      return snippet_.report(span, Code::unsafe_edit,
                             fmt::format("{} is already defined here, so {} stays as it is",
                                         in_quotes(name), in_quotes(variable.name)));
    }
    if (const std::optional<Span> clash = module_.find_clash(id, name, leaves)) {
      if (module_.is_sample)
        return snippet_.report(*clash, Code::unsafe_edit,
                               "this name is in the way of " + *rename.to);
      fail("{}: {} cannot become {}, since that name means something else here; rename this first",
           snippet_.place(*clash), rename.from, in_quotes(name));
    }
    if (variable.scope == 0) check_unbound_namesake(binding, name);
    require_free_member(snippet_, rename);
    require_whole_root(migration_.tree, snippet_, span);
    new_names_[{&module_, id}] = name;
  }

  void ban_uses(const index::Variable& variable) const {
    for (const Id use : variable.uses) snippet_.ban(module_.references[use].parts.front());
  }

  /// `__all__` follows a definition, and a submodule that the package does not bind.
  void plan_export(Span span) const {
    const std::string_view name = module_.at(span);
    if (!migration_.renames->leaves().contains(name)) return;
    if (const Id variable = module_.variable_in(0, name); variable != no_id) {
      const auto renamed = new_names_.find({&module_, variable});
      if (renamed != new_names_.end()) snippet_.replace(span, renamed->second);
      return;
    }
    const index::Meaning self{index::Meaning::Kind::module, module_.identity};
    const index::Members members = migration_.codebase->members(module_, {self}, name);
    const Resolution resolution =
        migration_.renames->judge(*migration_.codebase, module_, members, name, {});
    if (resolution.rename == nullptr || settle_without_fix(snippet_, span, resolution)) return;
    if (resolution.rename->keeps_parent && !members.front().is_through_star) {
      return snippet_.replace(span, std::string(resolution.rename->new_leaf()));
    }
    snippet_.report(span, Code::broken_import,
                    fmt::format("{} is exported from here, but becomes {}", in_quotes(name),
                                *resolution.rename->to));
  }

  /// A star cannot give the new name through `as`, nor keep the old one.
  void check_star(const index::ImportStatement& statement) const {
    const index::Codebase& codebase = *migration_.codebase;
    const index::Meaning origin = codebase.imported(module_, statement, statement.path, SIZE_MAX);
    for (const Rename& rename : migration_.renames->all()) {
      const std::string_view name = dotted::last(rename.from);
      if (rename.is_module || !rename.to || module_.variable_in(0, name) != no_id) continue;
      const index::Member member = codebase.members(module_, {origin}, name).front();
      if (migration_.renames->of(member.identity) != &rename) continue;
      if (module_.references_by_name.contains(name)) {
        snippet_.report(
            statement.star, Code::broken_import,
            fmt::format("{} comes through this `import *`; import it by name, and run again",
                        rename.from));
      } else if (rename.keeps_parent && would_hide(statement, member, rename.new_leaf())) {
        snippet_.report(statement.star, Code::unsafe_edit,
                        fmt::format("this `import *` will bring in {}, over what {} means here",
                                    *rename.to, in_quotes(rename.new_leaf())));
      }
    }
  }

  /// Whether `star` would take `member` along as `name`, which this module has from elsewhere.
  bool would_hide(const index::ImportStatement& star, const index::Member& member,
                  std::string_view name) const {
    if (member.module == nullptr || member.module->variable_in(0, name) != no_id) return false;
    const Module& home = *member.module;
    const bool is_taken = home.exports.contains(home.variables[member.variable].name) ||
                          (!home.exports_are_complete && !name.starts_with('_'));
    const Id own = module_.variable_in(0, name);
    const auto is_hidden = [&](Id id) {
      const Reference& reference = module_.references[id];
      if (reference.variable != own) return false;
      return own == no_id || (reference.binds() && reference.bound_from <= star.span.begin);
    };
    return is_taken &&
           std::ranges::any_of(module_.references_to(name, module_.scopes[0].span), is_hidden);
  }

  /// A module also has the names of its submodules, and those that `import *` gives it.
  void check_unbound_namesake(const Reference& binding, const std::string& name) const {
    const index::Codebase& codebase = *migration_.codebase;
    const index::Meaning self{index::Meaning::Kind::module, module_.identity};
    const index::Member other = codebase.members(module_, {self}, name).front();
    const bool is_submodule = module_.is_package && binding.role != Reference::Role::import &&
                              migration_.modules->holds(index::stem_of_identity(other.identity));
    if (!other.is_through_star && !is_submodule) return;
    if (migration_.renames->of(other.identity) != nullptr) return;
    snippet_.report(binding.parts.front(), Code::unsafe_edit,
                    fmt::format("{} is also {}, so one will hide the other", in_quotes(name),
                                is_submodule ? "a module of this package"
                                             : "a name that `import *` brings here"));
  }

  const Migration& migration_;
  const Snippet& snippet_;
  const Module& module_;
  NewNames& new_names_;
  std::map<Id, Resolution> found_;
};

}  // namespace

void plan_definitions(const Migration& migration, const Snippet& snippet, NewNames& new_names) {
  Definitions(migration, snippet, new_names).run();
}

}  // namespace rewright::lang::python
