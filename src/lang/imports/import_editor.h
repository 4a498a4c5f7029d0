#pragma once

#include <memory>
#include <string>

#include "rewright/finder/matches.h"
#include "rewright/lang/file_imports.h"

namespace rewright::lang {

/// Changes a piece of code step by step. Its imports are read again after each, so that the steps
/// never overlap.
class ImportEditor {
 public:
  /// `original` outlives this, and is in a language whose imports can always be read.
  explicit ImportEditor(const syntax::Document& original, ImportContext context = {});

  const syntax::Document& document() const { return *document_; }
  const FileImports& imports() const;
  /// The import of that module that binds `local`, or null. It is good until the next change.
  const Imported* find(std::string_view module, std::string_view local) const;

  void change(const EditSet& edits);
  /// Adds an import for the whole file, unless that has it.
  void add(const Imported& wanted);
  /// Removes one if nothing uses it any more.
  void prune(std::string_view module, std::string_view local);

  /// All the steps as one, against the original.
  const EditSet& changes() const { return changes_; }

 private:
  const syntax::Document& original_;
  ImportContext context_;
  EditSet changes_;
  std::string text_;
  std::unique_ptr<syntax::Document> edited_;
  const syntax::Document* document_;
  mutable std::unique_ptr<FileImports> imports_;  ///< Read on need.
};

/// Puts edits in order. They must not overlap.
EditSet sorted_edits(std::vector<Edit> edits);

}  // namespace rewright::lang
