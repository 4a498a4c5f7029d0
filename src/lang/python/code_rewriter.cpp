#include "lang/python/code_rewriter.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/python/definitions.h"
#include "lang/python/load_order.h"
#include "lang/python/local_names.h"
#include "lang/python/private_names.h"
#include "lang/python/standard_names.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

using index::Module;
using index::Reference;

class UseRewriter {
 public:
  UseRewriter(const Migration& migration, const Snippet& snippet, LocalNames& locals,
              const NewNames& new_names)
      : migration_(migration),
        snippet_(snippet),
        module_(snippet.module()),
        locals_(locals),
        new_names_(new_names) {}

  void run() {
    for (Id id = 0; id < module_.references.size(); ++id) {
      const Reference& reference = module_.references[id];
      if (reference.role != Reference::Role::use) continue;
      // From the end, so that the longest name wins.
      for (size_t part = reference.parts.size(); part-- > 0;) {
        if (!migration_.renames->leaves().contains(module_.at(reference.parts[part]))) continue;
        if (rewrite_part(id, part)) break;
      }
    }
    for (Id call = 0; call < module_.calls.size(); ++call) {
      check_keywords(module_.calls[call]);
      if (is_among(snippet_.callee_name(call), "multiple replace evolve")) check_patched(call);
    }
  }

 private:
  /// True when that has settled the parts before it too.
  bool rewrite_part(Id id, size_t part) {
    const Reference& reference = module_.references[id];
    const Span span = reference.parts[part];
    const bool is_root = part == 0 && reference.head == Reference::Head::name;
    if (is_root && follows_variable(reference)) return true;
    const Resolution resolution = migration_.judge(module_, reference, part);
    if (resolution.rename == nullptr) {
      if (!is_root && !check_free_object(reference, part)) check_unknown_object(reference, part);
      return false;
    }
    if ((is_root && !is_meant_as_absolute(reference, resolution)) || !snippet_.admits(span))
      return false;
    if (settle_without_fix(snippet_, span, resolution)) return false;
    if (reference.is_echoed)
      snippet_.report(span, Code::unsafe_edit, "this f-string prints the name, which changes");
    const bool takes_binding = resolution.rename->binding && !resolution.rename->is_member &&
                               !module_.is_sample && !reference.is_member_set &&
                               !migration_.is_new_home(module_, *resolution.rename);
    if (resolution.rename->keeps_parent && !takes_binding) {
      if (reference.is_member_set) require_free_member(snippet_, *resolution.rename);
      const Rename& rename = *resolution.rename;
      check_private_use(snippet_, span, reference.scope, rename.new_leaf(),
                        rename.is_member ? dotted::last(dotted::parent(rename.from)) : "");
      snippet_.replace(span, std::string(rename.new_leaf()));
      return false;
    }
    return respell(id, {reference.parts.front().begin, span.end}, *resolution.rename);
  }

  /// A variable is renamed with its binding, which for a sample may stand outside it.
  bool follows_variable(const Reference& reference) const {
    const Span span = reference.parts.front();
    if (reference.variable != no_id) {
      if (is_banned_import(reference)) snippet_.ban(span);
      return true;
    }
    const auto lender = module_.inherited.find(module_.at(span));
    if (lender == module_.inherited.end()) return false;
    const Module* outer = lender->second;
    const auto renamed = new_names_.find({outer, outer->variable_in(0, lender->first)});
    if (renamed != new_names_.end()) snippet_.replace(span, renamed->second);
    return true;
  }

  bool is_banned_import(const Reference& use) const {
    if (!module_.is_imported(use.variable)) return false;
    const Id binding = module_.variables[use.variable].bindings[0];
    const Resolution resolution =
        migration_.judge(module_, module_.import_items[module_.references[binding].source]);
    return resolution.is_certain() && !resolution.rename->to && !resolution.rename->is_file_moved;
  }

  /// In a file, a name that nothing binds is a built-in or one of its package's modules.
  bool is_meant_as_absolute(const Reference& reference, const Resolution& resolution) const {
    if (!resolution.doubt.empty()) return true;
    if (!module_.is_sample) return !resolution.rename->is_module || module_.is_package;
    const bool has_next = reference.parts.size() > 1;
    return !resolution.rename->is_module ||
           is_sure_mention(migration_, module_, *resolution.rename,
                           has_next ? module_.at(reference.parts[1]) : "", false);
  }

  bool respell(Id id, Span chain, const Rename& rename) {
    const Reference& reference = module_.references[id];
    std::string obstacle;
    std::optional<std::string> name;
    if (reference.head != Reference::Head::name || is_one_of('#', module_.at(chain))) {
      obstacle = "the expression cannot be replaced whole";
    } else if (migration_.is_new_home(module_, rename) && !rename.moves_definition) {
      obstacle = "that is in this very module";
    } else if (!snippet_.admits(chain)) {
      return false;
    } else if (name = locals_.reach(rename, id); !name) {
      obstacle = fmt::format("{} cannot be imported for it here", dotted::first(*rename.to));
    } else if (name == rename.to && !module_.is_sample) {
      check_path(reference, chain, rename);
    }
    if (name) {
      snippet_.edit(chain, *name);
    } else {
      snippet_.report(chain, Code::unsafe_edit,
                      fmt::format("this should become {}, but {}", *rename.to, obstacle));
    }
    return name.has_value();
  }

  /// `a.b.c` looks each part up in the package before it, which an import does not.
  void check_path(const Reference& use, Span chain, const Rename& rename) {
    const index::ModuleTable& modules = *migration_.modules;
    for (std::string_view name = rename.needed_import; dotted::has_parent(name);
         name = dotted::parent(name)) {
      const std::string* stem = modules.find(name, module_.path);
      if (stem == nullptr) continue;
      const index::Meaning package{index::Meaning::Kind::module,
                                   index::identity_of_stem(parent_path(*stem))};
      const index::Members members =
          migration_.codebase->members(module_, {package}, dotted::last(name));
      const bool is_hidden =
          members.front().variable != no_id &&
          std::ranges::count(migration_.codebase->values(module_, members),
                             index::identity_of_stem(*stem), &index::Meaning::identity) == 0;
      if (is_hidden || (module_.runs_on_import(use.scope) && may_be_loading(*stem)))
        return snippet_.report(
            chain, Code::broken_import,
            fmt::format("this becomes {}, but {} {}; import the name with `from`", *rename.to, name,
                        is_hidden ? "is something else in its package"
                                  : "may still be loading when this runs"));
    }
  }

  bool may_be_loading(const std::string& package) {
    const auto [entry, is_new] = loading_.try_emplace(package);
    if (is_new && migration_.modules->is_package(package)) {
      entry->second = LoadOrder(migration_.tree, *migration_.modules)
                          .closure_of({std::string(migration_.modules->file_of(package))})
                          .contains(module_.path);
    }
    return entry->second;
  }

  /// A sample may call a method on an object that it never makes. True when that is reported.
  bool check_free_object(const Reference& reference, size_t part) {
    if (!module_.is_sample || snippet_.sample()->kind == syntax::Sample::Kind::inline_span ||
        reference.head != Reference::Head::name || reference.variable != no_id)
      return false;
    const std::string_view root = module_.at(reference.parts.front());
    if (module_.inherited.contains(root) || is_standard_module(root) || is_built_in(root) ||
        !migration_.modules->find_all(root).empty())
      return false;
    const Span span = reference.parts[part];
    // A block that states no language may only list files, such as `package.json`.
    const syntax::Sample& sample = *snippet_.sample();
    if (sample.language == nullptr && sample.kind == syntax::Sample::Kind::block &&
        byte_at(module_.text, span.end) != '(')
      return false;
    const std::vector<const Rename*> renames = migration_.renames->ending_in(module_.at(span));
    const auto member = std::ranges::find_if(renames, &Rename::is_member);
    return member != renames.end() &&
           settle_without_fix(snippet_, span, {*member, "the object's class is unknown"});
  }

  /// A module can be passed around like any object, but most objects are not that module.
  void check_unknown_object(const Reference& reference, size_t part) {
    const Span span = reference.parts[part];
    const index::Meanings owners = migration_.codebase->meanings(module_, reference, part);
    const auto is_unknown = [](const auto& owner) {
      return owner.kind == index::Meaning::Kind::unknown;
    };
    if (reference.is_member_set || std::ranges::none_of(owners, is_unknown)) return;
    for (const Rename* rename : migration_.renames->ending_in(module_.at(span))) {
      const std::string_view parent = dotted::last(dotted::parent(rename->from));
      if (parent.empty() || rename->is_member) continue;
      const bool is_bare_local = part == 1 && reference.head == Reference::Head::name &&
                                 module_.at(reference.parts[0]) == parent &&
                                 module_.variable_in(0, parent) != no_id &&
                                 module_.variable_in(0, parent) != reference.variable;
      const bool is_named_so = part > 0 && module_.at(reference.parts[part - 1]).ends_with(parent);
      const bool is_distinctive = is_one_of('_', module_.at(span).substr(1)) &&
                                  !migration_.namesakes.contains(module_.at(span));
      if (owner_escapes(*rename) || (!is_bare_local && (is_named_so || is_distinctive))) {
        settle_without_fix(snippet_, span, {rename, "the object is unknown"});
        return;
      }
    }
  }

  /// Whether the module that holds the old name is used here as a value, or named in a string.
  bool owner_escapes(const Rename& rename) {
    const auto [entry, is_new] = escapes_.try_emplace(&rename);
    if (!is_new) return entry->second;
    const std::string_view parent = dotted::parent(rename.from);
    const auto is_owner = [&](const index::Meaning& meaning) {
      return std::ranges::count(rename.owners, meaning.identity, &index::Meaning::identity) > 0;
    };
    const auto escapes = [&](const Reference& reference) {
      return reference.role == Reference::Role::use && reference.callee_of == no_id &&
             reference.variable != no_id && is_imported(reference.variable) &&
             std::ranges::any_of(migration_.codebase->meanings(module_, reference, SIZE_MAX),
                                 is_owner);
    };
    const auto names_it = [&](const auto& string) { return module_.at(string.body) == parent; };
    return entry->second = std::ranges::any_of(module_.strings, names_it) ||
                           std::ranges::any_of(module_.references, escapes);
  }

  bool is_imported(Id variable) const {
    const std::vector<Id>& bindings = module_.variables[variable].bindings;
    return !bindings.empty() && module_.references[bindings[0]].role == Reference::Role::import;
  }

  /// A class with fields takes them as keywords.
  void check_keywords(const index::Call& call) const {
    for (const Span keyword : call.keywords) {
      const std::string_view name = module_.at(keyword);
      if (call.callee == no_id || !migration_.renames->leaves().contains(name)) continue;
      const index::Codebase& codebase = *migration_.codebase;
      index::Meanings types = codebase.meanings(module_, module_.references[call.callee], SIZE_MAX);
      std::erase_if(types, [&](const index::Meaning& type) {
        return type.kind != index::Meaning::Kind::type ||
               codebase.members(module_, {type}, "__init__").front().variable != no_id;
      });
      const index::Members members = codebase.members(module_, types, name);
      Resolution resolution = migration_.renames->judge(codebase, module_, members, name, {});
      if (resolution.rename == nullptr) continue;
      resolution.doubt = "keywords are renamed by a \"parameter\" rule";
      settle_without_fix(snippet_, keyword, resolution);
    }
  }

  /// What a call's first argument is, or names in a string.
  index::Meanings subject_of(Id id) const {
    const index::Call& call = module_.calls[id];
    if (call.positional.empty()) return {};
    if (call.positional.front() != no_id) {
      return migration_.codebase->meanings(module_, module_.references[call.positional.front()],
                                           SIZE_MAX);
    }
    const auto string = std::ranges::lower_bound(
        module_.strings, call.span.begin, {},
        [](const index::StringLiteral& literal) { return literal.body.begin; });
    if (string == module_.strings.end() || string->argument_of != id) return {};
    const std::string_view name = module_.at(string->body);
    if (!dotted::is_valid(name)) return {};
    return migration_.codebase->mentioned(module_, name, false);
  }

  /// The keywords of `patch.multiple` and `dataclasses.replace` are members of the first argument.
  void check_patched(Id call) const {
    const index::Codebase& codebase = *migration_.codebase;
    for (const Span keyword : module_.calls[call].keywords) {
      const std::string_view name = module_.at(keyword);
      if (!migration_.renames->leaves().contains(name)) continue;
      const index::Members members = codebase.members(module_, subject_of(call), name);
      Resolution resolution = migration_.renames->judge(codebase, module_, members, name, {});
      resolution.doubt = snippet_.callee_name(call) == "multiple"
                             ? "a patched name is only looked up at run time"
                             : "a replaced field is only looked up at run time";
      if (resolution.rename != nullptr) settle_without_fix(snippet_, keyword, resolution);
    }
  }

  const Migration& migration_;
  const Snippet& snippet_;
  const Module& module_;
  LocalNames& locals_;
  const NewNames& new_names_;
  std::map<const Rename*, bool> escapes_;
  std::map<std::string, bool> loading_;
};

}  // namespace

void rewrite_code(const Migration& migration, const Snippet& snippet,
                  const std::vector<Snippet>& samples, NewNames& new_names) {
  plan_definitions(migration, snippet, new_names);
  LocalNames locals(migration, snippet, samples, new_names);
  locals.rename_variables();
  UseRewriter(migration, snippet, locals, new_names).run();
  locals.finish();
}

}  // namespace rewright::lang::python
