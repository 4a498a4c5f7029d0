#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewright/finder/joined_cells.h"
#include "rewright/text/edit.h"

namespace rewright::lang {

/// Code with one set of imports: a file, a page's script, or a notebook's cells together.
class CodeUnit {
 public:
  /// `host` outlives them.
  static std::vector<CodeUnit> all_in(const syntax::Document& host);

  std::string_view text() const { return text_; }
  const syntax::Language* language() const { return language_; }
  /// The rest of the host, which may use the unit's names.
  std::string outside() const;
  /// A script of a Vue or Svelte file, which shares its imports with the rest of that.
  bool is_in_component() const;
  /// A script of a plain page without `type="module"`.
  bool is_classic_script() const;
  /// Where a first import for `place` may go at the earliest.
  size_t start_for(size_t place) const;

  /// Nothing for a span that lies outside the unit.
  std::optional<Span> from_host(Span span) const;
  std::vector<Edit> to_host(const EditSet& edits) const;

 private:
  struct Part {
    const syntax::Embedded* code = nullptr;
    size_t offset = 0;  ///< In text().
  };

  const Part& part_at(size_t offset) const;
  std::vector<Edit> to_notebook(const EditSet& edits) const;

  const syntax::Document* host_ = nullptr;
  std::string text_;
  const syntax::Language* language_ = nullptr;
  std::vector<Part> parts_;  ///< None when it is the whole host.
  finder::JoinedCells joined_;
};

}  // namespace rewright::lang
