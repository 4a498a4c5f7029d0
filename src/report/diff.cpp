#include "rewright/report/diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "rewright/report/hunks.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/tree/parallel.h"

namespace rewright::report {
namespace {

/// In C's quotes where git or patch would misread it plain.
std::string patch_name(const std::string& name) {
  const bool is_printable = printable(name) == name;
  if (is_printable && name.find_first_of(" \t\"\\") == std::string::npos) return name;
  std::string quoted = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool is_plain = is_ascii(c) ? c >= ' ' && c <= '~' : is_printable;
    quoted += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return quoted + '"';
}

/// The part of a patch for one change.
class FilePatch {
 public:
  FilePatch(const plan::Change& change, const DiffOptions& options, tree::Reader& reader)
      : options_(options) {
    const std::string from = join_path(options.path_prefix, change.path);
    const std::string to = join_path(options.path_prefix, change.new_path);
    // A patch has no way to speak of an empty directory.
    if (change.kind == tree::Kind::directory) return;
    if (change.kind == tree::Kind::symlink) {
      add_symlink(from, change.old_target, '-');
      add_symlink(to, change.new_target, '+');
      return;
    }
    add_git_line(from, to);
    if (change.moves()) {
      text += fmt::format("rename from {}\nrename to {}\n", patch_name(from), patch_name(to));
    }
    if (change.edits.empty()) return;
    text += fmt::format("--- {}\n+++ {}\n", patch_name("a/" + from), patch_name("b/" + to));
    const std::string_view original = plan::read_original(change, reader);
    for (const Hunk& hunk : make_hunks(original, change.edits, options.context)) {
      add_hunk(original, hunk);
    }
  }

  std::string text;

 private:
  void add_git_line(const std::string& from, const std::string& to) {
    text += fmt::format("diff --git {} {}\n", patch_name("a/" + from), patch_name("b/" + to));
  }

  /// A symlink is deleted and made anew, the one form that both git and patch take.
  void add_symlink(const std::string& path, const std::string& target, char sign) {
    add_git_line(path, path);
    const size_t lines = count_lines(target);
    text += sign == '-' ? fmt::format(
                              "deleted file mode 120000\n--- {}\n+++ /dev/null\n"
                              "@@ -1,{} +0,0 @@\n",
                              patch_name("a/" + path), lines)
                        : fmt::format(
                              "new file mode 120000\n--- /dev/null\n+++ {}\n"
                              "@@ -0,0 +1,{} @@\n",
                              patch_name("b/" + path), lines);
    add_lines(sign, target);
  }

  void add_hunk(std::string_view original, const Hunk& hunk) {
    const auto range = [](size_t start, size_t count) {
      return count == 1 ? std::to_string(start) : fmt::format("{},{}", start, count);
    };
    text += fmt::format("@@ -{} +{} @@\n", range(hunk.old_start, hunk.old_count),
                        range(hunk.new_start, hunk.new_count));
    size_t shown = hunk.old_lines.begin;
    for (const Block& block : hunk.blocks) {
      add_lines(' ', Span{shown, block.old_lines.begin}.of(original));
      add_lines('-', block.old_lines.of(original));
      add_lines('+', block.new_lines);
      shown = block.old_lines.end;
    }
    add_lines(' ', Span{shown, hunk.old_lines.end}.of(original));
  }

  void add_lines(char sign, std::string_view lines) {
    for (size_t begin = 0; begin < lines.size();) {
      const size_t end = line_end(lines, begin);
      std::string_view line = Span{begin, end}.of(lines);
      text += sign;
      if (options_.for_terminal) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        text += printable(line);
      } else {
        text += line;
      }
      text += end < lines.size() ? "\n" : "\n\\ No newline at end of file\n";
      begin = end + 1;
    }
  }

  const DiffOptions& options_;
};

}  // namespace

void write_diff(const plan::Plan& plan, const tree::Tree& tree, const DiffOptions& options,
                const Sink& sink) {
  // Threads share the work batch by batch, so that the whole patch is never in memory.
  constexpr size_t bytes_per_batch = size_t{16} << 20;
  std::vector<std::unique_ptr<tree::Reader>> readers(options.threads);
  for (size_t first = 0; first < plan.changes.size();) {
    size_t count = 0;
    for (size_t bytes = 0; first + count < plan.changes.size() && bytes < bytes_per_batch;
         ++count) {
      bytes += plan.changes[first + count].before.size;
    }
    std::vector<std::string> patches(count);
    tree::parallel_for(count, options.threads, [&](size_t index, unsigned worker) {
      if (!readers[worker]) readers[worker] = tree.reader();
      patches[index] = FilePatch(plan.changes[first + index], options, *readers[worker]).text;
    });
    for (const std::string& patch : patches) sink(patch);
    first += count;
  }
}

}  // namespace rewright::report
