#pragma once

#include <vector>

#include "rewright/rules/rule_spec.h"
#include "rewright/syntax/tokens.h"
#include "rules/pattern/pattern.h"

namespace rewright::rules::pattern {

using syntax::Token;
using syntax::Tokens;

/// The work that one text may take: enough for any real code, and linear in its size.
class Allowance {
 public:
  explicit Allowance(size_t text_size) : left_(64 * text_size + (size_t{1} << 22)) {}

  /// Throws Error when there is not enough left.
  void spend(size_t steps) {
    if (steps > left_) {
      fail(
          "the pattern matches in too many ways here; put more code around its holes, or exclude "
          "the file");
    }
    left_ -= steps;
  }
  /// Copying or comparing a byte is far cheaper than a step of the search.
  void spend_on_bytes(size_t bytes) { spend(bytes / 16); }

 private:
  size_t left_;
};

struct Found {
  Span span;
  Span anchor;              ///< The literal token by which its scope is judged.
  std::vector<Span> holes;  ///< As Pattern::holes.
};

/// Every match, overlapping ones too: by start, and then longest first.
std::vector<Found> search(const Pattern& pattern, const CaptureConditions& conditions,
                          const Tokens& tokens, Allowance& allowance);

/// Where each capture stands: the whole match, and then the first hole of each name.
std::vector<Span> capture_spans(const Pattern& pattern, const Found& found);

}  // namespace rewright::rules::pattern
