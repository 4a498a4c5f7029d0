#include <algorithm>
#include <array>
#include <string>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/html.h"
#include "syntax/samples.h"

namespace rewright::syntax {
namespace {

constexpr std::string_view python_directives =
    "doctest testcode testsetup testcleanup ipython plot jupyter-execute";
constexpr std::string_view verbatim_directives =
    "testoutput parsed-literal math graphviz digraph productionlist";
/// Headings of docstring sections whose indented entries are prose.
constexpr std::string_view prose_sections =
    "args arguments parameters params attributes returns return yields raises note notes warning "
    "todo also references inputs outputs input output fields members methods context";

/// The size of a list item's bullet or number, with the space after it; else 0.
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

/// Walks the lines of some docs. Each `take_` function adds the sample that starts at the current
/// line, if there is one, and moves past it.
class BlockScanner {
 public:
  BlockScanner(std::string_view text, DocLines lines, DocStyle style, std::vector<Sample>& samples)
      : text_(text),
        lines_(lines),
        style_(style),
        samples_(samples),
        allowance_(4 * lines.size() + 64) {}

  void scan() {
    while (at_ < lines_.size()) {
      if (lines_[at_].is_blank()) {
        end_paragraph(at_);
        paragraph_ = ++at_;
      } else if (!take_block()) {
        if (bullet_size(words(at_)) > 0) end_paragraph(at_);
        last_prose_ = at_++;
      }
    }
    end_paragraph(at_);
  }

 private:
  static constexpr size_t no_line = SIZE_MAX;

  std::string_view words(size_t line) const { return lines_[line].words(text_); }

  bool take_block() {
    if (style_ == DocStyle::markdown) return take_fence() || take_doctest() || take_tagged();
    if (take_literal_block() || take_fence() || take_doctest() || take_directive()) return true;
    return style_ != DocStyle::rst && (take_tagged() || take_example() || take_indented());
  }

  void end_paragraph(size_t end) {
    find_inline_samples(text_, lines_.subspan(paragraph_, end - paragraph_), style_, samples_);
    paragraph_ = end;
  }

  /// Adds a sample of the lines `first` to `end`, of which `margin` at either end are fences.
  bool take(size_t first, size_t end, const Language* language, size_t margin = 0) {
    end_paragraph(first);
    const Span span{lines_[first].first, lines_[end - 1].span.end};
    const DocLines code = lines_.subspan(first + margin, end - first - 2 * margin);
    samples_.push_back(block_sample(text_, span, code, language));
    paragraph_ = at_ = end;
    last_prose_ = no_line;
    return true;
  }

  /// The first line after the current one that passes `test`. Looking in vain is rationed.
  template <typename Test>
  size_t find_line(Test test) {
    if (allowance_ == 0) return no_line;
    for (size_t line = at_ + 1; line < lines_.size(); ++line) {
      if (test(words(line))) return line;
    }
    allowance_ -= std::min(allowance_, lines_.size() - at_);
    return no_line;
  }

  /// The end of the lines from `first` on that have at least `indent` columns.
  size_t indented_end(size_t first, size_t indent) const {
    size_t end = first;
    for (size_t line = first; line < lines_.size(); ++line) {
      if (lines_[line].is_blank()) continue;
      if (lines_[line].indent < indent) break;
      end = line + 1;
    }
    return end;
  }

  size_t skip_blank_lines(size_t line) const {
    while (line < lines_.size() && lines_[line].is_blank()) ++line;
    return line;
  }

  size_t text_indent(size_t line) const { return lines_[line].indent + bullet_size(words(line)); }

  bool take_fence() {
    const std::string_view line = words(at_);
    const char mark = line.empty() ? ' ' : line.front();
    if (mark != '`' && mark != '~') return false;
    const size_t size = skip_while(line, 0, [&](char c) { return c == mark; });
    const std::string_view info = trim(line.substr(size));
    if (size < 3 || is_one_of(mark, info)) return false;
    const bool follows_text = at_ > paragraph_ && !words(at_ - 1).ends_with(':');
    const bool is_rule =
        size > 4 || (follows_text && (mark == '~' || words(at_ - 1).size() <= size));
    if (info.empty() && is_rule) return false;
    const size_t close =
        find_line([&](std::string_view other) { return other.starts_with(line.substr(0, size)); });
    return close != no_line && take(at_, close + 1, language_of_fence(info), 1);
  }

  bool take_doctest() {
    if (!starts_with_doctest_prompt(words(at_)) || words(at_) == ">>>") return false;
    size_t end = at_ + 1;
    while (end < lines_.size() && !lines_[end].is_blank() && !words(end).starts_with("```") &&
           (lines_[end].indent >= lines_[at_].indent || starts_with_doctest_prompt(words(end)))) {
      ++end;
    }
    return take(at_, end, nullptr);
  }

  bool take_literal_block() {
    if (last_prose_ == no_line || lines_[at_].indent <= text_indent(last_prose_)) return false;
    const std::string_view intro = words(last_prose_);
    if (!intro.ends_with("::")) return false;
    if (intro.starts_with(".. ") && intro.find("::") == intro.size() - 2) return false;
    // The first line's indent counts too: a field such as ":param x: as in::" goes on further in.
    const size_t indent =
        intro.starts_with(':') && intro != "::" ? lines_[at_].indent : text_indent(last_prose_) + 1;
    return take(at_, indented_end(at_, indent), default_language_);
  }

  bool take_directive() {
    const std::string_view line = words(at_).substr(bullet_size(words(at_)));
    const size_t colons = line.starts_with(".. ") ? line.find("::") : line.npos;
    if (colons == line.npos) return false;
    const std::string_view name = trim(line.substr(2, colons - 2));
    const std::string_view argument = trim(line.substr(colons + 2));
    const Language* language = nullptr;
    if (name == "highlight") default_language_ = language_named(argument);
    if (is_among(name, "code-block code sourcecode raw")) {
      language = argument.empty() ? default_language_ : language_named(argument);
    } else if (is_among(name, python_directives)) {
      language = language_named("python");
    } else if (!is_among(name, verbatim_directives)) {
      return false;
    }

    size_t first = at_ + 1;
    while (first < lines_.size() && words(first).starts_with(':')) ++first;
    first = skip_blank_lines(first);
    if (first == lines_.size()) return false;
    size_t indent = text_indent(at_) + 1;
    // Docstrings often forget to indent the body.
    if (style_ != DocStyle::rst && name == "code-block" && looks_like_code(words(first))) {
      indent = std::min(indent, std::max(lines_[first].indent, indent - 1));
    }
    const size_t end = indented_end(first, indent);
    if (end == first) return false;
    end_paragraph(at_);
    paragraph_ = first;
    return take(first, end, language);
  }

  /// Javadoc's and Doxygen's blocks, whose opener ends a line.
  bool take_tagged() {
    constexpr std::array<std::array<std::string_view, 2>, 6> delimiters{{
        {"<pre", "</pre>"},
        {"<code", "</code>"},
        {"@code", "@endcode"},
        {"\\code", "\\endcode"},
        {"@verbatim", "@endverbatim"},
        {"\\verbatim", "\\endverbatim"},
    }};
    const std::string_view line = words(at_);
    for (const auto& delimiter : delimiters) {
      const std::string_view open = delimiter[0];
      const std::string_view close = delimiter[1];
      const bool opens = line.starts_with(open) && !is_name_byte(byte_at(line, open.size()));
      if (!opens && !(open == "<pre" && line.ends_with("<pre>"))) continue;
      if (line.find(close) != line.npos) return false;
      const size_t last =
          find_line([&](std::string_view other) { return other.find(close) != other.npos; });
      return last != no_line && take_between_tags(opens ? open.size() : line.size(), last, close);
    }
    return false;
  }

  bool take_between_tags(size_t opener_size, size_t last, std::string_view close) {
    const std::string_view line = words(at_);
    const bool is_html = close.starts_with('<');
    size_t skipped = opener_size;
    const Language* language = is_html ? language_of_tag(line) : nullptr;
    if (is_html) skipped = std::min(line.find('>', skipped - 1), line.size() - 1) + 1;
    if (line.ends_with('>') || line.ends_with("{@code") || (!is_html && line.ends_with('}'))) {
      if (!is_html) language = language_of_fence(line.substr(opener_size));
      skipped = line.size();
    }
    std::vector<DocLine> code(lines_.begin() + static_cast<std::ptrdiff_t>(at_),
                              lines_.begin() + static_cast<std::ptrdiff_t>(last) + 1);
    std::string_view tail = words(last).substr(0, words(last).find(close));
    const size_t end = lines_[last].first + tail.size() + close.size();
    if (tail.ends_with("</code>")) tail.remove_suffix(std::string_view("</code>").size());
    if (line.ends_with("{@code") && tail.ends_with('}')) tail.remove_suffix(1);
    code.front() = doc_line(text_, {lines_[at_].first + skipped, lines_[at_].span.end});
    code.back().span.end = lines_[last].first + tail.size();
    if (code.back().is_blank()) code.pop_back();
    if (code.front().is_blank()) code.erase(code.begin());

    end_paragraph(at_);
    const bool follows_words = opener_size == line.size() && is_html;
    const size_t begin = lines_[at_].first + (follows_words ? line.rfind('<') : 0);
    samples_.push_back(block_sample(text_, {begin, end}, code, language));
    paragraph_ = at_ = last + 1;
    last_prose_ = no_line;
    return true;
  }

  /// What follows JSDoc's `@example`, up to the next tag.
  bool take_example() {
    if (last_prose_ == no_line || words(last_prose_) != "@example") return false;
    size_t end = at_;
    while (end < lines_.size() && !words(end).starts_with('@')) ++end;
    while (end > at_ && lines_[end - 1].is_blank()) --end;
    return end > at_ && take(at_, end, nullptr);
  }

  /// Indentation alone also sets off lists and notes, so the block must look like code.
  bool take_indented() {
    if (last_prose_ == no_line || lines_[at_].indent < text_indent(last_prose_) + 2) return false;
    const std::string_view intro = words(last_prose_);
    const bool after_colon = intro.ends_with(':');
    if ((!after_colon && last_prose_ + 1 == at_) || intro.starts_with(".. ")) return false;
    if (after_colon) {
      const std::string_view heading = intro.substr(0, intro.size() - 1);
      const size_t word = skip_back_while(heading, heading.size(), is_alpha);
      if (word < 9 && is_among(ascii_lowercase(heading.substr(word)), prose_sections)) return false;
    }
    const size_t indent = lines_[at_].indent;
    const bool by_convention = style_ == DocStyle::indented && bullet_size(words(at_)) == 0;
    if (by_convention) return take(at_, indented_end(at_, indent), nullptr);
    size_t end = at_;
    for (size_t next = at_; starts_code_paragraph(next, indent); next = skip_blank_lines(end)) {
      end = next;
      while (end < lines_.size() && !lines_[end].is_blank() && lines_[end].indent >= indent) ++end;
    }
    return end > at_ && take(at_, end, nullptr);
  }

  bool starts_code_paragraph(size_t line, size_t indent) const {
    const auto is_inside = [&] { return line < lines_.size() && lines_[line].indent >= indent; };
    for (int comments = 0; comments < 4 && is_inside(); ++comments, ++line) {
      if (!words(line).starts_with("# ") && !words(line).starts_with("//")) break;
    }
    return is_inside() && !lines_[line].is_blank() && looks_like_code(words(line));
  }

  std::string_view text_;
  DocLines lines_;
  DocStyle style_;
  std::vector<Sample>& samples_;
  size_t allowance_;
  size_t at_ = 0;
  size_t paragraph_ = 0;         ///< The first line that inline samples were not yet looked for in.
  size_t last_prose_ = no_line;  ///< The last line of text since a block sample.
  const Language* default_language_ = nullptr;
};

}  // namespace

void find_samples(std::string_view text, DocLines lines, DocStyle style,
                  std::vector<Sample>& samples) {
  BlockScanner(text, lines, style, samples).scan();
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

}  // namespace rewright::syntax
