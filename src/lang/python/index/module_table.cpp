#include "lang/python/index/module_table.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "lang/python/index/dotted.h"
#include "rewright/text/path.h"

namespace rewright::lang::python::index {
namespace {

/// The root of names that start with the tree's own.
constexpr std::string_view above_the_tree = "..";

/// Between ranks. What any file reaches has one step.
constexpr size_t rank_step = 1 << 20;

size_t hash_of(std::string_view name) { return std::hash<std::string_view>()(name); }

bool is_package_file(std::string_view path) { return file_name(path).starts_with("__init__.py"); }

bool is_importable(std::string_view name) {
  return dotted::is_identifier(name) && !ModuleTable::is_keyword(name);
}

bool is_project_file(std::string_view path) {
  const auto is_named = [&](std::string_view name) {
    return path.ends_with(name) && file_name(path) == name;
  };
  return is_named("pyproject.toml") || is_named("setup.py") || is_named("setup.cfg");
}

}  // namespace

ModuleTable::ModuleTable(const std::vector<std::string>& files, std::string_view root_name,
                         const finder::MoveMap* moves)
    : root_name_(root_name) {
  std::deque<std::string> moved;
  std::vector<std::string_view> wanted;
  size_t bytes = 0;
  for (std::string_view path : files) {
    if (moves != nullptr && moves->find(path) != nullptr)
      path = moved.emplace_back(moves->destination_of(path));
    if (is_source(path) || is_project_file(path)) bytes += wanted.emplace_back(path).size();
  }
  paths_.reserve(bytes);
  entries_.reserve(wanted.size() * 3 / 2);
  by_stem_.resize(std::bit_ceil(wanted.size() * 3 + 2));
  for (std::string_view path : wanted) {
    path = {&*paths_.insert(paths_.end(), path.begin(), path.end()), path.size()};
    if (is_project_file(path)) projects_.emplace(parent_path(path));
    if (!is_source(path)) continue;
    Entry& entry = add(stem_of(path));
    entry.is_package |= is_package_file(path);
    if (entry.file.empty() || path.ends_with(".py")) entry.file = path;
  }
  by_last_name_ = std::vector<Namesakes>(std::bit_ceil(entries_.size()));
  for (uint32_t number = 1; number <= entries_.size(); ++number) {
    Entry& entry = entries_[number - 1];
    const size_t hash = hash_of(entry.stem.empty() ? root_name : file_name(entry.stem));
    entry.next_namesake =
        std::exchange(by_last_name_[hash & (by_last_name_.size() - 1)].first, number);
  }
}

size_t ModuleTable::slot_of(std::string_view stem) const {
  size_t slot = hash_of(stem) & (by_stem_.size() - 1);
  while (by_stem_[slot] != 0 && entries_[by_stem_[slot] - 1].stem != stem)
    slot = (slot + 1) & (by_stem_.size() - 1);
  return slot;
}

const ModuleTable::Entry* ModuleTable::entry_of(std::string_view stem) const {
  const uint32_t number = by_stem_[slot_of(stem)];
  return number != 0 ? &entries_[number - 1] : nullptr;
}

/// With the folders above it.
ModuleTable::Entry& ModuleTable::add(std::string_view stem) {
  if (entries_.size() * 2 >= by_stem_.size()) {
    by_stem_.assign(by_stem_.size() * 2, 0);
    for (uint32_t number = 1; number <= entries_.size(); ++number)
      by_stem_[slot_of(entries_[number - 1].stem)] = number;
  }
  uint32_t& slot = by_stem_[slot_of(stem)];
  if (slot != 0) return entries_[slot - 1];
  const size_t index = entries_.size();
  entries_.push_back({stem});
  slot = static_cast<uint32_t>(entries_.size());
  const std::string_view folder = parent_path(stem);
  const bool has_sibling = index > 0 && parent_path(entries_[index - 1].stem) == folder &&
                           !entries_[index - 1].stem.empty();
  if (!stem.empty() && !has_sibling) add(folder);
  return entries_[index];
}

const ModuleTable::Places* ModuleTable::places_of(std::string_view dotted) const {
  const Namesakes& namesakes =
      by_last_name_[hash_of(dotted::last(dotted)) & (by_last_name_.size() - 1)];
  if (namesakes.first == 0) return nullptr;
  std::call_once(namesakes.are_named, [&] {
    namesakes.by_name = std::make_unique<std::map<std::string, Places, std::less<>>>();
    std::vector<std::string_view> stems;
    for (uint32_t number = namesakes.first; number != 0;
         number = entries_[number - 1].next_namesake)
      stems.push_back(entries_[number - 1].stem);
    std::ranges::sort(stems);
    for (const std::string_view stem : stems) {
      for (Name& name : names_of(stem)) {
        Places& places = (*namesakes.by_name)[name.dotted];
        const Place& place =
            places.all.emplace_back(Place{std::move(name.root), std::string(stem)});
        if (!places.rival && can_be_found(place) && is_shared_root(place, name.dotted))
          (places.shared ? places.rival : places.shared) = places.all.size() - 1;
      }
    }
  });
  const auto found = namesakes.by_name->find(dotted);
  return found != namesakes.by_name->end() ? &found->second : nullptr;
}

bool ModuleTable::is_keyword(std::string_view word) {
  static const std::vector<std::string_view> keywords = split(
      "False None True and as assert async await break class continue def del elif else except "
      "finally for from global if import in is lambda nonlocal not or pass raise return try while "
      "with yield",
      ' ');
  return std::ranges::binary_search(keywords, word);
}

bool ModuleTable::is_source(std::string_view path) {
  const std::string_view suffix = extension(path);
  return suffix == ".py" || suffix == ".pyi";
}

bool ModuleTable::is_notebook(std::string_view path) { return extension(path) == ".ipynb"; }

std::string_view ModuleTable::stem_of(std::string_view path) {
  if (is_package_file(path)) return parent_path(path);
  return without_extension(path);
}

std::string_view ModuleTable::file_of(std::string_view stem) const {
  const Entry* entry = entry_of(stem);
  return entry != nullptr ? entry->file : std::string_view();
}

bool ModuleTable::is_package(std::string_view directory) const {
  const Entry* entry = entry_of(directory);
  return entry != nullptr && entry->is_package;
}

std::string ModuleTable::usual_root(std::string_view stem) const {
  std::string_view root;
  bool is_settled = false;
  for (std::string_view at = stem; !at.empty(); at = parent_path(at)) {
    const std::string_view name = file_name(at);
    const bool is_root = (name == "src" && at != stem && !is_below_package(at)) ||
                         (projects_.contains(at) && !is_package(at) && at != stem) ||
                         (!dotted::is_identifier(name) && at != stem);
    if (is_root) return std::string(is_settled ? root : at);
    if (is_package(at)) {
      root = parent_path(at);
      is_settled = true;
    }
  }
  const bool is_in_the_tree_package = is_package("") && dotted::is_identifier(root_name_);
  return std::string(root.empty() && is_in_the_tree_package ? above_the_tree : root);
}

std::vector<ModuleTable::Name> ModuleTable::names_of(std::string_view stem) const {
  std::vector<Name> names;
  std::string name;
  std::string_view at = stem;
  for (; !at.empty() && is_importable(file_name(at)); at = parent_path(at)) {
    name = dotted::join(file_name(at), name);
    // A stray `__init__.py` in these is common.
    const std::string_view root = parent_path(at);
    if (!is_package(root) || root.empty() || root == "src") {
      names.push_back({std::string(root), name});
    }
  }
  if (at.empty() && is_package("") && dotted::is_identifier(root_name_)) {
    names.push_back({std::string(above_the_tree), dotted::join(root_name_, name)});
  }
  std::ranges::reverse(names);
  const auto usual = std::ranges::find(names, usual_root(stem), &Name::root);
  if (usual != names.end()) std::rotate(names.begin(), usual, usual + 1);
  return names;
}

bool ModuleTable::can_be_found(const Place& place) const {
  return !file_of(place.stem).empty() || is_below_package(place.stem);
}

bool ModuleTable::is_below_package(std::string_view path) const {
  while (!(path = parent_path(path)).empty()) {
    if (is_package(path)) return true;
  }
  return false;
}

/// Whether any file of the tree can be expected to import from there.
bool ModuleTable::is_shared_root(const Place& place, std::string_view dotted) const {
  if (place.root == above_the_tree) return true;
  if (is_below_package(place.root)) return false;
  if (is_package(join_path(place.root, dotted::first(dotted)))) return true;
  return file_name(place.root) == "src" || (projects_.contains(place.root) && !is_package(""));
}

/// Higher is likelier, and 0 is out of reach.
size_t ModuleTable::rank(const Place& place, std::string_view dotted,
                         std::string_view importer) const {
  const std::string_view root = place.root;
  if (root == above_the_tree) return rank_step;
  const bool is_plain = !is_package(root) && !is_below_package(root);
  if (is_plain && root == parent_path(importer)) return 4 * rank_step;
  const bool is_shared = is_shared_root(place, dotted);
  const std::string_view project = file_name(root) == "src" ? parent_path(root) : root;
  const bool is_near = is_within(importer, project);
  if (is_shared && is_near && (project != root || projects_.contains(root))) {
    return 3 * rank_step + root.size();
  }
  const bool starts_package = is_package(join_path(root, dotted::first(dotted)));
  if (is_within(importer, root) && (is_plain || starts_package)) return 2 * rank_step + root.size();
  return is_shared ? rank_step : 0;
}

const std::string* ModuleTable::find(std::string_view dotted, std::string_view importer) const {
  const Places* found = places_of(dotted);
  if (found == nullptr) return nullptr;
  const std::vector<Place>& all = found->all;
  const Place* best = nullptr;
  size_t best_rank = 0;
  const auto consider = [&](const Place& place) {
    const size_t place_rank = can_be_found(place) ? rank(place, dotted, importer) : 0;
    if (place_rank <= best_rank) return;
    best = &place;
    best_rank = place_rank;
  };
  consider(all[found->shared.value_or(0)]);
  // Thousands may have one name. Only a root above the importer, or its `src`, can rank higher.
  if (all.size() == 1) return best != nullptr ? &best->stem : nullptr;
  std::string way(dotted);
  std::ranges::replace(way, '.', '/');
  std::string stem;
  for (std::string_view above = importer; !above.empty();) {
    above = parent_path(above);
    for (const std::string_view folder : {"", "src/"}) {
      stem.assign(above).append(above.empty() ? "" : "/").append(folder).append(way);
      if (!holds(stem)) continue;
      const auto place = std::ranges::lower_bound(all, stem, {}, &Place::stem);
      if (place != all.end() && place->stem == stem) consider(*place);
    }
  }
  return best != nullptr ? &best->stem : nullptr;
}

const std::string* ModuleTable::find_rival(std::string_view dotted,
                                           std::string_view importer) const {
  const Places* found = places_of(dotted);
  if (found == nullptr) return nullptr;
  const auto& [all, shared, rival] = *found;
  const bool is_tie = shared && rival && find(dotted, importer) == &all[*shared].stem &&
                      rank(all[*shared], dotted, importer) == rank_step;
  return is_tie ? &all[*rival].stem : nullptr;
}

std::vector<std::string> ModuleTable::find_all(std::string_view dotted) const {
  const Places* found = places_of(dotted);
  if (found == nullptr) return {};
  std::vector<std::string> shared;
  std::vector<std::string> all;
  for (const Place& place : found->all) {
    const bool is_module = !file_of(place.stem).empty();
    if (is_module && is_shared_root(place, dotted)) shared.push_back(place.stem);
    if (!is_below_package(place.root)) all.push_back(place.stem);
  }
  return shared.empty() ? all : shared;
}

}  // namespace rewright::lang::python::index
