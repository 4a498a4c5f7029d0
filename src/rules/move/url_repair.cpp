#include "rules/move/url_repair.h"

#include <fmt/format.h>

#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"

namespace rewright::rules::move {
namespace {

using links::Link;

/// Whether a way that is followed from `from` still leads to `url`.
bool leads_to_url(std::string_view way, const links::SiteUrl& from, links::Ending ending,
                  std::string_view url) {
  const std::optional<links::SiteUrl> now =
      from.lead ? from : links::follow_url(*from.site, from.start, way);
  if (!now || !now->url.ends_with(ending.written)) return false;
  const std::string real =
      now->url.substr(0, now->url.size() - ending.written.size()).append(ending.real);
  return links::url_stem(real) == links::url_stem(url) ||
         (from.site->ignores_case && to_lowercase(real) == url);
}

/// In a string of a configuration, a URL has escapes of both kinds.
std::optional<std::string> written_url(const std::string& way, std::string_view written,
                                       const Link& link) {
  const bool is_in_string = link.kind == Link::Kind::route && link.quoting != Link::Quoting::url;
  return links::encode_link(
      is_in_string ? links::encode_link(way, written, {.quoting = Link::Quoting::url}).value_or(way)
                   : way,
      written, link);
}

}  // namespace

Repair repair_url(const Link& link, const std::string& way, const LinkingFile& file,
                  std::string_view new_target) {
  const Relocation& relocation = file.relocation;
  const std::string_view text = file.document.text();
  std::optional<links::SiteUrl> url = file.resolver.url_of(link, text);
  if (!url) return {};
  const links::Site& site = *url->site;
  const std::optional<links::UrlTarget> target =
      way.empty() ? links::UrlTarget{std::string(file.document.path())}
                  : links::find_url(relocation, site, url->url);
  if (relocation.is_ban()) {
    if (!target) return {};
    return {relocation.concerns(target->file) ? Repair::Kind::banned : Repair::Kind::intact};
  }
  const bool starts_at_page = link.kind == Link::Kind::url && !url->lead;
  // What has no file stays at its URL, but the way there changes when the page moves.
  if (!target && !(starts_at_page && file.new_path != file.document.path() &&
                   (relocation.is_redirected(site, url->url) ||
                    site.generator->may_generate(site, url->url)))) {
    return {};
  }

  const std::string_view written = link.path.of(text);
  std::optional<std::string> new_url = url->url;
  if (target)
    new_url = relocation.url_after(
        site, new_target.empty() ? relocation.after(target->file) : new_target);
  const std::optional<std::string> own_url =
      starts_at_page ? relocation.url_after(site, file.new_path) : "";
  if (!new_url || !own_url) {
    return Repair::broken(fmt::format(
        "{} leads to {}, but {} no longer has a URL in the built site; update it by hand",
        in_quotes(written), target ? target->file : url->url, new_url ? "this page" : "that"));
  }
  if (starts_at_page) url->start = links::url_folder(*own_url);
  const links::Ending ending = target ? target->ending : links::Ending();
  if (!way.empty() && leads_to_url(way, *url, ending, *new_url)) return {Repair::Kind::intact};

  const std::optional<std::string> new_way = links::way_to_url(*new_url, *url, way, ending);
  if (!new_way) {
    return Repair::broken(fmt::format(
        "{} cannot follow its page to /{}, which is outside that address; update it by hand",
        in_quotes(written), *new_url));
  }
  // An address keeps its bytes.
  const size_t kept = link.kind == Link::Kind::published ? url->lead->size() : 0;
  std::optional<std::string> new_text =
      written_url(new_way->substr(kept), written.substr(kept), link);
  if (!new_text) return Repair::unwritable(written, *new_way);
  new_text->insert(0, written.substr(0, kept));
  if (const std::string_view option = file.resolver.missing_option(link, text); !option.empty()) {
    return Repair::broken(fmt::format("{} must become {}; to have that done, add {}",
                                      in_quotes(written), in_quotes(*new_text), option));
  }
  return {Repair::Kind::rewritten, std::move(*new_text)};
}

Repair repair_way_out(const Link& link, const std::string& way, const LinkingFile& file) {
  const links::Publication* own = file.resolver.publication();
  if (link.kind != Link::Kind::url || own == nullptr || !own->url || way.starts_with('/') ||
      file.relocation.is_ban())
    return {};
  const std::string place = resolve_path(links::url_folder(*own->url), way);
  const auto new_url = file.relocation.url_after(*file.resolver.site(), file.new_path);
  if (!leaves_root(place) || !new_url) return {};
  const std::string folder = normalize_path(links::url_folder(*new_url));
  if (resolve_path(folder, way) == place) return {Repair::Kind::intact};
  const std::string new_way = relative_path(place, folder) + (way.ends_with('/') ? "/" : "");
  const std::string_view written = link.path.of(file.document.text());
  std::optional<std::string> text = links::encode_link(new_way, written, link);
  return text ? Repair{Repair::Kind::rewritten, std::move(*text)}
              : Repair::unwritable(written, new_way);
}

Repair repair_name(const Link& link, const std::string& name, const LinkingFile& file,
                   std::string_view new_target) {
  const Relocation& relocation = file.relocation;
  const std::optional<std::string> page =
      name.empty() ? std::string(file.document.path()) : file.resolver.named_page(link.kind, name);
  if (!page) return {};
  if (relocation.is_ban()) {
    return {relocation.concerns(*page) ? Repair::Kind::banned : Repair::Kind::intact};
  }
  const std::string new_page =
      new_target.empty() ? relocation.after(*page) : std::string(new_target);
  const links::Resolver after(relocation.tree_after(), file.new_path);
  if (!name.empty() && after.named_page(link.kind, name) == new_page) return {Repair::Kind::intact};

  const std::string_view written = link.path.of(file.document.text());
  for (const std::string& candidate : after.names_for(link.kind, new_page, name)) {
    if (after.named_page(link.kind, candidate) != new_page) continue;
    std::optional<std::string> new_text = links::encode_link(candidate, written, link);
    return new_text ? Repair{Repair::Kind::rewritten, std::move(*new_text)}
                    : Repair::unwritable(written, candidate);
  }
  return Repair::broken(fmt::format("{} names {}, which as {} has no name here; update it by hand",
                                    in_quotes(written), *page, new_page));
}

}  // namespace rewright::rules::move
