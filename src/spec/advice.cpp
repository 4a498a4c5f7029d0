#include "spec/advice.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::spec {
namespace {

/// What a rule looks for, as written: its string, the strings of its list or the keys of its pairs.
std::vector<std::string> sought_texts(const rules::RuleSpec& spec) {
  using Type = rules::Value::Type;
  std::vector<std::string> texts;
  if (spec.subject.is(Type::string)) texts.push_back(spec.subject.text);
  for (const rules::Value& item : spec.subject.items) texts.push_back(item.text);
  for (const rules::Value::Member& pair : spec.subject.members) texts.push_back(pair.key.text);
  return texts;
}

/// Whether a regex needs a CR. `\r?\n` and `[\r\n]` match without one.
bool needs_carriage_return(std::string_view regex) {
  bool is_in_class = false;
  for (size_t at = 0; at < regex.size(); ++at) {
    const std::string rest = ascii_lowercase(regex.substr(at, 4));
    size_t size = regex[at] == '\r' ? 1 : 0;
    if (regex.substr(at).starts_with("\\r")) size = 2;
    if (rest == "\\x0d") size = 4;
    if (size > 0 && !is_in_class && !is_one_of(byte_at(regex, at + size), "?*")) return true;
    if (is_one_of(regex[at], "[]")) is_in_class = regex[at] == '[';
    if (regex[at] == '\\') ++at;
  }
  return false;
}

bool is_lone_string(std::string_view pattern) {
  pattern = trim(pattern);
  pattern.remove_prefix(skip_while(pattern, 0, is_alpha));  // A prefix, as in f"...".
  if (pattern.size() < 2 || !is_one_of(pattern[0], "\"'`")) return false;
  size_t at = 1;
  while (at < pattern.size() && pattern[at] != pattern[0]) at += pattern[at] == '\\' ? 2 : 1;
  return at == pattern.size() - 1;
}

}  // namespace

std::optional<std::string> advice_on(const rules::RuleKind& kind, const rules::RuleSpec& spec,
                                     syntax::ScopeFilter scope) {
  if (!is_among(kind.key, "text regex pattern")) return std::nullopt;
  for (const std::string& text : sought_texts(spec)) {
    if (kind.key == "regex" ? needs_carriage_return(text) : is_one_of('\r', text)) {
      return "looks for a carriage return, but rules see every line end as \\n, and files keep "
             "theirs";
    }
    if (kind.key == "pattern" && is_lone_string(text) && !scope.admits(syntax::scope::string)) {
      return "is only a string, which is outside its scope; add --in string, or use a text rule";
    }
  }
  return std::nullopt;
}

bool seeks_non_ascii(const rules::RuleKind& kind, const rules::RuleSpec& spec) {
  if (!is_among(kind.key, "text regex pattern identifier url spelling")) return false;
  return std::ranges::any_of(sought_texts(spec), [&](const std::string& text) {
    return !is_ascii(text) || std::ranges::any_of(spec.params.names(), [&](std::string_view name) {
      return text.find("${" + std::string(name) + "}") != std::string::npos &&
             !is_ascii(*spec.params.use(name));
    });
  });
}

}  // namespace rewright::spec
