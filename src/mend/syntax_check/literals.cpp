#include "mend/syntax_check/literals.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {
namespace {

using syntax::Document;
using syntax::Region;
using Literal = LiteralCheck::Literal;

/// In order of their starts. Those in a string's fields follow that string.
std::vector<Literal> literals_of(const Document& document) {
  std::vector<Literal> literals;
  literals.reserve(document.regions().size());
  std::vector<size_t> open;
  for (const Region& region : document.regions()) {
    const bool goes_on =
        region.piece == Region::Piece::middle || region.piece == Region::Piece::last;
    if (!goes_on || open.empty()) {
      literals.push_back(region);
      if (region.piece != Region::Piece::whole) open.push_back(literals.size() - 1);
    } else {
      literals[open.back()].span.end = region.span.end;
      literals[open.back()].body.end = region.body.end;
    }
    if (region.piece == Region::Piece::last) open.pop_back();
  }
  return literals;
}

bool is_line(const Literal& literal) { return literal.kind == Region::Kind::line_comment; }
Span opener_of(const Literal& literal) { return {literal.span.begin, literal.body.begin}; }
/// A line comment's closer is its line feed.
Span closer_of(const Literal& literal) {
  return {literal.body.end, literal.span.end + (is_line(literal) ? 1 : 0)};
}
bool is_closed(const Literal& literal) { return !closer_of(literal).empty(); }

std::string_view noun_for(const Literal& literal) {
  if (literal.kind == Region::Kind::docstring) return "docstring";
  return literal.is_comment() ? "comment" : "string";
}

/// Lays the literals of a text beside those of its edited form.
class LiteralComparison {
 public:
  LiteralComparison(const Document& before, const EditSet& edits, const Document& after)
      : before_(before),
        edits_(edits),
        after_(after),
        offsets_(edits),
        fresh_(literals_of(after)) {}

  const std::vector<Literal>& fresh() const { return fresh_; }

  Failure problem_of_old(const Literal& old) const {
    if (opener_of(old).empty()) return heredoc_problem(old);
    const Span reach{old.span.begin, closer_of(old).end};
    if (!is_closed(old) || !is_edited(reach)) return std::nullopt;
    const bool keeps_closer = !is_edited(closer_of(old));
    const size_t end = is_line(old) ? moved(old.span.end) : moved(old.span.end - 1) + 1;
    if (is_edited(opener_of(old))) {
      const Region* last = after_.region_at(end - 1);
      if (!keeps_closer || is_line(old) || last != nullptr) return std::nullopt;
      return fmt::format("this leaves the end of the {} without its start", noun_for(old));
    }

    const size_t start = moved(old.is_comment() ? old.span.begin : old.body.begin - 1);
    const Literal* fresh = opened_at(start);
    // It may have been commented out.
    if (fresh == nullptr && after_.region_at(start) != nullptr) return std::nullopt;
    if (fresh == nullptr) return keeps_closer ? Failure(unended(old)) : std::nullopt;
    if (!keeps_closer) return ends_as_written(*fresh, old) ? std::nullopt : Failure(unended(old));
    if (fresh->span.end < end) {
      if (is_reopened(*fresh, old, end)) return std::nullopt;
      return fmt::format("this ends the {} early", noun_for(old));
    }
    // A regex may have got flags.
    if (fresh->body.end > end - (is_line(old) ? 0 : 1)) return unended(old);
    const std::string_view fault = fault_of(after_, *fresh);
    if (!fault.empty() && fault_of(before_, old).empty()) return std::string(fault);
    return std::nullopt;
  }

  Failure problem_of_fresh(const Literal& fresh) const {
    if (opener_of(fresh).empty()) return std::nullopt;
    const Span* written = written_at(fresh.is_comment() ? fresh.span.begin : fresh.body.begin - 1);
    if (written == nullptr) return std::nullopt;
    if (is_line(fresh)) {
      if (!swallows_code(fresh, *written)) return std::nullopt;
      return "this makes a comment of the rest of the line";
    }
    // reStructuredText's comments, and the lines that end a Perl file, have no closer.
    if (!is_closed(fresh) && fresh.is_comment() && fresh.span.end < after_.text().size()) {
      return std::nullopt;
    }
    if (has_meant_closer(fresh) && !pairs_strays(fresh, *written)) return std::nullopt;
    return fmt::format("this opens a {} and does not close it", noun_for(fresh));
  }

 private:
  static std::string unended(const Literal& old) {
    return fmt::format("the {} no longer ends where it did", noun_for(old));
  }

  static std::string_view fault_of(const Document& document, const Literal& literal) {
    if (literal.is_comment() || literal.piece != Region::Piece::whole) return {};
    return syntax::fault_of_string(opener_of(literal).of(document.text()),
                                   literal.body.of(document.text()), *document.language());
  }

  bool is_edited(Span span) const { return find_overlapping(edits_, span, &Edit::span) != nullptr; }
  const Span* written_at(size_t offset) const { return find_holding(offsets_.written(), offset); }
  const Edit& edit_of(const Span& written) const {
    return edits_[static_cast<size_t>(&written - offsets_.written().data())];
  }
  /// Where a byte that no edit replaced stands afterwards, and the other way round.
  size_t moved(size_t offset) const { return offsets_.to_edited({offset, offset + 1}).begin; }
  size_t origin(size_t offset) const { return offsets_.to_original({offset, offset + 1}).begin; }

  const Literal* opened_at(size_t offset) const {
    const auto next = std::ranges::partition_point(
        fresh_, [&](const Literal& literal) { return literal.span.begin <= offset; });
    if (next == fresh_.begin() || !opener_of(next[-1]).contains(offset)) return nullptr;
    return &next[-1];
  }

  Failure heredoc_problem(const Literal& old) const {
    const std::string_view text = before_.text();
    if (!before_.has(syntax::feature::heredocs) || byte_at(text, old.span.begin - 1) != '\n' ||
        text[old.span.end - 1] != '\n' || old.span.end == text.size()) {
      return std::nullopt;
    }
    const size_t last = line_end(text, old.span.end);
    if (is_edited({old.span.begin - 1, old.span.begin}) || is_edited({last, last + 1})) {
      return std::nullopt;
    }
    size_t end = moved(old.span.begin - 1) + 1;
    const auto fresh = std::ranges::partition_point(
        fresh_, [&](const Literal& literal) { return literal.span.begin < end; });
    if (fresh != fresh_.end() && fresh->span.begin == end) end = fresh->span.end;
    // Lines may have been added after its last, or all of it commented out.
    const size_t terminator = moved(old.span.end - 1) + 1;
    if (end >= std::min(terminator, moved(last)) && end <= moved(last)) return std::nullopt;
    if (line_end(after_.text(), end) == moved(last)) return std::nullopt;
    const Region* holder = after_.region_at(moved(last) - 1);
    if (holder != nullptr && holder->is_comment()) return std::nullopt;
    return "the here-document no longer ends where it did";
  }

  /// Whether its closer was written, or closed a literal whose opener was replaced.
  bool has_meant_closer(const Literal& fresh) const {
    if (!is_closed(fresh)) return false;
    if (find_overlapping(offsets_.written(), closer_of(fresh)) != nullptr) return true;
    const size_t closer = origin(fresh.body.end);
    const Region* old = before_.region_at(closer);
    return old != nullptr && closer >= old->body.end &&
           (old->piece != Region::Piece::whole || is_edited(old->span));
  }

  /// For a literal whose closer was replaced.
  bool ends_as_written(const Literal& fresh, const Literal& old) const {
    if (!is_line(fresh)) return has_meant_closer(fresh);
    const size_t limit = offsets_.to_edited(closer_of(old)).end;
    const size_t next = skip_while(after_.text(), limit, is_blank);
    if (next >= fresh.span.end) return true;
    const Region* joined = before_.region_at(origin(next));
    return joined != nullptr && joined->is_comment();
  }

  /// Whether a literal that ends early goes on as the edit meant: `"a" + b + "c"`, or a comment
  /// on the next line.
  bool is_reopened(const Literal& fresh, const Literal& old, size_t end) const {
    const std::string_view text = after_.text();
    if (is_line(old) &&
        trim_right(fresh.span.of(text)) == trim_right(old.span.of(before_.text()))) {
      return true;
    }
    if (old.kind == Region::Kind::docstring) return false;
    const Literal* last = &fresh;
    for (const Literal* next = last + 1; next != fresh_.data() + fresh_.size(); ++next) {
      if (next->span.begin >= end) break;
      if (next->span.begin < last->span.end) continue;
      if (!is_closed(*last) || !is_meant_gap(old, *last, *next)) return false;
      last = next;
    }
    if (is_line(old))
      return last->span.end <= end && trim(Span{last->span.end, end}.of(text)).empty();
    return last->span.end == end && is_closed(*last);
  }

  bool is_meant_gap(const Literal& old, const Literal& last, const Literal& next) const {
    const std::string_view gap = Span{last.span.end, next.span.begin}.of(after_.text());
    if (old.is_comment()) return next.is_comment() && trim(gap).empty();
    const Span* written = written_at(last.span.end - 1);
    if (written == nullptr || !written->contains(next.span.begin)) return false;
    // In `"say "hi" now"` the quotes are meant as text.
    return gap.empty() || is_one_of(gap.front(), " \t\n+,.:$\\)]") ||
           (before_.has(syntax::feature::directives) && gap.starts_with("PRI"));
  }

  /// Whether a note that is written after code takes in more code. Commenting code out is meant.
  bool swallows_code(const Literal& fresh, const Span& written) const {
    const std::string_view text = after_.text();
    const size_t rest = skip_while(text, written.end, is_blank);
    if (rest >= fresh.span.end || fresh.body.begin >= written.end) return false;
    const Region* old = before_.region_at(origin(rest));
    const std::string_view note = trim(Span{fresh.body.begin, written.end}.of(text));
    const size_t indent = skip_back_while(text, fresh.span.begin, is_blank);
    return (old == nullptr || !old->is_comment()) && indent > 0 && text[indent - 1] != '\n' &&
           !note.empty() && note != trim(edit_of(written).span.of(before_.text()));
  }

  /// Whether the same stray quote, written on two lines, makes a string of what lies between.
  bool pairs_strays(const Literal& fresh, const Span& first) const {
    const Span* second = written_at(fresh.span.end - 1);
    return second != nullptr && second != &first && edit_of(first).text == edit_of(*second).text &&
           before_.region_at(edit_of(first).span.begin) == nullptr &&
           fresh.body.of(after_.text()).find('\n') != std::string_view::npos;
  }

  const Document& before_;
  const EditSet& edits_;
  const Document& after_;
  OffsetMap offsets_;
  std::vector<Literal> fresh_;
};

}  // namespace

LiteralCheck::LiteralCheck(const Document& before, bool checks_strings)
    : before_(before), checks_strings_(checks_strings), literals_(literals_of(before)) {}

Failure LiteralCheck::problem_of(const EditSet& edits, const Document& after) const {
  const LiteralComparison comparison(before_, edits, after);
  const auto counts = [&](const Literal& one) { return checks_strings_ || one.is_comment(); };
  for (const Literal& old : literals_) {
    if (!counts(old)) continue;
    if (Failure problem = comparison.problem_of_old(old)) return problem;
  }
  for (const Literal& fresh : comparison.fresh()) {
    if (!counts(fresh)) continue;
    if (Failure problem = comparison.problem_of_fresh(fresh)) return problem;
  }
  return std::nullopt;
}

}  // namespace rewright::mend
