#include "spec/settings.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"

namespace rewright::spec {
namespace {

using rules::Value;

const std::vector<Value::Member>& members_under(const Value& object, std::string_view key) {
  static const std::vector<Value::Member> none;
  const Value* value = object.find(key);
  return value != nullptr ? value->as_object() : none;
}

GlobList read_globs(const Value& value, const match::Params& params) {
  GlobList globs;
  for (const Value* item : value.as_strings()) {
    const std::string pattern = rules::read_located(*item, [&](std::string_view text) {
      return params.expand(text, match::Params::Target::glob);
    });
    try {
      globs.add(pattern);
    } catch (const Error& error) {
      item->fail(error.what(), "globs have the syntax of .gitignore");
    }
  }
  return globs;
}

const syntax::Language* read_language(const Value& value, const match::Params& params) {
  const std::string name = expanded(value, params);
  const syntax::Language* language = syntax::language_named(name);
  if (language == nullptr) {
    value.fail("there is no language " + in_quotes(name),
               suggest_choice(name, syntax::language_names()));
  }
  return language;
}

syntax::Scopes read_scope_names(const Value& value, const match::Params& params) {
  syntax::Scopes scopes = syntax::scope::none;
  for (const Value* item : value.as_strings()) {
    const std::string name = expanded(*item, params);
    const std::optional<syntax::Scopes> named = syntax::scopes_named(name);
    if (!named) {
      item->fail("there is no scope " + in_quotes(name),
                 suggest_choice(name, syntax::scope_names()));
    }
    scopes |= *named;
  }
  return scopes;
}

void check_param_declaration(const Value& key, const Value& declaration) {
  const std::string& name = key.text;
  const auto fits = [](char c) { return is_name_byte(c) || c == '-'; };
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, fits)) {
    key.fail(in_quotes(name) + " cannot name a param",
             "use letters, digits, _ and -, and do not start with a digit");
  }
  if (!declaration.is(Value::Type::object)) {
    declaration.fail("a param is declared by an object", R"(write {"default": "..."}, or {})");
  }
  declaration.allow_only({"default", "description", "matches"});
  for (const Value::Member& member : declaration.members) member.value.as_string();
}

std::string read_default(const Value& fallback, const match::Params& earlier) {
  try {
    return earlier.expand_strictly(fallback.text);
  } catch (const match::SyntaxError& error) {
    fallback.fail_at(error.offset, error.what(),
                     "a default can use the params declared before it; $${ writes a plain ${");
  }
}

void check_param_value(const Value& declaration, std::string_view name, std::string_view text) {
  const Value* form = declaration.find("matches");
  if (form == nullptr) return;
  const match::Params no_params;
  const match::Tables no_tables;
  const rules::RuleSpec spec{declaration, *form, no_params, no_tables, nullptr};
  if (spec.regex_of(*form, {.whole = true}).is_found_in(text)) return;
  const Value* description = declaration.find("description");
  form->fail(fmt::format("the param {} cannot be {}", in_quotes(name), in_quotes(text)),
             description != nullptr ? "give it this: " + description->text
                                    : "give it a value that this regex matches");
}

}  // namespace

void check_version(const Value& transform) {
  const Value* version = transform.find("version");
  if (version == nullptr || version->as_count() == 1) return;
  version->fail("this rewright reads transforms of version 1, not " + version->text,
                version->as_count() > 1 ? "upgrade rewright" : "write 1, or leave it out");
}

match::Params read_params(const Value& transform, const ParamValues& given,
                          std::string_view how_to_give) {
  match::Params params;
  for (const auto& [key, declaration] : members_under(transform, "params")) {
    const std::string& name = key.text;
    check_param_declaration(key, declaration);
    const auto value = given.find(name);
    const Value* fallback = declaration.find("default");
    if (value == given.end() && fallback == nullptr) {
      key.fail("the param " + in_quotes(name) + " needs a value",
               fmt::format(fmt::runtime(how_to_give), name));
    }
    // Read even when it is overridden, so that the params in it count as used.
    std::string text = fallback != nullptr ? read_default(*fallback, params) : "";
    if (value != given.end()) text = value->second;
    if (!is_valid_utf8(text)) key.fail("the param's value is not UTF-8", "give it in UTF-8");
    check_param_value(declaration, name, text);
    params.declare(name, std::move(text));
  }
  return params;
}

std::vector<std::string_view> param_names(const Transform& transform) {
  std::vector<std::string_view> names;
  for (const Value::Member& member : members_under(*transform.json, "params")) {
    names.emplace_back(member.key.text);
  }
  return names;
}

ParamValues read_with(const Value* with, const Transform& target, const match::Params& params) {
  ParamValues values;
  if (with == nullptr) return values;
  with->allow_only(param_names(target));
  for (const auto& [key, value] : with->members) values[key.text] = expanded(value, params);
  return values;
}

void check_params_are_used(const Value& transform, const match::Params& params) {
  for (const Value::Member& member : members_under(transform, "params")) {
    if (params.was_used(member.key.text)) continue;
    member.key.fail("nothing uses the param " + in_quotes(member.key.text),
                    fmt::format("write ${{{}}} where it belongs, or remove it", member.key.text));
  }
}

match::Tables read_tables(const Value& transform, const match::Params& params) {
  match::Tables tables;
  for (const auto& [name, rows] : members_under(transform, "tables")) {
    auto table = std::make_shared<match::Table>();
    for (const auto& [key, value] : rows.as_object()) {
      (*table)[expanded(key, params)] = expanded(value, params);
    }
    tables[name.text] = std::move(table);
  }
  return tables;
}

std::shared_ptr<const rules::Reach> read_reach(const rules::RuleSpec& spec,
                                               const std::shared_ptr<const rules::Reach>& outer) {
  std::shared_ptr<rules::Reach> own;
  const auto narrowed_reach = [&]() -> rules::Reach& {
    if (!own) own = std::make_shared<rules::Reach>(*outer);
    return *own;
  };
  if (const Value* files = spec.object.find("files")) {
    GlobList globs = read_globs(*files, spec.params);
    if (globs.empty()) files->fail("no file can match an empty list", "add a glob, or remove it");
    narrowed_reach().required.push_back(std::move(globs));
  }
  if (const Value* exclude = spec.object.find("exclude")) {
    narrowed_reach().excluded.push_back(read_globs(*exclude, spec.params));
  }
  if (const Value* condition = spec.object.find("if_contains")) {
    match::Regex regex = spec.regex_of(*condition, {});
    if (spec.object.find("use") != nullptr) {
      narrowed_reach().if_contained.push_back(std::move(regex));
    } else {
      narrowed_reach().if_contains = std::move(regex);
    }
  }
  for (const auto& [glob, language] : members_under(spec.object, "languages")) {
    narrowed_reach().languages.push_back(
        {read_globs(glob, spec.params), read_language(language, spec.params)});
  }
  if (!own) return outer;
  return own;
}

syntax::ScopeFilter ScopeChoice::over(syntax::ScopeFilter base) const {
  if (in) return {*in, not_in};
  return {base.in, static_cast<syntax::Scopes>(base.not_in | not_in)};
}

ScopeChoice read_scope(const rules::RuleSpec& spec) {
  ScopeChoice choice;
  if (const Value* not_in = spec.object.find("not_in")) {
    choice.not_in = read_scope_names(*not_in, spec.params);
  }
  if (const Value* in = spec.object.find("in")) {
    choice.in = read_scope_names(*in, spec.params);
    if ((*choice.in & ~choice.not_in) == 0) {
      in->fail("this leaves the rule no scope", "name one that \"not_in\" does not");
    }
  }
  return choice;
}

Expectation read_expectation(const Value& expect, std::string id) {
  if (!expect.is(Value::Type::object)) return {std::move(id), expect.as_count(), expect.as_count()};
  expect.allow_only({"min", "max"});
  Expectation expectation{std::move(id)};
  if (const Value* min = expect.find("min")) expectation.min = min->as_count();
  if (const Value* max = expect.find("max")) expectation.max = max->as_count();
  if (expectation.min > expectation.max) expect.fail("min is more than max", "swap them");
  return expectation;
}

Example read_example(const Value& example, const match::Params& params) {
  example.allow_only({"file", "before", "after", "findings", "with"});
  const Value* before = example.find("before");
  if (before == nullptr) {
    example.fail("an example needs \"before\"",
                 R"(write {"file": "a.py", "before": "...", "after": "..."})");
  }
  const Value* after = example.find("after");
  const Value* file = example.find("file");

  Example read;
  read.file = file != nullptr ? normalize_path(expanded(*file, params)) : "example.txt";
  if (read.file.empty() || leaves_root(read.file)) {
    file->fail("this is not a path inside a tree", "write a relative one, such as \"a.py\"");
  }
  read.before = expanded(*before, params);
  read.after = after != nullptr ? expanded(*after, params) : read.before;
  if (const Value* findings = example.find("findings")) read.findings = findings->as_count();
  return read;
}

}  // namespace rewright::spec
