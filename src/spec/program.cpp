#include "rewright/spec/program.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "spec/compiler.h"

namespace rewright::spec {
namespace {

using rules::Value;

bool has_id_of(const Transform& transform, const std::vector<Transform>& earlier) {
  const auto ids_of = [](const Transform& each) {
    std::set<std::string> ids;
    const Value* entries = each.json->find("rules");
    if (entries == nullptr || each.is_built_in) return ids;
    for (const Value& entry : entries->as_list()) {
      if (const Value* id = entry.find("id")) ids.insert(id->text);
    }
    return ids;
  };
  const std::set<std::string> own = ids_of(transform);
  return std::ranges::any_of(earlier, [&](const Transform& other) {
    return std::ranges::any_of(ids_of(other), [&](const auto& id) { return own.contains(id); });
  });
}

/// A built-in's rules are named as under `use`. A file's keep their plain ids unless they clash.
std::string id_prefix_of(const Transform& transform, const std::vector<Transform>& earlier) {
  if (!transform.is_built_in && !has_id_of(transform, earlier)) return "";
  const auto namesakes = std::ranges::count(earlier, transform.name, &Transform::name);
  return namesakes == 0 ? transform.name + "/"
                        : fmt::format("{}-{}/", transform.name, namesakes + 1);
}

void check_rule_names(std::string_view option, const std::vector<std::string>& names,
                      const Program& program) {
  for (const std::string& name : names) {
    std::vector<std::string_view> ids;
    for (const rules::Rule& rule : program.rules) ids.emplace_back(rule.id);
    if (std::ranges::none_of(ids, [&](auto id) { return finder::names_rule(name, id); })) {
      fail("{}: there is no rule {}\n  help: {}", option, in_quotes(name),
           suggest_choice(name, ids));
    }
  }
}

void choose_rules(Program& program, const Choices& choices) {
  check_rule_names("--only", choices.only, program);
  check_rule_names("--skip", choices.skip, program);
  const auto is_left_out = [&](const rules::Rule& rule) {
    const auto names_it = [&](const std::string& name) {
      return finder::names_rule(name, rule.id);
    };
    return std::ranges::any_of(choices.skip, names_it) ||
           (!choices.only.empty() && std::ranges::none_of(choices.only, names_it));
  };
  // A count that includes a rule left out can no longer be judged.
  for (const rules::Rule& rule : program.rules) {
    if (!is_left_out(rule)) continue;
    std::erase_if(program.expectations,
                  [&](const Expectation& each) { return finder::names_rule(each.id, rule.id); });
  }
  std::erase_if(program.rules, is_left_out);
}

/// Compiles a transform once for each set of params that its examples ask for.
class ExampleReader {
 public:
  ExampleReader(const Transform& transform, const ParamValues& params)
      : transform_(transform), params_(params), cursor_(transform.text()) {}

  /// `entry` is the rule's index, or nothing for the examples of the whole transform.
  void read(const Value& holder, std::optional<size_t> entry) {
    const Value* list = holder.find("examples");
    if (list == nullptr) return;
    for (const Value& written : list->as_list()) {
      ParamValues given = read_with(written.find("with"), transform_, {});
      given.insert(params_.begin(), params_.end());
      const auto& [added, program] = compiled_with(given);

      Example example = read_example(written, added.params);
      example.rule_id = entry ? added.rule_ids[*entry] : transform_.name;
      example.place = fmt::format("{}:{}", written.location.source->name,
                                  cursor_.at(written.location.offset).line);
      example.program.wrap = program.wrap;
      example.program.align = program.align;
      example.program.sorts = program.sorts;
      example.program.mends = program.mends;
      for (const rules::Rule& rule : program.rules) {
        if (!entry || finder::names_rule(example.rule_id, rule.id)) {
          example.program.rules.push_back(rule);
        }
      }
      examples.push_back(std::move(example));
    }
  }

  const std::pair<Compiler::Added, Program>& compiled_with(const ParamValues& given) {
    if (!compiled_.contains(given)) {
      Compiler compiler;
      Compiler::Added added = compiler.add(transform_, given, id_prefix_of(transform_, {}));
      compiled_[given] = {std::move(added), compiler.take()};
    }
    return compiled_[given];
  }

  std::vector<Example> examples;

 private:
  const Transform& transform_;
  const ParamValues& params_;
  PositionCursor cursor_;
  std::map<ParamValues, std::pair<Compiler::Added, Program>> compiled_;
};

}  // namespace

std::optional<finder::Publishing::Address> site_address(std::string_view folder,
                                                        std::string_view url) {
  const size_t host = url.find("://");
  if (leaves_root(normalize_path(folder)) || host == url.npos ||
      !is_name_byte(byte_at(url, host + 3)) || url.find_first_of(" \n?#") != url.npos) {
    return std::nullopt;
  }
  return finder::Publishing::Address{normalize_path(folder),
                                     std::string(url) + (url.ends_with('/') ? "" : "/")};
}

void check_given_params(const std::vector<Transform>& transforms, const ParamValues& given) {
  std::vector<std::string_view> declared;
  for (const Transform& transform : transforms) {
    for (const std::string_view name : param_names(transform)) declared.push_back(name);
  }
  for (const auto& [name, value] : given) {
    if (std::ranges::count(declared, name) > 0) continue;
    fail("--set: there is no param {}\n  help: {}", in_quotes(name),
         declared.empty() ? "declare it under \"params\" in the transform"
                          : suggest_choice(name, declared));
  }
}

Program compile(const std::vector<Transform>& transforms, const Choices& choices) {
  check_given_params(transforms, choices.params);
  Compiler compiler(choices.root, choices.sealed_in);
  std::vector<Transform> earlier;
  for (const Transform& transform : transforms) {
    compiler.add(transform, choices.params, id_prefix_of(transform, earlier));
    earlier.push_back(transform);
  }
  Program program = compiler.take();
  program.transforms = transforms;
  choose_rules(program, choices);
  return program;
}

std::vector<Example> examples_of(const Transform& transform, const ParamValues& params) {
  ExampleReader reader(transform, params);
  if (const Value* entries = transform.json->find("rules")) {
    for (size_t index = 0; index < entries->as_list().size(); ++index) {
      reader.read(entries->items[index], index);
    }
  }
  reader.read(*transform.json, std::nullopt);
  if (reader.examples.empty()) reader.compiled_with(params);
  return std::move(reader.examples);
}

}  // namespace rewright::spec
