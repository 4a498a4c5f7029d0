#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "lang/python/index/program.h"

namespace rewright::lang::python::index {

/// The tree's modules, each parsed once and only when asked for. Threads may share it.
class Library {
 public:
  Library(std::shared_ptr<const PythonModules> modules, ReadText read, WordSet focus);

  const PythonModules& modules() const { return *modules_; }
  /// Null for a directory without `__init__.py`.
  const Module* at_stem(std::string_view stem) const;
  std::shared_ptr<const Module> file(std::string_view path, std::string_view text,
                                     const WordSet& also) const;

 private:
  struct Entry {
    std::once_flag is_read;
    std::shared_ptr<const Module> module;
  };

  Entry& entry(std::string_view path) const;

  std::shared_ptr<const PythonModules> modules_;
  ReadText read_;
  WordSet focus_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Entry, std::less<>> entries_;
};

/// The inverse of identity_of_stem().
std::string stem_of_identity(std::string_view identity);

}  // namespace rewright::lang::python::index
