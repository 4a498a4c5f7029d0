#include <csignal>

#include "cli/commands.h"
#include "cli/landing.h"
#include "cli/streams.h"
#include "rewright/git/history.h"
#include "rewright/land/crossing.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

struct CrossingCommand {
  std::string_view name;
  land::Ending (*start)(land::Session&, const land::Crossing&);
  land::Ending (*resume)(land::Session&);
  void (*abort)(land::Session&);
};

std::string upstream_of(const Arguments& arguments, const git::WorkTree& work_tree) {
  if (!arguments.operands().empty()) return arguments.operands()[0];
  const os::Completed tracked =
      os::run(work_tree.query({"rev-parse", "--abbrev-ref", "@{upstream}"}));
  if (!tracked.succeeded())
    fail("this branch tracks no other\n  help: name one, such as origin/main");
  return tracked.output.substr(0, tracked.output.find('\n'));
}

land::Crossing chosen_crossing(const Arguments& arguments, const tree::Root& root,
                               const git::WorkTree& work_tree) {
  land::Crossing crossing{upstream_of(arguments, work_tree)};
  std::optional<land::Record> record = stated_record(arguments, root);
  if (record.has_value() != arguments.has("at")) {
    fail(
        "rules and --at go together\n  help: write `-t FILE --at REV` for a commit that those "
        "rules made, or neither to use the commits' own records");
  }
  if (record) {
    crossing.stated = {git::require_commit(work_tree, *arguments.value("at")), std::move(*record)};
  }
  for (const std::string& revision : arguments.values("pass-over")) {
    crossing.passed_over.push_back(git::require_commit(work_tree, revision));
  }
  return crossing;
}

ExitCode run_crossing(const CrossingCommand& command, const Arguments& arguments) {
  const size_t requests = arguments.operands().size() +
                          static_cast<size_t>(arguments.has("continue")) +
                          static_cast<size_t>(arguments.has("abort"));
  if (requests > 1) {
    fail("{0} takes one of UPSTREAM, --continue and --abort\n  help: see `rewright {0} --help`",
         command.name);
  }
  const tree::Root root = tree::find_root(arguments.value("root"), {});
  land::Session session(land::require_work_tree(root, command.name), host_for(arguments, root));
  const git::WorkTree& work_tree = session.work_tree();
  // A reader that goes away must stop neither this program nor git halfway.
  std::signal(SIGPIPE, SIG_IGN);

  const git::Id old_tip = git::head_of(work_tree).commit;
  land::Ending ending = land::Ending::done;
  if (arguments.has("abort")) {
    command.abort(session);
  } else if (arguments.has("continue")) {
    ending = command.resume(session);
  } else {
    ending = command.start(session, chosen_crossing(arguments, root, work_tree));
  }
  if (ending == land::Ending::conflict) {
    print_error(fmt::format(
        "the {0} has stopped at a conflict\n  help: resolve it, `git add` the files, and run "
        "`rewright {0} --continue`; or go back with `rewright {0} --abort`",
        command.name));
    return exit_findings;
  }
  const git::Head head = git::head_of(work_tree);
  session.host.say(fmt::format("{} is {} at {}", head.short_name(),
                               head.commit == old_tip ? "still" : "now",
                               session.objects.commit(head.commit).title()));
  return exit_done;
}

}  // namespace

ExitCode run_rebase(const Arguments& arguments) {
  return run_crossing({"rebase", land::rebase, land::continue_rebase, land::abort_rebase},
                      arguments);
}

ExitCode run_merge(const Arguments& arguments) {
  return run_crossing({"merge", land::merge, land::continue_merge, land::abort_merge}, arguments);
}

}  // namespace rewright::cli
