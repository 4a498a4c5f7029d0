#include "links/yaml_settings.h"

#include <yaml.h>

#include <memory>
#include <new>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

class SettingsReader {
 public:
  explicit SettingsReader(std::string_view text) : text_(text) {}

  Settings read() && {
    yaml_parser_t parser;
    if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
    const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser,
                                                                         yaml_parser_delete);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text_.data()),
                                 text_.size());
    // libyaml slows down with the square of the depth.
    constexpr size_t deepest = 200;
    for (bool goes_on = true; goes_on;) {
      yaml_event_t event;
      if (levels_.size() > deepest || yaml_parser_parse(&parser, &event) == 0) {
        settings_.error = offset_of(parser.problem_mark);
        break;
      }
      const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> held(&event, yaml_event_delete);
      goes_on = event.type != YAML_STREAM_END_EVENT;
      take(event);
    }
    return std::move(settings_);
  }

 private:
  struct Level {
    bool is_mapping = false;
    bool awaits_key = true;
    std::string key;
  };

  /// libyaml counts characters. Marks mostly rise, so this goes on from the last one.
  size_t offset_of(const yaml_mark_t& mark) {
    if (mark.index < characters_) characters_ = offset_ = 0;
    for (; characters_ < mark.index && offset_ < text_.size(); ++characters_) {
      offset_ += character_at(text_, offset_).size;
    }
    return offset_;
  }

  void take(const yaml_event_t& event) {
    const bool is_key = !levels_.empty() && levels_.back().is_mapping && levels_.back().awaits_key;
    switch (event.type) {
      case YAML_MAPPING_START_EVENT:
      case YAML_SEQUENCE_START_EVENT:
        levels_.push_back({event.type == YAML_MAPPING_START_EVENT, true,
                           levels_.empty() ? "" : levels_.back().key});
        return;
      case YAML_MAPPING_END_EVENT:
      case YAML_SEQUENCE_END_EVENT:
        levels_.pop_back();
        break;
      case YAML_SCALAR_EVENT: {
        std::string value(reinterpret_cast<const char*>(event.data.scalar.value),
                          event.data.scalar.length);
        if (is_key) {
          levels_.back().key = std::move(value);
        } else if (!levels_.empty()) {
          add_setting(event, std::move(value));
        }
        break;
      }
      case YAML_ALIAS_EVENT:
        break;
      default:
        return;
    }
    if (!levels_.empty()) levels_.back().awaits_key = !levels_.back().awaits_key;
  }

  void add_setting(const yaml_event_t& event, std::string value) {
    size_t begin = offset_of(event.start_mark);
    const size_t end = offset_of(event.end_mark);
    const std::string_view text = text_.substr(0, end);
    while (is_one_of(byte_at(text, begin), "&!")) {
      begin =
          skip_while(text, skip_while(text, begin, [](char c) { return !is_space(c); }), is_space);
    }
    Setting setting{levels_.front().key, levels_.back().key, std::move(value), {begin, end}};
    const yaml_scalar_style_t style = event.data.scalar.style;
    if (style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
      setting.span = {begin + 1, end - 1};
      setting.quoting =
          text[begin] == '"' ? Link::Quoting::yaml_double : Link::Quoting::yaml_single;
    } else if (style != YAML_PLAIN_SCALAR_STYLE) {
      setting.span = trimmed(text, {line_end(text, begin), end});
      setting.quoting = Link::Quoting::verbatim;
    }
    settings_.all.push_back(std::move(setting));
  }

  std::string_view text_;
  Settings settings_;
  std::vector<Level> levels_;
  size_t characters_ = 0;
  size_t offset_ = 0;
};

}  // namespace

Settings read_yaml_settings(std::string_view text) { return SettingsReader(text).read(); }

}  // namespace rewright::links
