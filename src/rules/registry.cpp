#include "rewright/rules/registry.h"

#include "rewright/rules/prose.h"

namespace rewright::rules {

Behaviour make_text_rule(const RuleSpec& spec);
Behaviour make_regex_rule(const RuleSpec& spec);
Behaviour make_pattern_rule(const RuleSpec& spec);
Behaviour make_identifier_rule(const RuleSpec& spec);
Behaviour make_url_rule(const RuleSpec& spec);
Behaviour make_move_rule(const RuleSpec& spec);
Behaviour make_path_rule(const RuleSpec& spec);
Behaviour make_heading_rule(const RuleSpec& spec);
Behaviour make_links_rule(const RuleSpec& spec);
Behaviour make_spelling_rule(const RuleSpec& spec);
Behaviour make_symbol_rule(const RuleSpec& spec);
Behaviour make_parameter_rule(const RuleSpec& spec);

const std::vector<RuleKind>& rule_kinds() {
  static const std::vector<RuleKind> kinds = {
      {"text",
       make_text_rule,
       {"to", "delete", "word", "ignore_case"},
       OnBreak::report,
       NotebookView::cells_and_literal_json},
      {"regex",
       make_regex_rule,
       {"to", "delete", "ignore_case", "where"},
       OnBreak::report,
       NotebookView::cells_and_json},
      {"pattern",
       make_pattern_rule,
       {"to", "delete", "where", "as", "inside", "not_inside"},
       OnBreak::withhold,
       NotebookView::cells,
       {syntax::scope::code}},
      {"identifier", make_identifier_rule, {"to", "delete"}, OnBreak::withhold},
      {"url", make_url_rule, {"to", "delete"}, OnBreak::withhold, NotebookView::cells_and_json},
      {"move", make_move_rule, {"to", "delete", "merge"}},
      {"path", make_path_rule, {"to", "ignore_case"}},
      {"heading", make_heading_rule, {"to", "page"}},
      {"links", make_links_rule, {}},
      {"spelling",
       make_spelling_rule,
       {"to", "delete", "allow", "codespell_settings", "general"},
       OnBreak::withhold,
       NotebookView::cells,
       prose_scope},
      {"symbol", make_symbol_rule, {"to", "delete", "language", "definition"}, OnBreak::refuse},
      {"parameter", make_parameter_rule, {"to", "delete", "of", "strings"}, OnBreak::refuse},
  };
  return kinds;
}

}  // namespace rewright::rules
