#include <fmt/format.h>

#include <algorithm>

#include "rewright/rules/prose.h"
#include "rewright/rules/registry.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rules/spelling/correction.h"
#include "rules/spelling/dictionary.h"
#include "rules/spelling/doubts.h"
#include "rules/spelling/references.h"
#include "rules/spelling/word_set.h"
#include "rules/spelling/word_shapes.h"

namespace rewright::rules {
namespace spelling {
namespace {

namespace scope = syntax::scope;

match::WordCut cut_for(syntax::ScopeFilter filter) {
  return filter.admits(scope::code) ? match::WordCut::name_parts : match::WordCut::whole_runs;
}

/// Decides what becomes of each hit in one file.
class Review {
 public:
  Review(const syntax::Document& document, const Dictionary& dictionary, Matches& matches)
      : document_(document),
        text_(document.text()),
        matches_(matches),
        classifier_(text_),
        renames_(matches.scope().admits(scope::code)),
        hits_(dictionary.hits(text_, cut_for(matches.scope()))),
        doubts_(document, dictionary, hits_, classifier_) {}

  void run() {
    for (const Hit& hit : hits_) {
      if (counts(hit.span)) settle(hit);
    }
  }

 private:
  bool has_scope(Span span, syntax::Scopes scopes) const {
    return (document_.scopes().at(span.begin) & scopes) != 0;
  }

  // Whatever needs the file's scopes comes last: most files are never lexed.
  bool counts(Span span) {
    WordKind kind = classifier_.kind_of(span);
    if (kind == WordKind::name && is_word_in_this_language(span)) kind = WordKind::word;
    if (kind != WordKind::word && !renames_) return false;
    if (!renames_ && is_plainly_code(span)) return false;
    if (!matches_.admits(span) || classifier_.is_ignored(span)) return false;
    const bool is_word_or_name = kind == WordKind::word || kind == WordKind::name;
    if (follows_escape(text_, span)) {
      return is_word_or_name && has_scope(span, scope::string);
    }
    if (!renames_) return kind_in_markup(document_, span) == WordKind::word;
    if (is_surely_a_name(span, kind)) return is_word_or_name || !is_cut_short(text_, span);
    if (kind == WordKind::noise) return may_be_name_despite_noise(span);
    return is_word_or_name && (has_scope(span, scope::code | scope::string) ||
                               kind_in_markup(document_, span) != WordKind::address);
  }

  /// Unlike the scopes, this needs no search of the comments for samples.
  bool is_plainly_code(Span span) const {
    return syntax::has_grammar(document_.language()) && document_.region_at(span.begin) == nullptr;
  }

  /// Markdown's `_emphasis_` is no private name, and a `--comment` is no option.
  bool is_word_in_this_language(Span span) const {
    if (byte_at(text_, span.begin - 1) == '_' || byte_at(text_, span.end) == '_') {
      return document_.format() == syntax::Format::markdown && is_emphasised_word(text_, span);
    }
    if (byte_at(text_, span.begin - 1) != '-') return false;
    const syntax::Region* region = document_.region_at(span.begin);
    return region != nullptr && region->kind == syntax::Region::Kind::line_comment &&
           region->body.begin == span.begin && may_open_sentence(text_, span);
  }

  bool is_surely_a_name(Span span, WordKind kind) const {
    if (is_operand(span)) return true;
    // Password hashes have dollar signs too.
    return is_in_variable(text_, span) && (kind != WordKind::noise || is_long_word(span));
  }

  /// Too long to turn up in random data, but for the rarest chance.
  static bool is_long_word(Span span) {
    constexpr size_t shortest = 5;
    return span.size() >= shortest;
  }

  bool may_be_name_despite_noise(Span span) const {
    if (is_cut_short(text_, span) || is_cut_by_apostrophe(text_, span)) return false;
    return is_long_word(span) && (!is_noise(text_, span) || has_scope(span, scope::code));
  }

  /// Where they are code, `total/count` is no path and `&size;` no entity.
  bool is_operand(Span span) const {
    if (!has_scope(span, scope::code)) return false;
    const syntax::Sample* sample = document_.sample_at(span.begin);
    return syntax::has_feature(sample != nullptr ? sample->language : document_.language(),
                               syntax::feature::quoted_text);
  }

  void settle(const Hit& hit) {
    if (hit.entry->kind() == Entry::Kind::bare) {
      matches_.add(hit.span, std::nullopt);
      return;
    }
    const std::string_view word = hit.span.of(text_);
    const std::string_view listed = hit.entry->correction();
    if (hit.entry->kind() == Entry::Kind::listed && listed.find(',') != std::string_view::npos) {
      matches_.report(hit.span, Code::uncertain, advice_for(word, listed));
      return;
    }
    std::string correction = correction_for(word, *hit.entry);
    if (correction == word) return;
    if (const std::string_view reason = reason_to_leave(hit, correction); !reason.empty()) {
      matches_.report(
          hit.span, Code::uncertain,
          fmt::format("{} may be {}, but {}", in_quotes(word), in_quotes(correction), reason));
    } else {
      replace(hit.span, std::move(correction));
    }
  }

  /// Where a correction brings an apostrophe, one just after the word is that one, misplaced.
  void replace(Span word, std::string correction) {
    const size_t apostrophe = correction.find('\'');
    if (apostrophe != std::string::npos && std::ranges::all_of(word.of(text_), is_alpha)) {
      const Span stray{word.end, word.end + stray_apostrophe_size(text_, word)};
      if (!stray.empty() && matches_.admits({word.begin, stray.end})) {
        correction.replace(apostrophe, 1, stray.of(text_));
        word.end = stray.end;
      }
    }
    matches_.replace(word, std::move(correction));
  }

  std::string_view reason_to_leave(const Hit& hit, std::string_view correction) {
    if (const std::string_view damage = damage_from(hit.span, correction); !damage.empty()) {
      return damage;
    }
    if (may_take_closing_quote(text_, hit.span)) return "its apostrophe may be a closing quote";
    const WordKind kind = classifier_.kind_of(hit.span);
    if (renames_ && is_surely_a_name(hit.span, kind)) return {};
    if (classifier_.may_be_in_path(hit.span)) return "it may be in a path";
    if (kind == WordKind::noise && !is_in_lone_name(text_, hit.span)) {
      return "it may be in encoded data";
    }
    // A name has to change everywhere or nowhere, so a rule that takes code has no other doubts.
    return renames_ ? "" : doubts_.about(hit);
  }

  /// How the correction would break the code or the string that the word is in.
  std::string_view damage_from(Span span, std::string_view correction) {
    if (std::all_of(correction.begin(), correction.end(), is_name_byte)) return {};
    if (renames_ && !is_whole_name(text_, span) && !follows_escape(text_, span)) {
      return "that cannot be part of a name";
    }
    if (has_scope(span, scope::code)) return "that cannot be a name";
    if (!has_scope(span, scope::string | scope::docstring)) return {};
    const std::string_view quotes = opening_quotes(span);
    const bool clashes = std::any_of(correction.begin(), correction.end(), [&](char c) {
      return c == '\\' || (is_one_of(c, "'\"`") && (quotes.empty() || quotes == std::string(1, c)));
    });
    return clashes ? "that could end the string" : "";
  }

  /// The quotes that open the string around `span`, or empty when they are not known.
  std::string_view opening_quotes(Span span) const {
    const syntax::Region* region = document_.region_at(span.begin);
    if (region == nullptr || has_scope(span, scope::sample)) return {};
    const std::string_view opening = Span{region->span.begin, region->body.begin}.of(text_);
    return opening.substr(std::min(opening.find_first_of("'\"`"), opening.size()));
  }

  const syntax::Document& document_;
  std::string_view text_;
  Matches& matches_;
  WordClassifier classifier_;
  bool renames_;  ///< The rule takes code, and so the parts of names wherever they stand.
  std::vector<Hit> hits_;
  Doubts doubts_;
};

class SpellingFinder : public Finder {
 public:
  explicit SpellingFinder(const RuleSpec& spec) : dictionary_(spec), cut_(cut_for(spec.scope)) {}

  match::Needles needles() const override { return dictionary_.needles(cut_); }

  void find(const syntax::Document& document, Matches& matches) const override {
    Review(document, dictionary_, matches).run();
  }

 private:
  Dictionary dictionary_;
  match::WordCut cut_;
};

}  // namespace
}  // namespace spelling

Behaviour make_spelling_rule(const RuleSpec& spec) {
  return std::make_shared<const spelling::SpellingFinder>(spec);
}

}  // namespace rewright::rules
