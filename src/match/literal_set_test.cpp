#include "rewright/match/literal_set.h"

#include <set>

#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::match {
namespace {

std::vector<LiteralSet::Occurrence> found_by_brute_force(const std::vector<Literal>& literals,
                                                         std::string_view text) {
  std::vector<LiteralSet::Occurrence> found;
  for (size_t begin = 0; begin < text.size(); ++begin) {
    for (size_t end = std::min(text.size(), begin + 30); end > begin; --end) {
      const std::string_view piece = Span{begin, end}.of(text);
      for (size_t i = 0; i < literals.size(); ++i) {
        if (literals[i].ignore_case ? equals_ignoring_ascii_case(piece, literals[i].text)
                                    : piece == literals[i].text) {
          found.push_back({{begin, end}, i});
        }
      }
    }
  }
  return found;
}

TEST_CASE("both literal engines find what brute force finds") {
  const auto engine = GENERATE(LiteralSet::Engine::fastest, LiteralSet::Engine::portable);
  const std::vector<std::string_view> pieces = {"a", "A", "b", " ", "é", "ab", "@", "`"};
  testing::Random random(2);
  for (int round = 0; round < 60; ++round) {
    std::vector<Literal> literals;
    for (size_t left = 1 + random.below(round % 4 == 0 ? 20 : 6); left > 0; --left) {
      const std::string stem = round % 3 == 0 ? "abab" : "";
      literals.push_back(
          {stem + random.text(pieces, 4).append(random.pick(pieces)), random.one_in(3)});
    }
    const LiteralSet every(literals, LiteralSet::Report::every_occurrence, engine);
    const LiteralSet once(literals, LiteralSet::Report::at_least_once, engine);
    for (int subject = 0; subject < 8; ++subject) {
      const std::string text = random.text(pieces, 200);
      const auto expected = found_by_brute_force(literals, text);
      REQUIRE(every.find_all(text) == expected);
      size_t furthest = 0;
      every.scan(text, [&](LiteralSet::Occurrence occurrence) {
        REQUIRE((!every.scans_in_order() || occurrence.span.end > furthest));
        furthest = std::max(furthest, occurrence.span.begin);
        return true;
      });
      std::set<size_t> missing;
      for (const auto& occurrence : expected) missing.insert(occurrence.literal);
      for (const auto& occurrence : once.find_all(text)) missing.erase(occurrence.literal);
      REQUIRE(missing.empty());
    }
  }
}

TEST_CASE("a literal that ends a short buffer is found") {
  const LiteralSet set({{"Ab"}, {"d d   "}, {"ee"}, {"ff"}});
  for (size_t size = 0; size < 200; ++size) {
    REQUIRE(set.find_all(std::string(size, 'x') + "Ab").size() == 1);
  }
}

TEST_CASE("literals that Vectorscan refuses are found all the same") {
  const std::string very_long(17'000, 'x');
  CHECK(LiteralSet({{very_long}, {"u"}, {"v"}, {"w"}}).find_all(very_long).size() == 1);
  CHECK(LiteralSet({{std::string("\0a", 2)}, {"u"}, {"v"}, {"w"}})
            .find_all(std::string("x\0a", 3))
            .size() == 1);
}

}  // namespace
}  // namespace rewright::match
