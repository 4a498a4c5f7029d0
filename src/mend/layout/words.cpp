#include "mend/layout/words.h"

#include <algorithm>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::mend {
namespace {

constexpr size_t not_found = std::string_view::npos;

/// Finds what must not be split: backtick spans, links, tags and template calls.
class SpanFinder {
 public:
  SpanFinder(std::string_view text, Dialect dialect) : text_(text), dialect_(dialect) {}

  /// In order and apart, as offsets into the text.
  std::vector<Span> run() const {
    std::vector<Span> spans;
    for (size_t at = 0; at < text_.size();) {
      if (text_[at] == '\\' && dialect_ == Dialect::markdown) {
        at += 2;
      } else if (const size_t end = end_of_span(at); end != not_found) {
        spans.push_back({at, end});
        at = end;
      } else {
        at = std::max(at + 1, end_of_backticks(at));
      }
    }
    return spans;
  }

 private:
  /// An opener that is not closed this soon is taken as a stray, which keeps the search linear.
  static constexpr size_t longest_span = 1000;

  size_t end_of_backticks(size_t at) const {
    return skip_while(text_, at, [](char c) { return c == '`'; });
  }

  size_t past(size_t from, std::string_view closer) const {
    const size_t found = text_.substr(from, longest_span).find(closer);
    return found == not_found ? not_found : from + found + closer.size();
  }

  size_t past_balanced(size_t open, char closer) const {
    size_t depth = 0;
    for (size_t at = open; at < std::min(text_.size(), open + longest_span); ++at) {
      if (text_[at] == text_[open]) ++depth;
      if (text_[at] == closer && --depth == 0) return at + 1;
    }
    return not_found;
  }

  size_t end_of_code_span(size_t open) const {
    const size_t inside = end_of_backticks(open);
    if (dialect_ != Dialect::markdown && dialect_ != Dialect::rst) {
      const std::string_view ahead = text_.substr(inside, longest_span);
      const size_t stop = ahead.find_first_of("`' \n");
      const bool is_old_style_quote = stop != not_found && stop > 0 && ahead[stop] == '\'';
      if (is_old_style_quote && is_space(byte_at(ahead, stop + 1))) return not_found;
    }
    for (size_t at = past(inside, "`"); at < inside + longest_span; at = past(at, "`")) {
      const size_t run_begin = at - 1;
      at = end_of_backticks(run_begin);
      if (at - run_begin == inside - open) return at;
    }
    return not_found;
  }

  size_t end_of_link(size_t open) const {
    const size_t label_end = past_balanced(open, ']');
    // A label that already spans lines is running text.
    if (label_end == not_found || past(open, "\n") < label_end) return not_found;
    // Brackets in a backtick span do not close anything.
    const std::string_view label = Span{open, label_end}.of(text_);
    if (std::count(label.begin(), label.end(), '`') % 2 != 0) return not_found;
    if (byte_at(text_, label_end) == '(') return past_balanced(label_end, ')');
    return byte_at(text_, label_end) == '[' ? past_balanced(label_end, ']') : not_found;
  }

  size_t end_of_span(size_t at) const {
    const char next = byte_at(text_, at + 1);
    switch (text_[at]) {
      case '`':
        return end_of_code_span(at);
      case '[':
        return end_of_link(at);
      case ']':
        return next == '(' ? past_balanced(at + 1, ')') : not_found;
      case '<':
        if (text_.substr(at, 6) == "<code>") return past(at, "</code>");
        return is_alpha(next) || is_one_of(next, "/!") ? past(at, ">") : not_found;
      case '{':
        return is_one_of(next, "@{%") || byte_at(text_, at - 1) == '@' ? past_balanced(at, '}')
                                                                       : not_found;
      case '$':
        return end_of_formula(at);
      default:
        return not_found;
    }
  }

  size_t end_of_formula(size_t open) const {
    const char next = byte_at(text_, open + 1);
    if (next == '$') return past(open + 2, "$$");
    const size_t end = past(open + 1, "$");
    const bool is_formula = end != not_found && !is_space(next) && !is_digit(next) &&
                            !is_space(text_[end - 2]) && !is_name_byte(byte_at(text_, end));
    return is_formula && past(open, "`") > end ? end : not_found;
  }

  std::string_view text_;
  Dialect dialect_;
};

/// At the end of a line these splice it to the next, break it, or open a literal block.
bool may_end_line(std::string_view word) {
  return !word.ends_with('\\') && !word.ends_with("?\?/") && !word.ends_with("::");
}

/// Left alone on its line, it would be an underline or start a block of HTML.
bool needs_company(std::string_view start, Dialect dialect) {
  return is_rule(start) || (dialect == Dialect::markdown && !html_tag_name(start).empty() &&
                            start.find('>') + 1 == start.size());
}

}  // namespace

Words words_of(std::string_view text, const Paragraph& paragraph, Dialect dialect) {
  const size_t base = paragraph.lines.front().text.begin;
  const std::vector<Span> unsplittable =
      SpanFinder(Span{base, paragraph.lines.back().text.end}.of(text), dialect).run();
  // Without a blank after the marker, punctuation could fuse with it, as `*` and `/` do.
  const bool touches_marker =
      !paragraph.hanging_lead.empty() && !is_blank(paragraph.hanging_lead.back());
  constexpr size_t longest_start = 200;

  Words words;
  for (const OutlineLine& line : paragraph.lines) {
    words.line_starts.push_back(words.all.size());
    const std::string_view upto_end = text.substr(0, line.text.end);
    // Only the first line has a marker. On the others, what looks like one is a word.
    const size_t first = &line == &paragraph.lines.front() ? line.words_begin : line.text.begin;
    for (size_t at = first; at < line.text.end;) {
      Span span{at, skip_while(upto_end, at, [](char c) { return !is_blank(c); })};
      bool may_start = may_start_line(span.of(text), dialect) &&
                       !any_overlaps(unsplittable, {at - base - 1, at - base}) &&
                       (!touches_marker || is_name_byte(text[at]));
      if (at > first) {
        const Span previous = words.all.back().span;
        const std::string_view start = Span{first, previous.end}.of(text);
        may_start = may_start && may_end_line(previous.of(text)) &&
                    (start.size() > longest_start || !needs_company(start, dialect));
      }
      at = skip_while(upto_end, span.end, is_blank);
      if (at == line.text.end) span.end = line.whole.begin + trim_right(line.whole.of(text)).size();
      words.all.push_back({span, display_width(span.of(text)), may_start});
    }
  }
  words.line_starts.push_back(words.all.size());
  return words;
}

}  // namespace rewright::mend
