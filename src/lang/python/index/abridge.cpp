#include "lang/python/index/abridge.h"

#include <algorithm>
#include <numeric>

#include "lang/python/index/quotes.h"
#include "rewright/syntax/memory_limit.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python::index {
namespace {

constexpr size_t deepest_blocks = 100;
constexpr size_t largest_with_tables = size_t{128} << 10;

struct Cut {
  Span span;
  std::string_view instead;
};

struct LogicalLine {
  size_t begin = 0;  ///< After the indentation.
  size_t end = 0;
  size_t indent = 0;
};

bool is_plain_byte(char c) {
  static constexpr ByteSet special("\n#\\\"'()[]{},");
  return !special.has(c);
}

/// The items of a list, from just after a comma, as far as they bind no name.
struct PlainItems {
  size_t count = 0;
  size_t end = 0;   ///< Just after the comma of the last.
  size_t stop = 0;  ///< How far it had to look.
};

PlainItems plain_items(std::string_view text, size_t at) {
  PlainItems items{0, at};
  for (size_t depth = 0; at < text.size();) {
    const char c = text[at];
    size_t end = at + 1;
    if (c == '"' || c == '\'') {
      end = read_quoted(text, at).end;
    } else if (c == '#') {
      end = line_end(text, at);
    } else if (is_name_byte(c)) {
      end = skip_while(text, at, is_name_byte);
      // These bind the names between the commas that follow.
      if (is_lower(c) && is_among(Span{at, end}.of(text), "for lambda yield")) break;
    } else if (is_one_of(c, "([{")) {
      ++depth;
    } else if (is_one_of(c, ")]}") ? depth-- == 0 : c == ':' && byte_at(text, end) == '=') {
      break;
    }
    if (end == unclosed) break;
    at = end;
    if (c == ',' && depth == 0) items = {items.count + 1, at};
  }
  items.stop = at;
  return items;
}

/// One pass that finds the logical lines and what can be cut from them.
class LineScan {
 public:
  /// Tables are cut only with `words`, which are the places that must stay.
  LineScan(std::string_view text, const std::vector<Span>* words)
      : text_(text), words_(text.size() > largest_with_tables ? words : nullptr) {
    while (at_ < text_.size() && !error) scan_line();
  }

  std::vector<LogicalLine> lines;
  std::vector<Cut> cuts;
  std::vector<Span> tables;  ///< The cuts that leave out a table's rows.
  std::optional<Span> error;

 private:
  struct Open {
    size_t offset = 0;
    size_t no_table_before = 0;
  };

  void scan_line() {
    size_t indent = 0;
    for (; is_one_of(byte_at(text_, at_), " \t\f"); ++at_) {
      indent = text_[at_] == '\f' ? 0 : text_[at_] == '\t' ? indent / 8 * 8 + 8 : indent + 1;
    }
    if (byte_at(text_, at_) == '#') at_ = line_end(text_, at_);
    const size_t begin = at_;
    lists_exports_ = text_.substr(at_).starts_with("__all__");
    while (at_ < text_.size() && !error && (text_[at_] != '\n' || !open_.empty())) scan_token();
    if (!error && !open_.empty()) error = Span{open_.front().offset, open_.front().offset + 1};
    if (at_ > begin && !error) add_line({begin, at_, indent});
    ++at_;
  }

  void add_line(LogicalLine line) {
    while (!indents_.empty() && indents_.back() >= line.indent) indents_.pop_back();
    indents_.push_back(line.indent);
    if (indents_.size() > deepest_blocks) error = Span{line.begin, line.begin};
    // From here on only the depth matters.
    line.indent = indents_.size() - 1;
    syntax::make_room(lines, text_.size());
    lines.push_back(line);
  }

  void scan_token() {
    switch (text_[at_]) {
      case '#':
        return cut(line_end(text_, at_), "");
      case '\n':
        return cut(skip_while(text_, at_, is_space), " ");
      case '\\':
        if (byte_at(text_, at_ + 1) == '\n') return cut(at_ + 2, " ");
        break;
      case '"':
      case '\'':
        return scan_string();
      case '(':
      case '[':
      case '{':
        open_.push_back({at_});
        if (open_.size() > deepest_brackets) error = Span{at_, at_ + 1};
        break;
      case ')':
      case ']':
      case '}':
        if (open_.empty()) error = Span{at_, at_ + 1};
        if (!open_.empty()) open_.pop_back();
        break;
      case ',':
        ++at_;
        if (words_ != nullptr && !open_.empty() && !lists_exports_) cut_table();
        return;
      default:
        at_ = skip_while(text_, at_ + 1, is_plain_byte);
        return;
    }
    ++at_;
  }

  void scan_string() {
    const Quoted quoted = read_quoted(text_, at_);
    if (quoted.end == unclosed) {
      error = Span{at_, at_ + 1};
      return;
    }
    const Span body{at_ + quoted.quote_size, quoted.end - quoted.quote_size};
    at_ = body.begin;
    if (!quoted.has_code && !body.empty()) cut(body.end, " ");
    at_ = quoted.end;
  }

  void cut_table() {
    // With fewer, an item's place in the list may matter, as an argument's does.
    constexpr size_t fewest_rows = 100;
    if (at_ < open_.back().no_table_before) return;
    const auto word = std::ranges::lower_bound(*words_, at_, {}, &Span::begin);
    const PlainItems items =
        plain_items(text_.substr(0, word != words_->end() ? word->begin : text_.size()), at_);
    open_.back().no_table_before = items.stop;
    if (items.count < fewest_rows) return;
    tables.push_back({at_, items.end});
    cut(items.end, "");
  }

  void cut(size_t end, std::string_view instead) {
    syntax::make_room(cuts, text_.size());
    cuts.push_back({{at_, end}, instead});
    at_ = end;
  }

  std::string_view text_;
  const std::vector<Span>* words_;
  size_t at_ = 0;
  bool lists_exports_ = false;
  std::vector<Open> open_;
  std::vector<size_t> indents_;
};

/// Where the name ends, for a line that starts a function.
std::optional<size_t> end_of_function_name(std::string_view text, size_t at) {
  const auto take = [&](std::string_view word) {
    if (!text.substr(at).starts_with(word) || !is_blank(byte_at(text, at + word.size()))) {
      return false;
    }
    at = skip_while(text, at + word.size(), is_blank);
    return true;
  };
  take("async");
  if (!take("def") || !is_name_byte(byte_at(text, at))) return std::nullopt;
  return skip_while(text, at, is_name_byte);
}

bool holds_any(const std::vector<Span>& words, Span span) {
  const auto next = std::ranges::lower_bound(words, span.begin, {}, &Span::begin);
  return next != words.end() && next->begin < span.end;
}

}  // namespace

Abridged::Abridged(std::string_view source, const NameSet* focus) {
  std::vector<Span> words;
  if (focus != nullptr) {
    NameSet wanted = *focus;
    wanted.add("global");
    words = wanted.find_all(source);
  }
  const LineScan scan(source, focus != nullptr ? &words : nullptr);
  error_ = scan.error;
  if (error_) return;
  skipped_ = scan.tables;

  const std::string blanks(deepest_blocks, ' ');
  std::vector<size_t> top_lines;
  auto cut = scan.cuts.begin();
  auto kept_until = focus != nullptr ? scan.lines.begin() : scan.lines.end();
  for (auto line = scan.lines.begin(); line != scan.lines.end(); ++line) {
    if (focus != nullptr && line->indent == 0) top_lines.push_back(text_.size());
    append(std::string_view(blanks).substr(0, line->indent), line->begin - line->indent);
    const auto name_end =
        line >= kept_until ? end_of_function_name(source, line->begin) : std::nullopt;
    if (name_end) {
      kept_until = std::find_if(line + 1, scan.lines.end(), [&](const LogicalLine& later) {
        return later.indent <= line->indent;
      });
      const Span function{line->begin, (kept_until - 1)->end};
      if (!holds_any(words, function)) {
        append(Span{line->begin, *name_end}.of(source), line->begin);
        append("():0\n", function.end - 4);
        skipped_.push_back(function);
        line = kept_until - 1;
        continue;
      }
    }
    size_t at = line->begin;
    for (; cut != scan.cuts.end() && cut->span.begin < line->end; ++cut) {
      if (cut->span.begin < at) continue;
      append(Span{at, cut->span.begin}.of(source), at);
      append(cut->instead, cut->span.begin);
      at = cut->span.end;
    }
    append(Span{at, line->end}.of(source), at);
    append("\n", line->end);
  }
  find_statements(top_lines, words);
}

void Abridged::find_statements(const std::vector<size_t>& top_lines,
                               const std::vector<Span>& words) {
  bool is_decorated = false;
  for (const size_t begin : top_lines) {
    const Span word{begin, skip_while(text_, begin, is_name_byte)};
    const bool goes_on = is_decorated || is_among(word.of(text_), "elif else except finally");
    is_decorated = text_[begin] == '@';
    if (goes_on && !statements_.empty()) continue;
    if (!statements_.empty()) statements_.back().span.end = begin;
    statements_.push_back({{begin, text_.size()}});
  }
  for (Statement& statement : statements_)
    statement.is_in_focus = holds_any(words, to_source(statement.span));
}

void Abridged::append(std::string_view text, size_t source_begin) {
  // Its tree would be larger still.
  syntax::require_room(10 * (text_.size() + text.size()), 0);
  text_ += text;
  source_offsets_.resize(text_.size());
  std::iota(source_offsets_.end() - static_cast<ptrdiff_t>(text.size()), source_offsets_.end(),
            static_cast<uint32_t>(source_begin));
}

size_t Abridged::to_source(size_t offset) const {
  if (offset < source_offsets_.size()) return source_offsets_[offset];
  return source_offsets_.empty() ? 0 : source_offsets_.back() + 1;
}

Span Abridged::to_source(Span span) const {
  const size_t begin = to_source(span.begin);
  return {begin, span.empty() ? begin : to_source(span.end - 1) + 1};
}

}  // namespace rewright::lang::python::index
