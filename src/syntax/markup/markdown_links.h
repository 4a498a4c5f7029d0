#pragma once

#include <optional>
#include <string_view>

#include "rewright/syntax/markup.h"

namespace rewright::syntax {

/// Where a Markdown link or definition says that it leads.
struct Destination {
  Span url;
  Link::Quoting quoting = Link::Quoting::markdown;
  size_t end = 0;  ///< After its title, if it has one.
};

/// Reads what follows `](` or `]:`. Nothing when an opening `<` is never closed.
std::optional<Destination> destination_at(std::string_view text, size_t offset);

/// Notes the words of a destination as an address, or as a name when it is only a fragment.
void add_destination_words(std::string_view text, const Destination& destination, Markup& markup);
void add_destination_link(std::string_view text, const Destination& destination, Markup& markup);

/// `[label]: url "title"`
struct Definition {
  Span label;
  Destination destination;
};
std::optional<Definition> definition_at(std::string_view text, size_t offset);

/// MyST marks a link to a page with `project:`, and one to a download with `path:`.
Span without_myst_scheme(std::string_view text, Span url);

}  // namespace rewright::syntax
