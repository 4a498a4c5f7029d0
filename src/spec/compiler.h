#pragma once

#include <set>
#include <string>
#include <vector>

#include "rewright/spec/program.h"
#include "spec/settings.h"

namespace rewright::spec {

/// Turns transforms, and those that they use, into the rules of one program.
class Compiler {
 public:
  /// What add() learned about a transform.
  struct Added {
    match::Params params;
    std::vector<std::string> rule_ids;  ///< One for each entry of its `rules`.
  };

  /// Both are as in Choices.
  explicit Compiler(std::string root = {}, FileSource sealed_in = {})
      : root_(std::move(root)), sealed_in_(std::move(sealed_in)) {}

  /// Every id of its rules starts with `id_prefix`.
  Added add(const Transform& transform, const ParamValues& given, const std::string& id_prefix);
  Program take() { return std::move(program_); }

 private:
  /// What the transforms and `use` rules around a rule hand down to it.
  struct Surroundings {
    std::string id_prefix;
    std::string message;
    std::shared_ptr<const rules::Reach> reach;
    std::vector<ScopeChoice> scopes;  ///< Innermost first.
  };

  Added add_transform(const Transform& transform, match::Params params, Surroundings around);
  std::string add_entry(const Transform& transform, const rules::RuleSpec& outer,
                        const rules::Value& entry, size_t number, const Surroundings& around);
  void add_rule(const rules::RuleKind& kind, rules::RuleSpec spec, const std::string& id,
                const Surroundings& around);
  void add_codespell_rule(const rules::RuleKind& kind, const rules::RuleSpec& spec,
                          const std::string& id, Surroundings around);
  Transform open_used(const Transform& user, const rules::RuleSpec& spec);
  std::string claim_id(const rules::RuleSpec& spec, const std::string& prefix,
                       const std::string& fallback);
  std::shared_ptr<const Source> load_dictionary(const Transform& transform,
                                                const rules::Value& name, const std::string& text);

  void require_unsealed(const rules::Value& name) const;

  std::string root_;
  FileSource sealed_in_;
  Program program_;
  std::set<std::string> ids_;
  std::vector<std::string> open_files_;  ///< The chain of transforms being read, outermost first.
  size_t uses_ = 0;
};

}  // namespace rewright::spec
