#pragma once

// A page as sections, and the definitions that they use.

#include <string>
#include <vector>

#include "rewright/links/site.h"
#include "rewright/text/edit.h"

namespace rewright::links {

/// A heading with the labels above it, and all below it up to the next that is as high.
struct Section {
  Span span;     ///< Whole lines.
  Span indexes;  ///< Of its headings, among the page's.
};

/// The index of the heading that a fragment leads to, or that a label of that name stands above.
std::optional<size_t> heading_named(const syntax::Document& page, std::string_view name,
                                    const Site* site);
/// Where the labels above a heading start, or else its own first line.
size_t start_with_labels(const syntax::Document& page, const syntax::Heading& heading);
/// Nothing for one that starts or ends inside a list, a quote, a pair of tags or the like.
std::optional<Section> section_of(const syntax::Document& page, size_t heading);

/// The edits that make a section's heading one of the first level, or with a `destination` one of
/// the second there. The others keep their distance from it.
std::vector<Edit> change_levels(const syntax::Document& page, const Section& section,
                                const syntax::Document* destination);
/// The edit that gives a heading another text. A title's lines grow with it.
Edit rename_heading(std::string_view text, const syntax::Heading& heading, std::string_view name);

/// What only its own page can refer to: `[name]: url`, a footnote, `.. _name: url`, `.. |name|`.
struct Definition {
  std::string key;
  Span span;   ///< Whole lines.
  Span value;  ///< What follows its name.

  /// Then only its place among its like tells what refers to it.
  bool is_anonymous() const { return key.starts_with('?'); }
};

struct DefinitionUse {
  std::string key;
  Span span;
};

/// In order.
std::vector<Definition> definitions_in(const syntax::Document& page);
std::vector<DefinitionUse> definition_uses_in(const syntax::Document& page);
/// The key of the definition that a link refers to, or empty.
std::string definition_key(const Link& link, std::string_view text);

}  // namespace rewright::links
