#include "lang/rust/crates.h"

#include <algorithm>

#include "lang/moves/moved_tree.h"
#include "lang/rust/manifests.h"
#include "lang/rust/use_trees.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// Cargo finds these without being told. `path` starts at the package's folder.
bool is_implied_root(std::string_view path) {
  constexpr std::string_view folders = "src/bin tests examples benches";
  return is_among(path, "src/main.rs build.rs") ||
         (path.ends_with(".rs") && is_among(parent_path(path), folders)) ||
         (file_name(path) == "main.rs" && is_among(parent_path(parent_path(path)), folders));
}

/// Fills in the spans of the `mod` at that token.
Module read_declaration(const syntax::Tokens& tokens, size_t keyword) {
  const auto begin_of = [&](size_t at) -> size_t { return tokens.all[at].begin; };
  Module module{.name = std::string(tokens[keyword + 1]),
                .name_span = tokens.all[keyword + 1].span()};
  size_t first = keyword;
  if (tokens[first - 1] == ")" && tokens[size_t{tokens.all[first - 1].partner} - 1] == "pub")
    first = tokens.all[first - 1].partner;
  if (tokens[first - 1] == "pub") --first;
  module.visibility = {begin_of(first), begin_of(keyword)};
  module.is_public = is_among(trim(module.visibility.of(tokens.text)), "pub pub(crate)");
  module.is_exported = trim(module.visibility.of(tokens.text)) == "pub";
  while (tokens[first - 1] == "]" && tokens[size_t{tokens.all[first - 1].partner} - 1] == "#") {
    first = tokens.all[first - 1].partner - 1;
    if (tokens[first + 2] == "path" && tokens[first + 4].starts_with('"'))
      module.path_span = {begin_of(first + 4) + 1, tokens.all[first + 4].end - size_t{1}};
  }
  module.declaration = {begin_of(first), tokens.all[keyword + 2].end};
  return module;
}

/// Fills in the file and the folder of a module that `file` declares.
void locate(Module& module, const syntax::Document& file, const FileSystem& files) {
  const Module& parent = *module.parent;
  module.folder = join_path(parent.folder, module.name);
  if (module.is_inline()) {
    module.file = file.path();
  } else if (!module.path_span.empty()) {
    module.file = resolve_path(parent.is_inline() ? parent.folder : parent_path(file.path()),
                               module.path_span.of(file.text()));
    module.folder = parent_path(module.file);
  } else {
    module.file = module.folder + (files.is_file(module.folder + ".rs") ? ".rs" : "/mod.rs");
  }
}

}  // namespace

std::string folder_below(std::string_view file) {
  if (file_name(file) == "mod.rs") return std::string(parent_path(file));
  return std::string(file.substr(0, file.size() - extension(file).size()));
}

Crates::Crates(const finder::TreeView& tree) {
  for (const std::string& file : tree.files()) {
    if (file_name(file) == "Cargo.toml")
      tree.read(file, [&](const syntax::Document& manifest) { add_package(tree, manifest); });
  }
  // Other build systems keep these names.
  for (const std::string& file : tree.files()) {
    if (is_among(file_name(file), "lib.rs main.rs")) add_root(tree, file, "");
  }
}

void Crates::add_package(const finder::TreeView& tree, const syntax::Document& manifest) {
  const std::string_view folder = parent_path(manifest.path());
  std::string name;
  std::string library = join_path(folder, "src/lib.rs");
  std::vector<std::string> roots;
  for (const Setting& setting : settings_in(manifest)) {
    const std::string_view value = setting.value.of(manifest.text());
    if (setting.key == "name" &&
        (setting.table == "lib" || (setting.table == "package" && name.empty())))
      name = value;
    if (!setting.is_path() || !value.ends_with(".rs")) continue;
    named_roots_.insert(resolve_path(folder, value));
    (setting.table == "lib" ? library : roots.emplace_back()) = resolve_path(folder, value);
  }
  std::ranges::replace(name, '-', '_');
  add_root(tree, library, name);
  for (const std::string& file :
       folder.empty() ? std::span(tree.files()) : tree.files_under(folder)) {
    if (file.ends_with(".rs") && is_implied_root(relative_path(file, folder)))
      roots.push_back(file);
  }
  for (const std::string& root : roots) add_root(tree, root, "");
}

void Crates::add_root(const finder::TreeView& tree, const std::string& file,
                      const std::string& name) {
  if (by_file_.contains(file) || !PresentTree(tree).is_file(file)) return;
  std::vector<Module*> unread{&modules_.emplace_back(
      Module{.name = name, .file = file, .folder = std::string(parent_path(file))})};
  if (!name.empty()) libraries_.emplace(name, unread[0]);
  // A file may be a module of several crates, but never of itself.
  std::set<std::string> seen;
  while (!unread.empty()) {
    Module& module = *unread.back();
    unread.pop_back();
    if (!seen.insert(module.file).second) continue;
    by_file_.emplace(module.file, &module);
    tree.read(module.file,
              [&](const syntax::Document& document) { read(tree, document, module, unread); });
  }
}

void Crates::read(const finder::TreeView& tree, const syntax::Document& file, Module& top,
                  std::vector<Module*>& unread) {
  const syntax::Tokens& tokens = file.tokens();
  const PresentTree files(tree);
  std::vector<Module*> inline_modules{&top};
  const auto scope_at = [&](size_t offset) {
    return *std::find_if(inline_modules.rbegin(), inline_modules.rend(), [&](const Module* each) {
      return each == &top || each->body.contains(offset);
    });
  };
  for (size_t at = 0; at + 2 < tokens.all.size(); ++at) {
    if (tokens[at] == "macro_rules" && tokens[at - 2] != "macro_export")
      macros_.emplace(tokens[at + 2], top.file);
    const syntax::Token& after = tokens.all[at + 2];
    const bool is_inline = tokens[at + 2] == "{" && after.partner != syntax::Token::none;
    if (tokens[at] != "mod" || (!is_inline && tokens[at + 2] != ";")) continue;
    Module module = read_declaration(tokens, at);
    Module& parent = *scope_at(after.begin);
    module.parent = &parent;
    if (is_inline) module.body = {after.begin, tokens.all[after.partner].end};
    locate(module, file, files);
    if (!files.is_file(module.file)) continue;
    Module& added = modules_.emplace_back(std::move(module));
    parent.children.emplace(added.name, &added);
    (is_inline ? inline_modules : unread).push_back(&added);
  }
  const ImportContext alone;
  const UseTrees imports(file, alone);
  for (const Imported& item : imports.items()) {
    Use use{{}, item.name == "*" ? item.name : item.local, item.has_alias};
    const std::string path = item.module + ":" + (item.name == "*" ? "" : item.name);
    for (const std::string_view part : split(path, ':')) {
      if (!part.empty()) use.path.emplace_back(part);
    }
    scope_at(item.span.begin)->uses.push_back(std::move(use));
  }
}

const Module* Crates::module_of(std::string_view file) const {
  const auto found = by_file_.find(file);
  return found != by_file_.end() ? found->second : nullptr;
}

const Module& Crates::module_at(const Module& top, size_t offset) {
  for (const auto& [name, child] : top.children) {
    if (child->body.contains(offset)) return module_at(*child, offset);
  }
  return top;
}

Crates::Step Crates::look_up(const Module& scope, std::string_view name, int depth) const {
  constexpr int deepest = 4;
  if (const auto child = scope.children.find(name); child != scope.children.end())
    return {child->second, true, true};
  if (depth > deepest) return {};
  for (const std::string_view wanted : {name, std::string_view("*")}) {
    for (const Use& use : scope.uses) {
      // `use fmt::Debug` does not find its own `fmt` through itself.
      if (use.name != wanted || use.path.empty() || use.path[0] == name) continue;
      const std::vector<Step> steps = resolve(scope, {use.path.begin(), use.path.end()}, depth + 1);
      if (steps.size() != use.path.size()) {
        if (wanted == name) return {};
        continue;
      }
      if (wanted == name)
        return {steps.back().module, !use.has_alias && steps.back().module->name == name};
      const Step found = look_up(*steps.back().module, name, depth + 1);
      if (found.module != nullptr) return found;
    }
  }
  return {};
}

std::vector<Crates::Step> Crates::resolve(const Module& from,
                                          const std::vector<std::string_view>& path,
                                          int depth) const {
  std::vector<Step> steps;
  for (const std::string_view name : path) {
    const Module& scope = steps.empty() ? from : *steps.back().module;
    Step step;
    if (name == "crate" || name == "self") {
      step.module = name == "self" ? &scope : &scope.root();
    } else if (name == "super") {
      step = {scope.parent, false, true};
    } else if (!is_upper(name[0]) &&
               !(depth > 0 && steps.empty() && is_among(name, "std core alloc"))) {
      step = look_up(scope, name, depth);
    }
    const auto library = libraries_.find(name);
    if (step.module == nullptr && steps.empty() && library != libraries_.end())
      step = {library->second};
    if (step.module == nullptr) break;
    steps.push_back(step);
  }
  return steps;
}

}  // namespace rewright::lang::rust
