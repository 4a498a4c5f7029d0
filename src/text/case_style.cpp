#include "rewright/text/case_style.h"

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright {
namespace {

/// `offset` is inside a run of letters and digits.
bool starts_new_part(std::string_view name, size_t offset) {
  const Character here = character_at(name, offset);
  if (!is_uppercase(here.code)) return false;
  const Character after = character_at(name, offset + here.size);
  const Character before = character_before(name, offset);
  if (is_uppercase(before.code)) {
    // The s of `userIDs` is a plural, not the rest of a word.
    const bool is_plural =
        after.code == 's' && !is_lowercase(character_at(name, offset + here.size + 1).code);
    return is_lowercase(after.code) && !is_plural;
  }
  return true;
}

}  // namespace

std::vector<std::string_view> name_parts(std::string_view name) {
  std::vector<std::string_view> parts;
  size_t begin = 0;
  for (size_t offset = 0; offset <= name.size();) {
    const Character here = character_at(name, offset);
    const bool separates = here.code == '_' || !is_word_character(here.code);
    if (separates || starts_new_part(name, offset)) {
      if (offset > begin) parts.push_back(name.substr(begin, offset - begin));
      begin = separates ? offset + here.size : offset;
    }
    if (here.size == 0) break;
    offset += here.size;
  }
  return parts;
}

std::string restyle(std::string_view name, CaseStyle style) {
  const auto is_underscore = [](char c) { return c == '_'; };
  const size_t begin = skip_while(name, 0, is_underscore);
  if (begin == name.size()) return std::string(name);

  std::string styled(begin, '_');
  bool first = true;
  for (const std::string_view part : name_parts(name)) {
    if (!first && style == CaseStyle::snake) styled += '_';
    if (!first && style == CaseStyle::kebab) styled += '-';
    const bool has_capital = style == CaseStyle::pascal || (style == CaseStyle::camel && !first);
    styled += has_capital ? capitalize(to_lowercase(part)) : to_lowercase(part);
    first = false;
  }
  return styled.append(name.substr(skip_back_while(name, name.size(), is_underscore)));
}

}  // namespace rewright
