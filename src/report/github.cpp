#include <fmt/format.h>

#include <algorithm>

#include "rewright/report/formats.h"
#include "rewright/report/text.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::report {
namespace {

std::string percent_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (is_one_of(c, special)) {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      escaped += c;
    }
  }
  return printable(escaped);
}

std::string github_message(std::string_view text) { return percent_escaped(text, "%\r\n"); }
std::string github_property(std::string_view text) { return percent_escaped(text, "%\r\n:,"); }

/// GitHub takes columns only within one line, and counts the last one in.
std::string github_range(const plan::Finding& finding) {
  const auto [line, column] = finding.begin;
  const bool ends_with_line = finding.end.column == 1 && finding.end.line > line;
  if (finding.end.line > line) {
    return fmt::format("line={},endLine={}", line, finding.end.line - (ends_with_line ? 1 : 0));
  }
  return fmt::format("line={0},endLine={0},col={1},endColumn={2}", line, column,
                     std::max(column, finding.end.column - 1));
}

}  // namespace

void write_github(const plan::Plan& plan, const RunFacts& facts, const Sink& sink) {
  const auto file_of = [&](const std::string& path) {
    return github_property(join_path(facts.path_prefix, path));
  };
  for (const plan::FileFindings& file : plan.findings) {
    const std::string path = file_of(file.path);
    for (const plan::Finding& finding : file.findings) {
      sink(fmt::format("::error file={},{},title={}::{}\n", path, github_range(finding),
                       github_property(plan.rules[finding.rule].id),
                       github_message(finding.message)));
    }
  }
  for (const tree::Skipped& file : plan.skipped) {
    sink(fmt::format("::warning file={},title=skipped::{}\n", file_of(file.path),
                     github_message(file.reason)));
  }
  for (const plan::Notice& notice : plan.notices) {
    sink(fmt::format("::notice title=rewright::{}\n", github_message(notice_text(notice, false))));
  }
  for (const auto* messages : {&plan.errors, &plan.unmet_expectations}) {
    for (const std::string& message : *messages) {
      sink(fmt::format("::error title=rewright::{}\n", github_message(message)));
    }
  }
}

}  // namespace rewright::report
