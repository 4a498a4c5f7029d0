#include "rewright/lang/sorted_lists.h"

#include <algorithm>
#include <numeric>

#include "lang/imports/import_editor.h"
#include "lang/imports/list_edits.h"
#include "rewright/lang/module_system.h"
#include "rewright/links/mentions.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::lang {
namespace {

/// Separators belong to the place and not to the entry, as the last may have none.
struct ListEntry {
  Span span;
  Span comments_above;
  Span comment_after;
  std::vector<std::string> keys;  ///< What it sorts by, in each usual style.
};

using EntryList = std::vector<ListEntry>;

ListEntry entry_at(const syntax::Document& document, Span span) {
  const std::string_view text = document.text();
  const std::string written(span.of(text));
  ListEntry entry{
      span, {span.begin, span.begin}, {span.end, span.end}, {written, ascii_lowercase(written)}};
  const size_t next = skip_while(text, span.end, is_blank);
  const size_t end = is_one_of(byte_at(text, next), ",\\") ? next + 1 : span.end;
  if (!is_first_on_line(text, span.begin) &&
      byte_at(text, line_begin(text, span.begin) - 2) != '\\')
    return entry;
  if (!end_of_own_line(document, end)) return entry;
  const size_t line = line_begin(text, span.begin);
  const size_t top = start_with_comments(document, span.begin);
  // A comment at the very top is the file's.
  entry.comments_above = {top == 0 ? line : top, line};
  entry.comment_after = {end, line_end(text, end)};
  return entry;
}

bool has_own_line(const ListEntry& entry, std::string_view text) {
  return is_one_of(byte_at(text, entry.comment_after.end), "\n") ||
         entry.comment_after.end == text.size();
}

/// Adds it to the last list if it stands right below that, and as far in.
void add_line(ListEntry entry, std::string_view text, std::vector<EntryList>& lists) {
  const ListEntry* last = lists.empty() ? nullptr : &lists.back().back();
  if (last == nullptr || last->comment_after.end + 1 != entry.comments_above.begin ||
      indent_at(text, last->span.begin) != indent_at(text, entry.span.begin)) {
    lists.emplace_back();
  }
  lists.back().push_back(std::move(entry));
}

std::vector<EntryList> build_lists(const syntax::Document& document) {
  std::vector<EntryList> lists;
  const std::string_view text = document.text();
  for (size_t line = 0; line < text.size(); line = line_end(text, line) + 1) {
    const size_t begin = skip_while(text, line, is_blank);
    const Span span{begin, skip_while(text, begin, [](char c) {
                      return is_name_byte(c) || is_one_of(c, "./-+:@\"'");
                    })};
    // A lone word, such as PRIVATE, is no file, and parts two lists.
    const bool is_name = span.of(text).find_first_of("./\"'") != text.npos;
    if (begin == line || !is_name) continue;
    ListEntry entry = entry_at(document, span);
    const bool ends_list = byte_at(text, span.end) == ')' && byte_at(text, span.end + 1) == '\n';
    if (ends_list) entry.comments_above = {line, line};
    if (ends_list || has_own_line(entry, text)) add_line(std::move(entry), text, lists);
  }
  return lists;
}

std::vector<EntryList> name_lists(const syntax::Document& document, const FileImports& imports) {
  std::vector<EntryList> lists;
  for (const NameList& names : imports.lists()) {
    // JavaScript's `a, { b }` is a list whose order is syntax.
    const auto is_clause = [&](Span element) {
      return element.of(document.text()).starts_with('{') ||
             element.of(document.text()).starts_with("* ");
    };
    if (std::ranges::any_of(names.elements, is_clause)) continue;
    EntryList& list = lists.emplace_back();
    for (const Span element : names.elements) {
      ListEntry& entry = list.emplace_back(entry_at(document, element));
      // isort puts constants first, and then classes.
      const std::string word = entry.keys[0].substr(0, entry.keys[0].find(' '));
      const char group = !is_upper(word[0]) ? '3' : std::ranges::any_of(word, is_lower) ? '2' : '1';
      entry.keys.push_back(group + entry.keys[1]);
    }
    if (std::ranges::all_of(list, [&](const ListEntry& entry) {
          return has_own_line(entry, document.text()) &&
                 is_first_on_line(document.text(), entry.span.begin);
        }))
      continue;
    for (ListEntry& entry : list) {
      entry.comments_above = {entry.span.begin, entry.span.begin};
      entry.comment_after = {entry.span.end, entry.span.end};
    }
  }
  return lists;
}

std::vector<EntryList> import_lists(const syntax::Document& document, const FileImports& imports) {
  std::vector<EntryList> lists;
  const std::string_view text = document.text();
  for (size_t index = 0; index < imports.items().size(); ++index) {
    const Imported& item = imports.items()[index];
    const ImportLine& line = imports.lines()[item.line];
    ListEntry entry = entry_at(document, line.span);
    if (line.first_item != index || !has_own_line(entry, text) ||
        !is_first_on_line(text, line.span.begin))
      continue;
    const ImportOrder order = imports.order_of(item);
    entry.keys.insert(entry.keys.begin(),
                      {order.keys[0], order.keys[1], std::to_string(order.rank) + order.keys[0],
                       std::to_string(order.rank) + order.keys[1]});
    add_line(std::move(entry), text, lists);
  }
  return lists;
}

std::vector<EntryList> lists_in(const syntax::Document& document, ListKind kind) {
  if (kind == ListKind::lines && links::is_build_file(document.path()) &&
      !links::is_pattern_file(document.path()) && !document.path().ends_with(".py"))
    return build_lists(document);
  const ModuleSystem* language = module_system_of(document);
  const ImportContext context{.path = document.path()};
  const std::unique_ptr<FileImports> imports =
      language != nullptr ? language->read_imports(document, context) : nullptr;
  if (!imports) return {};
  return kind == ListKind::names ? name_lists(document, *imports)
                                 : import_lists(document, *imports);
}

/// The first style in which the list was sorted before the edits.
std::optional<size_t> old_style(const EntryList& list, const EntryList& old_entries,
                                const OffsetMap& offsets) {
  std::vector<const ListEntry*> old;
  for (const ListEntry& entry : list) {
    const Span place = offsets.to_original(entry.span);
    if (const ListEntry* found =
            place.empty() ? nullptr : find_overlapping(old_entries, place, &ListEntry::span))
      old.push_back(found);
  }
  for (size_t style = 0; style < list[0].keys.size() && old.size() > 1; ++style) {
    const auto key_of = [&](const ListEntry* entry) -> const std::string& {
      return entry->keys[style];
    };
    if (std::ranges::is_sorted(old, {}, key_of)) return style;
  }
  return std::nullopt;
}

void reorder(const EntryList& list, size_t style, std::string_view text, std::vector<Edit>& edits) {
  std::vector<size_t> order(list.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](size_t index) -> const std::string& { return list[index].keys[style]; });
  // A comment before the bracket that closes the list would swallow it.
  if (!has_own_line(list.back(), text) && !list[order.back()].comment_after.empty()) return;
  for (size_t place = 0; place < list.size(); ++place) {
    for (const auto part :
         {&ListEntry::comments_above, &ListEntry::span, &ListEntry::comment_after}) {
      const std::string_view wanted = (list[order[place]].*part).of(text);
      if ((list[place].*part).of(text) != wanted)
        edits.push_back({list[place].*part, std::string(wanted)});
    }
  }
}

}  // namespace

EditSet keep_sorted(const syntax::Document& before, const EditSet& edits,
                    const syntax::Document& after, ListKind kind) {
  const OffsetMap offsets(edits);
  std::vector<EntryList> lists = lists_in(after, kind);
  std::erase_if(lists, [&](const EntryList& list) {
    return std::ranges::none_of(
        list, [&](const ListEntry& entry) { return any_touches(offsets.written(), entry.span); });
  });
  if (lists.empty()) return {};
  EntryList old_entries;
  for (EntryList& list : lists_in(before, kind)) {
    // Of lists within lists, as Rust has them, only the outermost is kept sorted.
    if (!list.empty() && (old_entries.empty() || old_entries.back().span.end <= list[0].span.begin))
      std::ranges::move(list, std::back_inserter(old_entries));
  }
  std::vector<Edit> moves;
  size_t done = 0;
  for (const EntryList& list : lists) {
    const std::optional<size_t> style = old_style(list, old_entries, offsets);
    if (!style || list[0].span.begin < done) continue;
    reorder(list, *style, after.text(), moves);
    done = list.back().span.end;
  }
  return sorted_edits(std::move(moves));
}

}  // namespace rewright::lang
