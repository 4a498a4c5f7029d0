#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "discover/learn/excerpt.h"
#include "discover/learn/imports.h"
#include "discover/learn/tokens.h"
#include "rewright/syntax/node_kinds.h"

namespace rewright::discover::learning {

/// An excerpt and its goal, compared token by token.
struct Page {
  Page(const Excerpt& excerpt, size_t its_index);

  /// The old tokens in `range` with the new ones that they become; nothing if it cuts a change.
  std::optional<Difference> window(Span range) const;
  size_t stretch_at(size_t token) const;
  syntax::Scopes scopes_at(size_t token) const;
  /// Of `text` and of `goal`.
  const std::pair<Imports, Imports>& imports() const;

  size_t index;
  size_t commit;
  std::string path;
  std::string text;
  std::string goal;
  syntax::Document document;
  Cut from;  ///< The tokens of `text`.
  Cut to;    ///< Those of `goal`.
  std::vector<Difference> changes;
  std::vector<Difference> stretches;  ///< The tokens of each.

 private:
  mutable std::optional<std::pair<Imports, Imports>> imports_;
};

/// In a reading's texts, this byte and a letter from `a` on stand for a hole.
constexpr char hole_mark = '\x01';

struct Hole {
  std::string text;
  syntax::Kinds kinds = 0;
  bool is_list = false;
  bool is_item = false;  ///< Of a list in brackets, so that the edit may drop it.
};

/// One way to see one edit: with holes for whatever may differ between edits of its kind.
/// Edits whose readings have the same key are examples of one rule.
struct Reading {
  /// Of two that explain as much, the earlier is the better.
  enum class Form : uint8_t {
    spelling,
    text,
    name_part,
    code,
    block,
    dropped_line,
    added_line,
    header
  };

  bool is_literal() const { return form == Form::spelling || form == Form::text; }
  bool is_for_lines() const { return form >= Form::dropped_line; }

  Form form = Form::text;
  std::string from;
  std::string to;
  std::vector<Hole> holes;
  const Page* page = nullptr;
  Difference window;
  syntax::Kinds kinds = 0;   ///< Of the node that it covers.
  syntax::Kinds around = 0;  ///< Of the nodes that hold that one.
  std::string key;           ///< What it must share with others, besides its form and texts.
};

/// The readings of one edit.
struct Site {
  size_t stretch = 0;
  std::vector<Reading> readings;
};

std::vector<Site> sites_of(const Page& page);

/// In a programming language, where marks are operators.
bool is_program_code(const Page& page, const Difference& edit);

/// Adds a site for each line that goes or gets a neighbour, and to all a reading as a block.
void read_whole_lines(const Page& page, std::vector<Site>& sites);

/// Whether the edit leaves brackets and quotes as well paired as they were.
bool keeps_pairs(const Page& page, const Difference& edit);

/// The nodes around a change to code, from the inside out. None where the code does not parse.
std::vector<syntax::NodeId> nodes_around(const Page& page, const Difference& change);
/// Among tokens that the tree gives no structure.
bool is_in_macro(const Page& page, const Difference& change);
/// The call, if the innermost of those nodes is a number or truth value among its arguments.
std::optional<Difference> call_with_constant(const Page& page,
                                             const std::vector<syntax::NodeId>& around);
std::optional<Difference> window_of(const Page& page, syntax::NodeId node);
/// The node with a hole for each operand, and again with one for each whole list of arguments.
void read_node(const Page& page, syntax::NodeId node, const Difference& window,
               std::vector<Reading>& readings);

/// The tokens of a window that belong to holes. Old ones are claimed in any order.
class HoleClaims {
 public:
  HoleClaims(const Page& page, const Difference& window);

  /// Makes a hole of the old tokens, if they are among the new ones that no hole has yet.
  bool keep(Span range, Hole hole);
  void drop(Span range, Hole hole);
  bool is_free(size_t old_token) const { return old_[old_token - window_.from.begin] == 0; }
  bool keeps_a_name_of(Span range) const;
  bool empty() const { return holes_.empty(); }
  Reading reading(Reading::Form form) const;

 private:
  std::optional<Span> find(Span range) const;

  const Page& page_;
  Difference window_;
  /// For each token, 0 or the number of its hole.
  std::vector<size_t> old_;
  std::vector<size_t> new_;
  std::vector<Hole> holes_;
};

/// Adds holes for the words that the edit drops from inside brackets, and for numbers.
bool drop_runs(const Page& page, const Difference& edit, HoleClaims& claims);

}  // namespace rewright::discover::learning
