#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rewright/links/links.h"

namespace rewright::links {

/// Where the text that a link shows is written, if it is just these words. Emphasis or quotes
/// around them are left out, and a line may break between them.
std::optional<Span> label_saying(std::string_view text, const Link& link, std::string_view words);
/// What to write at such a span for other words. Nothing when the link's syntax cannot hold them.
std::optional<std::string> spell_label(std::string_view text, const Link& link, Span label,
                                       std::string_view words);

}  // namespace rewright::links
