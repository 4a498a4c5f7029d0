#pragma once

#include <algorithm>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::lang {

/// Whether one of `places`, which are in order and apart, overlaps `span` or borders on it.
inline bool touches(const std::vector<Span>& places, Span span) {
  const auto next = std::ranges::lower_bound(places, span.begin, {}, &Span::end);
  return next != places.end() && next->begin <= span.end;
}

}  // namespace rewright::lang
