// Runs the end-to-end cases in testdata/cases/, whose format testdata/README.md describes.

#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "rewright/text/ascii.h"
#include "testing/case_file.h"
#include "testing/catch.h"
#include "testing/findings.h"

namespace rewright::cli {
namespace {

using testing::Case;
using testing::Files;
using testing::Sandbox;

constexpr std::string_view apply_words = "rewright apply";

class CaseSandbox : public Sandbox {
 public:
  CaseSandbox(const Case& spec, const Files& files) : Sandbox(files) {
    testing::write_file(scratch() + "/transform.json", spec.transform);
    must_run(
        R"(git init -q -b main && printf '[user]\nname=Tess\nemail=t@example.org\n' >>.git/config)");
    for (const std::string& command : spec.setup) expect_status(command, 0);
  }

  /// Returns both output streams.
  std::string expect_status(const std::string& command, int status) const {
    const testing::Outcome outcome = run_with_variables(command);
    INFO(command << "\n" << outcome.out << outcome.err);
    REQUIRE(outcome.status == status);
    return outcome.out + outcome.err;
  }

  /// What each `apply`, `diff` and `check` in the command reports, wherever in it they stand.
  std::vector<testing::Reported> findings_of(const std::string& command) const {
    const std::string reports = scratch() + "-reports";
    std::filesystem::create_directory(reports);
    std::filesystem::create_symlink(testing::source_directory() + "/src/testing/record_findings.sh",
                                    reports + "/rewright");
    run_with_variables("export REAL=$(command -v rewright) REPORTS=" +
                       testing::shell_quote(reports) + "; PATH=$REPORTS:$PATH; " + command);
    return testing::read_reports(reports);
  }

  void expect_files(const Files& wanted, std::string_view moment) const {
    const Files found = snapshot();
    for (const auto& [path, content] : wanted) {
      INFO(moment << ": " << path);
      REQUIRE(found.contains(path));
      REQUIRE(found.at(path) == content);
    }
    for (const auto& [path, content] : found) {
      INFO(moment << ": " << path);
      REQUIRE(wanted.contains(path));
    }
  }

 private:
  testing::Outcome run_with_variables(const std::string& command) const {
    return run(
        "export T=$TMP/transform.json SOURCE=" + testing::shell_quote(testing::source_directory()) +
        "; . \"$SOURCE/src/testing/history.sh\"; " + command);
  }
};

Files with_crlf(Files files) {
  for (auto& [path, content] : files) content = join(split(content, '\n'), "\r\n");
  return files;
}

bool is_one_successful_apply(const Case& spec) {
  const auto has = [&](std::string_view text) { return spec.run.find(text) != std::string::npos; };
  return spec.run.starts_with(apply_words) && spec.exit == 0 && !has("| ") && !has("; ") &&
         !has("& ") && !has("--commit");
}

/// These have no report to compare.
bool only_replays(const Case& spec) {
  const auto has = [&](std::string_view text) { return spec.run.find(text) != std::string::npos; };
  return (has("rewright verify") || has("rewright rebase") || has("rewright merge")) &&
         !has(apply_words) && spec.findings.empty();
}

void check_findings(const Case& spec) {
  const std::string difference =
      testing::difference(spec.findings, CaseSandbox(spec, spec.before).findings_of(spec.run));
  // Printed directly, since Catch2 would wrap the lines that are to be pasted.
  if (!difference.empty()) std::cout << "\n%% case " << spec.title << '\n' << difference << '\n';
  const bool findings_are_as_stated = difference.empty();
  CHECK(findings_are_as_stated);
}

/// Under the sanitizers it runs only once, since the further runs take much the same paths.
void check_case(const Case& spec) {
  if (!is_sanitized && spec.lists_findings && !only_replays(spec)) check_findings(spec);
  const CaseSandbox box(spec, spec.before);
  const Files start = box.snapshot();
  Files end = start;
  for (const auto& [path, content] : spec.before) end.erase(path);
  for (const auto& [path, content] : spec.after) end[path] = content;

  const std::string output = box.expect_status(spec.run, spec.exit);
  INFO(output);
  box.expect_files(end, "after the run");
  for (const std::string& text : spec.says) REQUIRE_THAT(output, ContainsSubstring(text));
  for (const std::string& command : spec.verify) box.expect_status(command, 0);
  if (is_sanitized || !is_one_successful_apply(spec)) return;

  if (!spec.once) {
    box.expect_status(spec.run, 0);
    box.expect_files(end, "after a second run");
  }
  if (start != end) {
    box.expect_status("rewright undo", 0);
    box.expect_files(start, "after undo");
  }
  const CaseSandbox preview(spec, spec.before);
  preview.expect_status("rewright diff" + spec.run.substr(apply_words.size()) + " >$TMP/patch", 0);
  preview.expect_files(start, "after diff");
  preview.expect_status("git apply --allow-empty --whitespace=nowarn $TMP/patch", 0);
  preview.expect_files(end, "after git apply");

  if (spec.has_bytes || !spec.setup.empty()) return;
  const CaseSandbox windows(spec, with_crlf(spec.before));
  windows.expect_status(spec.run, 0);
  windows.expect_files(with_crlf(spec.after), "with CRLF");
}

/// CTest runs this many lots of cases side by side.
constexpr size_t shards = 4;

/// Each case becomes a test of its own, tagged with its file's name.
[[maybe_unused]] const bool cases_are_registered = []() noexcept {
  class CaseInvoker : public Catch::ITestInvoker {
   public:
    explicit CaseInvoker(Case spec) : spec_(std::move(spec)) {}
    void invoke() const override { check_case(spec_); }

   private:
    Case spec_;
  };
  try {
    for (const auto& file :
         std::filesystem::directory_iterator(testing::source_directory() + "/testdata/cases")) {
      const std::string stem = file.path().stem();
      for (const Case& spec : testing::read_cases(file.path())) {
        const Catch::AutoReg registration(
            TestInvoker{new CaseInvoker(spec)}, CATCH_INTERNAL_LINEINFO, "",
            {stem + ": " + spec.title,
             fmt::format("[cases][{}][shard{}]", stem, spec.title.size() % shards)});
      }
    }
  } catch (...) {
    Catch::getMutableRegistryHub().registerStartupException();
  }
  return true;
}();

}  // namespace
}  // namespace rewright::cli
