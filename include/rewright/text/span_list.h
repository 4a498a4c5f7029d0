#pragma once

// Searches in a list whose items' spans are in order and apart. `span_of` gives an item's span.

#include <algorithm>
#include <functional>
#include <span>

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

/// The items that overlap `span` or meet one of its ends, as an insertion there does.
template <typename List, typename SpanOf = std::identity>
std::span<const typename List::value_type> all_touching(const List& list, Span span,
                                                        SpanOf span_of = {}) {
  const auto first =
      span.begin == 0 ? list.begin() : first_ending_after(list, span.begin - 1, span_of);
  return {first, std::partition_point(first, list.end(), [&](const auto& item) {
            return std::invoke(span_of, item).begin <= span.end;
          })};
}

template <typename List>
bool any_touches(const List& spans, Span span) {
  return !all_touching(spans, span).empty();
}

/// The item that holds the byte at `offset`, or null.
template <typename List, typename SpanOf = std::identity>
const typename List::value_type* find_holding(const List& list, size_t offset,
                                              SpanOf span_of = {}) {
  return find_overlapping(list, {offset, offset + 1}, span_of);
}

}  // namespace rewright
