#include "rewright/rules/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"
#include "rewright/text/unicode.h"

namespace rewright::rules {
namespace {

void require_type(const Value& value, Value::Type wanted, std::string_view advice) {
  constexpr std::array<std::string_view, 6> names = {"null",     "true or false", "a number",
                                                     "a string", "a list",        "an object"};
  if (value.is(wanted)) return;
  value.fail(fmt::format("expected {}, not {}", names[static_cast<size_t>(wanted)],
                         value.is(Value::Type::boolean) ? value.text
                                                        : names[static_cast<size_t>(value.type)]),
             advice);
}

}  // namespace

bool Value::as_bool() const {
  require_type(*this, Type::boolean, "write true or false, without quotes");
  return text == "true";
}

size_t Value::as_count() const {
  require_type(*this, Type::number, "write a whole number, without quotes");
  size_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size()) {
    fail(abbreviate(text, 30) + " is not a count", "write a whole number, 0 or more");
  }
  return count;
}

const std::string& Value::as_string() const {
  require_type(*this, Type::string, "write text in double quotes");
  return text;
}

const std::vector<Value>& Value::as_list() const {
  require_type(*this, Type::list, "write it as [ ... ]");
  return items;
}

const std::vector<Value::Member>& Value::as_object() const {
  require_type(*this, Type::object, "write it as { \"key\": ... }");
  return members;
}

std::vector<const Value*> Value::as_strings() const {
  if (is(Type::string)) return {this};
  std::vector<const Value*> strings;
  for (const Value& item : as_list()) {
    item.as_string();
    strings.push_back(&item);
  }
  return strings;
}

const Value* Value::find(std::string_view key) const {
  for (const Member& member : as_object()) {
    if (member.key.text == key) return &member.value;
  }
  return nullptr;
}

void Value::allow_only(const std::vector<std::string_view>& keys) const {
  for (const Member& member : as_object()) {
    if (std::ranges::count(keys, member.key.text) == 0) {
      member.key.fail("unknown key " + in_quotes(member.key.text),
                      suggest_choice(member.key.text, keys));
    }
  }
}

void Value::fail(std::string_view problem, std::string_view advice) const {
  location.fail(problem, advice);
}

void Value::fail_at(size_t offset, std::string_view problem, std::string_view advice) const {
  const std::string_view json = location.source->text;
  size_t written = location.offset + 1;
  for (size_t read = 0; read < std::min(offset, text.size());) {
    const size_t size = character_at(text, read).size;
    read += size;
    if (byte_at(json, written) != '\\') {
      written += size;
    } else if (byte_at(json, written + 1) != 'u') {
      written += 2;
    } else {
      written += size == 4 ? 12 : 6;
    }
  }
  Location{location.source, written}.fail(problem, advice);
}

}  // namespace rewright::rules
