#include "discover/learn/tally.h"

#include <algorithm>
#include <utility>

#include "discover/learn/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

size_t count_lines(std::string_view text) {
  return static_cast<size_t>(std::count(text.begin(), text.end(), '\n'));
}

std::string describe(const Stretch& stretch) {
  if (trim(stretch.text) == trim(stretch.goal)) return "a change of white space";
  if (stretch.text.empty()) return "added " + in_quotes(trim(stretch.goal));
  if (stretch.goal.empty()) return "removed " + in_quotes(trim(stretch.text));
  // Long lines are shown from shortly before the change.
  constexpr size_t lead_in = 12;
  const size_t same = narrowed(stretch.text, {{0, stretch.text.size()}, stretch.goal}).span.begin;
  const size_t start = skip_back_while(stretch.text, same - std::min(same, lead_in), is_name_byte);
  return in_quotes(trim(stretch.text.substr(start))) + " to " +
         in_quotes(trim(stretch.goal.substr(start)));
}

/// Where the result is not the goal, as ranges of the goal's lines.
std::vector<Difference> faults_of(std::string_view result, std::string_view goal) {
  const Tokens got = split_lines(result);
  const Tokens wanted = split_lines(goal);
  if (got.size() != wanted.size()) return differences(got, wanted);
  std::vector<Difference> faults;
  for (size_t line = 0; line < got.size(); ++line) {
    if (got[line] != wanted[line]) faults.push_back({{line, line + 1}, {line, line + 1}});
  }
  return faults;
}

}  // namespace

void add_to_tally(const Excerpt& excerpt, std::string_view result, Lesson& lesson) {
  const std::vector<Difference> faults = faults_of(result, excerpt.goal());
  std::vector<bool> is_blamed(faults.size());
  size_t next = 0;
  size_t old_line = excerpt.first_line;
  Span lines;
  for (const Stretch& stretch : excerpt.stretches) {
    lines = {lines.end, lines.end + count_lines(stretch.goal)};
    const size_t line = std::exchange(old_line, old_line + count_lines(stretch.text));
    if (stretch.text == stretch.goal) continue;
    while (next < faults.size() && faults[next].to.end < lines.begin) ++next;
    bool is_missed = false;
    for (size_t at = next; at < faults.size() && faults[at].to.begin <= lines.end; ++at) {
      const Difference& fault = faults[at];
      const bool has_spare_lines = fault.from.size() > fault.to.size();
      if (fault.to.overlaps(lines) || (lines.empty() && has_spare_lines) || fault.to.empty()) {
        is_missed = is_blamed[at] = true;
      }
    }
    ++lesson.edits;
    if (is_missed) {
      lesson.unexplained.push_back({excerpt.path, line, describe(stretch)});
    } else {
      ++lesson.reproduced;
    }
  }
  lesson.overreach += static_cast<size_t>(std::count(is_blamed.begin(), is_blamed.end(), false));
}

}  // namespace rewright::discover::learning
