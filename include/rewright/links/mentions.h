#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rewright/text/span.h"

// Paths in text that no syntax marks: prose, comments, scripts and configuration.
namespace rewright::links {

struct Mention {
  /// What stands before the path.
  enum class Lead : uint8_t {
    nothing,
    dot,            ///< `./`
    slash,          ///< `/`, or the `//` of a Bazel label.
    root_variable,  ///< `$(srctree)/`, `${CMAKE_SOURCE_DIR}/` and their like.
    variable,       ///< Any other `$name/`.
  };

  Span path;  ///< Without the lead, and without the punctuation of the sentence.
  Lead lead = Lead::nothing;
  bool is_pattern = false;  ///< A wildcard or a variable follows.
};

/// The mention whose path starts with `start`. Nothing when `start` is part of a longer name, lies
/// below another folder, or stands in a URL.
std::optional<Mention> mention_starting_with(std::string_view text, Span start);

/// The whole run of names, dots and slashes that holds `offset`, less the sentence's full stop.
Span path_around(std::string_view text, size_t offset);

bool is_in_url(std::string_view text, size_t offset);

/// True for a path that needs no quoting in a shell, a makefile or a string.
bool is_plain_path(std::string_view path);

/// True for a file that lists its neighbours by name: a makefile, `BUILD`, `setup.py`...
bool is_build_file(std::string_view path);
/// True for a file of path patterns, such as `.gitignore` or `CODEOWNERS`.
bool is_pattern_file(std::string_view path);

}  // namespace rewright::links
