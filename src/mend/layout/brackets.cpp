#include "mend/layout/brackets.h"

#include <algorithm>

namespace rewright::mend {
namespace {

/// The brackets of a piece of code that it does not close on their line.
std::vector<Bracket> left_open(std::string_view code) {
  std::vector<Bracket> pairs = syntax::find_brackets(code, {}, true);
  std::erase_if(pairs, [](const Bracket& pair) { return !pair.is_multiline; });
  return pairs;
}

}  // namespace

BracketOrigins::BracketOrigins(std::string_view before, const EditSet& edits)
    : edits_(narrowed(before, edits)), offsets_(edits_) {
  for (size_t index = 0; index < edits_.size(); ++index) {
    const Edit& edit = edits_[index];
    const std::vector<Bracket> written = left_open(edit.text);
    if (written.empty()) continue;
    // Pairing from the end gives the arguments of `f(` to `h` when it becomes `g(h(`.
    const std::vector<Bracket> replaced = left_open(edit.span.of(before));
    for (size_t left = std::min(written.size(), replaced.size()); left > 0; --left) {
      rewritten_.push_back({offsets_.written()[index].begin + written[written.size() - left].open,
                            edit.span.begin + replaced[replaced.size() - left].open});
    }
  }
}

std::optional<size_t> BracketOrigins::of(size_t bracket) const {
  const std::vector<Span>& written = offsets_.written();
  const auto next = std::partition_point(written.begin(), written.end(),
                                         [&](Span span) { return span.end <= bracket; });
  if (next == written.end() || !next->contains(bracket)) {
    if (next == written.begin()) return bracket;
    const size_t last = static_cast<size_t>(next - written.begin()) - 1;
    return edits_[last].span.end + (bracket - written[last].end);
  }
  const auto pair = std::partition_point(rewritten_.begin(), rewritten_.end(),
                                         [&](Rewritten one) { return one.edited < bracket; });
  if (pair == rewritten_.end() || pair->edited != bracket) return std::nullopt;
  return pair->original;
}

}  // namespace rewright::mend
