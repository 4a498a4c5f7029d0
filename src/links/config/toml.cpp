
#include <algorithm>

#include "rewright/links/config.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/toml_library.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

class TomlSettings {
 public:
  TomlSettings(std::string_view text, Span span) : text_(text.substr(0, span.end)) {
    for (size_t at = span.begin; at <= text_.size(); at = line_end(text_, at) + 1) {
      lines_.push_back(at);
    }
  }

  Config read() {
    try {
      config_.root = setting_of(toml::parse(text_.substr(lines_.front())), 0);
    } catch (const toml::parse_error& error) {
      config_.error = offset_of(error.source().begin);
    }
    return std::move(config_);
  }

 private:
  size_t offset_of(toml::source_position position) const {
    size_t offset = lines_[std::clamp<size_t>(position.line, 1, lines_.size()) - 1];
    for (size_t column = 1; column < position.column; ++column) {
      offset += character_at(text_, offset).size;
    }
    return offset;
  }

  /// A key or a value that starts at `begin`, and where it ends. toml++ may end it further on.
  std::pair<Setting::Text, size_t> text_at(size_t begin, std::string value) const {
    const char quote = byte_at(text_, begin);
    if (!is_one_of(quote, "\"'")) {
      const size_t end =
          skip_while(text_, begin, [](char c) { return !is_space(c) && !is_one_of(c, "=,]}#"); });
      if (value.empty()) value = Span{begin, end}.of(text_);
      return {{std::move(value), {begin, end}, Link::Quoting::literal}, end};
    }
    const std::string_view marks =
        text_.substr(begin, text_.substr(begin).starts_with(std::string(3, quote)) ? 3 : 1);
    size_t end = begin + marks.size();
    while (end < text_.size() && !text_.substr(end).starts_with(marks)) {
      end += quote == '"' && text_[end] == '\\' ? 2 : 1;
    }
    return {{std::move(value),
             {begin + marks.size(), end},
             quote == '"' ? Link::Quoting::yaml_double : Link::Quoting::literal},
            end + marks.size()};
  }

  Setting setting_of(const toml::node& node, size_t depth) {
    Setting setting{.entry = {offset_of(node.source().begin), offset_of(node.source().end)}};
    setting.text.span = setting.entry;
    if (depth > deepest_setting) {
      config_.error = setting.entry.begin;
    } else if (const toml::table* table = node.as_table()) {
      setting.kind = Setting::Kind::map;
      setting.is_bracketed = table->is_inline();
      for (const auto& [key, value] : *table) {
        Setting& item = setting.items.emplace_back(setting_of(value, depth + 1));
        item.entry.begin = offset_of(key.source().begin);
        item.key = text_at(item.entry.begin, std::string(key.str())).first;
      }
      std::ranges::sort(setting.items, {}, [](const Setting& item) { return item.entry.begin; });
    } else if (const toml::array* array = node.as_array()) {
      setting.kind = Setting::Kind::list;
      setting.is_bracketed = true;
      for (const toml::node& item : *array) setting.items.push_back(setting_of(item, depth + 1));
    } else {
      setting.kind = Setting::Kind::scalar;
      std::tie(setting.text, setting.entry.end) =
          text_at(setting.entry.begin, node.value_or(std::string()));
    }
    return setting;
  }

  std::string_view text_;
  std::vector<size_t> lines_;
  Config config_;
};

}  // namespace

Config read_toml(std::string_view text, Span span) { return TomlSettings(text, span).read(); }

}  // namespace rewright::links
