#include "rewright/report/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/excerpts.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::report {
namespace {

void append_lines(std::string& text, const std::vector<std::string>& lines, bool complete) {
  constexpr size_t most_lines = 20;
  const size_t shown = complete ? lines.size() : std::min(lines.size(), most_lines);
  for (size_t index = 0; index < shown; ++index) text += printable(lines[index]) + '\n';
  if (shown < lines.size()) {
    text += fmt::format("... and {} more; -v lists all\n", lines.size() - shown);
  }
}

bool is_about_path(const plan::Finding& finding) {
  return !finding.is_on_disk && finding.begin == finding.end;
}

std::string counts_text(size_t edits, size_t unfixed) {
  std::vector<std::string> parts;
  if (edits > 0 || unfixed == 0) parts.push_back(counted(edits, "edit"));
  if (unfixed > 0) parts.push_back(counted(unfixed, "finding") + " without a fix");
  return join(parts, " and ");
}

}  // namespace

void write_findings(const plan::Plan& plan, Findings which, const tree::Tree& tree,
                    const TextOptions& options, const Sink& sink) {
  const Style& style = options.style;
  const std::unique_ptr<tree::Reader> reader = tree.reader();
  std::set<finder::Code> explained;
  for (const plan::FileFindings& file : plan.findings) {
    const std::string path = printable(options.show_path(file.path));
    std::optional<Excerpts> excerpts;
    for (const plan::Finding& finding : file.findings) {
      if (finding.new_text && which == Findings::without_fix) continue;
      sink(fmt::format(
          "{} {} {}\n",
          style.paint(ink::heading,
                      fmt::format("{}:{}:{}:", path, finding.begin.line, finding.begin.column)),
          printable(finding.message),
          style.paint(ink::place, "[" + printable(plan.rules[finding.rule].id) + "]")));
      if (!style.for_person) continue;
      if (!is_about_path(finding)) {
        working_on(file.path, [&] {
          if (!excerpts) excerpts.emplace(reader->read(file.path, SIZE_MAX).bytes, style);
          sink(excerpts->of(finding));
        });
      }
      if (!finding.new_text && explained.insert(finding.code).second) {
        sink(fmt::format("  {} {}\n",
                         style.paint(ink::place, fmt::format("help ({}):", name_of(finding.code))),
                         help_for(finding.code)));
      }
    }
  }
}

std::string notice_text(const plan::Notice& notice, bool complete) {
  constexpr size_t most_paths = 3;
  std::vector<std::string> shown = notice.paths;
  if (shown.empty()) return notice.message;
  if (!complete && shown.size() > most_paths) {
    shown.resize(most_paths);
    shown.emplace_back("... (-v lists all)");
  }
  return notice.message + ": " + join(shown, ", ");
}

std::string shortage_text(const std::bad_alloc& shortage) {
  const auto* in_file = dynamic_cast<const OutOfMemory*>(&shortage);
  if (in_file == nullptr) {
    return "out of memory\n  help: run it on fewer files, or lower -j or --max-filesize";
  }
  return fmt::format(
      "{}: out of memory\n  help: leave the file out with --exclude, or lower -j or "
      "--max-filesize",
      in_file->path());
}

std::string skipped_files(const plan::Plan& plan, bool complete) {
  std::vector<std::string> lines;
  lines.reserve(plan.skipped.size());
  for (const tree::Skipped& file : plan.skipped)
    lines.push_back(fmt::format("skipped {}: {}", file.path, file.reason));
  std::string text;
  append_lines(text, lines, complete);
  return text;
}

std::string summary(const plan::Plan& plan, const SummaryOptions& options) {
  std::vector<std::string> matched;
  std::vector<std::string> idle;
  for (const plan::RuleTally& rule : plan.rules) {
    if (rule.files == 0) {
      idle.push_back(rule.id + ": matched nothing");
    } else if (!options.follows_stat || rule.unfixed > 0) {
      matched.push_back(fmt::format("{}: {} in {}", rule.id, counts_text(rule.edits, rule.unfixed),
                                    counted(rule.files, "file")));
    }
  }

  std::string text;
  append_lines(text, matched, options.complete);
  append_lines(text, idle, options.complete);
  text += skipped_files(plan, options.complete);
  for (const plan::Notice& notice : plan.notices) {
    text += "note: " + printable(notice_text(notice, options.complete)) + '\n';
  }
  std::vector<std::string> of_paths;
  if (const auto moved = std::ranges::count_if(plan.changes, &plan::Change::moves))
    of_paths.push_back(fmt::format("{} {}", moved, options.was_written ? "moved" : "to move"));
  if (const auto created = std::ranges::count_if(plan.changes, &plan::Change::is_new))
    of_paths.push_back(fmt::format("{} new", created));
  const std::string moves = of_paths.empty() ? "" : " (" + join(of_paths, ", ") + ")";
  return text + fmt::format("{} scanned: {}, {} {}{}\n", counted(plan.files_scanned, "file"),
                            counts_text(plan.edit_count(), plan.unfixed_count()),
                            counted(plan.changes.size(), "file"),
                            options.was_written ? "changed" : "to change", moves);
}

}  // namespace rewright::report
