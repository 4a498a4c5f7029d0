#pragma once

#include <cstdint>
#include <string_view>

#include "rewright/syntax/scope.h"
#include "rewright/text/span.h"

namespace rewright::rules {

/// Where sentences are written: docs, without the code and strings of their samples.
constexpr syntax::ScopeFilter prose_scope{syntax::scope::docs,
                                          syntax::scope::code | syntax::scope::string};

constexpr std::string_view curly_apostrophe = "\xE2\x80\x99";

/// What a run of letters is, going by the characters around it.
enum class WordKind : uint8_t {
  word,     ///< A word of a sentence.
  name,     ///< A name, or a part of one: `max_size`, `size()`, `--size`.
  address,  ///< In a URL, an e-mail address or a path.
  noise,    ///< In a hash, base64, a number or an escape, or only a piece of a word.
};

/// Tells the words of prose in a text from what only looks like them. It knows no language and
/// lexes nothing. Asked in rising order, it takes time linear in the text.
class WordClassifier {
 public:
  explicit WordClassifier(std::string_view text) : text_(text) {}

  /// After an escape such as `\n`, a word is judged as if it followed a space.
  WordKind kind_of(Span letters);
  /// Why something that stands as a word may be none after all, or empty.
  std::string_view doubt_about(Span word);
  /// Whether it has a capital, in a line that credits people.
  bool may_be_someones_name(Span word);
  /// Whether the words around it are those of another language than English.
  bool is_in_foreign_text(Span word) { return passage_around(word).is_foreign; }
  /// Whether it is one of two words around a slash, which may or may not be a path.
  bool may_be_in_path(Span word) { return cluster_around(word).may_be_path; }
  /// Whether its line says `codespell:ignore`.
  bool is_ignored(Span word);

 private:
  /// A stretch without white space or quotes.
  struct Token {
    Span span;
    size_t url_begin = 0;  ///< Its end when it holds no URL.
  };

  /// A stretch of the characters that paths, addresses and base64 are made of.
  struct Cluster {
    Span span;
    WordKind kind = WordKind::word;
    bool may_be_path = false;
  };

  struct Line {
    Span span;
    bool is_ignored = false;
    bool names_people = false;
    bool is_code = false;
  };

  /// A few lines' worth of text.
  struct Passage {
    Span span;
    bool is_foreign = false;
  };

  const Token& token_around(Span word);
  const Cluster& cluster_around(Span word);
  const Line& line_of(Span word);
  const Passage& passage_around(Span word);

  std::string_view text_;
  Token token_;
  Cluster cluster_;
  Line line_;
  Passage passage_;
};

/// Whether the word is written as acronyms and proper names are: in capitals among words that are
/// not, or with a capital in the middle of a sentence.
bool is_set_off_by_case(std::string_view text, Span word);

/// Whether the letters directly follow an escape such as `\n`.
bool follows_escape(std::string_view text, Span letters);

}  // namespace rewright::rules
