// The lexers against CPython and GCC. ORACLE_TREE=DIR checks every file below DIR, and not a
// sample of the installed ones.

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::syntax {
namespace {

std::vector<std::string> oracle_files(const std::string& installed, const std::string& glob,
                                      size_t count) {
  const char* tree = std::getenv("ORACLE_TREE");
  const std::string listing = testing::Sandbox().must_run(
      "find " + (tree != nullptr ? testing::shell_quote(tree) : installed) + " -type f -name '" +
      glob + "' | sort");
  const std::vector<std::string_view> all = split_lines(listing);
  REQUIRE_FALSE(all.empty());
  if (tree != nullptr) return {all.begin(), all.end()};
  testing::Random random(2);
  std::vector<std::string> sample(count);
  for (std::string& path : sample) path = random.pick(all);
  return sample;
}

bool agrees(const Region& region, std::string_view kind) {
  if (kind == "comment") return region.kind == Region::Kind::line_comment;
  if (region.kind == Region::Kind::docstring) return kind == "docstring" || kind == "bare";
  return region.kind == Region::Kind::string && kind != "docstring";
}

/// The first of CPython's regions that the lexer sees otherwise; empty when there is none.
std::string first_disagreement(const Document& document,
                               const std::vector<std::string_view>& expected) {
  const std::vector<Region>& regions = document.regions();
  size_t next = 0;
  for (size_t i = 1; i < expected.size(); ++i) {
    std::string kind;
    Span span;
    std::istringstream(std::string(expected[i])) >> kind >> span.begin >> span.end;
    const size_t first = next++;
    while (kind == "format" && next < regions.size() && regions[next].span.begin < span.end) ++next;
    if (first >= regions.size() || !agrees(regions[first], kind) ||
        Span{regions[first].span.begin, regions[next - 1].span.end} != span) {
      return std::string(expected[i]);
    }
  }
  return next == regions.size() ? "" : "nothing more";
}

/// Without white space, and without backslashes, since some only join lines.
std::string squeezed(std::string_view text) {
  std::string kept;
  for (const char c : text) {
    if (!is_space(c) && c != '\\') kept += c;
  }
  return kept;
}

std::string without_comments(const Document& document) {
  std::string code;
  size_t from = 0;
  for (const Region& region : document.regions()) {
    if (region.kind == Region::Kind::string) continue;
    code += Span{from, region.span.begin}.of(document.text());
    from = region.span.end;
  }
  return code.append(document.text().substr(from));
}

TEST_CASE("Python's comments, strings and docstrings are those that CPython sees", "[oracle]") {
  const testing::Sandbox box(
      {{"files", join(oracle_files("/usr/lib/python3*", "*.py", 40), "\n")}});
  const std::string script = testing::source_directory() + "/src/syntax/python_oracle.py";
  const std::string answer = box.must_run("python3 " + testing::shell_quote(script) + " <files");
  REQUIRE(split_lines(answer).size() > 30);
  for (const std::string_view line : split_lines(answer)) {
    const std::vector<std::string_view> expected = split(line, '\t');
    const std::string path(expected.front());
    const std::string text = testing::read_file(path);
    const std::string disagreement = first_disagreement(Document(path, text), expected);
    CAPTURE(path, disagreement);
    CHECK(disagreement.empty());
  }
}

TEST_CASE("C's comments are those that the preprocessor strips", "[oracle]") {
  const testing::Sandbox box;
  for (const std::string& path : oracle_files("/usr/include", "*.[ch]", 40)) {
    const std::string text = testing::read_file(path);
    // In this mode GCC joins no lines and still acts on some directives, so do the one for it and
    // hide the others.
    const std::string stripped =
        box.run(R"(sed -z 's/\\\n//g; s/#/@/g' )" + testing::shell_quote(path) +
                " | gcc -fpreprocessed -dD -E -P -w -x c++ -")
            .out;
    std::string ours = squeezed(without_comments(Document(path, text)));
    std::replace(ours.begin(), ours.end(), '#', '@');
    const bool is_same = ours == squeezed(stripped);
    CAPTURE(path);
    CHECK(is_same);
  }
}

}  // namespace
}  // namespace rewright::syntax
