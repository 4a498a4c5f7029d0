#include "lang/python/sphinx.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright::lang::python {
namespace {

bool ends_in_kind(std::string_view lead, std::string_view kinds, std::string_view end) {
  if (!lead.ends_with(end)) return false;
  lead.remove_suffix(end.size());
  return std::ranges::any_of(split(kinds, ' '),
                             [&](std::string_view kind) { return lead.ends_with(kind); });
}

/// Whether the name is alone on a line of an `autosummary`.
bool is_summary_entry(std::string_view lead, char next) {
  const std::string_view indent = lead.substr(lead.rfind('\n') + 1);
  if (next != '\n' || indent.empty() || !std::ranges::all_of(indent, is_blank)) return false;
  const size_t directive = lead.rfind(".. ");
  return directive != std::string_view::npos &&
         lead.substr(directive).starts_with(".. autosummary::");
}

}  // namespace

SphinxModules::SphinxModules(std::string_view text) : text_(text) {
  constexpr std::string_view directive = "module:: ";
  const auto is_part = [](char c) { return is_name_byte(c) || c == '.'; };
  for (size_t at = text.find(directive); at != std::string_view::npos;
       at = text.find(directive, at + 1)) {
    const size_t begin = skip_while(text, at + directive.size(), is_blank);
    modules_.push_back({begin, skip_while(text, begin, is_part)});
  }
}

std::string_view SphinxModules::module_for(Span name) const {
  constexpr size_t longest_summary = 4000;
  const auto after = std::ranges::upper_bound(modules_, name.begin, {}, &Span::end);
  if (after == modules_.begin()) return {};
  std::string_view lead =
      Span{name.begin - std::min(name.begin, longest_summary), name.begin}.of(text_);
  if (lead.ends_with('~')) lead.remove_suffix(1);
  const bool is_taken =
      ends_in_kind(lead, ":func :class :meth :attr :data :const :exc :obj", ":`") ||
      ends_in_kind(lead, "function class method attribute data exception decorator", ":: ") ||
      is_summary_entry(lead, byte_at(text_, name.end));
  return is_taken ? (after - 1)->of(text_) : std::string_view();
}

}  // namespace rewright::lang::python
