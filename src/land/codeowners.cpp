#include "land/codeowners.h"

#include <algorithm>
#include <optional>

#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/lines.h"

namespace rewright::land {
namespace {

std::vector<std::string> owners_in(std::string_view text) {
  std::vector<std::string> owners;
  for (size_t at = 0; (at = skip_while(text, at, is_space)) < text.size() && text[at] != '#';) {
    const size_t end = skip_while(text, at, [](char c) { return !is_space(c); });
    const std::string_view word = Span{at, end}.of(text);
    if (is_one_of('@', word)) owners.push_back(ascii_lowercase(word));
    at = end;
  }
  return owners;
}

struct SectionHeading {
  std::string name;
  std::vector<std::string> default_owners;
};

/// Such as `^[Docs][2] @writers`.
std::optional<SectionHeading> section_heading(std::string_view line) {
  if (line.starts_with('^')) line.remove_prefix(1);
  const size_t close = line.find(']');
  if (!line.starts_with('[') || close == line.npos) return std::nullopt;
  size_t end = close + 1;
  if (byte_at(line, end) == '[') end = skip_while(line, end + 1, is_digit) + 1;
  if (end < line.size() && !is_space(line[end])) return std::nullopt;
  return SectionHeading{ascii_lowercase(Span{1, close}.of(line)),
                        owners_in(line.substr(std::min(end, line.size())))};
}

/// In .gitignore syntax. GitHub has no classes of characters, and GitLab anchors only by a slash.
std::string as_ignore_pattern(std::string_view written, bool is_gitlab) {
  std::string pattern = is_gitlab && !written.starts_with('/') ? "**/" : "";
  for (size_t at = 0; at < written.size(); ++at) {
    if (written[at] == '\\' && at + 1 < written.size()) {
      pattern += written[at++];
    } else if (!is_gitlab && is_one_of(written[at], "[]!")) {
      pattern += '\\';
    }
    pattern += written[at];
  }
  return pattern;
}

}  // namespace

CodeOwners::CodeOwners(std::string_view place, std::string_view bytes) {
  const DecodedText decoded(bytes);
  const std::string text = decoded.for_display(decoded.text());
  std::vector<std::string_view> lines = split_lines(text);
  for (std::string_view& line : lines) line = trim(line);
  const bool is_gitlab = place.starts_with(".gitlab/") || std::ranges::any_of(lines, [](auto line) {
                           return section_heading(line).has_value();
                         });

  SectionHeading section;
  for (std::string_view line : lines) {
    if (line.empty() || line.starts_with('#')) continue;
    if (auto heading = section_heading(line)) {
      section = std::move(*heading);
      continue;
    }
    Line& entry = sections_[section.name].emplace_back();
    entry.is_exclusion = is_gitlab && line.starts_with('!');
    if (entry.is_exclusion) line.remove_prefix(1);
    size_t end = 0;
    while (end < line.size() && !is_space(line[end])) end += line[end] == '\\' ? 2 : 1;
    const std::string_view written = line.substr(0, end);
    entry.pattern.add_lines(as_ignore_pattern(written, is_gitlab));
    entry.reaches_below = !written.ends_with("/*");
    entry.owners = owners_in(line.substr(written.size()));
    if (entry.owners.empty()) entry.owners = section.default_owners;
  }
}

std::set<std::string> CodeOwners::of(std::string_view path) const {
  std::set<std::string> owners;
  for (const auto& [name, lines] : sections_) {
    const Line* last = nullptr;
    for (const Line& line : lines) {
      const bool fits = line.reaches_below ? line.pattern.matches(path)
                                           : line.pattern.verdict(path, false).has_value();
      // An exclusion holds for the rest of its section.
      if (fits && (last == nullptr || !last->is_exclusion)) last = &line;
    }
    if (last != nullptr && !last->is_exclusion)
      owners.insert(last->owners.begin(), last->owners.end());
  }
  return owners;
}

}  // namespace rewright::land
