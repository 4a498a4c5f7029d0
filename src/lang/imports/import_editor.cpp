#include "lang/imports/import_editor.h"

#include <algorithm>
#include <cassert>

#include "rewright/lang/module_system.h"

namespace rewright::lang {

ImportEditor::ImportEditor(const syntax::Document& original, ImportContext context)
    : original_(original), context_(std::move(context)), document_(&original) {
  context_.path = original.path();
}

const FileImports& ImportEditor::imports() const {
  if (!imports_) imports_ = module_system_of(original_)->read_imports(*document_, context_);
  assert(imports_ != nullptr);
  return *imports_;
}

const Imported* ImportEditor::find(std::string_view module, std::string_view local) const {
  const std::vector<Imported>& items = imports().items();
  const auto found = std::ranges::find_if(
      items, [&](const Imported& item) { return item.module == module && item.local == local; });
  return found != items.end() ? &*found : nullptr;
}

void ImportEditor::change(const EditSet& edits) {
  if (edits.empty()) return;
  changes_ = changes_.then(edits, document_->text());
  text_ = edits.apply(document_->text());
  edited_ = std::make_unique<syntax::Document>(original_.path(), text_, original_.language());
  document_ = edited_.get();
  imports_.reset();
}

void ImportEditor::add(const Imported& wanted) {
  if (find(wanted.module, wanted.local) == nullptr)
    change(imports().add(wanted, document_->text().size()));
}

void ImportEditor::prune(std::string_view module, std::string_view local) {
  const Imported* item = find(module, local);
  if (item != nullptr && imports().uses(*item).empty() && imports().may_drop(*item, *imports_))
    change(imports().remove(*item));
}

EditSet sorted_edits(std::vector<Edit> edits) {
  std::ranges::stable_sort(
      edits, {}, [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
  EditSet sorted;
  for (Edit& edit : edits) sorted.add(edit.span, std::move(edit.text));
  return sorted;
}

}  // namespace rewright::lang
