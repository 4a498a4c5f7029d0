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

/// `where`: regexes that captures must match whole.
class CaptureConditions {
 public:
  void add(size_t capture, match::Regex regex);
  bool empty() const { return conditions_.empty(); }
  bool hold(const std::vector<std::string_view>& captures) const;

 private:
  std::vector<std::pair<size_t, match::Regex>> conditions_;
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

  std::string text_of(const Value& value) const { return expanded(value, params); }
  /// An optional boolean key.
  bool flag(std::string_view key) const;
  /// An optional key that holds a string or a list of them.
  std::vector<std::string> texts(std::string_view key) const;
  /// The subject and `to`, or the subject's old-to-new pairs. No `from` is empty or comes twice.
  std::vector<Pair> pairs() const;
  match::Regex regex_of(const Value& value, match::Regex::Options options) const;

  // For rules with captures, named as for match::Template. None may share a param's name.
  std::optional<match::Template> replacement(const std::vector<std::string>& captures) const;
  CaptureConditions conditions(const std::vector<std::string>& captures) const;
};

}  // namespace rewright::rules
