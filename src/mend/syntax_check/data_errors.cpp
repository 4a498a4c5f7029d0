#include "mend/syntax_check/data_errors.h"

#include <expat.h>
#include <yaml.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>

#include "rewright/syntax/memory_limit.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/toml_library.h"
#include "rewright/text/unicode.h"

namespace rewright::mend {
namespace {

class JsonErrorFinder : public nlohmann::json_sax<nlohmann::json> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool end_object() override { return true; }
  bool start_array(size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& /*cause*/) override {
    error = std::max<size_t>(bytes_read, 1) - 1;
    return false;
  }

  std::optional<size_t> error;
};

std::string without_trailing_commas(std::string_view text) {
  const syntax::Document document("a.json", text);
  const syntax::Tokens& tokens = document.tokens();
  std::string json(text);
  for (size_t i = 1; i < tokens.all.size(); ++i) {
    if (tokens[i - 1] == "," && tokens.all[i].kind == syntax::Token::Kind::closer) {
      json[tokens.all[i - 1].begin] = ' ';
    }
  }
  return json;
}

size_t skip_characters(std::string_view text, size_t offset, size_t count) {
  for (; count > 0 && offset < text.size(); --count) offset += character_at(text, offset).size;
  return offset;
}

class YamlReader {
 public:
  explicit YamlReader(std::string_view text) : text_(text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()),
        text.size());
  }
  ~YamlReader() { yaml_parser_delete(&parser_); }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;

  std::optional<size_t> first_error() {
    for (yaml_event_t event; yaml_parser_parse(&parser_, &event) != 0;) {
      const bool is_last = event.type == YAML_STREAM_END_EVENT;
      const bool is_known = note_anchor(event);
      const size_t place = event.start_mark.index;
      yaml_event_delete(&event);
      if (!is_known) return skip_characters(text_, 0, place);
      if (is_last) return std::nullopt;
    }
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    if (parser_.error == YAML_READER_ERROR) return parser_.problem_offset;
    return skip_characters(text_, 0, parser_.problem_mark.index);
  }

 private:
  /// False for an alias without an anchor.
  bool note_anchor(const yaml_event_t& event) {
    const auto name = [](const yaml_char_t* anchor) {
      return reinterpret_cast<const char*>(anchor);
    };
    if (event.type == YAML_ALIAS_EVENT) return anchors_.contains(name(event.data.alias.anchor));
    const yaml_char_t* anchor = nullptr;
    if (event.type == YAML_SCALAR_EVENT) anchor = event.data.scalar.anchor;
    if (event.type == YAML_SEQUENCE_START_EVENT) anchor = event.data.sequence_start.anchor;
    if (event.type == YAML_MAPPING_START_EVENT) anchor = event.data.mapping_start.anchor;
    if (anchor != nullptr) anchors_.insert(name(anchor));
    return true;
  }

  std::string_view text_;
  yaml_parser_t parser_{};
  std::set<std::string> anchors_;
};

}  // namespace

std::optional<size_t> first_json_error(std::string_view text, bool is_relaxed) {
  std::string strict;
  if (is_relaxed) text = strict = without_trailing_commas(text);
  JsonErrorFinder finder;
  nlohmann::json::sax_parse(text, &finder, nlohmann::json::input_format_t::json, true, is_relaxed);
  return finder.error;
}

std::optional<size_t> first_json_lines_error(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    if (trim(line).empty()) continue;
    if (const std::optional<size_t> error = first_json_error(line, false)) {
      return static_cast<size_t>(line.data() - text.data()) + *error;
    }
  }
  return std::nullopt;
}

std::optional<size_t> first_yaml_error(std::string_view text) {
  return YamlReader(text).first_error();
}

std::optional<size_t> first_toml_error(std::string_view text) {
  constexpr size_t bytes_for_value = 120;
  const auto values = std::ranges::count_if(text, [](char c) { return c == ',' || c == '='; });
  syntax::require_room(bytes_for_value * static_cast<size_t>(values), text.size());
  try {
    [[maybe_unused]] const toml::table table = toml::parse(text);
    return std::nullopt;
  } catch (const toml::parse_error& error) {
    size_t line = 0;
    for (size_t i = 1; i < error.source().begin.line && line < text.size(); ++i) {
      line = line_end(text, line) + 1;
    }
    return std::min(line, text.size());
  }
}

std::optional<size_t> first_xml_error(std::string_view text) {
  // The text is decoded, whatever encoding it declares. Nothing outside it is ever loaded.
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate("UTF-8"),
                                                                       XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  constexpr size_t largest_piece = size_t{1} << 29;
  do {
    const std::string_view piece = text.substr(0, largest_piece);
    text.remove_prefix(piece.size());
    if (XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()),
                  text.empty() ? 1 : 0) != XML_STATUS_OK) {
      if (XML_GetErrorCode(parser.get()) == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
      return static_cast<size_t>(std::max<XML_Index>(XML_GetCurrentByteIndex(parser.get()), 0));
    }
  } while (!text.empty());
  return std::nullopt;
}

}  // namespace rewright::mend
