#include "rewright/syntax/document.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::syntax {
namespace {

constexpr std::string_view mark_open = "«";
constexpr std::string_view mark_close = "»";

std::string without_marks(std::string_view marked) {
  std::string text;
  while (!marked.empty()) {
    if (marked.starts_with(mark_open)) {
      marked.remove_prefix(marked.find('|') + 1);
    } else if (marked.starts_with(mark_close)) {
      marked.remove_prefix(mark_close.size());
    } else {
      text += marked.front();
      marked.remove_prefix(1);
    }
  }
  return text;
}

/// The notation of testdata/scopes/, which testdata/README.md describes.
std::string with_marks(const Document& document) {
  const bool is_prose =
      document.is_in("markdown") || document.is_in("rst") || document.is_in("text");
  const std::vector<ScopeMap::Run>& runs = document.scopes().runs();
  std::string marked;
  for (size_t i = 0; i < runs.size(); ++i) {
    const size_t end = i + 1 < runs.size() ? runs[i + 1].begin : document.text().size();
    const std::string_view piece = Span{runs[i].begin, end}.of(document.text());
    if (runs[i].scopes == (is_prose ? scope::prose : scope::code)) {
      marked += piece;
      continue;
    }
    marked += mark_open;
    for (size_t bit = 0; bit < 6; ++bit) {
      if ((runs[i].scopes >> bit & 1) != 0) marked += "csmdpx"[bit];
    }
    marked.append("|").append(piece).append(mark_close);
  }
  return marked;
}

std::string sample_code(std::string_view path, std::string_view text) {
  const Document document(path, text);
  REQUIRE(document.samples().size() == 1);
  return std::string(Embedded(text, document.samples().front()).text());
}

std::string_view language_name(std::string_view path, std::string_view text = "") {
  const Language* language = language_of(path, text);
  return language == nullptr ? "unknown" : name_of(*language);
}

bool is_well_formed(const Document& document) {
  bool holds = true;
  size_t end = 0;
  for (const Region& region : document.regions()) {
    holds = holds && region.span.begin >= end && region.span.contains(region.body) &&
            region.body.begin <= region.body.end && region.span.end <= document.text().size();
    end = region.span.end;
  }
  end = 0;
  for (const Sample& sample : document.samples()) {
    holds = holds && sample.span.begin >= end && sample.span.end <= document.text().size();
    for (const Span line : sample.lines) {
      holds = holds && line.begin >= end && line.begin <= line.end && line.end <= sample.span.end;
      end = line.end;
    }
    end = sample.span.end;
  }
  const std::vector<ScopeMap::Run>& runs = document.scopes().runs();
  for (size_t i = 1; i < runs.size(); ++i) {
    holds = holds && runs[i - 1].begin < runs[i].begin && runs[i - 1].scopes != runs[i].scopes;
  }
  return holds && runs.front().begin == 0;
}

TEST_CASE("scopes are as marked in testdata/scopes") {
  for (const std::string name : {"code", "samples"}) {
    const std::string file =
        testing::read_file(testing::source_directory() + "/testdata/scopes/" + name + ".txt");
    for (size_t at = file.find("%% "); at != std::string::npos;) {
      const size_t body = file.find('\n', at) + 1;
      const std::string path = file.substr(at + 3, body - at - 4);
      at = file.find("\n%% ", body);
      const std::string marked(trim_right(std::string_view(file).substr(body, at - body)));
      if (at != std::string::npos) ++at;
      const std::string text = without_marks(marked);
      CAPTURE(path);
      CHECK(with_marks(Document(path, text)) == marked);
    }
  }
}

TEST_CASE("a sample's code has no markers, prompts, output or shared indent") {
  CHECK(sample_code("a.py", "'''\n  >>> f(1,\n  ...   2)\n  3\n  >>> g()\n'''") ==
        "f(1,\n  2)\ng()");
  CHECK(sample_code("a.c", "/*\n * @code\n *   if (a)\n *     b();\n * @endcode\n */") ==
        "if (a)\n  b();");
  CHECK(sample_code("a.rs", "/// ```\n/// f();\n///\n/// g();\n/// ```\n") == "f();\n\ng();");
  CHECK(sample_code("A.java", "/** <pre>{@code\n * f();\n * }</pre> */") == "f();");
  CHECK(sample_code("a.md", "> - ```sh\n>   $ ls \\\n>     -l\n>   out\n>   ```\n") == "ls \\\n-l");
  CHECK(sample_code("a.rst", ".. ipython::\n\n   In [1]: f(\n      ...: 1)\n   Out[1]: 2\n") ==
        "f(\n1)");
  CHECK(sample_code("a.sh", "# see `f(a,\n#   b)`\n") == "f(a,\nb)");
  CHECK(sample_code("a.rst", ":func:`~a.b`") == "a.b");
}

TEST_CASE("a language is told by name, extension or shebang") {
  const std::vector<std::pair<std::string_view, std::string_view>> expected = {
      {"a/b.pyi", "python"},        {"CMakeLists.txt", "cmake"}, {"requirements-dev.txt", "config"},
      {"README", "text"},           {"README.md", "markdown"},   {"README.linux", "text"},
      {"A.PY", "python"},           {"Makefile.am", "make"},     {"Makefile.build", "make"},
      {"Kconfig.debug", "kconfig"}, {"BUILD", "bazel"},          {".gitignore", "list"},
      {".hushlogin", "unknown"},    {"config.h.in", "c"},        {"a.qqq", "unknown"},
      {"head.S", "assembly"},       {"Gemfile", "ruby"}};
  for (const auto& [path, name] : expected) CHECK(language_name(path) == name);
  CHECK(language_name("run", "#!/usr/bin/env -S X=1 python3.11 -u\n") == "python");
  CHECK(language_name("run.cgi", "#! /usr/bin/perl -w\n") == "perl");
  CHECK(language_name("run", "#!/usr/bin/tclsh\n") == "unknown");
  CHECK(language_name("Eigen/Core", "// A header.\n") == "cpp");
  CHECK(language_named("C++") == language_named("cpp"));
}

TEST_CASE("a scope map answers for spans and stretches") {
  const Document document("a.c", "a /* b */ \"c\" d");
  const ScopeMap& scopes = document.scopes();
  const ScopeFilter comments{scope::comment};
  CHECK(scopes.admits({2, 9}, comments));
  CHECK_FALSE(scopes.admits({2, 10}, comments));
  CHECK(scopes.admits({9, 9}, comments));
  CHECK(scopes.next_rejected(11, comments) == Span{9, 15});
  CHECK_FALSE(scopes.next_rejected(9, {scope::all, scope::comment}));
  CHECK(scopes.admitted({scope::code}) == std::vector<Span>{{0, 2}, {9, 10}, {13, 15}});
}

TEST_CASE("regions, samples and runs are in order for any text in any language") {
  const std::vector<std::string_view> pieces = split(
      "\n,\n,\n\n, , ,    ,\t,a,f,r,R,s,q,EOF,\nEOF\n,\",',`,```,~~~,\"\"\",\\,/,//,/*,*/, * ,#,# "
      ",--,[[,]],(,),{,},${,#{,"
      "$(,$a,$,<,>,<<,<<<,<a>,</a>,<a "
      "b=,<!--,-->,<?,?>,<pre>,</pre>,<code>,</code>,<script>,</script>,"
      ">>> ,... ,::,:,: |,- ,> ,.. code:: "
      "c,@code,@endcode,{@code,=,=cut,__END__,%,?,!,_,help,---\n,;",
      ',');
  testing::Random random(5);
  for (const std::string_view name : language_names()) {
    for (size_t round = 0; round < 400; ++round) {
      const std::string text = random.text(pieces, 30);
      if (!is_well_formed(Document("a", text, language_named(name)))) FAIL(name << ":\n" << text);
    }
  }
  CHECK(language_names().size() > 40);
}

TEST_CASE("openers that nest without end do not overflow the stack") {
  for (const std::string_view opener :
       {"`${", "\"$(", "f\"{", "\"#{", "<a>{", "/*", "<<A\n", "> ", "<a b='"}) {
    std::string text;
    for (int i = 0; i < 20000; ++i) text += opener;
    for (const std::string_view name :
         {"javascript", "shell", "python", "ruby", "rust", "markdown", "php"}) {
      CAPTURE(opener, name);
      CHECK(is_well_formed(Document("a", text, language_named(name))));
    }
  }
}

}  // namespace
}  // namespace rewright::syntax
