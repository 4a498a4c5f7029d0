#include "rewright/git/attributes.h"

#include <algorithm>

#include "git/files.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::git {
namespace {

constexpr std::string_view macro_prefix = "[attr]";

constexpr std::array<std::string_view, 6> asked_names = {
    "binary", "linguist-generated",    "linguist-vendored",
    "ident",  "working-tree-encoding", "filter"};

std::vector<std::string_view> words_of(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  std::vector<std::string_view> words;
  for (size_t at = 0; (at = skip_while(line, at, is_space)) < line.size();) {
    const size_t end = skip_while(line, at, [](char c) { return !is_space(c); });
    words.push_back(line.substr(at, end - at));
    at = end;
  }
  return words;
}

bool is_on(std::string_view value) { return value == "set" || value == "true"; }

std::string text_value(std::string_view value) {
  return is_among(value, "unspecified set unset") ? "" : std::string(value);
}

std::string_view attribute_name(std::string_view word) {
  if (is_one_of(word[0], "-!")) word.remove_prefix(1);
  return word.substr(0, word.find('='));
}

bool has_pattern(const std::vector<std::string_view>& words) {
  return !words.empty() && !is_one_of(words[0][0], "#!") && !words[0].starts_with(macro_prefix);
}

}  // namespace

GlobList storage_patterns(std::string_view lines) {
  const auto is_storage = [](std::string_view word) {
    return is_among(attribute_name(word), "filter working-tree-encoding");
  };
  GlobList patterns;
  for (const std::string_view line : split_lines(lines)) {
    const std::vector<std::string_view> words = words_of(line);
    if (has_pattern(words) && std::any_of(words.begin() + 1, words.end(), is_storage)) {
      patterns.add_lines(words[0][0] == '"' ? "*" : words[0]);
    }
  }
  return patterns;
}

bool Attributes::sets(const std::vector<std::string_view>& words, size_t topic) const {
  return std::any_of(words.begin() + 1, words.end(), [&](std::string_view word) {
    return names_.at(topic).contains(attribute_name(word));
  });
}

void Attributes::add_top_files(const std::vector<std::string>& files) {
  names_.at(static_cast<size_t>(Topic::encoding)).emplace("working-tree-encoding");
  names_.at(static_cast<size_t>(Topic::ident)).emplace("ident");
  for (const std::string_view name : asked_names) {
    names_.at(static_cast<size_t>(Topic::any)).emplace(name);
  }
  std::string lines;
  for (const std::string& file : files) lines += read_if_present(file) + '\n';
  lines += read_if_present(join_path(work_tree_.top, file_name));
  // A macro may use one that is defined after it.
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const std::string_view line : split_lines(lines)) {
      const std::vector<std::string_view> words = words_of(line);
      if (words.empty() || !words[0].starts_with(macro_prefix)) continue;
      for (size_t topic = 0; topic < topic_count; ++topic) {
        has_grown |= sets(words, topic) &&
                     names_.at(topic).emplace(words[0].substr(macro_prefix.size())).second;
      }
    }
  }
  add_lines("", lines);
}

void Attributes::add_folder(std::string_view folder) {
  if (folder.empty()) return;
  {
    const std::unique_lock lock(patterns_mutex_);
    if (!read_folders_.emplace(folder).second) return;
  }
  add_lines(folder, read_if_present(join_path(work_tree_.top, join_path(folder, file_name))));
}

void Attributes::add_lines(std::string_view folder, std::string_view lines) {
  const std::unique_lock lock(patterns_mutex_);
  for (const std::string_view line : split_lines(lines)) {
    const std::vector<std::string_view> words = words_of(line);
    if (!has_pattern(words)) continue;
    // Both err towards asking: core.ignoreCase may be on, and git unquotes the pattern.
    const std::string pattern = words[0][0] == '"' ? "*" : ascii_lowercase(words[0]);
    for (size_t topic = 0; topic < topic_count; ++topic) {
      if (!sets(words, topic)) continue;
      patterns_[ascii_lowercase(folder)].at(topic).add_lines(pattern);
      mentioned_.at(topic) = true;
    }
  }
}

void Attributes::add_unknown(std::string_view folder) {
  add_lines(folder, "* ident working-tree-encoding");
}

bool Attributes::may_have(Topic topic, std::string_view path) const {
  if (!mentions(topic)) return false;
  const std::string lowercase = ascii_lowercase(path);
  const std::shared_lock lock(patterns_mutex_);
  for (std::string_view folder = lowercase; !folder.empty();) {
    folder = parent_path(folder);
    const auto found = patterns_.find(folder);
    if (found == patterns_.end()) continue;
    const auto below = std::string_view(lowercase).substr(folder.empty() ? 0 : folder.size() + 1);
    if (found->second.at(static_cast<size_t>(topic)).verdict(below, false).has_value()) return true;
  }
  return false;
}

FileAttributes Attributes::of(const std::string& path) {
  if (!may_have(Topic::any, path)) return {};
  // For each attribute, git writes the path, its name and its value.
  constexpr size_t field_count = 3 * asked_names.size();
  const auto is_whole = [](std::string_view reply) {
    return static_cast<size_t>(std::ranges::count(reply, '\0')) >= field_count;
  };
  const std::lock_guard lock(git_mutex_);
  if (!git_) {
    os::Command command = work_tree_.query({"check-attr", "--stdin", "-z"});
    command.words.insert(command.words.end(), asked_names.begin(), asked_names.end());
    command.environment.emplace_back("GIT_FLUSH=1");
    git_.emplace(std::move(command));
  }
  const std::string reply = git_->exchange(path + '\0', is_whole);
  if (!is_whole(reply)) return {};

  const std::vector<std::string_view> fields = split(reply, '\0');
  const auto value = [&](std::string_view name) {
    return fields[3 * static_cast<size_t>(std::ranges::find(asked_names, name) -
                                          asked_names.begin()) +
                  2];
  };
  FileAttributes found{is_on(value("binary")), std::nullopt, value("ident") == "set",
                       text_value(value("working-tree-encoding")), text_value(value("filter"))};
  if (is_among(value("linguist-generated"), "unset false")) found.is_generated = false;
  if (is_on(value("linguist-generated")) || is_on(value("linguist-vendored"))) {
    found.is_generated = true;
  }
  if (is_among(ascii_lowercase(found.encoding), "utf-8 utf8")) found.encoding.clear();
  return found;
}

}  // namespace rewright::git
