#pragma once

#include <string>
#include <string_view>

#include "rules/spelling/dictionary.h"

namespace rewright::rules::spelling {

/// The entry's correction, in the case and with the apostrophe of the word as it was found.
std::string correction_for(std::string_view found, const Entry& entry);

/// The message for a dictionary's "this, that," or "this, a reason".
std::string advice_for(std::string_view found, std::string_view listed);

}  // namespace rewright::rules::spelling
