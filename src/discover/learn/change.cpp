#include "discover/learn/change.h"

#include <algorithm>
#include <unordered_set>

#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

std::string spelled(const Tokens& tokens, Span range) {
  std::string text;
  for (size_t index = range.begin; index < range.end; ++index) text += tokens[index];
  return text;
}

}  // namespace

TokenChange::TokenChange(const Stretch& stretch)
    : from(tokens_of(stretch.text)), to(tokens_of(stretch.goal)), parts(differences(from, to)) {}

std::string TokenChange::old_text(Span range) const { return spelled(from, range); }
std::string TokenChange::new_text(Span range) const { return spelled(to, range); }

Difference TokenChange::window(Span range) const {
  Difference window{range, range};
  for (const Difference& part : parts) {
    if (part.from.begin > window.from.end) break;
    const bool is_before =
        part.from.end < range.begin || (part.from.end == range.begin && !part.from.empty());
    if (is_before) {
      window.to.begin = range.begin - part.from.end + part.to.end;
    } else if (part.from.begin == window.from.end && !part.from.empty()) {
      break;
    } else if (part.from.begin < range.begin) {
      window.from.begin = part.from.begin;
      window.to.begin = part.to.begin;
    }
    window.from.end = std::max(window.from.end, part.from.end);
    window.to.end = window.from.end - part.from.end + part.to.end;
  }
  return window;
}

std::vector<std::pair<Difference, size_t>> TokenChange::windows() const {
  constexpr size_t most_parts = 6;
  constexpr size_t most_before = 4;
  constexpr size_t most_after = 3;
  std::vector<std::pair<Difference, size_t>> found;
  const size_t count = std::min(parts.size(), most_parts);
  for (size_t first = 0; first < count; ++first) {
    for (size_t last = first; last < count; ++last) {
      const Difference core{{parts[first].from.begin, parts[last].from.end},
                            {parts[first].to.begin, parts[last].to.end}};
      const size_t floor = first == 0 ? 0 : parts[first - 1].from.end;
      const size_t ceiling = last + 1 == parts.size() ? from.size() : parts[last + 1].from.begin;
      for (size_t left = 0; left <= std::min(most_before, core.from.begin - floor); ++left) {
        for (size_t right = 0; right <= std::min(most_after, ceiling - core.from.end); ++right) {
          found.push_back({{{core.from.begin - left, core.from.end + right},
                            {core.to.begin - left, core.to.end + right}},
                           left + right});
        }
      }
    }
  }
  return found;
}

std::string needle_in(std::string_view text) {
  std::string_view longest;
  for (const std::string_view part : name_parts(text)) {
    if (part.size() > longest.size() && is_ascii(part)) longest = part;
  }
  return ascii_lowercase(longest.empty() ? trim(text).substr(0, 1) : longest);
}

std::vector<Guess> guesses_for(const Stretch& stretch) {
  constexpr size_t longest_stretch = 4000;
  std::vector<Guess> guesses;
  if (stretch.text.empty() || stretch.text.size() + stretch.goal.size() > longest_stretch) {
    return guesses;
  }
  const TokenChange change(stretch);
  if (stretch.goal.starts_with(stretch.text)) {
    guess_added_lines(stretch, guesses);
  } else if (stretch.goal.empty()) {
    guess_regexes(change, guesses);
  } else {
    guess_regexes(change, guesses);
    guess_literals(change, guesses);
    guess_patterns(change, guesses);
  }
  std::unordered_set<std::string> seen;
  std::erase_if(guesses, [&](const Guess& guess) {
    return guess.from.empty() || !is_valid_utf8(guess.from) || !is_valid_utf8(guess.to) ||
           !seen.insert(guess.key()).second;
  });
  return guesses;
}

}  // namespace rewright::discover::learning
