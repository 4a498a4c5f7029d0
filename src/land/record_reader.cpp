#include <algorithm>

#include "land/reverts.h"
#include "rewright/land/record.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::land {
namespace {

using rules::Value;
using Document = std::shared_ptr<const Value>;

constexpr std::string_view damage_advice = "the record is damaged; name the transform with -t";

const Value& required(const Value& object, std::string_view key) {
  const Value* value = object.find(key);
  if (value == nullptr) object.fail(fmt::format("\"{}\" is missing", key), damage_advice);
  return *value;
}

const std::vector<Value::Member>& members_of(const Value& object, std::string_view key) {
  static const std::vector<Value::Member> none;
  const Value* value = object.find(key);
  return value != nullptr ? value->as_object() : none;
}

std::vector<std::string> texts_of(const Value* value) {
  std::vector<std::string> texts;
  if (value == nullptr) return texts;
  for (const Value* item : value->as_strings()) texts.push_back(item->text);
  return texts;
}

std::string checked_path(const Value& value) {
  std::string path = normalize_path(value.as_string());
  if (leaves_root(path) || is_one_of('\0', path)) {
    value.fail(in_quotes(value.text) + " is no path in the commit's tree", damage_advice);
  }
  return path;
}

std::vector<std::string> checked_paths(const Value& list) {
  std::vector<std::string> paths;
  for (const Value& item : list.as_list()) paths.push_back(checked_path(item));
  return paths;
}

// The JSON reader bounds the depth.
spec::Transform read_transform(const Document& document, const Value& object) {
  object.as_object();
  if (const Value* name = object.find("built_in")) {
    object.allow_only({"built_in"});
    if (spec::names_a_file(name->as_string())) {
      name->fail(in_quotes(name->text) + " is a file, not a built-in transform", damage_advice);
    }
    return spec::open_transform(name->text);
  }
  object.allow_only({"name", "transform", "uses", "dictionaries"});
  const Value& json = required(object, "transform");
  json.as_object();
  spec::Transform transform{required(object, "name").as_string(), "", false, {document, &json}};
  for (const auto& [name, used] : members_of(object, "uses")) {
    transform.inputs->transforms.emplace(name.text, read_transform(document, used));
  }
  for (const auto& [name, lines] : members_of(object, "dictionaries")) {
    transform.inputs->dictionaries[name.text] =
        std::make_shared<const Source>(Source{name.text, join(texts_of(&lines), "\n")});
  }
  return transform;
}

tree::StoredSelection read_selection(const Value& object) {
  tree::StoredSelection selection;
  if (const Value* root = object.find("root")) selection.root = checked_path(*root);
  if (const Value* name = object.find("root_name")) selection.root_name = name->as_string();
  if (const Value* paths = object.find("paths")) selection.paths = checked_paths(*paths);
  if (const Value* paths = object.find("in_use")) selection.in_use = checked_paths(*paths);
  selection.globs = texts_of(object.find("globs"));
  selection.excludes = texts_of(object.find("exclude"));
  if (const Value* flag = object.find("no_ignore")) selection.use_ignore_files = !flag->as_bool();
  return selection;
}

Part read_part(const Value& object) {
  object.as_object();
  object.allow_only({"number", "of", "files"});
  const std::vector<std::string> files = checked_paths(required(object, "files"));
  Part part{required(object, "number").as_count(),
            required(object, "of").as_count(),
            {files.begin(), files.end()}};
  if (part.number == 0 || part.number > part.count) {
    object.fail(fmt::format("there is no part {} of {}", part.number, part.count), damage_advice);
  }
  return part;
}

Record read_record(std::string_view text, const std::string& source) {
  constexpr size_t largest = size_t{64} << 20;
  if (text.size() > largest) fail("{}: the record is larger than 64 MiB", source);
  const Document document = spec::parse_transform(source, std::string(text)).json;
  const Value& object = *document;
  object.as_object();
  object.allow_only({"rewright", "id", "transforms", "options", "installed", "formatted", "root",
                     "root_name", "paths", "globs", "exclude", "in_use", "no_ignore", "part"});
  Record record{required(object, "rewright").as_string(), required(object, "id").as_string()};
  if (const Value* transforms = object.find("transforms")) {
    for (const Value& each : transforms->as_list()) {
      record.transforms.push_back(read_transform(document, each));
    }
  }
  for (const auto& [name, value] : members_of(object, "options")) {
    record.options[name.text] =
        texts_of(value.text == "true" && value.is(Value::Type::boolean) ? nullptr : &value);
  }
  for (const auto& [name, hash] : members_of(object, "installed")) {
    record.installed[name.text] = hash.as_string();
  }
  record.formatted = texts_of(object.find("formatted"));
  record.selection = read_selection(object);
  if (const Value* part = object.find("part")) record.part = read_part(*part);
  return record;
}

// Hooks and forges add text before and after, so each trailer goes with the last paragraph before
// it that starts with a brace.
std::vector<Record> unindented_records(std::string_view message, const std::string& source) {
  std::vector<Record> records;
  std::string_view paragraph;
  bool is_open = false;
  bool follows_gap = true;
  for (const std::string_view line : split_lines(message)) {
    if (line.starts_with(trailer_key)) {
      if (const std::string_view version = trim(line.substr(trailer_key.size())); version != "1") {
        fail(
            "{}: the record is of version {}, and this release reads 1\n  help: use a newer "
            "rewright",
            source, in_quotes(version));
      }
      if (paragraph.empty()) {
        fail("{}: no record comes before {}\n  help: {}", source, trailer_key, damage_advice);
      }
      records.push_back(read_record(std::exchange(paragraph, {}), source));
      is_open = false;
    } else if (follows_gap && line.starts_with('{')) {
      paragraph = line;
      is_open = true;
    } else if (trim(line).empty()) {
      is_open = false;
    } else if (is_open) {
      paragraph = {paragraph.data(), line.data() + line.size()};
    }
    follows_gap = trim(line).empty();
  }
  return records;
}

/// `git merge --squash` quotes the commits as `git log` does: indented, and the newest first. These
/// are their messages, but for those that a later one, which itself stands, has reverted.
std::string standing_quotes(std::string_view message) {
  constexpr std::string_view header = "commit ";
  std::string quoted;
  std::vector<std::string_view> reverted;
  bool stands = true;
  for (const std::string_view line : split_lines(message)) {
    if (line.starts_with(header)) {
      stands = std::ranges::none_of(reverted, [&](std::string_view name) {
        return line.substr(header.size()).starts_with(name);
      });
    }
    const std::string_view text = stands && line.starts_with("    ") ? line.substr(4) : "";
    for (const std::string_view name : reverted_names(text)) reverted.push_back(name);
    quoted.append(text).push_back('\n');
  }
  return quoted;
}

}  // namespace

std::vector<Record> records_in(std::string_view message, const std::string& source) {
  std::vector<Record> records = unindented_records(message, source);
  if (!records.empty() || message.find("\nAuthor: ") == message.npos) return records;
  records = unindented_records(standing_quotes(message), source);
  std::reverse(records.begin(), records.end());
  return records;
}

}  // namespace rewright::land
