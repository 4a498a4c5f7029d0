#include "cli/formatters.h"

#include "cli/workspace.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

/// White space parts words, except between single or double quotes.
std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  for (size_t at = skip_while(command, 0, is_space); at < command.size();
       at = skip_while(command, at, is_space)) {
    std::string& word = words.emplace_back();
    for (; at < command.size() && !is_space(command[at]); ++at) {
      if (!is_one_of(command[at], "'\"")) {
        word += command[at];
        continue;
      }
      const size_t end = command.find(command[at], at + 1);
      if (end == command.npos) {
        fail(
            "--formatter: a quote in {} is never closed\n  help: close it, or put it inside quotes "
            "of the other kind",
            in_quotes(command));
      }
      word += Span{at + 1, end}.of(command);
      at = end;
    }
  }
  return words;
}

}  // namespace

std::vector<plan::Formatter> chosen_formatters(const Arguments& arguments, const tree::Root& root) {
  std::vector<plan::Formatter> formatters;
  for (const std::string& value : arguments.values("formatter")) {
    const size_t equals = value.find('=');
    plan::Formatter& formatter = formatters.emplace_back();
    if (equals != value.npos)
      formatter.words = command_words(std::string_view(value).substr(equals + 1));
    if (equals == 0 || formatter.words.empty()) {
      fail("--formatter: {} is not GLOB=COMMAND\n  help: write it like '*.go=gofmt'",
           in_quotes(value));
    }
    try {
      formatter.files.add(value.substr(0, equals));
    } catch (const Error& error) {
      fail("--formatter: {}", error.what());
    }
    formatter.path_for = [root](const std::string& path) {
      return from_current_directory(root, path);
    };
  }
  return formatters;
}

}  // namespace rewright::cli
