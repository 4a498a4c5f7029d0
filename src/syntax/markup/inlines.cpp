#include <algorithm>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"
#include "syntax/markup/code_spans.h"
#include "syntax/markup/directives.h"
#include "syntax/markup/html_tags.h"
#include "syntax/markup/markdown_links.h"
#include "syntax/markup/readers.h"
#include "syntax/markup/rst_links.h"

namespace rewright::syntax {
namespace {

/// The bytes that InlineReader::read_at() has a case for.
constexpr ByteSet inline_marks("`{<@\\[]_|");

/// Reads a paragraph from left to right. Each `read_` function returns where to go on.
class InlineReader {
 public:
  InlineReader(std::string_view text, DocLines paragraph, DocStyle style, Markup& markup)
      : text_(text.substr(0, paragraph.back().span.end)),
        begin_(paragraph.front().first),
        lines_(paragraph),
        style_(style),
        markup_(markup) {}

  void read() {
    const auto is_plain = [](char c) { return !inline_marks.has(c); };
    for (size_t offset = begin_; (offset = skip_while(text_, offset, is_plain)) < text_.size();)
      offset = read_at(offset);
  }

  std::string read_plain_text(std::vector<Span>* code) {
    const size_t first_sample = markup_.samples.size();
    notes_hidden_ = true;
    read();
    std::string plain;
    size_t at = begin_;
    const std::span<const Sample> samples = std::span(markup_.samples).subspan(first_sample);
    const auto append_until = [&](size_t end) {
      for (; at < end; ++at) {
        const bool is_code = find_holding(samples, at, &Sample::span) != nullptr;
        if (!is_code && is_emphasis_mark(at)) continue;
        if (is_code && code != nullptr) {
          if (code->empty() || code->back().end < plain.size())
            code->push_back({plain.size(), plain.size()});
          ++code->back().end;
        }
        plain += text_[at] == '\n' ? ' ' : text_[at];
      }
    };
    std::ranges::sort(hidden_, {}, &Span::begin);
    for (const Span hidden : hidden_) {
      append_until(hidden.begin);
      at = std::max(at, hidden.end);
    }
    append_until(text_.size());
    return plain;
  }

 private:
  bool is_markdown() const { return style_ == DocStyle::markdown; }

  size_t read_at(size_t offset) {
    switch (text_[offset]) {
      case '`':
        return read_backticks(offset);
      case '{':
        read_template_code(offset);
        if (is_markdown()) read_attribute_list(offset);
        return take(javadoc_span_at(text_, offset), offset);
      case '<':
        return read_angle(offset);
      case '@':
        return take(element_span_at(text_, offset), offset);
      case '\\':
        if (!is_markdown()) return take(element_span_at(text_, offset), offset);
        // Only punctuation can be escaped.
        if (is_name_byte(byte_at(text_, offset + 1)) && text_[offset + 1] != '_') break;
        hide({offset, offset + 1});
        return offset + 2;
      case '[':
        if (is_markdown()) open_brackets_.push_back(offset);
        break;
      case ']':
        return read_closing_bracket(offset);
      case '_':
        if (style_ == DocStyle::rst) read_simple_reference(text_, offset, markup_);
        break;
      case '|':
        return style_ == DocStyle::rst ? read_substitution(text_, offset, markup_) : offset + 1;
      default:
        break;
    }
    return offset + 1;
  }

  /// Notes markup that a reader does not see.
  void hide(Span span) {
    if (notes_hidden_) hidden_.push_back(span);
  }

  /// A `*`, or in Markdown an `_` at either end of a word whose other end has one too.
  bool is_emphasis_mark(size_t offset) const {
    if (text_[offset] == '*') return byte_at(text_, offset - 1) != '\\';
    if (text_[offset] != '_' || !is_markdown() || byte_at(text_, offset - 1) == '\\') return false;
    const auto is_mark = [](char c) { return c == '_'; };
    constexpr size_t longest_emphasis = 300;
    const size_t floor = offset - std::min(offset, longest_emphasis);
    const Span run{floor + skip_back_while(text_.substr(floor), offset - floor, is_mark),
                   skip_while(text_.substr(0, offset + longest_emphasis), offset, is_mark)};
    const bool opens = !is_name_byte(byte_at(text_, run.begin - 1));
    const bool closes = !is_name_byte(byte_at(text_, run.end));
    if (opens == closes) return false;
    const size_t from =
        opens ? run.end : std::max(begin_, run.begin - std::min(run.begin, longest_emphasis));
    const size_t to = opens ? std::min(text_.size(), run.end + longest_emphasis) : run.begin;
    for (size_t at = from; at < to; ++at) {
      if (text_[at] == '_' && !is_name_byte(byte_at(text_, opens ? at + 1 : at - 1))) return true;
    }
    return false;
  }

  size_t take(const std::optional<CodeSpan>& found, size_t offset) {
    if (!found) return offset + 1;
    if (found->code.empty()) return found->span.end;
    hide({found->span.begin, found->code.begin});
    hide({found->code.end, found->span.end});
    Sample sample{.span = found->span, .kind = Sample::Kind::inline_span};
    while (lines_.front().span.end < found->code.begin) lines_ = lines_.subspan(1);
    for (const DocLine& line : lines_) {
      if (line.first > found->code.end) break;
      sample.lines.push_back(
          {std::max(line.first, found->code.begin), std::min(line.span.end, found->code.end)});
    }
    markup_.samples.push_back(std::move(sample));
    return found->span.end;
  }

  size_t read_backticks(size_t offset) {
    const size_t inside = skip_while(text_, offset, [](char c) { return c == '`'; });
    std::optional<CodeSpan> found = backtick_span_at(text_, offset);
    if (!found) return inside;
    const bool is_interpreted = !is_markdown() && inside == offset + 1;
    if (is_interpreted) read_interpreted_text(text_, *found, markup_);
    if (is_stray(text_, *found)) return inside;
    if (is_interpreted) return take(code_of_interpreted_text(*found), offset);

    if (is_markdown()) read_myst_role(*found);
    Span& code = found->code;
    if (code.size() > 2 && text_[code.begin] == ' ' && text_[code.end - 1] == ' ') {
      code = {code.begin + 1, code.end - 1};
    }
    return take(found, offset);
  }

  /// What is code in reStructuredText's single backticks: nothing in a link, else the name.
  CodeSpan code_of_interpreted_text(CodeSpan found) {
    const char before = byte_at(text_, found.span.begin - 1);
    const bool is_link = byte_at(text_, found.span.end) == '_' && before != '_';
    const Span role = rst_role_of(text_, found.span);
    if (!role.empty()) hide({role.begin - 1, role.end + 1});
    const std::string_view role_name = role.of(text_).substr(role.of(text_).rfind(':') + 1);
    const bool is_prose =
        before == ':' &&
        is_among(role_name, "emphasis strong abbr dfn guilabel menuselection sub sup");
    if (is_link || is_prose || (before == '_' && style_ == DocStyle::rst)) {
      const Span target = titled_target(text_, found.code);
      hide({found.span.begin, found.code.begin});
      hide({target == found.code ? found.code.end
                                 : trimmed(text_, {found.code.begin, target.begin - 1}).end,
            found.span.end + (is_link ? 1 : 0)});
      return {found.span, {}};
    }
    if (before != ':') return found;

    const std::string_view code = found.code.of(text_);
    const size_t target = code.rfind('<');
    if (code.ends_with('>') && target != code.npos && target > 0 && is_space(code[target - 1])) {
      // In :ref:`a title <target>`, the title is prose.
      hide({found.span.begin, found.code.begin});
      found.span.begin = found.code.begin + target;
      found.code = {found.span.begin + 1, found.code.end - 1};
      hide({found.span.begin - 1, found.span.end});
    }
    if (is_one_of(text_[found.code.begin], "~!")) ++found.code.begin;
    return found;
  }

  /// {doc}`page`
  void read_myst_role(const CodeSpan& found) {
    if (byte_at(text_, found.span.begin - 1) != '}') return;
    const size_t end = found.span.begin - 1;
    const size_t name =
        skip_back_while(text_, end, [](char c) { return is_alnum(c) || is_one_of(c, "-_:+"); });
    if (byte_at(text_, name - 1) != '{') return;
    hide({name - 1, found.span.begin});
    add_role(text_, {name, end}, found.code, markup_);
  }

  /// `{ #id }` or `{: #id .class}` names the link, the image or the block that it follows.
  void read_attribute_list(size_t offset) {
    const size_t hash = skip_while(text_, offset + 1, [](char c) { return is_one_of(c, ": "); });
    if (byte_at(text_, hash) != '#' || byte_at(text_, offset - 1) == '{') return;
    const size_t end =
        skip_while(text_, hash + 1, [](char c) { return is_name_byte(c) || is_one_of(c, "-.:+"); });
    if (end > hash + 1 && is_one_of(byte_at(text_, end), " }"))
      markup_.anchors.push_back({{hash + 1, end}, Anchor::Kind::id});
  }

  /// `{{ name }}` and `{% tag %}`, which a site's generator runs.
  void read_template_code(size_t offset) {
    constexpr size_t longest = 600;
    const char second = byte_at(text_, offset + 1);
    if (second != '{' && second != '%') return;
    const size_t end = text_.substr(0, offset + longest).find(second == '{' ? "}}" : "%}", offset);
    if (end != text_.npos) markup_.names.push_back({offset, end});
  }

  size_t read_angle(size_t offset) {
    if (const auto found = element_span_at(text_, offset)) {
      const DocLine inside = doc_line(text_, found->code);
      if (is_markdown()) read_inline_links(text_, {&inside, 1}, style_, markup_);
      return take(found, offset);
    }
    const char next = byte_at(text_, offset + 1);
    if (!is_markdown() || offset < tags_end_ || (!is_alpha(next) && next != '/')) return offset + 1;

    const Span word{offset + 1, skip_while(text_, offset + 1, [](char c) {
                      return !is_space(c) && !is_one_of(c, "<>");
                    })};
    // Without an extension, `<path:name>` is more likely a part of a route.
    const Span url = without_myst_scheme(text_, word);
    if (url != word && byte_at(text_, url.end) == '>' &&
        (is_one_of('.', url.of(text_)) || url.of(text_).starts_with('#'))) {
      markup_.links.push_back(url_link(text_, url, Link::Quoting::markdown));
      return offset + 1;
    }
    const Tag tag = tag_at(text_, offset);
    tags_end_ = tag.span.end;
    if (text_[tag.span.end - 1] != '>') return offset + 1;
    add_tag_links(text_, tag, markup_);
    if (!is_one_of(':', tag.name)) hide(tag.span);
    // A `<` in a sentence may only look like a tag, so what follows it is read all the same.
    return offset + 1;
  }

  size_t read_closing_bracket(size_t offset) {
    const size_t previous_close = std::exchange(last_close_, offset);
    std::optional<size_t> open;
    if (!open_brackets_.empty()) {
      open = open_brackets_.back();
      open_brackets_.pop_back();
    }
    const char next = byte_at(text_, offset + 1);
    const auto destination = next == '(' ? destination_at(text_, offset + 2) : std::nullopt;
    if (destination) add_destination_words(text_, *destination, markup_);
    if (!open) return offset + 1;

    const size_t close = destination ? skip_while(text_, destination->end, is_space) : text_.size();
    const bool is_image = byte_at(text_, *open - 1) == '!';
    if (destination && byte_at(text_, close) == ')') {
      add_destination_link(text_, *destination, markup_);
      hide(is_image ? Span{*open - 1, offset} : Span{*open, *open + 1});
      hide({offset, close + 1});
      return close + 1;
    }
    // In `[text][label]` only the label refers to a definition.
    if (byte_at(text_, *open - 1) == ']') hide({*open, offset + 1});
    const bool is_defined_here = next == ':' && *open == begin_;
    if ((next != '[' || is_one_of(byte_at(text_, offset + 2), "]^")) && *open >= previous_close &&
        !is_defined_here) {
      markup_.links.push_back({{*open + 1, *open + 1},
                               Link::Kind::reference,
                               Link::Quoting::markdown,
                               {*open + 1, offset}});
    }
    return offset + 1;
  }

  std::string_view text_;
  size_t begin_;
  DocLines lines_;  ///< From the line of the last sample on.
  DocStyle style_;
  Markup& markup_;
  std::vector<size_t> open_brackets_;
  size_t last_close_ = 0;  ///< A label holds no brackets.
  size_t tags_end_ = 0;
  bool notes_hidden_ = false;
  std::vector<Span> hidden_;
};

}  // namespace

void read_inlines(std::string_view text, DocLines paragraph, DocStyle style, Markup& markup) {
  if (!paragraph.empty()) InlineReader(text, paragraph, style, markup).read();
}

void read_inline_links(std::string_view text, DocLines lines, DocStyle style, Markup& markup) {
  Markup inner;
  read_inlines(text, lines, style, inner);
  markup.links.insert(markup.links.end(), inner.links.begin(), inner.links.end());
  markup.anchors.insert(markup.anchors.end(), inner.anchors.begin(), inner.anchors.end());
}

std::string read_heading_inlines(std::string_view text, DocLines lines, DocStyle style,
                                 Markup& markup, std::vector<Span>* code) {
  return InlineReader(text, lines, style, markup).read_plain_text(code);
}

}  // namespace rewright::syntax
