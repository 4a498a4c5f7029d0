#include <functional>

#include "rewright/syntax/document.h"
#include "rewright/text/encoding.h"
#include "testing/fuzz.h"

namespace rewright::testing {
namespace {

/// Checks that the spans are in order, apart, and within the text.
template <typename List, typename SpanOf>
void must_be_in_order(const List& list, size_t size, SpanOf span_of) {
  size_t reached = 0;
  for (const auto& item : list) {
    const Span span = std::invoke(span_of, item);
    must_hold(reached <= span.begin && span.begin <= span.end && span.end <= size);
    reached = span.end;
  }
}

void check_markup(const syntax::Document& document) {
  const syntax::Markup& markup = document.markup();
  const size_t size = document.text().size();
  must_be_in_order(markup.samples, size, &syntax::Sample::span);
  must_be_in_order(markup.links, size, &syntax::Link::span);
  must_be_in_order(markup.headings, size, &syntax::Heading::text);
  must_be_in_order(markup.tables, size, &syntax::Table::span);
  must_be_in_order(document.regions(), size, &syntax::Region::span);
  for (const auto* spans : {&markup.fixed_blocks, &markup.names, &markup.addresses}) {
    must_be_in_order(*spans, size, std::identity());
  }
  for (const syntax::Sample& sample : markup.samples) {
    must_be_in_order(sample.lines, sample.span.end, std::identity());
  }
  for (const syntax::Table& table : markup.tables) {
    must_be_in_order(table.lines, size, &syntax::Table::Line::span);
  }
  for (const syntax::Anchor& anchor : markup.anchors) {
    must_hold(anchor.name.begin <= anchor.name.end && anchor.name.end <= size);
  }
  must_hold(document.scopes().runs().front().begin == 0);
}

}  // namespace

void fuzz(std::string_view input) {
  const DecodedText file(input);
  if (!file.damage().empty()) return;
  for (const std::string_view name : {"markdown", "mdx", "rst", "text", "html", "python"}) {
    check_markup(syntax::Document("file", file.text(), syntax::language_named(name)));
  }
}

}  // namespace rewright::testing
