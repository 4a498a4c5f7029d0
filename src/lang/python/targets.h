#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "lang/python/family.h"
#include "lang/python/snippet.h"

namespace rewright::lang::python {

/// The functions that a `parameter` rule's `of` means.
class Targets {
 public:
  enum class Fit : uint8_t { no, maybe, yes };

  Targets(const TreeView& tree, const index::Codebase& codebase,
          const std::vector<std::string>& of);

  /// A file that calls or defines a target holds one of these.
  const index::NameSet& names() const { return names_; }
  /// And a function that does so, one of these.
  const index::NameSet& focus() const { return focus_; }
  /// The last names of the variables and functions that give a target out as a value.
  const index::NameSet& holder_names() const { return holder_names_; }
  bool is_holder(std::string_view identity) const { return holders_.contains(identity); }
  bool is_in_tree() const { return is_in_tree_; }

  /// Whether calling it runs a target. A base class's method may be overridden by one.
  Fit fit(const index::Module& context, const index::Meaning& meaning) const;
  Fit fit(const index::Module& module, const index::Reference& reference,
          const index::Meanings& meanings) const;
  /// Whether calling that method of `owner` runs a target.
  Fit fit_special(const index::Module& context, const index::Meaning& owner,
                  std::string_view method) const;
  /// Whether what a class binds to `name` overrides a target.
  Fit fit_member(const index::Meaning& type, std::string_view name) const;
  /// Whether it is `super().__init__` in a class that some heir searches before a target's.
  bool is_next_in_an_heir(const index::Module& module, const index::Reference& callee) const;
  /// Whether a reference is to a target, and does not call it.
  bool escapes(const index::Module& module, const index::Reference& use) const;
  /// Whether so many positional arguments take in that parameter, for every target.
  bool is_among_first(std::string_view parameter, size_t arguments) const;
  bool has(std::string_view identity) const { return identities_.contains(identity); }

 private:
  void add(const index::Meaning& meaning);
  void add_aliases(const TreeView& tree);
  std::vector<std::string_view> aliases_in(const index::Module& module) const;
  bool is_free_object(const index::Module& module, const index::Reference& reference) const;
  std::vector<std::string> holders_in(const index::Module& module) const;
  void add_relatives(const TreeView& tree);
  void add_forerunners(const TreeView& tree);

  const index::Codebase& codebase_;
  std::set<std::string, std::less<>> identities_;
  std::set<std::string, std::less<>> any_object_;
  std::map<std::string, index::Meanings, std::less<>> owners_;  ///< Of methods, by their name.
  std::map<std::string, Identities, std::less<>> mixins_;       ///< Beside those owners.
  /// By constructor, the classes in which `super()` may lead to a target.
  std::map<std::string, Identities, std::less<>> forerunners_;
  Identities holders_;
  index::NameSet holder_names_;
  index::Meanings functions_;
  bool has_unseen_signature_ = false;
  index::NameSet names_;
  index::NameSet focus_;
  bool is_in_tree_ = false;
};

}  // namespace rewright::lang::python
