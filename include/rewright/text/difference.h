#pragma once

#include <string_view>
#include <vector>

#include "rewright/text/edit.h"

namespace rewright {

/// A run of old items and the run that takes its place, as ranges of indexes.
struct Difference {
  Span from;
  Span to;
};

/// The fewest changes that turn one list into the other. Lists that have little in common get
/// one change for all that lies between their common ends.
std::vector<Difference> differences(const std::vector<std::string_view>& from,
                                    const std::vector<std::string_view>& to);

/// Edits of whole lines that turn one text into the other. They stay small however many they are.
EditSet line_edits(std::string_view from, std::string_view to);

}  // namespace rewright
