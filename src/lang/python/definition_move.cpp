#include "lang/python/definition_move.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/imports/import_editor.h"
#include "lang/imports/list_edits.h"
#include "lang/python/definition_effects.h"
#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "lang/python/load_order.h"
#include "lang/python/parcel.h"
#include "lang/python/standard_names.h"
#include "lang/python/type_imports.h"
#include "rewright/lang/neighbours.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::lang::python {
namespace {

using index::Id;
using index::no_id;

/// Where the first statement starts that may need a name while the module is being imported.
std::optional<size_t> first_need(const syntax::Document& file, const index::Module& module,
                                 std::string_view name) {
  const std::vector<Id> uses = module.references_to(name, {0, module.text.size()});
  const auto is_free = [&](Id id) { return module.references[id].variable == no_id; };
  const auto first = std::ranges::find_if(uses, is_free);
  if (first == uses.end()) return std::nullopt;
  // After a function that uses it, anything that the module itself defines may call that.
  const size_t start = module.references[*first].parts.front().begin;
  size_t need = SIZE_MAX;
  for (const index::Reference& reference : module.references) {
    if (reference.role != index::Reference::Role::use || reference.parts.empty() ||
        reference.parts[0].begin < start || !module.runs_on_import(reference.scope))
      continue;
    const bool is_own = reference.variable != no_id &&
                        !module.variables[reference.variable].bindings.empty() &&
                        !module.is_imported(reference.variable);
    if (is_own || module.at(reference.parts[0]) == name)
      need = std::min(need, reference.parts[0].begin);
  }
  if (need == SIZE_MAX) return std::nullopt;
  const syntax::Tree& tree = *file.tree();
  return start_with_comments(file, tree[statement_around(tree, {need, need + 1})].begin);
}

class DefinitionMover final : public Finder {
 public:
  DefinitionMover(const Migration& migration, const Finder& renamer, Home from, Home to)
      : from_(std::move(from)),
        to_(std::move(to)),
        keeps_imports_(migration.renames->all().front().keeps_imports),
        neighbours_([&tree = migration.tree]() -> const TreeView& { return tree; }) {
    migration.tree.read(from_.file, [&](const syntax::Document& file) {
      parcel_ = std::make_unique<Parcel>(file, from_, to_, migration, renamer);
    });
  }

  Parcel* parcel() const { return parcel_.get(); }

  match::Needles needles() const override { return {}; }
  bool always_reads(std::string_view path) const override {
    return path == from_.file || path == to_.file;
  }
  bool counts_matches() const override { return false; }

  void find(const syntax::Document& document, Matches& matches) const override {
    if (!always_reads(document.path())) return;
    for (const Edit& edit : document.path() == from_.file ? cut(document) : paste(document))
      matches.replace(edit.span, edit.text);
  }

  EditSet paste(const syntax::Document& file) const {
    const auto module = index::read_module(file.text(), nullptr);
    if (module->error) refuse_to_move(from_, to_.file + " does not parse", "mend that first");
    ImportEditor editor(file, {.neighbours = &neighbours_});
    // It took the name from the old module, and the rename has pointed those imports at itself.
    const auto is_of_itself = [&](const Imported& item) {
      return item.name == to_.name && absolute_name(item.module, to_) == to_.module;
    };
    for (;;) {
      const std::vector<Imported>& items = editor.imports().items();
      const auto item = std::ranges::find_if(items, is_of_itself);
      if (item == items.end()) break;
      const EditSet removal = editor.imports().remove(*item);
      if (item->local != to_.name || removal.empty())
        refuse_to_move(from_, fmt::format("{} imports it as {}", to_.file, in_quotes(item->local)),
                       "give it one name in both first");
      editor.change(removal);
    }
    const size_t end = trim_right(editor.document().text()).size();
    const auto rest = index::read_module(editor.document().text(), nullptr);
    if (rest->variable_in(0, to_.name) != no_id)
      refuse_to_move(from_, to_.file + " has that name already", "choose another name");
    for (const std::string& name : parcel_->built_ins) {
      if (rest->variable_in(0, name) != no_id)
        refuse_to_move(
            from_,
            fmt::format("it needs the built-in {}, which {} hides", in_quotes(name), to_.file),
            "rename that first");
    }
    if (is_built_in(to_.name) && module->variable_in(0, to_.name) == no_id &&
        !module->references_to(to_.name, {0, file.text().size()}).empty())
      refuse_to_move(from_, to_.file + " uses the built-in of that name", "choose another name");
    if (const std::optional<size_t> need = first_need(editor.document(), *rest, to_.name)) {
      editor.change(one_edit({*need, *need}, parcel_->text + "\n\n"));
    } else {
      editor.change(one_edit({end, editor.document().text().size()},
                             (end == 0 ? "" : "\n\n\n") + parcel_->text));
    }
    add_imports(editor);
    return editor.changes();
  }

 private:
  void add_imports(ImportEditor& editor) const {
    const auto refuse = [&](const Imported& item) {
      refuse_to_move(from_,
                     fmt::format("it needs {}, which means something else in {}",
                                 in_quotes(item.local), to_.file),
                     "rename one of the two first");
    };
    for (const Imported& item : parcel_->imports) {
      const Imported wanted = editor.imports().localize(item).item;
      const NameState::Kind state =
          editor.imports().state_of(wanted, editor.document().text().size()).kind;
      if (state == NameState::Kind::taken) refuse(item);
      if (state == NameState::Kind::free) editor.add(wanted);
    }
    for (const auto& [item, old] : parcel_->type_imports) {
      if (const auto blocked = add_type_import(editor, editor.imports().localize(item).item))
        refuse(blocked->local == item.local ? item : *blocked);
    }
  }

  EditSet cut(const syntax::Document& file) const {
    const std::string_view text = file.text();
    ImportEditor editor(file, {.neighbours = &neighbours_});
    EditSet cuts;
    size_t done = 0;
    for (Span span : lines_of_definition(file, *index::read_module(text, nullptr), from_)) {
      // Of the blank lines above and below, the wider gap stays.
      const size_t above =
          std::max(done, line_end(text, skip_back_while(text, span.begin, is_space)) + 1);
      const size_t below = line_begin(text, skip_while(text, span.end, is_space));
      const bool is_last = trim(text.substr(span.end)).empty();
      if (above <= span.begin && (is_last || span.begin - above < below - span.end)) {
        span.begin = above;
      } else if (!is_last) {
        span.end = below;
      }
      cuts.add({std::max(span.begin, done), span.end}, "");
      done = span.end;
    }
    editor.change(cuts);
    if (parcel_->is_still_used) {
      const Imported wanted{to_.module, to_.name, from_.name, Imported::Form::plain,
                            to_.name != from_.name};
      editor.add(editor.imports().localize(wanted).item);
    }
    if (keeps_imports_) return editor.changes();
    for (const Imported& item : parcel_->borrowed) editor.prune(item.module, item.local);
    for (const auto& [item, old] : parcel_->type_imports) prune_type_import(editor, old);
    return editor.changes();
  }

  Home from_;
  Home to_;
  bool keeps_imports_;
  mutable Neighbours neighbours_;
  std::unique_ptr<Parcel> parcel_;
};

Home home_of_name(const std::string& name, const index::ModuleTable& modules) {
  Home home{std::string(index::dotted::parent(name)), "", std::string(index::dotted::last(name))};
  const std::vector<std::string> stems = modules.find_all(home.module);
  if (stems.size() > 1)
    fail("{} may be {} or {}\n  help: choose a --root that holds only one", home.module, stems[0],
         stems[1]);
  if (!stems.empty()) home.file = modules.file_of(stems[0]);
  return home;
}

std::string file_for_new_module(const Home& from, const Home& to,
                                const index::ModuleTable& modules) {
  const std::string_view package = index::dotted::parent(to.module);
  const std::vector<std::string> folders =
      package.empty() ? std::vector{modules.usual_root(index::ModuleTable::stem_of(from.file))}
                      : modules.find_all(package);
  if (to.module.empty() || folders.size() != 1 ||
      modules.file_of(folders[0]) == folders[0] + ".py" || !modules.find_all(to.module).empty())
    refuse_to_move(
        from, in_quotes(to.module) + " is no module, and cannot be made in a package of the tree",
        "make that module first");
  return join_path(folders[0], index::dotted::last(to.module)) + ".py";
}

void require_no_cycle(const Parcel& parcel, const Home& from, const Home& to, const TreeView& tree,
                      LoadOrder& order) {
  LoadOrder::Files needed;
  for (const Imported& item : parcel.imports) needed.merge(order.run_by(to.file, item));
  needed = order.closure_of(std::move(needed));
  // What took the name from the old module will import the new one.
  const auto will_import_it = [&](const std::string& file) {
    bool does = file == from.file && parcel.is_still_used;
    if (file != to.file && order.imported_by(file).contains(from.file))
      tree.read(file, [&](const syntax::Document& importer) {
        does = !find_word(importer.text(), from.name).empty();
      });
    return does;
  };
  LoadOrder::Files all = order.closure_of({to.file});
  all.insert(needed.begin(), needed.end());
  // An importer from outside a package runs that first.
  for (std::string_view package = to.file; !(package = parent_path(package)).empty();) {
    for (const std::string& file : order.closure_of({join_path(package, "__init__.py")})) {
      if (!is_within(file, package)) all.insert(file);
    }
  }
  const auto culprit = std::ranges::find_if(all, [&](const std::string& file) {
    return will_import_it(file) ||
           (needed.contains(file) && order.imported_by(file).contains(to.file));
  });
  if (culprit == all.end()) return;
  refuse_to_move(
      from, fmt::format("{} and {} would import each other, which is a cycle", *culprit, to.file),
      *culprit == from.file && parcel.is_still_used
          ? "its old module still uses or exports it, and the new one imports that; first move "
            "what the new one needs from there"
          : "first move what one of them needs from the other, in a rule of its own");
}

}  // namespace

void move_definition(const Migration& migration, const Finder& renamer, TreeWork& work) {
  const Rename& symbol = migration.renames->all().front();
  const TreeView& tree = migration.tree;
  const index::ModuleTable& modules = *migration.modules;
  const Home from = home_of_name(symbol.from, modules);
  Home to = home_of_name(symbol.to.value_or(""), modules);
  if (from.module == to.module) return;
  if (!from.file.ends_with(".py"))
    fail("{} is not at the top of a module of this tree\n  help: leave out \"definition\"",
         symbol.from);
  const bool is_new = to.file.empty();
  if (is_new) to.file = file_for_new_module(from, to, modules);
  const auto mover = std::make_shared<DefinitionMover>(migration, renamer, from, to);
  Parcel* parcel = mover->parcel();
  if (parcel == nullptr || parcel->text.empty()) {
    if (is_new) refuse_to_move(from, "this file does not define it", "check its name");
    return;
  }
  if (!tree.covers_root() || !tree.may_edit(from.file) || (!is_new && !tree.may_edit(to.file)))
    refuse_to_move(from, "the run does not reach both modules and all their importers",
                   "run it on the whole root");
  LoadOrder order(tree, modules);
  const auto is_at_home = [&](const Imported& item) {
    return !item.name.empty() && !item.has_alias &&
           order.run_by(to.file, {item.module}).contains(to.file);
  };
  std::erase_if(parcel->imports, is_at_home);
  std::erase_if(parcel->type_imports, [&](const auto& both) { return is_at_home(both.first); });
  require_no_cycle(*parcel, from, to, tree, order);
  work.finders.push_back(mover);
  report_effects(*parcel, from, to, tree, work);
  if (is_new) {
    work.created.push_back(
        {to.file, mover->paste(syntax::Document(to.file, "")).apply(""), from.file});
  } else {
    work.transfers.push_back({to.file, parcel->text, from.file});
  }
}

}  // namespace rewright::lang::python
