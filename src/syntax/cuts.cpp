#include "syntax/cuts.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::syntax {
namespace {

/// The first directive that starts at or after `offset`; an empty span at the end without one.
Span next_directive(const Document& document, size_t offset) {
  const std::string_view text = document.text();
  for (size_t at = text.find('#', offset); at != text.npos; at = text.find('#', at + 1)) {
    const size_t line = skip_back_while(text, at, is_blank);
    if ((line > 0 && text[line - 1] != '\n') || document.region_at(at) != nullptr) continue;
    size_t end = line_end(text, at);
    while (end < text.size() && (text[end - 1] == '\\' || document.region_at(end) != nullptr)) {
      end = line_end(text, end + 1);
    }
    return {at, end};
  }
  return {text.size(), text.size()};
}

/// Follows the tokens of one block, and notes where a statement or an item starts.
class Cutter {
 public:
  explicit Cutter(const Document& document)
      : document_(document), has_optional_ends_(document.has(feature::optional_semicolons)) {}

  void read_line_feed() { is_new_line_ = true; }

  void read(Span token, bool is_directive = false) {
    const std::string_view text = token.of(document_.text());
    if (depth_ == 0 && !last_.empty()) {
      if (is_directive || follows_directive_ || starts_statement(text)) {
        cuts_.statements.push_back(start_of(token));
      } else if (last_ == "," && (is_new_line_ || token.begin > last_item_ + longest_items)) {
        cuts_.items.push_back(start_of(token));
        last_item_ = token.begin;
      }
    }
    if (text.size() == 1 && bracket_shape(text.front())) {
      if (is_opener(text.front())) ++depth_;
      if (!is_opener(text.front()) && depth_ > 0) --depth_;
    }
    doubles_ = text == last_;
    last_ = text;
    follows_directive_ = is_directive;
    is_new_line_ = false;
  }

  /// The last token opens nothing, as when both branches of an `#if` have it.
  void drop_opener() {
    --depth_;
    last_ = ";";
  }

  Cuts take() { return std::move(cuts_); }

 private:
  /// On one line, items are cut only this far apart, so that `Map<A, B>` seldom is.
  static constexpr size_t longest_items = 200;

  size_t start_of(Span token) const {
    return is_new_line_ ? skip_back_while(document_.text(), token.begin, is_blank) : token.begin;
  }

  bool starts_statement(std::string_view token) const {
    if (is_among(token, "else catch finally")) return false;
    // Go's `for a; b; c` has no brackets to hide its semicolons.
    if (last_ == ";") return is_new_line_ || !document_.has(feature::line_statements);
    const bool may_start = is_name_byte(token.front()) || is_one_of(token.front(), "@#$");
    if (!is_new_line_ || !may_start ||
        is_among(token, "as in instanceof extends implements satisfies")) {
      return false;
    }
    if (last_ == "}") return token != "while" || has_optional_ends_;
    if (!has_optional_ends_) return false;
    if (is_name_byte(last_.back())) {
      return !is_keyword(document_.language(), last_) ||
             is_among(last_, "return break continue true false null this");
    }
    return is_one_of(last_.back(), ")]'\"`") || (doubles_ && is_among(last_, "+ -"));
  }

  const Document& document_;
  bool has_optional_ends_;
  Cuts cuts_;
  std::string_view last_;
  size_t last_item_ = 0;
  size_t depth_ = 0;
  bool doubles_ = false;
  bool is_new_line_ = false;
  bool follows_directive_ = false;
};

}  // namespace

std::vector<Skipped> find_skipped(const Document& document) {
  const size_t size = document.text().size();
  std::vector<Skipped> skipped;
  skipped.reserve(document.regions().size());
  Span directive =
      document.has(feature::directives) ? next_directive(document, 0) : Span{size, size};
  const auto add_directives_before = [&](size_t offset) {
    for (; directive.begin < offset; directive = next_directive(document, directive.end)) {
      skipped.push_back({directive, Skipped::Kind::directive});
    }
  };
  size_t open_strings = 0;
  for (const Region& region : document.regions()) {
    add_directives_before(region.span.begin);
    if (open_strings > 0) {
      skipped.back().span.end = region.span.end;
    } else if (skipped.empty() || skipped.back().span.end <= region.span.begin) {
      skipped.push_back(
          {region.span, region.is_comment() ? Skipped::Kind::comment : Skipped::Kind::string});
    }
    if (region.piece == Region::Piece::first) ++open_strings;
    if (region.piece == Region::Piece::last && open_strings > 0) --open_strings;
  }
  add_directives_before(size);
  return skipped;
}

Cuts find_cuts(const Document& document, Span inside, const std::vector<Skipped>& skipped,
               const std::vector<Bracket>& pairs, const std::vector<Bracket>& bodies) {
  const std::string_view text = document.text();
  Cutter cutter(document);
  auto next = first_ending_after(skipped, inside.begin, &Skipped::span);
  for (size_t at = inside.begin; at < inside.end;) {
    if (next != skipped.end() && next->span.begin <= at) {
      if (next->kind != Skipped::Kind::comment) {
        cutter.read(next->span, next->kind == Skipped::Kind::directive);
      }
      at = next++->span.end;
    } else if (is_space(text[at])) {
      if (text[at++] == '\n') cutter.read_line_feed();
    } else {
      const size_t limit = next == skipped.end() ? inside.end : next->span.begin;
      const Span token{at, std::max(at + 1, skip_while(text.substr(0, limit), at, is_name_byte))};
      cutter.read(token);
      at = token.end;
      if (!is_opener(text[token.begin])) continue;
      if (!std::ranges::binary_search(pairs, token.begin, {}, &Bracket::open)) cutter.drop_opener();
      const auto body = std::ranges::lower_bound(bodies, token.begin, {}, &Bracket::open);
      if (body == bodies.end() || body->open != token.begin) continue;
      at = body->close;
      next = first_ending_after(skipped, at, &Skipped::span);
    }
  }
  return cutter.take();
}

}  // namespace rewright::syntax
