#include "spec/compiler.h"

#include <algorithm>
#include <filesystem>

#include "rewright/rules/import_keys.h"
#include "rewright/spec/input_file.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "spec/advice.h"
#include "spec/codespell_settings.h"

namespace rewright::spec {
namespace {

using rules::RuleKind;
using rules::RuleSpec;
using rules::Value;

/// `use` reads like a rule key, but is resolved here.
const RuleKind& use_kind() {
  static const RuleKind kind{"use", nullptr, {"with"}};
  return kind;
}

std::vector<const RuleKind*> entry_kinds() {
  std::vector<const RuleKind*> kinds;
  for (const RuleKind& kind : rules::rule_kinds()) kinds.push_back(&kind);
  kinds.push_back(&use_kind());
  return kinds;
}

std::vector<std::string_view> finding_keys(const std::vector<const RuleKind*>& kinds) {
  std::vector<std::string_view> keys(kinds.size());
  std::ranges::transform(kinds, keys.begin(), &RuleKind::key);
  return keys;
}

std::vector<std::string_view> keys_taken_by(const std::vector<const RuleKind*>& kinds) {
  std::vector<std::string_view> keys = finding_keys(kinds);
  for (const RuleKind* kind : kinds) {
    for (const std::string_view key : kind->own_keys) {
      if (std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
  }
  if (kinds.front() != &use_kind()) keys.insert(keys.end(), {"import", "prune_imports"});
  keys.insert(keys.end(), {"id", "message", "files", "exclude", "in", "not_in", "if_contains",
                           "expect", "examples"});
  return keys;
}

/// Also checks that every key of the entry goes with that kind.
const RuleKind& kind_of_entry(const Value& entry) {
  const std::vector<const RuleKind*> kinds = entry_kinds();
  const RuleKind* found = nullptr;
  for (const Value::Member& member : entry.as_object()) {
    const auto kind = std::ranges::find(kinds, member.key.text, &RuleKind::key);
    if (kind == kinds.end()) continue;
    if (found != nullptr) {
      member.key.fail(fmt::format(R"(a rule finds one thing, but this has "{}" and "{}")",
                                  found->key, member.key.text),
                      "make it two rules");
    }
    found = *kind;
  }
  if (found == nullptr) {
    entry.allow_only(keys_taken_by(kinds));
    entry.fail("this rule does not say what to find",
               "give it one of " + join(finding_keys(kinds), ", "));
  }
  const std::vector<std::string_view> keys = keys_taken_by({found});
  for (const Value::Member& member : entry.members) {
    const std::string& key = member.key.text;
    if (std::ranges::count(keys, key) == 0 && std::ranges::count(keys_taken_by(kinds), key) > 0) {
      member.key.fail(fmt::format(R"(a "{}" rule does not take "{}")", found->key, key),
                      "remove it; this rule takes " + join(keys, ", "));
    }
  }
  entry.allow_only(keys);
  return *found;
}

/// Whether the rule deletes lines. Statements are a pattern's own matter.
bool read_delete(const RuleKind& kind, const RuleSpec& spec) {
  const Value* unit = spec.object.find("delete");
  if (unit == nullptr) return false;
  const std::string word = unit->is(Value::Type::string) ? spec.text_of(*unit) : "";
  if (word != "line" && (word != "statement" || kind.key != "pattern")) {
    unit->fail(R"("delete" can only be "line", or for a pattern "statement")",
               R"(to delete just the match, write "to": "")");
  }
  if (spec.object.find("to") != nullptr) {
    unit->fail(R"(a rule has "to" or "delete", not both)", "remove one");
  }
  return word == "line";
}

/// Whether a rule has codespell's dictionary, and so takes the project's settings for codespell.
bool heeds_codespell(const RuleKind& kind, const RuleSpec& spec) {
  const Value* choice = spec.object.find("codespell_settings");
  if (kind.key != "spelling" || (choice != nullptr && !choice->as_bool())) return false;
  const auto is_codespell = [](const Value& name) { return name.text == "codespell"; };
  return (is_codespell(spec.subject) && spec.object.find("to") == nullptr) ||
         std::ranges::any_of(spec.subject.items, is_codespell);
}

/// Examples are read with a copy of the params, since a param that only they use is not used.
void check_examples(const Value& holder, const Transform& transform, const match::Params& params) {
  const Value* examples = holder.find("examples");
  if (examples == nullptr) return;
  const match::Params scratch = params;  // NOLINT(performance-unnecessary-copy-initialization)
  for (const Value& example : examples->as_list()) {
    read_example(example, scratch);
    read_with(example.find("with"), transform, {});
  }
}

/// The same for every way to name one transform.
std::string identity_of(const Transform& transform) {
  std::error_code ignored;
  return transform.path.empty()
             ? (transform.is_built_in ? transform.name : "")
             : std::filesystem::weakly_canonical(transform.path, ignored).string();
}

/// Adds the place that names a file to an error about reading it.
template <typename Read>
auto read_named_file(const Value& name, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const size_t help = message.rfind("\n  help: ");
    const bool is_located = std::ranges::count(message, '\n') > 1;
    if (is_located || help == std::string_view::npos) throw;
    name.fail(message.substr(0, help), message.substr(help + 9));
  }
}

}  // namespace

Compiler::Added Compiler::add(const Transform& transform, const ParamValues& given,
                              const std::string& id_prefix) {
  check_version(*transform.json);
  return add_transform(transform, read_params(*transform.json, given, "add --set {}=VALUE"),
                       {id_prefix, "", std::make_shared<rules::Reach>(), {}});
}

Compiler::Added Compiler::add_transform(const Transform& transform, match::Params params,
                                        Surroundings around) {
  const Value& json = *transform.json;
  json.allow_only({"$schema", "version", "description", "params", "files", "exclude", "languages",
                   "tables", "wrap", "align", "sort", "mend", "sites", "redirects", "rules",
                   "examples"});
  for (const std::string_view key : {"$schema", "description"}) {
    if (const Value* text = json.find(key)) text->as_string();
  }
  const Value* entries = json.find("rules");
  if (entries == nullptr) {
    json.fail("a transform needs \"rules\"", R"(add "rules": [{"text": "old", "to": "new"}])");
  }
  if (!transform.path.empty()) program_.files_in_use.push_back(transform.path);
  if (transform.is_built_in) program_.installed[transform.name] = json.location.source;
  open_files_.push_back(identity_of(transform));

  const match::Tables tables = read_tables(json, params);
  const RuleSpec outer{json, json, params, tables, [&](const Value& name) {
                         return load_dictionary(transform, name, expanded(name, params));
                       }};
  around.reach = read_reach(outer, around.reach);
  std::vector<std::string> ids;
  for (const Value& entry : entries->as_list()) {
    ids.push_back(add_entry(transform, outer, entry, ids.size() + 1, around));
    check_examples(entry, transform, params);
  }
  check_examples(json, transform, params);

  if (const Value* wrap = json.find("wrap")) program_.wrap = wrap->as_count();
  if (const Value* align = json.find("align")) program_.align = align->as_bool();
  if (const Value* sort = json.find("sort")) program_.sorts = sort->as_bool();
  if (const Value* mend = json.find("mend")) program_.mends = mend->as_bool();
  if (const Value* redirects = json.find("redirects"))
    program_.publishing.adds_redirects = redirects->as_bool();
  if (const Value* sites = json.find("sites")) {
    for (const auto& [folder, url] : sites->as_object()) {
      const auto address = site_address(expanded(folder, params), expanded(url, params));
      if (!address) url.fail("this does not say where a folder is published", site_address_advice);
      program_.publishing.addresses.push_back(*address);
    }
  }
  check_params_are_used(json, params);
  open_files_.pop_back();
  return {std::move(params), std::move(ids)};
}

std::string Compiler::add_entry(const Transform& transform, const RuleSpec& outer,
                                const Value& entry, size_t number, const Surroundings& around) {
  const RuleKind& kind = kind_of_entry(entry);
  RuleSpec spec{entry, *entry.find(kind.key), outer.params, outer.tables, outer.load_dictionary};
  Surroundings inner = around;
  inner.reach = read_reach(spec, around.reach);
  if (inner.reach->languages.empty()) {
    spec.files = (entry.find("files") != nullptr ? spec : outer).texts("files");
    if (spec.files.empty()) spec.files = transform.globs;
  }
  inner.scopes.insert(inner.scopes.begin(), read_scope(spec));
  if (const Value* message = entry.find("message")) {
    // The message on a `use` speaks for all the rules that it brings.
    std::string text = spec.text_of(*message);
    if (inner.message.empty()) inner.message = std::move(text);
  }

  std::string id;
  if (&kind == &use_kind()) {
    const Transform used = open_used(transform, spec);
    check_version(*used.json);
    id = claim_id(spec, around.id_prefix, used.name);
    inner.id_prefix = id + "/";
    const ParamValues given = read_with(entry.find("with"), used, spec.params);
    add_transform(used,
                  read_params(*used.json, given, R"(add "with": {{"{}": "..."}} beside the "use")"),
                  std::move(inner));
  } else {
    id = claim_id(spec, around.id_prefix, fmt::format("{}-{}", kind.key, number));
    if (heeds_codespell(kind, spec) && (!root_.empty() || sealed_in_)) {
      add_codespell_rule(kind, spec, id, std::move(inner));
    } else {
      add_rule(kind, spec, id, inner);
    }
  }
  if (const Value* expect = entry.find("expect")) {
    program_.expectations.push_back(read_expectation(*expect, id));
  }
  return id;
}

void Compiler::add_rule(const RuleKind& kind, RuleSpec spec, const std::string& id,
                        const Surroundings& around) {
  syntax::ScopeFilter scope = kind.default_scope;
  for (const ScopeChoice& choice : around.scopes) scope = choice.over(scope);
  spec.scope = scope;
  const bool deletes_lines = read_delete(kind, spec);
  program_.rules.push_back(
      {id, around.message, kind.make(spec), scope, around.reach, deletes_lines, &kind});
  program_.rules.back().advice = advice_on(kind, spec, scope).value_or("");
  program_.rules.back().imports = rules::read_import_keys(kind, spec);
  program_.rules.back().seeks_non_ascii = seeks_non_ascii(kind, spec);
}

void Compiler::add_codespell_rule(const RuleKind& kind, const RuleSpec& spec, const std::string& id,
                                  Surroundings around) {
  CodespellSettings settings = read_codespell_settings(sealed_in_ ? sealed_in_ : files_in(root_));
  auto reach = std::make_shared<rules::Reach>(*around.reach);
  reach->excluded.push_back(std::move(settings.skipped));
  around.reach = std::move(reach);
  RuleSpec with_words = spec;
  with_words.allowed_words = std::move(settings.ignored_words);
  add_rule(kind, with_words, id, around);
  if (settings.unheeded.empty()) return;
  program_.rules.back().advice = "does not heed codespell's " + join(settings.unheeded, " or ");
}

Transform Compiler::open_used(const Transform& user, const RuleSpec& spec) {
  constexpr size_t deepest = 64;
  constexpr size_t most_uses = 10'000;
  if (open_files_.size() >= deepest || ++uses_ > most_uses) {
    spec.subject.fail(
        fmt::format("\"use\" is nested over {} deep, or comes over {} times", deepest, most_uses),
        "list the transforms side by side, each once");
  }
  const std::string name = spec.text_of(spec.subject);
  std::map<std::string, Transform>& inputs = user.inputs->transforms;
  const auto open = [&](const std::string& name_or_file) {
    return read_named_file(spec.subject, [&] { return open_transform(name_or_file); });
  };
  if (names_a_file(name) && !inputs.contains(name)) {
    require_unsealed(spec.subject);
    inputs.emplace(name, open(join_path(parent_path(user.path), name)));
  }
  Transform used = names_a_file(name) ? inputs.at(name) : open(name);
  if (std::ranges::count(open_files_, identity_of(used)) > 0 && !identity_of(used).empty()) {
    spec.subject.fail(in_quotes(spec.subject.text) + " ends up using itself",
                      "remove this \"use\", which closes the cycle");
  }
  return used;
}

std::string Compiler::claim_id(const RuleSpec& spec, const std::string& prefix,
                               const std::string& fallback) {
  const Value* written = spec.object.find("id");
  if (written == nullptr) {
    std::string id = prefix + fallback;
    for (size_t copy = 2; !ids_.insert(id).second; ++copy) {
      id = fmt::format("{}{}-{}", prefix, fallback, copy);
    }
    return id;
  }
  const std::string name = spec.text_of(*written);
  if (name.empty() || trim(name) != name || name.find_first_of(",[]\n") != std::string::npos) {
    written->fail(in_quotes(name) + " cannot be an id",
                  "leave out commas, square brackets and white space at its ends");
  }
  if (!ids_.insert(prefix + name).second) {
    written->fail("another rule has the id " + in_quotes(name), "give each rule its own");
  }
  return prefix + name;
}

std::shared_ptr<const Source> Compiler::load_dictionary(const Transform& transform,
                                                        const Value& name,
                                                        const std::string& text) {
  auto& inputs = transform.inputs->dictionaries;
  if (sealed_in_ && inputs.contains(text)) return inputs.at(text);
  if (text != "codespell") require_unsealed(name);
  const std::string path = text == "codespell" ? find_codespell_dictionary(python_prefixes())
                                               : join_path(parent_path(transform.path), text);
  if (path.empty() && text == "codespell") {
    name.fail("codespell is not installed, so its dictionary is missing",
              "run `apt install codespell` or `pipx install codespell`, or name a dictionary file");
  }
  program_.files_in_use.push_back(path);
  return (text == "codespell" ? program_.installed : inputs)[text] =
             read_named_file(name, [&] { return read_input_file(path, "dictionary"); });
}

void Compiler::require_unsealed(const Value& name) const {
  if (!sealed_in_) return;
  name.fail("the record does not hold the file " + in_quotes(name.text),
            "a record may name no file outside itself, so this one is damaged");
}

}  // namespace rewright::spec
