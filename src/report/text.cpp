#include "rewright/report/text.h"

#include <fmt/core.h>

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright::report {
namespace {

void append_lines(std::string& text, const std::vector<std::string>& lines, bool complete) {
  constexpr size_t most_lines = 20;
  const size_t shown = complete ? lines.size() : std::min(lines.size(), most_lines);
  for (size_t index = 0; index < shown; ++index) text += printable(lines[index]) + '\n';
  if (shown < lines.size()) {
    text += fmt::format("... and {} more; -v lists all\n", lines.size() - shown);
  }
}

std::string counts_text(size_t edits, size_t unfixed) {
  std::vector<std::string> parts;
  if (edits > 0 || unfixed == 0) parts.push_back(counted(edits, "edit"));
  if (unfixed > 0) parts.push_back(counted(unfixed, "finding") + " without a fix");
  return join(parts, " and ");
}

}  // namespace

void write_findings(const plan::Plan& plan,
                    const std::function<std::string(const std::string&)>& show_path,
                    const Sink& sink) {
  for (const plan::FileFindings& file : plan.findings) {
    const std::string path = printable(show_path(file.path));
    for (const plan::Finding& finding : file.findings) {
      sink(fmt::format("{}:{}:{}: {} [{}]\n", path, finding.begin.line, finding.begin.column,
                       printable(finding.message), printable(plan.rules[finding.rule].id)));
    }
  }
}

std::string summary(const plan::Plan& plan, bool complete) {
  std::vector<std::string> matched;
  std::vector<std::string> idle;
  for (const plan::RuleTally& rule : plan.rules) {
    if (rule.files == 0) {
      idle.push_back(rule.id + ": matched nothing");
    } else {
      matched.push_back(fmt::format("{}: {} in {}", rule.id, counts_text(rule.edits, rule.unfixed),
                                    counted(rule.files, "file")));
    }
  }
  std::vector<std::string> skipped;
  for (const tree::Skipped& file : plan.skipped) {
    skipped.push_back(fmt::format("skipped {}: {}", file.path, file.reason));
  }

  std::string text;
  append_lines(text, matched, complete);
  append_lines(text, idle, complete);
  append_lines(text, skipped, complete);
  const auto moved = static_cast<size_t>(std::ranges::count_if(plan.changes, &plan::Change::moves));
  return text + fmt::format("{} scanned: {}, {} to change{}\n", counted(plan.files_scanned, "file"),
                            counts_text(plan.edit_count(), plan.unfixed_count()),
                            counted(plan.changes.size(), "file"),
                            moved > 0 ? fmt::format(" ({} to move)", moved) : "");
}

}  // namespace rewright::report
