#include "lang/javascript/export_rename.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/imports/import_editor.h"
#include "lang/imports/list_edits.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/specifiers.h"
#include "lang/javascript/variables.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using finder::Code;
using finder::Match;
using syntax::no_node;
using syntax::NodeId;

/// `@param {Cart}` and `{@link total}`, but not the braces of an example.
bool is_in_jsdoc_tag(const syntax::Document& script, Span word) {
  const syntax::Region* region = script.region_at(word.begin);
  const std::string_view text = script.text();
  if (region == nullptr || !region->span.of(text).starts_with("/**") ||
      is_one_of(text[word.begin - 1], ".#/$"))
    return false;
  const std::string_view before = Span{line_begin(text, word.begin), word.begin}.of(text);
  if (before.ends_with("@see ") || before.ends_with("{@link ")) return true;
  const size_t tag = before.rfind('@');
  if (tag == before.npos || before.substr(tag).starts_with("@import") ||
      byte_at(text, word.end) == ':')
    return false;
  const size_t brace = skip_while(before, skip_while(before, tag + 1, is_alpha), is_blank);
  return byte_at(before, brace) == '{' && std::ranges::count(before.substr(brace), '{') >
                                              std::ranges::count(before.substr(brace), '}');
}

/// How `importer` names `file`, in the style of another of its specifiers.
std::string specifier_like(std::string_view model, std::string_view importer,
                           const std::string& file, const Project& project) {
  const Resolution like = project.resolve(importer, model);
  const Package* package = project.package_of(importer);
  const bool needs_ending =
      extension(importer) == ".mjs" || (package != nullptr && package->is_esm);
  const std::vector<std::string> paths =
      like.files.empty() ? paths_for(file, needs_ending ? "a.js" : "a",
                                     needs_ending ? "a.ts" : "a" + std::string(extension(file)))
                         : paths_for(file, like.path, like.files[0]);
  std::vector<std::string> choices;
  if (!like.files.empty() && like.alias != nullptr) {
    for (const Alias* alias : project.aliases_for(importer, file, *like.alias)) {
      for (const std::string& path : paths) {
        if (auto specifier = alias->specifier_for(path)) choices.push_back(std::move(*specifier));
      }
    }
  }
  for (const std::string& path : paths) choices.push_back(dotted_way(path, parent_path(importer)));
  const auto fits = std::ranges::find_if(choices, [&](const std::string& specifier) {
    return std::ranges::count(project.resolve(importer, specifier).files, file) > 0;
  });
  return fits != choices.end() ? *fits : dotted_way(paths[0], parent_path(importer));
}

class ScriptRename {
 public:
  ScriptRename(const ExportRename& rename, const syntax::Document& script, std::string_view outside,
               const Exports& exports)
      : rename_(rename),
        old_(rename.from.name),
        new_(rename.to ? rename.to->name : old_),
        script_(script),
        tree_(*script.tree()),
        outside_(outside),
        exports_(exports),
        editor_(script, {.outside = outside}),
        uses_(uses_of(rename.from, script, exports)),
        variables_(variables_named(script, old_)),
        rivals_(variables_named(script, new_)) {}

  std::vector<Match> run() {
    std::erase_if(uses_, [&](const ExportUse& use) {
      return use.kind == Kind::definition && !rename_.renames_definition;
    });
    if (!rename_.to) return banned();
    if (rename_.renames_definition && rename_.from.modules.contains(script_.path()) &&
        tree_.has_error() && std::ranges::count(uses_, Kind::definition, &ExportUse::kind) == 0 &&
        exports_.has_own(script_.path(), old_))
      refuse_in_own_module();
    std::erase_if(uses_, [&](const ExportUse& use) { return !can_follow(use); });
    for (const ExportUse& use : uses_) choose_variable(use);
    for (const ExportUse& use : uses_) rewrite(use);
    for (const Variable& variable : variables_) {
      if (is_renamed(variable.node) && !is_use(variable.node))
        spell(variable.node, variable.span, old_, new_);
    }
    rewrite_comments();
    report_unparsed();
    editor_.change(sorted_edits(std::move(edits_)));
    change_imports();
    for (const Edit& edit : editor_.changes())
      found_.push_back({edit.span, Match::Kind::replaced, edit.text});
    return std::move(found_);
  }

 private:
  using Kind = ExportUse::Kind;

  std::string_view kind(NodeId node) const { return tree_.kind_name(node); }
  std::string_view text(NodeId node) const { return tree_[node].span().of(script_.text()); }
  Span inside(NodeId string) const { return {tree_[string].begin + 1, tree_[string].end - 1}; }
  bool is_rehomed() const { return !rename_.new_home.empty(); }
  bool is_use(NodeId node) const { return std::ranges::count(uses_, node, &ExportUse::node) > 0; }

  const Variable* variable_at(NodeId node) const {
    const auto found = std::ranges::lower_bound(variables_, node, {}, &Variable::node);
    return found != variables_.end() && found->node == node ? &*found : nullptr;
  }

  bool is_renamed(NodeId node) const {
    const Variable* variable = variable_at(node);
    return variable != nullptr && std::ranges::count(renamed_scopes_, variable->scope) > 0;
  }

  void report(Span span, Code code, std::string reason) {
    found_.push_back({span, Match::Kind::unfixable, "", std::move(reason), code});
  }

  /// Where the parser has lost its way, a definition or a use may pass for a key.
  void report_unparsed() {
    const std::optional<size_t> error = tree_.first_error();
    for (const Span word : error ? find_word(script_.text(), old_) : std::vector<Span>()) {
      const NodeId node = tree_.covering(word);
      if (is_in_error(node) && !is_use(node) && variable_at(node) == nullptr &&
          script_.region_at(word.begin) == nullptr)
        return report(word, Code::unparsed,
                      fmt::format("{} is in code that does not parse; check it", in_quotes(old_)));
    }
  }

  bool is_in_error(NodeId node) const {
    while (node != no_node && tree_[node].kind != syntax::error_kind) node = tree_[node].parent;
    return node != no_node;
  }

  std::vector<Match> banned() {
    for (const ExportUse& use : uses_) {
      if (use.kind == Kind::doubtful) continue;
      found_.push_back({use.span});
      if (const Variable* variable = variable_at(use.node))
        renamed_scopes_.push_back(variable->scope);
    }
    for (const Variable& variable : variables_) {
      if (is_renamed(variable.node) && !is_use(variable.node)) found_.push_back({variable.span});
    }
    return std::move(found_);
  }

  /// The elements of the braces that an import's or export's name stands in.
  std::vector<Span> siblings_of(NodeId name) const {
    NodeId list = tree_[name].parent;
    if (kind(list) != "object_pattern") list = tree_[list].parent;
    std::vector<Span> elements;
    for (const NodeId each : tree_.children(list)) {
      if (tree_[each].is_named && kind(each) != "comment") elements.push_back(tree_[each].span());
    }
    return elements;
  }

  const Imported* item_at(Span span) const {
    const std::vector<Imported>& items = editor_.imports().items();
    const auto found =
        std::ranges::find_if(items, [&](const Imported& item) { return item.span.contains(span); });
    return found != items.end() ? &*found : nullptr;
  }

  /// Whether the file has that name only as an import of the new export.
  bool imports_new_name() const {
    return std::ranges::any_of(editor_.imports().items(), [&](const Imported& item) {
      return item.local == new_ && item.name == new_ && item.form == Imported::Form::plain &&
             supplies_new(item.module);
    });
  }

  bool supplies_new(std::string_view specifier) const {
    return exports_.supplies(exports_.modules_for(script_.path(), specifier), rename_.to->modules,
                             new_);
  }

  /// What keeps the new name from being declared in `scope` and used at `places`.
  const Variable* rival_in(Span scope, const std::vector<Span>& places) const {
    const bool is_shared = scope == file_scope(script_) && imports_new_name();
    const auto found = std::ranges::find_if(rivals_, [&](const Variable& rival) {
      if (is_shared && rival.scope == scope) return false;
      if (!rival.declares)
        return scope.contains(rival.span) && (rival.scope.empty() || rival.scope.contains(scope));
      return rival.scope == scope ||
             (scope.contains(rival.scope) &&
              std::ranges::any_of(places, [&](Span place) { return rival.scope.contains(place); }));
    });
    return found != rivals_.end() ? &*found : nullptr;
  }

  bool can_follow(const ExportUse& use) {
    if (use.kind == Kind::doubtful) {
      report(use.span, Code::uncertain,
             fmt::format("{} may be the module's, which is passed on as a value here; check it",
                         in_quotes(old_)));
      return false;
    }
    if (!is_rehomed()) return true;
    const bool can = use.kind == Kind::member
                         ? rival_in(file_scope(script_), {use.span}) == nullptr
                         : use.source != no_node &&
                               (use.kind == Kind::reexport || item_at(use.span) != nullptr ||
                                siblings_of(use.node).size() == 1);
    if (!can) {
      report(use.span, Code::unsafe_edit,
             fmt::format(
                 "{} needs {} from {}, which cannot be imported for it here; change it by hand",
                 in_quotes(old_), in_quotes(new_), in_quotes(rename_.new_home)));
    }
    return can;
  }

  /// A template writes `CartRow` as `cart-row`, and Svelte a store with a `$`.
  bool is_named_outside(std::string_view name) const {
    std::string joined = ascii_lowercase(outside_);
    std::erase(joined, '-');
    return !find_word(outside_, name).empty() ||
           !find_word(joined, ascii_lowercase(name)).empty() ||
           (!outside_.empty() &&
            script_.text().find("$" + std::string(name)) != std::string_view::npos);
  }

  /// Whether something but a rival forbids a new name for the variables in `scope`.
  bool must_keep_name(Span scope) const {
    if (is_named_outside(old_) || is_named_outside(new_)) return true;
    return std::ranges::any_of(variables_, [&](const Variable& variable) {
      if (variable.scope != scope) return false;
      if (kind(tree_[variable.node].parent).starts_with("jsx_") &&
          tree_.field_name(variable.node) == "name" && is_lower(new_[0]))
        return true;
      return is_in_error(variable.node);
    });
  }

  /// `export const { total } = cart` passes the name on, and must keep it.
  bool is_in_exported_pattern(NodeId node) const {
    while (kind(node).ends_with("pattern") || kind(node) == "variable_declarator")
      node = tree_[node].parent;
    return tree_[node].parent != no_node && kind(tree_[node].parent) == "export_statement";
  }

  [[noreturn]] void refuse_in_own_module() const {
    fail(
        "{} cannot become {} in its own module, as that has it in JSX or in code that does not "
        "parse\n  help: rename it there by hand, and run the rule again",
        in_quotes(old_), in_quotes(new_));
  }

  /// The variable that has the export's name follows it, where it can.
  void choose_variable(const ExportUse& use) {
    const NodeId around = tree_[use.node].parent;
    const Variable* variable = variable_at(use.node);
    if (variable == nullptr && use.kind == Kind::definition) {
      // `exports.total = total` and `{ total: total }`
      const NodeId value = kind(around) == "pair" ? tree_.child(around, "value")
                                                  : tree_.child(tree_[around].parent, "right");
      if (value != no_node) variable = variable_at(value);
    }
    if (variable == nullptr || variable->scope.empty() || new_ == old_) return;
    if (use.kind == Kind::binding && is_in_exported_pattern(use.node)) return;
    std::vector<Span> places;
    bool is_imported = false;
    for (const Variable& each : variables_) {
      if (each.scope != variable->scope) continue;
      places.push_back(each.span);
      is_imported |= each.declares && item_at(each.span) != nullptr;
    }
    if (use.kind == Kind::definition && is_imported) return;
    const Variable* rival = rival_in(variable->scope, places);
    if (rival == nullptr && !must_keep_name(variable->scope))
      return renamed_scopes_.push_back(variable->scope);
    if (use.kind != Kind::definition || !variable->declares) return;
    if (rival == nullptr) refuse_in_own_module();
    fail("{} means something else on line {}\n  help: choose another name, or rename that first",
         in_quotes(new_), PositionCursor(script_.text()).at(rival->span.begin).line);
  }

  /// Writes a name that stands for two, as in `import { outer as inner }` or `{ outer: inner }`.
  std::string spelled(NodeId node, const std::string& outer, const std::string& inner) const {
    const NodeId around = tree_[node].parent;
    const bool is_bare = tree_.child(around, "alias") == no_node;
    if (outer == inner) return inner;
    if (kind(node).starts_with("shorthand")) return outer + ": " + inner;
    if (kind(around) == "import_specifier" && is_bare) return outer + " as " + inner;
    if (kind(around) == "export_specifier" && is_bare) return inner + " as " + outer;
    return variable_at(node) != nullptr ? inner : outer;
  }

  void spell(NodeId node, Span span, const std::string& outer, const std::string& inner) {
    const NodeId around = tree_[node].parent;
    std::string written = spelled(node, outer, inner);
    // `total as amount` needs its alias no more.
    const NodeId alias = tree_.child(around, "alias");
    if (alias != no_node && alias != node && text(alias) == written) span.end = tree_[alias].end;
    if (span.of(script_.text()) != written) edits_.push_back({span, std::move(written)});
  }

  std::string new_specifier(std::string_view model) const {
    const Project& project = exports_.project();
    if (rename_.is_home_a_package) return rename_.new_home;
    for (const Imported& item : editor_.imports().items()) {
      if (std::ranges::count(project.resolve(script_.path(), item.module).files, rename_.new_home) >
          0)
        return item.module;
      if (project.resolve(script_.path(), model).files.empty() && is_relative(item.module))
        model = item.module;
    }
    return specifier_like(model, script_.path(), rename_.new_home, project);
  }

  void rewrite(const ExportUse& use) {
    const std::string& local = is_renamed(use.node) ? new_ : old_;
    const std::string_view module =
        use.source != no_node ? inside(use.source).of(script_.text()) : "";
    const bool needs_module = is_rehomed() && (use.source == no_node || !supplies_new(module));
    if (use.kind == Kind::member && needs_module) return rehome_member(use);
    if (use.kind == Kind::reexport && needs_module && siblings_of(use.node).size() > 1)
      return split_reexport(use, new_specifier(module));
    if (use.kind == Kind::definition && kind(use.node) == "shorthand_property_identifier_pattern") {
      // The property that it reads is another module's, or no module's.
      spell(use.node, use.span, old_, new_);
    } else if (use.kind != Kind::reexport) {
      spell(use.node, use.span, new_, local);
    } else {
      const bool is_bare = tree_.child(tree_[use.node].parent, "alias") == no_node;
      spell(use.node, use.span, is_bare ? old_ : new_, new_);
    }
    const Imported* item = use.kind == Kind::binding ? item_at(use.span) : nullptr;
    if (item != nullptr) {
      Imported wanted = *item;
      wanted.name = new_;
      if (!item->has_alias) wanted.local = local;
      wanted.has_alias = wanted.local != wanted.name;
      if (needs_module) wanted.module = new_specifier(module);
      replacements_.push_back({item->module, std::move(wanted)});
    } else if (needs_module) {
      edits_.push_back({inside(use.source), new_specifier(module)});
    }
  }

  void rehome_member(const ExportUse& use) {
    const NodeId member = tree_[use.node].parent;
    edits_.push_back({tree_[member].span(), new_});
    const std::vector<Imported>& items = editor_.imports().items();
    const auto object = std::ranges::find(items, text(member + 1), &Imported::local);
    if (!imports_new_name())
      additions_.push_back(
          {new_specifier(object != items.end() ? object->module : ""), new_, new_});
    if (object != items.end() && !rename_.keeps_imports) freed_.push_back(*object);
  }

  void split_reexport(const ExportUse& use, const std::string& specifier) {
    const NodeId element = tree_[use.node].parent;
    const NodeId list = tree_[element].parent;
    const NodeId statement = tree_[list].parent;
    const std::string_view all = script_.text();
    const std::string outer(text(tree_.children(element).back()));
    const std::string gap =
        all[tree_[list].begin + 1] == ' ' || all[tree_[list].begin + 1] == '\n' ? " " : "";
    const std::string line = fmt::format(
        "\n{}{{{}{}{}{}}}{}{}{}", Span{tree_[statement].begin, tree_[list].begin}.of(all), gap,
        Span{tree_[element].begin, use.span.begin}.of(all),
        outer == new_ ? new_ : new_ + " as " + outer, gap,
        Span{tree_[list].end, inside(use.source).begin}.of(all), specifier,
        Span{inside(use.source).end, tree_[statement].end}.of(all));
    for (const Edit& edit : remove_name(script_, siblings_of(use.node), tree_[element].span()))
      edits_.push_back(edit);
    const size_t end = end_of_own_line(script_, tree_[statement].end)
                           ? line_end(all, tree_[statement].end)
                           : tree_[statement].end;
    edits_.push_back({{end, end}, line});
  }

  void rewrite_comments() {
    const std::string_view all = script_.text();
    for (const Span word : find_word(all, old_)) {
      if (std::ranges::count(renamed_scopes_, file_scope(script_)) > 0 &&
          is_in_jsdoc_tag(script_, word))
        edits_.push_back({word, new_});
    }
    for (const Specifier& specifier : specifiers_in(script_)) {
      if (!specifier.is_in_comment || specifier.kind != Specifier::Kind::module) continue;
      if (!exports_.supplies(exports_.modules_for(script_.path(), specifier.span.of(all)),
                             rename_.from.modules, old_))
        continue;
      const Span line = line_around(all, specifier.span.begin);
      for (const Span found : find_word(line.of(all), old_)) {
        const Span word{line.begin + found.begin, line.begin + found.end};
        const bool is_member =
            Span{specifier.span.end + 1, std::max(word.begin, specifier.span.end + 1)}.of(all) ==
            ").";
        if (is_member && !is_rehomed()) {
          edits_.push_back({word, new_});
        } else if (is_member ||
                   (word.end < specifier.span.begin && line.of(all).find("@import") != all.npos)) {
          report(word, Code::unsafe_edit,
                 fmt::format("this comment imports {}; change it by hand", in_quotes(old_)));
        }
      }
    }
  }

  void change_imports() {
    for (const Imported& wanted : additions_) editor_.add(wanted);
    for (const Replacement& replacement : replacements_) {
      const std::string& old_module = replacement.old_module;
      const Imported& wanted = replacement.wanted;
      const Imported* item = editor_.find(old_module, wanted.local);
      if (item == nullptr) continue;
      const std::vector<Imported>& items = editor_.imports().items();
      const bool is_double = std::ranges::count(items, wanted.local, &Imported::local) > 1;
      if (!is_double && old_module == wanted.module) continue;
      const bool is_alone = std::ranges::count(items, item->line, &Imported::line) == 1;
      if (!is_double && is_alone &&
          std::ranges::count(items, wanted.module, &Imported::module) == 0) {
        const Span line = editor_.imports().lines()[item->line].span;
        const std::string_view statement = line.of(editor_.document().text());
        const size_t start = line.begin + statement.find_first_of("'\"`") + 1;
        editor_.change(one_edit({start, start + old_module.size()}, wanted.module));
        continue;
      }
      if (!is_double) editor_.add(wanted);
      const std::vector<Imported>& now = editor_.imports().items();
      // Of two that have become the same, one for types alone is the one to go.
      const auto old = std::ranges::max_element(now, {}, [&](const Imported& each) {
        return std::pair(each.module == old_module && each.local == wanted.local, each.form);
      });
      editor_.change(editor_.imports().remove(*old));
    }
    for (const Imported& item : freed_) editor_.prune(item.module, item.local);
  }

  struct Replacement {
    std::string old_module;
    Imported wanted;
  };

  const ExportRename& rename_;
  const std::string& old_;
  const std::string& new_;
  const syntax::Document& script_;
  const syntax::Tree& tree_;
  std::string_view outside_;
  const Exports& exports_;
  ImportEditor editor_;
  std::vector<ExportUse> uses_;
  std::vector<Variable> variables_;  ///< Those with the old name.
  std::vector<Variable> rivals_;     ///< Those with the new.
  std::vector<Span> renamed_scopes_;
  std::vector<Edit> edits_;
  std::vector<Replacement> replacements_;
  std::vector<Imported> additions_;
  std::vector<Imported> freed_;
  std::vector<Match> found_;
};

}  // namespace

std::vector<Match> rename_in_script(const ExportRename& rename, const syntax::Document& script,
                                    std::string_view outside, const Exports& exports) {
  return ScriptRename(rename, script, outside, exports).run();
}

}  // namespace rewright::lang::javascript
