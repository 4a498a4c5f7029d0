
#include "discover/suggest/slips.h"
#include "discover/suggest/word_forms.h"
#include "discover/suggest/word_list.h"
#include "rewright/text/nearest.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::discover::vocabulary {
namespace {

TEST_CASE("the index of near words finds what comparing with every word finds", "[suggest]") {
  testing::Random random(8);
  std::vector<std::string> words;
  while (words.size() < 300) words.push_back("abc" + random.text({"a", "b", "c"}, 7));
  const NearWords index({words.begin(), words.end()});
  size_t pairs = 0;
  for (const std::string& typed : words) {
    std::vector<size_t> expected;
    for (size_t i = 0; i < words.size(); ++i) {
      const size_t slips = slip_distance(words[i], typed);
      const bool both_long = typed.size() >= 7 && words[i].size() >= 7;
      if (slips == 1 || (slips == 2 && both_long)) expected.push_back(i);
    }
    pairs += expected.size();
    REQUIRE(index.near(typed) == expected);
  }
  CHECK(pairs > 1000);
}

TEST_CASE("slips that people make cost less than the changes that coin names", "[suggest]") {
  CHECK(slip_cost("receive", "receive") == 0);
  CHECK(slip_cost("receive", "recieve") == likeliest_slip);
  CHECK(slip_cost("address", "adress") == likeliest_slip);
  CHECK(slip_cost("until", "untill") == likeliest_slip);
  CHECK(slip_cost("separate", "seperate") < slip_cost("separate", "sepxrate"));
  CHECK(slip_cost("samples", "samnples") < slip_cost("samples", "nsamples"));
}

TEST_CASE("British spellings are told from slips that look like them", "[suggest]") {
  CHECK(are_regional_spellings("serialised", "serialized"));
  CHECK(are_regional_spellings("neighbors", "neighbours"));
  CHECK(are_regional_spellings("relabelling", "relabeling"));
  CHECK(are_regional_spellings("datacentre", "datacenter"));
  CHECK_FALSE(are_regional_spellings("source", "sorce"));
  CHECK_FALSE(are_regional_spellings("register", "regizter"));
  CHECK_FALSE(are_regional_spellings("parallel", "paralel"));
}

TEST_CASE("the system's word lists are the largest of each variety", "[suggest]") {
  const auto lists_among = [](const testing::Files& files) {
    const testing::Sandbox sandbox(files);
    std::vector<std::string> names = system_word_lists(sandbox.root());
    for (std::string& name : names) name.erase(0, sandbox.root().size() + 1);
    return names;
  };
  CHECK(lists_among({{"american-english", ""},
                     {"american-english-huge", ""},
                     {"british-english", ""},
                     {"words", ""}}) ==
        std::vector<std::string>{"american-english-huge", "british-english"});
  CHECK(lists_among({{"words", ""}}) == std::vector<std::string>{"words"});
  CHECK_THROWS_WITH(lists_among({}),
                    ContainsSubstring("no word list") && ContainsSubstring("--words"));
}

}  // namespace
}  // namespace rewright::discover::vocabulary
