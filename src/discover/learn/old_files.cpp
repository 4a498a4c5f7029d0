#include "discover/learn/old_files.h"

#include <algorithm>
#include <map>
#include <set>

#include "rewright/git/repository.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "rewright/tree/checkout.h"

namespace rewright::discover::learning {
namespace {

constexpr size_t largest_whole_file = size_t{1} << 20;

/// One hunk for the whole file, if `content` is the side of the patch that has the lines with
/// `sign`.
std::optional<Hunk> laid_over(const FilePatch& file, std::string_view content, char sign) {
  const std::vector<std::string_view> lines = bare_lines(content);
  Hunk whole;
  size_t next = 0;
  size_t old_line = 1;
  for (const Hunk& hunk : file.hunks) {
    for (; old_line < hunk.first_line && next < lines.size(); ++old_line)
      whole.lines.push_back({' ', lines[next++]});
    for (const PatchLine& line : hunk.lines) {
      const bool is_here = line.sign == ' ' || line.sign == sign;
      if (is_here && (next == lines.size() || lines[next++] != line.text)) return std::nullopt;
      old_line += line.sign == '+' ? 0 : 1;
      whole.lines.push_back(line);
    }
  }
  while (next < lines.size()) whole.lines.push_back({' ', lines[next++]});
  return whole;
}

std::string stored_content(const FilePatch& file, const tree::Tree& tree) {
  if (tree.checkout() == nullptr || file.old_blob.empty() ||
      !std::ranges::all_of(file.old_blob, is_alnum))
    return "";
  return os::run(
             tree.checkout()->repository()->work_tree().query({"cat-file", "blob", file.old_blob}))
      .output;
}

std::optional<Excerpt> whole_excerpt(const FilePatch& file, const tree::Tree& tree,
                                     tree::Reader& reader) {
  std::optional<Hunk> whole;
  std::string stored;
  try {
    if (!leaves_root(normalize_path(file.path))) {
      const std::string_view content = reader.read(file.path, largest_whole_file).bytes;
      if (!content.empty()) whole = laid_over(file, content, '+');
      // Lines that are only added or removed fit either side where the diff has no context.
      const auto before = content.empty() ? std::nullopt : laid_over(file, content, '-');
      if (before) whole = whole ? std::nullopt : before;
    }
    if (!whole) stored = stored_content(file, tree);
    if (!stored.empty() && stored.size() <= largest_whole_file)
      whole = laid_over(file, stored, '-');
  } catch (const Error&) {
    return std::nullopt;  // The hunks still teach.
  }
  return whole ? std::optional(excerpt_of(file, *whole)) : std::nullopt;
}

/// Blanks the lines that the file's later patches, up to `last`, change.
Hunk without_later_edits(Hunk hunk, const FilePatch* file, const FilePatch* last) {
  std::set<std::string_view> edited;
  for (const FilePatch* later = file + 1; later <= last; ++later) {
    if (later->path != file->path) continue;
    for (const Hunk& other : later->hunks) {
      for (const PatchLine& line : other.lines) edited.insert(line.sign == '-' ? line.text : "");
    }
  }
  for (PatchLine& line : hunk.lines) {
    if (line.sign == ' ' && edited.contains(line.text)) line.text = "";
  }
  return hunk;
}

}  // namespace

bool is_still_to_edit(const FilePatch& file, std::string_view content) {
  return laid_over(file, content, '-') && !laid_over(file, content, '+');
}

std::vector<Excerpt> excerpts_of(const std::vector<FilePatch>& files, const tree::Tree* tree) {
  // What one commit leaves is no evidence while a later one may still change it.
  std::map<std::string_view, const FilePatch*> last;
  for (const FilePatch& file : files) last[file.path] = &file;
  const std::unique_ptr<tree::Reader> reader = tree == nullptr ? nullptr : tree->reader();
  std::vector<Excerpt> excerpts;
  for (const FilePatch& file : files) {
    if (file.kind != FilePatch::Kind::edited || file.hunks.empty()) continue;
    std::optional<Excerpt> whole;
    if (tree != nullptr && last[file.path] == &file) whole = whole_excerpt(file, *tree, *reader);
    if (whole) {
      excerpts.push_back(std::move(*whole));
    } else {
      for (const Hunk& hunk : file.hunks)
        excerpts.push_back(excerpt_of(file, without_later_edits(hunk, &file, last[file.path])));
    }
  }
  return excerpts;
}

}  // namespace rewright::discover::learning
