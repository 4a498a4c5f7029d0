#pragma once

#include <string_view>

// Tests on a whole cluster, line or passage, which WordClassifier makes once for all the words in
// it.
namespace rewright::rules::spelling {

/// One of the few words that nearly every English sentence has.
bool is_plain_english(std::string_view word);

// A cluster is a run of the characters that paths, e-mail addresses and base64 are made of.
bool is_cluster_byte(char c);
bool is_encoded_data(std::string_view cluster);
/// Such as `--no-color` or `disable=line-too-long`.
bool is_option_or_setting(std::string_view cluster);
bool is_address(std::string_view cluster);
/// Such as "and/or" or "input/output".
bool is_choice_of_words(std::string_view cluster);

bool names_people(std::string_view line);
bool reads_as_code(std::string_view line);
bool reads_as_foreign(std::string_view passage);

}  // namespace rewright::rules::spelling
