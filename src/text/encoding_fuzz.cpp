#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"
#include "testing/fuzz.h"

namespace rewright::testing {

/// What to replace and with what, a line each with `|` for a line end, then a file.
void fuzz(std::string_view input) {
  std::string old(take_line(input));
  std::string fresh(take_line(input));
  for (std::string* text : {&old, &fresh}) std::replace(text->begin(), text->end(), '|', '\n');

  const std::string shown = printable(input);
  must_hold(is_valid_utf8(shown) && !is_one_of('\x1b', shown) && !is_one_of('\n', shown));

  const DecodedText file(input);
  const std::string_view text = file.text();
  must_hold(is_valid_utf8(text) && !is_one_of('\r', text));
  if (!file.damage().empty() || old.empty() || !is_valid_utf8(old) || !is_valid_utf8(fresh) ||
      is_one_of('\r', fresh) || !file.can_hold(fresh)) {
    return;
  }
  EditSet edits;
  for (size_t at = text.find(old); at != text.npos; at = text.find(old, at + old.size())) {
    edits.add({at, at + old.size()}, fresh);
  }
  const std::string bytes = file.encode(edits).apply(input);
  const DecodedText edited(bytes);
  const std::string expected = edits.apply(text);
  // An edit can leave bytes that read in another way: a new BOM, or a lone CR next to an LF.
  const bool reads_alike = edited.encoding() == file.encoding() &&
                           !file.for_display(expected).starts_with("\xEF\xBB\xBF") &&
                           !(is_one_of('\r', input) && expected.find("\n\n") != expected.npos);
  must_hold(!reads_alike || edited.text() == expected);
}

}  // namespace rewright::testing
