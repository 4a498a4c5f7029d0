#include "lang/python/type_imports.h"

#include <algorithm>

#include "lang/imports/list_edits.h"
#include "lang/python/index/binder.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::lang::python {
namespace {

constexpr const char* guard_name = "TYPE_CHECKING";

}  // namespace

std::optional<Imported> add_type_import(ImportEditor& editor, const Imported& wanted) {
  const std::string_view text = editor.document().text();
  const auto module = index::read_module(text, nullptr);
  const index::ImportStatement* last_guarded = nullptr;
  for (const Imported& item : editor.imports().items()) {
    const index::ImportStatement& statement = module->imports[item.line];
    if (statement.scope != 0) continue;
    if (item.is_same_as(wanted)) return std::nullopt;
    if (!statement.type_guard.empty() && is_first_on_line(text, statement.span.begin))
      last_guarded = &statement;
  }
  if (editor.imports().state_of(wanted, text.size()).kind == NameState::Kind::taken) return wanted;
  if (last_guarded != nullptr) {
    const Span indent{line_begin(text, last_guarded->span.begin), last_guarded->span.begin};
    const size_t end = line_end(text, last_guarded->span.end);
    editor.change(
        one_edit({end, end}, '\n' + std::string(indent.of(text)) + editor.imports().spell(wanted)));
    return std::nullopt;
  }
  Imported guard{"typing", guard_name, guard_name};
  if (editor.imports().state_of(guard, text.size()).kind == NameState::Kind::taken) return guard;
  editor.add(guard);
  // After the imports that follow that one without other code between them.
  const std::string_view now = editor.document().text();
  const std::vector<ImportLine>& lines = editor.imports().lines();
  const std::vector<Imported>& items = editor.imports().items();
  const auto guard_import = std::ranges::find_if(items, [&](const Imported& item) {
    return item.local == guard_name && lines[item.line].is_anchor;
  });
  const auto ends_its_line = [&](size_t line) {
    return lines[line].is_anchor &&
           is_one_of(byte_at(now, skip_while(now, lines[line].span.end, is_blank)), "#\n");
  };
  if (guard_import == items.end()) return guard;
  size_t line = guard_import->line;
  if (lines[line].span.end < now.size() && !ends_its_line(line)) return guard;
  while (
      line + 1 < lines.size() && ends_its_line(line + 1) &&
      trim(Span{line_end(now, lines[line].span.end), lines[line + 1].span.begin}.of(now)).empty())
    ++line;
  const size_t end = line_end(now, lines[line].span.end);
  editor.change(
      one_edit({end, end}, "\n\nif TYPE_CHECKING:\n    " + editor.imports().spell(wanted)));
  return std::nullopt;
}

void prune_type_import(ImportEditor& editor, const Imported& item) {
  const Imported* found = editor.find(item.module, item.local);
  if (found == nullptr) return;
  const auto module = index::read_module(editor.document().text(), nullptr);
  const index::ImportStatement& statement = module->imports[found->line];
  const Span guard = trimmed(module->text, statement.type_guard);
  const bool is_alone =
      statement.block_size == 1 && statement.items.size() == 1 && statement.span.end == guard.end;
  editor.prune(item.module, item.local);
  if (!is_alone || editor.find(item.module, item.local) != nullptr) return;
  const std::string_view text = editor.document().text();
  const Span rest{line_end(text, skip_back_while(text, guard.begin, is_space)),
                  line_end(text, statement.span.begin)};
  std::string comments;
  for (const std::string_view line : split(rest.of(text), '\n')) {
    // One after code goes with that code. Alone, `# type: ignore` would speak of the whole file.
    if (trim_left(line).starts_with('#'))
      comments.append(comments.empty() ? "\n\n" : "\n").append(trim_left(line));
  }
  editor.change(one_edit(rest, comments));
  editor.prune("typing", guard_name);
}

}  // namespace rewright::lang::python
