#include "rewright/match/word_scan.h"

#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::match {
namespace {

std::vector<Span> scanned_words(std::string_view text, WordCut cut, InstructionSet instructions,
                                const WordFilter& filter = WordFilter::every_word()) {
  std::vector<Span> found;
  bool hashes_agree = true;
  const auto visit = [&](Span word, uint64_t hash) {
    hashes_agree = hashes_agree && hash == word_hash(ascii_lowercase(word.of(text)));
    found.push_back(word);
  };
  scan_words(text, cut, filter, visit, instructions);
  REQUIRE(hashes_agree);
  return found;
}

std::string listed_words(std::string_view text, WordCut cut) {
  std::vector<std::string_view> found;
  for (const Span word : scanned_words(text, cut, usable_instruction_sets().back())) {
    found.push_back(word.of(text));
  }
  return join(found, " ");
}

/// The scan's contract, a byte at a time.
std::vector<Span> words_bytewise(std::string_view text, WordCut cut) {
  const auto at = [&](size_t offset) { return byte_at(text, offset); };
  const auto is_word_letter = [&](size_t i) {
    return is_upper(at(i)) || (is_lower(at(i)) && at(i - 1) != '\\');
  };
  const auto is_hump = [&](size_t i) {
    return cut == WordCut::name_parts && is_upper(at(i)) &&
           (is_lower(at(i - 1)) || is_lower(at(i + 1)));
  };
  std::vector<Span> found;
  for (size_t begin = 0, end = 1; begin < text.size(); begin = end++) {
    if (!is_word_letter(begin)) continue;
    while (is_word_letter(end) && !is_hump(end)) ++end;
    if (cut == WordCut::whole_runs && at(begin - 1) == '_' && is_alnum(at(begin - 2))) continue;
    if (end - begin <= longest_word) found.push_back({begin, end});
  }
  return found;
}

TEST_CASE("the word scan cuts runs or the parts of names", "[word_scan]") {
  const std::string_view text = "readHTTPHeader(max_size, _it) one\\ntwo caf\xC3\xA9s x86y";
  CHECK(listed_words(text, WordCut::whole_runs) == "readHTTPHeader max it one two caf s x y");
  CHECK(listed_words(text, WordCut::name_parts) ==
        "read HTTP Header max size it one two caf s x y");
  CHECK(listed_words("", WordCut::whole_runs).empty());
}

TEST_CASE("every instruction set finds the words that a bytewise scan finds", "[word_scan]") {
  const std::string long_run(61, 'q');
  const std::vector<std::string_view> pieces{
      "a",  "z", "A",  "Z",      "word",     "HTTP", "_",        "0",    "9",
      "\\", " ", "\n", "@[`{/:", "\xE1\xC1", "^]",   "\xDF\xDC", "\xB0", long_run};
  testing::Random random(1);
  for (int round = 0; round < 400; ++round) {
    std::string text = random.text(pieces, round % 10 == 0 ? 3000 : 60);
    for (char& byte : text) {
      if (random.one_in(50)) byte = static_cast<char>(random.below(256));
    }
    // An exact allocation lets ASan see a read past the end.
    const std::vector<char> exact(text.begin(), text.end());
    for (const WordCut cut : {WordCut::whole_runs, WordCut::name_parts}) {
      const std::vector<Span> expected = words_bytewise(text, cut);
      for (const InstructionSet instructions : usable_instruction_sets()) {
        CAPTURE(round, cut, instructions);
        REQUIRE((scanned_words({exact.data(), exact.size()}, cut, instructions) == expected));
      }
    }
  }
}

TEST_CASE("every instruction set passes the same words through a filter", "[word_scan]") {
  testing::Random random(2);
  std::string text;
  WordFilter filter(2000);
  filter.may_hold_letters = false;
  size_t added = 0;
  for (int i = 0; i < 6000; ++i) {
    std::string word(2 + random.below(i % 5 == 0 ? 40 : 9), 'a');
    for (char& letter : word) letter = static_cast<char>('a' + random.below(26));
    if (i % 3 == 0) filter.add(word_hash(word));
    added += i % 3 == 0 ? 1 : 0;
    text += word + std::string(1 + random.below(3), ' ');
  }
  const std::vector<Span> expected =
      scanned_words(text, WordCut::whole_runs, InstructionSet::portable, filter);
  CHECK(expected.size() >= added);
  CHECK(expected.size() < added * 5 / 4);
  for (const InstructionSet instructions : usable_instruction_sets()) {
    CAPTURE(instructions);
    CHECK((scanned_words(text, WordCut::whole_runs, instructions, filter) == expected));
  }
}

TEST_CASE("a word filter holds all its words and few others", "[word_scan]") {
  const auto word_number = [](size_t number) {
    std::string word = "configur";
    for (; number > 0; number /= 26) word += static_cast<char>('a' + number % 26);
    return word + "ationally";
  };
  constexpr size_t count = 30000;
  WordFilter filter(count);
  for (size_t i = 0; i < count; ++i) filter.add(word_hash(word_number(i)));
  size_t held = 0;
  size_t strangers = 0;
  for (size_t i = 0; i < count; ++i) {
    held += filter.may_hold(word_hash(word_number(i))) ? 1 : 0;
    strangers += filter.may_hold(word_hash(word_number(count + i))) ? 1 : 0;
  }
  CHECK(held == count);
  CHECK(strangers < count / 40);
}

}  // namespace
}  // namespace rewright::match
