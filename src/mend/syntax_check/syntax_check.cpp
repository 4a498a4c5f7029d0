#include "rewright/mend/syntax_check.h"

#include <algorithm>

#include "mend/syntax_check/code.h"
#include "mend/syntax_check/data.h"
#include "mend/syntax_check/harmless.h"
#include "mend/syntax_check/literals.h"
#include "rewright/syntax/logical_lines.h"
#include "rewright/syntax/tree.h"

namespace rewright::mend {
namespace {

using syntax::Format;

bool is_prose_format(Format format) {
  return format == Format::markdown || format == Format::rst || format == Format::text;
}

bool is_data(const syntax::Document& document) {
  return syntax::data_format_of(document.language()) != syntax::DataFormat::none;
}

bool nears_html_comment_mark(std::string_view text, const Edit& edit) {
  constexpr size_t margin = 3;
  const Span lead{edit.span.begin - std::min(edit.span.begin, margin), edit.span.begin};
  const std::string_view tail = text.substr(edit.span.end, margin);
  const auto has_mark = [&](std::string_view middle) {
    const std::string window = std::string(lead.of(text)).append(middle).append(tail);
    return window.find("<!--") != window.npos || window.find("-->") != window.npos;
  };
  return has_mark(edit.text) || has_mark(edit.span.of(text));
}

void check_literals(const syntax::Document& before, const EditSet& edits,
                    const syntax::Document& after, bool checks_strings, Blame& blame) {
  const LiteralCheck check(before, checks_strings);
  const Failure problem = check.problem_of(edits, after);
  if (!problem) return;
  const auto run = [&](const EditIndexes& made) {
    const EditSet some = only(edits, made);
    const std::string text = some.apply(before.text());
    return check.problem_of(some, {before.path(), text, before.language()});
  };
  blame.find(blame.cleared(), *problem, {run, before.text().size()});
}

void check_data(const syntax::Document& before, const EditSet& edits, const syntax::Document& after,
                Blame& blame) {
  const DataCheck check(before);
  const bool is_valid = check.accepts(after.text());
  // The library knows better than the lexer where a string ends.
  if (is_valid && !check.may_have_read_comments()) return;
  check_literals(before, edits, after, !is_valid, blame);
  if (is_valid && blame.is_empty()) return;
  constexpr size_t library_cost = 5;
  const auto run = [&](const EditIndexes& made) { return check.problem_of(only(edits, made)); };
  const EditIndexes made = blame.cleared();
  if (const Failure problem = run(made)) {
    blame.find(made, *problem, {run, library_cost * before.text().size()});
  }
}

std::vector<SyntaxBreak> breaks_in_whole(const syntax::Document& before, const EditSet& edits,
                                         const syntax::Document& after) {
  Blame blame(before, edits);
  if (is_data(before)) {
    check_data(before, edits, after, blame);
    return blame.take();
  }
  check_literals(before, edits, after, !is_prose_format(before.format()), blame);
  if (syntax::parsed_language(before) == nullptr) return blame.take();
  const EditIndexes made = blame.cleared();
  if (blame.is_empty()) {
    check_code(before, edits, made, after, blame);
  } else {
    const std::string text = only(edits, made).apply(before.text());
    check_code(before, edits, made, {before.path(), text, before.language()}, blame);
  }
  return blame.take();
}

/// Takes the top-level statements that have edits, with one more on each side, as files of their
/// own. To read all of a large file twice would take several times its size.
std::vector<SyntaxBreak> breaks_by_statement(const syntax::Document& before, const EditSet& edits) {
  const syntax::Language* language = syntax::parsed_language(before);
  const syntax::TopLevel statements(before);
  std::vector<SyntaxBreak> all;
  for (size_t first = 0; first < edits.size();) {
    Span part = statements.around(edits[first].span, 1);
    EditSet own;
    for (size_t next = first; next < edits.size(); ++next) {
      const Span span = edits[next].span;
      const Span around = statements.around(span, 1);
      if (next > first && around.begin >= part.end) break;
      part.end = around.end;
      own.add({span.begin - part.begin, span.end - part.begin}, edits[next].text);
    }
    const std::string_view old_text = part.of(before.text());
    const std::string new_text = own.apply(old_text);
    for (SyntaxBreak& found : breaks_in_whole({before.path(), old_text, language}, own,
                                              {before.path(), new_text, language})) {
      found.edit += first;
      all.push_back(std::move(found));
    }
    first += own.size();
  }
  return all;
}

}  // namespace

bool may_break_syntax(const syntax::Document& before, const EditSet& edits) {
  if (edits.empty() || before.language() == nullptr) return false;
  if (is_data(before)) return true;
  if (is_prose_format(before.format())) {
    return std::ranges::any_of(
        edits, [&](const Edit& edit) { return nears_html_comment_mark(before.text(), edit); });
  }
  for (size_t index = 0; index < edits.size(); ++index) {
    if (!repeats_last(before, edits, index) && !keeps_token_kinds(before, edits, index))
      return true;
  }
  return false;
}

std::vector<SyntaxBreak> syntax_breaks(const syntax::Document& before, const EditSet& edits,
                                       const syntax::Document& after) {
  if (edits.empty() || before.language() == nullptr) return {};
  return syntax::is_read_in_parts(before) ? breaks_by_statement(before, edits)
                                          : breaks_in_whole(before, edits, after);
}

}  // namespace rewright::mend
