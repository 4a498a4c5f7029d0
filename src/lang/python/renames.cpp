#include "lang/python/renames.h"

#include <fmt/format.h>

#include <algorithm>

namespace rewright::lang::python {
namespace {

using Is = index::Meaning::Kind;

/// A package may give the name of one of its modules to something else.
bool hides_module(const index::Codebase& codebase, const index::Module& context,
                  const index::Member& member) {
  if (member.variable == index::no_id) return false;
  return member.is_through_star ||
         std::ranges::none_of(codebase.values(context, {member}), [&](const index::Meaning& value) {
           return value.kind == Is::module && value.identity == member.identity;
         });
}

}  // namespace

index::NameSet focus_of(const std::vector<Rename>& renames) {
  index::NameSet words;
  for (const Rename& rename : renames) {
    words.add(dotted::last(rename.from));
    if (rename.to) words.add(rename.new_leaf());
  }
  return words;
}

Renames::Renames(std::vector<Rename> renames) : all_(std::move(renames)) {
  std::map<std::string_view, const Rename*> by_name;
  for (const Rename& rename : all_) {
    by_name.emplace(rename.from, &rename);
    leaves_.add(dotted::last(rename.from));
    by_leaf_.emplace(dotted::last(rename.from), &rename);
    for (const std::string& identity : rename.identities) by_identity_.emplace(identity, &rename);
  }
  for (Rename& rename : all_) {
    std::string parent(dotted::parent(rename.from));
    for (std::string_view head = dotted::parent(rename.from); !head.empty();
         head = dotted::parent(head)) {
      const auto outer = by_name.find(head);
      if (outer == by_name.end()) continue;
      parent = dotted::join(outer->second->to.value_or(""), dotted::below(parent, head));
      break;
    }
    rename.keeps_parent = rename.to && dotted::parent(*rename.to) == parent;
  }
}

std::vector<const Rename*> Renames::ending_in(std::string_view leaf) const {
  std::vector<const Rename*> found;
  const auto range = by_leaf_.equal_range(leaf);
  for (auto entry = range.first; entry != range.second; ++entry) found.push_back(entry->second);
  return found;
}

const Rename* Renames::of(std::string_view identity, std::string_view written) const {
  const auto range = by_identity_.equal_range(identity);
  for (auto entry = range.first; entry != range.second; ++entry) {
    if (dotted::is_under(written, entry->second->from)) return entry->second;
  }
  return range.first == range.second ? nullptr : range.first->second;
}

Resolution Renames::judge_one(const index::Codebase& codebase, const index::Module& context,
                              const index::Member& member, std::string_view name,
                              std::string_view written) const {
  const Is kind = member.owner.kind;
  if (kind == Is::module || kind == Is::outside) {
    const Rename* asked = of(dotted::join(member.owner.identity, name), written);
    const Rename* rename = asked != nullptr ? asked : of(member.identity, written);
    if (rename == nullptr) return {};
    if (rename->is_module && hides_module(codebase, context, member)) return {};
    const bool is_free = written == name && member.is_through_star;
    if (!is_free && (asked != nullptr || !member.is_through_star)) return {rename};
    return {rename, "it comes through `import *`"};
  }
  if (kind == Is::function || kind == Is::plain_value) return {};
  for (const Rename* rename : ending_in(name)) {
    if (!rename->is_member) continue;
    if (kind == Is::unknown) return {rename, "the object's class is unknown"};
    const Relation found = relation_of(codebase, member, rename->owners, rename->mixins);
    if (found == Relation::same) return {rename};
    if (found == Relation::unsure) return {rename, "the object may be of that class"};
  }
  return {};
}

Resolution Renames::judge(const index::Codebase& codebase, const index::Module& context,
                          const index::Members& members, std::string_view name,
                          std::string_view written) const {
  Resolution result;
  bool is_mixed = false;
  for (const index::Member& member : members) {
    Resolution resolution = judge_one(codebase, context, member, name, written);
    is_mixed |= resolution.rename == nullptr ||
                (result.rename != nullptr && result.rename != resolution.rename);
    if (resolution.rename != nullptr && result.doubt.empty()) result = std::move(resolution);
  }
  if (result.is_certain() && is_mixed) result.doubt = "the name is also bound to something else";
  return result;
}

}  // namespace rewright::lang::python
