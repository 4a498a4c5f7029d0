#include "lang/java/symbols.h"

#include <algorithm>

#include "lang/imports/renames.h"
#include "lang/java/member_change.h"
#include "lang/java/type_changes.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::lang::java {
namespace {

/// The first part with a capital is the class. `member` may be empty.
MemberChange::Name split_name(std::string_view written) {
  const std::vector<std::string_view> parts = split(written, '.');
  const auto type =
      std::ranges::find_if(parts, [](std::string_view part) { return is_upper(byte_at(part, 0)); });
  if (type == parts.end()) return {};
  return {{join(std::span(parts.begin(), type), "."), std::string(*type)},
          join(std::span(type + 1, parts.end()), ".")};
}

MemberChange::Name look_up(std::string_view written, const Packages& packages) {
  MemberChange::Name name = split_name(written);
  const Packages::Types& types = packages.types_in(name.owner.package);
  if (const auto found = types.find(name.owner.name); found != types.end())
    name.owner = found->second;
  return name;
}

}  // namespace

std::optional<BadName> check_full_name(std::string_view name) {
  const MemberChange::Name parts = split_name(name);
  if (is_dotted_name(name) && !parts.owner.package.empty() && !is_one_of('.', parts.member))
    return std::nullopt;
  return BadName{in_quotes(name) + " is not a Java class with its package, nor a member of one",
                 "write it like org.shop.Cart or org.shop.Cart.total"};
}

TreeWork plan_java_renames(const TreeView& tree, const std::vector<SymbolRename>& renames) {
  require_independent(renames);
  TreeWork work;
  const auto packages = std::make_shared<Packages>(tree);
  auto types = std::make_unique<TypeChanges>(tree);
  for (const SymbolRename& rename : renames) {
    if (!rename.to)
      fail(
          "a Java name cannot be banned\n  help: give \"to\", or ban its import with a \"text\" "
          "rule");
    if (rename.to == rename.from) continue;
    MemberChange::Name from = look_up(rename.from, *packages);
    MemberChange::Name to = look_up(*rename.to, *packages);
    if (from.member.empty() != to.member.empty())
      fail("only one of {} and {} is a class\n  help: give two classes, or two members",
           in_quotes(rename.from), in_quotes(*rename.to));
    const std::string& file = from.owner.file;
    if (!from.owner.twins.empty())
      fail("both {} and {} declare {}\n  help: choose a --root that holds only one", file,
           from.owner.twins[0], from.owner.full_name());
    const std::string end = join_path(folder_for(from.owner.package), from.owner.name + ".java");
    if (!from.member.empty()) {
      work.finders.push_back(finder_for(
          std::make_unique<MemberChange>(tree, packages, std::move(from), std::move(to), work)));
    } else if (!file.empty() && !to.owner.file.empty()) {
      fail("{} declares {} already\n  help: choose another name, or remove {} first", to.owner.file,
           *rename.to, file);
    } else if (file.ends_with(end)) {
      work.moves.push_back(
          {file, file.substr(0, file.size() - end.size()) +
                     join_path(folder_for(to.owner.package), to.owner.name + ".java")});
    } else if (!file.empty() && from.owner.package != to.owner.package) {
      fail("{} has no file of its own to take to another package\n  help: give it one first",
           rename.from);
    } else {
      types->change_type(from.owner, to.owner.package, to.owner.name);
    }
  }
  work.finders.push_back(finder_for(std::move(types)));
  return work;
}

}  // namespace rewright::lang::java
