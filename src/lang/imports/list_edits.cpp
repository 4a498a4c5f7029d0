#include "lang/imports/list_edits.h"

#include <algorithm>
#include <cassert>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {
namespace {

bool is_header_comment(std::string_view comment) {
  return std::ranges::any_of(word_list("file_header_marks").entries(), [&](std::string_view mark) {
    return comment.find(mark) != comment.npos;
  });
}

bool has_comment(const syntax::Document& document, Span span) {
  return find_overlapping(document.regions(), span, &syntax::Region::span) != nullptr;
}

/// After the comma that follows `offset`, or else `offset`.
size_t after_comma(std::string_view text, size_t offset) {
  const size_t next = skip_while(text, offset, is_blank);
  return byte_at(text, next) == ',' ? next + 1 : offset;
}

size_t sorted_index(std::string_view text, const std::vector<Span>& elements, std::string_view name,
                    SortKey key) {
  const SortKey as_written = [](std::string_view each) { return std::string(each); };
  for (const SortKey style : {key, as_written, ascii_lowercase}) {
    const auto key_of = [&](Span element) { return style(element.of(text)); };
    if (!std::ranges::is_sorted(elements, {}, key_of)) continue;
    return std::ranges::upper_bound(elements, style(name), {}, key_of) - elements.begin();
  }
  return elements.size();
}

}  // namespace

EditSet one_edit(Span span, std::string text) {
  EditSet edits;
  edits.add(span, std::move(text));
  return edits;
}

std::string indent_at(std::string_view text, size_t offset) {
  const size_t begin = line_begin(text, offset);
  return std::string(Span{begin, skip_while(text, begin, is_blank)}.of(text));
}

bool is_first_on_line(std::string_view text, size_t offset) {
  const size_t begin = skip_back_while(text, offset, is_blank);
  return begin == 0 || (text[begin - 1] == '\n' && byte_at(text, begin - 2) != '\\');
}

std::optional<size_t> end_of_own_line(const syntax::Document& document, size_t offset) {
  const std::string_view text = document.text();
  for (;;) {
    offset = skip_while(text, offset, is_blank);
    if (offset == text.size()) return offset;
    if (text[offset] == '\n') return offset + 1;
    const syntax::Region* region = document.region_at(offset);
    if (region == nullptr || !region->is_comment()) return std::nullopt;
    offset = region->span.end;
  }
}

size_t start_with_comments(const syntax::Document& document, size_t offset) {
  const std::string_view text = document.text();
  size_t begin = line_begin(text, offset);
  while (begin > 0) {
    const size_t end = skip_back_while(text, begin - 1, is_blank);
    const syntax::Region* above =
        end > 0 && text[end - 1] != '\n' ? document.region_at(end - 1) : nullptr;
    if (above == nullptr || above->kind == syntax::Region::Kind::string ||
        (!above->is_comment() && document.has(syntax::feature::indented_blocks)) ||
        !is_first_on_line(text, above->span.begin) || is_header_comment(above->span.of(text))) {
      break;
    }
    begin = line_begin(text, above->span.begin);
  }
  return begin;
}

EditSet insert_name(const syntax::Document& document, const std::vector<Span>& elements,
                    const std::string& name, SortKey key) {
  assert(!elements.empty());
  const std::string_view text = document.text();
  const size_t index = sorted_index(text, elements, name, key);
  const bool is_last = index == elements.size();
  const Span beside = elements[is_last ? index - 1 : index];
  const size_t comma_end = after_comma(text, beside.end);
  const std::optional<size_t> next_line = end_of_own_line(document, comma_end);
  const bool is_one_a_line = next_line && std::ranges::all_of(elements, [&](Span element) {
                               return is_first_on_line(text, element.begin);
                             });
  if (!is_one_a_line) {
    const bool is_tight = elements.size() > 1 && elements[1].begin == elements[0].end + 1;
    const std::string gap = is_tight ? "," : ", ";
    return is_last ? one_edit({beside.end, beside.end}, gap + name)
                   : one_edit({beside.begin, beside.begin}, name + gap);
  }
  const std::string line = indent_at(text, beside.begin) + name;
  const size_t at = is_last ? *next_line : start_with_comments(document, beside.begin);
  if (!is_last || comma_end > beside.end) return one_edit({at, at}, line + ",\n");
  EditSet edits = one_edit({beside.end, beside.end}, ",");
  edits.add({at, at}, line + "\n");
  return edits;
}

EditSet remove_name(const syntax::Document& document, const std::vector<Span>& elements,
                    Span name) {
  assert(elements.size() > 1);
  const std::string_view text = document.text();
  const auto at = std::ranges::find(elements, name);
  const size_t comma_end = after_comma(text, name.end);
  const std::optional<size_t> next_line = end_of_own_line(document, comma_end);
  const Span with_gap_before{at == elements.begin() ? name.begin : at[-1].end, name.end};
  const Span with_gap_after{name.begin, at + 1 == elements.end() ? name.end : at[1].begin};
  const auto can_cut = [&](Span cut) { return cut != name && !has_comment(document, cut); };
  if (next_line && is_first_on_line(text, name.begin) &&
      (comma_end > name.end || !can_cut({with_gap_before.begin, *next_line}))) {
    return one_edit({line_begin(text, name.begin), *next_line}, "");
  }
  if (can_cut(with_gap_before) && !is_one_of('\n', with_gap_before.of(text))) {
    return one_edit(with_gap_before, "");
  }
  if (can_cut(with_gap_after)) return one_edit(with_gap_after, "");
  return one_edit(can_cut(with_gap_before) ? with_gap_before : Span{name.begin, comma_end}, "");
}

EditSet remove_statement(const syntax::Document& document, Span statement) {
  const std::string_view text = document.text();
  const auto is_gap = [](char c) { return is_blank(c) || c == ';'; };
  const size_t end = skip_while(text, statement.end, is_gap);
  const std::optional<size_t> next_line = end_of_own_line(document, end);
  if (!next_line) return one_edit({statement.begin, end}, "");
  if (!is_first_on_line(text, statement.begin)) {
    const bool owns_semicolon = statement.of(text).ends_with(';');
    return one_edit({owns_semicolon ? skip_back_while(text, statement.begin, is_blank)
                                    : skip_back_while(text, statement.begin, is_gap),
                     statement.end},
                    "");
  }
  Span cut{line_begin(text, statement.begin), *next_line};
  const char above = cut.begin < 2 ? '\n' : text[cut.begin - 2];
  const bool is_last =
      cut.end == text.size() || is_one_of(byte_at(text, skip_while(text, cut.end, is_blank)), ")}");
  if (cut.begin == 0) {
    cut.end = skip_while(text, cut.end, [](char c) { return c == '\n'; });
  } else if (is_one_of(above, "\n({:") && byte_at(text, cut.end) == '\n') {
    ++cut.end;
  } else if (above == '\n' && is_last) {
    --cut.begin;
  }
  return one_edit(cut, "");
}

}  // namespace rewright::lang
