#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

namespace rewright::lang {

/// One thing that a statement imports: a module, or a name from one.
struct Import {
  enum class Target : uint8_t {
    found,    ///< In the tree.
    missing,  ///< Not in the tree, nor in the language's own library.
    unknown,  ///< Outside the tree, or only told at run time.
  };

  Span span;
  std::string name;  ///< In full, as the language writes it.
  Target target = Target::unknown;
  bool is_optional = false;  ///< The code is ready for it to fail.
  std::string package;       ///< The installed package that could supply one that is missing.
};

/// Where one language's imports lead in one tree. Threads share it.
class ImportResolver {
 public:
  virtual ~ImportResolver() = default;

  /// The imports of the statements that touch `places`, in order. `places` are in order and apart.
  /// None for a document that does not parse.
  virtual std::vector<Import> imports_at(const syntax::Document& document,
                                         const std::vector<Span>& places) const = 0;
  /// Whether some file imports that package from outside the tree.
  virtual bool depends_on(std::string_view /*package*/) const { return false; }
};

}  // namespace rewright::lang
