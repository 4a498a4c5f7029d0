#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rewright/syntax/brackets.h"
#include "rewright/text/edit.h"

namespace rewright::mend {

using syntax::Bracket;

/// Tells where the brackets of an edited text stood before.
class BracketOrigins {
 public:
  BracketOrigins(std::string_view before, const EditSet& edits);

  /// Nothing for a bracket that an edit added.
  std::optional<size_t> of(size_t bracket) const;

 private:
  struct Rewritten {
    size_t edited = 0;
    size_t original = 0;
  };

  EditSet edits_;
  OffsetMap offsets_;
  std::vector<Rewritten> rewritten_;
};

}  // namespace rewright::mend
