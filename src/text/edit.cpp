#include "rewright/text/edit.h"

#include <algorithm>
#include <stdexcept>

#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"
#include "rewright/text/unicode.h"

namespace rewright {
namespace {

/// `offset` lies outside all of `from`, after the first `passed` of them.
size_t shifted(size_t offset, size_t passed, const std::vector<Span>& from,
               const std::vector<Span>& to) {
  return passed == 0 ? offset : offset - from[passed - 1].end + to[passed - 1].end;
}

Span carried(Span span, const std::vector<Span>& from, const std::vector<Span>& to) {
  const auto first_ending_from = [&](size_t offset) {
    return static_cast<size_t>(std::ranges::lower_bound(from, offset, {}, &Span::end) -
                               from.begin());
  };
  const size_t first = first_ending_from(span.begin + 1);
  const bool begins_inside = first < from.size() && from[first].begin <= span.begin;
  const size_t begin = begins_inside ? to[first].begin : shifted(span.begin, first, from, to);
  if (span.empty()) return {begin, begin};

  const size_t last = first_ending_from(span.end);
  const bool ends_inside = last < from.size() && from[last].begin < span.end;
  return {begin, ends_inside ? to[last].end : shifted(span.end, last, from, to)};
}

}  // namespace

void EditSet::add(Span span, std::string text) {
  if (span.end < span.begin || (!edits_.empty() && span.begin < edits_.back().span.end)) {
    throw std::logic_error("edits overlap or are out of order");
  }
  edits_.push_back({span, std::move(text)});
}

std::string EditSet::apply(std::string_view original) const {
  size_t size = original.size();
  for (const Edit& edit : edits_) size += edit.text.size() - edit.span.size();
  std::string result;
  result.reserve(size);
  size_t copied = 0;
  for (const Edit& edit : edits_) {
    result += Span{copied, edit.span.begin}.of(original);
    result += edit.text;
    copied = edit.span.end;
  }
  result += original.substr(copied);
  return result;
}

EditSet EditSet::then(const EditSet& later, std::string_view edited) const {
  const OffsetMap map(*this);
  const std::vector<Span>& written = map.written();
  size_t next = 0;  // The first of this set's edits that is neither kept nor absorbed yet.
  const auto original_offset = [&](size_t offset) {
    return next == 0 ? offset : offset - written[next - 1].end + edits_[next - 1].span.end;
  };
  const auto next_starts_before = [&](size_t offset) {
    return next < size() && written[next].begin < offset;
  };

  EditSet both;
  for (auto edit = later.begin(); edit != later.end();) {
    for (; next < size() && written[next].end <= edit->span.begin; ++next) {
      both.edits_.push_back(edits_[next]);
    }
    // One merged edit grows until it ends outside all written text.
    size_t reached = next_starts_before(edit->span.begin) ? written[next].begin : edit->span.begin;
    const size_t begin = original_offset(reached);
    std::string text;
    do {
      text += Span{reached, edit->span.begin}.of(edited);
      text += edit->text;
      reached = edit->span.end;
      ++edit;
      while (next_starts_before(reached) && written[next].end <= reached) ++next;
    } while (next_starts_before(reached) && edit != later.end() &&
             edit->span.begin < written[next].end);
    if (next_starts_before(reached)) {
      text += Span{reached, written[next].end}.of(edited);
      reached = written[next++].end;
    }
    both.add({begin, original_offset(reached)}, std::move(text));
  }
  for (; next < size(); ++next) both.edits_.push_back(edits_[next]);
  return both;
}

OffsetMap::OffsetMap(const EditSet& edits) {
  replaced_.reserve(edits.size());
  written_.reserve(edits.size());
  for (const Edit& edit : edits) {
    const size_t begin = shifted(edit.span.begin, written_.size(), replaced_, written_);
    replaced_.push_back(edit.span);
    written_.push_back({begin, begin + edit.text.size()});
  }
}

Span OffsetMap::to_original(Span edited) const { return carried(edited, written_, replaced_); }

Span OffsetMap::to_edited(Span original) const { return carried(original, replaced_, written_); }

std::optional<size_t> OffsetMap::kept(size_t offset) const {
  const auto next = first_ending_after(replaced_, offset);
  if (next != replaced_.end() && next->begin <= offset) return std::nullopt;
  return shifted(offset, static_cast<size_t>(next - replaced_.begin()), replaced_, written_);
}

EditSet narrowed(std::string_view original, const EditSet& edits) {
  EditSet narrow;
  for (const Edit& edit : edits) {
    Edit least = narrowed(original, edit);
    narrow.add(least.span, std::move(least.text));
  }
  return narrow;
}

Edit narrowed(std::string_view original, const Edit& edit) {
  const std::string_view before = edit.span.of(original);
  const std::string_view after = edit.text;
  const size_t shorter = std::min(before.size(), after.size());

  size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  while (head > 0 && is_continuation_byte(byte_at(before, head))) --head;
  size_t tail = 0;
  while (head + tail < shorter &&
         before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
    ++tail;
  }
  while (tail > 0 && is_continuation_byte(before[before.size() - tail])) --tail;
  return {{edit.span.begin + head, edit.span.end - tail},
          std::string(after.substr(head, after.size() - head - tail))};
}

}  // namespace rewright
