#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/syntax/document.h"
#include "rewright/text/edit.h"

namespace rewright::lang {

class Neighbours;
struct Binding;
struct BindingRules;

constexpr size_t no_list = SIZE_MAX;

/// One thing that a statement brings in.
struct Imported {
  enum class Form : uint8_t { plain, type_only, static_member };

  std::string module;
  std::string name;   ///< What it takes from the module: empty for the module itself, `*` for all.
  std::string local;  ///< The name that it binds, if it binds one.
  Form form = Form::plain;
  bool has_alias = false;
  Span span;
  size_t line = 0;
  size_t list = no_list;
  std::string attributes;  ///< What follows the module, as JavaScript's `with { type: "json" }`.

  bool is_same_as(const Imported& other) const {
    return module == other.module && name == other.name && local == other.local;
  }
};

/// A statement, or one entry of a Go block.
struct ImportLine {
  Span span;
  Span declaration;        ///< The whole statement.
  Span scope;              ///< Where it takes effect.
  bool is_anchor = true;   ///< Another import may stand beside it, or join it.
  bool is_kept = false;    ///< It is there for more than this file's uses, as a re-export is.
  bool is_certain = true;  ///< False when it only holds in some builds.
  size_t first_item = 0;
};

/// Names with commas between them, such as `{a, b}`. An element may be a list itself.
struct NameList {
  Span span;  ///< As an element of its parent.
  std::vector<Span> elements;
  size_t parent = no_list;
  size_t line = 0;
};

/// Where an import belongs among others.
struct ImportOrder {
  int rank = 0;  ///< Its kind of group, such as the standard library. Lower ranks come first.
  /// What it sorts by, in each of two usual styles. The second is also what makes two related.
  std::array<std::string, 2> keys;
};

/// What surrounds a piece of code.
struct ImportContext {
  Neighbours* neighbours = nullptr;  ///< Null when there is no tree.
  std::string_view path;             ///< Among the neighbours.
  std::vector<Span> written;         ///< What the rule wrote, in order.
  std::string_view outside;          ///< More text that sees its names, such as a Vue template.
  size_t start = 0;                  ///< No first import may go before this.
  std::vector<Imported> inherited;   ///< What a component's other script imports for both.
  bool is_classic_script = false;    ///< A page's script that is no module.
};

/// An import as one file must write it.
struct LocalImport {
  Imported item;
  std::string problem;  ///< Why the file cannot have it, or empty. It reads on from "and".
};

/// What the name of an import would mean at some place.
struct NameState {
  enum class Kind : uint8_t { free, imported, taken };

  Kind kind = Kind::free;
  std::optional<size_t> rival;  ///< The index of the import that has taken it, if one has.
  /// Why it is taken, where that is not another meaning. It reads on from "and".
  std::string_view reason;
};

/// The imports of one piece of code, and the edits that add or remove one. A language's subclass
/// fills the lists. What it leaves alone suits a language with braces and `//` comments.
class FileImports {
 public:
  /// Both outlive this.
  FileImports(const syntax::Document& document, const ImportContext& context);
  FileImports(const FileImports&) = delete;
  FileImports& operator=(const FileImports&) = delete;
  virtual ~FileImports();

  const std::vector<Imported>& items() const { return items_; }
  const std::vector<ImportLine>& lines() const { return lines_; }
  const std::vector<NameList>& lists() const { return lists_; }
  virtual ImportOrder order_of(const Imported& item) const = 0;

  /// The same module has another name in another folder, and a file may have its own name for it.
  virtual LocalImport localize(const Imported& wanted) const { return {wanted}; }
  /// Where `name` stands in code on its own, outside the imports. In order.
  virtual std::vector<Span> mentions(std::string_view name) const;
  /// All that needs an item, which may be a link in a comment.
  virtual std::vector<Span> uses(const Imported& item) const;
  /// Of the innermost declaration in this file that `name` would mean at `place`.
  std::optional<Span> declaration_scope(std::string_view name, size_t place) const;
  virtual NameState state_of(const Imported& wanted, size_t place) const;
  /// Whether nothing but uses() needs it. `before` is the code as it was with those uses.
  virtual bool may_drop(const Imported& item, const FileImports& before) const;
  /// Whether the language forbids this import where nothing uses it.
  virtual bool must_be_used(const Imported& /*wanted*/) const { return false; }

  virtual std::string spell(const Imported& wanted) const = 0;
  /// Makes `wanted` hold at `place`, in the file's own style.
  virtual EditSet add(const Imported& wanted, size_t place) const;
  virtual EditSet remove(const Imported& item) const;
  /// Puts `wanted` in the place of the file's only import. Empty when that will not do.
  EditSet exchange(const Imported& wanted, size_t place) const;
  /// What the language's own formatter would do to the imports after a change.
  virtual EditSet tidy() const { return {}; }

 protected:
  enum class Grouping : uint8_t {
    together,  ///< A new kind of import follows the others directly.
    apart,     ///< A blank line comes before it.
    sorted,    ///< The same, and any lines in a row must be sorted, whatever their kind.
  };

  virtual Grouping grouping() const { return Grouping::apart; }
  /// Adds it to a statement for the same module. Empty when none can take it.
  virtual EditSet join(const Imported& /*wanted*/, size_t /*place*/) const { return {}; }
  /// Where the code starts that a first import for `place` must come before.
  virtual size_t start_of_code(size_t place) const = 0;
  /// How many blank lines part the imports from the code at `offset`.
  virtual size_t gap_before(size_t /*offset*/) const { return 1; }
  /// The scope that a new import for `place` goes into.
  virtual Span home_of(size_t /*place*/) const { return whole(); }
  virtual bool is_seen_at(const ImportLine& line, size_t place) const;
  virtual bool provides(const Imported& item, const Imported& wanted) const;
  /// Null for a language whose imports bind no names.
  virtual const BindingRules* binding_rules() const { return nullptr; }
  /// Names of different kinds, such as a method and a type, do not hide each other.
  virtual char namespace_at(size_t /*offset*/) const { return 0; }

  Span whole() const { return {0, text_.size() + 1}; }
  std::string_view token(size_t index) const;
  Span span_of(size_t first_token, size_t last_token) const;
  /// The first token that ends after `offset`.
  size_t token_at(size_t offset) const;
  /// Where a token starts, or the size of the text.
  size_t offset_of(size_t index) const;
  bool is_word(size_t index) const;
  bool is_string(size_t index) const;
  /// The last token of the brackets that open here, or else this token.
  size_t end_of_group(size_t index) const;
  /// The stretches of tokens between the commas from `first` up to `end`, which is not in them.
  std::vector<Span> split_at_commas(size_t first, size_t end) const;

  /// Starts a line, which the items and lists that are added next belong to.
  ImportLine& add_line(Span span, Span scope);
  void add_item(Imported item);
  size_t add_list(Span span, size_t parent);

  bool can_stand_beside(const ImportLine& line, size_t place) const;
  const std::vector<Binding>& bindings_of(std::string_view name) const;
  /// Where `name` is a word of a comment or string that `counts`, given its text up to there.
  std::vector<Span> mentions_in_text(std::string_view name,
                                     bool (*counts)(const syntax::Region&,
                                                    std::string_view before)) const;
  /// A line of its own among `anchors`, which are indexes of lines.
  EditSet add_among(const std::vector<size_t>& anchors, const Imported& wanted,
                    const std::string& text) const;
  EditSet add_first(const std::string& statement, size_t place) const;

  const syntax::Document& document_;
  const ImportContext& context_;
  std::string_view text_;
  std::vector<ImportLine> lines_;
  std::vector<Imported> items_;
  std::vector<NameList> lists_;

 private:
  bool has_other_meaning(const Imported& wanted, size_t place) const;

  mutable std::map<std::string, std::vector<Binding>, std::less<>> bindings_;
};

/// What a name does at one place.
struct Binding {
  Span span;
  bool declares = false;
  Span scope;  ///< Where a declaration holds.
};

}  // namespace rewright::lang
