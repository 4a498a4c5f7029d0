#include "lang/java/source.h"

#include <algorithm>

#include "rewright/syntax/tokens.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::java {
namespace {

/// The token of the last part of the dotted name that starts at `at`.
size_t last_part_of(const syntax::Tokens& tokens, size_t at) {
  while (tokens[at + 1] == ".") at += 2;
  return at;
}

void add_base(const syntax::Tokens& tokens, size_t at, std::string_view declared, Bases& bases) {
  if (tokens[at] == "extends") {
    for (const std::string_view heir : {declared, tokens[at - 1]})
      bases.emplace(heir, tokens[last_part_of(tokens, at + 1)]);
  } else if (tokens[at] == "new") {
    const size_t name = last_part_of(tokens, at + 1);
    if (tokens[name + 1] == "(" && tokens[size_t{tokens.all[name + 1].partner} + 1] == "{")
      bases.emplace("", tokens[name]);
  }
}

/// The code outside all braces, which is enough for the package and the types at the top. It is far
/// quicker to get than tokens.
std::string top_level_of(const syntax::Document& file) {
  const std::string_view text = file.text();
  std::string top;
  size_t depth = 0;
  size_t at = 0;
  const auto take_until = [&](size_t end) {
    for (; at < end; ++at) {
      if (text[at] == '}' && depth > 0) --depth;
      if (depth == 0) top += text[at];
      if (text[at] == '{') ++depth;
    }
    if (depth == 0) top += ' ';
  };
  for (const syntax::Region& region : file.regions()) {
    take_until(region.span.begin);
    at = region.span.end;
  }
  take_until(text.size());
  return top;
}

/// A variable, a method or an enum's constant may be called as a class is. Tokens mostly tell.
bool is_no_type(const syntax::Document& file, Span name) {
  const syntax::Tokens& tokens = file.tokens();
  const size_t at = tokens.index_at(name.begin);
  const std::string_view next = tokens[at + 1];
  if (is_among(next, ". ::") || is_among(tokens[at - 1], "new @ extends implements throws") ||
      (is_name_byte(byte_at(next, 0)) && next != "instanceof") ||
      (tokens[at - 1] == "<" && next.starts_with('>')) || file.tree() == nullptr)
    return false;
  const syntax::Tree& tree = *file.tree();
  const syntax::NodeId node = tree.covering(name);
  if (tree.kind_name(node) != "identifier") return false;
  const std::string_view parent = tree.kind_name(tree[node].parent);
  return !parent.ends_with("_directive") &&
         !is_among(parent,
                   "class_declaration interface_declaration enum_declaration record_declaration "
                   "annotation_type_declaration constructor_declaration record_pattern "
                   "compact_constructor_declaration") &&
         tree[tree[node].parent].kind != syntax::error_kind;
}

}  // namespace

Outline::Outline(const syntax::Document& file) {
  const syntax::Tokens& tokens = file.tokens();
  size_t depth = 0;
  bool is_public = false;
  std::string_view declared;
  for (size_t at = 0; at + 1 < tokens.all.size(); ++at) {
    const std::string_view token = tokens[at];
    if (token == "{") ++depth;
    if (token == "}" && depth > 0) --depth;
    is_public = token == "public" || (is_public && token != ";" && token != "}");
    if (token == "package" && depth == 0) {
      package_span.begin = tokens.all[at + 1].begin;
      while (at + 1 < tokens.all.size() && tokens[at + 1] != ";") package += tokens[++at];
      package_span.end = std::max<size_t>(package_span.begin, tokens.all[at].end);
    }
    add_base(tokens, at, declared, bases);
    const bool declares = is_among(token, "class interface enum") ||
                          (token == "record" && is_among(tokens[at + 2], "( <"));
    if (!declares || tokens[at - 1] == "." || !is_dotted_name(tokens[at + 1])) continue;
    declared = tokens[at + 1];
    if (depth == 0) {
      types.push_back({package, std::string(tokens[at + 1]), std::string(file.path()), is_public});
    } else {
      inner_types.emplace(tokens[at + 1]);
    }
  }
}

Packages::Packages(const finder::TreeView& tree) : tree_(tree) {
  for (const std::string& file : tree.files()) {
    if (file.ends_with(".java")) files_[parent_path(file)].emplace_back(file);
  }
}

const Packages::Types& Packages::types_in(const std::string& package) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = types_.try_emplace(package);
  Types& types = entry->second;
  if (!is_new) return types;
  const std::string end = "/" + folder_for(package);
  for (const auto& [folder, files] : files_) {
    if (!package.empty() && !folder.ends_with(end) && folder != end.substr(1)) continue;
    for (const std::string_view file : files) {
      bool is_member = false;
      tree_.read(file, [&](const syntax::Document& document) {
        const std::string top = top_level_of(document);
        const Outline outline(syntax::Document(file, top, document.language()));
        is_member = outline.package == package;
        for (const Type& type : outline.types) {
          if (!is_member) break;
          const auto [first, is_first] = types.emplace(type.name, type);
          if (!is_first && !package.empty()) first->second.twins.push_back(type.file);
        }
      });
      // Any folder may hold the unnamed package, and one file tells.
      if (package.empty() && !is_member) break;
    }
  }
  return types;
}

Source::Source(const syntax::Document& file, const Packages& all)
    : document(file), packages(all), outline(file), editor(file), variables(file) {}

const Imported* Source::import_of(std::string_view name) const {
  const std::vector<Imported>& items = editor.imports().items();
  const auto found = std::ranges::find(items, name, &Imported::local);
  return found != items.end() ? &*found : nullptr;
}

bool Source::has_star_import(std::string_view module) const {
  return editor.find(module, "") != nullptr;
}

bool Source::sees(const Type& type) const {
  return !outline.inner_types.contains(type.name) && sees_at_top(type);
}

bool Source::sees_at_top(const Type& type) const {
  if (const Imported* item = import_of(type.name)) return item->module == type.package;
  return outline.package == type.package ||
         (has_star_import(type.package) && !packages.types_in(outline.package).contains(type.name));
}

std::vector<Span> Source::uses_of(const std::string& name) const {
  std::vector<Span> uses = editor.imports().uses({.local = name});
  std::erase_if(uses, [&](Span use) {
    return outline.package_span.contains(use) ||
           is_one_of(byte_at(document.text(), use.begin - 1), ".#$");
  });
  const auto is_code = [&](Span use) { return document.region_at(use.begin) == nullptr; };
  // In `Kind.length()`, a variable of that name hides the class.
  const auto is_hidden = [&](Span use) {
    return byte_at(document.text(), use.end) == '.' && variables.type_at(use).has_value();
  };
  if (std::erase_if(uses, [&](Span use) { return is_code(use) && is_no_type(document, use); }) > 0)
    std::erase_if(uses, [&](Span use) { return is_code(use) && is_hidden(use); });
  std::ranges::sort(uses, {}, &Span::begin);
  return uses;
}

bool is_source(const syntax::Document& document) {
  return document.path().ends_with(".java") && document.is_in("java");
}

bool is_dotted_name(std::string_view name) {
  return std::ranges::all_of(split(name, '.'), [](std::string_view part) {
    const auto is_letter = [](char c) { return is_name_byte(c) || c == '$'; };
    return !part.empty() && !is_digit(part[0]) && std::ranges::all_of(part, is_letter) &&
           !syntax::is_keyword(syntax::language_named("java"), part);
  });
}

std::string folder_for(std::string_view package) { return join(split(package, '.'), "/"); }

std::string_view below_source_set(std::string_view path, std::string_view kind) {
  for (std::string_view folder = path; !(folder = parent_path(folder)).empty();) {
    if (file_name(folder) == kind && file_name(parent_path(parent_path(folder))) == "src")
      return path.substr(folder.size() + 1);
  }
  return {};
}

std::vector<Span> find_qualified(std::string_view text, std::string_view name) {
  std::vector<Span> found = find_word(text, name);
  std::erase_if(found, [&](Span span) { return is_one_of(byte_at(text, span.begin - 1), "./"); });
  return found;
}

}  // namespace rewright::lang::java
