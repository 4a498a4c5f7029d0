#include "discover/learn/generalise.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "discover/learn/shape.h"
#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

using Kind = LearnedRule::Kind;
namespace kind = syntax::kind;

/// The name of the first of the choices that is among the kinds.
std::string word_for(syntax::Kinds kinds, std::initializer_list<syntax::Kinds> choices) {
  for (const syntax::Kinds choice : choices) {
    if ((kinds & choice) != 0) return std::string(syntax::kind_words()[std::countr_zero(choice)]);
  }
  return "";
}

bool is_quoted(std::string_view text, size_t hole) {
  const std::string_view before = text.substr(0, text.find(mark_of(hole)));
  return std::ranges::count_if(before, [](char c) { return is_one_of(c, "\"'`"); }) % 2 != 0;
}

std::string in_pattern(std::string_view text) {
  std::string code(text);
  for (size_t at = code.find("${"); at != code.npos; at = code.find("${", at + 3))
    code.insert(at, "$");
  return code;
}

/// The `Name[` that the edit puts before a hole, as for a generic type; else empty.
std::string new_wrapper_of(const Shape& shape, size_t hole) {
  const size_t at = shape.to.find(mark_of(hole) + ']');
  if (at == shape.to.npos || byte_at(shape.to, at - 1) != '[') return "";
  const size_t begin =
      skip_back_while(shape.to, at - 1, [](char c) { return is_name_byte(c) || c == '.'; });
  const std::string wrapper = shape.to.substr(begin, at - begin);
  const auto has_it = [&](const auto& value) { return value.first.starts_with(wrapper); };
  const bool is_new = byte_at(shape.from, shape.from.find(mark_of(hole)) - 1) != '[';
  return is_new && std::ranges::none_of(shape.values[hole], has_it) ? wrapper : "";
}

/// A regex for operands that all call one function; else empty.
std::string shared_call(const Values& values) {
  const std::string_view first = values.begin()->first;
  const std::string_view callee = first.substr(0, first.find('(') + 1);
  const auto calls_it = [&](const auto& value) {
    return value.first.starts_with(callee) && value.first.ends_with(')');
  };
  return callee.size() > 1 && std::ranges::all_of(values, calls_it)
             ? "(?s)" + in_regex(callee) + ".*\\)"
             : "";
}

/// The quote or bracket that all values start with, if any.
std::string shared_start(const Values& values) {
  const char first = values.begin()->first[0];
  return is_one_of(first, "\"'[({") && values.rbegin()->first[0] == first ? std::string{first} : "";
}

bool is_member(const Examples& examples, const Shape& shape, size_t hole) {
  const auto follows_dot = [&](std::string_view text) {
    const size_t at = text.find(mark_of(hole));
    return byte_at(text, at - 1) == '.' && byte_at(text, at - 2) != '.';
  };
  return follows_dot(shape.from) ? (examples[0]->holes[hole].kinds & kind::expression) == 0
                                 : follows_dot(shape.to);
}

/// The function among whose arguments an example lies, with or without its owners.
std::string_view callee_of(const Reading& example, bool with_owners) {
  const Tokens& tokens = example.page->from.tokens;
  constexpr size_t furthest = 200;
  int depth = 0;
  for (size_t at = example.window.from.begin;
       at-- > 1 && example.window.from.begin - at < furthest;) {
    depth += depth_change(tokens[at]);
    if (depth <= 0) continue;
    if (tokens[at] != "(" || !is_name(tokens[at - 1]) ||
        syntax::is_keyword(example.page->document.language(), tokens[at - 1]))
      break;
    size_t first = at - 1;
    while (with_owners && first >= 2 && tokens[first - 1] == "." && is_name(tokens[first - 2]))
      first -= 2;
    return example.page->from.bytes({first, at}).of(example.page->text);
  }
  return "";
}

/// What a pattern's `where` says of a hole, if anything.
std::string limit_of(const Examples& examples, const Shape& shape, size_t hole, Fit fit) {
  const Values& values = shape.values[hole];
  syntax::Kinds kinds = ~syntax::Kinds{0};
  bool has_literal = false;
  for (const Reading* example : examples) {
    kinds &= example->holes[hole].kinds;
    has_literal |= (example->holes[hole].kinds & kind::literal) != 0;
  }
  // A constant that is dropped is a condition of the edit.
  if (!shape.keeps(hole) && !shape.to.empty() && (has_literal || is_closed(values)))
    return json_string(one_of(values));
  // Code that moves into a string is no longer read as code.
  if (shape.keeps(hole) && is_quoted(shape.to, hole) && !is_quoted(shape.from, hole))
    return json_string(regex_for(values, '\0', '\0', Fit::loose));

  if (examples[0]->holes[hole].kinds == 0 && is_quoted(shape.from, hole) &&
      std::ranges::none_of(values, [](const auto& value) {
        return value.first.find_first_of("\"'") != std::string::npos;
      })) {
    // All may lie in one folder, or start with one word.
    const std::string_view first = values.begin()->first;
    const std::string_view start =
        first.substr(0, std::ranges::mismatch(first, values.rbegin()->first).in1 - first.begin());
    const size_t shared = fit == Fit::loose ? 0 : start.find_first_of("/:.[") + 1;
    return json_string(in_regex(start.substr(0, shared)) + R"([^"']*)");
  }

  if (const std::string start = shared_start(values); fit == Fit::tight && !start.empty())
    return json_string(in_regex(start) + ".*");

  // What is wrapped already is left.
  if (const std::string wrapper = new_wrapper_of(shape, hole); !wrapper.empty())
    return fmt::format(R"({{"not": {}}})", json_string(in_regex(wrapper) + "(?s:.*)"));

  // A member is no operand: each means something else.
  if (is_member(examples, shape, hole)) return json_string(one_of(values));

  // A type in quotes is text, which no operator takes.
  if (fit != Fit::loose && (examples[0]->kinds & kind::type) != 0 && !has_literal)
    return R"({"not": {"kind": "string"}})";

  // No bracket or comma says where an operator's operand stops, nor is `key=value` like a value.
  const bool is_at_end =
      shape.from.starts_with(mark_of(hole)) || shape.from.ends_with(mark_of(hole));
  const bool is_loose_end = is_at_end && fit != Fit::loose &&
                            (examples[0]->kinds & (kind::operation | kind::statement)) != 0;
  if (const std::string member = shared_member(values, [](char c) { return c != '.'; });
      is_loose_end && !member.empty() && (examples[0]->kinds & kind::operation) != 0)
    return json_string("(?s).+" + in_regex(member));
  if (const std::string call = shared_call(values);
      !call.empty() && (is_loose_end || fit == Fit::tight))
    return json_string(call);
  syntax::Kinds asked =
      fit == Fit::tight ? kind::string | kind::number | kind::call | kind::name : 0;
  if (is_at_end && (examples[0]->kinds & kind::postfix) == 0 && fit == Fit::usual)
    asked |= kind::name;
  if (!is_at_end && examples[0]->page->document.has(syntax::feature::indented_blocks))
    asked |= kind::expression;
  const std::string word = word_for(
      kinds & asked, {kind::string, kind::number, kind::call, kind::name, kind::expression});
  return word.empty() ? "" : fmt::format(R"({{"kind": "{}"}})", word);
}

/// A rule's `inside` for what all examples stand in, or nothing.
std::string shared_surroundings(const Examples& examples) {
  // An argument that changes its shape may be right only for the function that takes it.
  if (const std::string callee = shared_callee(examples); !callee.empty())
    return json_string(callee + "(${z...})");
  const auto is_tested = [](const Reading* one) { return (one->around & kind::condition) != 0; };
  return std::ranges::all_of(examples, is_tested) ? R"({"kind": "condition"})" : "";
}

std::optional<Generalisation> generalise_code(const Examples& examples, Fit fit) {
  const Shape shape(examples);
  if (trim(shape.literals).empty()) return std::nullopt;
  Generalisation found{
      {.kind = Kind::pattern, .deletes = shape.to.empty(), .needle = needle_in(shape.literals)}};
  LearnedRule& rule = found.rule;
  syntax::Kinds kinds = fit == Fit::loose ? ~kind::condition : ~syntax::Kinds{0};
  for (const Reading* example : examples) kinds &= example->kinds;
  if (!rule.deletes && (kinds & kind::import) == 0)
    rule.as =
        word_for(kinds, {kind::condition, kind::call, kind::string, kind::type, kind::statement});
  if (fit != Fit::loose && rule.as.empty()) rule.inside = shared_surroundings(examples);
  if ((kinds & kind::import) != 0 &&
      std::ranges::count(shape.to, ',') < std::ranges::count(shape.from, ',') &&
      distance(shape.from, shape.to) == tokens_of(shape.from).size() - tokens_of(shape.to).size())
    found.doubt = drops_import;
  // An import is allowed in few places, and takes few kinds of operand.
  const bool stays_at_top = (kinds & kind::import) == 0 && shape.to.starts_with("import ") &&
                            std::ranges::none_of(examples, [](const Reading* one) {
                              return (one->around & kind::function) != 0;
                            });
  if (rule.as == "string") rule.in = {"code", "string"};
  if (rule.needle.empty()) found.examples_needed = 3;

  std::vector<std::string> holes(shape.values.size());
  std::vector<std::string> references(shape.values.size());
  char name = 'a';
  for (size_t hole = 0; hole < holes.size(); ++hole) {
    if (!shape.is_open(hole)) continue;
    holes[hole] = fmt::format("${{{}{}}}", name, examples[0]->holes[hole].is_list ? "..." : "");
    references[hole] = fmt::format("${{{}}}", name);
    const std::string limit = limit_of(examples, shape, hole, stays_at_top ? Fit::tight : fit);
    if (!limit.empty()) rule.where.push_back(fmt::format(R"("{}": {})", name, limit));
    if (!shape.keeps(hole) && rule.needle.empty()) found.examples_needed = 5;
    if (is_member(examples, shape, hole) && shape.values[hole].size() * 2 > examples.size())
      found.doubt = only_lists;
    ++name;
  }
  // What is wrapped already is left.
  if (shape.to.find(shape.from) != std::string::npos)
    rule.not_inside = json_string(filled(shape.to, holes, in_pattern));
  if (stays_at_top) rule.not_inside = R"([{"kind": "function"}, "{${z...}}"])";
  rule.pairs = {{filled(shape.from, holes, in_pattern),
                 filled(shape.to, references, match::escape_template)}};
  return found;
}

struct RenamedParts {
  Tokens from;
  Tokens to;
  Span changed;
};

/// How many parts on one side of the changed ones are the same in all names.
size_t count_shared(const std::vector<RenamedParts>& names, bool is_after) {
  for (size_t count = 0;; ++count) {
    std::set<std::string> parts;
    for (const RenamedParts& name : names) {
      const size_t at = is_after ? name.changed.end + count : name.changed.begin - count - 1;
      if (at >= name.from.size()) return count;
      parts.insert(to_lowercase(name.from[at]));
    }
    if (parts.size() > 1) return count;
  }
}

/// How many of the names have something.
enum class Share : uint8_t { none, some, all };

std::string regex_for_parts(const std::string& from, const std::string& to, Share starts,
                            Share ends) {
  const bool is_capitals = is_upper(from.back());
  const std::string left = is_upper(from[0]) && !is_capitals ? "" : R"((?<![^\W_]))";
  const std::string right = is_capitals ? R"((?![^\W_]))" : R"((?![a-z\d]))";
  const std::string done =
      to.starts_with(from) ? "(?!" + in_regex(to.substr(from.size())) + ")" : "";
  return (starts == Share::all ? R"(\b_*\K)" : left + (starts == Share::none ? "\\B" : "")) +
         in_regex(from) + done +
         (ends == Share::all ? "\\b" : right + (ends == Share::none ? "\\B" : ""));
}

/// Names that differ, but share the parts that change and perhaps some around them.
std::optional<Generalisation> generalise_names(const Examples& examples, Fit fit) {
  std::vector<RenamedParts> names;
  std::set<std::string_view> distinct;
  for (const Reading* example : examples) {
    const std::string_view old_name = example->page->from.tokens[example->window.from.begin];
    if (!distinct.insert(old_name).second) continue;
    RenamedParts name{name_parts(old_name),
                      name_parts(example->page->to.tokens[example->window.to.begin])};
    const std::vector<Difference> changed = differences(name.from, name.to);
    name.changed = {changed.front().from.begin, changed.back().from.end};
    names.push_back(std::move(name));
  }
  if (names.size() < 2 || fit != Fit::usual) return std::nullopt;
  const size_t before = count_shared(names, false);
  const size_t after = count_shared(names, true);
  std::set<std::pair<std::string, std::string>> pairs;
  size_t starts = 0;
  size_t ends = 0;
  for (const RenamedParts& name : names) {
    const size_t first = name.changed.begin - before;
    const size_t rest = name.from.size() - name.changed.end - after;
    if (first + rest >= std::min(name.from.size(), name.to.size())) return std::nullopt;
    const auto slice = [&](const Tokens& parts) {
      return std::string(parts[first].begin(), parts[parts.size() - rest - 1].end());
    };
    pairs.emplace(slice(name.from), slice(name.to));
    starts += first == 0 ? 1 : 0;
    ends += rest == 0 ? 1 : 0;
  }
  const auto& [from, to] = *pairs.begin();
  Generalisation found{{.kind = Kind::identifier,
                        .pairs = {{restyle(from, CaseStyle::snake), restyle(to, CaseStyle::snake)}},
                        .needle = needle_in(from)},
                       count_words(from) > 1};
  // A few names that come again and again are no sign that there are others.
  const bool is_open = names.size() >= 3 && names.size() * 2 > examples.size();
  if (!found.is_distinctive && ((!is_open && names.size() < 6) || pairs.size() > 1))
    return std::nullopt;
  if (pairs.size() > 1) return found;
  found.rule.kind = Kind::regex;
  const auto share = [&](size_t count) {
    return count == 0 ? Share::none : count < names.size() ? Share::some : Share::all;
  };
  found.rule.pairs = {{regex_for_parts(from, to, share(starts), share(ends)), to}};
  return found;
}

/// Whether the next line of text is indented further.
bool has_body(const Reading* example) {
  const std::string_view text = example->page->text;
  const Span line = example->page->from.bytes(example->window.from);
  const size_t next = skip_while(text, line.end, is_space);
  return next - line_begin(text, next) > line.begin - line_begin(text, line.begin);
}

std::optional<Generalisation> generalise_lines(const Examples& examples, Fit fit) {
  const Reading& first = *examples[0];
  Generalisation found{{.kind = Kind::regex, .deletes = first.form == Reading::Form::dropped_line}};
  const Values lines = found.rule.deletes ? Shape(examples).values[0] : Values{{first.from, 0}};
  std::string line = fit == Fit::tight || is_closed(lines) || lines.size() == 1
                         ? one_of(lines)
                         : regex_for(lines, '\0', '\0', Fit::usual);
  if (is_one_of('|', line)) line = "(?:" + line + ")";
  found.rule.needle = needle_in(found.rule.deletes ? first.key : first.from);
  if (found.rule.needle.empty()) return std::nullopt;
  // A line with a body below it is more than a line.
  const std::string done =
      first.to.empty() ? std::ranges::any_of(examples, has_body) ? "" : R"((?!\s*\n\1[ \t]+\S))"
                       : "(?!" + filled(first.to, {"\\1"}, in_regex) + "$)";
  found.rule.pairs = {{R"(^([ \t]*))" + line + "$" + done,
                       "${0}" + filled(first.to, {"${1}"}, match::escape_template)}};
  const bool is_import =
      match::Regex(R"(^(# ?include|import|from|use|using|require)\b(?! __future__))")
          .is_found_in(lines.begin()->first);
  if (found.rule.deletes && is_import) found.doubt = drops_import;
  return found;
}

}  // namespace

std::string_view neighbour(const Reading& example, bool is_after, size_t distance) {
  const Tokens& tokens = example.page->from.tokens;
  const size_t at =
      is_after ? example.window.from.end + distance : example.window.from.begin - distance - 1;
  return at < tokens.size() ? tokens[at] : "\n";
}

std::string shared_callee(const Examples& examples) {
  for (const bool with_owners : {true, false}) {
    const std::string_view callee = callee_of(*examples[0], with_owners);
    if (std::ranges::all_of(
            examples, [&](const Reading* one) { return callee_of(*one, with_owners) == callee; }))
      return std::string(callee);
  }
  return "";
}

std::string start_of_next_word(const Reading& example, size_t distance) {
  constexpr size_t furthest = 8;
  std::string text;
  for (size_t at = distance; at < distance + furthest; ++at) {
    const std::string_view token = neighbour(example, true, at);
    if (const Tokens parts = name_parts(token); !parts.empty())
      return text + std::string(token.begin(), parts[0].end());
    if (token == "\n" && text.find_first_not_of('\n') != text.npos) break;
    text += token;
  }
  return "";
}

std::optional<Generalisation> generalise(const Examples& examples, Fit fit) {
  const Reading& first = *examples[0];
  switch (first.form) {
    case Reading::Form::spelling:
      return Generalisation{{.kind = Kind::spelling,
                             .pairs = {{first.from, first.to}},
                             .needle = needle_in(first.from)},
                            true};
    case Reading::Form::text:
      return generalise_text(examples, fit);
    case Reading::Form::name_part:
      return generalise_names(examples, fit);
    case Reading::Form::code:
      return generalise_code(examples, fit);
    case Reading::Form::block:
      return Generalisation{{.kind = Kind::regex,
                             .pairs = {{R"(^[ \t]*\K)" + in_regex(first.from) + "$",
                                        match::escape_template(first.to)}},
                             .needle = needle_in(first.from)},
                            true};
    case Reading::Form::header:
      return Generalisation{
          {.kind = Kind::regex,
           .pairs = {{"\\A(?=" + in_regex(first.from) + "\\b)", match::escape_template(first.to)}},
           .needle = needle_in(first.from)}};
    default:
      return generalise_lines(examples, fit);
  }
}

}  // namespace rewright::discover::learning
