#include "rewright/text/glob.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <vector>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span.h"
#include "text/glob_pattern.h"

namespace rewright {
namespace {

/// From the last dot on. Unlike extension(), it counts a leading dot, as `*.x` does.
std::string_view from_last_dot(std::string_view name) {
  return name.substr(std::min(name.rfind('.'), name.size()));
}

/// The offsets of the braces and the commas of one `{a,b}` that holds no other such list; empty
/// when there is none. Braces without a comma, as in `{{name}}`, are plain characters.
std::vector<size_t> innermost_brace_list(std::string_view pattern) {
  std::vector<std::vector<size_t>> open;
  for (size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    if (c == '\\') {
      ++at;
    } else if (c == '[') {
      at = std::min(pattern.find(']', at + 2), pattern.size());
    } else if (c == '{') {
      open.push_back({at});
    } else if (is_one_of(c, ",}") && !open.empty()) {
      open.back().push_back(at);
      if (c == ',') continue;
      if (open.back().size() > 2) return open.back();
      open.pop_back();
    }
  }
  return {};
}

/// One pattern for each choice from each `{a,b}`. Their order does not matter, since all or none
/// of them negate.
std::set<std::string> expand_braces(std::string_view pattern) {
  constexpr size_t most_patterns = 4096;
  std::set<std::string> expanded;
  std::set<std::string> seen = {std::string(pattern)};
  for (std::vector<std::string> waiting = {std::string(pattern)}; !waiting.empty();) {
    const std::string next = std::move(waiting.back());
    waiting.pop_back();
    const std::vector<size_t> marks = innermost_brace_list(next);
    if (marks.empty()) expanded.insert(next);
    for (size_t index = 1; index < marks.size(); ++index) {
      std::string choice = next;
      choice.replace(marks.front(), marks.back() + 1 - marks.front(),
                     Span{marks[index - 1] + 1, marks[index]}.of(next));
      if (seen.insert(choice).second) waiting.push_back(std::move(choice));
    }
    if (seen.size() > most_patterns) {
      fail("the lists in the glob {} allow too many choices; use a wildcard", in_quotes(pattern));
    }
  }
  return expanded;
}

}  // namespace

/// Patterns are numbered from 1, and filed under what a path must have in order to match them,
/// so that most are never tried.
struct GlobList::Patterns {
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  using Numbers = std::vector<size_t>;
  using Index = std::unordered_map<std::string, Numbers, Hash, std::equal_to<>>;

  std::vector<GlobPattern> all;
  Index by_path;
  Index by_name;
  Index by_extension;
  Numbers others;
  size_t last_negation = 0;
  bool only_negates = true;

  void add(GlobPattern added) {
    const GlobPattern& pattern = all.emplace_back(std::move(added));
    numbers_for(pattern).push_back(all.size());
    if (pattern.negates()) last_negation = all.size();
    only_negates = only_negates && pattern.negates();
  }

  Numbers& numbers_for(const GlobPattern& pattern) {
    if (const std::string path = pattern.only_path(); !path.empty()) return by_path[path];
    if (!pattern.only_name().empty()) return by_name[std::string(pattern.only_name())];
    const std::string_view suffix = from_last_dot(pattern.ending());
    return suffix.empty() ? others : by_extension[std::string(suffix)];
  }

  /// The last pattern that matches, or `best` when none after that does.
  size_t last_match(std::string_view path, bool is_directory, size_t best = 0) const {
    const std::string_view name = file_name(path);
    const auto try_each = [&](const Numbers& numbers) {
      for (auto number = numbers.rbegin(); number != numbers.rend() && *number > best; ++number) {
        if (all[*number - 1].matches(path, name, is_directory)) best = *number;
      }
    };
    const auto try_under = [&](const Index& index, std::string_view key) {
      if (index.empty()) return;
      if (const auto found = index.find(key); found != index.end()) try_each(found->second);
    };
    try_under(by_path, path);
    try_under(by_name, name);
    try_under(by_extension, from_last_dot(name));
    try_each(others);
    return best;
  }

  /// The last pattern that matches a path or a directory above it.
  size_t last_match_on_way(std::string_view path, bool is_directory) const {
    size_t best = 0;
    for (; !path.empty() && best < all.size(); is_directory = true) {
      best = last_match(path, is_directory, best);
      const size_t slash = path.rfind('/');
      path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
    return best;
  }

  std::optional<bool> verdict_of(size_t number) const {
    if (number == 0) return std::nullopt;
    return !all[number - 1].negates();
  }
};

GlobList::Patterns& GlobList::unshared() {
  if (!patterns_) patterns_ = std::make_shared<Patterns>();
  if (patterns_.use_count() > 1) patterns_ = std::make_shared<Patterns>(*patterns_);
  return *patterns_;
}

void GlobList::add(std::string_view pattern) {
  for (std::string line : expand_braces(pattern)) {
    if (line.starts_with('!') && !pattern.starts_with('!')) line.insert(0, "\\");
    // Shells complete paths as ./name, which can only mean the anchored /name.
    const size_t start = line.starts_with('!') ? 1 : 0;
    if (line.compare(start, 2, "./") == 0) line.erase(start, 1);

    GlobPattern compiled(line);
    if (!compiled.flaw().empty()) {
      fail("the glob {} can never match: {}; globs have .gitignore syntax and start from the root",
           in_quotes(pattern), compiled.flaw());
    }
    unshared().add(std::move(compiled));
  }
}

void GlobList::add_lines(std::string_view lines) {
  if (lines.starts_with("\xEF\xBB\xBF")) lines.remove_prefix(3);
  for (std::string_view line : split_lines(lines)) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.empty() || line.starts_with('#')) continue;
    GlobPattern compiled(line.substr(0, line.find('\0')));
    if (compiled.flaw().empty()) unshared().add(std::move(compiled));
  }
}

bool GlobList::empty() const { return !patterns_; }

std::optional<bool> GlobList::verdict(std::string_view path, bool is_directory) const {
  if (empty()) return std::nullopt;
  return patterns_->verdict_of(patterns_->last_match(path, is_directory));
}

bool GlobList::matches(std::string_view file) const {
  return !empty() &&
         patterns_->verdict_of(patterns_->last_match_on_way(file, false)).value_or(false);
}

bool GlobList::selects(std::string_view file) const {
  return empty() || patterns_->verdict_of(patterns_->last_match_on_way(file, false))
                        .value_or(patterns_->only_negates);
}

bool GlobList::matches_all_below(std::string_view directory) const {
  return !empty() && patterns_->last_match_on_way(directory, true) > patterns_->last_negation;
}

bool GlobList::may_select_below(std::string_view directory) const {
  if (empty()) return true;
  const size_t decider = patterns_->last_match_on_way(directory, true);
  if (patterns_->verdict_of(decider).value_or(patterns_->only_negates)) return true;
  return std::any_of(patterns_->all.begin() + static_cast<std::ptrdiff_t>(decider),
                     patterns_->all.end(), [&](const GlobPattern& pattern) {
                       return !pattern.negates() && pattern.may_touch(directory);
                     });
}

std::string escape_glob(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (is_one_of(c, "\\*?[]{},!# ")) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace rewright
