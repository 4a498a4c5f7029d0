// md4c knows what is a link but not where it stands. So a loose scan finds candidates, each gets a
// numbered marker in a copy of the text, and one parse shows which markers come out as mere text.
#include <md4c.h>

#include <algorithm>
#include <charconv>

#include "links/myst.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/lines.h"

namespace rewright::links {
namespace {

/// A private-use character, which is neither white space nor punctuation to the parser.
constexpr std::string_view marker_edge = "\xEE\x80\x80";
/// Longer than any path, and a bound on the work for each `](`.
constexpr size_t longest_destination = 4096;

struct Candidate {
  Link link;
  size_t marked_at = 0;
  bool stands_in_text = false;  ///< A role, which md4c does not know, or an autolink.
  bool rejected = false;
};

size_t bare_destination_end(std::string_view text, size_t at) {
  for (int depth = 0; at < text.size() && !is_space(text[at]); ++at) {
    if (text[at] == '\\' && !is_space(byte_at(text, at + 1))) {
      ++at;
    } else if (text[at] == '(') {
      // md4c gives up at this depth too.
      if (++depth > 32) break;
    } else if (text[at] == ')' && --depth < 0) {
      break;
    }
  }
  return std::min(at, text.size());
}

/// MyST marks a link to a page with `project:`, and one to a download with `path:`.
Span without_myst_scheme(std::string_view text, Span url) {
  for (const std::string_view scheme : {"project:", "path:"}) {
    if (url.of(text).starts_with(scheme)) return {url.begin + scheme.size(), url.end};
  }
  return url;
}

/// `<project:a.md>`. Without an extension it is more likely a route's `<path:name>`.
void scan_myst_autolinks(std::string_view text, Links& found) {
  for (size_t at = text.find("<p"); at != std::string_view::npos; at = text.find("<p", at + 1)) {
    const Span whole{at + 1, skip_while(text, at + 1, [](char c) {
                       return !is_space(c) && !is_one_of(c, "<>");
                     })};
    const Span url = without_myst_scheme(text, whole);
    if (url != whole && byte_at(text, url.end) == '>' && is_one_of('.', url.of(text))) {
      add_url(text, url, Link::Quoting::markdown, found);
    }
  }
}

void add_destination(std::string_view text, size_t from, Links& found) {
  size_t at = skip_while(text, from, is_blank);
  if (byte_at(text, at) == '\n') {
    at = skip_while(text, at + 1, [](char c) { return is_blank(c) || c == '>'; });
  }
  text = text.substr(0, at + longest_destination);
  if (byte_at(text, at) != '<') {
    add_url(text, without_myst_scheme(text, {at, bare_destination_end(text, at)}),
            Link::Quoting::markdown, found);
    return;
  }
  size_t end = at + 1;
  while (end < text.size() && !is_one_of(text[end], "<>\n")) end += text[end] == '\\' ? 2 : 1;
  if (byte_at(text, end) != '>') return;
  add_url(text, without_myst_scheme(text, {at + 1, end}), Link::Quoting::markdown_angles, found);
}

void scan_destinations(std::string_view text, Links& found) {
  // A line holds one definition at most.
  size_t next_definition = 0;
  for (size_t at = text.find(']'); at != std::string_view::npos; at = text.find(']', at + 1)) {
    const bool may_define = byte_at(text, at + 1) == ':' && at >= next_definition;
    if (may_define) next_definition = line_end(text, at);
    if (may_define || byte_at(text, at + 1) == '(') add_destination(text, at + 2, found);
  }
}

std::vector<Candidate> candidates_in(std::string_view text) {
  Links links;
  scan_destinations(text, links);
  scan_html(text, links);
  scan_myst_roles(text, links);
  std::vector<Candidate> candidates;
  for (const Link& link : links) {
    const bool is_role = link.kind != Link::Kind::url;
    const size_t marked_at = is_role ? text.rfind("}`", link.path.begin) : link.path.begin;
    candidates.push_back({link, marked_at, is_role});
  }
  links.clear();
  scan_myst_autolinks(text, links);
  for (const Link& link : links) candidates.push_back({link, link.path.begin, true});
  std::ranges::stable_sort(candidates, {}, &Candidate::marked_at);
  return candidates;
}

/// How many bytes open an admonition, a tab, a definition or a footnote, whose indented body
/// CommonMark alone would take for code.
size_t indented_block_opener(std::string_view line) {
  for (const std::string_view opener : {"!!! ", "??? ", "???+", "=== ", ":   "}) {
    if (line.starts_with(opener) && line.size() > opener.size()) return opener.size();
  }
  const size_t label_end = line.starts_with("[^") ? line.find(']') : 0;
  return label_end > 2 && label_end < line.size() && byte_at(line, label_end + 1) == ':'
             ? label_end + 2
             : 0;
}

/// The text, at the same offsets, with extensions put in terms that CommonMark knows.
std::string as_commonmark(std::string_view text, const std::vector<Span>& container_fences) {
  std::string plain(text);
  for (const Span fence : container_fences) {
    plain.replace(fence.begin, fence.size(), std::string(fence.size(), ' '));
    // An empty heading ends the paragraph, as the fence did.
    plain[fence.begin] = '#';
  }
  for (size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
    at = skip_while(text, at, is_blank);
    const size_t size = indented_block_opener(Span{at, line_end(text, at)}.of(text));
    if (size > 0) plain.replace(at, size, "-   " + std::string(size - 4, 'x'));
  }
  for (size_t at = 0; (at = plain.find(marker_edge, at)) != std::string::npos;) {
    plain.replace(at, marker_edge.size(), "xxx");
  }
  return plain;
}

std::string with_markers(std::string_view text, const std::vector<Candidate>& candidates) {
  std::string marked;
  size_t copied = 0;
  for (size_t number = 0; number < candidates.size(); ++number) {
    const size_t at = candidates[number].marked_at;
    marked.append(Span{copied, at}.of(text)).append(marker_edge).append(std::to_string(number));
    marked += 'x';
    copied = at;
  }
  return marked.append(text.substr(copied));
}

void reject_marked(std::string_view text, bool is_code, std::vector<Candidate>& candidates) {
  for (size_t at = 0; (at = text.find(marker_edge, at)) != std::string_view::npos;) {
    at += marker_edge.size();
    size_t number = candidates.size();
    std::from_chars(text.data() + at, text.data() + text.size(), number);
    if (number < candidates.size() && (is_code || !candidates[number].stands_in_text)) {
      candidates[number].rejected = true;
    }
  }
}

void reject_non_links(std::string_view marked, std::vector<Candidate>& candidates) {
  MD_PARSER parser{};
  parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
  parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  parser.enter_span = [](MD_SPANTYPE type, void* detail, void* all) {
    if (type != MD_SPAN_A && type != MD_SPAN_IMG) return 0;
    const MD_ATTRIBUTE& title = type == MD_SPAN_A ? static_cast<MD_SPAN_A_DETAIL*>(detail)->title
                                                  : static_cast<MD_SPAN_IMG_DETAIL*>(detail)->title;
    reject_marked({title.text, title.size}, true, *static_cast<std::vector<Candidate>*>(all));
    return 0;
  };
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* all) {
    if (type == MD_TEXT_HTML) return 0;
    reject_marked({text, size}, type == MD_TEXT_CODE, *static_cast<std::vector<Candidate>*>(all));
    return 0;
  };
  if (md_parse(marked.data(), static_cast<MD_SIZE>(marked.size()), &parser, &candidates) != 0) {
    fail("not enough memory to read its Markdown links");
  }
}

}  // namespace

void scan_markdown(std::string_view text, Links& found) {
  const std::vector<Span> container_fences = scan_myst_directives(text, found);
  std::vector<Candidate> candidates = candidates_in(text);
  if (candidates.empty()) return;
  reject_non_links(with_markers(as_commonmark(text, container_fences), candidates), candidates);
  for (const Candidate& candidate : candidates) {
    if (!candidate.rejected) found.push_back(candidate.link);
  }
}

}  // namespace rewright::links
