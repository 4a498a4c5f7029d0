#include "rules/url_context.h"

#include <algorithm>
#include <array>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::rules {
namespace {

/// `\n` and `%s` in a string literal, and the `:-` before a shell default, are not part of a URL.
bool ends_with_escape(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return std::ranges::any_of(std::array{"\\n", "\\r", "\\t", "%s", ":-"},
                             [&](const char* escape) { return before.ends_with(escape); });
}

/// Scripts without spaces run straight into a URL.
bool continues_url_word(Character character) {
  constexpr char32_t first_cjk = 0x2E80;
  constexpr char32_t last_of_first_plane = 0xFFFF;
  return is_word_character(character.code) &&
         (character.code < first_cjk || character.code > last_of_first_plane);
}

bool lies_in_another_url(std::string_view text, size_t begin) {
  constexpr size_t longest_url = 2048;
  const std::string_view window = Span{begin - std::min(begin, longest_url), begin}.of(text);
  // Commas and brackets usually part two URLs, but not when a path or a query goes on after them.
  const bool goes_on = window.ends_with('/') || window.ends_with('=');
  const std::string_view before = window.substr(skip_back_while(window, window.size(), [&](char c) {
    return is_alnum(c) || is_one_of(c, "-._~:/?#@!$&*+=%") ||
           (goes_on && (!is_ascii(c) || is_one_of(c, ",;()[]")));
  }));
  if (const size_t outer = before.rfind("://"); outer != std::string_view::npos) {
    // `a=https://x.test,b=` is a list of settings, and not a query.
    const std::string_view rest = before.substr(outer);
    return !rest.ends_with('=') || is_one_of('?', rest) || is_one_of('#', rest);
  }
  // Or one without a scheme, as in archive.example.net/2018/.
  const size_t slash = before.find('/');
  const bool is_in_path_or_query = before.ends_with('/') || is_one_of('?', before);
  if (slash == std::string_view::npos || !is_in_path_or_query) return false;
  const size_t top_level = skip_back_while(before, slash, is_alpha);
  return slash - top_level >= 2 && byte_at(before, top_level - 1) == '.' &&
         is_alnum(byte_at(before, top_level - 2));
}

std::optional<UrlLead> lead_with_slashes(std::string_view text, size_t slashes,
                                         std::string_view user) {
  const char before = byte_at(text, slashes - 1);
  if (before == ':') {
    size_t begin = skip_back_while(text, slashes - 1, is_alnum);
    if (ends_with_escape(text, begin + 1)) ++begin;
    // `${scheme}://` has slashes and no scheme that could be replaced.
    return UrlLead{begin, Span{begin, slashes - 1}.of(text), user, begin + 1 < slashes};
  }
  if (!user.empty()) return std::nullopt;
  if (is_one_of(before, "\"'(=")) return UrlLead{slashes};
  // These slashes may be the URL's or open a comment, so they stay, and no scheme is added.
  const char before_all =
      byte_at(text, skip_back_while(text, slashes, [](char c) { return c == '/'; }) - 1);
  if (before_all == ':' || is_name_byte(before_all)) return std::nullopt;
  return UrlLead{slashes + 2, "", "", false};
}

std::optional<UrlLead> own_lead(std::string_view text, size_t host) {
  size_t user = host;
  if (byte_at(text, host - 1) == '@') {
    user = skip_back_while(text, host - 1,
                           [](char c) { return is_alnum(c) || is_one_of(c, "-._~:%${}"); });
  }
  if (text.substr(0, user).ends_with("//")) {
    return lead_with_slashes(text, user - 2, Span{user, host}.of(text));
  }
  const bool is_attached = continues_url_word(character_before(text, host)) ||
                           is_one_of(byte_at(text, host - 1), ".-@/%");
  if (is_attached && !ends_with_escape(text, host)) return std::nullopt;
  return UrlLead{host};
}

}  // namespace

std::optional<UrlLead> url_lead(std::string_view text, size_t host) {
  const std::optional<UrlLead> lead = own_lead(text, host);
  return lead && !lies_in_another_url(text, lead->begin) ? lead : std::nullopt;
}

UrlEnd url_end(std::string_view text, Span url, bool ends_with_host) {
  const size_t offset = url.end;
  const char next = byte_at(text, offset);
  const char after_next = byte_at(text, offset + 1);
  const size_t after_underscores = skip_while(text, offset, [](char c) { return c == '_'; });
  const bool ends_emphasis =
      byte_at(text, url.begin - 1) == '_' && !is_word_at(text, after_underscores);
  if (continues_url_word(character_at(text, offset)) && !ends_emphasis) return UrlEnd::none;
  if (next == '-') return text.substr(offset).starts_with("-->") ? UrlEnd::boundary : UrlEnd::none;
  const bool word_follows = continues_url_word(character_at(text, offset + 1));
  if (ends_with_host) {
    const bool goes_on =
        (is_one_of(next, ".@") && word_follows) || (next == ':' && is_digit(after_next));
    return goes_on ? UrlEnd::none : UrlEnd::boundary;
  }
  if (next == '%' && after_next == 's') return UrlEnd::doubtful;
  if (is_one_of(next, "~%+") && word_follows) return UrlEnd::none;
  if (next != '.' || !word_follows) return UrlEnd::boundary;
  // `/v1.2` is another segment than `/v1`, not its extension.
  if (is_digit(after_next) && is_digit(text[offset - 1])) return UrlEnd::none;
  const size_t end =
      skip_while(text, offset + 1, [](char c) { return is_alnum(c) || is_one_of(c, "_-"); });
  return Span{offset, end}.of(text) == ".git" ? UrlEnd::boundary : UrlEnd::doubtful;
}

}  // namespace rewright::rules
