#include "lang/javascript/moved_project.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/javascript/manifests.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/specifiers.h"
#include "rewright/syntax/embedded.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using finder::Code;

class ManifestMender {
 public:
  ManifestMender(const MovedProject& project, const std::string& path, Repairs& repairs)
      : project_(project), moves_(project.moves), path_(path), repairs_(repairs) {}

  void mend(const JsonString& string) {
    if (string.key(0) == "scripts") check_command(string);
    const ManifestPath kind = path_in_manifest(path_, string);
    std::string_view value = string.value;
    const size_t lead = kind == ManifestPath::dependency ? 5 : value.starts_with('!') ? 1 : 0;
    value.remove_prefix(std::min(lead, value.size()));
    // npm's `files` are patterns as in .gitignore, where `/` is the package's folder.
    const bool is_anchored =
        string.key(0) == "files" && !is_compiler_config(path_) && value.starts_with('/');
    if (is_anchored) value.remove_prefix(1);
    if (kind == ManifestPath::none || value.empty() || value.starts_with('/') ||
        value.starts_with('$')) {
      return;
    }
    const std::optional<std::string> base =
        kind == ManifestPath::aliased ? project_.before.config_at(path_).base_url : std::nullopt;
    const std::string old_start = base.value_or(std::string(parent_path(path_)));
    const std::string new_start = base ? moves_.destination_of(*base)
                                       : std::string(parent_path(moves_.destination_of(path_)));
    const std::string_view literal = literal_part(value);
    const std::string old_place = resolve_path(old_start, literal);
    const bool is_module =
        (kind == ManifestPath::module || kind == ManifestPath::aliased) && literal == value;
    if (is_module && is_built_from_moved(string, old_place)) return;
    const std::string new_place = is_module
                                      ? module_after(old_place, resolve_path(new_start, value))
                                      : moves_.destination_of(old_place);
    if (new_place == resolve_path(new_start, literal))
      return repairs_.intact.push_back(string.span);
    if (!is_compiler_config(path_) && kind != ManifestPath::dependency &&
        string.key(0) != "workspaces" && !is_within(new_place, new_start)) {
      return repairs_.report(string.span,
                             fmt::format("{} cannot follow {} to {}, which is outside this package",
                                         in_quotes(value), old_place, new_place));
    }
    const bool has_dot = value.starts_with("./") || string.key(0) == "extends" ||
                         (kind == ManifestPath::aliased && !base);
    std::string way = relative_path(new_place, new_start);
    if (has_dot || way.empty()) way = dotted_way(new_place, new_start);
    if (literal.empty() || literal.ends_with('/')) way += '/';
    repairs_.mend(string.span, syntax::JsonStyle().escape(
                                   string.value.substr(0, string.value.size() - value.size()) +
                                   way + std::string(value.substr(literal.size()))));
  }

 private:
  void check_command(const JsonString& command) {
    for (const std::string_view word : split(command.value, ' ')) {
      if (may_hold_script(word) &&
          is_built_from_moved(command, resolve_path(parent_path(path_), word)))
        return;
    }
  }

  /// `unmended` is what the same words will name.
  std::string module_after(const std::string& old_place, const std::string& unmended) const {
    const std::vector<std::string> files = files_at(project_.old_tree, old_place, path_);
    if (files.empty()) return moves_.destination_of(old_place);
    std::vector<std::string> paths =
        paths_for(moves_.destination_of(files[0]), old_place, files[0]);
    paths.insert(paths.begin(), unmended);
    const auto fits = std::ranges::find_if(paths, [&](const std::string& path) {
      return project_.has_arrived({files[0]}, files_at(project_.new_tree, path, path_));
    });
    return fits != paths.end() ? *fits : moves_.destination_of(files[0]);
  }

  /// Where the compiler will put a file depends on more than its path.
  bool is_built_from_moved(const JsonString& string, const std::string& place) {
    const std::vector<std::string> sources = project_.before.built_from(place);
    const finder::Move* move = sources.empty() ? nullptr : moves_.find(sources[0]);
    if (move == nullptr) return false;
    // Its path below the sources' top folder is the same when all of that moves.
    const std::string& out_dir = project_.before.builder_of(place)->out_dir.value_or("");
    const auto depth_of = [](std::string_view path) { return std::ranges::count(path, '/'); };
    if (depth_of(sources[0]) - depth_of(move->from) > depth_of(relative_path(place, out_dir)))
      return false;
    repairs_.report(string.span,
                    fmt::format("{} is built from {}, which moves to {}; update it by hand",
                                in_quotes(relative_path(place, parent_path(path_))), sources[0],
                                moves_.destination_of(sources[0])));
    return true;
  }

  const MovedProject& project_;
  const finder::MoveMap& moves_;
  const std::string& path_;
  Repairs& repairs_;
};

bool is_input_of(const CompilerConfig* config, std::string_view file) {
  if (config == nullptr) return false;
  GlobList globs;
  for (const std::string& input : config->inputs) {
    if (input.empty() || is_within(file, input)) return true;
    globs.add_lines("/" + input);
  }
  return config->inputs.empty() || globs.matches(file);
}

/// Empty when the compiler sees the file as it did.
std::string lost_to_compiler(const MovedProject& project, std::string_view file,
                             const std::string& new_file) {
  const CompilerConfig* config = project.before.config_of(file);
  if (!is_among(extension(file), ".ts .tsx .mts .cts") || !is_input_of(config, file)) return {};
  const CompilerConfig& moved = project.after.config_at(project.moves.destination_of(config->path));
  const CompilerConfig* nearest = project.after.config_of(new_file);
  if (nearest != &moved && is_input_of(nearest, new_file)) return {};
  if (config->root_dir && is_within(file, *config->root_dir) &&
      !is_within(new_file, moved.root_dir.value_or("")))
    return "it leaves the rootDir of " + config->path;
  if (nearest == nullptr && moved.inputs.empty()) return "it leaves the folder of " + config->path;
  return is_input_of(&moved, new_file) ? "" : "it leaves what " + config->path + " includes";
}

bool is_published(const Package& package, std::string_view file) {
  GlobList globs;
  try {
    for (const std::string& pattern : package.published) globs.add(pattern);
  } catch (const Error&) {
    return true;  // Nothing can be told, before or after.
  }
  return globs.empty() || globs.matches(relative_path(file, package.folder)) ||
         std::ranges::count(package.entries, file) > 0;
}

EditSet edits_to_manifest(const MovedProject& project, const syntax::Document& document) {
  Repairs repairs;
  if (is_manifest(document.path())) project.mend_manifest(document, repairs);
  EditSet edits;
  for (finder::Match& match : repairs.matches) {
    if (match.kind == finder::Match::Kind::replaced)
      edits.add(match.span, std::move(match.replacement));
  }
  return edits;
}

}  // namespace

MovedProject::MovedProject(const finder::TreeView& tree, std::vector<finder::Move> all_moves)
    : moves(std::move(all_moves)),
      old_tree(tree),
      new_tree(old_tree, moves,
               [this](const syntax::Document& file) { return edits_to_manifest(*this, file); }),
      before(old_tree),
      after(new_tree) {}

bool MovedProject::has_arrived(const std::vector<std::string>& old_files,
                               const std::vector<std::string>& new_files) const {
  const auto is_there = [&](const std::string& file) {
    return std::ranges::count(new_files, moves.destination_of(file)) > 0;
  };
  return std::ranges::all_of(old_files, is_there) &&
         (old_files.empty() || new_files[0] == moves.destination_of(old_files[0]));
}

void MovedProject::mend_manifest(const syntax::Document& manifest, Repairs& repairs) const {
  const std::string path(manifest.path());
  const JsonStrings strings(manifest.text());
  ManifestMender mender(*this, path, repairs);
  for (const JsonString& string : strings.all) mender.mend(string);
  if (!may_concern(manifest, moves)) return;
  if (strings.error) {
    repairs.report({*strings.error, *strings.error},
                   "it does not parse here, so the paths and aliases further on are not followed",
                   Code::unparsed);
  } else if (is_compiler_config(path) && !before.config_at(path).problem.empty()) {
    repairs.report({0, 0}, before.config_at(path).problem + ", so its aliases are not all followed",
                   Code::unparsed);
  }
}

void MovedProject::check_place(std::string_view file,
                               std::vector<finder::PathFinding>& findings) const {
  const std::string new_file = moves.destination_of(file);
  const auto report = [&](std::string message) {
    findings.push_back({std::string(file), std::move(message), Code::broken_import});
  };
  const Package* package = before.package_of(file);
  const Package* new_package = after.package_of(new_file);
  if (file_name(file) == "package.json" && package != nullptr && before.is_workspace(*package) &&
      (new_package == nullptr || !after.is_workspace(*new_package))) {
    report(fmt::format("no list of workspaces has {}; add it to one", parent_path(new_file)));
  }
  if (!may_hold_script(file)) return;
  if (std::string loss = lost_to_compiler(*this, file, new_file); !loss.empty()) report(loss);
  if (package != nullptr && new_package != nullptr && package->name == new_package->name &&
      is_published(*package, file) && !is_published(*new_package, new_file))
    report(R"(it leaves the "files" of its package.json, and would not be published)");
  const auto is_esm = [](const Package* each) { return each != nullptr && each->is_esm; };
  if (extension(new_file) == ".js" && extension(file) == ".js" &&
      is_esm(package) != is_esm(new_package))
    report(R"(Node will load it otherwise, as its new package has another "type")");
  if (package != nullptr && !package->name.empty() && package->entries.empty() &&
      package->exports[0].kind == Alias::Kind::package &&
      file == join_path(package->folder, "index.js") &&
      moves.destination_of(join_path(package->folder, "package.json")) !=
          join_path(parent_path(new_file), "package.json")) {
    report(R"(it was its package's entry point; name it under "main" in package.json)");
  }
  if (old_tree.is_file(mock_of(file)) && !new_tree.is_file(mock_of(new_file)))
    report(fmt::format("its mock {} must move to {}", mock_of(file), mock_of(new_file)));
}

}  // namespace rewright::lang::javascript
