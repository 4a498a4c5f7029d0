#pragma once

#include <memory>
#include <optional>
#include <string>

#include "rewright/spec/program.h"

// Readers for the keys that transforms and rules share. Mistakes throw a located Error.
namespace rewright::spec {

void check_version(const rules::Value& transform);

/// `given` may hold more than the transform declares. `how_to_give` is advice, with `{}` for a
/// name.
match::Params read_params(const rules::Value& transform, const ParamValues& given,
                          std::string_view how_to_give);
/// A `with` object, whose keys must be params of `target`.
ParamValues read_with(const rules::Value* with, const Transform& target,
                      const match::Params& params);
void check_params_are_used(const rules::Value& transform, const match::Params& params);

match::Tables read_tables(const rules::Value& transform, const match::Params& params);

/// `outer`, narrowed by the `files`, `exclude`, `if_contains` and `languages` of a transform or
/// rule.
std::shared_ptr<const rules::Reach> read_reach(const rules::RuleSpec& spec,
                                               const std::shared_ptr<const rules::Reach>& outer);

/// A rule's `in` and `not_in`, as changes to the scope that it would have without them.
struct ScopeChoice {
  std::optional<syntax::Scopes> in;
  syntax::Scopes not_in = syntax::scope::none;

  syntax::ScopeFilter over(syntax::ScopeFilter base) const;
};
ScopeChoice read_scope(const rules::RuleSpec& spec);

Expectation read_expectation(const rules::Value& expect, std::string id);

/// All but `rule_id`, `place` and `program`.
Example read_example(const rules::Value& example, const match::Params& params);

}  // namespace rewright::spec
