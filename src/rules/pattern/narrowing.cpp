#include "rules/pattern/narrowing.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "rules/pattern/bodies.h"
#include "rules/pattern/judge.h"
#include "rules/pattern/search.h"

namespace rewright::rules::pattern {
namespace {

using syntax::Kinds;
using syntax::NodeId;

enum class Answer : uint8_t { no, yes, unknown };

constexpr std::string_view unparsed_doubt =
    "the code here does not parse, so the kinds that the rule names cannot be told";

/// Whether a node of these kinds holds the span. `in_frame` says that the outermost are not real.
Answer find_holder(const syntax::Nodes& nodes, Span span, Kinds kinds, bool in_frame) {
  // A call is not inside itself, but all of a condition is inside the condition.
  constexpr Kinds around_itself = kind::condition | kind::statement | kind::type;
  Answer answer = Answer::no;
  for (NodeId id = nodes.tree().covering(span); id != syntax::no_node; id = nodes[id].parent) {
    if (in_frame && nodes[id].begin == 0) break;
    if (nodes.is(id, nodes[id].span() == span ? kinds & around_itself : kinds)) return Answer::yes;
    if (nodes[id].kind == syntax::error_kind) answer = Answer::unknown;
  }
  return answer;
}

/// Of the patterns that end in `:` or in `: ${body}`, the part up to the colon.
std::vector<Pattern> block_heads(const std::vector<Pattern>& patterns) {
  std::vector<Pattern> heads;
  for (Pattern head : patterns) {
    if (head.ends_with_hole()) {
      const size_t body = head.holes.back().capture;
      head.holes.pop_back();
      head.literals.pop_back();
      if (std::ranges::count(head.holes, body, &Hole::capture) > 0) continue;
      head.captures.resize(std::min(head.captures.size(), body));
    }
    head.literals.back().resize(trim_right(head.literals.back()).size());
    if (head.literals.back().ends_with(':')) heads.push_back(std::move(head));
  }
  return heads;
}

/// Where the Python block ends that the head opens, if it opens one.
std::optional<size_t> end_of_block(const Tokens& tokens, Span head) {
  const Range range = tokens_in(tokens, head);
  const size_t keyword = block_keyword(tokens, range.end - 1);
  if (range.begin > keyword ||
      !is_among(tokens[keyword],
                "if elif else for while with try except finally def class match case")) {
    return std::nullopt;
  }
  const auto depth = [&](size_t at) { return indent_of(tokens.text, tokens.all[at].begin).size(); };
  const size_t own = depth(keyword);
  size_t end = range.end;
  while (end < tokens.all.size() && (!tokens.all[end].starts_statement || depth(end) > own)) ++end;
  return tokens.all[end - 1].end;
}

/// The matches by start, each with all of the Python block that it opens.
std::vector<Span> reach_of(const std::vector<Pattern>& patterns, const Subject& subject) {
  std::vector<Span> spans;
  for (const Found& one : search(patterns, {}, subject)) spans.push_back(one.span);
  if (!subject.code.has(syntax::feature::indented_blocks)) return spans;
  const std::vector<Pattern> heads = block_heads(patterns);
  for (const Found& one : search(heads, {}, subject)) {
    if (const std::optional<size_t> end = end_of_block(subject.code.operands(), one.span)) {
      spans.push_back({one.span.begin, *end});
    }
  }
  std::ranges::stable_sort(spans, {}, &Span::begin);
  return spans;
}

}  // namespace

/// Says what lies in some surroundings, in one text.
class Narrowing::Finder {
 public:
  Finder(const Surroundings& wanted, const Subject& subject)
      : kinds_(wanted.kinds), code_(subject.code) {
    // By start, so each needs only the farthest end of those up to it.
    for (const Span span : reach_of(wanted.patterns, subject)) {
      if (spans_.empty() || span.end > spans_.back().end) spans_.push_back(span);
    }
  }

  Answer holds(const Found& found) const {
    const auto next = std::ranges::upper_bound(spans_, found.span.begin, {}, &Span::begin);
    if (next != spans_.begin() && (next - 1)->contains(found.span) && *(next - 1) != found.span) {
      return Answer::yes;
    }
    if (kinds_ == 0) return Answer::no;
    // The file's tree has no structure in a macro, and the excerpt has.
    if (found.excerpt &&
        find_holder(found.excerpt->code.nodes(), found.excerpt->to_local(found.span),
                    kinds_ & ~kind::statement, true) == Answer::yes) {
      return Answer::yes;
    }
    return find_holder({*code_.tree(), code_.text(), *syntax::parsed_language(code_)}, found.span,
                       kinds_, false);
  }

 private:
  Kinds kinds_;
  const syntax::Document& code_;
  std::vector<Span> spans_;
};

Narrowing::Narrowing(const RuleSpec& spec, const CaptureConditions& where)
    : where_(where.kinds()),
      inside_(read_surroundings(spec, "inside")),
      not_inside_(read_surroundings(spec, "not_inside")) {
  if (const Value* word = spec.object.find("as")) as_ = spec.kind_named(*word);
}

Narrowing::Surroundings Narrowing::read_surroundings(const RuleSpec& spec, std::string_view key) {
  Surroundings all;
  const Value* value = spec.object.find(key);
  if (value == nullptr) return all;
  const auto add = [&](const Value& item) {
    if (item.is(Value::Type::object)) {
      item.allow_only({"kind"});
      if (item.members.empty()) item.fail("this names no kind", R"(write {"kind": "loop"})");
      all.kinds |= spec.kind_named(*item.find("kind"));
    } else {
      all.patterns.push_back(
          read_located(item, [&](std::string_view text) { return Pattern(text, spec.params); }));
    }
  };
  if (!value->is(Value::Type::list)) add(*value);
  for (const Value& item : value->items) add(item);
  if (all.empty()) value->fail("this list is empty", "give it a pattern or a kind, or remove it");
  return all;
}

bool Narrowing::has_pattern(bool (*test)(const Pattern&)) const {
  return std::ranges::any_of(inside_.patterns, test) ||
         std::ranges::any_of(not_inside_.patterns, test);
}

bool Narrowing::needs_grammar() const {
  return as_ != 0 || !where_.empty() || inside_.kinds != 0 || not_inside_.kinds != 0;
}

bool Narrowing::has_kinds(const Found& found) const {
  const syntax::Excerpt& excerpt = *found.excerpt;
  const syntax::Nodes nodes = excerpt.code.nodes();
  const Span local = excerpt.to_local(found.span);
  if (as_ == kind::statement) {
    if (!is_statements(nodes, local)) return false;
  } else if (as_ != 0 && (nodes.kinds_at(local) & as_) == 0) {
    return false;
  }
  const std::vector<Span> captures = capture_spans(found);
  return std::ranges::all_of(where_, [&](const CaptureConditions::OfKind& wanted) {
    const Span span = captures[wanted.capture];
    return (!span.empty() && nodes.are_all(excerpt.to_local(span), wanted.kinds)) !=
           wanted.is_negated;
  });
}

void Narrowing::apply(std::vector<Found>& found, const Subject& subject) const {
  if (found.empty() || (!needs_grammar() && inside_.empty() && not_inside_.empty())) return;
  const Finder inside(inside_, subject);
  const Finder outside(not_inside_, subject);
  std::vector<Found> kept;
  for (Found& one : found) {
    const bool needs_excerpt = as_ != 0 || !where_.empty();
    if (as_ != 0 && is_tail(one, subject.code.operands())) continue;
    if (needs_excerpt && one.excerpt && !has_kinds(one)) continue;
    const Answer is_in = inside_.empty() ? Answer::yes : inside.holds(one);
    const Answer is_out = outside.holds(one);
    if (is_in == Answer::no || is_out == Answer::yes) continue;
    if ((needs_excerpt && !one.excerpt) || is_in == Answer::unknown || is_out == Answer::unknown) {
      one.doubt = unparsed_doubt;
    }
    kept.push_back(std::move(one));
  }
  found = std::move(kept);
}

}  // namespace rewright::rules::pattern
