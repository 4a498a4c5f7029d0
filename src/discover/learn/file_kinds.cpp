#include "discover/learn/file_kinds.h"

#include <algorithm>

#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/glob.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::discover::learning {

std::string_view kept_part_of(std::string_view path) {
  static const GlobList kept = [] {
    GlobList globs;
    globs.add("{CHANGE*LOG,Change[Ll]og,changelog,CHANGES,HISTORY,NEWS}{,.md,.rst,.txt,.adoc}");
    globs.add(
        "{[Cc]hanges,[Hh]istory,[Nn]ews,RELEASES,RELEASE*NOTES*,[Rr]elease*[Nn]otes*}.{md,rst,txt,"
        "adoc}");
    globs.add(
        "{vendor,vendored,_vendor,third_party,third-party,3rdparty,deps,Godeps,extern,node_modules}"
        "/");
    globs.add(
        "**/{releases,relnotes,changes,changelog,changelogs,news,announce}/**/"
        "*.{md,mdx,rst,txt,adoc}");
    globs.add("{*.min.js,*.min.css,*.patch,*.diff,*.lock,*-lock.json,*-lock.yaml,go.sum}");
    return globs;
  }();
  for (size_t end = 0; end != path.npos;) {
    end = path.find('/', end + 1);
    if (kept.verdict(path.substr(0, end), end != path.npos).value_or(false))
      return path.substr(0, end);
  }
  return "";
}

bool is_for_tests(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view name) {
    return is_among(name, "test tests testing __tests__ spec");
  });
}

bool looks_generated(std::string_view text) {
  static const match::Regex words(
      R"((?im)^\W*(this file (is|was|has been) )?(auto-?|automatically )?generated( by| from| with|:)|^\W.*\bdo not (edit|modify)\b)");
  size_t end = 0;
  for (int line = 0; line < 20 && end < text.size(); ++line) end = line_end(text, end) + 1;
  return words.is_found_in(text.substr(0, end));
}

}  // namespace rewright::discover::learning
