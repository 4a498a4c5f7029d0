#include "rewright/tree/file_marks.h"

#include <array>
#include <cstdint>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::tree {
namespace {

/// Where the comment at `at` ends, in the syntax of any common language; `at` when there is none.
/// A generated file's language is often unknown, so no lexer can say.
size_t end_of_comment(std::string_view text, size_t at) {
  using Pair = std::pair<std::string_view, std::string_view>;
  static constexpr std::array<Pair, 15> delimiters = {{{"/*", "*/"},
                                                       {"{/*", "*/}"},
                                                       {"(*", "*)"},
                                                       {"{-", "-}"},
                                                       {"<!--", "-->"},
                                                       {R"(""")", R"(""")"},
                                                       {"<?", "\n"},
                                                       {"<!", "\n"},
                                                       {"//", "\n"},
                                                       {"--", "\n"},
                                                       {"..", "\n"},
                                                       {"#", "\n"},
                                                       {";", "\n"},
                                                       {"%", "\n"},
                                                       {"'", "\n"}}};
  for (const auto& [opening, closing] : delimiters) {
    if (!text.substr(at).starts_with(opening)) continue;
    const size_t end = text.find(closing, at + opening.size());
    return end == std::string_view::npos ? text.size() : end + closing.size();
  }
  return at;
}

bool says_generated(std::string_view header) {
  constexpr std::string_view tag = "@generated";
  for (size_t at = header.find(tag); at != std::string_view::npos; at = header.find(tag, at + 1)) {
    // Not `@generated` in quotes, me@generated.example or @generated_column.
    const char before = byte_at(header, at - 1);
    if (!is_name_byte(before) && !is_one_of(before, "`\"'") &&
        !is_name_byte(byte_at(header, at + tag.size()))) {
      return true;
    }
  }
  const size_t at = header.find("Code generated ");
  return at != std::string_view::npos &&
         Span{at, line_end(header, at)}.of(header).find("DO NOT EDIT") != std::string_view::npos;
}

}  // namespace

bool is_lfs_pointer(std::string_view bytes) {
  constexpr size_t largest_pointer = 1023;
  return bytes.size() <= largest_pointer &&
         bytes.starts_with("version https://git-lfs.github.com/spec/") &&
         bytes.find("\noid ") != std::string_view::npos;
}

bool has_generated_header(std::string_view text) {
  constexpr size_t longest_header = 8192;
  text = text.substr(0, longest_header);
  size_t end = 0;
  for (size_t begin = SIZE_MAX; begin != end;) {
    begin = skip_while(text, end, is_space);
    end = end_of_comment(text, begin);
  }
  return says_generated(text.substr(0, end));
}

}  // namespace rewright::tree
