#include <algorithm>
#include <utility>

#include "rewright/rules/registry.h"
#include "rewright/syntax/logical_lines.h"
#include "rewright/syntax/memory_limit.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"
#include "rules/pattern/deletion.h"
#include "rules/pattern/query.h"
#include "rules/pattern/rewrite.h"
#include "rules/pattern/search.h"
#include "rules/pattern/windows.h"

namespace rewright::rules {
namespace pattern {
namespace {

using syntax::Document;
using syntax::Sample;

/// Text that is searched on its own: the file, a script in it, a sample's code, or the inside of a
/// comment or string.
struct Unit {
  const Document& code;
  size_t offset = 0;  ///< In the sample's code, or else in the file.
  const Sample* sample = nullptr;
  const syntax::Embedded* sample_code = nullptr;
  bool is_code = true;  ///< False inside a comment or string.
  const Window* window = nullptr;

  Span to_document(Span span) const {
    span = {span.begin + offset, span.end + offset};
    return sample == nullptr ? span : sample_code->to_host(span);
  }
};

/// Carries a replacement from a sample's code into the docs around it.
void fit_into_sample(std::string_view text, const Unit& unit, Span in_code, bool deletes,
                     Match& match) {
  const auto breaks = [](std::string_view piece) { return std::ranges::count(piece, '\n'); };
  const auto refuse = [&](std::string reason) {
    match = {match.span, Match::Kind::unfixable, "", std::move(reason)};
  };
  const std::string_view code = unit.code.text();
  const bool takes_lines = deletes && match.replacement.empty() &&
                           (in_code.begin == 0 || code[in_code.begin - 1] == '\n') &&
                           (in_code.end == code.size() || code[in_code.end - 1] == '\n');
  if (takes_lines && unit.sample->kind != Sample::Kind::inline_span) {
    // Prompts and comment markers go with their lines.
    in_code.end -= code[in_code.end - 1] == '\n' ? 1 : 0;
    match.span = unit.to_document(in_code);
    if (breaks(match.span.of(text)) == breaks(in_code.of(code))) {
      match.span = {line_begin(text, match.span.begin),
                    std::min(line_end(text, match.span.end) + 1, text.size())};
      return;
    }
  }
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
  DocumentSearch(const Query& query, const Document& document, Matches& matches)
      : query_(query), document_(document), matches_(matches), allowance_(document.text().size()) {}

  void run() {
    if (!query_.may_match(document_.text())) return;
    if (document_.format() != syntax::Format::notebook) search_scripts();
    search_host();
    for (const Sample& sample : document_.samples()) {
      if (!query_.may_match(sample.span.of(document_.text()))) continue;
      const syntax::Embedded code(document_.text(), sample);
      const bool is_plain = syntax::format_of(sample.language) == syntax::Format::text;
      const Document inner(document_.path(), code.text(), is_plain ? nullptr : sample.language);
      search_with_regions({inner, 0, &sample, &code});
    }
  }

 private:
  void search_host() {
    if (!syntax::is_read_in_parts(document_) ||
        std::ranges::any_of(query_.patterns, may_span_statements) ||
        query_.narrowing.has_pattern(may_span_statements)) {
      return search_with_regions({document_});
    }
    const syntax::Language* language = syntax::parsed_language(document_);
    for (const Window& window : windows_of(document_)) {
      if (!query_.may_match(window.sifted().of(document_.text()))) continue;
      // It is lexed a second time, and its tokens take no less.
      syntax::require_room(8 * window.own.size(), window.own.size());
      const Document inner(document_.path(), window.with_margins.of(document_.text()), language);
      search_unit({.code = inner, .offset = window.with_margins.begin, .window = &window});
    }
    search_regions({document_});
  }

  void search_scripts() {
    for (const syntax::Embedded& script : document_.embedded()) {
      const Span span = script.host_span();
      if (!syntax::has_grammar(script.language) || !query_.may_match(script.text())) continue;
      const Document inner(document_.path(), span.of(document_.text()), script.language);
      search_unit({inner, span.begin});
      scripts_.push_back(span);
    }
  }

  void search_with_regions(const Unit& unit) {
    search_unit(unit);
    search_regions(unit);
  }

  void search_regions(const Unit& unit) {
    if (matches_.scope().in == syntax::scope::code) return;
    for (const syntax::Region& region : unit.code.regions()) {
      const std::string_view body = region.body.of(unit.code.text());
      if (!query_.may_match(body)) continue;
      const Document inner(document_.path(), body, nullptr);
      search_unit({inner, region.body.begin, unit.sample, unit.sample_code, false});
    }
  }

  bool counts(const Unit& unit, const Found& found) {
    const Span anchor = unit.to_document(found.anchor);
    if (&unit.code == &document_ && any_overlaps(scripts_, anchor)) return false;
    if (unit.window != nullptr && !unit.window->own.contains(anchor.begin)) return false;
    const bool in_sample = (document_.scopes().at(anchor.begin) & syntax::scope::sample) != 0;
    return in_sample == (unit.sample != nullptr) && matches_.is_in_scope(anchor) &&
           !matches_.is_exempt(unit.to_document(found.span));
  }

  void search_unit(const Unit& unit) {
    std::optional<syntax::Excerpts> excerpts;
    if (syntax::parsed_language(unit.code) != nullptr) excerpts.emplace(unit.code);
    const bool has_operators = unit.is_code && (unit.code.language() == nullptr ||
                                                unit.code.has(syntax::feature::minus_subtracts));
    const Subject subject{unit.code, excerpts ? &*excerpts : nullptr, has_operators, allowance_};
    std::vector<Found> found = search(query_.patterns, query_.conditions, subject);
    std::erase_if(found, [&](const Found& one) { return !counts(unit, one); });
    if (found.empty()) return;
    if (!excerpts && query_.narrowing.needs_grammar()) return pass_over(unit, found);
    query_.narrowing.apply(found, subject);
    for (Match& match : outcomes(unit, subject, found)) add(unit, std::move(match));
  }

  /// A file that has a grammar is not skipped for a sample that has none.
  void pass_over(const Unit& unit, const std::vector<Found>& found) {
    if (syntax::parsed_language(document_) == nullptr && scripts_.empty()) {
      return matches_.miss_for_lack_of_grammar();
    }
    for (const Found& one : found) {
      matches_.report(unit.to_document(one.span), Code::unparsed,
                      "no grammar reads this, so the kinds that the rule names cannot be told");
    }
  }

  std::vector<Match> outcomes(const Unit& unit, const Subject& subject,
                              const std::vector<Found>& found) const {
    if (query_.deletes == Query::Deletes::statement) return delete_statements(unit.code, found);
    if (query_.deletes == Query::Deletes::line && unit.is_code) {
      return matches_alone_on_lines(unit.code, found);
    }
    return rewrite(query_.to, subject, found);
  }

  void add(const Unit& unit, Match match) {
    const Span in_code = std::exchange(match.span, unit.to_document(match.span));
    if (match.kind == Match::Kind::replaced && unit.sample != nullptr) {
      fit_into_sample(document_.text(), unit, in_code, query_.deletes == Query::Deletes::statement,
                      match);
    }
    matches_.add(std::move(match));
  }

  const Query& query_;
  const Document& document_;
  Matches& matches_;
  Allowance allowance_;
  std::vector<Span> scripts_;  ///< Those that have been searched on their own.
};

class PatternFinder : public Finder {
 public:
  explicit PatternFinder(const RuleSpec& spec) : query_(spec) {}

  match::Needles needles() const override {
    match::Needles needles;
    for (const Pattern& pattern : query_.patterns) needles.add(pattern.needle());
    return needles;
  }

  void find(const Document& document, Matches& matches) const override {
    DocumentSearch(query_, document, matches).run();
  }

  bool matches_own_their_strings() const override { return true; }

 private:
  Query query_;
};

}  // namespace
}  // namespace pattern

Behaviour make_pattern_rule(const RuleSpec& spec) {
  return std::make_shared<const pattern::PatternFinder>(spec);
}

}  // namespace rewright::rules
