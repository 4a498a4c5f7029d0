#include "lang/imports/renames.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::lang {

void require_independent(const std::vector<SymbolRename>& renames) {
  std::set<std::string_view> names;
  for (const SymbolRename& rename : renames) names.insert(rename.from);
  for (const SymbolRename& rename : renames) {
    if (!rename.to || rename.to == rename.from || names.insert(*rename.to).second) continue;
    fail("{} stands in two pairs\n  help: give each of them a rule of its own",
         in_quotes(*rename.to));
  }
}

bool is_compound(std::string_view name) {
  return std::ranges::adjacent_find(name, [](char first, char next) {
           return (is_lower(first) && is_upper(next)) || (is_alpha(first) && next == '_');
         }) != name.end();
}

bool is_page(const syntax::Document& file) {
  return file.format() == syntax::Format::markdown || file.format() == syntax::Format::rst;
}

std::vector<Span> mentions_in_page(const syntax::Document& page, std::string_view name) {
  if (!is_page(page)) return {};
  std::vector<Span> words = find_word(page.text(), name);
  std::erase_if(words,
                [&](Span word) { return is_one_of(byte_at(page.text(), word.begin - 1), "./#-"); });
  return words;
}

std::string page_finding(std::string_view name, size_t mentions) {
  return fmt::format(
      "this page has the old name {}{}; if that is meant, add an \"identifier\" rule "
      "for the page",
      in_quotes(name), mentions > 1 ? fmt::format(" {} times", mentions) : "");
}

}  // namespace rewright::lang
