#include <algorithm>
#include <set>

#include "discover/learn/generalise.h"
#include "rewright/text/ascii.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"

namespace rewright::discover::learning {
namespace {

namespace scope = syntax::scope;

/// The `_test.go` or `.spec.ts` that three or more files of the examples all end in; else empty.
std::string shared_end_of_names(const Examples& examples) {
  std::set<std::string_view> names;
  for (const Reading* example : examples) names.insert(file_name(example->page->path));
  const std::string_view first = *names.begin();
  for (size_t at = 1; names.size() >= 3 && at < first.size() - extension(first).size(); ++at) {
    const auto has_it = [&](std::string_view name) { return name.ends_with(first.substr(at)); };
    if (is_one_of(first[at], "._-") && std::ranges::all_of(names, has_it))
      return escape_glob(first.substr(at));
  }
  return "";
}

}  // namespace

void keep_to_scopes(Generalisation& found, const Examples& examples) {
  syntax::Scopes seen = scope::none;
  for (const Reading* example : examples) {
    const Span edit = example->window.from;
    for (size_t at = edit.begin - found.before;
         at < std::max(edit.end + found.after, edit.begin + 1); ++at) {
      const syntax::Scopes scopes = example->page->scopes_at(at);
      seen |= (scopes & scope::sample) != 0 ? scope::sample
              : (scopes & scope::docs) != 0 ? scope::docs
                                            : scopes;
    }
  }
  found.rule.in.clear();
  for (const std::string_view name : {"code", "string", "docs", "sample"}) {
    if ((seen & syntax::scopes_named(name).value_or(scope::none)) != 0)
      found.rule.in.emplace_back(name);
  }
  found.rule.not_in.clear();
  if ((seen & scope::sample) == 0 && ((seen & scope::docs) != 0 || found.rule.needle.empty()))
    found.rule.not_in = {"sample"};
  if (found.rule.in.size() == 4) found.rule.in.clear();
}

void keep_to_files(LearnedRule& rule, const Examples& examples) {
  // Files without an extension go by their name, and numbered ones by the rest of their path.
  const auto untyped = [&](const std::string& path) {
    const std::string stem = path.substr(0, skip_back_while(path, path.size(), is_digit));
    const bool is_numbered = std::ranges::any_of(examples, [&](const Reading* other) {
      const std::string& its = other->page->path;
      return its != path && its.starts_with(stem) &&
             skip_while(its, stem.size(), is_digit) == its.size();
    });
    return is_numbered && stem != path ? "/" + escape_glob(stem) + "[0-9]*"
                                       : escape_glob(file_name(path));
  };
  std::set<std::string> globs;
  for (const Reading* example : examples) {
    const std::string_view type = extension(example->page->path);
    globs.insert(type.empty() ? untyped(example->page->path) : "*" + escape_glob(type));
    // Sources and their headers are one language.
    if (example->page->document.has(syntax::feature::includes)) globs.insert("*.h");
  }
  if (const std::string end = shared_end_of_names(examples); !end.empty()) globs = {"*" + end};
  if (globs == std::set<std::string>{"*.h"}) globs.insert({"*.c", "*.cc", "*.cpp"});
  rule.files.assign(globs.begin(), globs.end());
}

}  // namespace rewright::discover::learning
