#include <algorithm>
#include <array>
#include <optional>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/samples.h"

namespace rewright::syntax {
namespace {

/// A sample within a line or two. Without limits, a stray opener could swallow a paragraph.
constexpr size_t longest_inline_sample = 1000;
constexpr std::ptrdiff_t most_inline_line_breaks = 3;

struct InlineSample {
  Span span;
  Span code;  ///< Empty when the span is only to be passed over.
};

class InlineScanner {
 public:
  InlineScanner(std::string_view text, DocLines paragraph, DocStyle style)
      : text_(text.substr(0, paragraph.back().span.end)), lines_(paragraph), style_(style) {}

  void scan(std::vector<Sample>& samples) {
    for (size_t offset = lines_.front().first; offset < text_.size();) {
      const std::optional<InlineSample> found = sample_at(offset);
      if (found && !found->code.empty()) samples.push_back(make_sample(*found));
      offset = found ? found->span.end : offset + 1;
    }
  }

 private:
  std::optional<InlineSample> sample_at(size_t offset) const {
    switch (text_[offset]) {
      case '`':
        return backtick_span(offset);
      case '{':
        return javadoc_tag(offset);
      case '<':
      case '@':
        return element(offset);
      case '\\':
        if (style_ == DocStyle::markdown) return InlineSample{{offset, offset + 2}, {}};
        return element(offset);
      default:
        return std::nullopt;
    }
  }

  size_t run_end(size_t offset) const {
    return skip_while(text_, offset, [](char c) { return c == '`'; });
  }

  std::string_view reach_from(size_t offset) const {
    return text_.substr(0, offset + longest_inline_sample);
  }

  InlineSample backtick_span(size_t begin) const {
    const Span opener{begin, run_end(begin)};
    const std::string_view reach = reach_from(opener.end);
    size_t close = reach.find('`', opener.end);
    while (close != reach.npos && run_end(close) - close != opener.size()) {
      close = reach.find('`', run_end(close));
    }
    if (close == reach.npos) return {opener, {}};
    const InlineSample found{{begin, close + opener.size()}, {opener.end, close}};
    if (is_stray(found)) return {opener, {}};
    if (style_ == DocStyle::markdown || opener.size() > 1) return without_padding(found);
    return interpreted_text(found);
  }

  /// Whether the opener is an accident or a `quote', and its supposed closer opens something else.
  bool is_stray(const InlineSample& found) const {
    const std::string_view code = found.code.of(text_);
    if (std::count(code.begin(), code.end(), '\n') > most_inline_line_breaks) return true;
    const bool has_space = std::any_of(code.begin(), code.end(), is_space);
    if (is_alnum(byte_at(text_, found.span.begin - 1)) && has_space) return true;
    if (is_space(code.back()) && !is_space(code.front()) && is_one_of('\'', code)) return true;
    const char after = byte_at(text_, found.span.end);
    const bool closer_could_open = (is_space(code.back()) || is_one_of(code.back(), "([/")) &&
                                   after != '\0' && !is_space(after);
    if (!closer_could_open || !has_space) return false;
    const bool is_padded = is_space(code.front()) && is_one_of(after, ".,;:)");
    return is_alnum(after) || after == '_' || (!is_padded && is_one_of('\'', code));
  }

  InlineSample without_padding(InlineSample found) const {
    if (found.code.size() > 2 && text_[found.code.begin] == ' ' &&
        text_[found.code.end - 1] == ' ') {
      found.code = {found.code.begin + 1, found.code.end - 1};
    }
    return found;
  }

  /// reStructuredText's single backticks: a link, a role, or a name.
  InlineSample interpreted_text(InlineSample found) const {
    const char before = byte_at(text_, found.span.begin - 1);
    const bool is_link = byte_at(text_, found.span.end) == '_' && before != '_';
    if (is_link || (before == '_' && style_ == DocStyle::rst)) return {found.span, {}};
    if (before != ':') return found;

    const size_t role_end = found.span.begin - 1;
    const Span role{skip_back_while(text_, role_end, is_alpha), role_end};
    if (is_among(role.of(text_), "emphasis strong abbr dfn guilabel menuselection sub sup")) {
      return {found.span, {}};
    }
    const std::string_view code = found.code.of(text_);
    const size_t target = code.rfind('<');
    if (code.ends_with('>') && target != code.npos && target > 0 && is_space(code[target - 1])) {
      // In :ref:`a title <target>`, the title is prose.
      found.span.begin = found.code.begin + target;
      found.code = {found.span.begin + 1, found.code.end - 1};
    }
    if (is_one_of(text_[found.code.begin], "~!")) ++found.code.begin;
    return found;
  }

  std::optional<InlineSample> javadoc_tag(size_t begin) const {
    if (byte_at(text_, begin + 1) != '@') return std::nullopt;
    const size_t name_end = skip_while(text_, begin + 2, is_alpha);
    const std::string_view name = Span{begin + 2, name_end}.of(text_);
    if (name != "code" && name != "link") return std::nullopt;
    const std::string_view reach = reach_from(begin);
    size_t nesting = 0;
    for (size_t i = name_end; i < reach.size(); ++i) {
      if (reach[i] == '{') ++nesting;
      if (reach[i] == '}' && nesting-- == 0) {
        return InlineSample{{begin, i + 1}, {skip_while(text_, name_end, is_blank), i}};
      }
    }
    return std::nullopt;
  }

  std::optional<InlineSample> element(size_t begin) const {
    constexpr std::array<std::array<std::string_view, 2>, 6> delimiters{{
        {"<code>", "</code>"},
        {"<tt>", "</tt>"},
        {"<c>", "</c>"},
        {"<pre>", "</pre>"},
        {"@code ", "@endcode"},
        {"\\code ", "\\endcode"},
    }};
    for (const auto& [open, close] : delimiters) {
      if (!text_.substr(begin).starts_with(open)) continue;
      const size_t end = reach_from(begin).find(close, begin + open.size());
      if (end == text_.npos) break;
      return InlineSample{{begin, end + close.size()}, {begin + open.size(), end}};
    }
    return std::nullopt;
  }

  Sample make_sample(const InlineSample& found) {
    Sample sample{.span = found.span, .kind = Sample::Kind::inline_span};
    while (lines_.front().span.end < found.code.begin) lines_ = lines_.subspan(1);
    for (const DocLine& line : lines_) {
      if (line.first > found.code.end) break;
      sample.lines.push_back(
          {std::max(line.first, found.code.begin), std::min(line.span.end, found.code.end)});
    }
    return sample;
  }

  std::string_view text_;
  DocLines lines_;  ///< From the line of the last sample on.
  DocStyle style_;
};

}  // namespace

void find_inline_samples(std::string_view text, DocLines paragraph, DocStyle style,
                         std::vector<Sample>& samples) {
  if (!paragraph.empty()) InlineScanner(text, paragraph, style).scan(samples);
}

}  // namespace rewright::syntax
