#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rewright/plan/plan.h"
#include "rewright/report/style.h"

namespace rewright::report {

/// Takes output piece by piece, and throws to stop it.
using Sink = std::function<void(std::string_view)>;

struct DiffOptions {
  size_t context = 3;
  std::string path_prefix;  ///< The directory from the top of the work tree to the root.
  unsigned threads = 1;
  Style style;  ///< For a person it is no longer an exact patch.
};

/// Writes a patch that `git apply` and GNU `patch -p1` take. Throws Error when a file has changed.
void write_diff(const plan::Plan& plan, const tree::Tree& tree, const DiffOptions& options,
                const Sink& sink);

/// Only the hunks, for one file.
std::string hunks_text(std::string_view original, const EditSet& edits, const DiffOptions& options);

}  // namespace rewright::report
