#include <md4c.h>

#include <set>

#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::syntax {
namespace {

/// The URLs of a text's links, and how many headings it has.
using Outline = std::pair<std::multiset<std::string>, size_t>;

Outline outline_by_md4c(std::string_view text) {
  Outline outline;
  MD_PARSER parser{};
  parser.enter_block = [](MD_BLOCKTYPE type, void* /*detail*/, void* found) {
    if (type == MD_BLOCK_H) ++static_cast<Outline*>(found)->second;
    return 0;
  };
  parser.enter_span = [](MD_SPANTYPE type, void* detail, void* found) {
    if (type != MD_SPAN_A) return 0;
    const MD_ATTRIBUTE& url = static_cast<MD_SPAN_A_DETAIL*>(detail)->href;
    static_cast<Outline*>(found)->first.emplace(url.text, url.size);
    return 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
  parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  parser.text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; };
  md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &outline);
  return outline;
}

Outline outline_by_reader(std::string_view text) {
  const Document document("a.md", text);
  Outline outline{{}, document.markup().headings.size()};
  for (const Link& link : document.markup().links) {
    if (link.kind == Link::Kind::url) outline.first.emplace(link.path.of(text));
  }
  return outline;
}

TEST_CASE("Markdown's blocks are those that md4c finds") {
  const std::vector<std::string_view> margins = {"",   "",   "",    " ",    "  ", "    ",
                                                 "> ", "- ", "1. ", "-   ", "\t"};
  const std::vector<std::string_view> lines = {
      "",         "",    "text", "[a](@)", "[a](<@> 'b')", "`[a](@)` b",
      "# [a](@)", "```", "~~~",  "===",    "***",          "\\[a](@)"};
  const std::vector<std::string_view> fence_margins = {"", " "};
  testing::Random random(7);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (int line = 0; line < 6; ++line) {
      const std::string_view content = random.pick(lines);
      // md4c 0.4.8 opens a fence at any indent after a paragraph, so fences get little of it.
      const bool is_fence = content == "```" || content == "~~~";
      const std::string margin =
          is_fence ? std::string(random.pick(fence_margins)) : random.text(margins, 2);
      if (!content.empty()) text += margin + join(split(content, '@'), std::to_string(line));
      // It also ends some list items at two blank lines.
      if (!text.ends_with("\n\n")) text += '\n';
    }
    CAPTURE(text);
    REQUIRE(outline_by_reader(text) == outline_by_md4c(text));
  }
}

TEST_CASE("a heading's plain text is what a reader sees") {
  const auto plain = [](std::string_view path, std::string_view text) {
    return Document(path, text).markup().headings.at(0).plain;
  };
  CHECK(plain("a.md", "## A [b](c) `d_*` **e** _f_ g_h <i>j</i> ![k](l)\\! ##") ==
        "A b d_* e f g_h j !");
  CHECK(plain("a.md", "A {ref}`b` [c][d]\ne {#f}\n---") == "A b [c] e");
  CHECK(plain("a.rst", "A ``b`` :func:`c` `d <e>`_ *f*\n====") == "A b c d f");
}

TEST_CASE("markup that never closes is read to its end") {
  for (const std::string_view piece :
       {"[a](", "[", "`a ", "<a b='", "{{ ", "|a ", "== ==\n", "+-+\n|\n", ":::{note}\n", "<pre>\n",
        ".. a::\n ", "- ", "a_", "[a]: <\n"}) {
    std::string text;
    for (int i = 0; i < 10000; ++i) text += piece;
    for (const std::string_view path : {"a.md", "a.rst"}) {
      CAPTURE(piece, path);
      CHECK(Document(path, text).markup().headings.size() < 10000);
    }
  }
}

}  // namespace
}  // namespace rewright::syntax
