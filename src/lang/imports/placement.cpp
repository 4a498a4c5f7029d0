// Where a new import goes, and what goes with an old one.

#include <algorithm>
#include <span>

#include "lang/imports/list_edits.h"
#include "rewright/lang/file_imports.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::lang {
namespace {

/// An import on lines of its own.
struct Entry {
  Span span;
  size_t next_line = 0;
  ImportOrder order;
  size_t group = 0;
};

/// Before or after one entry.
struct Slot {
  const Entry* entry = nullptr;
  bool is_after = true;
  bool starts_group = false;
};

size_t common_size(std::string_view a, std::string_view b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

/// How many whole parts of two paths are the same, as `a` and `b` are in `a.b.c` and `a.b.d`.
size_t common_parts(std::string_view a, std::string_view b) {
  const size_t size = common_size(a, b);
  const bool ends_part = !is_name_byte(byte_at(a, size)) && !is_name_byte(byte_at(b, size));
  return std::ranges::count_if(a.substr(0, size), [](char c) { return is_one_of(c, "./:"); }) +
         (size > 0 && ends_part ? 1 : 0);
}

std::optional<Slot> sorted_slot(const std::vector<const Entry*>& group, const ImportOrder& order) {
  for (size_t style = 0; style < order.keys.size(); ++style) {
    const auto key_of = [&](const Entry* entry) -> const std::string& {
      return entry->order.keys[style];
    };
    if (!std::ranges::is_sorted(group, {}, key_of)) continue;
    const auto next = std::ranges::upper_bound(group, order.keys[style], {}, key_of);
    return next == group.begin() ? Slot{*next, false} : Slot{next[-1]};
  }
  return std::nullopt;
}

/// In the group of the entry of its own kind that is most like it.
std::optional<Slot> slot_in_group(const std::vector<Entry>& entries, const ImportOrder& order,
                                  bool sorts_all_kinds) {
  const Entry* nearest = nullptr;
  const auto likeness = [&](const Entry& entry) {
    return common_parts(entry.order.keys[1], order.keys[1]);
  };
  for (const Entry& entry : entries) {
    if (entry.order.rank != order.rank) continue;
    if (nearest == nullptr || likeness(entry) > likeness(*nearest)) nearest = &entry;
  }
  if (nearest == nullptr) return std::nullopt;
  std::vector<const Entry*> group;
  for (const Entry& entry : entries) {
    if (entry.group != nearest->group) continue;
    if (sorts_all_kinds || entry.order.rank == order.rank) group.push_back(&entry);
  }
  return sorted_slot(group, order).value_or(Slot{group.back()});
}

/// Before the first entry of a later kind, or else last.
Slot slot_of_new_kind(const std::vector<Entry>& entries, const ImportOrder& order, bool is_apart,
                      bool keeps_groups_whole) {
  auto later = std::ranges::find_if(
      entries, [&](const Entry& entry) { return entry.order.rank > order.rank; });
  const auto mixes = [](const Entry& a, const Entry& b) {
    return a.group == b.group && a.order.rank != b.order.rank;
  };
  const bool starts_group =
      keeps_groups_whole ||
      (is_apart && std::ranges::adjacent_find(entries, mixes) == entries.end());
  return later == entries.begin() ? Slot{&*later, false, starts_group}
                                  : Slot{&later[-1], true, starts_group};
}

}  // namespace

bool FileImports::can_stand_beside(const ImportLine& line, size_t place) const {
  return line.is_anchor && line.span.end <= place && line.scope == home_of(place);
}

EditSet FileImports::add_among(const std::vector<size_t>& anchors, const Imported& wanted,
                               const std::string& text) const {
  const bool is_strict = grouping() == Grouping::sorted;
  std::vector<Entry> entries;
  for (const size_t index : anchors) {
    const ImportLine& line = lines_[index];
    const std::optional<size_t> next_line = end_of_own_line(document_, line.span.end);
    const bool has_items = line.first_item < items_.size() && items_[line.first_item].line == index;
    if (!has_items || !next_line || !is_first_on_line(text_, line.span.begin)) continue;
    const size_t top = is_strict ? line_begin(text_, line.span.begin)
                                 : start_with_comments(document_, line.span.begin);
    const size_t group =
        entries.empty() ? 0 : entries.back().group + (entries.back().next_line < top ? 1 : 0);
    entries.push_back({line.span, *next_line, order_of(items_[line.first_item]), group});
  }
  if (entries.empty()) return {};

  const ImportOrder order = order_of(wanted);
  const Slot slot =
      slot_in_group(entries, order, is_strict)
          .value_or(slot_of_new_kind(entries, order, grouping() != Grouping::together, is_strict));
  const std::string line = indent_at(text_, slot.entry->span.begin) + text;
  const std::string gap = slot.starts_group ? "\n" : "";
  if (slot.is_after) {
    const size_t at = slot.entry->next_line;
    return one_edit({at, at}, text_[at - 1] == '\n' ? gap + line + "\n" : "\n" + gap + line);
  }
  size_t at = start_with_comments(document_, slot.entry->span.begin);
  // A comment at the very top is the file's, unless it is about the next line.
  const std::string_view comments = Span{at, slot.entry->span.begin}.of(text_);
  const bool is_files = at == 0 && comments.find("next-line") == comments.npos &&
                        comments.find("@ts-") == comments.npos;
  if (is_files || (is_strict && !is_one_of(byte_at(text_, at - 2), "\n("))) {
    at = line_begin(text_, slot.entry->span.begin);
  }
  return one_edit({at, at}, line + "\n" + gap);
}

EditSet FileImports::add_first(const std::string& statement, size_t place) const {
  const size_t code = start_of_code(place);
  if (code < text_.size() && !is_first_on_line(text_, code)) {
    return one_edit({code, code}, statement + (statement.ends_with(';') ? " " : "; "));
  }
  const size_t start = std::min(context_.start, code);
  const size_t top = std::max(start_with_comments(document_, code), start);
  const size_t header_end = std::max(skip_back_while(text_, top, is_space), start);
  const bool has_header = header_end > start;
  size_t at = has_header ? std::min(line_end(text_, header_end) + 1, text_.size()) : start;
  size_t blank_lines = at < top ? count_line_feeds(Span{at, top}.of(text_)) : 0;
  const size_t gap = code < text_.size() ? gap_before(code) : 0;
  std::string lines = indent_at(text_, code) + statement + "\n";
  if (has_header && text_[header_end - 1] != '{') {
    if (blank_lines > gap) {
      at = line_end(text_, at) + 1;
      --blank_lines;
    } else {
      lines.insert(0, "\n");
    }
  }
  return one_edit({at, at}, lines.append(gap - std::min(gap, blank_lines), '\n'));
}

EditSet FileImports::add(const Imported& wanted, size_t place) const {
  if (EditSet joined = join(wanted, place); !joined.empty()) return joined;
  std::vector<size_t> anchors;
  for (size_t index = 0; index < lines_.size(); ++index) {
    if (can_stand_beside(lines_[index], place)) anchors.push_back(index);
  }
  const std::string statement = spell(wanted);
  const EditSet edits = add_among(anchors, wanted, statement);
  return edits.empty() ? add_first(statement, place) : edits;
}

EditSet FileImports::exchange(const Imported& wanted, size_t place) const {
  if (items_.size() != 1 || lines_.size() != 1 || !can_stand_beside(lines_[0], place)) return {};
  const Span old = lines_[0].declaration;
  if (is_one_of('\n', old.of(text_)) || !is_one_of(byte_at(text_, old.end), "\n")) return {};
  // Two edits, so that the check of imports does not take the new one for the old one's heir.
  EditSet edits = one_edit({old.begin, old.begin}, spell(wanted));
  edits.add(old, "");
  return edits;
}

EditSet FileImports::remove(const Imported& item) const {
  Span element = item.span;
  for (size_t list = item.list; list != no_list; list = lists_[list].parent) {
    const std::vector<Span>& elements = lists_[list].elements;
    if (elements.size() > 1) return remove_name(document_, elements, element);
    element = lists_[list].span;
  }
  const ImportLine& line = lines_[item.line];
  const bool is_alone = std::ranges::count(lines_, line.declaration, &ImportLine::declaration) == 1;
  return remove_statement(document_, is_alone ? line.declaration : line.span);
}

}  // namespace rewright::lang
