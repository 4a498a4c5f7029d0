#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

namespace rewright::mend {

/// A pair of brackets in code that opens on one line and closes on a later one.
struct Bracket {
  size_t open = 0;
  size_t close = 0;
};

/// In order of opening. `regions` are the comments and strings, whose brackets do not count.
/// With `unclosed`, a bracket that the text leaves open is taken to close at its end.
std::vector<Bracket> multiline_brackets(std::string_view code,
                                        const std::vector<syntax::Region>& regions,
                                        bool unclosed = false);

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
