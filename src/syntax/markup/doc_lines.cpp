#include "syntax/markup/doc_lines.h"

#include <algorithm>
#include <cstdint>

#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

size_t column_after(size_t column, char blank) {
  return blank == '\t' ? column + 8 - column % 8 : column + 1;
}

void remove_stars(std::string_view text, std::vector<DocLine>& lines) {
  const auto is_starred = [&](const DocLine& line) { return line.words(text).starts_with('*'); };
  if (lines.size() < 2 || !is_starred(lines[1])) return;
  for (DocLine& line : std::span(lines).subspan(1)) {
    if (is_starred(line)) line = doc_line(text, {line.first + 1, line.span.end});
  }
}

/// The size of `prompt` and the space after it, when `words` start with them; else 0.
size_t prompt_size(std::string_view words, std::string_view prompt) {
  if (!words.starts_with(prompt)) return 0;
  if (words.size() == prompt.size()) return prompt.size();
  return words[prompt.size()] == ' ' ? prompt.size() + 1 : 0;
}

size_t python_prompt_size(std::string_view words) {
  if (!words.starts_with("In [")) return prompt_size(words, ">>>");
  const size_t number_end = skip_while(words, 4, is_digit);
  const size_t rest = prompt_size(words.substr(number_end), "]:");
  return rest == 0 ? 0 : number_end + rest;
}

size_t continuation_prompt_size(std::string_view words) {
  const size_t dots = skip_while(words, 0, [](char c) { return c == '.'; });
  const size_t colon = dots >= 3 ? prompt_size(words.substr(dots), ":") : 0;
  return colon == 0 ? prompt_size(words, "...") : dots + colon;
}

Span without_indent(std::string_view text, const DocLine& line, size_t indent) {
  size_t begin = line.span.begin;
  for (size_t column = 0; column < indent && begin < line.first; ++begin) {
    column = column_after(column, text[begin]);
  }
  return {begin, line.span.end};
}

/// Keeps what follows Python's prompts, and any code that comes before the first of them.
void keep_python_input(std::string_view text, DocLines lines, Sample& sample) {
  enum class Place : uint8_t { before, input, output };
  Place place = Place::before;
  std::vector<Span> input;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view words = lines[i].words(text);
    size_t prompt = python_prompt_size(words);
    if (prompt == 0 && place == Place::input) prompt = continuation_prompt_size(words);
    if (prompt > 0) {
      input.push_back({lines[i].first + prompt, lines[i].span.end});
      place = Place::input;
    } else if (place == Place::before) {
      input.push_back(sample.lines[i]);
    } else {
      place = Place::output;
    }
  }
  sample.lines = std::move(input);
}

std::vector<Span> shell_input(std::string_view text, DocLines lines) {
  std::vector<Span> input;
  bool continued = false;
  for (const DocLine& line : lines) {
    const size_t prompt = prompt_size(line.words(text), "$");
    if (prompt == 0 && !continued) continue;
    input.push_back({line.first + prompt, line.span.end});
    continued = line.words(text).ends_with('\\');
  }
  return input;
}

}  // namespace

DocLine doc_line(std::string_view text, Span span) {
  DocLine line{span, span.begin};
  for (; line.first < span.end && is_blank(text[line.first]); ++line.first) {
    line.indent = column_after(line.indent, text[line.first]);
  }
  return line;
}

std::vector<DocLine> lines_of(std::string_view text, Span span) {
  std::vector<DocLine> lines;
  text = text.substr(0, span.end);
  for (size_t begin = span.begin; begin <= span.end;) {
    const size_t end = std::min(text.find('\n', begin), span.end);
    lines.push_back(doc_line(text, {begin, end}));
    begin = end + 1;
  }
  return lines;
}

std::vector<DocLine> lines_of(std::string_view text, std::span<const Region> regions) {
  const Region& region = regions.front();
  std::vector<DocLine> lines;
  if (region.kind == Region::Kind::line_comment) {
    for (const Region& comment : regions) lines.push_back(doc_line(text, comment.body));
    return lines;
  }
  lines = lines_of(text, region.body);
  if (region.kind == Region::Kind::block_comment) remove_stars(text, lines);
  const bool is_starred = lines.size() > 1 && text[lines[1].span.begin - 1] == '*';
  if (!is_starred && region.body.begin > region.span.begin) {
    // The first line stands as far in as the opening quote, or as the text after a marker.
    const size_t begin = skip_back_while(text, region.span.begin, is_blank);
    lines.front().indent += doc_line(text, {begin, region.span.begin}).indent;
    if (region.kind == Region::Kind::block_comment) {
      lines.front().indent += region.body.begin - region.span.begin;
    }
  }
  return lines;
}

size_t end_of_indented(DocLines lines, size_t first, size_t indent) {
  size_t end = first;
  for (size_t line = first; line < lines.size(); ++line) {
    if (lines[line].is_blank()) continue;
    if (lines[line].indent < indent) break;
    end = line + 1;
  }
  return end;
}

size_t skip_blank_lines(DocLines lines, size_t line) {
  while (line < lines.size() && lines[line].is_blank()) ++line;
  return line;
}

bool opens_doctest(std::string_view words) {
  return python_prompt_size(words) > 0 && words != ">>>";
}

bool continues_doctest(std::string_view text, const DocLine& first, const DocLine& line) {
  const std::string_view words = line.words(text);
  return !words.empty() && !words.starts_with("```") &&
         (line.indent >= first.indent || python_prompt_size(words) > 0);
}

const Language* language_of_fence(std::string_view info) {
  for (const std::string_view directive :
       {"{code-block}", "{code}", "{code-cell}", "{sourcecode}"}) {
    if (info.starts_with(directive)) info.remove_prefix(directive.size());
  }
  const size_t begin = skip_while(info, 0, [](char c) { return is_one_of(c, " {."); });
  const size_t end =
      skip_while(info, begin, [](char c) { return is_alnum(c) || is_one_of(c, "+#-"); });
  return language_named(Span{begin, end}.of(info));
}

Sample block_sample(std::string_view text, Span span, DocLines lines, const Language* language) {
  static const Language* const python = language_named("python");
  static const Language* const shell = language_named("shell");
  size_t indent = SIZE_MAX;
  bool has_prompt = false;
  std::string_view first_words;
  for (const DocLine& line : lines) {
    if (line.is_blank()) continue;
    if (first_words.empty()) first_words = line.words(text);
    indent = std::min(indent, line.indent);
    // A prompt that is indented more belongs to a docstring within the sample.
    has_prompt |= line.indent == indent && python_prompt_size(line.words(text)) > 0;
  }
  Sample sample{.span = span, .language = language};
  for (const DocLine& line : lines) sample.lines.push_back(without_indent(text, line, indent));
  if (has_prompt && (language == nullptr || language == python)) {
    keep_python_input(text, lines, sample);
    sample.language = python;
    sample.kind = Sample::Kind::doctest;
  } else if (first_words.starts_with("$ ") && (language == nullptr || language == shell)) {
    sample.lines = shell_input(text, lines);
    sample.language = shell;
  }
  return sample;
}

}  // namespace rewright::syntax
