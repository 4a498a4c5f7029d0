#include "rules/move/pending_moves.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"

namespace rewright::rules::move {
namespace {

/// Files in one directory of a file system that ignores case, as on macOS.
class CaselessTree final : public TreeView {
 public:
  explicit CaselessTree(std::vector<std::string> files) : files_(std::move(files)) {}

  const std::vector<std::string>& files() const override { return files_; }
  std::vector<Symlink> symlinks() const override { return {}; }
  Kind kind(std::string_view path) const override {
    for (const std::string& file : files_) {
      if (equals_ignoring_ascii_case(file, path)) return Kind::file;
    }
    return Kind::missing;
  }
  std::string_view root_name() const override { return {}; }
  bool covers_root() const override { return true; }
  bool may_edit(std::string_view /*path*/) const override { return true; }
  bool read(std::string_view /*path*/, const Visitor& /*visit*/) const override { return false; }
  void search(const match::Needles& /*needles*/,
              const std::function<bool(std::string_view)>& /*wanted*/,
              const Visitor& /*visit*/) const override {}

 private:
  std::vector<std::string> files_;
};

TEST_CASE("where case is ignored, a file does not stand in its own way", "[move]") {
  const std::vector<Move> rename = {{"readme.md", "README.md"}};
  CHECK(sort_moves(rename, CaselessTree({"readme.md"})).pending.size() == 1);
  CHECK(sort_moves(rename, CaselessTree({"README.md"})).pending.empty());
  CHECK_THROWS_WITH(sort_moves({{"a.md", "B.md"}}, CaselessTree({"a.md", "b.md"})),
                    ContainsSubstring("already exists"));
}

}  // namespace
}  // namespace rewright::rules::move
