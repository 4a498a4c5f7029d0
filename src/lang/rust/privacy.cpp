#include "lang/rust/privacy.h"

#include <algorithm>

#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// The types that stand between an `impl` and its body, and a macro's variables. Those that are
/// `known` count only at the end of a path.
Names head_of_impl(const syntax::Tokens& tokens, size_t at, const Names& known = {}) {
  Names names;
  for (++at; at < tokens.all.size() && !is_among(tokens[at], "{ ; impl"); ++at) {
    if (known.contains(tokens[at]) && tokens[at - 1] != "::") continue;
    if (is_upper(tokens[at][0]) || tokens[at][0] == '$')
      names.emplace(tokens[at].substr(0, tokens[at][0] == '$' ? 1 : std::string_view::npos));
  }
  return names;
}

/// Reads the declarations of a module, or of one below it.
class PrivacyReader {
 public:
  PrivacyReader(const syntax::Tokens& tokens, bool is_child, Privacy& privacy)
      : tokens_(tokens), is_child_(is_child), privacy_(privacy) {}

  /// From token `at` up to `end`.
  void read_items(size_t at, size_t end, bool is_in_impl) {
    for (size_t macro_end = 0; at < end; ++at) {
      const std::string_view word = tokens_[at];
      if (word == "impl" && !is_in_impl) {
        at = read_impl(at);
      } else if (word == "use") {
        at = read_use(at, end);
      } else if (declares(at)) {
        at = read_declaration(at, is_in_impl);
      } else if (word == "#") {
        at = tokens_.end_of_group(tokens_[at + 1] == "!" ? at + 2 : at + 1);
      } else if (word == "!" && tokens_[at - 1] == "macro_rules") {
        at = tokens_.end_of_group(at + 2);
      } else if (word == "!" && at >= macro_end && !is_child_) {
        macro_end = note_macro(at, is_in_impl);
      }
      privacy_.has_unnamed_items |=
          !is_child_ && !is_in_impl &&
          (at < macro_end || (word == "extern" && tokens_[at + 1] == "crate"));
    }
  }

  void add_words_of_macros() {
    for (const std::string& word : macro_words_) {
      if (!privacy_.open_items.contains(word)) privacy_.items.insert(word);
    }
  }

 private:
  // These three return their last token.
  size_t read_use(size_t keyword, size_t end) {
    size_t at = keyword;
    for (; at < end && tokens_[at] != ";"; ++at) {
      if (tokens_[at] == "as") privacy_.aliases.emplace(tokens_[at + 1]);
      if (is_among(tokens_[at + 1], ", } ;")) note_item(keyword, imported_name(at));
    }
    return at;
  }

  size_t read_declaration(size_t at, bool is_in_impl) {
    const std::string_view word = tokens_[at];
    const std::string_view name = tokens_[at + (tokens_[at + 1] == "mut" ? 2 : 1)];
    if (!is_in_impl) note_item(at, name);
    if (is_in_impl && is_hidden(at)) add_call(name);
    if (word == "type") privacy_.aliases.emplace(name);
    size_t body = after_generics(tokens_, at + 2);
    if (word != "struct" || tokens_[body] != "(") body = start_of_body(at, "{ ;");
    if (is_among(word, "struct union")) read_fields(body, name);
    return tokens_.end_of_group(body);
  }

  /// Any word may be what a macro declares. Items among them are read as any others.
  size_t note_macro(size_t mark, bool is_in_impl) {
    const size_t last = tokens_.end_of_group(mark + 1);
    for (size_t at = mark + 2; at < last; ++at) {
      if (is_in_impl) add_call(tokens_[at]);
      if (!is_in_impl) macro_words_.emplace(tokens_[at]);
    }
    return last;
  }

  void add_call(std::string_view name) {
    privacy_.calls[std::string(name)].insert(impl_head_.begin(), impl_head_.end());
  }

  bool declares(size_t at) const {
    return is_among(tokens_[at], "fn struct enum union const static type trait mod") &&
           !is_among(tokens_[at + 1], "fn unsafe async extern");
  }

  size_t start_of_body(size_t at, std::string_view starts) const {
    while (at < tokens_.all.size() && !is_among(tokens_[at], starts))
      at = tokens_.end_of_group(at) + 1;
    return at;
  }

  std::string_view imported_name(size_t at) const {
    if (tokens_[at] != "self") return tokens_[at];
    while (at > 0 && tokens_[at] != "{") --at;
    return tokens_[at - 2];
  }

  /// Empty for what is private, else `pub`, or the first word in its parentheses.
  std::string_view visibility_before(size_t at) const {
    while (is_among(tokens_[at - 1], "async unsafe const extern default") ||
           tokens_[at - 1].starts_with('"'))
      --at;
    if (tokens_[at - 1] != ")") return tokens_[at - 1] == "pub" ? "pub" : "";
    const size_t open = tokens_.all[at - 1].partner;
    return tokens_[open - 1] == "pub" ? tokens_[open + 1] : "";
  }

  bool is_hidden(size_t at) const {
    const std::string_view visibility = visibility_before(at);
    return is_child_ ? is_among(visibility, "super in") : !is_among(visibility, "pub crate");
  }

  void note_item(size_t keyword, std::string_view name) {
    if (is_hidden(keyword)) {
      privacy_.items.emplace(name);
    } else if (!is_child_) {
      privacy_.open_items.emplace(name);
    }
  }

  /// Returns its last token. What a trait asks for is as open as the trait.
  size_t read_impl(size_t at) {
    size_t body = start_of_body(at, "{ for");
    while (tokens_[body] == "for" && tokens_[body + 1] == "<")
      body = start_of_body(body + 1, "{ for");
    impl_head_ = head_of_impl(tokens_, at);
    if (tokens_[body] == "{") read_items(body + 1, tokens_.end_of_group(body), true);
    return tokens_.end_of_group(start_of_body(body, "{"));
  }

  void read_fields(size_t open, std::string_view type) {
    const size_t close = tokens_.end_of_group(open);
    for (size_t at = open + 1, index = 0; at < close; ++index) {
      while (tokens_[at] == "#") at = tokens_.end_of_group(at + 1) + 1;
      if (tokens_[at] == "pub")
        at = is_among(tokens_[at + 2], "crate super self in") ? tokens_.end_of_group(at + 1) + 1
                                                              : at + 1;
      if (is_hidden(at)) {
        privacy_.fields[tokens_[open] == "{" ? std::string(tokens_[at]) : std::to_string(index)]
            .emplace(type);
        (tokens_[open] == "{" ? privacy_.closed_structs : privacy_.closed_tuples).emplace(type);
      }
      while (at < close && tokens_[at] != ",") at = tokens_.end_of_group(at) + 1;
      ++at;
    }
  }

  const syntax::Tokens& tokens_;
  bool is_child_;
  Privacy& privacy_;
  Names macro_words_;
  Names impl_head_;
};

void read_privacy(const Module& module, bool is_child, const finder::TreeView& tree,
                  Privacy& privacy) {
  tree.read(module.file, [&](const syntax::Document& file) {
    const syntax::Tokens& tokens = file.tokens();
    const Span body = module.is_inline() ? module.body : Span{0, file.text().size()};
    PrivacyReader reader(tokens, is_child, privacy);
    reader.read_items(tokens.index_at(body.begin), tokens.index_at(body.end), false);
    reader.add_words_of_macros();
  });
}

/// What a file's own code says of the types that it names.
struct Receivers {
  Receivers(const syntax::Tokens& tokens, const Privacy& privacy) : aliases(privacy.aliases) {
    for (size_t at = 0; at < tokens.all.size(); at = tokens.end_of_group(at) + 1) {
      if (is_among(tokens[at], "struct enum")) own.emplace(tokens[at + 1]);
    }
    Names extended;
    for (size_t at = 0; at < tokens.all.size(); ++at) {
      if (is_among(tokens[at], "as type")) aliases.emplace(tokens[at + 1]);
      if (tokens[at] == "impl") extended.merge(head_of_impl(tokens, at, own));
    }
    Names owners = aliases;
    owners.insert({"$", "Deref"});
    owners.insert(privacy.closed_structs.begin(), privacy.closed_structs.end());
    owners.insert(privacy.closed_tuples.begin(), privacy.closed_tuples.end());
    for (const auto& [name, types] : privacy.calls) owners.insert(types.begin(), types.end());
    self_may_be_owner = std::ranges::any_of(
        extended, [&](const std::string& type) { return owners.contains(type); });
  }

  /// Whether what stands before `::` may be one of these types.
  bool may_be(std::string_view receiver, const Names& types) const {
    if (receiver == "Self") return self_may_be_owner;
    return !is_upper(byte_at(receiver, 0)) || types.contains(receiver) || types.contains("$") ||
           aliases.contains(receiver);
  }

  Names aliases;
  Names own;  ///< Declared at its top, whatever else has their names.
  bool self_may_be_owner = false;
};

/// The private fields, and the `..base`, of the struct's literal or pattern that opens there.
void add_fields(const syntax::Tokens& tokens, size_t open, const Privacy& privacy,
                std::vector<size_t>& found) {
  for (size_t at = open + 1; at < tokens.end_of_group(open); at = tokens.end_of_group(at) + 1) {
    if (!is_among(tokens[at - 1], "{ , ref mut")) continue;
    const bool is_base = tokens[at][0] == '.' && tokens[at + (tokens[at] == "." ? 2 : 1)] != "}";
    if (is_base || (privacy.fields.contains(tokens[at]) && is_among(tokens[at + 1], ": , }")))
      found.push_back(at);
  }
}

bool may_be_member(const syntax::Tokens& tokens, size_t at, const Privacy& privacy,
                   const Receivers& receivers, TypeReach& reach) {
  if (!is_among(tokens[at - 1], ". ::")) return false;
  const bool is_in_path = tokens[at - 1] == "::";
  const auto& members =
      is_in_path || is_among(tokens[at + 1], "( ::") ? privacy.calls : privacy.fields;
  const auto member = members.find(tokens[at].substr(0, tokens[at].find('.')));
  if (member == members.end()) return false;
  const Names& owners = member->second;
  return (is_in_path ? receivers.may_be(tokens[at - 2], owners)
                     : tokens[at - 2] != "self" || receivers.self_may_be_owner) &&
         std::ranges::any_of(owners, [&](const std::string& type) {
           return !is_upper(byte_at(type, 0)) || reach.may_hold(type);
         });
}

/// For the name of a type that makes a value, or takes one apart.
void add_constructions(const syntax::Tokens& tokens, size_t at, const Privacy& privacy,
                       const Receivers& receivers, std::vector<size_t>& found) {
  const std::string_view name = tokens[at];
  const bool is_variant = tokens[at - 1] == "::" && is_upper(byte_at(tokens[at - 2], 0));
  const bool is_own = tokens[at - 1] != "::" && receivers.own.contains(name);
  if (is_variant || is_own || is_among(tokens[at - 1], "struct union impl for trait")) return;
  const auto is_in = [&](const Names& types) {
    return name == "Self" ? receivers.self_may_be_owner && !types.empty() : types.contains(name);
  };
  const size_t next =
      tokens[at + 1] == "::" && tokens[at + 2] == "<" ? after_generics(tokens, at + 2) : at + 1;
  // The name of a tuple struct is its constructor, which may be passed on.
  const bool is_value = is_among(tokens[at - 1], "( , =") && is_among(tokens[next], ") ;");
  if (is_in(privacy.closed_tuples) && (tokens[next] == "(" || is_value)) found.push_back(at);
  if (tokens[next] == "{" && (is_in(privacy.closed_structs) || receivers.aliases.contains(name)))
    add_fields(tokens, next, privacy, found);
}

}  // namespace

bool Privacy::is_open(std::string_view item) const {
  const bool is_passed_on = open_items.contains("*") && !items.contains("*") && !has_unnamed_items;
  return !items.contains(item) && (is_passed_on || open_items.contains(item));
}

std::vector<size_t> Privacy::uses_of_members(const syntax::Tokens& tokens, TypeReach& reach) const {
  const Receivers receivers(tokens, *this);
  std::vector<size_t> found;
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    if (tokens[at] == "enum") {
      while (at < tokens.all.size() && tokens[at] != "{") ++at;
      at = tokens.end_of_group(at);
      continue;
    }
    if (may_be_member(tokens, at, *this, receivers, reach)) found.push_back(at);
    if (is_upper(tokens[at][0])) add_constructions(tokens, at, *this, receivers, found);
  }
  std::ranges::sort(found);
  return found;
}

Privacy privacy_of(const Module& module, const Crates& crates, const finder::TreeView& tree) {
  Privacy privacy;
  for (std::vector<const Module*> pending{&module}; !pending.empty();) {
    const Module& each = *pending.back();
    pending.pop_back();
    crates.read(each);
    for (const auto& [name, child] : each.children) pending.push_back(child);
    if (&each == &module || each.has_restricted_items)
      read_privacy(each, &each != &module, tree, privacy);
  }
  return privacy;
}

}  // namespace rewright::lang::rust
