#include "discover/learn/weigh.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "discover/learn/file_kinds.h"
#include "discover/learn/generalise.h"
#include "discover/learn/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

/// How much of the diff, in percent, the rules must explain before this one is believed.
size_t share_needed(const LearnedRule& rule, size_t files) {
  if (rule.edits == 1) return 66;
  if (rule.edits >= 10 && files >= 3) return rule.is_distinctive ? 15 : 35;
  return rule.kind == LearnedRule::Kind::word && rule.is_distinctive && files > 1 ? 30 : 50;
}

/// Whether a stretch has met its goal. Lines that go have only where those around them have too,
/// since something may have taken their place.
bool is_finished(const Excerpt& excerpt, size_t index) {
  const std::vector<Stretch>& all = excerpt.stretches;
  return std::ranges::all_of(std::array{-1, 1}, [&](int step) {
    size_t at = index;
    while (at < all.size() && all[at].text.empty() && all[at].goal.empty()) at += step;
    return at >= all.size() || distance(trim(all[at].text), trim(all[at].goal)) == 0;
  });
}

/// A sentence that is reworded alike in a few places falls into several phrases.
bool is_piece_of_a_sentence(const std::vector<LearnedRule>& rules,
                            const std::vector<Support>& supports, size_t index) {
  const LearnedRule& rule = rules[index];
  const auto is_shared = [&](const StretchId& place) {
    return std::ranges::count_if(supports, [&](const Support& one) {
             return std::ranges::count(one.places, place) > 0;
           }) > 1;
  };
  return rule.edits <= 3 && rule.kind != LearnedRule::Kind::pattern &&
         is_one_of(' ', rule.pairs[0].second) &&
         std::ranges::all_of(supports[index].places, is_shared);
}

/// How many edits each rule of that kind makes, the most first, and then a zero.
std::vector<size_t> edits_by_kin(const std::vector<LearnedRule>& rules,
                                 const std::vector<Support>& supports, const std::string& kind) {
  std::vector<size_t> edits = {0};
  for (size_t index = 0; index < rules.size(); ++index) {
    if (supports[index].kind == kind) edits.push_back(rules[index].edits);
  }
  std::ranges::sort(edits, std::greater());
  return edits;
}

/// Where no rule makes a third of the edits of one kind, and no two make half, the author chose
/// them by something that no rule sees.
bool is_one_of_many(const LearnedRule& rule, const std::vector<size_t>& by_kin, size_t all) {
  return rule.kind != LearnedRule::Kind::url && rule.kind != LearnedRule::Kind::word &&
         by_kin[0] * 3 < all && (by_kin[0] + by_kin[1]) * 2 < all;
}

}  // namespace

DiffSize size_of(const std::vector<Excerpt>& excerpts) {
  DiffSize size;
  std::set<std::string_view> paths;
  for (const Excerpt& excerpt : excerpts) {
    paths.insert(excerpt.path);
    // An entry in the changelog goes with any commit.
    if (!kept_part_of(excerpt.path).empty() && excerpts.size() > 1) continue;
    size_t run = 0;
    for (const Stretch& stretch : excerpt.stretches) {
      // A block of new or removed lines counts for little more than one edit.
      run = stretch.text.empty() || stretch.goal.empty() ? run + 1 : 0;
      const size_t added = count_line_feeds(stretch.goal) -
                           std::min(count_line_feeds(stretch.goal), count_line_feeds(stretch.text));
      if (distance(stretch.text, stretch.goal) == 0 || trim(stretch.text) == trim(stretch.goal))
        continue;
      ++size.changed_lines;
      size.edits += (run > 3 ? 0 : 1) + added / 4;
    }
  }
  size.files = paths.size();
  return size;
}

void weigh_rules(std::vector<LearnedRule>& rules, const std::vector<Support>& supports,
                 const std::vector<Excerpt>& excerpts, const DiffSize& size) {
  std::set<StretchId> explained;
  size_t by_lines = 0;
  for (size_t index = 0; index < rules.size(); ++index) {
    const Support& support = supports[index];
    const auto whole = std::ranges::count_if(support.places, [&](const StretchId& place) {
      return is_finished(excerpts[place.first], place.second);
    });
    const std::vector<size_t> by_kin = edits_by_kin(rules, supports, support.kind);
    rules[index].kin = std::reduce(by_kin.begin(), by_kin.end());
    // Pruning sees to those.
    if (rules[index].doubt == drops_import) by_lines += support.places.size();
    if (!rules[index].doubt.empty()) continue;
    if (whole * 2 < std::ssize(support.places) || is_piece_of_a_sentence(rules, supports, index)) {
      rules[index].doubt = "the diff changes more than this in most of its lines";
    } else if (is_one_of_many(rules[index], by_kin, support.edits_of_kind)) {
      rules[index].doubt = only_lists;
    } else if (support.is_for_lines) {
      by_lines += support.places.size();
    } else {
      explained.insert(support.places.begin(), support.places.end());
    }
  }
  for (size_t index = 0; index < rules.size(); ++index) {
    LearnedRule& rule = rules[index];
    const Support& support = supports[index];
    std::set<std::string_view> paths;
    for (const StretchId& place : support.places) paths.insert(excerpts[place.first].path);
    const size_t percent_needed = share_needed(rule, paths.size());
    const bool is_local = paths.size() == 1 && size.files > 2;
    if (!rule.doubt.empty()) continue;
    if (support.is_for_lines && !explained.empty() && rule.edits <= explained.size()) {
      rule.doubt = "it may be needed only where another rule acts";
    } else if (support.is_for_lines ? (by_lines + explained.size()) * 4 < size.changed_lines * 3
                                    : explained.size() * 100 < size.edits * percent_needed) {
      rule.doubt = "most of the diff follows no rule, so this may be chance";
    } else if (!rule.is_distinctive && rule.edits * (is_local ? 5 : 50) < size.edits) {
      rule.doubt = "it is rare in the diff, and may be meant only there";
    }
  }
}

}  // namespace rewright::discover::learning
