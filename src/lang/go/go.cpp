#include "lang/go/go.h"

#include <algorithm>

#include "lang/go/moves.h"
#include "lang/go/names.h"
#include "lang/go/packages.h"
#include "lang/go/symbols.h"
#include "lang/imports/bindings.h"
#include "lang/imports/list_edits.h"
#include "rewright/lang/neighbours.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::go {
namespace {

class GoImports final : public FileImports {
 public:
  GoImports(const syntax::Document& document, const ImportContext& context)
      : FileImports(document, context) {
    size_t at = token(0) == "package" ? 2 : 0;
    if (token(at) == ";") ++at;
    code_ = offset_of(at);
    while (token(at) == "import") {
      at = read_declaration(at);
      if (token(at) == ";") ++at;
    }
  }

  /// Without the keys of struct literals.
  std::vector<Span> mentions(std::string_view name) const override {
    std::vector<Span> found = FileImports::mentions(name);
    std::erase_if(found, [&](Span word) {
      const size_t at = token_at(word.begin);
      return token(at - 1) == "package" || (token(at + 1) == ":" && is_among(token(at - 1), "{ ,"));
    });
    return found;
  }

  /// An unused import does not compile, so neither a doc link nor a variable of that name counts.
  std::vector<Span> uses(const Imported& item) const override {
    std::vector<Span> found = mentions(item.local);
    const auto is_bare = [&](Span word) { return token(token_at(word.begin) + 1) != "."; };
    if (std::erase_if(found, is_bare) == 0) return found;
    std::erase_if(found, [&](Span word) {
      return std::ranges::any_of(bindings_of(item.local),
                                 [&](const Binding& each) { return each.scope.contains(word); });
    });
    return found;
  }

  NameState state_of(const Imported& wanted, size_t place) const override {
    const NameState state = FileImports::state_of(wanted, place);
    const bool is_packages = state.kind == NameState::Kind::free && !wanted.local.empty() &&
                             context_.neighbours != nullptr &&
                             context_.neighbours->ask(".go", wanted.local, note_declaration)
                                 .contains(package_key(context_.path));
    return is_packages ? NameState{NameState::Kind::taken} : state;
  }

  LocalImport localize(const Imported& wanted) const override {
    const bool is_own = token(1) == usual_name(wanted.module) && own_path() == wanted.module;
    return {wanted, is_own ? "this file is in that package" : ""};
  }

  /// Unless its name is only a guess, as `acme` is for `example.org/acme-pay`.
  bool must_be_used(const Imported& wanted) const override {
    return !wanted.local.empty() && (wanted.has_alias || wanted.local == file_name(wanted.module));
  }

  EditSet add(const Imported& wanted, size_t place) const override {
    std::vector<size_t> in_blocks;
    std::vector<size_t> single;
    for (size_t index = 0; index < lines_.size(); ++index) {
      const ImportLine& line = lines_[index];
      if (line.is_anchor)
        (line.span.end < line.declaration.end ? in_blocks : single).push_back(index);
    }
    if (EditSet edits = add_among(in_blocks, wanted, entry_for(wanted)); !edits.empty())
      return edits;
    if (single.size() == 1) {
      if (EditSet edits = make_block(lines_[single[0]], wanted); !edits.empty()) return edits;
    }
    const std::vector<size_t>& others = single.empty() ? in_blocks : single;
    if (others.empty()) return add_first(spell(wanted), place);
    // Each import of this file has a statement of its own.
    const auto is_earlier = [&](size_t index) {
      return items_[lines_[index].first_item].module < wanted.module;
    };
    const auto next = std::ranges::find_if_not(others, is_earlier);
    const Span beside = lines_[next == others.begin() ? *next : next[-1]].declaration;
    const std::optional<size_t> next_line = end_of_own_line(document_, beside.end);
    const size_t at = next == others.begin() || !next_line ? beside.begin : *next_line;
    return one_edit({at, at}, spell(wanted) + "\n");
  }

  /// gofmt lines up the comments that end neighbouring entries.
  EditSet tidy() const override {
    EditSet edits;
    std::vector<Span> gaps;
    const auto align = [&] {
      const auto width_of = [&](Span gap) { return Columns(text_, gap.begin).at(gap.begin); };
      size_t widest = 0;
      for (const Span gap : gaps) widest = std::max(widest, width_of(gap));
      for (const Span gap : gaps) {
        const std::string spaces(widest - width_of(gap) + 1, ' ');
        if (gap.of(text_) != spaces) edits.add(gap, spaces);
      }
      gaps.clear();
    };
    for (const ImportLine& line : lines_) {
      const Span gap{line.span.end, skip_while(text_, line.span.end, is_blank)};
      if (!text_.substr(gap.end).starts_with("//")) continue;
      if (!gaps.empty() && line_end(text_, gaps.back().end) + 1 != line_begin(text_, gap.begin))
        align();
      gaps.push_back(gap);
    }
    align();
    return edits;
  }

 private:
  /// Returns the token after it.
  size_t read_declaration(size_t keyword) {
    const bool is_block = token(keyword + 1) == "(";
    const size_t last =
        is_block ? end_of_group(keyword + 1) : keyword + (is_string(keyword + 1) ? 1 : 2);
    if (token(last).empty()) return keyword + 1;
    for (size_t at = keyword + 1; at <= last; ++at) {
      if (!is_string(at)) continue;
      const bool has_alias = at - 1 > keyword && (is_word(at - 1) || token(at - 1) == ".");
      const std::string path(token(at).substr(1, token(at).size() - 2));
      const std::string name = has_alias ? std::string(token(at - 1)) : usual_name(path);
      ImportLine& line = add_line(span_of(has_alias ? at - 1 : at, at), whole());
      line.declaration = span_of(keyword, last);
      // The comment above `import "C"` is C code, which holds only while that stands alone.
      line.is_kept = path == "C";
      line.is_anchor = !line.is_kept;
      Imported item{.module = path, .has_alias = has_alias, .span = line.span};
      (is_among(name, "_ .") ? item.name : item.local) = name;
      add_item(std::move(item));
    }
    return last + 1;
  }

  /// The import path of the file's package, by the nearest go.mod. Empty without one.
  std::string own_path() const {
    if (context_.neighbours == nullptr) return {};
    const PresentTree tree(context_.neighbours->tree());
    return Modules(tree).import_path_of(parent_path(context_.path));
  }

  std::string package_key(std::string_view path) const {
    return join_path(parent_path(path), token(1));
  }

  /// A name that any file of a package declares cannot be an import's in another.
  static void note_declaration(const syntax::Document& file, std::string_view name,
                               Neighbours::Answers& packages) {
    const std::string_view text = file.text();
    const auto may_declare = [&](Span word) {
      return is_blank(byte_at(text, word.begin - 1)) &&
             is_one_of(byte_at(text, word.end), " \t([,\n") &&
             file.region_at(word.begin) == nullptr;
    };
    if (std::ranges::none_of(find_word(text, name), may_declare)) return;
    const ImportContext alone;
    const GoImports imports(file, alone);
    if (std::ranges::count(imports.bindings_of(name), imports.whole(), &Binding::scope) > 0) {
      packages.insert(imports.package_key(file.path()));
    }
  }

  static std::string entry_for(const Imported& wanted) {
    const std::string path = '"' + wanted.module + '"';
    return wanted.has_alias ? wanted.name + wanted.local + " " + path : path;
  }

  EditSet make_block(const ImportLine& line, const Imported& wanted) const {
    const std::optional<size_t> next_line = end_of_own_line(document_, line.span.end);
    if (!next_line) return {};
    const ImportOrder old = order_of(items_[line.first_item]);
    const ImportOrder order = order_of(wanted);
    const std::string gap = old.rank == order.rank ? "\n\t" : "\n\n\t";
    const bool is_first = std::tie(order.rank, order.keys) < std::tie(old.rank, old.keys);
    const size_t end = line_end(text_, *next_line - 1);
    EditSet edits = one_edit({line.span.begin, line.span.begin},
                             "(\n\t" + (is_first ? entry_for(wanted) + gap : ""));
    edits.add({end, end}, (is_first ? "" : gap + entry_for(wanted)) + "\n)");
    return edits;
  }

  std::string spell(const Imported& wanted) const override { return "import " + entry_for(wanted); }

  ImportOrder order_of(const Imported& item) const override {
    const bool has_host = item.module.find('.') < item.module.find('/');
    const std::string key = item.module + " " + (item.has_alias ? item.name + item.local : "");
    return {has_host ? 1 : 0, {key, key}};
  }

  bool provides(const Imported& item, const Imported& wanted) const override {
    return item.is_same_as(wanted) || (wanted.name == "_" && item.module == wanted.module);
  }

  Grouping grouping() const override { return Grouping::sorted; }
  size_t start_of_code(size_t /*place*/) const override { return code_; }
  const BindingRules* binding_rules() const override { return &go::binding_rules(); }

  size_t code_ = 0;
};

class Go final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& document) const override {
    return document.is_in("go") && !is_among(file_name(document.path()), "go.mod go.work");
  }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                            const ImportContext& context) const override {
    return std::make_unique<GoImports>(document, context);
  }

  std::vector<Imported> parse_imports(std::string_view statements) const override {
    return trim(statements).ends_with(';') ? std::vector<Imported>() : parse_as("go", statements);
  }

  std::vector<std::string_view> symbol_languages() const override { return {"go"}; }

  std::optional<BadName> check_name(std::string_view name, NameKind /*kind*/) const override {
    return check_qualified_name(name);
  }

  TreeWork rename_symbols(const TreeView& tree,
                          const std::vector<SymbolRename>& renames) const override {
    return plan_name_changes(tree, renames);
  }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    return follow_package_moves(tree, work);
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const Go go;
  return go;
}

}  // namespace rewright::lang::go
