#include <unistd.h>

#include "cli/commands.h"
#include "cli/landing.h"
#include "cli/streams.h"
#include "rewright/git/history.h"
#include "rewright/land/verify.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

void print_rules(land::Record record) {
  const std::optional<land::Part> part = std::exchange(record.part, std::nullopt);
  print_notice(land::record_text(record) + '\n');
  if (!part) return;
  print_notice(fmt::format("part {} of {}, for {}\n", part->number, part->count,
                           counted(part->files.size(), "path")));
}

bool is_explained(land::Session& session, const git::Commit& commit,
                  const std::vector<land::Record>& records, bool is_quiet) {
  if (!is_quiet) {
    print_notice(fmt::format("the rules of {}:\n", commit.title()));
    for (const land::Record& record : records) print_rules(record);
  }
  const std::string patch = land::unexplained_changes(session, commit, records);
  print_result(isatty(STDOUT_FILENO) != 0 ? printable_lines(patch) : patch);
  flush_results();
  if (!patch.empty()) {
    print_notice(commit.title() + " differs from what its rules give, by that diff\n");
  } else if (!is_quiet) {
    print_notice(commit.title() + " is exactly what its rules give\n");
  }
  return patch.empty();
}

}  // namespace

ExitCode run_verify(const Arguments& arguments) {
  if (arguments.operands().size() > 1) {
    fail("verify takes one REV or RANGE\n  help: write a range like main..HEAD");
  }
  const std::string revision = arguments.operands().empty() ? "HEAD" : arguments.operands()[0];
  const tree::Root root = tree::find_root(arguments.value("root"), {});
  land::Session session(land::require_work_tree(root, "verify"), host_for(arguments, root));
  const std::optional<land::Record> stated = stated_record(arguments, root);
  const bool is_range =
      revision.find("..") != revision.npos || revision.ends_with("^!") || revision.ends_with("^-");

  ExitCode code = exit_done;
  size_t verified = 0;
  for (const git::Id& id :
       is_range ? git::commits_in(session.work_tree(), {"--end-of-options", revision})
                : std::vector{git::require_commit(session.work_tree(), revision)}) {
    const git::Commit commit = session.objects.commit(id);
    const std::vector<land::Record> records =
        stated ? std::vector{*stated} : land::records_of(commit);
    if (records.empty() && !is_range) {
      fail("{} has no record of a migration\n  help: name its rules with -t, or verify a range",
           commit.title());
    }
    if (records.empty()) {
      print_notice(fmt::format("passed over {}, which has no record\n", commit.title()));
      continue;
    }
    ++verified;
    if (!is_explained(session, commit, records, arguments.has("quiet"))) code = exit_findings;
  }
  if (verified == 0) print_notice(fmt::format("{} holds no migration\n", printable(revision)));
  return code;
}

}  // namespace rewright::cli
