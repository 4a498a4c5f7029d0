#pragma once

#include <cstdint>
#include <string_view>

namespace rewright::finder {

/// What kind of thing a finding is. Scripts rely on the names, which docs/output.md lists.
enum class Code : uint8_t {
  edit,           ///< The run makes it.
  move,           ///< The run moves the file, or points a symlink elsewhere.
  banned,         ///< A rule without `to` matched.
  uncertain,      ///< It may need the change, and only a person can tell.
  unsafe_edit,    ///< It needs the change, which would lose or damage something else.
  excluded,       ///< It needs the change, but the run may not edit it.
  encoding,       ///< The file's encoding cannot take the change.
  unparsed,       ///< The code did not parse before the run.
  syntax_error,   ///< The change gives the file one.
  broken_link,    ///< It led somewhere, and would not afterwards.
  broken_import,  ///< The same for an import or an include.
  git_state,      ///< After a move, git would ignore, see or store a file otherwise.
  raw_notebook,   ///< Only a notebook's JSON has the text, and not the cell that it spells.
};

/// Such as "syntax-error".
std::string_view name_of(Code code);
/// What a user can do about such a finding.
std::string_view help_for(Code code);

}  // namespace rewright::finder
