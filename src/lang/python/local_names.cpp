#include "lang/python/local_names.h"

#include <algorithm>

namespace rewright::lang::python {

using index::ImportItem;
using index::ImportStatement;
using index::Reference;

LocalNames::LocalNames(const Migration& migration, const Snippet& snippet,
                       const std::vector<Snippet>& samples, NewNames& new_names)
    : migration_(migration),
      snippet_(snippet),
      module_(snippet.module()),
      samples_(samples),
      new_names_(new_names),
      plan_(plan_imports(migration, snippet)) {
  for (auto entry = new_names.lower_bound({&module_, 0});
       entry != new_names.end() && entry->first.first == &module_; ++entry) {
    claimed_.emplace(entry->second, module_.variables[entry->first.second].name);
  }
}

LocalNames::Items LocalNames::imports_of(Id variable) const {
  Items items;
  for (const Id id : module_.variables[variable].bindings) {
    const Reference& binding = module_.references[id];
    if (binding.role != Reference::Role::import) return {};
    items.push_back(binding.source);
  }
  return items;
}

/// `import a.b`, which binds only its first part.
bool LocalNames::is_plain(Id item) const {
  const ImportItem& written = module_.import_items[item];
  return !module_.imports[written.statement].is_from && written.alias.empty();
}

bool LocalNames::is_exported(Id variable) const {
  const index::Variable& bound = module_.variables[variable];
  const index::Scope::Kind kind = module_.scopes[bound.scope].kind;
  if (module_.is_sample || kind == index::Scope::Kind::function) return false;
  if (module_.is_notebook) return kind == index::Scope::Kind::class_body || is_in_magic(bound.name);
  return kind == index::Scope::Kind::class_body || module_.is_package || bound.uses.empty() ||
         module_.exports.contains(bound.name) ||
         migration_.borrowed.contains(dotted::join(module_.identity, bound.name));
}

/// A notebook's magics are masked in the module, but `name?` or `!echo {name}` still needs a name.
bool LocalNames::is_in_magic(std::string_view name) const {
  const std::vector<Span> words = index::NameSet(name).find_all(snippet_.document().text());
  return std::ranges::any_of(words, [&](Span word) { return module_.at(word) != name; });
}

/// Doctests run with their module's names, and a sample may build on those before it.
bool LocalNames::is_used_by_samples(Id variable) const {
  const index::Variable& bound = module_.variables[variable];
  if (bound.scope != 0) return false;
  const index::NameSet word(bound.name);
  if (!module_.is_sample) {
    return std::ranges::any_of(snippet_.document().samples(), [&](const syntax::Sample& sample) {
      const std::vector<Span> mentions = word.find_all(sample.span.of(module_.text));
      const auto is_left = [&](Span mention) {
        const size_t next = sample.span.begin + mention.end + 1;
        const Span member{next, skip_while(module_.text, next, is_name_byte)};
        return next >= module_.text.size() ||
               !migration_.renames->leaves().contains(module_.at(member));
      };
      return sample.kind == syntax::Sample::Kind::doctest && std::ranges::any_of(mentions, is_left);
    });
  }
  for (auto later = samples_.begin() + (&snippet_ - samples_.data()) + 1; later != samples_.end();
       ++later) {
    const index::Module& module = later->module();
    if (later->sample()->kind == syntax::Sample::Kind::inline_span) continue;
    if (module.variable_in(0, bound.name) != no_id) return false;
    const auto lender = module.inherited.find(bound.name);
    if (module.error ? word.is_in(module.text) : lender != module.inherited.end()) {
      return module.error || lender->second == &module_;
    }
  }
  return false;
}

bool LocalNames::means_top_module(Id variable, std::string_view name) const {
  const Items items = imports_of(variable);
  return !items.empty() && std::ranges::all_of(items, [&](Id item) {
    return is_plain(item) && dotted::first(plan_.items[item].name) == name;
  });
}

bool LocalNames::can_rename(Id variable, std::string_view name) const {
  const index::Variable& bound = module_.variables[variable];
  const auto can_follow = [&](Id id) {
    const Reference& use = module_.references[id];
    const bool needs_one_word = use.role == Reference::Role::declaration;
    return snippet_.admits(use.parts.front()) && !use.is_echoed &&
           !(needs_one_word && dotted::has_parent(name));
  };
  const bool is_module_path = is_plain(module_.references[bound.bindings.front()].source);
  const auto gives_way = [&](Id other) {
    return other == variable || (is_module_path && means_top_module(other, dotted::first(name)));
  };
  const auto claim = claimed_.find(name);
  return !is_exported(variable) && std::ranges::all_of(bound.uses, can_follow) &&
         (claim == claimed_.end() || claim->second == bound.name) &&
         !module_.find_clash(variable, dotted::first(name), gives_way);
}

/// Whether only that import binds the variable, or others that agree with it.
bool LocalNames::is_bound_by(Id variable, const Imported& wanted) const {
  if (wanted.name.empty() && !wanted.has_alias) return means_top_module(variable, wanted.local);
  const Items items = imports_of(variable);
  return !items.empty() && std::ranges::all_of(items, [&](Id id) {
    return plan_.items[id].absolute == dotted::join(wanted.module, wanted.name) &&
           plan_.items[id].local == wanted.local;
  });
}

bool LocalNames::is_free_for(const Imported& wanted, const Reference& use) const {
  const Id seen = module_.look_up(wanted.local, use.scope, use.parts.front().begin);
  return seen == no_id || is_bound_by(seen, wanted);
}

/// Gives up `from old import name` for the import that the rule gives, where the two differ.
bool LocalNames::take_binding(Id variable, const Items& items) {
  PlannedItem& item = plan_.items[items.front()];
  const index::Variable& bound = module_.variables[variable];
  if (item.rename == nullptr || !item.rename->binding || module_.is_sample ||
      bound.bindings.size() > 1)
    return false;
  const Rename& rename = *item.rename;
  const ImportItem& written = module_.import_items[items.front()];
  const auto can_follow = [&](Id id) {
    const Reference& use = module_.references[id];
    return use.role == Reference::Role::use && !use.is_echoed &&
           snippet_.admits(use.parts.front()) && is_free_for(*rename.binding, use);
  };
  if ((item.origin == rename.binding->module && item.name == rename.spelling) ||
      !written.alias.empty() || bound.scope != 0 ||
      module_.imports[written.statement].is_conditional || is_exported(variable) ||
      is_used_by_samples(variable) || !std::ranges::all_of(bound.uses, can_follow)) {
    return false;
  }
  item.is_dropped = true;
  for (const Id id : bound.uses)
    snippet_.edit(module_.references[id].parts.front(), rename.spelling);
  return true;
}

void LocalNames::keep_old_name(Id variable, const Items& items) {
  const std::string old_name(module_.variables[variable].name);
  for (const Id id : items) {
    PlannedItem& planned = plan_.items[id];
    const ImportItem& item = module_.import_items[id];
    if (!is_plain(id) || !planned.is_renamed) continue;
    if (item.path.size() == 1) {
      planned.local = old_name;
    } else if (const Rename* top = migration_.judge_top(module_, item)) {
      add_statement(item.statement, "import " + *top->to + " as " + old_name);
    }
  }
}

void LocalNames::rename_imported(Id variable, const Items& items) {
  const std::string_view old_name = module_.variables[variable].name;
  std::set<std::string> names;
  for (const Id id : items) {
    const ImportItem& item = module_.import_items[id];
    const Rename* top = is_plain(id) ? migration_.judge_top(module_, item) : nullptr;
    const bool follows = plan_.items[id].is_renamed && item.alias.empty();
    if (follows && (top != nullptr || !is_plain(id))) {
      names.insert(top != nullptr ? *top->to : plan_.items[id].name);
    } else {
      names.emplace(old_name);
    }
  }
  const std::string name = *names.begin();
  const bool is_all = items.size() == module_.variables[variable].bindings.size();
  if (names.size() == 1 && name == old_name) return;
  if (names.size() > 1 || !is_all || !can_rename(variable, name)) {
    return keep_old_name(variable, items);
  }
  new_names_[{&module_, variable}] = name;
  claimed_.emplace(name, old_name);
}

void LocalNames::rename_variables() {
  std::map<Id, Items> imported;
  for (Id id = 0; id < plan_.items.size(); ++id) {
    const Id variable = module_.references[module_.import_items[id].binding].variable;
    if (variable != no_id) imported[variable].push_back(id);
  }
  for (const auto& [variable, items] : imported) {
    if (take_binding(variable, items)) continue;
    const bool is_touched =
        std::ranges::any_of(items, [this](Id item) { return plan_.items[item].is_renamed; });
    if (is_touched) touched_variables_.insert(variable);
    if (is_touched && !new_names_.contains({&module_, variable})) rename_imported(variable, items);
    const auto renamed = new_names_.find({&module_, variable});
    for (const Id id : items) {
      PlannedItem& item = plan_.items[id];
      const bool is_renamed_path = is_plain(id) && item.is_renamed;
      if (renamed != new_names_.end() && !is_renamed_path) item.local = renamed->second;
      item.is_dropped = item.is_renamed && item.origin == "builtins" && item.local == item.name &&
                        !is_exported(variable);
    }
  }
}

std::optional<std::string> LocalNames::through_existing_import(const Rename& rename,
                                                               const Reference& use) {
  const Items own = use.variable != no_id ? imports_of(use.variable) : Items();
  const Id own_block =
      own.empty() ? no_id : module_.imports[module_.import_items[own.front()].statement].block;
  std::optional<std::string> shortest;
  Id chosen = no_id;
  for (Id id = 0; id < plan_.items.size(); ++id) {
    const PlannedItem& item = plan_.items[id];
    const bool is_path = is_plain(id) && item.local == item.name;
    const bool covers = dotted::is_under(item.absolute, rename.needed_import) &&
                        (is_path || dotted::is_under(*rename.to, item.absolute));
    if (!covers || item.is_dropped) continue;
    const ImportStatement& statement = module_.imports[module_.import_items[id].statement];
    const Id variable = module_.references[module_.import_items[id].binding].variable;
    const size_t at = use.parts.front().begin;
    const Id seen = module_.look_up(dotted::first(item.local), use.scope, at);
    const bool is_in_effect = statement.span.end <= at && variable != no_id &&
                              module_.is_inside(use.scope, statement.scope) &&
                              (!statement.is_conditional || statement.block == own_block);
    const bool is_unhidden =
        is_path ? seen == no_id || means_top_module(seen, dotted::first(item.local)) ||
                      (seen == variable && item.is_renamed)
                : seen == variable && module_.variables[variable].bindings.size() == 1;
    if (!is_in_effect || !is_unhidden) continue;
    const std::string name =
        is_path ? *rename.to : dotted::join(item.local, dotted::below(*rename.to, item.absolute));
    if (shortest && name.size() >= shortest->size()) continue;
    shortest = name;
    chosen = id;
  }
  reused_items_.insert(chosen);
  return shortest;
}

/// Whether `import name` after the statement would reach the use, and disturb nothing.
bool LocalNames::is_free_for_import(std::string_view name, const Reference& use,
                                    Id statement) const {
  const ImportStatement& anchor = module_.imports[statement];
  const Id seen = module_.look_up(name, use.scope, use.parts.front().begin);
  const Id own = module_.variable_in(anchor.scope, name);
  if (seen != no_id && !means_top_module(seen, name)) return false;
  if (own != no_id) return means_top_module(own, name);
  // The name would become the scope's own, also where it is used before the import.
  const Span span = module_.scopes[anchor.scope].span;
  return std::ranges::all_of(module_.references_to(name, span), [&](Id id) {
    const Reference& other = module_.references[id];
    if (other.variable == no_id) return module_.is_sample;
    return module_.is_inside(module_.variables[other.variable].scope, anchor.scope) ||
           (other.parts.front().begin > anchor.span.end && !anchor.is_conditional &&
            means_top_module(other.variable, name));
  });
}

void LocalNames::add_statement(Id statement, const std::string& text) {
  if (added_to_blocks_.emplace(module_.imports[statement].block, text).second) {
    plan_.statements[statement].added.push_back(text);
  }
}

std::optional<std::string> LocalNames::import_for(const Rename& rename, const Reference& use) {
  if (rename.moves_definition && migration_.is_new_home(module_, rename)) {
    const Id seen = module_.look_up(rename.new_leaf(), use.scope, use.parts.front().begin);
    const bool is_hidden = seen != no_id && module_.variables[seen].scope != 0;
    return is_hidden ? std::nullopt : std::optional(std::string(rename.new_leaf()));
  }
  if (rename.binding && !module_.is_sample) {
    const Id own = module_.variable_in(0, rename.binding->local);
    if (own != no_id && is_bound_by(own, *rename.binding)) {
      for (const Id item : imports_of(own)) reused_items_.insert(item);
    }
    return is_free_for(*rename.binding, use) ? std::optional(rename.spelling) : std::nullopt;
  }
  const std::string_view top = dotted::first(*rename.to);
  const bool is_top_free = module_.look_up(top, use.scope, use.parts.front().begin) == no_id;
  if (rename.needed_import.empty()) return is_top_free ? rename.to : std::nullopt;
  if (std::optional<std::string> name = through_existing_import(rename, use)) return name;
  if (use.variable == no_id) {
    const std::string_view root = module_.at(use.parts.front());
    // The import that the old name came by stands outside this sample.
    if (module_.inherited.contains(root) && root != rename.needed_import) {
      plan_.leading.insert("import " + rename.needed_import);
    }
    return module_.is_sample ? rename.to : std::nullopt;
  }
  return through_new_import(rename, use);
}

/// The new import goes beside each one that binds the old name.
std::optional<std::string> LocalNames::through_new_import(const Rename& rename,
                                                          const Reference& use) {
  const std::string_view top = dotted::first(*rename.to);
  Items anchors;
  for (const Id id : module_.variables[use.variable].bindings) {
    const Reference& binding = module_.references[id];
    if (binding.role != Reference::Role::import) continue;
    anchors.push_back(module_.import_items[binding.source].statement);
    const bool is_open = snippet_.admits(module_.import_items[binding.source].span);
    if (!is_open || !is_free_for_import(top, use, anchors.back())) return std::nullopt;
  }
  for (const Id anchor : anchors) add_statement(anchor, "import " + rename.needed_import);
  if (anchors.empty()) return std::nullopt;
  added_roots_.emplace(top);
  return rename.to;
}

std::optional<std::string> LocalNames::reach(const Rename& rename, Id use) {
  const Reference& reference = module_.references[use];
  const auto [entry, is_new] =
      reached_.try_emplace({&rename, reference.scope, module_.at(reference.parts.front())});
  if (is_new) entry->second = import_for(rename, reference);
  if (!entry->second) return std::nullopt;
  rewritten_uses_.insert(use);
  keeps_imports_ |= rename.keeps_imports;
  if (reference.variable != no_id) touched_variables_.insert(reference.variable);
  return entry->second;
}

/// Whether the rewritten uses were all that needed an item.
bool LocalNames::lost_its_uses(Id id, bool is_name_needed) const {
  const ImportItem& item = module_.import_items[id];
  if (plan_.items[id].is_renamed || reused_items_.contains(id) || !snippet_.admits(item.span)) {
    return false;
  }
  const Id variable = module_.references[item.binding].variable;
  const std::string path = module_.spell(item.path);
  const bool is_submodule = is_plain(id) && item.path.size() > 1;
  bool was_used = false;
  for (const Id use : module_.variables[variable].uses) {
    if (is_submodule && !dotted::is_under(module_.spell(module_.references[use].parts), path)) {
      continue;
    }
    if (!rewritten_uses_.contains(use)) return false;
    was_used = true;
  }
  // `import a.old` may go once `import a.new` binds `a`.
  const bool is_replaced = is_submodule && added_roots_.contains(dotted::first(path));
  return was_used && !is_exported(variable) && !is_used_by_samples(variable) &&
         (!is_name_needed || is_replaced);
}

void LocalNames::drop_unused(Id variable) {
  const index::Variable& bound = module_.variables[variable];
  const Items items = imports_of(variable);
  if (items.empty() || new_names_.contains({&module_, variable})) return;
  const bool is_used =
      std::ranges::any_of(bound.uses, [&](Id use) { return !rewritten_uses_.contains(use); });
  bool stays_bound = added_roots_.contains(bound.name);
  for (const Id id : items) {
    PlannedItem& item = plan_.items[id];
    item.is_dropped |=
        !keeps_imports_ && lost_its_uses(id, is_used || added_roots_.contains(bound.name));
    stays_bound |= dotted::first(item.local) == bound.name || !is_plain(id) ||
                   migration_.judge_top(module_, module_.import_items[id]) != nullptr;
  }
  // `import a.old` became `import b.new`, and something else still needs `a`.
  if (is_used && !stays_bound) {
    const Id statement = module_.import_items[items.front()].statement;
    add_statement(statement, "import " + std::string(bound.name));
  }
}

void LocalNames::finish() {
  for (const Id variable : touched_variables_) drop_unused(variable);
  write_imports(snippet_, plan_);
  for (auto entry = new_names_.lower_bound({&module_, 0});
       entry != new_names_.end() && entry->first.first == &module_; ++entry) {
    snippet_.rename(entry->first.second, entry->second, rewritten_uses_);
  }
}

}  // namespace rewright::lang::python
