#pragma once

// The mends of markup whose layout carries meaning.

#include <vector>

#include "rewright/mend/mend.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {

/// What the mends of one text share, and what they make.
struct StructureMends {
  explicit StructureMends(const Revision& text)
      : revision(text),
        before(text.before.text()),
        after(text.after.text()),
        offsets(narrowed(before, text.edits)) {}

  bool touches(Span span) const { return any_touches(offsets.replaced(), span); }
  /// Makes `span` of the text after, which is a run of `fill`, that many characters long.
  void resize_run(Span span, size_t size, char fill) {
    const std::string run(size, fill);
    if (span.of(after) != run) edits.push_back(narrowed(after, {span, run}));
  }

  const Revision& revision;
  std::string_view before;
  std::string_view after;
  OffsetMap offsets;
  std::vector<Edit> edits;  ///< To the text after, in any order.
  std::vector<Problem> problems;
};

// Each takes a piece of the markup before.
void mend_title(const syntax::Heading& title, StructureMends& mends);
void mend_pipe_table(const syntax::Table& table, StructureMends& mends);
void mend_rst_table(const syntax::Table& table, Margin margin, StructureMends& mends);

}  // namespace rewright::mend
