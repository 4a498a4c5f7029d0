#include "lang/python/definition_move.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "lang/imports/import_editor.h"
#include "lang/imports/list_edits.h"
#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "lang/python/load_order.h"
#include "lang/python/moved_docs.h"
#include "lang/python/standard_names.h"
#include "lang/python/type_imports.h"
#include "rewright/lang/neighbours.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

using index::Id;
using index::no_id;

/// One end of the move.
struct Home {
  std::string module;
  std::string file;
  std::string name;
};

[[noreturn]] void refuse_to_move(const Home& from, std::string_view reason,
                                 std::string_view advice) {
  fail("{}: {} cannot move, since {}\n  help: {}", from.file, in_quotes(from.name), reason, advice);
}

/// Of a module as `importer` writes it.
std::string absolute_name(const std::string& module, const Home& importer) {
  const size_t dots = skip_while(module, 0, [](char c) { return c == '.'; });
  if (dots == 0) return module;
  std::string_view base = importer.module;
  for (size_t count = file_name(importer.file) == "__init__.py" ? 1 : 0; count < dots; ++count)
    base = index::dotted::parent(base);
  return index::dotted::join(base, module.substr(dots));
}

syntax::NodeId statement_around(const syntax::Tree& tree, Span span) {
  syntax::NodeId statement = tree.covering(span);
  while (statement != 0 && tree[statement].parent != 0) statement = tree[statement].parent;
  return statement;
}

/// The whole lines of the statements that define it, with the comments above them.
std::vector<Span> lines_of_definition(const syntax::Document& file, const index::Module& module,
                                      const Home& home) {
  std::vector<Span> lines;
  const index::Id variable = module.variable_in(0, home.name);
  if (variable == no_id) return lines;
  const syntax::Tree& tree = *file.tree();
  for (const index::Id id : module.variables[variable].bindings) {
    const index::Reference& binding = module.references[id];
    if (binding.role == index::Reference::Role::import) continue;
    const syntax::NodeId statement = statement_around(tree, binding.parts.front());
    Span span = trimmed(file.text(), tree[statement].span());
    // A string right below an assignment documents it.
    const syntax::NodeId next = tree[statement].after;
    if (tree.kind_name(statement) == "expression_statement" && next + 1 < tree.nodes.size() &&
        tree.kind_name(next + 1) == "string" && tree[next + 1].after == tree[next].after &&
        count_line_feeds(Span{span.end, tree[next].begin}.of(file.text())) == 1)
      span.end = tree[next].end;
    const std::optional<size_t> end = end_of_own_line(file, span.end);
    const bool is_plain = is_among(tree.kind_name(statement),
                                   "function_definition class_definition decorated_definition "
                                   "expression_statement type_alias_statement");
    if (!is_plain || module.scope_of_statement(binding.scope) != 0 || !end ||
        !is_first_on_line(file.text(), span.begin))
      refuse_to_move(home, "it is bound in a block, in a function or beside another statement",
                     "move it by hand");
    const size_t top = start_with_comments(file, span.begin);
    if (lines.empty() || lines.back().end < *end) lines.push_back({top, *end});
  }
  return lines;
}

/// Whether an import is the first to bind the variable.
bool is_imported(const index::Module& module, Id variable) {
  const std::vector<Id>& bindings = module.variables[variable].bindings;
  return !bindings.empty() &&
         module.references[bindings.front()].role == index::Reference::Role::import;
}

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
                        !is_imported(module, reference.variable);
    if (is_own || module.at(reference.parts[0]) == name)
      need = std::min(need, reference.parts[0].begin);
  }
  if (need == SIZE_MAX) return std::nullopt;
  const syntax::Tree& tree = *file.tree();
  return start_with_comments(file, tree[statement_around(tree, {need, need + 1})].begin);
}

/// As in `table[key] = 1`, `table.update(more)` and `@show.register`.
bool may_change(const syntax::Document& file, Span name) {
  const syntax::Tree& tree = *file.tree();
  syntax::NodeId node = tree.covering(name);
  bool has_member = false;
  for (; is_among(tree.kind_name(tree[node].parent), "attribute subscript call") &&
         tree[node].parent + 1 == node;
       node = tree[node].parent)
    has_member |= tree.kind_name(tree[node].parent) != "call";
  return has_member && (tree.field_name(node) == "left"
                            ? tree.kind_name(tree[node].parent).ends_with("assignment")
                            : is_among(tree.kind_name(tree[node].parent),
                                       "expression_statement decorator delete_statement"));
}

/// Whether the first statement from `offset` on is an assignment, and one before it only a call.
bool is_assigned_after_call(const syntax::Tree& tree, size_t offset) {
  bool has_call = false;
  for (const syntax::NodeId statement : tree.children(0)) {
    if (tree.kind_name(statement) == "comment") continue;
    const std::string_view kind =
        tree.kind_name(statement) == "expression_statement" ? tree.kind_name(statement + 1) : "";
    if (tree[statement].begin >= offset) return has_call && kind == "assignment";
    has_call |= kind == "call";
  }
  return false;
}

/// A definition, and all that it needs in another module.
class Parcel {
 public:
  Parcel(const syntax::Document& file, const Home& from, const Home& to, const Migration& migration,
         const Finder& renamer)
      : from_(from), to_(to), module_(index::read_module(file.text(), nullptr)) {
    if (module_->error) refuse_to_move(from, "its file does not parse", "mend that first");
    lines_ = lines_of_definition(file, *module_, from);
    const ImportEditor reader(file);
    std::vector<Edit> renames;
    for (const index::Reference& reference : module_->references) {
      if (reference.head != index::Reference::Head::name || reference.parts.empty()) continue;
      const Span name = reference.parts.front();
      const bool is_own =
          reference.variable != no_id && reference.variable == module_->variable_in(0, from.name);
      if (!any_overlaps(lines_, name)) {
        is_still_used |= is_own;
        if (is_own && lines_.size() > 1 && module_->runs_on_import(reference.scope) &&
            name.begin > lines_.front().begin && name.begin < lines_.back().begin)
          refuse_to_move(from, "its module uses it between two of its values", "move it by hand");
        is_filled |= is_own && module_->runs_on_import(reference.scope) && may_change(file, name);
      } else if (is_own) {
        renames.push_back({name, to.name});
      } else {
        add_need(reference, reader.imports());
      }
    }
    for (const index::ImportStatement& statement : module_->imports) {
      if (statement.dots > 0 && any_overlaps(lines_, statement.span) &&
          parent_path(from.file) != parent_path(to.file))
        renames.push_back(
            {statement.origin, (is_name_byte(file.text()[statement.origin.begin - 1]) ? " " : "") +
                                   absolute_name(std::string(module_->at(statement.origin)), from) +
                                   (is_name_byte(file.text()[statement.origin.end]) ? " " : "")});
    }
    follows_call = !globals.empty() && is_assigned_after_call(*file.tree(), lines_.front().begin);
    docs = read_moved_docs(migration, renamer, file, *module_, lines_);
    renames.insert(renames.end(), docs.edits.begin(), docs.edits.end());
    is_still_used |= docs.is_tested_elsewhere || module_->exports.contains(from.name) ||
                     file_name(from.file) == "__init__.py";
    for (const Imported& item : reader.imports().items()) {
      if (item.module == "__future__" && (item.name != "annotations" || has_annotations(file)))
        imports.insert(imports.begin(), item);
    }
    const EditSet edits = sorted_edits(std::move(renames));
    const std::string renamed = edits.apply(file.text());
    for (const Span span : lines_) {
      text.append(text.empty() ? "" : "\n\n")
          .append(trim_right(OffsetMap(edits).to_edited(span).of(renamed)))
          .append("\n");
    }
  }

  std::string text;
  std::vector<Imported> imports;   ///< As the new module writes them.
  std::vector<Imported> borrowed;  ///< The same as the old one has them.
  /// Those that only its annotations need, as the new module and the old one write them.
  std::vector<std::pair<Imported, Imported>> type_imports;
  std::set<std::string> built_ins;
  std::string decorator;           ///< One that may register it somewhere, or empty.
  bool is_still_used = false;      ///< The old module needs the name, or offers it.
  bool is_filled = false;          ///< By statements that stay.
  bool extends_neighbour = false;  ///< It is a class with a base from the old module.
  bool follows_call = false;       ///< It is computed after a statement such as `load_settings()`.
  std::set<std::string> globals;   ///< The old module's names that it uses.
  MovedDocs docs;

  const index::Module& old_module() const { return *module_; }

 private:
  bool has_annotations(const syntax::Document& file) const {
    const syntax::Tree& tree = *file.tree();
    for (syntax::NodeId node = 0; node < tree.nodes.size(); ++node) {
      if (tree.kind_name(node) == "type" && any_overlaps(lines_, tree[node].span())) return true;
    }
    return false;
  }

  /// An import gives the value that a variable has at the end of its module.
  bool is_changed_later(const index::Reference& use) const {
    const Span name = use.parts.front();
    const auto changes = [&](Id id) {
      const index::Reference& later = module_->references[id];
      return later.scope == 0 &&
             (later.role == index::Reference::Role::declaration ||
              (later.role == index::Reference::Role::store && module_->runs_on_import(use.scope)));
    };
    return std::ranges::any_of(
        module_->references_to(module_->at(name), {name.end, module_->text.size()}), changes);
  }

  void add_need(const index::Reference& reference, const FileImports& old_imports) {
    const std::string name(module_->at(reference.parts.front()));
    if (is_among(name, "__name__ __file__ __package__ globals"))
      refuse_to_move(from_, name + " would mean something else there", "move it by hand");
    if (reference.variable == no_id) {
      if (!module_->star_imports.empty() && !is_built_in(name))
        refuse_to_move(from_, in_quotes(name) + " may come through `import *`",
                       "import that by name first");
      built_ins.insert(name);
      return;
    }
    const index::Variable& variable = module_->variables[reference.variable];
    if (variable.scope != 0) return;
    const auto is_rebound = [&](index::Id id) {
      return module_->scope_of_statement(module_->references[id].scope) != 0;
    };
    if (reference.binds() || std::ranges::any_of(variable.bindings, is_rebound))
      refuse_to_move(from_, "it shares the variable " + in_quotes(name) + " with its module",
                     "move them by hand");
    if (is_changed_later(reference))
      refuse_to_move(from_, "its module goes on to change or delete " + in_quotes(name),
                     "move it by hand");
    globals.insert(name);
    const size_t count = imports.size();
    const size_t start = reference.parts.front().begin;
    const bool decorates =
        byte_at(module_->text, start - 1) == '@' && line_begin(module_->text, start) == start - 1;
    for (const Imported& item : old_imports.items()) {
      if (item.local != name || module_->imports[item.line].scope != 0) continue;
      Imported moved = item;
      if (parent_path(from_.file) != parent_path(to_.file))
        moved.module = absolute_name(item.module, from_);
      if (!module_->imports[item.line].type_guard.empty() && variable.bindings.size() == 1) {
        type_imports.emplace_back(std::move(moved), item);
        return;
      }
      if (!old_imports.lines()[item.line].is_anchor)
        refuse_to_move(from_, in_quotes(name) + " is imported under a condition",
                       "move it by hand");
      borrowed.push_back(item);
      imports.push_back(std::move(moved));
    }
    if (imports.size() == count) {
      imports.push_back({from_.module, name, name});
      extends_neighbour |=
          line_around(module_->text, start).of(module_->text).starts_with("class ");
    }
    if (decorates && !is_standard_module(index::dotted::first(imports.back().module)))
      decorator = name;
  }

  const Home& from_;
  const Home& to_;
  std::shared_ptr<const index::Module> module_;
  std::vector<Span> lines_;
};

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

/// Whether `last.name` at `word` is that of `module`, and is assigned or patched.
bool is_set_at(std::string_view text, Span word, std::string_view module) {
  const size_t begin =
      skip_back_while(text, word.begin, [](char c) { return is_name_byte(c) || c == '.'; });
  if (begin < word.begin && !text.substr(begin).starts_with(std::string(module) + '.'))
    return false;
  if (is_one_of(byte_at(text, word.end), "\"'"))
    return text.find("patch") != text.npos || text.find("setattr") != text.npos;
  const size_t mark = skip_while(text, word.end, [](char c) { return is_one_of(c, " +-*|"); });
  return byte_at(text, mark) == '=' && byte_at(text, mark + 1) != '=';
}

/// As in `patch.object(cart, "now")` and `setattr(cart, "now", fake)`, for `cart.now`.
bool is_patched_by_name(std::string_view text, std::string_view name) {
  return std::ranges::any_of(find_word(text, index::dotted::last(name)), [&](Span word) {
    if (!is_one_of(byte_at(text, word.begin - 1), "\"'")) return false;
    const size_t end =
        skip_back_while(text, word.begin - 1, [](char c) { return is_space(c) || c == ','; });
    const size_t begin =
        skip_back_while(text, end, [](char c) { return is_name_byte(c) || c == '.'; });
    const std::string_view call = trim_right(text.substr(0, begin));
    return index::dotted::last(Span{begin, end}.of(text)) == index::dotted::parent(name) &&
           (call.ends_with("object(") || call.ends_with("setattr("));
  });
}

/// A module's variable that is set from outside will be two variables, of which that sets one.
void report_split_names(const Parcel& parcel, const Home& from, const TreeView& tree,
                        TreeWork& work) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    names.push_back(index::dotted::join(index::dotted::last(from.module), name));
  };
  std::ranges::for_each(parcel.globals, add);
  if (parcel.is_still_used) add(from.name);
  match::Needles needles;
  for (const std::string& name : names) needles.add(index::dotted::last(name));
  std::mutex mutex;
  std::set<std::pair<std::string, std::string>> places;
  const auto is_code = [](std::string_view path) { return path.ends_with(".py"); };
  if (!names.empty())
    tree.search(needles, is_code, [&](const syntax::Document& file) {
      for (const std::string& name : names) {
        const auto is_set = [&](Span word) { return is_set_at(file.text(), word, from.module); };
        if (std::ranges::none_of(find_word(file.text(), name), is_set) &&
            !is_patched_by_name(file.text(), name))
          continue;
        const std::lock_guard lock(mutex);
        places.emplace(file.path(), name);
      }
    });
  for (const auto& [path, name] : places) {
    work.findings.push_back(
        {path,
         fmt::format("it sets {}, which two modules will each have; check which it must set",
                     in_quotes(name)),
         Code::uncertain});
  }
}

/// What the move may change without breaking an import.
void report_effects(const Parcel& parcel, const Home& from, const Home& to, const TreeView& tree,
                    TreeWork& work) {
  const auto report = [&](const std::string& file, std::string message) {
    work.findings.push_back({file, std::move(message) + "; check it", Code::uncertain});
  };
  if (!parcel.decorator.empty() && !parcel.is_still_used)
    report(from.file, fmt::format("if @{} registers {}, that now happens only once {} is imported",
                                  parcel.decorator, in_quotes(from.name), to.module));
  const std::string& old_text = parcel.old_module().text;
  if (!parcel.is_still_used && parcel.extends_neighbour &&
      (old_text.find("__subclasses__") != old_text.npos ||
       old_text.find("__init_subclass__") != old_text.npos))
    report(from.file, fmt::format("its base class now learns of {} only once {} is imported",
                                  in_quotes(from.name), to.module));
  if (parcel.follows_call)
    report(from.file,
           fmt::format("{} may depend on a call above it, which stays", in_quotes(from.name)));
  if (parcel.is_filled)
    report(from.file,
           fmt::format("what this module does to {} stays, and its users may no longer import this",
                       in_quotes(from.name)));
  tree.read(from.file + 'i', [&](const syntax::Document& stub) {
    if (!find_word(stub.text(), from.name).empty())
      report(from.file + 'i', fmt::format("the stub of {} stays here", in_quotes(from.name)));
  });
  if (parcel.docs.keeps_old_name)
    report(from.file,
           fmt::format("a doctest that moves with {} still has that name", in_quotes(from.name)));
  std::set<std::string> lacking = parcel.docs.tested_with;
  std::erase_if(lacking, [&](const std::string& name) { return parcel.globals.contains(name); });
  tree.read(to.file, [&](const syntax::Document& file) {
    const auto module = index::read_module(file.text(), nullptr);
    // Where each module defines the name for itself, it means two things.
    std::erase_if(lacking, [&](const std::string& name) {
      const Id there = module->variable_in(0, name);
      const index::Module& old = parcel.old_module();
      return there != no_id &&
             (is_imported(*module, there) || is_imported(old, old.variable_in(0, name)));
    });
    if (!parcel.built_ins.empty() && !module->star_imports.empty())
      report(to.file,
             fmt::format("its `import *` may hide a built-in that {} needs", in_quotes(from.name)));
  });
  for (const std::string& name : lacking)
    report(from.file, fmt::format("a doctest of {} uses {}, which stays behind",
                                  in_quotes(from.name), in_quotes(name)));
  report_split_names(parcel, from, tree, work);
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
