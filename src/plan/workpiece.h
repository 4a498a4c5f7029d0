#pragma once

#include <memory>
#include <optional>
#include <string>

#include "plan/draft.h"
#include "plan/edit_guard.h"
#include "rewright/rules/rule.h"
#include "rewright/text/encoding.h"

namespace rewright::plan {

/// One finder of one rule.
struct Step {
  size_t rule_index = 0;
  const rules::Rule* rule = nullptr;
  std::shared_ptr<const finder::Finder> finder;
};

/// A file while a pass works on it: its bytes, its text as edited so far, and its draft.
class Workpiece {
 public:
  /// `draft` may be null, and is made when there is something to note. All three outlive this.
  Workpiece(std::string_view path, std::string_view bytes, std::unique_ptr<Draft>& draft);

  /// Made on first need, which after a file's last edit is seldom.
  std::string_view text();
  bool is_unicode() const { return file_.encoding() != Encoding::legacy; }
  /// `chosen` overrides the language that the file's name implies.
  const syntax::Document& document(const syntax::Language* chosen);

  /// Returns the edits that it made. Without `may_edit`, fixes become findings.
  EditSet run(const Step& step, bool may_edit, bool list_fixable, EditGuard& guard);
  void mend_layout(bool align, size_t wrap);
  /// Brings the draft's edits to the bytes up to date.
  void finish(bool is_last_pass);

 private:
  Draft& draft();
  void note_findings(const Step& step, const std::vector<finder::Match>& matches,
                     bool list_fixable);
  void edit(const EditSet& edits);

  std::string_view path_;
  std::string_view bytes_;
  std::unique_ptr<Draft>& draft_;
  DecodedText file_;
  std::optional<std::string> edited_;
  std::optional<syntax::Document> document_;
  const syntax::Language* document_language_ = nullptr;
  bool has_new_edits_ = false;
};

}  // namespace rewright::plan
