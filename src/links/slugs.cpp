#include "rewright/links/slugs.h"

#include <unordered_map>

#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::links {
namespace {

/// Keeps the characters that pass `is_kept` and hyphens, and makes a hyphen of each space.
template <typename IsKept>
std::string unicode_slug(std::string_view heading, IsKept is_kept) {
  std::string slug;
  for (size_t at = 0; at < heading.size();) {
    const auto [code, size] = character_at(heading, at);
    if (is_kept(code) || code == '-') slug += heading.substr(at, size);
    if (code == ' ') slug += '-';
    at += size;
  }
  return to_lowercase(slug);
}

bool is_letter_or_digit(char32_t code) { return is_word_character(code) && !is_mark(code); }
bool is_letter_or_number(char32_t code) { return is_letter_or_digit(code) || is_number(code); }

/// docutils spells out the letters that have no accent to lose.
std::string with_plain_letters(std::string_view heading) {
  constexpr std::string_view letters[][2] = {{"ß", "sz"}, {"æ", "ae"}, {"œ", "oe"},
                                             {"ø", "o"},  {"đ", "d"},  {"ħ", "h"},
                                             {"ı", "i"},  {"ł", "l"},  {"ŧ", "t"}};
  std::string plain = to_lowercase(heading);
  for (const auto& [letter, spelling] : letters) {
    for (size_t at = 0; (at = plain.find(letter, at)) != plain.npos;)
      plain.replace(at, letter.size(), spelling);
  }
  return plain;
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
      return unicode_slug(heading, is_word_character);
    case SlugStyle::hugo:
      slug = unicode_slug(heading, is_letter_or_digit);
      return slug.empty() ? "heading" : slug;
    case SlugStyle::mdbook:
    case SlugStyle::myst:
      return unicode_slug(heading, is_letter_or_number);
    case SlugStyle::python_markdown: {
      slug = ascii_slug(heading, "_", [](char c) { return is_space(c) || c == '-'; });
      // White space at the end goes, even when only something that is dropped follows it.
      const size_t last = skip_back_while(
          heading, heading.size(), [](char c) { return !is_alnum(c) && !is_one_of(c, "_-"); });
      if (slug.ends_with('-') && byte_at(heading, last - 1) != '-') slug.pop_back();
      return slug;
    }
    case SlugStyle::docutils:
      slug = ascii_slug(is_ascii(heading) ? std::string(heading) : with_plain_letters(heading), "",
                        [](char /*c*/) { return true; });
      if (slug.ends_with('-')) slug.pop_back();
      return slug.erase(0, skip_while(slug, 0, [](char c) { return !is_alpha(c); }));
    case SlugStyle::jupyter:
      return join(split(heading, ' '), "-");
  }
  return slug;
}

}  // namespace

std::vector<std::string> slugs_of(const std::vector<std::string_view>& headings, SlugStyle style) {
  const bool numbers = style != SlugStyle::docutils && style != SlugStyle::jupyter;
  std::vector<std::string> slugs;
  std::unordered_map<std::string, size_t> repeats;
  for (const std::string_view heading : headings) {
    const std::string plain = slug_of(trim(heading), style);
    std::string slug = plain;
    const bool needs_name = style == SlugStyle::python_markdown;
    const bool is_myst = style == SlugStyle::myst;
    // MyST adds a number to the last try, `a-1-2-3`, so later ones are too long for any link.
    constexpr size_t most_in_myst = 30;
    if (const auto known = repeats.find(plain);
        is_myst && known != repeats.end() && ++known->second > most_in_myst) {
      slugs.emplace_back();
      continue;
    }
    for (size_t turn = 1; numbers && (repeats.contains(slug) || (slug.empty() && needs_name));
         ++turn) {
      if (!is_myst) slug = plain;
      slug += needs_name ? '_' : '-';
      slug += std::to_string(is_myst ? turn : ++repeats[plain]);
    }
    slugs.push_back(repeats.try_emplace(slug).second ? slug : "");
  }
  return slugs;
}

}  // namespace rewright::links
