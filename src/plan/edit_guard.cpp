#include "plan/edit_guard.h"

#include <algorithm>

#include "rewright/git/conversion.h"
#include "rewright/text/escape.h"
#include "rewright/tree/file_marks.h"

namespace rewright::plan {

void FileNotes::add(Note note, const std::string& path) {
  const std::lock_guard lock(mutex_);
  paths_[note].insert(path);
}

void FileNotes::count_tails(const std::string& rule_id, const std::string& path, size_t count) {
  const std::lock_guard lock(mutex_);
  tails_[rule_id][path] = count;
}

void FileNotes::add_to(Plan& plan) const {
  for (const auto& [rule_id, counts] : tails_) {
    Notice notice;
    size_t total = 0;
    for (const auto& [path, count] : counts) {
      notice.paths.push_back(path);
      total += count;
    }
    notice.message = fmt::format(R"({} has {} in a member or a definition, which "as" would leave)",
                                 rule_id, counted(total, "match", "matches"));
    plan.notices.push_back(std::move(notice));
  }
  const auto is_untouched = [&](const std::string& path) {
    const auto change = std::ranges::lower_bound(plan.changes, path, {}, &Change::path);
    return change == plan.changes.end() || change->path != path || change->edits.empty();
  };
  for (const auto& [note, noted] : paths_) {
    std::vector<std::string> paths(noted.begin(), noted.end());
    if (note == Note::generated || note == Note::filtered) std::erase_if(paths, is_untouched);
    if (paths.empty()) continue;
    const size_t count = paths.size();
    std::string message;
    switch (note) {
      case Note::generated:
        message = "the edits reach " + counted(count, "generated or vendored file") +
                  ", which --skip-generated would leave";
        break;
      case Note::generated_and_left:
        message = "--skip-generated leaves " + counted(count, "file") + " with a match";
        break;
      case Note::filtered:
        message = "`git apply` may refuse the diff of " + counted(count, "file") +
                  " that git stores through a filter";
        break;
      case Note::absent:
        message = "links cannot be mended or checked in what this sparse checkout lacks, such as";
        break;
      case Note::no_import:
        message = "no import is added to " + counted(count, "edited file") +
                  " in a language that the rule has none for";
        break;
      case Note::not_unicode:
        message = "text beyond ASCII may be missed in " +
                  counted(count, "file that is not Unicode", "files that are not Unicode");
        break;
    }
    plan.notices.push_back({std::move(message), std::move(paths)});
  }
}

void EditGuard::look_up(std::string_view text) {
  using Note = FileNotes::Note;
  is_known_ = true;
  const git::FileAttributes attributes = tree_.attributes(entry_.path);
  encoding_ = attributes.encoding;
  if (tree::is_lfs_pointer(text)) {
    skip_reason_ = "it is a Git LFS pointer";
  } else if (attributes.is_binary && !entry_.named) {
    skip_reason_ = "it has git's binary attribute; name it as a PATH to edit it";
  } else if (attributes.is_generated ? *attributes.is_generated
                                     : tree::has_generated_header(text)) {
    is_left_ = options_.skips_generated;
    notes_.add(is_left_ ? Note::generated_and_left : Note::generated, entry_.path);
  }
  if (!attributes.filter.empty()) notes_.add(Note::filtered, entry_.path);
}

EditGuard::Access EditGuard::admit(const rules::Rule& rule, bool must_follow, std::string_view text,
                                   std::vector<finder::Match>& matches, Draft& draft) {
  if (!is_known_) look_up(text);
  if (!skip_reason_.empty()) {
    draft.skip_reason = skip_reason_;
    return Access::none;
  }
  // A move, a rename or a mend that stops at a generated file breaks it, which must be said.
  if (is_left_) return must_follow ? Access::report : Access::none;
  size_t tails = 0;
  for (const finder::Match& match : matches) tails += match.tails;
  if (tails > 0) notes_.count_tails(rule.id, entry_.path, tails);
  if (encoding_.empty()) return Access::edit;
  for (finder::Match& match : matches) {
    if (match.kind != finder::Match::Kind::replaced) continue;
    if (git::can_encode(match.replacement, encoding_)) continue;
    match.kind = finder::Match::Kind::unfixable;
    match.code = finder::Code::encoding;
    match.note = fmt::format("{}, the file's working-tree-encoding, cannot hold {}", encoding_,
                             in_quotes(match.replacement));
  }
  return Access::edit;
}

}  // namespace rewright::plan
