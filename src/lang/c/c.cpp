#include "lang/c/c.h"

#include <algorithm>

#include "lang/c/moves.h"
#include "lang/moves/moved_tree.h"
#include "rewright/lang/neighbours.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::c {
namespace {

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.find('.'));
}

/// An include binds no name that can be seen from here, so none is ever taken or dropped.
class Includes final : public FileImports {
 public:
  Includes(const syntax::Document& document, const ImportContext& context)
      : FileImports(document, context) {
    for (const size_t offset : document.tokens().directives) read_directive(token_at(offset));
    while (!branches_.empty()) close_branch(text_.size());
  }

  /// A header does not include itself.
  NameState state_of(const Imported& wanted, size_t place) const override {
    const std::string tail = "/" + std::string(path_of(wanted));
    const bool is_own = (wanted.module[0] == '"' || tail.rfind('/') > 0) &&
                        ("/" + std::string(context_.path)).ends_with(tail);
    return is_own ? NameState{NameState::Kind::imported} : FileImports::state_of(wanted, place);
  }

 private:
  /// What follows one `#if`, `#elif` or `#else`.
  struct Branch {
    size_t begin = 0;
    size_t first_line = 0;
    bool is_guard = false;
  };

  size_t end_of_directive(size_t hash) const {
    const std::vector<syntax::Token>& all = document_.tokens().all;
    size_t end = hash + 1;
    while (end < all.size() && !all[end].starts_line) ++end;
    return end;
  }

  void read_directive(size_t hash) {
    const size_t end = end_of_directive(hash);
    const std::string_view word = end > hash + 1 ? token(hash + 1) : "";
    has_code_ |= hash != next_token_;
    next_token_ = end;
    const bool opens_guard = hash == prologue_end_ && is_guard(hash, end);
    if (is_among(word, "elif elifdef elifndef else endif") && !branches_.empty()) {
      is_past_prologue_ |= branches_.back().is_guard;
      close_branch(offset_of(hash));
    }
    if (is_among(word, "if ifdef ifndef elif elifdef elifndef else")) {
      branches_.push_back({offset_of(hash), lines_.size(), opens_guard});
    }
    if (is_among(word, "include import") && end > hash + 2) read_include(hash, end);
    follow_prologue(word, end, opens_guard || follows_guard_ || sets_up(hash, end));
    follows_guard_ = opens_guard;
  }

  /// Whether it may choose what the headers after it declare, as `#define _GNU_SOURCE` does.
  bool sets_up(size_t hash, size_t end) const {
    const std::string_view word = token(hash + 1);
    if (word == "include" && !items_.empty() && items_.back().span == span_of(hash, end - 1)) {
      return word_list("first_headers").contains(file_name(path_of(items_.back())));
    }
    return word == "pragma" || (is_among(word, "define undef") && token(hash + 2).starts_with('_'));
  }

  /// The prologue also takes each `#if` that holds nothing but what sets up.
  void follow_prologue(std::string_view word, size_t end, bool is_part) {
    is_past_prologue_ |=
        has_code_ || (!is_part && !is_among(word, "if ifdef ifndef elif else endif"));
    const bool ends_part = is_part || word == "endif";
    if (!is_past_prologue_ && ends_part && std::ranges::all_of(branches_, &Branch::is_guard)) {
      prologue_end_ = end;
    }
  }

  /// `#ifndef X` and `#define X`, or the same with `#if !defined(X)`.
  bool is_guard(size_t hash, size_t end) const {
    if (token(end) != "#" || token(end + 1) != "define" || !branches_.empty()) return false;
    const std::string_view name = token(token(end - 1) == ")" ? end - 2 : end - 1);
    // `#ifndef X`, `#define X` and `#endif` only give X a default.
    return (token(hash + 1) == "ifndef" || token(hash + 2) == "!") && token(end + 2) == name &&
           token(end_of_directive(end) + 1) != "endif";
  }

  void read_include(size_t hash, size_t end) {
    const std::string_view header = span_of(hash + 2, end - 1).of(text_);
    const bool is_named = header.size() > 2 && ((header[0] == '<' && header.back() == '>') ||
                                                (is_string(hash + 2) && end == hash + 3));
    if (!is_named) return;
    ImportLine& line = add_line(span_of(hash, end - 1), whole());
    line.is_anchor = !has_code_ && std::ranges::all_of(branches_, &Branch::is_guard);
    add_item({.module = std::string(header), .span = line.span});
  }

  void close_branch(size_t end) {
    const Branch branch = branches_.back();
    branches_.pop_back();
    for (size_t index = branch.first_line; index < lines_.size() && !branch.is_guard; ++index) {
      if (lines_[index].scope == whole()) lines_[index].scope = {branch.begin, end};
    }
  }

  bool is_seen_at(const ImportLine& line, size_t place) const override {
    return line.scope.contains(place) && (line.span.begin <= place || line.is_anchor);
  }

  bool provides(const Imported& item, const Imported& wanted) const override {
    if (path_of(item) != path_of(wanted)) return false;
    // `"time.h"` is not `<time.h>` where the folder has a header of that name.
    return item.module == wanted.module || context_.neighbours == nullptr ||
           !PresentTree(context_.neighbours->tree())
                .is_file(resolve_path(parent_path(context_.path), path_of(item)));
  }

  static std::string_view path_of(const Imported& item) {
    return std::string_view(item.module).substr(1, item.module.size() - 2);
  }

  std::string spell(const Imported& wanted) const override { return "#include " + wanted.module; }

  ImportOrder order_of(const Imported& item) const override {
    const std::string_view path = path_of(item);
    const bool is_quoted = item.module[0] == '"';
    const bool stays_first =
        &item == items_.data() && ((is_quoted && stem_of(path) == stem_of(context_.path)) ||
                                   word_list("first_headers").contains(file_name(path)));
    const int kind = is_quoted ? 3 : is_one_of('.', path) ? 1 : 2;
    return {stays_first ? 0 : kind, {std::string(path), ascii_lowercase(path)}};
  }

  size_t start_of_code(size_t place) const override {
    const size_t code = offset_of(prologue_end_);
    return place < code ? offset_of(0) : code;
  }

  std::vector<Branch> branches_;
  size_t prologue_end_ = 0;  ///< The token after the guard and what sets the file up.
  size_t next_token_ = 0;
  bool has_code_ = false;
  bool is_past_prologue_ = false;
  bool follows_guard_ = false;
};

class C final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& document) const override {
    return document.is_in("c") || document.is_in("cpp") || document.is_in("cuda") ||
           document.is_in("objective-c");
  }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                            const ImportContext& context) const override {
    return std::make_unique<Includes>(document, context);
  }

  std::vector<Imported> parse_imports(std::string_view statements) const override {
    return parse_as("c", statements);
  }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    return follow_header_moves(tree, work);
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const C c;
  return c;
}

}  // namespace rewright::lang::c
