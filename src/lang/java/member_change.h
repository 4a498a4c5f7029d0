#pragma once

#include <optional>

#include "lang/java/members.h"
#include "lang/java/source.h"
#include "rewright/lang/move_follower.h"

namespace rewright::lang::java {

/// Gives a static member another name or class, in every file that refers to it.
class MemberChange final : public MoveFollower {
 public:
  struct Name {
    Type owner;
    std::string member;
  };

  /// Throws Error when its class cannot take the change. Adds findings to `work`.
  MemberChange(const finder::TreeView& tree, std::shared_ptr<const Packages> packages, Name from,
               Name to, finder::TreeWork& work);

  match::Needles needles() const override;
  void follow(const syntax::Document& document, Repairs& repairs) const override;

 private:
  class InFile;

  void find_heirs(const finder::TreeView& tree);

  std::shared_ptr<const Packages> packages_;
  Name from_;
  Name to_;
  std::vector<Member> declarations_;  ///< None for a class outside the tree.
  std::vector<Member> overloads_;     ///< Methods of that name in the bases of its class.
  bool renames_declarations_ = false;
  std::set<std::string, std::less<>> heirs_;  ///< The simple names of what may extend its class.
};

}  // namespace rewright::lang::java
