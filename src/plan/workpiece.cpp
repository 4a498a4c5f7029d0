#include "plan/workpiece.h"

namespace rewright::plan {
namespace {

bool keeps_size(const EditSet& edits) {
  size_t removed = 0;
  size_t written = 0;
  for (const Edit& edit : edits) {
    removed += edit.span.size();
    written += edit.text.size();
  }
  return removed == written;
}

}  // namespace

std::string_view Workpiece::text() {
  if (!item_.draft || item_.draft->text_edits.empty()) return file_.text();
  if (!edited_) edited_ = item_.draft->text_edits.apply(file_.text());
  return *edited_;
}

const syntax::Document& Workpiece::document(const syntax::Language* chosen) {
  if (document_ && document_language_ == chosen) return *document_;
  document_language_ = chosen;
  return chosen != nullptr ? document_.emplace(item_.path(), text(), chosen)
                           : document_.emplace(item_.path(), text());
}

mend::Revision Workpiece::revision() {
  static const EditSet no_edits;
  const Draft* draft = item_.draft.get();
  const syntax::Document& after = document(draft != nullptr ? draft->chosen_language : nullptr);
  if (!original_) original_.emplace(item_.entry.path, file_.text(), after.language());
  return {*original_, draft != nullptr ? draft->text_edits : no_edits, after};
}

void Workpiece::pin() {
  if (!draft().before) draft().before = tree::fingerprint(bytes_);
}

void Workpiece::edit(const EditSet& edits) {
  if (edits.empty()) return;
  EditSet& all = draft().text_edits;
  all = all.empty() ? edits : all.then(edits, text());
  ++draft().edit_rounds;
  document_.reset();
  edited_.reset();
  has_new_edits_ = true;
}

void Workpiece::finish() {
  if (!has_new_edits_) return;
  // Rules may undo each other.
  const EditSet& edits = draft().text_edits;
  const bool is_unchanged = keeps_size(edits) && text() == file_.text();
  draft().byte_edits = is_unchanged ? EditSet() : file_.encode(edits);
}

}  // namespace rewright::plan
