#include "cli/arguments.h"

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <filesystem>

#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"

namespace rewright::cli {
namespace {

namespace po = boost::program_options;

const Option* option_named(std::string_view name) {
  const auto found = std::ranges::find(option_table(), name, &Option::name);
  return found == option_table().end() ? nullptr : &*found;
}

const Option* option_spelled(std::string_view word) {
  if (word.starts_with("--")) return option_named(word.substr(2));
  if (word.size() != 2 || word[0] != '-') return nullptr;
  const auto found = std::ranges::find(option_table(), word[1], &Option::letter);
  return found == option_table().end() ? nullptr : &*found;
}

/// Takes an option's value as it stands. Boost alone refuses `--to=`, and `--to --force`.
std::vector<po::option> take_option_with_value(std::vector<std::string>& words, Groups groups) {
  const size_t equals = words[0].find('=');
  const bool is_attached = words[0].starts_with("--") && equals != std::string::npos;
  const Option* option = option_spelled(is_attached ? words[0].substr(0, equals) : words[0]);
  if (option == nullptr || option->value.empty() || (option->group & groups) == 0) return {};
  if (!is_attached && words.size() < 2) return {};
  const po::option taken(std::string(option->name),
                         {is_attached ? words[0].substr(equals + 1) : words[1]});
  words.erase(words.begin(), words.begin() + (is_attached ? 1 : 2));
  return {taken};
}

/// Takes a run of PATHs at once. Boost takes one at a time, in time quadratic in their number.
std::vector<po::option> take_operands(std::vector<std::string>& words) {
  std::vector<po::option> operands;
  auto word = words.begin();
  for (; word != words.end() && !word->starts_with('-'); ++word) {
    operands.emplace_back("", std::vector<std::string>{*word});
  }
  words.erase(words.begin(), word);
  return operands;
}

/// The way to do what another tool's option does; empty for any other word.
std::string_view advice_for_habit(std::string_view option) {
  if (option == "--dry-run" || option == "-n")
    return "`rewright diff` previews, and writes nothing";
  if (option == "--write" || option == "--in-place") return "`rewright apply` writes";
  if (option == "--ignore-case") return "use --regex '(?i)...', or \"ignore_case\" in a transform";
  if (option == "-w") return "for whole words use --text with --word";
  if (option == "--hidden") return "hidden files are always taken";
  return option == "--version" ? "run `rewright --version`" : "";
}

[[noreturn]] void refuse_unknown_option(std::string_view command, Groups groups,
                                        std::string_view typed) {
  typed = typed.substr(0, typed.find('='));
  if (const Option* known = option_spelled(typed)) {
    fail("{} does not take {}\n  help: {}", command, typed,
         command == "test" && known->name == "transform"
             ? "name the transform itself: `rewright test FILE`"
             : fmt::format("see `rewright {} --help`", command));
  }
  if (const std::string_view advice = advice_for_habit(typed); !advice.empty()) {
    fail("unknown option {}\n  help: {}", in_quotes(typed), advice);
  }
  std::vector<std::string_view> names;
  for (const Option* option : options_in(groups)) {
    if (typed.size() > 2) names.push_back(option->name);  // A lone letter resembles no word.
  }
  const std::string_view meant =
      nearest(typed.substr(std::min(typed.find_first_not_of('-'), typed.size())), names);
  fail("unknown option {}\n  help: {}", in_quotes(typed),
       meant.empty()
           ? fmt::format("see `rewright {} --help`; a PATH that starts with - goes after --",
                         command)
           : fmt::format("did you mean --{}?", meant));
}

std::vector<po::option> parse_words(std::string_view command, Groups groups,
                                    const std::vector<std::string>& words) {
  po::options_description known;
  for (const Option& option : option_table()) {
    if ((option.group & groups) == 0) continue;
    std::string names(option.name);
    if (option.letter != 0) names += {',', option.letter};
    known.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
  }
  try {
    return po::command_line_parser(words)
        .options(known)
        .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
        .extra_style_parser([&](std::vector<std::string>& rest) {
          return rest[0].starts_with('-') ? take_option_with_value(rest, groups)
                                          : take_operands(rest);
        })
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    refuse_unknown_option(command, groups, error.get_option_name());
  } catch (const po::error& error) {
    fail("{}\n  help: see `rewright {} --help`", error.what(), command);
  }
}

/// For --trailing-paths: pre-commit puts file names after the user's options with no `--` between.
std::vector<std::string> with_trailing_paths_marked(std::vector<std::string> words) {
  const auto flag = std::ranges::find(words, "--trailing-paths");
  std::error_code error;
  for (auto word = words.end(); flag != words.end() && --word != flag;) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(*word, error))) break;
    if (word->starts_with('-')) word->insert(0, "./");
  }
  return words;
}

/// Scopes are left to the transform's loader, which also takes lists of them.
void check_word(const Option& option, const std::string& value) {
  const std::vector<std::string_view> words = words_for(option);
  if (words.empty() || option.value == "SCOPE" || std::ranges::count(words, value) > 0) return;
  fail("--{} cannot be {}\n  help: {}", option.name, in_quotes(value),
       suggest_choice(value, words));
}

}  // namespace

Arguments::Arguments(std::string_view command, Groups groups,
                     const std::vector<std::string>& words) {
  for (const po::option& parsed : parse_words(command, groups, with_trailing_paths_marked(words))) {
    const Option* option = option_named(parsed.string_key);
    std::vector<std::string>& list = option == nullptr ? operands_ : values_[parsed.string_key];
    list.insert(list.end(), parsed.value.begin(), parsed.value.end());
    if (option != nullptr && option->times == Option::Times::once && list.size() > 1) {
      fail("--{} is given twice\n  help: give it once; several rules go in a transform file",
           option->name);
    }
    if (option != nullptr && !list.empty()) check_word(*option, list.back());
  }
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  const std::vector<std::string> all = values(option);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::values(std::string_view option) const {
  const auto found = values_.find(option);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<size_t> Arguments::number(std::string_view option) const {
  const std::optional<std::string> text = value(option);
  if (!text) return std::nullopt;
  size_t number = 0;
  const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), number);
  if (error != std::errc() || end != text->data() + text->size()) {
    fail("--{}: {} is not a count\n  help: give a whole number, 0 or more", option,
         in_quotes(*text));
  }
  return number;
}

}  // namespace rewright::cli
