#include "rewright/mend/revision.h"

#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {
namespace {

/// The edits to an embedded text that the edits to its host amount to.
EditSet inner_edits(const OffsetMap& host, const syntax::Embedded& before,
                    const syntax::Embedded& after) {
  EditSet edits;
  for (const Span& replaced : all_touching(host.replaced(), before.host_span())) {
    const Span written = host.written()[static_cast<size_t>(&replaced - host.replaced().data())];
    const Span text{after.to_inner(written.begin), after.to_inner(written.end)};
    edits.add({before.to_inner(replaced.begin), before.to_inner(replaced.end)},
              std::string(text.of(after.text())));
  }
  if (edits.apply(before.text()) == after.text()) return edits;
  // An edit has moved the ends of the embedded text.
  EditSet whole;
  whole.add({0, before.text().size()}, std::string(after.text()));
  return narrowed(before.text(), whole);
}

}  // namespace

Span Part::in_file(Span span) const {
  return embedded_before == nullptr ? span : embedded_before->to_host(span);
}

std::vector<Edit> Part::in_file(const std::vector<Edit>& further) const {
  return embedded_after == nullptr ? further : embedded_after->encode_in_json(further);
}

Problem Part::problem(Span span, finder::Code code, std::string message) const {
  return {in_file(span), code, std::move(message),
          embedded_before != nullptr ? embedded_before->name : ""};
}

void for_each_embedded(const Revision& file, const PartVisitor& visit) {
  const std::vector<syntax::Embedded>& before = file.before.embedded();
  const std::vector<syntax::Embedded>& after = file.after.embedded();
  if (before.empty()) return;
  const OffsetMap host(file.edits);
  for (const syntax::Embedded& old : before) {
    const Span place = host.to_edited(old.host_span());
    const auto olds = all_touching(before, host.to_original(place), &syntax::Embedded::host_span);
    const auto news = all_touching(after, place, &syntax::Embedded::host_span);
    // Where an edit has added or removed some, nothing says which is which.
    const auto index = static_cast<size_t>(&old - olds.data());
    if (olds.size() != news.size() || index >= news.size()) continue;
    const syntax::Embedded& fresh = news[index];
    const syntax::Document old_text(file.before.path(), old.text(), old.language);
    const syntax::Document new_text(file.after.path(), fresh.text(), fresh.language);
    const EditSet edits = inner_edits(host, old, fresh);
    visit({{old_text, edits, new_text}, &old, &fresh});
  }
}

void for_each_text(const Revision& file, const PartVisitor& visit) {
  if (file.before.format() == syntax::Format::notebook) return for_each_embedded(file, visit);
  visit({file});
}

std::vector<Span> edited_lines(std::string_view text, const EditSet& edits) {
  std::vector<Span> lines;
  for (const Edit& edit : edits) {
    size_t at = lines.empty() || edit.span.begin > lines.back().end
                    ? line_begin(text, edit.span.begin)
                    : lines.back().end + 1;
    for (; at <= edit.span.end; at = lines.back().end + 1)
      lines.push_back({at, line_end(text, at)});
  }
  return lines;
}

}  // namespace rewright::mend
