#include "links/myst.h"

#include <algorithm>
#include <optional>

#include "links/sphinx.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::links {
namespace {

struct Fence {
  char marker = '`';
  Span run;
  Span info;
};

std::optional<Fence> fence_on(std::string_view text, Span line) {
  const size_t begin = skip_while(text, line.begin, is_blank);
  const char marker = byte_at(text, begin);
  if (!is_one_of(marker, "`~:")) return std::nullopt;
  const Span run{begin, skip_while(text, begin, [&](char c) { return c == marker; })};
  const Span info = trimmed(text, {run.end, line.end});
  const bool is_code_span = marker == '`' && info.of(text).find('`') != std::string_view::npos;
  if (run.size() < 3 || is_code_span) return std::nullopt;
  return Fence{marker, run, info};
}

bool closes(const std::optional<Fence>& fence, const Fence& opener) {
  return fence && fence->marker == opener.marker && fence->info.empty() &&
         fence->run.size() >= opener.run.size();
}

/// The `name` of an info string that starts with `{name}`.
std::string_view directive_name(std::string_view info) {
  const size_t end = skip_while(info, 1, [](char c) { return is_alnum(c) || is_one_of(c, "-_:"); });
  return info.starts_with('{') && byte_at(info, end) == '}' ? info.substr(1, end - 1) : "";
}

/// Any name may head a code block (R Markdown writes `{r}`), so only known ones count.
bool holds_markdown(std::string_view directive) {
  constexpr std::string_view known[] = {
      "admonition", "attention",  "card",         "caution",        "container", "danger",
      "deprecated", "div",        "dropdown",     "epigraph",       "error",     "figure",
      "figure-md",  "glossary",   "grid",         "grid-item",      "hint",      "grid-item-card",
      "important",  "list-table", "margin",       "note",           "only",      "seealso",
      "sidebar",    "tab",        "tab-item",     "tab-set",        "table",     "tip",
      "todo",       "topic",      "versionadded", "versionchanged", "warning"};
  return std::ranges::find(known, directive) != std::end(known);
}

/// The lines after `opener`, up to its closing fence or the end of the text.
Span fenced_body(std::string_view text, const Fence& opener) {
  const size_t begin = std::min(line_end(text, opener.run.end) + 1, text.size());
  for (size_t at = begin; at < text.size();) {
    const size_t end = line_end(text, at);
    if (closes(fence_on(text, {at, end}), opener)) return {begin, at};
    at = end + 1;
  }
  return {begin, text.size()};
}

/// Reads the directive that a fence opens, from the lines below it that start before `limit`.
void read_fenced_directive(std::string_view text, const Fence& fence, size_t limit, Links& found) {
  const std::string_view name = directive_name(fence.info.of(text));
  DirectiveReader reader(text, name, {fence.info.begin + name.size() + 2, fence.info.end}, found);
  for (size_t at = line_end(text, fence.info.end) + 1; at < limit;) {
    const Span line{at, line_end(text, at)};
    if (fence_on(text, line) || !reader.read_line(line)) return;
    at = line.end + 1;
  }
}

}  // namespace

std::vector<Span> scan_myst_directives(std::string_view text, Links& found) {
  std::vector<Span> container_fences;
  std::vector<Fence> containers;
  for (size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
    const std::optional<Fence> fence = fence_on(text, {at, line_end(text, at)});
    if (!fence) continue;
    const std::string_view name = directive_name(fence->info.of(text));
    if (!containers.empty() && closes(fence, containers.back())) {
      containers.pop_back();
      container_fences.push_back(fence->run);
    } else if (holds_markdown(name)) {
      containers.push_back(*fence);
      container_fences.push_back(fence->run);
      read_fenced_directive(text, *fence, text.size(), found);
    } else if (fence->marker != ':' || !name.empty()) {
      const Span body = fenced_body(text, *fence);
      if (name == "eval-rst" || fence->info.of(text) == "eval_rst") {
        scan_rst(text, body, found);
      } else if (!name.empty()) {
        read_fenced_directive(text, *fence, body.end, found);
      }
      at = body.end;
    }
  }
  return container_fences;
}

void scan_myst_roles(std::string_view text, Links& found) {
  for (size_t at = text.find("}`"); at != std::string_view::npos; at = text.find("}`", at + 2)) {
    const size_t name = skip_back_while(text, at, is_lower);
    const auto kind = role_kind(Span{name, at}.of(text));
    if (!kind || byte_at(text, name - 1) != '{') continue;
    const size_t close = text.find('`', at + 2);
    if (close == std::string_view::npos) return;
    found.push_back({titled_target(text, {at + 2, close}), *kind});
  }
}

}  // namespace rewright::links
