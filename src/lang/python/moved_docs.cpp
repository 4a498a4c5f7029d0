#include "lang/python/moved_docs.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::lang::python {
namespace {

/// The renamer takes the definition to stay, so these are the uses that say where it comes from.
std::vector<Edit> edits_within(const std::vector<Span>& lines, const syntax::Document& file,
                               std::vector<finder::Match> matches) {
  std::vector<Edit> edits;
  for (finder::Match& match : matches) {
    const Span* around = find_holding(lines, match.span.begin);
    if (match.kind == finder::Match::Kind::replaced && around != nullptr &&
        around->begin < match.span.begin &&
        (file.scopes().at(match.span.begin) & (syntax::scope::docs | syntax::scope::sample)) != 0)
      edits.push_back({match.span, std::move(match.replacement)});
  }
  return edits;
}

/// The first parts of the references in a sample that mean a name of `host`.
std::vector<Span> names_lent_to(const index::Module& sample, const index::Module& host) {
  std::vector<Span> names;
  for (const index::Reference& use : sample.references) {
    if (use.head != index::Reference::Head::name || use.parts.empty() || use.variable != no_id)
      continue;
    const auto lender = sample.inherited.find(sample.at(use.parts.front()));
    if (lender != sample.inherited.end() && lender->second == &host)
      names.push_back(use.parts.front());
  }
  return names;
}

}  // namespace

MovedDocs read_moved_docs(const Migration& migration, const Finder& renamer,
                          const syntax::Document& file, const index::Module& module,
                          const std::vector<Span>& lines) {
  const Rename& rename = migration.renames->all().front();
  const std::string_view old_name = dotted::last(rename.from);
  Matches matches(file, "", {});
  renamer.find(file, matches);
  MovedDocs docs{edits_within(lines, file, matches.take())};
  const auto is_edited = [&](Span word) {
    return std::ranges::any_of(docs.edits,
                               [&](const Edit& edit) { return edit.span.overlaps(word); });
  };

  index::NameSet globals;
  for (const auto& entry : module.scopes.front().variables) globals.add(entry.first);
  for (const Snippet& sample : read_samples(*migration.codebase, file, matches, &module, globals)) {
    const Span whole = sample.sample()->span;
    const bool goes_along = any_overlaps(lines, whole);
    const bool is_doctest = sample.sample()->kind == syntax::Sample::Kind::doctest;
    for (const Span use : names_lent_to(sample.module(), module)) {
      const std::string_view name = sample.module().at(use);
      docs.is_tested_elsewhere |= !goes_along && is_doctest && name == old_name;
      if (!goes_along || is_edited(sample.to_document(use))) continue;
      if (name == old_name) {
        docs.edits.push_back({sample.to_document(use), std::string(rename.new_leaf())});
      } else if (is_doctest) {
        docs.tested_with.emplace(name);
      }
    }
    if (!goes_along || !is_doctest || old_name == rename.new_leaf()) continue;
    const std::string_view text = whole.of(file.text());
    for (const Span word : find_word(text, old_name)) {
      const bool is_remark =
          Span{line_begin(text, word.begin), word.begin}.of(text).find("# ") != text.npos;
      docs.keeps_old_name |=
          !is_remark && !is_edited({whole.begin + word.begin, whole.begin + word.end});
    }
  }
  return docs;
}

}  // namespace rewright::lang::python
