#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/json_list.h"
#include "rewright/report/formats.h"
#include "rewright/report/text.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"

namespace rewright::report {
namespace {

/// Braces are doubled, since SARIF reads `{0}` as a placeholder.
std::string sarif_message(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(is_one_of(c, "{}") ? 2 : 1, c);
  return fmt::format(R"({{"text": {}}})", json_string(doubled));
}

std::string artifact_location(const RunFacts& facts, const std::string& path) {
  std::string uri;
  for (const char c : join_path(facts.path_prefix, path)) {
    if (is_alnum(c) || is_one_of(c, "-._~/")) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return fmt::format(R"("artifactLocation": {{"uri": "{}", "uriBaseId": "SRCROOT"}})", uri);
}

std::string region_of(const plan::Finding& finding) {
  return fmt::format(R"({{"startLine": {}, "startColumn": {}, "endLine": {}, "endColumn": {}}})",
                     finding.begin.line, finding.begin.column, finding.end.line,
                     finding.end.column);
}

/// Offers the fixes of one file that a reader can apply together, in any order.
class FileFixes {
 public:
  FileFixes(const plan::Plan& plan, const std::string& path) {
    const auto change = std::ranges::lower_bound(plan.changes, path, {}, &plan::Change::path);
    if (change == plan.changes.end() || change->path != path) return;
    is_new_ = change->is_new;
    writes_crlf_ = std::ranges::any_of(
        change->edits, [](const Edit& edit) { return edit.text.find('\r') != std::string::npos; });
  }

  /// The `fixes` member, or nothing. Findings must come by position.
  std::string member_for(const plan::Finding& finding, const std::string& artifact) {
    if (is_new_ || !finding.new_text || !finding.is_on_disk || !is_valid_utf8(*finding.new_text))
      return {};
    if (last_ != nullptr && (finding.begin < last_->end || finding.begin == last_->begin))
      return {};
    last_ = &finding;
    const std::string text = join(split(*finding.new_text, '\n'), writes_crlf_ ? "\r\n" : "\n");
    return fmt::format(
        R"(, "fixes": [{{"description": {}, "artifactChanges": [{{{}, "replacements": )"
        R"([{{"deletedRegion": {}, "insertedContent": {{"text": {}}}}}]}}]}}])",
        sarif_message(finding.message), artifact, region_of(finding), json_string(text));
  }

 private:
  bool is_new_ = false;
  bool writes_crlf_ = false;
  const plan::Finding* last_ = nullptr;
};

/// A rule's help is that of the codes that its findings have.
std::string sarif_rule(const plan::RuleTally& rule, const std::set<finder::Code>& codes) {
  std::vector<std::string> help;
  help.reserve(codes.size());
  for (const finder::Code code : codes) {
    help.push_back(fmt::format("{}: {}.", name_of(code), help_for(code)));
  }
  if (help.empty()) help.emplace_back("This rule found nothing.");
  const std::string description =
      fmt::format("A place that the rule {} of a rewright transform changes or reports", rule.id);
  return fmt::format(
      R"({{"id": {}, "shortDescription": {}, "fullDescription": {}, "help": {}}})",
      json_string(rule.id), sarif_message(rule.message.empty() ? rule.id : rule.message),
      sarif_message(description + (rule.message.empty() ? "." : ": " + rule.message)),
      sarif_message(join(help, "\n")));
}

std::optional<OutOfMemory> write_sarif_results(const plan::Plan& plan, const RunFacts& facts,
                                               const Sink& sink) {
  JsonList results(sink, ",\n \"results\": ");
  auto shortage = write_each_file(plan, [&](const plan::FileFindings& file) {
    const std::string artifact = artifact_location(facts, file.path);
    FileFixes fixes(plan, file.path);
    for (const plan::Finding& finding : file.findings) {
      results.add(
          fmt::format(R"({{"ruleId": {}, "ruleIndex": {}, "level": "error", "message": {}, )"
                      R"("locations": [{{"physicalLocation": {{{}, "region": {}}}}}], )"
                      R"("properties": {{"code": "{}"}}{}}})",
                      json_string(plan.rules[finding.rule].id), finding.rule,
                      sarif_message(finding.message), artifact, region_of(finding),
                      name_of(finding.code), fixes.member_for(finding, artifact)));
    }
  });
  results.close();
  return shortage;
}

void write_sarif_invocation(const plan::Plan& plan, const RunFacts& facts, const Sink& sink) {
  JsonList notes(sink, fmt::format(",\n \"invocations\": [{{\"executionSuccessful\": {}, "
                                   "\"toolExecutionNotifications\": ",
                                   plan.errors.empty() && plan.unmet_expectations.empty()));
  for (const auto* messages : {&plan.errors, &plan.unmet_expectations}) {
    for (const std::string& message : *messages) {
      notes.add(fmt::format(R"({{"level": "error", "message": {}}})", sarif_message(message)));
    }
  }
  for (const tree::Skipped& file : plan.skipped) {
    notes.add(fmt::format(
        R"({{"level": "warning", "message": {}, "locations": [{{"physicalLocation": {{{}}}}}]}})",
        sarif_message("skipped: " + file.reason), artifact_location(facts, file.path)));
  }
  for (const plan::Notice& notice : plan.notices) {
    notes.add(fmt::format(R"({{"level": "note", "message": {}}})",
                          sarif_message(notice_text(notice, false))));
  }
  notes.close();
  sink("}]");
}

}  // namespace

void write_sarif(const plan::Plan& plan, const RunFacts& facts, const Sink& sink) {
  sink(
      R"({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{
 "columnKind": "unicodeCodePoints",
 "originalUriBaseIds": {"SRCROOT": {"description": {"text": "The top of the git work tree, else the root of the run."}}},
)");
  JsonList rules(sink, fmt::format(R"( "tool": {{"driver": {{"name": "rewright", "version": {}, )"
                                   R"("rules": )",
                                   json_string(facts.version)));
  std::vector<std::set<finder::Code>> codes(plan.rules.size());
  for (const plan::FileFindings& file : plan.findings) {
    for (const plan::Finding& finding : file.findings) codes[finding.rule].insert(finding.code);
  }
  for (size_t rule = 0; rule < codes.size(); ++rule) {
    rules.add(sarif_rule(plan.rules[rule], codes[rule]));
  }
  rules.close();
  sink("}}");
  write_sarif_invocation(plan, facts, sink);
  // An empty list would claim a clean tree, and close every open alert.
  const bool has_results = plan.errors.empty() || !plan.findings.empty();
  const auto shortage = has_results ? write_sarif_results(plan, facts, sink) : std::nullopt;
  sink("}]}\n");
  if (shortage) throw OutOfMemory(*shortage);
}

}  // namespace rewright::report
