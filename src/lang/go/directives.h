#pragma once

#include <optional>

#include "lang/moves/moved_tree.h"
#include "rewright/finder/move_map.h"
#include "rewright/lang/move_follower.h"

// The places where Go names files and folders, and not packages.
namespace rewright::lang::go {

/// Where a `go.mod` or `go.work` stops being one.
std::optional<size_t> manifest_error(std::string_view text);
/// `replace` and `use` in a `go.mod` or `go.work`.
void mend_manifest(const syntax::Document& manifest, const finder::MoveMap& moves,
                   Repairs& repairs);
/// `//go:embed`. `moved` is all the files that move, sorted.
void mend_embeds(const syntax::Document& source, const finder::MoveMap& moves,
                 const std::vector<std::string_view>& moved, Repairs& repairs);
/// The files and folders that the commands of `//go:generate` name.
void mend_generators(const syntax::Document& source, const finder::MoveMap& moves,
                     const FileSystem& tree, Repairs& repairs);

}  // namespace rewright::lang::go
