#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "discover/learn/change.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

/// Escapes only what is special outside a class, since people will read it.
std::string regex_for(std::string_view text) {
  std::string regex;
  for (const char c : text) {
    if (is_one_of(c, "\\^$.|?*+()[]{}")) regex += '\\';
    regex += c == '\n' ? '$' : c;
  }
  return regex;
}

std::string template_for(std::string_view text) {
  std::string written;
  for (const char c : text) {
    if (c != '\n') written.append(c == '$' ? 2 : 1, c);
  }
  return written;
}

bool is_number(std::string_view token) { return std::all_of(token.begin(), token.end(), is_digit); }

/// How a regex stands for the names and text that differ from one example to the next.
enum class Breadth : uint8_t {
  names,   ///< Each name that survives is `(\w+)`, and each number `(\d+)`.
  family,  ///< The same, but it keeps its first part: `(CONFIG_\w+)`.
  dotted,  ///< Each dotted name that survives is `([\w.]+)`.
  text,    ///< All between two changes is one capture, up to the next mark.
  dropped  ///< Like `names`, and the last name or number that goes may be any.
};

/// Builds the regex and the template for one window of a change.
class Generaliser {
 public:
  Generaliser(const TokenChange& change, const Difference& window, Breadth breadth)
      : change_(change), window_(window), breadth_(breadth) {}

  std::optional<Guess> run(size_t context) {
    const Span range = window_.from;
    // Nothing would say where the text starts.
    if (breadth_ == Breadth::text && end_of_kept(range.begin) > range.begin) return {};
    for (size_t at = range.begin; at < range.end;) at = read_piece(at);
    if (is_literal_ || trim(literal_).empty()) {
      // What is left to a regex with nothing to capture is the end of a line.
      if (!is_literal_ || change_.from[range.end - 1] != "\n" || breadth_ != Breadth::names)
        return {};
    }
    if (starts_with_literal_name_) regex_.insert(0, "\\b");
    if (ends_with_literal_name_) regex_ += "\\b";
    if (regex_.find_first_not_of(" \t") == regex_.size() - 1 && regex_.size() > 1)
      regex_ = "[ \\t]+$";
    Guess guess{Guess::Kind::regex, regex_, written(), needle_in(literal_), context};
    guess.dropped = dropped_from(guess.to);
    guess.may_cut_operand = regex_.starts_with('(') && !guess.to.starts_with("${1");
    return guess;
  }

 private:
  struct Capture {
    Span tokens;
    std::string text;
  };

  /// The end of the unchanged run that starts at `at` and lies between two changes, or `at`.
  size_t end_of_kept(size_t at) const {
    const std::vector<Difference>& parts = change_.parts;
    for (size_t index = 0; index + 1 < parts.size(); ++index) {
      const Difference& next = parts[index + 1];
      if (parts[index].from.end == at && parts[index].to.begin >= window_.to.begin &&
          next.from.end <= window_.from.end && next.to.end <= window_.to.end) {
        return next.from.begin;
      }
    }
    return at;
  }

  bool is_context(size_t at) const {
    const auto inside = [&](const Difference& part) {
      return window_.from.contains(part.from) && window_.to.contains(part.to);
    };
    const auto first = std::find_if(change_.parts.begin(), change_.parts.end(), inside);
    const auto last = std::find_if(change_.parts.rbegin(), change_.parts.rend(), inside);
    return at < first->from.begin || at >= last->from.end;
  }

  static std::string filter_between(std::string_view from, std::string_view to) {
    if (to == to_uppercase(from)) return "|upper";
    if (to == to_lowercase(from)) return "|lower";
    if (to == restyle(from, CaseStyle::snake)) return "|snake";
    if (to == restyle(from, CaseStyle::camel)) return "|camel";
    return to == restyle(from, CaseStyle::pascal) ? "|pascal" : "";
  }

  bool survives(std::string_view name) const {
    for (size_t at = window_.to.begin; at < window_.to.end; ++at) {
      const std::string_view token = change_.to[at];
      if (token == name) return true;
      const bool may_be_restyled = is_name(token) && ascii_lower(token[0]) == ascii_lower(name[0]);
      if (may_be_restyled && !filter_between(name, token).empty()) return true;
    }
    return false;
  }

  size_t end_of_dotted(size_t at) const {
    size_t end = at + 1;
    while (end + 1 < window_.from.end && change_.from[end] == "." &&
           is_name(change_.from[end + 1]) && survives(change_.from[end + 1])) {
      end += 2;
    }
    return end;
  }

  size_t capture(Span tokens, std::string_view pattern) {
    regex_ += fmt::format("({})", pattern);
    captures_.push_back({tokens, change_.old_text(tokens)});
    is_literal_ = ends_with_literal_name_ = false;
    return tokens.end;
  }

  size_t capture_name(size_t at) {
    if (breadth_ == Breadth::dotted) return capture({at, end_of_dotted(at)}, "[\\w.]+");
    const std::string_view name = change_.from[at];
    const Tokens parts = name_parts(name);
    if (breadth_ != Breadth::family || parts.size() < 2) return capture({at, at + 1}, "\\w+");
    const std::string_view first(name.data(), static_cast<size_t>(parts[1].data() - name.data()));
    return capture({at, at + 1}, fmt::format("{}{}\\w+", regex_.empty() ? "\\b" : "", first));
  }

  size_t read_piece(size_t at) {
    const std::string_view token = change_.from[at];
    if (const size_t end = end_of_kept(at); breadth_ == Breadth::text && end > at) {
      const std::string_view next = change_.from[std::min(end, change_.from.size() - 1)];
      if (end == window_.from.end || next == "\n") return capture({at, end}, ".+");
      const bool is_delimited =
          !is_name(next) && change_.old_text({at, end}).find(next) == std::string::npos;
      return capture({at, end}, is_delimited ? fmt::format("[^{}\\n]+", regex_for(next)) : ".+?");
    }
    if (breadth_ == Breadth::names && is_number(token) && survives(token))
      return capture({at, at + 1}, "\\d+");
    if (is_name(token) && !is_context(at) && breadth_ != Breadth::text && survives(token)) {
      return capture_name(at);
    }
    if (breadth_ == Breadth::dropped && is_name(token) && !is_context(at) && is_last_name(at)) {
      regex_ += is_number(token) ? "\\d+" : "\\w+";
      uncaptured_.emplace_back(token);
      is_literal_ = ends_with_literal_name_ = false;
      return at + 1;
    }
    starts_with_literal_name_ |= regex_.empty() && is_name(token);
    ends_with_literal_name_ = is_name(token);
    regex_ += regex_for(token);
    literal_ += token;
    return at + 1;
  }

  bool is_last_name(size_t at) const {
    for (++at; at < window_.from.end && !is_context(at); ++at) {
      if (is_name(change_.from[at])) return false;
    }
    return true;
  }

  std::vector<std::string> dropped_from(const std::string& to) const {
    std::vector<std::string> dropped = uncaptured_;
    for (size_t index = 0; index < captures_.size(); ++index) {
      const std::string use = "${" + std::to_string(index + 1);
      if (to.find(use + '}') == to.npos && to.find(use + '|') == to.npos) {
        dropped.push_back(captures_[index].text);
      }
    }
    return dropped;
  }

  /// The new tokens, with each run that a capture holds replaced by its number.
  std::string written() const {
    std::string text;
    size_t turn = 0;  // Of equal captures, the next in order is meant.
    for (size_t at = window_.to.begin; at < window_.to.end;) {
      size_t taken = 0;
      for (size_t tried = 0; tried < captures_.size() && taken == 0; ++tried) {
        const size_t index = (turn + tried) % captures_.size();
        const Capture& held = captures_[index];
        const Span here{at, std::min(at + held.tokens.size(), window_.to.end)};
        const std::string piece = change_.new_text(here);
        const std::string filter = piece == held.text ? "" : filter_between(held.text, piece);
        if (piece != held.text && filter.empty()) continue;
        text += fmt::format("${{{}{}}}", index + 1, filter);
        taken = here.size();
        turn = index + 1;
      }
      if (taken == 0) text += template_for(change_.to[at]);
      at += std::max<size_t>(taken, 1);
    }
    return text;
  }

  const TokenChange& change_;
  Difference window_;
  Breadth breadth_;
  std::string regex_;
  std::string literal_;
  std::vector<Capture> captures_;
  std::vector<std::string> uncaptured_;
  bool is_literal_ = true;
  bool starts_with_literal_name_ = false;
  bool ends_with_literal_name_ = false;
};

/// Adds the guess, and if it may cut an operand, a form that cannot.
void add_with_guard(Guess guess, std::vector<Guess>& guesses) {
  guesses.push_back(guess);
  if (!guess.may_cut_operand) return;
  guess.from.insert(0, "(?<![\\w.*&]|->|::)");
  guess.may_cut_operand = false;
  guesses.push_back(std::move(guess));
}

/// A name that keeps its stem and trades its first or last parts: `get_size` to `size_of`.
void guess_affixes(std::string_view from, std::string_view to, std::vector<Guess>& guesses) {
  const Tokens parts = name_parts(from);
  for (size_t front = 0; front <= 2 && front < parts.size(); ++front) {
    for (size_t back = front == 0 ? 1 : 0; back <= 2 && front + back < parts.size(); ++back) {
      const std::string_view last = parts[parts.size() - 1 - back];
      const Span stem{static_cast<size_t>(parts[front].data() - from.data()),
                      static_cast<size_t>(last.data() - from.data()) + last.size()};
      const std::string_view prefix = from.substr(0, stem.begin);
      const std::string_view suffix = from.substr(stem.end);
      const std::string regex = fmt::format("\\b{}(\\w+){}\\b", prefix, suffix);
      const std::string needle = needle_in(std::string(prefix) + ' ' + std::string(suffix));
      const std::string text(stem.of(from));
      const std::pair<std::string, std::string_view> forms[] = {
          {text, ""},
          {restyle(text, CaseStyle::snake), "|snake"},
          {restyle(text, CaseStyle::camel), "|camel"},
          {restyle(text, CaseStyle::pascal), "|pascal"}};
      for (const auto& form : forms) {
        const size_t at = to.find(form.first);
        if (at == std::string_view::npos) continue;
        guesses.push_back({Guess::Kind::regex, regex,
                           fmt::format("{}${{1{}}}{}", to.substr(0, at), form.second,
                                       to.substr(at + form.first.size())),
                           needle, 0, front + back});
      }
    }
  }
}

/// The whole line, and each of its first few tokens as the start of any line.
void guess_dropped_lines(const Tokens& line, std::vector<Guess>& guesses) {
  constexpr size_t longest_start = 12;
  // Half a statement must not go: neither here, nor where the same start runs on to more lines.
  const std::string whole(trim(join(line, "")));
  const auto count_of = [&](std::string_view marks) {
    return std::count_if(whole.begin(), whole.end(), [&](char c) { return is_one_of(c, marks); });
  };
  if (whole.ends_with(':') || count_of("([{") != count_of(")]}")) return;
  const std::string_view closers = std::string_view(whole).substr(
      std::max(skip_back_while(whole, whole.size(), [](char c) { return is_one_of(c, ")]};"); }),
               whole.size() - std::min<size_t>(whole.size(), whole.ends_with(';') ? 2 : 1)));
  const std::string ending = closers.empty() ? "" : ".*" + regex_for(closers) + "$";
  std::string start;
  for (size_t count = 1; count <= line.size(); ++count) {
    start += line[count - 1];
    const bool is_whole = count == line.size();
    if (std::none_of(start.begin(), start.end(), is_name_byte)) continue;
    if (!is_whole && (count > longest_start || count < 2 || count + 1 == line.size())) continue;
    const std::string_view boundary = is_name(line[count - 1]) ? "\\b" : "";
    guesses.push_back(
        {Guess::Kind::dropped_line,
         fmt::format("^[ \\t]*{}{}{}", regex_for(start), boundary, is_whole ? "" : ending), "",
         needle_in(start), 0, count});
  }
}

}  // namespace

void guess_added_lines(const Stretch& stretch, std::vector<Guess>& guesses) {
  const std::vector<std::string_view> lines = split_lines(stretch.goal);
  if (lines.size() < 2 || std::none_of(lines[0].begin(), lines[0].end(), is_name_byte)) return;
  std::vector<std::string> added;
  std::vector<std::string> written = {"${0}"};
  for (size_t index = 1; index < lines.size(); ++index) {
    added.push_back(regex_for(lines[index]));
    written.push_back(template_for(lines[index]));
  }
  // The look-ahead makes a second run add nothing.
  guesses.push_back({Guess::Kind::added_line,
                     fmt::format("^{}$(?!\\n{}$)", regex_for(lines[0]), join(added, "\\n")),
                     join(written, "\n"), needle_in(lines[0])});
}

void guess_regexes(const TokenChange& change, std::vector<Guess>& guesses) {
  if (change.to.empty()) return guess_dropped_lines(change.from, guesses);
  constexpr size_t most_tokens = 80;
  constexpr size_t most_context = 4;
  for (const auto& window : change.windows()) {
    const Difference& range = window.first;
    if (range.from.empty() || range.from.size() > most_tokens || window.second > most_context)
      continue;
    if (window.second == 0 && range.from.size() == 1 && range.to.size() == 1) {
      guess_affixes(change.from[range.from.begin], change.to[range.to.begin], guesses);
    }
    for (const Breadth breadth :
         {Breadth::names, Breadth::family, Breadth::dotted, Breadth::text, Breadth::dropped}) {
      if (auto guess = Generaliser(change, range, breadth).run(window.second)) {
        add_with_guard(std::move(*guess), guesses);
      }
    }
  }
}

}  // namespace rewright::discover::learning
