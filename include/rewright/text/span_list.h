#pragma once

// Searches in a list whose items' spans are in order and apart. `span_of` gives an item's span.

#include <algorithm>
#include <functional>

#include "rewright/text/span.h"

namespace rewright {

template <typename List, typename SpanOf = std::identity>
auto first_ending_after(const List& list, size_t offset, SpanOf span_of = {}) {
  return std::partition_point(list.begin(), list.end(), [&](const auto& item) {
    return std::invoke(span_of, item).end <= offset;
  });
}

/// The first item that overlaps `span`, or null.
template <typename List, typename SpanOf = std::identity>
const typename List::value_type* find_overlapping(const List& list, Span span,
                                                  SpanOf span_of = {}) {
  const auto next = first_ending_after(list, span.begin, span_of);
  return next != list.end() && std::invoke(span_of, *next).begin < span.end ? &*next : nullptr;
}

template <typename List>
bool any_overlaps(const List& spans, Span span) {
  return find_overlapping(spans, span) != nullptr;
}

/// The item that holds the byte at `offset`, or null.
template <typename List, typename SpanOf = std::identity>
const typename List::value_type* find_holding(const List& list, size_t offset,
                                              SpanOf span_of = {}) {
  return find_overlapping(list, {offset, offset + 1}, span_of);
}

}  // namespace rewright
