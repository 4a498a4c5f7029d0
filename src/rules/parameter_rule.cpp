#include <fmt/format.h>

#include <set>

#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rules/names.h"

namespace rewright::rules {
namespace {

class ParameterRule final : public TreeRule {
 public:
  ParameterRule(const lang::ModuleSystem& language, lang::ParameterRename rename)
      : language_(language), rename_(std::move(rename)) {}

  TreeWork prepare(const TreeView& tree) const override {
    return language_.rename_parameters(tree, rename_);
  }

  std::vector<std::string> sought_words() const override {
    std::vector<std::string> words;
    for (const auto& [old_name, new_name] : rename_.pairs) words.push_back(old_name);
    for (const std::string& callable : rename_.callables) {
      // A constructor goes by its class's name.
      const std::vector<std::string_view> parts = split(callable, '.');
      words.emplace_back(parts.back());
      if (parts.size() > 1 && parts.back().starts_with("__")) words.emplace_back(parts.end()[-2]);
    }
    return words;
  }

 private:
  const lang::ModuleSystem& language_;
  lang::ParameterRename rename_;
};

}  // namespace

Behaviour make_parameter_rule(const RuleSpec& spec) {
  const lang::ModuleSystem& language = lang::default_module_system();
  lang::ParameterRename rename{.renames_strings = spec.flag("strings")};
  std::set<std::string> new_names;
  for (const Pair& pair : spec.pairs()) {
    require_name(language, pair.from, lang::NameKind::parameter, *pair.from_value);
    if (pair.to) require_name(language, *pair.to, lang::NameKind::parameter, *pair.to_value);
    if (pair.to && !new_names.insert(*pair.to).second) {
      pair.to_value->fail(fmt::format("two parameters would be called {}", in_quotes(*pair.to)),
                          "give each its own name, or use one rule for each");
    }
    rename.pairs[pair.from] = pair.to;
  }
  const Value* of = spec.object.find("of");
  if (of == nullptr || of->as_strings().empty()) {
    (of != nullptr ? *of : spec.subject)
        .fail("this rule does not say whose parameter it is",
              R"(give "of": "package.module.function", or "of": "*.method")");
  }
  for (const Value* value : of->as_strings()) {
    require_name(language, rename.callables.emplace_back(spec.text_of(*value)),
                 lang::NameKind::callable, *value);
  }
  return std::make_shared<ParameterRule>(language, std::move(rename));
}

}  // namespace rewright::rules
