#include "cli/option_table.h"

#include <algorithm>

#include "rewright/rules/registry.h"

namespace rewright::cli {

const std::vector<Option>& option_table() {
  constexpr auto many = Option::Times::many;
  static const std::vector<Option> options = {
      {"transform", 't', "NAME|FILE", group::rules,
       "a built-in or a JSON file; several run in order", many},
      {"set", 0, "NAME=VALUE", group::params, "give a param its value", many},
      {"only", 0, "ID", group::rules, "run only this rule, or this used transform", many},
      {"skip", 0, "ID", group::rules, "leave out this rule, or this used transform", many},
      {"wrap", 0, "N", group::rules, "wrap lines of docs that an edit pushes past N columns"},
      {"align", 0, "", group::rules, "keep continuation lines aligned to their bracket"},
      {"sort", 0, "", group::rules, "keep sorted imports and lists of sources sorted"},
      {"formatter", 0, "GLOB=COMMAND", group::rules,
       "pipe each edited file that fits through the command; {} is its path", many},
      {"site", 0, "DIR=URL", group::rules,
       "where a directory is published, so that its URLs follow", many},
      {"redirects", 0, "", group::rules, "add a redirect for each page whose URL changes"},
      {"no-mend", 0, "", group::rules,
       "leave titles, tables and links to a changed heading as they are"},
      {"no-check", 0, "", group::rules,
       "do not look for syntax errors and broken links in the result"},
      {"text", 0, "TEXT", group::rules, "one rule: find literal text"},
      {"regex", 0, "REGEX", group::rules, "one rule: find a PCRE2 pattern"},
      {"pattern", 0, "CODE", group::rules, "one rule: find code with ${holes}"},
      {"identifier", 0, "NAME", group::rules, "one rule: find a name in every case style"},
      {"url", 0, "URL", group::rules, "one rule: find a URL and all below it"},
      {"move", 0, "PATH", group::rules, "one rule: move a file or directory, with its links"},
      {"path", 0, "REGEX", group::rules, "one rule: move each file whose path matches"},
      {"heading", 0, "TEXT", group::rules, "one rule: rename a heading, with its links"},
      {"symbol", 0, "NAME", group::rules, "one rule: find a name through imports and aliases"},
      {"language", 0, "NAME", group::rules, "the language of that name, if it is not python"},
      {"to", 0, "TEXT", group::rules, "what that rule writes; without it, matches are findings"},
      {"import", 0, "STATEMENT", group::rules, "add this import to the files that it edits", many},
      {"as", 0, "KIND", group::rules,
       "with --pattern: match only a whole call, statement, type..."},
      {"word", 0, "", group::rules, "with --text: match whole words only"},
      {"merge", 0, "", group::rules,
       "with --move: move a directory's content into one that exists"},
      {"page", 0, "PATH", group::rules, "with --heading: rename it only in this page", many},
      {"in", 0, "SCOPE", group::rules,
       "match only in code, string, comment, docstring, prose, sample or docs", many},
      {"not-in", 0, "SCOPE", group::rules, "do not match in this scope", many},

      {"root", 0, "DIR", group::root, "the tree's top; by default the git work tree"},
      {"glob", 'g', "GLOB", group::files | group::recorded, "take only files that match", many},
      {"exclude", 0, "GLOB", group::files | group::recorded, "leave out files that match", many},
      {"no-ignore", 0, "", group::files | group::recorded,
       "heed neither .gitignore nor .rewrightignore"},
      {"files-from", 0, "FILE|-", group::files,
       "read PATHs from a list, one a line or NUL-separated"},
      {"trailing-paths", 0, "", group::files,
       "the last words are PATHs if they exist, even those that start with -"},
      {"max-filesize", 0, "SIZE", group::files | group::recorded,
       "skip larger files (default 256M), and read the others whatever memory they take"},
      {"stdin-name", 0, "NAME", group::files, "the file name of the PATH -"},

      {"words", 0, "FILE", group::words, "the real words, one a line (default: the system's lists)",
       many},
      {"unified", 'U', "N", group::diff, "lines of context (default 3)"},
      {"stat", 0, "", group::diff, "print the edits per file and per rule, not the diff"},
      {"group", 0, "", group::diff,
       "print each distinct edit once, the rarest first, not the diff"},
      {"no-pager", 0, "", group::diff, "on a terminal, do not use $PAGER"},
      {"interactive", 'i', "", group::apply, "ask about each hunk"},
      {"commit", 0, "", group::apply, "commit the changes, with a record of the rules"},
      {"message", 'm', "TEXT", group::apply, "the commit's message; several are its paragraphs",
       many},
      {"split", 0, "BY", group::apply, "one commit for each set of owners, or each top directory"},
      {"blame-ignore", 0, "", group::apply, "one more commit lists them in .git-blame-ignore-revs"},
      {"since", 0, "REV", group::check, "only findings that the merge base with REV does not have"},
      {"at", 0, "REV", group::crossing, "the rules given here made this commit"},
      {"pass-over", 0, "REV", group::crossing, "take this commit for a plain one", many},
      {"continue", 0, "", group::crossing, "go on, once the conflicts are resolved and staged"},
      {"abort", 0, "", group::crossing, "go back to the branch as it was"},
      {"force", 0, "", group::write, "also change read-only files, and other users' files"},
      {"exit-code", 0, "", group::changes, "exit 1 when there are changes or findings"},
      {"strict", 0, "", group::run,
       "exit 1, writing nothing, on a finding without a fix or a skipped file"},
      {"skip-generated", 0, "", group::run | group::recorded,
       "leave generated and vendored files as they are"},
      {"format", 0, "FORMAT", group::run, "text (the default), json, sarif or github"},
      {"color", 0, "WHEN", group::run, "auto (the default), always or never"},
      {"no-prefilter", 0, "", group::run,
       "run every rule on every file; slower, with the same result"},
      {"jobs", 'j', "N", group::common, "threads to use (default: one a core)"},
      {"quiet", 'q', "", group::common, "print no summary and no progress"},
      {"verbose", 'v', "", group::common, "cut no list in the summary short"},
      {"help", 'h', "", group::common, "print this help"},
  };
  return options;
}

std::vector<const Option*> options_in(Groups groups) {
  std::vector<const Option*> options;
  for (const Option& option : option_table()) {
    if ((option.group & groups) != 0) options.push_back(&option);
  }
  return options;
}

std::vector<std::string_view> words_for(const Option& option) {
  if (option.value == "FORMAT") return {"text", "json", "sarif", "github"};
  if (option.value == "BY") return {"owners", "directory"};
  if (option.value == "WHEN") return {"auto", "always", "never"};
  if (option.value == "KIND") return syntax::kind_words();
  if (option.value == "SCOPE") return syntax::scope_names();
  return {};
}

const std::vector<Section>& option_sections() {
  constexpr Groups for_rules = group::rules | group::params;
  constexpr Groups for_files = group::files | group::root;
  static const std::vector<Section> sections = {
      {"choosing rules", for_rules},
      {"choosing files", for_files},
      {"running", ~(for_rules | for_files | group::recorded)}};
  return sections;
}

std::vector<const Option*> options_in(const Section& section, Groups groups) {
  std::vector<const Option*> options = options_in(groups);
  std::erase_if(options,
                [&](const Option* option) { return (option->group & section.groups) == 0; });
  return options;
}

std::vector<std::string_view> rule_options() {
  std::vector<std::string_view> names;
  for (const rules::RuleKind& kind : rules::rule_kinds()) {
    if (std::ranges::count(option_table(), kind.key, &Option::name) > 0) names.push_back(kind.key);
  }
  return names;
}

}  // namespace rewright::cli
