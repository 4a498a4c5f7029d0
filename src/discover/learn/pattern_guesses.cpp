#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "discover/learn/change.h"
#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

/// `receiver.name(arguments)`, as ranges of tokens.
struct Call {
  Span whole;
  size_t name = 0;
  std::vector<Span> arguments;
};

int depth_change(std::string_view token) {
  return is_one_of(token[0], "([{") ? 1 : is_one_of(token[0], ")]}") ? -1 : 0;
}

size_t closing_quote(const Tokens& tokens, size_t open) {
  for (size_t at = open + 1; at < tokens.size(); at += tokens[at] == "\\" ? 2 : 1) {
    if (tokens[at] == tokens[open]) return at;
  }
  return open;
}

/// `name` is followed by an opening bracket.
std::optional<Call> call_at(const Tokens& tokens, size_t name) {
  Call call{{name, name}, name};
  while (call.whole.begin >= 2 && tokens[call.whole.begin - 1] == "." &&
         is_name(tokens[call.whole.begin - 2])) {
    call.whole.begin -= 2;
  }
  int depth = 1;
  size_t begin = name + 2;
  for (size_t at = begin; at < tokens.size(); ++at) {
    if (is_one_of(tokens[at][0], "\"'")) at = closing_quote(tokens, at);
    depth += depth_change(tokens[at]);
    if (depth > 1 || (depth == 1 && tokens[at] != ",")) continue;
    while (begin < at && is_blank(tokens[begin][0])) ++begin;
    if (begin < at) call.arguments.push_back({begin, at - (is_blank(tokens[at - 1][0]) ? 1 : 0)});
    begin = at + 1;
    if (depth == 0) {
      call.whole.end = at + 1;
      return call;
    }
  }
  return std::nullopt;
}

struct Hole {
  Span tokens;
  std::string name;
};

/// Old tokens as a pattern's literal code.
std::string pattern_text(const TokenChange& change, Span range) {
  std::string text;
  for (size_t at = range.begin; at < range.end; ++at) {
    if (change.from[at] == "{" && text.ends_with('$')) text += '$';
    text += change.from[at];
  }
  return text;
}

/// The new tokens, with each run that a hole holds replaced by its name.
std::string filled_template(const TokenChange& change, Span range, std::vector<Hole> holes) {
  std::stable_sort(holes.begin(), holes.end(),
                   [](const Hole& a, const Hole& b) { return a.tokens.size() > b.tokens.size(); });
  std::string text;
  for (size_t at = range.begin; at < range.end;) {
    const auto hole = std::find_if(holes.begin(), holes.end(), [&](const Hole& one) {
      return at + one.tokens.size() <= range.end &&
             change.new_text({at, at + one.tokens.size()}) == change.old_text(one.tokens);
    });
    if (hole == holes.end()) {
      text += change.to[at] == "$" ? "$$" : change.to[at];
      ++at;
    } else {
      text += "${" + hole->name + "}";
      at += hole->tokens.size();
    }
  }
  return text;
}

/// Adds the guess as it is, and then for ever simpler arguments, as far as these are so simple.
void add_with_conditions(const TokenChange& change, const std::vector<Hole>& holes, Guess guess,
                         std::vector<Guess>& guesses) {
  const std::pair<std::string_view, bool (*)(char)> classes[] = {
      {"[^()]*", [](char c) { return !is_one_of(c, "()"); }},
      {"[\\w.]+", [](char c) { return is_name_byte(c) || c == '.'; }},
      {"\\w+", is_name_byte}};
  guesses.push_back(guess);
  for (const auto& allowed : classes) {
    guess.where.clear();
    for (const Hole& hole : holes) {
      if (hole.name == "object") continue;
      const std::string text = change.old_text(hole.tokens);
      if (!std::all_of(text.begin(), text.end(), allowed.second)) return;
      guess.where.emplace_back(hole.name, allowed.first);
    }
    ++guess.context;
    guesses.push_back(guess);
  }
}

/// Which parts of a call are holes.
struct Outline {
  bool any_receiver = false;
  size_t single = 0;        ///< Arguments with a hole each. One hole takes the others...
  bool keeps_last = false;  ///< ...but the last, which is then spelled out.
};

std::vector<Hole> holes_for(const Call& call, Outline outline) {
  std::vector<Hole> holes;
  if (outline.any_receiver) holes.push_back({{call.whole.begin, call.name - 1}, "object"});
  for (size_t index = 0; index < outline.single; ++index) {
    holes.push_back({call.arguments[index], std::string(1, static_cast<char>('a' + index))});
  }
  const size_t open = call.arguments.size() - (outline.keeps_last ? 1 : 0);
  if (outline.single < open) {
    holes.push_back({{call.arguments[outline.single].begin, call.arguments[open - 1].end}, "rest"});
  }
  return holes;
}

/// The call, with the holes in place of their tokens.
std::string pattern_for(const TokenChange& change, const Call& call,
                        const std::vector<Hole>& holes) {
  const auto hole_at = [&](size_t at) {
    return std::find_if(holes.begin(), holes.end(), [&](const Hole& hole) {
      return hole.tokens.contains(Span{at, at + 1});
    });
  };
  std::vector<std::string> arguments;
  for (const Span argument : call.arguments) {
    const auto hole = hole_at(argument.begin);
    if (hole == holes.end()) {
      arguments.push_back(pattern_text(change, argument));
    } else if (hole->tokens.begin == argument.begin) {
      arguments.push_back(hole->name == "rest" ? "${rest...}" : "${" + hole->name + "}");
    }
  }
  const std::string callee = hole_at(call.whole.begin) == holes.end()
                                 ? change.old_text({call.whole.begin, call.name + 2})
                                 : "${object}" + change.old_text({call.name - 1, call.name + 2});
  return callee + join(arguments, ", ") + ")";
}

/// Arguments that the edit drops may be constants, so each choice of them is also spelled out.
void guess_call(const TokenChange& change, const Call& call, const Difference& window,
                Outline outline, std::vector<Guess>& guesses) {
  constexpr size_t most_spelled = 3;
  const std::vector<Hole> all = holes_for(call, outline);
  Guess plain{Guess::Kind::pattern,
              "",
              filled_template(change, window.to, all),
              needle_in(change.from[call.name]),
              (outline.any_receiver ? 0U : 1U) + (outline.keeps_last ? 1U : 0U),
              outline.single};
  if (outline.keeps_last) {
    // To drop whatever stands there is rasher than to drop the one thing that was seen.
    const std::string last = change.old_text(call.arguments.back());
    plain.qualifier += change.new_text(window.to).find(last) == std::string::npos ? 2 : 1;
  }
  const auto is_dropped = [&](const Hole& hole) {
    return plain.to.find("${" + hole.name + "}") == std::string::npos;
  };
  const auto may_be_spelled = [&](const Hole& hole) {
    return hole.name.size() == 1 && is_dropped(hole);
  };
  const auto count = static_cast<size_t>(std::count_if(all.begin(), all.end(), may_be_spelled));
  for (size_t choice = 0; choice < size_t{1} << std::min(count, most_spelled); ++choice) {
    Guess guess = plain;
    std::vector<Hole> holes;
    size_t bit = 0;
    for (const Hole& hole : all) {
      if (may_be_spelled(hole) && ((choice >> bit++) & 1U) != 0) continue;
      holes.push_back(hole);
      if (is_dropped(hole)) guess.dropped.push_back(change.old_text(hole.tokens));
    }
    if (holes.empty()) continue;
    guess.from = pattern_for(change, call, holes);
    add_with_conditions(change, holes, std::move(guess), guesses);
  }
}

void guess_calls(const TokenChange& change, const Call& call, std::vector<Guess>& guesses) {
  constexpr size_t most_single = 6;
  const Difference window = change.window(call.whole);
  if (window.from != call.whole || change.old_text(window.from) == change.new_text(window.to))
    return;
  for (const bool any_receiver : {false, true}) {
    if (any_receiver && call.whole.begin == call.name) continue;
    for (size_t single = 0; single <= std::min(call.arguments.size(), most_single); ++single) {
      guess_call(change, call, window, {any_receiver, single, false}, guesses);
      if (single < call.arguments.size()) {
        guess_call(change, call, window, {any_receiver, single, true}, guesses);
      }
    }
  }
}

}  // namespace

void guess_patterns(const TokenChange& change, std::vector<Guess>& guesses) {
  constexpr size_t most_calls = 12;
  size_t calls = 0;
  for (size_t at = 0; at + 1 < change.from.size() && calls < most_calls; ++at) {
    if (!is_name(change.from[at]) || change.from[at + 1] != "(") continue;
    ++calls;
    if (const std::optional<Call> call = call_at(change.from, at))
      guess_calls(change, *call, guesses);
  }
}

}  // namespace rewright::discover::learning
