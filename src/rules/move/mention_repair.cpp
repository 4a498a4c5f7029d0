#include "rules/move/mention_repair.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::move {
namespace {

using Lead = links::Mention::Lead;

bool is_system_path(std::string_view path) {
  return word_list("paths.system_folders").contains(path.substr(0, path.find('/')));
}

bool is_in_docs(const syntax::Document& document, size_t offset) {
  return (document.scopes().at(offset) & (syntax::scope::docs | syntax::scope::sample)) != 0;
}

/// True in the code of a language where a path needs quotes, so that a bare `a/b` is a division.
bool is_in_expression(const syntax::Document& document, size_t offset) {
  if (document.language() == nullptr || document.has(syntax::feature::bare_paths)) return false;
  return document.scopes().at(offset) == syntax::scope::code;
}

bool is_media_type(std::string_view name) {
  return name == "application" || name == "audio" || name == "font" || name == "image" ||
         name == "model" || name == "text" || name == "video";
}

/// Judges one mention of a path that lies in a move's source.
class RootMention {
 public:
  RootMention(const links::Mention& mention, const Move& move, const syntax::Document& document,
              const Relocation& relocation)
      : mention_(mention),
        move_(move),
        document_(document),
        relocation_(relocation),
        written_(mention.path.of(document.text())),
        path_(normalize_path(written_)),
        directory_(parent_path(document.path())),
        exists_(relocation.exists(path_)),
        lists_patterns_(links::is_pattern_file(document.path())) {}

  Repair repair(bool in_dead_link) const {
    if (!may_start_at_root() || (in_dead_link && !exists_ && !relocation_.exists(path_ + ".in")))
      return {};
    if (!in_dead_link && is_division()) return {};
    if (const std::optional<std::string> namesake = nearer_namesake()) {
      if (!exists_ || !is_one_of('/', path_) || relocation_.concerns(*namesake)) return {};
      return doubt(fmt::format("it may also mean {}", *namesake));
    }
    if (!exists_ && !is_clearly_below_source()) {
      const bool is_wording =
          extension(path_).empty() && is_in_docs(document_, mention_.path.begin);
      const bool is_type = is_media_type(parent_path(path_)) &&
                           (extension(path_).empty() || file_name(path_).starts_with("vnd."));
      if (is_wording || is_type || !relocation_.is_directory(move_.from)) return {};
      return doubt("no such file is there");
    }
    if (mention_.lead == Lead::variable) return doubt("the variable before it is unknown");
    if (may_be_absolute()) return doubt("its leading / may not stand for the root");
    if (relocation_.is_ban()) return {Repair::Kind::banned};
    if (may_be_media_range()) return doubt("it may be a media type");
    if (!can_be_written()) return doubt("the new path may need quoting here");
    return {Repair::Kind::rewritten, move_.to};
  }

 private:
  bool may_start_at_root() const {
    if (lists_patterns_ && !directory_.empty() && file_name(document_.path()) != "CODEOWNERS") {
      return false;
    }
    const bool is_nested = is_one_of('/', path_);
    switch (mention_.lead) {
      case Lead::nothing:
        return is_one_of('/', written_);
      case Lead::dot:
        return directory_.empty() ? parent_path(relocation_.after(document_.path())).empty()
                                  : exists_;
      case Lead::slash:
        return lists_patterns_ || (exists_ && is_nested && !is_system_path(path_));
      case Lead::root_variable:
        return true;
      case Lead::variable:
        return exists_ && is_nested;
    }
    return false;
  }

  /// To a program, `/a/b` is a route or a path on the machine. `//a/b:c` is a Bazel label.
  bool may_be_absolute() const {
    if (mention_.lead != Lead::slash || lists_patterns_) return false;
    const std::string_view text = document_.text();
    const bool is_label = byte_at(text, mention_.path.begin - 2) == '/' &&
                          (links::is_build_file(document_.path()) ||
                           is_one_of(byte_at(text, mention_.path.end), ":."));
    return !is_label && !is_in_docs(document_, mention_.path.begin);
  }

  bool is_division() const {
    const std::string_view text = document_.text();
    if (written_.ends_with('/') && byte_at(text, mention_.path.end) == '(' &&
        !is_one_of('/', path_)) {
      return true;
    }
    return !(exists_ && !extension(path_).empty()) &&
           is_in_expression(document_, mention_.path.begin);
  }

  /// `image/*`, but not `image/*.png`.
  bool may_be_media_range() const {
    const std::string_view rest = document_.text().substr(mention_.path.end);
    return is_media_type(path_) && !lists_patterns_ && rest.starts_with('*') &&
           !is_one_of(byte_at(rest, 1), ".*");
  }

  /// For a pattern such as `docs/intro*`.
  bool starts_a_file_name() const {
    const std::vector<std::string>& files = relocation_.view().files();
    const auto next = std::ranges::lower_bound(files, path_);
    return mention_.is_pattern && next != files.end() && next->starts_with(path_);
  }

  /// What the same words mean from the file's own directory or one above it.
  std::optional<std::string> nearer_namesake() const {
    if (mention_.lead == Lead::root_variable || lists_patterns_) return std::nullopt;
    for (std::string_view above = directory_; !above.empty(); above = parent_path(above)) {
      std::string namesake = join_path(above, exists_ ? path_ : move_.from);
      if (relocation_.view().kind(namesake) != TreeView::Kind::missing) return namesake;
    }
    return std::nullopt;
  }

  /// `docs/guide/built.html` and `docs/*.md` are paths, but `docs/tests` may be two words.
  bool is_clearly_below_source() const {
    return is_one_of('/', move_.from) || starts_a_file_name() || lists_patterns_ ||
           mention_.lead == Lead::root_variable;
  }

  bool can_be_written() const {
    if (links::is_plain_path(move_.to)) return true;
    std::string unspaced = move_.to;
    std::erase(unspaced, ' ');
    const char before = byte_at(document_.text(), mention_.path.begin - 1);
    const bool is_quoted =
        is_one_of(before, "\"'") && byte_at(document_.text(), mention_.path.end) == before;
    if (links::is_plain_path(unspaced) && (is_quoted || is_one_of(' ', move_.from))) return true;
    return move_.to.find_first_of("\n`*\"\\") == std::string::npos &&
           is_in_docs(document_, mention_.path.begin);
  }

  Repair doubt(std::string_view reason) const {
    if (relocation_.is_ban()) return {};
    return {Repair::Kind::broken,
            fmt::format("{} may have to become {}, but {}; check it", in_quotes(written_),
                        in_quotes(relocation_.after(path_)), reason)};
  }

  const links::Mention& mention_;
  const Move& move_;
  const syntax::Document& document_;
  const Relocation& relocation_;
  std::string_view written_;
  std::string path_;
  std::string_view directory_;
  bool exists_;
  bool lists_patterns_;
};

constexpr std::string_view compiled_extensions[] = {".c", ".cc", ".cpp", ".cxx", ".S", ".s", ".rs"};
constexpr std::string_view script_extensions[] = {".js", ".jsx", ".mjs", ".ts", ".tsx"};

/// The files that a loose path may mean, the likeliest first.
std::vector<std::string> meanings(const std::string& path, bool is_import) {
  std::vector<std::string> files{path};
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
  const std::string_view lead = Span{line_begin(text, path.begin), path.begin}.of(text);
  return text[path.begin] == '/' || lead.find("__file__") != lead.npos ||
         lead.find("__dirname") != lead.npos ||
         relocation.files_ending_in(std::string(path.of(text))).size() == 1;
}

/// The path that a program makes of a name and the strings before it, as in `join("docs", "a.md")`
/// and `ROOT / "docs" / "a.md"`. Empty where the name has none before it.
std::string joined_path(const syntax::Document& document, Span name) {
  const std::string_view text = document.text();
  const char quote = byte_at(text, name.end);
  if (!is_one_of(quote, "\"'") || byte_at(text, name.begin - 1) != quote ||
      byte_at(text, name.end + 1) == ':' ||
      document.scopes().at(name.begin) != syntax::scope::string)
    return "";
  std::string folders;
  for (size_t opener = name.begin - 1;;) {
    const size_t mark = skip_back_while(text, opener, is_space) - 1;
    if (!is_one_of(byte_at(text, mark), ",/")) break;
    const size_t closer = skip_back_while(text, mark, is_space) - 1;
    if (byte_at(text, closer) != quote) break;
    const Span folder = links::path_around(text, closer - 1);
    if (folder.end != closer || byte_at(text, folder.begin - 1) != quote ||
        folder.of(text).starts_with(".."))
      break;
    folders.insert(0, std::string(folder.of(text)) + '/');
    opener = folder.begin - 1;
  }
  return folders.empty() ? "" : normalize_path(folders + std::string(name.of(text)));
}

/// The way that a program makes of its own folder and the strings up to `last`, as in
/// `join(__dirname, "..", "views")`. Empty for any other text.
std::string way_from_own_folder(const syntax::Document& document, Span last) {
  const std::string_view text = document.text();
  const char quote = byte_at(text, last.end);
  if (!is_one_of(quote, "\"'") || byte_at(text, last.begin - 1) != quote) return "";
  std::string way(last.of(text));
  for (size_t opener = last.begin - 1;;) {
    const size_t mark = skip_back_while(text, opener, is_space) - 1;
    if (!is_one_of(byte_at(text, mark), ",/+")) return "";
    const std::string_view before = trim_right(text.substr(0, mark));
    if (before.ends_with("__dirname") || before.ends_with("dirname(__file__)") ||
        before.ends_with("(__file__).parent"))
      return document.scopes().at(last.begin) == syntax::scope::string ? way : "";
    if (!before.ends_with(quote) || way.size() > 200) return "";
    opener = before.rfind(quote, before.size() - 2);
    if (opener == before.npos) return "";
    way.insert(0, std::string(Span{opener + 1, before.size() - 1}.of(text)) + '/');
  }
}

Repair may_mean(std::string_view way, std::string_view target, const Relocation& relocation) {
  return Repair::broken(fmt::format("{} may mean {}, which moves to {}; update it by hand",
                                    in_quotes(way), target, relocation.after(target)));
}

Repair lost_way(std::string_view way, std::string_view target, const syntax::Document& document,
                const Relocation& relocation) {
  if (relocation.is_ban()) return {Repair::Kind::banned};
  if (relocation.concerns(target)) return may_mean(way, target, relocation);
  return Repair::broken(
      fmt::format("{} may mean {}, which stays while this file moves to {}; update it by hand",
                  in_quotes(way), target, relocation.after(document.path())));
}

Repair check_joined_path(Span name, const syntax::Document& document,
                         const Relocation& relocation) {
  const std::string joined = joined_path(document, name);
  if (!is_one_of('/', joined)) return {};
  const std::vector<std::string_view>& files = relocation.files_ending_in(joined);
  if (files.size() != 1 || ('/' + relocation.after(files[0])).ends_with('/' + joined)) return {};
  return may_mean(joined, files[0], relocation);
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
         !is_among(lead.substr(lead.rfind(' ') + 1),
                   "make go cargo npm pnpm yarn run mvn gradle ./gradlew bazel dotnet");
}

/// Whether a path ends a forge's URL for a main branch of a repository that has the root's name.
bool ends_own_url(std::string_view before, std::string_view root_name) {
  const std::vector<std::string_view> parts =
      split(before.substr(before.find_last_of(" \n") + 1), '/');
  if (parts.size() < 6 || !parts.back().empty() ||
      !is_among(parts.end()[-2], "main master HEAD develop trunk"))
    return false;
  return parts.end()[is_among(parts.end()[-3], "blob tree raw edit") ? -4 : -3] == root_name;
}

/// Whether a path comes after a variable and the root's name, as in `$SRC/shop/`.
bool follows_checkout(std::string_view text, size_t offset, std::string_view root_name) {
  if (!text.substr(0, offset - 1).ends_with(root_name)) return false;
  const std::optional<links::Mention> mention =
      links::mention_starting_with(text, {offset - 1 - root_name.size(), offset - 1});
  return mention && mention->lead == Lead::variable;
}

/// The text without the underscores of Markdown's emphasis at the ends of the path at `offset`.
Span inside_emphasis(std::string_view text, size_t offset, const Relocation& relocation) {
  constexpr size_t reach = 300;
  const auto is_mark = [](char c) { return c == '_'; };
  const Span run = links::path_around(text, offset);
  const Span core{skip_while(text, run.begin, is_mark), skip_back_while(text, run.end, is_mark)};
  Span inside{0, text.size()};
  if (core == run || core.begin > offset || links::is_in_url(text, offset) ||
      relocation.exists(normalize_path(run.of(text)))) {
    return inside;
  }
  bool is_opened = core.begin > run.begin;
  for (size_t at = run.begin - std::min(run.begin, reach); at < run.begin; ++at) {
    is_opened |= is_mark(text[at]) && !is_name_byte(byte_at(text, at - 1));
  }
  bool is_closed = core.end < run.end;
  for (size_t at = run.end; at < std::min(run.end + reach, text.size()); ++at) {
    is_closed |= is_mark(text[at]) && !is_name_byte(byte_at(text, at + 1));
  }
  if (is_closed && core.begin > run.begin) inside.begin = core.begin;
  if (is_opened && core.end < run.end) inside.end = core.end;
  return inside;
}

}  // namespace

std::optional<links::Mention> mention_at(Span source, const syntax::Document& document,
                                         const Relocation& relocation) {
  const std::string_view text = document.text();
  Span inside{0, text.size()};
  if (document.format() == syntax::Format::markdown &&
      document.scopes().at(source.begin) == syntax::scope::prose) {
    inside = inside_emphasis(text, source.begin, relocation);
    inside.end = std::max(inside.end, source.end);
  }
  std::optional<links::Mention> mention = links::mention_starting_with(
      inside.of(text), {source.begin - inside.begin, source.end - inside.begin});
  if (mention)
    mention->path = {mention->path.begin + inside.begin, mention->path.end + inside.begin};
  return mention;
}

Repair check_path_from_outside(Span source, const syntax::Document& document,
                               const Relocation& relocation) {
  const std::string_view text = document.text();
  if (relocation.is_ban() || byte_at(text, source.begin - 1) != '/') return {};
  const std::string_view root_name = relocation.view().root_name();
  const bool is_url = ends_own_url(text.substr(0, source.begin), root_name);
  if (!is_url && (!follows_checkout(text, source.begin, root_name) || relocation.exists(root_name)))
    return {};
  const std::string path =
      normalize_path(Span{source.begin, links::path_around(text, source.begin).end}.of(text));
  if (!relocation.concerns(path) || !relocation.exists(path)) return {};
  if (!is_url) return may_mean(path, path, relocation);
  return Repair::broken(
      fmt::format("this URL leads to {}, which moves to {}; update it, as with a \"url\" rule",
                  path, relocation.after(path)));
}

Repair repair_mention(const links::Mention& mention, Span& span, bool in_dead_link,
                      const syntax::Document& document, const Relocation& relocation) {
  const std::string_view written = mention.path.of(document.text());
  const Move* move = relocation.map().find(normalize_path(written));
  if (move == nullptr || !written.starts_with(move->from)) return {};
  if (move->from == move->to && !relocation.is_ban()) return {Repair::Kind::intact};
  Repair repair = RootMention(mention, *move, document, relocation).repair(in_dead_link);
  span = mention.path;
  if (repair.kind == Repair::Kind::rewritten) span.end = span.begin + move->from.size();
  return repair;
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
  if (way.find_first_not_of("./") == std::string_view::npos) return {};
  if (way.starts_with('/') && document.text().substr(0, span.begin).ends_with("**") &&
      !is_in_docs(document, span.begin))
    return check_deep_pattern(way, relocation);
  if (const std::string whole = way_from_own_folder(document, span); !whole.empty()) {
    if (const auto target = lost_target(whole, own_directory, relocation))
      return lost_way(whole, *target, document, relocation);
  }
  if (Repair joined = check_joined_path(span, document, relocation);
      joined.kind != Repair::Kind::unresolved)
    return joined;
  if (!is_build_file && (is_bare || way.starts_with('/')) &&
      !is_name_in_string(document, span, relocation))
    return {};
  const std::string_view rest = document.text().substr(span.end);
  const bool is_key =
      is_bare && extension(way).empty() &&
      (rest.starts_with("\":") || byte_at(rest, skip_while(rest, 0, is_blank)) == '=');
  if (is_key) return {};
  if (way.starts_with("//") && byte_at(document.text(), span.begin - 1) == ':') return {};

  std::optional<std::string> target =
      lost_target(way, is_step ? Origin() : own_directory, relocation,
                  !is_bare && is_named(document.path(), "package.json"));
  if (const std::string_view name = is_bare ? way : after_variable(document.text(), span);
      !target && is_build_file && !name.empty()) {
    target = lost_by_name(name, own_directory, relocation);
    if (!target && !is_bare) target = lost_target(name, own_directory, relocation);
  }
  // A pattern rule may make `build/a.o` from a source anywhere.
  if (!target && is_build_file && !is_bare && way.ends_with(".o"))
    target = lost_by_name(file_name(way), {links::follow(own_directory.before, parent_path(way))},
                          relocation);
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
  return {};
}

}  // namespace rewright::rules::move
