#include "syntax/markup/directives.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::syntax {
namespace {

using Argument = DirectiveKind::Argument;
using Body = DirectiveKind::Body;

struct DirectiveRow {
  std::string_view names;
  DirectiveKind kind;
};

/// The directives of docutils, Sphinx, MyST and their common extensions.
constexpr DirectiveRow directive_table[] = {
    {"attention caution danger error hint important note seealso tip todo warning",
     {Argument::content, Body::prose}},
    {"admonition deprecated flat-table list-table sidebar table topic versionadded versionchanged "
     "versionremoved",
     {Argument::title, Body::prose}},
    {"centered contents csv-table replace rubric", {Argument::title, Body::data}},
    {"card dropdown grid-item-card margin tab-item compound epigraph highlights pull-quote",
     {Argument::title, Body::prose}},
    {"acks attribute class classmethod container data decorator describe div envvar exception "
     "figure-md function glossary grid grid-item hlist ifconfig method module only option "
     "staticmethod tab tab-set tabs toggle",
     {Argument::name, Body::prose}},
    {"code code-block code-cell sourcecode", {Argument::language, Body::code}},
    {"raw", {Argument::language, Body::raw}},
    {"doctest ipython jupyter-execute plot testcleanup testcode testsetup",
     {Argument::name, Body::python}},
    {"digraph math productionlist testoutput", {Argument::name, Body::verbatim}},
    {"graphviz", {Argument::file, Body::verbatim}},
    {"parsed-literal", {Argument::name, Body::parsed_literal}},
    {"toctree", {Argument::name, Body::pages}},
    {"autosummary", {Argument::name, Body::names}},
    {"bibliography mermaid uml video", {Argument::file, Body::data}},
    {"eval-rst", {Argument::name, Body::rst}},
};

struct Option {
  std::string_view name;
  Span value;
};

/// `:name: value`, or in MyST's block of YAML, `name: value`.
std::optional<Option> option_on(std::string_view text, Span line) {
  const std::string_view words = line.of(text);
  const size_t name = words.starts_with(':') ? 1 : 0;
  const size_t colon = words.find(':', name);
  if (colon == words.npos) return std::nullopt;
  return Option{words.substr(name, colon - name),
                trimmed(text, {line.begin + colon + 1, line.end})};
}

class DirectiveReader {
 public:
  DirectiveReader(std::string_view text, Span name, Markup& markup)
      : text_(text), markup_(markup), kind_(directive_kind(name.of(text))), directive_{name} {}

  DocLines read(Span argument, DocLines lines) && {
    directive_.argument = trimmed(text_, argument);
    const bool takes_path = kind_.argument == Argument::file || kind_.argument == Argument::uri;
    if (takes_path && directive_.argument.empty() && !lines.empty() && !lines[0].is_blank() &&
        !is_one_of(text_[lines[0].first], ":-")) {
      directive_.argument = lines[0].word_span(text_);
      lines = lines.subspan(1);
    }
    read_argument(takes_path);
    lines = read_options(lines);
    add_card_link();
    if (directive_.name.of(text_) == "glossary") read_terms(lines);
    if (kind_.body == Body::pages || kind_.body == Body::names) {
      for (const DocLine& line : lines) read_entry(line.word_span(text_));
    }
    markup_.directives.push_back(std::move(directive_));
    return lines;
  }

 private:
  void read_argument(bool takes_path) {
    const Span argument = directive_.argument;
    markup_.names.push_back(directive_.name);
    if (takes_path) {
      const bool is_external = argument.of(text_).find("://") != std::string_view::npos;
      markup_.addresses.push_back(argument);
      markup_.links.push_back(
          {argument, is_external ? Link::Kind::external : Link::Kind::sphinx_file,
           kind_.argument == Argument::uri ? Link::Quoting::rst_uri : Link::Quoting::verbatim});
    } else if (kind_.argument == Argument::name || kind_.argument == Argument::language) {
      markup_.names.push_back(argument);
    }
  }

  DocLines read_options(DocLines lines) {
    bool in_yaml = false;
    size_t option_indent = SIZE_MAX;
    for (; !lines.empty(); lines = lines.subspan(1)) {
      const Span line = lines[0].word_span(text_);
      if (line.of(text_) == "---") {
        in_yaml = !in_yaml;
      } else if (in_yaml || is_option_line(line.of(text_))) {
        option_indent = lines[0].indent;
        if (const std::optional<Option> option = option_on(text_, line)) read_option(*option);
      } else if (line.empty() || lines[0].indent <= option_indent || kind_.has_sample() ||
                 kind_.body == Body::pages) {
        break;
      }
    }
    return lines;
  }

  static bool is_option_line(std::string_view words) {
    return words.starts_with(':') && !words.starts_with(":::");
  }

  void read_option(const Option& option) {
    if (option.name == "glob") {
      takes_globs_ = true;
    } else if (option.name == "file" || option.name == "diff") {
      markup_.links.push_back({option.value, Link::Kind::sphinx_file});
    } else if (option.name == "target" && !option.value.of(text_).ends_with('_')) {
      markup_.links.push_back(url_link(text_, option.value, Link::Quoting::url));
    } else if (option.name == "link" || option.name == "link-type") {
      (option.name == "link" ? card_link_ : card_link_type_) = option.value;
    } else if (option.name == "name") {
      markup_.anchors.push_back({option.value, Anchor::Kind::label});
    }
  }

  /// sphinx-design's `:link:`, which is a URL unless `:link-type:` says otherwise.
  void add_card_link() {
    const std::string_view type = card_link_type_.of(text_);
    if (card_link_.empty()) return;
    if (type == "doc" || type == "any") {
      markup_.links.push_back({card_link_, Link::Kind::sphinx_page});
    } else if (type == "ref") {
      markup_.links.push_back({{card_link_.begin, card_link_.begin},
                               Link::Kind::sphinx_label,
                               Link::Quoting::verbatim,
                               card_link_});
    } else {
      markup_.links.push_back(url_link(text_, card_link_, Link::Quoting::url));
    }
  }

  /// A glossary's terms are its lines that stand furthest out, less a ` : classifier`.
  void read_terms(DocLines lines) {
    size_t indent = SIZE_MAX;
    for (const DocLine& line : lines) {
      if (line.is_blank()) continue;
      if (indent == SIZE_MAX) indent = line.indent;
      Span term = line.word_span(text_);
      if (line.indent != indent || is_one_of(text_[term.begin], ".:`")) continue;
      term.end = term.begin + std::min(term.of(text_).find(" : "), term.size());
      directive_.entries.push_back(term);
    }
  }

  void read_entry(Span line) {
    if (line.empty() || text_[line.begin] == ':') return;
    directive_.entries.push_back(line);
    const Span target = titled_target(text_, line);
    const std::string_view written = target.of(text_);
    markup_.addresses.push_back(target);
    if (kind_.body != Body::pages || written == "self" || written.find("://") != written.npos) {
      return;
    }
    const bool is_pattern =
        takes_globs_ && target == line && written.find_first_of("*?[") != written.npos;
    markup_.links.push_back(
        {target, is_pattern ? Link::Kind::sphinx_glob : Link::Kind::sphinx_page});
  }

  std::string_view text_;
  Markup& markup_;
  DirectiveKind kind_;
  Directive directive_;
  Span card_link_;
  Span card_link_type_;
  bool takes_globs_ = false;
};

}  // namespace

bool describes_object(std::string_view directive) {
  return directive.starts_with("auto") || is_one_of(':', directive) ||
         is_among(directive,
                  "attribute class classmethod confval data decorator envvar exception function "
                  "method module option staticmethod");
}

DirectiveKind directive_kind(std::string_view name) {
  const std::string lower = ascii_lowercase(name);
  for (const DirectiveRow& row : directive_table) {
    if (is_among(lower, row.names)) return row.kind;
  }
  // A domain's directives, such as `py:function`, describe an object.
  if (is_one_of(':', lower)) return {Argument::name, Body::prose};
  // Extensions name theirs after the standard ones, as in `kernel-figure`.
  if (lower.ends_with("include")) return {Argument::file, Body::data};
  if (lower.ends_with("image")) return {Argument::uri, Body::data};
  if (lower.ends_with("figure")) return {Argument::uri, Body::prose};
  return {};
}

void add_role(std::string_view text, Span name, Span content, Markup& markup) {
  const Span target = titled_target(text, content);
  markup.roles.push_back({name, target});
  markup.names.push_back(name);
  const std::string_view role = name.of(text).substr(name.of(text).starts_with("std:") ? 4 : 0);
  if (role == "doc" || role == "any") markup.links.push_back({target, Link::Kind::sphinx_page});
  if (role == "download") markup.links.push_back({target, Link::Kind::sphinx_file});
  if (role == "ref" || role == "numref" || role == "term") {
    markup.links.push_back(
        {{target.begin, target.begin}, Link::Kind::sphinx_label, Link::Quoting::verbatim, target});
  }
}

Span titled_target(std::string_view text, Span content) {
  content = trimmed(text, content);
  const std::string_view written = content.of(text);
  const size_t open = written.rfind('<');
  if (!written.ends_with('>') || open == written.npos) return content;
  return trimmed(text, {content.begin + open + 1, content.end - 1});
}

DocLines read_directive(std::string_view text, Span name, Span argument, DocLines below,
                        Markup& markup) {
  return DirectiveReader(text, name, markup).read(argument, below);
}

void read_option_words(std::string_view text, Span line, Markup& markup) {
  if (byte_at(text, line.begin) != ':') return;
  const std::optional<Option> option = option_on(text, line);
  if (!option) return;
  if (is_among(option->name, "target file")) markup.addresses.push_back(option->value);
  if (is_among(option->name,
               "name members exclude-members module pyobject functions identifiers")) {
    markup.names.push_back(option->value);
  }
}

}  // namespace rewright::syntax
