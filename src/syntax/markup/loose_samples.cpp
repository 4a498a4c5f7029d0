#include "syntax/markup/loose_samples.h"

#include <algorithm>
#include <array>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/markup/html_tags.h"

namespace rewright::syntax {
namespace {

/// Headings of docstring sections whose indented entries are prose.
constexpr std::string_view prose_sections =
    "args arguments parameters params attributes returns return yields raises note notes warning "
    "todo also references inputs outputs input output fields members methods context";

bool starts_code_paragraph(std::string_view text, DocLines lines, size_t line, size_t indent) {
  const auto is_inside = [&] { return line < lines.size() && lines[line].indent >= indent; };
  for (int comments = 0; comments < 4 && is_inside(); ++comments, ++line) {
    const std::string_view words = lines[line].words(text);
    if (!words.starts_with("# ") && !words.starts_with("//")) break;
  }
  return is_inside() && !lines[line].is_blank() && looks_like_code(lines[line].words(text));
}

bool heads_prose_section(std::string_view intro) {
  const std::string_view heading = intro.substr(0, intro.size() - 1);
  const size_t word = skip_back_while(heading, heading.size(), is_alpha);
  return word < 9 && is_among(ascii_lowercase(heading.substr(word)), prose_sections);
}

/// `code` are the lines from the opener's to the closer's. `opener_size` is the whole line's when
/// the opener ends it.
Sample between_tags(std::string_view text, std::vector<DocLine> code, size_t opener_size,
                    std::string_view close) {
  const DocLine first = code.front();
  const DocLine last = code.back();
  const std::string_view line = first.words(text);
  const bool is_html = close.starts_with('<');
  size_t skipped = opener_size;
  const Language* language = is_html ? language_of_tag(line) : nullptr;
  if (is_html) skipped = std::min(line.find('>', skipped - 1), line.size() - 1) + 1;
  if (line.ends_with('>') || line.ends_with("{@code") || (!is_html && line.ends_with('}'))) {
    if (!is_html) language = language_of_fence(line.substr(opener_size));
    skipped = line.size();
  }

  std::string_view tail = last.words(text).substr(0, last.words(text).find(close));
  const size_t end = last.first + tail.size() + close.size();
  if (tail.ends_with("</code>")) tail.remove_suffix(std::string_view("</code>").size());
  if (line.ends_with("{@code") && tail.ends_with('}')) tail.remove_suffix(1);
  code.front() = doc_line(text, {first.first + skipped, first.span.end});
  code.back().span.end = last.first + tail.size();
  if (code.back().is_blank()) code.pop_back();
  if (code.front().is_blank()) code.erase(code.begin());

  const bool follows_words = opener_size == line.size() && is_html;
  return block_sample(text, {first.first + (follows_words ? line.rfind('<') : 0), end}, code,
                      language);
}

}  // namespace

size_t bullet_size(std::string_view words) {
  size_t end = skip_while(words, 0, is_digit);
  if (end == 0 && words.starts_with('#')) end = 1;
  if (!is_one_of(byte_at(words, end), end == 0 ? "-*+" : ".)")) return 0;
  return is_blank(byte_at(words, end + 1)) ? skip_while(words, end + 1, is_blank) : 0;
}

bool looks_like_code(std::string_view words) {
  if (words.starts_with("$ ") || words.starts_with("import ") || words.starts_with("#include")) {
    return true;
  }
  if (words.starts_with("from ") && words.find(" import ") != words.npos) return true;
  const size_t mark = words.find_first_of("(=;{");
  if (mark == words.npos || mark == 0 || bullet_size(words) > 0) return false;
  const std::string_view lead = words.substr(0, mark);
  if (std::count(lead.begin(), lead.end(), ' ') > 2 || is_one_of(':', lead.substr(mark - 1)) ||
      lead.find(": ") != lead.npos) {
    return false;
  }
  const std::string_view code =
      trim_right(words.substr(0, std::min(words.find(" #"), words.find(" //"))));
  if (is_one_of(code.back(), ";{")) return true;
  // "size(int):" heads an entry, and "def size(self):" a function.
  const std::string_view call_ends = is_one_of(' ', lead) ? "(),:" : "(),";
  if (words[mark] == '(') return is_name_byte(lead.back()) && is_one_of(code.back(), call_ends);
  // "size = the number of bytes" explains a name.
  return words[mark] == '=' &&
         (is_one_of(code.back(), "()[]\"'") || std::count(code.begin(), code.end(), ' ') <= 2);
}

std::optional<size_t> TaggedSamples::find_line(size_t after, std::string_view part, bool at_start) {
  if (allowance_ == 0) return std::nullopt;
  for (size_t line = after + 1; line < lines_.size(); ++line) {
    const std::string_view words = lines_[line].words(text_);
    if (at_start ? words.starts_with(part) : words.find(part) != words.npos) return line;
  }
  allowance_ -= std::min(allowance_, lines_.size() - after);
  return std::nullopt;
}

std::optional<TaggedSample> TaggedSamples::at(size_t index, const DocLine& opener) {
  constexpr std::array<std::array<std::string_view, 2>, 6> delimiters{{
      {"<pre", "</pre>"},
      {"<code", "</code>"},
      {"@code", "@endcode"},
      {"\\code", "\\endcode"},
      {"@verbatim", "@endverbatim"},
      {"\\verbatim", "\\endverbatim"},
  }};
  const std::string_view line = opener.words(text_);
  if (!is_one_of(byte_at(line, 0), "<@\\") && !line.ends_with('>')) return std::nullopt;
  for (const auto& [open, close] : delimiters) {
    const bool opens = line.starts_with(open) && !is_name_byte(byte_at(line, open.size()));
    if (!opens && !(open == "<pre" && line.ends_with("<pre>"))) continue;
    const auto last = line.find(close) == line.npos ? find_line(index, close, false) : std::nullopt;
    if (!last) break;
    const DocLines below = lines_.subspan(index + 1, *last - index);
    std::vector<DocLine> code{opener};
    code.insert(code.end(), below.begin(), below.end());
    return TaggedSample{
        between_tags(text_, std::move(code), opens ? open.size() : line.size(), close), *last + 1};
  }
  return std::nullopt;
}

std::optional<TaggedSample> TaggedSamples::fence_at(size_t index, bool follows_text) {
  const std::string_view line = lines_[index].words(text_);
  const char mark = byte_at(line, 0);
  if (mark != '`' && mark != '~') return std::nullopt;
  const size_t size = skip_while(line, 0, [&](char c) { return c == mark; });
  const std::string_view info = trim(line.substr(size));
  if (size < 3 || is_one_of(mark, info)) return std::nullopt;

  const std::string_view above = follows_text ? lines_[index - 1].words(text_) : ":";
  const bool is_underline =
      size > 4 || (!above.ends_with(':') && (mark == '~' || above.size() <= size));
  if (info.empty() && is_underline) return std::nullopt;
  const std::optional<size_t> close = find_line(index, line.substr(0, size), true);
  if (!close) return std::nullopt;
  return TaggedSample{
      block_sample(text_, {lines_[index].first, lines_[*close].span.end},
                   lines_.subspan(index + 1, *close - index - 1), language_of_fence(info)),
      *close + 1};
}

size_t end_of_example(std::string_view text, DocLines lines, size_t intro, size_t first) {
  size_t end = first;
  if (lines[intro].words(text) != "@example") return end;
  while (end < lines.size() && !lines[end].words(text).starts_with('@')) ++end;
  while (end > first && lines[end - 1].is_blank()) --end;
  return end;
}

size_t end_of_indented_code(std::string_view text, DocLines lines, size_t intro, size_t first,
                            bool is_always_code) {
  const std::string_view above = lines[intro].words(text);
  const size_t indent = lines[first].indent;
  if (indent < lines[intro].indent + bullet_size(above) + 2 || above.starts_with(".. ")) {
    return first;
  }
  if (above.ends_with(':') ? heads_prose_section(above) : intro + 1 == first) return first;
  if (is_always_code && bullet_size(lines[first].words(text)) == 0) {
    return end_of_indented(lines, first, indent);
  }
  size_t end = first;
  for (size_t next = first; starts_code_paragraph(text, lines, next, indent);
       next = skip_blank_lines(lines, end)) {
    end = next;
    while (end < lines.size() && !lines[end].is_blank() && lines[end].indent >= indent) ++end;
  }
  return end;
}

}  // namespace rewright::syntax
