#include "lang/moves/moved_tree.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {

bool FileSystem::is_file(std::string_view path) const {
  const Kind found = kind(path);
  return found == Kind::file || found == Kind::symlink;
}

FileSystem::Kind PresentTree::kind(std::string_view path) const {
  // The system refuses to look these up.
  constexpr size_t longest_name = 255;
  constexpr size_t longest_path = 2048;
  const auto is_too_long = [](std::string_view name) { return name.size() > longest_name; };
  if (leaves_root(path) || path.size() > longest_path || is_one_of('\0', path) ||
      (is_too_long(path) && std::ranges::any_of(split(path, '/'), is_too_long))) {
    return Kind::missing;
  }
  return tree_.kind(path);
}

std::optional<std::string> PresentTree::read(std::string_view path) const {
  std::optional<std::string> text;
  if (kind(path) == Kind::file)
    tree_.read(path, [&](const syntax::Document& document) { text = document.text(); });
  return text;
}

std::vector<std::string> PresentTree::files_named(std::string_view name) const {
  std::vector<std::string> found;
  for (const std::string& file : tree_.files()) {
    if (file.ends_with(name) && file_name(file) == name) found.push_back(file);
  }
  return found;
}

MovedTree::MovedTree(const FileSystem& before, const finder::MoveMap& moves, Mender mender)
    : before_(before), moves_(moves), mender_(std::move(mender)) {
  for (const finder::Move& move : moves.moves()) {
    sources_.emplace(move.to, move.from);
    for (std::string_view above = move.to; !(above = parent_path(above)).empty();) {
      entered_folders_.insert(above);
    }
  }
}

std::optional<std::string> MovedTree::origin_of(std::string_view path) const {
  if (leaves_root(path)) return std::nullopt;
  for (std::string_view above = path; !above.empty(); above = parent_path(above)) {
    const auto [first, last] = sources_.equal_range(above);
    for (auto source = first; source != last; ++source) {
      std::string origin = std::string(source->second).append(path.substr(above.size()));
      if (moves_.destination_of(origin) == path && before_.kind(origin) != Kind::missing)
        return origin;
    }
  }
  if (moves_.find(path) != nullptr) return std::nullopt;
  return std::string(path);
}

FileSystem::Kind MovedTree::kind(std::string_view path) const {
  if (entered_folders_.contains(path)) return Kind::directory;
  const std::optional<std::string> origin = origin_of(path);
  return origin ? before_.kind(*origin) : Kind::missing;
}

std::optional<std::string> MovedTree::read(std::string_view path) const {
  const std::optional<std::string> origin = origin_of(path);
  std::optional<std::string> text = origin ? before_.read(*origin) : std::nullopt;
  if (!origin || !text || !mender_) return text;
  return mender_(syntax::Document(*origin, *text)).apply(*text);
}

std::vector<std::string> MovedTree::files_named(std::string_view name) const {
  std::set<std::string> found;
  for (const std::string& file : before_.files_named(name)) {
    std::string path = moves_.destination_of(file);
    if (file_name(path) == name) found.insert(std::move(path));
  }
  for (const finder::Move& move : moves_.moves()) {
    if (file_name(move.to) == name && before_.is_file(move.from)) found.insert(move.to);
  }
  return {found.begin(), found.end()};
}

std::string_view literal_part(std::string_view pattern) {
  const size_t wildcard = pattern.find_first_of("*?{");
  return wildcard == pattern.npos ? pattern : pattern.substr(0, pattern.rfind('/', wildcard) + 1);
}

bool may_concern(const syntax::Document& manifest, const finder::MoveMap& moves) {
  return std::ranges::any_of(moves.moves(), [&](const finder::Move& move) {
    return !is_among(extension(move.from), ".md .rst") &&
           (is_within(move.from, parent_path(manifest.path())) ||
            !find_word(manifest.text(), file_name(move.from)).empty());
  });
}

std::vector<std::string_view> moved_files(const finder::TreeView& tree,
                                          const finder::MoveMap& moves) {
  const std::vector<std::string>& files = tree.files();
  std::vector<std::string_view> found;
  for (const finder::Move& move : moves.moves()) {
    if (move.from == move.to) continue;
    const auto file = std::ranges::lower_bound(files, move.from);
    if (file != files.end() && *file == move.from) found.emplace_back(*file);
    for (const std::string& below : tree.files_under(move.from)) {
      if (moves.find(below) == &move) found.emplace_back(below);
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace rewright::lang
