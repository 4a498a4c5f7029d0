// C and C++ are parsed without their preprocessor, so the usual uses of macros are told by shape.

#include <algorithm>

#include "rewright/syntax/tree.h"
#include "rewright/text/word_list.h"
#include "syntax/bridges.h"
#include "syntax/lexer.h"

namespace rewright::syntax {
namespace {

constexpr std::string_view built_in_types =
    "void char short int long float double signed unsigned bool auto";
constexpr std::string_view type_tags = "struct union enum class";
constexpr std::string_view qualifiers =
    "const volatile static extern inline register typedef virtual explicit constexpr friend";

bool is_macro_name(std::string_view word) {
  if (word.starts_with("__")) return true;
  return word.size() > 2 && is_upper(word.front()) && std::ranges::none_of(word, is_lower);
}

class MacroBridge {
 public:
  explicit MacroBridge(Bridge& bridge) : bridge_(bridge), tokens_(bridge.tokens) {}

  void run() {
    for (size_t i = 0; i < tokens_.all.size(); ++i) {
      if (tokens_[i] == "#" && tokens_.all[i].starts_line) {
        while (i + 1 < tokens_.all.size() && !tokens_.all[i + 1].starts_line) ++i;
        kept_ = {none, none};
        continue;
      }
      if (const size_t last = annotation_end(i); last != none) {
        bridge_.fill(i, last, ' ');
        i = last;
        continue;
      }
      if (is_among(tokens_[i], "asm __asm __asm__")) {
        i = hide_assembly(i);
      } else if (is_name(i) && tokens_[i + 1] == "(" && bridge_.step(i + 1) > i + 2) {
        // The grammar's own `offsetof` takes only a plain member.
        if (tokens_[i] == "offsetof") bridge_.fill(i, i, '_');
        name_type_arguments(i + 1);
        drop_storage(i);
        end_statement(i);
      }
      kept_ = {i, kept_[0]};
    }
  }

 private:
  static constexpr size_t none = SIZE_MAX;

  bool is_name(size_t i) const {
    return bridge_.is_word(i) && !is_digit(tokens_[i].front()) &&
           !is_keyword(&bridge_.language, tokens_[i]);
  }
  bool is_type(size_t i) const { return is_name(i) || is_among(tokens_[i], built_in_types); }
  bool is_pointer(size_t i) const { return is_among(tokens_[i], "* ** &"); }

  /// Whether a declaration starts at `i`, with a type of its own.
  bool starts_declaration(size_t i) const {
    if (is_among(tokens_[i], built_in_types) || is_among(tokens_[i], type_tags)) return true;
    if (is_among(tokens_[i], qualifiers)) return bridge_.is_word(i + 1);
    return is_name(i) && (bridge_.is_word(i + 1) || is_among(tokens_[i + 1], "* ** & :: <"));
  }

  /// Whether the tokens that are kept end with a whole declarator, as `int a` or `f(void)` do.
  bool follows_declarator(std::string_view macro) const {
    const auto [last, second] = kept_;
    if (is_among(tokens_[last], "] override noexcept")) return true;
    if (tokens_[last] == "const") return tokens_[second] == ")";
    if (tokens_[last] == "}") return macro.starts_with("__");
    if (tokens_[last] == ")") return is_name(static_cast<size_t>(tokens_.all[last].partner) - 1);
    return is_name(last) && (is_type(second) || is_pointer(second) || tokens_[second] == ">") &&
           !(is_name(second) && macro.front() != '_' && is_macro_name(tokens_[second]));
  }

  /// `(__force a)` or `(a __force)`, where `next` follows the macro.
  bool is_in_cast(size_t next) const {
    if (tokens_[kept_[0]] == "(") return is_name(next) && tokens_[next + 1] == ")";
    return tokens_[kept_[1]] == "(" && is_name(kept_[0]) && tokens_[next] == ")";
  }

  /// The last token of a macro that only annotates a declaration: `int __init f()`, `API int a`,
  /// `int a GUARDED_BY(b);`.
  size_t annotation_end(size_t i) const {
    if (!bridge_.is_word(i) || !is_macro_name(tokens_[i])) return none;
    const bool has_arguments = tokens_[i + 1] == "(";
    const size_t next = has_arguments ? bridge_.step(i + 1) : i + 1;
    const bool ends = is_among(tokens_[next], "; = { , )");
    const bool is_inside = is_type(kept_[0]) || (is_pointer(kept_[0]) && !has_arguments);
    bool annotates = false;
    if (is_among(tokens_[kept_[0]], type_tags)) {
      annotates = is_name(next) && is_among(tokens_[next + 1], "{ : final");
    } else if (tokens_[i].starts_with("__") && is_in_cast(next)) {
      annotates = true;
    } else if (ends) {
      annotates = follows_declarator(tokens_[i]);
    } else if (is_inside) {
      annotates = bridge_.is_word(next) || (is_type(kept_[0]) && is_pointer(next));
    } else {
      annotates = starts_declaration(next);
    }
    return annotates ? next - 1 : none;
  }

  /// Its template is often made of macros. Returns its last token.
  size_t hide_assembly(size_t keyword) {
    size_t opener = keyword + 1;
    while (bridge_.is_word(opener)) ++opener;
    if (tokens_[opener] != "(" || bridge_.step(opener) == opener + 1) return keyword;
    const bool labels_declaration = tokens_[kept_[0]] == ")" || is_name(kept_[0]);
    const bool starts_line = tokens_.all[keyword].starts_line;
    bridge_.fill(keyword, bridge_.step(opener) - 1, labels_declaration && !starts_line ? ' ' : '_');
    return bridge_.step(opener) - 1;
  }

  /// `static DEFINE_LOCK(a);` becomes a call.
  void drop_storage(size_t name) {
    if (!is_macro_name(tokens_[name]) || !is_among(tokens_[bridge_.step(name + 1)], "; =")) return;
    for (size_t i = name - 1; is_among(tokens_[i], "static extern const"); --i) {
      bridge_.fill(i, i, ' ');
    }
  }

  /// `container_of(p, struct a, b)` gets a name in place of its type.
  void name_type_arguments(size_t opener) {
    const size_t closer = tokens_.all[opener].partner;
    size_t first = opener + 1;
    for (size_t i = first; i <= closer; i = bridge_.step(i)) {
      if (i < closer && tokens_[i] != ",") continue;
      const bool declares =
          is_macro_name(tokens_[opener - 1]) && bridge_.is_word(first) &&
          (bridge_.is_word(first + 1) || is_among(tokens_[first], built_in_types));
      if (i > first && (declares || is_bare_type(first, i - 1))) bridge_.fill(first, i - 1, '_');
      first = i + 1;
    }
  }

  bool is_bare_type(size_t first, size_t last) const {
    if (first == last) return is_among(tokens_[first], "+ - * / | & ^ < > <= >= == != || &&");
    for (size_t i = first; i <= last; ++i) {
      if (!bridge_.is_word(i) && !is_pointer(i)) return false;
    }
    return bridge_.is_word(first) && (is_pointer(last) || is_among(tokens_[last], built_in_types) ||
                                      is_among(tokens_[last - 1], type_tags));
  }

  /// `list_for_each(p, head) {` and a `MACRO(a)` that brings its own `;` get one.
  void end_statement(size_t name) {
    const size_t next = bridge_.step(name + 1);
    const bool starts = kept_[0] == none || is_among(tokens_[kept_[0]], "; { } ) : else");
    if (!starts || next == tokens_.all.size()) return;
    const std::string lower = ascii_lowercase(tokens_[name]);
    const bool is_loop =
        lower.find("for_each") != lower.npos || lower.find("foreach") != lower.npos;
    const bool has_block = tokens_[next] == "{" && bridge_.language.syntax.parser == Parser::c;
    const bool fills_line = is_macro_name(tokens_[name]) && tokens_.all[next].starts_line;
    const bool precedes_statement =
        bridge_.is_word(next) || is_among(tokens_[next], "{ } * ( # ++ --");
    if (!precedes_statement || !(is_loop || has_block || fills_line)) return;
    const size_t end = tokens_.all[next - 1].end;
    if (is_space(bridge_.text[end]) && tokens_[next] != "#") {
      bridge_.text[end] = ';';
    } else if (is_loop) {
      bridge_.fill(name, next - 1, ' ');
    }
  }

  Bridge& bridge_;
  const Tokens& tokens_;
  std::array<size_t, 2> kept_{none, none};  ///< The last two tokens that were not blanked.
};

}  // namespace

size_t count_hard_spots(std::string_view code, const Language& language) {
  if (!has_feature(&language, feature::directives)) return 0;
  const Document document("", code, &language);
  const Tokens& tokens = document.operands();
  const auto is_operand = [&](size_t i) {
    return i < tokens.all.size() &&
           (tokens.all[i].is_quoted ||
            (tokens.all[i].kind == Token::Kind::word && !is_keyword(&language, tokens[i])));
  };
  size_t count = 0;
  for (size_t i = 0; i < tokens.all.size(); ++i) {
    const std::string_view text = tokens[i];
    const uint32_t closer = tokens[i + 1] == "(" ? tokens.all[i + 1].partner : Token::none;
    const size_t next = closer == Token::none ? i + 1 : closer + 1;
    const bool is_odd_macro =
        tokens.all[i].kind == Token::Kind::word && is_macro_name(text) &&
        (is_operand(i - 1) || is_operand(next) || is_keyword(&language, tokens[next]) ||
         (closer != Token::none && is_among(tokens[next], "< ::")));
    if (is_odd_macro || is_among(text, "typename template operator ...") ||
        (is_among(text, ":: . ->") && tokens[i + 1] == "*")) {
      ++count;
    }
  }
  return count;
}

void bridge_macros(Bridge& bridge) { MacroBridge(bridge).run(); }

}  // namespace rewright::syntax
