#include "rewright/syntax/tree.h"
#include "testing/catch.h"

namespace rewright::syntax {
namespace {

bool parses(std::string_view path, std::string_view text) {
  const Document document(path, text);
  REQUIRE(document.tree() != nullptr);
  return !document.tree()->has_error();
}

TEST_CASE("each grammar tells its code from broken code") {
  const auto [path, code] = GENERATE(
      table<std::string, std::string>({{"a.c", "int f() { return 1; }"},
                                       {"a.cpp", "template <class T> T f() { return {}; }"},
                                       {"a.h", "namespace a { std::vector<int> b; }"},
                                       {"a.go", "package a\nfunc f() { b := 1 }"},
                                       {"A.java", "class A { int b; }"},
                                       {"a.js", "function f() { return <a/>; }"},
                                       {"a.py", "a = {1: 2}"},
                                       {"a.rs", "fn f() -> u8 { 1 }"},
                                       {"a.ts", "function f(a: B) { return <C>a; }"},
                                       {"a.tsx", "function f(a: B) { return <C/>; }"}}));
  CAPTURE(path);
  CHECK(parses(path, ""));
  CHECK(parses(path, code + "\n"));
  CHECK_FALSE(parses(path, code.substr(0, code.size() - 1) + "\n"));
}

TEST_CASE("files that only share a lexer have no tree") {
  for (const std::string_view path : {"go.mod", "a.pyx", "a.h.in", "a.rb", "a.unknown"}) {
    CHECK(Document(path, "a").tree() == nullptr);
  }
}

TEST_CASE("nodes know their kind, field, parent and children") {
  const Document document("a.py", "x = f(1, y)\n)");
  const Tree& tree = *document.tree();
  const NodeId call = tree.covering({4, 7});
  CHECK(tree.kind_name(call) == "call");
  CHECK(tree.field_name(call) == "right");
  CHECK(tree.kind_name(tree[call].parent) == "assignment");
  CHECK(tree.children(tree.child(call, "arguments")).size() == 5);
  CHECK(tree.child(call, "body") == no_node);
  CHECK(tree.first_error() == 12);
}

TEST_CASE("what a grammar lacks is bridged, and its names stay") {
  const auto [path, code] = GENERATE(table<std::string, std::string>(
      {{"a.py", "class A[T = Name, U: int = str, *V = *tuple[int], **P = [int]]: pass"},
       {"a.py", "type A[T = Name] = list[T]"},
       {"a.py", "a = t'{Name}' + Rt'b'"},
       {"a.py", "try: pass\nexcept A, B.C, Name: pass"},
       {"a.py", "def f():\n    a = (b +  # c\n Name)\n"},
       {"a.ts", "export type * from 'a'; interface A<in out T extends Name> {}"},
       {"a.ts", "export { Name } from 'a' with { type: 'json' };"},
       {"a.js", "{ await using a = Name(); }"},
       {"a.rs", "fn f() { try!(Name); }"},
       {"a.c", "static int __init f(char __user *Name) { return 0; }"},
       {"a.c", "void f() { a = container_of(Name, struct b, c); min_t(unsigned int, a, b); }"},
       {"a.c", "void f() { list_for_each(a, Name) { g(); } for_each_cpu(a)\n g(); }"},
       {"a.c", "static int Name __read_mostly = 1;"},
       {"a.cpp", "class API A { API Name f() NOTHROW; int a GUARDED_BY(b); };"}}));
  CAPTURE(code);
  const Document document(path, code);
  const Tree& tree = *document.tree();
  CHECK_FALSE(tree.has_error());
  const Span name{code.find("Name"), code.find("Name") + 4};
  CHECK(tree[tree.covering(name)].span() == name);
  CHECK(tree.kind_name(tree.covering(name)).ends_with("identifier"));
}

TEST_CASE("a second exception is a use, unless it is named as a variable") {
  const auto role = [](std::string_view code) {
    const Tree tree = parse(code, *language_named("python"));
    return std::string(tree.field_name(tree.covering({20, 21})));
  };
  CHECK(role("try: pass\nexcept A, B: pass") == "right");
  CHECK(role("try: pass\nexcept A, e: pass") == "alias");
}

TEST_CASE("an error of more tokens than 16 bits can count is an error like any other") {
  const char* language = GENERATE("c", "python", "typescript");
  const std::string_view piece = GENERATE("f(", "? a ");
  std::string code;
  for (int i = 0; i < 70'000; ++i) code += piece;
  CAPTURE(language, piece);
  CHECK(parse(code, *language_named(language)).has_error());
  CHECK_FALSE(parse("f(a);", *language_named(language)).has_error());
}

TEST_CASE("a cell parses without its magics") {
  CHECK_FALSE(parse("!ls\n%time a = 1\n", *language_named("python-cell")).has_error());
}

}  // namespace
}  // namespace rewright::syntax
