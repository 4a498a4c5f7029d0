
#include "lang/python/python.h"
#include "lang/test_tree.h"
#include "rewright/text/edit.h"
#include "testing/catch.h"

namespace rewright::lang::python {
namespace {

TestTree tree_with_notebook() {
  return TestTree({{"shop.py", "def total(x): pass\n"}, {"shop.ipynb", "{\"cells\": []}"}});
}

/// Some cells of `shop.ipynb` once the work is done, and then a line for each finding.
std::string edited_cells(const TreeWork& work, std::string_view language, std::string_view text) {
  REQUIRE(work.finders.size() == 1);
  REQUIRE(work.finders.front()->reads_cells_together());
  const syntax::Document cells("shop.ipynb", text, syntax::language_named(language));
  Matches matches(cells, "rule", {});
  work.finders.front()->find(cells, matches);
  EditSet edits;
  std::string findings;
  for (const finder::Match& match : matches.take()) {
    if (match.kind == finder::Match::Kind::replaced) {
      edits.add(match.span, match.replacement);
    } else {
      findings += match.note + '\n';
    }
  }
  return edits.apply(text) + findings;
}

TEST_CASE("a symbol is renamed in a notebook's code and text", "[python]") {
  const TestTree tree = tree_with_notebook();
  const TreeWork work = module_system().rename_symbols(tree, {{"shop.total", "shop.amount"}});
  CHECK(edited_cells(work, "python-cell", "!ls\nimport shop as s\n%time s.total(1)\n") ==
        "!ls\nimport shop as s\n%time s.amount(1)\n");
  CHECK(edited_cells(work, "markdown", "Call `shop.total`.\n") == "Call `shop.amount`.\n");
  // Nothing can import a notebook, so an unused import is no re-export...
  CHECK(edited_cells(work, "python", "from shop import total\n") == "from shop import amount\n");
  // ...and its own function is not that of the module beside it.
  CHECK(edited_cells(work, "python", "def total(): pass\n") == "def total(): pass\n");
}

TEST_CASE("an import keeps its name in a notebook when a magic may use it", "[python]") {
  const TestTree tree = tree_with_notebook();
  const TreeWork work = module_system().rename_symbols(tree, {{"shop.total", "shop.amount"}});
  CHECK(edited_cells(work, "python-cell", "from shop import total\ntotal(1)\ntotal?\n") ==
        "from shop import amount as total\ntotal(1)\ntotal?\n");
}

TEST_CASE("a parameter is renamed in a notebook's calls", "[python]") {
  const TestTree tree = tree_with_notebook();
  const TreeWork work = module_system().rename_parameters(tree, {{{"x", "items"}}, {"shop.total"}});
  CHECK(edited_cells(work, "python-cell", "%cd ..\nfrom shop import total\ntotal(x=1)\n") ==
        "%cd ..\nfrom shop import total\ntotal(items=1)\n");
}

TEST_CASE("a notebook's imports follow a module that moves", "[python]") {
  const TestTree tree = tree_with_notebook();
  TreeWork work{.moves = {{"shop.py", "store.py"}, {"shop.ipynb", "demo.ipynb"}}};
  module_system().follow_moves(tree, work);
  CHECK(edited_cells(work, "python-cell", "import shop\nshop.total(1)\n") ==
        "import store\nstore.total(1)\n");
}

}  // namespace
}  // namespace rewright::lang::python
