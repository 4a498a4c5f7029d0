#include "lang/python/migration.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "lang/python/code_rewriter.h"
#include "lang/python/index/binder.h"
#include "lang/python/private_names.h"
#include "lang/python/symbol_mentions.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

using index::Module;
using index::Reference;

bool is_free(const Module& module, const Reference& reference) {
  return reference.variable == no_id || module.variables[reference.variable].bindings.empty();
}

index::Members members_at(const index::Codebase& codebase, const Module& module,
                          const Reference& reference, size_t part) {
  const std::string_view name = module.at(reference.parts[part]);
  if (part > 0 || reference.head != Reference::Head::name) {
    return codebase.members(module, codebase.meanings(module, reference, part), name);
  }
  return is_free(module, reference) ? codebase.free_name(module, name) : index::Members();
}

index::Members members_at(const index::Codebase& codebase, const Module& module,
                          const index::ImportItem& item) {
  const index::ImportStatement& statement = module.imports[item.statement];
  if (!statement.is_from) return {};
  return codebase.members(module, {codebase.imported(module, statement, statement.path, SIZE_MAX)},
                          module.at(item.path.front()));
}

/// The imported names by way of which the module reaches something that changes its parent.
std::vector<std::string_view> imports_at_risk(const Migration& migration, const Module& module) {
  std::vector<std::string_view> names;
  const auto changes_parent = [&](Span part) {
    return std::ranges::any_of(migration.renames->ending_in(module.at(part)),
                               [](const Rename* rename) { return !rename->keeps_parent; });
  };
  for (const Reference& reference : module.references) {
    if (reference.variable == no_id || reference.parts.size() < 2) continue;
    if (std::any_of(reference.parts.begin() + 1, reference.parts.end(), changes_parent)) {
      names.push_back(module.variables[reference.variable].name);
    }
  }
  return names;
}

void note_namesakes(const Module& module, Migration& migration) {
  for (const Reference& reference : module.references) {
    const bool defines = reference.role == Reference::Role::definition || reference.is_member_set;
    if (!defines) continue;
    const std::string_view name = module.at(reference.parts.back());
    if (!migration.renames->leaves().contains(name)) continue;
    if (migration.renames->of(dotted::join(module.identity_of(reference.scope), name)) == nullptr) {
      migration.namesakes.emplace(name);
    }
  }
}

/// An import may only lose its name, or go, when no other file takes it from there.
void survey(Migration& migration) {
  const index::Codebase& codebase = *migration.codebase;
  std::mutex mutex;
  const auto note_borrowed = [&](const Module& module, const index::NameSet& words) {
    const std::vector<std::string> identities = identities_asked_for(codebase, module, words);
    const std::lock_guard lock(mutex);
    migration.borrowed.insert(identities.begin(), identities.end());
  };

  const index::NameSet& leaves = migration.renames->leaves();
  index::NameSet at_risk;
  index::NameSet lenders;
  search_modules(migration.tree, codebase, needles_of(leaves), leaves, [&](const Module& module) {
    note_borrowed(module, leaves);
    const std::vector<std::string_view> names = imports_at_risk(migration, module);
    const std::lock_guard lock(mutex);
    note_namesakes(module, migration);
    for (const std::string_view name : names) at_risk.add(name);
    if (!names.empty() && !module.is_package) lenders.add(dotted::last(module.identity));
  });
  if (lenders.empty()) return;
  search_code(migration.tree, needles_of(lenders),
              [&](std::string_view path, std::string_view text) {
                if (!lenders.is_in(text) || !at_risk.is_in(text)) return;
                note_borrowed(*codebase.file(path, text, at_risk), at_risk);
              });
}

class RenameFinder final : public Finder {
 public:
  explicit RenameFinder(std::shared_ptr<const Migration> migration)
      : migration_(std::move(migration)) {
    for (const Rename& rename : migration_->renames->all()) {
      const bool is_global = rename.keeps_parent && !rename.is_module && !rename.is_member;
      if (is_global && rename.identities.front().starts_with('@'))
        new_globals_.add(rename.new_leaf());
    }
  }

  match::Needles needles() const override {
    match::Needles needles = needles_of(migration_->renames->leaves());
    needles.add(needles_of(new_globals_));
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    return migration_->relocated && migration_->relocated->code_files.contains(path);
  }

  /// Callers in an excluded file only break when the tree holds what is renamed.
  bool reports_in_excluded_files() const override {
    return std::ranges::any_of(migration_->renames->all(), [](const Rename& rename) {
      return rename.is_file_moved || (rename.to && rename.identities.front().starts_with('@'));
    });
  }

  bool reads_cells_together() const override { return true; }

  void find(const syntax::Document& document, Matches& matches) const override {
    const index::NameSet& leaves = migration_->renames->leaves();
    std::vector<Span> words = leaves.find_all(document.text());
    report_mangled_names(*migration_->renames, document, matches);
    if (words.empty() && !always_reads(document.path()) && !may_gain_name(document.text())) return;

    std::optional<Snippet> host;
    if (is_python(document)) {
      host.emplace(document, matches, read_host(document));
      if (host->module().error) return report_broken(*host, words, matches);
      forget_handled(*host, words);
      if (always_reads(document.path())) report_relative_strings(*host);
    }
    const Module* module = host ? &host->module() : nullptr;
    std::vector<Snippet> samples;
    if (!words.empty()) {
      samples = read_samples(*migration_->codebase, document, matches, module, leaves);
    }
    NewNames new_names;
    if (host) rewrite_code(*migration_, *host, samples, new_names);
    for (const Snippet& sample : samples) {
      if (!is_whole_code(sample)) continue;
      rewrite_code(*migration_, sample, samples, new_names);
      forget_handled(sample, words);
    }
    rewrite_mentions(*migration_, document, host ? &*host : nullptr, samples, new_names, words,
                     matches);
  }

 private:
  /// Whether an `import *` could bring in a new name that the text already uses.
  bool may_gain_name(std::string_view text) const {
    return index::may_import_star(text) && new_globals_.is_in(text);
  }

  /// Whether an import is still used shows only with every function that mentions it.
  std::shared_ptr<const Module> read_host(const syntax::Document& document) const {
    const index::Codebase& codebase = *migration_->codebase;
    const auto module = codebase.file(document.path(), document.text());
    index::NameSet also;
    for (const std::string_view name : imports_at_risk(*migration_, *module)) also.add(name);
    if (always_reads(document.path())) {
      also.add("import");
      also.add("import_module");
    }
    return also.empty() ? module : codebase.file(document.path(), document.text(), also);
  }

  /// As in `import_module(".sibling", __package__)`, in a file that moves.
  void report_relative_strings(const Snippet& host) const {
    const Module& module = host.module();
    const MoveMap& moves = migration_->relocated->moves;
    const std::string package(parent_path(module.path));
    const std::string new_path = moves.destination_of(module.path);
    const bool keeps_siblings = moves.destination_of(package) == parent_path(new_path);
    if (package == parent_path(new_path)) return;
    for (const index::StringLiteral& string : module.strings) {
      if (!module.at(string.body).starts_with(keeps_siblings ? ".." : ".")) continue;
      if (host.callee_name(string.argument_of) != "import_module") continue;
      const Span rest{string.body.end, module.calls[string.argument_of].span.end};
      if (module.at(rest).find("__") == std::string_view::npos) continue;
      host.report(string.body, Code::broken_import,
                  "this name is relative to the file's package, which changes");
    }
  }

  void report_broken(const Snippet& host, const std::vector<Span>& words, Matches& matches) const {
    const auto first = std::ranges::find_if(words, [&](Span word) { return host.admits(word); });
    if (first != words.end()) return host.report_syntax_error(*first);
    const std::string& path = host.module().path;
    if (!words.empty() || !always_reads(path) || !index::ModuleTable::is_source(path)) return;
    matches.report({}, Code::unparsed,
                   "the file does not parse as Python, so its relative imports are left");
  }

  /// A span in backticks is a mention, unless it is an import.
  static bool is_whole_code(const Snippet& sample) {
    return !sample.module().error && (sample.sample()->kind != syntax::Sample::Kind::inline_span ||
                                      !sample.module().imports.empty());
  }

  /// Empties the words that are names in `snippet`.
  static void forget_handled(const Snippet& snippet, std::vector<Span>& words) {
    const auto forget = [&](const std::vector<Span>& parts) {
      for (const Span part : parts) {
        const size_t begin = snippet.to_document(part).begin;
        const auto word = std::ranges::lower_bound(words, begin, {}, &Span::begin);
        if (word != words.end() && word->begin == begin) word->end = begin;
      }
    };
    const Module& module = snippet.module();
    for (const Reference& reference : module.references) forget(reference.parts);
    for (const index::ImportStatement& statement : module.imports) forget(statement.path);
    for (const index::ImportItem& item : module.import_items) forget(item.path);
    if (snippet.sample() == nullptr) std::erase_if(words, [](Span word) { return word.empty(); });
  }

  std::shared_ptr<const Migration> migration_;
  index::NameSet new_globals_;
};

/// What `from` takes. A relative name keeps its dots, or it might pass for one from another root.
std::string spell_taken(const Module& module, const index::ImportItem& item) {
  const index::ImportStatement& statement = module.imports[item.statement];
  return fmt::format("{}{}.{}", std::string(statement.dots, '.'), module.spell(statement.path),
                     module.at(item.path.front()));
}

}  // namespace

bool Migration::is_new_home(const Module& module, const Rename& rename) const {
  const std::string* stem = modules->find(dotted::parent(*rename.to), module.path);
  return !rename.is_module && !module.is_sample && stem != nullptr &&
         index::identity_of_stem(*stem) == module.identity;
}

Resolution Migration::judge(const Module& module, const Reference& reference, size_t part) const {
  std::string written = module.spell(reference.parts, part + 1);
  if (part > 0 && reference.variable != no_id && module.is_imported(reference.variable)) {
    const Id binding = module.variables[reference.variable].bindings.front();
    const index::ImportItem& item = module.import_items[module.references[binding].source];
    if (module.imports[item.statement].is_from)
      written.replace(0, reference.parts[0].size(), spell_taken(module, item));
  }
  return renames->judge(*codebase, module, members_at(*codebase, module, reference, part),
                        module.at(reference.parts[part]), written);
}

Resolution Migration::judge(const Module& module, const index::ImportItem& item) const {
  const std::string_view name = module.at(item.path.front());
  if (!renames->leaves().contains(name)) return {};
  return renames->judge(*codebase, module, members_at(*codebase, module, item), name,
                        spell_taken(module, item));
}

const Rename* Migration::judge_top(const Module& module, const index::ImportItem& item) const {
  const index::Meaning top =
      codebase->imported(module, module.imports[item.statement], item.path, 1);
  const Rename* rename = renames->of(top.identity, module.at(item.path.front()));
  return rename != nullptr && rename->to ? rename : nullptr;
}

bool is_sure_mention(const Migration& migration, const Module& context, const Rename& rename,
                     std::string_view next, bool is_called) {
  if (dotted::has_parent(rename.from)) return true;
  if (!rename.is_module) return is_called;
  if (next.empty()) return false;
  const index::Meaning module{index::Meaning::Kind::module, rename.identities.front()};
  const index::Members members = migration.codebase->members(context, {module}, next);
  return members.front().variable != no_id ||
         migration.codebase->values(context, members).front().kind == module.kind;
}

bool settle_without_fix(const Snippet& snippet, Span span, const Resolution& resolution) {
  const std::string& from = resolution.rename->from;
  if (!resolution.doubt.empty()) {
    snippet.report(span, Code::uncertain,
                   fmt::format("this may be {}, but {}", from, resolution.doubt));
  } else if (!resolution.rename->to && resolution.rename->is_file_moved) {
    snippet.report(span, Code::broken_import,
                   fmt::format("{} moves to where it cannot be imported", from));
  } else if (!resolution.rename->to) {
    snippet.ban(span);
  }
  return !resolution.doubt.empty() || !resolution.rename->to;
}

void require_free_member(const Snippet& snippet, const Rename& rename) {
  if (rename.taken_at.empty() || snippet.sample() != nullptr) return;
  fail(
      "{}: {} cannot become {}, since the same objects have that name from here; rename this first",
      rename.taken_at, rename.from, in_quotes(rename.new_leaf()));
}

std::vector<std::string> identities_asked_for(const index::Codebase& codebase, const Module& module,
                                              const index::NameSet& words) {
  std::vector<std::string> identities;
  const auto add = [&](const index::Members& members) {
    for (const index::Member& member : members) identities.push_back(member.identity);
  };
  for (const Reference& reference : module.references) {
    for (size_t part = 0; part < reference.parts.size(); ++part) {
      if (!words.contains(module.at(reference.parts[part]))) continue;
      add(members_at(codebase, module, reference, part));
    }
  }
  for (const index::ImportItem& item : module.import_items) {
    if (words.contains(module.at(item.path.front()))) add(members_at(codebase, module, item));
  }
  for (const index::StringLiteral& string : module.strings) {
    constexpr size_t longest_name = 500;
    std::string_view name = module.at(string.body);
    if (name.size() > longest_name || !dotted::is_valid(name)) continue;
    for (; dotted::has_parent(name); name = dotted::parent(name)) {
      if (!words.contains(dotted::last(name))) continue;
      add(codebase.members(module, codebase.mentioned(module, dotted::parent(name), false),
                           dotted::last(name)));
    }
    // As in `patch.object(module, "name")`.
    if (string.argument_of == no_id || !words.contains(name)) continue;
    const std::vector<Id>& arguments = module.calls[string.argument_of].positional;
    if (arguments.empty() || arguments.front() == no_id) continue;
    add(codebase.members(
        module, codebase.meanings(module, module.references[arguments.front()], SIZE_MAX), name));
  }
  return identities;
}

std::shared_ptr<const Finder> make_rename_finder(std::shared_ptr<Migration> migration) {
  if (!migration->renames->all().empty()) survey(*migration);
  return std::make_shared<RenameFinder>(std::move(migration));
}

}  // namespace rewright::lang::python
