#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lang/imports/import_editor.h"
#include "lang/java/members.h"
#include "rewright/finder/tree_rule.h"

namespace rewright::lang::java {

/// A type at the top of a file.
struct Type {
  std::string package;
  std::string name;
  std::string file;  ///< Empty for one outside the tree.
  bool is_public = true;
  std::vector<std::string> twins;  ///< Other files that declare it, as in another source root.

  std::string full_name() const { return package.empty() ? name : package + "." + name; }
};

/// What each class or type variable extends, by simple names. An anonymous class has an empty one.
using Bases = std::multimap<std::string, std::string, std::less<>>;

/// What one file declares, from its tokens.
struct Outline {
  explicit Outline(const syntax::Document& file);

  std::string package;
  Span package_span;  ///< Of the name. Empty in the unnamed package.
  std::vector<Type> types;
  std::set<std::string, std::less<>> inner_types;
  Bases bases;
};

/// The packages of a tree. Each is read on first need. Threads share it.
class Packages {
 public:
  using Types = std::map<std::string, Type, std::less<>>;

  explicit Packages(const finder::TreeView& tree);

  /// In all source roots, as tests share the package of what they test.
  const Types& types_in(const std::string& package) const;

 private:
  const finder::TreeView& tree_;
  std::map<std::string_view, std::vector<std::string_view>> files_;  ///< By folder.
  mutable std::mutex mutex_;
  mutable std::map<std::string, Types> types_;
};

/// A file that is being edited, and what simple names mean in it.
struct Source {
  Source(const syntax::Document& file, const Packages& all);

  const Imported* import_of(std::string_view name) const;
  bool has_star_import(std::string_view module) const;
  /// Whether the type's simple name means it here.
  bool sees(const Type& type) const;
  /// The same outside all braces, where no inner type hides it.
  bool sees_at_top(const Type& type) const;
  /// Where a simple name stands for a type, in code or in Javadoc's links.
  std::vector<Span> uses_of(const std::string& name) const;

  const syntax::Document& document;
  const Packages& packages;
  Outline outline;
  ImportEditor editor;
  Variables variables;
};

bool is_source(const syntax::Document& document);
/// One or more identifiers with dots between them.
bool is_dotted_name(std::string_view name);
std::string folder_for(std::string_view package);
/// What follows `src/main/KIND/` or its like in Maven's layout. Empty outside it.
std::string_view below_source_set(std::string_view path, std::string_view kind);
/// Where a dotted name stands that is not the end of a longer one.
std::vector<Span> find_qualified(std::string_view text, std::string_view name);

}  // namespace rewright::lang::java
