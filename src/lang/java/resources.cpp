#include "lang/java/resources.h"

#include <fmt/format.h>

#include <map>

#include "lang/java/source.h"
#include "lang/moves/moved_tree.h"
#include "rewright/lang/move_follower.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::lang::java {
namespace {

class ResourceNames final : public MoveFollower {
 public:
  ResourceNames(const finder::TreeView& tree, const finder::TreeWork& work)
      : moves_(work.moves), later_moves_(tree.later_moves()) {
    for (const std::string_view file : moved_files(tree, moves_)) {
      const std::string_view name = below_source_set(file, "resources");
      if (!name.empty() && name != below_source_set(moves_.destination_of(file), "resources"))
        renamed_.emplace(name, file);
    }
  }

  bool is_idle() const { return renamed_.empty(); }

  match::Needles needles() const override {
    match::Needles needles;
    for (const auto& [name, file] : renamed_) needles.add(file_name(name));
    return needles;
  }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    if (!document.is_in("java")) return;
    const std::string_view package = parent_path(below_source_set(document.path(), "java"));
    const std::string new_file = last_place_of(document.path());
    const std::string_view new_package = parent_path(below_source_set(new_file, "java"));
    for (const syntax::Region& string : document.regions()) {
      if (string.kind != syntax::Region::Kind::string) continue;
      std::string_view name = string.body.of(document.text());
      if (name.starts_with("classpath:")) name.remove_prefix(name.find(':') + 1);
      // A class looks in its package, and a class loader at the top.
      auto found = renamed_.find(resolve_path(package, name));
      const bool is_in_package = found != renamed_.end() && !name.starts_with('/');
      if (!is_in_package) found = renamed_.find(name.substr(name.starts_with('/') ? 1 : 0));
      if (found == renamed_.end()) continue;
      const std::string place = last_place_of(found->second);
      if (is_in_package && below_source_set(place, "resources") == resolve_path(new_package, name))
        continue;
      repairs.report(string.body,
                     fmt::format("{} may load {}, which moves to {}; update it by hand",
                                 in_quotes(name), found->second, place),
                     finder::Code::broken_link);
    }
  }

 private:
  std::string last_place_of(std::string_view path) const {
    return later_moves_.destination_of(moves_.destination_of(path));
  }

  finder::MoveMap moves_;
  finder::MoveMap later_moves_;
  std::map<std::string, std::string, std::less<>> renamed_;  ///< Files, by name on the class path.
};

}  // namespace

std::string check_resources(const syntax::Document& file, const finder::MoveMap& moves,
                            const finder::TreeView& tree) {
  const auto resources_of = [](std::string_view path) {
    const std::string_view name = below_source_set(path, "java");
    if (name.empty()) return std::string(parent_path(path));
    const std::string_view sources = path.substr(0, path.size() - name.size() - 1);
    return resolve_path(sources, join_path("../resources", parent_path(name)));
  };
  const std::string new_file = moves.destination_of(file.path());
  // Each name that it may load, as it is and as it will be.
  std::vector<std::pair<std::string, std::string>> names;
  const std::string_view text = file.text();
  for (size_t at = 0; (at = text.find("getResource", at)) != text.npos; ++at) {
    const size_t open = skip_while(text, at, is_name_byte) + 2;
    if (text.substr(open - 2, 2) != "(\"") continue;
    const std::string_view name = text.substr(open, text.find('"', open) - open);
    names.emplace_back(name, name);
  }
  // A bundle goes by the name of its class, which follows the move in strings too.
  names.emplace_back(fmt::format("{}.properties", without_extension(file_name(file.path()))),
                     fmt::format("{}.properties", without_extension(file_name(new_file))));
  for (const auto& [name, new_name] : names) {
    const std::string resource = join_path(resources_of(file.path()), name);
    const std::string wanted = join_path(resources_of(new_file), new_name);
    if (tree.kind(resource) == finder::TreeView::Kind::file &&
        finder::MoveMap(tree.later_moves()).destination_of(moves.destination_of(resource)) !=
            wanted)
      return fmt::format("it loads {} from its package; move that to {}", resource, wanted);
  }
  return {};
}

void follow_resource_moves(const finder::TreeView& tree, finder::TreeWork& work) {
  auto names = std::make_unique<ResourceNames>(tree, work);
  if (!names->is_idle()) work.finders.push_back(finder_for(std::move(names)));
}

}  // namespace rewright::lang::java
