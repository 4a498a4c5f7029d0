#pragma once

// What reStructuredText and MyST have in common: the meaning of directives and roles.

#include <optional>
#include <string_view>

#include "rewright/syntax/markup.h"
#include "syntax/markup/doc_lines.h"

namespace rewright::syntax {

struct DirectiveKind {
  enum class Argument : uint8_t {
    name,
    title,    ///< Prose.
    content,  ///< There is none: the body may start on the directive's line.
    file,
    uri,
    language,
  };
  enum class Body : uint8_t {
    unknown,
    prose,
    code,  ///< In the language that the argument names.
    python,
    verbatim,
    parsed_literal,  ///< Verbatim, but with links.
    raw,
    pages,
    names,
    data,
    rst,  ///< MyST's `eval-rst`.
  };

  Argument argument = Argument::name;
  Body body = Body::unknown;

  bool has_sample() const { return body >= Body::code && body <= Body::raw; }
};

DirectiveKind directive_kind(std::string_view name);

/// Adds a role whose text is `content`, and the link that it makes, if it makes one.
void add_role(std::string_view text, Span name, Span content, Markup& markup);

/// The target of `title <target>`, or else all of `content`.
Span titled_target(std::string_view text, Span content);

/// Adds a directive, with the links of its argument, options and entries. `below` are the lines
/// that belong to it. Returns those that follow its options.
DocLines read_directive(std::string_view text, Span name, Span argument, DocLines below,
                        Markup& markup);

/// Notes the names and addresses in a line such as `:target: page.html`.
void read_option_words(std::string_view text, Span line, Markup& markup);

}  // namespace rewright::syntax
