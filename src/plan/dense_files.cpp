#include "plan/dense_files.h"

#include <algorithm>

namespace rewright::plan {

void list_dense_files(const std::set<std::string>& paths, const spec::Program& program,
                      Plan& plan) {
  std::erase_if(plan.skipped, [&](const tree::Skipped& file) { return paths.contains(file.path); });
  // The edits of such a rule only work together.
  const auto rename = std::ranges::find_if(program.rules, [](const rules::Rule& rule) {
    return rule.tree_rule() != nullptr && rule.kind->key != "links";
  });
  const auto rule = static_cast<size_t>(rename - program.rules.begin());
  for (const std::string& path : paths) {
    plan.skipped.insert(std::ranges::lower_bound(plan.skipped, path, {}, &tree::Skipped::path),
                        {path,
                         "reading its syntax would take too much memory, up to 200 times its size; "
                         "--max-filesize 256M reads it all the same"});
    if (rename == program.rules.end() || plan.changes.empty()) continue;
    auto file = std::ranges::lower_bound(plan.findings, path, {}, &FileFindings::path);
    if (file == plan.findings.end() || file->path != path)
      file = plan.findings.insert(file, {path});
    file->findings.insert(file->findings.begin(),
                          {.rule = rule,
                           .message = "this file is skipped, so its imports and links may break",
                           .is_on_disk = false,
                           .code = finder::Code::unparsed});
    ++plan.rules[rule].unfixed;
  }
}

}  // namespace rewright::plan
