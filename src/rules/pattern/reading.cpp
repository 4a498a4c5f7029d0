#include "rules/pattern/reading.h"

#include <algorithm>

#include "rewright/syntax/grouping.h"
#include "rewright/text/ascii.h"
#include "rules/pattern/directives.h"
#include "rules/pattern/judge.h"

namespace rewright::rules::pattern {
namespace {

using syntax::Kinds;
using syntax::no_node;
using syntax::NodeId;
using syntax::Nodes;

constexpr Kinds a_unit = kind::operation | kind::postfix | kind::statement;

Kinds cut_by(const Nodes& nodes, Span span) {
  return nodes.cut_by_begin(span) | nodes.cut_by_end(span);
}

bool is_dotted_name(std::string_view text) {
  const auto is_part = [](char c) { return is_name_byte(c) || is_one_of(c, ".:$"); };
  return !is_digit(text.front()) && text.front() != '.' && std::ranges::all_of(text, is_part);
}

/// Whether the template put the span into a string or a comment.
bool is_quoted(const Nodes& nodes, Span span) {
  for (NodeId id = nodes.tree().covering(span); id > 0; id = nodes[id].parent) {
    if (nodes.is(id, kind::field)) return false;
    if (nodes[id].span() != span && nodes.is(id, kind::string | kind::comment)) return true;
  }
  return false;
}

/// Whether brackets or commas stand on both sides of the span.
bool is_enclosed(std::string_view text, Span span) {
  return is_one_of(byte_at(text, skip_back_while(text, span.begin, is_space) - 1), "([{,;") &&
         is_one_of(byte_at(text, skip_while(text, span.end, is_space)), ")]},;");
}

/// Whether the span is an item of a list, or names what is imported.
bool is_item(const Nodes& nodes, Span span) {
  for (NodeId id = nodes.tree().covering(span); id > 0; id = nodes[id].parent) {
    if (nodes.is(id, kind::import)) return true;
  }
  // The brackets of a long list lie outside its excerpt.
  const Span before = nodes.core({0, span.begin});
  const Span after = nodes.core({span.end, nodes.text().size()});
  return (before.empty() || is_one_of(nodes.text()[before.end - 1], "([{,")) &&
         (after.empty() || is_one_of(nodes.text()[after.begin], ")]},"));
}

bool is_only_statement(Kinds kinds) {
  return (kinds & kind::statement) != 0 && (kinds & kind::expression) == 0;
}

/// Whether statements have joined their neighbours: an `if` has taken the `else` after it, or a `(`
/// calls the line before.
bool runs_on(const Nodes& nodes, Span span) {
  if (span.empty()) return false;
  const NodeId first = nodes.beginning_at(span.begin, a_unit);
  const NodeId last = nodes.ending_at(span.end, kind::operation | kind::postfix);
  return (first != no_node && nodes.core(nodes[first].span()).end > span.end) ||
         (last != no_node && nodes[last].begin < span.begin);
}

/// Whether an operator takes the node, other than a call of it or an assignment from it.
bool is_bound_operand(const Nodes& nodes, NodeId id) {
  const NodeId parent = nodes[id].parent;
  if (!nodes.is(id, kind::expression) || nodes.is(parent, kind::call)) return false;
  if (nodes.is(parent, kind::postfix)) return nodes[parent].begin == nodes[id].begin;
  const bool is_assigned = id > parent + 2 && nodes[id - 1].span().of(nodes.text()) == "=";
  return nodes.is(parent, kind::operation) && !is_assigned;
}

/// Whether some of the span has become code in a string, as `{a}` does in an f-string.
bool starts_field(const Nodes& nodes, Span span) {
  const NodeId holder = nodes.tree().covering(span);
  for (NodeId id = holder; id < nodes[holder].after; ++id) {
    const bool starts_inside = nodes[id].begin >= span.begin && nodes[id].begin < span.end;
    if (starts_inside && nodes.is(id, kind::field)) return true;
  }
  return false;
}

bool is_suffix(const Nodes& nodes, Span span) {
  const NodeId whole = nodes.ending_at(span.end, kind::postfix);
  return whole != no_node && nodes[whole].begin > 0 && nodes[whole].begin < span.begin;
}

/// Whether the arguments of a call start there, as `(c)` does in TypeScript's `a < b > (c)`.
bool follows_type_arguments(const Nodes& nodes, size_t offset) {
  const size_t end = nodes.core({0, offset}).end;
  if (end == 0 || nodes.text()[end - 1] != '>') return false;
  const NodeId list = nodes[nodes.tree().covering({end - 1, end})].parent;
  return list != no_node && list > 0 && nodes.is(nodes[list].parent, kind::call) &&
         nodes.tree().kind_name(list) == "type_arguments";
}

bool merges(const Nodes& nodes, Span span) {
  const NodeId id = nodes.exactly(span);
  return id != no_node && syntax::merges_with_suffix(nodes, id);
}

/// The `=` in the span that gives a declared name its value, or no_node.
NodeId binding_in(const Nodes& nodes, Span span) {
  const NodeId holder = nodes.tree().covering(span);
  for (NodeId id = holder + 1; id < nodes[holder].after; ++id) {
    const syntax::Node& node = nodes[id];
    if (span.contains(node.span()) && node.span().of(nodes.text()) == "=") {
      return nodes.is(node.parent, kind::binding) ? node.parent : no_node;
    }
  }
  return no_node;
}

}  // namespace

Reading::Reading(const Found& found, const std::vector<Piece>& pieces, const Tokens& tokens)
    : excerpt_(*found.excerpt),
      pieces_(pieces),
      old_(excerpt_.code.nodes()),
      local_(excerpt_.to_local(found.span)),
      kinds_(old_.kinds_at(local_)),
      is_tail_(is_tail(found, tokens)) {
  const Range range = tokens_in(tokens, found.span);
  const bool is_part = old_.exactly(local_) == no_node || !old_[old_.exactly(local_)].is_named;
  const Token& last = tokens.all[range.end - 1];
  is_open_before_ = is_part && old_.beginning_at(local_.begin, ~kind::comment) == no_node;
  is_open_after_ = is_part && !last.ends_operand && tokens[range.end - 1] != ";";
  for (size_t i = 0; i < pieces.size(); ++i) slots_.push_back(read_slot(i, tokens));
}

Reading::Slot Reading::read_slot(size_t index, const Tokens& tokens) const {
  const Piece& piece = pieces_[index];
  if (piece.source.empty() || piece.text.empty()) return {};
  const Span local = excerpt_.to_local(piece.source);
  // `get_${name}` and `${n}.0` make one token on purpose.
  const std::string_view before = index > 0 ? std::string_view(pieces_[index - 1].text) : "";
  const std::string_view after =
      index + 1 < pieces_.size() ? std::string_view(pieces_[index + 1].text) : "";
  const bool is_pasted = is_name_byte(byte_at(before, before.size() - 1)) ||
                         is_name_byte(byte_at(after, 0)) ||
                         (after.starts_with('.') && is_digit(byte_at(after, 1)));
  if (is_quoted(old_, local)) return {.is_text = true};
  if (is_pasted) return {};
  Slot slot{old_.kinds_at(local), old_.exactly(local), old_.tree().covering(local), true};
  slot.is_name = is_dotted_name(piece.text) ||
                 ((slot.kinds & kind::name) != 0 && piece.text == local.of(old_.text()));
  slot.is_after_angle = trim_right(before).ends_with('>');
  slot.guards_parameter = excerpt_.is_macro_body && (slot.kinds & kind::expression) != 0 &&
                          is_enclosed(old_.text(), local) &&
                          has_bare_parameter(tokens, tokens_in(tokens, piece.source));
  return slot;
}

bool Reading::may_wrap(size_t piece) const {
  const Slot& slot = slots_[piece];
  if (slot.guards_parameter) return true;
  if (!slot.is_checked ||
      std::ranges::all_of(pieces_[piece].text, [](char c) { return is_alpha(c) || c == '_'; })) {
    return false;
  }
  if (slot.node == no_node) return old_.is(slot.holder, kind::generator);
  return (slot.kinds & (kind::expression | kind::type)) != 0 && (slot.kinds & kind::argument) == 0;
}

bool Reading::may_wrap_whole() const {
  return !is_tail_ && (kinds_ & (kind::expression | kind::type)) != 0 &&
         (kinds_ & kind::argument) == 0;
}

bool Reading::keeps_slot(const Nodes& nodes, const Slot& slot, Span span, Span bare) const {
  // In an f-string, a field's `{` and a dictionary's make one token.
  if (is_quoted(nodes, span)) return nodes.exactly({span.begin - 1, span.begin + 1}) == no_node;
  const NodeId holder = nodes.tree().covering(span);
  if (nodes.is_unread(span)) {
    if (nodes.is(holder, kind::number)) return false;
    return slot.is_name || (slot.kinds & kind::operation) == 0 || is_enclosed(nodes.text(), span);
  }
  const bool is_node = nodes[holder].span() == span;
  if (slot.is_after_angle && (slot.kinds & kind::expression) != 0) {
    const bool is_wrapped = nodes.text()[span.begin - 1] == '(';
    if (follows_type_arguments(nodes, span.begin - (is_wrapped ? 1 : 0))) return false;
  }
  if (slot.guards_parameter && is_node && is_bound_operand(nodes, holder)) return false;
  if ((slot.kinds & kind::argument) != 0) {
    return is_node && nodes.is(holder, kind::argument) && span != bare &&
           !nodes.is(nodes[holder].parent, kind::operation);
  }
  if (slot.node == no_node && old_.is(slot.holder, kind::expression)) {
    return !is_node && nodes[holder].kind == old_[slot.holder].kind &&
           (cut_by(nodes, span) & a_unit) == 0;
  }
  if (slot.is_name && !is_node) return (cut_by(nodes, span) & kind::operation) == 0;
  if ((slot.kinds & kind::expression) == 0) return (cut_by(nodes, span) & a_unit) == 0;
  if (!is_node || is_only_statement(nodes.kinds(holder))) return false;
  return !syntax::merges_with_suffix(nodes, holder) || syntax::merges_with_suffix(old_, slot.node);
}

/// What held the match still holds just that, and its neighbours are still whole.
bool Reading::keeps_surroundings(const Nodes& nodes, Span written) const {
  const auto moved = [&](size_t offset) { return offset - local_.end + written.end; };
  for (NodeId id = old_.tree().covering(local_); id > 0 && old_[id].begin > 0;
       id = old_[id].parent) {
    if (old_[id].span() == local_ || old_[id].end == old_.text().size()) continue;
    const Span span = nodes.core({old_[id].begin, moved(old_[id].end)});
    if (span.empty() || nodes.exactly(span) != no_node) continue;
    const bool is_operand = old_.is(id, kind::operation | kind::postfix);
    if (is_operand || (cut_by(nodes, span) & a_unit) != 0) return false;
  }
  const std::string_view text = old_.text();
  const size_t before = skip_back_while(text, local_.begin, is_space);
  const NodeId left = before == 0 ? no_node : old_.ending_at(before, a_unit);
  if (left != no_node && old_[left].begin > 0 && nodes.exactly(old_[left].span()) == no_node &&
      (cut_by(nodes, old_[left].span()) & a_unit) != 0) {
    return false;
  }
  const size_t after = skip_while(text, local_.end, is_space);
  const NodeId right = after == text.size() ? no_node : old_.beginning_at(after, a_unit);
  return right == no_node || old_[right].end == text.size() ||
         (cut_by(nodes, {moved(after), moved(old_[right].end)}) & a_unit) == 0;
}

/// After `x.` or `def`, only another name will do, and no operator that was not there.
bool Reading::keeps_tail(const Nodes& nodes, Span core) const {
  const auto first_word = [](std::string_view text) {
    return text.substr(0, skip_while(text, 0, is_name_byte));
  };
  const std::string_view word = first_word(core.of(nodes.text()));
  if (word == first_word(local_.of(old_.text()))) return true;
  // An argument is no name of a member, though it may be spelled like one.
  if (word.empty() || (slots_.front().kinds & kind::expression) != 0) return false;
  // Nor is a keyword: Java's `a.new B()` makes an inner class.
  const NodeId name = nodes.tree().covering({core.begin, core.begin + word.size()});
  if (!nodes[name].is_named && word.size() < core.size()) return false;
  const NodeId was = old_.tree().covering(local_);
  const NodeId now = nodes.tree().covering(core);
  if (!nodes.is(now, kind::operation)) return !old_.is(was, kind::operation);
  return old_.is(was, kind::binding) && nodes.is(now, kind::binding);
}

/// `int *p = f()` must not become `int *G(p)`, though that parses.
bool Reading::keeps_binding(const Nodes& nodes, Span core) const {
  if ((kinds_ & (kind::expression | kind::statement)) != 0) return true;
  const NodeId was = binding_in(old_, local_);
  if (was == no_node) return true;
  NodeId statement = was;
  while (statement > 0 && !old_.is(statement, kind::statement)) statement = old_[statement].parent;
  if (old_[statement].begin >= local_.begin) return true;
  return binding_in(nodes, core) != no_node;
}

bool Reading::stands_as_operand(const Nodes& nodes, Span core, Span bare) const {
  if (follows_type_arguments(nodes, core.begin)) return false;
  const NodeId holder = nodes.tree().covering(core);
  if (nodes[holder].span() != core) {
    // Several arguments may stand for one, but `a < b` is no operand of `c < a < b`.
    return (cut_by(nodes, core) & a_unit) == 0 && !nodes.is(holder, kind::operation) &&
           !nodes.are_all(core, kind::statement) && is_item(old_, local_) &&
           (!is_only_statement(nodes.kinds(holder)) ||
            nodes.is(holder, kind::declaration | kind::import));
  }
  if (is_only_statement(nodes.kinds(holder))) return false;
  // Where a macro is used, any operator may stand beside it.
  const bool is_macro = excerpt_.is_macro_body && old_.core({0, old_.text().size()}) == local_;
  if (is_macro && nodes.is(holder, kind::operation) && (kinds_ & kind::operation) == 0)
    return false;
  return core != nodes.core(bare) || !merges(nodes, core) || merges(old_, local_);
}

bool Reading::stands_whole(const Nodes& nodes, Span written, Span bare) const {
  const Span core = nodes.core(written);
  if (core.empty()) return true;
  if (is_quoted(nodes, core) && !is_quoted(old_, local_)) return false;
  if (nodes.is_unread(core)) return is_enclosed(nodes.text(), core);
  // `new g().h(a)` would construct g.
  if (is_after_new(old_, local_) && !is_after_new(nodes, core)) return false;
  if (is_tail_ && !keeps_tail(nodes, core)) return false;
  if (!keeps_binding(nodes, core)) return false;
  // `[${a}]` also matches the brackets of `h[0]`, where only another suffix can stand.
  const bool has_brackets = is_one_of(old_.text()[local_.begin], "([");
  if (has_brackets && (kinds_ & kind::expression) == 0 && is_suffix(old_, local_) &&
      (!pieces_.front().source.empty() || !is_suffix(nodes, core))) {
    return false;
  }
  const Span statement = as_statement(old_, local_);
  if (old_.are_all(statement, kind::statement)) {
    const Span now = statement == local_
                         ? core
                         : nodes.core({written.begin, statement.end - local_.end + written.end});
    // `{a: 1}` was meant as an object.
    const NodeId block = nodes.exactly(core);
    const bool has_label = block != no_node && nodes[block].after > block + 2 &&
                           nodes.is(block + 2, kind::label) && (kinds_ & kind::expression) != 0;
    return !has_label && (cut_by(nodes, now) & a_unit) == 0 && !runs_on(nodes, now);
  }
  if (!is_tail_ && (kinds_ & kind::expression) != 0) return stands_as_operand(nodes, core, bare);
  // The message of `assert a, b` needs a statement to belong to.
  const NodeId was = old_.tree().covering(local_);
  if (old_.is(was, kind::statement) && old_[was].begin == local_.begin &&
      byte_at(old_.text(), skip_while(old_.text(), local_.end, is_space)) == ',' &&
      !nodes.is(nodes.tree().covering(core), kind::statement)) {
    return false;
  }
  const Kinds left = old_.cut_by_begin(local_) | (is_tail_ ? kind::postfix : 0);
  return (is_open_before_ || (nodes.cut_by_begin(core) & a_unit & ~left) == 0) &&
         (is_open_after_ || (nodes.cut_by_end(core) & a_unit & ~old_.cut_by_end(local_)) == 0);
}

bool Reading::is_as_meant(const syntax::ParsedCode& code, Span written, Span bare,
                          const std::vector<Span>& spans) const {
  const Nodes nodes = code.nodes();
  if (syntax::find_misgrouped(nodes).size() > excerpt_.misgrouped.size()) return false;
  if (excerpt_.is_macro_body) {
    const std::string_view text = written.of(code.text);
    for (size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1)) {
      if (byte_at(text, at - 1) != '\\') return false;
    }
  }
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].is_text && starts_field(nodes, spans[i])) return false;
    if (slots_[i].is_checked && !keeps_slot(nodes, slots_[i], spans[i], bare)) return false;
  }
  return keeps_surroundings(nodes, written) && stands_whole(nodes, written, bare);
}

}  // namespace rewright::rules::pattern
