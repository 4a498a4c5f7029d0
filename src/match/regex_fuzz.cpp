#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "testing/fuzz.h"

namespace rewright::testing {
namespace {

bool has_literal(std::string_view bytes, const match::Literal& literal) {
  const auto same = [&](char a, char b) {
    return literal.ignore_case ? ascii_lower(a) == ascii_lower(b) : a == b;
  };
  return std::search(bytes.begin(), bytes.end(), literal.text.begin(), literal.text.end(), same) !=
         bytes.end();
}

}  // namespace

/// A regex on the first line, then a file. The prefilter must let in every file that matches.
void fuzz(std::string_view input) {
  constexpr size_t longest = 48;  // Runaway searches take their whole budget, and find nothing new.
  const std::string_view pattern = take_line(input);
  const DecodedText file(input);
  if (pattern.size() > longest || input.size() > longest || has_utf16_bom(input)) return;
  try {
    const match::Regex regex(pattern, {.ignore_case = input.size() % 2 == 1});
    const match::Needles needles = regex.needles();
    if (needles.takes_every_file() || !regex.is_found_in(file.text())) return;
    must_hold(std::ranges::any_of(needles.literals(), [&](const match::Literal& literal) {
      return has_literal(input, literal);
    }));
  } catch (const Error&) {
    // A bad regex is the user's to hear of.
  }
}

}  // namespace rewright::testing
