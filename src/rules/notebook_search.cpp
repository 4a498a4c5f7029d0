#include "rules/notebook_search.h"

#include <algorithm>
#include <map>

#include "rewright/finder/joined_cells.h"
#include "rewright/syntax/escapes.h"
#include "rewright/syntax/notebook.h"
#include "rewright/text/escape.h"
#include "rewright/text/span_list.h"

namespace rewright::rules {
namespace {

void sort_matches(std::vector<Match>& matches) {
  std::ranges::stable_sort(matches, {}, [](const Match& match) { return match.span.begin; });
}

class NotebookSearch {
 public:
  NotebookSearch(const Rule& rule, const Finder& finder, const syntax::Document& file)
      : rule_(rule),
        finder_(finder),
        file_(file),
        notebook_(file.notebook()),
        by_cell_(notebook_.cells.size()) {}

  RuleResult run() && {
    finder::JoinedCells joined;
    for (size_t index = 0; index < by_cell_.size(); ++index) {
      const syntax::Embedded& cell = notebook_.cells[index];
      if (cell.text().empty()) continue;
      if (finder_.reads_cells_together() && joined.add(cell, index)) continue;
      by_cell_[index] = search(cell.text(), cell.language);
    }
    if (!joined.empty()) {
      for (Match& match : search(joined.text(), joined.language())) {
        const size_t index = joined.move_to_cell(match);
        by_cell_[index].push_back(std::move(match));
      }
    }
    for (size_t index = 0; index < by_cell_.size(); ++index) add_to_file(index);
    if (rule_.kind->notebook_view != NotebookView::cells) search_json();
    return std::move(result_);
  }

 private:
  std::vector<Match> search(std::string_view text, const syntax::Language* language) {
    RuleResult found = search_text(rule_, finder_, syntax::Document(file_.path(), text, language));
    result_.match_count += found.match_count;
    result_.missed_for_unknown_language |= found.missed_for_unknown_language;
    result_.missed_for_lack_of_grammar |= found.missed_for_lack_of_grammar;
    return std::move(found.matches);
  }

  /// A report speaks of the text as the cell shows it, and points into the file.
  void add_to_file(size_t index) {
    const syntax::Embedded& cell = notebook_.cells[index];
    std::vector<Match>& matches = by_cell_[index];
    sort_matches(matches);
    std::vector<Edit> edits;
    for (const Match& match : matches) {
      if (has_fix(match)) edits.push_back({match.span, match.replacement});
    }
    edits = cell.encode_in_json(edits);
    auto edit = edits.begin();
    for (Match& match : matches) {
      match.note = syntax::in_part(
          cell.name, describe(rule_, match, match.span.of(cell.text()), match.replacement));
      match.is_described = true;
      match.span = has_fix(match) ? edit->span : cell.to_host(match.span);
      if (has_fix(match)) match.replacement = std::move(edit++->text);
      result_.matches.push_back(std::move(match));
    }
  }

  void search_json() {
    std::vector<Span> in_cells;
    in_cells.reserve(result_.matches.size());
    for (const Match& match : result_.matches) in_cells.push_back(match.span);
    std::vector<Match> outside;
    bool reports_raw_text = rule_.kind->notebook_view == NotebookView::cells_and_literal_json;
    for (Match& match : search_text(rule_, finder_, file_).matches) {
      const Span bytes{match.span.begin, std::max(match.span.end, match.span.begin + 1)};
      if (any_overlaps(notebook_.opaque, bytes)) continue;
      if (!any_overlaps(notebook_.sources, bytes)) {
        outside.push_back(splits_escape(match) ? as_split_escape(match) : std::move(match));
      } else if (reports_raw_text && !any_overlaps(in_cells, bytes) && is_raw(match)) {
        reports_raw_text = false;
        outside.push_back({match.span, Match::Kind::unfixable, "",
                           in_quotes(match.span.of(file_.text())) +
                               " stands only in the notebook's JSON, and not in the text of a cell",
                           Code::raw_notebook});
      }
    }
    escape_where_needed(outside);
    result_.match_count += outside.size();
    std::ranges::move(outside, std::back_inserter(result_.matches));
    sort_matches(result_.matches);
  }

  bool splits_escape(const Match& match) const {
    return has_fix(match) && (syntax::splits_json_escape(file_.text(), match.span.begin) ||
                              syntax::splits_json_escape(file_.text(), match.span.end));
  }

  Match as_split_escape(const Match& match) const {
    return {
        match.span, Match::Kind::unfixable, "",
        in_quotes(match.span.of(file_.text())) + " takes part of an escape in the notebook's JSON",
        Code::raw_notebook};
  }

  bool is_raw(const Match& match) {
    const std::string_view text = match.span.of(file_.text());
    if (text.find_first_of("\"\\") == text.npos) return false;
    const auto [known, is_new] = is_in_a_cell_.try_emplace(text);
    if (is_new) {
      known->second = std::ranges::any_of(notebook_.cells, [&](const syntax::Embedded& cell) {
        return cell.text().find(text) != text.npos;
      });
    }
    return !known->second;
  }

  /// Raw JSON may be written on purpose. When it would leave no notebook, it was meant as text.
  void escape_where_needed(std::vector<Match>& matches) const {
    EditSet edits;
    bool is_plain = true;
    for (const Match& match : matches) {
      if (!has_fix(match)) continue;
      edits.add(match.span, match.replacement);
      is_plain &= syntax::JsonStyle().escape(match.replacement) == match.replacement;
    }
    const std::string raw = is_plain ? "" : edits.apply(file_.text());
    const bool is_json =
        is_plain || syntax::Document(file_.path(), raw, file_.language()).damage().empty();
    for (Match& match : matches) {
      const syntax::Region* string = file_.region_at(match.span.begin);
      if (string == nullptr || !string->body.contains(match.span) || (is_json && !is_plain))
        continue;
      match.replacement =
          (is_plain ? syntax::JsonStyle{notebook_.style.escapes_unicode} : notebook_.style)
              .escape(match.replacement);
    }
  }

  const Rule& rule_;
  const Finder& finder_;
  const syntax::Document& file_;
  const syntax::Notebook& notebook_;
  std::vector<std::vector<Match>> by_cell_;
  std::map<std::string_view, bool> is_in_a_cell_;
  RuleResult result_;
};

}  // namespace

RuleResult search_notebook(const Rule& rule, const Finder& finder, const syntax::Document& file) {
  return NotebookSearch(rule, finder, file).run();
}

}  // namespace rewright::rules
