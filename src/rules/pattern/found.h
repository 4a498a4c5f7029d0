#pragma once

#include <memory>
#include <vector>

#include "rewright/syntax/excerpts.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/error.h"
#include "rules/pattern/pattern.h"

namespace rewright::rules::pattern {

using syntax::Token;
using syntax::Tokens;
namespace kind = syntax::kind;

/// Indexes of tokens, not offsets.
using Range = Span;

/// The work that one text may take: enough for any real code, and linear in its size.
class Allowance {
 public:
  explicit Allowance(size_t text_size) : left_(64 * text_size + (size_t{1} << 22)) {}

  /// Throws Error when there is not enough left.
  void spend(size_t steps) {
    if (steps > left_) {
      fail(
          "the pattern matches in too many ways here; put more code around its holes, or exclude "
          "the file");
    }
    left_ -= steps;
  }
  /// Copying or comparing a byte is far cheaper than a step of the search.
  void spend_on_bytes(size_t bytes) { spend(bytes / 16); }

 private:
  size_t left_;
};

/// A text that is searched, with what is needed to try edits in it.
struct Subject {
  const syntax::Document& code;
  syntax::Excerpts* excerpts = nullptr;  ///< Null without a grammar.
  bool has_operators = true;             ///< False for prose, shell scripts and the like.
  Allowance& allowance;
};

struct Found {
  const Pattern* pattern = nullptr;
  Span span;
  Span anchor;              ///< The literal token by which its scope is judged.
  std::vector<Span> holes;  ///< As Pattern::holes.
  /// The parsed code around it. Null where only tokens have judged it.
  std::shared_ptr<const syntax::Excerpt> excerpt;
  /// Why it is reported and left, whatever the rule would do.
  std::string_view doubt;
};

/// Where each capture stands: the whole match, and then the first hole of each name.
std::vector<Span> capture_spans(const Found& found);

/// The tokens that start in `span`.
Range tokens_in(const Tokens& tokens, Span span);

/// The blanks at the start of the line that holds `offset`.
std::string_view indent_of(std::string_view text, size_t offset);

}  // namespace rewright::rules::pattern
