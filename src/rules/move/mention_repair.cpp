#include "rules/move/mention_repair.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"
#include "rules/move/loose_paths.h"

namespace rewright::rules::move {
namespace {

using Lead = links::Mention::Lead;

bool is_system_path(std::string_view path) {
  return word_list("paths.system_folders").contains(path.substr(0, path.find('/')));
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
        exists_(relocation.exists(path_) || is_configured()),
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
    if (may_name_product()) return doubt("it may be the project's name");
    if (!can_be_written()) return doubt("the new path may need quoting here");
    return {Repair::Kind::rewritten, move_.to};
  }

 private:
  /// As `src/Makefile` is, from its template.
  bool is_configured() const {
    return is_among(document_.path(), "configure.ac configure.in") &&
           (relocation_.exists(path_ + ".in") || relocation_.exists(path_ + ".am"));
  }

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

  /// As in `"shop/" + version`, where `shop` is a top package or the root's name.
  bool may_name_product() const {
    const std::string_view rest = document_.text().substr(mention_.path.end);
    const bool goes_on =
        is_one_of(byte_at(rest, 0), "{$%<") ||
        (is_one_of(byte_at(rest, 0), "\"'") && trim_left(rest.substr(1, 4)).starts_with('+'));
    return goes_on && mention_.lead == Lead::nothing && !is_one_of('/', path_) &&
           !links::is_build_file(document_.path()) &&
           (path_ == relocation_.view().root_name() || relocation_.exists(path_ + "/__init__.py"));
  }

  /// For a pattern such as `docs/intro*`.
  bool starts_a_file_name() const {
    const std::vector<std::string>& files = relocation_.view().files();
    const auto next = std::ranges::lower_bound(files, path_);
    return mention_.is_pattern && next != files.end() && next->starts_with(path_);
  }

  /// What the same words mean from the file's own directory or one above it.
  std::optional<std::string> nearer_namesake() const {
    if (lists_patterns_) return std::nullopt;
    for (std::string_view above = directory_; !above.empty(); above = parent_path(above)) {
      std::string namesake = join_path(above, exists_ ? path_ : move_.from);
      if (relocation_.view().kind(namesake) != TreeView::Kind::missing &&
          (mention_.lead != Lead::root_variable || is_project(above)))
        return namesake;
    }
    return std::nullopt;
  }

  /// In one, `$(top_srcdir)` and `${PROJECT_SOURCE_DIR}` are its own folder.
  bool is_project(std::string_view folder) const {
    static const match::Regex command(R"((?im)^[ \t]*project[ \t]*\()");
    bool is = relocation_.exists(join_path(folder, "configure.ac"));
    relocation_.view().read(
        join_path(folder, "CMakeLists.txt"),
        [&](const syntax::Document& lists) { is |= command.is_found_in(lists.text()); });
    return is;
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

}  // namespace rewright::rules::move
