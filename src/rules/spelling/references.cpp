#include "rules/spelling/references.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::spelling {
namespace {

/// The text on either side of a word.
struct Sides {
  std::string_view before;
  std::string_view after;

  /// Only as far as the nearest `separator` on each side.
  Sides within(std::string_view separator) const {
    const size_t last = before.rfind(separator);
    return {last == before.npos ? before : before.substr(last + separator.size()),
            after.substr(0, after.find(separator))};
  }

  bool is_between(std::string_view open, std::string_view close) const {
    const size_t opener = before.rfind(open);
    return opener != before.npos && before.find(close, opener) == before.npos &&
           after.find(close) != after.npos;
  }
};

/// The word's paragraph, cut short so that a huge one stays linear.
Sides paragraph_around(std::string_view text, Span word) {
  constexpr size_t reach = 300;
  const size_t size = std::min(word.begin, reach);
  return Sides{text.substr(word.begin - size, size), text.substr(word.end, reach)}.within("\n\n");
}

std::string_view without_margin(std::string_view line) {
  return line.substr(skip_while(line, 0, [](char c) { return is_one_of(c, " \t#*/!"); }));
}

/// Whether a Markdown destination that starts with `start` goes on after it.
bool is_open_destination(std::string_view start) {
  if (start.starts_with('<')) return !is_one_of('>', start);
  return std::none_of(start.begin(), start.end(), is_space) &&
         std::count(start.begin(), start.end(), '(') >= std::count(start.begin(), start.end(), ')');
}

/// The part before the word of the destination in `[text](here)` or `[label]: here`.
std::optional<std::string_view> markdown_destination(Sides line) {
  if (const size_t mark = line.before.rfind("]("); mark != line.before.npos) {
    const std::string_view start = trim_left(line.before.substr(mark + 2));
    if (is_open_destination(start)) return start;
  }
  const std::string_view words = without_margin(line.before);
  const size_t mark = words.find("]:");
  if (!words.starts_with('[') || words.starts_with("[^") || mark == words.npos) return std::nullopt;
  const std::string_view start = trim_left(words.substr(mark + 2));
  // Only a title can follow the destination. Anything else makes the line a sentence.
  const std::string_view rest =
      trim_left(line.after.substr(skip_while(line.after, 0, [](char c) { return !is_space(c); })));
  const bool ends_there = start.starts_with('<') || rest.empty() || is_one_of(rest[0], "\"'(");
  if (ends_there && is_open_destination(start)) return start;
  return std::nullopt;
}

Standing standing_in_tool_comment(Sides line) {
  const std::string_view words = trim_left(line.before);
  if (words.starts_with("#!/") || words.starts_with("#! /") || words.starts_with("//go:embed ")) {
    return Standing::address;
  }
  for (const std::string_view start : {"//go:", "// +build ", "//export ", "//nolint:", "#cgo "}) {
    if (words.starts_with(start)) return Standing::name;
  }
  return Standing::word;
}

Standing standing_in_directive(Sides line) {
  std::string_view words = without_margin(line.before);
  if (words.starts_with(':')) {
    const std::string_view option = words.substr(1, words.find(": ") - 1);
    if (is_among(option, "target file")) return Standing::address;
    return is_among(option, "name members exclude-members module pyobject functions identifiers")
               ? Standing::name
               : Standing::word;
  }
  if (!words.starts_with(".. ")) return Standing::word;
  words = trim_left(words.substr(2));
  if (words.starts_with('_')) {
    return words.find(": ") == words.npos ? Standing::name : Standing::address;
  }
  const size_t colons = words.find("::");
  if (colons == words.npos) return words.starts_with('|') ? Standing::name : Standing::word;
  const std::string_view head = words.substr(0, colons);
  const std::string_view name = head.substr(head.rfind(' ') + 1);
  if (is_among(name, "include literalinclude image figure kernel-doc kernel-figure")) {
    return Standing::address;
  }
  constexpr std::string_view open_with_prose =
      "admonition attention caution centered contents csv-table danger deprecated error flat-table "
      "hint important list-table note replace rubric seealso sidebar table tip todo topic "
      "versionadded versionchanged warning";
  return is_among(ascii_lowercase(name), open_with_prose) ? Standing::word : Standing::name;
}

/// The rest of the reStructuredText link that the word is in, with its closing backtick.
std::string_view rest_of_rst_link(Sides paragraph) {
  const std::string_view after = paragraph.after;
  const size_t close = after.find("`_");
  const bool is_link = close != after.npos && close == after.find('`') &&
                       !is_one_of(byte_at(after, close - 1), " \n(") &&
                       is_one_of('`', paragraph.before);
  return is_link ? after.substr(0, close + 1) : "";
}

Standing standing_in_rst_link(Sides paragraph) {
  const std::string_view before = paragraph.before;
  const std::string_view rest = rest_of_rst_link(paragraph);
  if (rest.ends_with(">`")) {
    if (is_one_of('<', rest)) return Standing::word;
    return rest.ends_with("_>`") ? Standing::name : Standing::address;
  }
  const size_t open = before.rfind('`');
  const bool is_inline_target = open != before.npos && byte_at(before, open - 1) == '_' &&
                                !is_name_byte(byte_at(before, open - 2));
  return !rest.empty() || is_inline_target ? Standing::name : Standing::word;
}

bool is_in_javascript_import(Sides paragraph, std::string_view path) {
  if (path.ends_with(".mdx") && paragraph.before.starts_with("export ")) return true;
  if (!paragraph.before.starts_with("import ")) return false;
  const size_t from = paragraph.after.find(" from ");
  return path.ends_with(".mdx") ||
         (from != paragraph.after.npos && is_one_of(byte_at(paragraph.after, from + 6), "'\""));
}

/// The entries of the directives that list pages or names, one a line.
std::vector<Span> find_contents_entries(std::string_view text) {
  std::vector<Span> entries;
  size_t open_indent = text.npos;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = line_end(text, begin);
    const size_t first = skip_while(text, begin, is_blank);
    if (first == end) continue;
    const std::string_view words = trim_right(Span{first, end}.of(text));
    if (first - begin > open_indent) {
      if (!words.starts_with(':')) entries.push_back({first, end});
    } else if (words == ".. toctree::" || words == ".. autosummary::") {
      open_indent = first - begin;
    } else {
      open_indent = text.npos;
    }
  }
  return entries;
}

}  // namespace

Standing References::standing_of(Span letters) {
  const Sides paragraph = paragraph_around(text_, letters);
  const Sides line = paragraph.within("\n");
  if (const std::optional<std::string_view> start = markdown_destination(line)) {
    return start->starts_with('#') ? Standing::name : Standing::address;
  }
  if (const Standing standing = standing_in_tool_comment(line); standing != Standing::word) {
    return standing;
  }
  if (paragraph.is_between("{{", "}}") || paragraph.is_between("{%", "%}")) return Standing::name;
  if (document_.format() == syntax::Format::markdown) {
    return is_in_javascript_import(paragraph, document_.path()) ? Standing::name : Standing::word;
  }
  if (const Standing standing = standing_in_directive(line); standing != Standing::word) {
    return standing;
  }
  if (document_.is_in("rst")) {
    // An entry may have a title, as in "A title <page>".
    const bool is_title = is_one_of('<', line.after);
    if (!is_title && is_in_table_of_contents(letters)) return Standing::address;
    const size_t bar = line.before.rfind('|');
    const size_t close = line.after.find('|');
    const bool is_substitution = bar != line.before.npos && close != line.after.npos &&
                                 !is_blank(byte_at(line.before, bar + 1)) &&
                                 !is_blank(byte_at(line.after, close - 1));
    if (is_substitution) return Standing::name;
  }
  return standing_in_rst_link(paragraph);
}

bool References::is_in_table_of_contents(Span letters) {
  if (!contents_entries_) contents_entries_ = find_contents_entries(text_);
  const auto entry = std::partition_point(contents_entries_->begin(), contents_entries_->end(),
                                          [&](Span span) { return span.end <= letters.begin; });
  return entry != contents_entries_->end() && entry->contains(letters);
}

bool is_in_rst_link_name(std::string_view text, Span letters) {
  return (byte_at(text, letters.end) == '_' && !is_name_byte(byte_at(text, letters.end + 1))) ||
         standing_in_rst_link(paragraph_around(text, letters)) == Standing::name;
}

bool is_in_rst_link(std::string_view text, Span letters) {
  return !rest_of_rst_link(paragraph_around(text, letters)).empty();
}

}  // namespace rewright::rules::spelling
