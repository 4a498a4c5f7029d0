#include "lang/javascript/symbols.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "lang/imports/old_names.h"
#include "lang/imports/renames.h"
#include "lang/javascript/export_rename.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/specifiers.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using finder::Match;

/// It needs no tokens.
Modules imported_by(const syntax::Document& script, const std::vector<Specifier>& specifiers,
                    const Exports& exports) {
  Modules imported;
  for (const Specifier& specifier : specifiers)
    imported.merge(exports.modules_for(script.path(), specifier.span.of(script.text())));
  return imported;
}

class ExportFinder final : public Finder {
 public:
  ExportFinder(ExportRename rename, std::shared_ptr<const Exports> exports)
      : rename_(std::move(rename)), exports_(std::move(exports)) {}

  match::Needles needles() const override {
    match::Needles needles;
    needles.add(rename_.from.name);
    return needles;
  }

  bool reports_in_excluded_files() const override { return rename_.to.has_value(); }

  void find(const syntax::Document& document, Matches& matches) const override {
    // The new home may well be built on the old name.
    if (document.path() == rename_.new_home) return;
    if (is_script(document)) return add(find_in(document, ""), matches);
    const std::vector<syntax::Embedded> scripts = scripts_in(document);
    if (rename_.renames_definition && scripts.empty()) report_unread(document, matches);
    for (const syntax::Embedded& code : scripts) {
      const Span place = code.host_span();
      const std::string outside =
          std::string(document.text()).replace(place.begin, place.size(), place.size(), ' ');
      const syntax::Document script(document.path(), code.text(), code.language);
      std::vector<Match> found = find_in(script, outside);
      for (Match& match : found) match.span = code.to_host(match.span);
      report_members_in(outside, script, found);
      add(std::move(found), matches);
    }
  }

 private:
  bool supplies(const Modules& modules) const {
    return exports_->supplies(modules, rename_.from.modules, rename_.from.name);
  }

  /// A page, or code in a dialect that is not read, such as Astro's.
  void report_unread(const syntax::Document& file, Matches& matches) const {
    const std::string& name = rename_.from.name;
    const std::string_view text = file.text();
    const auto is_in_list = [](char c) {
      return is_name_byte(c) || is_space(c) || is_one_of(c, "$,");
    };
    if (const auto left = old_name_in_page(file, {name}); left && matches.admits(left->span))
      return matches.report(left->span, Code::uncertain, left->message);
    for (const Span word : find_word(text, name)) {
      const size_t close = skip_while(text, word.end, is_in_list);
      const size_t quote = skip_while(text, close + 1, is_in_list);
      if (byte_at(text, close) != '}' || !is_one_of(byte_at(text, quote), "'\"") ||
          trim(Span{close + 1, quote}.of(text)) != "from")
        continue;
      const Span specifier{quote + 1, std::min(text.find(text[quote], quote + 1), text.size())};
      if (supplies(exports_->modules_for(file.path(), specifier.of(text))) && matches.admits(word))
        matches.report(word, Code::uncertain,
                       "this imports the old name in code that is not followed; change it by hand");
    }
  }

  /// Most files with the word have it for something else, and need no parse.
  bool may_reach_export(const syntax::Document& script, const std::vector<Span>& words,
                        const std::vector<Specifier>& specifiers) const {
    const std::string_view text = script.text();
    if (rename_.from.modules.contains(script.path())) return true;
    const Modules imported = imported_by(script, specifiers, *exports_);
    return supplies(imported) || std::ranges::any_of(words, [&](Span word) {
             const size_t dot = skip_back_while(text, word.begin, is_space) - 1;
             if (byte_at(text, dot) != '.') return false;
             const size_t end =
                 skip_back_while(text, dot, [](char c) { return is_space(c) || c == '?'; });
             const Span object{skip_back_while(text, end, is_name_byte), end};
             return supplies(exports_->namespace_at(imported, object.of(text))) ||
                    text.find(" as " + std::string(object.of(text))) != text.npos;
           });
  }

  std::vector<Match> find_in(const syntax::Document& script, std::string_view outside) const {
    std::vector<Match> found;
    const std::vector<Span> words = find_word(script.text(), rename_.from.name);
    if (words.empty()) return found;
    const std::vector<Specifier> specifiers = specifiers_in(script);
    if (may_reach_export(script, words, specifiers) && script.tree() != nullptr)
      found = rename_in_script(rename_, script, outside, *exports_);
    if (!rename_.renames_definition) return found;
    report_doubtful_imports(script, specifiers, found);
    if (rename_.from.modules.contains(script.path()) && script.tree() != nullptr)
      report_uses_of_this(script, words, found);
    return found;
  }

  /// In CommonJS, a function's `this` is the module that it is called on.
  void report_uses_of_this(const syntax::Document& script, const std::vector<Span>& words,
                           std::vector<Match>& found) const {
    const syntax::Tree& tree = *script.tree();
    for (const Span word : words) {
      if (!script.text().substr(0, word.begin).ends_with("this.") ||
          script.region_at(word.begin) != nullptr)
        continue;
      syntax::NodeId node = tree.covering(word);
      while (tree[node].parent != 0 && tree.kind_name(node) != "class_body")
        node = tree[node].parent;
      const std::string_view statement = tree[node].span().of(script.text());
      if ((statement.starts_with("exports.") || statement.starts_with("module.exports")) &&
          std::ranges::count(found, word, &Match::span) == 0)
        found.push_back({word, Match::Kind::unfixable, "",
                         fmt::format("{} may be the module's, if `this` is its exports; check it",
                                     in_quotes(rename_.from.name)),
                         Code::uncertain});
    }
  }

  /// Why a specifier may or may not supply the name, or empty.
  std::string doubt_about(std::string_view importer, std::string_view specifier) const {
    const Project& project = exports_->project();
    const Resolution found = project.resolve(importer, specifier);
    if (!found.ambiguity.empty() && supplies(exports_->modules_for(importer, specifier)))
      return found.ambiguity;
    const Package* home = project.package_of(*rename_.from.modules.begin());
    if (home != nullptr && home->name == package_name_of(specifier) &&
        project.sources(importer, specifier).empty())
      return "no manifest says what its entry point is built from";
    if (!found.files.empty() || project.declares(importer, package_name_of(specifier))) return {};
    if (const std::optional<Damage> damage = project.damage_around(importer))
      return damage->problem;
    const bool looks_like_alias =
        specifier.starts_with("@/") || is_one_of(specifier[0], "~#") ||
        (is_one_of('/', specifier) &&
         std::ranges::any_of(rename_.from.modules, [&](const std::string& module) {
           return stem_of(module) == stem_of(specifier);
         }));
    return looks_like_alias ? "no manifest says where it leads" : "";
  }

  void report_doubtful_imports(const syntax::Document& script,
                               const std::vector<Specifier>& specifiers,
                               std::vector<Match>& found) const {
    const std::string_view text = script.text();
    const ImportContext alone;
    std::unique_ptr<FileImports> imports;
    for (const Specifier& specifier : specifiers) {
      const std::string_view written = specifier.span.of(text);
      const std::string doubt =
          written.empty() || is_relative(written) ? "" : doubt_about(script.path(), written);
      if (doubt.empty()) continue;
      if (!imports) imports = module_system_of(script)->read_imports(script, alone);
      const auto may_take_it = [&](const Imported& item) {
        return item.module == written &&
               (item.name == rename_.from.name ||
                !find_word(text, item.local + "." + rename_.from.name).empty());
      };
      if (std::ranges::any_of(imports->items(), may_take_it))
        found.push_back({specifier.span, Match::Kind::unfixable, "",
                         fmt::format("{} may be the module of {}, but {}; check it",
                                     in_quotes(written), in_quotes(rename_.from.name), doubt),
                         Code::uncertain});
    }
  }

  /// A template is not read, but it may have `cart.total` from its script's `import * as cart`.
  void report_members_in(std::string_view outside, const syntax::Document& script,
                         std::vector<Match>& found) const {
    const ImportContext alone;
    const std::unique_ptr<FileImports> imports =
        module_system_of(script)->read_imports(script, alone);
    for (const Imported& item : imports->items()) {
      for (const Span span : find_word(outside, item.local + "." + rename_.from.name)) {
        if (!item.name.empty() || !supplies(exports_->modules_for(script.path(), item.module)))
          continue;
        found.push_back({span, Match::Kind::unfixable, "",
                         "names are not followed outside the script; change this by hand",
                         Code::uncertain});
      }
    }
  }

  static void add(std::vector<Match> found, Matches& matches) {
    for (Match& match : found) {
      if (!matches.admits(match.span)) continue;
      if (match.kind == Match::Kind::unfixable) {
        matches.report(match.span, match.code, std::move(match.note));
      } else {
        matches.add(match.span, match.kind == Match::Kind::replaced
                                    ? std::optional(match.replacement)
                                    : std::nullopt);
      }
    }
  }

  ExportRename rename_;
  std::shared_ptr<const Exports> exports_;
};

struct WrittenExport {
  ExportName name;
  std::string home;
  bool is_file = false;
};

WrittenExport look_up(std::string_view written, const Exports& exports) {
  const std::string_view module = written.substr(0, written.rfind('#'));
  const std::string name(written.substr(module.size() + 1));
  const bool is_path = is_relative(module) || (may_hold_script(module) && !module.starts_with('@'));
  const std::vector<std::string> files = is_path || is_one_of('/', module)
                                             ? files_at(exports.project().tree(), module, "any.js")
                                             : std::vector<std::string>();
  if (!files.empty()) return {{{files.begin(), files.end()}, name}, files[0], true};
  // `chart.js` and `lodash/pick.js` are packages, unless the tree has that folder.
  const std::string path = normalize_path(module);
  const bool is_file =
      is_relative(module) || (is_path && extension(module) != ".js") ||
      (is_path && is_one_of('/', path) &&
       exports.project().tree().kind(package_name_of(path)) == FileSystem::Kind::directory);
  if (is_file) return {{{path}, name}, path, true};
  return {{exports.modules_for("any.js", module), name}, std::string(module)};
}

/// Where `export *` passes the name on, the new one must not meet another.
void require_free_in_barrels(const TreeView& tree, const Exports& exports,
                             const ExportRename& rename) {
  // Most new names stand nowhere yet.
  match::Needles new_name;
  new_name.add(rename.to->name);
  std::atomic<bool> is_there = false;
  tree.search(new_name, may_hold_script, [&](const syntax::Document& script) {
    if (!is_there && !find_word(script.text(), rename.to->name).empty()) is_there = true;
  });
  if (!is_there) return;
  match::Needles needles;
  for (const char* star : {"export *", "export*", "export type *"}) needles.add(star);
  std::mutex mutex;
  std::set<std::pair<std::string, std::string>> clashes;
  tree.search(needles, may_hold_script, [&](const syntax::Document& barrel) {
    const Modules own{std::string(barrel.path())};
    const auto supplies = [&](const Modules& modules) {
      return exports.supplies(modules, rename.from.modules, rename.from.name);
    };
    const bool is_home = rename.from.modules.contains(barrel.path());
    if (!is_home &&
        (!supplies(imported_by(barrel, specifiers_in(barrel), exports)) || !supplies(own)))
      return;
    for (const std::string& module : exports.suppliers_of(own, rename.to->name)) {
      if (!exports.has_own(module, rename.to->name) || rename.from.modules.contains(module))
        continue;
      const std::lock_guard lock(mutex);
      clashes.emplace(barrel.path(), module);
    }
  });
  if (clashes.empty()) return;
  fail(
      "{} passes the name on with `export *`, but already has {} from {}\n  help: choose another "
      "name",
      clashes.begin()->first, in_quotes(rename.to->name), clashes.begin()->second);
}

/// A mock, and a package's `types` that are written by hand, export the name too.
void report_stand_ins(const WrittenExport& from, const Exports& exports, TreeWork& work) {
  if (const std::string mock = mock_of(from.home); exports.has_own(mock, from.name.name))
    work.findings.push_back(
        {mock,
         fmt::format("this mock still exports {}; rename it here too", in_quotes(from.name.name)),
         Code::uncertain});
  const Package* package = exports.project().package_of(from.home);
  if (package == nullptr) return;
  for (const std::string& entry : std::set(package->entries.begin(), package->entries.end())) {
    if (entry.find(".d.") != entry.npos && !from.name.modules.contains(entry) &&
        exports.has_own(entry, from.name.name))
      work.findings.push_back(
          {entry,
           fmt::format("the package's types still declare {}; rename it here too",
                       in_quotes(from.name.name)),
           Code::uncertain});
  }
}

ExportRename plan_one(const SymbolRename& pair, const TreeView& tree, const Exports& exports,
                      TreeWork& work) {
  const WrittenExport from = look_up(pair.from, exports);
  ExportRename rename{.from = from.name, .keeps_imports = pair.keeps_imports};
  if (!pair.to) return rename;
  if (const auto damage = from.is_file ? exports.project().damage_around(from.home) : std::nullopt)
    work.findings.push_back({damage->manifest,
                             damage->problem + ", so not all importers may be followed",
                             Code::unparsed});
  const WrittenExport to = look_up(*pair.to, exports);
  rename.to = to.name;
  const auto is_exported = [&](const ExportName& name) {
    const Modules all = exports.suppliers_of(name.modules, name.name);
    return std::ranges::any_of(
        all, [&](const std::string& module) { return exports.has_own(module, name.name); });
  };
  const bool has_new = is_exported(to.name);
  const bool has_old = std::ranges::any_of(from.name.modules, [&](const std::string& module) {
    return exports.has_own(module, from.name.name);
  });
  if (from.is_file && !has_old && !has_new && !tree.is_example()) {
    fail(
        "{} {}\n  help: name the file that defines it, by its path from the root. What an exported "
        "object holds needs an \"identifier\" rule",
        from.home,
        exports.project().tree().is_file(from.home)
            ? "has no export " + in_quotes(from.name.name) + " of its own"
            : "does not exist");
  }
  if (from.name.modules != to.name.modules) {
    rename.new_home = to.home;
    rename.is_home_a_package = !to.is_file;
    if (to.is_file && !has_new) {
      const std::string& place =
          exports.project().tree().is_file(to.home) || !from.is_file ? to.home : from.home;
      if (!exports.project().tree().is_file(place) && !tree.is_example())
        fail("{} does not exist\n  help: name the new module by its path from the root", to.home);
      work.findings.push_back(
          {place,
           fmt::format("{} does not export {} yet; move the definition there by hand", to.home,
                       in_quotes(to.name.name)),
           Code::broken_import});
    }
  } else if (has_old && has_new) {
    work.findings.push_back(
        {from.home,
         fmt::format("{} stays, since this module has {} already, which its importers now get",
                     in_quotes(from.name.name), in_quotes(to.name.name)),
         Code::uncertain});
  } else if (has_old) {
    rename.renames_definition = true;
    require_free_in_barrels(tree, exports, rename);
    report_stand_ins(from, exports, work);
  }
  return rename;
}

}  // namespace

std::optional<BadName> check_export_name(std::string_view name) {
  const size_t mark = name.rfind('#');
  const std::string_view own = name.substr(mark + 1);
  const auto is_letter = [](char c) { return is_name_byte(c) || c == '$'; };
  if (mark == name.npos || mark == 0 || own.empty() || is_digit(own[0]) ||
      !std::ranges::all_of(own, is_letter) || name.find_first_of("'\"`\\\n") != name.npos) {
    return BadName{in_quotes(name) + " is not a module and one of its exports",
                   "write it like src/cart.ts#total, or lodash#pick for a package"};
  }
  if (syntax::is_keyword(syntax::language_named("javascript"), own) ||
      is_among(own,
               "default await yield let static enum eval arguments implements interface package "
               "private protected public")) {
    return BadName{in_quotes(own) + " is a reserved word in JavaScript",
                   "only named exports are followed; choose another name"};
  }
  return std::nullopt;
}

TreeWork plan_export_renames(const TreeView& tree, const std::vector<SymbolRename>& renames) {
  require_independent(renames);
  const auto exports = std::make_shared<Exports>(tree);
  TreeWork work;
  for (const SymbolRename& pair : renames) {
    if (pair.to == pair.from) continue;
    ExportRename rename = plan_one(pair, tree, *exports, work);
    work.finders.push_back(std::make_shared<ExportFinder>(std::move(rename), exports));
  }
  return work;
}

}  // namespace rewright::lang::javascript
