#include "lang/rust/new_places.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lang/imports/list_edits.h"
#include "lang/rust/manifests.h"
#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// The language's row lacks the keywords that came with the 2018 edition.
bool is_module_name(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_name_byte) &&
         is_ascii(name) && !syntax::is_keyword(syntax::language_named("rust"), name) &&
         !is_among(name, "async await dyn try");
}

/// Another build may have something else of the name.
std::string check_twins(const Module& module) {
  for (auto [twin, end] = module.parent->children.equal_range(module.name); twin != end; ++twin) {
    if (twin->second->file != module.file)
      return fmt::format("{} has another module {}, for other builds; settle the two by hand",
                         module.parent->file, in_quotes(module.name));
  }
  const auto is_twin = [&](const Use& use) {
    return use.name == module.name && use.block.empty() &&
           std::ranges::count(use.path, module.name) < 2;
  };
  if (module.has_cfg && std::ranges::any_of(module.parent->uses, is_twin))
    return fmt::format("{} imports another {}, for other builds; settle the two by hand",
                       module.parent->file, in_quotes(module.name));
  return {};
}

/// By an attribute of the root, or the `[lints]` of its package or workspace.
bool demands_docs(const FileSystem& files, std::string_view root) {
  static const match::Regex lint(
      R"(\b(deny|forbid)\([^()]*\bmissing_docs\b|(?m)^missing[-_]docs\b.*\b(deny|forbid)\b)");
  const auto has_lint = [&](const std::string& file) {
    return lint.is_found_in(files.read(file).value_or(""));
  };
  bool does = has_lint(std::string(root));
  for (std::string_view folder = root; !does && !folder.empty();) {
    folder = parent_path(folder);
    does = has_lint(join_path(folder, "Cargo.toml"));
  }
  return does;
}

}  // namespace

NewPlaces::NewPlaces(const Crates& crates, const finder::MoveMap& moves,
                     const finder::TreeView& tree, finder::TreeWork& work)
    : crates_(crates),
      moves_(moves),
      files_(tree),
      new_files_(files_, moves),
      signatures_(crates, tree) {
  for (const std::string_view file : moved_files(tree, moves)) {
    moves_manifest_ |= is_cargo_manifest(file);
    if (!file.ends_with(".rs")) continue;
    crates.read_towards(file);
    crates.read_towards(moves.destination_of(file));
  }
  // This adds the children of what moves.
  for (size_t index = 0; index < crates.modules().size(); ++index) {
    const Module& module = crates.modules()[index];
    if (moves.find(module.file) != nullptr) crates.read(module);
  }
  for (const Module& module : crates.modules()) {
    if (module.is_inline()) continue;
    std::string problem = place(module, tree);
    if (!problem.empty())
      work.findings.push_back({module.file, std::move(problem), finder::Code::broken_import});
  }
  for (const Module& module : crates.modules()) {
    if (places_.contains(&module)) old_names_.insert(module.name);
    if (const Module* gate = changes_parent(module) ? pass_gates(module) : nullptr)
      work.findings.push_back(
          {module.file,
           fmt::format("it {} {}, which has a `#[cfg]`, and so is part of other builds; check it",
                       module.is_within(*gate) ? "leaves" : "enters", in_quotes(gate->name)),
           finder::Code::uncertain});
  }
  for (const auto& [module, place] : places_) {
    changed_.emplace(place.name, module);
    for (const Module* old = module->parent; old != nullptr; old = old->parent) {
      if (!is_within(*module, *old) && !left_.contains(old))
        left_.emplace(old, privacy_of(*old, crates, tree));
    }
  }
  add_new_files(work);
}

void NewPlaces::add_new_files(finder::TreeWork& work) const {
  std::set<std::string_view> new_files;
  for (const Module& module : created_) {
    if (!new_files.insert(module.file).second) continue;
    std::string text;
    if (module.is_exported && demands_docs(files_, module.root().file))
      text = fmt::format("//! The `{}` module.\n\n", module.name);
    for (const auto& [name, declaration] : arrivals_in(module)) text += declaration;
    work.created.push_back({module.file, text, module.root().file});
  }
}

std::string NewPlaces::folder_after(const Module& module) const {
  if (module.is_inline()) return join_path(folder_after(*module.parent), module.name);
  const std::string file = moves_.destination_of(module.file);
  return module.parent == nullptr || !module.path_span.empty() ? std::string(parent_path(file))
                                                               : folder_below(file);
}

const Module* NewPlaces::owner_of(const std::string& folder, const Module& newcomer) {
  const Module& root = newcomer.root();
  for (const std::deque<Module>* all : {&crates_.modules(), &std::as_const(created_)}) {
    for (const Module& module : *all) {
      if (&module.root() == &root && folder_after(module) == folder)
        return module.is_inline() ? nullptr : &module;
    }
  }
  // Another crate has a module there.
  if (new_files_.is_file(folder + ".rs") || new_files_.is_file(join_path(folder, "mod.rs")))
    return nullptr;
  if (!rewright::is_within(folder, folder_after(root)) || !is_module_name(file_name(folder)))
    return nullptr;
  // What arrives in a folder that is also moved would be in the way.
  const Module* parent = moves_.find(folder) == nullptr
                             ? owner_of(std::string(parent_path(folder)), newcomer)
                             : nullptr;
  if (parent == nullptr) return nullptr;
  Module& module = created_.emplace_back(
      Module{std::string(file_name(folder)), parent, join_path(folder, "mod.rs"), folder});
  module.is_public = true;
  module.is_exported = newcomer.is_exported;
  places_[&module] = {
      parent, module.name,
      fmt::format("{} mod {};\n", newcomer.is_exported ? "pub" : "pub(crate)", module.name)};
  return &module;
}

std::string NewPlaces::check_root(const Module& module, const std::string& file) const {
  if (crates_.is_named_root(module.file) || (file == module.file && !moves_manifest_)) return {};
  const std::string_view kind = target_at(files_, module.file);
  if (kind == "bin" && module.file.ends_with("src/main.rs") && !file.ends_with("src/main.rs") &&
      target_at(new_files_, file) == kind)
    return "the program will be named for this file, and no longer for its package; check its "
           "users";
  // Other build systems go by the file's name.
  const bool stays_found = !kind.empty() ? kind == target_at(new_files_, file)
                                         : file_name(file) == file_name(module.file) ||
                                               !is_among(file_name(module.file), "lib.rs main.rs");
  return stays_found ? "" : "Cargo will no longer find this crate's root; name it in Cargo.toml";
}

std::string NewPlaces::place(const Module& module, const finder::TreeView& tree) {
  const std::string file = moves_.destination_of(module.file);
  if (module.parent == nullptr) return check_root(module, file);
  if (file != module.file && !target_at(new_files_, file).empty() &&
      target_at(files_, module.file).empty())
    return "Cargo will take it for a crate of its own there; give it a folder and the name mod.rs";
  if (!module.path_span.empty()) return {};
  const std::string own = folder_below(file);
  const std::string folder(parent_path(own));
  const std::string name(file_name(own));
  const bool keeps_parent = folder == folder_after(*module.parent);
  if (keeps_parent && name == module.name && file.ends_with(".rs")) return {};
  if (file == module.file)
    return fmt::format("its parent module moves, and will look for it in {}; move it too",
                       folder_after(*module.parent));
  if (!file.ends_with(".rs") || !is_module_name(name))
    return fmt::format("{} cannot be a module; choose another name", in_quotes(file_name(file)));
  const Module* parent = keeps_parent ? module.parent : owner_of(folder, module);
  if (parent == nullptr || is_within(*parent, module))
    return "it leaves its crate, so its `mod` and the paths to it must be settled by hand";
  const auto rival = parent->children.find(name);
  if (rival != parent->children.end() && rival->second != &module &&
      (rival->second->is_inline() || moves_.find(rival->second->file) == nullptr))
    return fmt::format("{} has a module {} already", parent->file, in_quotes(name));
  Place& place = places_[&module] = {parent, name};
  if (std::string twin = check_twins(module); !twin.empty()) return twin;
  if (keeps_parent) return {};
  tree.read(module.parent->file, [&](const syntax::Document& document) {
    const std::string_view text = document.text();
    const size_t top = is_first_on_line(text, module.declaration.begin)
                           ? start_with_comments(document, module.declaration.begin)
                           : module.declaration.begin;
    // What was private to the old parent must still be seen from there.
    const bool is_seen =
        module.is_public || (module.visibility.empty() && module.parent->is_within(*parent));
    place.declaration =
        fmt::format("{}{}mod {};\n", trim_left(Span{top, module.visibility.begin}.of(text)),
                    is_seen ? module.visibility.of(text) : "pub(crate) ", name);
  });
  if (const Module* other = crate_that_gains(module, *parent))
    return fmt::format("the crate of {} has {} too, and will now compile it; check that it can",
                       other->file, parent->file);
  if (module.is_in_block) return "its `mod` leaves a block or a macro, which may have mattered";
  return place.declaration.find("macro_use") != std::string::npos
             ? "its macros are seen only after its `mod`, which goes elsewhere; check them"
             : "";
}

const Module* NewPlaces::crate_that_gains(const Module& module, const Module& parent) const {
  std::set<const Module*> having;
  for (const Module& twin : crates_.modules()) {
    if (twin.file == module.file) having.insert(&twin.root());
  }
  for (const Module& twin : crates_.modules()) {
    if (twin.file == parent.file && !having.contains(&twin.root())) return &twin.root();
  }
  return nullptr;
}

const Module* NewPlaces::pass_gates(const Module& module) {
  Names conditions(module.conditions.begin(), module.conditions.end());
  std::vector<std::string> lost;
  for (const Module* old = module.parent; old != nullptr; old = old->parent) {
    const bool is_left = !is_within(module, *old);
    // Each twin has a condition of its own.
    if (is_left && old->has_cfg &&
        (old->conditions.empty() || old->parent->children.count(old->name) > 1))
      return old;
    for (const std::string& condition : old->conditions) {
      if (conditions.insert(condition).second && is_left) lost.push_back(condition);
    }
  }
  const Module* narrower = nullptr;
  for (const Module* now = parent_of(module); now != nullptr; now = parent_of(*now)) {
    if (now->has_cfg && now->conditions.empty() && !module.is_within(*now)) narrower = now;
    // One that moves too takes the conditions of its old parents along.
    for (const Module* gate = now; gate != nullptr;
         gate = changes_parent(*now) ? gate->parent : nullptr) {
      for (const std::string& condition : gate->conditions) {
        std::erase(lost, condition);
        if (!conditions.contains(condition)) narrower = now;
      }
    }
  }
  std::string& declaration = places_[&module].declaration;
  for (const std::string& condition : declaration.empty() ? std::vector<std::string>() : lost)
    declaration.insert(declaration.rfind('\n', declaration.size() - 2) + 1,
                       fmt::format("#[cfg{}]\n", condition));
  return narrower;
}

std::optional<bool> NewPlaces::sees(const Module& user, MacroHome home, bool is_after) const {
  const auto parent = [&](const Module& module) {
    return is_after ? parent_of(module) : module.parent;
  };
  for (;; home = {home.module->parent, home.module->declaration.begin}) {
    for (const Module* inner = &user; inner != nullptr; inner = parent(*inner)) {
      if (parent(*inner) != home.module) continue;
      if (inner->parent == home.module && !inner->declaration.empty())
        return home.offset < inner->declaration.begin;
      const std::vector<const Module*> neighbours = neighbours_in(*home.module);
      const auto is_below = [&](const Module* each) {
        return home.offset <= each->declaration.begin;
      };
      return !neighbours.empty() && std::ranges::all_of(neighbours, is_below) ? std::optional(true)
                                                                              : std::nullopt;
    }
    if (!home.module->lends_macros || home.module->parent == nullptr) return false;
  }
}

bool NewPlaces::keeps_sight_of(MacroHome home, const Module& user) const {
  return sees(user, home, false) == sees(user, home, true);
}

std::vector<const Module*> NewPlaces::neighbours_in(const Module& module) const {
  std::vector<const Module*> found;
  const Module* lender = nullptr;
  for (const auto& [name, child] : module.children) {
    if (child->is_inline() || child->is_in_block || changes_parent(*child)) continue;
    if (!child->lends_macros) {
      found.push_back(child);
    } else if (lender == nullptr || lender->declaration.begin < child->declaration.begin) {
      lender = child;
    }
  }
  if (found.empty() && lender != nullptr) found.push_back(lender);
  return found;
}

const Module* NewPlaces::parent_of(const Module& module) const {
  const auto place = places_.find(&module);
  return place != places_.end() ? place->second.parent : module.parent;
}

const std::string& NewPlaces::name_of(const Module& module) const {
  const auto place = places_.find(&module);
  return place != places_.end() ? place->second.name : module.name;
}

bool NewPlaces::is_within(const Module& module, const Module& outer) const {
  return &module == &outer ||
         (parent_of(module) != nullptr && is_within(*parent_of(module), outer));
}

std::string NewPlaces::way_down(const Module& outer, const Module& module) const {
  return &module == &outer ? "" : way_down(outer, *parent_of(module)) + "::" + name_of(module);
}

const Module* NewPlaces::hidden_from(const Module& user, const Module& module) const {
  const Module* parent = parent_of(module);
  if (parent == nullptr) return nullptr;
  if (const Module* outer = hidden_from(user, *parent)) return outer;
  const bool is_open = &user.root() == &module.root() ? module.is_public || changes_parent(module)
                                                      : module.is_exported;
  return is_open || is_within(user, *parent) ? nullptr : &module;
}

const Privacy* NewPlaces::lost_to(const Module& user, const Module& module) const {
  const auto left = left_.find(&module);
  return left != left_.end() && user.is_within(module) && !is_within(user, module) ? &left->second
                                                                                   : nullptr;
}

std::vector<std::pair<std::string, std::string>> NewPlaces::arrivals_in(
    const Module& module) const {
  // Several crates may have the file, each as a module of its own. `pub` sorts last.
  std::map<std::string, std::string> arrivals;
  for (const auto& [child, place] : places_) {
    if (place.parent->file == module.file && !place.declaration.empty())
      arrivals[place.name] = std::max(arrivals[place.name], place.declaration);
  }
  return {arrivals.begin(), arrivals.end()};
}

}  // namespace rewright::lang::rust
