#include "links/sites/common.h"

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::links {

std::string folder_url(std::string_view path) {
  const std::string folder =
      normalize_path(path.substr(skip_while(path, 0, [](char c) { return c == '/'; })));
  return folder.empty() ? folder : folder + '/';
}

std::string base_path_of(std::string_view address) {
  const size_t host = address.find("//");
  const size_t path = host == address.npos ? 0 : address.find('/', host + 2);
  return '/' + folder_url(address.substr(std::min(path, address.size())));
}

std::string html_url(std::string_view name) {
  return file_name(name) == "index" ? folder_url(parent_path(name)) : std::string(name) + ".html";
}

Mount mount_at(std::string_view home, const Setting& setting, std::string_view key,
               std::string_view fallback) {
  return {.folder = resolve_path(home, setting.value_or(fallback)),
          .implied_by = setting ? "" : key};
}

std::optional<Span> quoted_at(std::string_view text, size_t offset) {
  const char quote = byte_at(text, offset);
  if (!is_one_of(quote, "\"'`")) return std::nullopt;
  const size_t end = skip_while(text, offset + 1, [&](char c) { return c != quote && c != '\n'; });
  return byte_at(text, end) == quote ? std::optional(Span{offset + 1, end}) : std::nullopt;
}

std::vector<Redirect> redirects_by_key(std::string_view text, const Setting& map,
                                       const std::function<std::string(std::string_view)>& url_of) {
  std::vector<Redirect> found;
  for (const Setting& item : map.items) {
    found.push_back({url_of(item.key.value), item.key.span, removal_of(text, item)});
  }
  return found;
}

void add_redirect_targets(std::string_view text, const Setting& map, std::vector<Link>& found) {
  for (const Setting& item : map.items) {
    const size_t first = found.size();
    add_setting_links(text, item, Link::Kind::route, found);
    for (size_t index = first; index < found.size(); ++index) found[index].start = item.key.span;
  }
}

std::vector<Span> words_in_line(std::string_view text, Span line) {
  text = text.substr(0, line.end);
  std::vector<Span> words;
  for (size_t at = line.begin;
       (at = skip_while(text, at, is_space)) < line.end && text[at] != '#';) {
    const std::optional<Span> quoted = quoted_at(text, at);
    words.push_back(
        quoted.value_or(Span{at, skip_while(text, at, [](char c) { return !is_space(c); })}));
    at = words.back().end + (quoted ? 1 : 0);
  }
  return words;
}

std::vector<Span> line_spans(std::string_view text) {
  std::vector<Span> lines;
  for (size_t at = 0; at < text.size(); at = lines.back().end + 1) {
    lines.push_back({at, line_end(text, at)});
  }
  return lines;
}

}  // namespace rewright::links
