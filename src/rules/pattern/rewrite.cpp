#include "rules/pattern/rewrite.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

#include "rewright/text/ascii.h"

namespace rewright::rules::pattern {
namespace {

/// Findings quote their match, so listing every level of a deep nest would be quadratic.
constexpr size_t deepest_finding = 32;
/// No UTF-8 holds this byte. With a number after it, it stands for a capture in an expansion.
constexpr char capture_mark = '\xFF';

/// New text, text of the source, or the rewriting of an inner match. Keeping these apart until the
/// end means that a byte is copied once, however deep it lies.
using Part = std::variant<std::string, Span, size_t>;

struct Node {
  size_t depth = 0;
  bool is_dropped = false;
  bool is_absorbed = false;  ///< An outer match writes it.
  std::vector<size_t> children;
  std::vector<Part> parts;
  std::string problem;
};

size_t count_within(const std::vector<size_t>& offsets, Span span) {
  return static_cast<size_t>(std::ranges::lower_bound(offsets, span.end) -
                             std::ranges::upper_bound(offsets, span.begin));
}

/// Takes out the comma beside the empty list at `offset`, and moves `offset` to what follows.
void drop_comma(std::string& before, std::string_view expansion, size_t& offset) {
  if (trim_right(before).ends_with(',')) {
    before.erase(before.rfind(','));
  } else if (const size_t next = skip_while(expansion, offset, is_space);
             byte_at(expansion, next) == ',') {
    offset = skip_while(expansion, next + 1, is_space);
  }
}

class Rewriter {
 public:
  Rewriter(const Pattern& pattern, const std::optional<match::Template>& to, const Tokens& tokens,
           const std::vector<Found>& found, Allowance& allowance)
      : pattern_(pattern),
        to_(to),
        tokens_(tokens),
        found_(found),
        allowance_(allowance),
        nodes_(found.size()) {}

  std::vector<Match> run() {
    nest();
    for (size_t i = nodes_.size(); i > 0 && to_; --i) {
      if (!nodes_[i - 1].is_dropped) expand(i - 1);
    }
    std::vector<Match> matches;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      for (const size_t child : node.children) {
        nodes_[child].is_absorbed = node.is_absorbed || node.problem.empty();
      }
      if (node.is_dropped) continue;
      if (to_ && node.problem.empty()) {
        if (!node.is_absorbed)
          matches.push_back({found_[i].span, Match::Kind::replaced, render(node.parts)});
      } else if (node.depth < deepest_finding) {
        matches.push_back(
            {found_[i].span, to_ ? Match::Kind::unfixable : Match::Kind::bare, "", node.problem});
      }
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
      open.push_back(i);
    }
  }

  std::string obstacle(const std::vector<Span>& captures) const {
    if (to_->uses(0)) return "";
    if (count_within(tokens_.directives, captures[0]) > 0) {
      return "a preprocessor line lies inside this match; change it by hand";
    }
    size_t kept = 0;
    for (size_t capture = 1; capture < captures.size(); ++capture) {
      if (to_->uses(capture) && !captures[capture].empty())
        kept += count_within(tokens_.comments, captures[capture]);
    }
    return kept < count_within(tokens_.comments, captures[0])
               ? "rewriting this would lose a comment; move the comment out, or change it by hand"
               : "";
  }

  void expand(size_t index) {
    Node& node = nodes_[index];
    const std::vector<Span> captures = capture_spans(pattern_, found_[index]);
    node.problem = obstacle(captures);
    std::vector<std::string> texts(captures.size());
    for (size_t capture = 0; capture < captures.size() && node.problem.empty(); ++capture) {
      if (to_->filters(capture)) {
        std::vector<Part> parts;
        add_source(node, captures[capture], parts);
        texts[capture] = render(parts);
      } else {
        texts[capture] = {capture_mark, static_cast<char>(capture)};
      }
    }
    match::Expansion expansion;
    if (node.problem.empty()) expansion = to_->expand({texts.begin(), texts.end()});
    if (node.problem.empty()) node.problem = std::move(expansion.problem);
    if (node.problem.empty()) {
      // Lines that come through a filter have their indent already.
      const bool indents = std::ranges::none_of(
          texts, [](const std::string& text) { return text.size() > 2 && is_one_of('\n', text); });
      add_expansion(node, expansion.text, captures, indents);
    } else {
      add_source(node, captures[0], node.parts);
    }
  }

  void add_expansion(Node& node, std::string_view expansion, const std::vector<Span>& captures,
                     bool indents) {
    std::string written;
    for (size_t offset = 0; offset < expansion.size();) {
      const char c = expansion[offset++];
      if (c != capture_mark) {
        written += c;
        if (c == '\n' && indents) written += indent_at(captures[0].begin);
        continue;
      }
      const auto capture = static_cast<unsigned char>(expansion[offset++]);
      if (!captures[capture].empty()) {
        node.parts.emplace_back(std::exchange(written, {}));
        add_source(node, captures[capture], node.parts);
      } else if (is_list(capture)) {
        drop_comma(written, expansion, offset);
      }
    }
    node.parts.emplace_back(std::move(written));
  }

  bool is_list(size_t capture) const {
    return std::ranges::any_of(
        pattern_.holes, [&](const Hole& hole) { return hole.capture == capture && hole.is_list; });
  }

  std::string_view indent_at(size_t offset) {
    const std::string_view text = tokens_.text;
    if (line_starts_.empty()) {
      line_starts_.push_back(0);
      for (size_t end = text.find('\n'); end != text.npos; end = text.find('\n', end + 1))
        line_starts_.push_back(end + 1);
    }
    const size_t line = *(std::ranges::upper_bound(line_starts_, offset) - 1);
    return Span{line, skip_while(text, line, is_blank)}.of(text);
  }

  /// Adds a stretch of the source, with the inner matches in it rewritten.
  void add_source(const Node& node, Span span, std::vector<Part>& parts) const {
    size_t from = span.begin;
    for (const size_t child : node.children) {
      if (!span.contains(found_[child].span)) continue;
      parts.emplace_back(Span{from, found_[child].span.begin});
      parts.emplace_back(child);
      from = found_[child].span.end;
    }
    parts.emplace_back(Span{from, span.end});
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
      if (const auto* child = std::get_if<size_t>(&part)) push(nodes_[*child].parts);
      allowance_.spend(1);
      allowance_.spend_on_bytes(text.size() - size);
    }
    return text;
  }

  const Pattern& pattern_;
  const std::optional<match::Template>& to_;
  const Tokens& tokens_;
  const std::vector<Found>& found_;
  Allowance& allowance_;
  std::vector<Node> nodes_;
  std::vector<size_t> line_starts_;
};

}  // namespace

std::vector<Match> rewrite(const Pattern& pattern, const std::optional<match::Template>& to,
                           const Tokens& tokens, const std::vector<Found>& found,
                           Allowance& allowance) {
  return Rewriter(pattern, to, tokens, found, allowance).run();
}

}  // namespace rewright::rules::pattern
