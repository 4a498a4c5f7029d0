#include "mend/layout/machine_text.h"

#include <algorithm>

#include "mend/layout/markup.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::mend {
namespace {

constexpr std::string_view statement_words =
    "assert case catch class const def del elif else enum except export fn for from func function "
    "if import let package print raise return static struct switch throw try typedef use using var "
    "void while with yield";
constexpr std::string_view other_keywords =
    "and as char double final in int is long new not or private public unsigned";

bool is_path_byte(char c) {
  return is_name_byte(c) || is_one_of(c, ".:[]*$@") || c == '>' || c == '-';
}

bool has_assignment(std::string_view text) {
  constexpr size_t most_names = 3;  // As in `const int size = 1`.
  size_t at = 0;
  for (size_t names = 0; names < most_names; ++names) {
    at = skip_while(text, at, [](char c) { return is_path_byte(c) || is_one_of(c, ",'\""); });
    at = skip_while(text, at, is_blank);
    const size_t sign = skip_while(text, at, [](char c) { return is_one_of(c, "+-*/|&:?"); });
    if (byte_at(text, sign) == '=') return at > 0;
  }
  return false;
}

bool is_call(std::string_view text) {
  const size_t name_end = skip_while(text, 0, is_path_byte);
  return name_end > 0 && byte_at(text, name_end) == '(' && is_one_of(text.back(), "(),:");
}

bool is_statement(std::string_view text) {
  const std::string_view word = text.substr(0, skip_while(text, 0, is_name_byte));
  if (!is_among(word, statement_words)) return false;
  if (word == "from") return text.find(" import ") != std::string_view::npos;
  if (is_among(word, "assert import raise return yield")) return text.back() != '.';
  return is_one_of(text.back(), ":()") ||
         (text.back() == ',' && text.find('(') != std::string_view::npos);
}

}  // namespace

bool is_pragma(std::string_view text) {
  // `+goose Up`, `+optional`, and sqlc's `name: GetUser :one`.
  if (text.starts_with('+') && is_alpha(byte_at(text, 1))) return true;
  if (text.starts_with("name: ") && text.find(" :") != std::string_view::npos) return true;
  const auto holds = [&](std::string_view pragma) {
    return text.find(pragma) != std::string_view::npos;
  };
  const auto opens = [&](std::string_view pragma) {
    return text.starts_with(pragma) || text == trim_right(pragma);
  };
  return std::ranges::any_of(word_list("pragmas.anywhere").entries(), holds) ||
         std::ranges::any_of(word_list("pragmas.at_start").entries(), opens);
}

bool starts_with_tool_key(std::string_view text) {
  const size_t colon = skip_while(text, 0, [](char c) { return is_lower(c) || c == '-'; });
  return colon > 0 && byte_at(text, colon) == ':' && is_alpha(byte_at(text, colon + 1));
}

bool is_option_entry(std::string_view text) {
  const size_t name = text.starts_with("--") ? 2 : 1;
  return is_one_of(byte_at(text, 0), "-+/") && is_alnum(byte_at(text, name)) &&
         text.find("  ") != std::string_view::npos;
}

bool reads_as_prose(std::string_view text) {
  constexpr size_t words_in_a_phrase = 3;
  size_t run = 0;
  for (size_t at = 0; at < text.size() && run < words_in_a_phrase;) {
    size_t end = skip_while(text, at, [](char c) { return !is_blank(c); });
    std::string_view word = text.substr(at, end - at);
    if (is_among(word, "# // /*")) break;
    // The words in a string say nothing about the line around it.
    const size_t quote = word.find_first_of("\"'");
    if (quote != std::string_view::npos && (quote == 0 || !is_alpha(word[quote - 1]))) {
      end = std::max(end, std::min(text.find(word[quote], at + quote + 1), text.size() - 1) + 1);
    }
    const bool ends_phrase = is_one_of(word.back(), ".,;:");
    if (ends_phrase) word.remove_suffix(1);
    const bool is_plain = !word.empty() && std::all_of(word.begin(), word.end(), [](char c) {
      return is_alpha(c) || !is_ascii(c) || c == '-';
    });
    if (!is_plain || word[0] == '-') {
      run = 0;
    } else if (!is_among(word, statement_words) && !is_among(word, other_keywords)) {
      ++run;
    }
    if (ends_phrase && run < words_in_a_phrase) run = 0;
    at = skip_while(text, end, is_blank);
  }
  return run >= words_in_a_phrase;
}

bool looks_like_code(std::string_view text) {
  if (text.empty()) return false;
  for (const std::string_view start : {"$ ", "./", "#include", "#define", "#if", "//", "/*", "}"}) {
    if (text.starts_with(start)) return true;
  }
  if (text.ends_with(" {")) return true;
  const size_t option = text.find(" --");
  const bool has_option = option != std::string_view::npos && is_alpha(byte_at(text, option + 3));
  const bool has_shape = is_one_of(text.back(), ";{") || has_option || has_assignment(text) ||
                         is_call(text) || is_statement(text);
  return has_shape && !reads_as_prose(text) && text.back() != '.';
}

bool has_columns(std::string_view text) {
  return text.find('\t') != std::string_view::npos || text.find("   ") != std::string_view::npos;
}

}  // namespace rewright::mend
