#include "rewright/mend/syntax_check.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::mend {
namespace {

/// A text with its edits marked as `«old|new»`, and those at fault as `«old|new»!`.
struct MarkedEdits {
  std::string text;
  EditSet edits;
  std::vector<size_t> faults;

  explicit MarkedEdits(std::string_view marked) {
    constexpr std::string_view open = "«";
    constexpr std::string_view close = "»";
    for (size_t at = 0; (at = marked.find(open)) != marked.npos;) {
      text += marked.substr(0, at);
      const size_t bar = marked.find('|', at);
      const size_t end = marked.find(close, bar);
      const size_t begin = text.size();
      text += Span{at + open.size(), bar}.of(marked);
      edits.add({begin, text.size()}, std::string(Span{bar + 1, end}.of(marked)));
      marked.remove_prefix(end + close.size());
      if (!marked.starts_with('!')) continue;
      faults.push_back(edits.size() - 1);
      marked.remove_prefix(1);
    }
    text += marked;
  }

  std::vector<SyntaxBreak> breaks(std::string_view path) const {
    const syntax::Document before(path, text);
    if (!may_break_syntax(before, edits)) return {};
    return syntax_breaks(before, edits, {path, edits.apply(text)});
  }
};

void check_blame(std::string_view path, std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) {
    CAPTURE(path, text.substr(0, 300));
    const MarkedEdits marked(text);
    std::vector<size_t> blamed;
    for (const SyntaxBreak& one : marked.breaks(path)) blamed.push_back(one.edit);
    CHECK(blamed == marked.faults);
  }
}

bool needs_check(std::string_view path, std::string_view text) {
  const MarkedEdits marked(text);
  return may_break_syntax({path, marked.text}, marked.edits);
}

TEST_CASE("a name for a name needs no check") {
  CHECK_FALSE(
      needs_check("a.py", "«a|b» = get_«c|d»(«1|20», «e.f|e.g.h», \"«word|other»\")« |»\n"));
  CHECK_FALSE(needs_check("a.md", "«a|*/ \"»"));
  CHECK_FALSE(needs_check("a.unknown", "«a|(»"));
  for (const std::string_view text : {"«a|class»", "«a|1a»", "«a|cl»ass", "«f|x»'a'", "'\\«n|x»'",
                                      "«match|a» b:", "«a|»", "«1|01»", "«a|a.b»", "«  | »a"}) {
    CAPTURE(text);
    CHECK(needs_check("a.py", text));
  }
  CHECK(needs_check("a.sh", "cat <<A\n«A|B»\n"));
  CHECK(needs_check("a.json", "«true|yes»"));
}

TEST_CASE("a comment ends where it did") {
  check_blame("a.c", {"/* «a|**/ x /*»! */ «b|*c»;", "/* «a|*»!/ */", "/* a «b|*/\n/*» c */",
                      "// «a|b\nc»! d\n", "// «a|b\n// c» d\n", "// a«|\nint b;»\n",
                      "// «a|\\»!\nint b;\n", "«/*|//» a« */|»\n", "«/*|»! a */\n", "/* a «*/|»!\n",
                      "«|/* »int a; // b«| */»\n", "«|// »f(\"a\");\n", "«// |»int a;\n"});
  check_blame("a.sh", {"«a|b # was a»! c\n", "«|# TODO: »a c\n", "a # «b\n|»!c\n", "«# a\n|»b\n"});
  check_blame("a.rs", {"/* «a|/*»! */\n"});
  check_blame("a.md", {"<!-- «a|-->»! b --> «c|-->»\n"});
  CHECK(MarkedEdits("/* «a|*/» */").breaks("a.c").at(0).problem == "this ends the comment early");
}

TEST_CASE("a string ends where it did") {
  check_blame("a.py", {"a = '«b|it's»!' + \"«b|it's»\"\n", "a = '«b|c\\»!'\n", "a = '«b|\n»!'\n",
                       "'''«a|'''»! b'''\n", "a = 'b «c|' + d + '» e'\n", "a = «'|\"»b«'|\"»\n",
                       "a = «|f»'«b|{b}»'\n", "a = f'«b|{b +}»!'\n", "a = '«b|C:\\Users»!'\n",
                       "a = r'«b|C:\\Users»'\n", "a = 'b«' '|»c'\n"});
  check_blame("a.c", {"char *a = \"%«llu|\" PRIu64 \"»\";", "char *a = \"«b|\"hi\"»!\";"});
  check_blame("a.js", {"a = `«b|${»!`;", "a = `«b|${c}»`;", "a = /«b|c/d»!/;", "a = /«b|c»/«|g»;"});
  check_blame("a.sh", {"echo «a|it's»!\necho «a|it's»!\necho 'b'\n", "echo '«a|'\\''»'\n",
                       "cat <<«A|B»\nc\n«A|B»\n", "cat <<A\nc\n«A|B»!\n", "cat <<A\n«c|A»!\nd\nA\n",
                       "cat <<A\n«c|it's $d»\nA\n", "cat <<A\n«c\n|»A\n"});
}

TEST_CASE("code gets no new error") {
  check_blame(
      "a.c",
      {"void f() {\n  «a|a +»!;\n  «b|g(b)»;\n}\n", "int «a|for»!;\nint «a|class»;\n",
       "void f() {\n  if (a)\n«    b();\n|»!}\n", "void f() {\n  if (a)\n«    b();\n|»  c();\n}\n",
       "#define A(b) f(«b|b,»!, #b)\n#define B «1|(1)»\n",
       "void f() {\n«|if (a) {»\n  b();\n  «c|,»!;\n  d();\n«|}»\n}\n",
       "«#if A\n|»int a;\n«#endif\n|»", "#if A\nint a;\n«#endif\n|»!",
       "void f() {\n  a = «b|container_of(b, struct c, d)»;\n}\n",
       "static int «|__init »f(void)\n{\n}\n", "int a[] = {\n  «1|{1}»,\n  2«,|»!\n  3\n};"});
  check_blame("a.cpp", {"int «a|class»!;\n", "class A {\n public:\n  void f()«| override»;\n};\n"});
  check_blame("a.cpp", {"int a = «b|b->operator[](c)»;\nint d = «b|b->operator[](c»!;\n"});
  check_blame("a.c", {"int a = «b|(__force u32)b» + f(«c|ONE TWO \"c\"»);\n"});
  check_blame("a.h", {"int a = «(int)b|static_cast<int>(b)»;\n"});
  check_blame(
      "a.go",
      {"package a\nfunc f() {\n\tfor a := 0; «b|b < 1»; c++ {\n\t\t«d|range»!()\n\t}\n}\n"});
  check_blame("A.java", {"class A {\n  int «a|new»!;\n  void f() {\n    «g()|h(1)»;\n  }\n}\n"});
  check_blame("a.ts", {"let «a|class»! = b.«a|class»\nconst c = {\n  «a|class»: 1,\n}\n"});
  check_blame("a.js", {"f(«a|»!, b);\n[«a|», b];\n", "b || «a|a = 1»!;\n"});
  check_blame("A.java", {"class A {\n  A() {\n    super(«a|a +»!);\n  }\n}\n"});
  check_blame(
      "a.c",
      {"«int a|static DEFINE(a, 1)»;\n«int a|TRACE(b, PROTO(int *c, long d))»;\n",
       "void f() {\n  «a|asm volatile(B : \"=r\"(c))»;\n  «a|offsetof(struct b, c[0])»;\n}\n"});
  check_blame("a.rs", {"fn f() {\n  let «a|fn»! = 1;\n  «try!(b)|b?»;\n}\n"});
  CHECK(MarkedEdits("var a = «1|»").breaks("a.go").at(0).problem ==
        "the file no longer parses as Go");
}

TEST_CASE("Python is held to more than its grammar") {
  check_blame("a.py",
              {"«a|class»! = 2\n", "b.«a|class»!()\n", "import a, «b|»!\n", "del «a|a()»!\n",
               "with a as «b|b.c», d as «b|b()»!: pass\n", "if a:\n«    b\n|»!c\n",
               "if a:\n«    b\n|»«    c\n|»!", "if a:\n    b\n«    |  »!c\n",
               "«if a:\n    b\n|»!else:\n    c\n", "f(«a|a=1»!, b)\n", "f(«a|b=1»!, b=2)\n",
               "def f(«a|a=1»!, b): pass\n", "«|if a:\n    »b\n", "a = 1«\n|»!b = 2\n",
               "try:\n    a\nexcept «A|(A, B)»:\n    b\n", "@«a|a(1)»\ndef f(): pass\n",
               "match a:\n    case «1|[1]»:\n        b\n", "if a:\n    b\n«if|elif» c:\n    d\n"});
}

TEST_CASE("data gets no new error") {
  check_blame("a.json", {"[«1|a»!, «2|[2]», «3|3,»!]", "[«1|1 /* a */»!]", "// a\n[«1|1 /* a */»,]",
                         "[\"«a|\\d»!\", \"«a|\\n»\"]"});
  check_blame("a.jsonl", {"[«1|2»]\n[«1|a»!]\n"});
  check_blame("a.ipynb", {"{\"a\": \"«b|\"»!\"}"});
  check_blame("a.yaml",
              {"a: «b|c: d»!\ne: «b|it's»\n", "a: &«b|c» 1\nd: *«b|c»\n", "a: &b 1\nd: *«b|c»!\n"});
  check_blame("a.toml", {"a = 1\n«b|a»! = «2|[2]»\n"});
  check_blame("a.xml", {"<«a|b»><«a|b»>«c|&»!</«a|b»></«a|b»>", "<a><!-- «b|--»! --></a>"});
}

TEST_CASE("an old error is not the run's, and hides no other") {
  check_blame("a.py", {"a = «1|[1]»\ndef f(:\n    pass\nb = «1|[»!\n", "a = («1|1)»\n"});
  check_blame("a.c",
              {"void f() {\n  a b c d(«1|1 +»!);\n  a b c d(«1|1 + 2»);\n  a b c «d|(»!;\n}\n"});
  check_blame("a.toml", {"a = «1|[1]»\nb = = 2\nc = «1|x»!\nd = «1|2»\n"});
  check_blame("a.yaml", {"{{ if a }}\nb: «c|[d]»\n{{ end }}\n"});
}

TEST_CASE("any edits to any text are blamed at most once each, in order") {
  const std::vector<std::string_view> pieces = split(
      "\n~\n~ ~    ~a~B_C~f~if ~else~:~;~,~(~)~{~}~[~]~{\n~\"~'~`~\\~/*~*/~//~#~#define A~#if A\n~"
      "${~<<A\n~\nA\n~<~>~=~%time ~except A,~asm~\"\"\"",
      '~');
  testing::Random random(11);
  for (const std::string_view path :
       {"a.c", "a.go", "a.py", "a.rs", "a.tsx", "a.sh", "a.json", "a.yaml", "a.toml", "a.xml"}) {
    for (int round = 0; round < 300; ++round) {
      std::string marked = random.text(pieces, 6);
      for (int edit = 0; edit < 3; ++edit) {
        marked += "«" + random.text(pieces, 2) + "|" + random.text(pieces, 2) + "»" +
                  random.text(pieces, 5);
      }
      CAPTURE(path, marked);
      size_t next = 0;
      for (const SyntaxBreak& one : MarkedEdits(marked).breaks(path)) {
        REQUIRE((one.edit >= next && one.edit < 3));
        next = one.edit + 1;
      }
    }
  }
}

TEST_CASE("blame stays exact among very many edits") {
  std::string json = "[";
  std::string code = "int a[] = {\n";
  for (int i = 0; i < 3000; ++i) {
    json += i % 3 == 0 ? "«1|x»!,\n" : "\"«1|x»\",\n";
    code += i % 1000 == 0 ? "«1|-»!,\n" : "«1|-1»,\n";
  }
  check_blame("a.json", {json + "0]"});
  check_blame("a.c", {code + "};"});
}

}  // namespace
}  // namespace rewright::mend
