#include "commit/record.h"
#include "rewright/text/path.h"
#include "testing/fuzz.h"

namespace rewright::testing {

void fuzz(std::string_view input) {
  // Sealed, or hardly any input would get past the checksum.
  for (const std::string& bytes :
       {std::string(input), commit::seal(input, 1), commit::seal(input, 2)}) {
    commit::Record record;
    try {
      record = commit::decode(bytes);
    } catch (const Error&) {
      continue;
    }
    must_hold(commit::decode(commit::encode(record)) == record);
    for (const commit::Entry& entry : record.entries) {
      for (const std::string& path :
           {entry.is_new() ? entry.new_path : entry.path, entry.new_path}) {
        must_hold(normalize_path(path) == path && !leaves_root(path));
        must_hold(("/" + path + "/").find("/.git/") == std::string::npos);
      }
      if (entry.after.size < 4096) entry.reverse.apply(std::string(entry.after.size, 'x'));
    }
  }
}

}  // namespace rewright::testing
