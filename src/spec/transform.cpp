#include "rewright/spec/transform.h"

#include <algorithm>

#include "rewright/spec/input_file.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"
#include "spec/json.h"

namespace rewright::spec {
namespace {

using rules::Value;

struct BuiltIn {
  std::string_view name;
  std::string_view json;
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr BuiltIn built_ins[] = {
#include "built_ins.inc"
};
#pragma GCC diagnostic pop

std::shared_ptr<const Value> shared_json(const std::shared_ptr<const Source>& source) {
  return std::make_shared<const Value>(parse_json(source));
}

}  // namespace

std::shared_ptr<Inputs> no_inputs() { return std::make_shared<Inputs>(); }

std::string Transform::description() const {
  const Value* description = json->find("description");
  return description != nullptr ? description->as_string() : "";
}

bool names_a_file(std::string_view name) {
  return name.find('/') != std::string_view::npos || name.ends_with(".json");
}

std::vector<std::string_view> built_in_names() {
  std::vector<std::string_view> names;
  for (const BuiltIn& built_in : built_ins) names.push_back(built_in.name);
  return names;
}

Transform open_transform(const std::string& name_or_file) {
  if (names_a_file(name_or_file)) {
    std::string_view name = file_name(name_or_file);
    name = without_extension(name);
    return {std::string(name), name_or_file, false,
            shared_json(read_input_file(name_or_file, "transform"))};
  }
  const auto* found = std::ranges::find(built_ins, name_or_file, &BuiltIn::name);
  if (found == std::end(built_ins)) {
    fail("there is no built-in transform {}\n  help: {} (a file's name has a / or ends in .json)",
         in_quotes(name_or_file), suggest_choice(name_or_file, built_in_names()));
  }
  Transform transform = parse_transform(name_or_file, std::string(found->json));
  transform.is_built_in = true;
  return transform;
}

Transform parse_transform(std::string name, std::string text) {
  auto json = shared_json(std::make_shared<const Source>(Source{name, std::move(text)}));
  return {std::move(name), "", false, std::move(json)};
}

Transform one_rule_transform(const std::vector<std::pair<std::string, std::string>>& keys) {
  const auto value = [](Value::Type type, std::string option, std::string text) {
    return Value{
        type, std::move(text), {}, {}, {std::make_shared<Source>(Source{std::move(option)})}};
  };
  Value rule = value(Value::Type::object, "command line", "");
  for (const auto& [key, text] : keys) {
    std::string option = "--" + key;
    std::ranges::replace(option, '_', '-');
    Value string = value(
        key == "word" || key == "merge" ? Value::Type::boolean : Value::Type::string, option, text);
    if (!is_valid_utf8(text)) string.fail("this is not UTF-8", "type it in a UTF-8 locale");

    const auto earlier = std::ranges::find(rule.members, key,
                                           [](const Value::Member& each) { return each.key.text; });
    if (earlier == rule.members.end()) {
      rule.members.push_back({value(Value::Type::string, option, key), std::move(string)});
      continue;
    }
    Value& list = earlier->value;
    if (!list.is(Value::Type::list)) list = {Value::Type::list, "", {list}, {}, list.location};
    list.items.push_back(std::move(string));
  }
  Value root = value(Value::Type::object, "command line", "");
  root.members.push_back({{Value::Type::string, "rules", {}, {}, root.location},
                          {Value::Type::list, "", {std::move(rule)}, {}, root.location}});
  return {"command-line", "", false, std::make_shared<const Value>(std::move(root))};
}

}  // namespace rewright::spec
