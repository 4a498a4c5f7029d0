#pragma once

#include <string>
#include <vector>

#include "testing/sandbox.h"

namespace rewright::testing {

/// One end-to-end case. testdata/README.md describes the format.
struct Case {
  std::string title;
  std::string transform;
  std::string run = "rewright apply -t \"$T\"";
  int exit = 0;
  bool once = false;
  bool has_bytes = false;
  bool lists_findings = true;
  Files before;
  Files after;
  std::vector<std::string> setup;
  std::vector<std::string> says;
  /// The `finding` and `skipped` directives, whole.
  std::vector<std::string> findings;
  std::vector<std::string> verify;
};

std::vector<Case> read_cases(const std::string& path);

}  // namespace rewright::testing
