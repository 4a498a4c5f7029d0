#include <fmt/format.h>

#include <algorithm>

#include "report/json_list.h"
#include "rewright/report/formats.h"
#include "rewright/report/text.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright::report {
namespace {

void write_json_notices(const plan::Plan& plan, const Sink& sink) {
  JsonList notices(sink, ",\n \"notices\": ");
  for (const plan::Notice& notice : plan.notices) {
    std::vector<std::string> paths(notice.paths.size());
    std::ranges::transform(notice.paths, paths.begin(), json_string);
    notices.add(fmt::format(R"({{"message": {}, "paths": [{}]}})", json_string(notice.message),
                            join(paths, ", ")));
  }
  notices.close();
}

}  // namespace

void write_json(const plan::Plan& plan, const Sink& sink) {
  JsonList findings(sink, "{\"version\": 1,\n \"findings\": ");
  const auto shortage = write_each_file(plan, [&](const plan::FileFindings& file) {
    const std::string path = json_string(file.path);
    for (const plan::Finding& finding : file.findings) {
      findings.add(fmt::format(
          R"({{"path": {}, "line": {}, "column": {}, "end_line": {}, "end_column": {}, )"
          R"("rule": {}, "message": {}, "old": {}, "new": {}, "code": "{}", "help": {}}})",
          path, finding.begin.line, finding.begin.column, finding.end.line, finding.end.column,
          json_string(plan.rules[finding.rule].id), json_string(finding.message),
          json_string(finding.old_text), finding.new_text ? json_string(*finding.new_text) : "null",
          name_of(finding.code), json_string(help_for(finding.code))));
    }
  });
  findings.close();

  JsonList moves(sink, ",\n \"moves\": ");
  for (const plan::Change& change : plan.changes) {
    if (!change.moves()) continue;
    moves.add(fmt::format(R"({{"from": {}, "to": {}}})", json_string(change.path),
                          json_string(change.new_path)));
  }
  moves.close();

  if (std::ranges::any_of(plan.changes, &plan::Change::is_new)) {
    JsonList created(sink, ",\n \"created\": ");
    for (const plan::Change& change : plan.changes) {
      if (change.is_new) created.add(json_string(change.path));
    }
    created.close();
  }

  JsonList skipped(sink, ",\n \"skipped\": ");
  for (const tree::Skipped& file : plan.skipped) {
    skipped.add(fmt::format(R"({{"path": {}, "reason": {}}})", json_string(file.path),
                            json_string(file.reason)));
  }
  skipped.close();

  if (!plan.notices.empty()) write_json_notices(plan, sink);

  JsonList rules(sink, ",\n \"rules\": ");
  for (const plan::RuleTally& rule : plan.rules) {
    rules.add(fmt::format(R"({{"id": {}, "matches": {}, "files": {}}})", json_string(rule.id),
                          rule.matches, rule.files));
  }
  rules.close();

  JsonList errors(sink, ",\n \"errors\": ");
  for (const std::string& error : plan.errors) errors.add(json_string(error));
  for (const std::string& unmet : plan.unmet_expectations) errors.add(json_string(unmet));
  if (shortage) errors.add(json_string(shortage_text(*shortage)));
  errors.close();

  sink(fmt::format(
      ",\n \"summary\": {{\"files_scanned\": {}, \"files_changed\": {}, \"edits\": {}}}}}\n",
      plan.files_scanned, plan.changes.size(), plan.edit_count()));
  if (shortage) throw OutOfMemory(*shortage);
}

}  // namespace rewright::report
