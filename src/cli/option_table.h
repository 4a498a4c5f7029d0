#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rewright::cli {

/// Options come in groups, and a command takes a set of groups.
using Groups = uint32_t;

namespace group {
constexpr Groups rules = 1 << 0;
constexpr Groups params = 1 << 1;
constexpr Groups files = 1 << 2;
constexpr Groups root = 1 << 3;
constexpr Groups run = 1 << 4;
constexpr Groups diff = 1 << 5;
constexpr Groups changes = 1 << 6;
constexpr Groups write = 1 << 7;
constexpr Groups common = 1 << 8;
constexpr Groups words = 1 << 15;
constexpr Groups apply = 1 << 10;
constexpr Groups check = 1 << 20;
constexpr Groups recorded = 1 << 21;  ///< Those of `files` and `run` that a record holds.
constexpr Groups crossing = 1 << 22;
constexpr Groups replaying = rules | params | recorded | root | common;
constexpr Groups planning = rules | params | files | root | run | common;
}  // namespace group

struct Option {
  enum class Times : bool { once, many };

  std::string_view name;
  char letter;             ///< 0 for none.
  std::string_view value;  ///< Its name in the help; empty for a switch.
  Groups group;
  std::string_view help;
  Times times = Times::once;
};

const std::vector<Option>& option_table();

std::vector<const Option*> options_in(Groups groups);
/// The words that an option's value is made of; none when it is free text.
std::vector<std::string_view> words_for(const Option& option);

/// A heading in the help.
struct Section {
  std::string_view title;
  Groups groups;
};
const std::vector<Section>& option_sections();
/// Those of some groups that stand under a heading.
std::vector<const Option*> options_in(const Section& section, Groups groups);

/// The options that give one rule without a file: each is named like its rule key.
std::vector<std::string_view> rule_options();

}  // namespace rewright::cli
