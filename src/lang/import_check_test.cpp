#include "rewright/lang/import_check.h"

#include "lang/test_tree.h"
#include "rewright/text/ascii.h"
#include "testing/catch.h"

namespace rewright::lang {
namespace {

using TestFiles = TestTree::Files;

/// A text whose edits are marked as `<<old|new>>`.
struct Marked {
  explicit Marked(std::string_view marked) {
    for (size_t open = 0; (open = marked.find("<<")) != std::string_view::npos;) {
      const size_t bar = marked.find('|', open);
      const size_t close = marked.find(">>", bar);
      before += marked.substr(0, open);
      const size_t begin = before.size();
      before += Span{open + 2, bar}.of(marked);
      edits.add({begin, before.size()}, std::string(Span{bar + 1, close}.of(marked)));
      marked.remove_prefix(close + 2);
    }
    before += marked;
  }

  std::string before;
  EditSet edits;
};

/// The text of each broken import in `path`, when all of `files` get their edits.
std::string broken_in(TestFiles files, const std::string& path, const std::string& text,
                      const std::string& moved_to = "") {
  files[path] = text;
  const std::string new_path = moved_to.empty() ? path : moved_to;
  TestFiles old_files;
  TestFiles new_files;
  for (const auto& [name, content] : files) {
    const Marked marked(content);
    old_files[name] = marked.before;
    new_files[name == path ? new_path : name] = marked.edits.apply(marked.before);
  }
  const TestTree old_tree(old_files);
  const TestTree new_tree(new_files);
  const syntax::Document before(path, old_files[path]);
  const syntax::Document after(new_path, new_files[new_path]);
  std::vector<std::string_view> names;
  for (const BrokenImport& broken :
       ImportCheck(old_tree, new_tree).broken_imports(before, Marked(text).edits, after)) {
    names.push_back(broken.span.of(after.text()));
  }
  return join(names, " ");
}

TestFiles shop() {
  return {{"shop/__init__.py", ""},
          {"shop/ledger.py", "def total(): pass\nRATE = 1\n"},
          {"shop/cart.py", "RATE = 2\n"},
          {"other.py", "def f():\n    import requests.auth\n"}};
}

std::string broken_in_python(const std::string& text, TestFiles more = {}) {
  more.merge(shop());
  return broken_in(more, "main.py", text);
}

std::string broken_in_script(const std::string& text) {
  return broken_in({{"src/cart.ts", ""},
                    {"src/till.mjs", ""},
                    {"src/ui/index.tsx", ""},
                    {"src/bare/part.js", ""},
                    {"lib/package.json", "{}"},
                    {"data.json", "{}"}},
                   "src/main.ts", text);
}

bool may_touch(const std::string& path, const std::string& text) {
  const Marked marked(text);
  return may_touch_import(syntax::Document(path, marked.before), marked.edits);
}

TEST_CASE("only an edit near an import needs the check", "[imports]") {
  CHECK(may_touch("a.py", "import <<a|b>>"));
  CHECK(may_touch("a.py", "from a import (  # :)\n  b,\n  <<c|d>>,\n)\n"));
  CHECK(may_touch("a.py", "from <<a|b>> \\\n  import c\n"));
  CHECK(may_touch("a.py", "import a, \\\n  <<b|c>>\n"));
  CHECK(may_touch("a.py", "import a<<|b>>\n"));
  CHECK(may_touch("a.js", "import a from './<<a|b>>'"));
  CHECK_FALSE(may_touch("a.py", "from a import (b)\n<<b|c>>()\nimport d\n"));
  CHECK_FALSE(may_touch("a.js", "import <<a|b>> from './a'; x.<<y|z>>('<<a|b>>')"));
  CHECK_FALSE(may_touch("a.md", "import <<a|b>>"));
}

TEST_CASE("a Python module that is no longer found is reported once", "[imports]") {
  CHECK(broken_in_python("import os, shop.<<ledger|book>> as b\n") == "shop.book");
  CHECK(broken_in_python("from <<shop|store>>.ledger import total, RATE\n") == "store.ledger");
  CHECK(broken_in_python("def f():\n    from shop import <<ledger|book>>\n") == "book");
  CHECK(broken_in_python("<<import os, shop.cart|import shop.bag, os>>\n") == "shop.bag");
  CHECK(broken_in_python("import shop.<<ledger|cart>>\n").empty());
}

TEST_CASE("a name is looked for in the module as it will be", "[imports]") {
  CHECK(broken_in_python("from shop.ledger import <<total|amount>>\n") == "amount");
  CHECK(broken_in_python("from shop.<<ledger|cart>> import total, RATE\n") == "total");
  CHECK(broken_in_python("from m import <<a|b>>\n", {{"m.py", "<<a|b>> = 1\n"}}).empty());
  CHECK(broken_in_python("from m import <<a|b>>\n", {{"m.py", "a = 1\ndef f(b): pass\n"}}) == "b");
}

TEST_CASE("an import that never led into the tree is not broken", "[imports]") {
  CHECK(broken_in_python("import shop.<<gone|lost>>\n").empty());
  CHECK(broken_in_python("import <<yaml|ruamel>>\n").empty());
  CHECK(broken_in_python("import <<json|ujson>>\n", {{"docs/json/make.py", ""}}).empty());
  CHECK(broken_in_python("<<import shop.cart|import numpy, shop.cart>>\n").empty());
  CHECK(broken_in_python("import shop.cart<<|\nimport numpy>>\n").empty());
  CHECK(broken_in_python("from shop.<<ledger|cart>> import RATE, gone\n").empty());
}

TEST_CASE("the standard library and the tree's dependencies count as there", "[imports]") {
  CHECK(broken_in_python("from <<shop.ledger|math>> import total\n").empty());
  CHECK(broken_in_python("import <<shop.ledger|requests.models>>\n").empty());
  CHECK(broken_in_python("import <<shop.ledger|numpy>>\n", {{"x.py", "# import numpy\n"}}) ==
        "numpy");
}

TEST_CASE("an import that is allowed to fail is not broken", "[imports]") {
  const std::string attempt = "try:\n    import shop.<<cart|bag>>\n";
  CHECK(broken_in_python(attempt + "except (OSError, ImportError):\n    pass\n").empty());
  CHECK(broken_in_python(attempt + "except:\n    pass\n").empty());
  CHECK(broken_in_python("with suppress(ImportError):\n    import shop.<<cart|bag>>\n").empty());
  CHECK(broken_in_python(attempt + "except KeyError:\n    raise ImportError\n") == "shop.bag");
  CHECK(broken_in_python("try:\n    import a\nexcept ImportError:\n    import shop.<<cart|bag>>") ==
        "shop.bag");
}

TEST_CASE("a module may supply a name without defining it", "[imports]") {
  const auto broken_with = [](const std::string& more) {
    return broken_in_python("from m import <<a|total>>\n", {{"m.py", "a = 1\n" + more}});
  };
  CHECK(broken_with("def __getattr__(name): pass\n").empty());
  CHECK(broken_with("from shop.ledger import *\n").empty());
  CHECK(broken_with("from numpy import *\n").empty());
  CHECK(broken_with("globals().update(table)\n").empty());
  CHECK(broken_with("def f():\n    global total\n    total = 1\n").empty());
  CHECK(broken_with("from shop.cart import *\nfrom m import *\n") == "total");
  CHECK(broken_in_python("from m import <<a|b>>\n", {{"m.py", "a = 1"}, {"m.pyi", "b: int"}})
            .empty());
  CHECK(broken_in_python("import shop.<<cart|fast>>\n", {{"shop/fast.pyx", ""}}).empty());
}

TEST_CASE("relative imports start from the file's place in each tree", "[imports]") {
  CHECK(broken_in(shop(), "shop/a.py", "from .<<cart|bag>> import RATE\n") == ".bag");
  CHECK(broken_in(shop(), "shop/__init__.py", "from . import <<cart|bag>>\n") == "bag");
  CHECK(broken_in(shop(), "shop/a.py", "from <<.|..>>cart import RATE\n", "shop/x/a.py").empty());
  CHECK(broken_in(shop(), "shop/a.py", "from <<.|..>>cart import RATE\n") == "..cart");
}

TEST_CASE("a folder without __init__.py is a package too", "[imports]") {
  const TestFiles tools = {{"tools/a.py", ""}, {"tools/b.py", ""}};
  CHECK(broken_in_python("from tools import <<a|b>>\n", tools).empty());
  CHECK(broken_in_python("from tools import <<a|c>>\n", tools) == "c");
  CHECK(broken_in_python("from <<tools|kit>> import a\n", tools) == "kit");
}

TEST_CASE("each form of a JavaScript import is checked", "[imports]") {
  CHECK(broken_in_script("import {a} from './<<cart|bag>>';") == "./bag");
  CHECK(broken_in_script("import \"./<<cart|bag>>\"") == "./bag");
  CHECK(broken_in_script("export * from './<<cart|bag>>.js'") == "./bag.js");
  CHECK(broken_in_script("x = {...require('../<<data|rows>>')}") == "../rows");
  CHECK(broken_in_script("await import(/* lazy */ `./<<ui|bare>>`)") == "./bare");
  CHECK(broken_in_script("// import './<<cart|bag>>'\nopen('./<<cart|bag>>')").empty());
  CHECK(broken_in_script("require('./<<cart|bag>>' + x); y.require('./<<cart|bag>>')").empty());
}

TEST_CASE("a specifier may leave out or change the extension, or name a folder", "[imports]") {
  for (const std::string to :
       {"./cart.js", "./cart.ts?raw", "./till", "./ui", "./ui/", "../lib", "react", "../../out"}) {
    CHECK(broken_in_script("import '<<./cart|" + to + ">>'").empty());
  }
  CHECK(broken_in_script("import './cart<<|.mjs>>'") == "./cart.mjs");
  CHECK(broken_in_script("import './cart<<|/>>'") == "./cart/");
  CHECK(broken_in_script("import './<<gone|lost>>'").empty());
}

}  // namespace
}  // namespace rewright::lang
