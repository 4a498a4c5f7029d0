#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rewright/report/text.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"

namespace rewright::report {
namespace {

struct StatRow {
  std::string name;
  size_t edits = 0;
  std::string detail;
};

StatRow row_of(const plan::Plan& plan, const plan::Change& change, const TextOptions& options) {
  StatRow row{options.show_path(change.path)};
  if (change.is_new) row.name += " (new)";
  if (change.moves()) row.name += " => " + options.show_path(change.new_path);

  std::map<size_t, size_t> by_rule;
  const auto file =
      std::ranges::lower_bound(plan.findings, change.path, {}, &plan::FileFindings::path);
  if (file != plan.findings.end() && file->path == change.path) {
    for (const plan::Finding& finding : file->findings) {
      if (finding.new_text) ++by_rule[finding.rule];
    }
  }
  std::vector<std::string> parts;
  for (const auto& [rule, edits] : by_rule) {
    row.edits += edits;
    parts.push_back(fmt::format("{} {}", plan.rules[rule].id, edits));
  }
  row.detail = join(parts, ", ");
  return row;
}

void write_stat_rows(const std::vector<StatRow>& rows, const Style& style, const Sink& sink) {
  constexpr size_t widest = 60;
  size_t name_width = 0;
  size_t most_edits = 0;
  for (const StatRow& row : rows) {
    name_width = std::max(name_width, std::min(display_width(printable(row.name)), widest));
    most_edits = std::max(most_edits, row.edits);
  }
  for (const StatRow& row : rows) {
    std::string name = printable(row.name);
    name.append(name_width - std::min(display_width(name), name_width), ' ');
    const std::string edits = fmt::format("{:>{}}", row.edits, std::to_string(most_edits).size());
    sink(fmt::format(" {} | {}{}{}\n", name, style.paint(ink::added, edits),
                     row.detail.empty() ? "" : "  ",
                     style.paint(ink::faint, printable(row.detail))));
  }
}

}  // namespace

void write_stat(const plan::Plan& plan, const TextOptions& options, const Sink& sink) {
  if (plan.changes.empty()) return;
  std::vector<StatRow> files;
  for (const plan::Change& change : plan.changes) files.push_back(row_of(plan, change, options));
  write_stat_rows(files, options.style, sink);

  std::vector<StatRow> rules;
  for (const plan::RuleTally& rule : plan.rules) {
    if (rule.edits > 0) rules.push_back({rule.id, rule.edits, "in " + counted(rule.files, "file")});
  }
  sink("\n");
  write_stat_rows(rules, options.style, sink);
}

}  // namespace rewright::report
