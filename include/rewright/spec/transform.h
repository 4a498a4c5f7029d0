#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rewright/rules/value.h"

namespace rewright::spec {

struct Inputs;
std::shared_ptr<Inputs> no_inputs();

/// A transform as written: valid JSON, but not yet checked as a transform.
struct Transform {
  std::string name;  ///< A built-in's name, or a file's without `.json`.
  std::string path;  ///< Empty when it is not a file.
  bool is_built_in = false;
  std::shared_ptr<const rules::Value> json;
  /// Compiling adds each file that it reads for this transform. Copies share them.
  std::shared_ptr<Inputs> inputs = no_inputs();
  /// For a rule from options, the globs beside it. They tell its languages, and choose no files.
  std::vector<std::string> globs;

  std::string description() const;
  /// The JSON, with its comments.
  std::string_view text() const { return json->location.source->text; }
};

/// The files that a transform names, by those names.
struct Inputs {
  std::map<std::string, Transform> transforms;
  std::map<std::string, std::shared_ptr<const Source>> dictionaries;
};

/// True for a name that has a `/` or ends in `.json`; any other names a built-in.
bool names_a_file(std::string_view name);
std::vector<std::string_view> built_in_names();

// All three throw Error.
Transform open_transform(const std::string& name_or_file);
Transform parse_transform(std::string name, std::string text);
/// A transform of one rule, from options. A key that comes several times gets a list.
Transform one_rule_transform(const std::vector<std::pair<std::string, std::string>>& keys);

}  // namespace rewright::spec
