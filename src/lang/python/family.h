#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lang/python/snippet.h"

namespace rewright::lang::python {

using Identities = std::set<std::string, std::less<>>;

bool looks_like_class(std::string_view name);

/// Some classes, the tree's classes that inherit from them, and all the bases of both.
class Family {
 public:
  /// Owners that are no classes are passed over.
  Family(const TreeView& tree, const index::Codebase& codebase, const index::Meanings& owners);

  /// Those of the tree's classes whose members an object of one of `owners` may have.
  index::Meanings relatives_of(const index::Meanings& owners) const;
  /// The relatives that neither inherit from one of `owners`, nor are a base of one.
  Identities mixins_of(const index::Meanings& owners) const;
  /// The classes that some heir searches before `owner`, though they do not inherit from it.
  Identities mixins_before(const index::Meaning& owner) const;

 private:
  const index::Codebase& codebase_;
  std::vector<index::Meanings> ancestries_;  ///< Each is a class, and then its ancestors.
  std::vector<std::shared_ptr<const index::Module>>
      modules_;  ///< Keeps what they point into alive.
};

/// Where a class of the tree binds `name`: in its body, or else on `self` or `cls`.
std::optional<Span> find_member(const index::Codebase& codebase, const index::Meaning& type,
                                std::string_view name);

/// How a member of some class relates to the member of that name in one of `owners`.
enum class Relation : uint8_t { none, same, unsure };
Relation relation_of(const index::Codebase& codebase, const index::Member& member,
                     const index::Meanings& owners, const Identities& mixins);

}  // namespace rewright::lang::python
