#include "lang/build_files/build_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/build_files/names.h"
#include "lang/moves/moved_tree.h"
#include "rewright/links/mentions.h"
#include "rewright/syntax/c_files.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/glob.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::build_files {
namespace {

constexpr std::string_view compiled_endings = ".c .cc .cpp .cxx .S .s .rs .cu .m";
constexpr std::string_view object_endings = ".o .lo .obj";

/// The folder of the nearest BUILD file above a path.
std::optional<std::string> bazel_package_of(const FileSystem& tree, std::string_view path) {
  while (!path.empty()) {
    path = parent_path(path);
    if (tree.is_file(join_path(path, "BUILD")) || tree.is_file(join_path(path, "BUILD.bazel")))
      return std::string(path);
  }
  return std::nullopt;
}

/// `cc -c src/a.c` writes `a.o` beside the Makefile.
bool has_recipe_without_output(std::string_view makefile) {
  return std::ranges::any_of(split_lines(makefile), [](std::string_view line) {
    const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
    return line.starts_with('\t') && has(" -c ") && (has(".c") || has("$<")) && !has(" -o") &&
           !has("$@") && !has("OUTPUT_OPTION") && !trim(line).ends_with('\\');
  });
}

class SourceMoves final : public MoveFollower {
 public:
  SourceMoves(const TreeView& tree, const TreeWork& work)
      : moves_(work.moves),
        moved_(moved_files(tree, moves_)),
        old_tree_(tree),
        new_tree_(old_tree_, moves_) {
    for (const Move& move : moves_.moves()) {
      stems_.emplace(without_extension(file_name(move.from)));
      for (std::string_view above = move.from; !above.empty();)
        folders_left_.emplace(above = parent_path(above));
    }
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const Move& move : moves_.moves()) {
      needles.add(move.from.ends_with(".cmake") ? without_extension(file_name(move.from))
                                                : file_name(move.from));
      if (is_among(extension(move.from), compiled_endings))
        needles.add(fmt::format("{}.o", without_extension(file_name(move.from))));
    }
    return needles;
  }

  /// A pattern finds a file without naming it.
  bool always_reads(std::string_view path) const override {
    return !syntax::is_named_as_c(path) && folders_left_.contains(parent_path(path)) &&
           tool_of(path);
  }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    const bool is_module = document.path().ends_with(".cmake");
    const std::optional<Tool> tool = is_module ? Tool::cmake : tool_of(document.path());
    if (!tool) return;
    const File file{document.text(),
                    *tool,
                    std::string(parent_path(document.path())),
                    std::string(parent_path(moves_.destination_of(document.path()))),
                    repairs,
                    *tool == Tool::make && has_recipe_without_output(document.text())};
    for (const Name& name : names_in(document, *tool)) {
      const std::string_view written = name.span.of(file.text);
      // A module's paths start where it is included.
      if (is_module && name.role != Name::Role::module) continue;
      if (name.role == Name::Role::target) {
        repairs.intact.push_back(name.span);
      } else if (name.role == Name::Role::module &&
                 !old_tree_.is_file(join_path(file.folder, written))) {
        mend_module(name.span, file);
      } else if (name.role == Name::Role::sources &&
                 report_lost(name.span, std::string(written) + "/*.*", file)) {
        continue;
      } else if (written.starts_with("//")) {
        mend_label(name.span, file);
      } else if (is_one_of('*', written)) {
        check_pattern(name.span, file);
      } else if (file.folder != file.new_folder || names_a_stem(written)) {
        if (is_named(document.path(), "Makefile.am")) check_default_source(name.span, file);
        mend(name, file);
      }
    }
  }

 private:
  struct File {
    std::string_view text;
    Tool tool;
    std::string folder;
    std::string new_folder;
    Repairs& repairs;
    bool compiles_in_place = false;
  };

  bool names_a_stem(std::string_view written) const {
    return std::ranges::any_of(split(written, '/'), [&](std::string_view part) {
      return stems_.contains(without_extension(part));
    });
  }

  /// Where what a path names will be. An object file keeps to its source.
  std::optional<std::string> place_after(const std::string& path, const Name& name,
                                         std::string_view written) const {
    if (is_among(extension(path), object_endings)) {
      for (const std::string_view ending : split(compiled_endings, ' ')) {
        const std::string source = std::string(without_extension(path)).append(ending);
        if (old_tree_.is_file(source))
          return std::string(without_extension(moves_.destination_of(source)))
              .append(extension(path));
      }
    }
    const bool looks_like_path = name.role != Name::Role::any || is_one_of('/', written) ||
                                 (!extension(written).empty() && old_tree_.is_file(path));
    if (looks_like_path && old_tree_.kind(path) != FileSystem::Kind::missing)
      return moves_.destination_of(path);
    if (!is_among(extension(path), ".a .la .so") || !is_one_of('/', written)) return std::nullopt;
    // A library is built beside its Makefile.
    for (const char* each : {"Makefile", "Makefile.am"}) {
      const std::string makefile = join_path(parent_path(path), each);
      if (old_tree_.is_file(makefile))
        return join_path(parent_path(moves_.destination_of(makefile)), file_name(path));
    }
    return std::nullopt;
  }

  void mend(const Name& name, const File& file) const {
    const std::string_view written = name.span.of(file.text);
    if (written.find_first_not_of('.') == written.npos && name.role == Name::Role::any) return;
    const std::string path = resolve_path(file.folder, written);
    const std::optional<std::string> place = place_after(path, name, written);
    if (!place) return;
    std::string way = relative_path(*place, file.new_folder);
    const bool is_same = resolve_path(file.new_folder, written) == *place;
    std::string_view problem;
    if (file.tool == Tool::bazel && bazel_package_of(old_tree_, path) == file.folder &&
        bazel_package_of(new_tree_, *place) != file.new_folder) {
      problem = "is in another Bazel package";
    } else if (is_same) {
      return file.repairs.intact.push_back(name.span);
    } else if (name.role == Name::Role::subfolder && (way.empty() || leaves_root(way))) {
      problem = "is not below this folder";
    } else if (is_among(extension(way), object_endings) && is_one_of('/', way) &&
               file.compiles_in_place) {
      problem = "is not where a recipe without -o writes it";
    } else if (!links::is_plain_path(way)) {
      problem = "may need quoting here";
    }
    if (!problem.empty()) {
      return file.repairs.report(
          name.span,
          fmt::format("{} cannot follow {} to {}, which {}; update it by hand", in_quotes(written),
                      path, *place, problem),
          Code::broken_link);
    }
    if (way.empty()) way = ".";
    if (written.starts_with("./") && !way.starts_with('.')) way.insert(0, "./");
    file.repairs.mend(name.span, written.ends_with('/') ? way + '/' : way, Code::broken_link);
  }

  /// Automake builds a program that has no `_SOURCES` from the C file of its name.
  void check_default_source(Span name, const File& file) const {
    std::string program(name.of(file.text));
    const std::string source = resolve_path(file.folder, program + ".c");
    const std::string place = moves_.destination_of(source);
    if (!old_tree_.is_file(source) || place == resolve_path(file.new_folder, program + ".c"))
      return;
    std::ranges::replace_if(program, std::not_fn(is_name_byte), '_');
    if (statement_before(file.text, name.begin).find("_PROGRAMS") != file.text.npos &&
        find_word(file.text, program + "_SOURCES").empty())
      file.repairs.report(name,
                          fmt::format("its source moves to {}; give it {}_SOURCES", place, program),
                          Code::broken_link);
  }

  /// A folder that moves is mended where the module path names it.
  void mend_module(Span name, const File& file) const {
    const std::string wanted = std::string(name.of(file.text)) + ".cmake";
    for (const Move& move : moves_.moves()) {
      if (!is_named(move.from, wanted)) continue;
      const size_t search_path = file.text.find("CMAKE_MODULE_PATH");
      const bool is_searched =
          search_path != file.text.npos &&
          !find_word(file.text.substr(search_path, file.text.find(')', search_path) - search_path),
                     file_name(parent_path(move.from)))
               .empty();
      if (is_searched && parent_path(move.from) == parent_path(move.to) &&
          move.to.ends_with(".cmake") && links::is_plain_path(move.to) &&
          old_tree_.files_named(wanted).size() == 1)
        return file.repairs.mend(name, std::string(without_extension(file_name(move.to))));
      return file.repairs.report(
          name, fmt::format("{} may be {}, which moves to {}; check CMAKE_MODULE_PATH",
                            in_quotes(name.of(file.text)), move.from, move.to));
    }
    file.repairs.intact.push_back(name);
  }

  /// `//cart:tax.c` follows its file, and `//cart:fees` or `//cart` its package.
  void mend_label(Span label, const File& file) const {
    const std::string_view written = label.of(file.text);
    if (is_name_byte(byte_at(file.text, label.begin - 1))) return;
    const size_t colon = std::min(written.find(':'), written.size());
    const std::string_view folder = written.substr(2, colon - 2);
    const bool is_short = colon == written.size();
    std::string target(is_short ? file_name(folder) : written.substr(colon + 1));
    const std::string path = join_path(folder, target);
    std::optional<std::string> package;
    if (is_short && target == "...") {
      package = join_path(moves_.destination_of(parent_path(folder)), target);
    } else if (!is_short && old_tree_.is_file(path)) {
      const std::string place = moves_.destination_of(path);
      package = place != path ? bazel_package_of(new_tree_, place) : std::nullopt;
      if (package) target = relative_path(place, *package);
    } else {
      for (const char* name : {"BUILD", "BUILD.bazel"}) {
        if (old_tree_.is_file(join_path(folder, name)))
          package = parent_path(moves_.destination_of(join_path(folder, name)));
      }
    }
    if (!package || !links::is_plain_path(join_path(*package, target))) return;
    const std::string text =
        "//" + *package + (is_short && file_name(*package) == target ? "" : ":" + target);
    if (text != written) file.repairs.mend(label, text, Code::broken_link);
  }

  void check_pattern(Span pattern, const File& file) const {
    const std::string_view written = pattern.of(file.text);
    if (!is_among(extension(written), compiled_endings) || !report_lost(pattern, written, file))
      mend_pattern(pattern, literal_part(written), file);
  }

  /// Whether a pattern no longer finds a file that it found.
  bool report_lost(Span span, std::string_view pattern, const File& file) const {
    const std::string_view literal = literal_part(pattern);
    const std::string folder = resolve_path(file.folder, literal);
    const bool is_recursive = file.tool == Tool::cmake && pattern == span.of(file.text) &&
                              file.text.find("GLOB_RECURSE") != file.text.npos;
    GlobList glob;
    glob.add_lines((is_recursive ? "" : "/") + std::string(pattern.substr(literal.size())));
    const auto finds = [&](std::string_view top, std::string_view path) {
      return is_within(path, top) && glob.matches(relative_path(path, top));
    };
    const auto lost = std::ranges::find_if(moved_, [&](std::string_view path) {
      return is_among(extension(path), compiled_endings) && finds(folder, path) &&
             !finds(moves_.destination_of(folder), moves_.destination_of(path));
    });
    if (lost == moved_.end()) return false;
    file.repairs.report(
        span,
        fmt::format("{} no longer finds {}, which moves to {}", in_quotes(span.of(file.text)),
                    *lost, moves_.destination_of(*lost)),
        Code::broken_link);
    return true;
  }

  void mend_pattern(Span pattern, std::string_view literal, const File& file) const {
    if (!literal.empty() && file.tool != Tool::bazel)
      mend({{pattern.begin, pattern.begin + literal.size()}, Name::Role::folder}, file);
  }

  MoveMap moves_;
  std::vector<std::string_view> moved_;
  PresentTree old_tree_;
  MovedTree new_tree_;
  std::set<std::string, std::less<>> stems_;
  std::set<std::string, std::less<>> folders_left_;
};

class BuildFiles final : public ModuleSystem {
 public:
  bool reads(const syntax::Document& /*document*/) const override { return false; }

  std::unique_ptr<FileImports> read_imports(const syntax::Document& /*document*/,
                                            const ImportContext& /*context*/) const override {
    return nullptr;
  }

  std::vector<Imported> parse_imports(std::string_view /*statements*/) const override { return {}; }

  std::unique_ptr<MoveFollower> follow_moves(const TreeView& tree, TreeWork& work) const override {
    return std::make_unique<SourceMoves>(tree, work);
  }
};

}  // namespace

const ModuleSystem& module_system() {
  static const BuildFiles build_files;
  return build_files;
}

}  // namespace rewright::lang::build_files
