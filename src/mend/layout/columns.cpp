#include "mend/layout/columns.h"

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::mend {

std::string_view indentation_of(std::string_view text) {
  return text.substr(0, skip_while(text, 0, is_blank));
}

std::string blanked(std::string_view margin, std::string_view rest, std::string_view kept) {
  std::string lead(margin);
  size_t filled = column_after(0, margin);
  size_t column = filled;
  for (size_t at = 0; at < rest.size();) {
    const std::string_view character = rest.substr(at, character_at(rest, at).size);
    const size_t next = column_after(column, character);
    if (character == "\t") {
      lead.append(next / tab_stop - filled / tab_stop, '\t');
      filled = next;
    } else if (is_one_of(character[0], kept)) {
      lead.append(column - filled, ' ').append(character);
      filled = next;
    }
    column = next;
    at += character.size();
  }
  return lead.append(column - filled, ' ');
}

}  // namespace rewright::mend
