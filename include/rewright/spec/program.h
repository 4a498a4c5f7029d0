#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rewright/rules/rule.h"
#include "rewright/spec/transform.h"

namespace rewright::spec {

/// An `expect`, on the matches of the rules that `id` names.
struct Expectation {
  std::string id;
  size_t min = 0;
  size_t max = SIZE_MAX;
};

/// All that a run does: the rules of its transforms in order, with params and `use` resolved.
struct Program {
  std::vector<rules::Rule> rules;
  std::vector<Expectation> expectations;
  size_t wrap = 0;  ///< The width, or 0 for no wrapping.
  bool align = false;
  bool sorts = false;
  bool mends = true;
  bool checks = true;
  finder::Publishing publishing;
  std::vector<std::string> files_in_use;  ///< Transforms and dictionaries, not to be rewritten.
  std::vector<Transform> transforms;      ///< What it was compiled from.
  /// The built-in transforms and installed dictionaries that it has read, by name.
  std::map<std::string, std::shared_ptr<const Source>> installed;
};

/// An entry of `sites`. Nothing when the folder is outside the root, or the URL has no host.
std::optional<finder::Publishing::Address> site_address(std::string_view folder,
                                                        std::string_view url);
constexpr std::string_view site_address_advice =
    "give a folder from the root, and a URL such as https://example.org/docs/";

using ParamValues = std::map<std::string, std::string>;

/// Gives the content of a file by its path from the root, or null when there is none.
using FileSource = std::function<std::shared_ptr<const Source>(const std::string& path)>;

/// --set, --only, --skip and the root.
struct Choices {
  ParamValues params;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::string root;  ///< Holds the project's settings for codespell. When empty, none are read.
  /// For transforms from someone else: no file on the disk is opened for them. Those that they name
  /// must be among their inputs, and the project's settings come from here instead of from `root`.
  FileSource sealed_in;
};

/// Throws Error for a value that none of the transforms has a param for.
void check_given_params(const std::vector<Transform>& transforms, const ParamValues& given);

/// Throws Error at the first mistake.
Program compile(const std::vector<Transform>& transforms, const Choices& choices = {});

struct Example {
  std::string rule_id;  ///< The transform's name, for an example of the whole transform.
  std::string place;    ///< `file:line` in the transform.
  std::string file;
  std::string before;
  std::string after;
  std::optional<size_t> findings;  ///< How many without a fix there must be.
  Program program;                 ///< Only the rule that it is an example of, without `expect`.
};

/// Checks a transform and returns its examples. An example's `with` overrides `params`.
std::vector<Example> examples_of(const Transform& transform, const ParamValues& params = {});

/// The names under the transform's `params`.
std::vector<std::string_view> param_names(const Transform& transform);

}  // namespace rewright::spec
