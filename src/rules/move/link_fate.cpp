#include "rules/move/link_fate.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::rules::move {
namespace {

/// A link that ends in `written` may mean a file that ends in `real`.
struct Ending {
  std::string_view written;
  std::string_view real;
};

constexpr Ending as_written[] = {{}};
constexpr Ending url_endings[] = {{},           {"", ".md"},      {"", ".mdx"},     {"", ".html"},
                                  {"", ".rst"}, {".html", ".md"}, {".html", ".rst"}};
constexpr Ending page_endings[] = {{"", ".rst"},  {"", ".md"},    {"", ".txt"},
                                   {"", ".rest"}, {"", ".ipynb"}, {}};
constexpr Ending image_endings[] = {
    {}, {".*", ".svg"}, {".*", ".png"}, {".*", ".jpg"}, {".*", ".gif"}, {".*", ".pdf"}};

std::span<const Ending> endings_for(links::Link::Kind kind, std::string_view way) {
  switch (kind) {
    case links::Link::Kind::url:
      // `page/` is relative to the built site, whose directories are not the sources'.
      if (way.ends_with('/') && !way.starts_with('/')) return as_written;
      return url_endings;
    case links::Link::Kind::sphinx_page:
      return page_endings;
    case links::Link::Kind::sphinx_file:
      return image_endings;
    default:
      return as_written;
  }
}

std::string with_ending(std::string_view path, std::string_view old_end, std::string_view new_end) {
  return std::string(path.substr(0, path.size() - old_end.size())).append(new_end);
}

struct Target {
  Base base;
  std::string path;
  Ending ending;
};

std::optional<Target> find_target(const std::vector<Base>& bases, std::string_view way,
                                  links::Link::Kind kind, const Relocation& relocation) {
  for (const Base& base : bases) {
    const std::string place = follow(base.before, way);
    for (const Ending& ending : endings_for(kind, way)) {
      if (!place.ends_with(ending.written)) continue;
      std::string path = with_ending(place, ending.written, ending.real);
      // `:any:` may name a package.
      if (kind == links::Link::Kind::sphinx_page && relocation.is_directory(path)) continue;
      if (relocation.exists(path)) return Target{base, std::move(path), ending};
    }
  }
  if (bases.empty() || way.starts_with('/')) return std::nullopt;
  // What lies outside the root, or beside an example, cannot be seen and is taken on trust.
  std::string place = follow(bases.front().before, way);
  if (!leaves_root(place) && !relocation.tree().is_example()) return std::nullopt;
  return Target{bases.front(), std::move(place), {}};
}

/// The new path as the link would name it: shortened as the old one was, where that works.
std::string short_name(std::string_view path, Ending old, std::span<const Ending> endings) {
  if (old.real.empty()) return std::string(path);
  for (const Ending& ending : endings) {
    if (ending.written == old.written && ending.real == extension(path)) {
      return with_ending(path, ending.real, ending.written);
    }
  }
  return std::string(path);
}

Fate broken(std::string reason) { return {Fate::Kind::broken, std::move(reason)}; }

}  // namespace

Fate fate_of(const links::Link& link, std::string_view text, const LinkBases& bases,
             const Relocation& relocation) {
  const std::string_view written = link.path.of(text);
  const std::string way = links::decode_link(written, link.quoting);
  const std::span<const Ending> endings = endings_for(link.kind, way);
  const std::optional<Target> target =
      find_target(bases.of(link.kind, way), way, link.kind, relocation);
  if (!target) return {};
  const Base& base = target->base;
  if (relocation.is_ban()) {
    const bool is_banned = relocation.concerns(target->path) && base.doubt.empty();
    return {is_banned ? Fate::Kind::banned : Fate::Kind::intact};
  }
  if (relocation.is_emptied(target->path)) {
    return broken(fmt::format("{} leads to {}, which the move empties; point it elsewhere",
                              in_quotes(written), target->path));
  }

  const std::string new_path = relocation.after(target->path);
  const std::string new_name = short_name(new_path, target->ending, endings);
  if (follow(base.after, way) == new_name) return {Fate::Kind::intact};
  if (!base.doubt.empty()) {
    return broken(fmt::format("{} may mean {}, which moves to {}, but {}; check it",
                              in_quotes(written), target->path, new_path, base.doubt));
  }
  if (base.bound && !is_within(new_path, *base.bound)) {
    return broken(fmt::format("{} cannot follow {} to {}, which is outside {}; update it by hand",
                              in_quotes(written), target->path, new_path, base.bound_name));
  }
  std::optional<std::string> new_text =
      links::encode_link(reroute(way, base, new_name, relocation), written, link);
  if (!new_text) {
    return broken(
        fmt::format("{} must now lead to {}, which cannot be written here; choose a "
                    "plainer name",
                    in_quotes(written), in_quotes(new_path)));
  }
  return {Fate::Kind::rewritten, std::move(*new_text)};
}

std::string_view sphinx_page_name(std::string_view path) {
  const std::string_view end = extension(path);
  const bool is_page =
      !end.empty() && std::ranges::find(page_endings, end, &Ending::real) != std::end(page_endings);
  return is_page ? path.substr(0, path.size() - end.size()) : std::string_view();
}

bool has_short_names(std::string_view path) {
  const auto fits = [&](const Ending& ending) {
    return !ending.real.empty() && ending.real == extension(path);
  };
  return std::ranges::any_of(url_endings, fits) || std::ranges::any_of(page_endings, fits) ||
         std::ranges::any_of(image_endings, fits);
}

}  // namespace rewright::rules::move
