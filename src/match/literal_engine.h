#pragma once

#include "rewright/match/literal_set.h"
#include "rewright/match/word_scan.h"

namespace rewright::match {

/// One way to search for a LiteralSet's literals, which outlive it.
class LiteralEngine {
 public:
  using Found = std::function<bool(LiteralSet::Occurrence)>;

  virtual ~LiteralEngine() = default;
  virtual void scan(std::string_view text, const Found& found) const = 0;
};

constexpr size_t most_few_literals = 12;
/// Needs no time to set up, but scans once for each way that its literals start. Null when that
/// would not pay.
std::unique_ptr<LiteralEngine> few_literals_engine(const std::vector<Literal>& literals,
                                                   InstructionSet instructions);
std::unique_ptr<LiteralEngine> portable_engine(const std::vector<Literal>& literals);
/// Null where the build, the CPU or these literals rule Vectorscan out.
std::unique_ptr<LiteralEngine> vectorscan_engine(const std::vector<Literal>& literals,
                                                 LiteralSet::Report report);

}  // namespace rewright::match
