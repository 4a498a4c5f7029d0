#pragma once

#include <string>
#include <vector>

#include "rewright/links/sections.h"

namespace rewright::rules::move {

/// How a page's text parts when a section leaves it. Spans are whole lines, and in order.
struct SectionParts {
  SectionParts(const syntax::Document& page, const links::Section& section);

  std::vector<Span> removed;  ///< From the page.
  std::vector<Span> left;     ///< What stands in the section and does not go along.
  std::vector<links::Definition> definitions;  ///< Those that it uses, wherever they stand.
};

/// What must go from a text to remove some lines, without leaving two blank lines together, or one
/// at its end.
std::vector<Span> with_blank_lines(std::string_view text, std::vector<Span> lines);

/// The stretches of `whole` outside `holes`, which are in order.
std::vector<Span> outside_of(Span whole, const std::vector<Span>& holes);

}  // namespace rewright::rules::move
