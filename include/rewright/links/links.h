#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"

// Finds the places where a file names another. Nothing here knows which files exist.
namespace rewright::links {

/// A path that the file's own syntax marks as one.
struct Link {
  /// Who follows it, which decides where it starts from and what it may leave out.
  enum class Kind : uint8_t {
    url,             ///< A browser: Markdown, HTML, CSS, a reStructuredText hyperlink.
    sphinx_page,     ///< A toctree entry or `:doc:`.
    sphinx_glob,     ///< A pattern in a toctree with `:glob:`.
    sphinx_file,     ///< `include`, `image`, `:download:` and their like.
    mkdocs_page,     ///< A path below `docs_dir`.
    mkdocs_folder,   ///< `docs_dir` itself, or `custom_dir`.
    quoted_include,  ///< `#include "..."`
    angle_include,   ///< `#include <...>`
  };

  /// What surrounds it, which decides how it is escaped.
  enum class Quoting : uint8_t {
    verbatim,
    url,  ///< In HTML, CSS or reStructuredText.
    markdown,
    markdown_angles,
    yaml_plain,
    yaml_single,
    yaml_double,
  };

  Span path;  ///< Without its query or fragment.
  Kind kind = Kind::url;
  Quoting quoting = Quoting::verbatim;
};

/// In order, never overlapping. Those in samples and those to other sites are left out.
std::vector<Link> links_in(const syntax::Document& document);

/// The path that a link's text stands for.
std::string decode_link(std::string_view written, Link::Quoting quoting);
/// Writes `path` in the manner of the link that it replaces. Nothing when the syntax around the
/// link has no way to write it.
std::optional<std::string> encode_link(std::string_view path, std::string_view old_written,
                                       const Link& link);
/// Pieces of text of which any link that holds this file name holds one.
std::vector<std::string> spellings_of(std::string_view name);

bool is_mkdocs_config(std::string_view path);
/// The `docs_dir` that an MkDocs configuration sets.
std::optional<std::string> mkdocs_docs_dir(std::string_view config);

}  // namespace rewright::links
