#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright {

struct Edit {
  Span span;
  std::string text;

  bool operator==(const Edit&) const = default;
};

/// Edits to one text: sorted, never overlapping, all against the original.
class EditSet {
 public:
  using value_type = Edit;

  /// Appends an edit. Throws std::logic_error if it starts before the last one ends.
  void add(Span span, std::string text);
  void reserve(size_t count) { edits_.reserve(count); }

  std::string apply(std::string_view original) const;

  /// The one set that does this and then `later`, which was made against `edited`, this set's
  /// result. Edits that only touch stay apart.
  EditSet then(const EditSet& later, std::string_view edited) const;

  bool empty() const { return edits_.empty(); }
  size_t size() const { return edits_.size(); }
  const Edit& operator[](size_t index) const { return edits_[index]; }
  auto begin() const { return edits_.begin(); }
  auto end() const { return edits_.end(); }

  bool operator==(const EditSet&) const = default;

 private:
  std::vector<Edit> edits_;
};

/// Carries places between a text and its edited form.
class OffsetMap {
 public:
  explicit OffsetMap(const EditSet& edits);

  /// An end that lies in written text moves outward, to the end of what that edit replaced.
  Span to_original(Span edited) const;
  /// An end that lies in replaced text moves outward, to the end of what that edit wrote.
  Span to_edited(Span original) const;
  /// Where a byte of the original stands afterwards; nothing when an edit replaced it.
  std::optional<size_t> kept(size_t offset) const;
  const std::vector<Span>& replaced() const { return replaced_; }
  /// Where each edit's text stands in the edited form.
  const std::vector<Span>& written() const { return written_; }

 private:
  std::vector<Span> replaced_;
  std::vector<Span> written_;
};

/// The same change without the whole characters that it would write back as they were.
Edit narrowed(std::string_view original, const Edit& edit);
EditSet narrowed(std::string_view original, const EditSet& edits);

}  // namespace rewright
