#pragma once

#include <map>
#include <string>
#include <vector>

#include "discover/learn/generalise.h"
#include "rewright/match/template.h"

namespace rewright::discover::learning {

/// What one hole holds in the examples, and how often.
using Values = std::map<std::string_view, size_t>;

/// When no value is seen only once, there is no sign that there are others.
bool is_closed(const Values& values);
/// The longest end that all have from a dot on, as the `.b.c` of `a.b.c` and `x.b.c`.
std::string shared_member(const Values& values, bool (*may_hold)(char));
std::string one_of(const Values& values);
/// A regex for texts like the values, which stand between the marks `before` and `after`. It takes
/// those of `risky` only where a value has them.
std::string regex_for(const Values& values, char before, char after, Fit fit,
                      std::string_view risky = {});

std::string in_regex(std::string_view text);
std::string mark_of(size_t hole);
/// Replaces each hole of a reading's text, and escapes each piece between them.
std::string filled(std::string_view text, const std::vector<std::string>& holes,
                   std::string (*escape)(std::string_view));

/// A version counts as one, since it may be that of anything.
size_t count_words(std::string_view text);
std::string needle_in(std::string_view text);

/// The examples' texts, with the holes filled in that hold the same in all.
struct Shape {
  explicit Shape(const Examples& examples);

  bool is_open(size_t hole) const { return values[hole].size() > 1; }
  bool keeps(size_t hole) const { return to.find(mark_of(hole)) != std::string::npos; }
  bool has_holes() const { return from != literals; }

  std::vector<Values> values;
  std::string from;
  std::string to;
  std::string literals;  ///< `from` with a space for each hole.
};

std::optional<Generalisation> generalise_text(const Examples& examples, Fit fit);

}  // namespace rewright::discover::learning
