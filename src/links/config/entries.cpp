#include "links/config/entries.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::links {
namespace {

/// What stands before an entry on its line.
std::string_view line_lead(std::string_view text, Span entry) {
  return Span{line_begin(text, entry.begin), entry.begin}.of(text);
}

bool starts_line(std::string_view text, Span entry) {
  return line_lead(text, entry).find_first_not_of(" \t-") == text.npos;
}

/// The offset after the comma that follows an entry, or else its end.
size_t end_with_comma(std::string_view text, Span entry) {
  const size_t next = skip_while(text, entry.end, is_blank);
  return byte_at(text, next) == ',' ? next + 1 : entry.end;
}

bool ends_line(std::string_view text, size_t offset) {
  const std::string_view rest = trim(Span{offset, line_end(text, offset)}.of(text));
  return rest.empty() || rest.starts_with('#') || rest.starts_with("//");
}

}  // namespace

std::string double_quoted(std::string_view value) {
  const Link link{.quoting = Link::Quoting::yaml_double};
  return '"' + encode_link(value, "", link).value_or(std::string(value)) + '"';
}

std::string yaml_scalar(std::string_view value) {
  return encode_link(value, "", {.quoting = Link::Quoting::yaml_plain})
      .value_or(double_quoted(value));
}

std::string copy_entry(std::string_view text, const Setting& model,
                       std::vector<std::pair<const Setting::Text*, std::string>> values) {
  std::ranges::sort(values, {}, [](const auto& value) { return value.first->span.begin; });
  std::string copy;
  size_t at = model.entry.begin;
  for (const auto& [old, value] : values) {
    const std::optional<std::string> written = encode_link(value, "", {.quoting = old->quoting});
    // What the model's quotes cannot hold gets others.
    const size_t quote = !written && old->quoting == Link::Quoting::literal ? 1 : 0;
    copy += Span{at, std::max(at, old->span.begin - quote)}.of(text);
    copy += written ? *written : double_quoted(value);
    at = old->span.end + quote;
  }
  return copy.append(Span{std::min(at, model.entry.end), model.entry.end}.of(text));
}

std::string map_entry(std::string_view text, const Setting& map, const std::string& key,
                      const std::string& value, std::string_view separator) {
  if (map.items.empty() || map.items.back().kind != Setting::Kind::scalar) {
    return double_quoted(key).append(separator) + double_quoted(value);
  }
  const Setting& model = map.items.back();
  return copy_entry(text, model, {{&model.key, key}, {&model.text, value}});
}

Edit insert_entries(std::string_view text, const Setting& holder, const Setting& item,
                    const std::vector<std::string>& entries) {
  const size_t end = end_with_comma(text, item.entry);
  const bool has_comma = end > item.entry.end;
  const std::string new_line = '\n' + std::string(line_lead(text, item.entry));
  if (!holder.is_bracketed ||
      (has_comma && starts_line(text, item.entry) && ends_line(text, end))) {
    const std::string comma = holder.is_bracketed ? "," : "";
    const size_t at = line_end(text, end);
    return {{at, at}, new_line + join(entries, comma + new_line) + comma};
  }
  const std::string gap = starts_line(text, item.entry) ? ',' + new_line : ", ";
  return {{item.entry.end, item.entry.end}, gap + join(entries, gap)};
}

Edit append_entries(std::string_view text, const Setting& holder,
                    const std::vector<std::string>& entries, std::string_view lead) {
  if (!holder.items.empty()) return insert_entries(text, holder, holder.items.back(), entries);
  if (holder.is_bracketed) {
    const size_t at = text.find_first_of("[{(", holder.text.span.begin) + 1;
    return {{at, at}, join(entries, ", ")};
  }
  // A TOML table has only its header, and a YAML key no value yet.
  const bool is_table = holder.kind == Setting::Kind::map;
  const std::string new_line =
      '\n' + std::string(is_table ? 0 : line_lead(text, holder.entry).size() + 2, ' ').append(lead);
  const size_t at = line_end(text, holder.entry.begin);
  return {{is_table || holder.text.span.empty() ? at : holder.text.span.begin - 1, at},
          new_line + join(entries, new_line)};
}

Edit append_entry_lines(std::string_view text, const Setting& holder,
                        const std::vector<std::string>& entries, std::string_view indent) {
  Edit edit = append_entries(text, holder, entries);
  if (!holder.items.empty() || !holder.is_bracketed) return edit;
  const size_t line = line_begin(text, edit.span.begin);
  const std::string new_line =
      '\n' + std::string(Span{line, skip_while(text, line, is_blank)}.of(text));
  edit.text.clear();
  for (const std::string& entry : entries)
    edit.text.append(new_line).append(indent).append(entry).push_back(',');
  if (ends_line(text, edit.span.end)) {
    edit.span.begin = edit.span.end = line_end(text, edit.span.end);
  } else {
    edit.text += new_line;
  }
  return edit;
}

Edit append_lines(std::string_view text, std::string lines) {
  const bool is_open = !text.empty() && !text.ends_with('\n');
  return {{text.size(), text.size()}, is_open ? '\n' + lines : lines.append("\n")};
}

Span removal_of(std::string_view text, const Setting& item) {
  const size_t end = end_with_comma(text, item.entry);
  if (starts_line(text, item.entry) && ends_line(text, end)) {
    return {line_begin(text, item.entry.begin), std::min(line_end(text, end) + 1, text.size())};
  }
  if (end > item.entry.end) return {item.entry.begin, skip_while(text, end, is_blank)};
  const size_t before = skip_back_while(text, item.entry.begin, is_space);
  return {byte_at(text, before - 1) == ',' ? before - 1 : item.entry.begin, end};
}

std::pair<const Setting*, const Setting*> list_item_at(const Setting& setting, Span span) {
  for (const Setting& item : setting.items) {
    if (!item.entry.contains(span)) continue;
    const auto inner = list_item_at(item, span);
    if (inner.first != nullptr || setting.kind != Setting::Kind::list) return inner;
    return {&setting, &item};
  }
  return {};
}

}  // namespace rewright::links
