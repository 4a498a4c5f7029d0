#include <algorithm>

#include "discover/learn/change.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/nearest.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

using Kind = Guess::Kind;

bool is_compound(std::string_view name) {
  return name_parts(name).size() > 1 && !is_digit(name[0]);
}

bool is_in_url(std::string_view token) { return is_name(token) || is_one_of(token[0], ":/.-~%+@"); }

Span url_around(const Tokens& tokens, Span range) {
  while (range.begin > 0 && is_in_url(tokens[range.begin - 1])) --range.begin;
  while (range.end < tokens.size() && is_in_url(tokens[range.end])) ++range.end;
  while (range.begin < range.end && !is_name(tokens[range.begin])) ++range.begin;
  while (range.begin < range.end && is_one_of(tokens[range.end - 1][0], ".:")) --range.end;
  return range;
}

/// The path segments that both URLs end with are left out, and then put back one by one.
void guess_urls(const TokenChange& change, const Difference& part, std::vector<Guess>& guesses) {
  const std::string from = change.old_text(url_around(change.from, part.from));
  const std::string to = change.new_text(url_around(change.to, part.to));
  const size_t host = from.find("://");
  if (host == std::string::npos || to.find("://") == std::string::npos || from == to) return;
  if (!std::all_of(from.begin(), from.begin() + static_cast<ptrdiff_t>(host), is_alpha)) return;

  const auto shared = static_cast<size_t>(
      std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin());
  size_t end = std::min(from.find('/', std::max(from.size() - shared, host + 3)), from.size());
  for (size_t context = 0; context < 3; ++context) {
    guesses.push_back({Kind::url, from.substr(0, end),
                       to.substr(0, to.size() - (from.size() - end)),
                       needle_in(from.substr(host, end - host)), context, 0, true});
    if (end + 1 >= from.size()) break;
    end = std::min(from.find('/', end + 1), from.size());
  }
}

bool may_be_a_correction(std::string_view from, std::string_view to) {
  const auto is_word = [](std::string_view word) {
    return name_parts(word).size() == 1 && std::all_of(word.begin(), word.end(), [](char c) {
             return is_alpha(c) || !is_ascii(c);
           });
  };
  const size_t most_slips = from.size() < 5 ? 1 : from.size() < 9 ? 2 : 3;
  return from.size() >= 3 && from != to && is_word(from) && is_word(to) &&
         slip_distance(from, to) <= most_slips;
}

/// The parts of two names that differ, with up to two shared parts on either side.
void guess_name_parts(std::string_view from, std::string_view to, std::vector<Guess>& guesses) {
  const Tokens old_parts = name_parts(from);
  const Tokens new_parts = name_parts(to);
  const std::vector<Difference> changed = differences(old_parts, new_parts);
  if (changed.empty()) return;
  const size_t before = changed.front().from.begin;
  const size_t after = old_parts.size() - changed.back().from.end;
  const auto slice = [&](const Tokens& parts, size_t left, size_t right) {
    const size_t begin = before - left;
    const size_t end = parts.size() - after + right;
    if (begin >= end) return std::string();
    return std::string(parts[begin].data(), parts[end - 1].data() + parts[end - 1].size());
  };
  for (size_t left = 0; left <= std::min<size_t>(before, 3); ++left) {
    for (size_t right = 0; right <= std::min<size_t>(after, 3); ++right) {
      const std::string old_name = slice(old_parts, left, right);
      const std::string new_name = slice(new_parts, left, right);
      if (old_name.size() < 3 || new_name.empty()) continue;
      // The shared parts count as a qualifier: `user_id` is safer than `user`.
      guesses.push_back({Kind::identifier, restyle(old_name, CaseStyle::snake),
                         restyle(new_name, CaseStyle::snake), needle_in(old_name), 0,
                         left + right});
      guesses.push_back({Kind::text, old_name, new_name, needle_in(old_name), 0, left + right});
    }
  }
}

void guess_names(const TokenChange& change, const Difference& part, std::vector<Guess>& guesses) {
  if (part.from.size() != 1 || part.to.size() != 1) return;
  const std::string_view from = change.from[part.from.begin];
  const std::string_view to = change.to[part.to.begin];
  if (!is_name(from) || !is_name(to) || from.size() + to.size() > 200) return;
  guess_name_parts(from, to, guesses);
  const std::string word = to_lowercase(from);
  const std::string correction = to_lowercase(to);
  if (!is_compound(from) && may_be_a_correction(word, correction)) {
    guesses.push_back({Kind::spelling, word, correction, needle_in(word), 0, 0, true});
  }
}

bool is_in_dotted_name(std::string_view token) {
  return is_name(token) || is_one_of(token[0], ".:");
}

/// How many tokens at the start of a window are unchanged.
size_t unchanged_start(const TokenChange& change, const Difference& window) {
  size_t size = 0;
  while (size < std::min(window.from.size(), window.to.size()) &&
         change.from[window.from.begin + size] == change.to[window.to.begin + size]) {
    ++size;
  }
  return size;
}

/// How many of the old tokens in `after` go on with the dotted name, version or URL scheme that
/// the change before them is in.
size_t continuation_of(const TokenChange& change, Span after) {
  if (after.begin == 0 || !is_in_dotted_name(change.from[after.begin - 1])) return 0;
  if (change.old_text(after).starts_with("://")) return 3;
  size_t size = 0;
  for (size_t at = after.begin; at < after.end && is_in_dotted_name(change.from[at]); ++at) {
    if (is_name(change.from[at])) size = at + 1 - after.begin;
  }
  return size;
}

/// How many tokens at the start of a window are an unchanged `a.b.`, or `::` or `->` chain.
size_t qualifier_of(const TokenChange& change, const Difference& window) {
  const size_t size = unchanged_start(change, window);
  for (size_t index = 0; index < size; ++index) {
    const std::string_view token = change.from[window.from.begin + index];
    if (index == 0 ? !is_name(token) : !is_in_dotted_name(token)) return 0;
  }
  const bool is_shared_by_all = size > 0 && change.from[window.from.begin] == "self";
  return is_shared_by_all ? 0 : size;
}

void guess_text(const TokenChange& change, const Difference& window, size_t context,
                std::vector<Guess>& guesses) {
  constexpr size_t most_tokens = 24;
  if (window.from.empty() || window.from.size() > most_tokens) return;
  const std::string from = change.old_text(window.from);
  const std::string to = change.new_text(window.to);
  if (trim(from).empty() || from.ends_with('\n') || to.ends_with('\n')) return;

  const bool has_word_end = is_name_byte(from.front()) || is_name_byte(from.back());
  Guess guess{has_word_end ? Kind::word : Kind::text, from, to, needle_in(from), context};
  const size_t qualifier = std::min(context, qualifier_of(change, window));
  const size_t changed = window.from.begin + qualifier;
  const size_t trailing = context - std::min(context, unchanged_start(change, window));
  const Span after{window.from.end - trailing, window.from.end};
  const bool needs_no_qualifier = changed < after.begin && is_compound(change.from[changed]) &&
                                  change.from[after.begin - 1] != ".";
  if (!needs_no_qualifier) {
    guess.qualifier = qualifier + continuation_of(change, after);
    guess.context -= guess.qualifier;
  }
  const auto is_dotted_name = [](std::string_view name) {
    return name.size() >= 3 && !is_digit(name[0]) && is_name_byte(name[0]) &&
           is_name_byte(name.back()) && std::all_of(name.begin(), name.end(), [](char c) {
             return is_name_byte(c) || is_one_of(c, ".:");
           });
  };
  guess.stands_alone =
      change.parts.size() <= 2 && is_dotted_name(from) && is_dotted_name(to) && is_compound(from);
  guesses.push_back(std::move(guess));
}

/// The dotted name or version that a change is in, from its start to the end of each later part.
/// It may be longer than any of the usual windows.
void guess_dotted_names(const TokenChange& change, const Difference& part,
                        std::vector<Guess>& guesses) {
  constexpr size_t most_tokens = 12;
  const Tokens& tokens = change.from;
  size_t begin = part.from.begin;
  while (begin > 0 && is_in_dotted_name(tokens[begin - 1])) --begin;
  while (begin < part.from.begin && !is_name(tokens[begin])) ++begin;
  const size_t limit = std::min(tokens.size(), part.from.end + most_tokens);
  for (size_t end = std::max<size_t>(part.from.end, 1);
       end <= limit && is_in_dotted_name(tokens[end - 1]); ++end) {
    if (!is_name(tokens[end - 1])) continue;
    const Difference window = change.window({begin, end});
    size_t changed_end = part.from.end;
    size_t changed_begin = part.from.begin;
    for (const Difference& other : change.parts) {
      if (!window.from.contains(other.from)) continue;
      changed_begin = std::min(changed_begin, other.from.begin);
      changed_end = std::max(changed_end, other.from.end);
    }
    guess_text(change, window, window.from.size() - (changed_end - changed_begin), guesses);
  }
}

}  // namespace

void guess_literals(const TokenChange& change, std::vector<Guess>& guesses) {
  constexpr size_t most_parts = 12;
  for (size_t index = 0; index < std::min(change.parts.size(), most_parts); ++index) {
    guess_urls(change, change.parts[index], guesses);
    guess_names(change, change.parts[index], guesses);
    guess_dotted_names(change, change.parts[index], guesses);
  }
  for (const auto& window : change.windows())
    guess_text(change, window.first, window.second, guesses);
}

}  // namespace rewright::discover::learning
