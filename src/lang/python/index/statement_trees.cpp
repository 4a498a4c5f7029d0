#include "lang/python/index/statement_trees.h"

#include <span>

namespace rewright::lang::python::index {
namespace {

/// Appends nodes that stood at the index `from` of a tree and at `offset` of its text, to stand at
/// `new_offset`. The root's children stay so.
void append_nodes(std::vector<Node>& all, std::span<const Node> nodes, Id from, size_t offset,
                  size_t new_offset, Id new_from) {
  for (Node node : nodes) {
    node.span = {node.span.begin - offset + new_offset, node.span.end - offset + new_offset};
    node.parent = node.parent == 0 ? 0 : node.parent - from + new_from;
    node.end = node.end - from + new_from;
    all.push_back(node);
  }
}

}  // namespace

NameTree StatementTrees::parse(const Abridged& abridged) {
  const std::string_view text = abridged.text();
  // The tree of a larger one should not be held twice.
  constexpr size_t largest = size_t{256} << 10;
  if (abridged.statements().empty() || text.size() > largest) return parse_name_tree(text);

  const std::vector<Abridged::Statement>& statements = abridged.statements();
  const std::vector<const Nodes*> known = look_up(abridged);
  std::string unknown;
  for (size_t index = 0; index < statements.size(); ++index) {
    if (known[index] == nullptr) unknown += statements[index].span.of(text);
  }
  const NameTree fresh = parse_name_tree(unknown);
  if (fresh.error) return unknown.size() == text.size() ? fresh : parse_name_tree(text);

  std::vector<Node> all{{.span = {0, text.size()}, .kind = Kind::block}};
  Id next = 1;
  size_t offset = 0;
  for (size_t index = 0; index < statements.size(); ++index) {
    const Span span = statements[index].span;
    const auto place = static_cast<Id>(all.size());
    if (known[index] != nullptr) {
      append_nodes(all, *known[index], 1, 0, span.begin, place);
      continue;
    }
    const Id first = next;
    while (next < fresh.nodes.size() && fresh.nodes[next].span.begin < offset + span.size())
      next = fresh.nodes[next].end;
    const auto nodes = std::span(fresh.nodes).subspan(first, next - first);
    append_nodes(all, nodes, first, offset, span.begin, place);
    // One with a word of the focus is about to be edited.
    if (!statements[index].is_in_focus) {
      Nodes own;
      own.reserve(nodes.size());
      append_nodes(own, nodes, first, offset, 0, 1);
      keep(span.of(text), std::move(own));
    }
    offset += span.size();
  }
  all.front().end = static_cast<Id>(all.size());
  return {std::move(all)};
}

std::vector<const StatementTrees::Nodes*> StatementTrees::look_up(const Abridged& abridged) {
  std::vector<const Nodes*> found;
  const std::lock_guard lock(mutex_);
  for (const Abridged::Statement& statement : abridged.statements()) {
    const auto entry = known_.find(statement.span.of(abridged.text()));
    found.push_back(entry != known_.end() ? &entry->second : nullptr);
  }
  return found;
}

void StatementTrees::keep(std::string_view statement, Nodes nodes) {
  constexpr size_t most_bytes = size_t{12} << 20;
  const std::lock_guard lock(mutex_);
  if (bytes_ > most_bytes || known_.contains(statement)) return;
  bytes_ += statement.size() + nodes.size() * sizeof(Node);
  known_.emplace(texts_.emplace_back(statement), std::move(nodes));
}

}  // namespace rewright::lang::python::index
