#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "testing/fuzz.h"

namespace rewright::testing {
namespace {

void check_document(const syntax::Document& document) {
  const Span whole{0, document.text().size()};
  size_t reached = 0;
  for (const syntax::Region& region : document.regions()) {
    must_hold(reached <= region.span.begin && whole.contains(region.span));
    must_hold(region.body.begin <= region.body.end && region.span.contains(region.body));
    reached = region.span.end;
  }
  reached = 0;
  for (const syntax::Sample& sample : document.samples()) {
    must_hold(reached <= sample.span.begin && whole.contains(sample.span));
    for (const Span line : sample.lines) {
      must_hold(line.begin <= line.end && line.end <= sample.span.end);
      // Only the indent of a first line may lie outside.
      must_hold(skip_while(document.text(), line.begin, is_blank) >= sample.span.begin);
    }
    reached = sample.span.end;
  }
  reached = 0;
  for (const syntax::ScopeMap::Run& run : document.scopes().runs()) {
    must_hold(reached <= run.begin && run.begin <= whole.end && run.scopes != syntax::scope::none);
    reached = run.begin + 1;
  }
}

}  // namespace

/// The first byte chooses the language.
void fuzz(std::string_view input) {
  static const std::vector<std::string_view> names = syntax::language_names();
  if (input.empty()) return;
  const std::string_view chosen = names[static_cast<uint8_t>(input[0]) % names.size()];
  const DecodedText file(input.substr(1));
  if (!file.damage().empty()) return;
  check_document(syntax::Document("file", file.text(), syntax::language_named(chosen)));
}

}  // namespace rewright::testing
