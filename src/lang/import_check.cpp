#include "rewright/lang/import_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "rewright/lang/module_system.h"
#include "rewright/text/escape.h"
#include "rewright/text/span_list.h"

namespace rewright::lang {
namespace {

std::vector<Span> spans_of(const EditSet& edits) {
  std::vector<Span> spans;
  spans.reserve(edits.size());
  for (const Edit& edit : edits) spans.push_back(edit.span);
  return spans;
}

/// Whether each new import takes the place of an old one that led to something. Where one edit
/// replaced several, that is the one of the same name, or else any whose name is gone.
std::vector<bool> led_somewhere(const std::vector<Import>& old_imports,
                                const std::vector<Import>& new_imports, const OffsetMap& offsets) {
  const auto replaced_by = [&](const Import& import) {
    const Span place = offsets.to_original(import.span);
    const auto first = first_ending_after(old_imports, place.begin, &Import::span);
    return std::span(first, std::find_if(first, old_imports.end(), [&](const Import& old) {
                       return old.span.begin >= place.end;
                     }));
  };
  std::vector<const Import*> namesakes;
  for (const Import& import : new_imports) {
    const std::span<const Import> replaced = replaced_by(import);
    const auto same = std::ranges::find(replaced, import.name, &Import::name);
    namesakes.push_back(same != replaced.end() ? &*same : nullptr);
  }
  const std::set<const Import*> kept(namesakes.begin(), namesakes.end());
  const auto is_lost = [&](const Import& old) {
    return old.target == Import::Target::found && !kept.contains(&old);
  };
  std::vector<bool> led(new_imports.size());
  for (size_t at = 0; at < led.size(); ++at) {
    led[at] = namesakes[at] != nullptr ? namesakes[at]->target == Import::Target::found
                                       : std::ranges::any_of(replaced_by(new_imports[at]), is_lost);
  }
  return led;
}

}  // namespace

bool may_touch_import(const syntax::Document& before, const EditSet& edits) {
  const ModuleSystem* language = edits.empty() ? nullptr : module_system_of(before);
  return language != nullptr && language->may_import_at(before.text(), spans_of(edits));
}

ImportCheck::ImportCheck(const TreeView& old_tree, const TreeView& new_tree) {
  for (const ModuleSystem* language : module_systems()) {
    resolvers_[language] = {language->import_resolver(old_tree),
                            language->import_resolver(new_tree)};
  }
}

std::vector<BrokenImport> ImportCheck::broken_imports(const syntax::Document& before,
                                                      const EditSet& edits,
                                                      const syntax::Document& after) const {
  const ModuleSystem* language = module_system_of(before);
  if (module_system_of(after) != language || !may_touch_import(before, edits)) return {};
  const Resolvers& resolvers = resolvers_.at(language);
  const OffsetMap offsets(edits);
  const std::vector<Import> imports = resolvers.after->imports_at(after, offsets.written());
  const auto fails = [](const Import& import) {
    return import.target == Import::Target::missing && !import.is_optional;
  };
  if (std::ranges::none_of(imports, fails)) return {};

  const std::vector<bool> led =
      led_somewhere(resolvers.before->imports_at(before, spans_of(edits)), imports, offsets);
  std::vector<BrokenImport> broken;
  for (size_t at = 0; at < imports.size(); ++at) {
    const Import& import = imports[at];
    if (!led[at] || !fails(import)) continue;
    if (!import.package.empty() && resolvers.before->depends_on(import.package)) continue;
    broken.push_back(
        {import.span, fmt::format("the import of {} would lead nowhere", in_quotes(import.name))});
  }
  return broken;
}

}  // namespace rewright::lang
