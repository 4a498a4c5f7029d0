#include "cli/review.h"

#include <unistd.h>

#include <cstdio>

#include "cli/streams.h"
#include "cli/terminal.h"
#include "rewright/report/hunks.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

constexpr std::string_view review_help =
    "y - apply this hunk\n"
    "n - do not apply this hunk\n"
    "a - apply this hunk and the rest of this file's\n"
    "d - apply neither this hunk nor the rest of this file's\n"
    "s - split this hunk into smaller ones, where that is possible\n"
    "q - stop asking, and write the hunks accepted so far\n"
    "? - print this help\n"
    "Ctrl-C leaves without writing anything.\n";

EditSet edits_within(const EditSet& edits, Span indexes) {
  EditSet some;
  for (size_t i = indexes.begin; i < indexes.end; ++i) some.add(edits[i].span, edits[i].text);
  return some;
}

/// The indexes of the edits in each hunk that `indexes` make.
std::vector<Span> hunks_within(std::string_view original, const EditSet& edits, Span indexes,
                               size_t context) {
  std::vector<Span> hunks;
  for (const auto& hunk : report::make_hunks(original, edits_within(edits, indexes), context)) {
    hunks.push_back({indexes.begin + hunk.edits.begin, indexes.begin + hunk.edits.end});
  }
  return hunks;
}

/// The first letter of the next line; 0 for an empty one, and `q` at the end of the input.
char read_answer() {
  std::string line;
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) {
      print_result("\n");
      return 'q';
    }
    line += static_cast<char>(c);
  }
  return ascii_lower(byte_at(trim(line), 0));
}

class Reviewer {
 public:
  explicit Reviewer(const Arguments& arguments) {
    options_.style = style_of(STDOUT_FILENO, arguments);
  }

  bool has_quit() const { return has_quit_; }

  EditSet accepted_edits(const std::string& heading, std::string_view original,
                         const EditSet& edits) {
    print_result(options_.style.paint(report::ink::heading, printable(heading)) + "\n");
    std::vector<Span> hunks = hunks_within(original, edits, {0, edits.size()}, options_.context);
    EditSet accepted;
    char answer = 0;
    for (size_t at = 0; at < hunks.size() && answer != 'd' && answer != 'q';) {
      const EditSet offered = edits_within(edits, hunks[at]);
      if (answer != 'a') {
        const std::vector<Span> parts = parts_of(original, edits, hunks[at]);
        print_result(report::hunks_text(original, offered, options_));
        answer = ask(at + 1, hunks.size(), parts.size() > 1);
        if (answer == 's') {
          const auto place = hunks.erase(hunks.begin() + static_cast<std::ptrdiff_t>(at));
          hunks.insert(place, parts.begin(), parts.end());
          continue;
        }
      }
      if (answer == 'y' || answer == 'a') {
        for (const Edit& edit : offered) accepted.add(edit.span, edit.text);
      }
      ++at;
    }
    has_quit_ = answer == 'q';
    print_result("\n");
    return accepted;
  }

 private:
  /// Only between unchanged lines: a wrapped paragraph's edits make no sense one by one.
  static std::vector<Span> parts_of(std::string_view original, const EditSet& edits, Span hunk) {
    return hunks_within(original, edits, hunk, 0);
  }

  char ask(size_t number, size_t count, bool can_split) const {
    const std::string_view keys = can_split ? "y,n,a,d,s,q" : "y,n,a,d,q";
    for (;;) {
      print_result(options_.style.paint(
          report::ink::question,
          fmt::format("({}/{}) Apply this hunk [{},?]? ", number, count, keys)));
      flush_results();
      const char answer = read_answer();
      if (is_alpha(answer) && is_one_of(answer, keys)) return answer;
      if (answer != 0) print_result(review_help);
    }
  }

  report::DiffOptions options_;
  bool has_quit_ = false;
};

}  // namespace

void check_reviewable(const Run& run, const Arguments& arguments) {
  for (const rules::Rule& rule : run.program().rules) {
    if (rule.tree_rule() == nullptr) continue;
    fail(
        "-i cannot be used with the rule {}: it sees the whole tree, and its edits only work "
        "together\n  help: apply that rule on its own with --only, and leave it out here with "
        "--skip",
        rule.id);
  }
  if (arguments.value("format").value_or("text") != "text") {
    fail("-i prints hunks and questions, not a report\n  help: leave out --format");
  }
  if (run.workspace().standard_input() || arguments.value("files-from") == "-" ||
      isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    fail(
        "-i needs a terminal as standard input and output\n  help: without one, preview with "
        "`rewright diff` and narrow the run with PATHs, --only or --exclude");
  }
}

std::vector<plan::Change> review(const Run& run, const Arguments& arguments) {
  const std::vector<plan::Change>& offered = run.plan().changes;
  const std::unique_ptr<tree::Reader> reader = run.tree().reader();
  Reviewer reviewer(arguments);
  std::vector<plan::Change> accepted;
  for (size_t index = 0; index < offered.size() && !reviewer.has_quit(); ++index) {
    plan::Change change = offered[index];
    const std::string heading = fmt::format(
        "{} (file {} of {})", from_current_directory(run.workspace().root(), change.path),
        index + 1, offered.size());
    change.edits =
        reviewer.accepted_edits(heading, plan::read_original(change, *reader), change.edits);
    if (!change.edits.empty()) accepted.push_back(std::move(change));
  }
  flush_results();
  return accepted;
}

}  // namespace rewright::cli
