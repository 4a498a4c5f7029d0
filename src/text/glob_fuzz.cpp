#include "rewright/text/error.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"
#include "testing/fuzz.h"

namespace rewright::testing {

/// A path on the first line, then an ignore file.
void fuzz(std::string_view input) {
  const std::string path = normalize_path(take_line(input));
  if (path.empty() || leaves_root(path)) return;

  GlobList globs;
  globs.add_lines(input);
  try {
    globs.add(input);
  } catch (const Error&) {
    // A mistake in a pattern is the user's to hear of.
  }
  globs.matches(path);
  globs.verdict(path, true);

  GlobList literal;
  literal.add(escape_glob(path));
  must_hold(literal.matches(path));
}

}  // namespace rewright::testing
