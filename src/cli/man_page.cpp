#include <fmt/format.h>

#include "cli/help.h"
#include "rewright/spec/transform.h"
#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::cli {
namespace {

/// Text that roff prints as it is, so that an example can be copied from the page.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      case '^':
        escaped += "\\(ha";
        break;
      case '~':
        escaped += "\\(ti";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string roff_item(std::string_view term, std::string_view operand, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(term),
                     operand.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(operand)), roff(text));
}

std::string roff_options() {
  std::string text;
  for (const Section& section : option_sections()) {
    text += fmt::format(".SS {}\n", capitalize(section.title));
    for (const Option* option : options_in(section.groups)) {
      std::vector<std::string_view> takers;
      for (const Command& command : command_table()) {
        if ((command.groups & option->group) != 0) takers.push_back(command.name);
      }
      const std::string letter = option->letter != 0 ? fmt::format("-{}, ", option->letter) : "";
      text += roff_item(fmt::format("{}--{}", letter, option->name), option->value,
                        takers.size() == command_table().size()
                            ? std::string(option->help)
                            : fmt::format("{} [{}]", option->help, join(takers, ", ")));
    }
  }
  return text;
}

constexpr std::string_view roff_opening = R"(.nh
.ad l
.SH NAME
rewright \- carry out a repository\-wide migration from a JSON transform
.SH SYNOPSIS
\fBrewright\fR \fICOMMAND\fR [\fIOPTION\fR...] [\fIPATH\fR...]
.br
\fBrewright\fR \fB\-\-help\fR | \fB\-\-version\fR
.SH DESCRIPTION
A transform lists rules. Each finds text, a regex, a code pattern, a name, a URL, a misspelling or a
path, and replaces or reports it. rewright runs them over the files that git would list, and changes
no byte that no rule matched. A run lands whole or not at all, and can be undone.
.PP
Rules come from \fB\-t\fR, from the options for one rule, or else from \fIrewright.json\fR at the
root. Results go to standard output; the summary and notices go to standard error.
)";

}  // namespace

std::string man_page() {
  std::string text = fmt::format(".TH REWRIGHT 1 \"\" \"rewright {}\" \"User Commands\"\n{}",
                                 program_version(), roff_opening);
  text += ".SH COMMANDS\n";
  for (const Command& command : command_table()) {
    text += roff_item(command.name, command.operands, command.purpose);
  }
  text += ".SH OPTIONS\n" + roff_options() + ".SH BUILT\\-IN TRANSFORMS\n";
  for (const std::string_view name : spec::built_in_names()) {
    text += roff_item(name, "", spec::open_transform(std::string(name)).description());
  }
  text += ".SH EXIT STATUS\n" + roff_item("0", "", "Done.") +
          roff_item("1", "",
                    "check has findings, an example failed, an expect is unmet or --strict "
                    "objects, and nothing was written. With --exit-code, also: there were changes "
                    "or findings.") +
          roff_item("2", "", "An error. Nothing was written.");
  text += ".SH ENVIRONMENT\n" +
          roff_item("REWRIGHT_PAGER, PAGER", "", "The pager for a diff; by default less.") +
          roff_item("NO_COLOR", "", "When not empty, turns off colour, unless --color is always.") +
          roff_item("XDG_STATE_HOME", "", "Holds the undo journals of roots outside git.");
  text += ".SH FILES\n" +
          roff_item("rewright.json", "", "At the root: the transform when no rules are given.") +
          roff_item(".rewrightignore", "", "Files to leave alone, in the syntax of .gitignore.");
  text += ".SH EXAMPLES\n.nf\n";
  for (const Command& command : command_table()) {
    for (const std::string_view example : command.examples) text += roff(example) + "\n";
  }
  return text +
         ".fi\n.SH SEE ALSO\nThe manual is in \\fIshare/doc/rewright\\fR under the installation "
         "prefix, and the JSON Schema for transforms in \\fIshare/rewright\\fR.\n";
}

}  // namespace rewright::cli
