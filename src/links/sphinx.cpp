#include "links/sphinx.h"

#include <utility>

#include "rewright/text/ascii.h"

namespace rewright::links {

std::optional<Link::Kind> role_kind(std::string_view name) {
  if (name == "doc" || name == "any") return Link::Kind::sphinx_page;
  if (name == "download") return Link::Kind::sphinx_file;
  return std::nullopt;
}

Span titled_target(std::string_view text, Span content) {
  content = trimmed(text, content);
  const std::string_view written = content.of(text);
  const size_t open = written.rfind('<');
  if (!written.ends_with('>') || open == std::string_view::npos) return content;
  return trimmed(text, {content.begin + open + 1, content.end - 1});
}

bool takes_file(std::string_view directive) {
  // Extensions name theirs after the standard ones, as in `kernel-figure`.
  return directive.ends_with("include") || directive.ends_with("image") ||
         directive.ends_with("figure") || directive == "graphviz" || directive == "uml" ||
         directive == "mermaid" || directive == "video" || directive == "bibliography";
}

DirectiveReader::DirectiveReader(std::string_view text, std::string_view name, Span argument,
                                 Links& found)
    : text_(text), found_(found), is_toctree_(name == "toctree") {
  if (!takes_file(name)) return;
  argument = trimmed(text, argument);
  awaits_file_ = argument.empty();
  if (!awaits_file_) found_.push_back({argument, Link::Kind::sphinx_file});
}

bool DirectiveReader::read_line(Span line) {
  line = trimmed(text_, line);
  const std::string_view written = line.of(text_);
  if (std::exchange(awaits_file_, false) && !line.empty() && !is_one_of(written[0], ":-")) {
    found_.push_back({line, Link::Kind::sphinx_file});
    return true;
  }
  if (written == "---") {
    in_front_matter_ = !in_front_matter_;
    return true;
  }
  if (written.starts_with(':') || in_front_matter_) {
    const size_t name = in_front_matter_ ? 0 : 1;
    const size_t colon = written.find(':', name);
    if (colon != std::string_view::npos) read_option(line, {line.begin + name, line.begin + colon});
    return true;
  }
  if (is_toctree_ && !line.empty()) read_toctree_entry(line);
  return is_toctree_;
}

void DirectiveReader::read_option(Span line, Span name) {
  const std::string_view option = name.of(text_);
  const Span value = trimmed(text_, {name.end + 1, line.end});
  if (option == "glob") {
    globs_ = true;
  } else if (option == "file" || option == "diff") {
    found_.push_back({value, Link::Kind::sphinx_file});
  } else if (option == "target") {
    add_url(text_, value, Link::Quoting::url, found_);
  }
}

void DirectiveReader::read_toctree_entry(Span line) {
  const Span target = titled_target(text_, line);
  const std::string_view written = target.of(text_);
  if (written == "self" || written.find("://") != std::string_view::npos) return;
  const bool is_pattern =
      globs_ && target == line && written.find_first_of("*?[") != std::string_view::npos;
  found_.push_back({target, is_pattern ? Link::Kind::sphinx_glob : Link::Kind::sphinx_page});
}

}  // namespace rewright::links
