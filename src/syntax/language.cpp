#include "rewright/syntax/language.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"
#include "syntax/grammar.h"

namespace rewright::syntax {
namespace {

using LanguageMap = std::unordered_map<std::string_view, const Language*>;

struct LanguageIndex {
  LanguageMap by_name;
  LanguageMap by_file;  ///< Keyed as in Language::files.
  std::vector<std::pair<std::string_view, const Language*>> by_prefix;
};

LanguageIndex make_language_index() {
  LanguageIndex index;
  for (const Language& language : language_table()) {
    index.by_name[language.name] = &language;
    for (const std::string_view alias : split(language.aliases, ' ')) {
      if (!alias.empty()) index.by_name[alias] = &language;
    }
    for (const std::string_view file : split(language.files, ' ')) {
      if (file.ends_with('*')) {
        index.by_prefix.emplace_back(file.substr(0, file.size() - 1), &language);
      } else if (!file.empty()) {
        index.by_file.emplace(file, &language);
      }
    }
  }
  return index;
}

const LanguageIndex& language_index() {
  static const LanguageIndex index = make_language_index();
  return index;
}

const Language* look_up(const LanguageMap& map, std::string_view key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : found->second;
}

const Language* language_of_name(std::string_view name) {
  const LanguageIndex& index = language_index();
  const std::string_view suffix = extension(name);
  if (const Language* language = look_up(index.by_file, name)) return language;
  const Language* by_suffix = look_up(index.by_file, suffix);
  if (by_suffix == nullptr) by_suffix = look_up(index.by_file, ascii_lowercase(suffix));
  if (by_suffix != nullptr) return by_suffix;  // README.md is Markdown.
  for (const auto& [prefix, language] : index.by_prefix) {
    if (name.starts_with(prefix.front()) && name.starts_with(prefix)) return language;
  }
  return nullptr;
}

/// Such as dev-requirements.txt, constraints_3.txt and requirements/base.txt.
bool is_list_for_pip(std::string_view path) {
  if (!path.ends_with(".txt") && !path.ends_with(".in")) return false;
  const std::string_view name = file_name(path);
  return name.find("requirements") != name.npos || name.starts_with("constraints") ||
         file_name(parent_path(path)) == "requirements";
}

const Language* language_of_shebang(std::string_view text) {
  constexpr size_t longest_shebang = 256;
  const std::string_view line = text.substr(2, longest_shebang);
  for (const std::string_view word : split(line.substr(0, line.find('\n')), ' ')) {
    const std::string_view program = file_name(trim(word));
    if (program.empty() || program == "env" || program.front() == '-' || is_one_of('=', word)) {
      continue;
    }
    const size_t version = skip_while(program, 0, [](char c) { return is_alpha(c) || c == '-'; });
    return look_up(language_index().by_file, '!' + std::string(program.substr(0, version)));
  }
  return nullptr;
}

}  // namespace

std::string_view name_of(const Language& language) { return language.name; }

std::string_view title_of(const Language& language) {
  constexpr std::string_view by_parser[] = {"",           "C",      "C++",  "Go",  "Java",
                                            "JavaScript", "Python", "Rust", "TSX", "TypeScript"};
  constexpr std::string_view by_data[] = {"", "JSON", "YAML", "TOML", "XML"};
  const Syntax& syntax = language.syntax;
  return syntax.parser != Parser::none ? by_parser[static_cast<size_t>(syntax.parser)]
                                       : by_data[static_cast<size_t>(syntax.data)];
}

Format format_of(const Language* language) {
  return language == nullptr ? Format::code : language->format;
}

bool has_feature(const Language* language, Features any_of) {
  return language != nullptr && (language->features & any_of) != 0;
}

bool is_keyword(const Language* language, std::string_view word) {
  return language != nullptr && is_among(word, language->syntax.keywords);
}

DataFormat data_format_of(const Language* language) {
  return language == nullptr ? DataFormat::none : language->syntax.data;
}

std::vector<std::string_view> language_names() {
  std::vector<std::string_view> names;
  for (const Language& language : language_table()) names.push_back(language.name);
  return names;
}

const Language* language_named(std::string_view name) {
  const std::string lower = ascii_lowercase(name);
  if (const Language* language = look_up(language_index().by_name, lower)) return language;
  return look_up(language_index().by_file, '.' + lower);
}

bool is_notebook(std::string_view path) { return path.ends_with(".ipynb"); }

const Language* language_of(std::string_view path, std::string_view text) {
  if (is_list_for_pip(path)) return language_named("config");
  std::string_view name = file_name(path);
  if (const Language* language = language_of_name(name)) return language;
  if (text.starts_with("#!")) return language_of_shebang(text);
  if (name.ends_with(".in")) {
    name.remove_suffix(3);  // A template for configure, such as config.h.in.
    return language_of_name(name);
  }
  if (name.ends_with("_defconfig")) return language_named("config");
  if (name.find('.') != name.npos) return nullptr;
  // C++ libraries have headers such as `vector`.
  for (const std::string_view start : {"//", "/*", "#include", "#if", "#pragma"}) {
    if (text.starts_with(start)) return language_named("cpp");
  }
  return language_named(text.starts_with("<?xml") ? "xml" : "text");
}

}  // namespace rewright::syntax
