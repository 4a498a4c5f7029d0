#include "text/glob_pattern.h"

#include <algorithm>
#include <array>
#include <optional>

#include "rewright/text/ascii.h"

namespace rewright {
namespace {

using GlobBytes = std::bitset<256>;

void add_byte_range(GlobBytes& bytes, unsigned char first, unsigned char last) {
  for (unsigned byte = first; byte <= last; ++byte) bytes.set(byte);
}

bool add_named_class(GlobBytes& bytes, std::string_view name) {
  using namespace std::string_view_literals;
  // Each class is a list of first and last bytes.
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 12> classes = {{
      {"alnum", "09AZaz"},
      {"alpha", "AZaz"},
      {"blank", "  \t\t"},
      {"cntrl", "\0\x1f\x7f\x7f"sv},
      {"digit", "09"},
      {"graph", "!~"},
      {"lower", "az"},
      {"print", " ~"},
      {"punct", "!/:@[`{~"},
      {"space", "  \t\n\r\r"},
      {"upper", "AZ"},
      {"xdigit", "09AFaf"},
  }};
  for (const auto& [known, ranges] : classes) {
    if (known != name) continue;
    for (size_t i = 0; i < ranges.size(); i += 2) add_byte_range(bytes, ranges[i], ranges[i + 1]);
    return true;
  }
  return false;
}

/// The `name` of a `[:name:]` at the start of `text`.
std::optional<std::string_view> class_name_at(std::string_view text) {
  constexpr size_t longest = 64;
  if (!text.starts_with("[:")) return std::nullopt;
  const size_t close = text.substr(0, longest).find(']');
  if (close == std::string_view::npos || close < 3 || text[close - 1] != ':') return std::nullopt;
  return text.substr(2, close - 3);
}

/// Reads the `[...]` at `at` and moves past it. Nothing for one that is malformed.
std::optional<GlobBytes> parse_bracket(std::string_view text, size_t& at) {
  const bool inverted = is_one_of(byte_at(text, ++at), "!^");
  if (inverted) ++at;
  const auto take_byte = [&] {
    if (text[at] == '\\') ++at;
    return static_cast<unsigned char>(byte_at(text, at++));
  };

  GlobBytes bytes;
  for (const size_t first = at; at < text.size();) {
    if (text[at] == ']' && at != first) {
      ++at;
      return inverted ? ~bytes : bytes;
    }
    if (const auto name = class_name_at(text.substr(at))) {
      if (!add_named_class(bytes, *name)) break;
      at += name->size() + 4;
      continue;
    }
    const unsigned char low = take_byte();
    bytes.set(low);
    if (at + 1 < text.size() && text[at] == '-' && text[at + 1] != ']') {
      ++at;
      add_byte_range(bytes, low, take_byte());
    }
  }
  return std::nullopt;
}

std::string_view without_trailing_spaces(std::string_view line) {
  const size_t end = skip_back_while(line, line.size(), [](char c) { return c == ' '; });
  const size_t backslashes = end - skip_back_while(line, end, [](char c) { return c == '\\'; });
  return line.substr(0, end + backslashes % 2);
}

/// Matches steps against the items from 0 to `end`, where a wild step takes any number of items.
/// Only the latest wild step is ever tried again, which keeps the time polynomial.
template <typename Step, typename Fits, typename Next>
bool match_glob_steps(const std::vector<Step>& steps, size_t end, Fits fits, Next next) {
  size_t step = 0;
  size_t retry_step = 0;
  size_t retry_item = 0;
  for (size_t item = 0; item < end;) {
    if (step < steps.size() && steps[step].is_wild) {
      retry_step = ++step;
      retry_item = item;
    } else if (step < steps.size() && fits(steps[step], item)) {
      ++step;
      item = next(item);
    } else if (retry_step != 0) {
      step = retry_step;
      item = retry_item = next(retry_item);
    } else {
      return false;
    }
  }
  while (step < steps.size() && steps[step].is_wild) ++step;
  return step == steps.size();
}

size_t segment_end(std::string_view path, size_t begin) {
  return std::min(path.find('/', begin), path.size());
}

}  // namespace

GlobPattern::GlobPattern(std::string_view line) {
  line = without_trailing_spaces(line);
  negates_ = line.starts_with('!');
  if (negates_) line.remove_prefix(1);
  directories_only_ = line.ends_with('/');
  if (directories_only_) line.remove_suffix(1);
  anchored_ = line.find('/') != std::string_view::npos;
  if (line.starts_with('/')) line.remove_prefix(1);
  parse(line);
  if (!flaw_.empty()) return;

  for (const Segment& segment : segments_) {
    if (!segment.is_plain()) continue;
    if (segment.ending.empty()) flaw_ = "it has an empty name";
    if (segment.ending == "." || segment.ending == "..") flaw_ = "no path holds . or ..";
  }
}

void GlobPattern::parse(std::string_view text) {
  segments_.emplace_back();
  for (size_t at = 0; at < text.size() && flaw_.empty();) {
    Segment& segment = segments_.back();
    if (text[at] == '*') {
      const size_t begin = at;
      at = skip_while(text, at, [](char c) { return c == '*'; });
      add_stars(text, begin, at);
    } else if (text[at] == '?') {
      ++at;
      segment.tokens.push_back({~GlobBytes()});
      segment.ending.clear();
    } else if (text[at] == '[') {
      const auto bytes = parse_bracket(text, at);
      if (!bytes) flaw_ = "a [ is not closed, or names an unknown [:class:]";
      segment.tokens.push_back({bytes.value_or(GlobBytes())});
      segment.ending.clear();
    } else if (text[at] == '\\' && ++at == text.size()) {
      flaw_ = "it ends in a backslash";
    } else if (const char byte = text[at++]; byte == '/') {
      segments_.emplace_back();
    } else {
      segment.tokens.push_back({GlobBytes().set(static_cast<unsigned char>(byte))});
      segment.ending += byte;
      if (segment.ending.size() > segment.longest_plain_run.size()) {
        segment.longest_plain_run = segment.ending;
      }
    }
  }
}

void GlobPattern::add_stars(std::string_view text, size_t begin, size_t end) {
  const bool is_last = end == text.size();
  if (anchored_ && end - begin > 1 && segments_.back().tokens.empty() &&
      (is_last || text[end] == '/')) {
    segments_.back().is_wild = true;
    if (!is_last) return;
    segments_.emplace_back();  // A final `**` takes at least one name, as `**/*` does.
  }
  segments_.back().tokens.push_back({.is_wild = true});
  segments_.back().ending.clear();
}

bool GlobPattern::Segment::matches(std::string_view name) const {
  if (!name.ends_with(ending) || name.find(longest_plain_run) == std::string_view::npos) {
    return false;
  }
  const auto fits = [&](const Token& token, size_t at) {
    return token.bytes[static_cast<unsigned char>(name[at])];
  };
  if (!tokens.back().is_wild && (name.empty() || !fits(tokens.back(), name.size() - 1))) {
    return false;
  }
  return match_glob_steps(tokens, name.size(), fits, [](size_t at) { return at + 1; });
}

bool GlobPattern::matches(std::string_view path, std::string_view name, bool is_directory) const {
  if (directories_only_ && !is_directory) return false;
  if (!anchored_) return segments_.back().matches(name);
  return match_glob_steps(
      segments_, path.size(),
      [&](const Segment& segment, size_t at) {
        return segment.matches(path.substr(at, segment_end(path, at) - at));
      },
      [&](size_t at) { return segment_end(path, at) + 1; });
}

bool GlobPattern::may_touch(std::string_view directory) const {
  if (!anchored_) return true;
  size_t at = 0;
  for (const Segment& segment : segments_) {
    if (segment.is_wild || at >= directory.size()) break;
    const size_t end = segment_end(directory, at);
    if (!segment.matches(directory.substr(at, end - at))) return false;
    at = end + 1;
  }
  return true;
}

std::string GlobPattern::only_path() const {
  if (!anchored_) return {};
  std::string path;
  for (const Segment& segment : segments_) {
    if (!segment.is_plain()) return {};
    if (!path.empty()) path += '/';
    path += segment.ending;
  }
  return path;
}

std::string_view GlobPattern::only_name() const {
  return segments_.back().is_plain() ? ending() : std::string_view();
}

}  // namespace rewright
