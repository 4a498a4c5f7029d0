#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/match/word_scan.h"

namespace rewright::match {

struct Literal {
  std::string text;
  bool ignore_case = false;  ///< ASCII letters only.
  /// For a needle: when it is set, a search may pass over all but the words that it cuts.
  std::optional<WordCut> cut = std::nullopt;

  bool operator==(const Literal&) const = default;
};

/// What a file's bytes must hold for a rule to match: at least one of some literals.
class Needles {
 public:
  using PathTest = bool (*)(std::string_view path);
  struct Restricted {
    PathTest is_spared = nullptr;
    std::vector<Literal> literals;
  };

  /// For a rule that has to see every file.
  static Needles every_file();

  /// Adds an alternative. Any decoded text will do: only a part of it that reads the same in the
  /// file's bytes is kept, and if there is none the rule sees every file.
  void add(std::string_view text, bool ignore_case = false);
  void add(const Needles& alternatives);
  /// Adds ASCII letters in any case, which count only as a word of scan_words().
  void add_word(std::string_view word, WordCut cut);
  /// Adds alternatives that some files need not be searched for.
  void add_except_in(PathTest is_spared, std::span<const std::string_view> texts);

  bool takes_every_file() const { return every_file_; }
  const std::vector<Literal>& literals() const { return literals_; }
  const std::vector<Restricted>& restricted() const { return restricted_; }

 private:
  std::vector<Literal> literals_;
  std::vector<Restricted> restricted_;
  bool every_file_ = false;
};

}  // namespace rewright::match
