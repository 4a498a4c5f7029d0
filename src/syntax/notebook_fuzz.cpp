#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/unicode.h"
#include "testing/fuzz.h"

namespace rewright::testing {
namespace {

/// Replaces a stretch of each cell, and checks that the notebook then reads as it should.
void check_edits(std::string_view json, size_t begin, size_t size, std::string_view text) {
  const syntax::Document notebook("a.ipynb", json);
  for (size_t index = 0; index < notebook.embedded().size(); ++index) {
    const syntax::Embedded& cell = notebook.embedded()[index];
    const auto start_of_character = [&](size_t at) {
      return skip_while(cell.text(), std::min(at, cell.text().size()), is_continuation_byte);
    };
    const Edit edit{{start_of_character(begin), start_of_character(begin + size)},
                    std::string(text)};
    must_hold(cell.to_inner(cell.to_host(edit.span).begin) == edit.span.begin);
    EditSet inner;
    inner.add(edit.span, edit.text);
    EditSet outer;
    for (Edit& encoded : cell.encode_in_json({edit}))
      outer.add(encoded.span, std::move(encoded.text));

    const std::string edited = outer.apply(json);
    const syntax::Document after("a.ipynb", edited);
    must_hold(after.damage().empty());
    // A carriage return of its own may come to stand before a line feed, and so join it.
    if (is_one_of('\r', cell.text())) continue;
    must_hold(after.embedded()[index].text() == inner.apply(cell.text()));
  }
}

}  // namespace

/// The input is tried as a whole notebook, and as the source of one. Its first bytes choose an
/// edit.
void fuzz(std::string_view input) {
  constexpr std::string_view texts[] = {"", "a", "\n", "\"\\\t\n", "é😀/<", "a\nb"};
  if (input.size() < 3) return;
  const auto number = [&](size_t at) { return static_cast<unsigned char>(input[at]); };
  const DecodedText file(input.substr(3));
  if (!file.damage().empty()) return;
  const std::string wrapped =
      R"({"cells": [{"cell_type": "code", "source": )" + std::string(file.text()) + "}]}";
  for (const std::string_view json : {file.text(), std::string_view(wrapped)}) {
    check_edits(json, number(0) % 16, number(1) % 16, texts[number(2) % std::size(texts)]);
  }
}

}  // namespace rewright::testing
