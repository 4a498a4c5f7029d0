#include "rules/pattern/rewrite.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <variant>

#include "rewright/syntax/grouping.h"
#include "rewright/text/ascii.h"
#include "rules/pattern/bodies.h"
#include "rules/pattern/fit.h"
#include "rules/pattern/judge.h"
#include "rules/pattern/layout.h"
#include "rules/pattern/precedence.h"

namespace rewright::rules::pattern {
namespace {

/// Findings quote their match, so listing every level of a deep nest would be quadratic.
constexpr size_t deepest_finding = 32;

/// New text, text of the source, or the rewriting of an inner match. Keeping these apart until the
/// end means that a byte is copied once, however deep it lies.
using Part = std::variant<std::string, Span, size_t>;

struct Node {
  size_t depth = 0;
  bool is_dropped = false;
  bool is_absorbed = false;  ///< An outer match writes it.
  std::vector<size_t> children;
  std::vector<Part> parts;
  /// For where it stands. An outer match whose hole it fills puts it elsewhere, and decides anew.
  Wrapping wrapping;
  Operators operators;  ///< Of what it becomes.
  std::string problem;
  Code code = Code::unsafe_edit;
};

/// Takes out the comma beside the empty list at `offset`, and moves `offset` to what follows.
void drop_comma(std::string& before, std::string_view expansion, size_t& offset) {
  if (trim_right(before).ends_with(',')) {
    before.erase(before.rfind(','));
  } else if (const size_t next = skip_while(expansion, offset, is_space);
             byte_at(expansion, next) == ',') {
    offset = skip_while(expansion, next + 1, is_space);
  }
}

/// New lines get `indent`, and an empty capture goes, a list with its comma.
std::string draft_of(std::string_view expansion, const Pattern& pattern,
                     const std::vector<Span>& captures, std::string_view indent) {
  std::string draft;
  for (size_t offset = 0; offset < expansion.size();) {
    const char c = expansion[offset++];
    if (c != capture_mark) {
      draft += c;
      if (c == '\n') draft += indent;
      continue;
    }
    const size_t capture = marked_capture(expansion.substr(offset++ - 1));
    const auto is_list = [&](const Hole& hole) { return hole.capture == capture && hole.is_list; };
    if (!captures[capture].empty()) {
      draft += mark_of(capture);
    } else if (std::ranges::any_of(pattern.holes, is_list)) {
      drop_comma(draft, expansion, offset);
    }
  }
  return draft;
}

/// Only a filtered capture gets its text.
std::vector<Piece> pieces_of(std::string_view draft, const std::vector<Span>& captures,
                             const std::map<size_t, std::string>& filtered) {
  std::vector<Piece> pieces;
  while (!draft.empty()) {
    const size_t size = draft.front() == capture_mark ? 2 : draft.find(capture_mark);
    if (draft.front() != capture_mark) {
      pieces.push_back({std::string(draft.substr(0, size))});
    } else if (const auto text = filtered.find(marked_capture(draft)); text != filtered.end()) {
      pieces.push_back({text->second, captures[text->first], true});
    } else {
      pieces.push_back({"", captures[marked_capture(draft)]});
    }
    draft.remove_prefix(std::min(size, draft.size()));
  }
  return pieces;
}

class Rewriter {
 public:
  Rewriter(const std::optional<match::Template>& to, const Subject& subject,
           const std::vector<Found>& found)
      : to_(to),
        subject_(subject),
        tokens_(subject.code.operands()),
        found_(found),
        nodes_(found.size()) {}

  std::vector<Match> run() {
    nest();
    for (size_t i = nodes_.size(); i > 0 && to_; --i) {
      if (!nodes_[i - 1].is_dropped) expand(i - 1);
    }
    std::vector<Match> matches;
    size_t last_edit = 0;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      for (const size_t child : node.children) {
        nodes_[child].is_absorbed = node.is_absorbed || node.problem.empty();
      }
      if (node.is_dropped) continue;
      Match match{found_[i].span, Match::Kind::bare, "", node.problem, node.code};
      match.tails = is_tail(found_[i], tokens_) ? 1 : 0;
      if (to_ && node.problem.empty()) {
        if (node.is_absorbed) {
          matches[last_edit].tails += match.tails;
          continue;
        }
        last_edit = matches.size();
        match.kind = Match::Kind::replaced;
        match.replacement = node.wrapping.before() + render(node.parts) + node.wrapping.after();
      } else if (node.depth >= deepest_finding) {
        continue;
      } else if (!node.problem.empty()) {
        match.kind = Match::Kind::unfixable;
      }
      matches.push_back(std::move(match));
    }
    return matches;
  }

 private:
  void nest() {
    std::vector<size_t> open;
    for (size_t i = 0; i < found_.size(); ++i) {
      const Span span = found_[i].span;
      while (!open.empty() && found_[open.back()].span.end <= span.begin) open.pop_back();
      if (!open.empty()) {
        nodes_[i].is_dropped = std::ranges::none_of(found_[open.back()].holes,
                                                    [&](Span hole) { return hole.contains(span); });
        if (nodes_[i].is_dropped) continue;
        nodes_[open.back()].children.push_back(i);
      }
      nodes_[i].depth = open.size();
      nodes_[i].problem = found_[i].doubt;
      if (!found_[i].doubt.empty()) nodes_[i].code = Code::unparsed;
      open.push_back(i);
    }
  }

  void expand(size_t index) {
    Node& node = nodes_[index];
    if (node.problem.empty()) write(index);
    if (node.problem.empty()) return;
    node.wrapping = {};
    node.parts = parts_of(node, found_[index].span);
    node.operators = operators_in(tokens_, tokens_in(tokens_, found_[index].span));
  }

  void write(size_t index) {
    Node& node = nodes_[index];
    const Found& found = found_[index];
    std::vector<Span> captures = capture_spans(found);
    if (!to_->uses(0) && count_within(tokens_.directives, found.span) > 0) {
      node.problem = "a preprocessor line lies inside this match; change it by hand";
      return;
    }
    const std::string draft = expand_template(node, found, captures);
    if (!node.problem.empty()) return;
    if (breaks_body(found, draft)) {
      node.problem =
          "this is the only body of an if, an else or a loop, and its replacement would need "
          "braces; add them, and run again";
      return;
    }
    const Layout layout =
        to_->uses(0) ? Layout{draft} : keep_layout(found, tokens_, draft, subject_.code.language());
    const size_t needed = comments_outside_captures(captures);
    if (layout.comments < needed) {
      node.problem =
          "rewriting this would lose a comment; move the comment out, or change it by hand";
      return;
    }
    place(index, layout.draft, captures);
    if (!node.problem.empty() && needed == 0 && layout.draft != draft)
      place(index, draft, captures);
  }

  bool breaks_body(const Found& found, std::string draft) {
    const Range range = tokens_in(tokens_, found.span);
    // Only the ends of the match matter, so a name and its `;` stand for it.
    if (const size_t at = draft.find(mark_of(0)); at != draft.npos) {
      draft.replace(at, 2, tokens_[range.end - 1] == ";" ? "x;" : "x");
    }
    return breaks_bare_body(subject_.code, range, tokens_of(draft));
  }

  /// A filtered capture with operators may need parentheses, so it becomes a capture of its own.
  void mark_filtered(match::Expansion& expansion, std::vector<Span>& captures) {
    filtered_.clear();
    for (size_t i = expansion.filtered.size(); i > 0 && captures.size() < most_marks; --i) {
      const auto [capture, span] = expansion.filtered[i - 1];
      const Span source = captures[capture];
      if (span.empty() || operators_in(tokens_, tokens_in(tokens_, source)).all.empty()) continue;
      filtered_[captures.size()] = span.of(expansion.text);
      expansion.text.replace(span.begin, span.size(), mark_of(captures.size()));
      captures.push_back(source);
    }
  }

  size_t comments_outside_captures(const std::vector<Span>& captures) const {
    if (to_->uses(0)) return 0;
    size_t count = count_within(tokens_.comments, captures[0]);
    for (size_t capture = 1; capture < captures.size(); ++capture) {
      if (to_->uses(capture) && !captures[capture].empty()) {
        count -= count_within(tokens_.comments, captures[capture]);
      }
    }
    return count;
  }

  std::string expand_template(Node& node, const Found& found, std::vector<Span>& captures) {
    std::vector<std::string> texts(captures.size());
    std::vector<std::string> marks;
    for (size_t capture = 0; capture < captures.size(); ++capture) {
      if (to_->filters(capture)) texts[capture] = render(parts_of(node, captures[capture]));
      marks.push_back(mark_of(capture));
    }
    match::Expansion expansion =
        to_->expand({marks.begin(), marks.end()}, {texts.begin(), texts.end()});
    node.problem = std::move(expansion.problem);
    mark_filtered(expansion, captures);
    // Lines that come through a filter have their indent already.
    const auto has_lines = [](const std::string& text) { return is_one_of('\n', text); };
    const bool indents = has_lines(expansion.text) && std::ranges::none_of(texts, has_lines);
    return draft_of(expansion.text, *found.pattern, captures,
                    indents ? indent_at(found.span.begin) : "");
  }

  std::string_view indent_at(size_t offset) {
    const std::string_view indent = indent_of(tokens_.text, offset);
    subject_.allowance.spend_on_bytes(
        (offset - static_cast<size_t>(indent.data() - tokens_.text.data())) / 1024);
    return indent;
  }

  void place(size_t index, const std::string& draft, const std::vector<Span>& captures) {
    Node& node = nodes_[index];
    const Found& found = found_[index];
    std::vector<Piece> pieces = pieces_of(draft, captures, filtered_);
    const bool can_parse = found.excerpt &&
                           subject_.excerpts->can_afford(*found.excerpt, found.span.size()) &&
                           !has_operator_past_directive(tokens_, tokens_in(tokens_, found.span));
    Fit fit = fit_by_tokens(node, found, draft, captures, pieces);
    if (can_parse) {
      for (Piece& piece : pieces) {
        if (!piece.source.empty() && !piece.is_filtered)
          piece.text = render(parts_of(node, piece.source));
      }
      size_t size = 0;
      for (const Piece& piece : pieces) size += piece.text.size();
      if (subject_.excerpts->can_afford(*found.excerpt, size)) {
        fit = fit_by_tree(found, pieces, tokens_, *subject_.excerpts);
      }
    }
    node.problem = std::move(fit.problem);
    node.code = fit.code;
    node.wrapping = fit.whole;
    node.parts.clear();
    if (fit.pieces.size() == 1 && fit.pieces.front().has_parentheses) {
      std::swap(node.wrapping.has_parentheses, fit.pieces.front().has_parentheses);
    }
    for (size_t i = 0; i < fit.pieces.size(); ++i) {
      node.parts.emplace_back(fit.pieces[i].before());
      if (pieces[i].source.empty() || pieces[i].is_filtered) {
        node.parts.emplace_back(std::move(pieces[i].text));
      } else {
        std::ranges::move(parts_of(node, pieces[i].source), std::back_inserter(node.parts));
      }
      node.parts.emplace_back(fit.pieces[i].after());
    }
  }

  Operators operators_of(const Node& node, Span source) const {
    for (const size_t child : node.children) {
      if (found_[child].span == source) return nodes_[child].operators;
    }
    Operators all = operators_in(tokens_, tokens_in(tokens_, source));
    // What an inner match at either end becomes is bare there too.
    for (const size_t child : node.children) {
      const Span span = found_[child].span;
      if (span.begin != source.begin && span.end != source.end) continue;
      all.loosest = std::min(all.loosest, nodes_[child].operators.loosest);
    }
    return all;
  }

  /// Valid until the next call. Most matches of a rule have the same draft.
  const Tokens& tokens_of(const std::string& draft) {
    if (draft != last_draft_ || !draft_document_) {
      last_draft_ = draft;
      draft_document_.emplace("", last_draft_, subject_.code.language());
    }
    return draft_document_->operands();
  }

  /// Without a tree, parentheses might not be the language's, so doubt is reported.
  Fit fit_by_tokens(Node& node, const Found& found, const std::string& draft,
                    const std::vector<Span>& captures, const std::vector<Piece>& pieces) {
    Fit fit{std::vector<Wrapping>(pieces.size())};
    if (!subject_.has_operators || pieces.empty()) return fit;
    const Tokens& written = tokens_of(draft);
    node.operators = operators_in(written, {0, written.all.size()});
    bool regroups = false;
    for (size_t at = 0; at < written.all.size(); ++at) {
      if (written[at].size() != 2 || written[at].front() != capture_mark) continue;
      const Span source = captures[marked_capture(written[at])];
      const Operators inner = operators_of(node, source);
      const Neighbours now = neighbours_of(written, {at, at + 1});
      const Range range = tokens_in(tokens_, source);
      if (range.empty()) continue;
      const Neighbours was = neighbours_of(tokens_, range);
      const bool is_same = inner.all == operators_in(tokens_, range).all;
      regroups |= may_regroup(inner, {is_same && now.left == was.left ? -1 : now.left,
                                      is_same && now.right == was.right ? -1 : now.right});
      if (written.all[at].begin == 0 || written.all[at].end == draft.size()) {
        node.operators.loosest = std::min(node.operators.loosest, inner.loosest);
        node.operators.has_prefix |= inner.has_prefix && at == 0;
        node.operators.all += inner.all;
      }
    }
    const Range range = tokens_in(tokens_, found.span);
    const Operators old = operators_in(tokens_, range);
    const Neighbours outer = neighbours_of(tokens_, range);
    regroups |= old.all != node.operators.all &&
                (may_regroup(node.operators, outer) || may_regroup(old, outer));
    // Among type arguments, a bare `>` would end the list.
    regroups |= std::ranges::count(node.operators.all, '>') > std::ranges::count(old.all, '>') &&
                node.operators.loosest != no_operator && is_in_angles(tokens_, range);
    if (regroups) {
      return {.problem =
                  "an operator here may bind tighter than the template means, and no grammar "
                  "reads this code to tell; change it by hand"};
    }
    add_spaces(found, pieces, fit);
    return fit;
  }

  void add_spaces(const Found& found, const std::vector<Piece>& pieces, Fit& fit) const {
    const syntax::Language* language = subject_.code.language();
    const auto text_of = [&](const Piece& piece) {
      return piece.source.empty() ? std::string_view(piece.text) : piece.source.of(tokens_.text);
    };
    for (size_t i = 1; i < pieces.size(); ++i) {
      fit.pieces[i].has_space_before =
          syntax::marks_fuse(text_of(pieces[i - 1]), text_of(pieces[i]), language);
    }
    fit.whole.has_space_before =
        would_fuse(tokens_.text.substr(0, found.span.begin), text_of(pieces.front()), language);
    fit.whole.has_space_after =
        would_fuse(text_of(pieces.back()), tokens_.text.substr(found.span.end), language);
  }

  /// A stretch of the source, with the inner matches in it rewritten.
  std::vector<Part> parts_of(const Node& node, Span span) const {
    std::vector<Part> parts;
    size_t from = span.begin;
    for (const size_t child : node.children) {
      const Span inner = found_[child].span;
      if (inner == span) return {child};
      if (!span.contains(inner)) continue;
      parts.emplace_back(Span{from, inner.begin});
      parts.emplace_back(nodes_[child].wrapping.before());
      parts.emplace_back(child);
      parts.emplace_back(nodes_[child].wrapping.after());
      from = inner.end;
    }
    parts.emplace_back(Span{from, span.end});
    return parts;
  }

  std::string render(const std::vector<Part>& parts) {
    std::string text;
    std::vector<const Part*> pending;
    const auto push = [&](const std::vector<Part>& more) {
      for (size_t i = more.size(); i > 0; --i) pending.push_back(&more[i - 1]);
    };
    for (push(parts); !pending.empty();) {
      const Part& part = *pending.back();
      pending.pop_back();
      const size_t size = text.size();
      if (const auto* written = std::get_if<std::string>(&part)) text += *written;
      if (const auto* source = std::get_if<Span>(&part)) text += source->of(tokens_.text);
      if (const auto* child = std::get_if<size_t>(&part)) {
        push(nodes_[*child].parts);
        subject_.allowance.spend(1);
      }
      subject_.allowance.spend_on_bytes(text.size() - size);
    }
    return text;
  }

  const std::optional<match::Template>& to_;
  const Subject& subject_;
  const Tokens& tokens_;
  const std::vector<Found>& found_;
  std::vector<Node> nodes_;
  std::map<size_t, std::string> filtered_;  ///< Of the match that is being written, by mark.
  std::string last_draft_;
  std::optional<syntax::Document> draft_document_;
};

}  // namespace

std::vector<Match> rewrite(const std::optional<match::Template>& to, const Subject& subject,
                           const std::vector<Found>& found) {
  return Rewriter(to, subject, found).run();
}

}  // namespace rewright::rules::pattern
