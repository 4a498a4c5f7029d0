#include "rewright/mend/mend.h"

#include <algorithm>

#include "mend/layout/layout.h"
#include "mend/structure.h"
#include "rewright/lang/import_check.h"
#include "rewright/lang/sorted_lists.h"
#include "rewright/links/links.h"
#include "rewright/links/mentions.h"
#include "rewright/mend/syntax_check.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::mend {
namespace {

using syntax::Format;

/// Whether a line of a docstring or of plain text may be a title or a table's row.
bool may_have_layout(std::string_view text, const std::vector<Span>& lines) {
  // A simple table has a border above its rows and one below.
  const size_t first_border = std::min(text.find("= ="), text.find("=  "));
  const bool is_among_tables =
      first_border != text.npos && !lines.empty() && lines.back().end >= first_border &&
      std::min(text.find("= =", lines.front().begin), text.find("=  ", lines.front().begin)) !=
          text.npos;
  return is_among_tables || std::ranges::any_of(lines, [&](Span line) {
           const size_t below = skip_while(text, line.end + 1, is_blank);
           const char mark = byte_at(text, below);
           return is_one_of(byte_at(text, skip_while(text, line.begin, is_blank)), "|+") ||
                  (mark > ' ' && !is_name_byte(mark) && byte_at(text, below + 1) == mark);
         });
}

/// Gathers the edits that `mend` makes to each of a file's edited texts.
template <typename Mend>
EditSet mend_each_text(const Revision& file, Mend mend) {
  EditSet all;
  for_each_text(file, [&](const Part& part) {
    if (part.edits.empty()) return;
    const auto further = mend(part);
    for (Edit& edit : part.in_file({further.begin(), further.end()}))
      all.add(edit.span, std::move(edit.text));
  });
  return all;
}

bool may_embed_code(const syntax::Document& document) {
  const std::string_view text = document.text();
  if (document.format() != Format::markdown) {
    return document.format() == Format::notebook || document.format() == Format::html;
  }
  return text.starts_with("---") || text.starts_with("+++") || text.find("<script") != text.npos;
}

}  // namespace

bool may_need_mending(const syntax::Document& before, const EditSet& edits) {
  const std::vector<Span> lines = edited_lines(before.text(), edits);
  const bool borrows_rst =
      before.format() == Format::text || before.has(syntax::feature::indented_blocks);
  return links::may_hold_link(before, lines) || lang::may_touch_import(before, edits) ||
         (borrows_rst && may_have_layout(before.text(), lines));
}

bool paths_may_need_mending(const syntax::Document& before, const EditSet& edits) {
  const std::string_view text = before.text();
  const std::vector<Span> lines = edited_lines(text, edits);
  const auto may_be_heading_or_row = [&](Span line) {
    return line.of(text).find_first_of("#|") != text.npos ||
           is_one_of(byte_at(text, skip_while(text, line.end + 1, is_blank)), "=-");
  };
  if (before.format() == Format::markdown) return std::ranges::any_of(lines, may_be_heading_or_row);
  return may_need_mending(before, edits) && may_have_layout(text, lines);
}

bool only_swaps_paths(const syntax::Document& before, const EditSet& edits) {
  return before.format() != Format::notebook && !lang::may_touch_import(before, edits) &&
         std::ranges::all_of(edits, [&](const Edit& edit) {
           return links::is_plain_path(edit.span.of(before.text())) &&
                  links::is_plain_path(edit.text);
         });
}

Mends mend_structure(const Revision& file, Margin margin) {
  Mends mends;
  mends.edits = mend_each_text(file, [&](const Part& part) {
    StructureMends found(part);
    if (part.before.format() == Format::code &&
        (!part.before.has(syntax::feature::indented_blocks) ||
         !may_have_layout(part.before.text(), edited_lines(part.before.text(), part.edits)))) {
      return found.edits;
    }
    for (const syntax::Heading& heading : part.before.markup().headings) mend_title(heading, found);
    for (const syntax::Table& table : part.before.markup().tables) {
      if (!found.touches(table.span)) continue;
      if (table.kind == syntax::Table::Kind::pipe) {
        mend_pipe_table(table, found);
      } else {
        mend_rst_table(table, margin, found);
      }
    }
    for (Problem& problem : found.problems) {
      mends.problems.push_back(
          part.problem(problem.span, problem.code, std::move(problem.message)));
    }
    std::ranges::stable_sort(found.edits, {}, [](const Edit& edit) { return edit.span.begin; });
    return found.edits;
  });
  return mends;
}

EditSet align(const Revision& file) {
  return mend_each_text(file, [](const Part& part) {
    return align_text(part.before.text(), part.edits, part.after);
  });
}

EditSet sort_names(const Revision& file) {
  return mend_each_text(file, [](const Part& part) {
    return lang::keep_sorted(part.before, part.edits, part.after, lang::ListKind::names);
  });
}

EditSet sort_lines(const Revision& file) {
  return mend_each_text(file, [](const Part& part) {
    return lang::keep_sorted(part.before, part.edits, part.after, lang::ListKind::lines);
  });
}

EditSet wrap(const Revision& file, size_t width) {
  return mend_each_text(file, [&](const Part& part) {
    return wrap_text(part.before.text(), part.edits, part.after, width);
  });
}

bool may_add_syntax_error(const syntax::Document& before, const EditSet& edits) {
  return may_embed_code(before) || may_break_syntax(before, edits);
}

std::vector<Problem> syntax_errors(const Revision& file) {
  std::vector<Problem> problems;
  const auto check = [&](const Part& part) {
    if (part.edits.empty() || !may_break_syntax(part.before, part.edits)) return;
    for (SyntaxBreak& found : syntax_breaks(part.before, part.edits, part.after)) {
      problems.push_back(part.problem(part.edits[found.edit].span, finder::Code::syntax_error,
                                      std::move(found.problem)));
    }
  };
  check({file});
  if (problems.empty() && file.before.damage().empty() && !file.after.damage().empty()) {
    return {{file.edits[0].span, finder::Code::syntax_error,
             "the file can no longer be read: " + std::string(file.after.damage())}};
  }
  if (may_embed_code(file.before)) for_each_embedded(file, check);
  const auto begin_of = [](const Problem& problem) { return problem.span.begin; };
  std::ranges::stable_sort(problems, {}, begin_of);
  // A page and the script in it may both speak of one edit.
  const auto is_same = [](const Problem& a, const Problem& b) { return a.span == b.span; };
  problems.erase(std::unique(problems.begin(), problems.end(), is_same), problems.end());
  return problems;
}

}  // namespace rewright::mend
