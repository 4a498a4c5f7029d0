#include "links/enclosures.h"

#include <map>

#include "links/shortcodes.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::links {
namespace {

struct Mark {
  std::string_view name;  ///< Empty where there is none.
  bool closes = false;
  bool is_raw = false;
};

Mark tag_mark_at(std::string_view text, size_t at) {
  const std::string_view name = syntax::html_tag_name(text.substr(at));
  const size_t end = name.empty() ? at : text.find_first_of("<>", at + 1);
  if (byte_at(text, end) == '>' && text[end - 1] == '/') return {};
  return {name, byte_at(text, at + 1) == '/'};
}

Mark shortcode_mark_at(std::string_view text, size_t at) {
  const std::optional<Shortcode> shortcode = shortcode_at(text, at);
  return shortcode ? Mark{shortcode->name.of(text), shortcode->closes, shortcode->is_raw} : Mark();
}

Mark colon_mark_at(std::string_view text, size_t at) {
  const size_t lead = skip_back_while(text, at, is_blank);
  if ((lead > 0 && text[lead - 1] != '\n') || !text.substr(at).starts_with(":::")) return {};
  const size_t end = skip_while(text, at, [](char c) { return c == ':'; });
  return {":::", trim(Span{end, line_end(text, end)}.of(text)).empty()};
}

}  // namespace

std::vector<Enclosure> enclosures_in(const syntax::Document& page) {
  std::vector<Enclosure> found;
  if (page.format() != syntax::Format::markdown) return found;
  const std::string_view text = page.text();
  std::map<std::pair<char, std::string_view>, std::vector<size_t>> open;
  for (size_t at = 0; (at = text.find_first_of("<{:", at)) != text.npos; ++at) {
    const Mark mark = text[at] == '<'   ? tag_mark_at(text, at)
                      : text[at] == '{' ? shortcode_mark_at(text, at)
                                        : colon_mark_at(text, at);
    // Shortcodes run in code too.
    if (mark.name.empty() || (text[at] != '{' && page.sample_at(at) != nullptr)) continue;
    std::vector<size_t>& openers = open[{text[at], mark.name}];
    if (!mark.closes) {
      openers.push_back(at);
    } else if (!openers.empty()) {
      found.push_back({{openers.back(), at}, mark.is_raw});
      openers.pop_back();
    }
  }
  return found;
}

}  // namespace rewright::links
