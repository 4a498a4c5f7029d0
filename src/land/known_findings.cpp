#include "land/known_findings.h"

#include <algorithm>
#include <array>
#include <deque>

#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/unicode.h"

namespace rewright::land {
namespace {

/// The ways to know a finding again, the surest first: by its line and those around it, by its
/// line, by the text before it in the line, and by the text after it. An empty one fits nothing.
using Marks = std::array<std::string, 4>;

std::vector<Marks> marks_of(const plan::FileFindings& file, tree::Reader& reader) {
  constexpr size_t reach = 200;
  const DecodedText decoded(reader.read(file.path, SIZE_MAX).bytes);
  const std::vector<std::string_view> lines = split_lines(decoded.text());
  const auto line_at = [&](size_t number) {
    return number - 1 < lines.size() ? lines[number - 1] : std::string_view();
  };
  std::vector<Marks> all;
  Position cursor;
  size_t offset = 0;
  for (const plan::Finding& finding : file.findings) {
    const std::string_view line = line_at(finding.begin.line);
    if (finding.begin.line != cursor.line || finding.begin < cursor) {
      cursor = {finding.begin.line, 1};
      offset = 0;
    }
    for (; cursor.column < finding.begin.column; ++cursor.column) {
      offset += character_at(line, offset).size;
    }
    const std::string_view before = trim(Span{offset - std::min(offset, reach), offset}.of(line));
    const std::string_view after =
        trim(line.substr(std::min(offset + finding.old_text.size(), line.size()), reach));
    const std::string what =
        fmt::format("{} {} {}\n", finding.rule, name_of(finding.code), finding.old_text);
    const std::string in_line = fmt::format("{}{}\n{}\n", what, before, after);
    const auto by_half = [&](std::string_view half) {
      return std::ranges::any_of(half, is_name_byte) ? what + std::string(half) : "";
    };
    all.push_back({fmt::format("{}{}\n{}", in_line, line_at(cursor.line - 1).substr(0, reach),
                               line_at(cursor.line + 1).substr(0, reach)),
                   in_line, by_half(before), by_half(after)});
  }
  return all;
}

/// Each old finding stands for one present one at most.
std::vector<bool> which_are_known(const std::vector<Marks>& present,
                                  const std::vector<Marks>& old) {
  std::vector<bool> is_known(present.size());
  std::vector<bool> is_taken(old.size());
  for (size_t way = 0; way < std::tuple_size_v<Marks>; ++way) {
    std::map<std::string_view, std::deque<size_t>> untaken;
    for (size_t index = 0; index < old.size(); ++index) {
      if (!is_taken[index] && !old[index][way].empty()) untaken[old[index][way]].push_back(index);
    }
    for (size_t index = 0; index < present.size(); ++index) {
      const auto same = untaken.find(present[index][way]);
      if (is_known[index] || same == untaken.end() || same->second.empty()) continue;
      is_known[index] = is_taken[same->second.front()] = true;
      same->second.pop_front();
    }
  }
  return is_known;
}

void count_anew(plan::Plan& plan) {
  for (plan::RuleTally& rule : plan.rules) rule = {rule.id, rule.message};
  for (const plan::FileFindings& file : plan.findings) {
    std::set<size_t> rules;
    for (const plan::Finding& finding : file.findings) {
      plan::RuleTally& rule = plan.rules[finding.rule];
      ++rule.matches;
      ++(finding.new_text ? rule.edits : rule.unfixed);
      if (rules.insert(finding.rule).second) ++rule.files;
    }
  }
}

}  // namespace

void drop_known_findings(plan::Plan& plan, const tree::Tree& tree, const StoredPlan& earlier,
                         const std::map<std::string, std::string>& old_paths) {
  const std::unique_ptr<tree::Reader> reader = tree.reader();
  const std::unique_ptr<tree::Reader> old_reader = earlier.tree->reader();
  const std::vector<plan::FileFindings>& old_files = earlier.plan.findings;
  for (plan::FileFindings& file : plan.findings) {
    const auto renamed = old_paths.find(file.path);
    const std::string& path = renamed != old_paths.end() ? renamed->second : file.path;
    const auto old = std::ranges::lower_bound(old_files, path, {}, &plan::FileFindings::path);
    if (old == old_files.end() || old->path != path) continue;
    const std::vector<bool> is_known =
        which_are_known(marks_of(file, *reader), marks_of(*old, *old_reader));
    const plan::Finding* const first = file.findings.data();
    std::erase_if(file.findings,
                  [&](const plan::Finding& each) { return is_known[&each - first]; });
  }
  std::erase_if(plan.findings, [](const auto& file) { return file.findings.empty(); });
  count_anew(plan);
}

}  // namespace rewright::land
