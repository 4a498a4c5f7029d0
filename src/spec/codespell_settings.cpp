#include "spec/codespell_settings.h"

#include <filesystem>
#include <map>

#include "rewright/spec/input_file.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/toml_library.h"

namespace rewright::spec {
namespace {

/// A list is its items with commas between them.
using CodespellKeys = std::map<std::string, std::string>;

void read_pyproject(const Source& file, CodespellKeys& keys) {
  // A file that has nothing for codespell need not be valid.
  if (file.text.find("codespell") == std::string::npos) return;
  toml::table document;
  try {
    document = toml::parse(file.text);
  } catch (const toml::parse_error& error) {
    fail("{}:{}: cannot read codespell's settings: {}\n  help: mend the TOML there", file.name,
         error.source().begin.line, error.description());
  }
  const toml::table* table = document["tool"]["codespell"].as_table();
  if (table == nullptr) return;
  for (const auto& [key, node] : *table) {
    std::string value = node.value_or(std::string());
    if (const toml::array* items = node.as_array()) {
      for (const toml::node& item : *items) value += item.value_or(std::string()) + ',';
    }
    keys[std::string(key.str())] = value;
  }
}

/// In the dialect of Python's configparser: `=` or `:`, and a deeper line continues a value.
void read_config_section(const Source& file, CodespellKeys& keys) {
  bool is_in_section = false;
  std::string* value = nullptr;
  size_t key_indent = 0;
  for (const std::string_view whole_line : split_lines(file.text)) {
    const std::string_view line = trim(whole_line);
    if (line.empty() || is_one_of(line[0], "#;")) continue;
    const size_t indent = skip_while(whole_line, 0, is_blank);
    if (value != nullptr && indent > key_indent) {
      value->append(",").append(line);
      continue;
    }
    value = nullptr;
    const size_t separator = line.find_first_of("=:");
    if (line[0] == '[') {
      is_in_section = line.starts_with("[codespell]");
    } else if (is_in_section && separator != std::string_view::npos) {
      value = &keys[ascii_lowercase(trim(line.substr(0, separator)))];
      *value = line.substr(separator + 1);
      key_indent = indent;
    }
  }
}

std::vector<std::string> listed_items(std::string_view list) {
  std::vector<std::string> items;
  for (const std::string_view line : split(list, '\n')) {
    for (const std::string_view item : split(line, ',')) {
      if (!trim(item).empty()) items.emplace_back(trim(item));
    }
  }
  return items;
}

/// codespell tries a pattern on each name and on the whole path, where `*` also matches `/`.
void add_skip_pattern(GlobList& globs, std::string_view pattern) {
  const bool is_name = !is_one_of('/', pattern);
  if (pattern.starts_with("./")) pattern.remove_prefix(2);
  // Its paths start with "./", so */a matches an a at the top too.
  const size_t stars = skip_while(pattern, 0, [](char c) { return c == '*'; });
  const bool is_at_any_depth = stars > 0 && byte_at(pattern, stars) == '/';
  if (is_at_any_depth) pattern.remove_prefix(stars + 1);
  std::string glob = is_name || is_at_any_depth ? "**/" : "/";
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '*') {
      if (is_one_of(pattern[at], "\\{},")) glob += '\\';
      glob += pattern[at];
    } else if (byte_at(pattern, at + 1) != '*') {
      glob += is_name ? "*" : "{*,*/**/*}";
    }
  }
  try {
    globs.add(glob);
  } catch (const Error&) {
    // Such a pattern, like ../a, matches no file of the root for codespell either.
  }
}

}  // namespace

FileSource files_in(const std::string& directory) {
  return [directory](const std::string& name) {
    const std::string path = join_path(directory, name);
    std::error_code error;
    return std::filesystem::is_regular_file(path, error)
               ? read_input_file(path, "settings for codespell")
               : nullptr;
  };
}

CodespellSettings read_codespell_settings(const FileSource& read_file) {
  CodespellKeys keys;
  for (const std::string name : {"pyproject.toml", "setup.cfg", ".codespellrc"}) {
    const auto parse = name.ends_with(".toml") ? read_pyproject : read_config_section;
    if (const auto file = read_file(name)) parse(*file, keys);
  }

  CodespellSettings settings{listed_items(keys["ignore-words-list"])};
  for (const std::string& name : listed_items(keys["ignore-words"])) {
    const auto file = read_file(name);
    if (!file) {
      fail(
          "{}: cannot read the ignore-words of codespell: there is no such file\n  help: check the "
          "path in codespell's settings",
          name);
    }
    for (const std::string_view line : split_lines(file->text)) {
      if (!trim(line).empty()) settings.ignored_words.emplace_back(trim(line));
    }
  }
  for (const std::string& pattern : listed_items(keys["skip"])) {
    add_skip_pattern(settings.skipped, pattern);
  }
  for (const char* key : {"exclude-file", "ignore-multiline-regex", "ignore-regex"}) {
    if (keys.contains(key)) settings.unheeded.emplace_back(key);
  }
  return settings;
}

}  // namespace rewright::spec
