#include "mend/syntax_check/units.h"

#include <algorithm>
#include <map>

#include "rewright/syntax/brackets.h"
#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

/// Runs of edits, as ranges of indexes. A run reaches from an edit that upsets the balance to the
/// one that restores it.
std::vector<Span> balanced_runs(const std::vector<CodeEdit>& in_code) {
  std::vector<Span> runs;
  std::map<Balance, size_t> upset_by;
  Balance balance{};
  for (size_t i = 0; i < in_code.size(); ++i) {
    Span run{i, i + 1};
    if (in_code[i].shift != Balance{}) {
      upset_by[balance] = i;
      std::ranges::transform(balance, in_code[i].shift, balance.begin(), std::plus());
      if (const auto first = upset_by.find(balance); first != upset_by.end()) {
        run.begin = first->second;
      }
    }
    for (; !runs.empty() && runs.back().end > run.begin; runs.pop_back()) {
      run.begin = std::min(run.begin, runs.back().begin);
    }
    runs.push_back(run);
  }
  return runs;
}

bool moves_line_ends(std::string_view text, const Edit& edit) {
  return edit.text.find_first_of("\\\n") != text.npos ||
         edit.span.of(text).find_first_of("\\\n") != text.npos;
}

/// An edit that takes a line's end away also bears on the next line.
size_t reach_of(std::string_view text, const Edit& edit) {
  const char last = edit.text.empty() ? byte_at(text, edit.span.begin - 1) : edit.text.back();
  const bool joins = edit.span.of(text).ends_with('\n') && last != '\n' && last != '\0';
  return std::min(edit.span.end + (joins ? 1 : 0), text.size());
}

}  // namespace

Balance balance_of(const syntax::Document& document, Span span) {
  const std::string_view text = document.text();
  const bool has_directives = document.has(syntax::feature::directives);
  Balance balance{};
  for (size_t at = span.begin; at < span.end; ++at) {
    const std::optional<size_t> shape = syntax::bracket_shape(text[at]);
    const bool is_directive = has_directives && text[at] == '#';
    if ((!shape && !is_directive) || document.region_at(at) != nullptr) continue;
    if (shape) {
      balance[*shape] += syntax::is_opener(text[at]) ? 1 : -1;
    } else {
      const std::string_view name = text.substr(skip_while(text, at + 1, is_blank));
      balance.back() += (name.starts_with("if") ? 1 : 0) - (name.starts_with("endif") ? 1 : 0);
    }
  }
  return balance;
}

std::vector<Unit> units_of(const syntax::Fragments& fragments, std::string_view text,
                           const EditSet& edits, const std::vector<CodeEdit>& in_code) {
  std::vector<Unit> units;
  std::map<size_t, size_t> last_in_host;
  for (const Span run : balanced_runs(in_code)) {
    const Edit& first = edits[in_code[run.begin].index];
    const Edit& last = edits[in_code[run.end - 1].index];
    const Span span{first.span.begin, reach_of(text, last)};
    const syntax::Fragment fragment = moves_line_ends(text, first) || moves_line_ends(text, last)
                                          ? fragments.statements_around(span)
                                          : fragments.around(span);
    const auto [known, is_new] = last_in_host.try_emplace(fragment.host.begin, units.size());
    if (is_new || units[known->second].fragment.span.end <= fragment.span.begin) {
      known->second = units.size();
      units.push_back({fragment, {}});
    }
    Unit& unit = units[known->second];
    unit.fragment.span.end = std::max(unit.fragment.span.end, fragment.span.end);
    for (size_t i = run.begin; i < run.end; ++i) unit.edits.push_back(in_code[i]);
  }
  return units;
}

}  // namespace rewright::mend
