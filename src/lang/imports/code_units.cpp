#include "lang/imports/code_units.h"

#include <algorithm>
#include <map>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {
namespace {

/// A cell whose last lines go should not be left with a line end that it did not have.
void keep_end_of_cell(std::string_view cell, std::vector<Edit>& edits) {
  if (cell.ends_with('\n') || edits.back().span.end != cell.size()) return;
  while (edits.size() > 1 && edits[edits.size() - 2].span.end == edits.back().span.begin) {
    const Edit last = std::move(edits.back());
    edits.pop_back();
    edits.back().span.end = last.span.end;
    edits.back().text += last.text;
  }
  Edit& last = edits.back();
  if (last.text.ends_with('\n')) {
    last.text.pop_back();
  } else if (last.text.empty()) {
    const size_t limit = edits.size() > 1 ? edits[edits.size() - 2].span.end : 0;
    last.span.begin = std::max(limit, skip_back_while(cell, last.span.begin, is_space));
  }
}

}  // namespace

std::vector<CodeUnit> CodeUnit::all_in(const syntax::Document& host) {
  std::vector<CodeUnit> units;
  CodeUnit together;
  together.host_ = &host;
  const auto add = [&](std::string_view text, const syntax::Language* language) -> CodeUnit& {
    CodeUnit& unit = units.emplace_back();
    unit.host_ = &host;
    unit.text_ = text;
    unit.language_ = language;
    return unit;
  };
  if (host.format() == syntax::Format::code) add(host.text(), host.language());
  if (host.format() != syntax::Format::notebook && host.format() != syntax::Format::html)
    return units;
  for (const syntax::Embedded& code : host.embedded()) {
    if (syntax::format_of(code.language) != syntax::Format::code) continue;
    const size_t offset = together.joined_.text().size();
    if (together.joined_.add(code, together.parts_.size())) {
      together.parts_.push_back({&code, offset});
    } else {
      add(code.text(), code.language).parts_.push_back({&code, 0});
    }
  }
  if (together.joined_.empty()) return units;
  together.text_ = together.joined_.text();
  together.language_ = together.joined_.language();
  units.push_back(std::move(together));
  return units;
}

std::string CodeUnit::outside() const {
  if (parts_.empty()) return {};
  if (host_->format() != syntax::Format::notebook) {
    const Span own = parts_.front().code->host_span();
    return std::string(host_->text()).replace(own.begin, own.size(), "\n");
  }
  std::string rest;
  for (const syntax::Embedded& cell : host_->embedded()) {
    const bool is_own = std::ranges::find(parts_, &cell, &Part::code) != parts_.end();
    // What stands under a `%%` is masked in text(), but may still use a name.
    if (syntax::format_of(cell.language) == syntax::Format::code &&
        (!is_own || trim_left(cell.text()).starts_with("%%"))) {
      rest.append(cell.text()).append("\n");
    }
  }
  return rest;
}

bool CodeUnit::is_in_component() const {
  return !parts_.empty() && is_among(extension(host_->path()), ".vue .svelte");
}

bool CodeUnit::is_classic_script() const {
  if (host_->format() != syntax::Format::html || is_in_component()) return false;
  const std::string_view before = host_->text().substr(0, parts_.front().code->host_span().begin);
  return find_word(before.substr(before.rfind('<') + 1), "module").empty();
}

const CodeUnit::Part& CodeUnit::part_at(size_t offset) const {
  return std::ranges::upper_bound(parts_, offset, {}, &Part::offset)[-1];
}

size_t CodeUnit::start_for(size_t place) const {
  if (parts_.empty()) return 0;
  if (joined_.empty()) return text_.starts_with('\n') ? 1 : 0;
  // A `%%` must stay first in its cell.
  for (const Part& part : parts_) {
    const std::string_view code = trim_left(part.code->text());
    if (part.offset <= place && !code.empty() && !code.starts_with("%%")) return part.offset;
  }
  return line_end(text_, skip_while(text_, part_at(place).offset, is_space)) + 1;
}

std::optional<Span> CodeUnit::from_host(Span span) const {
  if (parts_.empty()) return span;
  for (const Part& part : parts_) {
    const Span own = part.code->host_span();
    if (span.end < own.begin || span.begin > own.end) continue;
    const auto inner = [&](size_t offset) {
      return part.offset + part.code->to_inner(std::clamp(offset, own.begin, own.end));
    };
    return Span{inner(span.begin), inner(span.end)};
  }
  return std::nullopt;
}

std::vector<Edit> CodeUnit::to_notebook(const EditSet& edits) const {
  std::map<size_t, std::vector<Edit>> by_cell;
  for (const Edit& edit : edits) {
    finder::Match match{edit.span, finder::Match::Kind::replaced, edit.text};
    size_t index = 0;
    if (!joined_.empty()) {
      // Blank lines that go with an import may be those that part two cells.
      const Part& part = part_at(match.span.begin);
      match.span.end = std::min(match.span.end, part.offset + part.code->text().size() + 2);
      index = joined_.move_to_cell(match);
    }
    by_cell[index].push_back({match.span, std::move(match.replacement)});
  }
  std::vector<Edit> encoded;
  for (auto& [index, in_cell] : by_cell) {
    const syntax::Embedded& cell = *parts_[index].code;
    keep_end_of_cell(cell.text(), in_cell);
    std::ranges::move(cell.encode_in_json(in_cell), std::back_inserter(encoded));
  }
  return encoded;
}

std::vector<Edit> CodeUnit::to_host(const EditSet& edits) const {
  if (host_->format() == syntax::Format::notebook) return to_notebook(edits);
  std::vector<Edit> moved(edits.begin(), edits.end());
  if (parts_.empty()) return moved;
  for (Edit& edit : moved) edit.span = parts_.front().code->to_host(edit.span);
  return moved;
}

}  // namespace rewright::lang
