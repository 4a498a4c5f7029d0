#include <md4c-html.h>

#include "mend/layout/layout.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::mend::properties {
namespace {

using Pieces = std::vector<std::string_view>;

const Pieces plain_words = {"old", "old", "the", "a", "rows", "queue.", "naïve", "日本語"};
const Pieces awkward_words = {"-",
                              "+",
                              "*",
                              "1.",
                              "2)",
                              "#",
                              "##",
                              "===",
                              "---",
                              "***",
                              "|",
                              "~~~",
                              "<div>",
                              "<b>",
                              "a\\",
                              "`a b`",
                              "``a ` b``",
                              "*so it*",
                              "**b**",
                              "[a b](u \"t v\")",
                              "[a](<u v>)",
                              "[r]:",
                              "[r]",
                              "<!-- c -->",
                              "https://example.org/a/rather/long/path",
                              "note:",
                              "&amp;",
                              "<a href=\"u v\">"};

std::string sentence(testing::Random& random) {
  std::string line(random.pick(plain_words));
  for (size_t left = random.below(7); left > 0; --left) {
    line.append(" ").append(random.pick(random.one_in(4) ? awkward_words : plain_words));
  }
  return line;
}

std::string random_markdown(testing::Random& random) {
  const Pieces starts = {"",   "",   "",     "",     "",   "- ",   "  ",  "1. ", "   ",
                         "> ", "> ", "> - ", "- > ", "# ", "    ", "-\t", "7. ", "*so* "};
  const Pieces ends = {"\n", "\n", "\n", "\n", "\n\n", "\n\n", "  \n", "\\\n", " \n"};
  const Pieces whole_lines = {"```\n", "===\n", "---\n", "a | b\n--|--\n", "[r]: u\n", "<div>\n"};
  std::string text = "Start.\n\n";
  for (size_t left = 8; left > 0; --left) {
    if (random.one_in(10)) text += random.pick(whole_lines);
    text.append(random.pick(starts)).append(sentence(random)).append(random.pick(ends));
  }
  return text;
}

struct Trial {
  std::string edited;
  std::string wrapped;
};

Trial lengthen_and_wrap(std::string_view path, const std::string& text, size_t width) {
  EditSet edits;
  for (size_t at = text.find("old"); at != std::string::npos; at = text.find("old", at + 1)) {
    edits.add({at, at + 3}, "rather antiquated");
  }
  const std::string edited = edits.apply(text);
  return {edited, wrap_text(text, edits, syntax::Document(path, edited), width).apply(edited)};
}

/// With one space for each run of white space and `separators`.
std::string words_in(std::string_view text, std::string_view separators = {}) {
  std::string words;
  for (const char c : text) {
    if (!is_space(c) && !is_one_of(c, separators)) {
      words += c;
    } else if (!words.ends_with(' ')) {
      words += ' ';
    }
  }
  return words;
}

std::string html_of(const std::string& markdown) {
  std::string html;
  const auto append = [](const MD_CHAR* piece, MD_SIZE size, void* out) {
    static_cast<std::string*>(out)->append(piece, size);
  };
  md_html(markdown.data(), markdown.size(), append, &html, MD_DIALECT_GITHUB, 0);
  return words_in(html);
}

std::string code_of(std::string_view path, const std::string& text) {
  const syntax::Document document(path, text);
  EditSet without_comments;
  for (const syntax::Region& region : document.regions()) {
    if (region.kind != syntax::Region::Kind::string) without_comments.add(region.span, " ");
  }
  return words_in(without_comments.apply(text));
}

TEST_CASE("wrapping Markdown keeps its words and its HTML", "[wrap]") {
  size_t wrapped = 0;
  for (uint64_t seed = 0; seed < 5000; ++seed) {
    testing::Random random(seed);
    const std::string text = random_markdown(random);
    const Trial trial = lengthen_and_wrap("a.md", text, 25 + random.below(30));
    CAPTURE(seed, trial.edited, trial.wrapped);
    REQUIRE(words_in(trial.wrapped, ">") == words_in(trial.edited, ">"));
    REQUIRE(html_of(trial.wrapped) == html_of(trial.edited));
    wrapped += trial.wrapped != trial.edited ? 1 : 0;
  }
  CHECK(wrapped > 2500);
}

TEST_CASE("wrapping comments keeps their words and the code", "[wrap]") {
  const std::vector<std::pair<std::string_view, std::string_view>> frames = {
      {"// ", "\n"},
      {"\t/// - ", "\n"},
      {"/* ", " */\n"},
      {"/*\n *", "\n */\n"},
      {"f(); // ", "\n"},
      {"/* ", " */ g();\n"},
      {"/**\n * @param a ", "*/\n"},
      {"#define A \\\n/* ", " */ \\\n1\n"},
      {"h(\"", "\");\n"},
      {"//", "\ni();\n"}};
  size_t wrapped = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    testing::Random random(seed);
    std::string text;
    for (size_t left = 6; left > 0; --left) {
      const auto& frame = random.pick(frames);
      text.append(frame.first).append(sentence(random)).append(frame.second);
    }
    const Trial trial = lengthen_and_wrap("a.c", text, 25 + random.below(30));
    CAPTURE(seed, trial.edited, trial.wrapped);
    REQUIRE(words_in(trial.wrapped, "/*") == words_in(trial.edited, "/*"));
    REQUIRE(code_of("a.c", trial.wrapped) == code_of("a.c", trial.edited));
    wrapped += trial.wrapped != trial.edited ? 1 : 0;
  }
  CHECK(wrapped > 1000);
}

TEST_CASE("plain words always end up within the width", "[wrap]") {
  constexpr size_t width = 30;
  for (uint64_t seed = 0; seed < 500; ++seed) {
    testing::Random random(seed);
    std::string text;
    for (size_t left = 6; left > 0; --left) {
      text += "# a" + random.text({" old", " the", " rows"}, 5) + "\n";
    }
    const Trial trial = lengthen_and_wrap("a.py", text, width);
    CAPTURE(seed, trial.wrapped);
    for (const std::string_view line : split_lines(trial.wrapped)) REQUIRE(line.size() <= width);
  }
}

}  // namespace
}  // namespace rewright::mend::properties
