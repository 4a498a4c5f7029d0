#include "lang/c/moves.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/c/search_paths.h"
#include "rewright/links/links.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::lang::c {
namespace {

using links::Link;

class HeaderMoves final : public MoveFollower {
 public:
  HeaderMoves(const finder::TreeView& tree, finder::TreeWork& work, const std::string& database)
      : moves_(work.moves),
        old_tree_(tree),
        new_tree_(old_tree_, moves_),
        paths_(old_tree_, database) {
    if (paths_.is_damaged()) {
      work.findings.push_back({database, "it does not parse, so its search paths are not used",
                               finder::Code::unparsed});
    }
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const finder::Move& move : moves_.moves()) needles.add(file_name(move.from));
    return needles;
  }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    if (!document.has(syntax::feature::includes)) return;
    const std::vector<const SearchPath*> paths = paths_.of(document.path());
    const bool moves_itself = moves_.find(document.path()) != nullptr;
    for (const Link& link : links::links_in(document)) {
      const std::string_view way = link.path.of(document.text());
      const auto is_named = [&](const finder::Move& move) {
        return way.find(file_name(move.from)) != way.npos;
      };
      if (link.is_include() && (moves_itself || std::ranges::any_of(moves_.moves(), is_named)))
        mend(link, document, paths, repairs);
    }
  }

 private:
  static std::vector<std::string> folders_of(const SearchPath& path, const Link& link) {
    std::vector<std::string> folders;
    if (link.kind == Link::Kind::quoted_include) folders = path.for_quotes;
    folders.insert(folders.end(), path.for_all.begin(), path.for_all.end());
    return folders;
  }

  void mend(const Link& link, const syntax::Document& document,
            const std::vector<const SearchPath*>& paths, Repairs& repairs) const {
    const std::string_view way = link.path.of(document.text());
    const bool is_quoted = link.kind == Link::Kind::quoted_include;
    if (is_quoted && old_tree_.is_file(resolve_path(parent_path(document.path()), way))) return;
    // Each file that it may mean, with the folder that it is found in and then all the others.
    std::map<std::string, std::vector<std::string>> targets;
    for (const SearchPath* path : paths) {
      std::vector<std::string> folders = folders_of(*path, link);
      const auto holder = std::ranges::find_if(folders, [&](const std::string& folder) {
        return old_tree_.is_file(resolve_path(folder, way));
      });
      if (holder == folders.end()) continue;
      std::rotate(folders.begin(), holder, holder + 1);
      targets.emplace(resolve_path(folders[0], way), folders);
    }
    if (targets.size() != 1) return;
    const std::string new_file = moves_.destination_of(targets.begin()->first);
    const std::string own_folder(parent_path(moves_.destination_of(document.path())));
    for (const std::string& old_folder : targets.begin()->second) {
      const std::string folder = moves_.destination_of(old_folder);
      if (resolve_path(folder, way) != new_file && !is_within(new_file, folder)) continue;
      const std::string new_way = resolve_path(folder, way) == new_file
                                      ? std::string(way)
                                      : relative_path(new_file, folder);
      const std::string beside = resolve_path(own_folder, new_way);
      if (!is_quoted || beside == new_file || !new_tree_.is_file(beside))
        return write(link, way, new_way, repairs);
    }
    if (is_quoted) return write(link, way, relative_path(new_file, own_folder), repairs);
    repairs.report(
        link.path,
        fmt::format("{} cannot follow its file to {}, which is not on the compiler's search path",
                    in_quotes(way), new_file));
  }

  static void write(const Link& link, std::string_view way, const std::string& new_way,
                    Repairs& repairs) {
    if (way == new_way) return repairs.intact.push_back(link.path);
    if (std::optional<std::string> text = links::encode_link(new_way, way, link))
      return repairs.mend(link.path, std::move(*text));
    repairs.report(
        link.path,
        fmt::format("{} must become {}, which cannot be written here; choose a plainer name",
                    in_quotes(way), in_quotes(new_way)));
  }

  finder::MoveMap moves_;
  PresentTree old_tree_;
  MovedTree new_tree_;
  SearchPaths paths_;
};

}  // namespace

std::unique_ptr<MoveFollower> follow_header_moves(const finder::TreeView& tree,
                                                  finder::TreeWork& work) {
  const auto is_c = [](std::string_view file) {
    return has_feature(syntax::language_of(file, ""), syntax::feature::includes);
  };
  const std::string database = SearchPaths::database_in(PresentTree(tree));
  if (database.empty() ||
      std::ranges::none_of(moved_files(tree, finder::MoveMap(work.moves)), is_c))
    return nullptr;
  return std::make_unique<HeaderMoves>(tree, work, database);
}

}  // namespace rewright::lang::c
