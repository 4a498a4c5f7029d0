#include <fmt/core.h>

#include <algorithm>

#include "rewright/index/dotted.h"
#include "rewright/rules/registry.h"
#include "rewright/text/escape.h"
#include "rules/python/names.h"
#include "rules/python/parameter_change.h"

namespace rewright::rules {
namespace python {
namespace {

struct ParameterSpec {
  std::map<std::string, std::optional<std::string>, std::less<>> pairs;
  index::WordSet old_names;
  std::vector<std::string> of;
  bool renames_strings = false;
};

index::WordSet focus_of(const ParameterSpec& spec) {
  index::WordSet words = spec.old_names;
  for (const std::string& name : spec.of) words.add(index::dotted::last(name));
  return words;
}

class ParameterFinder final : public Finder {
 public:
  ParameterFinder(const TreeView& tree, ParameterSpec spec)
      : spec_(std::move(spec)),
        program_(program_of(tree,
                            std::make_shared<index::PythonModules>(tree.files(), tree.root_name()),
                            focus_of(spec_))),
        targets_(tree, *program_, spec_.of),
        change_{tree, *program_, targets_, spec_.pairs, spec_.old_names, spec_.renames_strings} {}

  match::Needles needles() const override {
    match::Needles needles = needles_of(targets_.names());
    for (const std::string& name : targets_.holder_names()) needles.add(name);
    return needles;
  }

  bool reports_in_excluded_files() const override { return targets_.is_in_tree(); }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view text = document.text();
    const bool may_call_held = targets_.holder_names().is_in(text) && spec_.old_names.is_in(text);
    if (!targets_.names().is_in(text) && !may_call_held) return;
    std::optional<Code> host;
    if (is_python(document)) {
      host.emplace(document, matches, program_->file(document.path(), text, targets_.focus()));
      if (!visit(*host)) return;
    }
    report_calls_in_text(change_, spec_.of, document, matches);
    const index::Module* module = host ? &host->module() : nullptr;
    for (const Code& sample :
         read_samples(*program_, document, matches, module, targets_.names())) {
      visit(sample);
    }
  }

 private:
  /// False for code that does not parse.
  bool visit(const Code& code) const {
    const index::Module& module = code.module();
    if (!module.error) {
      rename_in_definitions(change_, code);
      rename_in_calls(change_, code);
      return true;
    }
    if (!targets_.names().is_in(module.text)) return false;
    for (const Span word : spec_.old_names.find_all(module.text)) {
      const bool is_keyword =
          byte_at(module.text, skip_while(module.text, word.end, is_blank)) == '=';
      if ((code.sample() != nullptr && !is_keyword) || !code.admits(word)) continue;
      code.report_syntax_error(word);
      break;
    }
    return false;
  }

  ParameterSpec spec_;
  std::unique_ptr<const index::Program> program_;
  Targets targets_;
  ParameterChange change_;
};

class ParameterRule final : public TreeRule {
 public:
  explicit ParameterRule(ParameterSpec spec) : spec_(std::move(spec)) {}

  TreeWork prepare(const TreeView& tree) const override {
    return {{std::make_shared<ParameterFinder>(tree, spec_)}};
  }

 private:
  ParameterSpec spec_;
};

}  // namespace
}  // namespace python

Behaviour make_parameter_rule(const RuleSpec& spec) {
  python::ParameterSpec parameter{.renames_strings = spec.flag("strings")};
  std::set<std::string> new_names;
  for (const Pair& pair : spec.pairs()) {
    python::check_identifier(pair.from, *pair.from_value);
    if (pair.to) python::check_identifier(*pair.to, *pair.to_value);
    if (pair.to && !new_names.insert(*pair.to).second) {
      pair.to_value->fail(fmt::format("two parameters would be called {}", in_quotes(*pair.to)),
                          "give each its own name, or use one rule for each");
    }
    parameter.pairs[pair.from] = pair.to;
    parameter.old_names.add(pair.from);
  }
  const Value* of = spec.object.find("of");
  if (of == nullptr || of->as_strings().empty()) {
    (of != nullptr ? *of : spec.subject)
        .fail("this rule does not say whose parameter it is",
              R"(give "of": "package.module.function", or "of": "*.method")");
  }
  for (const Value* value : of->as_strings()) {
    const std::string& name = parameter.of.emplace_back(spec.text_of(*value));
    if (name.starts_with("*.")) {
      python::check_identifier(std::string_view(name).substr(2), *value);
    } else {
      python::check_dotted_name(name, *value);
    }
  }
  return std::make_shared<python::ParameterRule>(std::move(parameter));
}

}  // namespace rewright::rules
