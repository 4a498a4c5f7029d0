#include "rewright/syntax/fragments.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"

namespace rewright::syntax {
namespace {

/// The fragment around the name `here`, which must parse with that name in its place.
std::string fragment_around_here(std::string_view path, std::string_view text) {
  const Document document(path, text);
  const Fragments fragments(document);
  const Span here{text.find("here"), text.find("here") + 4};
  const Fragment fragment = fragments.around(here);
  const Tree tree = fragments.parse(fragment, here).value_or(Tree());
  REQUIRE_FALSE(tree.nodes.empty());
  CHECK(tree[tree.covering(here)].span() == here);
  return std::string(trim(fragment.span.of(text)));
}

TEST_CASE("a fragment is the statement around a place") {
  CHECK(fragment_around_here("a.c", "@@\nvoid f() {\n a;\n b(here);\n c;\n}") == "b(here);");
  CHECK(fragment_around_here("a.c", "void f() {\n if (a) {\n @\n } else here();\n c;\n}") ==
        "if (a) {\n @\n } else here();");
  CHECK(fragment_around_here("a.c", "#define A(b) do { \\\n here(#b); } while (0)\n@") ==
        "do { \\\n here(#b); } while (0)");
  CHECK(fragment_around_here(
            "a.c", "void f() {\n here();\n#if A\n if (a) {\n#else\n if (b) {\n#endif\n }\n}") ==
        "here();");
  CHECK(fragment_around_here("a.go", "func f() {\n a()\n if b; here {\n }\n c()\n}") ==
        "if b; here {\n }");
  CHECK(fragment_around_here("a.js", "a()\nb\n  .here()\nc()\n") == "b\n  .here()");
  CHECK(fragment_around_here("a.py", "if a:\n  b\nelif (c,\n  here):\n  d\n") ==
        "elif (c,\n  here):");
  CHECK(fragment_around_here("A.java", "class A {\n A(int here) {\n }\n int b;\n}") ==
        "A(int here) {\n }");
}

TEST_CASE("in a long list a fragment is one item") {
  std::string items;
  for (int i = 0; i < 1000; ++i) items += "1: 2,\n";
  CHECK(fragment_around_here("a.py", "a = {\n" + items + "3: here,\n" + items + "}") == "3: here,");
}

}  // namespace
}  // namespace rewright::syntax
