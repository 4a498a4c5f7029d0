#include "rules/move/loose_paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rewright/links/mentions.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::move {
namespace {

constexpr std::string_view compiled_extensions[] = {".c", ".cc", ".cpp", ".cxx", ".S", ".s", ".rs"};
constexpr std::string_view script_extensions[] = {".js", ".jsx", ".mjs", ".ts", ".tsx"};

/// The files that a loose path may mean, the likeliest first.
std::vector<std::string> meanings(const std::string& path, bool is_import) {
  std::vector<std::string> files{path, path + ".in", path + ".am"};
  if (path.ends_with(".o")) {
    for (const std::string_view end : compiled_extensions) {
      files.push_back(path.substr(0, path.size() - 2).append(end));
    }
  } else if (is_import) {
    for (const std::string_view end : script_extensions) files.push_back(path + std::string(end));
  }
  return files;
}

/// The file that a loose path means, if the same words will no longer lead to it.
std::optional<std::string> lost_target(std::string_view way, const Origin& own,
                                       const Relocation& relocation, bool may_be_script = false) {
  const bool is_import = may_be_script || way.starts_with('.');
  const std::vector<std::string> before = meanings(links::follow(own.before, way), is_import);
  const std::vector<std::string> after = meanings(links::follow(own.after, way), is_import);
  for (const std::string& file : before) {
    const bool is_lost = relocation.is_ban()
                             ? relocation.concerns(file)
                             : std::ranges::find(after, relocation.after(file)) == after.end();
    if (is_lost && relocation.exists(file)) return file;
  }
  return std::nullopt;
}

/// A build file may find a name in other directories than its own, as by `VPATH` or a variable.
std::optional<std::string> lost_by_name(std::string_view written, const Origin& own,
                                        const Relocation& relocation) {
  const std::vector<std::string> names = meanings(std::string(written), false);
  const auto is_beside = [&](const std::string& name) {
    return relocation.exists(join_path(own.before, name));
  };
  if (extension(written).empty() || std::ranges::any_of(names, is_beside)) return std::nullopt;
  for (const std::string& name : names) {
    const std::vector<std::string_view>& files = relocation.files_ending_in(name);
    for (const std::string_view file : files) {
      const Move* move = relocation.map().find(file);
      if (move == nullptr) break;
      if (move->from == file && (files.size() == 1 || is_within(file, own.before)))
        return std::string(file);
    }
  }
  return std::nullopt;
}

/// The rest of a path that starts with a variable, as `util.c` in `$(SRC)/util.c`; else empty.
std::string_view after_variable(std::string_view text, Span path) {
  const char before = byte_at(text, path.begin - 1);
  const size_t slash = path.of(text).find('/');
  const bool has_one = slash == 0 ? is_one_of(before, ")}") : slash != text.npos && before == '$';
  return has_one ? path.of(text).substr(slash + 1) : "";
}

/// For a path in a build file that does not start at its folder.
std::optional<std::string> lost_elsewhere(std::string_view text, Span path, const Origin& own,
                                          const Relocation& relocation) {
  const std::string_view way = path.of(text);
  if (!is_one_of('/', way)) return lost_by_name(way, own, relocation);
  std::optional<std::string> target;
  if (const std::string_view name = after_variable(text, path); !name.empty()) {
    target = lost_by_name(name, own, relocation);
    if (!target) target = lost_target(name, own, relocation);
  }
  // A pattern rule may make `build/a.o` from a source anywhere.
  if (target || !way.ends_with(".o")) return target;
  return lost_by_name(file_name(way), {links::follow(own.before, parent_path(way))}, relocation);
}

bool is_key(std::string_view text, Span word) {
  return text.substr(word.end).starts_with("\":") ||
         byte_at(text, skip_while(text, word.end, is_blank)) == '=';
}

/// As `test` in `npm run test:types`.
bool is_part_of_script_name(const syntax::Document& document, Span word) {
  const std::string_view text = document.text();
  return is_named(document.path(), "package.json") &&
         ((byte_at(text, word.end) == ':' && is_name_byte(byte_at(text, word.end + 1))) ||
          (byte_at(text, word.begin - 1) == ':' && is_name_byte(byte_at(text, word.begin - 2))));
}

bool ends_in_own_folder(std::string_view code) {
  return std::ranges::any_of(
      std::array{"__dirname", "import.meta.dirname", "dirname(fileURLToPath(import.meta.url))",
                 "dirname(__file__)", "dirname(os.path.abspath(__file__))", "(__file__).parent",
                 "(__file__).resolve().parent"},
      [&](const char* folder) { return code.ends_with(folder); });
}

/// A file's name that is a whole string, or ends one after a `}`. A program may join it to its own
/// folder, as in `HERE + "/a.csv"`, `f"{HERE}/a.csv"` and `join(__dirname, "a.csv")`.
bool is_name_in_string(const syntax::Document& document, Span path, const Relocation& relocation) {
  const std::string_view text = document.text();
  const char quote = byte_at(text, path.end);
  const char before = byte_at(text, path.begin - 1);
  if (!is_one_of(quote, "\"'`") || extension(path.of(text)).empty() ||
      (before != quote && (before != '}' || text[path.begin] != '/')) ||
      without_extension(document.path()).ends_with("-lock") ||
      document.scopes().at(path.begin) != syntax::scope::string)
    return false;
  // A name that many folders have, as `__init__.py`, needs a sign that this one is meant.
  constexpr size_t reach = 200;
  std::string_view lead = Span{path.begin - std::min(path.begin, reach), path.begin}.of(text);
  lead.remove_prefix(lead.rfind('\n') + 1);
  return text[path.begin] == '/' || lead.find("__file__") != lead.npos ||
         lead.find("dirname") != lead.npos ||
         relocation.files_ending_in(std::string(path.of(text))).size() == 1;
}

/// What a program makes of a string and those before it, as in `join("docs", "a.md")` and
/// `ROOT / "docs" / "a.md"`.
struct JoinedPath {
  std::string way;
  bool starts_at_own_folder = false;  ///< As in `join(__dirname, "..", "views")`.
};

JoinedPath joined_path(const syntax::Document& document, Span last) {
  const std::string_view text = document.text();
  const char quote = byte_at(text, last.end);
  if (!is_one_of(quote, "\"'") || byte_at(text, last.begin - 1) != quote ||
      byte_at(text, last.end + 1) == ':' ||
      document.scopes().at(last.begin) != syntax::scope::string)
    return {};
  constexpr size_t longest = 256;
  std::string way(last.of(text));
  for (size_t opener = last.begin - 1; way.size() < longest;) {
    const size_t mark = skip_back_while(text, opener, is_space) - 1;
    if (!is_one_of(byte_at(text, mark), ",/+")) break;
    const std::string_view before = trim_right(text.substr(0, mark));
    if (ends_in_own_folder(before)) return {way, true};
    if (text[mark] == '+' || before.size() < 2 || !before.ends_with(quote)) break;
    const Span folder{links::path_around(text, before.size() - 2).begin, before.size() - 1};
    if (byte_at(text, folder.begin - 1) != quote || !links::is_plain_path(folder.of(text))) break;
    way.insert(0, std::string(folder.of(text)) + '/');
    opener = folder.begin - 1;
  }
  if (way.size() == last.size()) return {};
  const size_t up = way.rfind("../");
  return {normalize_path(up == way.npos ? way : way.substr(up + 3))};
}

Repair lost_way(std::string_view way, std::string_view target, const syntax::Document& document,
                const Relocation& relocation) {
  if (relocation.is_ban()) return {Repair::Kind::banned};
  if (relocation.concerns(target)) return may_mean(way, target, relocation);
  return Repair::broken(
      fmt::format("{} may mean {}, which stays while this file moves to {}; update it by hand",
                  in_quotes(way), target, relocation.after(document.path())));
}

Repair check_joined_path(Span name, const syntax::Document& document, const Origin& own_directory,
                         const Relocation& relocation) {
  const auto [way, starts_at_own_folder] = joined_path(document, name);
  if (starts_at_own_folder) {
    if (const auto target = lost_target(way, own_directory, relocation))
      return lost_way(way, *target, document, relocation);
  }
  if (!is_one_of('/', way) || way.starts_with('/')) return {};
  const std::vector<std::string_view>& files = relocation.files_ending_in(way);
  if (files.size() != 1 || ('/' + relocation.after(files[0])).ends_with('/' + way)) return {};
  return may_mean(way, files[0], relocation);
}

/// For a string of dots that ends a path, as in `join(__dirname, "..")`.
Repair check_way_up(Span dots, const syntax::Document& document, const Origin& own_directory,
                    const Relocation& relocation) {
  if (byte_at(document.text(), dots.end + 1) != ')' || relocation.is_ban()) return {};
  const auto [way, starts_at_own_folder] = joined_path(document, dots);
  const std::string folder = links::follow(own_directory.before, way);
  if (!starts_at_own_folder || links::follow(own_directory.after, way) == relocation.after(folder))
    return {};
  return lost_way(way, folder.empty() ? "the root" : folder, document, relocation);
}

/// After `**`, a path may start at any depth.
Repair check_deep_pattern(std::string_view way, const Relocation& relocation) {
  const std::string names = '/' + normalize_path(way.substr(1)) + '/';
  const auto has_names = [&](const std::string& path) {
    return ('/' + path + '/').find(names) != std::string::npos;
  };
  for (const Move& move : relocation.map().moves()) {
    if (has_names(move.from) && !has_names(move.to))
      return may_mean(fmt::format("**{}", way), move.from, relocation);
  }
  return {};
}

/// In the steps of a CI service, a bare word may be a path from the root.
bool is_in_ci_step(const syntax::Document& document, Span word) {
  const std::string_view path = document.path();
  const std::string_view text = document.text();
  if (!path.starts_with(".github/workflows/") &&
      !is_among(path, ".gitlab-ci.yml .circleci/config.yml .travis.yml"))
    return false;
  std::string_view lead = trim(Span{line_begin(text, word.begin), word.begin}.of(text));
  if (lead.starts_with("- ")) lead.remove_prefix(2);
  const std::string_view key = lead.substr(0, lead.find(' '));
  return byte_at(text, word.end) != ':' && key.size() > 1 &&
         (!key.ends_with(':') || is_among(key, "run: script: path: working-directory:")) &&
         key != "make" &&
         (!extension(word.of(text)).empty() ||
          !is_among(lead.substr(lead.rfind(' ') + 1),
                    "make go cargo npm pnpm yarn run mvn gradle ./gradlew bazel dotnet"));
}

}  // namespace

bool is_in_docs(const syntax::Document& document, size_t offset) {
  return (document.scopes().at(offset) & (syntax::scope::docs | syntax::scope::sample)) != 0;
}

Repair may_mean(std::string_view way, std::string_view target, const Relocation& relocation) {
  return Repair::broken(fmt::format("{} may mean {}, which moves to {}; update it by hand",
                                    in_quotes(way), target, relocation.after(target)));
}

Repair repair_loose_path(Span span, const syntax::Document& document, const Origin& own_directory,
                         const Relocation& relocation) {
  // A program joins this to a folder.
  if (span.of(document.text()).starts_with("/../")) ++span.begin;
  const std::string_view way = span.of(document.text());
  const bool is_bare = !is_one_of('/', way);
  const bool is_step = is_bare && is_in_ci_step(document, span);
  const bool is_build_file = links::is_build_file(document.path()) || is_step ||
                             (document.is_in("shell") && !extension(way).empty() &&
                              relocation.after(document.path()) == document.path());
  if (way.find_first_not_of("./") == std::string_view::npos)
    return check_way_up(span, document, own_directory, relocation);
  if (way.starts_with('/') && document.text().substr(0, span.begin).ends_with("**") &&
      !is_in_docs(document, span.begin))
    return check_deep_pattern(way, relocation);
  if (Repair joined = check_joined_path(span, document, own_directory, relocation);
      joined.kind != Repair::Kind::unresolved)
    return joined;
  if (!is_build_file && (is_bare || way.starts_with('/')) &&
      !is_name_in_string(document, span, relocation))
    return {};
  if (is_bare && extension(way).empty() &&
      (is_key(document.text(), span) || is_part_of_script_name(document, span)))
    return {};
  if (way.starts_with("//") && byte_at(document.text(), span.begin - 1) == ':') return {};

  std::optional<std::string> target =
      lost_target(way, is_step ? Origin() : own_directory, relocation,
                  !is_bare && is_named(document.path(), "package.json"));
  if (!target && is_build_file)
    target = lost_elsewhere(document.text(), span, own_directory, relocation);
  if (!target || links::is_in_url(document.text(), span.begin)) return {};
  const bool target_moves = relocation.concerns(*target);
  // In the root, a bare name more likely starts at the working directory.
  const bool is_neighbour = is_bare && !own_directory.before.empty();
  if (!target_moves && !is_build_file && !way.starts_with('.') && !is_neighbour) return {};
  const syntax::Scopes scopes = document.scopes().at(span.begin);
  const bool is_remark = (scopes & syntax::scope::comment) != 0 && is_bare;
  const bool is_command = (scopes & syntax::scope::docs) != 0 && way.starts_with("./");
  if ((scopes & syntax::scope::sample) != 0 || is_remark || (is_command && !target_moves))
    return {};

  return lost_way(way, *target, document, relocation);
}

std::vector<std::string> derived_names(std::string_view name) {
  const std::string_view end = extension(name);
  const std::string stem(without_extension(name));
  if (std::ranges::find(compiled_extensions, end) != std::end(compiled_extensions)) {
    return {stem + ".o"};
  }
  if (std::ranges::find(script_extensions, end) != std::end(script_extensions)) return {"/" + stem};
  if (is_among(end, ".in .am") && !stem.empty()) return {stem};
  return {};
}

}  // namespace rewright::rules::move
