#pragma once

#include <string>
#include <string_view>

#include "rewright/syntax/tokens.h"

// Bridges over the gaps in the grammars: rewrites that keep every offset.
namespace rewright::syntax {

/// The text with what its grammar lacks turned into the nearest thing that it has.
std::string bridged(std::string_view text, const Language& language);
/// Whether the grammar may read the text wrongly without an error, unless it is bridged.
bool is_misread(std::string_view text, const Language& language);

/// A text's tokens, and the copy that is being rewritten.
struct Bridge {
  const Language& language;
  const Tokens& tokens;
  std::string text;

  /// Writes over the tokens from `first` to `last`, and what lies between them.
  void fill(size_t first, size_t last, char byte);
  bool is_word(size_t index) const {
    return index < tokens.all.size() && tokens.all[index].kind == Token::Kind::word;
  }
  /// The token after this one, or after its closer if it has one.
  size_t step(size_t index) const {
    const uint32_t partner = tokens.all[index].partner;
    return (partner != Token::none && partner > index ? partner : index) + 1;
  }
};

void bridge_macros(Bridge& bridge);

}  // namespace rewright::syntax
