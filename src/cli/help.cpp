#include "cli/help.h"

#include <fmt/format.h>

namespace rewright::cli {

std::string_view program_version() { return REWRIGHT_VERSION; }

std::string program_help() {
  std::string text =
      "rewright carries out a repository-wide migration from a JSON transform.\n\n"
      "usage: rewright COMMAND [OPTION...]\n\ncommands:\n";
  for (const Command& command : command_table()) {
    text += fmt::format("  {:<10}{}\n", command.name, command.purpose);
  }
  text += "\nexamples:\n";
  for (const Command& command : command_table()) text += fmt::format("  {}\n", command.examples[0]);
  return text + "\n`rewright COMMAND --help` lists a command's options.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("rewright {0}: {1}\n\nusage: rewright {0} [OPTION...] {2}\n",
                                 command.name, command.purpose, command.operands);
  for (const Section& section : option_sections()) {
    const std::vector<const Option*> options = options_in(section, command.groups);
    if (!options.empty()) text += fmt::format("\n{}:\n", section.title);
    for (const Option* option : options) {
      const std::string letter = option->letter != 0 ? fmt::format("-{},", option->letter) : "";
      text += fmt::format("  {:<4}{:<22} {}\n", letter,
                          fmt::format("--{} {}", option->name, option->value), option->help);
    }
  }
  text += "\nexamples:\n";
  for (const std::string_view example : command.examples) text += fmt::format("  {}\n", example);
  return text;
}

}  // namespace rewright::cli
