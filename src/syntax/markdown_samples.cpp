#include <md4c.h>

#include <algorithm>
#include <climits>
#include <functional>
#include <optional>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"
#include "syntax/samples.h"

namespace rewright::syntax {
namespace {

struct CodeBlock {
  char fence = '\0';  ///< NUL for an indented block.
  size_t leading_blank_lines = 0;
  std::vector<DocLine> lines;
};

/// Asks md4c for the code blocks. It gives no positions, but the text of a code line, after its
/// indent, points into the source.
class CodeBlockReader {
 public:
  explicit CodeBlockReader(std::string_view text) : text_(text) {}

  std::vector<CodeBlock> read(Span span) {
    MD_PARSER parser{};
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      if (type == MD_BLOCK_CODE)
        of(self).block_ = {static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->fence_char};
      return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE /*type*/, void* /*detail*/, void* self) {
      of(self).end_block();
      return 0;
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE /*type*/, const MD_CHAR* piece, MD_SIZE size, void* self) {
      if (of(self).block_) of(self).add_piece({piece, size});
      return 0;
    };
    md_parse(text_.data() + span.begin,
             static_cast<MD_SIZE>(std::min<size_t>(span.size(), INT_MAX)), &parser, this);
    return std::move(blocks_);
  }

 private:
  static CodeBlockReader& of(void* self) { return *static_cast<CodeBlockReader*>(self); }

  void add_piece(std::string_view piece) {
    const std::less<> before;
    std::vector<DocLine>& lines = block_->lines;
    if (before(piece.data(), text_.data()) || !before(piece.data(), text_.data() + text_.size())) {
      if (piece == "\n") end_line();
      return;
    }
    const auto offset = static_cast<size_t>(piece.data() - text_.data());
    line_has_text_ = true;
    if (!lines.empty() && offset <= lines.back().span.end) return;
    lines.push_back(
        doc_line(text_, {skip_back_while(text_, offset, is_blank), line_end(text_, offset)}));
  }

  void end_line() {
    if (std::exchange(line_has_text_, false)) return;
    std::vector<DocLine>& lines = block_->lines;
    if (lines.empty()) {
      ++block_->leading_blank_lines;
    } else if (lines.back().span.end < text_.size()) {
      const size_t end = line_end(text_, lines.back().span.end + 1);
      lines.push_back(doc_line(text_, {end, end}));
    }
  }

  void end_block() {
    if (block_ && !block_->lines.empty()) blocks_.push_back(std::move(*block_));
    block_.reset();
  }

  std::string_view text_;
  std::vector<CodeBlock> blocks_;
  std::optional<CodeBlock> block_;
  bool line_has_text_ = false;
};

/// From the opening fence to the end of the closing one, if there is one.
Span fenced_span(std::string_view text, const CodeBlock& block) {
  size_t line = line_begin(text, block.lines.front().first);
  for (size_t i = 0; i <= block.leading_blank_lines && line > 0; ++i)
    line = line_begin(text, line - 1);
  Span span{std::min(text.find(block.fence, line), block.lines.front().first),
            block.lines.back().span.end};
  const size_t close = skip_while(text, std::min(span.end + 1, text.size()),
                                  [](char c) { return is_blank(c) || c == '>'; });
  const size_t close_end = skip_while(text, close, [&](char c) { return c == block.fence; });
  if (close_end >= close + 3) span.end = close_end;
  return span;
}

/// MyST writes its notes and other directives as fences.
bool fences_prose(std::string_view info) {
  return info.starts_with('{') &&
         is_among(info.substr(1, info.find('}') - 1),
                  "note tip hint important warning caution attention danger error seealso "
                  "admonition topic sidebar margin dropdown card figure epigraph tab-item "
                  "versionadded versionchanged deprecated list-table");
}

/// MkDocs indents the bodies of its notes and tabs, and footnotes and definitions do the same.
bool indents_prose(std::string_view text, size_t block_begin) {
  const size_t end = skip_back_while(text, block_begin, is_space);
  const std::string_view intro = trim(Span{line_begin(text, end), end}.of(text));
  return intro.starts_with("!!!") || intro.starts_with("???") || intro.starts_with("=== ") ||
         intro.starts_with("[^") || intro.starts_with(": ");
}

}  // namespace

void find_markdown_samples(std::string_view text, Span span, std::vector<Sample>& samples) {
  size_t prose = span.begin;
  const auto read_prose_until = [&](size_t end) {
    find_samples(text, lines_of(text, Span{prose, end}), DocStyle::markdown, samples);
  };
  for (const CodeBlock& block : CodeBlockReader(text).read(span)) {
    Span whole{block.lines.front().first, block.lines.back().span.end};
    std::string_view info;
    if (block.fence != '\0') {
      whole = fenced_span(text, block);
      const size_t fence_end =
          skip_while(text, whole.begin, [&](char c) { return c == block.fence; });
      info = trim(Span{fence_end, line_end(text, fence_end)}.of(text));
    } else if (indents_prose(text, whole.begin)) {
      continue;
    }
    whole.begin = std::max(whole.begin, prose);
    read_prose_until(whole.begin);
    prose = whole.end;
    if (fences_prose(info)) {
      find_samples(text, block.lines, DocStyle::markdown, samples);
    } else if (is_among(info, "{eval-rst} eval_rst")) {
      find_samples(text, block.lines, DocStyle::rst, samples);
    } else {
      samples.push_back(block_sample(text, whole, block.lines, language_of_fence(info)));
    }
  }
  read_prose_until(span.end);
}

}  // namespace rewright::syntax
