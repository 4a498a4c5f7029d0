#include "lang/python/import_statements.h"

#include <algorithm>

#include "lang/imports/list_edits.h"
#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "lang/python/index/module_cache.h"
#include "lang/python/index/module_table.h"
#include "lang/python/standard_names.h"
#include "rewright/lang/neighbours.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

/// isort's order: CONSTANTS, Classes, then the rest.
std::string isort_key(std::string_view name) {
  const std::string_view word = name.substr(0, name.find(' '));
  const bool is_constant = word.size() > 1 && std::ranges::none_of(word, is_lower);
  return (is_constant ? '1' : is_upper(word[0]) ? '2' : '3') + ascii_lowercase(name);
}

bool is_in_type_comment(const syntax::Region& region, std::string_view before) {
  return region.is_comment() && trim_left(before.substr(1)).starts_with("type:");
}

std::string_view last_name_of(std::string_view path) {
  return file_name(index::ModuleTable::stem_of(path));
}

/// The last name of the module after `from`.
std::string origin_of(const index::ImportStatement& statement, const index::Module& module,
                      std::string_view path) {
  if (!statement.path.empty()) return std::string(module.at(statement.path.back()));
  for (size_t count = 0; count < statement.dots; ++count) path = parent_path(path);
  return std::string(file_name(path));
}

/// Notes the last name of each module from which a file may take `name`.
void note_lenders(const syntax::Document& file, std::string_view name,
                  Neighbours::Answers& lenders) {
  const std::string_view text = file.text();
  std::set<std::string_view> owners;
  for (const Span word : find_word(text, name)) {
    // As in `cart.name`, and in `patch.object(cart, "name")`.
    size_t end = word.begin - 1;
    if (is_one_of(byte_at(text, end), "'\"")) end = skip_back_while(text, end, is_space) - 1;
    if (is_one_of(byte_at(text, end), ".,")) {
      owners.insert(Span{skip_back_while(text, end, is_name_byte), end}.of(text));
    }
  }
  for (const std::string_view owner : owners) lenders.emplace(owner);
  const auto module = index::read_file(file.path(), text, index::NameSet(name));
  for (const index::ImportItem& item : module->import_items) {
    const index::ImportStatement& statement = module->imports[item.statement];
    if (owners.contains(module->at(item.alias))) lenders.emplace(module->at(item.path.back()));
    if (statement.is_from && module->at(item.path.front()) == name)
      lenders.insert(origin_of(statement, *module, file.path()));
  }
  if (module->variable_in(0, name) != index::no_id) return;
  for (const index::Id star : module->star_imports)
    lenders.insert(origin_of(module->imports[star], *module, file.path()));
}

/// Notes `origin/importer` for each `import *`, with the last names of the two modules.
void note_stars(const syntax::Document& file, std::string_view /*needle*/,
                Neighbours::Answers& stars) {
  if (!index::may_import_star(file.text())) return;
  const auto module = index::read_file(file.path(), file.text(), {});
  for (const index::Id star : module->star_imports) {
    stars.insert(origin_of(module->imports[star], *module, file.path()) + '/' +
                 std::string(last_name_of(file.path())));
  }
}

/// Whether a file may take `name` from the module at `path`, also by way of others' `import *`.
bool is_lent(std::string_view name, std::string_view path, Neighbours& neighbours) {
  constexpr std::string_view importers = ".py .pyi .ipynb";
  const Neighbours::Answers& lenders = neighbours.ask(importers, name, note_lenders);
  const Neighbours::Answers& stars = neighbours.ask(importers, "import", note_stars);
  std::set<std::string_view> seen;
  for (std::vector holders{last_name_of(path)}; !holders.empty();) {
    const std::string_view holder = holders.back();
    holders.pop_back();
    if (lenders.contains(holder)) return true;
    if (!seen.insert(holder).second) continue;
    const std::string start = std::string(holder) + '/';
    for (auto star = stars.lower_bound(start); star != stars.end() && star->starts_with(start);
         ++star)
      holders.push_back(std::string_view(*star).substr(start.size()));
  }
  return false;
}

/// Its lines stand side by side with the statements of its Module.
class ImportStatements final : public FileImports {
 public:
  ImportStatements(const syntax::Document& document, const ImportContext& context,
                   std::shared_ptr<const index::Module> module)
      : FileImports(document, context), module_(std::move(module)) {
    for (const index::ImportStatement& statement : module_->imports) read(statement);
  }

  LocalImport localize(const Imported& wanted) const override {
    LocalImport local{wanted};
    if (context_.neighbours == nullptr || wanted.name.empty()) return local;
    if (wanted.module.starts_with('.')) {
      const std::string stem = stem_of(wanted.module);
      const bool is_lost = !wanted.module.ends_with('.') && !is_module(stem) &&
                           context_.neighbours->has_stem(file_name(stem));
      if (is_lost) local.problem = "that leads nowhere from here; give the module's whole name";
      return local;
    }
    for (const Imported& item : items_) {
      if (is_relative_name_of(item.module, wanted.module)) local.item.module = item.module;
    }
    return local;
  }

  std::vector<Span> mentions(std::string_view name) const override {
    std::vector<Span> found;
    for (const index::Id id : module_->references_to(name, whole())) {
      const index::Reference& reference = module_->references[id];
      if (reference.role == index::Reference::Role::use) found.push_back(reference.parts.front());
    }
    return found;
  }

  std::vector<Span> uses(const Imported& item) const override {
    std::vector<Span> found = mentions_in_text(item.local, is_in_type_comment);
    for (const index::Id id : variable_of(item).uses) {
      const index::Reference& use = module_->references[id];
      const std::string chain = module_->spell(use.parts);
      // `import a.b` and `import a.c` both bind `a`, and each has its own uses.
      const auto serves = [&](const Imported& each) {
        return is_path(each) && index::dotted::is_under(chain, each.module);
      };
      if (serves(item) || !is_path(item) || std::ranges::none_of(items_, serves))
        found.push_back(use.parts.front());
    }
    for (const Span word : find_word(text_, item.local)) {
      const syntax::Sample* sample = document_.sample_at(word.begin);
      const bool is_in_magic = module_->at(word) != item.local;
      if (is_in_magic || (sample != nullptr && sample->kind == syntax::Sample::Kind::doctest))
        found.push_back(word);
    }
    return found;
  }

  NameState state_of(const Imported& wanted, size_t place) const override {
    const index::Id scope = scope_at(place);
    const index::Id variable = module_->look_up(wanted.local, scope, place);
    NameState state;
    for (size_t index = 0; index < items_.size(); ++index) {
      const Imported& item = items_[index];
      if (item.local != wanted.local) continue;
      if (!item.local.empty() &&
          (variable == index::no_id || &variable_of(item) != &module_->variables[variable]))
        continue;
      const index::ImportStatement& statement = module_->imports[item.line];
      const bool has_run = statement.span.end <= place || statement.scope != scope;
      if (provides(item, wanted) && has_run &&
          (!statement.is_conditional || statement.is_optional ||
           is_in_block_of(statement, place))) {
        return {NameState::Kind::imported};
      }
      // A function's own import makes the name local in all of it.
      if (!has_run && scope != 0 && !item.local.empty())
        return {.kind = NameState::Kind::taken,
                .reason = "this function imports that name further down"};
      const bool agrees =
          item.local.empty() || item.is_same_as(wanted) || (is_path(item) && is_path(wanted));
      if (!agrees) state = {NameState::Kind::taken, index};
    }
    if (variable == index::no_id)
      return {is_used_freely(wanted) ? NameState::Kind::taken : NameState::Kind::free};
    return is_only_imported(module_->variables[variable]) ? state
                                                          : NameState{NameState::Kind::taken};
  }

  bool may_drop(const Imported& item, const FileImports& before) const override {
    if (!FileImports::may_drop(item, before) || !is_only_imported(variable_of(item)) ||
        (item.has_alias && item.local == (item.name.empty() ? item.module : item.name))) {
      return false;
    }
    const index::Id scope = variable_of(item).scope;
    if (scope != 0) return module_->scopes[scope].kind == index::Scope::Kind::function;
    if (!index::ModuleTable::is_source(context_.path)) return true;
    if (file_name(context_.path).starts_with("__init__.") || module_->exports.contains(item.local))
      return false;
    return context_.neighbours == nullptr ||
           !is_lent(item.local, context_.path, *context_.neighbours);
  }

  EditSet remove(const Imported& item) const override {
    const index::ImportStatement& statement = module_->imports[item.line];
    const bool empties_block = statement.items.size() == 1 && statement.block_size == 1 &&
                               (statement.is_conditional || statement.scope != 0);
    return empties_block ? one_edit(statement.span, "pass") : FileImports::remove(item);
  }

 private:
  void read(const index::ImportStatement& statement) {
    ImportLine& line = add_line(statement.span, whole());
    line.is_anchor = statement.scope == 0 && !statement.is_conditional;
    const Span lines{statement.span.begin, line_end(text_, statement.span.end)};
    const size_t noqa = lines.of(text_).find("noqa");
    const std::string_view codes = noqa == text_.npos ? ":" : lines.of(text_).substr(noqa + 4);
    line.is_kept =
        statement.is_optional || !codes.starts_with(':') || codes.find("F401") != codes.npos;
    const std::string origin = std::string(statement.dots, '.') + module_->spell(statement.path);
    if (!statement.star.empty())
      return add_item({.module = origin, .name = "*", .span = statement.star});
    const size_t list = add_list({}, no_list);
    for (const index::Id id : statement.items) {
      const index::ImportItem& item = module_->import_items[id];
      const std::string path = module_->spell(item.path);
      add_item(
          {.module = statement.is_from ? origin : path,
           .name = statement.is_from ? path : "",
           .local = std::string(module_->at(item.alias.empty() ? item.path.front() : item.alias)),
           .has_alias = !item.alias.empty(),
           .span = item.span,
           .list = list});
    }
  }

  /// `import a.b`, which binds only its first part.
  static bool is_path(const Imported& item) { return item.name.empty() && !item.has_alias; }

  const index::Variable& variable_of(const Imported& item) const {
    const size_t number = &item - &items_[lines_[item.line].first_item];
    const index::ImportItem& own = module_->import_items[module_->imports[item.line].items[number]];
    static const index::Variable unbound;
    const index::Id variable = module_->references[own.binding].variable;
    return variable == index::no_id ? unbound : module_->variables[variable];
  }

  bool is_only_imported(const index::Variable& variable) const {
    return std::ranges::all_of(variable.bindings, [&](index::Id id) {
      return module_->references[id].role == index::Reference::Role::import;
    });
  }

  /// That of the name at `place`, or else the module's.
  index::Id scope_at(size_t place) const {
    const Span word{place, skip_while(text_, place, is_name_byte)};
    const std::vector<index::Id> found = module_->references_to(word.of(text_), word);
    return found.empty() ? 0 : module_->references[found.front()].scope;
  }

  /// Whether no line from the statement down to `place` is indented less than it.
  bool is_in_block_of(const index::ImportStatement& statement, size_t place) const {
    if (place < statement.span.end || !is_first_on_line(text_, statement.span.begin)) return false;
    const std::string indent = indent_at(text_, statement.span.begin);
    const Span between{line_begin(text_, statement.span.begin), place + 1};
    return std::ranges::all_of(split_lines(between.of(text_)), [&](std::string_view line) {
      return line.starts_with(indent) || trim(line).empty();
    });
  }

  /// An import would capture the uses of a built-in, or of what another module's `*` gives.
  bool is_used_freely(const Imported& wanted) const {
    const auto is_other_star = [&](const Imported& item) {
      return item.name == "*" && item.module != wanted.module;
    };
    if (!is_built_in(wanted.local) && std::ranges::none_of(items_, is_other_star)) return false;
    return std::ranges::any_of(module_->references_to(wanted.local, whole()), [&](index::Id id) {
      const index::Reference& use = module_->references[id];
      const auto holds_it = [&](Span written) { return written.overlaps(use.parts.front()); };
      return use.variable == index::no_id && std::ranges::none_of(context_.written, holds_it);
    });
  }

  bool provides(const Imported& item, const Imported& wanted) const override {
    return item.is_same_as(wanted) || (is_path(item) && is_path(wanted) &&
                                       index::dotted::is_under(item.module, wanted.module));
  }

  static std::string leaf_of(const Imported& item) {
    return (item.name.empty() ? item.module : item.name) +
           (item.has_alias ? " as " + item.local : "");
  }

  std::string spell(const Imported& wanted) const override {
    return (wanted.name.empty() ? "" : "from " + wanted.module + " ") + "import " + leaf_of(wanted);
  }

  /// Nothing may come before a future import, though `__all__` often comes before the others.
  EditSet add(const Imported& wanted, size_t place) const override {
    const bool must_lead = wanted.module == "__future__" && join(wanted, place).empty();
    return must_lead ? add_first(spell(wanted), place) : FileImports::add(wanted, place);
  }

  EditSet join(const Imported& wanted, size_t place) const override {
    if (wanted.name.empty() || wanted.name == "*") return {};
    for (const Imported& item : items_) {
      if (item.module != wanted.module || item.name.empty() || item.list == no_list ||
          !can_stand_beside(lines_[item.line], place)) {
        continue;
      }
      return insert_name(document_, lists_[item.list].elements, leaf_of(wanted), isort_key);
    }
    return {};
  }

  /// The path of a relative module, without `.py`.
  std::string stem_of(std::string module) const {
    const size_t dots = skip_while(module, 0, [](char c) { return c == '.'; });
    std::ranges::replace(module, '.', '/');
    std::string path(context_.path);
    for (size_t count = 0; count < dots; ++count) path += "/..";
    return normalize_path(path + "/" + module.substr(dots));
  }

  bool is_file(const std::string& path) const {
    return !leaves_root(path) &&
           context_.neighbours->tree().kind(path) == finder::TreeView::Kind::file;
  }

  bool is_module(const std::string& stem) const {
    return is_file(stem + ".py") || is_file(join_path(stem, "__init__.py"));
  }

  bool is_relative_name_of(const std::string& relative, std::string absolute) const {
    if (!relative.starts_with('.')) return false;
    std::ranges::replace(absolute, '.', '/');
    const std::string stem = stem_of(relative);
    if (!("/" + stem).ends_with("/" + absolute)) return false;
    // Above an absolute name there is no package: `.json` is not `json`.
    const std::string above = stem.substr(0, stem.size() - absolute.size());
    return context_.path.starts_with(above + absolute.substr(0, absolute.find('/')) + "/") &&
           !is_file(above + "__init__.py");
  }

  bool is_in_tree(std::string_view top) const {
    if (context_.neighbours == nullptr) return false;
    const std::string_view folders[] = {"", "src", parent_path(context_.path)};
    return !find_word(parent_path(context_.path), top).empty() ||
           std::ranges::any_of(
               folders, [&](std::string_view folder) { return is_module(join_path(folder, top)); });
  }

  ImportOrder order_of(const Imported& item) const override {
    const std::string_view top = index::dotted::first(item.module);
    const std::string module = ascii_lowercase(item.module);
    ImportOrder order{4, {(item.name.empty() ? "1" : "2") + module, module}};
    if (top == "__future__") {
      order.rank = 0;
    } else if (!top.empty()) {
      order.rank = is_standard_module(top) ? 1 : is_in_tree(top) ? 3 : 2;
    }
    return order;
  }

  /// After the docstring.
  size_t start_of_code(size_t /*place*/) const override {
    size_t at = token_at(context_.start);
    const syntax::Region* first = document_.region_at(offset_of(at));
    if (first != nullptr && first->kind == syntax::Region::Kind::docstring)
      at += token(at + 1) == ";" ? 2 : 1;
    for (size_t index = 0; index < items_.size() && items_[index].module == "__future__"; ++index) {
      at = token_at(lines_[items_[index].line].span.end);
      if (token(at) == ";") ++at;
    }
    return offset_of(at);
  }

  size_t gap_before(size_t offset) const override {
    return is_among(token(token_at(offset)), "def class async @") ? 2 : 1;
  }

  std::shared_ptr<const index::Module> module_;
};

}  // namespace

std::unique_ptr<FileImports> read_import_statements(const syntax::Document& document,
                                                    const ImportContext& context) {
  const std::shared_ptr<const index::Module> module =
      document.has(syntax::feature::magics)
          ? index::read_module(syntax::without_magics(document.text()), nullptr)
          : index::read_module(document.text(), nullptr);
  if (module->error) return nullptr;
  return std::make_unique<ImportStatements>(document, context, module);
}

}  // namespace rewright::lang::python
