#include "rules/spelling/references.h"

#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"

namespace rewright::rules::spelling {
namespace {

WordKind kind_in_tool_comment(std::string_view text, Span letters) {
  constexpr size_t longest_lead = 300;
  std::string_view lead =
      Span{letters.begin - std::min(letters.begin, longest_lead), letters.begin}.of(text);
  lead = trim_left(lead.substr(lead.rfind('\n') + 1));
  if (lead.starts_with("#!/") || lead.starts_with("#! /") || lead.starts_with("//go:embed ")) {
    return WordKind::address;
  }
  for (const std::string_view start : {"//go:", "// +build ", "//export ", "//nolint:", "#cgo "}) {
    if (lead.starts_with(start)) return WordKind::name;
  }
  return WordKind::word;
}

}  // namespace

WordKind kind_in_markup(const syntax::Document& document, Span letters) {
  const syntax::Markup& markup = document.markup_at(letters.begin);
  if (any_overlaps(markup.addresses, letters)) return WordKind::address;
  if (any_overlaps(markup.names, letters)) return WordKind::name;
  return kind_in_tool_comment(document.text(), letters);
}

}  // namespace rewright::rules::spelling
