#pragma once

// What nodes are, in words that are the same for every grammar.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/tree.h"

namespace rewright::syntax {

using Kinds = uint32_t;
namespace kind {
// Those that a transform can name.
constexpr Kinds expression = 1 << 0;
constexpr Kinds statement = 1 << 1;
constexpr Kinds call = 1 << 2;
constexpr Kinds name = 1 << 3;
constexpr Kinds literal = 1 << 4;
constexpr Kinds string = 1 << 5;
constexpr Kinds number = 1 << 6;
constexpr Kinds type = 1 << 7;
constexpr Kinds declaration = 1 << 8;
constexpr Kinds function = 1 << 9;
constexpr Kinds class_ = 1 << 10;
constexpr Kinds loop = 1 << 11;
constexpr Kinds condition = 1 << 12;  ///< What an `if`, a loop or a `?:` tests.
constexpr Kinds import = 1 << 13;

/// An operator with its operands: `a + b`, `!a`, `a = b`, `(T)a`, a lambda, the type `A | B`.
constexpr Kinds operation = 1 << 14;
/// An operand with what binds tightest: `a.b`, `a(b)`, `a[b]`.
constexpr Kinds postfix = 1 << 15;
/// What is only an argument: `*a`, `...a`, `a=b`.
constexpr Kinds argument = 1 << 16;
/// Several values or targets without brackets.
constexpr Kinds bare_list = 1 << 17;
/// A declared name with its `=` and value.
constexpr Kinds binding = 1 << 18;
/// Python's `a for a in b`, whose parentheses may be those of a call.
constexpr Kinds generator = 1 << 19;
/// Its tokens have no structure: a macro's arguments or body, or text in JSX.
constexpr Kinds opaque = 1 << 20;
constexpr Kinds comment = 1 << 21;
/// Code inside a string.
constexpr Kinds field = 1 << 22;
constexpr Kinds label = 1 << 23;
/// The `*p` or `&r` of a declaration in C or C++.
constexpr Kinds declarator = 1 << 24;
}  // namespace kind

/// The words for the kinds that a transform can name, in the order of their bits.
const std::vector<std::string_view>& kind_words();

/// A tree with its text. It views both.
class Nodes {
 public:
  Nodes(const Tree& tree, std::string_view text, const Language& language);

  const Tree& tree() const { return tree_; }
  std::string_view text() const { return text_; }
  const Language& language() const { return language_; }
  const Node& operator[](NodeId id) const { return tree_[id]; }

  Kinds kinds(NodeId id) const;
  bool is(NodeId id, Kinds any_of) const { return (kinds(id) & any_of) != 0; }

  /// The innermost node with just this span, or no_node.
  NodeId exactly(Span span) const;
  /// Of all nodes with just this span.
  Kinds kinds_at(Span span) const;
  /// Whether the span is one or more siblings of these kinds, with only punctuation between them.
  bool are_all(Span span, Kinds any_of) const;
  /// Of the nodes that start before the span and end inside it.
  Kinds cut_by_begin(Span span) const;
  /// Of the nodes that start inside the span and end after it.
  Kinds cut_by_end(Span span) const;
  /// The outermost node of these kinds that ends, or begins, at `offset`; or no_node.
  NodeId ending_at(size_t offset, Kinds any_of) const;
  NodeId beginning_at(size_t offset, Kinds any_of) const;
  /// Whether the span is part of a token, or of something opaque.
  bool is_unread(Span span) const;
  /// Without white space and comments at its ends.
  Span core(Span span) const;

 private:
  Kinds by_place(NodeId id, Kinds kinds) const;
  bool is_condition(NodeId id) const;

  const Tree& tree_;
  std::string_view text_;
  const Language& language_;
  const std::vector<Kinds>& by_kind_;
};

}  // namespace rewright::syntax
