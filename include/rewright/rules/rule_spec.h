#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/match/regex.h"
#include "rewright/match/template.h"
#include "rewright/rules/value.h"
#include "rewright/syntax/node_kinds.h"

namespace rewright::rules {

/// Runs `read` on a string's content, and turns a SyntaxError into an Error at that place.
template <typename Read>
auto read_located(const Value& value, Read read) {
  try {
    return read(std::string_view(value.as_string()));
  } catch (const match::SyntaxError& error) {
    value.fail_at(error.offset, error.what(), error.advice);
  }
}

/// A string with params expanded. A mistake throws a located Error.
std::string expanded(const Value& value, const match::Params& params);

/// One thing that a rule looks for, with params expanded.
struct Pair {
  std::string from;
  std::optional<std::string> to;  ///< Nothing for a ban or a deleted line.
  const Value* from_value = nullptr;
  const Value* to_value = nullptr;
};

/// `where`: regexes that captures must match whole, and kinds that they must be of.
class CaptureConditions {
 public:
  struct OfKind {
    size_t capture = 0;
    syntax::Kinds kinds = 0;
    bool is_negated = false;
  };

  void add(size_t capture, match::Regex regex, bool is_negated);
  void add(OfKind kind) { kinds_.push_back(kind); }
  /// These two speak of the regexes. Kinds need a tree, and are the caller's to test.
  bool empty() const { return regexes_.empty(); }
  bool hold(const std::vector<std::string_view>& captures) const;
  const std::vector<OfKind>& kinds() const { return kinds_; }

 private:
  struct OfText {
    size_t capture = 0;
    match::Regex regex;
    bool is_negated = false;
  };

  std::vector<OfText> regexes_;
  std::vector<OfKind> kinds_;
};

/// One rule as written, with what is needed to read it. Mistakes throw a located Error.
struct RuleSpec {
  const Value& object;   ///< The whole rule. Its keys are known to be allowed ones.
  const Value& subject;  ///< The value of the key that says what it finds.
  const match::Params& params;
  const match::Tables& tables;
  /// Loads the dictionary that a string names: a file beside the transform, or `codespell`.
  std::function<std::shared_ptr<const Source>(const Value& name)> load_dictionary;
  /// For a spelling rule: more words to pass over, from the project's settings for codespell.
  std::vector<std::string> allowed_words;
  /// The nearest `files`, the rule's or its transform's. Empty when `languages` may overrule names.
  std::vector<std::string> files;
  syntax::ScopeFilter scope = {};

  std::string text_of(const Value& value) const { return expanded(value, params); }
  /// An optional boolean key.
  bool flag(std::string_view key) const;
  /// An optional key that holds a string or a list of them.
  std::vector<std::string> texts(std::string_view key) const;
  /// The subject and `to`, or the subject's old-to-new pairs. No `from` is empty or comes twice.
  std::vector<Pair> pairs() const;
  match::Regex regex_of(const Value& value, match::Regex::Options options) const;
  /// For a word such as "call".
  syntax::Kinds kind_named(const Value& word) const;

  // For rules with captures, named as for match::Template. None may share a param's name.
  std::optional<match::Template> replacement(const std::vector<std::string>& captures) const;
  CaptureConditions conditions(const std::vector<std::string>& captures,
                               bool takes_kinds = false) const;
};

}  // namespace rewright::rules
