#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "cli/workspace.h"
#include "rewright/discover/suggest.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

std::string summary_of(const discover::Suggestions& found) {
  std::string summary;
  for (const tree::Skipped& file : found.skipped) {
    summary += fmt::format("skipped {}: {}\n", printable(file.path), file.reason);
  }
  const std::string files = counted(found.files_scanned, "file");
  if (found.pairs.empty()) return summary + fmt::format("no misspellings found in {}\n", files);
  const auto doubtful = static_cast<size_t>(
      std::ranges::count(found.pairs, true, &discover::Suggestion::is_doubtful));
  return summary + fmt::format("{} and {} from {}; read them before you apply them\n",
                               counted(found.pairs.size() - doubtful, "likely misspelling"),
                               counted(doubtful, "doubtful one"), files);
}

}  // namespace

ExitCode run_suggest(const Arguments& arguments) {
  const Workspace workspace(arguments);
  const plan::Options limits = plan_options(arguments);
  const discover::Suggestions found = discover::suggest(
      *workspace.open({}), {arguments.values("words"), limits.max_file_size, limits.threads});
  print_result(discover::as_transform(found.pairs));
  flush_results();
  if (!arguments.has("quiet")) print_notice(summary_of(found));
  return exit_done;
}

}  // namespace rewright::cli
