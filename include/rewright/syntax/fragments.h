#pragma once

// Parsing only the statement around a place. That is far quicker than parsing the file, and works
// in the many C files that do not parse whole.

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "rewright/syntax/tree.h"

namespace rewright::syntax {

/// A stretch of code that can be parsed alone: whole statements or declarations of one block,
/// items of one long list, or a macro's body. In Python it is logical lines, so that a compound
/// statement's first line comes without its block.
struct Fragment {
  enum class Place : uint8_t { file, block, list, macro };

  Span span;
  Place place = Place::file;
  Span host;  ///< The inside of the brackets that it stands in, or the file.
};

/// Code to put around a fragment so that it makes a file, such as `void _(){` and `}`.
struct Frame;

/// The frames in which `code` may stand, the likeliest first.
std::vector<const Frame*> frames_for(std::string_view code, Fragment::Place place,
                                     const Language& language);
/// Nothing when there is an error, by the grammar or by follows_language(). Offsets are those of
/// `code`, and the frame's own nodes lie at its ends.
std::optional<Tree> parse_in(const Frame& frame, std::string_view code, const Language& language);
/// In the first frame that fits.
std::optional<Tree> parse_fragment(std::string_view code, Fragment::Place place,
                                   const Language& language);

/// Cuts a document into fragments, by its brackets and without parsing it.
class Fragments {
 public:
  /// `document` has a parsed_language(), and outlives this.
  explicit Fragments(const Document& document);
  ~Fragments();
  Fragments(const Fragments&) = delete;
  Fragments& operator=(const Fragments&) = delete;

  const Language& language() const;

  /// The least fragment that holds `span`.
  Fragment around(Span span) const;
  /// The same, but a `#define` is taken whole, which leaves its body unparsed.
  Fragment statements_around(Span span) const;
  /// With one more statement or item at each end.
  Fragment with_neighbours(const Fragment& fragment) const;
  /// The inside of the nearest round or square brackets, for a statement that does not parse.
  std::optional<Fragment> list_around(Span span) const;
  /// The insides of the blocks and long lists in a fragment, which it parses as well without.
  std::vector<Span> bodies_in(const Fragment& fragment) const;

  /// Leaves out the bodies that `wanted` does not overlap. Offsets are the document's.
  std::optional<Tree> parse(const Fragment& fragment, Span wanted) const;

 private:
  class Outline;
  std::unique_ptr<Outline> outline_;
};

}  // namespace rewright::syntax
