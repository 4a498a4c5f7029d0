#include <algorithm>
#include <utility>

#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rules/pattern/rewrite.h"

namespace rewright::rules {
namespace pattern {
namespace {

using syntax::Document;
using syntax::Sample;

/// Text that is searched on its own: the file, a sample's code, or the inside of a comment or
/// string.
struct Unit {
  const Document& code;
  size_t offset = 0;  ///< In the sample's code, or else in the file.
  const Sample* sample = nullptr;
  const syntax::Embedded* sample_code = nullptr;

  Span to_document(Span span) const {
    span = {span.begin + offset, span.end + offset};
    return sample == nullptr ? span : sample_code->to_host(span);
  }
};

/// Carries a replacement from a sample's code into the docs around it.
void fit_into_sample(std::string_view text, const Unit& unit, Span in_code, Match& match) {
  const auto breaks = [](std::string_view piece) { return std::ranges::count(piece, '\n'); };
  const auto refuse = [&](std::string reason) {
    match = {match.span, Match::Kind::unfixable, "", std::move(reason)};
  };
  if (breaks(match.span.of(text)) != breaks(in_code.of(unit.code.text()))) {
    return refuse("this match runs across a sample's output; change it by hand");
  }
  std::optional<std::string> fitted = unit.sample_code->encode(
      {in_code.begin + unit.offset, in_code.end + unit.offset}, match.replacement);
  if (!fitted) return refuse("several lines do not fit in an inline sample; change it by hand");
  match.replacement = std::move(*fitted);
}

/// One rule at work on one document.
class DocumentSearch {
 public:
  DocumentSearch(const Pattern& pattern, const std::optional<match::Template>& to,
                 const CaptureConditions& conditions, const Document& document, Matches& matches)
      : pattern_(pattern),
        needle_(pattern.needle()),
        to_(to),
        conditions_(conditions),
        document_(document),
        matches_(matches),
        allowance_(document.text().size()) {}

  void run() {
    search_with_regions({document_});
    for (const Sample& sample : document_.samples()) {
      if (!may_match(sample.span.of(document_.text()))) continue;
      const syntax::Embedded code(document_.text(), sample);
      const bool is_plain = syntax::format_of(sample.language) == syntax::Format::text;
      const Document inner(document_.path(), code.text(), is_plain ? nullptr : sample.language);
      search_with_regions({inner, 0, &sample, &code});
    }
  }

 private:
  bool may_match(std::string_view text) const { return text.find(needle_) != text.npos; }

  void search_with_regions(const Unit& unit) {
    if (!may_match(unit.code.text())) return;
    search_unit(unit);
    if (matches_.scope().in == syntax::scope::code) return;
    for (const syntax::Region& region : unit.code.regions()) {
      const std::string_view body = region.body.of(unit.code.text());
      if (!may_match(body)) continue;
      const Document inner(document_.path(), body, nullptr);
      search_unit({inner, region.body.begin, unit.sample, unit.sample_code});
    }
  }

  bool counts(const Unit& unit, const Found& found) {
    const Span anchor = unit.to_document(found.anchor);
    const bool in_sample = (document_.scopes().at(anchor.begin) & syntax::scope::sample) != 0;
    return in_sample == (unit.sample != nullptr) && matches_.is_in_scope(anchor) &&
           !matches_.is_exempt(unit.to_document(found.span));
  }

  void search_unit(const Unit& unit) {
    const Tokens& tokens = unit.code.tokens();
    std::vector<Found> found = search(pattern_, conditions_, tokens, allowance_);
    std::erase_if(found, [&](const Found& one) { return !counts(unit, one); });
    for (Match& match : rewrite(pattern_, to_, tokens, found, allowance_)) {
      const Span in_code = std::exchange(match.span, unit.to_document(match.span));
      if (match.kind == Match::Kind::replaced && unit.sample != nullptr) {
        fit_into_sample(document_.text(), unit, in_code, match);
      }
      add(std::move(match));
    }
  }

  void add(Match match) {
    if (match.kind == Match::Kind::bare) return matches_.add(match.span, std::nullopt);
    if (match.kind == Match::Kind::unfixable)
      return matches_.report(match.span, match.code, std::move(match.note));
    matches_.replace(match.span, std::move(match.replacement));
  }

  const Pattern& pattern_;
  std::string_view needle_;
  const std::optional<match::Template>& to_;
  const CaptureConditions& conditions_;
  const Document& document_;
  Matches& matches_;
  Allowance allowance_;
};

class PatternFinder : public Finder {
 public:
  explicit PatternFinder(const RuleSpec& spec)
      : pattern_(read_located(spec.subject,
                              [&](std::string_view text) { return Pattern(text, spec.params); })),
        to_(spec.replacement(pattern_.captures)),
        conditions_(spec.conditions(pattern_.captures)) {}

  match::Needles needles() const override {
    match::Needles needles;
    needles.add(pattern_.needle());
    return needles;
  }

  void find(const Document& document, Matches& matches) const override {
    DocumentSearch(pattern_, to_, conditions_, document, matches).run();
  }

 private:
  Pattern pattern_;
  std::optional<match::Template> to_;
  CaptureConditions conditions_;
};

}  // namespace
}  // namespace pattern

Behaviour make_pattern_rule(const RuleSpec& spec) {
  return std::make_shared<const pattern::PatternFinder>(spec);
}

}  // namespace rewright::rules
