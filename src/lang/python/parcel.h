#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lang/python/migration.h"
#include "lang/python/moved_docs.h"
#include "rewright/syntax/tree.h"

namespace rewright::lang::python {

/// One end of the move.
struct Home {
  std::string module;
  std::string file;
  std::string name;
};

[[noreturn]] void refuse_to_move(const Home& from, std::string_view reason,
                                 std::string_view advice);

/// Of a module as `importer` writes it.
std::string absolute_name(const std::string& module, const Home& importer);

syntax::NodeId statement_around(const syntax::Tree& tree, Span span);

/// The whole lines of the statements that define it, with the comments above them.
std::vector<Span> lines_of_definition(const syntax::Document& file, const index::Module& module,
                                      const Home& home);

/// A definition, and all that it needs in another module.
class Parcel {
 public:
  Parcel(const syntax::Document& file, const Home& from, const Home& to, const Migration& migration,
         const Finder& renamer);

  std::string text;
  std::vector<Imported> imports;   ///< As the new module writes them.
  std::vector<Imported> borrowed;  ///< The same as the old one has them.
  /// Those that only its annotations need, as the new module and the old one write them.
  std::vector<std::pair<Imported, Imported>> type_imports;
  std::set<std::string> built_ins;
  std::string decorator;           ///< One that may register it somewhere, or empty.
  bool is_still_used = false;      ///< The old module needs the name, or offers it.
  bool is_filled = false;          ///< By statements that stay.
  bool extends_neighbour = false;  ///< It is a class with a base from the old module.
  std::string changed_base;        ///< A base or metaclass that the old module changes below it.
  bool follows_call = false;       ///< It is computed after a statement such as `load_settings()`.
  std::set<std::string> globals;   ///< The old module's names that it uses.
  MovedDocs docs;

  const index::Module& old_module() const { return *module_; }

 private:
  void note_staying_use(const syntax::Document& file, const index::Reference& use);
  /// Makes the relative imports within it absolute.
  void respell_imports(std::vector<Edit>& edits) const;
  bool has_annotations(const syntax::Document& file) const;
  /// An import gives the value that a variable has at the end of its module.
  bool is_changed_later(const index::Reference& use) const;
  /// For a base from the old module. It goes on to that one's bases and metaclass.
  void note_base(const syntax::Document& file, const std::string& base);
  /// For a name that only the old module can supply.
  void take_from_old_module(const index::Variable& variable, const std::string& name,
                            const syntax::Document& file);
  void add_need(const index::Reference& reference, const syntax::Document& file,
                const FileImports& old_imports);

  const Home& from_;
  const Home& to_;
  std::shared_ptr<const index::Module> module_;
  std::vector<Span> lines_;
};

}  // namespace rewright::lang::python
