#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lang/python/index/module.h"
#include "lang/python/index/python_modules.h"
#include "lang/python/index/word_set.h"

namespace rewright::lang::python::index {

/// One thing that an expression may stand for.
struct Meaning {
  enum class Kind : uint8_t {
    unknown,
    plain_value,  ///< A number, a list, a string...
    outside,      ///< Something that the tree does not define.
    module,
    type,
    function,
    instance,  ///< Of the class that the other fields describe.
    parent,    ///< `super()` in that class.
  };

  Kind kind = Kind::unknown;
  /// The same however it is reached: its dotted name, which for what the tree holds starts with
  /// `@` and goes by way of the file's path.
  std::string identity;
  const Module* module = nullptr;  ///< Where a type or function is defined.
  Id scope = no_id;
  bool is_through_star = false;  ///< It was reached by a name that only `import *` supplies.
};
using Meanings = std::vector<Meaning>;

/// Where a name is found. What it is bound to there may lie elsewhere.
struct Member {
  Meaning owner;         ///< What was asked.
  std::string identity;  ///< Empty when that cannot be told.
  const Module* module = nullptr;
  Id variable = no_id;
  bool is_through_star = false;
};
using Members = std::vector<Member>;

/// Names across the source files of one language: all that the rules ask of it. Files are read
/// on first need, and threads may share it.
class Program {
 public:
  virtual ~Program() = default;

  /// The file, with every function that holds one of the program's focus words or of `also`.
  virtual std::shared_ptr<const Module> file(std::string_view path, std::string_view text,
                                             const WordSet& also = {}) const = 0;
  /// A piece of code that the file `path` shows.
  virtual std::shared_ptr<Module> sample(std::string_view path, std::string_view text) const = 0;

  /// What a user may mean by a dotted name, which includes something outside the tree.
  virtual Meanings named(std::string_view dotted) const = 0;
  /// What a dotted name means in a string or comment of `context`. With `uses_bindings`, its
  /// first part may be one of that module's own names.
  virtual Meanings mentioned(const Module& context, std::string_view dotted,
                             bool uses_bindings) const = 0;
  /// What the first `parts` of a reference mean.
  virtual Meanings meanings(const Module& module, const Reference& reference,
                            size_t parts) const = 0;
  /// The module that the first `parts` of an import's path name.
  virtual Meaning imported(const Module& module, const ImportStatement& statement,
                           const std::vector<Span>& path, size_t parts) const = 0;

  /// Where each owner has `name`. An empty identity as the owner stands for the import path.
  virtual Members members(const Module& context, const Meanings& owners,
                          std::string_view name) const = 0;
  /// Where a name that `module` does not bind comes from.
  virtual Members free_name(const Module& module, std::string_view name) const = 0;
  virtual Meanings values(const Module& context, const Members& members) const = 0;
  /// Whether a type, or an instance's, is `base` or inherits from it.
  virtual bool derives(const Meaning& type, std::string_view base) const = 0;
};

/// The identity of the module or directory at `stem`.
std::string identity_of_stem(std::string_view stem);

/// Hands a file's text to `use`, unless it cannot be read.
using ReadText =
    std::function<void(std::string_view path, const std::function<void(std::string_view)>& use)>;

std::unique_ptr<Program> python_program(std::shared_ptr<const PythonModules> modules, ReadText read,
                                        WordSet focus);

}  // namespace rewright::lang::python::index
