#include "syntax/notebook_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::syntax {
namespace {

struct RawCell {
  std::string type;
  std::vector<Span> strings;
  bool has_source = false;
  bool is_list = false;
};

/// Whether the values under a key are ids or encoded data.
bool names_opaque_value(std::string_view key) {
  if (is_among(key, "id hash authorship_tag referenced_widgets bdata png jpeg pdf") ||
      key.ends_with("_id") || key.ends_with("Id")) {
    return true;
  }
  const bool is_media_type =
      is_among(key.substr(0, key.find('/')), "image audio video application");
  return is_media_type && is_one_of('/', key) && !key.ends_with("json") && !key.ends_with("xml") &&
         !key.ends_with("javascript") && !key.ends_with("latex");
}

bool is_hash(std::string_view string) {
  constexpr size_t shortest = 32;
  return string.size() >= shortest && string.find_first_not_of("0123456789abcdef-") == string.npos;
}

/// The parser says what each string means, and the lexer's strings, in the same order, where it is.
class NotebookEvents : public nlohmann::json_sax<nlohmann::json> {
 public:
  NotebookEvents(std::string_view json, const std::vector<Region>& regions)
      : json_(json), regions_(regions) {}

  bool null() override { return other_value(); }
  bool boolean(bool /*value*/) override { return other_value(); }
  bool number_integer(number_integer_t /*value*/) override { return other_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return other_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return other_value();
  }
  bool binary(binary_t& /*value*/) override { return false; }

  bool start_object(size_t /*size*/) override {
    if (is_in_list_of_cells() && keys_.size() == cell_depth()) cells.emplace_back();
    const bool is_sound = other_value();
    keys_.emplace_back("{");
    return is_sound;
  }
  bool start_array(size_t /*size*/) override {
    const bool is_sound = !is_in_source() || keys_.back() != "[";
    keys_.emplace_back("[");
    has_cells |= is_in_list_of_cells();
    if (is_in_source()) cells.back().is_list = true;
    return is_sound || other_value();
  }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    const Span body = next_string();
    if (is_hash(name)) opaque.push_back(body);
    keys_.back() = name == "[" ? "" : name;
    if (!is_in_source() || !std::exchange(cells.back().has_source, true)) return true;
    damage = fmt::format("its cell {} has two sources", cells.size());
    return false;
  }

  bool string(string_t& value) override {
    const Span body = next_string();
    if (is_in_source()) {
      cells.back().strings.push_back(body);
    } else if (is_in_cell() && keys_.size() == cell_depth() + 1 && keys_.back() == "cell_type") {
      cells.back().type = value;
    } else if (keys_.size() == 3 && keys_[0] == "metadata") {
      if (keys_[1] == "language_info" && keys_[2] == "name") language = value;
      if (keys_[1] == "kernelspec" && keys_[2] == "language" && language.empty()) language = value;
    }
    if (!is_in_source()) note_opaque(body, value);
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    const size_t offset = std::min(position, json_.size());
    damage = fmt::format("its JSON has a syntax error on line {}",
                         count_line_feeds(json_.substr(0, offset - (offset > 0 ? 1 : 0))) + 1);
    return false;
  }

  std::vector<RawCell> cells;
  std::vector<Span> opaque;
  std::string language;
  std::string damage;
  bool has_cells = false;

 private:
  bool leave() {
    keys_.pop_back();
    return true;
  }

  bool other_value() {
    if (!is_in_source()) return true;
    damage = fmt::format("the source of its cell {} is not text", cells.size());
    return false;
  }

  Span next_string() { return regions_.at(strings_read_++).body; }

  /// Format 3 keeps its cells in worksheets.
  size_t cell_depth() const { return !keys_.empty() && keys_[0] == "worksheets" ? 4 : 2; }
  bool is_in_list_of_cells() const {
    const size_t depth = cell_depth();
    return keys_.size() >= depth && keys_[depth - 2] == "cells" && keys_[depth - 1] == "[";
  }
  bool is_in_cell() const { return is_in_list_of_cells() && keys_.size() > cell_depth(); }
  bool is_in_source() const {
    return is_in_cell() && is_among(keys_[cell_depth()], "source input");
  }

  void note_opaque(Span body, std::string_view value) {
    const auto key =
        std::find_if(keys_.rbegin(), keys_.rend(), [](auto& each) { return each != "["; });
    if (is_hash(value) || (key != keys_.rend() && names_opaque_value(*key))) {
      return opaque.push_back(body);
    }
    constexpr std::string_view mark = ";base64,";
    const std::string_view json = json_.substr(0, body.end);
    for (size_t at = json.find(mark, body.begin); at != json.npos; at = json.find(mark, at)) {
      const size_t begin = at + mark.size();
      at = skip_while(json, begin, [](char c) { return is_alnum(c) || is_one_of(c, "+/=\\"); });
      opaque.push_back({begin, at});
    }
  }

  std::string_view json_;
  const std::vector<Region>& regions_;
  size_t strings_read_ = 0;
  std::vector<std::string> keys_;  ///< The way to the current value, with "[" for a list.
};

JsonStyle json_style_of(std::string_view json) {
  JsonStyle style;
  for (size_t at = json.find('\\'); at != json.npos; at = json.find('\\', at + 2)) {
    style.escapes_slashes |= json[at + 1] == '/';
    if (json[at + 1] != 'u') continue;
    const std::string digits = ascii_lowercase(json.substr(at + 2, 4));
    style.escapes_unicode |= digits >= "0080";
    style.escapes_html |= is_among(digits, "003c 003e 0026");
  }
  style.escapes_unicode &= is_ascii(json);
  return style;
}

/// As between the list's first two entries, or else as after its opening bracket.
std::string entry_gap_of(std::string_view json, const RawCell& cell) {
  if (!cell.is_list) return "";
  if (cell.strings.size() > 1)
    return std::string(Span{cell.strings[0].end, cell.strings[1].begin}.of(json));
  const size_t quote = cell.strings[0].begin - 1;
  const size_t bracket = skip_back_while(json, quote, is_space) - 1;
  const std::string_view lead = Span{bracket + 1, quote}.of(json);
  const bool is_spaced = lead.empty() && is_space(json[bracket - 1]);
  return fmt::format("\",{}\"", is_spaced ? " " : lead);
}

/// A first line such as `%%bash` hands a cell to another program.
const Language* language_of_code(std::string_view code, const Language* kernel) {
  if (kernel != language_named("python")) return kernel;
  const Language* const cell = language_named("python-cell");
  code = trim_left(code);
  if (!code.starts_with("%%")) return cell;
  std::vector<std::string_view> words = split(code.substr(2, line_end(code, 0) - 2), ' ');
  std::erase_if(words, [](std::string_view word) { return word.empty() || word[0] == '-'; });
  if (words.empty() || is_among(words[0], "time timeit capture prun debug px memit cython")) {
    return cell;
  }
  if (words.size() > 1 && is_among(words[0], "writefile file")) {
    const Language* const written = language_of(words[1], "");
    return written == kernel ? cell : written;
  }
  const Language* const named =
      language_named(words[words[0] == "script" && words.size() > 1 ? 1 : 0]);
  return named == kernel ? cell : named;
}

}  // namespace

Notebook read_notebook(std::string_view json, const std::vector<Region>& regions) {
  NotebookEvents events(json, regions);
  // The parser would take a NUL for the end of the text.
  if (is_one_of('\0', json)) return {.damage = "it holds a NUL byte"};
  if (!nlohmann::json::sax_parse(json, &events)) return {.damage = events.damage};
  if (!events.has_cells) return {.damage = "it has no list of cells"};

  Notebook notebook{.opaque = std::move(events.opaque), .style = json_style_of(json)};
  const Language* kernel = language_named(events.language.empty() ? "python" : events.language);
  for (size_t index = 0; index < events.cells.size(); ++index) {
    const RawCell& raw = events.cells[index];
    if (raw.strings.empty()) continue;
    notebook.sources.push_back({raw.strings.front().begin - 1, raw.strings.back().end + 1});
    Embedded& cell =
        notebook.cells.emplace_back(json, raw.strings, notebook.style, entry_gap_of(json, raw));
    cell.name = fmt::format("cell {}", index + 1);
    cell.language = raw.type == "code" ? language_of_code(cell.text(), kernel)
                                       : language_named(raw.type == "raw" ? "text" : "markdown");
    if (format_of(cell.language) == Format::notebook) cell.language = language_named("json");
  }
  return notebook;
}

}  // namespace rewright::syntax
