#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "rewright/finder/tree_rule.h"

namespace rewright::lang {

/// The other files of a tree, for the few questions about an import that its own file cannot
/// answer. The tree is opened on first need, and searched once for each name. Threads share it.
class Neighbours {
 public:
  using Answers = std::set<std::string, std::less<>>;
  /// Adds what one file has to say about `name`.
  using Question = void (*)(const syntax::Document& file, std::string_view name, Answers& answers);

  explicit Neighbours(std::function<const finder::TreeView&()> open) : open_(std::move(open)) {}

  const finder::TreeView& tree();
  /// Asks each file with that extension that holds `name`, and of a notebook its code. The two
  /// have only one question.
  const Answers& ask(std::string_view extensions, std::string_view name, Question question);
  /// Whether a folder has this name, or a file has it before its first dot.
  bool has_stem(std::string_view stem);

 private:
  std::function<const finder::TreeView&()> open_;
  std::once_flag opened_;
  const finder::TreeView* tree_ = nullptr;
  std::once_flag listed_;
  std::set<std::string_view> stems_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Answers> answers_;
};

}  // namespace rewright::lang
