#include "lang/java/member_change.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/imports/old_names.h"
#include "lang/moves/moved_tree.h"
#include "rewright/syntax/tokens.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::java {
namespace {

using finder::Code;

std::vector<Member> declarations_of(const finder::TreeView& tree, const MemberChange::Name& name) {
  std::vector<Member> found;
  if (!name.owner.file.empty())
    tree.read(name.owner.file, [&](const syntax::Document& file) { found = members_in(file); });
  std::erase_if(found, [&](const Member& member) {
    return member.name != name.member || member.owner != name.owner.name;
  });
  return found;
}

/// In the tree's classes that have the name of a base of the owner, or of theirs.
std::vector<Member> inherited_methods(const finder::TreeView& tree,
                                      const MemberChange::Name& name) {
  std::vector<Member> found;
  std::set<std::string> seen{name.owner.file};
  for (std::vector<std::string> pending{name.owner.file}; !pending.empty();) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    const std::string_view own = without_extension(file_name(path));
    tree.read(path, [&](const syntax::Document& file) {
      if (path != name.owner.file && !find_word(file.text(), name.member).empty())
        std::ranges::copy_if(members_in(file), std::back_inserter(found),
                             [&](const Member& member) {
                               return member.name == name.member && member.owner == own &&
                                      member.kind == Member::Kind::method;
                             });
      const Bases bases = Outline(file).bases;
      for (auto [base, end] = bases.equal_range(own); base != end; ++base) {
        for (std::string& next : PresentTree(tree).files_named(base->second + ".java")) {
          if (seen.insert(next).second) pending.push_back(std::move(next));
        }
      }
    });
  }
  return found;
}

/// The types that a file declares with one of `bases` in their heading.
std::set<std::string> heirs_in(const syntax::Document& file,
                               const std::set<std::string, std::less<>>& bases) {
  std::set<std::string> heirs;
  const syntax::Tokens& tokens = file.tokens();
  std::string_view declared;
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    if (is_among(tokens[at], "{ ;")) declared = {};
    if (is_among(tokens[at - 1], "class interface enum record") && tokens[at - 2] != "." &&
        is_dotted_name(tokens[at])) {
      declared = tokens[at];
    } else if (!declared.empty() && bases.contains(tokens[at])) {
      heirs.emplace(declared);
    }
  }
  return heirs;
}

}  // namespace

class MemberChange::InFile {
 public:
  InFile(const MemberChange& change, const syntax::Document& file, Repairs& repairs)
      : change_(change),
        from_(change.from_),
        to_(change.to_),
        source_(file, *change.packages_),
        tokens_(file.tokens()),
        repairs_(repairs),
        is_rehomed_(from_.owner.full_name() != to_.owner.full_name()) {}

  void run() {
    const Imported* item = source_.editor.find(from_.owner.full_name(), from_.member);
    for (const Span word : find_word(tokens_.text, from_.member)) {
      if (find_overlapping(source_.editor.imports().lines(), word, &ImportLine::span) != nullptr)
        continue;
      const syntax::Region* region = source_.document.region_at(word.begin);
      if (region == nullptr) {
        follow_in_code(word, item != nullptr);
      } else if (region->kind != syntax::Region::Kind::string) {
        follow_in_comment(word);
      } else if (region->body == word && is_enum_constant() &&
                 tokens_[tokens_.index_at(region->span.begin) - 2] == "valueOf") {
        report_doubt(word);
      }
    }
    if (change_.renames_declarations_ && source_.document.path() == from_.owner.file)
      check_captures();
    if (item != nullptr) {
      for (const Span name :
           find_qualified(item->span.of(tokens_.text), item->module + "." + item->name))
        edits_.push_back({{item->span.begin + name.begin, item->span.begin + name.end},
                          to_.owner.full_name() + "." + to_.member});
    }
    ImportEditor& editor = source_.editor;
    editor.change(sorted_edits(std::move(edits_)));
    for (const Imported& wanted : needed_) editor.add(wanted);
    if (has_lost_qualifier_) editor.prune(from_.owner.package, from_.owner.name);
    for (const Edit& edit : editor.changes()) repairs_.mend(edit.span, edit.text);
  }

 private:
  using Kind = Member::Kind;

  /// A method and a field may have one name.
  bool fits(bool is_call) const {
    return change_.declarations_.empty() ||
           std::ranges::any_of(change_.declarations_, [&](const Member& member) {
             return member.kind == Kind::type || (member.kind == Kind::method) == is_call;
           });
  }

  bool may_be_among(const std::vector<Member>& members, size_t at) const {
    return std::ranges::any_of(members,
                               [&](const Member& member) { return member.may_be_at(tokens_, at); });
  }

  /// False where the arguments fit only a method of a base. It reports a call that fits both.
  bool is_own_overload(Span word, size_t at) {
    if (!may_be_among(change_.overloads_, at) ||
        (tokens_[at + 1] != "(" && tokens_[at - 1] != "::"))
      return true;
    if (!may_be_among(change_.declarations_, at)) return false;
    if (source_.document.path() != from_.owner.file ||
        std::ranges::count(change_.declarations_, word, &Member::span) == 0)
      report_doubt(word);
    return true;
  }

  bool is_enum_constant() const {
    return std::ranges::count(change_.declarations_, Kind::enum_constant, &Member::kind) > 0;
  }

  /// What the class has from elsewhere under the new name would be hidden, or get an overload.
  void check_captures() {
    const FileImports& imports = source_.editor.imports();
    for (const Span word : imports.mentions(to_.member)) {
      const size_t at = tokens_.index_at(word.begin);
      if (is_in_owner(word) && !is_among(tokens_[at - 1], ". ::") && fits(tokens_[at + 1] == "(") &&
          !is_type(word) && !imports.declaration_scope(to_.member, word.begin))
        return repairs_.report(word,
                               fmt::format("{} means something else here", in_quotes(to_.member)));
    }
  }

  /// The dotted name that ends at `end`.
  Span qualifier_before(size_t end) const {
    return {skip_back_while(tokens_.text, end, [](char c) { return is_name_byte(c) || c == '.'; }),
            end};
  }

  bool names_owner(Span qualifier) const {
    const std::string_view written = qualifier.of(tokens_.text);
    return written == from_.owner.full_name() ||
           (written == from_.owner.name && source_.sees(from_.owner));
  }

  /// The link `Cart#total`, and also a plain `Cart.total` if there will be no such name.
  void follow_in_comment(Span word) {
    const char mark = byte_at(tokens_.text, word.begin - 1);
    if (mark != '#' && (mark != '.' || !change_.renames_declarations_)) return;
    const Span qualifier = qualifier_before(word.begin - 1);
    if (qualifier.empty() && mark == '.') return;
    if (qualifier.empty() ? is_in_owner(word) && change_.renames_declarations_
                          : names_owner(qualifier))
      change_qualified(qualifier, word);
  }

  bool is_in_owner(Span word) const {
    if (source_.document.path() != from_.owner.file) return false;
    return std::ranges::any_of(members(), [&](const Member& member) {
      return member.owner == from_.owner.name && member.body.contains(word);
    });
  }

  const std::vector<Member>& members() const {
    if (!members_) members_ = members_in(source_.document);
    return *members_;
  }

  /// The token before a name, or the dot of `Lists.<String>empty()`.
  size_t before_type_arguments(size_t name) const {
    if (!tokens_[name - 1].ends_with('>')) return name - 1;
    size_t at = name - 1;
    while (at > 0 && !is_among(tokens_[at], "; { } ( ) =") &&
           !(tokens_[at] == "<" && is_among(tokens_[at - 1], ". ::")))
      --at;
    return tokens_[at] == "<" ? at - 1 : name - 1;
  }

  bool is_case_label(size_t at) const {
    while (tokens_[at - 1] == "," && is_dotted_name(tokens_[at - 2])) at -= 2;
    return tokens_[at - 1] == "case";
  }

  /// A constant may have the name of its type.
  bool is_type(Span word) const {
    const syntax::Tree* tree =
        is_upper(tokens_.text[word.begin]) ? source_.document.tree() : nullptr;
    return tree != nullptr && tree->kind_name(tree->covering(word)) == "type_identifier";
  }

  void follow_in_code(Span word, bool is_imported) {
    const size_t at = tokens_.index_at(word.begin);
    const bool is_call = tokens_[at + 1] == "(" || tokens_[at - 1] == "::";
    if (!fits(is_call) || is_type(word)) return;
    const size_t dot = before_type_arguments(at);
    if (!is_among(tokens_[dot], ". ::")) return follow_bare(word, at, is_imported);
    const Span qualifier = qualifier_before(tokens_.all[dot - 1].end);
    const std::string_view last = tokens_[dot - 1];
    if (names_owner(qualifier) || (last == "this" && is_in_owner(word))) {
      if (is_own_overload(word, at)) change_qualified(qualifier, word);
      return;
    }
    const bool is_heir = last != from_.owner.name && change_.heirs_.contains(last);
    if (is_heir ||
        (!is_upper(last[0]) && may_be_among(change_.declarations_, at) && may_be_instance(word)))
      report_doubt(word);
  }

  bool may_be_instance(Span word) const {
    const auto is_named = [&](const std::string& heir) { return !source_.uses_of(heir).empty(); };
    if (change_.declarations_.empty() || std::ranges::none_of(change_.heirs_, is_named))
      return false;
    const std::string_view type = source_.variables.receiver_type(word);
    return type.empty() || change_.heirs_.contains(type);
  }

  struct Switch {
    std::string_view text;
    std::string_view type;  ///< Of its subject, if the file declares that.
  };

  Switch switch_around(Span label) const {
    const syntax::Tree* tree = source_.document.tree();
    syntax::NodeId node = tree != nullptr ? tree->covering(label) : 0;
    while (node != 0 && tree->kind_name(node) != "switch_expression") node = (*tree)[node].parent;
    if (node == 0) return {};
    const Span subject = (*tree)[tree->child(node, "condition")].span();
    return {(*tree)[node].span().of(tokens_.text),
            source_.variables.type_at({subject.begin + 1, subject.end - 1}).value_or("")};
  }

  /// Whether the code names another class of the owner's name, as `Shape.Color`.
  bool has_namesake() const {
    if (!has_namesake_)
      has_namesake_ =
          std::ranges::any_of(find_word(tokens_.text, from_.owner.name), [&](Span word) {
            return !names_owner(qualifier_before(word.end)) &&
                   source_.document.region_at(word.begin) == nullptr;
          });
    return *has_namesake_;
  }

  /// There an inherited field may hide the variable that the file shows.
  bool is_in_inner_subclass(Span word) const {
    const syntax::Tree& tree = *source_.document.tree();
    for (syntax::NodeId node = tree.covering(word); node != 0; node = tree[node].parent) {
      const syntax::NodeId outer = tree[node].parent;
      if (outer != 0 && (tree.child(node, "superclass") != syntax::no_node ||
                         (tree.kind_name(node) == "class_body" &&
                          tree.kind_name(outer) == "object_creation_expression")))
        return true;
    }
    return false;
  }

  /// An enum's constant needs no import after `case`.
  void follow_lone_label(Span label) {
    const std::string_view type = switch_around(label).type;
    if (type == from_.owner.name && source_.sees(from_.owner) && !is_rehomed_ && !has_namesake() &&
        !is_in_inner_subclass(label)) {
      edits_.push_back({label, to_.member});
    } else if (type.empty() || type == from_.owner.name) {
      report_doubt(label);
    }
  }

  /// In a `switch` over an enum, a label is that enum's constant, whatever else has its name.
  bool is_own_case(Span label) {
    constexpr std::string_view plain_types =
        "int char byte short String Integer Character Byte Short";
    const Switch around = switch_around(label);
    const std::string_view type = around.type;
    const std::string_view body = around.text;
    if (body.empty()) return true;
    if (is_enum_constant()) return type.empty() || type == from_.owner.name;
    if (!type.empty()) return is_among(type, plain_types);
    if (!is_among(source_.variables.type_at(label).value_or("int"), plain_types)) return false;
    // A label that is a number, a character or a string shows that the subject is no enum.
    if (std::ranges::none_of(find_word(body, "case"), [&](Span word) {
          return !is_alpha(byte_at(body, skip_while(body, word.end, is_space)));
        }))
      report_doubt(label);
    return true;
  }

  /// Whether a class within the owner, around the word, has methods from elsewhere.
  bool may_be_inherited(Span word) const {
    const syntax::Tree& tree = *source_.document.tree();
    for (syntax::NodeId node = tree.covering(word); node != 0; node = tree[node].parent) {
      if (tree.kind_name(node) != "class_body") continue;
      const syntax::NodeId type = tree[node].parent;
      const syntax::NodeId name = tree.child(type, "name");
      if (name == syntax::no_node || tree[name].span().of(tokens_.text) == from_.owner.name)
        return name == syntax::no_node;
      if (tree.child(type, "superclass") != syntax::no_node ||
          tree.child(type, "interfaces") != syntax::no_node)
        return true;
    }
    return false;
  }

  bool has_other_static_star() const {
    return std::ranges::any_of(source_.editor.imports().items(), [&](const Imported& item) {
      return item.form == Imported::Form::static_member && item.local.empty() &&
             item.module != from_.owner.full_name();
    });
  }

  /// Whether the file takes a method of that name from another class too.
  bool imports_overload() const {
    return std::ranges::any_of(source_.editor.imports().items(), [&](const Imported& item) {
      return item.local == from_.member && item.module != from_.owner.full_name();
    });
  }

  bool has_heir() const {
    if (!has_heir_) has_heir_ = !heirs_in(source_.document, change_.heirs_).empty();
    return *has_heir_;
  }

  /// An heir's method hides only the overload that has the same parameters.
  bool may_call_past_heir(Span word, size_t at) const {
    if (!has_heir() || std::ranges::count(members(), word, &Member::span) > 0) return false;
    return std::ranges::any_of(change_.declarations_, [&](const Member& inherited) {
      return inherited.may_be_at(tokens_, at) &&
             std::ranges::none_of(members(), [&](const Member& own) {
               return own.name == inherited.name &&
                      own.parameter_types == inherited.parameter_types;
             });
    });
  }

  bool is_new_name_taken(Span word) const {
    if (to_.member == from_.member) return false;
    const FileImports& imports = source_.editor.imports();
    if (imports.declaration_scope(to_.member, word.begin)) return true;
    if (const Imported* rival = source_.import_of(to_.member))
      return rival->module != to_.owner.full_name();
    return change_.renames_declarations_ && !change_.declarations_.empty() &&
           has_other_static_star() && !imports.mentions(to_.member).empty();
  }

  void follow_bare(Span word, size_t at, bool is_imported) {
    const bool is_own = is_in_owner(word);
    const FileImports& imports = source_.editor.imports();
    const std::optional<Span> scope = imports.declaration_scope(from_.member, word.begin);
    const auto is_owners = [&](const Member& member) {
      return member.owner == from_.owner.name && member.body == *scope;
    };
    if (scope && !(is_own && std::ranges::any_of(members(), is_owners))) {
      if (tokens_[at + 1] == "(" && may_call_past_heir(word, at)) report_doubt(word);
      return;
    }
    const bool has_star = source_.has_star_import(from_.owner.full_name()) &&
                          source_.import_of(from_.member) == nullptr;
    if (!is_own && !is_imported && !has_star) {
      if (is_case_label(at) && is_enum_constant()) return follow_lone_label(word);
      if (has_heir()) report_doubt(word);
      return;
    }
    if (is_own && !change_.renames_declarations_) return;
    if (!is_own_overload(word, at)) {
      if (is_imported)
        repairs_.report(word, "this overload of a base loses its import; import it from there");
      return;
    }
    if (!is_own && tokens_[at + 1] == "(" && imports_overload()) {
      if (!may_be_among(change_.declarations_, at)) return;
      report_doubt(word);
    }
    if (is_case_label(at) && !is_own_case(word)) return;
    if (tokens_[at + 1] == "(" && is_own && may_be_inherited(word)) report_doubt(word);
    if (is_new_name_taken(word))
      repairs_.report(word, fmt::format("{} means something else here", in_quotes(to_.member)));
    edits_.push_back({word, to_.member});
    if (has_star && !is_imported && is_rehomed_)
      needed_.push_back(
          {to_.owner.full_name(), to_.member, to_.member, Imported::Form::static_member});
  }

  void change_qualified(Span qualifier, Span word) {
    edits_.push_back({word, to_.member});
    if (!is_rehomed_) return;
    const Imported wanted{to_.owner.package, to_.owner.name, to_.owner.name};
    const bool is_free =
        source_.import_of(wanted.local) == nullptr && source_.uses_of(wanted.local).empty();
    const bool is_short =
        qualifier.of(tokens_.text) == from_.owner.name && (is_free || source_.sees(to_.owner));
    edits_.push_back({qualifier, is_short ? to_.owner.name : to_.owner.full_name()});
    if (is_short && !source_.sees(to_.owner) && wanted.module != "java.lang")
      needed_.push_back(wanted);
    has_lost_qualifier_ = true;
  }

  void report_doubt(Span word) {
    repairs_.report(word,
                    fmt::format("only types can tell whether {} is the one of {}; check it",
                                in_quotes(from_.member), from_.owner.name),
                    Code::uncertain);
  }

  const MemberChange& change_;
  const Name& from_;
  const Name& to_;
  Source source_;
  const syntax::Tokens& tokens_;
  Repairs& repairs_;
  bool is_rehomed_;
  bool has_lost_qualifier_ = false;
  mutable std::optional<std::vector<Member>> members_;
  mutable std::optional<bool> has_namesake_;
  mutable std::optional<bool> has_heir_;
  std::vector<Edit> edits_;
  std::vector<Imported> needed_;
};

MemberChange::MemberChange(const finder::TreeView& tree, std::shared_ptr<const Packages> packages,
                           Name from, Name to, finder::TreeWork& work)
    : packages_(std::move(packages)),
      from_(std::move(from)),
      to_(std::move(to)),
      declarations_(declarations_of(tree, from_)) {
  const bool has_new = !declarations_of(tree, to_).empty();
  if (!from_.owner.file.empty() && declarations_.empty() && !has_new)
    fail("{} declares no {}\n  help: name the class that declares it", from_.owner.full_name(),
         in_quotes(from_.member));
  if (!std::ranges::all_of(declarations_, &Member::is_static))
    fail(
        "{} of {} is not static{}, so only types can tell its uses\n  help: use a \"pattern\" "
        "rule, "
        "and review it",
        in_quotes(from_.member), from_.owner.full_name(),
        declarations_.size() > 1 ? " in every overload" : "");
  if (std::ranges::count(declarations_, Member::Kind::constructor, &Member::kind) > 0 ||
      std::ranges::count(declarations_, Member::Kind::type, &Member::kind) > 0)
    fail(
        "{} is an inner type, which is not followed\n  help: use an \"identifier\" rule, and "
        "review it",
        in_quotes(from_.member));
  if (from_.owner.full_name() != to_.owner.full_name()) {
    if (!to_.owner.file.empty() && !has_new)
      work.findings.push_back(
          {to_.owner.file,
           fmt::format("{} does not declare {} yet; move the declaration there by hand",
                       to_.owner.name, in_quotes(to_.member)),
           Code::broken_import});
  } else if (has_new && !declarations_.empty()) {
    work.findings.push_back(
        {from_.owner.file,
         fmt::format("{} stays, since this class has {} already, which its users now get",
                     in_quotes(from_.member), in_quotes(to_.member)),
         Code::uncertain});
  } else {
    renames_declarations_ = true;
  }
  find_heirs(tree);
  if (!from_.owner.file.empty()) overloads_ = inherited_methods(tree, from_);
  std::erase_if(overloads_, [&](const Member& hidden) {
    return std::ranges::count(declarations_, hidden.parameter_types, &Member::parameter_types) > 0;
  });
}

void MemberChange::find_heirs(const finder::TreeView& tree) {
  std::set<std::string> fresh{from_.owner.name};
  while (!fresh.empty()) {
    match::Needles needles;
    for (const std::string& name : fresh) needles.add(name);
    heirs_.insert(fresh.begin(), fresh.end());
    fresh.clear();
    std::mutex mutex;
    tree.search(
        needles, [](std::string_view path) { return path.ends_with(".java"); },
        [&](const syntax::Document& file) {
          std::set<std::string> found = heirs_in(file, heirs_);
          std::erase_if(found, [&](const std::string& name) { return heirs_.contains(name); });
          const std::lock_guard lock(mutex);
          fresh.merge(found);
        });
  }
}

match::Needles MemberChange::needles() const {
  match::Needles needles;
  needles.add(from_.member);
  return needles;
}

void MemberChange::follow(const syntax::Document& document, Repairs& repairs) const {
  if (renames_declarations_ && !declarations_.empty()) {
    if (const auto left = old_name_in_page(document, {from_.owner.name + "." + from_.member}))
      repairs.report(left->span, left->message, Code::uncertain);
  }
  if (!is_source(document) || find_word(document.text(), from_.member).empty()) return;
  // Only a `case` reaches a member in a file that names neither its class nor an heir.
  const auto is_named = [&](const std::string& heir) {
    return !find_word(document.text(), heir).empty();
  };
  if (std::ranges::any_of(heirs_, is_named) ||
      std::ranges::count(declarations_, Member::Kind::enum_constant, &Member::kind) > 0)
    InFile(*this, document, repairs).run();
}

}  // namespace rewright::lang::java
