#include "lang/go/symbols.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/go/import_block.h"
#include "lang/go/names.h"
#include "lang/go/packages.h"
#include "lang/imports/old_names.h"
#include "lang/imports/renames.h"
#include "rewright/links/mentions.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::go {
namespace {

using syntax::no_node;
using syntax::NodeId;

struct QualifiedName {
  std::string path;
  std::string name;
  std::string package;
  std::optional<std::string> folder;  ///< Nothing for a package outside the tree.

  bool is_at_home_in(const syntax::Document& file) const {
    return folder == parent_path(file.path()) && package_clause(file).of(file.text()) == package;
  }
};

struct NameChange {
  QualifiedName from;
  std::optional<QualifiedName> to;
  bool renames_definition = false;
  bool may_be_key = false;                     ///< It is a constant or a variable.
  bool may_be_method = false;                  ///< `cart.Total` may be a method of a `Cart`.
  std::set<std::string> imported_by_new_home;  ///< Directly or not.
};

/// One change in one file.
class FileChange {
 public:
  FileChange(const NameChange& change, const TreeView& tree, const Modules& modules,
             const syntax::Document& file, Matches& matches)
      : change_(change),
        old_(change.from.name),
        tree_(tree),
        modules_(modules),
        file_(file),
        text_(file.text()),
        matches_(matches),
        editor_(file) {}

  void run() {
    const std::vector<Imported> items = editor_.imports().items();
    const bool is_home = change_.from.is_at_home_in(file_);
    if (is_home && (change_.renames_definition || !change_.to)) change_bare_names(true);
    if (is_home && change_.renames_definition) change_in_comments(change_.from.package);
    if (change_.renames_definition && change_.from.folder == parent_path(file_.path()))
      rename_examples();
    for (const Imported& item : items) {
      if (item.module != change_.from.path) continue;
      if (item.name == ".") change_bare_names(false);
      if (!item.local.empty()) change_qualified_names(item);
      if (!item.local.empty() && change_.to)
        change_in_comments(item.has_alias ? item.local : change_.from.package);
    }
    editor_.change(sorted_edits(std::move(edits_)));
    change_imports();
    for (const Edit& edit : editor_.changes()) {
      if (matches_.admits(edit.span)) matches_.replace(edit.span, edit.text);
    }
  }

 private:
  void report(Span span, Code code, std::string reason) {
    if (matches_.admits(span)) matches_.report(span, code, std::move(reason));
  }

  [[noreturn]] void refuse(Span rival) const {
    fail("{} means something else on line {}\n  help: choose another name, or rename that first",
         in_quotes(change_.to->name), PositionCursor(text_).at(rival.begin).line);
  }

  /// A declaration of the new name that would hide it at one of `uses`.
  std::optional<Span> shadow_over(const std::vector<Span>& uses) const {
    for (const Binding& rival : names_in(file_, change_.to->name)) {
      const auto is_hidden = [&](Span use) { return rival.scope.contains(use); };
      if (rival.declares && !is_package_level(rival, file_) && std::ranges::any_of(uses, is_hidden))
        return rival.span;
    }
    return std::nullopt;
  }

  /// False for a struct's field as the key of a literal.
  bool is_value(Span span) {
    const syntax::Tree& tree = *file_.tree();
    const NodeId element = tree[tree.covering(span)].parent;
    const NodeId pair = tree[element].parent;
    if (pair == no_node || tree.kind_name(pair) != "keyed_element" || element != pair + 1)
      return true;
    if (!change_.may_be_key) return false;
    const NodeId type = literal_types_.of(tree[pair].parent);
    const std::string_view kind = type != no_node ? tree.kind_name(type) : "";
    if (is_among(kind, "map_type slice_type array_type implicit_length_array_type")) return true;
    if (kind != "struct_type") {
      report(span, Code::uncertain,
             fmt::format("only the literal's type tells whether the key {} is a field; check it",
                         in_quotes(old_)));
    }
    return false;
  }

  void check_embedding(Span name) {
    const size_t next = skip_while(text_, name.end, is_blank);
    if (change_.to->name == old_ || !is_one_of(byte_at(text_, next), "\n`/;}[")) return;
    const syntax::Tree& tree = *file_.tree();
    NodeId field = tree[tree.covering(name)].parent;
    while (is_among(tree.kind_name(field), "qualified_type generic_type"))
      field = tree[field].parent;
    if (tree.kind_name(field) != "field_declaration" || tree.child(field, "name") != no_node)
      return;
    report(name, Code::uncertain,
           fmt::format("the embedded field gets the name {} too; change its uses by hand",
                       in_quotes(change_.to->name)));
  }

  void change_bare_names(bool is_home) {
    std::vector<Span> uses;
    for (const Binding& binding : names_in(file_, old_)) {
      if (!is_package_level(binding, file_) || (binding.declares && !change_.renames_definition))
        continue;
      if (is_value(binding.span)) uses.push_back(binding.span);
    }
    if (change_.to && is_home) require_free(uses);
    const bool is_out_of_reach =
        change_.to && !is_home && !uses.empty() &&
        (change_.to->path != change_.from.path || !is_exported() ||
         package_declares(tree_, parent_path(file_.path()), package_clause(file_).of(text_),
                          change_.to->name));
    for (const Span use : uses) {
      if (!change_.to) {
        if (matches_.admits(use)) matches_.add(use, std::nullopt);
      } else if (is_out_of_reach || (!is_home && shadow_over({use}))) {
        report(use, Code::unsafe_edit,
               fmt::format("{} comes through an import with a dot; change it by hand",
                           in_quotes(old_)));
      } else {
        edits_.push_back({use, change_.to->name});
        check_embedding(use);
      }
    }
    if (change_.renames_definition && is_home) change_comments(uses);
  }

  void require_free(const std::vector<Span>& uses) const {
    if (const std::optional<Span> shadow = shadow_over(uses)) refuse(*shadow);
    for (const Imported& item : editor_.imports().items()) {
      if (item.local == change_.to->name) refuse(item.span);
    }
    // It would hide a built-in, such as `len`.
    for (const Binding& rival : names_in(file_, change_.to->name)) {
      if (is_package_level(rival, file_) && byte_at(text_, rival.span.end) != ':')
        refuse(rival.span);
    }
  }

  /// Its doc comment starts with the name and may repeat it, and others link to it in brackets.
  void change_comments(const std::vector<Span>& uses) {
    for (const Span word : find_word(text_, old_)) {
      const syntax::Region* comment = file_.region_at(word.begin);
      if (comment == nullptr || !comment->is_comment()) continue;
      const std::string_view before = Span{comment->span.begin, word.begin}.of(text_);
      if (before.starts_with("//go:linkname") || before.starts_with("//export") ||
          (before.starts_with("//go:generate") && is_upper(old_[0]))) {
        report(word, Code::uncertain,
               "this directive names it for another tool; change it by hand");
        continue;
      }
      size_t end = comment->span.end;
      while (const syntax::Region* next = file_.region_at(skip_while(text_, end + 1, is_blank)))
        end = next->span.end;
      const auto is_on_next_line = [&](Span use) {
        return line_begin(text_, use.begin) == end + 1 && is_declaration(use);
      };
      const bool is_link = (before.ends_with('[') || before.ends_with("[*")) &&
                           is_one_of(byte_at(text_, word.end), "].");
      const bool is_subject = (is_compound(old_) && stands_alone(text_, word)) || before == "// " ||
                              before == "// A " || before == "// An " || before == "// The ";
      if (is_link || (is_subject && std::ranges::any_of(uses, is_on_next_line)))
        edits_.push_back({word, change_.to->name});
    }
  }

  bool is_declaration(Span name) const {
    const syntax::Tree& tree = *file_.tree();
    return tree.field_name(tree.covering(name)) == "name";
  }

  /// `go vet` wants an example to be named for what it shows.
  void rename_examples() {
    const std::string start = "\nfunc Example" + old_;
    for (size_t at = text_.find(start); at != text_.npos && is_exported();
         at = text_.find(start, at + 1)) {
      const size_t end = at + start.size();
      if (is_one_of(byte_at(text_, end), "(_"))
        edits_.push_back({{end - old_.size(), end}, change_.to->name});
    }
  }

  bool is_exported() const { return !is_lower(change_.to->name[0]) && change_.to->name[0] != '_'; }

  void change_qualified_names(const Imported& item) {
    const std::vector<Span> qualifiers =
        qualifiers_of(editor_.imports(), item, change_.from.package);
    std::vector<Span> uses;
    for (const Span qualifier : qualifiers) {
      const size_t name = skip_while(text_, text_.find('.', qualifier.end) + 1, is_space);
      const Span word{name, skip_while(text_, name, is_name_byte)};
      if (word.of(text_) == old_) uses.push_back({qualifier.begin, word.end});
    }
    const bool is_freed = !uses.empty() && uses.size() == qualifiers.size();
    const std::string problem =
        change_.to && !uses.empty() ? obstacle(uses, is_freed ? &item : nullptr) : "";
    for (const Span use : uses) {
      const Span name{use.end - old_.size(), use.end};
      if (!change_.to) {
        if (matches_.admits(use)) matches_.add(use, std::nullopt);
      } else if (!problem.empty()) {
        report(use, Code::broken_import,
               fmt::format("{} is left, since {}", in_quotes(use.of(text_)), problem));
      } else {
        edits_.push_back(change_.to->path == item.module
                             ? Edit{name, change_.to->name}
                             : Edit{use, qualifier_ + change_.to->name});
        check_embedding(name);
      }
    }
    if (change_.to && problem.empty() && is_freed && change_.to->path != item.module)
      freed_.push_back(item);
  }

  /// The link `[cart.Total]`, and also a plain `cart.Total` if there will be no such name.
  void change_in_comments(const std::string& qualifier) {
    const QualifiedName& to = *change_.to;
    const std::vector<Span> names = find_word(text_, qualifier + "." + old_);
    if (std::ranges::none_of(names,
                             [&](Span name) { return file_.region_at(name.begin) != nullptr; }))
      return;
    // A variable may have the package's name.
    const bool is_gone = change_.renames_definition &&
                         std::ranges::none_of(names_in(file_, qualifier), [&](const Binding& name) {
                           return name.declares && !is_package_level(name, file_);
                         });
    const size_t cgo_import = text_.find("\nimport \"C\"");
    for (const Span name : names) {
      const syntax::Region* comment = file_.region_at(name.begin);
      if (comment == nullptr || !comment->is_comment()) continue;
      const char before = byte_at(text_, name.begin - 1);
      const bool is_link = is_one_of(before, "[*") && is_one_of(byte_at(text_, name.end), "].");
      if (!is_link && !(is_gone && stands_alone(text_, name) && is_prose(*comment, cgo_import)))
        continue;
      if (!is_link && change_.may_be_method) {
        report(name, Code::uncertain, "this comment may mean the method of that name; check it");
      } else {
        edits_.push_back(
            {name, (to.path == change_.from.path ? qualifier : to.package) + "." + to.name});
      }
    }
  }

  /// Not a directive, C code for cgo, or the output that an example must print.
  bool is_prose(const syntax::Region& comment, size_t cgo_import) const {
    if (comment.span.of(text_).starts_with("//go:") ||
        (cgo_import != text_.npos && comment.span.begin < cgo_import))
      return false;
    constexpr size_t reach = 4096;
    std::string_view above =
        Span{comment.span.end - std::min(comment.span.end, reach), comment.span.end}.of(text_);
    above.remove_prefix(above.rfind("\n}") + 1);
    return above.find("// Output:") == text_.npos &&
           above.find("// Unordered output:") == text_.npos;
  }

  /// Why `uses` cannot get the new name, or empty. Chooses the qualifier for it.
  std::string obstacle(const std::vector<Span>& uses, const Imported* freed) {
    const QualifiedName& to = *change_.to;
    if (to.is_at_home_in(file_))
      return shadow_over(uses) ? in_quotes(to.name) + " means something else here" : "";
    if (!is_exported()) return in_quotes(to.name) + " is not exported";
    if (to.path == change_.from.path) return {};
    const std::string own_path = modules_.import_path_of(parent_path(file_.path()));
    if (!may_import(own_path, to.path) && !own_path.empty())
      return in_quotes(to.path) + " is internal";
    const std::string_view package = package_clause(file_).of(text_);
    if (change_.imported_by_new_home.contains(own_path) && !package.ends_with("_test"))
      return in_quotes(to.path) + " imports this package, which would make a cycle";
    const std::vector<Imported>& items = editor_.imports().items();
    const auto present = std::ranges::find_if(
        items, [&](const Imported& each) { return each.module == to.path && !each.local.empty(); });
    Imported wanted{
        .module = to.path, .local = to.package, .has_alias = to.package != usual_name(to.path)};
    if (present != items.end()) wanted = *present;
    qualifier_ = (wanted.has_alias ? wanted.local : to.package) + ".";
    const auto is_taken_at = [&](Span use) {
      const NameState state = editor_.imports().state_of(wanted, use.begin);
      return state.kind == NameState::Kind::taken &&
             !(state.rival && freed != nullptr && items[*state.rival].is_same_as(*freed));
    };
    if (std::ranges::any_of(uses, is_taken_at) ||
        package_declares(tree_, parent_path(file_.path()), package, wanted.local))
      return in_quotes(wanted.local) + " means something else here";
    wanted_ = wanted;
    return {};
  }

  void change_imports() {
    if (wanted_ && !freed_.empty())
      editor_.change(editor_.imports().exchange(*wanted_, editor_.document().text().size()));
    if (wanted_) editor_.add(*wanted_);
    for (const Imported& item : freed_) {
      if (const Imported* now = editor_.find(item.module, item.local))
        editor_.change(editor_.imports().remove(*now));
    }
    if (wanted_ || !freed_.empty()) tidy_imports(editor_, {});
  }

  const NameChange& change_;
  const std::string& old_;
  const TreeView& tree_;
  const Modules& modules_;
  const syntax::Document& file_;
  std::string_view text_;
  Matches& matches_;
  ImportEditor editor_;
  std::vector<Edit> edits_;
  std::string qualifier_;  ///< With its dot.
  std::optional<Imported> wanted_;
  std::vector<Imported> freed_;
  LiteralTypes literal_types_{file_};
};

class NameFinder final : public Finder {
 public:
  NameFinder(const TreeView& tree, const SymbolRename& rename, TreeWork& work)
      : tree_(tree), files_(tree), modules_(files_), change_{look_up(rename.from)} {
    const QualifiedName& from = change_.from;
    for (const Modules::Module* module : modules_.all()) {
      if (module->is_damaged && (!from.folder || modules_.module_of(*from.folder) == module))
        work.findings.push_back({join_path(module->folder, "go.mod"),
                                 "it does not parse, so a name in its module may not be followed",
                                 Code::unparsed});
    }
    const bool has_old = is_declared(from);
    if (has_old) read_declarations();
    if (!rename.to) return;
    const QualifiedName& to = change_.to.emplace(look_up(*rename.to));
    const bool has_new = is_declared(to);
    if (from.folder && !has_old && !has_new && !tree.is_example())
      fail(
          "{} declares no {}\n  help: name a function, type, variable or constant at the top of "
          "that package",
          from.path, in_quotes(from.name));
    const auto report = [&](const QualifiedName& at, Code code, std::string message) {
      work.findings.push_back({std::string(sources_in(tree, at.folder.value_or("")).front()),
                               std::move(message), code});
    };
    if (to.path != from.path) {
      if (to.folder && !has_new)
        report(to, Code::broken_import,
               fmt::format("{} does not declare {} yet; move the declaration there by hand",
                           to.path, in_quotes(to.name)));
      if (!to.folder && has_old &&
          is_within(to.path, modules_.module_of(from.folder.value_or(""))->path) &&
          is_one_of('.', to.path))
        report(from, Code::broken_import,
               fmt::format("the package {} does not exist yet; move the declaration there by hand",
                           to.path));
      collect_imports(to.path);
    } else if (has_old && has_new) {
      report(from, Code::uncertain,
             fmt::format("{} stays, since this package has {} already, which its importers now get",
                         in_quotes(from.name), in_quotes(to.name)));
    } else {
      change_.renames_definition = has_old;
    }
  }

  match::Needles needles() const override {
    match::Needles needles;
    needles.add(change_.from.name);
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    return change_.renames_definition && change_.from.folder == parent_path(path);
  }

  bool reports_in_excluded_files() const override { return change_.to.has_value(); }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view text = document.text();
    if (always_reads(document.path()) && extension(document.path()) == ".s") {
      for (const Span symbol : find_word(text, "·" + change_.from.name))
        matches.report(symbol, Code::uncertain, "assembly has the old name; change it by hand");
    }
    const bool may_name_it = change_.from.folder == parent_path(document.path()) ||
                             text.find(change_.from.path) != text.npos;
    if (document.path().ends_with(".go") && document.is_in("go") && may_name_it)
      FileChange(change_, tree_, modules_, document, matches).run();
    if (!change_.to) return;
    if (change_.renames_definition && change_.may_be_key) change_linker_flags(document, matches);
    if (may_name_it && !document.is_in("go")) change_samples(document, matches);
  }

 private:
  /// `-X example.org/shop/tax.Rate=2` sets a variable, and is passed over if there is none.
  void change_linker_flags(const syntax::Document& file, Matches& matches) const {
    const QualifiedName& from = change_.from;
    const std::string_view text = file.text();
    for (const Span name : find_word(text, from.name)) {
      if (byte_at(text, name.end) != '=' || byte_at(text, name.begin - 1) != '.') continue;
      const size_t line = line_begin(text, name.begin);
      if (file.is_in("go") && file.scopes().at(name.begin) != syntax::scope::string &&
          !text.substr(line).starts_with("//go:generate "))
        continue;
      // In a list, the flag stands on the line before.
      const std::string_view lead =
          Span{line_begin(text, line - std::min<size_t>(line, 1)), name.begin - 1}.of(text);
      const size_t flag = lead.rfind("-X");
      if (flag == lead.npos || !matches.admits(name)) continue;
      const std::string_view path = lead.substr(skip_while(
          lead, flag + 2, [](char c) { return is_space(c) || is_one_of(c, "=\\'\",-"); }));
      if (path == from.path) {
        matches.replace(name, change_.to->name);
      } else if (path == "main" ? from.package == path
                                : path.find_first_of("${%+") < path.find('\n')) {
        matches.report(name, Code::uncertain, "this flag may set the variable; check it");
      }
    }
  }

  /// In a page that has the package's path, or lies beside it.
  void change_samples(const syntax::Document& page, Matches& matches) const {
    const QualifiedName& from = change_.from;
    const std::string qualified = from.package + "." + from.name;
    std::vector<Span> uses = find_word(page.text(), qualified);
    std::erase_if(uses, [&](Span use) {
      return page.sample_at(use.begin) == nullptr || byte_at(page.text(), use.end) == '=';
    });
    for (const Span use : uses) {
      if (!matches.admits(use)) continue;
      if (change_.to->path == from.path) {
        matches.replace({use.end - from.name.size(), use.end}, change_.to->name);
      } else {
        matches.report(use, Code::uncertain, "this sample has the old name; change it by hand");
      }
    }
    if (!change_.renames_definition) return;
    if (const auto left = old_name_in_page(page, {qualified, from.name}, uses);
        left && matches.admits(left->span))
      matches.report(left->span, Code::uncertain, left->message);
  }

  QualifiedName look_up(const std::string& written) const {
    const size_t dot = written.rfind('.');
    QualifiedName found{written.substr(0, dot), written.substr(dot + 1)};
    const std::vector<std::string> folders = modules_.folders_of(found.path);
    if (folders.size() > 1)
      fail("{} is both {} and {}, by their go.mod\n  help: choose a --root that holds only one",
           found.path, folders[0], folders[1]);
    if (!folders.empty()) found.folder = folders[0];
    if (found.folder) found.package = package_name_in(tree_, *found.folder);
    if (found.package.empty()) found = {found.path, found.name, usual_name(found.path)};
    return found;
  }

  bool is_declared(const QualifiedName& name) const {
    return name.folder && package_declares(tree_, *name.folder, name.package, name.name);
  }

  void read_declarations() {
    const QualifiedName& name = change_.from;
    change_.may_be_key = true;
    for (const std::string_view file : sources_in(tree_, name.folder.value_or(""))) {
      tree_.read(file, [&](const syntax::Document& source) {
        for (const char* start : {"func ", "type "}) {
          for (const Span found : find_word(source.text(), start + name.name))
            change_.may_be_key &= byte_at(source.text(), found.begin - 1) != '\n';
        }
        for (const Span found : find_word(source.text(), name.name)) {
          const std::string lead = ascii_lowercase(
              Span{line_begin(source.text(), found.begin), found.begin}.of(source.text()));
          change_.may_be_method |= lead.starts_with("func (") && lead.ends_with(") ") &&
                                   !find_word(lead, name.package).empty();
        }
      });
    }
  }

  void collect_imports(const std::string& start) {
    for (std::vector<std::string> pending{start}; !pending.empty();) {
      const std::optional<std::string> folder = modules_.folder_of(pending.back());
      pending.pop_back();
      if (!folder) continue;
      for (const std::string_view file : sources_in(tree_, *folder)) {
        if (file.ends_with("_test.go")) continue;
        tree_.read(file, [&](const syntax::Document& source) {
          if (!source.is_in("go")) return;
          const ImportEditor reader(source);
          for (const Imported& item : reader.imports().items()) {
            if (change_.imported_by_new_home.insert(item.module).second)
              pending.push_back(item.module);
          }
        });
      }
    }
  }

  const TreeView& tree_;
  PresentTree files_;
  Modules modules_;
  NameChange change_;
};

}  // namespace

std::optional<BadName> check_qualified_name(std::string_view name) {
  const size_t dot = name.rfind('.');
  const std::string_view own = name.substr(dot + 1);
  if (dot == name.npos || dot == 0 || !links::is_plain_path(name) || leaves_root(name) ||
      !is_identifier(own) || is_among(own, "init main")) {
    return BadName{
        in_quotes(name) + " is not an import path and a name that Go lets other code use",
        "write it like io/ioutil.ReadAll or example.org/shop/cart.Total"};
  }
  return std::nullopt;
}

TreeWork plan_name_changes(const TreeView& tree, const std::vector<SymbolRename>& renames) {
  require_independent(renames);
  TreeWork work;
  for (const SymbolRename& rename : renames) {
    if (rename.to != rename.from)
      work.finders.push_back(std::make_shared<NameFinder>(tree, rename, work));
  }
  return work;
}

}  // namespace rewright::lang::go
