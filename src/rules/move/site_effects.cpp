#include "rules/move/site_effects.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/links/mentions.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::rules::move {
namespace {

std::string_view stem_of(std::string_view path) { return file_name(without_extension(path)); }

void add_traces(const Relocation& relocation, const Move& move, const std::string& file,
                SiteTraces& traces) {
  const links::Site* site = relocation.site_of(file);
  if (site == nullptr) return;
  const links::Publication& publication = relocation.publication(*site, file);
  if (!publication.url) return;
  const std::string url = normalize_path(*publication.url);
  const bool is_alone = file == move.from;
  const std::string_view last =
      is_among(extension(url), ".html .md") ? stem_of(url) : file_name(url);
  // A link from outside a folder that moves names that folder, if the URL does.
  if (is_alone || ('/' + url + '/').find(fmt::format("/{}/", file_name(move.from))) == url.npos) {
    traces.names.emplace(last);
    traces.names.emplace(
        file_name(site->generator->id_of(relocation, *site, *site->mount_of(file), file)));
    if (publication.is_page && file_name(parent_path(file)) == last)
      traces.folders.emplace(parent_path(file));
  }
  if (!is_alone || !publication.is_page) return;
  const bool is_index = is_among(ascii_lowercase(stem_of(file)), "index _index readme");
  traces.folders.insert(is_index ? std::string(parent_path(file))
                                 : join_path(parent_path(file), stem_of(file)));
}

/// A closing tag, a part of a URL, a key, or what a reader is shown as a name or a title.
bool is_other_syntax(std::string_view text, Span words) {
  const std::string_view before = text.substr(
      0, skip_back_while(text, words.begin, [](char c) { return is_one_of(c, " \"':="); }));
  return is_one_of(byte_at(text, words.begin - 1), ":<") ||
         text.substr(words.end).starts_with(": ") || before.ends_with("name") ||
         before.ends_with("title") || before.ends_with("label");
}

/// The page that words would lead to if they were a URL, and will not.
std::optional<std::string> lost_by_url(std::string_view words, const links::Site& site,
                                       const LinkingFile& file) {
  const Relocation& relocation = file.relocation;
  const links::Publication* own = file.resolver.publication();
  const bool starts_at_page = words.starts_with('.');
  if (starts_at_page && (own == nullptr || !own->url)) return std::nullopt;
  const auto url =
      links::follow_url(site, starts_at_page ? links::url_folder(*own->url) : "", words);
  const auto target = url ? links::find_url(relocation, site, url->url) : std::nullopt;
  if (!target) return std::nullopt;
  const bool keeps_url = relocation.url_after(site, relocation.after(target->file)) ==
                         relocation.publication(site, target->file).url;
  const auto new_start = starts_at_page ? relocation.url_after(site, file.new_path) : std::nullopt;
  if (!starts_at_page || !new_start) return keeps_url ? std::nullopt : std::optional(target->file);
  const auto now = links::follow_url(site, links::url_folder(*new_start), words);
  const auto new_url = relocation.url_after(site, relocation.after(target->file));
  return now && new_url && links::url_stem(now->url) == links::url_stem(*new_url)
             ? std::nullopt
             : std::optional(target->file);
}

/// The same, if they were a path from the folder of the site's pages.
std::optional<std::string> lost_by_path(std::string_view words, const links::Site& site,
                                        const Relocation& relocation) {
  for (const links::Mount& mount : site.mounts) {
    for (const std::string_view end : {"", ".md", ".mdx", ".rst"}) {
      const std::string name = std::string(words).append(end);
      const std::string page = links::follow(mount.folder, name);
      if (relocation.concerns(page) && relocation.view().kind(page) == TreeView::Kind::file &&
          relocation.after(page) != links::follow(relocation.after(mount.folder), name)) {
        return page;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

SiteTraces::SiteTraces(const Relocation& relocation) {
  for (const Move& move : relocation.map().moves()) {
    if (move.to.ends_with(".md") && file_name(move.to) != file_name(move.from)) {
      names.insert("[[" + std::string(stem_of(move.to)));
      const links::Site* site = relocation.site_of(move.to);
      if (site != nullptr && site->generator == &links::hugo()) names.emplace(stem_of(move.to));
    }
    if (relocation.sites().empty()) continue;
    add_traces(relocation, move, move.from, *this);
    for (const std::string& file : relocation.view().files_under(move.from))
      add_traces(relocation, move, file, *this);
  }
  names.erase("");
}

bool concerns_site(const Relocation& relocation, const links::Site& site) {
  return std::ranges::any_of(site.mounts, [&](const links::Mount& mount) {
    return std::ranges::any_of(relocation.map().moves(), [&](const Move& move) {
      return is_within(move.from, mount.folder) || is_within(mount.folder, move.from) ||
             move.from == site.config;
    });
  });
}

std::vector<std::pair<Span, Repair>> repair_mounts(const links::Site& site,
                                                   const LinkingFile& config) {
  const Relocation& relocation = config.relocation;
  std::vector<std::pair<Span, Repair>> repairs;
  if (site.error || !concerns_site(relocation, site)) return repairs;
  const std::string& new_home = relocation.site_after(site).home;
  for (const links::Mount& mount : site.mounts) {
    std::string way = relative_path(relocation.after(mount.folder), new_home);
    if (mount.implied_by.empty() || way == relative_path(mount.folder, site.home) ||
        !relocation.is_directory(mount.folder)) {
      continue;
    }
    if (way.empty()) way = ".";
    if (std::optional<Edit> edit = site.generator->name_mount(config.document, way)) {
      repairs.emplace_back(edit->span, Repair{Repair::Kind::rewritten, std::move(edit->text)});
    } else {
      repairs.emplace_back(Span(),
                           Repair::broken(fmt::format("{} looks for {}, which is now {}; set {}",
                                                      site.generator->title(), mount.folder, way,
                                                      mount.implied_by)));
    }
  }
  return repairs;
}

Repair check_redirect_source(std::string_view url, const links::Site& site,
                             const Relocation& relocation) {
  if (relocation.is_ban() || relocation.view().publishing().adds_redirects ||
      !concerns_site(relocation, site))
    return {};
  const links::LinkTree& after = relocation.tree_after();
  const auto target = links::find_url(after, relocation.site_after(site), url);
  const auto was = links::find_url(relocation, site, url);
  if (!target || was || !relocation.url_after(site, target->file)) return {};
  return Repair::broken(fmt::format(
      "/{} becomes the URL of {}, which this redirect hides; remove it, or add --redirects", url,
      target->file));
}

Repair check_site_words(Span words, const LinkingFile& file) {
  const syntax::Document& document = file.document;
  const std::string_view written = words.of(document.text());
  const links::Site* site = file.resolver.site_for(links::Link::Kind::route);
  // One bare word is far more often just that.
  const bool is_settings = links::is_site_settings(document.path());
  const bool has_folder = written.find('/') != written.npos;
  if (site == nullptr || file.relocation.is_ban() ||
      written.find_first_not_of("./") == written.npos ||
      (!has_folder && (!is_settings || extension(written).empty())) ||
      links::is_in_url(document.text(), words.begin) || is_other_syntax(document.text(), words)) {
    return {};
  }
  const syntax::Scopes scopes = document.scopes().at(words.begin);
  const bool is_quoted = is_one_of(byte_at(document.text(), words.begin - 1), "\"'=");
  const bool is_wording =
      (scopes & syntax::scope::prose) != 0 && !is_quoted && !written.starts_with('/');
  if ((scopes & (syntax::scope::sample | syntax::scope::comment)) != 0 || is_wording) return {};

  std::optional<std::string> page =
      written.starts_with('.') ? std::nullopt : lost_by_path(written, *site, file.relocation);
  // Whatever else it names, it is the URL of a page that keeps its URL.
  const bool is_url = written.starts_with('/') && extension(written).empty();
  if (has_folder && (!page || is_url)) page = lost_by_url(written, *site, file);
  if (!page) return {};
  const std::string new_page = file.relocation.after(*page);
  return Repair::broken(
      new_page == *page
          ? fmt::format(
                "{} may mean {}, which stays while this file moves to {}; update it by hand",
                in_quotes(written), *page, file.new_path)
          : fmt::format("{} may mean {}, which moves to {}; update it by hand", in_quotes(written),
                        *page, new_page));
}

}  // namespace rewright::rules::move
