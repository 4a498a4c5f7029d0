#pragma once

#include "rewright/lang/file_imports.h"

namespace rewright::lang::rust {

/// Reads `use` declarations, and edits their trees.
class UseTrees : public FileImports {
 public:
  UseTrees(const syntax::Document& document, const ImportContext& context);

  EditSet remove(const Imported& item) const override;

 protected:
  /// The inside of a `mod name { ... }`.
  struct InlineModule {
    Span body;
    size_t first_token = 0;
  };

  static std::string_view root_of(const Imported& item);
  Span home_of(size_t place) const override;

  std::vector<InlineModule> modules_;  ///< Each before those inside it.

 private:
  size_t read_use(size_t keyword, Span scope);
  void read_trees(Span tokens);
  void read_leaf(Span tokens, const std::string& prefix, size_t list);

  std::string spell(const Imported& wanted) const override;
  ImportOrder order_of(const Imported& item) const override;
  Grouping grouping() const override { return Grouping::sorted; }
  EditSet join(const Imported& wanted, size_t place) const override;
  size_t start_of_code(size_t place) const override;

  std::vector<std::string> prefixes_;  ///< The path before each list.
};

/// Follows a `use` with one for `wanted` that has the same attributes and visibility.
EditSet add_twin(const syntax::Document& document, const ImportLine& line, const Imported& wanted);

}  // namespace rewright::lang::rust
