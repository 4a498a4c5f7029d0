#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "rewright/rules/prose.h"
#include "rewright/syntax/document.h"
#include "rules/spelling/dictionary.h"

namespace rewright::rules::spelling {

/// Finds reasons why a word in one file's docs may be meant as it is written.
class Doubts {
 public:
  /// `hits` are all of the file's, in docs or not.
  Doubts(const syntax::Document& document, const Dictionary& dictionary,
         const std::vector<Hit>& hits, WordClassifier& classifier)
      : document_(document),
        text_(document.text()),
        dictionary_(dictionary),
        hits_(hits),
        classifier_(classifier) {}

  /// A clause that follows "but", or empty.
  std::string_view about(const Hit& hit);

 private:
  /// The entries that a file uses in some way, gathered on first need.
  using Uses = std::optional<std::unordered_set<const Entry*>>;

  std::string_view about_general_entry(const Hit& hit);
  std::string_view about_short_word(const Hit& hit);
  bool is_name_in_code(const Entry* entry);
  bool is_part_of_a_name(const Entry* entry);
  bool is_proper_name(const Hit& hit);

  const syntax::Document& document_;
  std::string_view text_;
  const Dictionary& dictionary_;
  const std::vector<Hit>& hits_;
  WordClassifier& classifier_;
  Uses names_in_code_;
  Uses parts_of_names_;
  Uses proper_names_;
  Uses in_lower_case_;
};

}  // namespace rewright::rules::spelling
