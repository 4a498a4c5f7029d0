#include "lang/python/private_names.h"

#include <fmt/format.h>

#include "rewright/text/escape.h"

namespace rewright::lang::python {
namespace {

std::string_view without_leading_underscores(std::string_view name) {
  return name.substr(skip_while(name, 0, [](char c) { return c == '_'; }));
}

/// The rename that changes how the private `member` of the class `owner` is spelled outside it.
const Rename* rename_behind(const Renames& renames, std::string_view owner,
                            std::string_view member) {
  for (const Rename* rename : renames.ending_in(member)) {
    const std::string_view holder = dotted::last(dotted::parent(rename->from));
    if (rename->to && without_leading_underscores(holder) == owner) return rename;
  }
  for (const std::string& name : {std::string(owner), fmt::format("_{}", owner)}) {
    for (const Rename* rename : renames.ending_in(name)) {
      if (!rename->to || rename->is_module) continue;
      if (without_leading_underscores(rename->new_leaf()) != owner) return rename;
    }
  }
  return nullptr;
}

}  // namespace

bool is_private(std::string_view name) { return name.starts_with("__") && !name.ends_with("__"); }

std::string_view enclosing_class(const index::Module& module, Id scope) {
  while (scope != 0 && module.scopes[scope].kind != index::Scope::Kind::class_body) {
    scope = module.scopes[scope].parent;
  }
  return module.scopes[scope].name;
}

void check_private_use(const Snippet& snippet, Span use, Id scope, std::string_view new_name,
                       std::string_view home) {
  if (!is_private(new_name) || is_private(snippet.module().at(use))) return;
  if (enclosing_class(snippet.module(), scope) == home) return;
  snippet.report(use, Code::unsafe_edit,
                 fmt::format("{} is a private name, which means something else inside each class",
                             in_quotes(new_name)));
}

void report_mangled_names(const Renames& renames, const syntax::Document& document,
                          Matches& matches) {
  const std::string_view text = document.text();
  for (size_t at = text.find("__"); at != std::string_view::npos; at = text.find("__", at)) {
    const Span word{skip_back_while(text, at, is_name_byte), skip_while(text, at, is_name_byte)};
    const std::string_view member = Span{at, word.end}.of(text);
    const Rename* rename = text[word.begin] == '_' && word.begin < at && is_private(member)
                               ? rename_behind(renames, Span{word.begin + 1, at}.of(text), member)
                               : nullptr;
    at = word.end;
    if (rename == nullptr || !is_python(document) || !matches.admits(word)) continue;
    if ((document.scopes().at(word.begin) & syntax::scope::docs) != 0) continue;
    matches.report(word, Code::uncertain,
                   fmt::format("this private name is made from {}, which changes", rename->from));
  }
}

}  // namespace rewright::lang::python
