#pragma once

// The ways to show code that comments and plain text borrow from other markup, or make up.

#include <optional>
#include <string_view>

#include "syntax/markup/doc_lines.h"

namespace rewright::syntax {

/// The size of a list item's bullet or number, with the space after it; else 0.
size_t bullet_size(std::string_view words);
bool looks_like_code(std::string_view words);

struct TaggedSample {
  Sample sample;
  size_t end = 0;  ///< The line after its closer.
};

/// Finds the samples that lie between an opening and a closing line. One that is never closed is
/// none, and looking for closers in vain is rationed.
class TaggedSamples {
 public:
  TaggedSamples(std::string_view text, DocLines lines)
      : text_(text), lines_(lines), allowance_(4 * lines.size() + 64) {}

  /// `<pre>`, or Javadoc's and Doxygen's blocks. `opener` is the line at `index`, or its end.
  std::optional<TaggedSample> at(size_t index, const DocLine& opener);
  /// A Markdown fence, where the same line could underline the text that it follows.
  std::optional<TaggedSample> fence_at(size_t index, bool follows_text);

 private:
  std::optional<size_t> find_line(size_t after, std::string_view part, bool at_start);

  std::string_view text_;
  DocLines lines_;
  size_t allowance_;
};

// Each of these gives the end of the sample that starts at `first`, or `first` when there is none.
// `intro` is the last line of text before it.

/// What follows JSDoc's `@example`, up to the next tag.
size_t end_of_example(std::string_view text, DocLines lines, size_t intro, size_t first);
/// Indentation also sets off lists and notes, so the block must look like code, or
/// `is_always_code`.
size_t end_of_indented_code(std::string_view text, DocLines lines, size_t intro, size_t first,
                            bool is_always_code);

}  // namespace rewright::syntax
