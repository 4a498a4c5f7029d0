#pragma once

#include <vector>

#include "rules/pattern/fit.h"

namespace rewright::rules::pattern {

/// How a match and its holes were read, against which the tree of a replacement is held.
class Reading {
 public:
  /// The match has an excerpt. All must outlive this.
  Reading(const Found& found, const std::vector<Piece>& pieces, const Tokens& tokens);

  /// Whether parentheses would leave the meaning alone, and might be needed.
  bool may_wrap(size_t piece) const;
  bool may_wrap_whole() const;

  /// `written` is all that stands in the match's place in `code`, and `bare` is that without the
  /// parentheses around it. `spans` are those of the pieces.
  bool is_as_meant(const syntax::ParsedCode& code, Span written, Span bare,
                   const std::vector<Span>& spans) const;

 private:
  struct Slot {
    syntax::Kinds kinds = 0;  ///< Of the nodes that are just the capture.
    syntax::NodeId node = syntax::no_node;
    syntax::NodeId holder = syntax::no_node;
    bool is_checked = false;
    bool is_name = false;  ///< A name, a dotted one, or what the grammar took for one.
    /// It has a macro's parameter, for which any expression may be given, and no operator beside
    /// it.
    bool guards_parameter = false;
    bool is_after_angle = false;  ///< The template has a `>` just before it.
    bool is_text = false;         ///< Part of a string.
  };

  Slot read_slot(size_t index, const Tokens& tokens) const;
  bool keeps_slot(const syntax::Nodes& nodes, const Slot& slot, Span span, Span bare) const;
  bool keeps_surroundings(const syntax::Nodes& nodes, Span written) const;
  bool stands_whole(const syntax::Nodes& nodes, Span written, Span bare) const;
  bool stands_as_operand(const syntax::Nodes& nodes, Span core, Span bare) const;
  bool keeps_tail(const syntax::Nodes& nodes, Span core) const;
  bool keeps_binding(const syntax::Nodes& nodes, Span core) const;

  const syntax::Excerpt& excerpt_;
  const std::vector<Piece>& pieces_;
  syntax::Nodes old_;
  Span local_;
  syntax::Kinds kinds_;
  bool is_tail_;
  bool is_open_before_;  ///< It starts with an operator or the like, as `.f()` does.
  bool is_open_after_;
  std::vector<Slot> slots_;
};

}  // namespace rewright::rules::pattern
