#include "rules/pattern/fit.h"

#include <algorithm>
#include <bit>

#include "rewright/syntax/grouping.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rules/pattern/reading.h"

namespace rewright::rules::pattern {
namespace {

/// One bit for each place that may get parentheses.
using Choice = uint64_t;
constexpr size_t most_places = 63;
constexpr size_t most_places_tried_all_ways = 6;

class Fitter {
 public:
  Fitter(const Found& found, const std::vector<Piece>& pieces, const Tokens& tokens,
         syntax::Excerpts& excerpts)
      : pieces_(pieces),
        excerpt_(*found.excerpt),
        excerpts_(excerpts),
        local_(excerpt_.to_local(found.span)),
        reading_(found, pieces, tokens) {
    for (size_t i = 0; i < pieces.size() && places_.size() < most_places - 1; ++i) {
      if (reading_.may_wrap(i)) places_.push_back(i);
    }
    const bool is_blank =
        std::ranges::all_of(pieces, [](const Piece& piece) { return trim(piece.text).empty(); });
    if (!is_blank && reading_.may_wrap_whole()) places_.push_back(pieces.size());
  }

  Fit run() {
    if (changes_shorthand()) {
      const std::string_view name = local_.of(excerpt_.code.text);
      return {.problem = fmt::format(
                  "this name is both a key and a variable; write {}, or change it by hand",
                  in_quotes(fmt::format("{0}: {0}", name)))};
    }
    if (fits(0)) return std::move(fit_);
    const bool parses = parses_;
    const std::string plain = text_;
    if (places_.size() <= most_places_tried_all_ways ? try_all_ways() : try_taking_away()) {
      return std::move(fit_);
    }
    if (parses) {
      return {.problem = in_quotes(plain) +
                         " would not be read here as the template says, with or "
                         "without parentheses"};
    }
    return {.problem = fmt::format("with {} the file no longer parses as {}", in_quotes(plain),
                                   syntax::title_of(*excerpt_.code.language)),
            .code = finder::Code::syntax_error};
  }

 private:
  /// In JavaScript's `{ a }`, the rule may mean the key or the variable, unless it writes both.
  bool changes_shorthand() const {
    const syntax::Tree& tree = excerpt_.code.tree;
    if (!tree.kind_name(tree.covering(local_)).starts_with("shorthand_property")) return false;
    std::string text;
    for (const Piece& piece : pieces_) text += piece.text;
    const bool has_key = byte_at(text, skip_while(text, 0, is_name_byte)) == ':';
    return !has_key && text != local_.of(excerpt_.code.text);
  }

  bool try_all_ways() {
    const Choice end = Choice{1} << places_.size();
    for (size_t count = 1; count <= places_.size(); ++count) {
      for (Choice choice = 1; choice < end; ++choice) {
        if (static_cast<size_t>(std::popcount(choice)) == count && fits(choice)) return true;
      }
    }
    return false;
  }

  bool try_taking_away() {
    Choice choice = (Choice{1} << places_.size()) - 1;
    if (!fits(choice)) choice >>= 1;
    if (!fits(choice)) return false;
    for (size_t place = places_.size(); place > 0; --place) {
      const Choice fewer = choice & ~(Choice{1} << (place - 1));
      if (fits(fewer)) choice = fewer;
    }
    return fits(choice);
  }

  /// Writes the text, and gives the places of its pieces in it.
  std::vector<Span> write() {
    const syntax::Language* language = excerpt_.code.language;
    std::vector<Span> spans;
    text_.clear();
    for (size_t i = 0; i < pieces_.size(); ++i) {
      Wrapping& wrapping = fit_.pieces[i];
      wrapping.has_space_before =
          !wrapping.has_parentheses && syntax::marks_fuse(text_, pieces_[i].text, language);
      text_ += wrapping.before();
      spans.push_back({text_.size(), text_.size() + pieces_[i].text.size()});
      text_ += pieces_[i].text + wrapping.after();
    }
    const std::string_view old = excerpt_.code.text;
    if (!fit_.whole.has_parentheses) {
      const std::string_view left = old.substr(0, local_.begin);
      const std::string_view right = old.substr(local_.end);
      fit_.whole.has_space_before = would_fuse(left, text_.empty() ? right : text_, language);
      fit_.whole.has_space_after = would_fuse(text_, right, language);
    }
    return spans;
  }

  bool fits(Choice choice) {
    fit_ = {std::vector<Wrapping>(pieces_.size())};
    for (size_t place = 0; place < places_.size(); ++place) {
      Wrapping& wrapping =
          places_[place] == pieces_.size() ? fit_.whole : fit_.pieces[places_[place]];
      wrapping.has_parentheses = ((choice >> place) & 1) != 0;
    }
    std::vector<Span> spans = write();
    const std::string written = fit_.whole.before() + text_ + fit_.whole.after();
    const std::optional<syntax::ParsedCode> code = excerpts_.edited(excerpt_, local_, written);
    parses_ = code.has_value();
    if (!code) return false;
    const size_t shift = local_.begin + fit_.whole.before().size();
    for (Span& span : spans) span = {span.begin + shift, span.end + shift};
    return reading_.is_as_meant(*code, {local_.begin, local_.begin + written.size()},
                                {shift, shift + text_.size()}, spans);
  }

  const std::vector<Piece>& pieces_;
  const syntax::Excerpt& excerpt_;
  syntax::Excerpts& excerpts_;
  Span local_;
  Reading reading_;
  std::vector<size_t> places_;  ///< Indexes of pieces. One past the last is the whole.
  // Of the last try.
  Fit fit_;
  std::string text_;
  bool parses_ = false;
};

}  // namespace

Fit fit_by_tree(const Found& found, const std::vector<Piece>& pieces, const Tokens& tokens,
                syntax::Excerpts& excerpts) {
  return Fitter(found, pieces, tokens, excerpts).run();
}

bool would_fuse(std::string_view left, std::string_view right, const syntax::Language* language) {
  if (left.empty() || right.empty()) return false;
  return (is_name_byte(left.back()) && is_name_byte(right.front())) ||
         syntax::marks_fuse(left, right, language);
}

}  // namespace rewright::rules::pattern
