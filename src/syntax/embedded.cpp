#include "rewright/syntax/embedded.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::syntax {

Embedded::Embedded(std::string_view host, Span span, const Language* inner_language)
    : language(inner_language), host_(host) {
  append(span.of(host), span, true);
}

Embedded::Embedded(std::string_view host, const std::vector<Span>& lines,
                   const Language* inner_language)
    : language(inner_language), host_(host), encoding_(Encoding::lines) {
  for (const Span line : lines) {
    if (!pieces_.empty()) append("\n", {pieces_.back().host.end, line.begin}, false);
    append(line.of(host), line, true);
  }
}

Embedded::Embedded(std::string_view host, const Sample& sample)
    : Embedded(host, sample.lines, sample.language) {
  if (pieces_.empty()) append("", {sample.span.begin, sample.span.begin}, true);
}

void Embedded::append(std::string_view text, Span host, bool is_verbatim) {
  pieces_.push_back({{text_.size(), text_.size() + text.size()}, host, is_verbatim});
  text_ += text;
}

Span Embedded::to_host(Span span) const {
  const auto first = first_ending_after(pieces_, span.begin, &Piece::inner);
  if (first == pieces_.end()) return {pieces_.back().host.end, pieces_.back().host.end};
  const size_t begin =
      first->host.begin + (first->is_verbatim ? span.begin - first->inner.begin : 0);
  if (span.empty()) return {begin, begin};
  const Piece& last = *first_ending_after(pieces_, span.end - 1, &Piece::inner);
  return {begin, last.is_verbatim ? last.host.begin + span.end - last.inner.begin : last.host.end};
}

size_t Embedded::to_inner(size_t host_offset) const {
  const auto piece = first_ending_after(pieces_, host_offset, &Piece::host);
  if (piece == pieces_.end()) return text_.size();
  if (host_offset <= piece->host.begin) return piece->inner.begin;
  return piece->is_verbatim ? piece->inner.begin + host_offset - piece->host.begin
                            : piece->inner.end;
}

/// What must stand before a further line of code: indent, comment marker, prompt. A later line of
/// the span shows that better than its first does.
std::string Embedded::line_prefix(Span span) const {
  size_t line = line_begin(text_, span.begin);
  const size_t first = line;
  while (line_end(text_, line) < span.end && (line == first || text_[line] == '\n')) {
    line = line_end(text_, line) + 1;
  }
  const size_t begin = to_host({line, line}).begin;
  std::string prefix(Span{line_begin(host_, begin), begin}.of(host_));
  if (const size_t prompt = prefix.find(">>>"); prompt != prefix.npos) {
    prefix.replace(prompt, 3, "...");
  }
  return prefix;
}

std::optional<std::string> Embedded::encode(Span span, std::string_view text) const {
  const std::vector<std::string_view> lines = split(text, '\n');
  if (encoding_ == Encoding::json) {
    std::vector<std::string> escaped(lines.size());
    std::ranges::transform(lines, escaped.begin(), [&](auto line) { return style_.escape(line); });
    return join(escaped, std::string(newline_) + entry_gap_);
  }
  if (encoding_ == Encoding::verbatim || lines.size() == 1) return std::string(text);

  const std::string prefix = line_prefix(span);
  if (std::ranges::any_of(prefix, [](char c) { return is_alpha(c) || is_one_of(c, "`'\""); })) {
    return std::nullopt;
  }
  std::string encoded(lines.front());
  for (size_t i = 1; i < lines.size(); ++i) {
    const bool stays_blank = lines[i].empty() && i + 1 < lines.size();
    encoded.append("\n").append(stays_blank ? trim_right(prefix) : prefix).append(lines[i]);
  }
  return encoded;
}

}  // namespace rewright::syntax
