#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "discover/learn/shape.h"
#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::discover::learning {
namespace {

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

/// The dots of `...rest` and `0..size` make no member of it.
constexpr std::string_view starts_dotted_name = R"((?<!\w|[^.]\.))";

bool is_in_path(std::string_view token) {
  return is_name(token) || is_one_of(token[0], "./:-@$~%");
}
bool is_sign(std::string_view token) { return !is_name(token) && !is_gap(token); }
bool is_one_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_name_byte);
}

bool is_url(std::string_view text) {
  const size_t colon = skip_while(text, 0, is_lower);
  return colon > 0 && text.substr(colon).starts_with("://") && text.find('.') < text.size() - 1 &&
         text.find_first_of(" ?#\x01") == text.npos;
}

bool is_relative(std::string_view text) {
  static const match::Regex start(R"((^|[\s"'(])\.\.?/|\bfrom \.)");
  return start.is_found_in(text);
}

/// Whether the diff imports what the example writes from another place than what it replaces.
bool has_another_origin(const Reading* example) {
  const Page& page = *example->page;
  if (!is_program_code(page, example->window)) return false;
  const auto& [before, after] = page.imports();
  const auto old = before.modules.find(example->from);
  const auto now = after.modules.find(example->to);
  return now != after.modules.end() && !before.modules.contains(example->to) &&
         (old == before.modules.end() || old->second != now->second);
}

/// Whether the example gives up a name that its file imports, and no new import takes its place.
bool gives_up_import(const Reading* example) {
  const Page& page = *example->page;
  if (!is_program_code(page, example->window) || !is_one_name(example->from) ||
      is_among(neighbour(*example, false, 0), ". ::"))
    return false;
  const auto& [before, after] = page.imports();
  return before.modules.contains(example->from) &&
         (!after.modules.contains(example->to) || before.modules.contains(example->to));
}

bool is_true_of_most(const Examples& examples, bool (*test)(const Reading*)) {
  return std::ranges::count_if(examples, test) * 2 > std::ssize(examples);
}

bool is_expression(const Reading* example) {
  const Page& page = *example->page;
  if (page.document.tree() == nullptr) return false;
  const syntax::Nodes nodes(*page.document.tree(), page.text,
                            *syntax::parsed_language(page.document));
  return (nodes.kinds_at(page.from.bytes(example->window.from)) & syntax::kind::expression) != 0;
}

/// The examples' text with as much of their context as the fit asks for, and what may stand at
/// its two ends.
class TextRule {
 public:
  TextRule(const Examples& examples, Fit fit)
      : examples_(examples),
        fit_(fit),
        shape_(examples),
        before_(examples, false),
        after_(examples, true),
        gives_up_import_(is_true_of_most(examples, gives_up_import)),
        is_replacement_(gives_up_import_ ||
                        (is_one_name(shape_.to) && is_true_of_most(examples, has_another_origin))) {
    const bool is_compound =
        count_words(shape_.literals) > 1 && is_one_name(shape_.from) && !is_replacement_;
    before_.take_while(is_in_path);
    const bool is_in_url = before_.text().find("://") != std::string::npos;
    fit == Fit::loose ? take_marks(is_compound, is_in_url) : take_words(is_compound, is_in_url);
    from_ = before_.text() + shape_.from + after_.text();
    to_ = before_.text() + shape_.to + after_.text();
  }

  std::optional<Generalisation> rule() const {
    if (trim(from_).empty() || is_too_vague()) return std::nullopt;
    const bool names_one_thing =
        !is_replacement_ && (count_words(shape_.from) > 1 ||
                             ((words() > 1 || from_.starts_with("--")) && !is_one_of(' ', from_)));
    // What gives way to code or markup is not renamed.
    const bool stays_a_name = std::ranges::all_of(shape_.to, [&](char c) {
      return is_name_byte(c) || is_one_of(c, "./:-@ ") || is_one_of(c, shape_.from);
    });
    Generalisation found{
        {.kind = LearnedRule::Kind::word, .pairs = {{from_, to_}}, .needle = needle_in(literals())},
        names_one_thing && stays_a_name && !shape_.has_holes(),
        1,
        before_.size,
        after_.size};
    found.has_markup = words() < 2 || !std::ranges::all_of(from_ + to_, [](char c) {
                         return is_name_byte(c) || is_one_of(c, "./- ");
                       });
    const bool ends_well = is_name_byte(from_.back()) || from_.back() == '/';
    if (is_url(from_) && is_url(to_) && from_.ends_with('/') == to_.ends_with('/') && ends_well &&
        !to_.starts_with(from_)) {
      found.rule.kind = LearnedRule::Kind::url;
      return found;
    }
    if (gives_up_import_) found.rule.imported_name = shape_.from;
    if (gives_up_import_ && from_ == shape_.from) return for_uses(std::move(found));
    if (found.is_distinctive) found.rule.new_name = to_;
    found.rule.is_relative = is_relative(from_) && !is_relative(to_);
    if (is_one_name(from_) && is_one_name(to_) && words() > 1 && !is_digit(from_[0])) return found;

    if (is_one_name(from_) && is_one_name(to_) && !is_digit(from_[0])) found.rule.old_name = from_;
    found.examples_needed = words() == 0 && !shape_.has_holes() ? 3 : 2;
    const bool is_constant = is_upper(from_[0]) && std::ranges::none_of(from_, is_lower);
    found.rule.is_bare = words() == 1 && !is_constant && !is_keyword(from_) &&
                         std::ranges::all_of(from_, [](char c) {
                           return is_name_byte(c) || is_one_of(c, "\"'.->");
                         });
    const std::string left = left_end();
    const std::string right = right_end();
    if (!shape_.has_holes() && (left.empty() || left == "\\b") &&
        (right.empty() || right == "\\b") && left.empty() != is_name_byte(from_[0]) &&
        right.empty() != is_name_byte(from_.back())) {
      return found;
    }
    found.rule.kind = LearnedRule::Kind::regex;
    found.rule.pairs = {with_groups(left, right)};
    return found;
  }

 private:
  /// Only a pattern tells the uses of a name from its import, which is left to pruning.
  Generalisation for_uses(Generalisation found) const {
    found.examples_needed = 2;
    found.rule.kind = LearnedRule::Kind::pattern;
    found.rule.pairs = {{from_, match::escape_template(to_)}};
    found.rule.as = is_true_of_most(examples_, is_expression) ? "expression" : "name";
    found.rule.not_inside = R"({"kind": "import"})";
    return found;
  }

  std::string literals() const { return before_.text() + shape_.literals + after_.text(); }
  size_t words() const {
    return count_words(is_replacement_ ? before_.text() + " a " + after_.text() : literals());
  }
  bool is_keyword(std::string_view word) const {
    return syntax::is_keyword(examples_[0]->page->document.language(), word);
  }
  static char last_of(std::string_view text) {
    return byte_at(text, text.size() - 2) == hole_mark ? hole_mark : byte_at(text, text.size() - 1);
  }
  /// Its words say too little, so its place in the line counts too.
  bool is_anchored() const {
    const bool is_call = words() > 0 && is_one_of('(', after_.text());
    return fit_ != Fit::loose && ((words() < 2 && !is_call) || fit_ == Fit::tight) &&
           !shape_.has_holes();
  }

  void take_marks(bool is_compound, bool is_in_url) {
    if (is_in_url)
      return after_.take_while([](auto token) { return is_in_path(token) && token != "/"; });
    before_.size = 0;
    if (is_compound) return;
    before_.take_while(is_sign);
    after_.take_while(is_sign);
  }

  void take_words(bool is_compound, bool is_in_url) {
    after_.take_while(is_in_path);
    if (fit_ == Fit::usual && is_compound && !is_in_url) {
      // A name of several parts says enough, unless the examples all take it as a member.
      if (examples_.size() == 1) before_.size = after_.size = 0;
      if (before_.text() == "self." || before_.text() == "this.") before_.size = 0;
    }
    const bool is_enough = fit_ == Fit::usual && words() > 1;
    if (is_enough && is_gap(neighbour(*examples_[0], true, after_.size)))
      after_.give_back_while([](auto token) { return token == "." || token == ":"; });
    // A plain word that is always called may mean something else where it is not.
    if (!is_compound && after_.size == 0 && !after_.shared.empty() && after_.shared[0] == "(")
      after_.size = 1;
    // It may be another function's name too, so a first argument that all share tells which.
    if (!is_compound && is_enough && examples_.size() > 1 && after_.text() == "(" &&
        after_.shared.size() > 1 && is_name(after_.shared[1]))
      after_.size = 2;
    if (!is_enough) take_more();
    take_callee();
  }

  /// An argument that changes its shape may be right only for the function that takes it.
  void take_callee() {
    const size_t at = before_.size;
    if (examples_.size() > 1 && !(is_one_name(shape_.from) && is_one_name(shape_.to)) &&
        is_program_code(*examples_[0]->page, examples_[0]->window) &&
        at + 1 < before_.shared.size() && before_.shared[at] == "(" &&
        is_name(before_.shared[at + 1]))
      before_.size += 2;
  }

  void take_more() {
    // Marks alone are telling when they enclose a hole.
    const bool encloses = fit_ == Fit::usual && shape_.has_holes() &&
                          !trim(shape_.literals).empty() &&
                          shape_.from.find_first_of(")]}") >= shape_.from.find_first_of("([{");
    for (Context* side : {&before_, &after_}) {
      side->take_while(is_sign);
      if (!encloses) {
        side->take_word();
        side->give_back_while(is_gap);
      } else if ((side->is_after ? last_of(shape_.from) : shape_.from[0]) != hole_mark) {
        side->size = 0;
      }
    }
  }

  /// Without a word, it must keep a hole or be less than a line, which would be an underline.
  bool is_too_vague() const {
    if (words() > 0) return false;
    return shape_.has_holes() ? !is_one_of(hole_mark, to_)
                              : before_.reaches_line_end() && after_.reaches_line_end();
  }

  /// Keeps a match from being part of something longer, of a sort that no example is part of.
  std::string guard(const Context& side, char edge) const {
    const bool is_word = is_name_byte(edge) || edge == hole_mark;
    std::string unseen =
        is_word ? "./-" : std::string(is_one_of(edge, "`*=-~#+<>\\") ? 1 : 0, edge);
    for (const Reading* example : examples_) {
      if (!is_word || !side.is_after || is_name(neighbour(*example, true, side.size + 1)))
        std::erase(unseen, neighbour(*example, side.is_after, side.size)[0]);
      // In a program these are operators.
      if (is_word && is_program_code(*example->page, example->window))
        std::erase_if(unseen, [&](char c) { return c != '.' || side.is_after; });
    }
    if (!is_word && edge == '`' && is_spaced(side))
      return side.is_after ? R"((?![\w`]))" : R"((?<![\w:`]))";
    if (edge == ':' && !side.is_after && from_.starts_with("::") && is_spaced(side))
      return R"((?<![\w>]))";
    if (unseen == "." && !side.is_after) return std::string(starts_dotted_name);
    if (unseen.empty()) return is_word ? "\\b" : rest_of_path(side, edge);
    if (!is_word) return fmt::format("(?{}!{})", side.is_after ? "" : "<", in_regex(unseen));
    return side.is_after ? "(?!\\w|[" + unseen + "]\\w)" : "(?<![\\w" + unseen + "])";
  }

  /// Whether no example touches a word or a role on that side.
  bool is_spaced(const Context& side) const {
    return std::ranges::none_of(examples_, [&](const Reading* example) {
      const std::string_view next = neighbour(*example, side.is_after, side.size);
      return is_name(next) || next[0] == '`' || (next == ":" && !side.is_after);
    });
  }

  /// A plain word in a program is a member of only those owners that the examples show, unless
  /// those are many. Empty where that says nothing.
  std::string owners() const {
    const syntax::Document& document = examples_[0]->page->document;
    if (words() > 1 || !is_name(from_) || fit_ == Fit::loose) return "";
    std::set<std::string> choices;
    for (const Reading* example : examples_) {
      if (!is_program_code(*example->page, example->window)) continue;
      const std::string_view link = neighbour(*example, false, before_.size);
      const std::string_view owner = neighbour(*example, false, before_.size + 1);
      const std::string bare =
          document.has(syntax::feature::includes)       ? R"((?<![\w.]|::|->|include <))"
          : document.has(syntax::feature::try_operator) ? R"((?<![\w.]|::))"
                                                        : std::string(starts_dotted_name);
      const bool is_member = link == "." || link == "::" || link == "->";
      choices.insert(is_member ? (is_name(owner) ? "(?<=\\b" : "(?<=") + in_regex(owner) +
                                     in_regex(link) + ")"
                               : bare);
    }
    if (choices.size() > 3) return "";
    return choices.size() > 1 ? "(?:" + join(choices, "|") + ")" : join(choices, "");
  }

  /// Where the context stops inside a path or a dotted name: the words beyond it if they repeat,
  /// or else any word.
  std::string rest_of_path(const Context& side, char edge) const {
    if (!is_one_of(edge, "./-") || words() > 1) return "";
    Values next;
    for (const Reading* example : examples_) {
      if (!is_name(neighbour(*example, side.is_after, side.size))) return "";
      ++next[neighbour(*example, side.is_after, side.size)];
    }
    const auto rare = std::ranges::count(next, 1, [](const auto& one) { return one.second; });
    const bool is_listed = side.is_after && rare * 10 < std::ssize(examples_) && next.size() <= 3;
    return is_listed ? "(?=(?:" + one_of(next) + ")\\b)" : "\\b";
  }

  /// Whether the examples end paths, and none of those is a URL.
  bool ends_local_paths() const {
    bool has_path = false;
    for (const Reading* example : examples_) {
      if (is_program_code(*example->page, example->window)) return false;
      for (size_t at = before_.size; is_in_path(neighbour(*example, false, at)); ++at) {
        if (is_one_of(neighbour(*example, false, at)[0], ":@$~%")) return false;
        has_path = true;
      }
    }
    return has_path && is_one_of(from_[0], "./") && from_.find('(') == from_.npos;
  }

  /// The words that every example's line starts with, if they end before the rule's own text.
  std::string start_of_lines() const {
    std::optional<Tokens> shared;
    for (const Reading* example : examples_) {
      Tokens line;
      for (size_t at = before_.size; neighbour(*example, false, at) != "\n"; ++at)
        line.push_back(neighbour(*example, false, at));
      std::ranges::reverse(line);
      if (shared) line.erase(std::ranges::mismatch(line, *shared).in1, line.end());
      shared = std::move(line);
    }
    Tokens start = shared.value_or(Tokens{});
    while (!start.empty() && !is_name(start.back())) start.pop_back();
    return join(start, "");
  }

  /// The one function that takes all the examples' strings, if they change a field such as `%v`.
  std::string reader_of_strings() const {
    const std::string callee = shared_callee(examples_);
    const auto is_its_field = [&](const Reading* one) {
      return one->page->scopes_at(one->window.from.begin) == syntax::scope::string &&
             neighbour(*one, false, 0) == "%";
    };
    return fit_ != Fit::loose && from_.find(callee) == from_.npos &&
                   std::ranges::all_of(examples_, is_its_field)
               ? callee
               : "";
  }

  std::string left_end() const {
    // What has the new form already is left.
    const size_t kept = shape_.has_holes() ? to_.npos : to_.find(from_);
    const std::string done =
        kept == to_.npos || kept == 0 ? "" : "(?<!" + in_regex(to_.substr(0, kept)) + ")";
    const std::string edge = owners().empty() ? guard(before_, from_[0]) : owners();
    // A few lines may start alike by chance, but brackets mean one thing after `class` and another
    // after `if`.
    const std::string start = fit_ == Fit::loose ? "" : start_of_lines();
    const bool is_bracketed =
        is_anchored() && shape_.from.find_first_of("([") != from_.npos && is_keyword(start);
    if (!start.empty() && (fit_ == Fit::tight || is_bracketed ||
                           (examples_.size() >= 5 && (words() < 2 || shape_.has_holes()))))
      return R"(^[ \t]*)" + in_regex(start) + R"(\b.*\K)" + edge + done;
    if (const std::string callee = reader_of_strings(); !callee.empty())
      return "\\b" + in_regex(callee) + R"(\([^"()]*"(?:[^"\\]|\\.)*\K)" + edge + done;
    if (is_anchored() && before_.reaches_line_end()) return R"(^[ \t]*\K)";
    if (is_anchored() && ends_local_paths()) return R"((?<![\w./:@$~%-])[\w./-]*\K)" + done;
    return edge == done ? edge : edge + done;
  }

  std::string shared_next_word() const {
    const std::string start = start_of_next_word(*examples_[0], after_.size);
    const auto has_it = [&](const Reading* one) {
      return start_of_next_word(*one, after_.size) == start;
    };
    return std::ranges::all_of(examples_, has_it) ? start : "";
  }

  std::string right_end() const {
    // A backslash means nothing without the character that it escapes.
    if (from_.ends_with('\\')) {
      Values escaped;
      for (const Reading* one : examples_)
        ++escaped[neighbour(*one, true, after_.size).substr(0, 1)];
      if (is_ascii(escaped.rbegin()->first) && !escaped.contains("\n"))
        return "(?=" + one_of(escaped) + ")";
    }
    const bool ends_line = is_anchored() && after_.reaches_line_end();
    const std::string next = fit_ == Fit::tight ? shared_next_word() : "";
    if (ends_line) return next.empty() ? "$" : "$(?=\\s+" + in_regex(trim(next)) + ")";
    if (!next.empty()) return "(?=" + in_regex(next) + ")";
    const size_t kept = shape_.has_holes() ? to_.npos : to_.find(from_);
    const std::string added = kept == to_.npos ? "" : to_.substr(kept + from_.size());
    const bool is_guarded = added.empty() || (is_name_byte(added[0]) && is_name_byte(from_.back()));
    const std::string done = is_guarded ? "" : "(?!" + in_regex(added) + ")";
    std::string edge = guard(after_, last_of(from_));
    // Nothing can be assigned to a call.
    if (to_.ends_with(')') && is_name_byte(from_.back()) &&
        is_program_code(*examples_[0]->page, examples_[0]->window))
      edge += R"((?!\s*(?:[-+*/%&|^]?=[^=>]|\+\+|--)))";
    return edge == done ? edge : done + edge;
  }

  /// Those that mean something in the old or the new markup.
  std::string marks_of_markup() const {
    std::string marks = is_one_of('<', shape_.from) ? "&" : "";
    std::ranges::copy_if(shape_.to, std::back_inserter(marks),
                         [](char c) { return is_one_of(c, "{}`"); });
    return marks;
  }

  std::pair<std::string, std::string> with_groups(const std::string& left,
                                                  const std::string& right) const {
    std::vector<std::string> groups(shape_.values.size());
    std::vector<std::string> references(shape_.values.size());
    for (size_t hole = 0, number = 0; hole < groups.size(); ++hole) {
      if (!shape_.is_open(hole)) continue;
      const Values& values = shape_.values[hole];
      const size_t at = from_.find(mark_of(hole));
      const char next = byte_at(from_, skip_while(from_, at + 2, is_blank));
      const bool is_listed = trim(literals()).empty() || (is_closed(values) && fit_ != Fit::loose);
      groups[hole] =
          "(" +
          (is_listed ? one_of(values)
                     : regex_for(values, byte_at(from_, at - 1), next, fit_, marks_of_markup())) +
          ")";
      references[hole] = fmt::format("${{{}}}", ++number);
    }
    return {left + filled(from_, groups, in_regex) + right,
            filled(to_, references, match::escape_template)};
  }

  const Examples& examples_;
  Fit fit_;
  Shape shape_;
  Context before_;
  Context after_;
  bool gives_up_import_;
  /// The new name is another thing, and not a new name for the old one.
  bool is_replacement_;
  std::string from_;
  std::string to_;
};

}  // namespace

std::optional<Generalisation> generalise_text(const Examples& examples, Fit fit) {
  // A named argument belongs to its function.
  const Reading& first = *examples[0];
  const std::string callee = shared_callee(examples);
  const auto is_named_argument = [&](const Reading* one) {
    return neighbour(*one, true, 0) == "=" && is_program_code(*one->page, one->window);
  };
  if (fit == Fit::loose || callee.empty() || !is_one_name(first.from) || !is_one_name(first.to) ||
      !std::ranges::all_of(examples, is_named_argument))
    return TextRule(examples, fit).rule();
  return Generalisation{{.kind = LearnedRule::Kind::pattern,
                         .pairs = {{first.from + "=${a}", first.to + "=${a}"}},
                         .inside = json_string(callee + "(${b...})"),
                         .needle = needle_in(first.from)}};
}

}  // namespace rewright::discover::learning
