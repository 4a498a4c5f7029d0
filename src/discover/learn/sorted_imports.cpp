#include <algorithm>
#include <utility>

#include "discover/learn/imports.h"
#include "discover/learn/tokens.h"
#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

/// Where one name of an import gives way to another, puts the new one in the old one's place.
bool undo_sorting_of_names(Stretch& stretch, const Excerpt& excerpt) {
  Tokens before = tokens_of(stretch.text);
  Tokens after = tokens_of(stretch.goal);
  if (before.size() != after.size() || distance(stretch.text, stretch.goal) <= 2) return false;
  std::ranges::sort(before);
  std::ranges::sort(after);
  Tokens changed;
  std::ranges::set_difference(before, after, std::back_inserter(changed));
  std::ranges::set_difference(after, before, std::back_inserter(changed));
  if (changed.size() != 2 || !std::ranges::all_of(changed, is_name) ||
      !imports_of(excerpt.path, stretch.text).modules.contains(std::string(changed[0])))
    return false;
  const auto old = static_cast<size_t>(changed[0].data() - stretch.text.data());
  stretch.goal = std::string(stretch.text).replace(old, changed[0].size(), changed[1]);
  return true;
}

}  // namespace

bool undo_sorting_of_imports(Excerpt& excerpt) {
  constexpr size_t most_lines = 10;
  std::vector<Stretch*> gone;
  std::vector<Stretch*> come;
  bool has_any = false;
  for (Stretch& stretch : excerpt.stretches) {
    if (stretch.text == stretch.goal || trim(stretch.text + stretch.goal).empty()) continue;
    if (stretch.text.empty() || stretch.goal.empty()) {
      (stretch.goal.empty() ? gone : come).push_back(&stretch);
    } else {
      has_any |= undo_sorting_of_names(stretch, excerpt);
    }
  }
  if (gone.empty() || come.empty()) return has_any;
  const auto keep_imports = [&](std::vector<Stretch*>& lines, const std::string& text) {
    const Statements all = imports_of(excerpt.path, text).statements;
    std::map<const Stretch*, std::string> names;
    for (const Stretch* one : lines) {
      const std::string line(trim(one->text + one->goal));
      const auto found = all.find(all.contains(line) ? line : "import " + line);
      if (found != all.end() && names.size() < most_lines) names[one] = found->second;
    }
    std::erase_if(lines, [&](const Stretch* one) { return !names.contains(one); });
    return names;
  };
  const auto old_names = keep_imports(gone, excerpt.text());
  const auto new_names = keep_imports(come, excerpt.goal());
  for (Stretch* old : gone) {
    const auto apart = [&](const Stretch* one) {
      const size_t far = distance(old->text, one->goal);
      return !old_names.at(old).empty() && old_names.at(old) == new_names.at(one)
                 ? std::min<size_t>(far, 1)
                 : far;
    };
    const auto nearest = std::ranges::min_element(come, {}, apart);
    if (nearest == come.end() || apart(*nearest) == 0 ||
        apart(*nearest) * 2 > tokens_of(old->text).size())
      continue;
    old->goal = std::exchange((*nearest)->goal, "");
    come.erase(nearest);
    has_any = true;
  }
  return has_any;
}

}  // namespace rewright::discover::learning
