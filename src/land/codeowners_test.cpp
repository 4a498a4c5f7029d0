#include "land/codeowners.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"

namespace rewright::land {
namespace {

TEST_CASE("by GitHub's rules, the last line that fits gives the owners") {
  const CodeOwners owners(".github/CODEOWNERS",
                          "\xEF\xBB\xBF* @all\r\n"
                          "*.js @js Web@Example.org # not @them\r\n"
                          "/build/logs/ @logs\n"
                          "docs/* @docs\n"
                          "apps/ @apps\n"
                          "/apps/github\n"
                          "**/cache @cache\n"
                          "my\\ file @space\n"
                          "/page[1].txt @brackets");
  const auto [path, expected] = GENERATE(table<std::string, std::string>({
      {"a.c", "@all"},
      {"src/a.js", "@js web@example.org"},
      {"build/logs/deep/a.js", "@logs"},
      {"src/build/logs/a", "@all"},
      {"docs/a.md", "@docs"},
      {"docs/deep/a.md", "@all"},
      {"src/apps/a", "@apps"},
      {"apps/github/a", ""},
      {"a/b/cache/c", "@cache"},
      {"my file", "@space"},
      {"page[1].txt", "@brackets"},
      {"page1.txt", "@all"},
  }));
  CAPTURE(path);
  CHECK(join(owners.of(path), " ") == expected);
}

TEST_CASE("by GitLab's rules, each section adds its owners") {
  const CodeOwners owners("CODEOWNERS",
                          "* @all\n"
                          "[Docs] @writers\n"
                          "docs/\n"
                          "README.md @lead\n"
                          "^[Data][2] @dba\n"
                          "model/db/\n"
                          "!*.lock\n"
                          "model/db/old/ @archive\n"
                          "[DOCS]\n"
                          "docs/api/ @api\n");
  const auto [path, expected] = GENERATE(table<std::string, std::string>({
      {"a.c", "@all"},
      {"docs/a.md", "@all @writers"},
      {"docs/api/a.md", "@all @api"},
      {"app/model/db/README.md", "@all @dba @lead"},
      {"model/db/old/a.sql", "@all @archive"},
      {"model/db/old/a.lock", "@all"},
  }));
  CAPTURE(path);
  CHECK(join(owners.of(path), " ") == expected);
}

}  // namespace
}  // namespace rewright::land
