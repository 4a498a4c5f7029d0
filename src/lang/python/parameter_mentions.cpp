#include <fmt/format.h>

#include <algorithm>

#include "lang/python/index/dotted.h"
#include "lang/python/parameter_change.h"
#include "rewright/text/escape.h"

namespace rewright::lang::python {
namespace {

/// The keywords of the call whose bracket opens at `open`.
std::vector<Span> keywords_in_text(std::string_view text, size_t open) {
  constexpr size_t longest_call = 1000;
  std::vector<Span> keywords;
  size_t depth = 1;
  for (size_t at = open + 1; at < std::min(text.size(), open + longest_call) && depth > 0;) {
    if (is_one_of(text[at], "([{")) ++depth;
    if (is_one_of(text[at], ")]}")) --depth;
    const Span word{at, skip_while(text, at, is_name_byte)};
    at = std::max(word.end, at + 1);
    if (word.empty() || depth > 1) continue;
    const size_t next = skip_while(text, word.end, is_blank);
    if (byte_at(text, next) == '=' && byte_at(text, next + 1) != '=') keywords.push_back(word);
  }
  return keywords;
}

/// Whether a file in another language may hold Python that reaches one of the functions.
bool may_hold_python(const std::vector<std::string>& of, std::string_view text) {
  const bool has_import = index::NameSet("import").is_in(text);
  return std::ranges::any_of(of, [&](const std::string& name) {
    if (name.starts_with('*')) return has_import;
    return text.find(name) != std::string_view::npos ||
           (has_import && index::NameSet(index::dotted::first(name)).is_in(text));
  });
}

}  // namespace

void report_calls_in_text(const ParameterChange& change, const std::vector<std::string>& of,
                          const syntax::Document& document, Matches& matches) {
  const std::string_view text = document.text();
  const bool is_host = is_python(document);
  if (!is_host && !may_hold_python(of, text)) return;
  for (const Span name : change.targets.names().find_all(text)) {
    if (byte_at(text, name.end) != '(') continue;
    for (const Span keyword : keywords_in_text(text, name.end)) {
      if (!change.old_names.contains(keyword.of(text))) continue;
      const syntax::Scopes scopes = document.scopes().at(name.begin);
      if ((scopes & (syntax::scope::docs | syntax::scope::sample)) != 0) break;
      if ((is_host && (scopes & syntax::scope::string) == 0) || !matches.admits(keyword)) break;
      matches.report(keyword, Code::uncertain,
                     fmt::format("{} may be the renamed parameter: the call is {}",
                                 in_quotes(keyword.of(text)),
                                 is_host ? "inside a string" : "not in a Python file"));
    }
  }
}

}  // namespace rewright::lang::python
