#include "mend/layout/brackets.h"

#include <algorithm>
#include <array>

namespace rewright::mend {
namespace {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";

class BracketStack {
 public:
  void read(char c, size_t offset) {
    if (c == '\n') {
      line_ = offset + 1;
    } else if (const size_t opened = openers.find(c); opened != std::string_view::npos) {
      open_.push_back({offset, opened});
      ++open_of_kind_[opened];
    } else if (const size_t closed = closers.find(c); closed != std::string_view::npos) {
      close(closed, offset);
    }
  }

  void pass_over(std::string_view text, size_t offset) {
    const size_t newline = text.rfind('\n');
    if (newline != std::string_view::npos) line_ = offset + newline + 1;
  }

  void close_all(size_t offset) {
    for (const Open& open : open_) pairs_.push_back({open.offset, offset});
  }

  std::vector<Bracket> take_pairs() {
    std::sort(pairs_.begin(), pairs_.end(), [](Bracket a, Bracket b) { return a.open < b.open; });
    return std::move(pairs_);
  }

 private:
  struct Open {
    size_t offset;
    size_t kind;
  };

  // Strays are dropped: both branches of an #if may open a bracket, and a shell case only closes.
  void close(size_t kind, size_t offset) {
    while (open_of_kind_[kind] > 0) {
      const Open last = open_.back();
      open_.pop_back();
      --open_of_kind_[last.kind];
      if (last.kind != kind) continue;
      if (last.offset < line_) pairs_.push_back({last.offset, offset});
      return;
    }
  }

  size_t line_ = 0;
  std::vector<Open> open_;
  std::array<size_t, openers.size()> open_of_kind_{};
  std::vector<Bracket> pairs_;
};

EditSet narrowed_edits(std::string_view before, const EditSet& edits) {
  EditSet narrow;
  for (const Edit& edit : edits) {
    Edit least = narrowed(before, edit);
    narrow.add(least.span, std::move(least.text));
  }
  return narrow;
}

}  // namespace

std::vector<Bracket> multiline_brackets(std::string_view code,
                                        const std::vector<syntax::Region>& regions, bool unclosed) {
  BracketStack stack;
  size_t at = 0;
  for (const syntax::Region& region : regions) {
    for (; at < region.span.begin; ++at) stack.read(code[at], at);
    stack.pass_over(region.span.of(code), at);
    at = region.span.end;
  }
  for (; at < code.size(); ++at) stack.read(code[at], at);
  if (unclosed) stack.close_all(code.size());
  return stack.take_pairs();
}

BracketOrigins::BracketOrigins(std::string_view before, const EditSet& edits)
    : edits_(narrowed_edits(before, edits)), offsets_(edits_) {
  for (size_t index = 0; index < edits_.size(); ++index) {
    const Edit& edit = edits_[index];
    const std::vector<Bracket> written = multiline_brackets(edit.text, {}, true);
    if (written.empty()) continue;
    // Pairing from the end gives the arguments of `f(` to `h` when it becomes `g(h(`.
    const std::vector<Bracket> replaced = multiline_brackets(edit.span.of(before), {}, true);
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
