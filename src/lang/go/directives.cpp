#include "lang/go/directives.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/links/mentions.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/glob.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::go {
namespace {

/// Without their quotes, and up to a comment.
std::vector<Span> arguments_in(std::string_view text, Span line) {
  std::vector<Span> found;
  text = text.substr(0, line.end);
  for (size_t at = line.begin;
       (at = skip_while(text, at, is_space)) < text.size() && !text.substr(at).starts_with("//");) {
    const bool is_quoted = is_one_of(text[at], "\"`");
    const size_t end = is_quoted ? std::min(text.find(text[at], at + 1), text.size())
                                 : skip_while(text, at, [](char c) { return !is_space(c); });
    found.push_back({at + (is_quoted ? 1 : 0), end});
    at = end + 1;
  }
  return found;
}

/// Of all the comments that start with `directive`.
std::vector<Span> arguments_of(std::string_view directive, const syntax::Document& source) {
  const std::string_view text = source.text();
  std::vector<Span> all;
  for (size_t at = text.find(directive); at != text.npos; at = text.find(directive, at + 1)) {
    const syntax::Region* comment = source.region_at(at);
    if (comment != nullptr && comment->span.begin == at)
      std::ranges::copy(arguments_in(text, {at + directive.size(), comment->span.end}),
                        std::back_inserter(all));
  }
  return all;
}

/// `folders` is the part of `argument` that `way` replaces.
void write_way(const std::string& way, Span argument, Span folders, std::string_view text,
               Repairs& repairs) {
  if (links::is_plain_path(way)) return repairs.mend(folders, way);
  repairs.report(argument,
                 fmt::format("{} must now start with {}, which may need quoting; update it by hand",
                             in_quotes(argument.of(text)), in_quotes(way)));
}

void mend_embed(const syntax::Document& source, Span pattern, const finder::MoveMap& moves,
                const std::vector<std::string_view>& moved, Repairs& repairs) {
  const std::string_view text = source.text();
  const std::string_view written = pattern.of(text);
  const std::string_view literal = literal_part(written);
  const std::string_view folder = parent_path(source.path());
  const std::string new_folder(parent_path(moves.destination_of(source.path())));
  const std::string place = resolve_path(folder, literal);
  const std::string new_place = moves.destination_of(place);
  if (!is_within(new_place, new_folder)) {
    return repairs.report(
        pattern, fmt::format("{} cannot be embedded from {}, which is outside this file's folder",
                             in_quotes(written), new_place));
  }
  GlobList embedded;
  embedded.add_lines("/" + join_path(escape_glob(folder), written));
  for (const std::string_view file : moved) {
    const std::string new_file = moves.destination_of(file);
    if (!embedded.matches(file) || new_file == join_path(new_place, relative_path(file, place)))
      continue;
    repairs.report(pattern, fmt::format("{} embeds {}, which moves to {}; check it",
                                        in_quotes(written), file, new_file));
    break;
  }
  std::string way = relative_path(new_place, new_folder);
  if (way == normalize_path(literal)) return repairs.intact.push_back(pattern);
  if (literal != written && !way.empty()) way += '/';
  write_way(way, pattern, {pattern.begin, pattern.begin + literal.size()}, text, repairs);
  const size_t variable = text.find(' ', std::min(text.find("var", pattern.end), text.size()));
  if (variable != text.npos && line_around(text, variable).of(text).find(".FS") != text.npos) {
    repairs.report(pattern,
                   fmt::format("code that opens {} in this file system needs its new name too",
                               in_quotes(written)),
                   finder::Code::uncertain);
  }
}

}  // namespace

std::optional<size_t> manifest_error(std::string_view text) {
  constexpr std::string_view keywords =
      "module go toolchain godebug require exclude replace retract tool ignore use";
  std::optional<size_t> block;
  for (size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
    const std::vector<Span> words = arguments_in(text, {at, line_end(text, at)});
    if (words.empty()) continue;
    const std::string_view first = words[0].of(text);
    const bool opens = words.back().of(text).ends_with('(');
    if (block ? opens || is_one_of(byte_at(first, 0), "<=>")
              : !is_among(first.substr(0, first.find('(')), keywords) ||
                    (words.size() == 1 && !is_one_of('(', first)))
      return words[0].begin;
    if (opens) block = words[0].begin;
    if (first == ")") block.reset();
  }
  return block;
}

void mend_manifest(const syntax::Document& manifest, const finder::MoveMap& moves,
                   Repairs& repairs) {
  const std::string_view text = manifest.text();
  if (const std::optional<size_t> error = manifest_error(text);
      error && may_concern(manifest, moves))
    repairs.report({*error, *error},
                   "it does not parse here, so its module and paths may not all be followed",
                   finder::Code::unparsed);
  const std::string new_folder(parent_path(moves.destination_of(manifest.path())));
  for (size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
    const std::vector<Span> arguments = arguments_in(text, {at, line_end(text, at)});
    for (size_t index = 0; index < arguments.size(); ++index) {
      const Span argument = arguments[index];
      const std::string_view written = argument.of(text);
      // Only `use` takes a folder without its `./`.
      const bool is_used =
          manifest.path().ends_with(".work") && written != "(" && written != ")" &&
          (arguments.size() == 1 || (index == 1 && arguments[0].of(text) == "use"));
      if (!written.starts_with('.') && !is_used) {
        repairs.intact.push_back(argument);
        continue;
      }
      const std::string place =
          moves.destination_of(resolve_path(parent_path(manifest.path()), written));
      if (resolve_path(new_folder, written) == place) {
        repairs.intact.push_back(argument);
      } else {
        write_way(dotted_way(place, new_folder), argument, argument, text, repairs);
      }
    }
  }
}

void mend_embeds(const syntax::Document& source, const finder::MoveMap& moves,
                 const std::vector<std::string_view>& moved, Repairs& repairs) {
  for (Span pattern : arguments_of("//go:embed ", source)) {
    if (pattern.of(source.text()).starts_with("all:")) pattern.begin += 4;
    mend_embed(source, pattern, moves, moved, repairs);
  }
}

void mend_generators(const syntax::Document& source, const finder::MoveMap& moves,
                     const FileSystem& tree, Repairs& repairs) {
  const std::string_view text = source.text();
  const std::string new_folder(parent_path(moves.destination_of(source.path())));
  for (Span argument : arguments_of("//go:generate ", source)) {
    if (text[argument.begin] == '-') argument.begin += argument.of(text).find('=') + 1;
    const std::string_view written = argument.of(text);
    const std::string old_place = resolve_path(parent_path(source.path()), written);
    // An output need not be there yet.
    const bool is_path =
        written.starts_with("../") || tree.kind(old_place) != FileSystem::Kind::missing;
    // A plain word is a command or a value, whatever folder has its name. `.` goes with the file.
    if (!is_one_of('.', written) || !links::is_plain_path(written) || written.starts_with('/') ||
        is_among(written, ". ./") || !is_path)
      continue;
    const std::string place = moves.destination_of(old_place);
    if (resolve_path(new_folder, written) == place) {
      repairs.intact.push_back(argument);
    } else {
      std::string way = relative_path(place, new_folder);
      // Without a slash, a command is looked for in PATH.
      if (written.starts_with('.') || way.empty() ||
          (is_one_of('/', written) && !is_one_of('/', way)))
        way = dotted_way(place, new_folder);
      write_way(written.ends_with('/') ? way + '/' : way, argument, argument, text, repairs);
    }
  }
}

}  // namespace rewright::lang::go
