#pragma once

#include <string_view>

// What a file's own first bytes say about editing it.
namespace rewright::tree {

/// The few lines that Git LFS keeps in place of a file that has not been fetched.
bool is_lfs_pointer(std::string_view bytes);

/// Whether the comments that open a text say `Code generated ... DO NOT EDIT` or `@generated`.
bool has_generated_header(std::string_view text);

}  // namespace rewright::tree
