#include "lang/python/index/module_cache.h"

#include <algorithm>

#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "rewright/text/path.h"

namespace rewright::lang::python::index {
namespace {

/// Swapping the two makes a path dotted, and keeps any dot in a folder's name apart.
std::string swap_dots_and_slashes(std::string_view text) {
  std::string swapped(text);
  for (char& c : swapped) c = c == '/' ? '.' : c == '.' ? '/' : c;
  return swapped;
}

/// Roughly: a reference with its share of the calls and variables.
size_t bytes_of(const Module& module) {
  return module.text.size() + 280 * module.references.size();
}

}  // namespace

std::shared_ptr<const Module> read_file(std::string_view path, std::string_view text,
                                        const NameSet& focus, StatementTrees* trees) {
  const bool is_notebook = ModuleTable::is_notebook(path);
  const std::shared_ptr<Module> module = is_notebook
                                             ? read_module(syntax::without_magics(text), &focus)
                                             : read_module(text, &focus, trees);
  module->path = path;
  module->is_notebook = is_notebook;
  if (is_notebook || extension(path).empty()) {
    // Nothing imports these, and `tool.ipynb` or `tool` must not pass for the `tool.py` beside it.
    module->identity = identity_of_stem(std::string(path) + '.');
    return module;
  }
  const std::string_view stem = ModuleTable::stem_of(path);
  module->identity = identity_of_stem(stem);
  module->is_package = stem == parent_path(path);
  return module;
}

std::string identity_of_stem(std::string_view stem) {
  return dotted::join("@", swap_dots_and_slashes(stem));
}

std::string stem_of_identity(std::string_view identity) {
  return swap_dots_and_slashes(dotted::below(identity, "@"));
}

ModuleCache::ModuleCache(const finder::TreeView& tree, std::shared_ptr<const ModuleTable> modules,
                         NameSet focus)
    : tree_(tree),
      modules_(std::move(modules)),
      focus_(std::move(focus)),
      trees_(tree.memo() != nullptr ? &tree.memo()->of<StatementTrees>() : nullptr) {}

ModuleCache::Entry& ModuleCache::entry(std::string_view path) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(path);
  return found != entries_.end() ? found->second : entries_[std::string(path)];
}

const Module* ModuleCache::at_stem(std::string_view stem) const {
  const std::string_view path = modules_->file_of(stem);
  return path.empty() ? nullptr : at_path(path).get();
}

std::shared_ptr<const Module> ModuleCache::at_path(std::string_view path) const {
  Entry& found = entry(path);
  found.is_kept = true;
  std::call_once(found.is_read, [&] {
    tree_.read(path, [&](const syntax::Document& document) {
      const std::string_view text = document.text();
      // Without a word of the focus it reads the same for every rule, and most go through the same
      // packages.
      found.module = finder::remembered<Module>(
          focus_.is_in(text) ? nullptr : tree_.memo(), path, text,
          [&] { return read_file(path, text, focus_, trees_); }, bytes_of);
    });
  });
  return found.module;
}

std::shared_ptr<const Module> ModuleCache::file(std::string_view path, std::string_view text,
                                                const NameSet& also) const {
  // A tree may have any number of files with the name. Those that do not fit are parsed again.
  // Two rules may run at once.
  constexpr size_t most_bytes = size_t{32} << 20;
  Entry& found = entry(path);
  if (found.is_kept || bytes_of_files_ < most_bytes) {
    found.is_kept = true;
    std::call_once(found.is_read, [&] {
      found.module = read_file(path, text, focus_, trees_);
      bytes_of_files_ += bytes_of(*found.module);
    });
    const auto is_missed = [&](Span function) { return also.is_in(function.of(text)); };
    if (found.module && found.module->text == text &&
        (also.empty() || std::ranges::none_of(found.module->skipped, is_missed))) {
      return found.module;
    }
  }
  NameSet wider = focus_;
  for (const std::string& word : also) wider.add(word);
  return read_file(path, text, wider, trees_);
}

}  // namespace rewright::lang::python::index
