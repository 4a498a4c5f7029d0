#include "lang/rust/crates.h"

#include <algorithm>
#include <utility>

#include "lang/moves/moved_tree.h"
#include "lang/rust/manifests.h"
#include "lang/rust/use_trees.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// The insides of the strings in `#[cfg_attr(unix, path = "...")]`, among a `mod`'s attributes.
std::vector<Span> conditional_paths(const syntax::Tokens& tokens, const Module& module) {
  std::vector<Span> paths;
  for (size_t at = tokens.index_at(module.declaration.begin);
       tokens.all[at].begin < module.visibility.begin; ++at) {
    if (tokens[at - 3] == "," && tokens[at] != "\"\"" && is_path_attribute(tokens, at))
      paths.push_back({tokens.all[at].begin + size_t{1}, tokens.all[at].end - size_t{1}});
  }
  return paths;
}

void add_condition(const syntax::Tokens& tokens, size_t cfg, Module& module) {
  module.has_cfg = true;
  if (tokens[cfg + 1] == "(" && tokens.end_of_group(cfg + 1) < tokens.all.size())
    module.conditions.emplace_back(
        Span{tokens.all[cfg + 1].begin, tokens.all[tokens.end_of_group(cfg + 1)].end}.of(
            tokens.text));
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
    if (tokens[first + 2] == "cfg") add_condition(tokens, first + 2, module);
    module.lends_macros |= tokens[first + 2] == "macro_use";
    if (tokens[first + 2] == "path" && tokens[first + 4].starts_with('"'))
      module.path_span = {begin_of(first + 4) + 1, tokens.all[first + 4].end - size_t{1}};
  }
  module.declaration = {begin_of(first), tokens.all[keyword + 2].end};
  return module;
}

/// Whether it may have a `mod name;`. It needs no tokens.
bool may_declare_file(std::string_view text) {
  return std::ranges::any_of(find_word(text, "mod"), [&](Span word) {
    const size_t next = skip_while(
        text, word.end, [](char c) { return is_space(c) || is_name_byte(c) || c == '#'; });
    return is_one_of(byte_at(text, next), ";/");
  });
}

bool has_restricted_items(std::string_view text) {
  return text.find("pub(super)") != text.npos || text.find("pub(in ") != text.npos;
}

/// A `#[path]` can make a file a module of itself.
bool lies_in(const Module& module, std::string_view file) {
  return module.file == file || (module.parent != nullptr && lies_in(*module.parent, file));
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

/// What the token at `at` says of the module that it stands in.
void note_trait(const syntax::Tokens& tokens, size_t at, bool is_in_block, Module& module) {
  const bool is_inner_attribute = tokens[at - 2] == "!";
  if (tokens[at] == "macro_use" && is_inner_attribute) module.lends_macros = true;
  if (is_in_block) return;
  if (tokens[at] == "crate" && tokens[at - 1] == "extern" && tokens[at + 2] == ";")
    module.uses.push_back({{std::string(tokens[at + 1])}, std::string(tokens[at + 1])});
  if (tokens[at] == "fn") module.functions.emplace(tokens[at + 1]);
  if (tokens[at] == "cfg" && tokens[at - 1] == "[" && is_inner_attribute)
    add_condition(tokens, at, module);
}

Use use_of(const Imported& item) {
  Use use{{}, item.name == "*" ? item.name : item.local, item.has_alias};
  const std::string path = item.module + ":" + (item.name == "*" ? "" : item.name);
  for (const std::string_view part : split(path, ':')) {
    if (!part.empty()) use.path.emplace_back(part);
  }
  return use;
}

}  // namespace

bool is_path_attribute(const syntax::Tokens& tokens, size_t at) {
  if (tokens[at - 2] != "path" || tokens[at - 1] != "=" || !tokens[at].starts_with('"'))
    return false;
  if (tokens[at - 3] == "[") return true;
  const size_t close = tokens[at + 1] == "," ? at + 2 : at + 1;
  return tokens[close] == ")" && tokens[size_t{tokens.all[close].partner} - 1] == "cfg_attr";
}

std::string folder_below(std::string_view file) {
  if (file_name(file) == "mod.rs") return std::string(parent_path(file));
  return std::string(without_extension(file));
}

struct Crates::Package {
  std::string name;
  std::string library;
  std::vector<std::string> roots;
  std::vector<std::string> named;

  explicit Package(const syntax::Document& manifest) {
    const std::string_view folder = parent_path(manifest.path());
    library = join_path(folder, "src/lib.rs");
    const std::vector<Setting> settings = settings_in(manifest);
    for (const Setting& setting : settings) {
      const std::string_view value = setting.value.of(manifest.text());
      if (setting.key == "name" &&
          (setting.table == "lib" || (setting.table == "package" && name.empty())))
        name = value;
      if (!setting.is_path() || !value.ends_with(".rs")) continue;
      named.push_back(resolve_path(folder, value));
      (setting.table == "lib" ? library : roots.emplace_back()) = named.back();
    }
    std::ranges::replace(name, '-', '_');
    for (const NamedTarget& target : targets_without_path(manifest, settings)) {
      for (const std::string& place : target.places) named.push_back(join_path(folder, place));
    }
  }
};

Crates::Crates(const finder::TreeView& tree) : tree_(tree) {
  std::map<std::string, Package> by_manifest;
  tree.search(match::Needles::every_file(), is_cargo_manifest,
              [&](const syntax::Document& manifest) {
                Package package(manifest);
                std::ranges::move(implied_roots_in(tree, parent_path(manifest.path())),
                                  std::back_inserter(package.roots));
                const std::lock_guard lock(mutex_);
                by_manifest.emplace(manifest.path(), std::move(package));
              });
  for (const auto& [path, package] : by_manifest) add_package(parent_path(path), package);
}

void Crates::add_package(std::string_view folder, const Package& found) {
  named_roots_.insert(found.named.begin(), found.named.end());
  std::vector<Module*>& package = packages_[std::string(folder)];
  if (Module* root = add_root(found.library, found.name)) {
    package.push_back(root);
    if (!found.name.empty()) libraries_.emplace(found.name, root);
  }
  for (const std::string& file : found.roots) {
    if (Module* root = add_root(file, "")) package.push_back(root);
  }
}

Module* Crates::add_root(const std::string& file, const std::string& name) const {
  if (by_file_.contains(file) || !PresentTree(tree_).is_file(file)) return nullptr;
  return by_file_[file] = &modules_.emplace_back(
             Module{.name = name, .file = file, .folder = std::string(parent_path(file))});
}

void Crates::descend(Module& root, const std::function<bool(const Module&)>& wanted) const {
  std::set<std::string_view> seen;
  for (std::vector<Module*> pending{&root}; !pending.empty();) {
    Module& module = *pending.back();
    pending.pop_back();
    // One file may be several modules. Its own paths are read as those of the first.
    if (!module.is_inline() && !seen.insert(module.file).second && by_file_[module.file] != &module)
      continue;
    read(module);
    for (const auto& [name, child] : module.children) {
      if (child->is_inline() || wanted(*child)) pending.push_back(child);
    }
  }
}

bool Crates::leads_on(const Module& module) const {
  if (module.is_read) return true;
  const auto [entry, is_new] = declares_files_.try_emplace(&module);
  bool& does = entry->second;
  if (is_new)
    tree_.read(module.file,
               [&](const syntax::Document& file) { does = may_declare_file(file.text()); });
  return does;
}

void Crates::read_towards(std::string_view path) const {
  const std::lock_guard lock(mutex_);
  const auto is_on_way = [&](const Module& module) {
    return module.file != path && (is_within(path, module.folder) || module.lends_macros);
  };
  const auto is_found = [&, is_there = PresentTree(tree_).is_file(path)] {
    return !is_there || by_file_.contains(path);
  };
  std::vector<Module*> roots;
  std::vector<std::string_view> folders;
  for (std::string_view above = path; !above.empty();) {
    folders.push_back(above = parent_path(above));
    if (const auto package = packages_.find(above); package != packages_.end())
      roots.insert(roots.end(), package->second.begin(), package->second.end());
  }
  for (Module* root : roots) {
    if (is_on_way(*root)) descend(*root, is_on_way);
  }
  // Other build systems keep these names.
  std::ranges::reverse(folders);
  for (const std::string_view folder : folders) {
    for (const char* name : {"lib.rs", "main.rs"}) {
      const std::string file = join_path(folder, name);
      if (!std::ranges::binary_search(tree_.files(), file)) continue;
      add_root(file, "");
      Module* root = by_file_.find(file)->second;
      if (root->parent != nullptr) continue;
      if (is_on_way(*root)) descend(*root, is_on_way);
      roots.push_back(root);
    }
  }
  // A `#[path]` may lead here from anywhere, but most often from nearby.
  for (auto near = folders.rbegin(); near != folders.rend() && !is_found(); ++near) {
    const auto is_worth_it = [&](const Module& module) {
      return !is_found() &&
             (is_on_way(module) || (is_within(module.file, *near) && leads_on(module)));
    };
    for (Module* root : roots) descend(*root, is_worth_it);
  }
}

void Crates::read(const Module& module) const {
  const std::lock_guard lock(mutex_);
  // It lies in `modules_`, which is ours to change.
  auto& own = const_cast<Module&>(module);
  if (own.is_inline() || std::exchange(own.is_read, true)) return;
  tree_.read(own.file, [&](const syntax::Document& file) { read_items(file, own); });
}

Module* Crates::add_child(Module module, Module& parent, const syntax::Document& file) const {
  const PresentTree files(tree_);
  module.parent = &parent;
  if (!module.is_inline() && module.path_span.empty()) {
    for (const Span path : conditional_paths(file.tokens(), module)) {
      Module twin = module;
      twin.path_span = path;
      twin.has_cfg = true;
      add_child(std::move(twin), parent, file);
    }
  }
  locate(module, file, files);
  if (!files.is_file(module.file) || (!module.is_inline() && lies_in(parent, module.file)))
    return nullptr;
  Module& added = modules_.emplace_back(std::move(module));
  parent.children.emplace(added.name, &added);
  if (!added.is_inline()) by_file_.emplace(added.file, &added);
  return &added;
}

void Crates::add_macro(const syntax::Tokens& tokens, size_t keyword, const Module& module) const {
  // An exported one is seen everywhere, but those that it calls are not.
  if (tokens[keyword - 2] != "macro_export")
    macros_.emplace(tokens[keyword + 2], MacroHome{&module, tokens.all[keyword].begin});
  if (keyword + 3 >= tokens.all.size()) return;
  for (size_t at = keyword + 3; at < tokens.end_of_group(keyword + 3); ++at) {
    if (tokens[at + 1] == "!") macro_calls_[std::string(tokens[keyword + 2])].emplace(tokens[at]);
  }
}

void Crates::read_items(const syntax::Document& file, Module& top) const {
  const syntax::Tokens& tokens = file.tokens();
  std::vector<Module*> inline_modules{&top};
  const auto scope_at = [&](size_t offset) {
    return *std::find_if(inline_modules.rbegin(), inline_modules.rend(), [&](const Module* each) {
      return each == &top || each->body.contains(offset);
    });
  };
  top.has_restricted_items = has_restricted_items(tokens.text);
  size_t block_end = 0;
  for (size_t at = 0; at + 2 < tokens.all.size(); ++at) {
    const char first = tokens.text[tokens.all[at].begin];
    if (at >= block_end && first == '{' && tokens[at - 2] != "mod")
      block_end = tokens.all[at].partner;
    if (!is_one_of(first, "fcm")) continue;
    if (is_among(tokens[at], "fn cfg crate macro_use"))
      note_trait(tokens, at, at < block_end, *scope_at(tokens.all[at].begin));
    if (tokens[at] == "macro_rules") add_macro(tokens, at, *scope_at(tokens.all[at].begin));
    const syntax::Token& after = tokens.all[at + 2];
    const bool is_inline = tokens[at + 2] == "{" && after.partner != syntax::Token::none;
    if (tokens[at] != "mod" || (!is_inline && tokens[at + 2] != ";")) continue;
    Module module = read_declaration(tokens, at);
    Module& parent = *scope_at(after.begin);
    module.is_in_block = at < block_end;
    module.has_restricted_items = is_inline && top.has_restricted_items;
    if (is_inline) module.body = {after.begin, tokens.all[after.partner].end};
    Module* added = add_child(std::move(module), parent, file);
    if (is_inline && added != nullptr) inline_modules.push_back(added);
  }
  const ImportContext alone;
  const UseTrees imports(file, alone);
  for (const Imported& item : imports.items()) {
    Use use = use_of(item);
    Module& owner = *scope_at(item.span.begin);
    const Span scope = imports.lines()[item.line].scope;
    if (scope.begin > owner.body.begin) use.block = scope;
    owner.uses.push_back(std::move(use));
  }
}

const Module& Crates::module_of(const syntax::Document& file) const {
  const std::string path(file.path());
  // Other threads need not wait for this.
  file.tokens();
  const std::lock_guard lock(mutex_);
  if (!by_file_.contains(path)) read_towards(path);
  const auto found = by_file_.find(path);
  Module& module = found != by_file_.end()
                       ? *found->second
                       : modules_.emplace_back(
                             Module{.file = path, .folder = folder_below(path), .is_stray = true});
  if (!std::exchange(module.is_read, true)) read_items(file, module);
  return module;
}

std::vector<MacroHome> Crates::homes_of_macro(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  std::vector<MacroHome> found;
  for (auto [entry, end] = macros_.equal_range(name); entry != end; ++entry)
    found.push_back(entry->second);
  return found;
}

std::vector<std::string> Crates::macros_run_by(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> names = {std::string(name)};
  for (size_t done = 0; done < names.size(); ++done) {
    const auto calls = macro_calls_.find(names[done]);
    if (calls == macro_calls_.end()) continue;
    for (const std::string& called : calls->second) {
      if (std::ranges::count(names, called) == 0) names.push_back(called);
    }
  }
  return names;
}

std::vector<const Module*> Crates::libraries_named(std::string_view name) const {
  std::vector<const Module*> found;
  for (auto [entry, end] = libraries_.equal_range(name); entry != end; ++entry)
    found.push_back(entry->second);
  return found;
}

const Module* Crates::nearest_library(std::string_view name, const Module& user) const {
  const std::vector<const Module*> all = libraries_named(name);
  const auto nearest = std::ranges::max_element(all, {}, [&](const Module* library) {
    return std::ranges::mismatch(user.file, library->file).in1 - user.file.begin();
  });
  return nearest != all.end() ? *nearest : nullptr;
}

const Module& Crates::module_at(const Module& top, size_t offset) {
  for (const auto& [name, child] : top.children) {
    if (child->body.contains(offset)) return module_at(*child, offset);
  }
  return top;
}

Crates::Step Crates::look_up(const Module& scope, std::string_view name, size_t place,
                             int depth) const {
  constexpr int deepest = 4;
  read(scope);
  const auto module_of_use = [&](const Use& use) -> const Module* {
    if (depth > deepest) return nullptr;
    const std::vector<Step> steps = resolve(scope, {use.path.begin(), use.path.end()},
                                            use.block.empty() ? SIZE_MAX : place, depth + 1);
    return steps.size() == use.path.size() ? steps.back().module : nullptr;
  };
  const Use* named = nullptr;
  const auto holds = [&](const Use& use) {
    // `use fmt::Debug` does not find its own `fmt` through itself.
    return !use.path.empty() && use.path[0] != name &&
           (use.block.empty() || use.block.contains(place));
  };
  for (const Use& use : scope.uses) {
    if (use.name == name && holds(use) &&
        (named == nullptr || use.block.begin > named->block.begin))
      named = &use;
  }
  const auto child = scope.children.find(name);
  if (child != scope.children.end() && (named == nullptr || named->block.empty()))
    return {child->second, true, true};
  if (named != nullptr) {
    const Module* module = module_of_use(*named);
    return {module, module != nullptr && !named->has_alias && module->name == name};
  }
  for (const Use& use : scope.uses) {
    // `pub use shop;` and `extern crate shop;`
    if (use.name == name && use.path.size() == 1 && use.path[0] == name)
      return {nearest_library(name, scope)};
    const Module* module = use.name == "*" && holds(use) ? module_of_use(use) : nullptr;
    const Step found = module != nullptr ? look_up(*module, name, SIZE_MAX, depth + 1) : Step();
    if (found.module != nullptr) return found;
  }
  return {};
}

std::vector<Crates::Step> Crates::resolve(const Module& from,
                                          const std::vector<std::string_view>& path, size_t place,
                                          int depth) const {
  std::vector<Step> steps;
  for (const std::string_view name : path) {
    const Module& scope = steps.empty() ? from : *steps.back().module;
    Step step;
    if (is_among(name, "crate $crate self")) {
      step.module = name == "self" ? &scope : &scope.root();
    } else if (name == "super") {
      step = {scope.parent, false, true};
    } else if (!is_upper(name[0]) &&
               !(depth > 0 && steps.empty() && is_among(name, "std core alloc"))) {
      step = look_up(scope, name, steps.empty() ? place : SIZE_MAX, depth);
    }
    if (step.module == nullptr && steps.empty()) step = {nearest_library(name, from)};
    if (step.module == nullptr) break;
    steps.push_back(step);
  }
  return steps;
}

}  // namespace rewright::lang::rust
