#include <algorithm>
#include <optional>

#include "mend/layout/brackets.h"
#include "mend/layout/columns.h"
#include "mend/layout/layout.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {
namespace {

constexpr size_t no_bracket = std::string_view::npos;

size_t leading_tabs(std::string_view line) {
  return skip_while(line, 0, [](char c) { return c == '\t'; });
}

/// Whether a file aligns with as many tabs as fit, as Linux does, rather than with spaces.
bool aligns_with_tabs(std::string_view text) {
  size_t for_tabs = 0;
  size_t for_spaces = 0;
  size_t tabs_above = 0;
  for (const std::string_view line : split_lines(text)) {
    const size_t indent = indentation_of(line).size();
    if (indent == line.size()) continue;
    const size_t tabs = leading_tabs(line);
    if (indent - tabs >= tab_stop) {
      ++for_spaces;
    } else if (tabs > tabs_above + 1 || (tabs > tabs_above && indent > tabs)) {
      ++for_tabs;
    }
    tabs_above = tabs;
  }
  return for_tabs > for_spaces;
}

/// What the aligners of one file share.
struct EditedFile {
  std::string_view before;
  std::string_view text;
  BracketOrigins origins;
  Columns old_columns;
  std::optional<bool> prefers_tabs;
  std::vector<Edit> shifts;
};

/// Aligns one run of code: a whole file, or a sample in its docs.
class Aligner {
 public:
  /// `sample` is null when `code` is the file itself.
  Aligner(EditedFile& file, const syntax::Document& code, const syntax::Embedded* sample)
      : file_(file), code_(code), sample_(sample), new_columns_(file.text, 0) {}

  void run() {
    for (const Bracket pair : syntax::find_brackets(code_)) {
      if (!pair.is_multiline) continue;
      brackets_.push_back({pair});
    }
    if (brackets_.empty()) return;
    new_columns_.place(line_begin(file_.text, in_file(0)), 0);
    read_lines();
    shift_lines();
  }

 private:
  struct Opening {
    Bracket pair;
    size_t parent = no_bracket;
    size_t line = 0;
    size_t old_column = 0;
    /// Where the first thing inside it stood, if that was on the same line.
    std::optional<size_t> old_anchor;
    bool has_aligned_line = false;
    ptrdiff_t shift = 0;
  };

  struct CodeLine {
    enum class Start : uint8_t { code, in_comment, frozen };

    Span indent;  ///< In the file.
    size_t column = 0;
    size_t bracket = no_bracket;  ///< The innermost one that is open.
    Start start = Start::code;
  };

  size_t in_file(size_t offset) const {
    return sample_ == nullptr ? offset : sample_->to_host({offset, offset + 1}).begin;
  }

  size_t still_open(size_t bracket, size_t offset) const {
    while (bracket != no_bracket && brackets_[bracket].pair.close < offset) {
      bracket = brackets_[bracket].parent;
    }
    return bracket;
  }

  void read_lines() {
    const std::string_view code = code_.text();
    size_t innermost = no_bracket;
    size_t next = 0;
    for (size_t begin = 0; begin < code.size();) {
      const size_t end = line_end(code, begin);
      innermost = still_open(innermost, begin);
      if (skip_while(code, begin, is_blank) < end) read_line(begin, innermost);
      for (; next < brackets_.size() && brackets_[next].pair.open < end; ++next) {
        brackets_[next].parent = still_open(innermost, brackets_[next].pair.open);
        brackets_[next].line = lines_.size() - 1;
        find_old_columns(brackets_[next]);
        innermost = next;
      }
      begin = end + 1;
    }
  }

  void read_line(size_t begin, size_t bracket) {
    const std::string_view code = code_.text();
    const size_t first = skip_while(code, begin, is_blank);
    const size_t first_in_file = in_file(first);
    CodeLine line{
        {first_in_file - (first - begin), first_in_file}, new_columns_.at(first_in_file), bracket};
    if (const syntax::Region* region = code_.region_at(begin)) {
      const bool in_comment = region->kind == syntax::Region::Kind::block_comment;
      line.start = in_comment ? CodeLine::Start::in_comment : CodeLine::Start::frozen;
    }
    lines_.push_back(line);
    if (bracket == no_bracket || line.start != CodeLine::Start::code) return;
    Opening& opening = brackets_[bracket];
    if (!opening.old_anchor) return;
    opening.has_aligned_line |= line.column == *opening.old_anchor ||
                                (line.column == opening.old_column && code[first] == ',');
  }

  void find_old_columns(Opening& opening) {
    const std::string_view code = code_.text();
    // YAML's round brackets are plain text, among lines whose indentation is their meaning.
    if (code[opening.pair.open] == '(' && code_.has(syntax::feature::plain_parentheses)) return;
    const size_t first = skip_while(code, opening.pair.open + 1, is_blank);
    const syntax::Region* region = code_.region_at(first);
    if (region != nullptr && region->kind == syntax::Region::Kind::line_comment) return;
    if (code[first] == '\n' || code.substr(first, 2) == "\\\n") return;

    const std::optional<size_t> origin = file_.origins.of(in_file(opening.pair.open));
    if (!origin) return;
    const size_t old_first = skip_while(file_.before, *origin + 1, is_blank);
    if (byte_at(file_.before, old_first) == '\n') return;
    opening.old_column = file_.old_columns.at(*origin);
    opening.old_anchor = file_.old_columns.at(old_first);
  }

  /// The bracket that a line moves with: the innermost that has lines aligned to it.
  const Opening* leader_of(const CodeLine& line) const {
    constexpr size_t deepest_search = 32;
    size_t bracket = line.bracket;
    for (size_t depth = 0; bracket != no_bracket && depth < deepest_search; ++depth) {
      const Opening& opening = brackets_[bracket];
      if (opening.has_aligned_line && line.column >= opening.old_column) return &opening;
      bracket = opening.parent;
    }
    return nullptr;
  }

  void shift_lines() {
    size_t next = 0;
    const Opening* leader = nullptr;
    for (size_t index = 0; index < lines_.size(); ++index) {
      const CodeLine& line = lines_[index];
      if (line.start == CodeLine::Start::frozen) {
        leader = nullptr;
      } else if (line.start == CodeLine::Start::code || leader != nullptr) {
        leader = leader_of(line);
      }
      new_columns_.place(line.indent.end, leader == nullptr ? line.column : shift(line, *leader));
      for (; next < brackets_.size() && brackets_[next].line == index; ++next) {
        Opening& opening = brackets_[next];
        if (!opening.has_aligned_line) continue;
        const size_t first = skip_while(code_.text(), opening.pair.open + 1, is_blank);
        opening.shift = static_cast<ptrdiff_t>(new_columns_.at(in_file(first))) -
                        static_cast<ptrdiff_t>(*opening.old_anchor);
      }
    }
  }

  /// Returns the line's new column.
  size_t shift(const CodeLine& line, const Opening& leader) {
    const std::string_view indent = line.indent.of(file_.text);
    const Span margin{line_begin(file_.text, line.indent.begin), line.indent.begin};
    const size_t start = column_after(0, margin.of(file_.text));
    const ptrdiff_t target = static_cast<ptrdiff_t>(line.column) + leader.shift;
    if (leader.shift == 0 || target < static_cast<ptrdiff_t>(start)) return line.column;

    const auto column = static_cast<size_t>(target);
    const size_t most_tabs = column / tab_stop - start / tab_stop;
    const bool fill = fills_with_tabs(indent, lines_[leader.line].indent.of(file_.text));
    std::string blanks(fill ? most_tabs : std::min(most_tabs, leading_tabs(indent)), '\t');
    blanks.append(column - column_after(start, blanks), ' ');
    file_.shifts.push_back(narrowed(file_.text, {line.indent, std::move(blanks)}));
    return column;
  }

  bool fills_with_tabs(std::string_view indent, std::string_view opening_indent) {
    const size_t tabs = leading_tabs(indent);
    if (indent.size() - tabs >= tab_stop) return false;
    if (tabs > leading_tabs(opening_indent)) return true;
    // In a makefile, a tab that starts a line would make it a recipe.
    if (tabs == 0 && (sample_ != nullptr || !opening_indent.empty() ||
                      code_.has(syntax::feature::recipe_tabs))) {
      return false;
    }
    if (!file_.prefers_tabs) file_.prefers_tabs = aligns_with_tabs(file_.before);
    return *file_.prefers_tabs;
  }

  EditedFile& file_;
  const syntax::Document& code_;
  const syntax::Embedded* sample_;
  Columns new_columns_;
  std::vector<Opening> brackets_;
  std::vector<CodeLine> lines_;
};

/// A cheap test that spares most edited files the lexer.
bool may_move_a_bracket(std::string_view text, const std::vector<Span>& written) {
  size_t scanned = 0;
  for (const Span span : written) {
    if (span.end < scanned) continue;
    const size_t begin = line_begin(text, span.begin);
    scanned = line_end(text, span.end) + 1;
    const std::string_view lines = Span{begin, scanned - 1}.of(text);
    if (lines.find_first_of("([{") != std::string_view::npos) return true;
  }
  return false;
}

/// Where the language is unknown, so are its strings.
bool is_known_code(const syntax::Document& document) {
  const syntax::Format format = document.format();
  return document.language() != nullptr &&
         (format == syntax::Format::code || format == syntax::Format::css);
}

}  // namespace

EditSet align_text(std::string_view before, const EditSet& edits, const syntax::Document& after) {
  const OffsetMap offsets(edits);
  if (!may_move_a_bracket(after.text(), offsets.written())) return {};

  EditedFile file{before, after.text(), BracketOrigins(before, edits), Columns(before, 0)};
  if (is_known_code(after)) Aligner(file, after, nullptr).run();
  for (const syntax::Sample& sample : after.samples()) {
    if (sample.kind == syntax::Sample::Kind::inline_span) continue;
    if (!any_touches(offsets.written(), sample.span)) continue;
    const syntax::Embedded code(after.text(), sample);
    // Python's quotes are the best guess at the strings of a sample that names no language.
    const syntax::Document document(
        after.path(), code.text(),
        sample.language != nullptr ? sample.language : syntax::language_named("python"));
    if (is_known_code(document)) Aligner(file, document, &code).run();
  }

  std::stable_sort(file.shifts.begin(), file.shifts.end(),
                   [](const Edit& a, const Edit& b) { return a.span.begin < b.span.begin; });
  EditSet shifts;
  for (Edit& shift : file.shifts) {
    // A sample in a comment among shifted arguments may claim the same blanks again.
    if (!shifts.empty() && shift.span.begin < shifts[shifts.size() - 1].span.end) continue;
    shifts.add(shift.span, std::move(shift.text));
  }
  return shifts;
}

}  // namespace rewright::mend
