#pragma once

#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "rewright/rules/finders.h"
#include "rewright/rules/rule_spec.h"

namespace rewright::rules {

using Behaviour = std::variant<std::shared_ptr<const Finder>, std::shared_ptr<const TreeRule>>;

/// What becomes of an edit that fails a check.
enum class OnBreak : uint8_t {
  report,    ///< It is made all the same, since the user spelled it out.
  withhold,  ///< It is left out, and reported.
  refuse,    ///< A syntax error ends the run, since half a rename is worse than none.
};

/// What a rule sees of a notebook.
enum class NotebookView : uint8_t {
  cells,
  cells_and_json,          ///< Also the JSON around them.
  cells_and_literal_json,  ///< And it reports what it would match only in a cell's JSON.
};

/// A key that says what a rule finds.
struct RuleKind {
  std::string_view key;
  Behaviour (*make)(const RuleSpec& spec);
  std::vector<std::string_view> own_keys;  ///< Beside those that every rule takes.
  OnBreak on_break = OnBreak::report;
  NotebookView notebook_view = NotebookView::cells;
  syntax::ScopeFilter default_scope;
};

const std::vector<RuleKind>& rule_kinds();

}  // namespace rewright::rules
