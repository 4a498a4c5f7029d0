#pragma once

#include <map>
#include <string>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/text/path.h"

namespace rewright::lang {

/// A tree in memory.
class TestTree final : public finder::TreeView {
 public:
  using Files = std::map<std::string, std::string, std::less<>>;

  explicit TestTree(Files texts) : texts_(std::move(texts)) {
    for (const auto& entry : texts_) files_.push_back(entry.first);
  }

  const std::vector<std::string>& files() const override { return files_; }
  std::vector<finder::Symlink> symlinks() const override { return {}; }
  std::string_view root_name() const override { return {}; }
  bool covers_root() const override { return true; }
  bool may_edit(std::string_view /*path*/) const override { return true; }

  Kind kind(std::string_view path) const override {
    for (const std::string& file : files_) {
      if (is_within(file, path)) return file == path ? Kind::file : Kind::directory;
    }
    return Kind::missing;
  }

  bool read(std::string_view path, const Visitor& visit) const override {
    const auto found = texts_.find(path);
    if (found != texts_.end()) visit(syntax::Document(path, found->second));
    return found != texts_.end();
  }

  void search(const match::Needles& /*needles*/,
              const std::function<bool(std::string_view)>& wanted,
              const Visitor& visit) const override {
    for (const std::string& file : files_) {
      if (wanted(file)) read(file, visit);
    }
  }

 private:
  Files texts_;
  std::vector<std::string> files_;
};

}  // namespace rewright::lang
