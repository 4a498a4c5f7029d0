#include "rewright/report/diff.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/changed_words.h"
#include "rewright/report/hunks.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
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

/// Writes hunks and their lines.
class HunkWriter {
 public:
  HunkWriter(std::string& text, const DiffOptions& options) : text_(text), options_(options) {}

  void add_hunks(std::string_view original, const EditSet& edits) {
    if (options_.style.has_color) words_ = changed_words(original, edits);
    for (const Hunk& hunk : make_hunks(original, edits, options_.context)) add_hunk(original, hunk);
  }

 private:
  void add_range_line(std::string_view old_range, std::string_view new_range) {
    text_ += options_.style.paint(ink::place, fmt::format("@@ -{} +{} @@", old_range, new_range));
    text_ += '\n';
  }

  /// `offset` is where the lines stand in the old or the new file.
  void add_lines(char sign, std::string_view lines, size_t offset = 0) {
    for (size_t begin = 0; begin < lines.size();) {
      const size_t end = line_end(lines, begin);
      const std::string_view line = Span{begin, end}.of(lines);
      if (options_.style.for_person) {
        add_shown_line(sign, line, offset + begin);
      } else {
        text_ += sign;
        text_ += line;
      }
      text_ += end < lines.size() ? "\n" : "\n\\ No newline at end of file\n";
      begin = end + 1;
    }
  }

  void add_hunk(std::string_view original, const Hunk& hunk) {
    const auto range = [](size_t start, size_t count) {
      return count == 1 ? std::to_string(start) : fmt::format("{},{}", start, count);
    };
    add_range_line(range(hunk.old_start, hunk.old_count), range(hunk.new_start, hunk.new_count));
    size_t shown = hunk.old_lines.begin;
    for (const Block& block : hunk.blocks) {
      add_lines(' ', Span{shown, block.old_lines.begin}.of(original));
      add_lines('-', block.old_lines.of(original), block.old_lines.begin);
      add_lines('+', block.new_lines, block.old_lines.begin + growth_);
      growth_ += block.new_lines.size() - block.old_lines.size();
      shown = block.old_lines.end;
    }
    add_lines(' ', Span{shown, hunk.old_lines.end}.of(original));
  }

  void add_shown_line(char sign, std::string_view line, size_t offset) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::string shown(1, sign);
    size_t done = 0;
    const std::vector<Span>& words = sign == '-' ? words_.before : words_.after;
    for (auto word = std::ranges::upper_bound(words, offset, {}, &Span::end);
         sign != ' ' && word != words.end() && word->begin < offset + line.size(); ++word) {
      if (word->empty()) continue;
      const Span inside{std::max(word->begin, offset) - offset,
                        std::min(word->end - offset, line.size())};
      shown += printable(Span{done, inside.begin}.of(line));
      shown += "\x1b[7m" + printable(inside.of(line)) + "\x1b[27m";
      done = inside.end;
    }
    shown += printable(line.substr(done));
    const std::string_view color = sign == '-' ? ink::removed : ink::added;
    text_ += options_.style.paint(sign == ' ' ? ink::none : color, shown);
  }

  std::string& text_;
  const DiffOptions& options_;
  ChangedWords words_;
  size_t growth_ = 0;  ///< Of the file so far. It wraps around when the file shrinks.
};

/// The part of a patch for one change.
class FilePatch {
 public:
  FilePatch(const plan::Change& change, const DiffOptions& options, tree::Reader& reader)
      : options_(options) {
    const std::string from = join_path(options.path_prefix, change.path);
    const std::string to = join_path(options.path_prefix, change.new_path);
    // A patch has no way to speak of an empty directory.
    if (change.kind == tree::Kind::directory) return;
    const bool is_symlink = change.kind == tree::Kind::symlink;
    add_git_line(from, to);
    if (is_symlink) {
      // GNU patch takes a path for a regular file unless it is told the mode.
      add_heading("old mode 120000");
      add_heading("new mode 120000");
    }
    if (change.is_new) add_heading("new file mode 100644");
    if (change.moves()) {
      add_heading("rename from " + patch_name(from));
      add_heading("rename to " + patch_name(to));
    }
    if (change.edits.empty() && change.old_target == change.new_target) return;
    add_heading("--- " + (change.is_new ? "/dev/null" : patch_name("a/" + from)));
    add_heading("+++ " + patch_name("b/" + to));
    if (is_symlink) {
      EditSet retarget;
      retarget.add({0, change.old_target.size()}, change.new_target);
      HunkWriter(text, options).add_hunks(change.old_target, retarget);
    } else {
      HunkWriter(text, options).add_hunks(plan::read_original(change, reader), change.edits);
    }
  }

  std::string text;

 private:
  void add_heading(const std::string& line) {
    text += options_.style.paint(ink::heading, line) + '\n';
  }

  void add_git_line(const std::string& from, const std::string& to) {
    add_heading(fmt::format("diff --git {} {}", patch_name("a/" + from), patch_name("b/" + to)));
  }

  const DiffOptions& options_;
};

}  // namespace

std::string hunks_text(std::string_view original, const EditSet& edits,
                       const DiffOptions& options) {
  std::string text;
  HunkWriter(text, options).add_hunks(original, edits);
  return text;
}

void write_diff(const plan::Plan& plan, const tree::Tree& tree, const DiffOptions& options,
                const Sink& sink) {
  // Threads share the work batch by batch, so that the whole patch is never in memory.
  constexpr size_t bytes_per_batch = size_t{16} << 20;
  tree::WorkerReaders readers(tree, options.threads);
  for (size_t first = 0; first < plan.changes.size();) {
    size_t count = 0;
    for (size_t bytes = 0; first + count < plan.changes.size() && bytes < bytes_per_batch;
         ++count) {
      bytes += plan.changes[first + count].before.size;
    }
    std::vector<std::string> patches(count);
    tree::parallel_for(count, options.threads, [&](size_t index, unsigned worker) {
      const plan::Change& change = plan.changes[first + index];
      patches[index] = working_on(
          change.path, [&] { return FilePatch(change, options, readers.of(worker)).text; });
    });
    for (const std::string& patch : patches) sink(patch);
    first += count;
  }
}

}  // namespace rewright::report
