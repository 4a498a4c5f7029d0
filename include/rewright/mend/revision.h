#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rewright/finder/code.h"
#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

namespace rewright::mend {

/// A text before and after some edits. Each document has its path in its own tree.
struct Revision {
  const syntax::Document& before;
  const EditSet& edits;
  const syntax::Document& after;
};

/// What a revision leaves broken.
struct Problem {
  Span span;  ///< In the text before.
  finder::Code code = finder::Code::syntax_error;
  std::string message;
  std::string part;  ///< The name of the cell that it is in, or empty.
};

/// The revision of a whole file, or of one text that is embedded in it.
struct Part : Revision {
  const syntax::Embedded* embedded_before = nullptr;
  const syntax::Embedded* embedded_after = nullptr;

  /// Where a span of `before` stands in the file.
  Span in_file(Span span) const;
  /// Further edits to `after`, which are in order, as edits to the file.
  std::vector<Edit> in_file(const std::vector<Edit>& further) const;
  /// A problem at a span of `before`.
  Problem problem(Span span, finder::Code code, std::string message) const;
};

using PartVisitor = std::function<void(const Part&)>;

/// Visits each cell, script or other text that the file embeds, edited or not.
void for_each_embedded(const Revision& file, const PartVisitor& visit);
/// Visits a notebook's cells, or any other file whole.
void for_each_text(const Revision& file, const PartVisitor& visit);

/// The lines of `text` that the edits touch, in order.
std::vector<Span> edited_lines(std::string_view text, const EditSet& edits);

}  // namespace rewright::mend
