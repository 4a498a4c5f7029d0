#include "discover/learn/shape.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"

namespace rewright::discover::learning {
namespace {

/// People read these rules, so only what must be is escaped.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) result += is_one_of(c, special) ? std::string{'\\', c} : std::string{c};
  return result;
}

std::string in_class(const std::string& marks) { return escaped(marks, R"(\^-[])"); }
std::string plain(std::string_view text) { return std::string(text); }

}  // namespace

std::string in_regex(std::string_view text) { return escaped(text, R"(\^$.|?*+()[]{})"); }
std::string mark_of(size_t hole) { return {hole_mark, static_cast<char>('a' + hole)}; }

bool is_closed(const Values& values) {
  return std::ranges::all_of(values, [](const auto& value) { return value.second > 1; });
}

std::string shared_member(const Values& values, bool (*may_hold)(char)) {
  const std::string_view first = values.begin()->first;
  for (size_t dot = first.find('.'); dot != first.npos; dot = first.find('.', dot + 1)) {
    const std::string_view rest = first.substr(dot);
    if (std::ranges::all_of(rest.substr(1), may_hold) &&
        std::ranges::all_of(values, [&](const auto& one) { return one.first.ends_with(rest); }))
      return std::string(rest);
  }
  return "";
}

std::string one_of(const Values& values) {
  std::vector<std::string> choices;
  for (const auto& value : values) choices.push_back(in_regex(value.first));
  // The longer of two that start alike must be tried first.
  std::ranges::reverse(choices);
  return join(choices, "|");
}

std::string filled(std::string_view text, const std::vector<std::string>& holes,
                   std::string (*escape)(std::string_view)) {
  std::string result;
  for (size_t mark = text.find(hole_mark); mark != text.npos; mark = text.find(hole_mark)) {
    result += escape(text.substr(0, mark)) + holes[text[mark + 1] - 'a'];
    text.remove_prefix(mark + 2);
  }
  return result + escape(text);
}

Shape::Shape(const Examples& examples) : values(examples[0]->holes.size()) {
  const Reading& first = *examples[0];
  std::vector<std::string> holes;
  for (size_t hole = 0; hole < values.size(); ++hole) {
    for (const Reading* example : examples) ++values[hole][example->holes[hole].text];
    // One example cannot show what differs, so a guess from it keeps any arguments.
    if (examples.size() == 1 && first.holes[hole].is_item &&
        first.to.find(mark_of(hole)) != from.npos)
      values[hole]["x"] = values[hole]["y"] = 1;
    const std::string member =
        first.form == Reading::Form::code && is_open(hole) &&
                first.from.find(mark_of(hole) + '(') != from.npos
            ? shared_member(values[hole], [](char c) { return is_name_byte(c) || c == '.'; })
            : "";
    holes.push_back(is_open(hole) ? mark_of(hole) + member : first.holes[hole].text);
  }
  from = filled(first.from, holes, plain);
  to = filled(first.to, holes, plain);
  literals = filled(from, std::vector<std::string>(values.size(), " "), plain);
}

size_t count_words(std::string_view text) {
  const Tokens parts = name_parts(text);
  const auto is_number = [](std::string_view part) {
    return is_digit(part[0]) || (part[0] == 'v' && is_digit(byte_at(part, 1)));
  };
  return std::ranges::all_of(parts, is_number) ? std::min<size_t>(parts.size(), 1) : parts.size();
}

std::string needle_in(std::string_view text) {
  std::string_view longest;
  for (const std::string_view part : name_parts(text)) {
    if (part.size() > longest.size() && is_ascii(part)) longest = part;
  }
  return ascii_lowercase(longest);
}

std::string regex_for(const Values& values, char before, char after, Fit fit,
                      std::string_view risky) {
  const std::string_view first = values.begin()->first;
  size_t head = fit == Fit::loose ? 0 : first.size();
  size_t tail = head;
  for (const auto& [value, count] : values) {
    head = std::min<size_t>({head, value.size() - 1,
                             std::ranges::mismatch(value, first).in1 - value.begin() + size_t{0}});
  }
  head = skip_back_while(first, head, [](char c) { return is_name_byte(c) && c != '_'; });
  for (const auto& [value, count] : values) {
    const size_t same =
        std::mismatch(value.rbegin(), value.rend(), first.rbegin(), first.rend()).first -
        value.rbegin();
    tail = std::min({tail, value.size() - head - 1, same});
  }
  tail = first.size() -
         skip_while(first, first.size() - tail, [](char c) { return is_name_byte(c) && c != '_'; });

  std::set<char> marks;
  bool is_number = true;
  for (const auto& [value, count] : values) {
    for (const char c : value.substr(head, value.size() - head - tail)) {
      is_number &= is_digit(c) || c == '.';
      if (!is_name_byte(c)) marks.insert(c);
    }
  }
  if (head > 0) before = first[head - 1];
  if (tail > 0) after = first[first.size() - tail];
  const auto is_delimiter = [](char c) { return c != '\0' && !is_name_byte(c) && !is_blank(c); };
  std::string middle =
      fmt::format("[\\{}{}]+", is_number ? 'd' : 'w', in_class({marks.begin(), marks.end()}));
  if (marks.empty()) middle = is_number ? "\\d+" : "\\w+";
  // Any words may stand where some do, and any path where several marks do, up to the next mark.
  if ((marks.contains(' ') || marks.size() > 2) && is_delimiter(before) && is_delimiter(after) &&
      !marks.contains(after) && !marks.contains(before)) {
    std::string stops{before};
    for (const char c : after + std::string(risky)) {
      if (!marks.contains(c) && !is_one_of(c, stops)) stops += c;
    }
    middle = fmt::format("[^{}\\{}]+", in_class(stops), marks.contains(' ') ? 'n' : 's');
  }
  return in_regex(first.substr(0, head)) + middle + in_regex(first.substr(first.size() - tail));
}

}  // namespace rewright::discover::learning
