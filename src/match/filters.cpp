#include "match/filters.h"

#include <charconv>
#include <cstdint>

#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"
#include "rewright/text/unicode.h"

namespace rewright::match {
namespace {

Expansion refused(std::string problem) { return {"", std::move(problem)}; }

std::optional<int64_t> whole_number(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Expansion added(std::string_view text, int64_t step) {
  const std::optional<int64_t> number = whole_number(text);
  int64_t sum = 0;
  if (!number || __builtin_add_overflow(*number, step, &sum)) {
    return refused("add needs a whole number of at most 18 digits, not " + in_quotes(text));
  }
  const size_t width = text.starts_with('0') && sum >= 0 ? text.size() : 1;
  return {fmt::format("{:0{}}", sum, width)};
}

/// The inside of one list. Each length takes the place of the offset that ends it.
std::optional<std::string> lengths_of(std::string_view offsets) {
  std::vector<std::string_view> items = split(offsets, ',');
  std::string_view after_last_comma;
  const bool has_final_comma = trim(items.back()).empty();
  if (has_final_comma) {
    after_last_comma = items.back();
    items.pop_back();
  }
  std::vector<std::string> lengths;
  std::optional<int64_t> previous;
  for (const std::string_view item : items) {
    const std::string_view digits = trim(item);
    const std::optional<int64_t> offset = whole_number(digits);
    const bool may_be_octal = digits.size() > 1 && digits[0] == '0';
    if (!offset || *offset < previous.value_or(0) || may_be_octal) return std::nullopt;
    if (previous) {
      const std::string_view spaced = lengths.empty() ? items[0] : item;
      lengths.push_back(fmt::format("{}{}{}", spaced.substr(0, skip_while(spaced, 0, is_space)),
                                    *offset - *previous, item.substr(trim_right(item).size())));
    }
    previous = offset;
  }
  if (has_final_comma && !lengths.empty()) lengths.emplace_back(after_last_comma);
  return join(lengths, ",");
}

Expansion deltas(std::string_view text) {
  const auto refusal = [&] {
    return refused("deltas needs lists of rising whole numbers, not " + in_quotes(text));
  };
  std::string result;
  size_t depth = 0;
  bool found_list = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    result += c;
    if (is_one_of(c, "[{")) {
      ++depth;
      const size_t next = text.find_first_of("[]{}", at + 1);
      if (!is_one_of(byte_at(text, next), "]}")) continue;
      const auto lengths = lengths_of(text.substr(at + 1, next - at - 1));
      if (!lengths) return refusal();
      result += *lengths;
      at = next - 1;
      found_list = true;
    } else if (is_one_of(c, "]}") && depth > 0) {
      --depth;
    } else if (depth > 0 && c != ',' && !is_space(c)) {
      return refusal();
    }
  }
  return found_list && depth == 0 ? Expansion{result} : refusal();
}

template <CaseStyle Style>
Expansion restyled(std::string_view name) {
  if (!name.empty() && name_parts(name).empty()) return refused(in_quotes(name) + " is not a name");
  return {restyle(name, Style)};
}

const std::map<std::string_view, Expansion (*)(std::string_view)>& plain_filters() {
  static const std::map<std::string_view, Expansion (*)(std::string_view)> filters = {
      {"upper", [](std::string_view text) { return Expansion{to_uppercase(text)}; }},
      {"lower", [](std::string_view text) { return Expansion{to_lowercase(text)}; }},
      {"trim", [](std::string_view text) { return Expansion{std::string(trim(text))}; }},
      {"snake", restyled<CaseStyle::snake>},
      {"camel", restyled<CaseStyle::camel>},
      {"pascal", restyled<CaseStyle::pascal>},
      {"kebab", restyled<CaseStyle::kebab>},
      {"deltas", deltas},
  };
  return filters;
}

Filter table_filter(std::string_view name, const Tables& tables, size_t offset) {
  const auto found = tables.find(name);
  if (found == tables.end()) {
    std::vector<std::string_view> names;
    for (const auto& table : tables) names.emplace_back(table.first);
    throw SyntaxError("there is no table " + in_quotes(name),
                      names.empty() ? "declare it under \"tables\"" : suggest_choice(name, names),
                      offset);
  }
  return [entry = *found](std::string_view key) {
    const auto row = entry.second->find(key);
    if (row != entry.second->end()) return Expansion{row->second};
    return refused(fmt::format("table {} has no entry {}", in_quotes(entry.first), in_quotes(key)));
  };
}

/// `arguments` part at their first comma after A's first character, so A may be a comma.
Filter replace_filter(std::string_view arguments, size_t offset) {
  const size_t comma = arguments.find(',', 1);
  if (comma == arguments.npos) {
    throw SyntaxError("replace needs two texts", "write replace(_,-); the second may be empty",
                      offset);
  }
  return [from = std::string(arguments.substr(0, comma)),
          to = std::string(arguments.substr(comma + 1))](std::string_view text) {
    std::string result;
    for (size_t at = 0; (at = text.find(from)) != text.npos; text.remove_prefix(at + from.size())) {
      result.append(text.substr(0, at)).append(to);
    }
    return Expansion{result.append(text)};
  };
}

}  // namespace

Filter make_filter(std::string_view call, const Tables& tables, size_t offset) {
  if (const auto plain = plain_filters().find(call); plain != plain_filters().end()) {
    return plain->second;
  }
  const std::string_view name = call.substr(0, call.find('('));
  const bool has_argument = name.size() < call.size() && call.ends_with(')');
  std::string_view argument =
      has_argument ? trim(call.substr(name.size() + 1, call.size() - name.size() - 2)) : "";
  if (name == "map" && has_argument) return table_filter(argument, tables, offset);
  if (name == "trim_end" && has_argument) {
    return [end = std::string(argument)](std::string_view text) {
      while (!end.empty() && text.ends_with(end)) text.remove_suffix(end.size());
      return Expansion{std::string(text)};
    };
  }
  if (name == "replace")
    return replace_filter(
        has_argument ? call.substr(name.size() + 1, call.size() - name.size() - 2) : "", offset);
  if (name == "add") {
    if (argument.starts_with('+')) argument.remove_prefix(1);
    const std::optional<int64_t> step = whole_number(argument);
    if (!step) throw SyntaxError("add needs a whole number", "write add(1) or add(-1)", offset);
    return [by = *step](std::string_view text) { return added(text, by); };
  }
  std::vector<std::string_view> names = {"map(TABLE)", "add(N)", "trim_end(TEXT)", "replace(A,B)"};
  for (const auto& filter : plain_filters()) names.push_back(filter.first);
  throw SyntaxError("there is no filter " + in_quotes(call), suggest_choice(name, names), offset);
}

}  // namespace rewright::match
