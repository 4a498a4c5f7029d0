#include "lang/rust/rust.h"

#include <algorithm>

#include "lang/imports/bindings.h"
#include "lang/rust/moves.h"
#include "lang/rust/use_trees.h"
#include "rewright/lang/neighbours.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

constexpr BindingRules rules{
    .declarations =
        "function_item.name function_signature_item.name struct_item.name enum_item.name "
        "union_item.name trait_item.name type_item.name associated_type.name const_item.name "
        "static_item.name mod_item.name enum_variant.name macro_definition.name "
        "extern_crate_declaration let_declaration.pattern let_condition.pattern parameter.pattern "
        "for_expression.pattern closure_parameters type_parameters "
        "constrained_type_parameter.left",
    .patterns =
        "tuple_pattern slice_pattern mut_pattern ref_pattern reference_pattern field_pattern "
        "struct_pattern. tuple_struct_pattern.",
    .scopes =
        "block function_item function_signature_item closure_expression for_expression "
        "if_expression while_expression impl_item trait_item mod_item struct_item enum_item",
    .sequential = "let_declaration",
    .member_owners = "impl_item trait_item enum_item"};

/// A doc link such as [`Cart`], or a name that a format string or an attribute's string gives.
bool is_named_in_text(const syntax::Region& region, std::string_view before) {
  if (before.ends_with('`')) before.remove_suffix(1);
  if (before.empty()) return false;
  if (region.kind == syntax::Region::Kind::string) return is_one_of(before.back(), "{\":.<^>");
  return is_one_of(byte_at(before, 2), "/*!") &&
         (is_one_of(before.back(), "[@") || before.ends_with("](") || before.ends_with("]: "));
}

/// Where the files of a module's children lie.
std::string folder_of_children(std::string_view path) {
  if (is_among(file_name(path), "mod.rs lib.rs main.rs")) return std::string(parent_path(path));
  return std::string(without_extension(path));
}

class RustImports final : public UseTrees {
 public:
  using UseTrees::UseTrees;

  std::vector<Span> mentions(std::string_view name) const override {
    std::vector<Span> found = FileImports::mentions(name);
    std::erase_if(found, [&](Span word) { return token(token_at(word.begin) - 1) == "::"; });
    return found;
  }

  std::vector<Span> uses(const Imported& item) const override {
    std::vector<Span> found = words(item.local);
    std::erase_if(found, [&](Span word) {
      const size_t at = token_at(word.begin);
      if (token(at - 1) == "::") return !is_among(token(at - 2), "self super crate");
      return !is_seen_at(lines_[item.line], word.begin) || token(at - 1) == "fn";
    });
    std::ranges::copy(mentions_in_text(item.local, is_named_in_text), std::back_inserter(found));
    // Another `use` may start from this one.
    for (const Imported& other : items_) {
      const bool is_through_it =
          is_among(root_of(other), "self super crate")
              ? !find_word(other.module + " " + other.name, item.local).empty()
              : root_of(other) == item.local;
      if (is_through_it && other.line != item.line) found.push_back(other.span);
    }
    return found;
  }

  NameState state_of(const Imported& wanted, size_t place) const override {
    const auto holds_it = [&](Span keyword) {
      const size_t at = token_at(keyword.begin);
      return is_among(token(at + 3), "{ ( [") && span_of(at, end_of_group(at + 3)).contains(place);
    };
    if (std::ranges::none_of(words("macro_rules"), holds_it))
      return FileImports::state_of(wanted, place);
    return {.kind = NameState::Kind::taken,
            .reason = "a macro's names are looked up where it is used; write the whole path"};
  }

  bool may_drop(const Imported& item, const FileImports& before) const override {
    if (!FileImports::may_drop(item, before) ||
        static_cast<const RustImports&>(before).may_be_trait(item)) {
      return false;
    }
    if (context_.neighbours == nullptr || !declares_module_file()) return true;
    const std::string folder = folder_of_children(context_.path);
    const auto is_child = [&](const std::string& path) {
      return path != context_.path && is_within(path, folder);
    };
    return std::ranges::none_of(context_.neighbours->ask(".rs", item.local, note_borrower),
                                is_child);
  }

 private:
  /// Its mentions, and also those at the end of a path.
  std::vector<Span> words(std::string_view name) const {
    return FileImports::mentions(name);  // NOLINT(bugprone-parent-virtual-call)
  }

  bool declares_module_file() const {
    return std::ranges::any_of(words("mod"),
                               [&](Span word) { return token(token_at(word.begin) + 2) == ";"; });
  }

  /// A module may take what its parents import, as by `use super::*`.
  static void note_borrower(const syntax::Document& file, std::string_view name,
                            Neighbours::Answers& paths) {
    const ImportContext alone;
    const RustImports imports(file, alone);
    const bool looks_up = file.text().find("super") != std::string_view::npos ||
                          file.text().find("crate") != std::string_view::npos;
    bool is_borrowed = looks_up && !imports.words(name).empty();
    for (const Imported& item : imports.items()) {
      const bool is_relative = is_among(root_of(item), "super crate");
      if (is_relative && !find_word(item.module + " " + item.name, name).empty()) {
        paths.emplace(file.path());
      }
      is_borrowed &= item.local != name || imports.lines()[item.line].scope != imports.whole();
    }
    if (is_borrowed) paths.emplace(file.path());
  }

  /// A trait's methods need its import and do not name it. So a name in CamelCase stays, unless
  /// the standard library has it or one of its uses is no trait's, as `Cart::new` and `&Cart` are.
  bool may_be_trait(const Imported& item) const {
    if (!is_upper(item.name[0]) ||
        (item.name.size() > 2 && std::ranges::none_of(item.name, is_lower))) {
      return false;
    }
    if (is_among(root_of(item), "std core alloc"))
      return word_list("rust_traits").contains(item.name);
    return std::ranges::none_of(mentions(item.local), [&](Span word) {
      const size_t at = token_at(word.begin);
      if (token(at + 1) == "::")
        return token(at + 2) == "new" || is_upper(byte_at(token(at + 2), 0));
      return is_among(token(at - 1), "& mut -> for =") || token(at + 1) == "(" ||
             (token(at - 1) == ":" && token(at - 3) == "let");
    });
  }

  /// An inline module sees nothing of its parent's, but for what `use super::*` brings.
  bool is_seen_at(const ImportLine& line, size_t place) const override {
    if (!line.scope.contains(place)) return false;
    return std::ranges::all_of(modules_, [&](const InlineModule& inner) {
      const auto takes_all = [&](const Imported& item) {
        return item.name == "*" && is_among(item.module, "super crate") &&
               inner.body.contains(item.span) && lines_[item.line].scope.contains(place);
      };
      return !inner.body.contains(place) || inner.body.contains(line.scope) ||
             std::ranges::any_of(items_, takes_all);
    });
  }

  bool provides(const Imported& item, const Imported& wanted) const override {
    return item.is_same_as(wanted) ||
           (item.module == wanted.module &&
            (wanted.local.empty() ? item.name == wanted.name
                                  : item.name == "*" && !wanted.has_alias));
  }

  char namespace_at(size_t offset) const override {
    const size_t at = token_at(offset);
    if (token(at + 1) == "!" || token(at - 2) == "macro_rules") return '!';
    const bool is_module =
        (token(at + 1) == "::" && token(at + 2) != "<") || is_among(token(at - 1), "mod crate");
    return is_module || is_upper(byte_at(text_, offset)) ? ':' : 0;
  }

  const BindingRules* binding_rules() const override { return &rules; }
};

class Rust final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& document) const override { return document.is_in("rust"); }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& document,
                                            const ImportContext& context) const override {
    return std::make_unique<RustImports>(document, context);
  }

  std::vector<Imported> parse_imports(std::string_view statements) const override {
    return parse_as("rust", std::string(statements) + (trim(statements).ends_with(';') ? "" : ";"));
  }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    return follow_crate_moves(tree, work);
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const Rust rust;
  return rust;
}

}  // namespace rewright::lang::rust
