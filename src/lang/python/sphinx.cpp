#include "lang/python/sphinx.h"

#include <algorithm>
#include <array>

#include "lang/python/index/dotted.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

/// `function` for `py:function` and `autofunction`.
std::string_view plain_kind(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  return name.substr(name.starts_with("auto") ? 4 : 0);
}

/// The end of the lines that are indented more than the one at `offset`.
size_t end_of_body(std::string_view text, size_t offset) {
  const size_t begin = line_begin(text, offset);
  const size_t indent = skip_while(text, begin, is_blank) - begin;
  for (size_t end = line_end(text, offset);;) {
    const size_t next = skip_while(text, end, is_space);
    if (next == text.size() || next - line_begin(text, next) <= indent) return end;
    end = line_end(text, next);
  }
}

}  // namespace

SphinxNames::SphinxNames(const syntax::Document& document) : text_(document.text()) {
  const auto has = [&](std::string_view sign) { return text_.find(sign) != text_.npos; };
  if (std::ranges::none_of(std::array{"module::", "module}", "class::", ":`"}, has)) return;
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
    if (is_among(kind, "class exception")) {
      const size_t begin = directive.argument.begin;
      const size_t end =
          skip_while(text_, begin, [](char c) { return is_name_byte(c) || c == '.'; });
      classes_.push_back({{begin, end}, end_of_body(text_, begin)});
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

bool SphinxNames::starts_at(size_t offset) const {
  return std::ranges::binary_search(names_, offset);
}

std::vector<std::string> SphinxNames::prefixes_at(size_t offset) const {
  const auto after = std::ranges::upper_bound(modules_, offset, {}, &Span::end);
  const std::string_view module = after == modules_.begin() ? "" : (after - 1)->of(text_);
  std::vector<std::string> prefixes;
  const auto later = std::ranges::upper_bound(classes_, offset, {},
                                              [](const Class& each) { return each.name.end; });
  if (later != classes_.begin() && offset < (later - 1)->end) {
    const std::string_view name = (later - 1)->name.of(text_);
    if (!module.empty()) prefixes.push_back(index::dotted::join(module, name));
    if (index::dotted::has_parent(name)) prefixes.emplace_back(name);
  }
  if (!module.empty()) prefixes.emplace_back(module);
  return prefixes;
}

}  // namespace rewright::lang::python
