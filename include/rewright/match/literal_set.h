#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "rewright/match/needles.h"
#include "rewright/text/span.h"

namespace rewright::match {

/// Searches for many literals in one pass. It compiles on first use, and threads may share it.
/// Large sets that are alike compile once between them.
class LiteralSet {
 public:
  enum class Report : bool { every_occurrence, at_least_once };
  enum class Engine : bool { fastest, portable };

  struct Occurrence {
    Span span;
    size_t literal = 0;  ///< Its index in the set.

    bool operator==(const Occurrence&) const = default;
  };

  /// No literal may be empty.
  explicit LiteralSet(std::vector<Literal> literals, Report report = Report::every_occurrence,
                      Engine engine = Engine::fastest);
  ~LiteralSet();
  LiteralSet(LiteralSet&& other) noexcept;
  LiteralSet& operator=(LiteralSet&& other) noexcept;

  /// Calls `found` for each occurrence, until it returns false.
  void scan(std::string_view text, const std::function<bool(Occurrence)>& found) const;
  /// Whether no occurrence that scan() reports ends before an earlier one begins.
  bool scans_in_order() const;
  /// Every occurrence, overlapping ones too: leftmost first, and then longest first.
  std::vector<Occurrence> find_all(std::string_view text) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace rewright::match
