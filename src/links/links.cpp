#include "rewright/links/links.h"

#include <algorithm>
#include <array>

#include "links/includes.h"
#include "links/sites/host_redirects.h"
#include "links/wiki.h"
#include "rewright/links/site.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

using syntax::Format;

/// The markup that a file may hold although its language is another, or null.
const syntax::Language* second_language(std::string_view path) {
  const std::string suffix = ascii_lowercase(extension(path));
  if (is_among(suffix,
               ".j2 .jinja .jinja2 .njk .twig .liquid .php .phtml .erb .ejs .hbs .mustache .jsp "
               ".tmpl")) {
    return syntax::language_named("html");
  }
  // Sphinx projects keep fragments under this name.
  if (suffix == ".inc") return syntax::language_named("rst");
  return equals_ignoring_ascii_case(file_name(path), "readme") ? syntax::language_named("markdown")
                                                               : nullptr;
}

bool has_own_links(Format format, std::string_view path) {
  return format == Format::xml ? equals_ignoring_ascii_case(extension(path), ".svg")
                               : format != Format::code;
}

bool may_hold_role(std::string_view text) {
  return text.find(":`") != text.npos || text.find("`:") != text.npos;
}

void add_markup_links(const syntax::Document& document, std::vector<Link>& found) {
  const bool takes_all = has_own_links(document.format(), document.path());
  if (!takes_all && !may_hold_role(document.text())) return;
  std::ranges::copy_if(document.markup().links, std::back_inserter(found), [&](const Link& link) {
    return takes_all || link.quoting == Link::Quoting::verbatim;
  });
}

/// A generator reads its own syntax before the markup is read, so its links win.
void add_site_links(const syntax::Document& document, std::vector<Link>& found) {
  std::vector<Link> own;
  for (const Generator* generator : generators()) generator->add_links(document, own);
  if (file_name(document.path()) == "_redirects") add_host_redirect_links(document.text(), own);
  if (own.empty()) return;
  syntax::sort_links(own);
  std::erase_if(found, [&](const Link& link) {
    return find_overlapping(own, link.span(), &Link::span) != nullptr;
  });
  found.insert(found.end(), own.begin(), own.end());
  syntax::sort_links(found);
}

}  // namespace

std::vector<Link> links_in(const syntax::Document& document) {
  std::vector<Link> found;
  add_markup_links(document, found);
  if (document.format() == Format::markdown) read_wiki_links(document.text(), found);
  const size_t own = found.size();
  if (const syntax::Language* second = second_language(document.path())) {
    add_markup_links(syntax::Document(document.path(), document.text(), second), found);
  }
  if (is_preprocessed(document)) add_includes(document, found);
  if (found.size() > own) syntax::sort_links(found);
  add_site_links(document, found);
  return found;
}

bool may_hold_link(const syntax::Document& document, const std::vector<Span>& lines) {
  const std::string_view text = document.text();
  if (document.format() == Format::text && second_language(document.path()) == nullptr) {
    // Plain text has links only where it is reStructuredText or Markdown in all but name.
    return std::ranges::any_of(std::array{"`", ".. ", "](", "]: "},
                               [&](const char* mark) { return text.find(mark) != text.npos; });
  }
  if (is_linking_file_in(document.language(), document.path())) return true;
  if (!is_one_of('`', text) && !is_preprocessed(document)) return false;
  return std::ranges::any_of(lines, [&](Span line) {
    const std::string_view words = line.of(text);
    // The first line of a role may lie above.
    return may_hold_role(words) || words.find(">`") != words.npos ||
           (include_at(text, skip_while(text, line.begin, is_blank)) && is_preprocessed(document));
  });
}

const syntax::Language* page_language(const syntax::Document& document) {
  const bool is_plain = document.language() == nullptr || document.format() == Format::text;
  const syntax::Language* second = is_plain ? second_language(document.path()) : nullptr;
  return second != nullptr ? second : document.language();
}

bool is_template(const syntax::Document& document) {
  const std::string_view text = document.text();
  if (document.format() == Format::css) return extension(document.path()) != ".css";
  if (document.format() == Format::html) {
    return text.find("{{") != text.npos || text.find("{%") != text.npos ||
           !extension(document.path()).starts_with(".htm");
  }
  return syntax::format_of(second_language(document.path())) == Format::html;
}

bool is_linking_file(std::string_view path) {
  return is_linking_file_in(syntax::language_of(path, "#!"), path);
}

bool is_linking_file_in(const syntax::Language* language, std::string_view path) {
  if (has_own_links(syntax::format_of(language), path)) return true;
  if (syntax::has_feature(language, syntax::feature::includes)) return false;
  return second_language(path) != nullptr || is_site_settings(path);
}

}  // namespace rewright::links
