#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rewright/rules/prose.h"
#include "rewright/syntax/document.h"

namespace rewright::rules::spelling {

/// Finds the places in one file's docs that a program reads: link targets, labels, directives and
/// template code. Words there look like any others.
class References {
 public:
  explicit References(const syntax::Document& document)
      : document_(document), text_(document.text()) {}

  /// `word` when the letters are in no such place.
  Standing standing_of(Span letters);

 private:
  bool is_in_table_of_contents(Span letters);

  const syntax::Document& document_;
  std::string_view text_;
  std::optional<std::vector<Span>> contents_entries_;
};

/// In the name by which a reStructuredText link finds its target: `a name`_ or name_.
bool is_in_rst_link_name(std::string_view text, Span letters);
/// In any reStructuredText link, even one that holds its own address.
bool is_in_rst_link(std::string_view text, Span letters);

}  // namespace rewright::rules::spelling
