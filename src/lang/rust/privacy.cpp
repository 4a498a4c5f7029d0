#include "lang/rust/privacy.h"

#include <algorithm>

#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// Reads the declarations of a module, or of one of its children.
class PrivacyReader {
 public:
  PrivacyReader(const syntax::Tokens& tokens, bool is_child, Privacy& privacy)
      : tokens_(tokens), is_child_(is_child), privacy_(privacy) {}

  /// From token `at` up to `end`.
  void read_items(size_t at, size_t end, bool is_in_impl) {
    for (; at < end; ++at) {
      const std::string_view word = tokens_[at];
      if (word == "impl") {
        at = read_impl(at);
      } else if (word == "use") {
        const size_t keyword = at;
        for (; at < end && tokens_[at] != ";"; ++at) {
          if (is_among(tokens_[at + 1], ", } ;")) note_item(keyword, imported_name(at));
        }
      } else if (declares(at)) {
        const std::string_view name = tokens_[at + (tokens_[at + 1] == "mut" ? 2 : 1)];
        if (!is_in_impl) note_item(at, name);
        if (is_in_impl && is_hidden(at)) privacy_.calls.emplace(name);
        const size_t body = start_of_body(at, word == "struct" ? "{ ( ;" : "{ ;");
        if (is_among(word, "struct union")) read_fields(body, name);
        at = after_group(body);
      } else if (word == "!" && is_in_impl) {
        // Any word may be a method that the macro declares.
        for (const size_t last = after_group(at + 1); ++at < last;) {
          if (!is_child_) privacy_.calls.emplace(tokens_[at]);
        }
      } else if (word == "!" || word == "#") {
        at = after_group(tokens_[at - 1] == "macro_rules" || tokens_[at + 1] == "!" ? at + 2
                                                                                    : at + 1);
      }
    }
  }

 private:
  bool declares(size_t at) const {
    return is_among(tokens_[at], "fn struct enum union const static type trait mod") &&
           !is_among(tokens_[at + 1], "fn unsafe async extern");
  }

  /// The last token of the group that starts there, or that token.
  size_t after_group(size_t at) const {
    const bool opens = at < tokens_.all.size() && tokens_.all[at].partner != syntax::Token::none &&
                       tokens_.all[at].partner > at;
    return opens ? tokens_.all[at].partner : at;
  }

  size_t start_of_body(size_t at, std::string_view starts) const {
    while (at < tokens_.all.size() && !is_among(tokens_[at], starts)) at = after_group(at) + 1;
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
    if (tokens_[body] == "{") read_items(body + 1, after_group(body), true);
    return after_group(start_of_body(body, "{"));
  }

  void read_fields(size_t open, std::string_view type) {
    const size_t close = after_group(open);
    for (size_t at = open + 1, index = 0; at < close; ++index) {
      while (tokens_[at] == "#") at = after_group(at + 1) + 1;
      if (tokens_[at] == "pub")
        at = is_among(tokens_[at + 2], "crate super self in") ? after_group(at + 1) + 1 : at + 1;
      if (is_hidden(at) && tokens_[open] == "{") {
        privacy_.fields.emplace(tokens_[at]);
      } else if (is_hidden(at)) {
        privacy_.fields.insert(std::to_string(index));
        privacy_.calls.insert({std::string(type), "Self"});
      }
      while (at < close && tokens_[at] != ",") at = after_group(at) + 1;
      ++at;
    }
  }

  const syntax::Tokens& tokens_;
  bool is_child_;
  Privacy& privacy_;
};

void read_privacy(const Module& module, bool is_child, const finder::TreeView& tree,
                  Privacy& privacy) {
  tree.read(module.file, [&](const syntax::Document& file) {
    if (is_child && file.text().find("pub(") == std::string_view::npos) return;
    const syntax::Tokens& tokens = file.tokens();
    const auto token_at = [&](size_t offset) -> size_t {
      return first_ending_after(tokens.all, offset, &syntax::Token::span) - tokens.all.begin();
    };
    const Span body = module.is_inline() ? module.body : Span{0, file.text().size()};
    PrivacyReader(tokens, is_child, privacy)
        .read_items(token_at(body.begin), token_at(body.end), false);
  });
}

}  // namespace

bool Privacy::may_hide_member(const syntax::Tokens& tokens, size_t at) const {
  const std::string_view name = tokens[at].substr(0, tokens[at].find('.'));
  const bool is_called = is_among(tokens[at + 1], "( ::");
  if (calls.contains(name)) {
    const bool is_selected = tokens[at - 1] == "::" || (tokens[at - 1] == "." && is_called);
    if (is_upper(name[0])
            ? tokens[at + 1] == "(" || (is_selected && std::ranges::none_of(name, is_lower))
            : is_selected)
      return true;
  }
  if (!fields.contains(name) || is_called) return false;
  if (tokens[at - 1] == ".") return true;
  // In a struct's literal or pattern.
  if (!is_among(tokens[at - 1], "{ , ref mut") || !is_among(tokens[at + 1], ": , }")) return false;
  while (at-- > 0 && tokens.all[at].kind != syntax::Token::Kind::opener) {
    if (tokens.all[at].partner < at) at = tokens.all[at].partner;
  }
  return tokens[at] == "{" && is_upper(byte_at(tokens[at - 1], 0)) &&
         !is_among(tokens[at - 2], "struct enum union");
}

Privacy privacy_of(const Module& module, const Crates& crates, const finder::TreeView& tree) {
  Privacy privacy;
  read_privacy(module, false, tree, privacy);
  crates.read(module);
  for (const auto& [name, child] : module.children) read_privacy(*child, true, tree, privacy);
  return privacy;
}

}  // namespace rewright::lang::rust
