#pragma once

#include <string>
#include <vector>

#include "rewright/spec/program.h"
#include "rewright/text/glob.h"

namespace rewright::spec {

/// What a project tells codespell to leave alone.
struct CodespellSettings {
  std::vector<std::string> ignored_words;
  GlobList skipped;
  std::vector<std::string> unheeded;  ///< Other keys that make codespell report less.
};

FileSource files_in(const std::string& directory);

/// Reads pyproject.toml, setup.cfg and .codespellrc. As in codespell, a key of a
/// later file replaces that of an earlier one. Throws Error.
CodespellSettings read_codespell_settings(const FileSource& read_file);

}  // namespace rewright::spec
