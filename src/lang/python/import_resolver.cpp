#include "lang/python/import_resolver.h"

#include <atomic>
#include <mutex>
#include <optional>

#include "lang/places.h"
#include "lang/python/import_targets.h"
#include "lang/python/index/dotted.h"
#include "lang/python/index/module_cache.h"
#include "lang/python/snippet.h"
#include "rewright/syntax/logical_lines.h"
#include "rewright/text/lines.h"

namespace rewright::lang::python {
namespace {

/// The lines around `offset`, with those that a backslash or an open bracket joins to them.
Span joined_lines(std::string_view text, size_t offset) {
  Span lines{line_begin(text, offset), offset};
  while (byte_at(text, lines.begin - 2) == '\\') lines.begin = line_begin(text, lines.begin - 1);
  bool is_open = false;
  for (; lines.end < text.size(); ++lines.end) {
    const char c = text[lines.end];
    if (c == '#') lines.end = line_end(text, lines.end) - 1;
    if (c == '(' || c == ')') is_open = c == '(';
    if (c == '\n' && !is_open && text[lines.end - 1] != '\\') break;
  }
  return lines;
}

/// From the first to the last line that may be an import and has one of `places`.
std::optional<Span> import_lines_at(std::string_view text, const std::vector<Span>& places) {
  std::optional<Span> hull;
  size_t done = 0;
  for (const Span word : index::NameSet("import").find_all(text)) {
    if (word.begin < done) continue;
    const Span lines = joined_lines(text, word.begin);
    if (touches(places, lines)) hull = {hull.value_or(lines).begin, lines.end};
    done = lines.end;
  }
  return hull;
}

class PythonImports final : public ImportResolver {
 public:
  explicit PythonImports(const TreeView& tree) : tree_(tree) {}

  std::vector<Import> imports_at(const syntax::Document& document,
                                 const std::vector<Span>& places) const override {
    const std::optional<Span> lines = import_lines_at(document.text(), places);
    if (!lines) return {};
    // Parsing is what takes the time, so the statements above are blanked and those below left out.
    const std::string_view text = document.text();
    const std::string_view last = text.substr(line_begin(text, text.rfind("import", lines->end)));
    const bool ends_at_top = last.starts_with("from ") || last.starts_with("import ");
    const syntax::Document start(document.path(), text.substr(0, lines->end), document.language());
    const syntax::Region* cut =
        ends_at_top ? start.region_at(text.rfind("import", lines->end)) : nullptr;
    const Span part =
        syntax::TopLevel(ends_at_top && cut == nullptr ? start : document).around(*lines);
    const auto module =
        index::read_file(document.path(), std::string(part.begin, '\n').append(part.of(text)),
                         index::NameSet("import"));
    std::vector<Import> imports;
    for (const index::ImportStatement& statement : module->imports) {
      if (touches(places, statement.span)) targets().add_imports(*module, statement, imports);
    }
    return imports;
  }

  bool depends_on(std::string_view package) const override {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = dependencies_.try_emplace(std::string(package));
    if (is_new) entry->second = search_for_dependency(package);
    return entry->second;
  }

 private:
  const ImportTargets& targets() const {
    std::call_once(has_targets_, [&] { targets_ = std::make_unique<ImportTargets>(tree_); });
    return *targets_;
  }

  bool search_for_dependency(std::string_view package) const {
    const index::NameSet name(package);
    std::atomic<bool> is_found = false;
    search_code(tree_, needles_of(name), [&](std::string_view path, std::string_view text) {
      const std::vector<Span> places = name.find_all(text);
      if (is_found || places.empty()) return;
      const syntax::Document code(path, text, syntax::language_named("python"));
      for (const Import& import : imports_at(code, places)) {
        if (import.package == package) is_found = true;
      }
    });
    return is_found;
  }

  const TreeView& tree_;
  mutable std::once_flag has_targets_;
  mutable std::unique_ptr<const ImportTargets> targets_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, bool> dependencies_;
};

}  // namespace

bool may_hold_import(std::string_view text, const std::vector<Span>& places) {
  return import_lines_at(text, places).has_value();
}

std::unique_ptr<ImportResolver> make_import_resolver(const TreeView& tree) {
  return std::make_unique<PythonImports>(tree);
}

}  // namespace rewright::lang::python
