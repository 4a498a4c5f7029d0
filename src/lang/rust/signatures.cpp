#include "lang/rust/signatures.h"

#include <algorithm>
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// The `{` or the `;` that ends the head of the item at that token.
size_t end_of_head(const syntax::Tokens& tokens, size_t at) {
  while (at < tokens.all.size() && !is_among(tokens[at], "{ ;")) at = tokens.end_of_group(at) + 1;
  return at;
}

/// A trait often shares its name with a type, as `Error` does.
std::string as_trait(std::string_view name) { return "trait " + std::string(name); }

Names types_among(const syntax::Tokens& tokens, Span range, bool skips_bodies) {
  Names types;
  for (size_t at = range.begin, body = SIZE_MAX; at < range.end; ++at) {
    if (skips_bodies && tokens[at] == "fn" && tokens[at + 1] != "(") body = end_of_head(tokens, at);
    if (at == body) at = tokens.end_of_group(at);
    // A macro may stand for a type, or for the members of one.
    if (is_upper(byte_at(tokens[at], 0)) || tokens[at + 1] == "!") types.emplace(tokens[at]);
  }
  return types;
}

void add(Signatures::ByItem& items, std::string_view name, const Names& types) {
  items[std::string(name)].insert(types.begin(), types.end());
}

/// It counts for the types that it is for, or for its trait where none of them has a name.
void read_impl(const syntax::Tokens& tokens, size_t keyword, Span body, Signatures::ByItem& items) {
  const size_t first = after_generics(tokens, keyword + 1);
  Span type{first, first};
  size_t trait = 0;
  for (; type.end < body.begin && tokens[type.end] != "where"; ++type.end) {
    if (tokens[type.end] != "for" || trait > 0) continue;
    type.begin = type.end;
    for (trait = first; tokens[trait + 1] == "::";) trait += 2;
  }
  Names owners = types_among(tokens, type, false);
  for (size_t at = keyword + 1; at < first; ++at) {
    if (is_among(tokens[at - 1], "< ,")) owners.erase(std::string(tokens[at]));
  }
  Names types = types_among(tokens, {trait > 0 ? trait + 1 : first, body.end}, true);
  types.merge(types_among(tokens, {keyword, first}, false));
  if (trait > 0) types.insert(as_trait(tokens[trait]));
  if (trait > 0 && owners.empty()) owners.emplace(tokens[trait]);
  for (const std::string& owner : owners) add(items, owner, types);
}

/// A call of its method names neither the trait nor, often, the receiver's type.
void read_trait(const syntax::Tokens& tokens, std::string_view name, Span body,
                Signatures::ByItem& items) {
  add(items, as_trait(name), {std::string(name)});
  for (size_t at = body.begin + 1; at < body.end; at = tokens.end_of_group(at) + 1) {
    if (tokens[at] == "fn")
      add(items, tokens[at + 1], types_among(tokens, {at, end_of_head(tokens, at)}, false));
  }
}

Names words_among(const syntax::Tokens& tokens, Span range) {
  Names words;
  for (size_t at = range.begin; at < range.end; ++at) {
    if (tokens.all[at].kind == syntax::Token::Kind::word) words.emplace(tokens[at]);
  }
  return words;
}

/// The names of its variants are no types.
Names types_in_enum(const syntax::Tokens& tokens, Span body) {
  Names types;
  for (size_t at = body.begin + 1; at < body.end; at = tokens.end_of_group(at) + 1)
    types.merge(types_among(tokens, {at + 1, tokens.end_of_group(at)}, false));
  return types;
}

bool is_public(const syntax::Tokens& tokens, size_t keyword) {
  while (keyword > 0 && !is_among(tokens[keyword - 1], "pub ; { } ]")) --keyword;
  return tokens[keyword - 1] == "pub";
}

/// Only a file with others below it lends them what is private to it.
void read_signatures(const syntax::Tokens& tokens, const Module& top, Signatures::ByItem& items) {
  const auto lends_at = [&](size_t at) {
    return std::ranges::any_of(
        Crates::module_at(top, tokens.all[at].begin).children, [](const auto& child) {
          return !child.second->is_inline() || !child.second->children.empty();
        });
  };
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    const std::string_view word = tokens[at];
    // An import may give another name, or bring a variant out of its enum.
    if (word == "as" || (word == "::" && is_upper(byte_at(tokens[at - 1], 0))))
      add(items, tokens[at + 1], {std::string(tokens[at - 1])});
    if (word == "!") {
      for (const std::string& type : types_among(tokens, {at, tokens.end_of_group(at + 1)}, true))
        add(items, type, {std::string(tokens[at - 1])});
    }
    if (!is_among(word, "fn struct enum union trait type const static impl macro_rules") ||
        is_among(tokens[at + 1], "fn unsafe async extern"))
      continue;
    const bool is_macro = word == "macro_rules";
    const size_t open = is_macro ? at + 3 : end_of_head(tokens, at);
    const Span body{open, std::min(tokens.end_of_group(open), tokens.all.size())};
    const std::string_view name = tokens[at + (is_macro || tokens[at + 1] == "mut" ? 2 : 1)];
    if (word == "impl") {
      read_impl(tokens, at, body, items);
    } else if (word == "enum") {
      add(items, name, types_in_enum(tokens, body));
    } else if (is_macro) {
      add(items, name, words_among(tokens, body));
    } else if (word != "fn" || is_public(tokens, at) || lends_at(at)) {
      add(items, name, types_among(tokens, {at, body.end}, true));
    }
    if (word == "trait") read_trait(tokens, name, body, items);
    at = body.end;
  }
}

}  // namespace

size_t after_generics(const syntax::Tokens& tokens, size_t at) {
  if (tokens[at] != "<") return at;
  for (int depth = 0; at < tokens.all.size() && !is_among(tokens[at], "; {"); ++at) {
    depth += tokens[at] == "<" ? 1 : tokens[at] == ">" ? -1 : 0;
    if (depth == 0) return at + 1;
  }
  return at;
}

TypeReach Signatures::reach_of(const syntax::Tokens& file, const Module& module) const {
  return {file, [this, &root = module.root()](std::string_view name) {
            const ByItem& items = items_of(root);
            const auto item = items.find(name);
            return item != items.end() ? item->second : Names();
          }};
}

const Signatures::ByItem& Signatures::items_of(const Module& root) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = by_root_.try_emplace(&root);
  ByItem& items = entry->second;
  if (!is_new) return items;
  std::set<std::string_view> seen;
  for (std::vector<const Module*> pending{&root}; !pending.empty();) {
    const Module& module = *pending.back();
    pending.pop_back();
    if (!module.is_inline() && !seen.insert(module.file).second) continue;
    crates_.read(module);
    for (const auto& [name, child] : module.children) pending.push_back(child);
    if (!module.is_inline())
      tree_.read(module.file, [&](const syntax::Document& file) {
        read_signatures(file.tokens(), module, items);
      });
  }
  return items;
}

}  // namespace rewright::lang::rust
