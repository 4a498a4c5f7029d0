#include <algorithm>
#include <set>
#include <unordered_set>

#include "rewright/spec/transform.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::spec {
namespace {

TEST_CASE("the built-in misspellings are no words, and their corrections are", "[spelling_list]") {
  const std::set<std::string> technical_terms{
      "backend",         "backends",    "booleans",     "deallocate",   "deallocated",
      "deallocation",    "dequeuing",   "dereference",  "dereferenced", "dereferencing",
      "deserialization", "deserialize", "deserialized", "endianness",   "enqueuing",
      "filesystem",      "filesystems", "namespace",    "namespaces",   "prefetch",
      "prefetched",      "prefetches",  "prefetching",  "unregister"};
  const std::string lists =
      ascii_lowercase(testing::read_file("/usr/share/dict/american-english-huge") +
                      testing::read_file("/usr/share/dict/british-english-huge"));
  const std::vector<std::string_view> lines = split_lines(lists);
  const std::unordered_set<std::string_view> words(lines.begin(), lines.end());
  REQUIRE(words.size() > 300000);

  const Transform transform = open_transform("spelling");
  std::vector<std::string> misspellings;
  std::set<std::string> corrections;
  for (const auto& pair : transform.json->find("rules")->items.at(0).find("spelling")->members) {
    misspellings.push_back(pair.key.text);
    corrections.insert(pair.value.text);
  }
  CHECK(misspellings.size() >= 4000);
  CHECK(std::is_sorted(misspellings.begin(), misspellings.end()));

  std::vector<std::string> faults;
  for (const std::string& word : misspellings) {
    if (words.contains(word)) faults.push_back(word + " is a word");
    if (corrections.contains(word)) faults.push_back(word + " is also a correction");
    if (word != ascii_lowercase(word)) faults.push_back(word + " has a capital");
  }
  for (const std::string& word : corrections) {
    if (!words.contains(word) && !technical_terms.contains(word)) {
      faults.push_back(word + " is neither a word nor a listed term");
    }
  }
  CAPTURE(faults);
  CHECK(faults.empty());
}

}  // namespace
}  // namespace rewright::spec
