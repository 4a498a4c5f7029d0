#include "lang/javascript/specifiers.h"

#include <algorithm>
#include <cassert>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"

namespace rewright::lang::javascript {
namespace {

using finder::TreeView;
using syntax::Region;

constexpr std::string_view implied_extensions[] = {".ts",   ".tsx", ".d.ts",  ".js",  ".jsx",
                                                   ".mjs",  ".cjs", ".mts",   ".cts", ".json",
                                                   ".node", ".vue", ".svelte"};

/// TypeScript imports a source by the name of what it compiles to.
constexpr std::pair<std::string_view, std::string_view> compiled_from[] = {
    {".js", ".ts"},   {".js", ".tsx"},    {".js", ".d.ts"}, {".js", ".jsx"},   {".jsx", ".tsx"},
    {".mjs", ".mts"}, {".mjs", ".d.mts"}, {".cjs", ".cts"}, {".cjs", ".d.cts"}};

bool is_comment(const Region* region) {
  return region != nullptr && region->kind != Region::Kind::string;
}

/// Reads the code before a place backwards, past white space and comments.
class CodeBefore {
 public:
  CodeBefore(const syntax::Document& document, size_t offset)
      : document_(document), text_(document.text()), end_(offset) {}

  /// Passes `token` if it comes next. A word must be whole.
  bool take(std::string_view token) {
    while ((end_ = skip_back_while(text_, end_, is_space)) > 0) {
      const Region* region = document_.region_at(end_ - 1);
      if (!is_comment(region)) break;
      end_ = region->span.begin;
    }
    if (!text_.substr(0, end_).ends_with(token)) return false;
    const char before = byte_at(text_, end_ - token.size() - 1);
    if (is_alpha(token.front()) && (is_name_byte(before) || before == '$')) return false;
    end_ -= token.size();
    return true;
  }

  /// Whether what was taken last is some object's member.
  bool follows_object() { return !take("...") && take("."); }

 private:
  const syntax::Document& document_;
  std::string_view text_;
  size_t end_;
};

bool is_specifier(const syntax::Document& document, const Region& string) {
  CodeBefore code(document, string.span.begin);
  if (!code.take("(")) return code.take("from") || code.take("import");
  // In `require("./a" + b)` the string is only part of the specifier.
  const std::string_view text = document.text();
  const size_t next = skip_while(text, string.span.end, is_space);
  if (!is_one_of(byte_at(text, next), "),") && !is_comment(document.region_at(next))) return false;
  return (code.take("import") || code.take("require") || code.take("require.resolve")) &&
         !code.follows_object();
}

bool is_file(const TreeView& tree, const std::string& path) {
  const TreeView::Kind kind = tree.kind(path);
  return kind == TreeView::Kind::file || kind == TreeView::Kind::symlink;
}

bool is_file_less_extension(const TreeView& tree, const std::string& path) {
  return std::ranges::any_of(implied_extensions, [&](std::string_view suffix) {
    return is_file(tree, path + std::string(suffix));
  });
}

bool names_file(const TreeView& tree, const std::string& path) {
  const std::string_view written = extension(path);
  const auto is_source = [&](const auto& pair) {
    return written == pair.first &&
           is_file(tree, path.substr(0, path.size() - written.size()) + std::string(pair.second));
  };
  return is_file(tree, path) || std::ranges::any_of(compiled_from, is_source) ||
         is_file_less_extension(tree, path);
}

}  // namespace

std::vector<Span> specifiers_in(const syntax::Document& document) {
  std::vector<Span> specifiers;
  for (const Region& region : document.regions()) {
    if (region.kind != Region::Kind::string || region.piece != Region::Piece::whole) continue;
    if (is_specifier(document, region)) specifiers.push_back(region.body);
  }
  return specifiers;
}

bool is_relative(std::string_view specifier) {
  const std::string_view first = specifier.substr(0, specifier.find('/'));
  return first == "." || first == "..";
}

bool leads_to_file(const TreeView& tree, std::string_view importer, std::string_view specifier) {
  // A bundler takes a query, as in `./logo.svg?raw`.
  specifier = specifier.substr(0, specifier.find('?'));
  const std::string path = normalize_path(join_path(parent_path(importer), specifier));
  assert(!leaves_root(path));
  const bool names_folder =
      specifier.find_first_not_of('.', specifier.rfind('/') + 1) == std::string_view::npos;
  if (!names_folder && names_file(tree, path)) return true;
  return tree.kind(path) == TreeView::Kind::symlink ||
         is_file(tree, join_path(path, "package.json")) ||
         is_file_less_extension(tree, join_path(path, "index"));
}

}  // namespace rewright::lang::javascript
