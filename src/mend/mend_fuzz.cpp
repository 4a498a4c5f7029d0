#include "rewright/mend/link_check.h"
#include "rewright/mend/mend.h"
#include "rewright/text/encoding.h"
#include "testing/fuzz.h"

namespace rewright::testing {

/// Each `x` of a page becomes a text that the first byte chooses. Mends must then change nothing
/// but blanks and the marks that borders and underlines are made of.
void fuzz(std::string_view input) {
  constexpr std::string_view texts[] = {"", "yyyyyy", "日本", "\n", " ", "|", "\ty"};
  if (input.empty()) return;
  const DecodedText file(input.substr(1));
  if (!file.damage().empty()) return;
  const std::string_view text = file.text();
  EditSet edits;
  for (size_t at = text.find('x'); at != text.npos; at = text.find('x', at + 1)) {
    edits.add({at, at + 1},
              std::string(texts[static_cast<unsigned char>(input[0]) % std::size(texts)]));
  }
  const std::string edited = edits.apply(text);
  for (const std::string_view path : {"a.md", "a.rst", "a.py"}) {
    const syntax::Document before(path, text);
    const syntax::Document after(path, edited);
    for (const Edit& mend :
         mend::mend_structure({before, edits, after}, mend::Margin::is_kept).edits) {
      must_hold(mend.span.end <= edited.size());
      must_hold(mend.span.of(edited).find_first_not_of(" \t-=") == text.npos);
    }
    mend::changed_page({before, edits, after});
    mend::wrap({before, edits, after}, 20);
  }
}

}  // namespace rewright::testing
