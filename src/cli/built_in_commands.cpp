#include "cli/commands.h"
#include "cli/streams.h"
#include "rewright/spec/transform.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::cli {

ExitCode run_list(const Arguments& /*arguments*/) {
  for (const std::string_view name : spec::built_in_names()) {
    print_result(
        fmt::format("{:<14}{}\n", name, spec::open_transform(std::string(name)).description()));
  }
  return exit_done;
}

ExitCode run_show(const Arguments& arguments) {
  if (arguments.operands().size() != 1) {
    fail("show needs one name\n  help: `rewright list` shows the built-in transforms");
  }
  print_result(printable_lines(spec::open_transform(arguments.operands()[0]).text()));
  return exit_done;
}

}  // namespace rewright::cli
