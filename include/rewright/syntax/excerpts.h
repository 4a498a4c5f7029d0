#pragma once

// The parsed code around a place, in which an edit can be tried.

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "rewright/syntax/fragments.h"
#include "rewright/syntax/node_kinds.h"
#include "rewright/text/edit.h"

namespace rewright::syntax {

/// Code that parsed. It starts and ends with white space, so only the frame's nodes touch its ends.
struct ParsedCode {
  std::string text;
  Tree tree;
  const Language* language = nullptr;

  Nodes nodes() const { return {tree, text, *language}; }
};

/// A fragment without the bodies that do not matter. Its offsets are its own.
struct Excerpt {
  ParsedCode code;
  std::vector<Span> misgrouped;
  const Frame* frame = nullptr;
  bool is_macro_body = false;
  OffsetMap offsets;

  Span to_local(Span in_document) const;
  Span to_document(Span local) const;
};

class NameUses;

/// Parses the excerpts of one document. All parses cost from one allowance, which is linear in the
/// document's size; when it is spent, nothing parses any more.
class Excerpts {
 public:
  /// `document` has a parsed_language(), and outlives this.
  explicit Excerpts(const Document& document);

  /// Null when the code around `span` does not parse, or is misread there.
  std::shared_ptr<const Excerpt> around(Span span);
  /// The excerpt with `text` in the place of a span of it, if that parses.
  std::optional<ParsedCode> edited(const Excerpt& excerpt, Span local, std::string_view text);
  /// Whether there is allowance left for parsing the excerpt with `size` more bytes.
  bool can_afford(const Excerpt& excerpt, size_t size) const;

 private:
  std::vector<Fragment> choices(Span span) const;
  Fragment with_blocks(Fragment lines) const;
  std::shared_ptr<const Excerpt> read(const Fragment& fragment, Span wanted);
  void spend(size_t bytes) { allowance_ -= std::min(allowance_, bytes); }

  const Document& document_;
  Fragments fragments_;
  std::shared_ptr<NameUses> name_uses_;
  size_t allowance_;
  /// By the fragment's span, and by where the bodies that are kept begin and end.
  std::map<std::array<size_t, 4>, std::shared_ptr<const Excerpt>> known_;
};

}  // namespace rewright::syntax
