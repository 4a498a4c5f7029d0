#include "rules/spelling/doubts.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rules/spelling/non_prose.h"
#include "rules/spelling/word_set.h"
#include "rules/spelling/word_shapes.h"

namespace rewright::rules::spelling {
namespace {

/// Up to this length, a listed misspelling is as often someone's acronym or abbreviation.
constexpr size_t longest_short_word = 4;

template <typename Test>
std::unordered_set<const Entry*> entries_where(const std::vector<Hit>& hits, Test test) {
  std::unordered_set<const Entry*> entries;
  for (const Hit& hit : hits) {
    if (!entries.contains(hit.entry) && test(hit.span)) entries.insert(hit.entry);
  }
  return entries;
}

/// Such as "teh" and "wiht", which are short but leave no doubt.
bool is_scrambled_common_word(const Entry& entry) {
  const std::string_view word = entry.word();
  const std::string_view correction = entry.correction();
  static const WordSet common("often_transposed");
  return common.has(correction) && word[0] == correction[0] &&
         std::is_permutation(word.begin(), word.end(), correction.begin(), correction.end());
}

}  // namespace

std::string_view Doubts::about(const Hit& hit) {
  if (is_name_in_code(hit.entry)) return "this file's code uses it as a name";
  if (const std::string_view doubt = classifier_.doubt_about(hit.span); !doubt.empty())
    return doubt;
  // A general dictionary knows nothing of the tree, while a short list was made for it.
  return dictionary_.is_general_english() ? about_general_entry(hit) : "";
}

std::string_view Doubts::about_general_entry(const Hit& hit) {
  if (is_paired_with(text_, hit.span, hit.entry->correction())) {
    return "it is shown beside its correction";
  }
  if (is_test_data(document_.path())) return "the file may be test data";
  if (is_in_word_list(text_, hit.span)) return "it stands in a list of words";
  if (is_proper_name(hit) || is_in_list_of_credits(text_, hit.span))
    return "it may be someone's name";
  if (classifier_.is_in_foreign_text(hit.span)) return "the text around it is not English";
  return hit.span.size() <= longest_short_word ? about_short_word(hit) : "";
}

std::string_view Doubts::about_short_word(const Hit& hit) {
  const bool may_be_surname = is_upper(text_[hit.span.begin]) &&
                              is_lower(text_[hit.span.end - 1]) &&
                              follows_capitalized_word(text_, hit.span);
  if (is_scrambled_common_word(*hit.entry) && !may_be_surname) return {};
  if (hit.span.size() < longest_short_word || is_set_off_by_case(text_, hit.span)) {
    return "it may be an acronym or a name";
  }
  const bool has_hyphen =
      byte_at(text_, hit.span.begin - 1) == '-' || byte_at(text_, hit.span.end) == '-';
  return has_hyphen || is_part_of_a_name(hit.entry) ? "it may be part of a name" : "";
}

bool Doubts::is_name_in_code(const Entry* entry) {
  if (!names_in_code_) {
    names_in_code_ = entries_where(hits_, [&](Span span) {
      return is_whole_name(text_, span) && document_.scopes().at(span.begin) == syntax::scope::code;
    });
  }
  return names_in_code_->contains(entry);
}

bool Doubts::is_part_of_a_name(const Entry* entry) {
  if (!parts_of_names_) {
    parts_of_names_ = entries_where(dictionary_.hits(text_, match::WordCut::name_parts),
                                    [&](Span span) { return !is_whole_name(text_, span); });
  }
  return parts_of_names_->contains(entry);
}

bool Doubts::is_proper_name(const Hit& hit) {
  if (!is_upper(text_[hit.span.begin])) return false;
  if (is_list_of_people(document_.path()) || is_in_section_of_people(document_, hit.span))
    return true;
  if (!proper_names_) {
    // A classifier of its own, as this goes through the file from the top.
    WordClassifier classifier(text_);
    proper_names_ = entries_where(hits_, [&](Span span) {
      return classifier.may_be_someones_name(span) || is_followed_as_a_company_is(text_, span) ||
             (is_upper(text_[span.begin]) && is_credited(text_, span));
    });
  }
  if (proper_names_->contains(hit.entry)) return true;
  // Dictionary files hold many names, such as "Avance". A slip is made in lower case as well.
  if (hit.entry->kind() != Entry::Kind::listed || is_upper(hit.entry->correction().front()) ||
      !is_lower(text_[hit.span.end - 1]) || !is_in_mid_sentence(text_, hit.span)) {
    return false;
  }
  if (!in_lower_case_) {
    in_lower_case_ = entries_where(hits_, [&](Span span) { return is_lower(text_[span.begin]); });
  }
  return !in_lower_case_->contains(hit.entry);
}

}  // namespace rewright::rules::spelling
