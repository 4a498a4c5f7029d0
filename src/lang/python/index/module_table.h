#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "rewright/finder/move_map.h"

namespace rewright::lang::python::index {

/// Which names Python's modules have in a tree. A module's *stem* is its path without the
/// extension, or for a package its directory.
class ModuleTable {
 public:
  struct Name {
    std::string root;  ///< The directory that has to be on the import path.
    std::string dotted;
  };

  /// With `moves`, of the files as they will lie afterwards.
  ModuleTable(const std::vector<std::string>& files, std::string_view root_name,
              const finder::MoveMap* moves = nullptr);

  /// Whether a word cannot be a name.
  static bool is_keyword(std::string_view word);
  static bool is_source(std::string_view path);
  static bool is_notebook(std::string_view path);
  static std::string_view stem_of(std::string_view path);

  /// The source, or else the stub. Empty for a directory without `__init__.py`.
  std::string_view file_of(std::string_view stem) const;
  /// Whether it is a module, or a directory with one below it.
  bool holds(std::string_view stem) const { return entry_of(stem) != nullptr; }
  bool is_package(std::string_view directory) const;

  /// The names that something at `stem` has or would have, the usual one first.
  std::vector<Name> names_of(std::string_view stem) const;
  /// The root that packages or a `src` directory give to `stem`, else the tree's.
  std::string usual_root(std::string_view stem) const;
  /// The stem that an absolute import in the file `importer` reaches, or null. Directories
  /// outside every package do not count, as several may share one name.
  const std::string* find(std::string_view dotted, std::string_view importer) const;
  /// Another stem that the import may reach as well, or null.
  const std::string* find_rival(std::string_view dotted, std::string_view importer) const;
  /// Every stem that a user may mean by `dotted`.
  std::vector<std::string> find_all(std::string_view dotted) const;

 private:
  struct Entry {
    std::string_view stem;
    std::string_view file;
    uint32_t next_namesake = 0;
    bool is_package = false;
  };

  struct Place {
    std::string root;
    std::string stem;
  };

  /// All that has one name.
  struct Places {
    std::vector<Place> all;        ///< By stem.
    std::optional<size_t> shared;  ///< The first that any file reaches.
    std::optional<size_t> rival;   ///< The second.
  };

  /// All whose last names hash alike. A run asks for few, so their names are worked out on need.
  struct Namesakes {
    uint32_t first = 0;
    mutable std::once_flag are_named;
    mutable std::unique_ptr<std::map<std::string, Places, std::less<>>> by_name;
  };

  size_t slot_of(std::string_view stem) const;
  const Entry* entry_of(std::string_view stem) const;
  Entry& add(std::string_view stem);
  const Places* places_of(std::string_view dotted) const;
  bool can_be_found(const Place& place) const;
  bool is_below_package(std::string_view path) const;
  bool is_shared_root(const Place& place, std::string_view dotted) const;
  size_t rank(const Place& place, std::string_view dotted, std::string_view importer) const;

  std::string root_name_;
  std::vector<char> paths_;  ///< One after the other. The tables view this.
  /// Tables name an entry by its index plus one. A large tree would spend long on a map's nodes.
  std::vector<Entry> entries_;
  std::vector<uint32_t> by_stem_;  ///< Open addressing.
  std::vector<Namesakes> by_last_name_;
  std::unordered_set<std::string_view> projects_ = {""};
};

}  // namespace rewright::lang::python::index
