#include "rewright/finder/code.h"

namespace rewright::finder {
namespace {

struct CodeText {
  std::string_view name;
  std::string_view help;
};

CodeText text_of(Code code) {
  switch (code) {
    case Code::edit:
      return {"edit", "run `rewright apply` to make this change"};
    case Code::move:
      return {"move", "run `rewright apply` to make this move"};
    case Code::banned:
      return {"banned", "remove it, or exempt its line with a `rewright: ignore` comment"};
    case Code::uncertain:
      return {"uncertain",
              "change it by hand if it is meant, or exempt its line with a `rewright: ignore` "
              "comment"};
    case Code::unsafe_edit:
      return {"unsafe-edit", "make this change by hand"};
    case Code::excluded:
      return {"excluded",
              "widen the run's PATHs, globs or scopes to take it, or change it by hand"};
    case Code::encoding:
      return {"encoding", "convert the file to UTF-8, and run it again"};
    case Code::unparsed:
      return {"unparsed", "mend the syntax error and run it again, or change it by hand"};
    case Code::syntax_error:
      return {"syntax-error",
              "change what the rule writes, or keep it from this place; --no-check turns the "
              "check off"};
    case Code::broken_link:
      return {"broken-link", "point the link at where its target now is, or move the target too"};
    case Code::broken_import:
      return {"broken-import", "point it at where its target now is, or move the target too"};
    case Code::git_state:
      return {"git-state",
              "change .gitignore or .gitattributes to fit, or choose another destination"};
    case Code::raw_notebook:
      return {"raw-notebook",
              R"(write the text as the cell shows it, or add "languages": {"*.ipynb": "json"})"};
  }
  return {};
}

}  // namespace

std::string_view name_of(Code code) { return text_of(code).name; }

std::string_view help_for(Code code) { return text_of(code).help; }

}  // namespace rewright::finder
