#include "lang/python/parcel.h"

#include <algorithm>

#include "lang/imports/import_editor.h"
#include "lang/imports/list_edits.h"
#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "lang/python/standard_names.h"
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

/// Whether the first statement from `offset` on assigns what it calls or looks up, and one before
/// it is only a call.
bool is_assigned_after_call(const syntax::Tree& tree, size_t offset) {
  bool has_call = false;
  for (const syntax::NodeId statement : tree.children(0)) {
    if (tree.kind_name(statement) == "comment") continue;
    const std::string_view kind =
        tree.kind_name(statement) == "expression_statement" ? tree.kind_name(statement + 1) : "";
    if (tree[statement].begin >= offset) {
      for (syntax::NodeId node = statement;
           has_call && kind == "assignment" && node < tree[statement].after; ++node) {
        if (is_among(tree.kind_name(node), "call subscript")) return true;
      }
      break;
    }
    has_call |= kind == "call";
  }
  return false;
}

/// Whether no way through the node misses all of `names`, but to raise an error.
bool always_passes(const syntax::Document& file, syntax::NodeId node,
                   const std::vector<Span>& names) {
  const syntax::Tree& tree = *file.tree();
  const auto passes = [&](syntax::NodeId each) { return always_passes(file, each, names); };
  const std::string_view kind = tree.kind_name(node);
  const std::vector<syntax::NodeId> children = tree.children(node);
  if (kind == "raise_statement") return true;
  if (is_among(kind, "for_statement while_statement match_statement")) return false;
  if (kind == "with_statement") {
    const Span head{tree[node].begin, tree[children.back()].begin};
    return any_overlaps(names, head) ||
           (find_word(head.of(file.text()), "suppress").empty() && passes(children.back()));
  }
  // `beep: object` binds nothing.
  if (kind == "expression_statement" && tree.kind_name(node + 1) == "assignment" &&
      tree.child(node + 1, "right") == syntax::no_node)
    return false;
  if (is_among(kind, "module block")) return std::ranges::any_of(children, passes);
  if (kind.ends_with("_clause")) return passes(children.back());
  if (!is_among(kind, "if_statement try_statement")) return any_overlaps(names, tree[node].span());
  bool has_else = false;
  bool by_body = false;
  for (const syntax::NodeId child : children) {
    const std::string_view part = tree.kind_name(child);
    has_else |= part == "else_clause";
    if (kind == "try_statement" && is_among(part, "block else_clause")) {
      by_body |= passes(child);
    } else if ((part == "block" || part.ends_with("_clause")) && part != "finally_clause" &&
               !passes(child)) {
      return false;
    }
  }
  return kind == "try_statement" ? by_body : has_else;
}

bool is_for_types(const syntax::Document& file, Span name) {
  const syntax::Tree& tree = *file.tree();
  const syntax::NodeId statement = statement_around(tree, name);
  return tree.kind_name(statement) == "if_statement" &&
         tree[tree.child(statement, "consequence")].span().contains(name) &&
         index::dotted::last(tree[tree.child(statement, "condition")].span().of(file.text())) ==
             "TYPE_CHECKING";
}

}  // namespace

void refuse_to_move(const Home& from, std::string_view reason, std::string_view advice) {
  fail("{}: {} cannot move, since {}\n  help: {}", from.file, in_quotes(from.name), reason, advice);
}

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

Parcel::Parcel(const syntax::Document& file, const Home& from, const Home& to,
               const Migration& migration, const Finder& renamer)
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
      if (is_own) note_staying_use(file, reference);
    } else if (is_own) {
      renames.push_back({name, to.name});
    } else {
      add_need(reference, file, reader.imports());
    }
  }
  if (parent_path(from.file) != parent_path(to.file)) respell_imports(renames);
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

void Parcel::note_staying_use(const syntax::Document& file, const index::Reference& use) {
  is_still_used = true;
  if (!module_->runs_on_import(use.scope)) return;
  const Span name = use.parts.front();
  if (lines_.size() > 1 && name.begin > lines_.front().begin && name.begin < lines_.back().begin)
    refuse_to_move(from_, "its module uses it between two of its values", "move it by hand");
  is_filled |= may_change(file, name);
}

void Parcel::respell_imports(std::vector<Edit>& edits) const {
  const auto gap = [&](size_t offset) { return is_name_byte(module_->text[offset]) ? " " : ""; };
  for (const index::ImportStatement& statement : module_->imports) {
    if (statement.dots == 0 || !any_overlaps(lines_, statement.span)) continue;
    const Span origin = statement.origin;
    edits.push_back({origin, gap(origin.begin - 1) +
                                 absolute_name(std::string(module_->at(origin)), from_) +
                                 gap(origin.end)});
  }
}

bool Parcel::has_annotations(const syntax::Document& file) const {
  const syntax::Tree& tree = *file.tree();
  for (syntax::NodeId node = 0; node < tree.nodes.size(); ++node) {
    if (tree.kind_name(node) == "type" && any_overlaps(lines_, tree[node].span())) return true;
  }
  return false;
}

bool Parcel::is_changed_later(const index::Reference& use) const {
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

void Parcel::note_base(const syntax::Document& file, const std::string& base) {
  extends_neighbour = true;
  const syntax::Tree& tree = *file.tree();
  std::vector<std::string> bases = {base};
  for (size_t done = 0; done < bases.size(); ++done) {
    for (const Id id : module_->references_to(bases[done], {0, file.text().size()})) {
      const index::Reference& use = module_->references[id];
      const Span name = use.parts.front();
      if (use.scope != 0) continue;
      if (name.begin >= lines_.back().end && may_change(file, name)) changed_base = bases[done];
      const syntax::NodeId owner = tree[tree.covering(name)].parent;
      if (tree.kind_name(owner) != "class_definition") continue;
      for (syntax::NodeId node = owner + 2; node < tree.child(owner, "body"); ++node) {
        const std::string_view word = tree[node].span().of(file.text());
        if (tree.kind_name(node) == "identifier" && std::ranges::count(bases, word) == 0)
          bases.emplace_back(word);
      }
    }
  }
}

void Parcel::take_from_old_module(const index::Variable& variable, const std::string& name,
                                  const syntax::Document& file) {
  std::vector<Span> bindings;
  for (const Id id : variable.bindings) bindings.push_back(module_->references[id].parts.front());
  std::ranges::sort(bindings, {}, &Span::begin);
  const Imported item{from_.module, name, name};
  if (always_passes(file, 0, bindings)) {
    imports.push_back(item);
  } else if (std::ranges::all_of(bindings, [&](Span each) { return is_for_types(file, each); })) {
    type_imports.emplace_back(item, item);
  } else {
    refuse_to_move(from_, in_quotes(name) + " is bound only under a condition", "move it by hand");
  }
}

void Parcel::add_need(const index::Reference& reference, const syntax::Document& file,
                      const FileImports& old_imports) {
  const std::string name(module_->at(reference.parts.front()));
  // A logger is named for whichever module it is in.
  if (name == "__name__" && module_->at({0, reference.parts.front().begin}).ends_with("getLogger("))
    return;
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
  const size_t count_borrowed = borrowed.size();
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
    if (!old_imports.lines()[item.line].is_anchor) {
      imports.resize(count);
      borrowed.resize(count_borrowed);
      break;
    }
    borrowed.push_back(item);
    imports.push_back(std::move(moved));
  }
  if (imports.size() == count) {
    take_from_old_module(variable, name, file);
    if (line_around(module_->text, start).of(module_->text).starts_with("class "))
      note_base(file, name);
  }
  if (decorates && imports.size() > count &&
      !is_standard_module(index::dotted::first(imports.back().module)))
    decorator = name;
}

}  // namespace rewright::lang::python
