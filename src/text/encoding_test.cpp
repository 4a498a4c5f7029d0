#include "rewright/text/encoding.h"

#include "rewright/text/unicode.h"
#include "testing/catch.h"

namespace rewright {
namespace {

using namespace std::string_literals;

std::string with_replaced(const std::string& bytes, std::string_view from, const std::string& to) {
  const DecodedText file(bytes);
  const size_t begin = file.text().find(from);
  EditSet edits;
  edits.add({begin, begin + from.size()}, to);
  return file.encode(edits).apply(bytes);
}

std::vector<size_t> trail_bytes_of(std::string_view bytes) {
  const DecodedText file(bytes);
  return file.trail_bytes(file.text());
}

TEST_CASE("decoded text has plain line ends and no BOM") {
  CHECK(DecodedText("\xEF\xBB\xBFx\r\ny\rz\n").text() == "x\ny\nz\n");
  CHECK(DecodedText("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"s).text() == "é\n😀");
}

TEST_CASE("written line ends follow the file") {
  CHECK(with_replaced("a\nb\r\nc", "b", "x\ny") == "a\nx\r\ny\r\nc");
  CHECK(with_replaced("a\r\nb", "b", "x\ny") == "a\r\nx\r\ny");
  CHECK(with_replaced("a\r\nb\nc\r", "a\nb\nc", "x\ny\nz") == "x\r\ny\nz\r");
  CHECK(with_replaced("a\r\n", "\n", "\r\n") == "a\r\n");
  CHECK(with_replaced("\xFE\xFF\0a\0\r\0\n"s, "a", "😀\n") ==
        "\xFE\xFF\xD8\x3D\xDE\x00\0\r\0\n\0\r\0\n"s);
}

TEST_CASE("bytes that are not UTF-8 are letters, and come back as they were") {
  const DecodedText file("\xE9 x");
  CHECK(is_letter(character_at(file.text(), 0).code));
  CHECK(file.can_hold(file.text()));
  CHECK_FALSE(file.can_hold("é"));
  CHECK(with_replaced("\xE9 x", "x", std::string(file.text())) == "\xE9 \xE9 x");
}

TEST_CASE("the second byte of a Shift-JIS character is known, but not in Latin-1") {
  CHECK(trail_bytes_of("\x95\x5C \\") == std::vector<size_t>{4});
  CHECK(trail_bytes_of("na\xEFve").empty());
  CHECK(trail_bytes_of("caf\xE9_x caf\xE9 ").empty());
}

TEST_CASE("broken UTF-16 and late NULs count as damage") {
  CHECK_FALSE(DecodedText("\xFF\xFEx\0y"s).damage().empty());
  CHECK_FALSE(DecodedText(std::string(9000, 'x') + '\0').damage().empty());
  CHECK(DecodedText("\xFF\xFEx\0"s).damage().empty());
}

}  // namespace
}  // namespace rewright
