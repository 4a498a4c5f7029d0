#include "lang/python/index/statement_trees.h"

#include <fmt/format.h>

#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::lang::python::index {
namespace {

std::string spelled(const NameTree& tree) {
  if (tree.error) return fmt::format("error at {}", tree.error->begin);
  std::string text;
  for (const Node& node : tree.nodes) {
    text += fmt::format("{}-{} {} {} {} {}\n", node.span.begin, node.span.end, node.parent,
                        node.end, static_cast<int>(node.kind), static_cast<int>(node.field));
  }
  return text;
}

void require_same_tree(StatementTrees& trees, std::string_view source, std::string_view word) {
  const NameSet focus(word);
  const Abridged abridged(source, &focus);
  REQUIRE(spelled(trees.parse(abridged)) == spelled(parse_name_tree(abridged.text())));
}

TEST_CASE("statements that were parsed apart make the tree of the whole") {
  const std::vector<std::string_view> pieces = {"import a\n",
                                                "a = 1; b = 2\n",
                                                "@a\n",
                                                "def f(b):\n  return b\n",
                                                "class C:\n  def g(self): a\n",
                                                "if a:\n  b\n",
                                                "elif b: pass\n",
                                                "else:\n  pass\n",
                                                "elsewhere = 1\n",
                                                "try:\n  a\nexcept* E:\n  b\n",
                                                "finally:\n  b\n",
                                                "x = f'''{a}\nimport b\n'''\n",
                                                "match a:\n  case 1: b\n",
                                                "  a\n",
                                                "# b\n",
                                                "a +\n"};
  testing::Random random(5);
  StatementTrees trees;
  for (int round = 0; round < 3000; ++round) {
    const std::string source = random.text(pieces, 5);
    INFO(source);
    require_same_tree(trees, source, random.one_in(2) ? "b" : "none");
  }
}

TEST_CASE("the standard library parses the same in statements", "[python]") {
  testing::Sandbox box;
  const std::string listing = box.must_run("ls /usr/lib/python3.*/[a-d]*.py");
  REQUIRE(count_line_feeds(listing) > 20);
  StatementTrees trees;
  for (const std::string_view path : split_lines(listing)) {
    INFO(path);
    const std::string source = box.must_run("cat " + testing::shell_quote(std::string(path)));
    for (const std::string_view word : {"len", "name"}) require_same_tree(trees, source, word);
  }
}

}  // namespace
}  // namespace rewright::lang::python::index
