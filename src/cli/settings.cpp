#include "cli/settings.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "cli/workspace.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/tree/parallel.h"

namespace rewright::cli {
namespace {

size_t parse_size(const std::string& text) {
  size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string unit = ascii_lowercase(end);
  const size_t power = unit.empty() ? 0 : std::string_view("kmg").find(unit[0]) + 1;
  const bool is_unit =
      unit.empty() ||
      (power > 0 && (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib"));
  // Vectorscan counts a buffer's bytes in 32 bits, and decoding can make a file four times as long.
  constexpr size_t largest = (size_t{1} << 30) - 1;
  if (error != std::errc() || !is_unit) {
    fail("--max-filesize: {} is not a size\n  help: write it like 500000, 64K or 10M",
         in_quotes(text));
  }
  return number > (largest >> (10 * power)) ? largest : number << (10 * power);
}

using RuleKeys = std::vector<std::pair<std::string, std::string>>;

void add_keys(const Arguments& arguments, std::string_view option, RuleKeys& keys) {
  if (option == "word") {
    if (arguments.has(option)) keys.emplace_back(option, "true");
    return;
  }
  const bool is_list = option != "to" && option != "import";
  for (const std::string& value : arguments.values(option)) {
    for (const std::string_view item :
         is_list ? split(value, ',') : std::vector<std::string_view>{value}) {
      keys.emplace_back(option == "not-in" ? "not_in" : option, item);
    }
  }
}

std::optional<spec::Transform> one_rule(const Arguments& arguments) {
  RuleKeys keys;
  for (const std::string_view key : rule_options()) {
    if (arguments.has(key)) keys.emplace_back(key, *arguments.value(key));
  }
  if (keys.size() > 1) {
    fail("--{} and --{} each make a rule\n  help: give one, or put both in a transform file",
         keys[0].first, keys[1].first);
  }
  for (const std::string_view option : {"to", "import", "language", "as", "word", "in", "not-in"}) {
    if (keys.empty() && arguments.has(option)) {
      fail("--{} needs a rule to belong to\n  help: add one of --{}", option,
           join(rule_options(), ", --"));
    }
    add_keys(arguments, option, keys);
  }
  for (const auto& [option, rule] : {std::pair("merge", "move"), std::pair("page", "heading")}) {
    if (arguments.has(option) && !arguments.has(rule)) {
      fail("--{} needs a rule to belong to\n  help: add --{}", option, rule);
    }
  }
  for (const std::string& page : arguments.values("page")) keys.emplace_back("page", page);
  if (arguments.has("merge")) keys.emplace_back("merge", "true");
  if (keys.empty()) return std::nullopt;
  spec::Transform transform = spec::one_rule_transform(keys);
  transform.globs = arguments.values("glob");
  return transform;
}

}  // namespace

unsigned thread_count(const Arguments& arguments) {
  constexpr size_t most_threads = 256;
  const size_t asked = arguments.number("jobs").value_or(0);
  return asked == 0 ? tree::available_threads()
                    : static_cast<unsigned>(std::min(asked, most_threads));
}

spec::ParamValues param_values(const Arguments& arguments) {
  spec::ParamValues values;
  for (const std::string& setting : arguments.values("set")) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      fail("--set: {} has no value\n  help: write --set NAME=VALUE", in_quotes(setting));
    }
    values[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  return values;
}

plan::Options plan_options(const Arguments& arguments) {
  plan::Options options;
  options.threads = thread_count(arguments);
  options.prefilter = !arguments.has("no-prefilter");
  options.skips_generated = arguments.has("skip-generated");
  if (const auto size = arguments.value("max-filesize")) {
    options.max_file_size = parse_size(*size);
    options.limits_memory = false;
  }
  return options;
}

spec::Program chosen_program(const Arguments& arguments, const tree::Root& root) {
  std::vector<spec::Transform> transforms;
  for (const std::string& name : arguments.values("transform")) {
    transforms.push_back(spec::open_transform(name));
  }
  if (transforms.empty() && !one_rule(arguments)) {
    const std::string path = from_current_directory(root, "rewright.json");
    if (access(path.c_str(), F_OK) != 0) {
      fail(
          "no rules are given, and {} has no rewright.json\n  help: name a transform with -t "
          "(`rewright list` shows the built-in ones), or give one rule, as in --text OLD --to NEW",
          root.path);
    }
    transforms.push_back(spec::open_transform(path));
  }
  return program_of(arguments, std::move(transforms), {.root = root.path});
}

spec::Program program_of(const Arguments& arguments, std::vector<spec::Transform> transforms,
                         spec::Choices choices) {
  const size_t named = transforms.size();
  if (auto rule = one_rule(arguments)) transforms.push_back(std::move(*rule));
  choices.params = param_values(arguments);
  choices.only = arguments.values("only");
  choices.skip = arguments.values("skip");
  spec::Program program = spec::compile(transforms, choices);
  program.transforms.resize(named);
  program.wrap = arguments.number("wrap").value_or(program.wrap);
  program.align |= arguments.has("align");
  program.sorts |= arguments.has("sort");
  program.mends &= !arguments.has("no-mend");
  program.publishing.adds_redirects |= arguments.has("redirects");
  for (const std::string& site : arguments.values("site")) {
    const size_t equals = site.find('=');
    const auto address = equals == site.npos
                             ? std::nullopt
                             : spec::site_address(site.substr(0, equals), site.substr(equals + 1));
    if (!address)
      fail("--site: {} is not DIR=URL\n  help: {}", in_quotes(site), spec::site_address_advice);
    program.publishing.addresses.push_back(*address);
  }
  program.checks = !arguments.has("no-check");
  return program;
}

}  // namespace rewright::cli
