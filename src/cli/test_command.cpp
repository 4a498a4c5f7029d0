#include <algorithm>

#include "cli/commands.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

/// Empty when the example holds.
std::string failure_of(const spec::Example& example) {
  const plan::Rehearsal result =
      plan::rehearse(example.program, example.file, example.before, {.is_example = true});
  if (!result.plan.errors.empty()) return fmt::format("  {}\n", result.plan.errors[0]);
  if (result.after != example.after) {
    return fmt::format("  before:   {}\n  expected: {}\n  got:      {}\n",
                       json_string(example.before), json_string(example.after),
                       json_string(result.after));
  }
  if (example.findings && *example.findings != result.plan.unfixed_count()) {
    return fmt::format("  expected {} without a fix, got {}\n",
                       counted(*example.findings, "finding"), result.plan.unfixed_count());
  }
  return {};
}

}  // namespace

ExitCode run_test(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    fail(
        "test needs a transform\n  help: name a file or a built-in, as in `rewright test "
        "api-links`");
  }
  std::vector<spec::Transform> transforms;
  for (const std::string& name : arguments.operands())
    transforms.push_back(spec::open_transform(name));
  const spec::ParamValues params = param_values(arguments);
  spec::check_given_params(transforms, params);

  size_t passed = 0;
  size_t failed = 0;
  for (const spec::Transform& transform : transforms) {
    const std::vector<spec::Example> examples = spec::examples_of(transform, params);
    if (examples.empty()) print_error(transform.name + " is valid, but has no examples");
    for (const spec::Example& example : examples) {
      const std::string failure = failure_of(example);
      ++(failure.empty() ? passed : failed);
      if (failure.empty()) continue;
      print_result(
          printable_lines(fmt::format("{}: an example of {} fails on {}\n{}", example.place,
                                      example.rule_id, example.file, failure)));
    }
  }
  flush_results();
  if (!arguments.has("quiet")) {
    print_notice(fmt::format("{} passed, {} failed\n", counted(passed, "example"), failed));
  }
  return failed == 0 ? exit_done : exit_findings;
}

}  // namespace rewright::cli
