#include "mend/layout/markup.h"

#include <algorithm>

#include "mend/layout/machine_text.h"
#include "rewright/text/ascii.h"

namespace rewright::mend {
namespace {

constexpr std::string_view admonitions =
    "attention caution danger deprecated error hint important note seealso tip todo versionadded "
    "versionchanged warning";
constexpr std::string_view tags_with_a_name =
    "arg argument exception param prop property retval template throw throws tparam";
constexpr std::string_view tags_with_text =
    "attention author brief bug deprecated description details note post pre remark remarks result "
    "return returns sa see short since summary todo warning yields";
/// Doxygen reads the rest of the line as the title or declaration.
constexpr std::string_view tags_of_one_line =
    "addtogroup def defgroup fn mainpage name page par paragraph section subsection subsubsection "
    "typedef var weakgroup";

size_t end_of_word(std::string_view text, size_t offset) {
  return skip_while(text, offset, [](char c) { return !is_blank(c); });
}

bool is_word_end(std::string_view text, size_t offset) {
  return offset >= text.size() || is_blank(text[offset]);
}

bool is_in_code(Dialect dialect) {
  return dialect == Dialect::comment || dialect == Dialect::docstring;
}

bool is_bullet(std::string_view word, Dialect dialect) {
  if (is_among(word, "- + *")) return true;
  if (word.size() < 2) return false;
  const bool markdown = dialect == Dialect::markdown;
  if (!markdown && is_among(word, "• ‣ ⁃ #.")) return true;
  std::string_view number = word.substr(0, word.size() - 1);
  if (!markdown && word.front() == '(' && word.back() == ')') number.remove_prefix(1);
  if (!is_one_of(word.back(), ".)") || number.empty()) return false;
  if (std::all_of(number.begin(), number.end(), is_digit)) return number.size() <= 9;
  return !markdown && ((number.size() == 1 && is_alpha(number[0])) ||
                       is_among(number, "ii iii iv vi vii viii ix II III IV VI VII VIII IX"));
}

// Each of these returns where the marker ends, or 0.

size_t label_end(std::string_view text) {
  size_t at = 0;
  while (true) {
    const size_t name = skip_while(text, at, [](char c) { return is_one_of(c, "*`'\"\\"); });
    at = skip_while(text, name, [](char c) { return is_name_byte(c) || is_one_of(c, ".-/"); });
    if (at == name) return 0;
    at = skip_while(text, at, [](char c) { return is_one_of(c, "*`'\""); });
    if (text.substr(at, 2) != ", ") break;
    at += 2;
  }
  if (text.substr(at, 2) == " (" || byte_at(text, at) == '(') {
    at = text.find("):", at);
    if (at == std::string_view::npos) return 0;
    ++at;
  }
  if (text.substr(at, 4) == " -- ") return at + 3;
  return byte_at(text, at) == ':' && is_word_end(text, at + 1) ? at + 1 : 0;
}

size_t field_end(std::string_view text) {
  if (!text.starts_with(':') || is_word_end(text, 1)) return 0;
  for (size_t at = 2; at < text.size() && text[at] != '`'; ++at) {
    if (text[at] == ':' && is_word_end(text, at + 1)) return at + 1;
  }
  return 0;
}

size_t footnote_end(std::string_view text) {
  const size_t end = end_of_word(text, 0);
  return text.starts_with("[^") && text.substr(0, end).ends_with("]:") ? end : 0;
}

size_t directive_end(std::string_view text) {
  if (!text.starts_with(".. ")) return 0;
  const size_t end = end_of_word(text, 3);
  if (byte_at(text, 3) == '[' && text[end - 1] == ']') return end;
  const std::string_view name = directive_name(text);
  if (!is_among(name, admonitions)) return 0;
  const bool has_version = name.starts_with("version") || name == "deprecated";
  return has_version ? end_of_word(text, skip_while(text, end, is_blank)) : end;
}

std::string_view tag_name(std::string_view text) {
  if (!is_one_of(byte_at(text, 0), "@\\")) return {};
  return text.substr(1, skip_while(text, 1, is_name_byte) - 1);
}

size_t tag_end(std::string_view text) {
  const std::string_view name = tag_name(text);
  if (name.empty()) return 0;
  size_t end = end_of_word(text, 0);
  if (text[0] == '@' && text[end - 1] == ':') return end;
  const bool takes_name = is_among(name, tags_with_a_name);
  if (!takes_name && !is_among(name, tags_with_text)) return 0;
  if (text.substr(end, 2) == " {") end = std::min(text.find("} ", end), text.size() - 1) + 1;
  return takes_name ? end_of_word(text, skip_while(text, end, is_blank)) : end;
}

/// `<p>` and `<li>` open Javadoc's paragraphs, and an unknown `@word` may open something too.
size_t opener_end(std::string_view text) {
  if (is_among(html_tag_name(text), "p li dd dt")) return text.find('>') + 1;
  if (!tag_name(text).empty() || text.starts_with("Copyright ")) return end_of_word(text, 0);
  const std::string_view word = text.substr(0, end_of_word(text, 0));
  return is_among(word.substr(0, word.find('(')), "TODO FIXME XXX NOTE") ? word.size() : 0;
}

bool is_heading(std::string_view text) {
  const size_t level = skip_while(text, 0, [](char c) { return c == '#'; });
  return level > 0 && is_word_end(text, level) && (level > 1 || text.size() > 1);
}

bool is_markdown_line(std::string_view text) {
  for (const std::string_view start : {"#", "!!!", "???", ":::", "=== ", "{%", "{{<", "{{%",
                                       "{:", "--8<--", "[!NOTE]", "[TOC]", ": ", "% ", "*["}) {
    if (text.starts_with(start)) return true;
  }
  return false;
}

}  // namespace

Marker marker_of(std::string_view text, Dialect dialect) {
  using Kind = Marker::Kind;
  const auto ending_at = [&](Kind kind, size_t end) {
    return Marker{kind, skip_while(text, end, is_blank)};
  };
  const size_t word_end = end_of_word(text, 0);
  if (is_bullet(text.substr(0, word_end), dialect)) return ending_at(Kind::bullet, word_end);
  if (dialect == Dialect::markdown) {
    if (const size_t end = footnote_end(text)) return ending_at(Kind::field, end);
  } else {
    if (const size_t end = field_end(text)) return ending_at(Kind::field, end);
    if (const size_t end = directive_end(text)) return ending_at(Kind::directive, end);
  }
  if (is_in_code(dialect)) {
    if (const size_t end = tag_end(text)) return ending_at(Kind::tag, end);
    if (const size_t end = opener_end(text)) return ending_at(Kind::label, end);
  }
  const size_t end = label_end(text);
  const bool splits_a_span = std::count(text.begin(), text.begin() + end, '`') % 2 != 0;
  return end == 0 || splits_a_span ? Marker{} : ending_at(Kind::label, end);
}

bool is_rule(std::string_view text) {
  return !text.empty() && std::none_of(text.begin(), text.end(), is_name_byte);
}

bool is_line_markup(std::string_view text, Dialect dialect) {
  if (is_rule(text) || is_heading(text)) return true;
  for (const std::string_view start : {"```", "~~~", "$$", "| ", "+-", ">>>", "==", "---", "__ "}) {
    if (text.starts_with(start)) return true;
  }
  if (text.starts_with('|') && text.ends_with('|')) return true;
  if (dialect == Dialect::markdown) return is_markdown_line(text);
  if (text.starts_with(".. ")) return directive_end(text) == 0;
  if (!is_in_code(dialect)) return false;

  if (is_html_block_tag(html_tag_name(text))) return opener_end(text) == 0;
  const std::string_view tag = tag_name(text);
  if (tag.empty() || tag_end(text) != 0) return false;
  return is_among(tag, tags_of_one_line) || !reads_as_prose(text);
}

bool may_start_line(std::string_view word, Dialect dialect) {
  if (is_line_markup(word, dialect) || is_pragma(word)) return false;
  if (dialect == Dialect::comment && starts_with_tool_key(word)) return false;
  if (is_one_of(word[0], ">#") || word.ends_with("]:")) return false;
  if (word[0] == '|' && dialect != Dialect::rst) return false;
  if (word[0] == ':' && word.find(":`") == std::string_view::npos) return false;
  if (word[0] == '<' &&
      (is_one_of(byte_at(word, 1), "!?") || is_html_block_tag(html_tag_name(word)))) {
    return false;
  }
  const Marker::Kind kind = marker_of(word, dialect).kind;
  return kind == Marker::Kind::none || (kind == Marker::Kind::label && !is_in_code(dialect));
}

std::string_view directive_name(std::string_view text) {
  if (!text.starts_with(".. ")) return {};
  const size_t begin = skip_while(text, 2, is_blank);
  const std::string_view word = Span{begin, end_of_word(text, begin)}.of(text);
  return word.ends_with("::") ? word.substr(0, word.size() - 2) : std::string_view();
}

}  // namespace rewright::mend
