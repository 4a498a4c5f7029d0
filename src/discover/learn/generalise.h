#pragma once

#include <optional>
#include <vector>

#include "discover/learn/reading.h"
#include "discover/learn/rule.h"

namespace rewright::discover::learning {

/// Readings that have one key.
using Examples = std::vector<const Reading*>;

/// How much of what the examples share a rule asks for.
enum class Fit : uint8_t {
  loose,  ///< Only marks.
  usual,  ///< Also words that touch the edit, and the start and end of a hole.
  tight,  ///< Also nearby words, and the kind of each operand.
};

constexpr const char* only_lists =
    "it only lists some of the places where the diff makes this edit";

/// Only files that do without an import are in such a diff, so none can object.
constexpr const char* drops_import = "other files may still need the import";

struct Generalisation {
  LearnedRule rule;
  /// It names one thing, as a name of several parts or a URL does, wherever it stands.
  bool is_distinctive = false;
  size_t examples_needed = 2;
  /// How many tokens before and after each example it asks for.
  size_t before = 0;
  size_t after = 0;
  bool has_markup = true;
  /// Why no trial can bear it out, if so.
  std::string doubt;
};

/// The least general rule that covers the examples; nothing if it would have nothing to look for.
std::optional<Generalisation> generalise(const Examples& examples, Fit fit);

/// The token at that distance before or after an example. "\n" stands for the end of its line.
std::string_view neighbour(const Reading& example, bool is_after, size_t distance);
/// The text from there to the first part of the next name, as " test" of " testAdd". At the end of
/// a line it goes on in the next. Empty if no name is near.
std::string start_of_next_word(const Reading& example, size_t distance);

/// The function among whose arguments all examples lie, with its owners if those are the same too.
/// Empty if there is none.
std::string shared_callee(const Examples& examples);

/// Keeps a rule to the scopes that its examples have, or to their types of file.
void keep_to_scopes(Generalisation& found, const Examples& examples);
void keep_to_files(LearnedRule& rule, const Examples& examples);

}  // namespace rewright::discover::learning
