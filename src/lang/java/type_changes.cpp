#include "lang/java/type_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "lang/imports/list_edits.h"
#include "lang/imports/old_names.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::java {
namespace {

/// As Maven and Gradle lay them out. Other code is compiled without them.
bool is_test(std::string_view path) {
  return path.starts_with("src/test/") || path.find("/src/test/") != path.npos;
}

bool is_module_info(std::string_view path) { return is_named(path, "module-info.java"); }

}  // namespace

class TypeChanges::InFile {
 public:
  InFile(const TypeChanges& all, const syntax::Document& file, std::vector<Edit> edits,
         Repairs& repairs)
      : all_(all),
        source_(file, all.packages_),
        tokens_(file.tokens()),
        repairs_(repairs),
        edits_(std::move(edits)),
        package_(source_.outline.package),
        new_package_(package_) {
    const auto moved = all.new_packages_.find(file.path());
    if (moved != all.new_packages_.end()) new_package_ = moved->second;
  }

  void run() {
    follow_packages();
    if (is_module_info(source_.document.path())) check_exports();
    for (const auto& entry : all_.changes_) follow_type(entry.second.from, entry.second.to);
    if (new_package_ != package_) follow_own_move();
    if (all_.left_packages_.contains(package_)) {
      check_former_neighbours();
      check_permitted_types();
    }
    ImportEditor& editor = source_.editor;
    editor.change(sorted_edits(std::move(edits_)));
    for (const Type& type : needed_) editor.add({type.package, type.name, type.name});
    for (const Type& type : needless_) {
      if (const Imported* item = editor.find(type.package, type.name))
        editor.change(editor.imports().remove(*item));
    }
    for (const Edit& edit : editor.changes()) repairs_.mend(edit.span, edit.text);
  }

 private:
  /// The `package` statement, imports with a `*`, and a module's `exports` and `opens`.
  void follow_packages() {
    const Span clause = source_.outline.package_span;
    if (new_package_ != package_ && package_.empty()) {
      const size_t at =
          start_with_comments(source_.document, tokens_.all.empty() ? 0 : tokens_.all[0].begin);
      edits_.push_back({{at, at}, "package " + new_package_ + ";\n\n"});
    } else if (new_package_ != package_) {
      edits_.push_back({clause, new_package_});
    }
    for (const std::string& package : all_.left_packages_) {
      const std::string heir = all_.heir_of(package, is_test(source_.document.path()));
      for (const Span span : find_qualified(tokens_.text, package)) {
        const std::string_view rest = tokens_.text.substr(span.end);
        if (heir == package || span == clause ||
            (rest.starts_with('.') && !rest.starts_with(".*;")))
          continue;
        const std::string_view line = trim(line_around(tokens_.text, span.begin).of(tokens_.text));
        if (!is_one_of('.', package) &&
            !is_among(line.substr(0, line.find(' ')), "import exports opens"))
          continue;
        if (!heir.empty()) {
          edits_.push_back({span, heir});
          if (rest.starts_with('.')) new_stars_.insert(heir);
        } else if (rest.starts_with('.')) {
          needless_.push_back({package, ""});
        } else {
          repairs_.report(span, fmt::format("the package {} is left empty", in_quotes(package)));
        }
      }
    }
  }

  bool has_star_import(const std::string& package) const {
    return source_.has_star_import(package) || new_stars_.contains(package);
  }

  /// Where an inner type of the file has the name too, those that it does not hide.
  std::vector<Span> uses_past_inner_types(const std::string& name) {
    const Outline& outline = source_.outline;
    std::vector<Span> uses = source_.uses_of(name);
    if (!outline.inner_types.contains(name)) return uses;
    // Javadoc sees the inner types of the class that it stands before.
    for (const Span scope : scopes_of_inner_type(source_.document, name))
      std::erase_if(uses, [&](Span use) {
        return scope.contains(use) || source_.document.region_at(use.begin) != nullptr;
      });
    const auto is_declared_here = [&](const auto& base) {
      return outline.inner_types.contains(base.second) ||
             std::ranges::count(outline.types, base.second, &Type::name) > 0;
    };
    if (uses.empty() || std::ranges::none_of(outline.bases, is_declared_here)) return uses;
    for (const Span use : uses)
      repairs_.report(use,
                      fmt::format("{} may be an inherited type here; check it", in_quotes(name)),
                      finder::Code::uncertain);
    return {};
  }

  void follow_type(const Type& from, const Type& to) {
    if (!from.is_public && to.package != new_package_ && !from.package.empty()) {
      for (const Span use : find_qualified(tokens_.text, from.full_name())) {
        if (source_.document.region_at(use.begin) == nullptr) report_hidden(use, from.name);
      }
    }
    if (!source_.sees_at_top(from)) return check_capture(to);
    const std::vector<Span> uses = uses_past_inner_types(from.name);
    const bool is_imported = source_.import_of(from.name) != nullptr;
    if (is_imported && to.package == new_package_) needless_.push_back(to);
    if (from.name != to.name) {
      const std::vector<Span> rivals = source_.editor.imports().mentions(to.name);
      if (!rivals.empty() && (is_imported || !uses.empty())) {
        repairs_.report(rivals[0],
                        fmt::format("{} means something else here, and {} gets that name",
                                    in_quotes(to.name), from.full_name()));
      } else if (uses.empty()) {
        check_capture(to);
      }
      for (const Span use : uses) edits_.push_back({use, to.name});
    }
    if (uses.empty() || to.package == new_package_) return;
    const auto in_code = std::ranges::find_if(
        uses, [&](Span use) { return source_.document.region_at(use.begin) == nullptr; });
    if (!from.is_public) {
      if (in_code != uses.end()) report_hidden(*in_code, from.name);
    } else if (to.package.empty()) {
      repairs_.report(
          uses[0], fmt::format("{} is in the unnamed package, from which nothing can be imported",
                               in_quotes(from.name)));
    } else if (!is_imported && (!has_star_import(to.package) || package_ == from.package ||
                                has_rival_in_jdk(to.name))) {
      needed_.push_back(to);
    }
  }

  bool has_rival_in_jdk(const std::string& name) const {
    return word_list("java_classes.java.lang").contains(name) ||
           std::ranges::any_of(std::array{"java.util", "java.io"}, [&](const std::string& package) {
             return source_.has_star_import(package) &&
                    word_list("java_classes." + package).contains(name);
           });
  }

  /// Other modules see only the packages that a `module-info.java` exports.
  void check_exports() {
    const auto export_of = [&](const std::string& package) {
      std::vector<Span> found = find_qualified(tokens_.text, package);
      std::erase_if(found, [&](Span name) {
        return tokens_[tokens_.index_at(name.begin) - 1] != "exports" ||
               byte_at(tokens_.text, name.end) == '.';
      });
      return found;
    };
    for (const auto& [name, change] : all_.changes_) {
      const std::vector<Span> old = export_of(change.from.package);
      if (!old.empty() && change.from.is_public && !change.from.file.empty() &&
          export_of(change.to.package).empty() &&
          all_.heir_of(change.from.package, false) == change.from.package)
        repairs_.report(old[0], fmt::format("{} leaves this package for {}, which is not exported",
                                            in_quotes(change.from.name), change.to.package));
    }
  }

  void report_hidden(Span use, const std::string& name) {
    repairs_.report(
        use, fmt::format("{} is not public, and will be in another package", in_quotes(name)));
  }

  /// A type that comes into sight takes its name from what had it, such as `java.util.List`.
  void check_capture(const Type& type) {
    if ((type.package != new_package_ && !has_star_import(type.package)) ||
        source_.import_of(type.name) != nullptr ||
        source_.outline.inner_types.contains(type.name) || type.file.empty() ||
        type.file == source_.document.path() ||
        (type.package != new_package_ && all_.packages_.types_in(package_).contains(type.name))) {
      return;
    }
    const std::vector<Span> uses = source_.editor.imports().mentions(type.name);
    if (!uses.empty())
      repairs_.report(uses[0], fmt::format("{} would now mean {}; import the one that is meant",
                                           in_quotes(type.name), type.full_name()));
  }

  void follow_own_move() {
    for (const auto& [name, type] : all_.packages_.types_in(package_)) {
      if (!all_.changes_.contains(type.full_name())) follow_type(type, type);
    }
    for (const auto& [name, type] : all_.packages_.types_in(new_package_)) {
      if (!all_.changes_.contains(type.full_name())) follow_type(type, type);
    }
  }

  /// Unless its receiver is declared as something else, any use of such a member's name may be one.
  void check_former_neighbours() {
    for (const auto& [name, type] : all_.packages_.types_in(package_)) {
      if (all_.after(type).package == new_package_ || !may_use_members_of(type)) continue;
      for (const Member& member : all_.members_of(type.file)) {
        const std::optional<Span> use = member.needs_package ? use_of(member, type) : std::nullopt;
        if (!use) continue;
        repairs_.report(
            *use, fmt::format(
                      "{} may be the one of {}, which is not public and will be in another package",
                      in_quotes(member.name), name));
        break;
      }
    }
  }

  void check_permitted_types() {
    const Packages::Types& neighbours = all_.packages_.types_in(package_);
    bool is_in_clause = false;
    for (size_t at = 0; at < tokens_.all.size(); ++at) {
      is_in_clause = tokens_[at] == "permits" || (is_in_clause && !is_among(tokens_[at], "{ ;"));
      const auto type = is_in_clause ? neighbours.find(tokens_[at]) : neighbours.end();
      if (type != neighbours.end() && all_.after(type->second).package != new_package_)
        repairs_.report(
            tokens_.all[at].span(),
            fmt::format(
                "{} will be in another package, which a sealed type permits only within a module",
                in_quotes(type->first)));
    }
  }

  /// The neighbours that the file names, with all that they extend. A large package has many more.
  struct Relatives {
    std::set<std::string, std::less<>> names;
    Bases bases;
    std::set<std::string_view> loose_members;  ///< Those that follow a receiver of unknown type.
  };

  const Relatives& relatives() const {
    if (relatives_) return *relatives_;
    Relatives& found = relatives_.emplace(Relatives{.bases = source_.outline.bases});
    const Packages::Types& neighbours = all_.packages_.types_in(package_);
    std::vector<std::string> pending;
    for (size_t at = 0; at < tokens_.all.size(); ++at) {
      if (tokens_.all[at].kind != syntax::Token::Kind::word) continue;
      if (neighbours.contains(tokens_[at])) pending.emplace_back(tokens_[at]);
      if (is_among(tokens_[at - 1], ". ::") && !is_among(tokens_[at - 2], "this super") &&
          !found.loose_members.contains(tokens_[at]) &&
          find_overlapping(source_.editor.imports().lines(), tokens_.all[at].span(),
                           &ImportLine::span) == nullptr &&
          !source_.outline.package_span.contains(tokens_.all[at].begin) &&
          source_.variables.receiver_type(tokens_.all[at].span()).empty())
        found.loose_members.insert(tokens_[at]);
    }
    while (!pending.empty()) {
      const auto type = neighbours.find(pending.back());
      pending.pop_back();
      if (type == neighbours.end() || !found.names.insert(type->first).second) continue;
      for (const auto& entry : all_.bases_of(type->second.file)) {
        found.bases.insert(entry);
        pending.push_back(entry.second);
      }
    }
    return found;
  }

  /// It spares the parse of most neighbours.
  bool may_use_members_of(const Type& type) const {
    if (new_package_ == package_ || relatives().names.contains(type.name)) return true;
    bool may = false;
    all_.tree_.read(type.file, [&](const syntax::Document& file) {
      may = std::ranges::any_of(relatives().loose_members, [&](std::string_view name) {
        return may_declare_for_package(file.text(), name);
      });
    });
    return may;
  }

  /// Only classes of the package inherit what is private to it.
  bool derives(std::string_view heir, std::string_view base) const {
    std::set<std::string_view> seen{heir};
    for (std::vector<std::string_view> pending{heir}; !pending.empty() && !seen.contains(base);) {
      const std::string_view name = pending.back();
      pending.pop_back();
      const Bases& bases = relatives().bases;
      for (auto [entry, end] = bases.equal_range(name); entry != end; ++entry) {
        if (seen.insert(entry->second).second) pending.emplace_back(entry->second);
      }
    }
    return seen.contains(base);
  }

  bool inherits_from(std::string_view base) const {
    return std::ranges::any_of(source_.outline.bases,
                               [&](const auto& entry) { return derives(entry.second, base); });
  }

  bool may_have(Span word, const Member& member) const {
    const std::string_view type = source_.variables.receiver_type(word);
    if (derives(type, member.owner)) return true;
    // A class from elsewhere may inherit what is protected, but its name reaches only the static.
    const size_t at = tokens_.index_at(word.begin);
    const bool is_class_name = tokens_[at - 1] == "." && tokens_[at - 2] == type;
    if (!type.empty() &&
        (!member.is_protected || type == "[]" || (is_class_name && !member.is_static)))
      return false;
    if (!reach_)
      reach_.emplace(tokens_,
                     [&](std::string_view name) { return all_.types_named_by(name, package_); });
    return reach_->may_hold(member.owner);
  }

  bool calls_constructor(size_t at, bool is_in_sight) const {
    const std::string_view before = tokens_[at - 1];
    size_t first = at;
    while (tokens_[first - 1] == ".") first -= 2;
    return (is_among(before, "new .") && is_among(tokens_[at + 1], "( <")) ||
           (tokens_[at + 1] == "::" && tokens_[at + 2] == "new") ||
           (is_in_sight && tokens_[first - 1] == "extends" && tokens_[at + 1] != ".");
  }

  bool is_in_package_name(size_t at) const {
    const Span word = tokens_.all[at].span();
    return source_.outline.package_span.contains(word) ||
           (tokens_[at + 1] == "." &&
            find_overlapping(source_.editor.imports().lines(), word, &ImportLine::span) != nullptr);
  }

  bool may_name(Span word, const Member& member) const {
    if (source_.document.region_at(word.begin) != nullptr) return false;
    const size_t at = tokens_.index_at(word.begin);
    return (member.kind == Member::Kind::type || !is_in_package_name(at)) &&
           member.may_be_at(tokens_, at);
  }

  std::optional<Span> use_of(const Member& member, const Type& type) const {
    if (member.owner.empty()) return std::nullopt;
    const bool is_namesake = source_.outline.inner_types.contains(member.owner);
    const std::vector<Span> words = find_word(tokens_.text, member.name);
    const bool is_heir = !words.empty() && inherits_from(member.owner);
    const bool is_in_sight = (is_heir && !member.is_protected) ||
                             source_.has_star_import(type.full_name()) ||
                             source_.editor.find(type.full_name(), member.name) != nullptr;
    for (const Span word : words) {
      if (!may_name(word, member)) continue;
      const size_t at = tokens_.index_at(word.begin);
      const std::string_view before = tokens_[at - 1];
      const bool is_call = tokens_[at + 1] == "(" || before == "::";
      if (member.kind == Member::Kind::constructor) {
        if (is_namesake && before != ".") continue;
        if (calls_constructor(at, is_in_sight)) return word;
      } else if (member.kind == Member::Kind::type ||
                 is_call == (member.kind == Member::Kind::method)) {
        const bool has_receiver =
            is_among(before, ". ::") && !is_among(tokens_[at - 2], "this super");
        if (has_receiver
                ? may_have(word, member)
                : is_in_sight && (before == "." || is_call || !source_.variables.type_at(word)))
          return word;
      }
    }
    return std::nullopt;
  }

  const TypeChanges& all_;
  Source source_;
  const syntax::Tokens& tokens_;
  Repairs& repairs_;
  std::vector<Edit> edits_;
  std::string package_;
  std::string new_package_;
  std::set<std::string> new_stars_;
  std::vector<Type> needed_;
  std::vector<Type> needless_;
  mutable std::optional<Relatives> relatives_;
  mutable std::optional<TypeReach> reach_;
};

void TypeChanges::change_type(const Type& type, const std::string& package,
                              const std::string& name) {
  if (package != type.package || name != type.name)
    changes_[type.full_name()] = {type, {package, name, type.file}};
}

void TypeChanges::change_package(const std::string& file, const std::string& from,
                                 const std::string& to) {
  if (from == to) return;
  new_packages_[file] = to;
  left_packages_.insert(from);
}

Type TypeChanges::after(const Type& type) const {
  const auto change = changes_.find(type.full_name());
  return change != changes_.end() ? change->second.to : type;
}

std::string TypeChanges::heir_of(const std::string& package, bool sees_tests) const {
  std::set<std::string> heirs;
  for (const auto& [name, type] : packages_.types_in(package)) {
    if (sees_tests || !is_test(type.file)) heirs.insert(after(type).package);
  }
  if (heirs.empty() || heirs.contains(package)) return package;
  return heirs.size() == 1 ? *heirs.begin() : "";
}

bool TypeChanges::is_left_empty(const std::string& package) const {
  return heir_of(package) != package || heir_of(package, false) != package;
}

const std::vector<Member>& TypeChanges::members_of(const std::string& file) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = members_.try_emplace(file);
  std::vector<Member>& members = entry->second;
  if (is_new)
    tree_.read(file, [&](const syntax::Document& document) {
      const std::string signatures = signatures_in(document);
      members = members_in(syntax::Document(file, signatures, document.language()));
    });
  return members;
}

const Bases& TypeChanges::bases_of(const std::string& file) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = bases_.try_emplace(file);
  Bases& bases = entry->second;
  if (is_new)
    tree_.read(file, [&](const syntax::Document& document) { bases = Outline(document).bases; });
  return bases;
}

Names TypeChanges::types_named_by(std::string_view name, const std::string& package) const {
  const Packages::Types& neighbours = packages_.types_in(package);
  const auto neighbour = neighbours.find(name);
  // Another file's class has no file of its name.
  if (neighbour != neighbours.end() && without_extension(file_name(neighbour->second.file)) != name)
    return {std::string(without_extension(file_name(neighbour->second.file)))};
  const std::lock_guard lock(mutex_);
  if (by_class_.empty()) {
    for (const std::string& file : tree_.files()) {
      if (file.ends_with(".java"))
        by_class_[without_extension(file_name(file))].unread.emplace_back(file);
    }
  }
  const auto found = by_class_.find(name);
  if (found == by_class_.end()) return {};
  Names& types = found->second.types;
  for (const std::string_view file : std::exchange(found->second.unread, {})) {
    tree_.read(file, [&](const syntax::Document& document) {
      const std::string code = signatures_in(document);
      std::string_view last;
      for (size_t at = 0, end = 0; at < code.size(); at = end + 1) {
        end = skip_while(code, at, is_name_byte);
        const std::string_view word = Span{at, end}.of(code);
        // Most words in capitals are constants.
        if (is_among(last, "class interface enum record") ||
            (is_upper(code[at]) &&
             (by_class_.contains(word) || std::ranges::any_of(word, is_lower))))
          types.emplace(word);
        last = word;
      }
    });
  }
  return types;
}

const TypeChanges::Words& TypeChanges::words() const {
  std::call_once(has_words_, [&] {
    for (const auto& [name, change] : changes_)
      words_.anywhere.insert({change.from.name, change.to.name});
    for (const std::string& package : left_packages_) {
      if (is_left_empty(package)) words_.anywhere.insert({package, folder_for(package)});
    }
    for (const auto& [name, change] : changes_) {
      const auto& [from, to] = change;
      if (from.package == to.package || from.file.empty() || heir_of(from.package) == to.package)
        continue;
      for (const Member& member : members_of(from.file)) {
        if (member.needs_package) words_.by_folder[folder_for(from.package)].insert(member.name);
      }
    }
  });
  return words_;
}

bool TypeChanges::may_concern(const syntax::Document& source) const {
  const auto is_there = [&](const std::string& word) {
    return !find_word(source.text(), word).empty();
  };
  return always_reads(source.path()) || std::ranges::any_of(words().anywhere, is_there) ||
         std::ranges::any_of(words().by_folder, [&](const auto& entry) {
           return parent_path(source.path()).ends_with(entry.first) &&
                  std::ranges::any_of(entry.second, is_there);
         });
}

match::Needles TypeChanges::needles() const {
  match::Needles needles;
  for (const std::string& word : words().anywhere) needles.add(word);
  for (const auto& entry : words().by_folder) {
    for (const std::string& word : entry.second) needles.add(word);
  }
  return needles;
}

bool TypeChanges::always_reads(std::string_view path) const {
  const auto is_in_module = [&](const auto& moved) {
    return is_within(moved.first, parent_path(path));
  };
  return new_packages_.contains(path) ||
         (is_module_info(path) && std::ranges::any_of(new_packages_, is_in_module));
}

void TypeChanges::follow(const syntax::Document& document, Repairs& repairs) const {
  if (!may_concern(document)) return;
  const std::string_view text = document.text();
  std::vector<Edit> edits;
  for (const auto& [name, change] : changes_) {
    if (change.from.package.empty()) continue;
    for (const Span span : find_qualified(text, name))
      edits.push_back({span, change.to.full_name()});
  }
  if (is_source(document)) return InFile(*this, document, std::move(edits), repairs).run();
  for (Edit& edit : edits) repairs.mend(edit.span, std::move(edit.text));
  report_leftovers(document, repairs);
}

void TypeChanges::report_leftovers(const syntax::Document& file, Repairs& repairs) const {
  const std::string_view text = file.text();
  // One from the root is a path like any other.
  const auto paths_from_source_root = [&](const std::string& way) {
    std::vector<Span> found =
        tree_.kind(way.substr(0, way.find('/'))) == finder::TreeView::Kind::missing
            ? find_word(text, way)
            : std::vector<Span>();
    std::erase_if(found, [&](Span span) {
      return byte_at(text, span.begin - 1) == '/' && is_name_byte(byte_at(text, span.begin - 2));
    });
    return found;
  };
  std::set<size_t> reported;
  const auto report = [&](Span span, std::string reason) {
    if (reported.insert(span.begin).second)
      repairs.report(span, std::move(reason), finder::Code::uncertain);
  };
  for (const auto& [name, change] : changes_) {
    const auto& [from, to] = change;
    if (from.name != to.name && !from.file.empty()) {
      if (const auto left = old_name_in_page(file, {from.name})) report(left->span, left->message);
    }
    if (from.package.empty()) continue;
    for (const Span span : paths_from_source_root(join_path(folder_for(from.package), from.name)))
      report(span, fmt::format("{} may be the class that becomes {}; check it",
                               in_quotes(span.of(text)), to.full_name()));
  }
  for (const std::string& package : left_packages_) {
    if (!is_one_of('.', package) || !is_left_empty(package)) continue;
    std::vector<Span> spans = find_qualified(text, package);
    std::ranges::copy(paths_from_source_root(folder_for(package)), std::back_inserter(spans));
    for (const Span span : spans) {
      const bool goes_on =
          is_one_of(byte_at(text, span.end), "./") && is_name_byte(byte_at(text, span.end + 1));
      // A build's group has the same form, and need not change.
      if (goes_on || line_around(text, span.begin).of(text).find("group") != text.npos) continue;
      report(span, fmt::format("{} may be the Java package, which is left empty; check it",
                               in_quotes(span.of(text))));
    }
  }
}

}  // namespace rewright::lang::java
