#include "rewright/finder/suppression.h"

#include <algorithm>

#include "rewright/match/literal_set.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::finder {
namespace {

constexpr std::string_view next_line_verb = "ignore-next-line";

std::vector<match::LiteralSet::Occurrence> find_markers(std::string_view text) {
  // Every file with a match is searched for this, so large ones are worth a compiled search.
  using match::LiteralSet;
  static const LiteralSet compiled({{"rewright:"}});
  static const LiteralSet plain({{"rewright:"}}, {}, LiteralSet::Engine::portable);
  return (text.size() > 4096 ? compiled : plain).find_all(text);
}

/// Part of a longer word, as in `off-topic`, or quoted in a text about rewright.
bool only_mentions_directive(std::string_view text, Span words) {
  const char before = byte_at(text, words.begin - 1);
  return is_alnum(before) || before == '`' ||
         (byte_at(text, words.end) == '-' && is_alpha(byte_at(text, words.end + 1)));
}

/// `at` is just after a directive's verb. Without a list of ids there, it concerns every rule.
bool directive_concerns(std::string_view text, size_t at, std::string_view rule_id) {
  const size_t open = skip_while(text, at, is_blank);
  if (byte_at(text, open) != '[') return true;
  const size_t close = skip_while(text, open + 1, [](char c) { return !is_one_of(c, "[]\n"); });
  return std::ranges::any_of(
      split(Span{open + 1, close}.of(text), ','),
      [&](std::string_view name) { return names_rule(trim(name), rule_id); });
}

}  // namespace

bool names_rule(std::string_view name, std::string_view rule_id) {
  return rule_id.starts_with(name) &&
         (rule_id.size() == name.size() || rule_id[name.size()] == '/');
}

Suppressions::Suppressions(std::string_view text, std::string_view rule_id) {
  bool is_off = false;
  Span line;
  Span next_line;
  for (const match::LiteralSet::Occurrence& marker : find_markers(text)) {
    const size_t at = marker.span.begin;
    const size_t verb_begin = skip_while(text, marker.span.end, is_blank);
    const size_t verb_end = text.substr(verb_begin).starts_with(next_line_verb)
                                ? skip_while(text, verb_begin + next_line_verb.size(), is_name_byte)
                                : skip_while(text, verb_begin, is_name_byte);
    const std::string_view verb = Span{verb_begin, verb_end}.of(text);
    const bool matters =
        is_off ? verb == "on" : verb == "ignore" || verb == next_line_verb || verb == "off";
    if (!matters || only_mentions_directive(text, {at, verb_end})) continue;
    if (!directive_concerns(text, verb_end, rule_id)) continue;

    if (!line.contains(at)) line = {line_begin(text, at), line_end(text, at) + 1};
    Span exempt = line;
    if (verb == next_line_verb) {
      if (line.end > text.size()) continue;
      if (next_line.begin != line.end) next_line = {line.end, line_end(text, line.end) + 1};
      exempt = next_line;
    }
    // Several directives may concern one line, and an `on` ends the stretch of its `off`.
    for (; !stretches_.empty() && (is_off || stretches_.back().end > exempt.begin);
         is_off = false) {
      exempt = {std::min(exempt.begin, stretches_.back().begin),
                std::max(exempt.end, stretches_.back().end)};
      stretches_.pop_back();
    }
    stretches_.push_back(exempt);
    is_off = verb == "off";
  }
  if (is_off) stretches_.back().end = text.size() + 1;
}

bool Suppressions::exempts(Span span) const {
  const auto next = std::ranges::upper_bound(stretches_, span.begin, {}, &Span::end);
  return next != stretches_.end() && (next->begin < span.end || next->contains(span.begin));
}

}  // namespace rewright::finder
