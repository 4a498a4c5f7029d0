#include "discover/learn/patch.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A name as git and diff write it: in C's quotes, or plain up to a tab.
std::string unquoted(std::string_view field) {
  if (!field.starts_with('"')) return std::string(field.substr(0, field.find('\t')));
  constexpr std::string_view letters = "abfnrtv";
  constexpr std::string_view controls = "\a\b\f\n\r\t\v";
  std::string name;
  for (size_t at = 1; at < field.size() && field[at] != '"'; ++at) {
    if (field[at] != '\\' || at + 1 == field.size()) {
      name += field[at];
    } else if (const std::string_view digits = field.substr(++at, 3); is_digit(digits[0])) {
      unsigned byte = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8);
      name += static_cast<char>(byte);
      at += 2;
    } else {
      const size_t letter = letters.find(field[at]);
      name += letter == std::string_view::npos ? field[at] : controls[letter];
    }
  }
  return name;
}

std::string without_side(std::string path) {
  const bool has_side = byte_at(path, 1) == '/' && is_one_of(path[0], "abciow12");
  return has_side ? path.substr(2) : std::move(path);
}

/// As `git log` and `git format-patch` write it.
bool starts_commit(std::string_view line) {
  const size_t hash = line.starts_with("commit ") ? 7 : line.starts_with("From ") ? 5 : line.size();
  return skip_while(line, hash, [](char c) { return is_digit(c) || is_one_of(c, "abcdef"); }) >=
         hash + 7;
}

struct LineRange {
  size_t first = 0;
  size_t count = 1;
};

/// Takes `sign` and then `3,4` or `3` from the start of `text`.
std::optional<LineRange> take_range(std::string_view& text, std::string_view sign) {
  const auto take_number = [&](std::string_view before, size_t& number) {
    if (!text.starts_with(before)) return false;
    const auto read =
        std::from_chars(text.data() + before.size(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<size_t>(read.ptr - text.data()));
    return read.ec == std::errc();
  };
  LineRange range;
  if (!take_number(sign, range.first)) return std::nullopt;
  if (text.starts_with(',') && !take_number(",", range.count)) return std::nullopt;
  return range;
}

class PatchReader {
 public:
  PatchReader(std::string_view name, std::string_view diff)
      : name_(name), lines_(bare_lines(diff)) {}

  std::vector<FilePatch> read() {
    while (next_ < lines_.size()) {
      const std::string_view line = lines_[next_++];
      const size_t known = files_.size();
      if (starts_commit(line)) {
        ++commits_;
        is_log_ |= line.starts_with("commit ");
      } else if (line.starts_with("diff --git ")) {
        read_git_header(line.substr(11));
      } else if (line.starts_with("diff --cc ")) {
        files_.push_back({unquoted(line.substr(10)), {}, FilePatch::Kind::merged});
        skip_merge();
      } else if (line.starts_with("--- ") && peek().starts_with("+++ ")) {
        --next_;
        files_.emplace_back();
        read_names_and_hunks();
      } else if (line.starts_with("Binary files ") && line.ends_with(" differ")) {
        const std::string_view names = line.substr(13, line.size() - 20);
        files_.push_back({without_side(unquoted(names.substr(0, names.find(" and ")))),
                          {},
                          FilePatch::Kind::binary});
      }
      if (files_.size() > known) files_.back().commit = commits_;
    }
    put_oldest_first();
    return std::move(files_);
  }

 private:
  /// `git log` starts with the newest unless it is told otherwise, which shows where one commit
  /// edits what another wrote.
  void put_oldest_first() {
    bool is_reversed = is_log_;
    std::map<std::string_view, const FilePatch*> last;
    size_t repeats = 0;
    for (FilePatch& file : files_) {
      file.commit += repeats;
      const FilePatch* above = std::exchange(last[file.path], &file);
      if (above == nullptr || file.old_blob.empty()) continue;
      if (above->commit == file.commit) ++repeats, ++file.commit;
      if (above->new_blob == file.old_blob) is_reversed = false;
      if (above->old_blob == file.new_blob) is_reversed = true;
    }
    if (!is_reversed) return;
    for (FilePatch& file : files_) file.commit = commits_ + repeats - file.commit;
    std::ranges::stable_sort(files_, {}, &FilePatch::commit);
  }

  std::string_view peek(size_t ahead = 0) const {
    return next_ + ahead < lines_.size() ? lines_[next_ + ahead] : std::string_view();
  }

  void skip_merge() {
    while (next_ < lines_.size() && !peek().starts_with("diff ")) ++next_;
  }

  void read_git_header(std::string_view names) {
    FilePatch& file = files_.emplace_back();
    // Both names are the same, unless later lines give them one by one.
    file.path = without_side(unquoted(names.substr(std::min(names.size(), names.size() / 2 + 1))));
    for (; next_ < lines_.size() && read_git_field(peek(), file); ++next_) {
    }
    if (peek().starts_with("--- ") && peek(1).starts_with("+++ ")) read_names_and_hunks();
  }

  static bool read_git_field(std::string_view line, FilePatch& file) {
    if (line.starts_with("rename from ")) {
      file.moved_from = unquoted(line.substr(12));
    } else if (line.starts_with("rename to ")) {
      file.path = unquoted(line.substr(10));
    } else if (line.starts_with("copy to ")) {
      file = {unquoted(line.substr(8)), {}, FilePatch::Kind::added};
    } else if (line.starts_with("new file mode ")) {
      file.kind = FilePatch::Kind::added;
    } else if (line.starts_with("deleted file mode ")) {
      file.kind = FilePatch::Kind::deleted;
    } else if (line.starts_with("Binary files ") || line == "GIT binary patch") {
      if (file.kind == FilePatch::Kind::edited) file.kind = FilePatch::Kind::binary;
    } else if (line.starts_with("index ")) {
      const std::vector<std::string_view> blobs = split(split(line, ' ')[1], '.');
      file.old_blob = blobs.front();
      file.new_blob = blobs.back();
      if (line.ends_with(" 120000") || line.ends_with(" 160000"))
        file.kind = FilePatch::Kind::not_a_file;
    } else {
      return line.starts_with("old mode ") || line.starts_with("new mode ") ||
             line.starts_with("copy from ") || line.starts_with("similarity index ") ||
             line.starts_with("dissimilarity index ");
    }
    return true;
  }

  void read_names_and_hunks() {
    FilePatch& file = files_.back();
    const std::string old_name = unquoted(peek().substr(4));
    const std::string new_name = unquoted(peek(1).substr(4));
    // `diff -N` shows a missing file by its date, the start of 1970 in the local time zone.
    const auto is_missing = [](const std::string& name, std::string_view line) {
      return name == "/dev/null" || line.find("\t1970-01-01 ") != line.npos ||
             line.find("\t1969-12-31 ") != line.npos;
    };
    if (is_missing(old_name, peek()) && peek(2).starts_with("@@ -0,0")) {
      file.kind = FilePatch::Kind::added;
    }
    if (is_missing(new_name, peek(1)) && peek(2).ends_with("+0,0 @@")) {
      file.kind = FilePatch::Kind::deleted;
    }
    // Of `a.py` and `a.py.new`, the shorter is the one that tells the language.
    const bool has_old_name =
        new_name == "/dev/null" || new_name == "-" || new_name.starts_with(old_name + ".");
    if (file.moved_from.empty()) file.path = without_side(has_old_name ? old_name : new_name);
    next_ += 2;
    if (next_ == lines_.size()) fail_at(next_, "the diff ends before this file's first hunk");
    while (peek().starts_with("@@ ")) file.hunks.push_back(read_hunk());
  }

  Hunk read_hunk() {
    std::string_view header = lines_[next_++];
    const size_t header_line = next_;
    std::optional<LineRange> old_side = take_range(header, "@@ -");
    std::optional<LineRange> new_side = take_range(header, " +");
    if (!old_side || !new_side) fail_at(header_line, "this hunk's header cannot be read");

    // A hunk without old lines names the line before it.
    Hunk hunk{std::max<size_t>(old_side->first + (old_side->count == 0 ? 1 : 0), 1)};
    while (old_side->count > 0 || new_side->count > 0) {
      if (next_ == lines_.size()) fail_at(header_line, "the diff ends inside this hunk");
      std::string_view line = lines_[next_++];
      if (line.starts_with('\\')) continue;
      // Mailers and editors drop the space of an empty line.
      const char sign = line.empty() ? ' ' : line[0];
      if (!is_one_of(sign, " -+") || (sign != '+' && old_side->count-- == 0) ||
          (sign != '-' && new_side->count-- == 0)) {
        fail_at(next_, "this line does not fit the counts in its hunk's header");
      }
      line.remove_prefix(line.empty() ? 0 : 1);
      if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
      if (line.ends_with('\r')) line.remove_suffix(1);
      hunk.lines.push_back({sign, line});
    }
    if (peek().starts_with('\\')) ++next_;
    return hunk;
  }

  [[noreturn]] void fail_at(size_t line, std::string_view problem) const {
    fail("{}:{}: {}\n  help: give the diff whole, as `git diff` or `diff -u` wrote it", name_, line,
         problem);
  }

  std::string_view name_;
  std::vector<std::string_view> lines_;
  size_t next_ = 0;
  size_t commits_ = 0;
  bool is_log_ = false;
  std::vector<FilePatch> files_;
};

}  // namespace

std::vector<std::string_view> bare_lines(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::string_view> lines = split_lines(text);
  for (std::string_view& line : lines) line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  return lines;
}

std::vector<FilePatch> read_patch(std::string_view name, std::string_view diff) {
  if (trim(diff).empty()) {
    fail(
        "{} is empty\n  help: make a few of the edits by hand, then run `git diff | rewright "
        "learn` (`git diff HEAD` if they are staged)",
        name);
  }

  std::vector<FilePatch> files = PatchReader(name, diff).read();
  if (files.empty()) {
    fail("{} is not a unified diff\n  help: {}", name,
         diff.find("\x1b[") == std::string_view::npos
             ? "give the output of `git diff`, `git show` or `diff -u`"
             : "it holds colours, so make it again with --no-color");
  }
  return files;
}

}  // namespace rewright::discover::learning
