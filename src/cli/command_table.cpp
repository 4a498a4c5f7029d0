#include "cli/commands.h"

namespace rewright::cli {

const std::vector<Command>& command_table() {
  static const std::vector<Command> commands = {
      {"diff",
       "[PATH...]",
       "print the changes as a unified diff, and write nothing",
       group::planning | group::diff | group::changes,
       run_diff,
       {"rewright diff -t api-links",
        "rewright diff --url example.org/old --to example.org/new docs/"}},
      {"apply",
       "[PATH...]",
       "make the changes in place, all or none",
       group::planning | group::write | group::changes,
       run_apply,
       {"rewright apply -t migration.json",
        "rewright apply -t bump-version --set old=1.2.0 --set new=1.3.0"}},
      {"check",
       "[PATH...]",
       "list every finding, with or without a fix",
       group::planning,
       run_check,
       {"rewright check -t spelling", "rewright check --text TODO --in comment"}},
      {"undo",
       "",
       "take back the last apply, finished or interrupted",
       group::root | group::common,
       run_undo,
       {"rewright undo"}},
      {"suggest",
       "[PATH...]",
       "print a transform for the misspellings that the tree's own words give away",
       group::words | group::files | group::root | group::common,
       run_suggest,
       {"rewright suggest > ../typos.json", "rewright suggest --words words.txt docs/"}},
      {"test",
       "NAME|FILE...",
       "run the examples in transforms",
       group::params | group::common,
       run_test,
       {"rewright test migration.json"}},
      {"list", "", "list the built-in transforms", group::common, run_list, {"rewright list"}},
      {"show",
       "NAME",
       "print a built-in transform, to copy and adapt",
       group::common,
       run_show,
       {"rewright show api-links > links.json"}},
  };
  return commands;
}

}  // namespace rewright::cli
