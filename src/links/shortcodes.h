#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rewright/text/span.h"

namespace rewright::links {

/// One of Hugo's `{{< name ... >}}` and `{{% name ... %}}`. They run in code too.
struct Shortcode {
  size_t begin = 0;
  Span name;            ///< Its arguments follow.
  bool closes = false;  ///< As `{{< /name >}}` does.
  bool is_raw = false;  ///< What it gives is not read as Markdown.
};

std::optional<Shortcode> shortcode_at(std::string_view text, size_t at);
std::vector<Shortcode> shortcodes_in(std::string_view text);

/// Whether a shortcode's template writes nothing but the content of pages.
bool only_shows_pages(std::string_view template_text);

}  // namespace rewright::links
