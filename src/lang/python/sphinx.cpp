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
  const auto add_name = [&](Span name, bool is_top_level) {
    names_.emplace(name.begin + (byte_at(text_, name.begin) == '~' ? 1 : 0), is_top_level);
  };
  for (const syntax::Directive& directive : document.markup().directives) {
    const std::string_view kind = plain_kind(directive.name.of(text_));
    if (kind.ends_with("module")) modules_.push_back(directive.argument);
    if (is_among(
            kind,
            "function class method classmethod staticmethod attribute data exception decorator")) {
      add_name(directive.argument, false);
    }
    if (is_among(kind, "class exception")) {
      const size_t begin = directive.argument.begin;
      const size_t end =
          skip_while(text_, begin, [](char c) { return is_name_byte(c) || c == '.'; });
      const size_t outer = class_at(begin);
      std::string name(Span{begin, end}.of(text_));
      if (outer != 0 && !index::dotted::has_parent(name))
        name = index::dotted::join(classes_[outer - 1].name, name);
      classes_.push_back({std::move(name), {end, end_of_body(text_, begin)}, outer});
    }
    if (kind != "summary") continue;
    for (const Span entry : directive.entries) add_name(entry, false);
  }
  for (const syntax::Role& role : document.markup().roles) {
    const std::string_view kind = plain_kind(role.name.of(text_));
    if (is_among(kind, "func class meth attr data const exc obj") &&
        may_name_python(role.name.of(text_)))
      add_name(role.target, is_among(kind, "func data class exc"));
  }
}

bool SphinxNames::starts_at(size_t offset) const { return names_.contains(offset); }

bool SphinxNames::is_top_level_at(size_t offset) const { return names_.at(offset); }

size_t SphinxNames::class_at(size_t offset) const {
  const auto later = std::ranges::upper_bound(classes_, offset, {},
                                              [](const Class& each) { return each.body.begin; });
  auto number = static_cast<size_t>(later - classes_.begin());
  while (number != 0 && classes_[number - 1].body.end <= offset)
    number = classes_[number - 1].outer;
  return number;
}

std::vector<std::string> SphinxNames::prefixes_at(size_t offset) const {
  const auto after = std::ranges::upper_bound(modules_, offset, {}, &Span::end);
  const std::string_view module = after == modules_.begin() ? "" : (after - 1)->of(text_);
  std::vector<std::string> prefixes;
  if (const size_t number = class_at(offset); number != 0) {
    const std::string& name = classes_[number - 1].name;
    if (!module.empty()) prefixes.push_back(index::dotted::join(module, name));
    if (index::dotted::has_parent(name)) prefixes.push_back(name);
  }
  if (!module.empty())
    prefixes.emplace(is_top_level_at(offset) ? prefixes.begin() : prefixes.end(), module);
  return prefixes;
}

bool may_name_python(std::string_view role) {
  if (role.starts_with("external")) role.remove_prefix(role.find(':') + 1);
  if (is_one_of(':', role)) return role.starts_with("py:");
  return !is_among(role, "ref numref doc term option envvar file program command download math");
}

}  // namespace rewright::lang::python
