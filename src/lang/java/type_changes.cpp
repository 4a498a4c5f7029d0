#include "lang/java/type_changes.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/imports/bindings.h"
#include "lang/imports/list_edits.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::java {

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
    for (const auto& entry : all_.changes_) follow_type(entry.second.from, entry.second.to);
    if (new_package_ != package_) follow_own_move();
    if (all_.left_packages_.contains(package_)) check_former_neighbours();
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
      const std::string heir = all_.heir_of(package);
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

  void follow_type(const Type& from, const Type& to) {
    if (!source_.sees(from)) {
      const bool is_parted = !from.is_public && to.package != new_package_;
      for (const Span use :
           is_parted ? find_qualified(tokens_.text, from.full_name()) : std::vector<Span>())
        report_hidden(use, from.name);
      return check_capture(to);
    }
    const std::vector<Span> uses = source_.uses_of(from.name);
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
      rename_uses(uses, to.name);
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
    } else if (!is_imported && (!has_star_import(to.package) || package_ == from.package)) {
      needed_.push_back(to);
    }
  }

  /// An enum's constant may be called as a class is.
  void rename_uses(std::vector<Span> uses, const std::string& name) {
    for (const Member& member :
         uses.empty() ? std::vector<Member>() : members_in(source_.document)) {
      if (member.kind != Member::Kind::constructor) std::erase(uses, member.span);
    }
    for (const Span use : uses) {
      const bool is_label =
          token_before(use) == "case" && is_among(tokens_[token_at(use) + 1], ": , - ->");
      if (!is_label) edits_.push_back({use, name});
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

  /// Without types, any use of such a member's name may be one of it.
  void check_former_neighbours() {
    std::set<std::string, std::less<>> own_names;
    for (const Member& member : members_in(source_.document)) own_names.insert(member.name);
    for (const auto& [name, type] : all_.packages_.types_in(package_)) {
      if (all_.after(type).package == new_package_) continue;
      const std::vector<Span> mentions = source_.editor.imports().mentions(name);
      const bool is_extended =
          std::ranges::any_of(mentions, [&](Span use) { return token_before(use) == "extends"; });
      for (const Member& member : all_.members_of(type.file)) {
        if (!member.needs_package || (mentions.empty() && own_names.contains(member.name)))
          continue;
        if (const std::optional<Span> use = use_of(member, is_extended && !member.is_protected)) {
          repairs_.report(
              *use,
              fmt::format(
                  "{} may be the one of {}, which is not public and will be in another package",
                  in_quotes(member.name), name));
          break;
        }
      }
    }
  }

  size_t token_at(Span span) const {
    return first_ending_after(tokens_.all, span.begin, &syntax::Token::span) - tokens_.all.begin();
  }
  std::string_view token_before(Span span) const { return tokens_[token_at(span) - 1]; }

  std::optional<Span> use_of(const Member& member, bool is_inherited) const {
    for (const Span word : find_word(tokens_.text, member.name)) {
      const size_t at = token_at(word);
      if (source_.document.region_at(word.begin) != nullptr) continue;
      const std::string_view before = tokens_[at - 1];
      const bool is_reached =
          is_inherited || (is_among(before, ". ::") && tokens_[at - 2] != "this");
      const bool is_call = tokens_[at + 1] == "(" || before == "::";
      const bool constructs = before == "new" || (before == "extends" && is_inherited) ||
                              (before == "." && is_call) || tokens_[at + 2] == "new";
      const bool fits =
          member.kind == Member::Kind::type || is_call == (member.kind == Member::Kind::method);
      if (member.kind == Member::Kind::constructor ? constructs : is_reached && fits) {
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

std::string TypeChanges::heir_of(const std::string& package) const {
  std::set<std::string> heirs;
  for (const auto& [name, type] : packages_.types_in(package)) heirs.insert(after(type).package);
  if (heirs.empty() || heirs.contains(package)) return package;
  return heirs.size() == 1 ? *heirs.begin() : "";
}

const std::vector<Member>& TypeChanges::members_of(const std::string& file) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = members_.try_emplace(file);
  std::vector<Member>& members = entry->second;
  if (is_new)
    tree_.read(file, [&](const syntax::Document& document) { members = members_in(document); });
  return members;
}

match::Needles TypeChanges::needles() const {
  match::Needles needles;
  for (const auto& entry : changes_) {
    needles.add(entry.second.from.name);
    needles.add(entry.second.to.name);
  }
  // This also finds the neighbours that stay behind, by their `package` statement.
  for (const std::string& package : left_packages_) needles.add(package);
  return needles;
}

bool TypeChanges::always_reads(std::string_view path) const { return new_packages_.contains(path); }

void TypeChanges::follow(const syntax::Document& document, Repairs& repairs) const {
  const std::string_view text = document.text();
  std::vector<Edit> edits;
  for (const auto& [name, change] : changes_) {
    if (change.from.package.empty()) continue;
    for (const Span span : find_qualified(text, name))
      edits.push_back({span, change.to.full_name()});
  }
  if (is_source(document)) return InFile(*this, document, std::move(edits), repairs).run();
  for (Edit& edit : edits) repairs.mend(edit.span, std::move(edit.text));
  // A build's group has the same form, and need not change.
  for (const std::string& package : left_packages_) {
    if (!is_one_of('.', package) || heir_of(package) == package) continue;
    for (const Span span : find_qualified(text, package)) {
      const bool goes_on =
          byte_at(text, span.end) == '.' && is_name_byte(byte_at(text, span.end + 1));
      if (goes_on || line_around(text, span.begin).of(text).find("group") != text.npos) continue;
      repairs.report(span,
                     fmt::format("{} may be the Java package, which is left empty; check it",
                                 in_quotes(package)),
                     finder::Code::uncertain);
    }
  }
}

}  // namespace rewright::lang::java
