#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rewright/git/attributes.h"
#include "rewright/text/edit.h"

namespace rewright::git {

/// A file of the work tree as `git apply` reads it: in UTF-8 if it has a working-tree-encoding, and
/// with `$Id$` unexpanded if it has `ident`. Line ends stay, since git takes a patch with either.
class ConvertedFile {
 public:
  /// `bytes` must outlive this. Throws Error, with a reason that reads on from the file's name,
  /// when they are not in that encoding.
  ConvertedFile(std::string_view bytes, const FileAttributes& attributes);

  const std::string& text() const { return text_; }
  /// Turns edits to text() into edits to the bytes. Throws Error as above when it cannot.
  EditSet to_work_tree(const EditSet& edits) const;

 private:
  std::string_view bytes_;
  std::string encoding_;  ///< As iconv knows it, with a byte order.
  size_t bom_size_ = 0;
  std::string decoded_;
  EditSet collapsed_idents_;  ///< From `decoded_` to `text_`.
  std::string text_;
};

/// Whether a working-tree-encoding has every character of a UTF-8 text.
bool can_encode(std::string_view text, const std::string& encoding);

}  // namespace rewright::git
