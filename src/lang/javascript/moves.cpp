#include "lang/javascript/moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "lang/javascript/manifests.h"
#include "lang/javascript/module_files.h"
#include "lang/javascript/moved_project.h"
#include "lang/javascript/specifiers.h"
#include "rewright/match/literal_set.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using finder::Code;

constexpr std::string_view any_file = "any";
/// A specifier that is put together names only a folder.
constexpr std::array<std::string_view, 7> marks_of_prefixes{
    "import(", "require(", "require.resolve(", "/' +", "/\" +", "meta.glob", "require.context"};

/// One whose name tells no language may start with a shebang.
bool is_named_as_no_script(std::string_view path) {
  if (may_hold_script(path)) return false;
  const syntax::Language* language = syntax::language_of(path, "#!node");
  return language == nullptr || !is_among(syntax::name_of(*language), "javascript typescript tsx");
}

/// Where a file would lie whose specifier starts with `folders`. No path unless that folder exists.
Resolution resolve_folder(const Project& project, std::string_view importer,
                          std::string_view folders) {
  if (folders.empty()) return {};
  Resolution found = project.resolve(importer, std::string(folders).append(any_file));
  const std::string_view folder = parent_path(found.path);
  const bool exists = folder.empty() || project.tree().kind(folder) == FileSystem::Kind::directory;
  return exists ? found : Resolution();
}

/// Repairs one specifier.
class SpecifierMender {
 public:
  SpecifierMender(const MovedProject& project, std::string_view importer, Span span,
                  std::string_view written, Repairs& repairs)
      : project_(project),
        moves_(project.moves),
        importer_(importer),
        new_importer_(moves_.destination_of(importer)),
        span_(span),
        written_(written),
        repairs_(repairs) {}

  /// False when it leads nowhere in the tree, and is no path.
  bool mend_module() {
    const Resolution old = project_.before.resolve(importer_, written_);
    if (old.files.empty() && is_relative(written_)) return mend_path();
    if (old.files.empty()) return report_capture();
    const std::string new_file = moves_.destination_of(old.files[0]);
    if (!old.ambiguity.empty()) {
      const auto moves = [&](const std::string& file) { return moves_.find(file) != nullptr; };
      if (std::ranges::any_of(old.files, moves))
        report(fmt::format("may lead to a file that moves, but {}; check it", old.ambiguity));
      return true;
    }
    const std::vector<std::string> paths = paths_for(new_file, old.path, old.files[0]);
    const bool needs_ending = paths.size() == 1 && extension(written_).empty();
    if (!needs_ending && leads_to(written_, old)) return keep();
    for (const std::string& specifier : choices(old, paths)) {
      if (!leads_to(specifier, old)) continue;
      write(specifier);
      if (is_relative(specifier)) check_packages(old.files[0], new_file);
      return true;
    }
    const auto is_apart = [&](const std::string& file) {
      return moves_.destination_of(file).substr(0, new_file.rfind('.')) !=
             new_file.substr(0, new_file.rfind('.'));
    };
    const auto other = std::ranges::find_if(old.files, is_apart);
    report(other != old.files.end()
               ? fmt::format("stands for both {} and {}; move them together", old.files[0], *other)
               : fmt::format("must now lead to {}, which it cannot from here; update it by hand",
                             new_file));
    return true;
  }

  /// What is not there may be built later, or lie outside the root. It keeps its place.
  bool mend_path() {
    const std::string place = moves_.destination_of(resolve_path(parent_path(importer_), written_));
    const std::string_view folder = parent_path(new_importer_);
    if (resolve_path(folder, written_) == place) return keep();
    const bool has_dot = written_.starts_with("./") || place == folder || is_relative(written_);
    write((has_dot ? dotted_way(place, folder) : relative_path(place, folder)) +
          (written_.ends_with('/') ? "/" : ""));
    return true;
  }

  /// The start of a specifier that is put together, such as `@/pages/`.
  void mend_aliased_folder() {
    const Resolution old = resolve_folder(project_.before, importer_, written_);
    if (old.alias == nullptr) return;
    const std::string place = join_path(moves_.destination_of(parent_path(old.path)), any_file);
    if (project_.after.resolve(new_importer_, std::string(written_).append(any_file)).path == place)
      return;
    for (const Alias* alias : project_.after.aliases_for(new_importer_, place, *old.alias)) {
      const std::optional<std::string> specifier = alias->specifier_for(place);
      if (specifier && specifier->ends_with(any_file))
        return write(specifier->substr(0, specifier->size() - any_file.size()));
    }
    report("no longer leads to its folder; update it by hand");
  }

 private:
  bool leads_to(std::string_view specifier, const Resolution& old) const {
    const Resolution now = project_.after.resolve(new_importer_, specifier);
    if (!project_.has_arrived(old.files, now.files)) return false;
    // One that named a folder before shows that something else resolves it.
    const auto names_folder = [](const Resolution& found) {
      return stem_of(found.files[0]) == "index" &&
             normalize_path(found.path) == parent_path(found.files[0]);
    };
    if (!names_folder(now) || names_folder(old)) return true;
    const CompilerConfig* config = project_.after.config_of(new_importer_);
    return config == nullptr || !config->is_classic;
  }

  /// The nearest to its old style first. One through a package's name stays so.
  std::vector<std::string> choices(const Resolution& old,
                                   const std::vector<std::string>& paths) const {
    std::vector<std::string> all;
    if (old.alias != nullptr) {
      for (const Alias* alias : project_.after.aliases_for(
               new_importer_, moves_.destination_of(old.files[0]), *old.alias)) {
        for (const std::string& path : paths) {
          if (auto specifier = alias->specifier_for(path)) all.push_back(std::move(*specifier));
        }
      }
      const std::string package = package_name(old.files[0]);
      if (package_name_of(written_) == package && package_name(importer_) != package) return all;
    }
    for (const std::string& path : paths) {
      all.push_back(dotted_way(path, parent_path(new_importer_)));
      if (written_.ends_with('/')) all.insert(all.end() - 1, all.back() + '/');
    }
    return all;
  }

  std::string package_name(std::string_view file) const {
    const Package* package = project_.before.package_of(file);
    return package != nullptr ? package->name : "";
  }

  /// It resolves in the checkout, but not once the packages are published.
  void check_packages(std::string_view file, std::string_view new_file) {
    const Package* own = project_.after.package_of(new_importer_);
    const Package* other = project_.after.package_of(new_file);
    if (own != other && own != nullptr && other != nullptr && !own->name.empty() &&
        package_name(importer_) == package_name(file)) {
      report(fmt::format("now leads out of the package {}, to {}", in_quotes(own->name), new_file));
    }
  }

  /// A file that arrives below `baseUrl` hides an installed package of its name.
  bool report_capture() {
    const Resolution now = project_.after.resolve(new_importer_, written_);
    if (now.files.empty()) return false;
    report(fmt::format("would now lead to {}; choose another name", now.files[0]));
    return true;
  }

  bool keep() {
    repairs_.intact.push_back(span_);
    return true;
  }

  void write(const std::string& specifier) {
    if (specifier.find_first_of("'\"`\\\n?") == std::string::npos)
      return repairs_.mend(span_, specifier);
    report(fmt::format("must become {}, which cannot be written here; choose a plainer name",
                       in_quotes(specifier)));
  }

  void report(std::string_view problem) {
    repairs_.report(span_, fmt::format("{} {}", in_quotes(written_), problem));
  }

  const MovedProject& project_;
  const finder::MoveMap& moves_;
  std::string_view importer_;
  std::string new_importer_;
  Span span_;
  std::string_view written_;
  Repairs& repairs_;
};

/// pnpm writes the way from each package to those that it depends on.
void report_lock_file(const finder::TreeView& tree, const finder::MoveMap& moves,
                      std::string_view manifest, finder::TreeWork& work) {
  for (std::string_view folder = parent_path(manifest); !folder.empty();) {
    const std::string lock = join_path(folder = parent_path(folder), "pnpm-lock.yaml");
    if (std::ranges::count(work.findings, lock, &finder::PathFinding::path) > 0 ||
        moves.find(lock) != nullptr)
      continue;
    tree.read(lock, [&](const syntax::Document& file) {
      if (file.text().find(" link:") != std::string_view::npos)
        work.findings.push_back({lock,
                                 "its `link:` versions do not follow a package; run `pnpm install`",
                                 Code::uncertain});
    });
  }
}

class ScriptMoves final : public MoveFollower {
 public:
  ScriptMoves(const finder::TreeView& tree, finder::TreeWork& work)
      : project_(tree, work.moves), moved_(moved_files(tree, project_.moves)) {
    for (const finder::Move& move : project_.moves.moves()) {
      for (const std::string_view path : {std::string_view(move.from), std::string_view(move.to)}) {
        // An index is named by its folder, or from inside by dots alone.
        const std::string_view folder = parent_path(path);
        if (stem_of(path) == "index" || file_name(path) == "package.json" ||
            is_compiler_config(path))
          changed_folders_.emplace(folder);
        if (!folder.empty() && changed_folders_.contains(folder)) stems_.emplace(stem_of(folder));
        stems_.emplace(stem_of(path));
      }
    }
    std::vector<match::Literal> words;
    for (const std::string& stem : stems_) words.push_back({stem});
    for (const std::string_view mark : marks_of_prefixes) words.push_back({std::string(mark)});
    words_.emplace(std::move(words));
    std::set<std::string> damaged;
    for (const std::string_view file : moved_) {
      if (!may_hold_script(file) && !is_manifest(file)) continue;
      project_.check_place(file, work.findings);
      if (file_name(file) == "package.json") report_lock_file(tree, project_.moves, file, work);
      // The other manifests are reported where they are mended.
      const std::optional<Damage> damage = project_.before.damage_around(file);
      if (damage && !is_manifest(damage->manifest) && damaged.insert(damage->manifest).second)
        work.findings.push_back({damage->manifest,
                                 "it does not parse, so its packages are not followed",
                                 Code::unparsed});
    }
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const std::string& stem : stems_) needles.add(stem);
    needles.add_except_in(is_named_as_no_script, marks_of_prefixes);
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    return is_manifest(path) ||
           (!changed_folders_.empty() && may_hold_script(path) && is_in_changed_folder(path));
  }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    const std::string_view path = document.path();
    if (is_manifest(path)) return project_.mend_manifest(document, repairs);
    const bool checks_all = project_.moves.find(path) != nullptr || is_in_changed_folder(path);
    const bool is_code = is_script(document) || document.format() == syntax::Format::html;
    if (!checks_all && is_code && !may_name_what_moves(document)) return;
    for (const Specifier& specifier : specifiers_in(document)) {
      const std::string_view whole = specifier.span.of(document.text());
      // A bundler takes loaders before the path and a query after it, as in `./logo.svg?raw`.
      const size_t start = whole.rfind('!') + 1;
      std::string_view written = whole.substr(start, whole.find('?', start) - start);
      if (specifier.kind == Specifier::Kind::beside) {
        const auto [way, is_whole] = path_beside(document, specifier);
        check_beside(path, is_whole ? way : way.substr(0, way.rfind('/') + 1), specifier.span,
                     repairs);
        if (!is_whole) report_leavers(path, "./" + way, specifier.span, repairs);
        continue;
      }
      if (specifier.kind == Specifier::Kind::prefix) {
        report_leavers(path, written, specifier.span, repairs);
        written = written.substr(0, literal_part(written).rfind('/') + 1);
      }
      const Span span{specifier.span.begin + start, specifier.span.begin + start + written.size()};
      if (written.empty() || is_one_of(':', written) || is_one_of('\\', written)) continue;
      if (!checks_all && !names_a_stem(written)) continue;
      SpecifierMender mender(project_, path, span, written, repairs);
      if (specifier.kind == Specifier::Kind::prefix && !is_relative(written)) {
        mender.mend_aliased_folder();
      } else if (specifier.kind != Specifier::Kind::module) {
        if (!written.starts_with('/')) mender.mend_path();
      } else if (!mender.mend_module()) {
        report_unknown_alias(path, written, span, repairs);
      }
    }
  }

 private:
  /// A bundle has most words somewhere, and takes long to lex.
  bool may_name_what_moves(const syntax::Document& document) const {
    const std::string_view text = document.text();
    bool may = false;
    words_->scan(text, [&](match::LiteralSet::Occurrence found) {
      const std::string_view word = found.span.of(text);
      may = word.ends_with('(') ? may_be_put_together(text, found.span.end)
                                : is_among(word, "meta.glob require.context") ||
                                      may_lie_in_specifier(text, found.span.begin);
      return !may;
    });
    return may;
  }

  bool is_in_changed_folder(std::string_view path) const {
    while (!path.empty()) {
      if (changed_folders_.contains(path = parent_path(path))) return true;
    }
    return false;
  }

  bool names_a_stem(std::string_view specifier) const {
    return std::ranges::any_of(split(specifier, '/'), [&](std::string_view name) {
      return stems_.contains(stem_of(
                 name.substr(skip_while(name, 0, [](char c) { return is_one_of(c, "@#~$"); })))) ||
             stems_.contains(stem_of(name));
    });
  }

  /// Any file that starts as a partial specifier does may be what it leads to.
  void report_leavers(std::string_view importer, std::string_view written, Span span,
                      Repairs& repairs) const {
    const std::string_view literal = written.substr(0, written.find_first_of("*?{"));
    const size_t name = literal.rfind('/') + 1;
    const Resolution found = resolve_folder(project_.before, importer, literal.substr(0, name));
    if (found.path.empty()) return;
    const std::string folder(parent_path(found.path));
    const std::string start = join_path(folder, std::string(literal.substr(name)) + "*");
    const std::string_view prefix = std::string_view(start).substr(0, start.size() - 1);
    const std::string new_folder = project_.moves.destination_of(folder);
    const std::string_view ending = written == literal ? "" : extension(written);
    for (auto file = std::ranges::lower_bound(moved_, prefix);
         file != moved_.end() && file->starts_with(prefix); ++file) {
      const std::string new_file = project_.moves.destination_of(*file);
      const bool may_fit = ending.empty() || ending.find_first_of("*{") != ending.npos
                               ? may_hold_script(*file) || extension(*file) == ".json"
                               : extension(*file) == ending;
      if (*file == importer || !may_fit ||
          new_file == join_path(new_folder, relative_path(*file, folder)))
        continue;
      return repairs.report(
          span,
          fmt::format("{} may lead to {} at run time, which moves to {}; check it",
                      in_quotes(written), *file, new_file),
          Code::uncertain);
    }
  }

  void check_beside(std::string_view importer, std::string_view written, Span span,
                    Repairs& repairs) const {
    const std::string specifier = "./" + std::string(written);
    const std::string place = resolve_path(parent_path(importer), specifier);
    const std::vector<std::string> files = project_.before.resolve(importer, specifier).files;
    const std::string new_importer = project_.moves.destination_of(importer);
    const bool holds =
        files.empty()
            ? resolve_path(parent_path(new_importer), specifier) ==
                  project_.moves.destination_of(place)
            : project_.has_arrived(files, project_.after.resolve(new_importer, specifier).files);
    if (!holds)
      repairs.report(span, fmt::format("{} no longer leads from __dirname to {}; update it by hand",
                                       in_quotes(written), files.empty() ? place : files[0]));
  }

  /// A bundler's configuration is a program, so its aliases can only be suspected.
  void report_unknown_alias(std::string_view importer, std::string_view written, Span span,
                            Repairs& repairs) const {
    if (!is_one_of('/', written) || !names_a_stem(written)) return;
    if (const std::optional<Damage> damage = project_.before.damage_around(importer)) {
      return repairs.report(span,
                            fmt::format("{} may lead to a file that moves, but {}; check it",
                                        in_quotes(written), damage->problem),
                            Code::uncertain);
    }
    // A page's links follow Docusaurus's own alias.
    if (written.starts_with("@site/") && importer.ends_with(".mdx")) return;
    const std::string_view package = package_name_of(written);
    const bool has_mark = is_one_of(written[0], "@~#$/");
    const Resolution found = project_.before.resolve(importer, written);
    const bool is_workspace = found.alias != nullptr && found.alias->kind == Alias::Kind::package;
    if (!is_workspace && project_.before.declares(importer, package)) return;
    std::string tail =
        "/" + std::string(has_mark ? written.substr(written.find('/') + 1) : written);
    if (is_workspace) tail = "/" + std::string(file_name(written));
    const auto without_ending = [](std::string_view path) {
      return path.substr(0, path.size() - file_name(path).size() + stem_of(path).size());
    };
    const std::string_view wanted = without_ending(tail);
    for (const std::string_view file : moved_) {
      const auto name_of = [&](std::string_view path) {
        const bool is_index = stem_of(path) == "index" && !wanted.ends_with("/index");
        return "/" + std::string(is_index ? parent_path(path) : without_ending(path));
      };
      if (!file.ends_with(extension(tail)) && !may_hold_script(file)) continue;
      if (extension(tail).empty() && !may_hold_script(file)) continue;
      const std::string new_file = project_.moves.destination_of(file);
      if (!name_of(file).ends_with(wanted) || name_of(new_file).ends_with(wanted)) continue;
      return repairs.report(
          span,
          fmt::format("{} may mean {}, which moves to {}, but no manifest says so; check it",
                      in_quotes(written), file, new_file),
          Code::uncertain);
    }
  }

  MovedProject project_;
  std::vector<std::string_view> moved_;
  std::set<std::string, std::less<>> stems_;
  std::optional<match::LiteralSet> words_;  ///< The stems, and the marks of prefixes.
  /// Those where a specifier may change its meaning without naming anything that moves.
  std::set<std::string, std::less<>> changed_folders_;
};

}  // namespace

std::unique_ptr<MoveFollower> follow_script_moves(const finder::TreeView& tree,
                                                  finder::TreeWork& work) {
  const auto is_relevant = [](std::string_view path) {
    return may_hold_script(path) || is_manifest(path);
  };
  if (std::ranges::none_of(tree.files(), is_relevant)) return nullptr;
  return std::make_unique<ScriptMoves>(tree, work);
}

}  // namespace rewright::lang::javascript
