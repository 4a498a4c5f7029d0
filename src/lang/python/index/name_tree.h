#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "lang/python/index/module.h"
#include "rewright/syntax/language.h"

namespace rewright::lang::python::index {

/// The kinds of node that bear on names. Those that behave alike share one.
enum class Kind : uint8_t {
  other,
  aliased_import,
  arguments,
  as_pattern,
  as_target,
  assignment,
  attribute,
  augmented_assignment,
  block,
  call,
  case_pattern,
  class_definition,
  class_pattern,
  collection,
  comprehension,
  decorated_definition,
  decorator,
  default_parameter,
  delete_statement,
  dotted_name,
  echo,
  except_clause,
  expression_statement,
  for_clause,
  for_statement,
  from_import,
  function,
  generic_type,
  global_statement,
  identifier,
  import_dots,
  import_statement,
  interpolation,
  keyword_argument,
  keyword_pattern,
  keyword_splat,
  literal,
  none,
  nonlocal_statement,
  parameters,
  parentheses,
  positional_separator,
  relative_import,
  splat,
  star,
  string,
  string_quote,
  subscript,
  try_statement,
  type,
  type_alias,
  typed_parameter,
  walrus,
  with_statement,
};

enum class Field : uint8_t {
  other,
  alias,
  body,
  left,
  name,
  parameters,
  right,
  superclasses,
  type,
  type_parameters,
};

/// In a list in which each node is followed by its descendants, so that nothing needs to recurse.
struct Node {
  Span span;
  Id parent = no_id;
  Id end = 0;  ///< Just after its last descendant.
  Kind kind = Kind::other;
  Field field = Field::other;
};

/// A syntax tree without its punctuation and keywords, so that `id + 1` is a node's first operand.
struct NameTree {
  std::vector<Node> nodes;
  std::optional<Span> error;

  /// The first child in that field, or no_id.
  Id child(Id parent, Field field) const;
  std::vector<Id> children(Id parent) const;
  bool has_one_child(Id parent) const;
};

const syntax::Language& python_language();

NameTree parse_name_tree(std::string_view text);

}  // namespace rewright::lang::python::index
