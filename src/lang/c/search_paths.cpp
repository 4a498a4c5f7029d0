#include "lang/c/search_paths.h"

#include "lang/moves/json_strings.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::lang::c {
namespace {

struct Command {
  std::string directory;
  std::string file;
  std::vector<std::string> words;
};

void add_shell_words(std::string_view command, std::vector<std::string>& words) {
  for (size_t at = 0; (at = skip_while(command, at, is_space)) < command.size();) {
    std::string& word = words.emplace_back();
    for (char quote = 0; at < command.size() && (quote != 0 || !is_space(command[at])); ++at) {
      const char c = command[at];
      if (c == '\\' && quote != '\'') {
        word += byte_at(command, ++at);
      } else if (c == quote || (quote == 0 && is_one_of(c, "'\""))) {
        quote = quote == 0 ? c : '\0';
      } else {
        word += c;
      }
    }
  }
}

/// The database has the paths of the machine that wrote it. Where the root was shows in the
/// longest end of a source's path that is a file of the tree.
std::optional<std::string> root_of(const std::map<size_t, Command>& commands,
                                   const FileSystem& tree) {
  constexpr size_t most_tries = 50;
  std::optional<std::string> root;
  size_t tries = 0;
  for (auto entry = commands.begin(); entry != commands.end() && tries++ < most_tries; ++entry) {
    const std::string path = resolve_path(entry->second.directory, entry->second.file);
    if (!path.starts_with('/')) return "";
    for (size_t slash = 0; slash != path.npos; slash = path.find('/', slash + 1)) {
      if (!tree.is_file(path.substr(slash + 1))) continue;
      if (!root || slash < root->size()) root = path.substr(0, std::max<size_t>(slash, 1));
      break;
    }
  }
  return root;
}

SearchPath search_path_of(const Command& command, std::string_view root) {
  SearchPath path;
  for (const std::string_view flag : {"-iquote", "-I", "-isystem", "-idirafter"}) {
    for (size_t at = 0; at < command.words.size(); ++at) {
      const std::string& word = command.words[at];
      if (!word.starts_with(flag) || (word == flag && at + 1 == command.words.size())) continue;
      const std::string folder = resolve_path(
          command.directory, word == flag ? command.words[at + 1] : word.substr(flag.size()));
      if (is_within(folder, root))
        (flag == "-iquote" ? path.for_quotes : path.for_all).push_back(relative_path(folder, root));
    }
  }
  return path;
}

}  // namespace

std::string SearchPaths::database_in(const FileSystem& tree) {
  for (const char* folder : {"", "build", "builddir", "out"}) {
    std::string path = join_path(folder, "compile_commands.json");
    if (tree.kind(path) == FileSystem::Kind::file) return path;
  }
  return {};
}

SearchPaths::SearchPaths(const FileSystem& tree, const std::string& database) {
  const JsonStrings strings(tree.read(database).value_or(""));
  is_damaged_ = strings.error.has_value();
  std::map<size_t, Command> commands;
  for (const JsonString& string : strings.all) {
    Command& command = commands[string.element];
    if (string.key(0) == "directory")
      command.directory = resolve_path(parent_path(database), string.value);
    if (string.key(0) == "file") command.file = string.value;
    if (string.key(0) == "arguments") command.words.push_back(string.value);
    if (string.key(0) == "command") add_shell_words(string.value, command.words);
  }
  const std::optional<std::string> root = root_of(commands, tree);
  if (!root || is_damaged_) return;
  for (const auto& [index, command] : commands) {
    by_source_.emplace(relative_path(resolve_path(command.directory, command.file), *root),
                       &*all_.insert(search_path_of(command, *root)).first);
  }
}

std::vector<const SearchPath*> SearchPaths::of(std::string_view file) const {
  std::vector<const SearchPath*> paths;
  const auto [first, last] = by_source_.equal_range(file);
  for (auto entry = first; entry != last; ++entry) paths.push_back(entry->second);
  if (!paths.empty()) return paths;
  for (const SearchPath& path : all_) paths.push_back(&path);
  return paths;
}

}  // namespace rewright::lang::c
