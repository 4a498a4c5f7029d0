#include "rewright/links/mentions.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace mentions {
namespace {

/// No path or URL is longer, which bounds the work for each one in a text without spaces.
constexpr size_t longest_path = 1024;

/// Chinese and Japanese put no space around a path, so their letters end it.
bool is_in_name(Character character) {
  constexpr char32_t first_cjk = 0x2E80;
  return character.size > 0 && character.code < first_cjk &&
         (is_word_character(character.code) || character.code == '-');
}

bool is_in_path(Character character) {
  return is_in_name(character) || character.code == '.' || character.code == '/';
}

size_t path_end(std::string_view text, size_t from) {
  size_t end = from;
  while (end - from < longest_path && is_in_path(character_at(text, end))) {
    end += character_at(text, end).size;
  }
  return end;
}

size_t without_full_stop(std::string_view text, size_t begin, size_t end) {
  while (end > begin && is_one_of(text[end - 1], ".-")) --end;
  return end;
}

bool can_start_path(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  if (before.ends_with("\\n") || before.ends_with("\\t") || before.ends_with(":-")) return true;
  if (before.ends_with("-I") || before.ends_with("-L")) {
    return !is_in_path(character_before(text, offset - 2));
  }
  return !is_in_path(character_before(text, offset)) &&
         !is_one_of(byte_at(text, offset - 1), "$~%\\");
}

/// The name of the `$name`, `${name}` or `$(name)` that ends at `end`.
std::string_view variable_before(std::string_view text, size_t end) {
  const bool is_bracketed = is_one_of(byte_at(text, end - 1), ")}");
  const size_t name_end = is_bracketed ? end - 1 : end;
  const size_t name = skip_back_while(text, name_end, is_name_byte);
  if (byte_at(text, name - (is_bracketed ? 2 : 1)) != '$') return {};
  return Span{name, name_end}.of(text);
}

std::optional<Mention::Lead> lead_before(std::string_view text, size_t begin) {
  using Lead = Mention::Lead;
  if (byte_at(text, begin - 1) != '/') {
    return can_start_path(text, begin) ? std::optional(Lead::nothing) : std::nullopt;
  }
  const size_t slash = begin - 1;
  if (const std::string_view name = variable_before(text, slash); !name.empty()) {
    const bool is_root = word_list("paths.root_variables").contains(name);
    return is_root ? Lead::root_variable : Lead::variable;
  }
  const char before = byte_at(text, slash - 1);
  if (is_one_of(before, ")}")) return Lead::variable;
  const size_t start = is_one_of(before, "./") ? slash - 1 : slash;
  if (!can_start_path(text, start) || is_one_of(byte_at(text, start - 1), "*>")) {
    return std::nullopt;
  }
  return before == '.' ? Lead::dot : Lead::slash;
}

}  // namespace
}  // namespace mentions

std::optional<Mention> mention_starting_with(std::string_view text, Span start) {
  const std::optional<Mention::Lead> lead = mentions::lead_before(text, start.begin);
  if (!lead) return std::nullopt;
  const size_t run_end = mentions::path_end(text, start.end);
  const size_t end = mentions::without_full_stop(text, start.end, run_end);
  if ((end > start.end && text[start.end] != '/') || is_in_url(text, start.begin)) {
    return std::nullopt;
  }
  return Mention{{start.begin, end}, *lead, is_one_of(byte_at(text, run_end), "*?[{$%<")};
}

bool is_in_url(std::string_view text, size_t offset) {
  const size_t limit = offset - std::min(offset, mentions::longest_path);
  const std::string_view before = Span{limit, offset}.of(text);
  if (before.find("://") == std::string_view::npos) return false;
  const size_t word = skip_back_while(before, before.size(), [](char c) {
    return is_ascii(c) && !is_space(c) && !is_one_of(c, "()<>[]\"'`");
  });
  return before.find("://", word) != std::string_view::npos;
}

Span path_around(std::string_view text, size_t offset) {
  size_t begin = offset;
  while (offset - begin < mentions::longest_path &&
         mentions::is_in_path(character_before(text, begin))) {
    begin -= character_before(text, begin).size;
  }
  return {begin, mentions::without_full_stop(text, offset, mentions::path_end(text, offset))};
}

bool is_plain_path(std::string_view path) {
  return std::ranges::all_of(path, [](char c) { return is_name_byte(c) || is_one_of(c, "/.-+@"); });
}

bool is_build_file(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.starts_with("Makefile") || name.starts_with("Dockerfile") ||
         word_list("paths.build_files").contains(name) ||
         word_list("paths.build_extensions").contains(extension(name)) || is_pattern_file(path);
}

bool is_pattern_file(std::string_view path) {
  const std::string_view name = file_name(path);
  return (name.starts_with('.') && name.ends_with("ignore")) || name == ".gitattributes" ||
         name == "CODEOWNERS";
}

}  // namespace rewright::links
