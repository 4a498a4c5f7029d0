#include "mend/syntax_check/data.h"

#include <algorithm>

#include "mend/syntax_check/data_errors.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::mend {

using syntax::DataFormat;

std::optional<size_t> DataCheck::first_error(std::string_view text) const {
  switch (syntax::data_format_of(before_.language())) {
    case DataFormat::yaml:
      return first_yaml_error(text);
    case DataFormat::toml:
      return first_toml_error(text);
    case DataFormat::xml:
      return first_xml_error(text);
    default:
      break;
  }
  const std::string_view path = before_.path();
  if (path.ends_with(".jsonl")) return first_json_lines_error(text);
  const std::optional<size_t> error = first_json_error(text, false);
  if (!error) return error;
  if (!has_comments_) {
    has_comments_ = path.ends_with(".jsonc") || path.ends_with(".json5") ||
                    std::ranges::any_of(before_.regions(), &syntax::Region::is_comment);
  }
  return *has_comments_ ? first_json_error(text, true) : error;
}

bool DataCheck::may_have_read_comments() const {
  if (before_.format() == syntax::Format::notebook) return false;
  return syntax::data_format_of(before_.language()) != DataFormat::json ||
         has_comments_.value_or(false);
}

bool DataCheck::accepts(std::string_view text) const { return !first_error(text); }

const DataCheck::Baseline& DataCheck::baseline() const {
  if (baseline_) return *baseline_;
  Baseline found{std::string(before_.text()), {}, first_error(before_.text())};
  Baseline cured = found;
  constexpr size_t most_lines = 4;
  while (cured.error && cured.blanked.size() < most_lines && !cured.text.empty()) {
    const Span line = line_around(cured.text, std::min(*cured.error, cured.text.size() - 1));
    if (!cured.blanked.empty() && line.begin <= cured.blanked.back().begin) break;
    cured.text.replace(line.begin, line.size(), line.size(), ' ');
    cured.blanked.push_back(line);
    cured.error = first_error(cured.text);
  }
  return baseline_.emplace(std::move(cured.error ? found : cured));
}

Failure DataCheck::problem_of(const EditSet& edits) const {
  // JSON5 has no reader here, and JSON's would object to what it adds.
  if (before_.path().ends_with(".json5")) return std::nullopt;
  const Baseline& old = baseline();
  EditSet judged;
  for (const Edit& edit : edits) {
    const Span reach{edit.span.begin, edit.span.end + 1};
    if (find_overlapping(old.blanked, reach) == nullptr) judged.add(edit.span, edit.text);
  }
  const std::optional<size_t> error = first_error(judged.apply(old.text));
  if (!error) return std::nullopt;
  if (old.error) {
    const size_t line = line_begin(old.text, std::min(*old.error, old.text.size()));
    if (*error >= OffsetMap(judged).to_edited({line, line}).begin) return std::nullopt;
  }
  return "the file no longer parses as " + std::string(syntax::title_of(*before_.language()));
}

}  // namespace rewright::mend
