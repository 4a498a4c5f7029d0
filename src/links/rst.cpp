#include <algorithm>

#include "links/sphinx.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::links {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_directive_byte(char c) { return is_alnum(c) || is_one_of(c, "-_"); }

/// Where inline markup that opens before `from` closes. It never outlasts its paragraph.
size_t inline_end(std::string_view text, size_t from, std::string_view closer) {
  constexpr size_t longest = 2000;
  const std::string_view rest = text.substr(from, longest);
  const size_t close = rest.find(closer);
  if (close == npos || rest.substr(0, close).find("\n\n") != npos) return npos;
  return from + close;
}

/// A URL that ends in `_` names another target.
void add_hyperlink(std::string_view text, Span url, Links& found) {
  if (!url.of(text).ends_with('_')) add_url(text, url, Link::Quoting::url, found);
}

/// The name of the role that ends at a backtick, if one does.
std::string_view role_before(std::string_view text, size_t backtick) {
  if (byte_at(text, backtick - 1) != ':') return {};
  const size_t name = skip_back_while(text, backtick - 1, is_directive_byte);
  if (byte_at(text, name - 1) != ':') return {};
  // `:external:doc:` leads to another project.
  const size_t domain = skip_back_while(text, name - 1, is_directive_byte);
  const bool has_domain = domain < name - 1 && byte_at(text, domain - 1) == ':';
  if (has_domain && Span{domain, name - 1}.of(text) != "std") return {};
  return Span{name, backtick - 1}.of(text);
}

/// The same for a role that follows its text.
std::string_view role_after(std::string_view text, size_t backtick) {
  if (byte_at(text, backtick + 1) != ':') return {};
  const size_t name = backtick + (text.substr(backtick + 1).starts_with(":std:") ? 6 : 2);
  const size_t end = skip_while(text, name, is_directive_byte);
  return byte_at(text, end) == ':' ? Span{name, end}.of(text) : std::string_view();
}

/// Reads what a backtick opens, and returns where to go on.
size_t read_inline(std::string_view text, size_t open, bool with_hyperlinks, Links& found) {
  const size_t content = skip_while(text, open, [](char c) { return c == '`'; });
  if (is_space(byte_at(text, content)) || is_alnum(byte_at(text, open - 1))) return content;
  const std::string_view closer = content - open > 1 ? "``" : "`";
  const size_t close = inline_end(text, content, closer);
  if (close == npos) return content;
  if (closer.size() == 1) {
    const Span target = titled_target(text, {content, close});
    const bool has_prefix = byte_at(text, open - 1) == ':';
    if (const auto kind =
            role_kind(has_prefix ? role_before(text, open) : role_after(text, close))) {
      found.push_back({target, *kind});
    } else if (with_hyperlinks && text.substr(close - 1).starts_with(">`_")) {
      add_hyperlink(text, target, found);
    }
  }
  return skip_while(text, close, [](char c) { return c == '`'; });
}

void scan_inlines(std::string_view text, size_t begin, bool with_hyperlinks, Links& found) {
  for (size_t at = text.find('`', begin); at != npos; at = text.find('`', at)) {
    at = read_inline(text, at, with_hyperlinks, found);
  }
}

/// Where the `..` of explicit markup stands on a line, after any list bullets.
size_t explicit_markup_at(std::string_view text, size_t line) {
  size_t at = skip_while(text, line, is_blank);
  while (is_one_of(byte_at(text, at), "-*+") && is_blank(byte_at(text, at + 1))) {
    at = skip_while(text, at + 1, is_blank);
  }
  return text.substr(at).starts_with(".. ") ? at : npos;
}

/// Reads `.. name:: argument` and the lines that belong to it. Returns the end of the last read.
size_t read_directive(std::string_view text, Span line, size_t name, Links& found) {
  const size_t name_end = skip_while(text, name, is_directive_byte);
  if (!text.substr(name_end).starts_with("::")) return line.end;
  DirectiveReader reader(text, Span{name, name_end}.of(text), {name_end + 2, line.end}, found);
  const size_t indent = skip_while(text, line.begin, is_blank) - line.begin;
  const bool is_html = Span{name, name_end}.of(text) == "raw" &&
                       trim(Span{name_end + 2, line.end}.of(text)).starts_with("html");
  size_t end = line.end;
  while (end < text.size()) {
    const Span next{end + 1, line_end(text, end + 1)};
    const size_t first = skip_while(text, next.begin, is_blank);
    const bool has_tab = Span{next.begin, first}.of(text).find('\t') != npos;
    const bool is_inside = first == next.end || first - next.begin > indent || has_tab;
    if (!is_inside || explicit_markup_at(text, next.begin) != npos) break;
    if (!reader.read_line(next) && !is_html) break;
    end = next.end;
  }
  if (is_html) scan_part(scan_html, text, {line.end, end}, found);
  return end;
}

size_t read_explicit_markup(std::string_view text, Span line, size_t dots, Links& found) {
  const size_t start = skip_while(text, dots + 2, is_blank);
  const std::string_view rest = Span{start, line.end}.of(text);
  if (rest.starts_with('_')) {
    const size_t colon = rest.find(": ");
    if (colon != npos) add_hyperlink(text, trimmed(text, {start + colon + 1, line.end}), found);
    return line.end;
  }
  // `.. |logo| image:: logo.png`
  const size_t bar = rest.starts_with('|') ? rest.find('|', 1) : npos;
  return read_directive(text, line,
                        bar == npos ? start : skip_while(text, start + bar + 1, is_blank), found);
}

}  // namespace

void scan_rst(std::string_view text, Span within, Links& found) {
  text = text.substr(0, within.end);
  for (size_t at = within.begin; at < text.size();) {
    const Span line{at, line_end(text, at)};
    const size_t dots = explicit_markup_at(text, at);
    at = (dots == npos ? line.end : read_explicit_markup(text, line, dots, found)) + 1;
  }
  scan_inlines(text, within.begin, true, found);
}

void scan_rst_roles(std::string_view text, Span within, Links& found) {
  text = text.substr(0, within.end);
  if (text.find(":`", within.begin) != npos || text.find("`:", within.begin) != npos) {
    scan_inlines(text, within.begin, false, found);
  }
}

}  // namespace rewright::links
