#include <algorithm>
#include <unordered_set>

#include "rewright/match/literal_set.h"
#include "rewright/rules/registry.h"
#include "rewright/syntax/escapes.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"

namespace rewright::rules {
namespace {

/// Folds case beyond ASCII, and only where that keeps every offset.
std::string folded_in_place(std::string_view text) {
  std::string folded(text);
  for (size_t offset = 0; offset < text.size();) {
    const size_t size = character_at(text, offset).size;
    if (size > 1) {
      const std::string lower = to_lowercase(to_uppercase(text.substr(offset, size)));
      if (lower.size() == size) folded.replace(offset, size, lower);
    }
    offset += size;
  }
  return folded;
}

/// Whether a `$` on one side of an offset joins the other side into a name, as in `$el` or `el$`.
/// In a string it is more often a price, a field or a nested class.
bool splits_name_at_dollar(const syntax::Document& document, size_t offset) {
  const std::string_view text = document.text();
  const bool dollar_before = byte_at(text, offset - 1) == '$';
  const bool dollar_after = byte_at(text, offset) == '$';
  if (!(dollar_before && (dollar_after || is_word_at(text, offset))) &&
      !(dollar_after && is_word_before(text, offset))) {
    return false;
  }
  const syntax::Sample* sample = document.sample_at(offset);
  const bool has_language = sample != nullptr && sample->language != nullptr;
  const syntax::Language* language = has_language ? sample->language : document.language();
  const syntax::Scopes scopes = document.scopes().at(offset - 1) | document.scopes().at(offset);
  return syntax::has_feature(language, syntax::feature::dollar_names) &&
         (scopes & syntax::scope::string) == 0;
}

/// An end of the literal that is not part of a word, as in `f(`, may touch anything.
bool splits_no_word(const syntax::Document& document, Span span) {
  const std::string_view text = document.text();
  const auto splits_at = [&](size_t offset) {
    if (splits_name_at_dollar(document, offset)) return true;
    return is_word_before(text, offset) && is_word_at(text, offset) &&
           !syntax::follows_string_escape(document, offset);
  };
  return !splits_at(span.end) && !splits_at(span.begin) &&
         !syntax::starts_in_escape(document, span);
}

class TextFinder : public Finder {
 public:
  explicit TextFinder(const RuleSpec& spec)
      : whole_words_(spec.flag("word")), literals_(read_literals(spec)) {}

  match::Needles needles() const override { return needles_; }

  void find(const syntax::Document& document, Matches& matches) const override {
    const size_t start = matches.quiet_until() - std::min(matches.quiet_until(), longest_);
    const std::string folded = folds_unicode_ ? folded_in_place(document.text()) : std::string();
    const std::string_view text = folds_unicode_ ? folded : document.text();
    size_t free_from = 0;
    for (const auto& [place, literal] : literals_.find_all(text.substr(start))) {
      const Span span{start + place.begin, start + place.end};
      if (span.begin < free_from || (whole_words_ && !splits_no_word(document, span))) continue;
      if (!matches.admits(span)) continue;
      matches.add(span, replacements_[literal]);
      free_from = span.end;
    }
  }

 private:
  std::vector<match::Literal> read_literals(const RuleSpec& spec) {
    const bool ignore_case = spec.flag("ignore_case");
    std::vector<match::Literal> literals;
    std::unordered_set<std::string> seen;
    for (const Pair& pair : spec.pairs()) {
      if (ignore_case && !seen.insert(to_lowercase(pair.from)).second) {
        pair.from_value->fail(in_quotes(pair.from) + " comes twice when case is ignored",
                              "keep one of the pairs, or remove \"ignore_case\"");
      }
      needles_.add(pair.from, ignore_case);
      longest_ = std::max(longest_, pair.from.size());
      literals.push_back({ignore_case ? folded_in_place(pair.from) : pair.from, ignore_case});
      replacements_.push_back(pair.to);
      if (is_ascii(pair.from)) continue;
      folds_unicode_ = ignore_case;
      literals.push_back({as_legacy_text(pair.from), ignore_case});
      replacements_.push_back(pair.to);
    }
    return literals;
  }

  bool whole_words_;
  bool folds_unicode_ = false;
  size_t longest_ = 0;
  match::Needles needles_;
  std::vector<std::optional<std::string>> replacements_;  ///< One for each literal.
  match::LiteralSet literals_;
};

}  // namespace

Behaviour make_text_rule(const RuleSpec& spec) { return std::make_shared<const TextFinder>(spec); }

}  // namespace rewright::rules
