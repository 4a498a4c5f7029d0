#include "discover/learn/generalise.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/escape.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

using Kind = LearnedRule::Kind;
namespace kind = syntax::kind;
namespace scope = syntax::scope;

/// People read these rules, so only what must be is escaped.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) result += is_one_of(c, special) ? std::string{'\\', c} : std::string{c};
  return result;
}
std::string in_regex(std::string_view text) { return escaped(text, R"(\^$.|?*+()[]{})"); }
std::string in_class(const std::string& marks) { return escaped(marks, R"(\^-[])"); }

/// What one hole holds in the examples, and how often.
using Values = std::map<std::string_view, size_t>;

Values values_of(const Examples& examples, size_t hole) {
  Values values;
  for (const Reading* example : examples) ++values[example->holes[hole].text];
  return values;
}

/// When no value is seen only once, there is no sign that there are others.
bool is_closed(const Values& values) {
  return std::ranges::all_of(values, [](const auto& value) { return value.second > 1; });
}

std::string one_of(const Values& values) {
  std::vector<std::string> choices;
  // The longer of two that start alike must be tried first.
  for (auto value = values.rbegin(); value != values.rend(); ++value)
    choices.push_back(in_regex(value->first));
  return join(choices, "|");
}

/// Replaces each hole of a reading's text, and each piece between them.
template <typename Literal>
std::string filled(std::string_view text, const std::vector<std::string>& holes, Literal literal) {
  std::string result;
  for (size_t mark = text.find(hole_mark); mark != text.npos; mark = text.find(hole_mark)) {
    result += literal(text.substr(0, mark)) + holes[text[mark + 1] - 'a'];
    text.remove_prefix(mark + 2);
  }
  return result + literal(text);
}

std::string plain(std::string_view text) { return std::string(text); }
std::string escaped_template(std::string_view text) { return join(split(text, '$'), "$$"); }
std::string mark_of(size_t hole) { return {hole_mark, static_cast<char>('a' + hole)}; }

/// The examples' texts, with the holes filled in that hold the same in all.
struct Shape {
  explicit Shape(const Examples& examples) {
    std::vector<std::string> holes;
    for (size_t hole = 0; hole < examples[0]->holes.size(); ++hole) {
      values.push_back(values_of(examples, hole));
      // One example cannot show what differs, so a guess from it keeps any arguments.
      if (examples.size() == 1 && examples[0]->holes[hole].is_item &&
          examples[0]->to.find(mark_of(hole)) != from.npos)
        values[hole]["x"] = values[hole]["y"] = 1;
      holes.push_back(is_open(hole) ? mark_of(hole) : plain(values[hole].begin()->first));
    }
    from = filled(examples[0]->from, holes, plain);
    to = filled(examples[0]->to, holes, plain);
  }

  bool is_open(size_t hole) const { return values[hole].size() > 1; }
  bool keeps(size_t hole) const { return to.find(mark_of(hole)) != std::string::npos; }
  bool has_holes() const { return is_one_of(hole_mark, from); }
  std::string literals() const {
    return filled(from, std::vector<std::string>(values.size(), " "), plain);
  }

  std::vector<Values> values;
  std::string from;
  std::string to;
};

/// A number says less than a word: `3.9` may be anything.
size_t count_words(std::string_view text) {
  const size_t parts = name_parts(text).size();
  return parts > 1 && std::ranges::none_of(text, is_alpha) && is_ascii(text) ? parts - 1 : parts;
}

std::string needle_in(std::string_view text) {
  std::string_view longest;
  for (const std::string_view part : name_parts(text)) {
    if (part.size() > longest.size() && is_ascii(part)) longest = part;
  }
  return ascii_lowercase(longest);
}

/// A regex for texts like the values, which stand between the marks `before` and `after`.
std::string regex_for(const Values& values, char before, char after, Fit fit) {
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
      !marks.contains(after) && !marks.contains(before))
    middle = fmt::format(
        "[^{}\\{}]+", in_class(before == after ? std::string{after} : std::string{before, after}),
        marks.contains(' ') ? 'n' : 's');
  return in_regex(first.substr(0, head)) + middle + in_regex(first.substr(first.size() - tail));
}

/// The text on one side of an edit that all examples share, as far as the rule should ask for it.
struct Context {
  Context(const Examples& examples, bool is_after_it) : is_after(is_after_it) {
    constexpr size_t most_tokens = 40;
    while (shared.size() < most_tokens && (shared.empty() || shared.back() != "\n")) {
      const std::string_view token = neighbour(*examples[0], is_after, shared.size());
      const auto differs = [&](const Reading* one) {
        return neighbour(*one, is_after, shared.size()) != token;
      };
      if (std::ranges::any_of(examples, differs)) break;
      shared.push_back(token);
    }
  }

  template <typename Test>
  void take_while(Test test) {
    while (size < shared.size() && shared[size] != "\n" && test(shared[size])) ++size;
  }
  template <typename Test>
  void give_back_while(Test test) {
    while (size > 0 && test(shared[size - 1])) --size;
  }
  /// Takes marks and blanks up to a word, and that word.
  void take_word() {
    take_while(std::not_fn(is_name));
    if (size < shared.size() && shared[size] != "\n") ++size;
  }
  bool reaches_line_end() const { return size < shared.size() && shared[size] == "\n"; }

  std::string text() const {
    Tokens taken(shared.data(), shared.data() + size);
    if (!is_after) std::ranges::reverse(taken);
    return join(taken, "");
  }

  bool is_after;
  Tokens shared;
  size_t size = 0;
};

/// Keeps a match from being part of something longer, of a sort that no example is part of.
std::string guard_for(const Examples& examples, const Context& context, char edge) {
  const bool is_word = is_name_byte(edge) || edge == hole_mark;
  std::string unseen = is_word ? "./-" : is_one_of(edge, "`*=-~#+<>") ? std::string{edge} : "";
  for (const Reading* example : examples) {
    const char next = neighbour(*example, context.is_after, context.size)[0];
    if (!is_word || !context.is_after || is_name(neighbour(*example, true, context.size + 1)))
      std::erase(unseen, next);
    // In a program these are operators.
    if (example->page->scopes_at(example->window.from.begin) == scope::code &&
        example->page->document.has(syntax::feature::quoted_text))
      std::erase_if(unseen, [&](char c) { return is_word && (c != '.' || context.is_after); });
  }
  if (unseen.empty()) return "";
  if (!is_word) return fmt::format("(?{}!{})", context.is_after ? "" : "<", in_regex(unseen));
  return context.is_after ? "(?!\\w|[" + unseen + "]\\w)" : "(?<![\\w" + unseen + "])";
}

bool is_in_path(std::string_view token) {
  return is_name(token) || is_one_of(token[0], "./:-@$~%");
}

/// What the examples have beyond their context, where that stops inside a path or a dotted name:
/// the words themselves if they repeat, or else any word.
std::string rest_of_path(const Examples& examples, const Context& context, char edge) {
  Values next;
  for (const Reading* example : examples)
    ++next[neighbour(*example, context.is_after, context.size)];
  if (!is_one_of(edge, "./-") ||
      !std::ranges::all_of(next, is_name, [](const auto& one) { return one.first; }))
    return "";
  if (!context.is_after) return "\\b";
  const auto rare = std::ranges::count(next, 1, [](const auto& one) { return one.second; });
  return rare * 10 < std::ssize(examples) && next.size() <= 3 ? "(?=(?:" + one_of(next) + ")\\b)"
                                                              : "\\b";
}

/// Where no example lies in a URL, the start of the path that leads up to a match and is none.
std::string start_of_path(const Examples& examples, const Context& before) {
  bool has_path = false;
  for (const Reading* example : examples) {
    if (is_program_code(*example->page, example->window) ||
        !is_in_path(before.text() + example->from + "a"))
      return "";
    for (size_t at = before.size; is_in_path(neighbour(*example, false, at)); ++at) {
      if (is_one_of(neighbour(*example, false, at)[0], ":@$~%")) return "";
      has_path = true;
    }
  }
  return has_path ? R"((?<![\w./:@$~%-])[\w./-]*\K)" : "";
}

/// The function among whose arguments an example lies.
std::string_view callee_of(const Reading& example) {
  const Tokens& tokens = example.page->from.tokens;
  constexpr size_t furthest = 200;
  int depth = 0;
  for (size_t at = example.window.from.begin;
       at-- > 1 && example.window.from.begin - at < furthest;) {
    depth += depth_change(tokens[at]);
    if (depth > 0)
      return tokens[at] == "(" &&
                     !syntax::is_keyword(example.page->document.language(), tokens[at - 1])
                 ? tokens[at - 1]
                 : "";
  }
  return "";
}

/// The words that every example's line starts with, if they end before the rule's own text.
std::string start_of_lines(const Examples& examples, const Context& before) {
  std::optional<Tokens> shared;
  for (const Reading* example : examples) {
    Tokens line;
    for (size_t at = before.size; neighbour(*example, false, at) != "\n"; ++at)
      line.push_back(neighbour(*example, false, at));
    std::ranges::reverse(line);
    if (shared) line.erase(std::ranges::mismatch(line, *shared).in1, line.end());
    shared = std::move(line);
  }
  Tokens start = shared.value_or(Tokens{});
  while (!start.empty() && !is_name(start.back())) start.pop_back();
  return join(start, "");
}

bool is_url(std::string_view text) {
  const size_t colon = skip_while(text, 0, is_lower);
  return colon > 0 && text.substr(colon).starts_with("://") && text.find('.') < text.size() - 1 &&
         text.find_first_of(" ?#\x01") == text.npos;
}

void choose_context(const Examples& examples, const Shape& shape, Fit fit, Context& before,
                    Context& after) {
  const auto words = [&] {
    return count_words(before.text() + shape.literals() + " " + after.text());
  };

  const bool is_compound = words() > 1 && std::ranges::all_of(shape.from, is_name_byte);
  before.take_while(is_in_path);
  const bool is_in_url = before.text().find("://") != std::string::npos;
  if (fit == Fit::loose) {
    if (!is_in_url) before.size = 0;
    before.take_while([](auto token) { return !is_name(token) && !is_gap(token); });
    after.take_while([&](auto token) {
      return is_in_url ? is_in_path(token) && token != "/" : !is_name(token) && !is_gap(token);
    });
    if (is_compound && !is_in_url) before.size = after.size = 0;
    return;
  }
  after.take_while(is_in_path);
  if (fit == Fit::usual && is_compound && !is_in_url) {
    // A name of several parts says enough, unless the examples all take it from one owner.
    if (examples.size() == 1 || before.text() == "self." || before.text() == "this.")
      before.size = 0;
    if (examples.size() == 1) after.size = 0;
    before.give_back_while(
        [](auto token) { return token == "." || token == "->" || token == "::"; });
  }
  const bool is_enough = fit == Fit::usual && words() > 1;
  if (is_enough && is_gap(neighbour(*examples[0], true, after.size)))
    after.give_back_while([](auto token) { return token == "." || token == ":"; });
  // A plain word that is always called may mean something else where it is not.
  if (!is_compound && after.size == 0 && !after.shared.empty() && after.shared[0] == "(")
    after.size = 1;
  if (is_enough) return;
  for (Context* side : {&before, &after})
    side->take_while([](auto token) { return !is_name(token) && !is_gap(token); });
  // Marks alone are telling when they enclose a hole.
  if (fit == Fit::usual && shape.has_holes() && !trim(shape.literals()).empty() &&
      shape.from.find_first_of(")]}") >= shape.from.find_first_of("([{")) {
    if (shape.from.front() != hole_mark) before.size = 0;
    if (shape.from.size() < 2 || shape.from[shape.from.size() - 2] != hole_mark) after.size = 0;
    return;
  }
  for (Context* side : {&before, &after}) {
    side->take_word();
    side->give_back_while(is_gap);
  }
}

std::optional<Generalisation> generalise_text(const Examples& examples, Fit fit) {
  const Shape shape(examples);
  // A named argument belongs to its function.
  const std::string callee(callee_of(*examples[0]));
  const auto is_named_argument = [&](const Reading* one) {
    return neighbour(*one, true, 0) == "=" && is_program_code(*one->page, one->window) &&
           callee_of(*one) == callee;
  };
  if (fit != Fit::loose && is_name(callee) &&
      std::ranges::all_of(shape.from + shape.to, is_name_byte) &&
      std::ranges::all_of(examples, is_named_argument)) {
    return Generalisation{{.kind = Kind::pattern,
                           .pairs = {{shape.from + "=${a}", shape.to + "=${a}"}},
                           .inside = callee + "(${b...})",
                           .needle = needle_in(shape.from)}};
  }
  Context before(examples, false);
  Context after(examples, true);
  choose_context(examples, shape, fit, before, after);
  const std::string from = before.text() + shape.from + after.text();
  const std::string to = before.text() + shape.to + after.text();
  const std::string literals = before.text() + shape.literals() + after.text();
  const size_t words = count_words(literals);
  if (trim(from).empty()) return std::nullopt;
  Generalisation found{
      {.kind = Kind::word, .pairs = {{from, to}}, .needle = needle_in(literals)},
      !shape.has_holes() && (count_words(shape.from) > 1 || (words > 1 && !is_one_of(' ', from))),
      2,
      before.size,
      after.size};
  const bool is_one_name = std::ranges::all_of(from, is_name_byte);
  if (is_url(from) && is_url(to) && from.ends_with('/') == to.ends_with('/') &&
      (is_name_byte(from.back()) || from.back() == '/')) {
    found.rule.kind = Kind::url;
    found.examples_needed = 1;
    return found;
  }
  if (is_one_name && words > 1 && !is_digit(from[0]) && !to.empty() &&
      std::ranges::all_of(to, is_name_byte)) {
    found.examples_needed = 1;
    return found;
  }
  if (words == 0 && !shape.has_holes()) found.examples_needed = 3;
  const auto is_bare = [](char c) { return is_name_byte(c) || is_one_of(c, "\"'"); };
  const bool is_constant =
      is_one_name && (std::ranges::none_of(from, is_lower) && is_upper(from[0]));
  found.rule.is_bare = words == 1 && std::ranges::all_of(from, is_bare) && !is_constant &&
                       !syntax::is_keyword(examples[0]->page->document.language(), from);

  std::vector<std::string> groups(shape.values.size());
  std::vector<std::string> references(shape.values.size());
  for (size_t hole = 0, number = 0; hole < groups.size(); ++hole) {
    if (!shape.is_open(hole)) continue;
    const size_t at = from.find(mark_of(hole));
    const bool is_listed =
        trim(literals).empty() || (is_closed(shape.values[hole]) && fit != Fit::loose);
    groups[hole] = "(" +
                   (is_listed ? one_of(shape.values[hole])
                              : regex_for(shape.values[hole], byte_at(from, at - 1),
                                          byte_at(from, skip_while(from, at + 2, is_blank)), fit)) +
                   ")";
    references[hole] = fmt::format("${{{}}}", ++number);
    if (!shape.keeps(hole) && !shape.keeps(0) && words == 0) return std::nullopt;
  }
  const char last = from.size() > 1 && from[from.size() - 2] == hole_mark ? hole_mark : from.back();
  const bool is_anchored =
      fit != Fit::loose && (words < 2 || fit == Fit::tight) && !shape.has_holes();
  std::string left = is_anchored && before.reaches_line_end()
                         ? R"(^[ \t]*\K)"
                         : guard_for(examples, before, from[0]);
  std::string right =
      is_anchored && after.reaches_line_end() ? "$" : guard_for(examples, after, last);
  if (words < 2 && left.empty()) left = rest_of_path(examples, before, from[0]);
  if (words < 2 && right.empty()) right = rest_of_path(examples, after, last);
  if (const std::string path = start_of_path(examples, before);
      !path.empty() && (is_anchored || fit == Fit::tight))
    left = path;
  // A few lines may start alike by chance, but brackets mean one thing after `class` and another
  // after `if`.
  const std::string start = start_of_lines(examples, before);
  const bool is_bracketed = is_anchored && shape.from.find_first_of("([") != from.npos &&
                            syntax::is_keyword(examples[0]->page->document.language(), start);
  if (!start.empty() && fit != Fit::loose &&
      (fit == Fit::tight || is_bracketed || examples.size() >= 5)) {
    left = R"(^[ \t]*)" + in_regex(start) + R"(\b.*\K)" + guard_for(examples, before, from[0]) +
           (is_name_byte(from[0]) ? "\\b" : "");
  }
  // A line of marks alone is a rule or an underline, which follows from its title.
  if (words == 0 && !shape.has_holes() && before.reaches_line_end() && after.reaches_line_end())
    return std::nullopt;
  // What has the new form already is left.
  const size_t kept = shape.has_holes() ? to.npos : to.find(from);
  const std::string added = kept == to.npos ? "" : to.substr(kept + from.size());
  const std::string done_before =
      kept == to.npos || kept == 0 ? "" : "(?<!" + in_regex(to.substr(0, kept)) + ")";
  const std::string done_after = added.empty() || (is_name_byte(added[0]) && is_name_byte(last))
                                     ? ""
                                     : "(?!" + in_regex(added) + ")";
  if (left == done_before) left.clear();
  if (right == done_after) right.clear();
  if ((left + right + done_before + done_after).empty() && !shape.has_holes()) return found;

  if (left.empty() && (is_name_byte(from[0]) || from[0] == hole_mark)) left = "\\b";
  if (right.empty() && (is_name_byte(last) || last == hole_mark)) right = "\\b";
  found.rule.kind = Kind::regex;
  found.rule.pairs = {{left + done_before + filled(from, groups, in_regex) + done_after + right,
                       filled(to, references, escaped_template)}};
  return found;
}

bool is_quoted(std::string_view text, size_t hole) {
  return std::ranges::count_if(text.substr(0, text.find(mark_of(hole))),
                               [](char c) { return is_one_of(c, "\"'`"); }) %
             2 !=
         0;
}

std::optional<Generalisation> generalise_code(const Examples& examples, Fit fit) {
  const Shape shape(examples);
  const std::string literals = shape.literals();
  if (trim(literals).empty()) return std::nullopt;
  Generalisation found{
      {.kind = Kind::pattern, .deletes = shape.to.empty(), .needle = needle_in(literals)}};
  LearnedRule& rule = found.rule;
  const auto word_for = [](syntax::Kinds kinds, std::initializer_list<syntax::Kinds> choices) {
    for (const syntax::Kinds choice : choices) {
      if ((kinds & choice) != 0) return std::string(syntax::kind_words()[std::countr_zero(choice)]);
    }
    return std::string();
  };
  syntax::Kinds kinds = ~syntax::Kinds{0};
  for (const Reading* example : examples) kinds &= example->kinds;
  const bool is_operation = (kinds & kind::postfix) == 0;
  if (!rule.deletes)
    rule.as = word_for(fit == Fit::loose ? kinds & ~kind::condition : kinds,
                       {kind::condition, kind::call, kind::string, kind::type, kind::statement});
  if ((kinds & kind::import) != 0) rule.as.clear();
  if (rule.as == "string") rule.in = {"code", "string"};

  std::vector<std::string> holes(shape.values.size());
  std::vector<std::string> references(shape.values.size());
  char name = 'a';
  for (size_t hole = 0; hole < holes.size(); ++hole) {
    if (!shape.is_open(hole)) continue;
    const bool is_list = examples[0]->holes[hole].is_list;
    holes[hole] = fmt::format("${{{}{}}}", name, is_list ? "..." : "");
    references[hole] = fmt::format("${{{}}}", name);
    kinds = ~syntax::Kinds{0};
    bool has_literal = false;
    for (const Reading* example : examples) {
      kinds &= example->holes[hole].kinds;
      has_literal |= (example->holes[hole].kinds & kind::literal) != 0;
    }
    // No bracket or comma says where a hole at an end stops, nor is `key=value` like a value.
    const bool is_at_end =
        shape.from.starts_with(mark_of(hole)) || shape.from.ends_with(mark_of(hole));
    const bool has_keywords = examples[0]->page->document.has(syntax::feature::indented_blocks);
    std::string limit = word_for(
        kinds,
        {fit == Fit::tight ? kind::string : 0, fit == Fit::tight ? kind::number : 0,
         fit == Fit::tight ? kind::call : 0,
         fit == Fit::tight || (is_at_end && is_operation && fit == Fit::usual) ? kind::name : 0,
         has_keywords && !is_at_end ? kind::expression : 0});
    if (!limit.empty()) limit = fmt::format(R"({{"kind": "{}"}})", limit);
    // A constant that is dropped is a condition of the edit.
    if (!shape.keeps(hole) && !rule.deletes && (has_literal || is_closed(shape.values[hole])))
      limit = json_string(one_of(shape.values[hole]));
    // Code that moves into a string is no longer read as code.
    if (shape.keeps(hole) && is_quoted(shape.to, hole) && !is_quoted(shape.from, hole))
      limit = json_string(regex_for(shape.values[hole], '\0', '\0', Fit::loose));
    if (!limit.empty()) rule.where.push_back(fmt::format(R"("{}": {})", name, limit));
    if (!shape.keeps(hole) && rule.needle.empty()) found.examples_needed = 5;
    ++name;
  }
  if (rule.needle.empty()) found.examples_needed = std::max<size_t>(found.examples_needed, 3);
  const auto in_pattern = [](std::string_view text) {
    std::string code(text);
    for (size_t at = code.find("${"); at != code.npos; at = code.find("${", at + 3))
      code.insert(at, "$");
    return code;
  };
  rule.pairs = {
      {filled(shape.from, holes, in_pattern), filled(shape.to, references, escaped_template)}};
  return found;
}

/// Names that differ, but share the parts that change and perhaps some around them.
std::optional<Generalisation> generalise_names(const Examples& examples, Fit fit) {
  struct Name {
    Tokens from;
    Tokens to;
    Span changed;
  };
  std::vector<Name> names;
  std::set<std::string_view> distinct;
  for (const Reading* example : examples) {
    const std::string_view old_name = example->page->from.tokens[example->window.from.begin];
    if (!distinct.insert(old_name).second) continue;
    Name& name = names.emplace_back(
        Name{name_parts(old_name), name_parts(example->page->to.tokens[example->window.to.begin])});
    const std::vector<Difference> changed = differences(name.from, name.to);
    name.changed = {changed.front().from.begin, changed.back().from.end};
  }
  const auto count_shared = [&](bool is_after) {
    for (size_t count = 0;; ++count) {
      std::set<std::string> parts;
      for (const Name& name : names) {
        const size_t at = is_after ? name.changed.end + count : name.changed.begin - count - 1;
        if (at >= name.from.size()) return count;
        parts.insert(to_lowercase(name.from[at]));
      }
      if (parts.size() > 1) return count;
    }
  };
  if (names.size() < 2 || fit != Fit::usual) return std::nullopt;
  const size_t before = count_shared(false);
  const size_t after = count_shared(true);
  std::set<std::pair<std::string, std::string>> pairs;
  bool starts_name = true;
  bool ends_name = true;
  for (const Name& name : names) {
    const size_t first = name.changed.begin - before;
    const size_t rest = name.from.size() - name.changed.end - after;
    if (first + rest >= std::min(name.from.size(), name.to.size())) return std::nullopt;
    const auto slice = [&](const Tokens& parts) {
      return std::string(parts[first].begin(), parts[parts.size() - rest - 1].end());
    };
    pairs.emplace(slice(name.from), slice(name.to));
    starts_name &= first == 0;
    ends_name &= rest == 0;
  }
  const auto& [from, to] = *pairs.begin();
  Generalisation found{{.kind = Kind::identifier,
                        .pairs = {{restyle(from, CaseStyle::snake), restyle(to, CaseStyle::snake)}},
                        .needle = needle_in(from)},
                       count_words(from) > 1};
  if (!found.is_distinctive && names.size() < 3 && pairs.size() == 1) return std::nullopt;
  if (pairs.size() > 1)
    return found.is_distinctive || names.size() > 2 ? std::optional(found) : std::nullopt;
  const std::string left = starts_name                                   ? R"(\b_*\K)"
                           : is_upper(from[0]) && !is_upper(from.back()) ? ""
                                                                         : R"((?<![^\W_]))";
  const std::string done =
      to.starts_with(from) ? "(?!" + in_regex(to.substr(from.size())) + ")" : "";
  found.rule.kind = Kind::regex;
  found.rule.pairs = {{left + in_regex(from) + done +
                           (ends_name               ? "\\b"
                            : is_upper(from.back()) ? R"((?![^\W_]))"
                                                    : "(?![a-z\\d])"),
                       to}};
  return found;
}

std::optional<Generalisation> generalise_lines(const Examples& examples, Fit fit) {
  const Reading& first = *examples[0];
  Generalisation found{{.kind = Kind::regex, .deletes = first.form == Reading::Form::dropped_line}};
  const Values lines = found.rule.deletes ? values_of(examples, 0) : Values{{first.from, 0}};
  std::string line = fit == Fit::tight || is_closed(lines) || lines.size() == 1
                         ? one_of(lines)
                         : regex_for(lines, '\0', '\0', Fit::usual);
  if (is_one_of('|', line)) line = "(?:" + line + ")";
  found.rule.needle = needle_in(found.rule.deletes ? first.key : first.from);
  if (found.rule.needle.empty()) return std::nullopt;
  const std::string done = first.to.empty() ? "" : "(?!" + in_regex(first.to) + "$)";
  found.rule.pairs = {{R"(^[ \t]*\K)" + line + "$" + done, "${0}" + escaped_template(first.to)}};
  return found;
}

}  // namespace

std::string_view neighbour(const Reading& example, bool is_after, size_t distance) {
  const Tokens& tokens = example.page->from.tokens;
  const size_t at =
      is_after ? example.window.from.end + distance : example.window.from.begin - distance - 1;
  return at < tokens.size() ? tokens[at] : "\n";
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
    default:
      return generalise_lines(examples, fit);
  }
}

void keep_to_scopes(Generalisation& found, const Examples& examples) {
  syntax::Scopes seen = scope::none;
  for (const Reading* example : examples) {
    const Span edit = example->window.from;
    for (size_t at = edit.begin - found.before;
         at < std::max(edit.end + found.after, edit.begin + 1); ++at) {
      const syntax::Scopes scopes = example->page->scopes_at(at);
      seen |= (scopes & scope::sample) != 0 ? scope::sample
              : (scopes & scope::docs) != 0 ? scope::docs
                                            : scopes;
    }
  }
  found.rule.in.clear();
  for (const std::string_view name : {"code", "string", "docs", "sample"}) {
    if ((seen & syntax::scopes_named(name).value_or(scope::none)) != 0)
      found.rule.in.emplace_back(name);
  }
  found.rule.not_in.clear();
  if ((seen & scope::sample) == 0 && ((seen & scope::docs) != 0 || found.rule.needle.empty()))
    found.rule.not_in = {"sample"};
  if (found.rule.in.size() == 4) found.rule.in.clear();
}

void keep_to_files(LearnedRule& rule, const Examples& examples) {
  std::set<std::string> globs;
  for (const Reading* example : examples) {
    const std::string_view type = extension(example->page->path);
    globs.insert(type.empty() ? escape_glob(file_name(example->page->path))
                              : "*" + escape_glob(type));
    // Sources and their headers are one language.
    if (example->page->document.has(syntax::feature::includes)) globs.insert("*.h");
  }
  if (globs == std::set<std::string>{"*.h"}) globs.insert({"*.c", "*.cc", "*.cpp"});
  rule.files.assign(globs.begin(), globs.end());
}

}  // namespace rewright::discover::learning
