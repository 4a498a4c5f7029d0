#include "plan/formatter.h"

#include <algorithm>

#include "plan/pass.h"
#include "plan/workpiece.h"
#include "rewright/os/process.h"
#include "rewright/text/ascii.h"
#include "rewright/text/difference.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::plan {
namespace {

os::Command command_for(const Formatter& formatter, const std::string& planned_path) {
  std::string path = formatter.path_for(planned_path);
  if (path.starts_with('-')) path.insert(0, "./");
  os::Command command{formatter.words};
  for (std::string& word : command.words) {
    for (size_t at = word.find("{}"); at != word.npos; at = word.find("{}", at + path.size())) {
      word.replace(at, 2, path);
    }
  }
  return command;
}

/// The formatter sees the text as rules do, with plain line feeds and no BOM, so the file keeps its
/// own whatever the formatter prefers.
std::string formatted(const Formatter& formatter, Workpiece& piece) {
  const std::string& path = piece.item().path();
  const os::Completed run =
      os::run(command_for(formatter, path), piece.file().for_display(piece.text()));
  const auto refuse = [&](std::string_view problem, std::string_view advice) {
    constexpr size_t most_bytes = 2000;
    const std::string said = printable_lines(trim(run.errors).substr(0, most_bytes));
    fail("{}: the formatter {} {}{}\n  help: {}", path, in_quotes(formatter.words.front()), problem,
         said.empty() ? "" : ": " + said, advice);
  };
  if (run.status == os::Completed::not_started) {
    refuse("could not be run", "install it, or give its path");
  } else if (!run.succeeded()) {
    refuse(fmt::format("failed with exit code {}", run.status),
           "see what it was given with `rewright diff` and no --formatter, or narrow its glob");
  } else if (trim(run.output).empty() && !trim(piece.text()).empty()) {
    refuse("printed nothing",
           "have it read standard input and print the result, not edit in place");
  } else if (run.ignored_input) {
    refuse("did not read its standard input, so the edits would be lost",
           "have it read that, as `clang-format --assume-filename={}` does, and not the file");
  }
  const DecodedText output(run.output);
  if (!piece.is_unicode()) return as_legacy_text(output.for_display(output.text()));
  if (output.encoding() == Encoding::legacy || looks_binary(run.output)) {
    refuse("printed what is not UTF-8 text", "have it write UTF-8");
  }
  return std::string(output.text());
}

}  // namespace

void run_formatters(PlannedTree& tree, const Options& options) {
  if (options.formatters.empty()) return;
  for_each_file(tree, options, &Item::is_edited, [&](Item& item, tree::Reader& reader) {
    const auto fits = [&](const Formatter& formatter) {
      return formatter.files.selects(item.path());
    };
    if (item.draft->byte_edits.empty() || std::ranges::none_of(options.formatters, fits)) return;
    Workpiece piece(item, read_unchanged(item.entry.path, *item.draft->before, reader));
    for (const Formatter& formatter : options.formatters) {
      if (!fits(formatter)) continue;
      const std::string text = formatted(formatter, piece);
      piece.edit(line_edits(piece.text(), text));
    }
    piece.finish();
  });
}

}  // namespace rewright::plan
