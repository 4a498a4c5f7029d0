#include "rewright/match/literal_set.h"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "match/literal_engine.h"

namespace rewright::match {

struct LiteralSet::State {
  std::vector<Literal> literals;
  Report report = Report::every_occurrence;
  Engine choice = Engine::fastest;
  std::once_flag compiled;
  std::unique_ptr<LiteralEngine> engine;
};

LiteralSet::LiteralSet(std::vector<Literal> literals, Report report, Engine engine)
    : state_(std::make_shared<State>()) {
  state_->literals = std::move(literals);
  state_->report = report;
  state_->choice = engine;
  constexpr size_t slow_to_compile = 200;
  if (state_->literals.size() < slow_to_compile) return;
  static std::mutex mutex;
  static std::weak_ptr<State> last;
  const std::lock_guard lock(mutex);
  const std::shared_ptr<State> other = last.lock();
  if (other && other->report == report && other->choice == engine &&
      other->literals == state_->literals)
    state_ = other;
  last = state_;
}

LiteralSet::~LiteralSet() = default;
LiteralSet::LiteralSet(LiteralSet&& other) noexcept = default;
LiteralSet& LiteralSet::operator=(LiteralSet&& other) noexcept = default;

void LiteralSet::scan(std::string_view text, const std::function<bool(Occurrence)>& found) const {
  State& state = *state_;
  if (state.literals.empty()) return;
  std::call_once(state.compiled, [&] {
    const bool is_portable = state.choice == Engine::portable;
    state.engine = few_literals_engine(
        state.literals, is_portable ? InstructionSet::portable : usable_instruction_sets().back());
    if (!state.engine && !is_portable)
      state.engine = vectorscan_engine(state.literals, state.report);
    if (!state.engine) state.engine = portable_engine(state.literals);
  });
  state.engine->scan(text, found);
}

bool LiteralSet::scans_in_order() const {
  return state_->literals.size() == 1 || state_->literals.size() > most_few_literals;
}

std::vector<LiteralSet::Occurrence> LiteralSet::find_all(std::string_view text) const {
  std::vector<Occurrence> all;
  scan(text, [&](Occurrence occurrence) {
    all.push_back(occurrence);
    return true;
  });
  const auto comes_first = [](const Occurrence& a, const Occurrence& b) {
    return std::tie(a.span.begin, b.span.end, a.literal) <
           std::tie(b.span.begin, a.span.end, b.literal);
  };
  if (!std::ranges::is_sorted(all, comes_first)) std::ranges::sort(all, comes_first);
  return all;
}

}  // namespace rewright::match
