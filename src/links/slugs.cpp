#include "rewright/links/slugs.h"

#include <unordered_map>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

std::string github_slug(std::string_view heading) {
  std::string slug;
  for (size_t at = 0; at < heading.size();) {
    const auto [code, size] = character_at(heading, at);
    if (is_word_character(code) || code == '-') slug += heading.substr(at, size);
    if (code == ' ') slug += '-';
    at += size;
  }
  return to_lowercase(slug);
}

/// Keeps the ASCII letters and digits and what is in `kept`. Each run of `separators` becomes one
/// hyphen, and all else goes.
template <typename IsSeparator>
std::string ascii_slug(std::string_view heading, std::string_view kept, IsSeparator is_separator) {
  std::string slug;
  for (const char c : decompose(heading)) {
    if (is_alnum(c) || is_one_of(c, kept)) {
      slug += ascii_lower(c);
    } else if (is_ascii(c) && is_separator(c) && !slug.ends_with('-') &&
               (!slug.empty() || c == '-')) {
      slug += '-';
    }
  }
  return slug;
}

std::string slug_of(std::string_view heading, SlugStyle style) {
  std::string slug;
  switch (style) {
    case SlugStyle::github:
      return github_slug(heading);
    case SlugStyle::python_markdown: {
      slug = ascii_slug(heading, "_", [](char c) { return is_space(c) || c == '-'; });
      // White space at the end goes, even when only something that is dropped follows it.
      const size_t last = skip_back_while(
          heading, heading.size(), [](char c) { return !is_alnum(c) && !is_one_of(c, "_-"); });
      if (slug.ends_with('-') && byte_at(heading, last - 1) != '-') slug.pop_back();
      return slug;
    }
    case SlugStyle::docutils:
      slug = ascii_slug(heading, "", [](char /*c*/) { return true; });
      if (slug.ends_with('-')) slug.pop_back();
      return slug.erase(0, skip_while(slug, 0, [](char c) { return !is_alpha(c); }));
    case SlugStyle::jupyter:
      return join(split(heading, ' '), "-");
  }
  return slug;
}

}  // namespace

std::vector<std::string> slugs_of(const std::vector<std::string_view>& headings, SlugStyle style) {
  const bool numbers = style == SlugStyle::github || style == SlugStyle::python_markdown;
  std::vector<std::string> slugs;
  std::unordered_map<std::string, size_t> repeats;
  for (const std::string_view heading : headings) {
    const std::string plain = slug_of(trim(heading), style);
    std::string slug = plain;
    while (numbers && (repeats.contains(slug) || (slug.empty() && style != SlugStyle::github))) {
      slug = plain + (style == SlugStyle::github ? '-' : '_') + std::to_string(++repeats[plain]);
    }
    slugs.push_back(repeats.try_emplace(slug).second ? slug : "");
  }
  return slugs;
}

}  // namespace rewright::links
