#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang::build_files {

enum class Tool : uint8_t { cmake, make, meson, bazel };

/// For a file whose names start at its own folder. A fragment's start where it is included.
std::optional<Tool> tool_of(std::string_view path);

/// In a Makefile, with the lines that it continues.
std::string_view statement_before(std::string_view text, size_t offset);

/// A word of a build file that may name something from the file's folder.
struct Name {
  enum class Role : uint8_t {
    any,        ///< Without a dot or a slash it is more likely a target.
    folder,     ///< As after `-I`.
    target,     ///< Of a rule, or a command. It may have the name of a folder.
    subfolder,  ///< One with a build file of its own, which must lie below this one.
    sources,    ///< A folder whose sources are all compiled.
    module,     ///< CMake looks for `NAME.cmake` in the folders of its module path.
  };

  Span span;  ///< With any wildcards, and without a variable for the folder.
  Role role = Role::any;
};

/// In order. Comments have none.
std::vector<Name> names_in(const syntax::Document& file, Tool tool);

}  // namespace rewright::lang::build_files
