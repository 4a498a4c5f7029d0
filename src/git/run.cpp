#include "rewright/git/run.h"

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"

namespace rewright::git {

void fail_as_git_did(std::string_view command, const os::Completed& result) {
  const std::string_view said = trim(result.errors);
  if (said.empty()) fail("git {} failed with exit code {}", command, result.status);
  fail("git {} failed: {}", command, said);
}

std::string output_of(const WorkTree& work_tree, const Words& arguments, std::string_view input) {
  os::Completed result = os::run(work_tree.command(arguments), input);
  if (!result.succeeded()) fail_as_git_did(arguments.front(), result);
  return std::move(result.output);
}

std::vector<std::string> lines_of(const WorkTree& work_tree, const Words& arguments) {
  const std::string output = output_of(work_tree, arguments);
  const std::vector<std::string_view> lines = split_lines(output);
  return {lines.begin(), lines.end()};
}

std::string answer_of(const WorkTree& work_tree, const Words& arguments) {
  const os::Completed result = os::run(work_tree.command(arguments));
  if (result.status > 1) fail_as_git_did(arguments.front(), result);
  return result.output.substr(0, result.output.find('\n'));
}

std::vector<std::string_view> records_of(std::string_view output) {
  std::vector<std::string_view> records = split(output, '\0');
  records.pop_back();
  return records;
}

std::string as_records(const std::vector<std::string>& items) {
  std::string input;
  for (const std::string& item : items) input.append(item).push_back('\0');
  return input;
}

}  // namespace rewright::git
