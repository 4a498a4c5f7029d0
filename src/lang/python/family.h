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
  Family(const TreeView& tree, const index::Program& program, const index::Meanings& owners);

  /// Those of the tree's classes whose members an object of one of `owners` may have.
  index::Meanings relatives_of(const index::Meanings& owners) const;
  /// The relatives that neither inherit from one of `owners`, nor are a base of one.
  Identities mixins_of(const index::Meanings& owners) const;

 private:
  const index::Program& program_;
  std::vector<index::Meanings> lines_;  ///< Each is a class, and then its ancestors.
  std::vector<std::shared_ptr<const index::Module>> modules_;  ///< Which the lines point into.
};

/// Where a class of the tree binds `name`: in its body, or else on `self` or `cls`.
std::optional<Span> find_member(const index::Program& program, const index::Meaning& type,
                                std::string_view name);

/// How a member of some class stands to the member of that name in one of `owners`.
enum class Kinship : uint8_t { none, same, unsure };
Kinship kinship(const index::Program& program, const index::Member& member,
                const index::Meanings& owners, const Identities& mixins);

}  // namespace rewright::lang::python
