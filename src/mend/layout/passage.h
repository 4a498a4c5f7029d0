#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {

/// Whose rules say what is markup.
enum class Dialect : uint8_t { markdown, rst, text, comment, docstring };

struct PassageLine {
  Span whole;  ///< Without its LF.
  Span text;   ///< After any comment marker, and before any closing marker or quotes.
  /// What stands for the part before `text` on a new line.
  std::string margin;
  /// It holds code, or something else that wrapping must neither take from nor add to.
  bool frozen = false;
  bool is_markup = false;  ///< It is part of a block whose line breaks carry meaning.
};

/// One block comment, run of line comments or docstring, or a whole file of prose.
struct Passage {
  Dialect dialect = Dialect::comment;
  std::vector<PassageLine> lines;
  bool starts_after_opener = false;  ///< Its first line has the `/*`.
};

/// The passages that hold any of `lines`, which are in order.
std::vector<Passage> passages_holding(const syntax::Document& document,
                                      const std::vector<Span>& lines);

}  // namespace rewright::mend
