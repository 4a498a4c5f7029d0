#include "mend/syntax_check/blame.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

/// What bears on an edit's syntax: where it stands, and the marks in and beside it.
std::string likeness(const syntax::Document& before, const Edit& edit) {
  const std::string_view text = before.text();
  const syntax::Region* region = before.region_at(edit.span.begin);
  std::string key(1, region == nullptr ? '\0' : text[region->span.begin]);
  const auto add = [&](char c) {
    if (!is_name_byte(c)) key += c;
  };
  add(byte_at(text, edit.span.begin - 1));
  std::ranges::for_each(edit.text, add);
  add(byte_at(text, edit.span.end));
  return key;
}

}  // namespace

class Blame::Search {
 public:
  Search(Blame& blame, const Trial& trial) : blame_(blame), trial_(trial) {}

  std::vector<SyntaxBreak> run(const EditIndexes& suspects, const std::string& problem) {
    halve(suspects, problem);
    clear_partners();
    clear_all_but_one();
    clear_lookalikes();
    return std::move(failed_);
  }

 private:
  using Indexes = std::span<const size_t>;

  bool can_try() const { return blame_.allowance_ >= trial_.cost; }

  /// Clears the edits if they work beside those that are cleared.
  Failure try_to_clear(Indexes more) {
    blame_.allowance_ -= std::min(blame_.allowance_, trial_.cost);
    EditIndexes made;
    std::ranges::merge(cleared_, more, std::back_inserter(made));
    Failure problem = trial_.run(made);
    if (!problem) cleared_ = std::move(made);
    return problem;
  }

  void halve(Indexes suspects, const std::string& problem) {
    if (suspects.size() == 1) return failed_.push_back({suspects.front(), problem});
    const size_t half = suspects.size() / 2;
    for (const Indexes part : {suspects.first(half), suspects.subspan(half)}) {
      if (!can_try()) {
        for (const size_t edit : part) untried_.push_back({edit, problem});
      } else if (const Failure own = try_to_clear(part)) {
        halve(part, *own);
      }
    }
  }

  /// An opening tag or bracket fails without the edit that closes it.
  void clear_partners() {
    constexpr size_t farthest_partner = 3;
    std::vector<SyntaxBreak> open;
    for (SyntaxBreak& next : failed_) {
      bool is_cleared = false;
      for (size_t back = 1; back <= std::min(open.size(), farthest_partner) && can_try(); ++back) {
        const auto partner = open.end() - static_cast<std::ptrdiff_t>(back);
        is_cleared = !try_to_clear(EditIndexes{partner->edit, next.edit});
        if (!is_cleared) continue;
        open.erase(partner);
        break;
      }
      if (!is_cleared) open.push_back(std::move(next));
    }
    failed_ = std::move(open);
  }

  /// For edits that work only in threes or more.
  void clear_all_but_one() {
    constexpr size_t most_edits = 12;
    if (failed_.size() < 2 || failed_.size() > most_edits) return;
    for (size_t kept = 0; kept < failed_.size() && can_try(); ++kept) {
      EditIndexes others;
      for (const SyntaxBreak& one : failed_) {
        if (one.edit != failed_[kept].edit) others.push_back(one.edit);
      }
      if (!try_to_clear(others)) failed_ = {failed_[kept]};
    }
  }

  void clear_lookalikes() {
    constexpr size_t most_trials = 24;
    std::map<std::string, std::vector<SyntaxBreak>> by_likeness;
    for (SyntaxBreak& one : untried_) {
      by_likeness[likeness(blame_.before_, blame_.edits_[one.edit])].push_back(std::move(one));
    }
    std::vector<std::vector<SyntaxBreak>> groups;
    groups.reserve(by_likeness.size());
    for (auto& [key, group] : by_likeness) groups.push_back(std::move(group));
    std::ranges::stable_sort(groups, std::greater(), &std::vector<SyntaxBreak>::size);
    for (size_t i = 0; i < groups.size(); ++i) {
      EditIndexes group;
      for (const SyntaxBreak& one : groups[i]) group.push_back(one.edit);
      if (i < most_trials && !try_to_clear(group)) continue;
      std::ranges::move(groups[i], std::back_inserter(failed_));
    }
  }

  Blame& blame_;
  const Trial& trial_;
  EditIndexes cleared_;
  std::vector<SyntaxBreak> failed_;
  std::vector<SyntaxBreak> untried_;
};

Blame::Blame(const syntax::Document& before, const EditSet& edits)
    : before_(before), edits_(edits), allowance_(16 * before.text().size() + 64'000'000) {}

void Blame::find(const EditIndexes& suspects, const std::string& problem, const Trial& trial) {
  std::ranges::move(Search(*this, trial).run(suspects, problem), std::back_inserter(breaks_));
}

EditIndexes Blame::cleared() const {
  std::vector<bool> is_blamed(edits_.size());
  for (const SyntaxBreak& one : breaks_) is_blamed[one.edit] = true;
  EditIndexes all;
  for (size_t i = 0; i < edits_.size(); ++i) {
    if (!is_blamed[i]) all.push_back(i);
  }
  return all;
}

std::vector<SyntaxBreak> Blame::take() {
  std::ranges::sort(breaks_, {}, &SyntaxBreak::edit);
  return std::move(breaks_);
}

EditSet only(const EditSet& edits, const EditIndexes& made) {
  EditSet some;
  for (const size_t index : made) some.add(edits[index].span, edits[index].text);
  return some;
}

}  // namespace rewright::mend
