#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace rewright {

/// A text that users wrote for rewright to read: a transform, a dictionary, a rule's options.
struct Source {
  std::string name;
  std::string text;  ///< Empty for the command line, which has no lines to show.
};

/// A place in a Source.
struct Location {
  std::shared_ptr<const Source> source;
  size_t offset = 0;

  /// Throws Error: `name:line:column: problem`, the line with a caret, and the advice.
  [[noreturn]] void fail(std::string_view problem, std::string_view advice) const;
};

}  // namespace rewright
