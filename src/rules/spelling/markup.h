#pragma once

#include <string_view>

#include "rewright/text/span.h"

// Where markup depends on the very letters of a word.
namespace rewright::rules::spelling {

bool is_in_markdown_heading(std::string_view text, Span word);

bool is_in_rst_title(std::string_view text, Span word);

/// Whether the correction would make a title outgrow its underline, or shift a grid table's border.
bool upsets_rst_layout(std::string_view text, Span word, std::string_view correction);

}  // namespace rewright::rules::spelling
