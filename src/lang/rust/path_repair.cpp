#include "lang/rust/path_repair.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "lang/imports/import_editor.h"
#include "lang/imports/list_edits.h"
#include "lang/rust/macros.h"
#include "lang/rust/paths.h"
#include "lang/rust/use_trees.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

using finder::Code;
using Steps = std::vector<Crates::Step>;

bool is_for_whole_file(const FileImports& imports, const Imported& item) {
  return imports.lines()[item.line].scope.begin == 0;
}

class PathRepair {
 public:
  PathRepair(const syntax::Document& file, const Module& top, const Crates& crates,
             const NewPlaces& places, Repairs& repairs)
      : file_(file),
        text_(file.text()),
        top_(top),
        crates_(crates),
        places_(places),
        repairs_(repairs),
        editor_(file),
        macro_bodies_(macro_bodies_in(file.tokens())),
        moved_(&top) {
    while (moved_ != nullptr && !places_.changes_parent(*moved_)) moved_ = moved_->parent;
  }

  void run() {
    for (const Path& path : paths_in(file_)) mend(path);
    mend_declarations(top_);
    add_declarations();
    for (const std::string& name : new_names_) check_name(name);
    check_privacy_and_macros();
    check_macro_arguments();
    std::vector<Edit> edits;
    edits.reserve(edits_.size());
    for (auto& [place, text] : edits_)
      edits.push_back({{place.first, place.second}, std::move(text)});
    EditSet changes = sorted_edits(std::move(edits));
    // The editor reads the file again after each change.
    if (!transplants_.empty() || !dropped_.empty()) {
      editor_.change(changes);
      for (const auto& [old, wanted] : transplants_) transplant(old, wanted);
      for (const std::string& local : dropped_) drop(local);
      changes = editor_.changes();
    }
    for (const Edit& edit : changes) repairs_.mend(edit.span, edit.text);
  }

 private:
  /// The leaves of a tree share its first names, and so make the same edit.
  void write(Span span, std::string text) {
    if (span.of(text_) != text) edits_[{span.begin, span.end}] = std::move(text);
  }

  void report(Span span, std::string reason, Code code = Code::broken_import) {
    if (reported_.insert(reason).second) repairs_.report(span, std::move(reason), code);
  }

  bool is_broken(const Path& path, const Steps& steps, size_t index, const Module& user) const {
    if (!steps[index].is_edge) return false;
    if (path.names[index].of(text_) != "super") return places_.changes_parent(*steps[index].module);
    return places_.changes_parent(index == 0 ? user : *steps[index - 1].module);
  }

  bool is_in_example(const Path& path) const {
    const syntax::Sample* sample =
        path.is_in_comment ? file_.sample_at(path.names[0].begin) : nullptr;
    return sample != nullptr && sample->kind != syntax::Sample::Kind::inline_span;
  }

  bool is_in_exported_macro(const Path& path) const {
    const Span* macro = find_overlapping(macro_bodies_, path.names[0]);
    if (macro == nullptr || path.is_in_comment) return false;
    const syntax::Tokens& tokens = file_.tokens();
    for (size_t at = tokens.index_at(macro->begin); tokens[at - 1] == "]";) {
      at = tokens.all[at - 1].partner - size_t{1};
      if (tokens[at + 2] == "macro_export") return true;
    }
    return false;
  }

  static bool was_exported(const Module& module) {
    return module.parent == nullptr || (module.is_exported && was_exported(*module.parent));
  }

  /// In code, the last name is a value or a type, whatever it is called.
  std::vector<std::string_view> module_names(const Path& path) const {
    std::vector<std::string_view> names;
    names.reserve(path.names.size());
    for (const Span name : path.names) names.push_back(name.of(text_));
    if (!path.is_in_use && !path.is_in_comment && !path.may_end_in_module && names.size() > 1)
      names.pop_back();
    return names;
  }

  void mend(const Path& path) {
    if (path.names.empty()) return;
    const Module& user = Crates::module_at(top_, path.names[0].begin);
    const std::vector<std::string_view> names = module_names(path);
    if (!path.is_in_comment && !path.is_global) check_globs(path.names[0], user);
    const auto changes = [&](std::string_view name) { return places_.old_names().contains(name); };
    if (moved_ == nullptr && std::ranges::none_of(names, changes)) return;
    Steps steps =
        is_in_example(path) ? resolve_example(user, names) : resolve_code(path, user, names);
    if (top_.is_stray && !path.is_in_comment && steps.size() < names.size())
      check_stray(path, names);
    const bool takes_module = path.is_in_use && !path.is_glob && steps.size() == names.size();
    if (takes_module && imports_function(path, steps, user)) {
      steps.pop_back();
    } else if (takes_module && plan_drop(path, *steps.back().module, user)) {
      return;
    }
    size_t rewritten = 0;
    for (size_t index = 0; index < steps.size(); ++index) {
      // No `super` may follow a name.
      if (is_broken(path, steps, index, user) || (rewritten > 0 && names[index] == "super"))
        rewritten = index + 1;
      // What the run rewrites is no rival, but for an import that would bind the name a second
      // time.
      const Module& module = *steps[index].module;
      const bool binds_twice =
          path.is_in_use && index + 1 == names.size() && places_.parent_of(module) == &user;
      if (!binds_twice &&
          (places_.name_of(module) != module.name || places_.changes_parent(module)))
        understood_.insert(path.names[index].begin);
    }
    if (rewritten > 0 && !reroute(path, steps, rewritten - 1, user)) return;
    for (size_t index = rewritten; index < steps.size(); ++index) {
      if (steps[index].is_own_name) write(path.names[index], places_.name_of(*steps[index].module));
    }
    if (!steps.empty() && !path.is_in_comment) check_end(path, names, steps, rewritten, user);
  }

  /// A `*` may come to bring a module whose name the file has from another `*`, or for a crate.
  void check_globs(Span first, const Module& user) {
    const std::string_view name = first.of(text_);
    const auto [begin, end] = places_.changed().equal_range(name);
    if (begin == end || user.children.contains(name) ||
        std::ranges::count(user.uses, name, &Use::name) > 0)
      return;
    const Steps meant = crates_.resolve(user, {name}, first.begin);
    for (const Use& use : user.uses) {
      const Steps way =
          use.name == "*" ? crates_.resolve(user, {use.path.begin(), use.path.end()}) : Steps();
      const auto comes_along = [&](const auto& entry) {
        return places_.parent_of(*entry.second) == way.back().module &&
               (meant.empty() || meant[0].module != entry.second) &&
               places_.hidden_from(user, *entry.second) == nullptr;
      };
      if (!way.empty() && way.size() == use.path.size() && std::any_of(begin, end, comes_along))
        report_rival(first);
    }
  }

  void report_rival(Span name) {
    report(name, fmt::format("{} means something else here, and a module gets that name",
                             in_quotes(name.of(text_))));
  }

  /// A crate may take in a file by other means than `mod`, such as `include!`.
  void check_stray(const Path& path, const std::vector<std::string_view>& names) {
    if (!is_among(names[0], "crate super self")) return;
    for (const auto& entry : places_.changed()) {
      const Module* module = entry.second;
      const auto name = std::ranges::find(names, module->name);
      if (name != names.end() && is_within(file_.path(), module->root().folder))
        report(path.names[name - names.begin()],
               fmt::format(
                   "no `mod` leads to this file, but {} may be the module that moves; check it",
                   in_quotes(*name)),
               Code::uncertain);
    }
  }

  /// Looks at what a path names in each module on its way.
  void check_end(const Path& path, const std::vector<std::string_view>& names, const Steps& steps,
                 size_t rewritten, const Module& user) {
    const Module& last = *steps.back().module;
    if (path.is_in_use && steps.size() == names.size() && places_.name_of(last) != last.name)
      new_names_.insert(places_.name_of(last));
    if (path.is_in_use && names.back() == "self" && steps.size() == names.size() &&
        places_.changes_parent(last) && places_.parent_of(last) == &user)
      report(path.names.back(), fmt::format("this module now declares {} itself; take `self` out",
                                            in_quotes(places_.name_of(last))));
    if (moved_ == nullptr) return;
    for (size_t index = 0; index < steps.size(); ++index) {
      const bool is_inner = index + 1 < steps.size();
      // The way to a module that moves is made anew, and looked at then.
      if (index + 1 >= rewritten && !(is_inner && steps[index + 1].module->is_within(*moved_)))
        check_item(path, index + 1, *steps[index].module, user);
    }
  }

  /// Looks at the name of a path that `owner` has, or at the `*` in its place.
  void check_item(const Path& path, size_t index, const Module& owner, const Module& user) {
    crates_.read(owner);
    const Span span = path.names[std::min(index, path.names.size() - 1)];
    const bool is_glob =
        trim_left(text_.substr(span.end)).starts_with("::") && index == path.names.size();
    const std::string_view name = span.of(text_);
    if (!is_glob && (index == path.names.size() || is_among(name, "self super"))) return;
    if (const Privacy* privacy = places_.lost_to(user, owner);
        privacy != nullptr && (is_glob ? !privacy->items.empty() : !privacy->is_open(name)))
      return report_private(span, is_glob ? "what this takes" : in_quotes(name), owner);
    if (is_glob || !owner.has_restricted_items || owner.is_within(*moved_)) return;
    for (const Module* above = owner.parent; above != nullptr; above = above->parent) {
      const Privacy* privacy = places_.lost_to(user, *above);
      if (privacy != nullptr && privacy->items.contains(name))
        return report_private(span, in_quotes(name), *above);
    }
  }

  void report_private(Span span, std::string_view what, const Module& owner) {
    report(span,
           fmt::format("{} may be private to {}, which this is no longer inside; check it", what,
                       in_quotes(owner.name)),
           Code::uncertain);
  }

  /// With the first name standing for `first`.
  Steps resolve_from(Crates::Step first, std::vector<std::string_view> names) const {
    names[0] = "self";
    Steps steps = crates_.resolve(*first.module, names);
    steps[0] = first;
    return steps;
  }

  /// A `use` in a macro's body is none of the module's, and holds only there.
  Steps resolve_code(const Path& path, const Module& user,
                     const std::vector<std::string_view>& names) {
    if (path.is_global) {
      const Module* library = crates_.nearest_library(names[0], user);
      return library != nullptr ? resolve_from({library}, names) : Steps();
    }
    const size_t place = path.names[0].begin;
    const Span* macro = find_overlapping(macro_bodies_, path.names[0]);
    const auto imported = macro_imports_.find({macro, names[0]});
    Steps steps = imported != macro_imports_.end() ? resolve_from({imported->second, true}, names)
                                                   : crates_.resolve(user, names, place);
    if (macro == nullptr || steps.size() < path.names.size()) return steps;
    const bool has_alias = trim_left(text_.substr(path.names.back().end)).starts_with("as ");
    if (path.is_in_use && !path.is_glob && !has_alias &&
        (steps.back().is_own_name || names.back() == "self"))
      macro_imports_[{macro, steps.back().module->name}] = steps.back().module;
    return steps;
  }

  /// A macro may start a path with a name that it is given.
  void check_macro_arguments() {
    for (const auto& [macro, span] : lone_arguments_in(file_.tokens())) {
      std::vector<std::string_view> names = split(span.of(text_), ':');
      std::erase(names, "");
      if (!places_.old_names().contains(names.back())) continue;
      const Steps steps = crates_.resolve(Crates::module_at(top_, span.begin), names, span.begin);
      if (steps.size() < names.size()) continue;
      const Crates::Step& last = steps.back();
      if ((last.is_own_name && places_.name_of(*last.module) != names.back()) ||
          (last.is_edge && places_.changes_parent(*last.module)))
        report(span,
               fmt::format("{}! may take {} for the module that moves; check it", macro,
                           in_quotes(span.of(text_))),
               Code::uncertain);
    }
  }

  /// An example is a crate of its own, with the modules that it has imported.
  Steps resolve_example(const Module& user, const std::vector<std::string_view>& names) {
    const auto imported = example_imports_.find(names[0]);
    const Module* first = crates_.nearest_library(names[0], user);
    if (names[0] == "crate") first = &user.root();
    if (first == nullptr && imported == example_imports_.end()) return {};
    Steps steps =
        resolve_from({first != nullptr ? first : imported->second, first == nullptr}, names);
    if (steps.size() == names.size()) example_imports_[names.back()] = steps.back().module;
    return steps;
  }

  /// `use a::b` takes both a module and a function of that name. True when only the function
  /// counts.
  bool imports_function(const Path& path, const Steps& steps, const Module& user) {
    const Module& module = *steps.back().module;
    const Module& owner = steps.size() > 1 ? *steps[steps.size() - 2].module : user;
    const auto brings_it = [&](const Use& use) {
      if (use.name != "*") return use.name == module.name;
      const Steps way = crates_.resolve(owner, {use.path.begin(), use.path.end()});
      if (way.empty()) return false;
      crates_.read(*way.back().module);
      return way.back().module->functions.contains(module.name);
    };
    if (module.parent != &owner || path.names.back().of(text_) != module.name ||
        (places_.name_of(module) == module.name && !places_.changes_parent(module)) ||
        (!owner.functions.contains(module.name) && std::ranges::none_of(owner.uses, brings_it) &&
         text_.find(module.name + "!") == text_.npos))
      return false;
    const auto starts_path = [&](Span word) {
      return text_.substr(word.end).starts_with("::") && byte_at(text_, word.begin - 1) != ':' &&
             file_.region_at(word.begin) == nullptr;
    };
    if (std::ranges::none_of(find_word(text_, module.name), starts_path)) return true;
    report(path.names.back(),
           fmt::format("{} is also a function there, which now needs an import of its own",
                       in_quotes(module.name)));
    return false;
  }

  /// Writes the way to step `last` anew. False when the rest of the path needs no more edits.
  bool reroute(const Path& path, const Steps& steps, size_t last, const Module& user) {
    const Module& target = *steps[last].module;
    const Module& root = target.root();
    static const Module other_crate;
    const bool is_for_others = is_in_example(path) || is_in_exported_macro(path);
    if (const Module* hidden = places_.hidden_from(is_for_others ? other_crate : user, target);
        hidden != nullptr && (is_for_others ? was_exported(target) : !path.is_in_comment))
      report(path.names[last], fmt::format("the way there now leads through {}, which is private",
                                           in_quotes(places_.name_of(*hidden))));
    const std::string_view first = path.names[0].of(text_);
    const std::string start =
        &root != &user.root() || (first == root.name && steps[0].module == &root) ? root.name
        : first == "$crate"                                                       ? "$crate"
                                                                                  : "crate";
    size_t branch = 0;
    for (const size_t each : path.branches) branch = each <= last ? each : branch;
    const Span span{path.names[branch].begin, path.names[last].end};
    if (branch == 0) {
      write(span, start + places_.way_down(root, target));
      return true;
    }
    const Module& trunk = *steps[branch - 1].module;
    bool is_trunk_sound = true;
    for (size_t index = 0; index < branch; ++index)
      is_trunk_sound &= !is_broken(path, steps, index, user);
    if (is_trunk_sound && &trunk != &target && places_.is_within(target, trunk)) {
      write(span, places_.way_down(trunk, target).substr(2));
      return true;
    }
    plan_transplant(path, steps, last, start + places_.way_down(root, target));
    return false;
  }

  /// A module that the file now declares itself must not be imported too.
  bool plan_drop(const Path& path, const Module& target, const Module& user) {
    if (!places_.changes_parent(target) || places_.parent_of(target) != &user) return false;
    const FileImports& imports = editor_.imports();
    const Imported* item = find_overlapping(imports.items(), path.names.back(), &Imported::span);
    if (item == nullptr || !is_for_whole_file(imports, *item) ||
        path.names.back().of(text_) != target.name ||
        (item->has_alias && item->local != places_.name_of(target)))
      return false;
    dropped_.push_back(item->local);
    understood_.insert(path.names.back().begin);
    return true;
  }

  void drop(const std::string& local) {
    const FileImports& imports = editor_.imports();
    const auto old = std::ranges::find_if(imports.items(), [&](const Imported& item) {
      return item.local == local && is_for_whole_file(imports, item);
    });
    if (old != imports.items().end()) editor_.change(imports.remove(*old));
  }

  /// A leaf that its tree can no longer reach gets a `use` of its own.
  void plan_transplant(const Path& path, const Steps& steps, size_t last, std::string way) {
    const FileImports& imports = editor_.imports();
    const Imported* item = find_overlapping(imports.items(), path.names.back(), &Imported::span);
    // It is found again by its name, after the other edits.
    const auto is_namesake = [&](const Imported& other) {
      return &other != item && other.local == item->local && other.list != no_list;
    };
    if (item == nullptr || item->local.empty() || std::ranges::any_of(imports.items(), is_namesake))
      return report(
          path.names[last],
          fmt::format("this must now start with {}; take it out of its braces", in_quotes(way)));
    for (size_t index = last + 1; index < path.names.size(); ++index) {
      const bool is_module = index < steps.size() && steps[index].is_own_name;
      if (path.names[index].of(text_) != "self")
        way.append("::").append(is_module ? places_.name_of(*steps[index].module)
                                          : path.names[index].of(text_));
    }
    Imported wanted{way.substr(0, way.rfind("::")), way.substr(way.rfind(':') + 1), item->local,
                    Imported::Form::plain, item->has_alias};
    if (!item->has_alias) wanted.local = wanted.name;
    transplants_.emplace_back(item->local, std::move(wanted));
  }

  void transplant(const std::string& local, const Imported& wanted) {
    const auto find_old = [&]() -> const Imported* {
      const std::vector<Imported>& items = editor_.imports().items();
      const auto old = std::ranges::find_if(items, [&](const Imported& item) {
        return item.local == local && !item.is_same_as(wanted) && item.list != no_list;
      });
      return old == items.end() ? nullptr : &*old;
    };
    if (const Imported* old = find_old()) {
      const ImportLine& line = editor_.imports().lines()[old->line];
      if (line.is_anchor && is_for_whole_file(editor_.imports(), *old)) {
        editor_.add(wanted);
      } else {
        editor_.change(add_twin(editor_.document(), line, wanted));
      }
    }
    if (const Imported* old = find_old()) editor_.change(editor_.imports().remove(*old));
  }

  /// A module's new name must not be that of another in the same file.
  void check_name(const std::string& name) {
    const FileImports& imports = editor_.imports();
    for (const Span word : find_word(text_, name)) {
      const Imported* item = find_overlapping(imports.items(), word, &Imported::span);
      const bool is_start =
          text_.substr(word.end).starts_with("::") && byte_at(text_, word.begin - 1) != ':';
      const bool is_rival = item != nullptr
                                ? item->local == name || is_start
                                : is_start || text_.substr(0, word.begin).ends_with("mod ");
      if (is_rival && !understood_.contains(word.begin) && file_.region_at(word.begin) == nullptr)
        report_rival(word);
    }
  }

  void mend_declarations(const Module& module) {
    for (const auto& [name, child] : module.children) {
      if (child->is_inline()) {
        mend_declarations(*child);
      } else if (places_.changes_parent(*child)) {
        const size_t begin = child->declaration.begin;
        const size_t top = is_first_on_line(text_, begin)
                               ? skip_while(text_, start_with_comments(file_, begin), is_blank)
                               : begin;
        for (const Edit& edit : remove_statement(file_, {top, child->declaration.end})) {
          // Its comments go along, and may have paths in them.
          std::erase_if(edits_,
                        [&](const auto& entry) { return edit.span.contains(entry.first.first); });
          edits_[{edit.span.begin, edit.span.end}] = edit.text;
          if (&module == &top_ && edit.span.of(text_).ends_with(";\n") && edit.span.begin == top)
            vacancy_ = edit.span;
        }
      } else if (places_.name_of(*child) != name) {
        write(child->name_span, places_.name_of(*child));
        new_names_.insert(places_.name_of(*child));
      }
    }
  }

  /// Among those that stay, in order; or else before the first item.
  void add_declarations() {
    for (const auto& [name, declaration] : places_.arrivals_in(top_)) {
      new_names_.insert(name);
      const Module* before = nullptr;
      const Module* after = nullptr;
      for (const Module* child : places_.neighbours_in(top_)) {
        if (child->name < name || child->lends_macros) before = child;
        if (child->name > name && after == nullptr) after = child;
      }
      size_t at = start_of_items();
      std::string lines = declaration;
      if (before != nullptr) {
        at = std::min(line_end(text_, before->declaration.end) + 1, text_.size());
      } else if (after != nullptr) {
        at = start_with_comments(file_, after->declaration.begin);
      } else if (vacancy_) {
        at = vacancy_->begin;
      } else if (at < text_.size()) {
        lines += '\n';
      }
      if (at > 0 && text_[at - 1] != '\n') lines.insert(0, "\n");
      for (const auto& [place, text] : edits_)
        at = place.first < at && at < place.second ? place.first : at;
      edits_[{at, at}] += lines;
    }
  }

  size_t start_of_items() const {
    const syntax::Tokens& tokens = file_.tokens();
    size_t at = 0;
    while (tokens[at] == "#" && tokens[at + 1] == "!" && tokens[at + 2] == "[")
      at = size_t{tokens.all[at + 2].partner} + 1;
    return at < tokens.all.size() ? start_with_comments(file_, tokens.all[at].begin) : text_.size();
  }

  /// Whether the file gains or loses sight of a macro of that name from outside.
  bool may_change_meaning(std::string_view macro) const {
    const std::vector<MacroHome> homes = crates_.homes_of_macro(macro);
    return std::ranges::none_of(homes,
                                [&](MacroHome home) { return home.module->file == top_.file; }) &&
           std::ranges::any_of(homes,
                               [&](MacroHome home) { return !places_.keeps_sight_of(home, top_); });
  }

  void check_privacy_and_macros() {
    if (moved_ == nullptr) return;
    const syntax::Tokens& tokens = file_.tokens();
    TypeReach reach = places_.signatures().reach_of(tokens, top_);
    for (const Module* above = top_.parent; above != nullptr; above = above->parent) {
      const Privacy* privacy = places_.lost_to(top_, *above);
      if (privacy == nullptr) continue;
      for (const size_t at : privacy->uses_of_members(tokens, reach))
        report_private(tokens.all[at].span(),
                       tokens[at][0] == '.' ? "a field that this copies" : in_quotes(tokens[at]),
                       *above);
    }
    for (size_t at = 0; at < tokens.all.size(); ++at) {
      const Span span = tokens.all[at].span();
      if (tokens[at] == "pub" && tokens[at + 1] == "(" &&
          (tokens[at + 2] == "in" ||
           (tokens[at + 2] == "super" && &Crates::module_at(top_, span.begin) == moved_ &&
            !places_.is_within(*moved_->parent, *places_.parent_of(*moved_))))) {
        report(span, "this is visible to the old parent module, and will not be; widen it");
      }
      if (tokens[at + 1] == "!" &&
          std::ranges::any_of(crates_.macros_run_by(tokens[at]),
                              [&](const std::string& macro) { return may_change_meaning(macro); }))
        report(
            span,
            fmt::format("the macro {} must still be defined before this module's `mod`; check it",
                        in_quotes(tokens[at])),
            Code::uncertain);
    }
  }

  const syntax::Document& file_;
  std::string_view text_;
  const Module& top_;
  const Crates& crates_;
  const NewPlaces& places_;
  Repairs& repairs_;
  ImportEditor editor_;
  std::vector<Span> macro_bodies_;
  const Module* moved_;  ///< The nearest at or above the file that gets another parent, or null.
  std::map<std::pair<size_t, size_t>, std::string> edits_;
  std::vector<std::pair<std::string, Imported>> transplants_;  ///< With the name that each had.
  std::vector<std::string> dropped_;
  std::set<std::string> reported_;
  std::set<std::string> new_names_;  ///< Of the modules that the file declares or imports.
  std::set<size_t> understood_;
  std::map<std::string_view, const Module*> example_imports_;
  std::map<std::pair<const Span*, std::string_view>, const Module*> macro_imports_;
  std::optional<Span> vacancy_;  ///< The lines of a `mod` that has left.
};

}  // namespace

void repair_paths(const syntax::Document& file, const Module& top, const Crates& crates,
                  const NewPlaces& places, Repairs& repairs) {
  PathRepair(file, top, crates, places, repairs).run();
}

}  // namespace rewright::lang::rust
