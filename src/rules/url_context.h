#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rewright/text/span.h"

// Where a URL starts and ends in running text.
namespace rewright::rules {

/// What stands before a host name in its URL.
struct UrlLead {
  size_t begin = 0;          ///< Of the URL.
  std::string_view scheme;   ///< Without `://`; empty when there is none.
  std::string_view user;     ///< With its `@`.
  bool takes_scheme = true;  ///< False where writing one in could break the text around it.
};

/// Nothing when the text at `host` is not the host of a URL of its own: the end of a longer name,
/// an e-mail address, part of a path, or a URL inside another.
std::optional<UrlLead> url_lead(std::string_view text, size_t host);

enum class UrlEnd : uint8_t {
  boundary,
  doubtful,  ///< An extension, or a `%s`.
  none,
};

/// What follows a URL that would end with its host, or with a path segment.
UrlEnd url_end(std::string_view text, Span url, bool ends_with_host);

}  // namespace rewright::rules
