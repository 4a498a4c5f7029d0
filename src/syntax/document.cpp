#include "rewright/syntax/document.h"

#include <algorithm>
#include <optional>

#include "rewright/text/span_list.h"
#include "syntax/document_analysis.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax {
namespace {

Scopes scope_of(Region::Kind kind) {
  if (kind == Region::Kind::string) return scope::string;
  return kind == Region::Kind::docstring ? scope::docstring : scope::comment;
}

/// Builds runs from left to right.
class RunBuilder {
 public:
  RunBuilder(size_t text_size, size_t expected) : text_size_(text_size) { runs_.reserve(expected); }

  /// The text has `scopes` from `offset` on.
  void set(size_t offset, Scopes scopes) {
    if (offset >= text_size_ && offset > 0) return;
    if (!runs_.empty() && runs_.back().begin == offset) runs_.pop_back();
    if (runs_.empty() || runs_.back().scopes != scopes) runs_.push_back({offset, scopes});
  }

  void paint(Span span, Scopes inside, Scopes after) {
    set(span.begin, inside);
    set(span.end, after);
  }

  std::vector<ScopeMap::Run> take() { return std::move(runs_); }

 private:
  size_t text_size_;
  std::vector<ScopeMap::Run> runs_;
};

std::vector<ScopeMap::Run> runs_without_samples(const Lexed& lexed, size_t text_size) {
  RunBuilder runs(text_size, 2 * (lexed.regions.size() + lexed.prose.size()) + 1);
  runs.set(0, scope::code);
  auto prose = lexed.prose.begin();
  const auto paint_prose_before = [&](size_t offset) {
    for (; prose != lexed.prose.end() && prose->begin < offset; ++prose) {
      runs.paint(*prose, scope::prose, scope::code);
    }
  };
  for (const Region& region : lexed.regions) {
    paint_prose_before(region.span.begin);
    runs.paint(region.span, scope_of(region.kind), scope::code);
  }
  paint_prose_before(text_size);
  return runs.take();
}

void paint_sample(std::string_view text, const Sample& sample, Scopes host, RunBuilder& runs) {
  const Scopes shared = scope::sample | (host & (scope::comment | scope::docstring));
  runs.set(sample.span.begin, shared | scope::code);
  if (sample.language == nullptr || sample.lines.empty()) return;
  const Embedded code(text, sample);
  for (const Region& region : lex(code.text(), *sample.language).regions) {
    runs.paint(code.to_host(region.span), shared | scope_of(region.kind), shared | scope::code);
  }
}

std::vector<ScopeMap::Run> with_samples(std::string_view text,
                                        const std::vector<ScopeMap::Run>& base,
                                        const std::vector<Sample>& samples) {
  RunBuilder runs(text.size(), base.size() + 2 * samples.size());
  auto run = base.begin();
  for (const Sample& sample : samples) {
    for (; run != base.end() && run->begin <= sample.span.begin; ++run) {
      runs.set(run->begin, run->scopes);
    }
    paint_sample(text, sample, (run - 1)->scopes, runs);
    while (run != base.end() && run->begin <= sample.span.end) ++run;
    runs.set(sample.span.end, (run - 1)->scopes);
  }
  for (; run != base.end(); ++run) runs.set(run->begin, run->scopes);
  return runs.take();
}

}  // namespace

Document::Document(std::string_view path, std::string_view text) : path_(path), text_(text) {}

Document::Document(std::string_view path, std::string_view text, const Language* language)
    : path_(path), text_(text), language_(language), language_known_(true) {}

Document::~Document() = default;

const Language* Document::language() const {
  if (!language_known_) {
    language_ = language_of(path_, text_);
    language_known_ = true;
  }
  return language_;
}

bool Document::is_in(std::string_view language_name) const {
  return language() != nullptr && language()->name == language_name;
}

Document::Analysis& Document::analysis() const {
  if (!analysis_) {
    auto found = std::make_unique<Analysis>();
    if (language() != nullptr) found->lexed = lex(text_, *language());
    analysis_ = std::move(found);
  }
  return *analysis_;
}

const std::vector<Region>& Document::regions() const { return analysis().lexed.regions; }

const std::vector<Sample>& Document::samples() const {
  Analysis& found = analysis();
  std::vector<Sample>& samples = found.lexed.markup.samples;
  if (!found.has_comment_samples && language() != nullptr) {
    found.has_comment_samples = true;
    const auto in_prose = static_cast<std::ptrdiff_t>(samples.size());
    find_comment_samples(text_, found.lexed.regions, language()->style, samples);
    std::inplace_merge(
        samples.begin(), samples.begin() + in_prose, samples.end(),
        [](const Sample& a, const Sample& b) { return a.span.begin < b.span.begin; });
  }
  return samples;
}

const Region* Document::region_at(size_t offset) const {
  return find_holding(regions(), offset, &Region::span);
}

const Sample* Document::sample_at(size_t offset) const {
  return find_holding(samples(), offset, &Sample::span);
}

const ScopeMap& Document::scopes() const {
  Analysis& found = analysis();
  if (!found.scopes) {
    std::vector<ScopeMap::Run> runs = runs_without_samples(found.lexed, text_.size());
    if (!samples().empty()) runs = with_samples(text_, runs, samples());
    found.scopes.emplace(std::move(runs), text_.size());
  }
  return *found.scopes;
}

}  // namespace rewright::syntax
