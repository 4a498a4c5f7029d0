#include "lang/javascript/import_statements.h"

#include <algorithm>

#include "lang/imports/bindings.h"
#include "lang/imports/list_edits.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/specifiers.h"
#include "lang/javascript/variables.h"
#include "rewright/lang/neighbours.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using Form = Imported::Form;

/// A type or link in JSDoc stands in braces, and a pragma such as `@jsx h` names what JSX calls.
bool is_named_in_jsdoc(const syntax::Region& region, std::string_view before) {
  if (region.kind == syntax::Region::Kind::string || !before.starts_with("/*")) return false;
  return before.rfind('{') + 1 > before.rfind('}') + 1 || before.ends_with("@jsx ") ||
         before.ends_with("@jsxFrag ") || before.ends_with("@see ");
}

std::string name_key(std::string_view name) {
  return ascii_lowercase(name.starts_with("type ") ? name.substr(5) : name);
}

/// What a relative specifier leads to, without what may be left out.
std::string target_of(std::string_view importer, std::string_view specifier) {
  std::string path = resolve_path(parent_path(importer), specifier);
  if (is_among(extension(path), ".js .jsx .ts .tsx")) path.resize(without_extension(path).size());
  return file_name(path) == "index" ? std::string(parent_path(path)) : path;
}

/// A relative specifier that leads nowhere from a file is tried from each folder above it. Nothing
/// when that fails though the tree has such a file. One that it lacks may be yet to come.
std::optional<std::string> specifier_from(std::string_view importer, const std::string& specifier,
                                          Neighbours& neighbours) {
  const std::string_view own_folder = parent_path(importer);
  if (!leaves_root(resolve_path(own_folder, specifier)) &&
      leads_to_file(PresentTree(neighbours.tree()), importer, specifier)) {
    return specifier;
  }
  std::string tail = normalize_path(specifier);
  while (tail.starts_with("../")) tail.erase(0, 3);
  if (tail.empty() || tail == "..") return specifier;
  for (std::string_view below = importer; !below.empty(); below = parent_path(below)) {
    if (!leads_to_file(PresentTree(neighbours.tree()), below, "./" + tail)) continue;
    const std::string folder =
        relative_path(parent_path(join_path(parent_path(below), tail)), own_folder);
    const std::string path = join_path(folder, file_name(tail));
    return is_relative(path) ? path : "./" + path;
  }
  const std::string_view name = file_name(tail);
  if (neighbours.has_stem(name.substr(0, name.find('.')))) return std::nullopt;
  return specifier;
}

class ImportStatements final : public FileImports {
 public:
  ImportStatements(const syntax::Document& document, const ImportContext& context)
      : FileImports(document, context) {
    for (size_t at = 0; !token(at).empty(); at = end_of_group(at) + 1) {
      const bool starts_statement =
          document.tokens().all[at].starts_line || is_among(token(at - 1), "; }");
      if (!starts_statement) continue;
      is_module_ |= token(at) == "export";
      if (token(at) == "import") read_import(at);
      if (is_among(token(at), "const let var require")) read_require(at);
    }
  }

  LocalImport localize(const Imported& wanted) const override {
    if (context_.is_classic_script) return {wanted, "this script is no module"};
    if (!is_relative(wanted.module) || context_.neighbours == nullptr) return {wanted};
    const auto specifier = specifier_from(context_.path, wanted.module, *context_.neighbours);
    if (!specifier) return {wanted, "that leads nowhere from here; give its path from the root"};
    LocalImport local{wanted};
    const std::string target = target_of(context_.path, *specifier);
    const auto same = std::ranges::find_if(items_, [&](const Imported& item) {
      return is_relative(item.module) && target_of(context_.path, item.module) == target;
    });
    local.item.module = same != items_.end() ? same->module : *specifier;
    return local;
  }

  std::vector<Span> uses(const Imported& item) const override {
    std::vector<Span> found = mentions(item.local);
    // Svelte reads a store by its name after a `$`.
    if (!context_.outside.empty())
      std::ranges::copy(find_word(text_, "$" + item.local), std::back_inserter(found));
    std::erase_if(found, [&](Span word) {
      const size_t at = token_at(word.begin);
      return token(at + 1) == ":" && is_among(token(at - 1), "{ ,");
    });
    std::ranges::copy(mentions_in_text(item.local, is_named_in_jsdoc), std::back_inserter(found));
    return found;
  }

  /// JSX compiles to calls that name these.
  bool may_drop(const Imported& item, const FileImports& before) const override {
    const bool has_jsx = text_.find("</") != text_.npos || text_.find("/>") != text_.npos;
    return FileImports::may_drop(item, before) &&
           !(has_jsx && is_among(item.local, "React h Fragment"));
  }

  /// Unlike an `import`, a `require` holds only once it has run.
  NameState state_of(const Imported& wanted, size_t place) const override {
    const auto comes_later = [&](const Imported& item) {
      return provides(item, wanted) && is_required(lines_[item.line]) && item.span.begin > place;
    };
    if (wanted.local.empty() || std::ranges::none_of(items_, comes_later) || is_in_function(place))
      return FileImports::state_of(wanted, place);
    return {.kind = NameState::Kind::taken, .reason = "the file requires that only further down"};
  }

  EditSet add(const Imported& wanted, size_t place) const override {
    EditSet edits = FileImports::add(wanted, place);
    if (edits.size() != 1 || !goes_on_at(edits[0].span.end)) return edits;
    std::string text = edits[0].text;
    const size_t end = trim_right(text).size();
    return byte_at(text, end - 1) == ')' ? one_edit(edits[0].span, text.insert(end, ";")) : edits;
  }

  /// In TypeScript, a file with no import or export is a script, whose names are global.
  EditSet remove(const Imported& item) const override {
    const bool is_last_sign = items_.size() == 1 && !is_required(lines_[item.line]) &&
                              find_word(text_, "export").empty() &&
                              is_among(extension(context_.path), ".ts .tsx");
    const Span statement = lines_[item.line].span;
    if (is_last_sign) return one_edit(statement, "export {}" + semicolon());
    const std::string_view before = token(token_at(statement.begin) - 1);
    const bool parts_two = !before.empty() && before != ";" && goes_on_at(statement.end) &&
                           std::ranges::count(items_, item.line, &Imported::line) == 1;
    return parts_two ? one_edit(statement, ";") : FileImports::remove(item);
  }

 private:
  /// Whether the code from `offset` on would continue a statement that has no semicolon.
  bool goes_on_at(size_t offset) const {
    return is_one_of(byte_at(token(token_at(offset)), 0), "([`+-/");
  }

  bool is_in_function(size_t place) const {
    const syntax::Tree* tree = document_.tree();
    if (tree == nullptr) return false;
    for (syntax::NodeId node = tree->covering({place, place + 1}); node != 0;
         node = (*tree)[node].parent) {
      if (is_among(tree->kind_name(node), javascript::binding_rules().functions)) return true;
    }
    return false;
  }

  bool is_required(const ImportLine& line) const {
    return !line.span.of(text_).starts_with("import");
  }

  /// Returns the module.
  std::string start_line(size_t first, size_t specifier, size_t last) {
    add_line(span_of(first, token(last + 1) == ";" ? last + 1 : last), whole());
    if (quote_ == 0) quote_ = token(specifier)[0];
    return std::string(token(specifier).substr(1, token(specifier).size() - 2));
  }

  void read_import(size_t keyword) {
    size_t specifier = keyword + 1;
    while (is_word(specifier) || is_among(token(specifier), ", * {"))
      specifier = end_of_group(specifier) + 1;
    if (!is_string(specifier) || (specifier > keyword + 1 && token(specifier - 1) != "from"))
      return;
    is_module_ = true;
    const bool has_attributes =
        is_among(token(specifier + 1), "with assert") && token(specifier + 2) == "{";
    const size_t last = has_attributes ? end_of_group(specifier + 2) : specifier;
    Imported item{start_line(keyword, specifier, last)};
    if (has_attributes) item.attributes = span_of(specifier + 1, last).of(text_);
    if (specifier == keyword + 1) return add_item(item);
    const bool is_type =
        token(keyword + 1) == "type" && specifier > keyword + 3 && token(keyword + 2) != ",";
    item.form = is_type ? Form::type_only : Form::plain;
    const size_t clause = add_list({}, no_list);
    for (const Span part : split_at_commas(keyword + (is_type ? 2 : 1), specifier - 1)) {
      if (token(part.begin) == "{") {
        read_names(part.begin, item, clause);
        continue;
      }
      Imported whole_module = item;
      whole_module.name = token(part.begin) == "*" ? "" : "default";
      whole_module.local = token(part.end - 1);
      whole_module.span = span_of(part.begin, part.end - 1);
      whole_module.list = clause;
      add_item(std::move(whole_module));
    }
  }

  void read_require(size_t first) {
    const size_t call = token(first) == "require" ? first : end_of_group(first + 1) + 2;
    // `const join = require("path").join`
    const bool takes_member =
        call > first && is_word(first + 1) && token(call + 4) == "." && is_word(call + 5);
    const size_t end = call + (takes_member ? 6 : 4);
    const bool is_whole = token(end).empty() || token(end) == ";" ||
                          (is_word(end) && document_.tokens().all[end].starts_line);
    if (token(call) != "require" || token(call + 1) != "(" || !is_string(call + 2) ||
        token(call + 3) != ")" || !is_whole || token(first + 1) == "[") {
      return;
    }
    // A pattern with a default, a rest or a nested one is more than an import.
    if (call > first &&
        span_of(first + 1, call - 2).of(text_).find_first_of("=.{[", 1) != text_.npos)
      return;
    Imported item{start_line(first, call + 2, end - 1)};
    item.span = span_of(first + 1, first + 1);
    if (token(first + 1) == "{") return read_names(first + 1, item, no_list);
    if (call > first) {
      item.name = takes_member ? token(call + 5) : "default";
      item.local = token(first + 1);
      item.has_alias = takes_member && item.name != item.local;
    }
    add_item(std::move(item));
  }

  void read_names(size_t brace, const Imported& common, size_t parent) {
    const size_t list = add_list(span_of(brace, end_of_group(brace)), parent);
    for (const Span part : split_at_commas(brace + 1, end_of_group(brace))) {
      const bool is_type = token(part.begin) == "type" && part.size() % 2 == 0;
      Imported item = common;
      item.name = token(part.begin + (is_type ? 1 : 0));
      item.local = token(part.end - 1);
      item.form = is_type ? Form::type_only : common.form;
      item.has_alias = item.name != item.local;
      item.span = span_of(part.begin, part.end - 1);
      item.list = list;
      add_item(std::move(item));
    }
  }

  bool uses_require() const {
    const std::string_view suffix = extension(context_.path);
    if (is_module_ || !is_among(suffix, ".js .cjs .jsx")) return false;
    return suffix == ".cjs" || !mentions("require").empty() || !lines_.empty() ||
           text_.find("module.exports") != text_.npos || !mentions("exports").empty();
  }

  std::string semicolon() const {
    if (!lines_.empty()) return lines_[0].span.of(text_).ends_with(';') ? ";" : "";
    return text_.find(";\n") != text_.npos || trim_right(text_).ends_with(';') ? ";" : "";
  }

  char quote() const {
    if (quote_ != 0 && quote_ != '`') return quote_;
    for (size_t at = 0; !token(at).empty(); ++at) {
      if (is_string(at) && is_one_of(token(at)[0], "'\"")) return token(at)[0];
    }
    return '"';
  }

  std::string in_braces(const std::string& name) const {
    const auto named = std::ranges::find_if(lists_, [&](const NameList& list) {
      return is_braced(list) && !is_one_of('\n', list.span.of(text_));
    });
    const bool is_tight = named != lists_.end() && text_[named->span.begin + 1] != ' ';
    return is_tight ? "{" + name + "}" : "{ " + name + " }";
  }

  bool is_braced(const NameList& list) const { return !list.span.empty(); }

  static std::string name_in_list(const Imported& wanted, bool is_require) {
    return wanted.has_alias ? wanted.name + (is_require ? ": " : " as ") + wanted.local
                            : wanted.name;
  }

  static bool is_named(const Imported& item) {
    return !item.name.empty() && item.name != "default";
  }

  std::string spell(const Imported& wanted) const override {
    const std::string module = quote() + wanted.module + quote();
    const bool is_require = uses_require();
    std::string names =
        is_named(wanted) ? in_braces(name_in_list(wanted, is_require)) : wanted.local;
    if (is_require) {
      return (names.empty() ? "" : "const " + names + " = ") + "require(" + module + ")" +
             semicolon();
    }
    if (wanted.name.empty() && !names.empty()) names.insert(0, "* as ");
    return std::string(wanted.form == Form::type_only ? "import type " : "import ") +
           (names.empty() ? "" : names + " from ") + module +
           (wanted.attributes.empty() ? "" : " " + wanted.attributes) + semicolon();
  }

  EditSet join(const Imported& wanted, size_t place) const override {
    for (const Imported& item : items_) {
      const ImportLine& line = lines_[item.line];
      if (item.module != wanted.module || item.list == no_list || !can_stand_beside(line, place) ||
          line.span.of(text_).starts_with("import type ") != (wanted.form == Form::type_only)) {
        continue;
      }
      const NameList& list = lists_[item.list];
      if (is_braced(list) && is_named(wanted)) {
        return insert_name(document_, list.elements, name_in_list(wanted, is_required(line)),
                           name_key);
      }
      // Only an import of values can have both a default and names.
      if (is_required(line) || wanted.form == Form::type_only) continue;
      if (!is_braced(list) && list.elements.size() == 1 && item.name == "default" &&
          is_named(wanted)) {
        return one_edit({item.span.end, item.span.end},
                        ", " + in_braces(name_in_list(wanted, false)));
      }
      if (is_braced(list) && lists_[list.parent].elements.size() == 1 && wanted.name == "default") {
        return one_edit({list.span.begin, list.span.begin}, wanted.local + ", ");
      }
    }
    return {};
  }

  /// An import for its effects alone may set things up for all that follow, so it stays first.
  ImportOrder order_of(const Imported& item) const override {
    const bool sets_up = !items_.empty() && &item == items_.data() && item.local.empty();
    const int kind = is_relative(item.module) ? 3 : item.module.starts_with("node:") ? 1 : 2;
    const std::string module = ascii_lowercase(item.module);
    return {sets_up ? 0 : kind, {module, module}};
  }

  bool provides(const Imported& item, const Imported& wanted) const override {
    const auto bare = [](std::string_view module) {
      return module.substr(module.starts_with("node:") ? 5 : 0);
    };
    const bool is_whole_module =
        !is_named(wanted) && !is_named(item) && is_required(lines_[item.line]);
    return bare(item.module) == bare(wanted.module) &&
           (item.form == Form::plain || wanted.form == Form::type_only) &&
           (wanted.local.empty() ||
            (item.local == wanted.local && (item.name == wanted.name || is_whole_module)));
  }

  /// After a `#!` line, and directives such as "use strict".
  size_t start_of_code(size_t /*place*/) const override {
    size_t at = text_.starts_with("#!") ? token_at(line_end(text_, 0)) : 0;
    while (is_string(at) && token(at).substr(1).starts_with("use "))
      at += token(at + 1) == ";" ? 2 : 1;
    return offset_of(at);
  }

  Grouping grouping() const override { return Grouping::together; }
  const BindingRules* binding_rules() const override { return &javascript::binding_rules(); }

  bool is_module_ = false;
  char quote_ = 0;  ///< Of the first import.
};

}  // namespace

std::unique_ptr<FileImports> read_import_statements(const syntax::Document& document,
                                                    const ImportContext& context) {
  return std::make_unique<ImportStatements>(document, context);
}

}  // namespace rewright::lang::javascript
