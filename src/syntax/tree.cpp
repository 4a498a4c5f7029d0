#include "rewright/syntax/tree.h"

#include <algorithm>

#include "rewright/text/path.h"
#include "rewright/text/word_list.h"
#include "syntax/bridges.h"
#include "syntax/lexer.h"
#include "syntax/tree_sitter.h"

namespace rewright::syntax {
namespace {

/// The bytes that errors cover, and one more for each.
size_t error_weight(const Tree& tree) {
  size_t weight = 0;
  for (NodeId id = 0; id < tree.nodes.size();) {
    const Node& node = tree[id];
    const bool is_error = node.kind == error_kind;
    if (node.has_error) weight += is_error ? node.span().size() + 1 : 1;
    id = node.has_error && !is_error ? id + 1 : node.after;
  }
  return weight;
}

bool is_written_in_cpp(const Document& document) {
  const std::string_view text = document.text();
  for (const std::string_view sign : {"::", "\nnamespace ", "\nclass ", "\ntemplate"}) {
    for (size_t at = text.find(sign); at != text.npos; at = text.find(sign, at + 1)) {
      // The operands of `asm` have colons side by side too, but no names next to them.
      const bool joins_names =
          is_name_byte(byte_at(text, at - 1)) && is_name_byte(byte_at(text, at + 2));
      if ((sign != "::" || joins_names) && document.region_at(at + 1) == nullptr) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<NodeId> Tree::children(NodeId parent) const {
  std::vector<NodeId> all;
  for (NodeId id = parent + 1; id < nodes[parent].after; id = nodes[id].after) all.push_back(id);
  return all;
}

NodeId Tree::child(NodeId parent, std::string_view field) const {
  for (NodeId id = parent + 1; id < nodes[parent].after; id = nodes[id].after) {
    if (field_name(id) == field) return id;
  }
  return no_node;
}

NodeId Tree::covering(Span span) const {
  const auto next = std::partition_point(
      nodes.begin() + 1, nodes.end(), [&](const Node& node) { return node.begin <= span.begin; });
  auto id = static_cast<NodeId>(next - nodes.begin() - 1);
  while (id > 0 && !nodes[id].span().contains(span)) id = nodes[id].parent;
  return id;
}

std::optional<size_t> Tree::first_error() const {
  if (!has_error()) return std::nullopt;
  NodeId holder = 0;
  for (NodeId id = 1; id < nodes[holder].after;) {
    if (nodes[id].has_error) holder = id;
    id = nodes[id].has_error ? id + 1 : nodes[id].after;
  }
  return nodes[holder].begin;
}

bool has_grammar(const Language* language) {
  return language != nullptr && language->syntax.parser != Parser::none;
}

const Language* parsed_language(const Document& document) {
  const Language* language = document.language();
  if (!has_grammar(language)) return nullptr;
  const std::string_view suffix = extension(document.path());
  if (is_among(suffix, language->syntax.unparsed)) return nullptr;
  const Language* widest = widest_language(document);
  return widest != nullptr && is_written_in_cpp(document) ? widest : language;
}

const Language* widest_language(const Document& document) {
  static const Language* const cpp = language_named("cpp");
  const bool is_c =
      document.language() != nullptr && document.language()->syntax.parser == Parser::c;
  return is_c && document.path().ends_with(".h") ? cpp : nullptr;
}

const NodeNames& node_names(const Language& language) {
  return tree_sitter::names_in(language.syntax.parser);
}

Tree parse(std::string_view text, const Language& language, OnError on_error) {
  const Parser parser = language.syntax.parser;
  std::string unmagical;
  if (has_feature(&language, feature::magics)) text = unmagical = without_magics(text);
  if (is_misread(text, language))
    return tree_sitter::parse(bridged(text, language), parser, on_error);
  Tree tree = tree_sitter::parse(text, parser, on_error);
  if (!tree.has_error()) return tree;
  const std::string nearest = bridged(text, language);
  if (nearest == text) return tree;
  Tree other = tree_sitter::parse(nearest, parser, on_error);
  if (!other.has_error() || error_weight(other) < error_weight(tree)) return other;
  return tree;
}

const Tree* Document::tree() const {
  if (!tree_) {
    const Language* parsed = parsed_language(*this);
    if (parsed != nullptr) tree_ = std::make_shared<const Tree>(parse(text_, *parsed));
  }
  return tree_.get();
}

}  // namespace rewright::syntax
