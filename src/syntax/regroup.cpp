#include "syntax/regroup.h"

#include <algorithm>
#include <span>
#include <utility>

#include "rewright/text/word_list.h"
#include "syntax/grammar.h"

namespace rewright::syntax {
namespace {

enum class Fixity : uint8_t { prefix, postfix, left, right };

struct Level {
  Fixity fixity;
  std::string_view nodes;
  std::string_view signs;  ///< When not empty, the node's operator is one of these.
};

// From the loosest to the tightest.
constexpr Level python_levels[] = {
    {Fixity::postfix, "as_pattern"},
    {Fixity::prefix, "named_expression list_splat dictionary_splat"},
    {Fixity::prefix, "lambda"},
    {Fixity::right, "conditional_expression"},
    {Fixity::left, "boolean_operator", "or"},
    {Fixity::left, "boolean_operator", "and"},
    {Fixity::prefix, "not_operator"},
    {Fixity::left, "comparison_operator"},
    {Fixity::left, "binary_operator", "|"},
    {Fixity::left, "binary_operator", "^"},
    {Fixity::left, "binary_operator", "&"},
    {Fixity::left, "binary_operator", "<< >>"},
    {Fixity::left, "binary_operator", "+ -"},
    {Fixity::left, "binary_operator", "* / // % @"},
    {Fixity::prefix, "unary_operator"},
    {Fixity::right, "binary_operator", "**"},
    {Fixity::prefix, "await"},
    {Fixity::postfix, "attribute subscript call"},
};

constexpr Level script_levels[] = {
    {Fixity::prefix,
     "assignment_expression augmented_assignment_expression arrow_function yield_expression"},
    {Fixity::right, "ternary_expression"},
    {Fixity::left, "binary_expression", "|| ??"},
    {Fixity::left, "binary_expression", "&&"},
    {Fixity::left, "binary_expression", "|"},
    {Fixity::left, "binary_expression", "^"},
    {Fixity::left, "binary_expression", "&"},
    {Fixity::left, "binary_expression", "== != === !=="},
    {Fixity::postfix, "as_expression satisfies_expression"},
    {Fixity::left, "binary_expression", "< > <= >= in instanceof"},
    {Fixity::left, "binary_expression", "<< >> >>>"},
    {Fixity::left, "binary_expression", "+ -"},
    {Fixity::left, "binary_expression", "* / %"},
    {Fixity::right, "binary_expression", "**"},
    {Fixity::prefix, "unary_expression await_expression type_assertion update_expression"},
    {Fixity::postfix,
     "update_expression non_null_expression member_expression subscript_expression "
     "call_expression instantiation_expression"},
};

/// How tightly a node holds its first child and its last. Zero for a child that is no operand.
struct Grip {
  size_t left = 0;
  size_t right = 0;
};

/// Takes each run of operators apart, and puts it together again by their grips.
class Regrouper {
 public:
  Regrouper(const Tree& tree, std::string_view text, std::span<const Level> levels)
      : tree_(tree), text_(text), grips_(tree.nodes.size()), last_children_(tree.nodes.size()) {
    for (NodeId id = 1; id < tree.nodes.size(); ++id) last_children_[tree[id].parent] = id;
    for (NodeId id = 1; id < tree.nodes.size(); ++id) {
      if (tree[id].is_named && last_children_[id] > id + 1) grips_[id] = grip_of(id, levels);
      tenants_.push_back(id);
    }
  }

  /// Whether anything moved.
  bool run() {
    for (NodeId id = 1; id < tree_.nodes.size(); ++id) {
      const bool is_operator = grips_[id].left != 0 || grips_[id].right != 0;
      if (is_operator && !is_operand(id)) settle(id, joined(in_order(id)));
    }
    return has_moved_;
  }

  std::vector<Node> rebuilt() const {
    std::vector<Node> nodes;
    std::vector<Grip> grips;
    std::vector<std::pair<NodeId, NodeId>> pending{{0, no_node}};  // An old place, a new parent.
    while (!pending.empty()) {
      const auto [place, parent] = pending.back();
      pending.pop_back();
      nodes.push_back(tree_[tenants_[place]]);
      grips.push_back(grips_[tenants_[place]]);
      nodes.back().parent = parent;
      nodes.back().field = tree_[place].field;
      nodes.back().after = static_cast<NodeId>(nodes.size());
      const std::vector<NodeId> children = tree_.children(tenants_[place]);
      for (size_t i = children.size(); i > 0; --i) {
        pending.emplace_back(children[i - 1], nodes.back().after - 1);
      }
    }
    for (size_t id = nodes.size() - 1; id > 0; --id) {
      Node& parent = nodes[nodes[id].parent];
      const Grip grip = grips[nodes[id].parent];
      if (grip.right != 0 && parent.after < nodes[id].after) parent.end = nodes[id].end;
      if (grip.left != 0 && nodes[id].parent == id - 1) parent.begin = nodes[id].begin;
      parent.after = std::max(parent.after, nodes[id].after);
    }
    return nodes;
  }

 private:
  Grip grip_of(NodeId id, std::span<const Level> levels) const {
    const std::string_view name = tree_.kind_name(id);
    for (size_t i = 0; i < levels.size(); ++i) {
      const Level& level = levels[i];
      if (!is_among(name, level.nodes) || !fits(id, level)) continue;
      const size_t own = 2 * i + 2;
      if (level.fixity == Fixity::prefix) return {0, own + 1};
      if (level.fixity == Fixity::postfix) return {own, 0};
      return {own, level.fixity == Fixity::left ? own + 1 : own - 1};
    }
    return {};
  }

  bool fits(NodeId id, const Level& level) const {
    if (!level.signs.empty()) {
      return is_among(tree_[tree_.child(id, "operator")].span().of(text_), level.signs);
    }
    if (level.fixity != Fixity::prefix) return true;
    const NodeId last = last_children_[id];
    return tree_[last].is_named && tree_.kind_name(last) != "statement_block";
  }

  bool is_operand(NodeId id) const {
    const NodeId parent = tree_[id].parent;
    return (grips_[parent].left != 0 && id == parent + 1) ||
           (grips_[parent].right != 0 && id == last_children_[parent]);
  }

  /// The operators and the plain operands of a run, as they are written.
  std::vector<NodeId> in_order(NodeId top) const {
    std::vector<NodeId> all;
    std::vector<NodeId> waiting;
    for (NodeId id = top; id != no_node || !waiting.empty();) {
      for (; id != no_node; id = grips_[id].left != 0 ? id + 1 : no_node) waiting.push_back(id);
      all.push_back(waiting.back());
      waiting.pop_back();
      if (grips_[all.back()].right != 0) id = last_children_[all.back()];
    }
    return all;
  }

  /// Gives each operator its operands, and returns the outermost.
  NodeId joined(const std::vector<NodeId>& run) {
    std::vector<NodeId> open;
    NodeId operand = no_node;
    const auto close_tighter_than = [&](size_t grip) {
      for (; !open.empty() && grips_[open.back()].right > grip; open.pop_back()) {
        settle(last_children_[open.back()], std::exchange(operand, open.back()));
      }
    };
    for (const NodeId id : run) {
      if (grips_[id].left != 0) {
        close_tighter_than(grips_[id].left);
        settle(id + 1, operand);
      }
      if (grips_[id].right != 0) open.push_back(id);
      operand = id;
    }
    close_tighter_than(0);
    return operand;
  }

  void settle(NodeId place, NodeId tenant) {
    tenants_[place] = tenant;
    has_moved_ |= place != tenant;
  }

  const Tree& tree_;
  std::string_view text_;
  std::vector<Grip> grips_;
  std::vector<NodeId> last_children_;
  std::vector<NodeId> tenants_{0};  ///< For each node, the one that is to stand in its place.
  bool has_moved_ = false;
};

}  // namespace

void regroup(Tree& tree, std::string_view text, const Language& language) {
  const Parser parser = language.syntax.parser;
  const bool is_script =
      parser == Parser::javascript || parser == Parser::typescript || parser == Parser::tsx;
  if (!is_script && parser != Parser::python) return;
  using Levels = std::span<const Level>;
  Regrouper regrouper(tree, text, is_script ? Levels(script_levels) : Levels(python_levels));
  if (regrouper.run()) tree.nodes = regrouper.rebuilt();
}

}  // namespace rewright::syntax
