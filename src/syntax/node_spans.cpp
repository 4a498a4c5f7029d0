// How a stretch of text lies among the nodes.

#include "rewright/syntax/node_kinds.h"
#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

NodeId node_at(const Tree& tree, size_t offset) { return tree.covering({offset, offset + 1}); }

}  // namespace

NodeId Nodes::exactly(Span span) const {
  const NodeId id = tree_.covering(span);
  return id > 0 && tree_[id].span() == span ? id : no_node;
}

Kinds Nodes::kinds_at(Span span) const {
  Kinds all = 0;
  for (NodeId id = tree_.covering(span); id > 0 && tree_[id].span() == span;
       id = tree_[id].parent) {
    all |= kinds(id);
  }
  return all;
}

bool Nodes::are_all(Span span, Kinds any_of) const {
  if (span.empty() || (kinds_at(span) & any_of) != 0) return !span.empty();
  if (exactly(span) != no_node && kinds_at(span) != 0) return false;
  size_t count = 0;
  for (const NodeId id : tree_.children(tree_.covering(span))) {
    const Span child = tree_[id].span();
    if (!child.overlaps(span) || is(id, kind::comment)) continue;
    if (!span.contains(core(child))) return false;
    if (!tree_[id].is_named && is_one_of(text_[child.begin], ",;\n")) continue;
    if ((kinds_at(child) & any_of) == 0) return false;
    ++count;
  }
  return count > 0;
}

Kinds Nodes::cut_by_begin(Span span) const {
  Kinds all = 0;
  for (NodeId id = node_at(tree_, span.begin); id > 0 && tree_[id].end < span.end;
       id = tree_[id].parent) {
    if (tree_[id].begin < span.begin && !is(id, kind::label)) all |= kinds(id);
  }
  return all;
}

Kinds Nodes::cut_by_end(Span span) const {
  Kinds all = 0;
  for (NodeId id = node_at(tree_, span.end - 1); id > 0 && tree_[id].begin > span.begin;
       id = tree_[id].parent) {
    if (core(tree_[id].span()).end > span.end) all |= kinds(id);
  }
  return all;
}

NodeId Nodes::ending_at(size_t offset, Kinds any_of) const {
  NodeId found = no_node;
  for (NodeId id = node_at(tree_, offset - 1); id > 0 && tree_[id].end == offset;
       id = tree_[id].parent) {
    if (is(id, any_of)) found = id;
  }
  return found;
}

NodeId Nodes::beginning_at(size_t offset, Kinds any_of) const {
  NodeId found = no_node;
  for (NodeId id = node_at(tree_, offset); id > 0 && tree_[id].begin == offset;
       id = tree_[id].parent) {
    if (is(id, any_of)) found = id;
  }
  return found;
}

bool Nodes::is_unread(Span span) const {
  NodeId id = tree_.covering(span);
  if (tree_[id].span() != span) {
    if (id > 0 && tree_.is_leaf(id)) return true;
  } else if (id > 0) {
    id = tree_[id].parent;
  }
  return is(id, kind::opaque);
}

Span Nodes::core(Span span) const {
  const auto comment_at = [&](size_t offset) {
    NodeId id = node_at(tree_, offset);
    // Rust's comments have parts.
    for (int up = 0; up < 2 && id > 0 && !is(id, kind::comment); ++up) id = tree_[id].parent;
    return is(id, kind::comment) ? tree_[id].span() : Span{};
  };
  while (!(span = trimmed(text_, span)).empty()) {
    if (const Span first = comment_at(span.begin); !first.empty()) {
      span.begin = std::min(first.end, span.end);
    } else if (const Span last = comment_at(span.end - 1); !last.empty()) {
      span.end = std::max(last.begin, span.begin);
    } else {
      break;
    }
  }
  return span;
}

}  // namespace rewright::syntax
