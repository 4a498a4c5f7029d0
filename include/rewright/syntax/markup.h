#pragma once

// The structure of docs, with positions: what Document::markup() gives.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/language.h"
#include "rewright/text/span.h"

namespace rewright::syntax {

/// Code shown inside docs.
struct Sample {
  enum class Kind : uint8_t { inline_span, block, doctest };

  Span span;                           ///< With its backticks, fences or prompts.
  std::vector<Span> lines;             ///< Only the code: no markers, prompts or shared indent.
  const Language* language = nullptr;  ///< Null when nothing says.
  Kind kind = Kind::block;
};

/// A reference that the file's own syntax marks as one.
struct Link {
  /// Who follows it, which decides where it starts from and what it may leave out.
  enum class Kind : uint8_t {
    url,             ///< A browser: Markdown, HTML, CSS, a reStructuredText hyperlink.
    external,        ///< The same, with a scheme or a host.
    sphinx_page,     ///< A toctree entry or `:doc:`.
    sphinx_glob,     ///< A pattern in a toctree with `:glob:`.
    sphinx_file,     ///< `include`, `image`, `:download:` and their like.
    sphinx_label,    ///< `:ref:`, to a label on any page.
    labelled_page,   ///< A Sphinx page's name from the top, as before the colon of a title's label.
    reference,       ///< To a name on the same page: `[text][name]`, or `name`_.
    substitution,    ///< `|name|`
    config_page,     ///< In a site's settings, a path from the folder of its pages.
    config_pattern,  ///< The same, where it need not lead anywhere.
    config_path,     ///< In a site's settings, a path from their own folder.
    home_path,       ///< The same, from the folder that the generator runs in.
    route,           ///< A URL of the site that the file belongs to.
    published,       ///< A URL under a site's address. Its path starts with the host.
    book_include,    ///< mdBook's `{{#include}}` and its relatives.
    snippet,         ///< MkDocs' `--8<--`.
    site_import,     ///< What follows Docusaurus' `@site/`.
    page_import,     ///< What a page imports or requires from its own folder, with dots before it.
    doc_id,          ///< Docusaurus' name for a page.
    hugo_ref,        ///< Hugo's `ref` and `relref`.
    wiki,            ///< `[[page]]`
    mention,         ///< A path in plain text, from its file's folder or from the root.
    quoted_include,  ///< `#include "..."`
    angle_include,   ///< `#include <...>`
  };
  /// What surrounds it, which decides how it is escaped.
  enum class Quoting : uint8_t {
    verbatim,
    url,      ///< In HTML, CSS or a reStructuredText hyperlink.
    rst_uri,  ///< The argument of `image`, where a space needs a backslash.
    markdown,
    markdown_angles,
    yaml_plain,
    yaml_single,
    yaml_double,  ///< Also the double quotes of TOML, Python and JavaScript.
    literal,      ///< In quotes of any kind, without escapes.
    word,         ///< Up to the next space.
  };

  Span path;  ///< Without its query or fragment. Empty when it names no file.
  Kind kind = Kind::url;
  Quoting quoting = Quoting::verbatim;
  Span anchor;  ///< The fragment without its `#`, or the name or label referred to. May be empty.
  Span start;   ///< Of a redirect's target: the old URL, which a relative one starts from.

  bool is_include() const { return kind == Kind::quoted_include || kind == Kind::angle_include; }
  /// From the start of the path to the end of the anchor.
  Span span() const { return {path.begin, anchor.empty() ? path.end : anchor.end}; }
};

struct Heading {
  Span text;          ///< Without its markers.
  std::string plain;  ///< As a reader sees it, without inline markup.
  Span id;            ///< Of `{#id}`, which takes the place of the anchor that the text would give.
  // In Markdown.
  Span block;  ///< With its markers.
  size_t level = 0;
  std::vector<Span> code;  ///< The stretches of `plain` that are code.
  // In reStructuredText.
  Span overline;
  Span underline;
  size_t inset = 0;  ///< How many columns further in than the underline the text starts.

  bool is_rst_title() const { return !underline.empty(); }
};

/// A name that the page gives to a place in it.
struct Anchor {
  enum class Kind : uint8_t {
    id,            ///< HTML's `id` or `name`.
    label,         ///< `.. _name:`, or MyST's `(name)=`, which other pages can refer to.
    definition,    ///< `[name]: url`, or a target that only this page can refer to.
    substitution,  ///< `.. |name| replace::`
  };

  Span name;
  Kind kind = Kind::id;
};

struct Table {
  enum class Kind : uint8_t { grid, simple, pipe };
  /// A `|` or `+`, or in a simple table the start of a column.
  struct Edge {
    size_t offset = 0;
    size_t column = 0;  ///< On the screen, from the start of the line.
  };
  struct Line {
    Span span;  ///< Without the white space around it.
    std::vector<Edge> edges;

    /// Of a Markdown row, whose outer pipes may be left out.
    size_t cell_count() const;
  };

  Span span;
  Kind kind = Kind::grid;
  std::vector<Line> lines;  ///< Those that are not blank.
  /// False where borders do not meet, or text stands between two columns.
  bool is_well_formed = true;
  /// The stretches of its cells that hold the columns of another table, but for the last, in order.
  std::vector<Span> inner_columns;
};

/// `.. name:: argument` in reStructuredText, or a fence with `{name} argument` in MyST.
struct Directive {
  Span name;
  Span argument;
  std::vector<Span> entries;  ///< The lines of a body that lists pages or names.
};

/// :name:`target`, or in MyST {name}`target`.
struct Role {
  Span name;    ///< With its domain.
  Span target;  ///< Without a title before it.
};

/// Every list is in order.
struct Markup {
  std::vector<Sample> samples;
  std::vector<Link> links;  ///< Apart from each other. Those in samples are left out.
  std::vector<Heading> headings;
  std::vector<Heading> terms;  ///< Of Markdown's definition lists.
  std::vector<Anchor> anchors;
  std::vector<Table> tables;
  std::vector<Directive> directives;
  std::vector<Role> roles;
  std::vector<Span> comments;  ///< Those of reStructuredText, with their `..`.
  /// reStructuredText pairs these by their order, among those that start alike: the `#` or `*` of
  /// a footnote, and the `_` of an anonymous hyperlink.
  std::vector<Span> anonymous_references;
  std::vector<Span> anonymous_targets;

  // These three are merged where they meet.
  /// Blocks whose line breaks carry meaning: headings, tables, HTML, definitions, data.
  std::vector<Span> fixed_blocks;
  /// Words that a program reads as names: labels, directives, template code.
  std::vector<Span> names;
  /// Words that a program reads as paths or URLs.
  std::vector<Span> addresses;

  /// Why the text could not be read whole, or empty.
  std::string_view damage;
};

/// The settings at the top of a Markdown page.
struct FrontMatter {
  Span data;       ///< The lines between its fences.
  size_t end = 0;  ///< Of the last fence.
  bool is_toml = false;
};
std::optional<FrontMatter> front_matter_of(std::string_view text);

/// The link that a URL makes, split at its query and fragment.
Link url_link(std::string_view text, Span url, Link::Quoting quoting);

/// Puts links in order, and drops those that are empty or overlap an earlier one.
void sort_links(std::vector<Link>& links);

/// Whether a directive documents something in code, as `autofunction` and `py:class` do. Its
/// argument is then a signature, and it makes an anchor.
bool describes_object(std::string_view directive);

/// The name of the HTML tag that `text` starts with, opening or closing, or empty.
std::string_view html_tag_name(std::string_view text);
/// False for the tags that stand within a line of text, such as `a` and `code`.
bool is_html_block_tag(std::string_view name);

}  // namespace rewright::syntax
