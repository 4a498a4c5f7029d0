#include "lang/python/sphinx.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

/// `function` for `py:function` and `autofunction`.
std::string_view plain_kind(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  return name.substr(name.starts_with("auto") ? 4 : 0);
}

}  // namespace

SphinxModules::SphinxModules(const syntax::Document& document) : text_(document.text()) {
  if (text_.find("module::") == text_.npos && text_.find("module}") == text_.npos) return;
  const auto add_name = [&](Span name) {
    names_.push_back(name.begin + (byte_at(text_, name.begin) == '~' ? 1 : 0));
  };
  for (const syntax::Directive& directive : document.markup().directives) {
    const std::string_view kind = plain_kind(directive.name.of(text_));
    if (kind.ends_with("module")) modules_.push_back(directive.argument);
    if (is_among(
            kind,
            "function class method classmethod staticmethod attribute data exception decorator")) {
      add_name(directive.argument);
    }
    if (kind == "summary") std::ranges::for_each(directive.entries, add_name);
  }
  for (const syntax::Role& role : document.markup().roles) {
    if (is_among(plain_kind(role.name.of(text_)), "func class meth attr data const exc obj")) {
      add_name(role.target);
    }
  }
  std::ranges::sort(names_);
}

std::string_view SphinxModules::module_for(Span name) const {
  const auto after = std::ranges::upper_bound(modules_, name.begin, {}, &Span::end);
  if (after == modules_.begin() || !std::ranges::binary_search(names_, name.begin)) return {};
  return (after - 1)->of(text_);
}

}  // namespace rewright::lang::python
