#include "lang/python/index/library.h"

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

}  // namespace

std::string identity_of_stem(std::string_view stem) {
  return dotted::join("@", swap_dots_and_slashes(stem));
}

namespace {

std::shared_ptr<const Module> read_file(std::string_view path, std::string_view text,
                                        const WordSet& focus) {
  const std::shared_ptr<Module> module = read_module(text, &focus);
  const std::string_view stem = PythonModules::stem_of(path);
  module->path = path;
  module->identity = identity_of_stem(stem);
  module->is_package = stem == parent_path(path);
  return module;
}

}  // namespace

std::string stem_of_identity(std::string_view identity) {
  return swap_dots_and_slashes(dotted::below(identity, "@"));
}

Library::Library(std::shared_ptr<const PythonModules> modules, ReadText read, WordSet focus)
    : modules_(std::move(modules)), read_(std::move(read)), focus_(std::move(focus)) {}

Library::Entry& Library::entry(std::string_view path) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(path);
  return found != entries_.end() ? found->second : entries_[std::string(path)];
}

const Module* Library::at_stem(std::string_view stem) const {
  const std::string_view path = modules_->file_of(stem);
  if (path.empty()) return nullptr;
  Entry& found = entry(path);
  std::call_once(found.is_read, [&] {
    read_(path, [&](std::string_view text) { found.module = read_file(path, text, focus_); });
  });
  return found.module.get();
}

std::shared_ptr<const Module> Library::file(std::string_view path, std::string_view text,
                                            const WordSet& also) const {
  Entry& found = entry(path);
  std::call_once(found.is_read, [&] { found.module = read_file(path, text, focus_); });
  const auto is_missed = [&](Span function) { return also.is_in(function.of(text)); };
  if (found.module && found.module->text == text &&
      (also.empty() || std::ranges::none_of(found.module->skipped, is_missed))) {
    return found.module;
  }
  WordSet wider = focus_;
  for (const std::string& word : also) wider.add(word);
  return read_file(path, text, wider);
}

}  // namespace rewright::lang::python::index
