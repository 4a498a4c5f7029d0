#include "cli/landing.h"

#include <algorithm>
#include <filesystem>

#include "cli/formatters.h"
#include "cli/help.h"
#include "cli/settings.h"
#include "cli/streams.h"
#include "rewright/land/since.h"
#include "rewright/report/text.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/tree/checkout.h"

namespace rewright::cli {
namespace {

constexpr Groups shaping_groups = group::rules | group::params | group::recorded;

/// A record holds each option that shapes the result as it was typed, so that a new one needs
/// nothing here. One that names a file or a program is never among them, nor taken from a record.
bool is_recorded_as_typed(const Option& option) {
  const auto takes = [&](std::string_view kind) {
    return option.value.find(kind) != option.value.npos;
  };
  const bool is_selection =
      option.name == "glob" || option.name == "exclude" || option.name == "no-ignore";
  return (option.group & shaping_groups) != 0 && !is_selection && !takes("FILE") &&
         !takes("COMMAND");
}

Arguments arguments_in(const land::Record& record) {
  std::vector<std::string> words;
  for (const auto& [name, values] : record.options) {
    const auto option = std::ranges::find(option_table(), name, &Option::name);
    if (option == option_table().end() || !is_recorded_as_typed(*option) ||
        option->value.empty() != values.empty()) {
      fail(
          "a record cannot have this {} among its options\n  help: it is from rewright {}, and "
          "this is {}",
          in_quotes(name), in_quotes(record.version), program_version());
    }
    if (values.empty()) words.push_back("--" + name);
    for (const std::string& value : values) words.push_back(fmt::format("--{}={}", name, value));
  }
  return {"verify", shaping_groups, words};
}

/// With symlinks resolved, and without those that lie outside the root.
std::vector<std::string> paths_in(const tree::Root& root, const std::vector<std::string>& typed) {
  std::set<std::string> paths;
  for (const std::string& path : typed) {
    std::error_code error;
    const std::string place = std::filesystem::canonical(path, error);
    if (!error && is_within(place, root.path)) paths.insert(relative_path(place, root.path));
  }
  return {paths.begin(), paths.end()};
}

tree::StoredSelection stored_selection(const Arguments& arguments, const spec::Program& program,
                                       const tree::Root& root,
                                       const std::vector<std::string>& paths) {
  return {normalize_path(root.diff_prefix()),
          std::string(file_name(root.path)),
          paths_in(root, paths),
          arguments.values("glob"),
          arguments.values("exclude"),
          paths_in(root, program.files_in_use),
          !arguments.has("no-ignore")};
}

std::string default_subject(const Arguments& arguments, const spec::Program& program) {
  std::vector<std::string> clauses;
  for (const spec::Transform& transform : program.transforms) {
    const bool is_described = !transform.is_built_in && !trim(transform.description()).empty();
    clauses.push_back(is_described ? std::string(trim(transform.description()))
                                   : "Apply the transform " + transform.name);
  }
  for (const std::string_view key : rule_options()) {
    if (!arguments.has(key)) continue;
    clauses.push_back(fmt::format("{} {} to {}", key == "move" ? "Move" : "Change",
                                  in_quotes(*arguments.value(key)),
                                  in_quotes(arguments.value("to").value_or(""))));
  }
  return printable(abbreviate(join(clauses, "; "), 120));
}

void print_line(const std::string& line) { print_notice(printable(line) + '\n'); }

/// The files are on their new paths by the time that the user opens them.
void print_branch_findings(const plan::Plan& plan, const tree::Tree& tree, const tree::Root& root) {
  const auto show_path = [&](const std::string& path) {
    const auto change = std::ranges::lower_bound(plan.changes, path, {}, &plan::Change::path);
    const bool is_changed = change != plan.changes.end() && change->path == path;
    return from_current_directory(root, is_changed ? change->new_path : path);
  };
  report::write_findings(plan, report::Findings::without_fix, tree, {show_path}, print_notice);
  for (const tree::Skipped& file : plan.skipped) {
    print_line(fmt::format("skipped {}: {}", show_path(file.path), file.reason));
  }
}

}  // namespace

land::Record record_of(const Arguments& arguments, const spec::Program& program,
                       const tree::Root& root, const std::vector<std::string>& paths) {
  land::Record record{.version = std::string(program_version()),
                      .transforms = program.transforms,
                      .installed = land::hashes_of_installed(program),
                      .selection = stored_selection(arguments, program, root, paths)};
  for (const Option& option : option_table()) {
    if (!is_recorded_as_typed(option) || !arguments.has(option.name)) continue;
    record.options[std::string(option.name)] = arguments.values(option.name);
  }
  for (const std::string& value : arguments.values("formatter")) {
    record.formatted.push_back(value.substr(0, value.find('=')));
  }
  // Only a rule that knows the tree can depend on what a clone's folder is called.
  if (std::ranges::none_of(program.rules, &rules::Rule::tree_rule))
    record.selection.root_name.clear();
  return record;
}

std::optional<land::Record> stated_record(const Arguments& arguments, const tree::Root& root) {
  const auto is_given = [&](std::string_view name) { return arguments.has(name); };
  if (is_given("transform") || std::ranges::any_of(rule_options(), is_given)) {
    land::Record record = record_of(arguments, chosen_program(arguments, root), root, {root.path});
    record.id = "stated";
    return record;
  }
  for (const Option* option : options_in(shaping_groups)) {
    if (!is_given(option->name) || option->name == "formatter") continue;
    fail(
        "--{} needs rules to go with, since a record is run as it stands\n  help: name them with "
        "-t",
        option->name);
  }
  return std::nullopt;
}

land::Host host_for(const Arguments& arguments, const tree::Root& root) {
  const auto root_at = [root](const std::string& path) {
    return tree::Root{resolve_path(root.work_tree, path), root.work_tree, root.git_directory};
  };
  land::Host host;
  host.compile = [&arguments, root_at](const land::Record& record, const spec::FileSource& files) {
    const Arguments recorded = arguments_in(record);
    land::Compiled run{program_of(recorded, record.transforms, {.sealed_in = files}),
                       plan_options(recorded)};
    run.options.threads = thread_count(arguments);
    run.options.formatters = chosen_formatters(arguments, root_at(record.selection.root));
    return run;
  };
  host.report = [root_at](const plan::Plan& plan, const tree::Tree& tree, const std::string& path) {
    print_branch_findings(plan, tree, root_at(path));
  };
  host.say = [is_quiet = arguments.has("quiet")](const std::string& line) {
    if (!is_quiet || line.starts_with("note:") || line.starts_with("CONFLICT")) print_line(line);
  };
  return host;
}

void check_commit_options(const Arguments& arguments, const Workspace& workspace) {
  for (const std::string_view option : {"message", "split", "blame-ignore"}) {
    if (!arguments.has(option) || arguments.has("commit")) continue;
    fail("--{} is about commits\n  help: add --commit", option);
  }
  if (!arguments.has("commit")) return;
  if (arguments.has("interactive")) {
    fail(
        "--commit cannot go with --interactive, since the rules would not explain the commit\n"
        "  help: narrow the rules, or commit by hand");
  }
  if (workspace.standard_input()) fail("--commit cannot take standard input\n  help: name files");
}

land::CommitOptions chosen_commit_options(const Arguments& arguments,
                                          const spec::Program& program) {
  land::CommitOptions options{.ignores_in_blame = arguments.has("blame-ignore"), .say = print_line};
  options.description = trim(arguments.has("message") ? join(arguments.values("message"), "\n\n")
                                                      : default_subject(arguments, program));
  if (options.description.empty()) fail("the message is empty\n  help: write one, or leave out -m");
  if (const std::optional<std::string> split = arguments.value("split")) {
    options.split = *split == "owners" ? land::Split::owners : land::Split::directory;
  }
  return options;
}

std::unique_ptr<tree::Tree> tracked_files_of(std::unique_ptr<tree::Tree> disk,
                                             const Workspace& workspace) {
  for (const std::string& path : paths_in(workspace.root(), workspace.paths())) {
    if (const std::optional<std::string> absent = disk->checkout()->absent_file_in(path)) {
      fail(
          "--commit would leave out what this sparse checkout lacks, such as {}\n"
          "  help: run `git sparse-checkout disable`, or name PATHs that are checked out whole",
          *absent);
    }
  }
  return tree::tracked_tree(std::move(disk), workspace.root().diff_prefix());
}

void keep_new_findings(const Arguments& arguments, const Workspace& workspace,
                       const land::Compiled& run, const tree::Tree& tree, plan::Plan& plan) {
  const tree::Root& root = workspace.root();
  land::Session session(land::require_work_tree(root, "--since"), {});
  tree::StoredSelection selection =
      stored_selection(arguments, run.program, root, workspace.paths());
  if (workspace.standard_input()) selection.paths = {""};
  land::drop_findings_before(session, *arguments.value("since"), run, selection, tree, plan);
}

}  // namespace rewright::cli
