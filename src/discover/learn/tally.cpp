#include "discover/learn/tally.h"

#include <algorithm>

#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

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

bool is_joined(const Stretch& stretch) { return stretch.text.empty() && stretch.goal.empty(); }

/// The end of the stretches from `first` that are judged as one, and whether they met their goal.
/// Neighbours that miss it singly may meet it together, as when a word moves down.
std::pair<size_t, bool> verdict_from(const Excerpt& original, const Excerpt& result, size_t first) {
  constexpr size_t most_together = 8;
  const std::vector<Stretch>& stretches = result.stretches;
  const auto end_of = [&](size_t index) {
    // A line that was rightly dropped is empty too, and stands for itself.
    for (++index; index < stretches.size() && is_joined(stretches[index]) &&
                  !original.stretches[index].goal.empty();) {
      ++index;
    }
    return index;
  };
  Stretch joined;
  for (size_t at = first; at < std::min(stretches.size(), first + most_together); at = end_of(at)) {
    joined.text += stretches[at].text;
    joined.goal += stretches[at].goal;
    if (joined.text == joined.goal) return {end_of(at), true};
  }
  return {end_of(first), false};
}

/// A line that both add, as an import, counts wherever each puts it.
void forget_new_lines(const Excerpt& original, Excerpt& result) {
  const std::string old_text = '\n' + original.text();
  const auto erase = [&](std::string Stretch::*side, const std::string& line) {
    return std::ranges::any_of(result.stretches, [&](Stretch& stretch) {
      const size_t at = ('\n' + stretch.*side).find('\n' + line);
      if (at != line.npos) (stretch.*side).erase(at, line.size());
      return at != line.npos;
    });
  };
  for (const Stretch& stretch : original.stretches) {
    if (!stretch.text.empty() || old_text.find('\n' + stretch.goal) != old_text.npos) continue;
    if (!trim(stretch.goal).empty() && erase(&Stretch::text, stretch.goal))
      erase(&Stretch::goal, stretch.goal);
  }
}

}  // namespace

void add_to_tally(const Excerpt& excerpt, Excerpt result, Lesson& lesson) {
  forget_new_lines(excerpt, result);
  size_t line = excerpt.first_line;
  for (size_t index = 0; index < excerpt.stretches.size();) {
    const auto [end, is_met] = verdict_from(excerpt, result, index);
    const size_t edits_before = lesson.edits;
    for (; index < end; ++index) {
      const Stretch& stretch = excerpt.stretches[index];
      if (stretch.text != stretch.goal) {
        ++lesson.edits;
        lesson.reproduced += is_met ? 1 : 0;
        if (!is_met) lesson.unexplained.push_back({excerpt.path, line, describe(stretch)});
      }
      line += count_line_feeds(stretch.text);
    }
    if (!is_met && lesson.edits == edits_before) ++lesson.overreach;
  }
}

}  // namespace rewright::discover::learning
