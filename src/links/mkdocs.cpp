#include "links/scanners.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"

namespace rewright::links {
namespace {

struct Scalar {
  Span content;
  Link::Quoting quoting = Link::Quoting::yaml_plain;
  size_t end = 0;
};

/// A scalar that is no key.
struct Setting {
  std::string_view section;  ///< The top-level key above it.
  std::string_view key;      ///< The nearest key before it.
  Scalar value;
};

bool ends_key(std::string_view line, size_t at) {
  return byte_at(line, at) == ':' && (at + 1 == line.size() || is_blank(line[at + 1]));
}

Scalar scalar_at(std::string_view line, size_t at, bool in_flow) {
  const char quote = line[at];
  size_t end = at + 1;
  if (quote == '"' || quote == '\'') {
    const std::string_view escape = quote == '"' ? "\\" : "''";
    while (end < line.size() && (line[end] != quote || line.substr(end).starts_with(escape))) {
      end += line.substr(end).starts_with(escape) ? 2 : 1;
    }
    return {{at + 1, std::min(end, line.size())},
            quote == '"' ? Link::Quoting::yaml_double : Link::Quoting::yaml_single,
            end + 1};
  }
  while (end < line.size() && !ends_key(line, end) && !(in_flow && is_one_of(line[end], ",]}")) &&
         !(line[end] == '#' && is_blank(line[end - 1]))) {
    ++end;
  }
  return {trimmed(line, {at, end}), Link::Quoting::yaml_plain, end};
}

/// Enough of YAML for a configuration: block and flow collections of one-line scalars.
class SettingsReader {
 public:
  std::vector<Setting> read(std::string_view text) && {
    for (size_t at = 0; at < text.size();) {
      const size_t end = line_end(text, at);
      read_line(text.substr(0, end), at);
      at = end + 1;
    }
    return std::move(settings_);
  }

 private:
  void read_line(std::string_view line, size_t begin) {
    for (size_t at = begin; (at = skip_while(line, at, is_blank)) < line.size();) {
      const char c = line[at];
      if (c == '#') return;
      if (is_one_of(c, "[{")) ++flow_depth_;
      if (is_one_of(c, "]}") && flow_depth_ > 0) --flow_depth_;
      if (is_one_of(c, "[]{},") || (c == '-' && is_blank(byte_at(line, at + 1)))) {
        ++at;
      } else {
        at = read_scalar(line, at, at == begin);
      }
    }
  }

  size_t read_scalar(std::string_view line, size_t at, bool starts_line) {
    const Scalar scalar = scalar_at(line, at, flow_depth_ > 0 && !starts_line);
    const size_t next = skip_while(line, scalar.end, is_blank);
    if (byte_at(line, next) != ':') {
      settings_.push_back({section_, key_, scalar});
      return next;
    }
    key_ = scalar.content.of(line);
    if (starts_line) {
      section_ = key_;
      flow_depth_ = 0;
    }
    return next + 1;
  }

  std::vector<Setting> settings_;
  std::string_view section_;
  std::string_view key_;
  size_t flow_depth_ = 0;
};

bool names_page(const Setting& setting, std::string_view value) {
  const std::string_view section = setting.section;
  return section == "nav" || section == "pages" || section == "extra_css" ||
         section == "extra_javascript" || section == "extra_templates" ||
         (section == "theme" && (setting.key == "logo" || setting.key == "favicon")) ||
         // The redirects plugin maps an old page to a living one.
         (section == "plugins" && setting.key.ends_with(".md") && value.ends_with(".md"));
}

}  // namespace

void scan_mkdocs(std::string_view text, Links& found) {
  for (const Setting& setting : SettingsReader().read(text)) {
    Span path = setting.value.content;
    if (const size_t page = path.of(text).find(".md#"); page != std::string_view::npos) {
      path.end = path.begin + page + 3;
    }
    if (setting.section == "docs_dir" || setting.key == "custom_dir") {
      found.push_back({path, Link::Kind::mkdocs_folder, setting.value.quoting});
    } else if (names_page(setting, path.of(text))) {
      found.push_back({path, Link::Kind::mkdocs_page, setting.value.quoting});
    }
  }
}

bool is_mkdocs_config(std::string_view path) {
  return file_name(path).starts_with("mkdocs") &&
         (path.ends_with(".yml") || path.ends_with(".yaml"));
}

std::optional<std::string> mkdocs_docs_dir(std::string_view config) {
  for (const Setting& setting : SettingsReader().read(config)) {
    if (setting.section == "docs_dir") {
      return decode_link(setting.value.content.of(config), setting.value.quoting);
    }
  }
  return std::nullopt;
}

}  // namespace rewright::links
