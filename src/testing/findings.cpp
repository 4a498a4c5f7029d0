#include "testing/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <nlohmann/json.hpp>

#include "testing/sandbox.h"

namespace rewright::testing {
namespace {

/// A directive is one line, so control characters are written as in JSON.
std::string on_one_line(const nlohmann::json& string) {
  const auto text = string.get<std::string>();
  const bool is_plain = std::ranges::all_of(text, [](unsigned char c) { return c >= ' '; });
  return is_plain ? text : string.dump();
}

std::vector<Reported> read_report(const std::string& path) {
  const nlohmann::json report = nlohmann::json::parse(read_file(path));
  std::vector<Reported> found;
  for (const nlohmann::json& finding : report.at("findings")) {
    if (!finding.at("new").is_null()) continue;
    found.push_back(
        {fmt::format("finding {}:{}:{} {}", on_one_line(finding.at("path")),
                     finding.at("line").get<size_t>(), finding.at("column").get<size_t>(),
                     finding.at("code").get<std::string>()),
         finding.at("message").get<std::string>()});
  }
  for (const nlohmann::json& file : report.at("skipped")) {
    found.push_back(
        {"skipped " + on_one_line(file.at("path")), file.at("reason").get<std::string>()});
  }
  std::ranges::sort(found);
  return found;
}

bool fits(const std::string& stated, const Reported& found) {
  return stated == found.directive ||
         (stated.starts_with(found.directive + " ") &&
          found.message.find(stated.substr(found.directive.size() + 1)) != std::string::npos);
}

}  // namespace

std::vector<Reported> read_reports(const std::string& folder) {
  std::vector<Reported> all;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".json") continue;
    std::vector<Reported> both;
    std::ranges::set_union(all, read_report(file.path()), std::back_inserter(both));
    all = std::move(both);
  }
  return all;
}

std::string difference(std::vector<std::string> stated, const std::vector<Reported>& found) {
  // Of two at one place, the one that quotes more of a message chooses first.
  std::ranges::stable_sort(stated, std::greater(), &std::string::size);
  std::vector<std::string> paired(found.size());
  std::string complaints;
  for (const std::string& line : stated) {
    size_t at = 0;
    while (at < found.size() && !(paired[at].empty() && fits(line, found[at]))) ++at;
    if (at < found.size()) {
      paired[at] = line;
    } else {
      complaints += fmt::format("stated, but not reported: {}\n", line);
    }
  }
  std::string lines;
  for (size_t at = 0; at < found.size(); ++at) {
    const auto& [directive, message] = found[at];
    if (paired[at].empty()) {
      complaints += fmt::format("reported, but not stated: {} ({})\n", directive, message);
    }
    lines += fmt::format("%% {}\n", paired[at].empty() ? directive : paired[at]);
  }
  if (complaints.empty()) return "";
  return complaints + "If what is reported is right, the case's lines are:\n" + lines;
}

}  // namespace rewright::testing
