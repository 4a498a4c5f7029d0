#include <fmt/format.h>

#include <algorithm>

#include "lang/java/resources.h"
#include "lang/java/type_changes.h"
#include "lang/moves/moved_tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::lang::java {
namespace {

std::string class_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return std::string(name.substr(0, name.rfind('.')));
}

/// The folder that a package's path starts at. Nothing when the file is not where that says.
std::optional<std::string> root_of(std::string_view file, const std::string& package) {
  const std::string folder = "/" + std::string(parent_path(file));
  const std::string end = package.empty() ? "" : "/" + folder_for(package);
  if (!folder.ends_with(end)) return std::nullopt;
  return relative_path(folder.substr(0, folder.size() - end.size()), "");
}

/// Maven's layout tells, or the old root, or a file that is there already.
std::optional<std::string> new_root_of(const std::string& new_file, const std::string& old_root,
                                       const finder::MoveMap& moves, const finder::TreeView& tree) {
  if (const std::string_view name = below_source_set(new_file, "java"); !name.empty())
    return new_file.substr(0, new_file.size() - name.size() - 1);
  for (const std::string& root : {moves.destination_of(old_root), old_root}) {
    if (is_within(new_file, root)) return root;
  }
  std::optional<std::string> root;
  for (std::string_view folder = new_file; !root && !(folder = parent_path(folder)).empty();) {
    const std::span<const std::string> files = tree.files_under(folder);
    const auto other = std::ranges::find_if(
        files, [](const std::string& file) { return file.ends_with(".java"); });
    if (other == files.end()) continue;
    tree.read(*other,
              [&](const syntax::Document& file) { root = root_of(*other, Outline(file).package); });
    break;
  }
  return root && is_within(new_file, *root) ? root : std::nullopt;
}

std::string twin_that_stays(const Type& type, const Packages& packages,
                            const finder::MoveMap& moves) {
  const Packages::Types& types = packages.types_in(type.package);
  const auto first = types.find(type.name);
  if (first == types.end() || first->second.twins.empty()) return {};
  const auto stays = [&](const std::string& file) { return moves.find(file) == nullptr; };
  if (stays(first->second.file)) return first->second.file;
  const auto twin = std::ranges::find_if(first->second.twins, stays);
  return twin != first->second.twins.end() ? *twin : "";
}

/// Returns why it cannot, or nothing.
std::string add_file(const syntax::Document& file, const finder::MoveMap& moves,
                     const finder::TreeView& tree, TypeChanges& changes) {
  const Outline outline(file);
  const std::string new_file = moves.destination_of(file.path());
  if (!new_file.ends_with(".java")) return "it is no longer a Java file";
  std::string package = outline.package;
  const std::optional<std::string> root = root_of(file.path(), package);
  // A file that does not lie where its package says need not do so afterwards.
  if (root && !package.empty()) {
    const std::optional<std::string> new_root = new_root_of(new_file, *root, moves, tree);
    if (!new_root) return "it leaves its source root, so its new package cannot be told";
    package = join(split(relative_path(parent_path(new_file), *new_root), '/'), ".");
    if (!is_dotted_name(package))
      return fmt::format("{} cannot be a package; choose another folder", in_quotes(package));
  }
  const std::string name = class_of(new_file);
  for (const Type& type : outline.types) {
    const bool is_renamed = type.name == class_of(file.path());
    if (is_renamed && (!is_dotted_name(name) || is_one_of('.', name)))
      return fmt::format("{} cannot be a class; choose another name", in_quotes(name));
    const Packages::Types& neighbours = changes.packages().types_in(package);
    const auto rival = neighbours.find(is_renamed ? name : type.name);
    if (rival != neighbours.end() && moves.find(rival->second.file) == nullptr &&
        !package.empty() && (package != type.package || rival->first != type.name))
      return fmt::format("{} declares {} already", rival->second.file, rival->second.full_name());
    if (package != type.package || (is_renamed && name != type.name)) {
      if (const std::string twin = twin_that_stays(type, changes.packages(), moves); !twin.empty())
        return fmt::format("{} declares {} too, so its users cannot be told; move both in one rule",
                           twin, type.full_name());
    }
    changes.change_type(type, package, is_renamed ? name : type.name);
  }
  changes.change_package(std::string(file.path()), outline.package, package);
  return {};
}

}  // namespace

std::unique_ptr<MoveFollower> follow_class_moves(const finder::TreeView& tree,
                                                 finder::TreeWork& work) {
  const finder::MoveMap moves(work.moves);
  follow_resource_moves(tree, work);
  std::unique_ptr<TypeChanges> changes;
  for (const std::string_view path : moved_files(tree, moves)) {
    if (!path.ends_with(".java")) continue;
    if (!changes) changes = std::make_unique<TypeChanges>(tree);
    tree.read(path, [&](const syntax::Document& file) {
      std::string problem = add_file(file, moves, tree, *changes);
      if (problem.empty()) problem = check_resources(file, moves, tree);
      if (!problem.empty())
        work.findings.push_back(
            {std::string(path), std::move(problem), finder::Code::broken_import});
    });
  }
  return changes;
}

}  // namespace rewright::lang::java
