#pragma once

#include <memory>
#include <optional>
#include <string>

#include "plan/planned_tree.h"
#include "rewright/mend/revision.h"
#include "rewright/text/encoding.h"

namespace rewright::plan {

/// A file while a pass works on it: its bytes, its text as edited so far, and its draft.
class Workpiece {
 public:
  /// Both outlive this.
  Workpiece(Item& item, std::string_view bytes) : item_(item), bytes_(bytes), file_(bytes) {}

  const Item& item() const { return item_; }
  const DecodedText& file() const { return file_; }
  /// Made when there is first something to note.
  Draft& draft() { return item_.ensure_draft(); }

  /// Made on first need, which after a file's last edit is seldom.
  std::string_view text();
  bool is_unicode() const { return file_.encoding() != Encoding::legacy; }
  /// `chosen` overrides the language that the file's name implies.
  const syntax::Document& document(const syntax::Language* chosen);
  /// From the file on disk to text(). It is good until the next edit.
  mend::Revision revision();

  /// Ties the draft to the bytes that were read. Any edit or finding needs that.
  void pin();
  void edit(const EditSet& edits);
  /// Brings the draft's edits to the bytes up to date.
  void finish();

 private:
  Item& item_;
  std::string_view bytes_;
  DecodedText file_;
  std::optional<std::string> edited_;
  std::optional<syntax::Document> original_;
  std::optional<syntax::Document> document_;
  const syntax::Language* document_language_ = nullptr;
  bool has_new_edits_ = false;
};

}  // namespace rewright::plan
