#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::syntax {

using NodeId = uint32_t;
constexpr NodeId no_node = UINT32_MAX;

/// A grammar's own numbers. KindId 0 is an error, and FieldId 0 is no field.
using KindId = uint16_t;
using FieldId = uint16_t;
constexpr KindId error_kind = 0;

/// What a grammar calls its kinds and fields. Build a table by number from it once, so that no
/// node is told by comparing strings. Several numbers may share a name.
struct NodeNames {
  struct Kind {
    std::string_view name;
    bool is_named = false;
    bool is_token = false;  ///< A keyword or punctuation, whose name is its text.
  };

  std::vector<Kind> kinds;
  std::vector<std::string_view> fields;
};

struct Node {
  uint32_t begin = 0;
  uint32_t end = 0;
  NodeId parent = no_node;
  NodeId after = 0;  ///< Just after its last descendant: its next sibling, if it has one.
  KindId kind = error_kind;
  FieldId field = 0;  ///< Its role in its parent.
  bool is_named = false;
  bool has_error = false;  ///< It is or holds an error, or a token that the parser made up.

  Span span() const { return {begin, end}; }
};

/// A syntax tree as a list in which each node is followed by its descendants, so that nothing
/// needs to recurse. Node 0 is the root. Keywords, punctuation and comments are nodes too.
struct Tree {
  std::vector<Node> nodes;
  const NodeNames* names = nullptr;

  const Node& operator[](NodeId id) const { return nodes[id]; }
  std::string_view kind_name(NodeId id) const { return names->kinds[nodes[id].kind].name; }
  std::string_view field_name(NodeId id) const { return names->fields[nodes[id].field]; }
  bool is_leaf(NodeId id) const { return nodes[id].after == id + 1; }

  std::vector<NodeId> children(NodeId parent) const;
  /// The first child in that field, or no_node.
  NodeId child(NodeId parent, std::string_view field) const;
  /// The innermost node that holds all of `span`, or else the root.
  NodeId covering(Span span) const;

  bool has_error() const { return nodes.front().has_error; }
  /// Where the first error starts.
  std::optional<size_t> first_error() const;
};

bool has_grammar(const Language* language);
/// The language whose grammar reads the document, or null: C++ for a `.h` file that is written in
/// it, and none for Cython or `go.mod`, which only share a lexer.
const Language* parsed_language(const Document& document);
/// C++ for a `.h` file, which either language may include; else null. It reads no text.
const Language* widest_language(const Document& document);

/// A parse that gives up yields one error node. Even `recover` does so, in a long run of garbage.
enum class OnError : bool { recover, give_up };

/// These two need a language that has_grammar().
const NodeNames& node_names(const Language& language);
/// Syntax that the grammar lacks is read as the nearest that it has, with every name in its place:
/// a t-string is an f-string, and `T = int` among type parameters is `T: int`.
Tree parse(std::string_view text, const Language& language, OnError on_error = OnError::recover);

/// Grammars are laxer than languages. False for what only the grammar takes: a keyword as a name,
/// Python's arguments out of order, a hole among JavaScript's, and the like.
bool follows_language(const Tree& tree, std::string_view text, const Language& language);
/// How many places of C or C++ may be right though the grammar rejects them: a macro beside a name,
/// `typename`, `operator`, a pointer to a member.
size_t count_hard_spots(std::string_view code, const Language& language);
/// Why the language does not take a string's body, such as for an escape. Empty if it does, and
/// without a grammar.
std::string_view fault_of_string(std::string_view opener, std::string_view body,
                                 const Language& language);
/// Whether the word means something to the grammar, if only in places, as `match` does in Python.
bool is_special_word(const Language& language, std::string_view word);

}  // namespace rewright::syntax
