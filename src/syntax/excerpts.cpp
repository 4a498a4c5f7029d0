#include "rewright/syntax/excerpts.h"

#include <algorithm>

#include "rewright/syntax/grouping.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"
#include "syntax/clarify.h"
#include "syntax/grammar.h"

namespace rewright::syntax {
namespace {

constexpr size_t largest_excerpt = 64'000;

/// Whether JavaScript's `key: value` has been read as a label and a statement.
bool is_misread_property(const ParsedCode& code) {
  if (!has_feature(code.language, feature::optional_semicolons) ||
      has_feature(code.language, feature::line_statements)) {
    return false;
  }
  const Nodes nodes = code.nodes();
  const Span all = nodes.core({0, code.text.size()});
  const NodeId id = nodes.exactly(all);
  return id != no_node && nodes.is(id, kind::label) && code.text[all.end - 1] != ';' &&
         code.tree.kind_name(code.tree.child(id, "body")) == "expression_statement";
}

}  // namespace

// The text starts with a line feed that the document lacks.
Span Excerpt::to_local(Span in_document) const {
  const Span span = offsets.to_edited(in_document);
  return {span.begin + 1, span.end + 1};
}

Span Excerpt::to_document(Span local) const {
  return offsets.to_original({local.begin - 1, local.end - 1});
}

Excerpts::Excerpts(const Document& document)
    : document_(document),
      fragments_(document),
      name_uses_(std::make_shared<NameUses>(document)),
      allowance_(20 * document.text().size() + 4'000'000) {}

/// Python's lines, with the rest of the compound statement that they start.
Fragment Excerpts::with_blocks(Fragment lines) const {
  const std::string_view text = document_.text();
  const auto indent_at = [&](size_t line) { return skip_while(text, line, is_blank) - line; };
  const size_t own = indent_at(lines.span.begin);
  while (lines.span.end < text.size() && lines.span.size() <= largest_excerpt) {
    const size_t next = lines.span.end;
    const size_t code = next + indent_at(next);
    const bool is_clause = is_among(Span{code, skip_while(text, code, is_name_byte)}.of(text),
                                    "elif else except finally");
    if (indent_at(next) < own + (is_clause ? 0 : 1)) break;
    lines.span.end = fragments_.with_neighbours(lines).span.end;
  }
  return lines;
}

std::vector<Fragment> Excerpts::choices(Span span) const {
  const Fragment own = fragments_.around(span);
  std::vector<Fragment> all{own};
  if (!document_.has(feature::indented_blocks)) {
    const Fragment wide = fragments_.with_neighbours(own);
    // Without its `;`, the statement before may run on into new text, or be the head of this one.
    const std::string_view before =
        trim_right(Span{wide.span.begin, own.span.begin}.of(document_.text()));
    const bool may_join = document_.has(feature::optional_semicolons) &&
                          !document_.has(feature::line_statements) && !before.empty() &&
                          !before.ends_with(';');
    if (may_join) all.insert(all.begin(), {{wide.span.begin, own.span.end}, own.place, own.host});
    if (wide.span != own.span) all.push_back(wide);
  } else if (own.place == Fragment::Place::file) {
    const bool is_one_line = fragments_.around({span.begin, span.begin + 1}).span == own.span;
    if (!is_one_line || document_.text()[span.end - 1] == ':') all = {with_blocks(own)};
  }
  if (const std::optional<Fragment> list = fragments_.list_around(span)) all.push_back(*list);
  return all;
}

std::shared_ptr<const Excerpt> Excerpts::read(const Fragment& fragment, Span wanted) {
  std::array<size_t, 4> key{fragment.span.begin, fragment.span.end, 0, 0};
  EditSet cuts;
  cuts.add({0, fragment.span.begin}, "");
  size_t size = fragment.span.size();
  const std::vector<Span> bodies = fragments_.bodies_in(fragment);
  spend(bodies.size());
  for (const Span body : bodies) {
    if (Span{body.begin - 1, body.end + 1}.overlaps(wanted)) {
      key = {key[0], key[1], key[2] == 0 ? body.begin : key[2], body.end};
    } else {
      cuts.add(body, "");
      size -= body.size();
    }
  }
  const auto [known, is_new] = known_.try_emplace(key);
  if (!is_new) return known->second;
  if (size > largest_excerpt) {
    // In a deep nest every level is too large, and finding that out is not free.
    spend(50 * size);
    return nullptr;
  }
  const Language& language = fragments_.language();
  const std::string text = '\n' + cuts.apply(document_.text().substr(0, fragment.span.end)) + ' ';
  for (const Frame* frame : frames_for(text, fragment.place, language)) {
    spend(size);
    std::optional<Tree> tree = parse_clarified(*frame, text, language, *name_uses_);
    if (!tree) continue;
    ParsedCode code{text, std::move(*tree), &language};
    if (fragment.place == Fragment::Place::block && is_misread_property(code)) continue;
    std::vector<Span> misgrouped = find_misgrouped(code.nodes());
    return known->second = std::make_shared<const Excerpt>(
               Excerpt{std::move(code), std::move(misgrouped), frame,
                       fragment.place == Fragment::Place::macro, OffsetMap(cuts)});
  }
  return nullptr;
}

std::shared_ptr<const Excerpt> Excerpts::around(Span span) {
  if (allowance_ == 0) return nullptr;
  for (const Fragment& fragment : choices(span)) {
    std::shared_ptr<const Excerpt> excerpt = read(fragment, span);
    if (!excerpt) continue;
    const Span local = excerpt->to_local(span);
    const bool is_misread =
        excerpt->code.nodes().is_unread(local) ||
        std::ranges::any_of(excerpt->misgrouped, [&](Span one) { return one.overlaps(local); });
    if (!is_misread) return excerpt;
  }
  return nullptr;
}

bool Excerpts::can_afford(const Excerpt& excerpt, size_t size) const {
  return size <= largest_excerpt && allowance_ > excerpt.code.text.size() + size;
}

std::optional<ParsedCode> Excerpts::edited(const Excerpt& excerpt, Span local,
                                           std::string_view text) {
  std::string code = excerpt.code.text;
  code.replace(local.begin, local.size(), text);
  spend(code.size());
  std::optional<Tree> tree =
      parse_clarified(*excerpt.frame, code, *excerpt.code.language, *name_uses_);
  if (!tree) return std::nullopt;
  return ParsedCode{std::move(code), std::move(*tree), excerpt.code.language};
}

}  // namespace rewright::syntax
