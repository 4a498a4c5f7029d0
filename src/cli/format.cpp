#include "cli/format.h"

#include <utility>

#include "cli/help.h"
#include "cli/streams.h"
#include "rewright/report/formats.h"
#include "rewright/text/error.h"

namespace rewright::cli {

std::string format_asked_in(const std::vector<std::string>& words) {
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (words[i].starts_with("--format=")) return words[i].substr(words[i].find('=') + 1);
    if (words[i] == "--format" && i + 1 < words.size()) return words[i + 1];
  }
  return "text";
}

void print_report(std::string_view format, const plan::Plan& plan, const std::string& path_prefix) {
  static bool is_started = false;
  if (std::exchange(is_started, true)) return;
  const report::RunFacts facts{std::string(program_version()), path_prefix};
  if (format == "json") report::write_json(plan, print_result);
  if (format == "sarif") report::write_sarif(plan, facts, print_result);
  if (format == "github") report::write_github(plan, facts, print_result);
}

void report_failure(std::string_view format, const std::string& message) {
  try {
    print_report(format, {.errors = {message}}, "");
    flush_results();
  } catch (const Error&) {
    // Standard output has failed too. The first failure is the one to tell of.
  }
  print_error(message);
}

}  // namespace rewright::cli
