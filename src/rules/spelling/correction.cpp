#include "rules/spelling/correction.h"

#include <fmt/format.h>

#include "rewright/rules/prose.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"

namespace rewright::rules::spelling {
namespace {

std::string in_case_of(std::string_view found, const Entry& entry) {
  const std::string_view correction = entry.correction();
  if (found == entry.word()) return std::string(correction);
  const std::string lower = to_lowercase(found);
  if (found != lower && found == to_uppercase(found) && count_characters(found) > 1) {
    return to_uppercase(correction);
  }
  // Capitals inside a correction, as in "macOS", are its own.
  std::string plain = to_lowercase(correction);
  if (correction != plain && correction != capitalize(plain) && correction != to_uppercase(plain)) {
    return std::string(correction);
  }
  if (is_uppercase(character_at(found, 0).code)) return capitalize(correction);
  // So is a first capital, as in "February", unless the entry has it on both sides.
  const bool on_both_sides =
      is_uppercase(character_at(entry.word(), 0).code) && to_lowercase(entry.word()) != plain;
  return on_both_sides ? plain : std::string(correction);
}

}  // namespace

std::string correction_for(std::string_view found, const Entry& entry) {
  std::string correction = in_case_of(found, entry);
  if (found.find(curly_apostrophe) == std::string_view::npos ||
      entry.word().find(curly_apostrophe) != std::string_view::npos) {
    return correction;
  }
  return join(split(correction, '\''), curly_apostrophe);
}

std::string advice_for(std::string_view found, std::string_view listed) {
  std::vector<std::string_view> pieces = split(listed, ',');
  const std::string_view reason = trim(pieces.back());
  pieces.pop_back();
  std::vector<std::string> choices;
  for (const std::string_view piece : pieces) {
    if (!trim(piece).empty()) choices.push_back(in_quotes(trim(piece)));
  }
  std::string advice = fmt::format("{} may be {}", in_quotes(found),
                                   choices.empty() ? "misspelled" : join(choices, " or "));
  if (!reason.empty()) advice += fmt::format(" ({})", reason);
  return advice;
}

}  // namespace rewright::rules::spelling
