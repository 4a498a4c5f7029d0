#include "rewright/plan/plan.h"

#include "rewright/text/error.h"

namespace rewright::plan {

size_t Plan::edit_count() const {
  size_t count = 0;
  for (const RuleTally& rule : rules) count += rule.edits;
  return count;
}

size_t Plan::unfixed_count() const {
  size_t count = 0;
  for (const RuleTally& rule : rules) count += rule.unfixed;
  return count;
}

std::string_view read_unchanged(const std::string& path, const tree::Fingerprint& before,
                                tree::Reader& reader) {
  const tree::Reader::Content content = reader.read(path, before.size);
  if (content.status != tree::Reader::Status::read || tree::fingerprint(content.bytes) != before) {
    fail("{}: the file changed while rewright was running\n  help: run it again", path);
  }
  return content.bytes;
}

std::string_view read_original(const Change& change, tree::Reader& reader) {
  return change.is_new ? "" : read_unchanged(change.path, change.before, reader);
}

}  // namespace rewright::plan
