#include "cli/completions.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/streams.h"
#include "rewright/spec/transform.h"
#include "rewright/text/ascii.h"

namespace rewright::cli {
namespace {

/// What a shell may offer for a value.
struct Offer {
  enum class Paths : uint8_t { none, any, directories };

  std::string words;
  Paths paths = Paths::none;
};

Offer offer_for(const Option& option) {
  if (option.name == "transform") return {join(spec::built_in_names(), " "), Offer::Paths::any};
  if (option.value == "DIR") return {"", Offer::Paths::directories};
  const bool is_path = option.value.starts_with("FILE") || option.value == "PATH";
  return {join(words_for(option), " "), is_path ? Offer::Paths::any : Offer::Paths::none};
}

Offer offer_for(const Command& command) {
  if (command.operands.empty()) return {};
  if (command.operands.starts_with("NAME")) {
    return {join(spec::built_in_names(), " "),
            command.operands == "NAME" ? Offer::Paths::none : Offer::Paths::any};
  }
  if (is_lower(command.operands[0])) return {join(split(command.operands, '|'), " ")};
  return {"", Offer::Paths::any};
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (is_one_of(c, special)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string bash_action(const Offer& offer) {
  const std::string_view paths = offer.paths == Offer::Paths::any           ? " paths=-f"
                                 : offer.paths == Offer::Paths::directories ? " paths=-d"
                                                                            : "";
  return fmt::format("words='{}'{}", offer.words, paths);
}

std::string zsh_action(const Offer& offer) {
  if (offer.paths == Offer::Paths::directories) return "_files -/";
  if (offer.paths == Offer::Paths::none) return offer.words.empty() ? " " : "(" + offer.words + ")";
  return offer.words.empty() ? "_files" : "{compadd " + offer.words + "; _files}";
}

std::string zsh_option(const Option& option, const std::string& spelling) {
  const bool has_value = !option.value.empty();
  const std::string_view joint = !has_value ? "" : spelling.starts_with("--") ? "=" : "+";
  return shell_word(fmt::format(
      "{}{}{}[{}]{}", option.times == Option::Times::many ? "*" : "", spelling, joint,
      with_backslashes(option.help, "[]:$`\\"),
      has_value ? fmt::format(":{}:{}", option.value, zsh_action(offer_for(option))) : ""));
}

std::string fish_word(std::string_view text) { return "'" + with_backslashes(text, "'\\") + "'"; }

std::string fish_action(const Offer& offer) {
  if (offer.paths == Offer::Paths::directories) return " -f -a '(__fish_complete_directories)'";
  return (offer.paths == Offer::Paths::any ? " -F" : " -f") +
         (offer.words.empty() ? "" : " -a " + fish_word(offer.words));
}

std::vector<std::string> spellings_of(const Option& option) {
  std::vector<std::string> spellings = {fmt::format("--{}", option.name)};
  if (option.letter != 0) spellings.push_back({'-', option.letter});
  return spellings;
}

}  // namespace

std::string bash_completions() {
  std::string names;
  std::string by_command;
  for (const Command& command : command_table()) {
    names += fmt::format("{} ", command.name);
    std::string options;
    for (const Option* option : options_in(command.groups)) {
      options += join(spellings_of(*option), " ") + " ";
    }
    by_command += fmt::format("    {}) options='{}' {} ;;\n", command.name, trim(options),
                              bash_action(offer_for(command)));
  }
  std::string by_option;
  for (const Option& option : option_table()) {
    if (option.value.empty()) continue;
    by_option += fmt::format("    {}) paths='' {} ;;\n", join(spellings_of(option), " | "),
                             bash_action(offer_for(option)));
  }
  return fmt::format(R"sh(# Completions for rewright in bash.
_rewright() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  local options='' words='' paths=''
  # Bash makes three words of --option=value.
  if [[ $word == = ]]; then
    word=''
  elif [[ $previous == = ]]; then
    previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
    options='--help --version' words='{}help' paths=''
  fi
  [[ $word != -* ]] || words=$options paths=''
  case $previous in
{}  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$word"
    [[ -z $paths ]] || compgen "$paths" -- "$word"
  )
  [[ -z $paths ]] || compopt -o filenames 2>/dev/null
  return 0
}}
complete -F _rewright rewright
)sh",
                     by_command, names, by_option);
}

std::string zsh_completions() {
  std::string commands;
  std::string by_command;
  for (const Command& command : command_table()) {
    commands +=
        fmt::format("    {}\n", shell_word(fmt::format("{}:{}", command.name, command.purpose)));
    by_command += fmt::format("  {})\n    _arguments -s -S", command.name);
    for (const Option* option : options_in(command.groups)) {
      for (const std::string& spelling : spellings_of(*option)) {
        by_command += " \\\n      " + zsh_option(*option, spelling);
      }
    }
    if (!command.operands.empty()) {
      by_command += " \\\n      " + shell_word("*:operand:" + zsh_action(offer_for(command)));
    }
    by_command += "\n    ;;\n";
  }
  return fmt::format(R"sh(#compdef rewright
if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     commands, by_command);
}

std::string fish_completions() {
  std::string script =
      "# Completions for rewright in fish.\n"
      "complete -c rewright -n __fish_use_subcommand -l version -d 'print the version'\n";
  for (const Command& command : command_table()) {
    script += fmt::format("\ncomplete -c rewright -n __fish_use_subcommand -f -a {} -d {}\n",
                          command.name, fish_word(command.purpose));
    const std::string start =
        fmt::format("complete -c rewright -n '__fish_seen_subcommand_from {}'", command.name);
    script += start + fish_action(offer_for(command)) + "\n";
    for (const Option* option : options_in(command.groups)) {
      script += fmt::format("{} -l {}{}{} -d {}\n", start, option->name,
                            option->letter != 0 ? fmt::format(" -s {}", option->letter) : "",
                            option->value.empty() ? "" : " -r" + fish_action(offer_for(*option)),
                            fish_word(option->help));
    }
  }
  return script;
}

}  // namespace rewright::cli
