#include "rules/move/section_text.h"

#include <algorithm>
#include <map>
#include <set>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::rules::move {
namespace {

/// Adds the keys that the definitions of `used` use in turn, as a footnote may.
void close_over(std::set<std::string>& used, const std::multimap<std::string, std::string>& uses) {
  std::vector<std::string> open(used.begin(), used.end());
  while (!open.empty()) {
    const auto [first, last] = uses.equal_range(open.back());
    open.pop_back();
    for (auto use = first; use != last; ++use) {
      if (used.insert(use->second).second) open.push_back(use->second);
    }
  }
}

bool follows_blank_line(std::string_view text, size_t line) {
  return line == 0 || trim(line_around(text, line - 1).of(text)).empty();
}

/// The rule, such as `----`, that is the last line before `offset`. No page may end with one.
std::optional<Span> transition_before(std::string_view text, size_t offset) {
  constexpr size_t shortest = 4;
  const size_t end = skip_back_while(text, offset, is_space);
  const Span line{line_begin(text, end), end};
  const bool is_rule = line.size() >= shortest && !is_alnum(text[line.begin]) &&
                       line.of(text).find_first_not_of(text[line.begin]) == text.npos &&
                       follows_blank_line(text, line.begin);
  if (!is_rule) return std::nullopt;
  return Span{line.begin, std::min(line_end(text, end) + 1, text.size())};
}

}  // namespace

SectionParts::SectionParts(const syntax::Document& page, const links::Section& section) {
  const std::vector<links::Definition> all = links::definitions_in(page);
  std::set<std::string> inside;
  std::set<std::string> outside;
  std::multimap<std::string, std::string> uses;
  for (auto& [key, span] : links::definition_uses_in(page)) {
    if (const auto* holder = find_holding(all, span.begin, &links::Definition::span)) {
      uses.emplace(holder->key, std::move(key));
    } else {
      (section.span.contains(span) ? inside : outside).insert(std::move(key));
    }
  }
  close_over(inside, uses);
  // One that nothing uses stays, with what it uses.
  for (const links::Definition& definition : all) {
    if (!inside.contains(definition.key)) outside.insert(definition.key);
  }
  close_over(outside, uses);

  std::vector<Span> staying;
  for (const links::Definition& definition : all) {
    const bool is_within = section.span.contains(definition.span);
    const bool stays = outside.contains(definition.key);
    if (inside.contains(definition.key)) {
      definitions.push_back(definition);
    } else if (is_within) {
      left.push_back(definition.span);
    }
    if (is_within && stays) staying.push_back(definition.span);
    if (!is_within && !stays) removed.push_back(definition.span);
  }
  for (const Span span : outside_of(section.span, staying)) removed.push_back(span);
  if (page.format() == syntax::Format::rst) {
    const std::string_view text = page.text();
    if (const auto line = transition_before(text, section.span.end)) left.push_back(*line);
    const auto line = transition_before(text, section.span.begin);
    if (line && section.span.end == text.size() && staying.empty()) removed.push_back(*line);
  }
  removed = with_blank_lines(page.text(), std::move(removed));
}

std::vector<Span> with_blank_lines(std::string_view text, std::vector<Span> lines) {
  std::ranges::sort(lines, {}, &Span::begin);
  std::vector<Span> all;
  for (Span span : lines) {
    if (!all.empty() &&
        trim(Span{all.back().end, std::max(all.back().end, span.begin)}.of(text)).empty()) {
      span.begin = all.back().begin;
      all.pop_back();
    }
    const size_t next = skip_while(text, span.end, is_space);
    const size_t last = skip_back_while(text, span.begin, is_space);
    if (next == text.size()) {
      span = {last == 0 ? 0 : line_end(text, last) + 1, text.size()};
    } else if (follows_blank_line(text, span.begin)) {
      span.end = line_begin(text, next);
    } else if (follows_blank_line(text, span.end)) {
      // The blank line now parts what stands above from what follows.
      span.end = line_begin(text, span.end - 1);
    }
    if (span.begin < span.end) all.push_back(span);
  }
  return all;
}

std::vector<Span> outside_of(Span whole, const std::vector<Span>& holes) {
  std::vector<Span> stretches;
  size_t at = whole.begin;
  for (const Span hole : holes) {
    if (!hole.overlaps(whole)) continue;
    if (hole.begin > at) stretches.push_back({at, hole.begin});
    at = std::max(at, hole.end);
  }
  if (at < whole.end) stretches.push_back({at, whole.end});
  return stretches;
}

}  // namespace rewright::rules::move
