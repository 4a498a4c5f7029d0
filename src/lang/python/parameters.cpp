#include "lang/python/parameters.h"

#include "lang/python/index/dotted.h"
#include "lang/python/parameter_change.h"

namespace rewright::lang::python {
namespace {

index::NameSet old_names_of(const ParameterRename& rename) {
  index::NameSet names;
  for (const auto& pair : rename.pairs) names.add(pair.first);
  return names;
}

index::NameSet focus_of(const ParameterRename& rename) {
  index::NameSet words = old_names_of(rename);
  for (const std::string& name : rename.callables) words.add(index::dotted::last(name));
  return words;
}

class ParameterFinder final : public Finder {
 public:
  ParameterFinder(const TreeView& tree, ParameterRename rename)
      : rename_(std::move(rename)),
        old_names_(old_names_of(rename_)),
        codebase_(std::make_unique<index::Codebase>(
            tree, std::make_shared<const index::ModuleTable>(tree.files(), tree.root_name()),
            focus_of(rename_))),
        targets_(tree, *codebase_, rename_.callables),
        change_{tree, *codebase_, targets_, rename_.pairs, old_names_, rename_.renames_strings} {}

  match::Needles needles() const override {
    match::Needles needles = needles_of(targets_.names());
    for (const std::string& name : targets_.holder_names()) needles.add(name);
    return needles;
  }

  bool reports_in_excluded_files() const override { return targets_.is_in_tree(); }

  bool reads_cells_together() const override { return true; }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view text = document.text();
    const bool may_call_held = targets_.holder_names().is_in(text) && old_names_.is_in(text);
    if (!targets_.names().is_in(text) && !may_call_held) return;
    std::optional<Snippet> host;
    if (is_python(document)) {
      host.emplace(document, matches, codebase_->file(document.path(), text, targets_.focus()));
      if (!visit(*host)) return;
    }
    report_calls_in_text(change_, rename_.callables, document, matches);
    const index::Module* module = host ? &host->module() : nullptr;
    for (const Snippet& sample :
         read_samples(*codebase_, document, matches, module, targets_.names())) {
      visit(sample);
    }
  }

 private:
  /// False for code that does not parse.
  bool visit(const Snippet& snippet) const {
    const index::Module& module = snippet.module();
    if (!module.error) {
      rename_in_definitions(change_, snippet);
      rename_in_calls(change_, snippet);
      return true;
    }
    if (!targets_.names().is_in(module.text)) return false;
    for (const Span word : old_names_.find_all(module.text)) {
      const bool is_keyword =
          byte_at(module.text, skip_while(module.text, word.end, is_blank)) == '=';
      if ((snippet.sample() != nullptr && !is_keyword) || !snippet.admits(word)) continue;
      snippet.report_syntax_error(word);
      break;
    }
    return false;
  }

  ParameterRename rename_;
  index::NameSet old_names_;
  std::unique_ptr<const index::Codebase> codebase_;
  Targets targets_;
  ParameterChange change_;
};

}  // namespace

TreeWork plan_parameter_rename(const TreeView& tree, const ParameterRename& rename) {
  return {{std::make_shared<ParameterFinder>(tree, rename)}};
}

}  // namespace rewright::lang::python
