#include "links/wiki.h"

#include "rewright/links/resolver.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::links {

void read_wiki_links(std::string_view text, std::vector<Link>& found) {
  for (Link& link : found) {
    const Span inside = link.anchor;
    if (link.kind != Link::Kind::reference || byte_at(text, inside.begin - 2) != '[' ||
        byte_at(text, inside.end + 1) != ']' || is_one_of(byte_at(text, inside.end + 2), "([")) {
      continue;
    }
    const std::string_view words = text.substr(0, inside.end);
    const size_t end = skip_while(words, inside.begin, [](char c) { return !is_one_of(c, "|\\"); });
    const size_t hash = std::min(words.find('#', inside.begin), end);
    link = {trimmed(text, {inside.begin, hash}), Link::Kind::wiki};
    if (hash < end) link.anchor = trimmed(text, {hash + 1, end});
  }
}

std::vector<std::string> wiki_pages(const LinkTree& tree, std::string_view from,
                                    std::string_view name) {
  const bool is_exact = name.starts_with('.') || name.starts_with('/');
  const std::string path = follow(name.starts_with('.') ? parent_path(from) : "", name);
  std::vector<std::string> pages;
  for (const std::string& wanted : {path + ".md", path}) {
    for (const std::string_view file : tree.files_named(file_name(wanted))) {
      if (file == wanted && (is_exact || is_one_of('/', name))) return {wanted};
      if (!is_exact && (file == wanted || file.ends_with('/' + wanted))) pages.emplace_back(file);
    }
    if (!pages.empty() || extension(name).empty()) break;
  }
  return pages;
}

std::vector<std::string> wiki_names(std::string_view from, std::string_view page,
                                    std::string_view old_name) {
  if (page.ends_with(".md") && !old_name.ends_with(".md")) page.remove_suffix(3);
  if (old_name.starts_with('.')) {
    const std::string way = relative_path(page, parent_path(from));
    return {leaves_root(way) ? way : "./" + way};
  }
  const std::string whole = '/' + std::string(page);
  if (old_name.starts_with('/')) return {whole};
  if (is_one_of('/', old_name)) return {std::string(page), whole};
  return {std::string(file_name(page)), std::string(page), whole};
}

}  // namespace rewright::links
