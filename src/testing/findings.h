#pragma once

#include <compare>
#include <string>
#include <vector>

namespace rewright::testing {

/// A finding without a fix, or a skipped file.
struct Reported {
  /// As a case writes it: `finding a.md:3:1 broken-link`, or `skipped a.bin`.
  std::string directive;
  std::string message;

  auto operator<=>(const Reported&) const = default;
};

/// What the JSON reports in a folder hold, sorted. What two runs both report counts once, but what
/// one run reports twice counts twice.
std::vector<Reported> read_reports(const std::string& folder);

/// Empty if each of a case's `stated` directives fits one of `found`, and none is left over. Else
/// says what differs, and gives the lines that would fit.
std::string difference(std::vector<std::string> stated, const std::vector<Reported>& found);

}  // namespace rewright::testing
