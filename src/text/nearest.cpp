#include "rewright/text/nearest.h"

#include <algorithm>
#include <numeric>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright {

size_t slip_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> two_back(b.size() + 1);
  std::vector<size_t> one_back(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(one_back);
    one_back.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min(
          {one_back[j] + 1, row[j - 1] + 1, one_back[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string_view nearest(std::string_view typed, const std::vector<std::string_view>& choices) {
  constexpr size_t longest_name = 200;
  if (typed.size() > longest_name) return {};
  const std::string lower = ascii_lowercase(typed);
  std::string_view best;
  size_t fewest = std::max<size_t>(1, (typed.size() + 1) / 3) + 1;
  for (const std::string_view choice : choices) {
    const size_t slips = slip_distance(lower, ascii_lowercase(choice.substr(0, longest_name)));
    if (slips < fewest) {
      fewest = slips;
      best = choice;
    }
  }
  if (!best.empty() || typed.size() < 3) return best;
  const auto extended = std::ranges::find_if(choices, [&](std::string_view choice) {
    return choice.starts_with(lower) || (choice.size() >= 4 && lower.starts_with(choice));
  });
  return extended == choices.end() ? std::string_view() : *extended;
}

std::string suggest_choice(std::string_view typed, const std::vector<std::string_view>& choices) {
  if (const std::string_view best = nearest(typed, choices); !best.empty()) {
    return "did you mean " + in_quotes(best) + "?";
  }
  if (choices.empty()) return "there are none to choose from";
  return "choose from " + abbreviate(join(choices, ", "), 400);
}

}  // namespace rewright
