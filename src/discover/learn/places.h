#pragma once

#include <array>
#include <string>
#include <vector>

#include "discover/learn/rule.h"
#include "rewright/plan/planner.h"
#include "rewright/syntax/document.h"
#include "rewright/text/encoding.h"

namespace rewright::discover::learning {

/// What makes a place like or unlike others, the most telling first: whether it defines the name,
/// its type of file, the characters on its two sides, and its folder.
using Traits = std::array<std::string, 5>;

/// Where a rule would act in a file that the diff does not show.
struct Place {
  std::string path;
  std::string description;
  Traits traits;
};

/// By the word before it, since the tree is searched and not parsed.
bool is_defined_in(std::string_view line, std::string_view name);

Place place_of(const std::string& path, const plan::Finding& finding,
               const std::vector<std::string_view>& lines, const DecodedText& content);

/// Whether the place lies in a function that the rule brings in, as `free` does in `safe_free`.
bool would_call_itself(const LearnedRule& rule, const syntax::Document& file, size_t offset);

/// Notes on the rule how many places there are, and those least like its examples.
void note_places(LearnedRule& rule, std::vector<Place> places);

}  // namespace rewright::discover::learning
