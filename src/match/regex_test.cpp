#include "rewright/match/regex.h"

#include "rewright/match/literal_set.h"
#include "rewright/match/params.h"
#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::match {
namespace {

std::vector<std::string> matches_of(std::string_view pattern, std::string_view subject) {
  const Regex regex(pattern);
  std::vector<std::string> found;
  for (RegexSearch search(regex, subject); search.next();) {
    found.emplace_back(search.span().of(subject));
  }
  return found;
}

std::string needles_of(std::string_view pattern) {
  const Needles needles = Regex(pattern).needles();
  std::vector<std::string> texts;
  for (const Literal& literal : needles.literals()) texts.push_back(literal.text);
  return needles.takes_every_file() ? "(every file)" : join(texts, "|");
}

TEST_CASE("a regex offers the best literals that it requires") {
  CHECK(needles_of(R"(kmalloc\((\w+) \* (\w+),)") == "kmalloc(");
  CHECK(needles_of(R"(\b(?:alpha|beta)_\d+)") == "alpha|beta");
  CHECK(needles_of("colou?r") == "colo");
  CHECK(needles_of(R"(v(?:1\.2)$)") == "v1.2");
  CHECK(needles_of(R"(first\nsecond)") == "second");
  CHECK(needles_of(R"(foo|\d)") == "(every file)");
  CHECK(needles_of("(?x) a b") == "(every file)");
}

TEST_CASE("needles never keep a regex from a text that it matches") {
  const std::vector<std::string_view> syntax = {
      "a",    "b",    "k",         "é",       "ab",           "(",
      ")",    "(?:",  "(?i)",      "(?=",     "(?!",          "(?<=",
      "|",    "?",    "*",         "+",       "{0}",          "{2}",
      "{",    "}",    "[ab]",      "[]a]",    "[^[:alpha:]]", "\\b",
      ".",    "\\1",  "\\x61",     "\\.",     "\\n",          "$",
      "(?#)", "{,1}", "(*ACCEPT)", "\\Qa|\\E"};
  const std::vector<std::string_view> pieces = {"a",  "b", "A", "k", "\u212A", "é", "É",
                                                "\n", ".", "{", "}", "]",      "|", "ab"};
  testing::Random random(3);
  size_t matched = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string pattern = random.text(syntax, 7);
    std::optional<Regex> regex;
    try {
      regex.emplace(pattern);
    } catch (const SyntaxError&) {
      continue;
    }
    const Needles needles = regex->needles();
    if (needles.takes_every_file()) continue;
    const LiteralSet set(needles.literals(), {}, LiteralSet::Engine::portable);
    for (int subject = 0; subject < 20; ++subject) {
      const std::string text = random.text(pieces, 6);
      if (!regex->is_found_in(text)) continue;
      ++matched;
      if (set.find_all(text).empty()) FAIL(pattern << " matches " << text);
    }
  }
  CHECK(matched > 1000);
}

TEST_CASE("no empty match follows another match") {
  CHECK(matches_of("a*", "baab") == std::vector<std::string>{"", "aa", ""});
}

TEST_CASE("classes know Unicode") {
  CHECK(matches_of(R"(\S+)", "é 漢") == std::vector<std::string>{"é", "漢"});
  CHECK(matches_of(R"(\w+)", "naïve") == std::vector<std::string>{"naïve"});
}

TEST_CASE("a long string literal does not overflow the JIT stack") {
  const std::string literal = '"' + std::string(300'000, 'x') + '"';
  CHECK(matches_of(R"("(?:[^"\\]|\\.)*")", literal).size() == 1);
}

TEST_CASE("exponential and quadratic searches run out of budget") {
  CHECK_THROWS_WITH(matches_of(R"(^(\w+\s?)+$)", std::string(60, 'a') + "!"),
                    ContainsSubstring("budget"));
  CHECK_THROWS_WITH(matches_of(R"(a[^!]*[!?]\d)", std::string(1'000'000, 'a')),
                    ContainsSubstring("budget"));
}

TEST_CASE("a linear search of a large subject stays within budget") {
  std::string text;
  for (int i = 0; i < 200'000; ++i) text += "some words = 1; ";
  CHECK(matches_of(R"((\w+) = (\d+);)", text).size() == 200'000);
}

TEST_CASE("a match that ends before it starts is an error") {
  CHECK_THROWS_AS(matches_of(R"((?=ab(?1))(?(DEFINE)(\K)))", "ab"), Error);
}

TEST_CASE("a param is plain text wherever it lands in a regex") {
  Params params;
  params.declare("v", "2.]^");
  const auto finds = [&](std::string_view pattern, std::string_view subject) {
    return Regex(params.expand(pattern, Params::Target::regex), {.whole = true})
        .is_found_in(subject);
  };
  CHECK(finds("(a)\\1${v}", "aa2.]^"));
  CHECK_FALSE(finds("${v}", "2x]^"));
  CHECK(finds("a${v}?", "a"));
  CHECK(finds("[${v}]+", "^]"));
  CHECK(finds("\\Q(${v})\\E", "(2.]^)"));
  CHECK(finds("\\$${v}$${x}", "$2.]^${x}"));
}

}  // namespace
}  // namespace rewright::match
