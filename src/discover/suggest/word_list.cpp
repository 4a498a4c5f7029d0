#include "discover/suggest/word_list.h"

#include <unistd.h>

#include <algorithm>

#include "rewright/match/word_scan.h"
#include "rewright/spec/input_file.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"

namespace rewright::discover::vocabulary {

WordList::WordList(const std::vector<std::string>& paths) {
  for (const std::string& path : paths.empty() ? system_word_lists("/usr/share/dict") : paths) {
    const auto file = spec::read_input_file(path, "word list");
    if (trim(file->text).empty()) {
      fail("{}: the word list is empty\n  help: give --words a file of one word a line", path);
    }
    for (const std::string_view line : split_lines(file->text)) {
      // Hunspell's lists have flags after a slash.
      hashes_.push_back(match::word_hash(trim(line.substr(0, line.find('/')))));
    }
  }
  std::sort(hashes_.begin(), hashes_.end());
}

bool WordList::has(std::string_view word) const {
  return std::binary_search(hashes_.begin(), hashes_.end(), match::word_hash(word));
}

std::vector<std::string> system_word_lists(const std::string& folder) {
  std::vector<std::string> paths;
  const auto add_if_present = [&](std::string path) {
    const bool is_present = access(path.c_str(), F_OK) == 0;
    if (is_present) paths.push_back(std::move(path));
    return is_present;
  };
  for (const char* variety : {"american", "british"}) {
    // The "insane" lists come last, as they hold many misspellings.
    for (const char* size : {"-huge", "-large", "", "-small", "-insane"}) {
      if (add_if_present(fmt::format("{}/{}-english{}", folder, variety, size))) break;
    }
  }
  if (paths.empty() && !add_if_present(folder + "/words")) {
    fail(
        "{}: there is no word list here\n  help: install one (on Debian, wamerican-huge and "
        "wbritish-huge), or name a file of one word a line with --words",
        folder);
  }
  return paths;
}

}  // namespace rewright::discover::vocabulary
