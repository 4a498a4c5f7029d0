
#include "rewright/git/conversion.h"
#include "rewright/git/repository.h"
#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

// Git is the judge of both: which files have an attribute, and what it reads a file as.
namespace rewright::git {
namespace {

std::string one_of(const std::vector<std::string>& choices, testing::Random& random) {
  return random.pick(choices);
}

TEST_CASE("no file with an attribute is left unasked") {
  const std::vector<std::string> files = {"a.x", "B.X", "d/a.x", "d/b.y", "d/e/a.y", "f/d/c d.x"};
  const std::vector<std::string> patterns = {
      "*",       "*.x", "*.X", "/a.x",      "d/**",           "d/*", "e/*.y", "**/d/*.x",
      "[A-B].*", "d/",  "?.y", "\"c d.x\"", "c[[:space:]]d.x"};
  const std::vector<std::string> settings = {"binary", "-binary", "!binary", "outer",
                                             "text eol=lf"};
  testing::Random random(GENERATE(range(0U, 40U)));
  const auto lines = [&] {
    std::string text;
    for (int line = 0; line < 2; ++line) {
      text += one_of(patterns, random) + '\t' + one_of(settings, random) + "\r\n";
    }
    return text;
  };
  const testing::Sandbox box(
      {{".gitattributes", "[attr]outer inner\n[attr]inner binary\n" + lines()},
       {"d/.gitattributes", lines()}});
  box.must_run("git init -q && git config core.ignoreCase " + one_of({"true", "false"}, random));
  std::string question = "git check-attr binary --";
  for (const std::string& file : files) question += ' ' + testing::shell_quote(file);
  const std::string answers = box.must_run(question);

  const Repository repository(work_tree_at(box.root()).value());
  repository.attributes().add_folder("d");
  CAPTURE(box.read(".gitattributes"), box.read("d/.gitattributes"), answers);
  for (size_t index = 0; index < files.size(); ++index) {
    CHECK(repository.attributes().of(files[index]).is_binary ==
          split_lines(answers)[index].ends_with(": set"));
  }
}

TEST_CASE("a converted file is what git stores, before and after an edit") {
  testing::Random random(GENERATE(range(0U, 30U)));
  const std::string encoding =
      one_of({"UTF-16", "UTF-16BE", "UTF-32", "EUC-JP", "ISO-2022-JP"}, random);
  std::string text = "a";
  for (int piece = 0; piece < 12; ++piece) {
    text += one_of({"$Id: 1f $", "$Id$", "$Id: ", " $ ", "\n", "表", "ab"}, random);
  }
  const testing::Sandbox box(
      {{".gitattributes", "f ident working-tree-encoding=" + encoding}, {"text", text}});
  const std::string stored = "git cat-file blob $(git hash-object -w f)";
  CAPTURE(encoding, text);
  const std::string before =
      box.must_run("git init -q && iconv -f UTF-8 -t " + encoding + " text > f && " + stored);
  const std::string bytes = box.read("f");
  const ConvertedFile file(bytes, {.has_ident = true, .encoding = encoding});
  CHECK(file.text() == before);

  EditSet edits;
  edits.add({0, 1}, "語");
  edits.add({before.size(), before.size()}, "\nend");
  box.write("f", file.to_work_tree(edits).apply(bytes));
  CHECK(box.must_run(stored) == edits.apply(before));
  CHECK(box.must_run("iconv -t UTF-8 -f " + encoding + " f") == "語" + text.substr(1) + "\nend");
}

}  // namespace
}  // namespace rewright::git
