#include <yaml.h>

#include <algorithm>
#include <memory>
#include <new>

#include "rewright/links/config.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

class YamlSettings {
 public:
  YamlSettings(std::string_view text, Span span)
      : text_(text.substr(0, span.end)), begin_(span.begin), offset_(span.begin) {}

  Config read() && {
    yaml_parser_t parser;
    if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
    const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser,
                                                                         yaml_parser_delete);
    // To libyaml a tab cannot indent, as it may in JSON.
    std::string input(text_.substr(begin_));
    if (trim_left(input).starts_with('{')) std::ranges::replace(input, '\t', ' ');
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(input.data()),
                                 input.size());
    for (bool goes_on = true; goes_on;) {
      yaml_event_t event;
      if (open_.size() > deepest_setting || yaml_parser_parse(&parser, &event) == 0) {
        config_.error = offset_of(parser.problem_mark);
        break;
      }
      const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> held(&event, yaml_event_delete);
      goes_on = event.type != YAML_STREAM_END_EVENT && event.type != YAML_DOCUMENT_END_EVENT;
      take(event);
    }
    while (!open_.empty()) close(offset_);
    return std::move(config_);
  }

 private:
  struct Level {
    Setting setting;
    std::optional<Setting> key;  ///< Of a map, the one that awaits its value.
  };

  /// libyaml counts characters. Marks mostly rise, so this goes on from the last one.
  size_t offset_of(const yaml_mark_t& mark) {
    if (mark.index < characters_) {
      characters_ = 0;
      offset_ = begin_;
    }
    for (; characters_ < mark.index && offset_ < text_.size(); ++characters_) {
      offset_ += character_at(text_, offset_).size;
    }
    return offset_;
  }

  void take(const yaml_event_t& event) {
    const size_t begin = offset_of(event.start_mark);
    const Span span{begin, offset_of(event.end_mark)};
    if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT) {
      const bool is_map = event.type == YAML_MAPPING_START_EVENT;
      open_.push_back({{.kind = is_map ? Setting::Kind::map : Setting::Kind::list,
                        .entry = span,
                        .is_bracketed = span.of(text_).ends_with(is_map ? '{' : '[')}});
    } else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT) {
      close(span.end);
    } else if (event.type == YAML_SCALAR_EVENT) {
      add(scalar_of(event, span));
    } else if (event.type == YAML_ALIAS_EVENT) {
      add({.kind = Setting::Kind::code, .entry = span});
    }
  }

  void close(size_t end) {
    Setting setting = std::move(open_.back().setting);
    open_.pop_back();
    // A block ends with its last item, and not with the comments below it.
    const bool is_block = !setting.is_bracketed && !setting.items.empty();
    setting.entry.end = is_block ? setting.items.back().entry.end : end;
    setting.text.span = setting.entry;
    add(std::move(setting));
  }

  void add(Setting setting) {
    if (open_.empty()) {
      config_.root = std::move(setting);
      return;
    }
    Level& level = open_.back();
    if (level.setting.kind == Setting::Kind::map) {
      if (!level.key) {
        level.key = std::move(setting);
        return;
      }
      setting.key = std::move(level.key->text);
      setting.entry.begin = level.key->entry.begin;
      level.key.reset();
    }
    level.setting.items.push_back(std::move(setting));
  }

  Setting scalar_of(const yaml_event_t& event, Span span) const {
    const std::string_view text = text_.substr(0, span.end);
    size_t begin = span.begin;
    while (is_one_of(byte_at(text, begin), "&!")) {
      begin =
          skip_while(text, skip_while(text, begin, [](char c) { return !is_space(c); }), is_space);
    }
    Setting::Text scalar{
        {reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length},
        {begin, span.end}};
    const yaml_scalar_style_t style = event.data.scalar.style;
    if (style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
      scalar.span = {begin + 1, span.end - 1};
      scalar.quoting = text[begin] == '"' ? Link::Quoting::yaml_double : Link::Quoting::yaml_single;
    } else if (style != YAML_PLAIN_SCALAR_STYLE) {
      scalar.span = trimmed(text, {line_end(text, begin), span.end});
      scalar.quoting = Link::Quoting::verbatim;
      span.end = scalar.span.end;
    }
    return {.kind = Setting::Kind::scalar, .text = std::move(scalar), .entry = span};
  }

  std::string_view text_;
  size_t begin_;
  size_t offset_;
  size_t characters_ = 0;
  Config config_;
  std::vector<Level> open_;
};

}  // namespace

Config read_yaml(std::string_view text, Span span) { return YamlSettings(text, span).read(); }

}  // namespace rewright::links
