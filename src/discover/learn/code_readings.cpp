#include <algorithm>
#include <set>

#include "discover/learn/reading.h"
#include "rewright/text/ascii.h"

namespace rewright::discover::learning {
namespace {

namespace kind = syntax::kind;
using syntax::NodeId;

constexpr syntax::Kinds operand = kind::expression | kind::type | kind::name | kind::argument;
constexpr size_t most_node_tokens = 300;

syntax::Nodes nodes_of(const Page& page) {
  return {*page.document.tree(), page.text, *syntax::parsed_language(page.document)};
}

/// Empty where an end of the span lies inside a token.
Span tokens_in(const Cut& cut, Span bytes) {
  const auto at = [&](size_t offset) -> size_t {
    return std::ranges::lower_bound(cut.offsets, offset) - cut.offsets.begin();
  };
  const Span range{at(bytes.begin), at(bytes.end)};
  return !range.empty() && cut.bytes(range) == bytes ? range : Span{};
}

Span without_gaps(const Tokens& tokens, Span range) {
  while (!range.empty() && is_gap(tokens[range.begin])) ++range.begin;
  while (!range.empty() && is_gap(tokens[range.end - 1])) --range.end;
  return range;
}

/// With its type or its default.
bool is_parameter(const syntax::Nodes& nodes, NodeId node) {
  const NodeId list = nodes[node].parent;
  return nodes[node].is_named && !nodes.is(node, operand | kind::opaque | kind::comment) &&
         nodes[list].span().of(nodes.text()).starts_with('(') &&
         !nodes.is(list, operand | kind::opaque | kind::statement);
}

/// Makes holes of a node's operands, the longest first so that none is found inside another.
class Operands {
 public:
  Operands(const Page& page, const Difference& window, bool takes_lists)
      : page_(page), nodes_(nodes_of(page)), claims_(page, window), takes_lists_(takes_lists) {}

  const HoleClaims& claims_in(NodeId root) {
    open(root);
    while (!parts_.empty()) {
      const Part part = parts_.extract(parts_.begin()).value();
      const bool is_operand = part.hole.is_item || (part.hole.kinds & operand) != 0;
      if (is_operand && claims_.keep(part.range, part.hole)) continue;
      if (part.hole.is_item && !claims_.keeps_a_name_of(part.range)) {
        claims_.drop(part.range, part.hole);
      } else if (part.node != syntax::no_node) {
        part.hole.is_list ? add_items(part.node, keep_other_items(part.range)) : open(part.node);
      }
    }
    return claims_;
  }

 private:
  struct Part {
    Span range;
    NodeId node = syntax::no_node;
    Hole hole;

    bool operator<(const Part& other) const {
      return std::pair(other.range.size(), range.begin) <
             std::pair(range.size(), other.range.begin);
    }
  };

  void add(NodeId node, bool is_item) {
    const Span range = tokens_in(page_.from, nodes_[node].span());
    if (!nodes_[node].is_named || range.empty()) return;
    parts_.insert(
        {range, node, {.kinds = nodes_.kinds_at(nodes_[node].span()), .is_item = is_item}});
  }

  void open(NodeId node) {
    const Tokens& tokens = page_.from.tokens;
    const Span range = tokens_in(page_.from, trimmed(page_.text, nodes_[node].span()));
    if (range.empty()) return;
    if (nodes_.is(node, kind::string)) return keep_body(range);
    if (nodes_.is(node, kind::literal | kind::comment)) return;
    const bool is_list = range.size() > 2 && is_one_of(tokens[range.begin][0], "([<{") &&
                         is_one_of(tokens[range.end - 1][0], ")]>}") &&
                         (nodes_.is(node, kind::opaque) || !nodes_.is(node, operand));
    if (!is_list) {
      for (const NodeId child : nodes_.tree().children(node)) add(child, false);
      return;
    }
    const Span inside = without_gaps(tokens, {range.begin + 1, range.end - 1});
    if ((!takes_lists_ && tokens[range.begin] != "{") || inside.empty())
      return add_items(node, inside);
    parts_.insert({inside, node, {.is_list = true, .is_item = true}});
  }

  /// The text of a string may be kept where its quotes are not.
  void keep_body(Span string) {
    const syntax::Region* region = page_.document.region_at(page_.from.offsets[string.begin]);
    const Span body = region == nullptr ? Span{} : tokens_in(page_.from, region->body);
    if (!body.empty() && string.contains(body) && without_gaps(page_.from.tokens, body) == body)
      claims_.keep(body, {});
  }

  /// Where only the first or the last argument changes, the others are one hole, however many they
  /// are. Returns what is left of the list.
  Span keep_other_items(Span inside) {
    const Tokens& tokens = page_.from.tokens;
    std::vector<size_t> commas;
    int depth = 0;
    for (size_t at = inside.begin; at + 1 < inside.end; ++at) {
      depth += depth_change(tokens[at]);
      if (depth == 0 && tokens[at] == "," && page_.scopes_at(at) == syntax::scope::code)
        commas.push_back(at);
    }
    if (commas.empty() || tokens[inside.begin - 1] != "(") return inside;
    const auto keep = [&](Span items) {
      return claims_.keep(without_gaps(tokens, items), {.is_list = true, .is_item = true});
    };
    if (keep({commas.front() + 1, inside.end})) return {inside.begin, commas.front()};
    return keep({inside.begin, commas.back()}) ? Span{commas.back() + 1, inside.end} : inside;
  }

  void add_items(NodeId list, Span inside) {
    if (!nodes_.is(list, kind::opaque)) {
      for (const NodeId child : nodes_.tree().children(list)) {
        if (page_.from.bytes(inside).contains(nodes_[child].span())) add(child, true);
      }
      return;
    }
    // A macro's arguments have no nodes.
    const Tokens& tokens = page_.from.tokens;
    int depth = 0;
    for (size_t at = inside.begin, first = at; at <= inside.end; ++at) {
      if (at == inside.end || (depth == 0 && tokens[at] == ",")) {
        const Span item = without_gaps(tokens, {std::exchange(first, at + 1), at});
        if (!item.empty()) parts_.insert({.range = item, .hole = {.is_item = true}});
      }
      depth += depth_change(tokens[at]);
    }
  }

  const Page& page_;
  syntax::Nodes nodes_;
  HoleClaims claims_;
  bool takes_lists_;
  std::set<Part> parts_;
};

}  // namespace

std::optional<Difference> window_of(const Page& page, NodeId node) {
  const Span range = tokens_in(page.from, trimmed(page.text, (*page.document.tree())[node].span()));
  if (range.empty() || range.size() > most_node_tokens) return std::nullopt;
  std::optional<Difference> window = page.window(range);
  if (!window || window->to.size() > most_node_tokens) return std::nullopt;
  window->to = without_gaps(page.to.tokens, window->to);
  // A new neighbour in a list is a change to the list.
  if (has_bare_comma(page.to, window->to) && !has_bare_comma(page.from, range) &&
      !nodes_of(page).is(node, kind::statement | kind::type))
    return std::nullopt;
  int depth = 0;
  for (size_t at = window->to.begin; at < window->to.end && depth >= 0; ++at)
    depth += depth_change(page.to.tokens[at]);
  return depth == 0 ? window : std::nullopt;
}

std::vector<NodeId> nodes_around(const Page& page, const Difference& change) {
  constexpr size_t most_levels = 3;
  const Tokens& tokens = page.from.tokens;
  Span range = without_gaps(tokens, change.from);
  if (range.empty()) {
    // What is only added belongs to the token that it touches.
    const size_t at = change.from.begin;
    const bool is_suffix = at > 0 && !is_gap(tokens[at - 1]) && depth_change(tokens[at - 1]) <= 0;
    range = is_suffix || at == tokens.size() ? Span{at - 1, at} : Span{at, at + 1};
  }
  if ((page.scopes_at(range.begin) & (syntax::scope::docs | syntax::scope::sample)) != 0) return {};
  if (page.document.tree() == nullptr) return {};
  const syntax::Nodes nodes = nodes_of(page);
  std::vector<NodeId> found;
  for (NodeId node = nodes.tree().covering(page.from.bytes(range));
       node != 0 && !nodes[node].has_error && found.size() < most_levels;
       node = nodes[node].parent) {
    const bool is_new = found.empty() || nodes[found.back()].span() != nodes[node].span();
    const bool is_whole =
        is_parameter(nodes, node) ||
        (nodes.is(node, (operand & ~kind::argument) | kind::statement | kind::import) &&
         !nodes.is(node, kind::name | kind::opaque));
    if (is_new && is_whole && window_of(page, node)) found.push_back(node);
    if (nodes.is(node, kind::statement)) break;
  }
  return found;
}

bool is_in_macro(const Page& page, const Difference& change) {
  return !change.from.empty() && page.document.tree() != nullptr && is_program_code(page, change) &&
         nodes_of(page).is_unread(page.from.bytes(change.from));
}

std::optional<Difference> call_with_constant(const Page& page, const std::vector<NodeId>& around) {
  if (around.size() < 2) return std::nullopt;
  const syntax::Nodes nodes = nodes_of(page);
  const bool is_constant = nodes.is(around[0], kind::literal) && !nodes.is(around[0], kind::string);
  return is_constant && nodes.is(around[1], kind::call) ? window_of(page, around[1]) : std::nullopt;
}

void read_node(const Page& page, NodeId node, const Difference& window,
               std::vector<Reading>& readings) {
  const syntax::Nodes nodes = nodes_of(page);
  for (const bool takes_lists : {false, true}) {
    Reading reading =
        Operands(page, window, takes_lists).claims_in(node).reading(Reading::Form::code);
    reading.kinds = nodes.kinds_at(nodes[node].span());
    for (NodeId outer = node; outer != 0; outer = nodes[outer].parent)
      reading.around |= nodes.kinds(outer);
    if (takes_lists && !is_one_of('*', reading.key)) return;
    if (reading.to.empty() && (reading.kinds & kind::statement) == 0) return;
    if (reading.from != reading.to) readings.push_back(std::move(reading));
  }
}

}  // namespace rewright::discover::learning
