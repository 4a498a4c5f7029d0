#include "rules/pattern/windows.h"

#include <algorithm>

#include "rewright/syntax/logical_lines.h"
#include "rewright/text/ascii.h"

namespace rewright::rules::pattern {
namespace {

constexpr size_t window_size = size_t{256} << 10;
constexpr size_t margin_size = size_t{16} << 10;

}  // namespace

bool may_span_statements(const Pattern& pattern) {
  const std::string code = join(pattern.literals, "x");
  const std::string_view inner = trim(code).substr(0, trim(code).size() - 1);
  int depth = 0;
  return !pattern.is_balanced() || std::ranges::any_of(inner, [&](char c) {
    depth += is_one_of(c, "([{") ? 1 : is_one_of(c, ")]}") ? -1 : 0;
    // A bracket in quotes upsets the count.
    return is_one_of(c, ";}\n") && (depth == 0 || inner.find_first_of("'\"`") != inner.npos);
  });
}

Span Window::sifted() const { return own.size() > window_size ? own : with_margins; }

std::vector<Window> windows_of(const syntax::Document& document) {
  const size_t size = document.text().size();
  const syntax::TopLevel statements(document);
  const std::vector<size_t>& cuts = statements.cuts();
  const auto last_up_to = [&](size_t offset) { return std::ranges::upper_bound(cuts, offset) - 1; };

  std::vector<Window> windows;
  for (auto first = cuts.begin(); *first < size;) {
    const auto last = std::max(first + 1, last_up_to(*first + window_size));
    const size_t lead = *std::ranges::lower_bound(cuts, *first - std::min(*first, margin_size));
    windows.push_back({{*first, *last}, {lead, *last_up_to(*last + margin_size)}});
    first = last;
  }
  return windows;
}

}  // namespace rewright::rules::pattern
