#include <algorithm>

#include "rewright/land/record.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"
#include "rewright/tree/fingerprint.h"

namespace rewright::land {
namespace {

using rules::Value;
using Type = Value::Type;

/// ASCII outlives any commit encoding and mail, and hides no look-alike letter from a reviewer.
std::string ascii_string(std::string_view text) {
  if (!is_valid_utf8(text)) {
    fail("a commit cannot record {}, which is not UTF-8\n  help: rename it, or commit by hand",
         in_quotes(text));
  }
  const std::string json = json_string(text);
  std::string ascii;
  for (size_t at = 0; at < json.size();) {
    const Character next = character_at(json, at);
    const auto code = static_cast<uint32_t>(next.code);
    if (code < 0x80) {
      ascii += json[at];
    } else if (code < 0x10000) {
      ascii += fmt::format("\\u{:04x}", code);
    } else {
      ascii += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
    }
    at += next.size;
  }
  return ascii;
}

/// A list or an object takes one line where that is short, and else a line for each item.
// The depth is bounded by that of the JSON that was read, and of `use`.
std::string json_text(const Value& value, size_t indent) {
  constexpr size_t widest = 72;
  if (value.is(Type::string)) return ascii_string(value.text);
  if (value.is(Type::null)) return "null";
  if (!value.is(Type::list) && !value.is(Type::object)) return value.text;

  std::vector<std::string> pieces;
  for (const Value& item : value.items) pieces.push_back(json_text(item, indent + 2));
  for (const Value::Member& member : value.members) {
    pieces.push_back(ascii_string(member.key.text) + ": " + json_text(member.value, indent + 2));
  }
  const std::string_view brackets = value.is(Type::list) ? "[]" : "{}";
  const std::string line = join(pieces, ", ");
  if (line.empty() || (indent > 0 && indent + line.size() <= widest && !is_one_of('\n', line))) {
    return brackets[0] + line + brackets[1];
  }
  const std::string margin = '\n' + std::string(indent, ' ');
  return brackets[0] + margin + "  " + join(pieces, ',' + margin + "  ") + margin + brackets[1];
}

Value text_value(std::string_view text) { return {Type::string, std::string(text)}; }
Value count_value(size_t count) { return {Type::number, std::to_string(count)}; }

template <typename Texts>
Value list_value(const Texts& texts) {
  Value list{Type::list};
  for (const auto& text : texts) list.items.push_back(text_value(text));
  return list;
}

void put(Value& object, std::string_view key, Value value) {
  object.members.push_back({text_value(key), std::move(value)});
}

void put_unless_empty(Value& object, std::string_view key, Value value) {
  if (value.text.empty() && value.items.empty() && value.members.empty()) return;
  put(object, key, std::move(value));
}

Value transform_value(const spec::Transform& transform) {
  Value object{Type::object};
  put(object, transform.is_built_in ? "built_in" : "name", text_value(transform.name));
  if (transform.is_built_in) return object;
  put(object, "transform", *transform.json);
  Value uses{Type::object};
  for (const auto& [name, used] : transform.inputs->transforms) {
    put(uses, name, transform_value(used));
  }
  put_unless_empty(object, "uses", std::move(uses));
  Value dictionaries{Type::object};
  for (const auto& [name, source] : transform.inputs->dictionaries) {
    put(dictionaries, name, list_value(split(source->text, '\n')));
  }
  put_unless_empty(object, "dictionaries", std::move(dictionaries));
  return object;
}

Value options_value(const Record& record) {
  Value options{Type::object};
  for (const auto& [name, values] : record.options) {
    put(options, name,
        values.empty()       ? Value{Type::boolean, "true"}
        : values.size() == 1 ? text_value(values[0])
                             : list_value(values));
  }
  return options;
}

void put_selection(Value& object, const tree::StoredSelection& selection) {
  put_unless_empty(object, "root", text_value(selection.root));
  put_unless_empty(object, "root_name", text_value(selection.root_name));
  if (std::ranges::count(selection.paths, "") == 0 || selection.paths.size() > 1) {
    std::vector<std::string> paths = selection.paths;
    std::ranges::replace(paths, "", ".");
    put(object, "paths", list_value(paths));
  }
  put_unless_empty(object, "globs", list_value(selection.globs));
  put_unless_empty(object, "exclude", list_value(selection.excludes));
  put_unless_empty(object, "in_use", list_value(selection.in_use));
  if (!selection.use_ignore_files) put(object, "no_ignore", {Type::boolean, "true"});
}

}  // namespace

std::map<std::string, std::string> hashes_of_installed(const spec::Program& program) {
  std::map<std::string, std::string> hashes;
  for (const auto& [name, source] : program.installed) {
    hashes[name] = fmt::format("{:016x}", tree::fingerprint(source->text).hash_low);
  }
  return hashes;
}

std::string record_text(const Record& record) {
  Value object{Type::object};
  put(object, "rewright", text_value(record.version));
  put(object, "id", text_value(record.id));
  Value transforms{Type::list};
  for (const spec::Transform& each : record.transforms) {
    transforms.items.push_back(transform_value(each));
  }
  put_unless_empty(object, "transforms", std::move(transforms));
  put_unless_empty(object, "options", options_value(record));
  Value installed{Type::object};
  for (const auto& [name, hash] : record.installed) put(installed, name, text_value(hash));
  put_unless_empty(object, "installed", std::move(installed));
  put_unless_empty(object, "formatted", list_value(record.formatted));
  put_selection(object, record.selection);
  if (record.part) {
    Value part{Type::object};
    put(part, "number", count_value(record.part->number));
    put(part, "of", count_value(record.part->count));
    put(part, "files", list_value(record.part->files));
    put(object, "part", std::move(part));
  }
  return json_text(object, 0);
}

std::string recipe_of(Record record) {
  record.selection.root_name.clear();
  record.selection.in_use.clear();
  for (spec::Transform& transform : record.transforms) {
    if (!transform.is_built_in) transform.name.clear();
  }
  return record_text({.transforms = std::move(record.transforms),
                      .options = std::move(record.options),
                      .selection = std::move(record.selection)});
}

std::string message_with(std::string_view description, const Record& record) {
  if (('\n' + std::string(description)).find('\n' + std::string(trailer_key)) !=
      std::string::npos) {
    fail("the message has a line that starts with {}\n  help: reword it, or leave it out",
         trailer_key);
  }
  std::string message =
      fmt::format("{}\n\n{}\n\n{} 1\n", trim(description), record_text(record), trailer_key);
  records_in(message, "the commit's message");
  return message;
}

}  // namespace rewright::land
