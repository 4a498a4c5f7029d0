#include "rewright/syntax/fragments.h"

#include <algorithm>
#include <cassert>
#include <map>

#include "rewright/syntax/logical_lines.h"
#include "rewright/text/ascii.h"
#include "rewright/text/edit.h"
#include "rewright/text/span_list.h"
#include "syntax/cuts.h"

namespace rewright::syntax {
namespace {

/// A list of more bytes than this is parsed item by item.
constexpr size_t longest_list = 2000;

/// The body of `#define NAME(a) body`, or nothing for another directive.
std::optional<Span> macro_body(std::string_view text, Span directive) {
  text = text.substr(0, directive.end);
  const size_t word = skip_while(text, directive.begin + 1, is_blank);
  const size_t word_end = skip_while(text, word, is_name_byte);
  if (Span{word, word_end}.of(text) != "define") return std::nullopt;
  size_t end = skip_while(text, skip_while(text, word_end, is_blank), is_name_byte);
  if (byte_at(text, end) == '(') end = std::min(text.find(')', end), text.size() - 1);
  return Span{std::min(end + 1, text.size()), text.size()};
}

/// Pairs in order of opening, which can tell the innermost one around a span.
class Nest {
 public:
  Nest() = default;
  explicit Nest(std::vector<Bracket> pairs) : pairs_(std::move(pairs)), outer_(pairs_.size()) {
    for (size_t i = 0; i < pairs_.size(); ++i) outer_[i] = holder(i - 1, pairs_[i].inside());
  }

  const std::vector<Bracket>& pairs() const { return pairs_; }

  const Bracket* around(Span span) const {
    const auto next = std::ranges::lower_bound(pairs_, span.begin, {}, &Bracket::open);
    const size_t index = holder(static_cast<size_t>(next - pairs_.begin()) - 1, span);
    return index == none ? nullptr : &pairs_[index];
  }

 private:
  static constexpr size_t none = SIZE_MAX;

  size_t holder(size_t index, Span span) const {
    while (index != none && !pairs_[index].inside().contains(span)) index = outer_[index];
    return index;
  }

  std::vector<Bracket> pairs_;
  std::vector<size_t> outer_;
};

}  // namespace

class Fragments::Outline {
 public:
  /// A file, a block or a long list, with the offsets at which its parts start and end.
  struct Host {
    Fragment::Place place = Fragment::Place::file;
    std::vector<size_t> bounds;
  };

  explicit Outline(const Document& source)
      : document(source), language(parsed_language(source)), skipped(find_skipped(source)) {
    assert(language != nullptr);
    std::vector<Span> spans;
    spans.reserve(skipped.size());
    for (const Skipped& one : skipped) spans.push_back(one.span);
    pairs = Nest(find_brackets(document.text(), spans));
    const bool has_blocks = !document.has(feature::indented_blocks);
    std::vector<Bracket> large;
    for (const Bracket& pair : pairs.pairs()) {
      const bool is_block = has_blocks && pair.is_multiline && document.text()[pair.open] == '{';
      if (is_block || pair.inside().size() > longest_list) large.push_back(pair);
    }
    bodies = Nest(std::move(large));
  }

  const Host& host(Span inside) {
    const auto [found, is_new] = hosts_.try_emplace(inside.begin);
    if (is_new) found->second = cut(inside);
    return found->second;
  }

  const Document& document;
  const Language* language;
  std::vector<Skipped> skipped;
  Nest pairs;
  Nest bodies;

 private:
  Host cut(Span inside) const {
    Host found;
    if (inside.begin == 0 && document.has(feature::indented_blocks)) {
      for (const LogicalLine& line : logical_lines(document)) found.bounds.push_back(line.begin);
    } else {
      Cuts cuts = find_cuts(document, inside, skipped, pairs.pairs(), bodies.pairs());
      const char opener = byte_at(document.text(), inside.begin - 1);
      const bool is_list = inside.begin > 0 && inside.size() > longest_list &&
                           (cuts.statements.empty() || document.has(feature::indented_blocks));
      if (inside.begin > 0) {
        found.place = is_list || opener != '{' ? Fragment::Place::list : Fragment::Place::block;
      }
      found.bounds = std::move(is_list ? cuts.items : cuts.statements);
    }
    found.bounds.insert(found.bounds.begin(), inside.begin);
    found.bounds.push_back(inside.end);
    return found;
  }

  std::map<size_t, Host> hosts_;
};

Fragments::Fragments(const Document& document) : outline_(std::make_unique<Outline>(document)) {}

Fragments::~Fragments() = default;

const Language& Fragments::language() const { return *outline_->language; }

Fragment Fragments::around(Span span) const {
  const Skipped* holder = find_holding(outline_->skipped, span.begin, &Skipped::span);
  if (holder != nullptr && holder->kind == Skipped::Kind::directive) {
    const std::optional<Span> body = macro_body(outline_->document.text(), holder->span);
    if (body && body->contains(span)) return {*body, Fragment::Place::macro, *body};
  }
  return statements_around(span);
}

Fragment Fragments::statements_around(Span span) const {
  const Bracket* pair = outline_->bodies.around(span);
  const Span inside = pair != nullptr ? pair->inside() : Span{0, outline_->document.text().size()};
  const Outline::Host& host = outline_->host(inside);
  const auto first = std::upper_bound(host.bounds.begin(), host.bounds.end() - 1, span.begin) - 1;
  const auto last = std::lower_bound(first + 1, host.bounds.end(), span.end);
  return {{*first, *last}, host.place, inside};
}

Fragment Fragments::with_neighbours(const Fragment& fragment) const {
  if (fragment.span == fragment.host) return fragment;
  const std::vector<size_t>& bounds = outline_->host(fragment.host).bounds;
  const auto first = std::lower_bound(bounds.begin() + 1, bounds.end(), fragment.span.begin) - 1;
  const auto last = std::upper_bound(bounds.begin(), bounds.end() - 1, fragment.span.end);
  return {{*first, *last}, fragment.place, fragment.host};
}

std::optional<Fragment> Fragments::list_around(Span span) const {
  const Bracket* pair = outline_->pairs.around(span);
  if (pair == nullptr || outline_->document.text()[pair->open] == '{' ||
      pair->inside().size() > longest_list) {
    return std::nullopt;
  }
  return Fragment{pair->inside(), Fragment::Place::list, pair->inside()};
}

std::vector<Span> Fragments::bodies_in(const Fragment& fragment) const {
  const std::vector<Bracket>& pairs = outline_->bodies.pairs();
  std::vector<Span> found;
  for (size_t at = fragment.span.begin;;) {
    const auto next = std::ranges::lower_bound(pairs, at, {}, &Bracket::open);
    if (next == pairs.end() || next->close >= fragment.span.end) return found;
    // A long condition cannot be left out as a block or a list can.
    const bool is_round = outline_->document.text()[next->open] == '(';
    if (!is_round) found.push_back(next->inside());
    at = is_round ? next->open + 1 : next->close;
  }
}

std::optional<Tree> Fragments::parse(const Fragment& fragment, Span wanted) const {
  EditSet cuts;
  cuts.add({0, fragment.span.begin}, "");
  for (const Span body : bodies_in(fragment)) {
    if (!body.overlaps(wanted)) cuts.add(body, "");
  }
  const std::string code = cuts.apply(outline_->document.text().substr(0, fragment.span.end));
  std::optional<Tree> tree = parse_fragment(code, fragment.place, language());
  if (!tree) return tree;
  const OffsetMap offsets(cuts);
  for (Node& node : tree->nodes) {
    const Span span = offsets.to_original(node.span());
    node.begin = static_cast<uint32_t>(span.begin);
    node.end = static_cast<uint32_t>(span.end);
  }
  return tree;
}

}  // namespace rewright::syntax
