#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::syntax {

/// A set of scopes, as bits.
using Scopes = uint8_t;

namespace scope {
constexpr Scopes none = 0;
constexpr Scopes code = 1;
constexpr Scopes string = 2;
constexpr Scopes comment = 4;
constexpr Scopes docstring = 8;
constexpr Scopes prose = 16;
constexpr Scopes sample = 32;
constexpr Scopes docs = comment | docstring | prose;
constexpr Scopes all = code | string | docs | sample;
}  // namespace scope

std::optional<Scopes> scopes_named(std::string_view name);
std::vector<std::string_view> scope_names();

/// A rule's `in` and `not_in`.
struct ScopeFilter {
  Scopes in = scope::all;
  Scopes not_in = scope::none;

  bool admits(Scopes scopes) const { return (scopes & in) != 0 && (scopes & not_in) == 0; }
  bool admits_everything() const { return in == scope::all && not_in == scope::none; }
};

/// The scopes of every byte of a text. It belongs to one thread.
class ScopeMap {
 public:
  /// Bytes from `begin` up to the next run's. Neighbouring runs differ.
  struct Run {
    size_t begin = 0;
    Scopes scopes = scope::code;
  };

  /// `runs` rise, and the first begins at 0.
  ScopeMap(std::vector<Run> runs, size_t text_size);

  /// The end of the text has the scopes of its last byte.
  Scopes at(size_t offset) const;
  /// Whether the filter admits every byte. An empty span needs a byte beside it that is admitted.
  bool admits(Span span, ScopeFilter filter) const;
  /// The first whole stretch that the filter rejects and that ends after `offset`.
  std::optional<Span> next_rejected(size_t offset, ScopeFilter filter) const;
  /// The stretches that the filter admits, in order.
  std::vector<Span> admitted(ScopeFilter filter) const;

  const std::vector<Run>& runs() const { return runs_; }

 private:
  std::vector<Run> runs_;
  size_t text_size_;
  /// The stretches that the last filter rejected: a rule asks about one filter, once per match.
  mutable std::vector<Span> rejected_;
  mutable ScopeFilter rejected_by_;
  mutable size_t last_answer_ = 0;  ///< An index into them, as a hint.
};

}  // namespace rewright::syntax
