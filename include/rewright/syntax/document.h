#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/embedded.h"
#include "rewright/syntax/language.h"
#include "rewright/syntax/markup.h"
#include "rewright/syntax/scope.h"

namespace rewright::syntax {

struct Notebook;
struct Tokens;
struct Tree;

/// One comment, string or docstring of the file's own language. A string that interpolates code
/// is several regions, with the code between them.
struct Region {
  enum class Kind : uint8_t { line_comment, block_comment, docstring, string };
  /// Which piece it is of a string that interpolates code.
  enum class Piece : uint8_t { whole, first, middle, last };

  Span span;  ///< With its markers or quotes. A line comment ends before its LF.
  Span body;  ///< Without them.
  Kind kind = Kind::string;
  Piece piece = Piece::whole;

  bool is_comment() const { return kind == Kind::line_comment || kind == Kind::block_comment; }
};

/// A file as rules see it: decoded text (see DecodedText) that is lexed on first need.
/// It views `path` and `text`, and belongs to one thread.
class Document {
 public:
  /// Tells the language from the path and the shebang, on first need.
  Document(std::string_view path, std::string_view text);
  /// `language` may be null, for an unknown one.
  Document(std::string_view path, std::string_view text, const Language* language);
  ~Document();
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  std::string_view path() const { return path_; }
  std::string_view text() const { return text_; }
  const Language* language() const;
  Format format() const { return format_of(language()); }
  bool has(Features any_of) const { return has_feature(language(), any_of); }
  bool is_in(std::string_view language_name) const;

  /// In order, never overlapping. Cheaper than scopes(), as samples are not looked for.
  const std::vector<Region>& regions() const;
  /// In order, never overlapping.
  const std::vector<Sample>& samples() const;
  const ScopeMap& scopes() const;
  /// The structure of a page. In code: the titles, tables and directives of its docstrings, and
  /// Sphinx's roles wherever they stand.
  const Markup& markup() const;
  /// That of the comment, string or prose at `offset`. It is good until the next call.
  const Markup& markup_at(size_t offset) const;
  /// Empty for any other format.
  const Notebook& notebook() const;
  /// A notebook's cells, or a page's scripts, styles and front matter. Samples are not among them.
  const std::vector<Embedded>& embedded() const;
  /// Why a notebook or a page cannot be read, and so must not be edited; or empty.
  std::string_view damage() const;
  const Tokens& tokens() const;
  /// The same, with their operands and bindings marked.
  const Tokens& operands() const;
  /// Null when no grammar reads it. Parsing is slow: see Fragments for a part of a file.
  const Tree* tree() const;
  /// The comment or string that holds the byte at `offset`, or null.
  const Region* region_at(size_t offset) const;
  /// The sample that holds the byte at `offset`, or null.
  const Sample* sample_at(size_t offset) const;

 private:
  struct Analysis;
  Analysis& analysis() const;

  std::string_view path_;
  std::string_view text_;
  mutable const Language* language_ = nullptr;
  mutable bool language_known_ = false;
  mutable std::unique_ptr<Analysis> analysis_;
  mutable std::shared_ptr<Tokens> tokens_;
  mutable std::shared_ptr<const Tree> tree_;
};

}  // namespace rewright::syntax
