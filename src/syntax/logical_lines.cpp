#include "rewright/syntax/logical_lines.h"

#include "rewright/syntax/brackets.h"
#include "rewright/syntax/memory_limit.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::syntax {
namespace {

std::string_view word_at(std::string_view text, size_t offset) {
  return Span{offset, skip_while(text, offset, is_name_byte)}.of(text);
}

class LineJoiner {
 public:
  enum class Unclosed : bool { joins_all, ends_at_statement };

  LineJoiner(std::string_view text, Unclosed unclosed) : text_(text), unclosed_(unclosed) {}

  std::vector<LogicalLine> run(const std::vector<Region>& regions) {
    size_t at = 0;
    for (const Region& region : regions) {
      read_code({at, region.span.begin});
      read(region);
      at = region.span.end;
    }
    read_code({at, text_.size()});
    return std::move(lines_);
  }

 private:
  void read_code(Span code) {
    for (size_t at = code.begin; at < code.end; ++at) {
      const char c = text_[at];
      if (c == '\n') {
        end_line(at + 1);
      } else if (c == '\\' && byte_at(text_, at + 1) == '\n') {
        ++at;
      } else if (!is_space(c)) {
        add({at, at + 1});
        if (is_opener(c)) ++depth_;
        if (bracket_shape(c) && !is_opener(c) && depth_ > 0) --depth_;
      }
    }
  }

  void read(const Region& region) {
    if (region.kind == Region::Kind::line_comment) return;
    add(region.span);
    if (region.piece == Region::Piece::first) ++depth_;
    if (region.piece == Region::Piece::last && depth_ > 0) --depth_;
  }

  void add(Span token) {
    if (!in_line_) {
      make_room(lines_, text_.size());
      lines_.push_back({begin_, token});
    }
    in_line_ = true;
    lines_.back().code.end = token.end;
  }

  void end_line(size_t next) {
    if (depth_ > 0 && unclosed_ == Unclosed::joins_all) return;
    // A bracket that is never closed should not hide the rest of the file.
    if (depth_ > 0 && !is_among(word_at(text_, skip_while(text_, next, is_blank)),
                                "def class return import while try with pass raise")) {
      return;
    }
    depth_ = 0;
    in_line_ = false;
    begin_ = next;
  }

  std::string_view text_;
  Unclosed unclosed_;
  std::vector<LogicalLine> lines_;
  size_t begin_ = 0;
  size_t depth_ = 0;
  bool in_line_ = false;
};

/// Python wants indents to compare alike whether a tab is eight columns or one.
struct Indent {
  size_t columns = 0;
  size_t bytes = 0;

  explicit Indent(std::string_view blanks) {
    for (const char c : blanks) {
      columns = c == '\f' ? 0 : columns + (c == '\t' ? 8 - columns % 8 : 1);
      bytes = c == '\f' ? 0 : bytes + 1;
    }
  }
  bool operator==(const Indent&) const = default;
};

/// Whether a statement that starts with `word` may come next after one that starts with `last`.
bool may_follow(std::string_view last, std::string_view word) {
  if (last == "@") return is_among(word, "@ def class async");
  if (last == "try") return is_among(word, "except finally");
  if (word == "elif") return is_among(last, "if elif");
  if (word == "else") return is_among(last, "if elif for while async except");
  if (word == "except") return last == "except";
  return word != "finally" || is_among(last, "except else");
}

class BlockChecker {
 public:
  void read(const Indent& indent, std::string_view word, bool is_header) {
    const Indent& outer = blocks_.back().indent;
    const bool is_deeper = indent.columns > outer.columns;
    if (is_deeper != wants_block_ || (is_deeper && indent.bytes <= outer.bytes)) ++errors_;
    if (is_deeper) blocks_.push_back({indent, ""});
    while (blocks_.back().indent.columns > indent.columns) leave_block();
    if (blocks_.back().indent != indent) {
      ++errors_;
      blocks_.push_back({indent, word});
    } else if (!may_follow(blocks_.back().last, word)) {
      ++errors_;
    }
    blocks_.back().last = word;
    wants_block_ = is_header;
  }

  size_t finish() {
    while (!blocks_.empty()) leave_block();
    return errors_ + (wants_block_ ? 1 : 0);
  }

 private:
  struct Block {
    Indent indent;
    std::string_view last;  ///< The first word of its last statement.
  };

  void leave_block() {
    if (!may_follow(blocks_.back().last, "")) ++errors_;
    blocks_.pop_back();
  }

  std::vector<Block> blocks_{{Indent(""), ""}};
  size_t errors_ = 0;
  bool wants_block_ = false;
};

}  // namespace

std::vector<LogicalLine> logical_lines(const Document& document) {
  return LineJoiner(document.text(), LineJoiner::Unclosed::ends_at_statement)
      .run(document.regions());
}

TopLevel::TopLevel(const Document& document) {
  const std::string_view text = document.text();
  const bool has_blocks = document.has(feature::indented_blocks);
  const std::string_view ends = document.has(feature::line_statements) ? ";})" : ";}";
  bool is_between = true;
  for (const LogicalLine& line :
       LineJoiner(text, LineJoiner::Unclosed::joins_all).run(document.regions())) {
    const char first = text[line.code.begin];
    const bool is_directive = first == '#' && document.has(feature::directives);
    const bool may_start =
        is_directive || first == '@' ||
        (is_name_byte(first) &&
         !is_among(word_at(text, line.code.begin),
                   "as catch elif else except finally in instanceof satisfies while"));
    if (is_between && may_start && line.begin == line.code.begin && line.begin > 0)
      cuts_.push_back(line.begin);
    const Region* last = document.region_at(line.code.end - 1);
    const bool is_comment = last != nullptr && last->is_comment() && last->span == line.code;
    if (is_directive || is_comment) continue;
    is_between =
        has_blocks ? first != '@' : last == nullptr && is_one_of(text[line.code.end - 1], ends);
  }
  cuts_.push_back(text.size());
}

Span TopLevel::around(Span span, size_t more) const {
  const size_t first = std::ranges::lower_bound(cuts_, span.begin) - cuts_.begin();
  const size_t last = std::ranges::upper_bound(cuts_, span.end) - cuts_.begin();
  return {cuts_[first - std::min(first, more + 1)], cuts_[std::min(last + more, cuts_.size() - 1)]};
}

bool is_read_in_parts(const Document& document) {
  constexpr size_t largest_whole_file = size_t{2} << 20;
  return document.text().size() > largest_whole_file && parsed_language(document) != nullptr;
}

size_t count_block_errors(const Document& document) {
  const std::string_view text = document.text();
  BlockChecker checker;
  for (const LogicalLine& line : logical_lines(document)) {
    const size_t indent_end = skip_while(text, line.begin, is_space);
    const bool is_header =
        text[line.code.end - 1] == ':' && document.region_at(line.code.end - 1) == nullptr;
    checker.read(Indent(Span{line.begin, indent_end}.of(text)),
                 text[line.code.begin] == '@' ? "@" : word_at(text, line.code.begin), is_header);
  }
  return checker.finish();
}

}  // namespace rewright::syntax
