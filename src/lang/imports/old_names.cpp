#include "lang/imports/old_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/span_list.h"

namespace rewright::lang {

bool is_compound(std::string_view name) {
  return std::ranges::adjacent_find(name, [](char first, char next) {
           return (is_lower(first) && is_upper(next)) || (is_alnum(first) && is_one_of(next, "_."));
         }) != name.end();
}

bool stands_alone(std::string_view text, Span word) {
  return !is_one_of(byte_at(text, word.begin - 1), "./#-=");
}

std::optional<PageFinding> old_name_in_page(const syntax::Document& page,
                                            const std::vector<std::string>& names,
                                            const std::vector<Span>& edited) {
  if (page.format() != syntax::Format::markdown && page.format() != syntax::Format::rst) return {};
  std::vector<Span> left;
  for (const std::string& name : names) {
    if (!is_compound(name)) continue;
    std::ranges::copy_if(find_word(page.text(), name), std::back_inserter(left), [&](Span word) {
      return stands_alone(page.text(), word) && !any_overlaps(edited, word);
    });
  }
  if (left.empty()) return {};
  const Span first = std::ranges::min(left, {}, &Span::begin);
  return PageFinding{first,
                     fmt::format("this page has the old name {}{}; if that is meant, add an "
                                 "\"identifier\" rule for the page",
                                 in_quotes(first.of(page.text())),
                                 left.size() > 1 ? fmt::format(" {} times", left.size()) : "")};
}

}  // namespace rewright::lang
