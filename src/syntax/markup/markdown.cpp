// Markdown's blocks, by CommonMark's method: each line first continues the open containers, then
// opens new ones, and what is left of it goes to one leaf block.

#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "syntax/markup/loose_samples.h"
#include "syntax/markup/markdown_leaves.h"
#include "syntax/markup/markdown_lines.h"
#include "syntax/markup/readers.h"
#include "syntax/markup/tables.h"

namespace rewright::syntax {
namespace {

constexpr size_t code_indent = 4;
constexpr size_t deepest_container = 100;

constexpr std::string_view too_deep = "its lists, quotes or directives nest more than 100 deep";

/// A line, less the marks and indents of the containers that it has passed.
struct Rest {
  DocLine line;
  size_t column = 0;  ///< Of its first word. Markdown's tab stops are four apart.
  size_t base = 0;    ///< Where the content of the innermost of those containers starts.

  size_t indent() const { return column - std::min(column, base); }
};

size_t column_of_first_word(std::string_view text, const DocLine& line, size_t column) {
  for (const char blank : Span{line.span.begin, line.first}.of(text)) {
    column += blank == '\t' ? code_indent - column % code_indent : 1;
  }
  return column;
}

/// A block quote, or a block whose lines are indented: a list item, a footnote, an admonition.
struct Container {
  bool is_quote = false;
  size_t indent = 0;
};

class MarkdownReader {
 public:
  MarkdownReader(const MarkdownContext& context, DocLines lines, size_t base)
      : context_(context), text_(context.text), lines_(lines), base_(base), tagged_(text_, lines) {}

  void read() {
    for (; at_ < lines_.size() && context_.markup.damage.empty(); ++at_) read_line();
    close_leaf();
  }

 private:
  enum class Leaf : uint8_t { none, paragraph, table, indented, doctest, fence, raw_html };

  std::string_view words(const Rest& rest) const { return rest.line.words(text_); }
  /// Without indented code, any indent will do.
  bool may_start_block(const Rest& rest) const {
    return rest.indent() < code_indent || context_.is_mdx;
  }

  /// Passes a container's mark, and one column after it.
  void pass_mark(Rest& rest, size_t size) const {
    const DocLine line = doc_line(text_, {rest.line.first + size, rest.line.span.end});
    rest = {line, column_of_first_word(text_, line, rest.column + size), rest.column + size + 1};
  }

  bool continues(const Container& container, Rest& rest) const {
    if (container.is_quote) {
      if (!may_start_block(rest) || !words(rest).starts_with('>')) return false;
      pass_mark(rest, 1);
    } else if (!rest.line.is_blank()) {
      if (rest.indent() < container.indent) return false;
      rest.base += container.indent;
    }
    return true;
  }

  void read_line() {
    Rest rest{lines_[at_], column_of_first_word(text_, lines_[at_], 0), base_};
    matched_ = 0;
    while (matched_ < containers_.size() && continues(containers_[matched_], rest)) ++matched_;
    if (matched_ == containers_.size() && continue_verbatim(rest)) return;
    if (leaf_ != Leaf::paragraph && leaf_ != Leaf::table) close_leaf();
    is_in_html_ &= matched_ == containers_.size() && !rest.line.is_blank();
    while (!rest.line.is_blank() && (!is_in_html_ || context_.is_mdx) && open_container(rest)) {
    }
    if (rest.line.is_blank()) return close_unmatched();
    is_in_html_ |= opens_html_block(words(rest)) && raw_html_closer(words(rest)).empty();
    if (is_in_html_ && matched_ < containers_.size()) close_unmatched();
    if (is_in_html_) context_.markup.fixed_blocks.push_back(rest.line.word_span(text_));
    if (!open_leaf(rest)) add_text(rest);
  }

  /// Gives the line to an open block in which nothing else can start.
  bool continue_verbatim(const Rest& rest) {
    const bool is_blank = rest.line.is_blank();
    if (leaf_ == Leaf::fence && fence_.is_closed_by(words(rest)) &&
        (may_start_block(rest) || rest.column <= opener_.column)) {
      close_fence(rest.line.word_span(text_).end);
      return true;
    }
    const bool goes_on =
        leaf_ == Leaf::fence || leaf_ == Leaf::raw_html ||
        (leaf_ == Leaf::indented && (is_blank || rest.indent() >= code_indent)) ||
        (leaf_ == Leaf::doctest && continues_doctest(text_, leaf_lines_.front(), rest.line));
    if (goes_on) add_verbatim(rest.line);
    return goes_on;
  }

  void add_verbatim(const DocLine& line) {
    leaf_lines_.push_back(line);
    if (leaf_ == Leaf::raw_html && line.words(text_).find(closer_) != std::string_view::npos) {
      close_leaf();
    }
  }

  bool is_in_paragraph() const {
    return leaf_ == Leaf::paragraph && matched_ == containers_.size();
  }

  bool open_container(Rest& rest) {
    const std::string_view line = words(rest);
    if (!may_start_block(rest) || is_thematic_break(line) || opens_doctest(line)) return false;
    if (line.starts_with('>')) {
      pass_mark(rest, 1);
      return push({true});
    }
    if (const size_t size = definition_marker_size(line); size > 0) {
      if (size > 1) add_footnote(context_, {rest.line.first, rest.line.first + size});
      if (size == 1 && is_in_paragraph()) add_terms(context_, leaf_lines_);
      pass_mark(rest, size);
      rest.base = rest.column;
      return push({false, code_indent});
    }
    const size_t size = list_marker_size(line);
    const bool may_interrupt =
        size < line.size() && (size == 1 || line.starts_with("1.") || line.starts_with("1)"));
    if (size == 0 || (is_in_paragraph() && !may_interrupt)) return false;
    const size_t outer_base = rest.base;
    pass_mark(rest, size);
    // Unless the text stands so far in that it is code, the item's other lines are level with it.
    if (!rest.line.is_blank() && may_start_block(rest)) rest.base = rest.column;
    return push({false, rest.base - std::min(rest.base, outer_base)});
  }

  bool push(Container container) {
    close_unmatched();
    if (containers_.size() + context_.depth >= deepest_container) {
      context_.markup.damage = too_deep;
      return false;
    }
    containers_.push_back(container);
    matched_ = containers_.size();
    return true;
  }

  void close_unmatched() {
    close_leaf();
    containers_.resize(matched_);
  }

  void start(Leaf leaf, const DocLine& line) {
    close_unmatched();
    leaf_ = leaf;
    add_verbatim(line);
  }

  /// False for a line of text.
  bool open_leaf(const Rest& rest) {
    const std::string_view line = words(rest);
    if (!may_start_block(rest) && leaf_ != Leaf::paragraph) {
      start(Leaf::indented, rest.line);
    } else if (opens_doctest(line)) {
      start(Leaf::doctest, rest.line);
    } else if (!may_start_block(rest)) {
      // In a block of HTML, people indent a fence as they do the tags around it.
      return (is_in_html_ && open_fence(rest)) || take_tagged(rest);
    } else if (!(closer_ = raw_html_closer(line)).empty()) {
      start(Leaf::raw_html, rest.line);
    } else {
      return open_fence(rest) || end_paragraph_with(rest) || take_line(rest) || take_tagged(rest);
    }
    return true;
  }

  bool open_fence(const Rest& rest) {
    const std::optional<Fence> fence = fence_in(words(rest));
    if (!fence || (fence->mark == ':' && fence->directive().empty())) return false;
    close_unmatched();
    leaf_ = Leaf::fence;
    fence_ = *fence;
    opener_ = rest;
    return true;
  }

  void close_fence(size_t end) {
    read_fenced_block(context_, opener_.line, fence_, std::exchange(leaf_lines_, {}), end);
    leaf_ = Leaf::none;
  }

  /// A line that makes a heading or a table of the text above it.
  bool end_paragraph_with(const Rest& rest) {
    if (!is_in_paragraph()) return false;
    const Span line = rest.line.word_span(text_);
    if (is_setext_underline(words(rest)) && !is_in_html_) {
      read_setext_heading(context_, std::exchange(leaf_lines_, {}), line);
      leaf_ = Leaf::none;
      return true;
    }
    if (!is_delimiter_row(words(rest))) return false;
    const DocLine header = leaf_lines_.back();
    leaf_lines_.pop_back();
    start(Leaf::table, header);
    leaf_lines_.push_back(rest.line);
    return true;
  }

  /// A block of one line.
  bool take_line(const Rest& rest) {
    if (!is_one_line_block(words(rest))) return false;
    close_unmatched();
    read_one_line_block(context_, rest.line);
    if (opens_admonition(words(rest))) push({false, rest.indent() + code_indent});
    return true;
  }

  bool take_tagged(const Rest& rest) {
    std::optional<TaggedSample> tagged = tagged_.at(at_, rest.line);
    if (!tagged) return false;
    close_unmatched();
    read_inline_links(text_, lines_.subspan(at_, tagged->end - at_), DocStyle::markdown,
                      context_.markup);
    context_.markup.samples.push_back(std::move(tagged->sample));
    at_ = tagged->end - 1;
    return true;
  }

  /// A paragraph goes on even in a line that continues none of its containers.
  void add_text(const Rest& rest) {
    if (leaf_ == Leaf::paragraph || (leaf_ == Leaf::table && matched_ == containers_.size())) {
      leaf_lines_.push_back(rest.line);
    } else {
      start(Leaf::paragraph, rest.line);
    }
  }

  void close_leaf() {
    if (leaf_ == Leaf::fence) {
      close_fence((leaf_lines_.empty() ? opener_.line : leaf_lines_.back()).span.end);
    }
    while (!leaf_lines_.empty() && leaf_lines_.back().is_blank()) leaf_lines_.pop_back();
    if (!leaf_lines_.empty()) read_leaf();
    leaf_ = Leaf::none;
    leaf_lines_.clear();
  }

  void read_leaf() const {
    Markup& markup = context_.markup;
    const Span span{leaf_lines_.front().first, leaf_lines_.back().span.end};
    if (leaf_ == Leaf::paragraph) return read_paragraph(context_, leaf_lines_);
    if (leaf_ == Leaf::table) return read_pipe_table(text_, leaf_lines_, markup);
    if (leaf_ == Leaf::raw_html) return read_raw_html(context_, leaf_lines_);
    // To CommonMark, the prompt of a session opens three quotes.
    if (leaf_ == Leaf::doctest) read_inline_links(text_, leaf_lines_, DocStyle::markdown, markup);
    markup.samples.push_back(block_sample(text_, span, leaf_lines_, nullptr));
  }

  const MarkdownContext& context_;
  std::string_view text_;
  DocLines lines_;
  size_t base_;
  TaggedSamples tagged_;
  size_t at_ = 0;
  std::vector<Container> containers_;
  size_t matched_ = 0;  ///< How many of them the current line continues.
  /// A block of HTML runs to a blank line. Its text, fences and headings are read all the same,
  /// as some generators do.
  bool is_in_html_ = false;
  Leaf leaf_ = Leaf::none;
  std::vector<DocLine> leaf_lines_;
  Fence fence_;
  Rest opener_;
  std::string_view closer_;
};

}  // namespace

void read_markdown_lines(const MarkdownContext& context, DocLines lines, const DocLine& opener) {
  if (context.depth >= deepest_container) {
    context.markup.damage = too_deep;
  }
  MarkdownReader(context, lines, column_of_first_word(context.text, opener, 0)).read();
}

void read_markdown_blocks(std::string_view text, Span span, bool is_mdx, Markup& markup) {
  read_markdown_lines({text, markup, is_mdx}, lines_of(text, span), {});
}

}  // namespace rewright::syntax
