#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "lang/java/members.h"
#include "lang/java/source.h"
#include "lang/moves/type_reach.h"
#include "rewright/lang/move_follower.h"

namespace rewright::lang::java {

/// Gives types other names and packages, in every file that refers to them.
class TypeChanges final : public MoveFollower {
 public:
  explicit TypeChanges(const finder::TreeView& tree) : tree_(tree), packages_(tree) {}

  const Packages& packages() const { return packages_; }
  void change_type(const Type& type, const std::string& package, const std::string& name);
  void change_package(const std::string& file, const std::string& from, const std::string& to);

  match::Needles needles() const override;
  bool always_reads(std::string_view path) const override;
  void follow(const syntax::Document& document, Repairs& repairs) const override;

 private:
  class InFile;
  struct Change {
    Type from;
    Type to;
  };

  /// A file that stays needs repairs only with one of these.
  struct Words {
    std::set<std::string> anywhere;
    /// The members that a package's other classes lose sight of, by the end of its folder.
    std::map<std::string, std::set<std::string>> by_folder;
  };

  struct Namesakes {
    std::vector<std::string_view> unread;
    Names types;
  };

  Type after(const Type& type) const;
  /// Where all of a package goes: its own name if any of it stays, and empty if it is scattered.
  std::string heir_of(const std::string& package, bool sees_tests = true) const;
  const std::vector<Member>& members_of(const std::string& file) const;
  const Bases& bases_of(const std::string& file) const;
  /// In the signatures of any class of that simple name.
  Names types_named_by(std::string_view name, const std::string& package) const;
  const Words& words() const;
  /// Of all types, or of all but tests.
  bool is_left_empty(const std::string& package) const;
  /// In a file that is not Java.
  void report_leftovers(const syntax::Document& file, Repairs& repairs) const;
  bool may_concern(const syntax::Document& source) const;

  const finder::TreeView& tree_;
  Packages packages_;
  std::map<std::string, Change, std::less<>> changes_;            ///< By full name.
  std::map<std::string, std::string, std::less<>> new_packages_;  ///< By file.
  std::set<std::string> left_packages_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<Member>> members_;
  mutable std::map<std::string, Bases> bases_;
  mutable std::map<std::string_view, Namesakes> by_class_;
  mutable std::once_flag has_words_;
  mutable Words words_;
};

/// Null when no Java file changes its package or its name.
std::unique_ptr<MoveFollower> follow_class_moves(const finder::TreeView& tree,
                                                 finder::TreeWork& work);

}  // namespace rewright::lang::java
