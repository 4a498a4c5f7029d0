#include <map>

#include "cli/completions.h"
#include "cli/help.h"
#include "cli/streams.h"
#include "rewright/text/error.h"
#include "rewright/text/nearest.h"

namespace rewright::cli {

ExitCode run_generate(const Arguments& arguments) {
  static const std::map<std::string_view, std::string (*)()> generators = {
      {"man", man_page},
      {"bash", bash_completions},
      {"zsh", zsh_completions},
      {"fish", fish_completions}};
  const std::string wanted = arguments.operands().size() == 1 ? arguments.operands()[0] : "";
  std::vector<std::string_view> names;
  for (const auto& [name, generator] : generators) {
    names.push_back(name);
    if (name != wanted) continue;
    print_result(generator());
    return exit_done;
  }
  fail("generate needs to know what to print\n  help: {}", suggest_choice(wanted, names));
}

}  // namespace rewright::cli
