#include "rewright/syntax/scope.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace rewright::syntax {
namespace {

constexpr std::array<std::pair<std::string_view, Scopes>, 8> named_scopes{{
    {"code", scope::code},
    {"string", scope::string},
    {"comment", scope::comment},
    {"docstring", scope::docstring},
    {"prose", scope::prose},
    {"sample", scope::sample},
    {"docs", scope::docs},
    {"all", scope::all},
}};

using Runs = std::vector<ScopeMap::Run>;

Runs::const_iterator run_at(const Runs& runs, size_t offset) {
  return std::partition_point(runs.begin() + 1, runs.end(),
                              [&](const ScopeMap::Run& run) { return run.begin <= offset; }) -
         1;
}

std::vector<Span> stretches(const Runs& runs, size_t text_size, ScopeFilter filter, bool admitted) {
  std::vector<Span> found;
  for (size_t i = 0; i < runs.size(); ++i) {
    const Span span{runs[i].begin, i + 1 < runs.size() ? runs[i + 1].begin : text_size};
    if (span.empty() || filter.admits(runs[i].scopes) != admitted) continue;
    if (!found.empty() && found.back().end == span.begin) {
      found.back().end = span.end;
    } else {
      found.push_back(span);
    }
  }
  return found;
}

}  // namespace

std::optional<Scopes> scopes_named(std::string_view name) {
  for (const auto& [known, scopes] : named_scopes) {
    if (known == name) return scopes;
  }
  return std::nullopt;
}

std::vector<std::string_view> scope_names() {
  std::vector<std::string_view> names;
  names.reserve(named_scopes.size());
  for (const auto& named : named_scopes) names.push_back(named.first);
  return names;
}

ScopeMap::ScopeMap(std::vector<Run> runs, size_t text_size)
    : runs_(std::move(runs)), text_size_(text_size) {}

Scopes ScopeMap::at(size_t offset) const { return run_at(runs_, offset)->scopes; }

bool ScopeMap::admits(Span span, ScopeFilter filter) const {
  if (span.empty()) {
    return filter.admits(at(span.begin)) || (span.begin > 0 && filter.admits(at(span.begin - 1)));
  }
  const std::optional<Span> rejected = next_rejected(span.begin, filter);
  return !rejected || rejected->begin >= span.end;
}

std::optional<Span> ScopeMap::next_rejected(size_t offset, ScopeFilter filter) const {
  if (filter.in != rejected_by_.in || filter.not_in != rejected_by_.not_in) {
    rejected_ = stretches(runs_, text_size_, filter, false);
    rejected_by_ = filter;
  }
  const auto has_ended = [&](Span span) { return span.end <= offset; };
  // Matches come in order, so the answer mostly lies right after the last one.
  constexpr size_t near = 4;
  std::span<const Span> range = rejected_;
  if (last_answer_ + near <= range.size() && has_ended(range[last_answer_]) &&
      !has_ended(range[last_answer_ + near - 1]))
    range = range.subspan(last_answer_, near);
  const auto next = std::ranges::partition_point(range, has_ended);
  if (next == range.end()) return std::nullopt;
  last_answer_ = static_cast<size_t>(&*next - rejected_.data());
  return *next;
}

std::vector<Span> ScopeMap::admitted(ScopeFilter filter) const {
  return stretches(runs_, text_size_, filter, true);
}

}  // namespace rewright::syntax
