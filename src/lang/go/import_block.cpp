#include "lang/go/import_block.h"

#include <algorithm>

#include "lang/imports/list_edits.h"
#include "rewright/text/difference.h"
#include "rewright/text/lines.h"

namespace rewright::lang::go {

void tidy_imports(ImportEditor& editor, const std::set<std::string>& paths) {
  struct Entry {
    const Imported* item;
    Span line;
  };
  const std::string_view text = editor.document().text();
  std::vector<std::vector<Entry>> runs;
  for (const Imported& item : editor.imports().items()) {
    const std::optional<size_t> end = end_of_own_line(editor.document(), item.span.end);
    if (!end || !is_first_on_line(text, item.span.begin)) continue;
    const Span line{line_begin(text, item.span.begin), *end};
    if (runs.empty() || runs.back().back().line.end != line.begin) runs.emplace_back();
    runs.back().push_back({&item, line});
  }
  EditSet edits;
  for (std::vector<Entry>& run : runs) {
    if (std::ranges::none_of(
            run, [&](const Entry& entry) { return paths.contains(entry.item->module); }))
      continue;
    const Span lines{run.front().line.begin, run.back().line.end};
    std::ranges::stable_sort(
        run, {}, [](const Entry& entry) -> const std::string& { return entry.item->module; });
    std::string sorted;
    for (const Entry& entry : run) sorted += entry.line.of(text);
    for (const Edit& edit : line_edits(lines.of(text), sorted)) {
      edits.add({lines.begin + edit.span.begin, lines.begin + edit.span.end}, edit.text);
    }
  }
  editor.change(edits);
  editor.change(editor.imports().tidy());
}

std::vector<Span> qualifiers_of(const FileImports& imports, const Imported& item,
                                std::string_view package_name) {
  Imported named = item;
  if (!item.has_alias) named.local = package_name;
  return imports.uses(named);
}

}  // namespace rewright::lang::go
