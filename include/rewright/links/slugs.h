#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::links {

/// How a heading's text becomes the fragment of a URL.
enum class SlugStyle : uint8_t { github, python_markdown, docutils, jupyter, hugo, mdbook, myst };

/// One for each of a page's headings, in order. A repeated one gets a number, in the styles that
/// give one by its text; in the others it is empty.
std::vector<std::string> slugs_of(const std::vector<std::string_view>& headings, SlugStyle style);

}  // namespace rewright::links
