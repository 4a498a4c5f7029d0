#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lang/python/index/abridge.h"
#include "lang/python/index/name_tree.h"

namespace rewright::lang::python::index {

/// Parses each top-level statement once. Files share their imports, and a rule finds most of a file
/// as the rule before has left it. Threads may share it.
class StatementTrees {
 public:
  /// The same as parse_name_tree() of its text.
  NameTree parse(const Abridged& abridged);

 private:
  /// A statement's nodes as if it were all of a text, without the root.
  using Nodes = std::vector<Node>;

  std::vector<const Nodes*> look_up(const Abridged& abridged);
  void keep(std::string_view statement, Nodes nodes);

  std::mutex mutex_;
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, Nodes> known_;
  size_t bytes_ = 0;
};

}  // namespace rewright::lang::python::index
